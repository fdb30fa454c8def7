"""Looks for the value of a number at which a side wins a given share of its games.

It weighs many S-shaped curves, rising and falling, by how well each explains the games so far.
Each round is played at the best value of one curve drawn by that weight (Thompson sampling).
"""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np

from rulekeeper.lab.counting.intervals import Interval

ROUNDS = 24
_BEYOND = 0.25
"""How far outside the range, as a share of it, a curve may meet the target."""
_CROSSINGS, _SLOPES = 151, 10
_LEVELS = (0, 0.15, 0.35, 0.6, 0.85)
"""How far from never, or from always, toward the target a curve may level off."""
_LEAST_CHANCE = 0.005
_TAIL = 0.005
"""Of the weight, at each end. No true curve is just of these shapes, so 95% takes more."""
_LIKELIEST = 4000
"""The curves that choose the value at the end."""


class Search:
    def __init__(self, values: Sequence[float], target: float, games_a_round: int) -> None:
        self._values, self._target, self._round = values, target, games_a_round
        self.games = ROUNDS * games_a_round
        self.played, self.wins = [0] * len(values), [0] * len(values)
        self._arms = [0, len(values) - 1, len(values) // 2]
        self.found: int | None = None
        """The place of the best value, once every round is over."""
        steepness = np.geomspace(1, 8 * len(values), _SLOPES)
        crossings = np.linspace(-_BEYOND, 1 + _BEYOND, _CROSSINGS)
        slopes, levels = np.concatenate([steepness, -steepness]), np.array(_LEVELS)
        grid = np.meshgrid(
            crossings, slopes, levels * target, 1 - levels * (1 - target), indexing="ij"
        )
        self._curves = np.array([axis.ravel() for axis in grid])
        self._places = (np.array(values) - values[0]) / (values[-1] - values[0])
        self._fit = np.zeros(self._curves.shape[1])
        """Each curve's log-likelihood."""
        self._unweighed = Counter[tuple[int, bool]]()

    def _rates(self, places: np.ndarray, curves: np.ndarray | slice) -> np.ndarray:
        """A row for each place in the range, and a column for each curve."""
        crossings, slopes, floors, ceilings = self._curves[:, curves]
        odds = slopes * (places[:, None] - crossings)
        odds += np.log((self._target - floors) / (ceilings - self._target))
        rates: np.ndarray = floors + (ceilings - floors) * (1 + np.tanh(odds / 2)) / 2
        return rates.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)

    def _best_arm(self, curves: np.ndarray, weights: np.ndarray) -> int:
        misses = abs(self._rates(self._places, curves) - self._target)
        return int((misses @ weights[curves]).argmin())

    def arm_for(self, number: int) -> int | None:
        """None until the games that decide it have been added."""
        if number >= self.games:
            return self.found
        index = number // self._round
        return self._arms[index] if index < len(self._arms) else None

    def add(self, arm: int, won: bool) -> None:
        """In the order of the games."""
        self.played[arm] += 1
        self.wins[arm] += won
        self._unweighed[arm, won] += 1
        if (played := sum(self.played)) == self.games:
            weights = self._weights()
            self.found = self._best_arm(weights.argsort(kind="stable")[-_LIKELIEST:], weights)
        elif played < self.games and played == len(self._arms) * self._round:
            weights = self._weights()
            drawn = weights.cumsum().searchsorted([random.Random(played).random()])
            self._arms.append(self._best_arm(drawn, weights))

    def _weights(self) -> np.ndarray:
        for arm in sorted({arm for arm, _ in self._unweighed}):
            (rates,) = self._rates(self._places[arm : arm + 1], slice(None))
            self._fit += self._unweighed[arm, True] * np.log(rates)
            self._fit += self._unweighed[arm, False] * np.log1p(-rates)
        self._unweighed.clear()
        weights: np.ndarray = np.exp(self._fit - self._fit.max())
        weights /= weights.sum()
        return weights

    def crossing(self) -> Interval:
        """Where the rate meets the target, between the values or a little outside them."""
        shares = self._weights().reshape(_CROSSINGS, -1).sum(axis=1).cumsum()
        tail, step = _TAIL, (1 + 2 * _BEYOND) / (_CROSSINGS - 1)
        first, width = self._values[0], self._values[-1] - self._values[0]
        return Interval(
            *(
                first + width * (step * (int(shares.searchsorted(share)) + wider) - _BEYOND)
                for share, wider in ((0.5, 0), (tail, -0.5), (1 - tail, 0.5))
            )
        )
