"""Finding the best answer without weighing those that cannot be it."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import TypeAlias

from rulekeeper.engine.data import Data
from rulekeeper.engine.game import Advice

SECOND_BEST = 0.2
"""An answer that loses more than this is not even worth naming."""
_HAIR = 1e-9
"""Taken off an idea's score, so that one which can only tie is never weighed."""


class Idea(Data):
    """Some answers that have yet to be weighed."""

    weigh: "Callable[[], Ideas]"
    score: float = math.inf
    """The most that any of them can score."""


Ideas: TypeAlias = Iterable[Advice | Idea]


def best_first(ideas: Ideas, above: float = -math.inf) -> Iterator[Advice]:
    """An idea is weighed only once nothing that is known beats it. Of equals, the first wins."""
    order, queue = count(), list[tuple[float, int, Advice | Idea]]()
    while True:
        for each in ideas:
            score = each.score - _HAIR if type(each) is Idea else each.score
            if score > above:
                heapq.heappush(queue, (-score, next(order), each))
        if not queue:
            return
        best, ideas = heapq.heappop(queue)[2], ()
        if isinstance(best, Idea):
            ideas = best.weigh()
        else:
            yield best
