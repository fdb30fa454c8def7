"""A real position as a trial battle takes it. Every number comes from the rules in play."""

import numpy as np

from rulekeeper.engine.data import replace
from rulekeeper.games.skirmish.combat.damage import (
    MoraleSave,
    RiseSave,
    rout_refusals,
)
from rulekeeper.games.skirmish.combat.modifiers import REACH
from rulekeeper.games.skirmish.combat.rolls import Save
from rulekeeper.games.skirmish.model.outlines import region_of
from rulekeeper.games.skirmish.model.world import (
    SIDES,
    Figure,
    PlaceToHold,
    World,
    counts_as,
    melee_attacks,
    other,
)
from rulekeeper.games.skirmish.space.terrain import Board, board_of
from rulekeeper.games.skirmish.tactics.blows import harm
from rulekeeper.games.skirmish.tactics.lineup import (
    Fighter,
    fighter_of,
    open_gains,
    rough_gains,
    strokes,
)
from rulekeeper.games.skirmish.tactics.outlook import prefers_to_shoot
from rulekeeper.games.skirmish.tactics.planning import battle
from rulekeeper.games.skirmish.tactics.planning.grid import FAR, grid_of
from rulekeeper.games.skirmish.tactics.values import stake
from rulekeeper.games.skirmish.turns.command import (
    moves_freely,
    points_a_round,
    points_left,
    price_of,
)
from rulekeeper.games.skirmish.turns.victory import points_destroyed
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.regions import Zone, Zones, table
from rulekeeper.geometry.plane.tracks import Point
from rulekeeper.memo import memo

_ROUNDS_AHEAD = 1
"""Longer trials drown a plan in luck. One more is needed to meet, or to hold a place."""
_A_COMMAND_POINT = 1.5
"""What a commander is worth beyond his cost, for each point of his rating."""
_BATCH, _BATCHES = 8, 32


@memo(16)
def _dice(count: int) -> Floats:
    """So many for each trial. Over a batch of trials each die falls evenly, which tames luck.

    They are the same for every decision, so that a plan still looks best after its first step.
    """
    chance, shape = np.random.RandomState(0), (_BATCHES, _BATCH, count)
    eighths = chance.random_sample(shape).argsort(axis=1)
    return ((eighths + chance.random_sample(shape)) / _BATCH).ravel()


def _fit(world: World, figure: Figure) -> Fighter:
    """Unhurt and standing, since a trial keeps its own count of wounds."""
    fit = replace(fighter_of(world, figure).unhurt, status="standing")
    return fighter_of(world, fit)


def _passes(save: Save, world: World) -> float:
    return sum(save.passes(world, (face,)) for face in range(1, 21)) / 20


@memo(1024)
def _card(fighter: Fighter) -> tuple[float, ...]:
    world, figure, card = fighter.alone, fighter.figure, fighter.figure.model
    return (
        SIDES.index(figure.side),
        figure.radius,
        fighter.speed,
        REACH * counts_as(world, figure, "reach"),
        fighter.range,
        melee_attacks(world, figure),
        card.health,
        stake(world, figure) + _A_COMMAND_POINT * card.command,
        card.cost,
        figure.leader and world.victory.kill_leader,
        card.command and points_a_round(world, figure),
        0 if moves_freely(world, figure) else price_of(world, figure, "move"),
        counts_as(world, figure, "wild"),
        counts_as(world, figure, "cleave"),
        1 if rout_refusals.first(world, figure) else _passes(MoraleSave(figure.id), world),
        _passes(RiseSave(figure.id), world),
    )


@memo(8192)
def _throws(attacker: Fighter, target: Fighter) -> tuple[float, ...]:
    if attacker.figure.side == target.figure.side:
        return (0.0,) * 6
    found, (melee, shot, _) = list[float](), strokes(attacker, target)
    plain = replace(target.figure, abilities=(), statuses=())
    real = (
        melee and open_gains(attacker, target, False, False)[0],
        rough_gains(attacker, target).shot,
    )
    for way, gain in zip((melee, shot), real, strict=True):
        if way is None:
            found += 20, 0, 0
        else:
            throw, damage = way
            share = (gain or 0) / (harm(target.alone, plain, damage, throw) or 1)
            found += throw.needs, damage, max(0.1, min(1.5, share))
    return tuple(found)


@memo(8)
def _forces(fighters: tuple[Fighter, ...]) -> tuple[Floats, Floats]:
    cards = []
    for own in fighters:
        gains = [rough_gains(own, f) for f in fighters if f.figure.side != own.figure.side]
        cards.append((*_card(own), 2 * sum(map(prefers_to_shoot, gains)) > len(gains)))
    throws = table([_throws(one, two) for one in fighters for two in fighters], 6)
    return table(cards, battle.SHOOTS + 1), throws.reshape(len(fighters), len(fighters), 2, 3)


@memo(4)
def _place(board: Board, hold: PlaceToHold | None) -> tuple[Zones, Point]:
    """And the open spot that is nearest to its center."""
    if hold is None:
        return Zones.of([]), (0.0, 0.0)
    grid = grid_of(board)
    is_shut = np.isfinite(grid.steps).sum(axis=1) <= 4
    far = np.hypot(*(grid.spots - hold.outline.center).T) + FAR * is_shut
    x, y = grid.spots[far.argmin()].tolist()
    return Zones.of([Zone(region_of(hold.outline))]), (x, y)


def field_of(
    world: World, side: str, figures: list[Figure], turns_left: int
) -> tuple[battle.Field, Floats]:
    """And the rows of these models."""
    board, hold = board_of(world), world.victory.hold
    grid, (place, center) = grid_of(board), _place(board, hold)
    red, blue = (sum(points_left(world, f) for f in figures if f.side == each) for each in SIDES)
    stakes = battle.Stakes(
        SIDES.index(side),
        world.round,
        world.victory.rounds,
        _ROUNDS_AHEAD + (world.round == 1 or hold is not None),
        turns_left,
        (float(red), float(blue)),
        float(points_destroyed(world, side) - points_destroyed(world, other(side))),
        world.held_by.count(side) - world.held_by.count(other(side)),
        hold.rounds if hold else 0,
        center,
    )
    rows = [
        (*f.at, f.health, battle.DOWN if f.down else f.routing, f.shaken, f.id in world.acted, 0)
        for f in figures
    ]
    models, work = table(rows, battle.URGENCY + 1), np.empty((2, 4 * len(grid.moves[0]) + 4))
    cards, throws = _forces(tuple(_fit(world, figure) for figure in figures))
    dice = _dice((stakes.rounds_ahead + 1) * (len(figures) * battle.DICE_A_TURN + 1))
    field = (
        grid,
        cards,
        throws,
        (place.edges, place.rows),
        dice,
        stakes,
        models.copy(),
        np.zeros(2),
        work,
    )
    return battle.Field(*field), models
