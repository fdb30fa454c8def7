"""What a player sees of the crawl, and what pointing at it offers."""

from xml.etree import ElementTree

import pytest

from rulekeeper import BadInputError
from rulekeeper.documents.scenarios import split
from rulekeeper.engine.data import replace, tag_of
from rulekeeper.engine.referee import objections
from rulekeeper.engine.rules import HouseRule, house_rules
from rulekeeper.engine.steps import Roll
from rulekeeper.games.crawl.files.setup import position
from rulekeeper.games.crawl.game import GAME
from rulekeeper.games.crawl.scene import PRESENTER
from rulekeeper.games.crawl.scene.drawing import props
from rulekeeper.games.crawl.turns.actions import Deed, more_deeds
from rulekeeper.games.crawl.turns.menu import Turn
from rulekeeper.referee.ask import explained
from rulekeeper.scene.presenter import Pointer, Viewer
from tests.script import Script

HALL = ["." * 14] * 5
TWO_ROOMS = {
    "map": ["." * 8] * 3,
    "walls": [[4, 0, 4, 3]],
    "doors": [{"between": [[3, 1], [4, 1]]}],
    "sections": [{"rect": [0, 0, 4, 3]}, {"rect": [4, 0, 4, 3], "monsters": ["orc"]}],
}


def hero(name="ann", at=(0, 1), **more):
    return {"id": name, "side": "heroes", "at": at, "ws": 8, "speed": 6, "fate": 0, **more}


def orc(name="orc", at=(4, 1), **more):
    return {"id": name, "side": "monsters", "at": at, "ws": 6, "wounds": 1, **more}


class Table(Script):
    """A game at its first turn, seen by one side."""

    side = "heroes"

    @classmethod
    def of(cls, *figures, rules=(), **more):
        document = {"game": "crawl", "rules": list(rules), "map": HALL, "figures": list(figures)}
        table, face = cls.of_scenario(document | more), 12
        while not isinstance(table.waiting, Turn):
            if isinstance(table.waiting, Roll):
                table.roll(face := face - 1)
            else:
                table.act(table.offers()[0])
        return table

    def seen(self, **focus):
        roles = tuple(role.id for role in GAME.roles(self.world) if role.side == self.side)
        return GAME.known_to(self.state, self.side), Viewer(self.side, roles, **focus)

    def scene(self, **focus):
        return PRESENTER.scene(*self.seen(**focus))

    def point(self, x, y, **focus):
        return PRESENTER.preview(*self.seen(**focus), Pointer((x + 0.5, y + 0.5)))

    def by_hand(self, x, y, label, selected="", **values):
        offered = PRESENTER.overrides(*self.seen(selected=selected), Pointer((x + 0.5, y + 0.5)))
        (decision,) = next(c for c in offered.choices if c.label.startswith(label)).decisions
        return self.act(replace(decision.action, **values), decision.role)

    def play(self, choice):
        for decision in choice.decisions:
            self.act(decision.action, decision.role)
        return self


def bars(preview):
    return {bar.label: bar.chance for chart in preview.charts for bar in chart.bars}


def tags(choice):
    return [tag_of(type(decision.action)).removeprefix("crawl.") for decision in choice.decisions]


def test_the_heroes_scene_is_the_same_whatever_is_unexplored():
    grand = TWO_ROOMS | {
        "map": ["." * 30] * 3,
        "sections": [
            {"rect": [0, 0, 4, 3]},
            {"rect": [4, 0, 26, 3], "notes": "Boo", "monsters": ["ogre"]},
        ],
        "traps": [{"at": [2, 2], "kind": "spike"}],
    }
    one, other = Table.of(hero(), **TWO_ROOMS), Table.of(hero(), **grand)
    assert one.scene() == other.scene()
    assert all(one.point(x, 2) == other.point(x, 2) for x in range(9))
    other.side = "monsters"
    assert "Only you know: Boo" in other.point(9, 1).lines
    assert "Only you know: A hidden trap: spike." in other.point(2, 2).lines


def test_a_trap_is_drawn_once_it_is_known():
    table = Table.of(hero(), **TWO_ROOMS, traps=[{"at": [1, 1], "kind": "spike"}])
    assert props.decor("trap-spike") not in "".join(table.scene().layers)
    table.play(table.point(1, 1).choices[0])
    assert props.decor("trap-spike") in "".join(table.scene().layers)


def test_an_enemy_out_of_reach_is_stepped_up_to_and_struck_in_one_click():
    table = Table.of(hero(), orc())
    preview = table.point(4, 1)
    assert preview.sums[0].title == "Needs 5 or more on a D12"
    assert tags(preview.choices[0]) == ["move", "attack"]
    assert table.play(preview.choices[0]).waiting.needs == 5


