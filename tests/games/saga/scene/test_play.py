"""What a player is shown and offered at the table."""

import itertools

import pytest

from rulekeeper.documents.scenarios import load_scenario, scenario_from, with_rules
from rulekeeper.engine.data import replace
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision, Rolled, apply
from rulekeeper.engine.rules import HouseRule, house_rules
from rulekeeper.engine.steps import Roll
from rulekeeper.games.saga.abilities.actions import UseAbility
from rulekeeper.games.saga.abilities.item_actions import Drop, Hand, Open, PickUp
from rulekeeper.games.saga.abilities.spells import Cast
from rulekeeper.games.saga.abilities.throwing import Hurl
from rulekeeper.games.saga.combat.attacks import Attack
from rulekeeper.games.saga.combat.resolve import Guarding
from rulekeeper.games.saga.combat.rolls import Rerolling
from rulekeeper.games.saga.game import GAME
from rulekeeper.games.saga.movement.move import Jump, Leap, Move
from rulekeeper.games.saga.scene import PRESENTER
from rulekeeper.games.saga.scene.pieces import heaps, plated
from rulekeeper.games.saga.scene.selection import Outlook
from rulekeeper.games.saga.turns.actions import Deed
from rulekeeper.games.saga.turns.event_tile import Reinforce
from rulekeeper.games.saga.turns.menu import more_deeds
from rulekeeper.scene.parts import Choice
from rulekeeper.scene.presenter import Pointer, Viewer, asked_roles
from tests.games.saga.battle import BYSTANDER, ally, block, hero, position, ruling, unit, wall

SOLID = ["terrain-3d", "true-sight"]


class Seat:
    """Someone at the table, who by default holds a whole side."""

    def __init__(self, state, side="heroes", *roles):
        self.state = state
        held = roles or tuple(r.id for r in GAME.roles(state.world) if r.side == side)
        self.viewer = Viewer(side, held)

    @classmethod
    def acting(cls, place):
        seat = cls(scenario_from(place).start()[0])
        if labels(seat.scene) == ["Ready"]:
            seat.press("Ready")
        return seat.press("aggressive")

    @property
    def view(self):
        return GAME.known_to(self.state, self.viewer.side)

    @property
    def scene(self):
        return PRESENTER.scene(self.view, self.viewer)

    def look(self, **focus):
        self.viewer = replace(self.viewer, **focus)
        return self

    def pointer(self, what):
        if isinstance(what, str):
            return Pointer(next(p.at for p in self.scene.pieces if p.id == what), what)
        world = self.state.world
        return Pointer(PRESENTER.locate(world, self.viewer, world.board.surface(what)))

    def point(self, what):
        return PRESENTER.preview(self.view, self.viewer, self.pointer(what))

    def play(self, choice):
        for decision in choice.decisions:
            self.state, _ = apply(self.state, decision)
        return self

    def press(self, words):
        return self.play(next(choice for choice in self.scene.choices if words in choice.label))

    def roll(self, *faces):
        self.state, _ = apply(self.state, Rolled(faces))
        return self

    def sheet(self, title):
        return next(sheet for sheet in self.scene.sheets if sheet.title == title)


def labels(offer):
    return [choice.label for choice in offer.choices]


def bars(choice):
    return {bar.label: bar.chance for bar in choice.charts[0].bars}


def test_one_click_sets_every_stance():
    seat = Seat.acting(position(hero(), hero("bo", (5, 15)), BYSTANDER))
    assert [figure.stance for figure in seat.state.world.heroes] == ["aggressive"] * 2


def test_the_selected_figure_shows_each_place_in_range_with_its_price():
    seat = Seat.acting(position(hero(move=1, exertion={"move": 1}), BYSTANDER))
    assert "1 point, free" in seat.scene.layers[-1]
    assert "2 points, 1 gem" in seat.scene.layers[-1]


