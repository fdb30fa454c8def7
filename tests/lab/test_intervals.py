"""The intervals' coverage, worked out exactly over every sample that could be drawn."""

import math
import random
from collections import Counter

import pytest

from rulekeeper.lab.counting.intervals import Sums, final

CHANCES = [
    (0, 0),
    (0.01, 0.01),
    (0.05, 0),
    (0.1, 0.1),
    (0.2, 0.05),
    (0.25, 0.25),
    (0.5, 0.1),
    (0.9, 0),
]


def paired(differences, among=1, most=1):
    sums = Sums()
    for value, times in differences.items():
        sums.add(value, times)
    return final(sums, among, most)


def coverage(pairs, gain, loss, among=1):
    covered = 0
    for gained in range(pairs + 1):
        for lost in range(pairs + 1 - gained):
            same = pairs - gained - lost
            interval = paired({1: gained, -1: lost, 0: same}, among)
            if interval.low <= gain - loss <= interval.high:
                ways = math.comb(pairs, gained) * math.comb(pairs - gained, lost)
                covered += ways * gain**gained * loss**lost * (1 - gain - loss) ** same
    return covered


@pytest.mark.parametrize("pairs", [3, 5, 10, 20, 50, 120])
def test_the_interval_covers_the_truth_about_95_times_in_100(pairs):
    found = [coverage(pairs, *chances) for chances in CHANCES]
    assert min(found) >= 0.92
    assert sum(found) / len(found) >= 0.95


def test_it_is_no_wider_than_it_need_be_on_a_large_sample():
    assert coverage(200, 0.2, 0.15) == pytest.approx(0.95, abs=0.01)


def test_twenty_intervals_hold_together():
    assert coverage(100, 0.15, 0.15, among=20) ** 20 >= 0.94


def test_no_difference_is_exactly_zero_but_not_certain():
    interval = paired({0: 30})
    assert interval.estimate == 0
    assert interval.low < 0 < interval.high


def test_the_interval_for_a_change_of_effect_covers_too():
    chance, covered = random.Random(1), 0
    for _ in range(1000):
        sample = Counter(chance.choices([-2, -1, 0, 1, 2], [1, 10, 60, 25, 4], k=30))
        interval = paired(sample, most=2)
        covered += interval.low <= 0.21 <= interval.high
    assert covered >= 935
