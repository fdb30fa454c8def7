"""Confidence intervals for paired games."""

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0


def paired(differences: Mapping[int, int], among: int = 1, most: int = 1) -> Interval:
    """The mean of whole-number differences, given as counts, which lie within `most` of 0.

    For a win rate (`most` 1) this is Bonett and Price's interval: one made-up pair is added at
    each extreme, which keeps small and one-sided samples honest. With `among` comparisons it is
    widened (Bonferroni) so that all of them hold together.
    """
    pairs = sum(differences.values())
    summed = sum(value * count for value, count in differences.items())
    squares = sum(value**2 * count for value, count in differences.items()) + 2 * most**2
    size = pairs + 2
    center = summed / size
    z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * among))
    margin = z * math.sqrt((squares / size - center**2) / size)
    estimate = summed / pairs if pairs else 0.0
    low, high = max(-most, center - margin), min(most, center + margin)
    return Interval(estimate, min(low, estimate), max(high, estimate))