def test_the_ways_down_a_cliff_stand_side_by_side_with_their_risks():
    place = position(
        hero("ana", (15, 10), "climb", move=5), BYSTANDER, rules=SOLID, solids=[block(0, 20, 7)]
    )
    climb, jump, part, *_ = Seat.acting(place).point((35, 10)).choices
    assert (climb.label, climb.detail, bars(climb)) == ("Climb", "3 points, free", {"Arrives": 1})
    assert (jump.label, jump.charts[0].title) == ("Jump down", "Damage: 2 orange")
    assert bars(jump)["None"] == pytest.approx(1 / 9)
    assert (part.label, part.charts[0].title) == ("Climb 3, then jump", "Damage: 2 yellow")


def test_a_leap_shows_the_chance_that_the_referee_gives():
    solids = [block(0, 20, 6), block(26, 34, 6)]
    place = position(hero("ana", (18, 10), "leap"), BYSTANDER, rules=SOLID, solids=solids)
    preview = Seat.acting(place).point((30, 10))
    chance = ruling(place, "leap", to=(30, 10), points=4)["success"]
    assert labels(preview)[:2] == ["Leap with 1 red", "Leap with 2 red"]
    assert bars(preview.choices[1])["Lands"] == pytest.approx(chance)
    assert "3 yellow" in preview.warnings[0]


def test_ground_that_only_a_leap_reaches_is_priced_as_its_card_prices_it():
    solids = [block(0, 24, 6), block(30, 30, 6)]
    seat = Seat.acting(
        position(hero("ana", (5, 10), "leap"), BYSTANDER, rules=SOLID, solids=solids)
    )
    leap = next(c for c in seat.point((33, 10)).choices if c.label.startswith("Leap"))
    assert f"leap: {leap.detail}" in seat.scene.layers[-1]
    assert leap.needs.startswith("Needs ")


def test_pointing_up_a_cliff_names_the_clause_that_forbids_it():
    place = position(hero(), BYSTANDER, rules=SOLID, solids=[block(20, 20, 6)])
    preview = Seat.acting(place).point((30, 10))
    assert not preview.choices
    assert (preview.objections[0].rule, preview.objections[0].text[:3]) == ("terrain-3d", "(c)")
    assert isinstance(preview.refused.action, Move)


def test_a_shot_shows_the_share_the_cover_die_and_the_odds_of_each_amount():
    place = position(hero(), unit(at=(25, 10)), BYSTANDER, rules=SOLID, solids=[wall(22, 2)])
    preview, share = Seat.acting(place).point("orc"), ruling(place, "sight", target="orc")
    assert f"{share['fraction']:.0%} shows" in preview.picture
    assert "true-sight" in [term.rule for term in preview.sums[1].terms]
    assert labels(preview) == ["1 gem", "2 gems", "3 gems", "4 gems", "5 gems"]
    for gems, choice in enumerate(preview.choices, 1):
        answer = ruling(place, "attack", target="orc", ranged=True, gems=gems)
        assert bars(choice)["Kill"] == pytest.approx(answer["kill"])


def test_guarding_compares_the_amounts_and_a_reroll_shows_what_it_is_worth():
    seat = Seat.acting(position(hero(), unit(), BYSTANDER))
    seat.play(seat.point("orc").choices[0]).roll(0, 1)
    assert [p.name for p in seat.scene.pieces if "die" in p.id] == [
        "Die: orange 1",
        "Die: red 0",
    ]
    assert seat.point("die:1").choices[0].detail == "1 gem; 1.5 better on average"
    assert seat.point("die:1").choices[0].charts[0].title == "≈ 2.5 before guard"
    none, one, two, *_ = Seat(seat.press("Keep").state, "overlord").scene.choices
    assert [bars(c)["Dies"] for c in (none, one, two)] == pytest.approx([1, 1 / 3, 1 / 9])


def test_a_sheet_shows_where_the_gems_lie():
    seat = Seat.acting(position(hero(gems=10, fatigue=4, wounds=1), unit(), BYSTANDER))
    seat.play(seat.point("orc").choices[1])
    assert "Gems: Reserve 5, Fatigue 2, Wound 1, Melee 2" in seat.sheet("Ana").picture


def test_only_the_overlord_is_told_what_a_chest_holds():
    chests = [{"id": "box", "at": (50, 5), "items": ["ledger"]}]
    seat = Seat.acting(position(hero(), BYSTANDER, chests=chests))
    assert "Ledger" not in str(seat.point("chest:box"))
    assert "Ledger" in str(Seat(seat.state, "overlord").point("chest:box"))


