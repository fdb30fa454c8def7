"""The luck of a game's dice.

It is a sum over rolls of what came less what was expected, each weighted by what was known before
the roll. So its mean is exactly 0, however good or bad the weights are.
"""

import math
from collections import defaultdict
from collections.abc import Hashable
from itertools import pairwise
from typing import Any

from rulekeeper.engine.game import Game
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Rolled
from rulekeeper.engine.steps import Roll, RollFor, State
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.memo import memo
from rulekeeper.own_rules.vocabulary import VOCABULARIES

ALL = "all"
"""The kind of luck that holds every figure's rolls, the second side's counted against the first."""
_ROLLS_A_LOOK = 4
_A_SUCCESS = 0.5
"""What one success on a die counts for, beside a roll that passes."""


def luck_in(match: Match) -> dict[str, float]:
    """In all, and again by kind of roll, by who rolled, and by whom it was against."""
    game, first = match.game, next(iter(match.game.sides))
    sums, sides = defaultdict[tuple[str, str, str], float](float), dict[str, str]()
    rolls = (pair for pair in pairwise(match.entries) if pair[1].stream)
    for number, (before, after) in enumerate(rolls):
        roll, world = before.state.waiting, before.state.world
        assert isinstance(roll, Roll)
        assert isinstance(after.given, Rolled)
        if number % _ROLLS_A_LOOK == 0:
            stake = _at_stake(game, before.state, game.gm or first)
        about = roll.about(world)
        roller = about.figure if about else getattr(roll, "figure", "")
        other = about.other if about else getattr(roll, "target", "")
        if roller not in sides:
            sides[roller] = roller if roller in game.sides else game.side_of(world, roller)
        surprise = _surprise(roll, world, about, after.given.faces)
        sums[after.stream.partition("/")[0], roller, other] += stake * surprise
    found = defaultdict[str, float](float)
    for (kind, roller, other), amount in sums.items():
        kinds = [f"{kind} {sides[roller]}"]
        kinds += [ALL, f"by {_unnumbered(roller)}"] if sides[roller] else []
        kinds += [f"on {_unnumbered(other)}"] if other else []
        for each in kinds:
            found[each] += amount if sides[roller] == first else -amount
    return found


def _unnumbered(figure: str) -> str:
    return figure.rstrip("-0123456789")


def _at_stake(game: Game[Any], state: State[Any], side: str) -> float:
    """A roll counts for most while the game is even, and the more, the later it comes."""
    chance = win_chance(game, state, side)
    turn = VOCABULARIES[game.id].clock(state.world, "round")
    return 4 * chance * (1 - chance) * math.sqrt(max(turn, 1))


def _surprise(roll: Roll[Any], world: Any, about: RollFor | None, faces: tuple[int, ...]) -> float:
    """How far a roll beat its mean: by its successes, by passing, or else by what its dice mean."""
    dice = roll.dice(world)
    if 0 in dice[0].faces:
        return _A_SUCCESS * (sum(faces) - sum(sum(die.faces) / len(die.faces) for die in dice))
    if about and len(dice) == 1 and not roll.flow:
        throws = roll.throws(world) or _each_alike(dice[0].faces)
        if all(len(each) == 1 for each, _ in throws):
            return roll.passes(world, faces) - sum(p for f, p in throws if roll.passes(world, f))
    scores = {
        die: _scores(die.faces, tuple([roll.meaning(world, die, face) for face in die.faces]))
        for die in set(dice)
    }
    return sum(scores[die][face] for die, face in zip(dice, faces, strict=True))


@memo(16)
def _each_alike(faces: tuple[int, ...]) -> list[tuple[tuple[int, ...], float]]:
    return [((face,), 1 / len(faces)) for face in faces]


@memo(256)
def _scores(faces: tuple[int, ...], meanings: tuple[Hashable, ...]) -> dict[int, float]:
    """Each face by the rank of its meaning, over a span of 1 and with a mean of 0."""
    ranks = {meaning: rank for rank, meaning in enumerate(dict.fromkeys(meanings))}
    mean, span = sum(map(ranks.__getitem__, meanings)) / len(faces), max(len(ranks) - 1, 1)
    return {face: (ranks[each] - mean) / span for face, each in zip(faces, meanings, strict=True)}
