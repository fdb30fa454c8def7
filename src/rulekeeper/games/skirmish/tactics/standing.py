"""How well a side stands, with each status weighed by what it changes in the fights to come."""

from itertools import zip_longest

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import round_ends, round_starts, turn_ends, turn_starts
from rulekeeper.engine.own import Status
from rulekeeper.engine.rules import Rules
from rulekeeper.games.skirmish.combat.modifiers import Blow, blow_objections
from rulekeeper.games.skirmish.model.world import (
    Figure,
    World,
    melee_attacks,
    speed_of,
)
from rulekeeper.games.skirmish.movement.move import cannot_move
from rulekeeper.games.skirmish.tactics.blows import gain, peril
from rulekeeper.games.skirmish.tactics.own_goals import A_WIN, progress
from rulekeeper.games.skirmish.tactics.values import OPEN_GROUND, PER_BOON, boon, condition, stake
from rulekeeper.games.skirmish.turns.victory import holder
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of

_HORIZON = 3
"""The turns for which a status that does not run out is counted."""
_IN_A_FIGHT = 0.7
"""The share of its turns in which a model strikes, and is struck."""
_MOBILITY = 0.1
"""The share of its worth that a model loses in a turn in which it cannot move."""


def _blows(rules: Rules, attacker: Figure, target: Figure) -> float:
    """What one activation's attacks win, by the better of its weapons."""
    best = 0.0
    for ranged in (False, True) if attacker.model.ranged else (False,):
        apart = attacker.radius + target.radius + 3 * ranged
        blow = Blow(attacker.moved((5, 5)), target.moved((5 + apart, 5)), ranged)
        table = World(rules, OPEN_GROUND, blow[:2], round=1)
        if not blow_objections.first(table, blow):
            best = max(best, gain(table, blow) * (1 if ranged else melee_attacks(table, attacker)))
    return best


@memo(4096)
def _a_turn(rules: Rules, figure: Figure, foe: Figure) -> float:
    """What a turn in a fight with that foe brings a model, in points."""
    alone = World(rules, OPEN_GROUND, (figure,), round=1)
    steps = [*round_starts(alone), *turn_starts(alone, figure), *turn_ends(alone, figure)]
    lost, caught = peril(alone, figure, [*steps, *round_ends(alone)])
    speed = 0 if cannot_move(alone, figure) else speed_of(alone, figure) * (1 - caught)
    mobility = _MOBILITY * stake(alone, figure) * min(2, speed / max(1, figure.model.speed))
    return _IN_A_FIGHT * (_blows(rules, figure, foe) - _blows(rules, foe, figure)) - lost + mobility


def dearest_foe(world: World, figure: Figure) -> Figure | None:
    """The enemy's dearest model, unhurt, against which statuses and abilities are weighed."""
    dearest, most, side = None, -1, figure.side
    for f in world.figures:
        if f.side != side and f.model.cost > most:
            dearest, most = f, f.model.cost
    return dearest and _unhurt(dearest)


@memo(256)
def _unhurt(foe: Figure) -> Figure:
    card = foe.model
    return Figure(foe.id, "", foe.side, card, (15, 5), card.health, abilities=foe.abilities)


def worth_against(world: World, figure: Figure, foe: Figure | None, name: str) -> float:
    """Of having a status or an ability for a turn."""
    return _worth(world.rules, replace(figure, at=(5, 5)), stake(world, figure), foe, name)


@memo(4096)
def _worth(rules: Rules, figure: Figure, whole: float, foe: Figure | None, name: str) -> float:
    rule = book_of(rules).rules[name]
    guess = PER_BOON * boon(rule) * whole * condition(figure) / _HORIZON
    if rule.worth is not None or not (foe and figure.standing):
        return guess
    bare = replace(figure, statuses=())
    laden = replace(bare, abilities=(*bare.abilities, name))
    # The guess settles what such a fight does not show, as range and initiative.
    return _a_turn(rules, laden, foe) - _a_turn(rules, bare, foe) + guess / 4


def _turns(status: Status) -> float:
    return min(_HORIZON, status.turns or (1 if status.until else _HORIZON))


def _with_statuses(world: World, figure: Figure, whole: float) -> float:
    foe = dearest_foe(world, figure)
    more = sum([worth_against(world, figure, foe, s.id) * _turns(s) for s in figure.statuses])
    return whole + max(-0.9 * whole, min(whole, more))


def whole_stake(world: World) -> float:
    return sum(stake(world, figure) for figure in world.figures) or 1.0


def _counts_for(world: World, figure: Figure, side: str) -> float:
    if whole := stake(world, figure) * condition(figure):
        worth = _with_statuses(world, figure, whole) if figure.statuses else whole
    else:
        # Points destroyed count for more as the round limit comes nearer.
        worth = -figure.model.cost * (world.round / world.victory.rounds) ** 2
    return worth if figure.side == side else -worth


def lead(world: World, side: str, since: World | None = None) -> float:
    """By how many points a side is ahead, less what the models counted for in an earlier world."""
    ahead, earlier = 0.0, since or replace(world, figures=())
    for now, then in zip_longest(world.figures, earlier.figures):
        if now is not then:
            ahead += _counts_for(world, now, side) if now else 0
            ahead -= _counts_for(earlier, then, side) if then else 0
    if (hold := world.victory.hold) and (holding := holder(world)):
        held = (world.held_by.count(holding) + 0.5) / hold.rounds
        ahead += 0.4 * held**2 * whole_stake(world) * (1 if holding == side else -1)
    return ahead + A_WIN * progress(world, side)
