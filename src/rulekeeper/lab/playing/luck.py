"""The luck of a game's dice.

It is a sum over rolls of what came less what was expected, each weighted by what was known before
the roll. So its mean is exactly 0, however good or bad the weights are.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Rolled
from rulekeeper.lab.playing.course import chance_at
from rulekeeper.lab.playing.surprises import OF_BLOWS, of_any_roll
from rulekeeper.memo import memo
from rulekeeper.own_rules.vocabulary import VOCABULARIES

ALL = "all"
"""The kind of luck that holds every figure's rolls, the second side's counted against the first."""
_ROLLS_A_LOOK = 5


def luck_in(match: Match, chances: Mapping[int, float]) -> dict[str, float]:
    """In all, and again by kind of roll, by who rolled, and by whom it was against.

    `chances` are those that are known already, by entry. Within a turn it looks again now and then.
    """
    game, entries, clock = match.game, match.entries, VOCABULARIES[match.game.id].clock
    sums, sides = defaultdict[tuple[str, str, str], float](float), dict[str, str]()
    stake, unlooked = 0.0, _ROLLS_A_LOOK
    chance: float | None = None
    for number, after in enumerate(entries[1:]):
        if number in chances:
            chance = chances[number]
        if type(rolled := after.given) is not Rolled:
            continue
        state: Any = entries[number].state
        if chance is None and unlooked >= _ROLLS_A_LOOK:
            chance = chance_at(game, state)
        if chance is not None:
            # A roll counts for most while the game is even, and the more, the later it comes.
            stake = 4 * chance * (1 - chance) * math.sqrt(max(clock(state.world, "round"), 1))
            chance, unlooked = None, 0
        unlooked += 1
        kind = after.stream.partition("/")[0]
        measure = OF_BLOWS.get(kind) or of_any_roll
        roller, other, size = measure(state.agenda[-1], state.world, rolled.faces)
        if roller not in sides:
            sides[roller] = roller if roller in game.sides else game.side_of(state.world, roller)
        sums[kind, roller, other] += stake * size
    found, first = defaultdict[str, float](float), next(iter(game.sides))
    for key, amount in sums.items():
        side = sides[key[1]]
        for each in _kinds(key, side):
            found[each] += amount if side == first else -amount
    return found


@memo(4096)
def _kinds(roll: tuple[str, str, str], side: str) -> list[str]:
    kind, roller, other = (name.rstrip("-0123456789") for name in roll)
    return [f"{kind} {side}"] + [ALL, f"by {roller}"] * bool(side) + [f"on {other}"] * bool(other)
