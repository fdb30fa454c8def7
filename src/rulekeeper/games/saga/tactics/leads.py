"""How the heroes stand, in measures that mean the same in any scenario.

The numbers here were found by fitting tacticians' games of many varied scenarios.
"""

import math
from collections.abc import Mapping

from rulekeeper.engine.steps import State
from rulekeeper.games.saga.model.cards import Item, Profile
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD, Figure, count
from rulekeeper.games.saga.model.scenario import Goal, Plot
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.race import Race
from rulekeeper.games.saga.tactics.values import USUAL_GEMS, rounds_left, turns_left
from rulekeeper.games.saga.turns.overlord_turn import ACTIVATIONS
from rulekeeper.memo import memo

_SPELL = 3.0
_RECOVERED, _AUTOMATIC = 0.26, 0.08
"""For each of his turns to come, against a gem in his Reserve: a gem of recovery, and a hero."""
_FOR_A_TILE = 0.19
"""The share of his recovery that is as good as spent, for each activation left in his turn."""
_UNGUARDED = 0.75
"""What the automatic Overlord's units count for, with no gems behind them."""
_WEAR_NOW, _WEAR_LATER = 2.0, 7.2
"""How fast those gems, for each point of the heroes' life, use up the ones that heroes recover."""
_PREY = 2.6
"""One hero lasts longer than his share of the party's life, since not every blow finds him."""
_HIS_PACE, _HIS_DELAY, _AIMLESS = 0.73, 0.77, 1.2
"""Only some of his units move in a turn, and the automatic Overlord's do not make for a goal."""
_OUTLASTING = 0.36
"""To wear the heroes down takes him more than their life, since he spreads his blows."""
_SURER = 0.16
"""The power of the turns left by which a lead in the race is surer: the dice even out."""
_HOPELESS = -5.0


@memo(2)
def leads(state: State[World]) -> Mapping[str, float]:
    """Where time is on their side they need only hold out; otherwise they race it."""
    world = state.world
    plot, heroes = world.plot, world.heroes
    timed = [goal for goal in plot.goals_of[HEROES] if _rounds_to(world, goal) < math.inf]
    lasts, his_turns = bool(timed) or plot.winner_at_end == HEROES, _turns(world, OVERLORD)
    in_hand, each_turn = _his_gems(world)
    pressure, life = in_hand + each_turn * his_turns, sum([hero.life for hero in heroes])
    threat = _his_goals(state, his_turns, pressure)
    race = holding_out = 0.0
    if lasts:
        spare = len(heroes) - (timed[0].count or len(heroes) if timed else 1)
        to_lose = life * max(0, spare + 1) / max(1, len(heroes))
        holding_out = min(threat, _OUTLASTING + math.log((to_lose + 2) / (pressure + 2)))
    else:
        turns = _turns(world, HEROES)
        freedom = math.exp(-_WEAR_NOW * in_hand / (life + 1))
        freedom /= 1 + _WEAR_LATER * each_turn * turns / (life + 1)
        running = Race(state, HEROES, turns, freedom)
        race = min(threat, max(map(running.lead, _to_work_for(world, HEROES)), default=_HOPELESS))
        race *= (turns + 1) ** _SURER
    return {
        "even": 1,
        "strength": _strength(world),
        "race": race,
        "holding-out": holding_out,
        "holding-out-to-move": lasts and world.turn.side == HEROES,
    }


def _his_gems(world: World) -> tuple[float, float]:
    """What the Overlord can bring to bear, as gems in his Reserve: now, and in each later turn."""
    plot, gems = world.plot, world.overlord
    if plot.automatic:
        return 0, _AUTOMATIC * len(world.heroes)
    to_activate = (ACTIVATIONS - world.turn.activations) * (world.turn.side == OVERLORD)
    in_hand = gems.reserve + count(gems.kept) - _FOR_A_TILE * plot.recovery * to_activate
    return max(0, in_hand), _RECOVERED * plot.recovery


def _his_goals(state: State[World], turns: float, pressure: float) -> float:
    """The heroes' lead over the nearest goal that the Overlord has to work for."""
    world, least = state.world, math.inf
    for goal in _to_work_for(world, OVERLORD):
        if lives := sorted(f.life for f in map(world.find, goal.kill) if f and f.zone):
            life = sum(lives[: max(0, goal.kill_count - len(goal.kill) + len(lives))])
            least = min(least, math.log((_PREY * life + 2) / (pressure + 2)))
        else:
            lead = _HIS_PACE * Race(state, OVERLORD, turns, 0).lead(goal)
            least = min(least, _HIS_DELAY + _AIMLESS * world.plot.automatic - lead)
    return least


def _strength(world: World) -> float:
    totals, plot = {HEROES: 0.0, OVERLORD: 0.0}, world.plot.dice_only
    for figure in world.living:
        totals[figure.side] += _might(plot, figure)
    his = totals[OVERLORD] * (_UNGUARDED if world.plot.automatic else 1)
    return math.log((totals[HEROES] + 2) / (his + 2))


@memo(1024)
def _might(plot: Plot, figure: Figure) -> float:
    """By its usual blow, its life and its passive defense."""
    blow, defense = _arms(plot, figure.profile, figure.items)
    return math.sqrt(blow * figure.life * (1 + (defense + figure.armor) / 3))


@memo(1024)
def _arms(plot: Plot, sheet: Profile, items: tuple[Item, ...]) -> tuple[float, float]:
    mean = plot.mean
    defense = mean(sheet.armor_dice) + max((mean(item.armor) for item in items), default=0)
    if sheet.kind == "hero":
        blows = [
            USUAL_GEMS * mean((die,)) + mean(pool)
            for item in items
            for die, pool in ((sheet.melee_die, item.melee), (sheet.ranged_die, item.ranged))
            if pool
        ]
    else:
        blows = [mean(sheet.melee_dice), mean(sheet.ranged_dice)]
    return max(0.5, *blows, _SPELL * bool(sheet.spells)), defense


def _rounds_to(world: World, goal: Goal) -> float:
    """Until a goal that time alone brings is met, this round included."""
    for track in world.plot.tracks:
        if track.id == goal.track and track.per_round:
            return (track.length - world.count(track.id)) / track.per_round
    return goal.survive - world.rounds_over if goal.survive else math.inf


def _turns(world: World, side: str) -> float:
    """That a side has to come, before time or the enemy's goal runs out."""
    sooner = 0.0
    for goal in world.plot.goals:
        if goal.side != side and (goal.track or goal.survive):
            sooner = max(sooner, rounds_left(world) - _rounds_to(world, goal))
    return max(0, turns_left(world, side) - sooner)


def _to_work_for(world: World, side: str) -> list[Goal]:
    return [goal for goal in world.plot.goals_of[side] if _rounds_to(world, goal) == math.inf]