def test_the_chart_of_a_paired_attack_agrees_with_the_referee():
    figures = [hero(off_hand="dagger"), orc(at=(1, 1), wounds=3)]
    document = {"game": "crawl", "rules": ["paired-weapons"], "map": HALL, "figures": figures}
    _, _, rules, body = split(document)
    ruling = GAME.answer(body, rules, {"ask": "attack", "figure": "ann", "target": "orc"})
    preview = Table.of(*figures, rules=["paired-weapons"]).point(1, 1)
    assert bars(preview)["Killed"] == pytest.approx(ruling.facts["kill"], abs=1e-6)
    assert sum(bar.chance for bar in preview.charts[0].bars) == pytest.approx(1, abs=1e-6)


def test_a_berserker_in_a_crowd_still_gets_his_odds():
    crowd = [orc(f"orc{n}", at, wounds=3) for n, at in enumerate([(1, 0), (1, 1), (1, 2), (0, 0)])]
    berserker = hero(weapon="axe", off_hand="axe", wounds=5, traits=["berserk"])
    table = Table.of(berserker, *crowd, rules=["paired-weapons", "diagonals"])
    assert 0 < bars(table.point(1, 1))["Killed"] < 1


def test_a_large_monster_can_be_sent_into_a_corner():
    table = Table.of(hero(), orc(at=(9, 1), profile="ogre"))
    table.play(next(choice for choice in table.scene().choices if choice.key == "e"))
    table.side = "monsters"
    assert table.play(table.point(13, 4).choices[0]).world.figure("orc").at == (12, 3)


def test_a_pinned_move_shows_its_chance_only_under_the_rule():
    figures = hero(), orc(at=(1, 1))
    assert bars(Table.of(*figures, rules=["pinning"]).point(0, 4))["Gets there"] == 0.5
    assert not Table.of(*figures).point(0, 4).charts


def test_a_square_past_the_move_offers_a_run_with_its_odds():
    table = Table.of(hero(at=(0, 4)), orc(at=(13, 0)))
    preview = table.point(10, 4)
    assert tags(preview.choices[0]) == ["move", "run", "move"]
    assert bars(preview)["Gets there"] == pytest.approx(9 / 12)
    assert bars(preview)["Stumbles"] == pytest.approx(1 / 12)


def test_a_leap_over_a_chasm_shows_the_chance_of_death():
    table = Table.of(hero(), orc(at=(4, 0)), map=[".CC.."] * 2, rules=["heroic-leap"])
    assert bars(table.point(3, 1)) == {"Gets there": 0.5, "Falls and dies": 0.5}


def test_a_sweep_is_previewed_before_and_after_the_first_kill():
    figures = hero(weapon="great-axe"), orc(at=(1, 1)), orc("next", (1, 2))
    table = Table.of(*figures, rules=["sweep"])
    assert bars(table.point(1, 1))["Next falls"] > 0
    table.play(table.point(1, 1).choices[0]).roll(9).roll(*[11] * 5)
    assert tags(table.point(1, 2).choices[0]) == ["carry"]
    assert bars(table.point(1, 2))["Killed"] > 0.5


def test_a_template_settles_on_most_enemies_and_warns_of_friends():
    wizard = hero(profession="wizard", spells=["flames-of-death"])
    table = Table.of(wizard, hero("bob", (9, 4)), orc(), orc("b", (5, 0)))
    aim = {"tool": "spell:flames-of-death"}
    assert {"Orc falls", "B falls"} == bars(table.point(4, 1, **aim)).keys()
    assert table.point(9, 4, **aim).warnings == ["Bob is under the template!"]


def test_a_refusal_names_its_rule_and_can_be_overruled():
    table = Table.of(hero(), orc(at=(13, 1)))
    preview = table.point(13, 1)
    assert [reason.rule for reason in preview.objections] == ["melee"]
    assert not preview.choices
    assert not objections(table.state, replace(preview.refused, overruled=True))


def test_a_click_beyond_a_door_walks_up_and_opens_it():
    table = Table.of(hero(), **TWO_ROOMS)
    assert len(table.play(table.point(4, 1).choices[0]).world.board.sections) == 2


def test_one_click_walks_the_whole_party_down_a_corridor():
    table = Table.of(hero(), hero("bob", (0, 0)), map=["." * 30] * 2, goals=[{"gold": 1}])
    table.play(table.point(29, 1).choices[0])
    while isinstance(table.waiting, Roll):
        table.roll(5)
    assert all(figure.at[0] >= 28 for figure in table.world.figures)


