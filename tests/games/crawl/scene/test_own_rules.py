import tomllib

import pytest

from rulekeeper.engine.data import replace
from rulekeeper.games import load_presenter
from rulekeeper.games.crawl.abilities.vocabulary import UseAbility
from rulekeeper.games.crawl.files.editor import kit
from rulekeeper.games.crawl.files.saved_party import saved_party
from rulekeeper.games.crawl.referee.overrides import monster_kinds
from rulekeeper.scene.presenter import Pointer, Viewer
from tests.games.crawl.battle import battle

PRESENTER = load_presenter("crawl")
RULES = tomllib.loads("""
[abilities.hexer]
[[abilities.hexer.actions]]
id = "hex"
cost = "free"
limit = "twice"
target = { side = "enemy", within = 3 }
then = [
  { count = "hexes" },
  { roll = "d12", at_least = 10, then = [{ give = "hexed", who = "other", turns = 2 }] },
]
[[abilities.hexer.actions]]
id = "rest"
then = [{ heal = "d2" }]

[abilities.hide]
modifiers = [{ to = "toughness", add = 2, if = "not blow.ranged" }]

[statuses.hexed]
modifiers = [{ to = "to-hit", add = -2 }]

[statuses.marked]
text = "The cult knows him."
""")


def hexer(**keys):
    hero = {"abilities": ["hexer"], "statuses": ["marked"], "wounds": 1, "max_wounds": 3}
    return battle("am...n", a=hero, **RULES, **keys)


def scene(game, tool=""):
    return PRESENTER.scene(game.view, Viewer("heroes", ("a",), tool=tool))


def card(game, x, tool=""):
    return PRESENTER.preview(
        game.view, Viewer("heroes", ("a",), tool=tool), Pointer((x + 0.5, 0.5))
    )


def bars(shown):
    return {bar.label: bar.chance for chart in shown.charts for bar in chart.bars}


def hexed():
    return hexer().act(UseAbility("a", "hexer", "hex", "m")).roll(10)


def test_a_sheet_has_each_rule_with_what_is_left_of_it():
    sheets = {sheet.figure: "\n".join(sheet.lines) for sheet in scene(hexed()).sheets}
    assert "Hexer (Hex: 1 of 2 uses left this game): " in sheets["a"]
    assert "Marked: The cult knows him." in sheets["a"]
    assert "Hexes: 1." in sheets["a"]
    assert "Hexed (2 turns left): " in sheets["m"]


def test_an_aimed_action_is_a_tool_whose_card_has_the_rule_and_the_odds():
    game = hexer()
    tool = next(tool.id for tool in scene(game).tools if tool.label == "Hex")
    shown = card(game, 1, tool)
    assert shown.choices[0].decisions[-1].action == UseAbility("a", "hexer", "hex", "m")
    assert shown.sums[0].terms[0].rule == "hexer"
    assert bars(shown) == {"M gains Hexed": pytest.approx(0.25)}
    assert [reason.rule for reason in card(game, 5, tool).objections] == ["hexer"]


def test_one_with_no_target_is_a_button_with_its_odds():
    (button,) = scene(hexer(), "use:hexer/rest").choices
    assert bars(button) == {"A regains 1 Wound": 0.5, "A regains 2 Wounds": 0.5}


def test_a_card_shows_what_a_rule_adds_to_toughness():
    terms = card(hexer(m={"abilities": ["hide"]}), 1).sums[-1].terms
    assert [(term.rule, term.text) for term in terms[-2:]] == [
        ("damage", "Each 9 or more is a Wound: Toughness 9"),
        ("hide", "Hide: +2 Toughness."),
    ]


def test_a_saved_party_takes_its_rules_and_counters_to_another_dungeon():
    before = hexed()
    after = battle(".....m", party=tomllib.loads(saved_party(before.world)))
    hero = after["a"]
    assert (hero.abilities, hero.counts) == (("hexer",), (("hexes", 1),))
    assert [status.id for status in hero.statuses] == ["marked"]
    assert after.world.rules.own == tuple(r for r in before.world.rules.own if r.id != "hide")


def test_the_editor_suggests_a_scenarios_abilities_and_statuses():
    suggestions = kit(RULES).suggestions
    assert {"hexer", "hide"} <= set(suggestions["abilities"])
    assert "hexed" in suggestions["statuses"]


def test_a_monster_added_by_hand_has_nothing_that_befell_its_kind():
    world = hexed().world
    monster = replace(world.figure("m"), profile="hedge-witch").counted("curse/0", 1)
    new = monster_kinds(world.with_figure(monster))["hedge-witch"]
    assert monster.statuses
    assert (new.statuses, new.counts) == ((), ())
