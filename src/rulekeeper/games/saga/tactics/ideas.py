"""Finding the best answer without weighing those that cannot be it."""

import math
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import Any, TypeAlias, final

from rulekeeper.engine.data import Data
from rulekeeper.engine.game import Advice

SECOND_BEST = 0.2
"""An answer that loses more than this is not even worth naming."""
_HAIR = 1e-9
"""Taken off an idea's score, so that one which can only tie is never weighed."""


@final
class Idea(Data, gc=False):
    """Some answers that have yet to be weighed."""

    score: float
    """The most that any of them can score."""
    weigh: "Callable[..., Ideas]"
    arguments: tuple[Any, ...]


Ideas: TypeAlias = Iterable[Advice | Idea]


def best_first(ideas: Ideas, above: float = -math.inf) -> Iterator[Advice]:
    """An idea is weighed only once nothing that is known beats it. Of equals, the first wins."""
    queue: list[tuple[float, int, Advice | Idea]] = []
    order = 0
    while True:
        for each in ideas:
            score = each.score - _HAIR if type(each) is Idea else each.score
            if score > above:
                order += 1
                heappush(queue, (-score, order, each))
        if not queue:
            return
        best = heappop(queue)[2]
        if type(best) is Idea:
            ideas = best.weigh(*best.arguments)
        else:
            yield best
            ideas = ()
