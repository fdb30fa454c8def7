"""Confidence intervals for win rates, and for their differences over paired games."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
_MIXTURE = 4
"""Tunes the running interval. It is near its narrowest from tens of games to thousands."""
_FEWEST, _RARE = 30, 4
GAMES_A_LOOK = 10


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0

    @property
    def margin(self) -> float:
        return max(self.high - self.estimate, self.estimate - self.low)

    def moved(self, by: float) -> "Interval":
        return Interval(*(value + by for value in self))


@dataclass
class Sums:
    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float, times: int = 1) -> None:
        self.count += times
        self.total += value * times
        self.squares += value**2 * times

    @property
    def mean(self) -> float:
        return self.total / self.count if self.count else 0.0


def _padded(sums: Sums, most: float, made_up: int) -> tuple[int, float, float]:
    """The size, mean and variance, with values made up at both extremes."""
    size = sums.count + 2 * made_up
    center = sums.total / size
    return size, center, max(0, (sums.squares + 2 * made_up * most**2) / size - center**2)


def _around(sums: Sums, center: float, margin: float, most: float) -> Interval:
    estimate = max(-most, min(most, sums.mean))
    low, high = max(-most, center - margin), min(most, center + margin)
    return Interval(float(estimate), min(low, estimate), max(high, estimate))


def final(sums: Sums, among: int = 1, most: float = 1, made_up: int = 1) -> Interval:
    """For a mean within `most` of 0, once the number of games or the width has been reached.

    For a difference of win rates this is Bonett and Price's interval: a made-up pair at each
    extreme keeps small and one-sided samples honest. With `among` comparisons it is widened
    (Bonferroni) so that all of them hold together.
    """
    size, center, variance = _padded(sums, most, made_up)
    z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * among))
    return _around(sums, center, z * math.sqrt(variance / size), most)


def running(sums: Sums, among: int = 1, most: float = 1, made_up: int = 1) -> Interval:
    """Wider, since it holds after every game at once: Robbins's normal-mixture boundary."""
    size, center, variance = _padded(sums, most, made_up)
    prior, risk = _MIXTURE * most**2, (1 - CONFIDENCE) / among
    spread = size * variance + prior
    return _around(
        sums, center, math.sqrt(spread * math.log(spread / prior / risk**2)) / size, most
    )


def unbounded(sums: Sums) -> Interval:
    """For turns and the fallen, whose extremes are taken to be as far out as a usual value."""
    usual = max(1, math.sqrt(sums.squares / max(sums.count, 1)))
    size, center, variance = _padded(sums, usual, 1)
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    return _around(sums, center, z * math.sqrt(variance / size), math.inf)


def fewest_games(precision: float) -> int:
    """With fewer, a rare event that is worth more than the precision may not have been seen."""
    return max(_FEWEST, math.ceil(_RARE / precision))


def is_look(games: int, precision: float) -> bool:
    """Whether a study now sees if it is sharp. Only an interval's width decides, not its place."""
    return games % GAMES_A_LOOK == 0 and games >= fewest_games(precision)


@dataclass
class Measure:
    """A win rate or a difference of them, as it was counted and with the luck taken out."""

    most: float = 1
    among: int = 1
    middle: float = 0
    """Values lie within `most` of this."""
    stops: bool = False
    """Its study ends when the interval is narrow, which favors runs with too few rare results."""
    counted: Sums = field(default_factory=Sums)
    adjusted: Sums = field(default_factory=Sums)
    latest: float = 0

    @classmethod
    def rate(cls) -> "Measure":
        return cls(most=0.5, middle=0.5)

    def add(self, counted: float, adjusted: float) -> None:
        self.counted.add(counted - self.middle)
        self.adjusted.add(adjusted - self.middle)
        self.latest = counted

    def interval(self, *, without_luck: bool, is_final: bool = True) -> Interval:
        sums = self.adjusted if without_luck else self.counted
        if self.stops:
            sums = Sums(sums.count, sums.total, sums.squares + 2 * self.most**2)
        # A lone rate takes two made-up games at each extreme, as Agresti and Coull's does.
        made_up = 2 if self.middle else 1
        found = (final if is_final else running)(sums, self.among, self.most, made_up)
        return found.moved(self.middle)