def test_picking_another_hero_calls_him_forward_and_warns_whose_turn_it_ends():
    table = Table.of(hero(), hero("bob", (0, 3)), orc(at=(13, 1)))
    table.play(table.point(1, 1).choices[0])
    preview = table.point(2, 3, selected="bob")
    assert preview.warnings == ["This ends the turn of Ann."]
    assert table.play(preview.choices[0]).world.figure("bob").at == (2, 3)


def test_darkness_is_drawn_only_where_the_rule_makes_it():
    def darkness(**more):
        return "#03040f" in "".join(Table.of(hero(), dark=True, **TWO_ROOMS, **more).scene().layers)

    assert darkness(rules=["light-sources"])
    assert not darkness()


class Whistle(Deed, tag="test.whistle"):
    def label(self, world):
        return "Whistle"


class TauntLoudly(Deed, tag="test.taunt-loudly"):
    target: str

    def label(self, world):
        return "Taunt"

    def run(self, play):
        pass


def test_the_deeds_of_an_unknown_house_rule_get_a_button_and_a_tool():
    rule = HouseRule(game="crawl", id="noise", title="Noise", summary="", text="")
    rule.adds(more_deeds)(lambda world, f: [Whistle(f.id), TauntLoudly(f.id, "orc")])
    try:
        table = Table.of(hero(), orc(), rules=["noise"])
        assert "Whistle" in [choice.label for choice in table.scene().choices]
        assert table.scene().tools[-1].label == "Taunt loudly"
        assert table.point(4, 1, tool="test.taunt-loudly").choices[0].label == "Taunt"
    finally:
        del house_rules("crawl")["noise"]


def test_the_gm_moves_edits_adds_and_removes_figures_by_hand():
    table = Table.of(hero(), orc())
    table.by_hand(9, 4, "Put", selected="ann").by_hand(9, 4, "Edit", name="Anna", fate=3)
    ann = table.world.figure("ann")
    assert (ann.at, ann.name, ann.fate) == ((9, 4), "Anna", 3)
    table.by_hand(0, 0, "Add", profile="ogre").by_hand(4, 1, "Remove")
    assert [foe.profile for foe in table.world.foes()] == ["ogre"]
    assert table.by_hand(1, 1, "Remove").state.ending.winner == "heroes"


def test_an_override_in_mid_action_waits_for_its_end():
    table = Table.of(hero(fate=1), orc(at=(1, 1)), orc("b", (9, 1)))
    table.play(table.point(1, 1).choices[0]).roll(2).by_hand(1, 1, "Remove")
    assert table.world.find("orc")
    assert not table.choose("keep").world.find("orc")


def test_a_room_is_revealed_by_hand():
    assert len(Table.of(hero(), **TWO_ROOMS).by_hand(4, 1, "Reveal").world.board.sections) == 2


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"ask": "route", "to": ["3", "3"]}, "5"),
        ({"ask": "route", "to": [40, 3]}, "No"),
        ({"ask": "sight", "target": "orc"}, "In sight"),
        ({"ask": "attack", "target": "orc"}, "No"),
        ({"ask": "attack", "target": "orc", "ranged": True}, "Needs 7"),
        ({"ask": "leap", "to": [2, 1]}, "50%"),
        ({"ask": "run"}, None),
    ],
)
def test_every_kind_of_ruling_has_a_diagram(question, words):
    document = {"game": "crawl", "rules": ["heroic-leap"], "map": HALL}
    _, _, rules, body = split(document | {"figures": [hero(ranged="bow"), orc()]})
    question = {"figure": "ann", **question}
    facts = GAME.answer(body, rules, question).facts
    drawn = ElementTree.fromstring(PRESENTER.diagram(position(body, rules), question, facts))
    assert list(drawn.itertext()) == [words] * bool(words)


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ({"random": True, "dark": "false"}, ["false"]),
        ({"Random": True, "Dark": True}, ["true"]),
        ({"random": "no"}, []),
    ],
)
def test_the_start_page_reads_a_scenario_as_the_game_does(keys, shown):
    assert [field.value for field in PRESENTER.options(keys) if field.name == "dark"] == shown


def test_a_square_too_far_off_to_draw_is_refused():
    place = {"game": "crawl", "map": [".."], "figures": [{"id": "a", "at": [0, 0]}]}
    question = {"ask": "route", "figure": "a"}
    assert not explained(place, question | {"to": [10**6, 0]})["yes"]
    with pytest.raises(BadInputError, match="must be at most"):
        explained(place, question | {"to": [10**400, 0]})
