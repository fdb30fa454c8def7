"""The chance to win moves the right way, in battles that it was not fitted on."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.games.skirmish.game import GAME
from rulekeeper.games.skirmish.model.world import Activation
from tests.games.skirmish.battle import battle, blue, red


def chance(ana=None, orc=None, acted=(), activation=None):
    state = battle(red("ana", 2, 12, **ana or {}), blue("orc", 30, **orc or {})).state
    world = replace(state.world, acted=acted, activation=activation)
    return win_chance(GAME, replace(state, world=world), "red")


def test_the_side_that_has_yet_to_act_is_ahead():
    assert chance(acted=("ana",)) < chance() == 0.5 < chance(acted=("orc",))


def test_the_acting_model_has_yet_to_act_until_it_strikes():
    assert chance(acted=("ana",), activation=Activation("ana", moved=True)) == 0.5
    assert chance(acted=("ana",), activation=Activation("ana", attacks=1)) < 0.5


def test_a_model_that_will_not_flee_counts_for_more():
    timid = {"traits": [], "save": 0}
    assert chance(timid, timid | {"traits": ["fearless"]}) < 0.45
    assert chance(timid | {"save": 8}, timid) > 0.55
