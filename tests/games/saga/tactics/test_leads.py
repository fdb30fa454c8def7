"""The chance to win moves the right way, in scenarios that it was not fitted on."""

import pytest

from rulekeeper.engine.win_chance import win_chance
from rulekeeper.games.saga.game import GAME
from tests.games.saga.battle import battle, hero, unit

KILL, SURVIVE = [{"kill": "orc"}], [{"survive": 6}]


def chance(ana=None, orc=None, goals=KILL, side="heroes", **keys):
    figures = hero(**ana or {}), unit(**{"life": 6, "at": (50, 10)} | (orc or {}))
    return win_chance(GAME, GAME.known_to(battle(*figures, goals=goals, **keys).state, side), side)


@pytest.mark.parametrize("goals", [KILL, SURVIVE])
def test_wounds_and_a_stronger_enemy_lower_it(goals):
    usual = chance(goals=goals)
    assert chance(ana={"wounds": 6}, goals=goals) < usual
    assert chance(orc={"life": 20, "melee_dice": ["red"] * 3}, goals=goals) < usual


def test_time_helps_whoever_has_work_to_do():
    assert chance(last_round=2) < chance(last_round=8)
    assert chance(goals=[{"survive": 2}]) > chance(goals=SURVIVE)


def test_being_near_the_goal_raises_it_and_an_enemy_near_his_lowers_it():
    there = [{"reach": "c"}]
    assert chance(goals=there, last_round=2) < chance({"at": (30, 10)}, goals=there, last_round=2)
    rival = [*SURVIVE, {"side": "overlord", "reach": "b"}]
    assert chance(goals=rival) < chance(goals=SURVIVE)


def test_the_two_sides_chances_add_up():
    assert chance() + chance(side="overlord") == pytest.approx(1, abs=0.01)
