"""Own rules, spells and throws at the table."""

import pytest

from tests.games.saga.battle import BYSTANDER, hero, position, unit
from tests.games.saga.scene.test_play import Seat, bars, labels

HEX = {
    "title": "Hex",
    "cost": "free",
    "limit": "twice-per-game",
    "target": {"side": "enemy"},
    "then": [
        {"roll": "d6", "at_least": 5, "then": [{"give": "hexed", "who": "other", "turns": 2}]}
    ],
}
RULES = {
    "abilities": {
        "hexer": {"actions": [HEX]},
        "rest": {"actions": [{"then": [{"heal": "d2"}]}]},
        "ambush": {"secret": True, "modifiers": [{"to": "attack", "add": 2}]},
    },
    "statuses": {"hexed": {"modifiers": [{"to": "attack", "add": -2}]}},
}


@pytest.fixture
def seat():
    ana = hero(abilities=["hexer", "rest"], wounds=3, items=["fire-orb"])
    return Seat.acting(
        position(ana, unit("orc", (30, 10), abilities=["ambush"]), BYSTANDER, **RULES)
    )


def test_an_aimed_action_has_a_tool_and_a_card_with_exact_odds(seat):
    tool = next(tool for tool in seat.scene.tools if tool.label == "Hex (free)")
    (choice,) = seat.look(tool=tool.id).point("orc").choices
    assert bars(choice) == {"Orc gains Hexed": pytest.approx(1 / 3)}
    assert seat.point("ana").objections[0].text == "Ana is no enemy of Ana."


def test_an_action_with_no_target_is_a_button_with_exact_odds(seat):
    choice = seat.scene.choices[labels(seat.scene).index("Rest")]
    assert (choice.detail, bars(choice)) == ("1 gem", {"Ana heals 1": 0.5, "Ana heals 2": 0.5})


def test_sheets_give_each_rule_s_text_with_its_turns_and_uses_left(seat):
    seat.play(seat.look(tool="use:hexer:hexer").point("orc").choices[0]).roll(6)
    assert any(
        line.startswith("Hexer (1 of 2 uses left this game): ") for line in seat.sheet("Ana").lines
    )
    assert (
        "Hexed (2 turns left): This figure has -2 to its attack's successes."
        in seat.sheet("Orc").lines
    )


def test_a_secret_rule_shows_only_to_the_overlord(seat):
    assert "Ambush" not in str([seat.scene, seat.point("orc")])
    assert Seat(seat.state, "overlord").sheet("Orc").lines[0].startswith("Ambush (secret): ")


@pytest.mark.parametrize("tool", ["", "spell:cinder-storm"])
def test_an_area_spell_warns_of_the_friends_that_it_would_catch(tool):
    caster = hero("ana", (5, 10), "spell-caster", spells=["cinder-storm"])
    foes = unit("orc", (30, 10)), unit("elf", (50, 15))
    seat = Seat.acting(position(caster, hero("bo", (26, 10)), *foes)).look(tool=tool)
    assert "Cinder storm also hits Bo." in seat.point("orc").warnings
    assert "also hits" not in str(seat.point("elf").warnings)


def test_a_throw_shows_its_chance_to_arrive_and_what_the_burst_does(seat):
    card = seat.look(tool="throw").point("orc")
    assert bars(card.choices[0])["Arrives"] == pytest.approx(2 / 3)
    assert card.charts[0].bars[0].chance == pytest.approx(35 / 36)