PARTY = position(hero(), hero("bo", (5, 15)), BYSTANDER, rules=["first-to-speak", "table-talk"])


def test_one_person_changes_hero_by_a_click_and_is_offered_no_claim_or_talk():
    seat = Seat.acting(PARTY).look(selected="bo")
    seat.play(seat.point((30, 10)).choices[0])
    assert seat.state.world["bo"].zone == "b"
    assert labels(seat.scene) == ["End the turn"]
    assert not any("Talk" in label for sheet in seat.scene.sheets for label in labels(sheet))
    assert seat.press("End the turn").state.world.turn.side == "overlord"


def test_one_persons_hints_are_never_about_whose_go_it_is():
    seat, said = Seat.acting(PARTY), []
    while "End the turn" not in said:
        view = seat.view
        role = asked_roles(view, seat.viewer)[0]
        hint = PRESENTER.hint(view, seat.viewer, role, lambda *asked: GAME.advise(*asked)[0])
        assert isinstance(hint.advice.action, Deed) or hint.label == "End the turn"
        seat.play(Choice("", [*hint.before, Decision(hint.role, hint.advice.action)]))
        while isinstance(step := seat.state.waiting, Roll | Rerolling | Guarding):
            if isinstance(step, Roll):
                seat.roll(*(die.faces[0] for die in step.dice(seat.state.world)))
            else:
                role = step.roles(seat.state.world)[0]
                seat.play(Choice("", [Decision(role, step.default(seat.state.world, role))]))
        said.append(hint.label)
    assert seat.state.world.turn.side == "overlord"


