"""What luck is worth in wins.

That is learned from a study's earlier seeds alone, and luck has a mean of 0. Taking it out of a
result therefore leaves the estimate unbiased, however well or badly it has been learned.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from rulekeeper.lab.playing.luck import ALL

_MOST_KINDS = 96
_DOUBT_OF_ALL, _DOUBT = 1, 6
"""The seeds' worth of evidence that luck in all is worth nothing, and that no kind differs."""
_SEEDS_A_FIT = 4, 64
"""The fewest and the most. Between them, it fits again when it has a tenth more seeds."""


class WorthOfLuck:
    """A ridge regression of wins on luck. It keeps sums, and the games since its last fit."""

    def __init__(self) -> None:
        self._places = {ALL: 0}
        self._products = np.zeros((_MOST_KINDS, _MOST_KINDS))
        self._sums, self._in_wins = np.zeros((2, _MOST_KINDS))
        self._seeds = self._games = self._wins = 0
        self._due = _SEEDS_A_FIT[0]
        self._latest: list[tuple[Mapping[str, float], bool]] = []
        self._worths: dict[str, float] = {}

    def of(self, luck: Mapping[str, float]) -> float:
        return sum([self._worths.get(kind, 0) * amount for kind, amount in luck.items()])

    def learn(self, games: Iterable[tuple[Mapping[str, float], bool]]) -> None:
        """From one seed: each game's luck, and whether it was won."""
        self._seeds += 1
        self._latest += games
        if self._seeds == self._due:
            self._due += min(max(self._seeds // 10, _SEEDS_A_FIT[0]), _SEEDS_A_FIT[1])
            self._add_latest()
            if self._products.any():
                self._fit()

    def _add_latest(self) -> None:
        for kind in dict.fromkeys([kind for luck, _ in self._latest for kind in luck]):
            if len(self._places) < _MOST_KINDS:
                self._places.setdefault(kind, len(self._places))
        rows = np.array([[luck.get(kind, 0) for kind in self._places] for luck, _ in self._latest])
        wins, size = np.array([won for _, won in self._latest], bool), len(self._places)
        self._games += len(wins)
        self._wins += int(wins.sum())
        # `@` would wake the threads of numpy's BLAS, which then spin on the workers' cores.
        self._products[:size, :size] += np.einsum("gi,gj->ij", rows, rows)
        self._sums[:size] += rows.sum(axis=0)
        self._in_wins[:size] += rows[wins].sum(axis=0)
        self._latest = []

    def _fit(self) -> None:
        size = len(self._places)
        products = self._products[:size, :size]
        a_seed = products.diagonal().max() / self._seeds
        doubt = np.diag(a_seed * np.array([_DOUBT_OF_ALL] + [_DOUBT] * (size - 1)))
        lean = (self._in_wins - self._sums * self._wins / self._games)[:size]
        worths = np.linalg.solve(products + doubt, lean).tolist()
        self._worths = dict(zip(self._places, worths, strict=True))
