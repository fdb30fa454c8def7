"""The ways that a pool can fall, as far as they differ to someone who pays for no reroll."""

import math
from collections.abc import Mapping
from statistics import fmean
from typing import TypeAlias

from rulekeeper.engine.dice import Die
from rulekeeper.engine.odds import Chances, TooMuchWorkError
from rulekeeper.games.saga.model.dice import Pool
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.memo import memo

ANY_COLOR = "any"
"""A free reroll that any die may take."""
_MOST_HANDS = 5000
_Worst: TypeAlias = tuple[tuple[str, int], ...]
"""The colors and faces of the poor dice that free rerolls might take."""


@memo(1024)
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
    # In one order whatever the pool's, so that equal pools give equal sums to the last digit.
    order = sorted(range(len(dice)), key=lambda place: dice[place].name)
    for die in (dice[place] for place in order):
        rerolls, mean = free.count(die.name) + free.count(ANY_COLOR), fmean(die.faces)
        sides = [(face, die.faces.count(face) / len(die.faces)) for face in sorted({*die.faces})]
        if len(found) > _MOST_HANDS:
            raise TooMuchWorkError
        before, found = found, {}
        for (total, worst), (faces, chance) in before.items():
            for face, p in sides:
                poor = rerolls and face < mean
                key = total + face, _with(worst, die.name, face, rerolls) if poor else worst
                example, so_far = found.get(key) or ((*faces, face), 0)
                found[key] = example, so_far + chance * p
    back = sorted(range(len(dice)), key=order.__getitem__)
    return tuple((tuple([faces[i] for i in back]), chance) for faces, chance in found.values())


@memo(256)
def _with(worst: _Worst, color: str, face: int, rerolls: int) -> _Worst:
    own = sorted([(color, face), *(die for die in worst if die[0] == color)])[:rerolls]
    return tuple(sorted([*own, *(die for die in worst if die[0] != color)]))


@memo(1024)
def total_odds(plot: Plot, pool: Pool) -> Mapping[int, float]:
    """The chance of each total of some dice, with no reroll."""
    every = hands(plot.dice_of(pool))
    return dict(sorted([(sum(faces), chance) for faces, chance in every]))
