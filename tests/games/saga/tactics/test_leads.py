"""The chance to win moves the right way, in scenarios that it was not fitted on."""

import pytest

from rulekeeper.engine.win_chance import win_chance
from rulekeeper.games.saga.combat.attacks import Attack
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


def test_a_runner_who_is_blocked_has_the_poorer_chance():
    keys = {"goals": [{"reach": "c"}], "last_round": 2}
    near = {"at": (10, 3)}
    assert chance(orc=near | {"skills": ["blocking"]}, **keys) < chance(orc=near, **keys)
    assert chance(orc=near, **keys) < chance(**keys)


def test_the_two_sides_chances_add_up():
    assert chance() + chance(side="overlord") == pytest.approx(1, abs=0.01)


def test_the_automatic_overlord_is_the_lesser_danger():
    assert chance(automatic=True) > chance(overlord={"gems": 10, "recovery": 5})


def test_a_prize_in_hand_is_better_than_one_in_a_chest():
    keys = {"goals": [{"carry": "jade-idol", "reach": "c"}], "last_round": 2}
    locked = chance(chests=[{"at": [5, 5], "items": ["jade-idol"], "difficulty": 3}], **keys)
    assert chance({"items": ["jade-idol"]}, **keys) > locked


def test_it_follows_a_blow_that_has_yet_to_land():
    """With her last gems spent in the last round, all hangs on the dice."""

    def after(*faces):
        figures = hero(fatigue=8), unit(life=3, armor=0)
        fight = battle(*figures, goals=KILL, last_round=1, overlord={"gems": 1})
        fight.act(Attack("ana", "orc", gems=fight.world["ana"].gems.reserve))
        return fight, win_chance(GAME, (fight.roll(*faces) if faces else fight).state, "heroes")

    fight, in_the_air = after()
    dice = len(fight.waiting.pool)
    assert in_the_air > 0.5
    assert after(*[2] * dice)[1] >= in_the_air > after(1, *[0] * (dice - 1))[1]


def test_a_hero_who_may_put_more_gems_on_a_blow_has_the_better_chance_against_armor():
    weak, strong = (chance({"exertion": {"melee": n}}, {"armor": 3}) for n in (2, 5))
    assert weak + 0.05 < strong
