"""The tactician works toward the ways to win that a scenario's own rules give."""

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine.match import Match
from rulekeeper.games.skirmish.abilities.actions import UseAbility
from rulekeeper.games.skirmish.combat.attacks import Attack
from rulekeeper.games.skirmish.game import GAME
from tests.games.skirmish.battle import ana, battle, blue, orc, position

FIGHTER = {"ranged": False, "cost": 8}
AT_THREE = {"when": "round-ends", "if": "count('rite') >= 3", "then": [{"win": "red"}]}
COUNT = {"count": "rite", "on": "table"}
ON_THE_HILL = "me.is_in('hill') and me.side == 'red'"


def best(fight):
    return GAME.advise(fight.state, "red")[0].action


@pytest.mark.parametrize(
    ("triggers", "actions"),
    [
        ([{"when": "turn-ends", "if": ON_THE_HILL, "then": [COUNT]}], []),
        ([{"when": "enters", "if": "place == 'hill'", "then": [{"win": "me"}]}], []),
        ([], [{"if": ON_THE_HILL, "then": [COUNT]}]),
    ],
    ids=["by staying", "by arriving", "by an action"],
)
def test_it_turns_away_from_the_enemy_to_the_place_that_wins(triggers, actions):
    things = ana(18, **FIGHTER), orc(34, speed=0, **FIGHTER), {"kind": "hill", "circle": [4, 4, 2]}
    rules = {
        "abilities": {"pilgrim": {"triggers": triggers, "actions": actions, "carriers": ["red"]}},
        "scenario_rules": {"rite": {"triggers": [AT_THREE]}},
    }
    play_out(match := Match(scenario_from(position(*things, **rules)), 1), {})
    assert match.state.ending.text.endswith(": victory for red.")


@pytest.mark.parametrize(
    ("condition", "end", "is_used"),
    [
        ("count('rite') >= 3", {"win": "red"}, True),
        ("3 < count('rite')", {"lose": "blue"}, True),
        ("count('rite') >= 3", {"win": "blue"}, False),
        ("round >= 5 and count('rite') > count('theirs')", {"win": "red"}, True),
        ("round >= 5 and not count('rite') >= 2", {"win": "blue"}, True),
        ("round >= 5 and count('rite') < 2", {"win": "red"}, False),
    ],
)
def test_it_raises_a_counter_only_if_that_helps_its_own_side(condition, end, is_used):
    rules = {
        "abilities": {"chant": {"actions": [{"then": [COUNT]}]}},
        "scenario_rules": {"rite": {"triggers": [{**AT_THREE, "if": condition, "then": [end]}]}},
    }
    fight = battle(ana(abilities=["chant"], **FIGHTER), orc(3), **rules)
    assert isinstance(best(fight), UseAbility) is is_used


@pytest.mark.parametrize("bearer", ["orc", "imp"])
def test_it_strikes_the_model_whose_death_wins(bearer):
    rule = {"triggers": [{"when": "dies", "then": [{"lose": "me"}]}], "carriers": [bearer]}
    things = ana(**FIGHTER), orc(3, health=1), blue("imp", 2, 13, health=1)
    assert best(battle(*things, abilities={"banner": rule})) == Attack("ana", bearer)
