"""What a trial battle knows of the models: a record of fixed size, as its grid is."""

import math
from typing import Any, TypeAlias

import numpy as np

from rulekeeper.games.skirmish.tactics.planning.grid import MOST_HAZARDS, Grid, cell_at
from rulekeeper.geometry.plane.compiling import inlined, inner
from rulekeeper.geometry.plane.kernels import norm

MOST_MODELS, MOST_SPELLS, DICE_A_TURN = 31, 3, 10
START_DIE, RECOVERY_DIE, WAY_DIE, NERVE_DIE = range(6, DICE_A_TURN)
"""A model's first dice are for its blows."""
X, Y, HEALTH, STATE, SHAKEN, ACTED, SHOTS, USES = range(8)
"""A row of `models`, which a trial changes. The uses left of each spell follow each other."""
URGENCY, NEAR, HOLDS = range(USES + MOST_SPELLS, USES + MOST_SPELLS + 3)
"""The rest of it, which a trial works out: `NEAR` is about the gap to its nearest enemy."""
STEADY, ROUTING, DOWN, LOST = range(4)
SIDE, RADIUS, SPEED, REACH, RANGE, EYES, ATTACKS, FULL, STAKE, WORTH, COST, DECIDES = range(12)
COMMAND, PRICE, WILD, CLEAVES, NERVE, RISING, SHOOTS = range(12, 19)
"""A row of `cards`. A free move has no `PRICE`; `NERVE` and `RISING` are the chances to save."""
MELEE, SHOT, CHARGE, SPELL = range(4)
"""The ways to strike. Any action that harms an enemy is a spell here, and each is one more way."""
NEEDS, DAMAGE, LANDS = range(3)
"""Of `throws[attacker, target, way]`: `LANDS` is the share of hits that abilities let count."""
CARRIES, SPLASH = range(2)
"""Of `spells[caster, spell]`: how far from the caster, and how far around the target."""
BEHIND, IN_FRONT, STARTING = range(3)
HURTS, WOUNDS, CATCHES = range(3)
"""Of `hazards[model, hazard, how it meets it]`."""
CONTACT = 0.05
_OUT_OF_THE_FIGHT = 3.0
"""How much farther off an enemy counts that is down or routing."""

Field: TypeAlias = Any
FIELD = np.dtype(
    [
        *((name, np.int64) for name in ("count", "side", "round", "last_round", "rounds_ahead")),
        *((name, np.int64) for name in ("turns_left", "to_hold", "held_at_first", "held")),
        # `held` is for how many rounds the side has held the place: below 0 for the enemy.
        ("scored", float),
        # For each side. Its home is the direction of its own edge.
        ("firsts", np.int64, (3,)),  # Its first row, since red's models come before blue's.
        ("caution", float, (2,)),
        ("points_at_first", float, (2,)),
        ("points", float, (2,)),
        ("homes", float, (2, 2)),
        ("dice", float, (MOST_MODELS, DICE_A_TURN)),
        ("models_at_first", float, (MOST_MODELS, URGENCY)),
        ("models", float, (MOST_MODELS, HOLDS + 1)),
        ("cards", float, (MOST_MODELS, SHOOTS + 1)),
        ("spells", float, (MOST_MODELS, MOST_SPELLS, 2)),
        ("hazards", float, (MOST_MODELS, MOST_HAZARDS, 3, 3)),
        ("throws", float, (MOST_MODELS, MOST_MODELS, SPELL + MOST_SPELLS, 3)),
    ],
    align=True,
)


@inlined
def gap_between(f: Field, a: int, b: int) -> float:
    apart = norm(f.models[a, X] - f.models[b, X], f.models[a, Y] - f.models[b, Y])
    return float(apart - f.cards[a, RADIUS] - f.cards[b, RADIUS])


@inlined
def cell_of(f: Field, grid: Grid, a: int) -> int:
    return cell_at(grid, f.models[a, X], f.models[a, Y])


@inlined
def rows_of(f: Field, side: int) -> range:
    return range(f.firsts[side], f.firsts[side + 1])


@inlined
def enemies_of(f: Field, a: int) -> range:
    return rows_of(f, int(a < f.firsts[1]))


@inner
def nearest(f: Field, a: int) -> tuple[float, int]:
    """The gap to the nearest enemy, and its row: -1 if there is none."""
    least, found = math.inf, -1
    for b in enemies_of(f, a):
        if f.models[b, STATE] < LOST:
            gap = gap_between(f, a, b) + _OUT_OF_THE_FIGHT * (f.models[b, STATE] != STEADY)
            if gap < least:
                least, found = gap, b
    return (gap_between(f, a, found) if found >= 0 else least), found


@inner
def holders(f: Field, side: int) -> int:
    count = 0
    for a in rows_of(f, side):
        if f.models[a, HOLDS]:
            count += f.models[a, STATE] == STEADY
    return count
