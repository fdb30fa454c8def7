"""The luck of a game's dice, and what that luck is worth in wins.

Each kind of luck is a sum over rolls of what came less what was expected, so its mean is exactly
0. Its worth is learned from a study's earlier games alone. Taking it out of a result therefore
leaves the estimate unbiased, however well or badly it has been learned.
"""

from collections import defaultdict
from functools import partial
from itertools import pairwise
from typing import Any

from rulekeeper.bots.foresight import roller_of, swing
from rulekeeper.engine.match import Match
from rulekeeper.engine.odds import TooMuchWorkError, chances
from rulekeeper.engine.referee import Rolled
from rulekeeper.engine.steps import Roll
from rulekeeper.engine.win_chance import win_chance

_LOOKED_AHEAD = ("skirmish",)
"""In the other games, trying each outcome of a roll takes more time than it saves."""
_MOST_OUTCOMES = 40
_ROLLS_A_LOOK = 8


def luck_in(match: Match) -> dict[str, float]:
    """By kind of roll and roller's side. A roll counts for most while the game is even."""
    game, found = match.game, defaultdict[str, float](float)
    chance_in = partial(win_chance, game, side=next(iter(game.sides)))
    weight = 1.0
    rolls = (
        (before.state, after.stream, after.given.faces)
        for before, after in pairwise(match.entries)
        if isinstance(after.given, Rolled)
    )
    for number, (state, stream, faces) in enumerate(rolls):
        if game.id in _LOOKED_AHEAD:
            found["chance"] += swing(chance_in, state, faces).size
            continue
        if number % _ROLLS_A_LOOK == 0:
            chance = chance_in(state)
            weight = 4 * chance * (1 - chance)
        assert isinstance(state.waiting, Roll)
        how, surprise = _surprise(state.waiting, state.world, faces)
        side = game.side_of(state.world, roller_of(state.waiting, state.world))
        kind = f"{stream.partition('/')[0]}/{how}/{side}"
        found[kind] += weight * surprise
    return found


def _surprise(roll: Roll[Any], world: Any, faces: tuple[int, ...]) -> tuple[str, float]:
    """What is counted (a pass, or the total), and how far that beat its mean."""
    about, dice = roll.about(world), roll.dice(world)
    # Dice that show successes count by their total. So does a roll that may be made again.
    if about and all(0 not in die.faces for die in dice) and roll.throws(world) is None:
        try:
            odds = chances(roll, world, _MOST_OUTCOMES)
        except TooMuchWorkError:
            return about.kind, 0
        expected = sum(p for each, p in odds if roll.passes(world, each))
        return about.kind, roll.passes(world, faces) - expected
    return "total", sum(faces) - sum(sum(die.faces) / len(die.faces) for die in dice)
