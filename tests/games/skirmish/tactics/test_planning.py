"""The planner sees what the tactician does not, and its trials are a fair likeness of the game."""

import random

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.data import replace
from rulekeeper.engine.match import Match
from rulekeeper.engine.odds import odds
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.games.skirmish.abilities.actions import UseAbility
from rulekeeper.games.skirmish.combat.attacks import Attack
from rulekeeper.games.skirmish.game import GAME
from rulekeeper.games.skirmish.space.path_cost import price
from rulekeeper.games.skirmish.space.terrain import board_of
from rulekeeper.games.skirmish.tactics.planning.battle import ACTS, WAITS, trials
from rulekeeper.games.skirmish.tactics.planning.deeds import Deed
from rulekeeper.games.skirmish.tactics.planning.forces import field_of, trial_dice
from rulekeeper.games.skirmish.tactics.planning.grid import grid_of
from rulekeeper.games.skirmish.turns.menu import Done
from rulekeeper.geometry.plane.regions import table
from tests.games.skirmish.battle import ana, battle, blue, orc

DUELIST = {"ranged": False, "cost": 8, "health": 1, "melee": {"attack": 8, "damage": 2}}
HARMLESS = {**DUELIST, "melee": {"attack": 0, "damage": 0}}


def gap_after(advice, world):
    mover = world.figure("ana")
    there = mover if advice.action == Done("ana") else mover.moved(advice.action.path[-1])
    return there.gap(world.figure("orc"))


def test_it_does_not_walk_into_the_first_blow():
    fight = battle(ana(**DUELIST), orc(20, **DUELIST))
    planned = GAME.plan(fight.state, "red", random.Random(0))
    assert gap_after(GAME.advise(fight.state, "red")[0], fight.world) < 12
    assert gap_after(planned, fight.world) > 12
    assert "trial battles" in planned.why


def test_ahead_in_the_last_round_it_keeps_out_of_a_fight():
    things = ana(14, **DUELIST), orc(24, **DUELIST), blue("imp", 30, 2, cost=3)
    fight = battle(*things, victory={"rounds": 1})
    world = fight.world.with_figure(replace(fight.world.figure("imp"), status="destroyed"))
    planned = GAME.plan(replace(fight.state, world=world), "red", random.Random(0))
    assert (gap_after(planned, world) > 12, planned.score > 0.85) == (True, True)


@pytest.mark.parametrize("abilities", [[], ["skeletal"], ["invisible"]])
def test_a_blow_in_a_trial_kills_as_often_as_a_real_one(abilities):
    things = ana(**DUELIST), orc(3, **HARMLESS, abilities=abilities)
    fight = battle(*things, victory={"rounds": 1})
    kills = odds(fight.world, Attack("ana", "orc")).chance(lambda after: after.figure("orc").lost)
    found = chance_in_trials(fight, Deed(0, 2, 12, target=1, blows=1))
    assert found == pytest.approx(0.5 + kills / 2, abs=0.02)


def chance_in_trials(fight, deed):
    world = fight.world
    field = field_of(world, "red", list(world.figures), 1)
    grid, deeds = grid_of(board_of(world), world.victory.hold), table([(*deed, 0)], WAITS + 1)
    return trials(field, grid, deeds, trial_dice())[0] / len(trial_dice())


def test_a_spell_in_a_trial_kills_as_often_as_a_real_one():
    things = ana(**DUELIST, speed=0, spells=["fire-bolt"]), orc(9, **DUELIST, speed=0)
    fight = battle(*things, victory={"rounds": 1})
    cast = UseAbility("ana", "fire-bolt", "fire-bolt", "orc")
    kills = odds(fight.world, cast).chance(lambda after: after.figure("orc").lost)
    found = chance_in_trials(fight, Deed(0, 2, 12, then=ACTS))
    assert (kills > 0.5, found) == (True, pytest.approx(0.5 + kills / 2, abs=0.02))


@pytest.mark.parametrize(("width", "gets_there"), [(1.6, False), (6, True)])
def test_in_a_trial_an_enemy_bars_a_narrow_way_to_the_place(width, gets_there):
    sides = [{"kind": "quagmire", "rect": [5, y, 2, 12 - width / 2]} for y in (0, 12 + width / 2)]
    hold = {"circle": [11, 12, 1], "rounds": 1}
    things = ana(**HARMLESS), orc(6, **HARMLESS, speed=0), *sides
    fight = battle(*things, victory={"hold": hold, "rounds": 1})
    assert chance_in_trials(fight, Deed(0, 2, 12, then=ACTS)) == (1 if gets_there else 0.5)


def test_it_goes_around_a_web_that_the_tactician_walks_into():
    web, hold = {"kind": "web", "circle": [6, 12, 1]}, {"circle": [11, 12, 1], "rounds": 1}
    things = ana(**HARMLESS), orc(30, **HARMLESS, speed=0), web
    fight = battle(*things, victory={"hold": hold, "rounds": 1})
    plain, planned = GAME.advise(fight.state, "red")[0], GAME.plan(fight.state, "red", None)
    mover = fight.world.figure("ana")
    assert price(fight.world, mover, plain.action.path).hazards
    assert (price(fight.world, mover, planned.action.path).hazards, planned.score) == ([], 1)


def test_two_planners_finish_the_lesson_alike_each_time():
    matches = [Match(load_scenario("skirmish-lesson"), 1) for _ in range(2)]
    for match in matches:
        play_out(match, dict.fromkeys(GAME.sides, "planner"))
    assert matches[0].state.ending
    assert matches[0].entries == matches[1].entries


def test_the_chance_to_win_follows_the_cards_the_wounds_and_the_clock():
    def chance(*things, **keys):
        return win_chance(GAME, battle(*things, **keys).state, "red")

    assert chance(ana(), orc()) == 0.5
    assert chance(ana(), orc(damage_taken=1)) > 0.6
    assert chance(ana(), orc(melee={"attack": 9, "damage": 5}, health=9)) < 0.3
    things = ana(), orc(health=9), blue("imp", 30, 2, cost=3)
    for rounds, is_ahead in ((20, False), (1, True)):
        state = battle(*things, victory={"rounds": rounds}).state
        world = state.world.with_figure(replace(state.world.figure("imp"), status="destroyed"))
        assert (win_chance(GAME, replace(state, world=world), "red") > 0.5) is is_ahead
