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


class Idea(Data):
    """Some answers that have yet to be weighed."""

    weigh: "Callable[[], Ideas]"
    score: float = math.inf
    """The most that any of them can score."""


Ideas: TypeAlias = Iterable[Advice | Idea]


def best_first(ideas: Ideas, above: float = -math.inf) -> Iterator[Advice]:
    """An idea is weighed only once nothing that is known beats it. Of equals, the first wins."""
    order = count()
    queue = [(-idea.score, next(order), idea) for idea in ideas]
    heapq.heapify(queue)
    while queue and -queue[0][0] > above:
        idea = heapq.heappop(queue)[2]
        if isinstance(idea, Advice):
            yield idea
        else:
            for each in idea.weigh():
                heapq.heappush(queue, (-each.score, next(order), each))
