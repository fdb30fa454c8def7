"""What luck is worth in wins.

That is learned from a study's earlier seeds alone, and luck has a mean of 0. Taking it out of a
result therefore leaves the estimate unbiased, however well or badly it has been learned.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from rulekeeper.lab.playing.luck import ALL

_MOST_KINDS = 96
_DOUBT_OF_ALL, _DOUBT = 2, 8
"""The seeds' worth of evidence that luck in all is worth nothing, and that no kind differs."""
_SEEDS_A_FIT = 4


class WorthOfLuck:
    """A ridge regression of wins on luck. It keeps sums, not games."""

    def __init__(self) -> None:
        self._places = {ALL: 0}
        self._products = np.zeros((_MOST_KINDS, _MOST_KINDS))
        self._sums, self._in_wins = np.zeros((2, _MOST_KINDS))
        self._seeds = self._games = self._wins = self._fitted_at = 0
        self._worths: dict[str, float] = {}

    def of(self, luck: Mapping[str, float]) -> float:
        return sum(self._worths.get(kind, 0) * amount for kind, amount in luck.items())

    def learn(self, games: Iterable[tuple[Mapping[str, float], bool]]) -> None:
        """From one seed: each game's luck, and whether it was won."""
        self._seeds += 1
        for luck, won in games:
            row = np.zeros(_MOST_KINDS)
            for kind, amount in luck.items():
                if kind in self._places or len(self._places) < _MOST_KINDS:
                    row[self._places.setdefault(kind, len(self._places))] = amount
            self._games += 1
            self._wins += won
            self._products += np.outer(row, row)
            self._sums += row
            self._in_wins += row * won
        is_due = self._seeds >= max(self._fitted_at + _SEEDS_A_FIT, self._fitted_at * 1.05)
        if is_due and self._products.any():
            self._fit()

    def _fit(self) -> None:
        size, self._fitted_at = len(self._places), self._seeds
        products = self._products[:size, :size]
        a_seed = products.diagonal().max() / self._seeds
        doubt = np.diag(a_seed * np.array([_DOUBT_OF_ALL] + [_DOUBT] * (size - 1)))
        lean = (self._in_wins - self._sums * self._wins / self._games)[:size]
        worths = np.linalg.solve(products + doubt, lean).tolist()
        self._worths = dict(zip(self._places, worths, strict=True))
