"""The ways that a pool can fall, as far as they differ to someone who pays for no reroll."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

from rulekeeper.engine.dice import Die
from rulekeeper.engine.odds import Chances
from rulekeeper.games.saga.dice import Pool
from rulekeeper.games.saga.world import World

ANY_COLOR = "any"
"""A free reroll that any die may take."""
_Worst: TypeAlias = tuple[tuple[str, int], ...]
"""The colors and faces of the dice that free rerolls might take."""


@lru_cache(maxsize=1024)
def hands(dice: tuple[Die, ...], free: tuple[str, ...] = (), enough: float = math.inf) -> Chances:
    """One set of faces to stand for all that are alike, with their chance together."""
    if enough == math.inf:
        return _by_total(dice, free)
    every = hands(dice, free)
    short = [hand for hand in every if sum(hand[0]) < enough]
    made = [hand for hand in every if sum(hand[0]) >= enough]
    return (*short, (made[0][0], math.fsum([p for _, p in made]))) if made else tuple(short)


def _by_total(dice: tuple[Die, ...], free: tuple[str, ...]) -> Chances:
    found: dict[tuple[int, _Worst], tuple[tuple[int, ...], float]] = {(0, ()): ((), 1.0)}
    for die in dice:
        rerolls = free.count(die.name) + free.count(ANY_COLOR)
        sides = [(face, die.faces.count(face) / len(die.faces)) for face in sorted({*die.faces})]
        before, found = found, {}
        for (total, worst), (faces, chance) in before.items():
            for face, p in sides:
                key = total + face, _with(worst, die.name, face, rerolls) if rerolls else worst
                example, so_far = found.get(key) or ((*faces, face), 0)
                found[key] = example, so_far + chance * p
    return tuple(found.values())


def _with(worst: _Worst, color: str, face: int, rerolls: int) -> _Worst:
    own = sorted([(color, face), *(die for die in worst if die[0] == color)])[:rerolls]
    return tuple(sorted([*own, *(die for die in worst if die[0] != color)]))


def total_odds(world: World, pool: Pool) -> Mapping[int, float]:
    """The chance of each total of some dice, with no reroll."""
    every = hands(tuple([world.plot.die(die) for die in pool]))
    return dict(sorted([(sum(faces), chance) for faces, chance in every]))
