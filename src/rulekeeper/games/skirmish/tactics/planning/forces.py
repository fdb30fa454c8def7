"""A real position as a trial battle takes it. Every number comes from the rules in play."""

import numpy as np

from rulekeeper.engine.data import replace
from rulekeeper.games.skirmish.combat.damage import (
    MoraleSave,
    RiseSave,
    rout_refusals,
)
from rulekeeper.games.skirmish.combat.modifiers import CHARGING, REACH
from rulekeeper.games.skirmish.combat.rolls import Save
from rulekeeper.games.skirmish.model.world import (
    SIDES,
    Figure,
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
from rulekeeper.games.skirmish.tactics.outlook import caution, prefers_to_shoot
from rulekeeper.games.skirmish.tactics.planning import field
from rulekeeper.games.skirmish.tactics.planning.hazards import harms_on
from rulekeeper.games.skirmish.tactics.planning.spells import (
    shots_left,
    spells_of,
    throw_for,
    uses_left,
)
from rulekeeper.games.skirmish.tactics.values import BODY, stake
from rulekeeper.games.skirmish.turns.command import (
    moves_freely,
    points_a_round,
    points_left,
    price_of,
)
from rulekeeper.games.skirmish.turns.victory import points_destroyed
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.memo import memo

_ROUNDS_AHEAD = 1
"""Longer trials drown a plan in luck. One more is needed to meet, or to hold a place."""
_A_COMMAND_POINT = 2
"""What a commander is worth beyond his cost, for each point of his rating."""
_BATCH, _BATCHES = 16, 16
_HOMES = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
_NO_THROW = 20.0, 0.0, 0.0


@memo(1)
def trial_dice() -> Floats:
    """By trial and round. Over a batch of trials each die falls evenly, which tames luck.

    They are the same for every decision, so that a plan still looks best after its first step.
    """
    each = _ROUNDS_AHEAD + 2, field.MOST_MODELS * field.DICE_A_TURN + 1
    chance, shape = np.random.RandomState(0), (_BATCHES, _BATCH, *each)
    parts = chance.random_sample(shape).argsort(axis=1)
    return ((parts + chance.random_sample(shape)) / _BATCH).reshape(-1, *each)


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
        fighter.eyes,
        melee_attacks(world, figure),
        card.health,
        stake(world, figure),
        card.cost + BODY + _A_COMMAND_POINT * card.command,
        card.cost,
        figure.leader and world.victory.kill_leader,
        card.command and points_a_round(world, figure),
        0 if moves_freely(world, figure) else price_of(world, figure, "move"),
        counts_as(world, figure, "wild"),
        counts_as(world, figure, "cleave"),
        1 if rout_refusals.first(world, figure) else _passes(MoraleSave(figure.id), world),
        _passes(RiseSave(figure.id), world),
    )


def _throw(attacker: Fighter, target: Fighter, way: int) -> tuple[float, float, float]:
    """The plain roll, and by what share the rules that answer it change its worth."""
    melee, shot, _ = strokes(attacker, target)
    if (stroke := shot if way == field.SHOT else melee) is None:
        return _NO_THROW
    throw, damage = stroke
    throw = replace(throw, needs=throw.needs - CHARGING * (way == field.CHARGE))
    real = open_gains(attacker, target, way == field.SHOT, way == field.CHARGE)[0]
    plain = harm(target.alone, replace(target.figure, abilities=(), statuses=()), damage, throw)
    return throw.needs, damage, max(0.1, min(1.5, real / (plain or 1)))


@memo(8192)
def _throws(attacker: Fighter, target: Fighter) -> bytes:
    """A spell may also catch a friend."""
    rows = np.zeros((field.SPELL + field.MOST_SPELLS, 3))
    for way in range(field.SPELL * (attacker.figure.side != target.figure.side)):
        rows[way] = _throw(attacker, target, way)
    for n, spell in enumerate(spells_of(attacker)):
        if spell.splash or attacker.figure.side != target.figure.side:
            rows[field.SPELL + n] = throw_for(attacker, target, spell)
    return rows.tobytes()


@memo(8)
def _forces(board: Board, fighters: tuple[Fighter, ...]) -> tuple[field.Field, list[int]]:
    """A field with what no wound or move changes; and how many shots each model has."""
    fields, count, shots = np.zeros(1, field.FIELD), len(fighters), []
    for row, own in enumerate(fighters):
        foes = [f for f in fighters if f.figure.side != own.figure.side]
        shoots = 2 * sum([prefers_to_shoot(rough_gains(own, f)) for f in foes]) > len(foes)
        fields["cards"][0, row] = *_card(own), shoots
        shots.append(max([shots_left(own, foe) for foe in foes[:2]], default=0))
        if harms := harms_on(board, own):
            fields["hazards"][0, row, : len(harms)] = harms
        for n, spell in enumerate(spells_of(own)):
            fields["spells"][0, row, n] = spell.carries, spell.splash
    throws = b"".join([_throws(one, two) for one in fighters for two in fighters])
    fields["throws"][0, :count, :count] = np.frombuffer(throws).reshape(count, count, -1, 3)
    return fields, shots


def field_of(world: World, side: str, figures: list[Figure], turns_left: int) -> field.Field:
    """Red's models must come before blue's."""
    fighters, hold = tuple([_fit(world, figure) for figure in figures]), world.victory.hold
    fields, shots = _forces(board_of(world), fighters)
    found = fields.copy()[0]
    own = [[f for f in figures if f.side == each] for each in SIDES]
    stakes = {
        "count": len(figures),
        "side": SIDES.index(side),
        "round": world.round,
        "last_round": world.victory.rounds,
        "rounds_ahead": _ROUNDS_AHEAD + (world.round == 1 or hold is not None),
        "turns_left": turns_left,
        "to_hold": hold.rounds if hold else 0,
        "held_at_first": world.held_by.count(side) - world.held_by.count(other(side)),
        "scored": points_destroyed(world, side) - points_destroyed(world, other(side)),
        "firsts": [0, len(own[0]), len(figures)],
        "caution": [caution(world, each) for each in SIDES],
        "points_at_first": [sum([points_left(world, f) for f in models]) for models in own],
        "homes": [_HOMES[each.edge] for each in world.sides],
    }
    for name, value in stakes.items():
        found[name] = value
    found["models_at_first"][: len(figures)] = [
        (
            *f.at,
            f.health,
            field.DOWN if f.down else f.routing,
            f.shaken,
            f.id in world.acted,
            left,
            *(uses_left(world, f) if spells_of(fighter) else (0,) * field.MOST_SPELLS),
        )
        for f, fighter, left in zip(figures, fighters, shots, strict=True)
    ]
    return found