@pytest.mark.parametrize("view", ["south", "east", "plan"])
def test_in_a_crowd_every_figure_has_a_plate_that_covers_no_figure_or_plate(view):
    *spots, last = [(3 + 3.05 * (n % 4), 5 + 3.05 * (n // 4)) for n in range(12)]
    foes = [unit(f"orc{n}", at, tile="orcs") for n, at in enumerate(spots)]
    seat = Seat.acting(position(hero("ana", last), *foes)).look(view=view)
    crowd = plated(seat.view.world, Outlook(seat.view, seat.viewer).board_view)
    for (_, _, plate), (_, other, other_plate) in itertools.permutations(crowd, 2):
        assert not plate.meets(other_plate)
        assert not plate.meets(other.body)
    ana = next(piece for piece in seat.scene.pieces if piece.id == "ana")
    assert f"♥{seat.state.world['ana'].life}" in ana.plate


def test_people_who_share_the_party_offer_claim_and_talk():
    seat = Seat.acting(PARTY)
    state = seat.play(seat.point((12, 5)).choices[0]).state
    ana, bo = Seat(state, "heroes", "ana"), Seat(state, "heroes", "bo")
    assert not any(piece.selectable for piece in bo.scene.pieces)
    assert labels(bo.sheet("At any time")) == ["Talk with Ana for 20 seconds (1 gem)"]
    bo.state = ana.press("Offer to stop").state
    assert bo.press("Claim").scene.selected == "bo"


def test_an_ally_is_activated_by_pointing_at_it_and_can_then_be_selected():
    seat = Seat.acting(position(hero("ana", (5, 10), "leadership"), ally(), BYSTANDER))
    seat.play(seat.point("dog").choices[0])
    assert seat.look(selected="dog").scene.selected == "dog"


def test_the_overlord_activates_and_dredges_from_the_river():
    figures = hero(), unit(), unit("ghost", None)
    seat = Seat(scenario_from(position(*figures, first="overlord")).start()[0], "overlord")
    seat.play(seat.point("tile:ghost").choices[1])
    assert seat.state.world.river == ("orc",)
    assert seat.play(seat.point("tile:orc").choices[0]).scene.selected == "orc"


def test_an_override_moves_the_selected_figure_to_the_surface_pointed_at():
    seat = Seat.acting(position(hero(), BYSTANDER, rules=SOLID, solids=[block(20, 20, 9)]))
    offered = PRESENTER.overrides(
        seat.view, seat.look(selected="ana").viewer, seat.pointer((30, 9))
    )
    assert seat.play(offered.choices[0]).state.world["ana"].at == pytest.approx((30, 9))


class Whistle(Deed, tag="test.saga-whistle"):
    def label(self, world):
        return "Whistle"


def test_a_deed_from_a_users_house_rule_gets_a_button():
    rule = HouseRule(game="saga", id="whistling", title="Whistling", summary="", text="")
    rule.adds(more_deeds)(lambda world, figure: [Whistle(figure.id)])
    try:
        assert "Whistle" in labels(Seat.acting(position(hero(), BYSTANDER, rules=[rule.id])).scene)
    finally:
        del house_rules("saga")[rule.id]


def test_the_coach_follows_the_lesson():
    seat = Seat(load_scenario("saga-lesson").start()[0])
    assert "press Ready" in seat.scene.coach
    assert "An aggressive hero" in seat.press("Ready").scene.coach
    assert "tinted ground" in seat.press("All aggressive").scene.coach
    assert "shoot" in seat.look(selected="ilvane").scene.coach
    assert "River" in Seat(seat.press("End the turn").state, "overlord").scene.coach


def test_the_coach_teaches_no_rule_that_is_off_and_names_no_hero_who_cannot_act():
    seat = Seat(with_rules(load_scenario("saga-lesson"), ["none"]).start()[0])
    seat.press("Brakka: cautious")
    assert [choice.key for choice in seat.scene.choices] == ["a", "c"]
    seat.press("Ilvane: aggressive")
    assert seat.look(selected="ilvane").scene.coach.startswith("Point at an enemy to see the odds")
    assert "rests this turn" in seat.look(selected="brakka").scene.coach


def on_offer(seat, action):
    """The actions that a player who wanted this one would find, by looking and pointing."""
    world, aim = seat.state.world, None
    seat.look(selected=getattr(action, "figure", ""))
    if isinstance(action, Attack):
        aim = action.target
        seat.look(tool=f"{action.space}:{action.weapon}".rstrip(":"))
    elif (
        isinstance(action, Cast | UseAbility) and (action.to or action.target) and seat.scene.tools
    ):
        aim = action.to or (world.within(action.target) or [world[action.target]])[0].id
        is_spell = isinstance(action, Cast)
        seat.look(
            tool=action.card(world).space if is_spell else f"use:{action.rule}:{action.action}"
        )
    elif isinstance(action, Hurl):
        aim = world.within(action.zone)[0].id
        seat.look(tool="throw")
    elif isinstance(action, PickUp):
        aim = next(key for key, heap in heaps(world).items() if action.lying(world) in heap)
    elif isinstance(action, Hand):
        aim = action.other
        seat.look(tool="hand")
    elif isinstance(action, Open):
        aim = ("chest:" if world.lock(action.chest) in world.chests else "border:") + action.chest
    elif isinstance(action, Move | Jump | Leap | Reinforce):
        aim = action.to
        seat.look(view="plan", tool=f"recruit:{world[action.figure].tile}")
    places = [seat.point(aim)] if aim else [seat.scene, *seat.scene.sheets]
    return [d.action for place in places for choice in place.choices for d in choice.decisions]


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("drowned-lantern", "none"),
        ("sundered-keep", "all"),
        ("serpent-stair", "all"),
        ("reed-village", "all"),
        ("ashen-bell", "all"),
    ],
)
def test_whatever_the_tactician_does_a_player_could_do(name, rules):
    match = Match(with_rules(load_scenario(name), [rules]), 2)
    while match.state.agenda:
        if isinstance(match.state.waiting, Roll):
            match.roll()
            continue
        role = match.asked()[0]
        action = GAME.advise(match.view(role.side), role.id)[0].action
        found = on_offer(Seat(match.state, role.side, role.id), action)
        if isinstance(action, Move | Jump | Leap | Reinforce | Drop | Hurl):
            assert type(action) in map(type, found)
        elif not (isinstance(action, Cast) and action.to):
            assert action in found
        match.apply(Decision(role.id, action))
