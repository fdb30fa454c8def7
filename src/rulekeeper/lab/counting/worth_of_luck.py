"""What luck is worth in wins."""

from collections.abc import Mapping

import numpy as np

_MOST_KINDS = 40
_DOUBT = 20
"""A kind of luck is credited with half its seeming worth once it has been seen in so many games."""
_GAMES_A_FIT = 10


class LuckWorth:
    """A ridge regression of wins on luck. It keeps sums, not games."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        self._products = np.zeros((_MOST_KINDS, _MOST_KINDS))
        self._sums, self._in_wins, self._seen = np.zeros((3, _MOST_KINDS))
        self._games = self._wins = self._fitted_at = 0
        self._worths: dict[str, float] = {}

    def of(self, luck: Mapping[str, float]) -> float:
        return sum(self._worths.get(kind, 0) * amount for kind, amount in luck.items())

    def learn(self, luck: Mapping[str, float], won: bool) -> None:
        row = np.zeros(_MOST_KINDS)
        for kind, amount in luck.items():
            if amount and (kind in self._places or len(self._places) < _MOST_KINDS):
                row[self._places.setdefault(kind, len(self._places))] = amount
        self._games += 1
        self._wins += won
        self._products += np.outer(row, row)
        self._sums += row
        self._in_wins += row * won
        self._seen += row != 0
        if self._places and self._games >= max(
            self._fitted_at + _GAMES_A_FIT, self._fitted_at * 1.1
        ):
            self._fit()

    def _fit(self) -> None:
        size, self._fitted_at = len(self._places), self._games
        products = self._products[:size, :size]
        doubt = np.diag(_DOUBT * np.diag(products) / self._seen[:size])
        lean = (self._in_wins - self._sums * self._wins / self._games)[:size]
        worths = np.linalg.solve(products + doubt, lean).tolist()
        self._worths = dict(zip(self._places, worths, strict=True))
