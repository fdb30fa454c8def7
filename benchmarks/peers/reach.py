"""scipy's Dijkstra, on a graph of the floor that is built beforehand."""

import itertools
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from benchmarks.peers import serve
from benchmarks.timing import best_seconds


def within_reach(job: dict[str, Any]) -> dict[str, Any]:
    floor = [(x, y) for x, y in job["floor"]]
    number = {square: n for n, square in enumerate(floor)}
    steps = [
        (number[x, y], number[x + dx, y + dy])
        for x, y in floor
        for dx, dy in itertools.product((-1, 0, 1), repeat=2)
        if (dx or dy) and {(x + dx, y + dy), (x + dx, y), (x, y + dy)} <= number.keys()
    ]
    ends = tuple(zip(*steps, strict=True))
    graph = csr_matrix((np.ones(len(steps)), ends), shape=(len(floor), len(floor)))
    starts = [number[x, y] for x, y in job["starts"]]

    def work() -> list[Any]:
        return [dijkstra(graph, indices=start, limit=job["steps"]) for start in starts]

    return {
        "seconds": best_seconds(work),
        "costs": [
            [[*floor[n], int(costs[n])] for n in np.flatnonzero(np.isfinite(costs))]
            for costs in work()
        ],
    }


if __name__ == "__main__":
    serve(within_reach)
