"""The processor time for one width of interval, as a share of an earlier release's.

python -m benchmarks.sharpness SRC [PAIRS]    SRC is the `src` folder of that release

That time is the time for a pair of games, times the variance of a pair's result. Some hundred pairs
measure a variance only roughly, so the share has a 95% interval.
"""

import json
import math
import sys
from functools import partial
from typing import Any, NamedTuple

from benchmarks.studies import STUDIES
from benchmarks.timing import Table, on_one_core, processor_time

_WARM_UP = 2
_Z = 1.96
_DOUBT_OF_TIME = 0.04
"""The standard error allowed for a time, as a share of it."""


class Measured(NamedTuple):
    seconds: float
    """For a pair."""
    plain: float
    """The variance of a pair's result."""
    best: float
    """The same, with the luck taken out if the release can do that."""
    doubt: float
    """The standard error of `seconds * best`, as a share of it."""


def _compared(source: str, scenario: str, rule: str, pairs: int) -> tuple[float, dict[str, Any]]:
    flags = ["--rule", rule, "--games", str(pairs), "--workers", "1", "--json"]
    seconds, printed = processor_time(["compare", scenario, *flags], source)
    return seconds, json.loads(printed)["difference"]


def _variance(interval: dict[str, float], pairs: int) -> float:
    return pairs * ((interval["high"] - interval["low"]) / (2 * _Z)) ** 2


def _doubt_of_variance(mean: float, variance: float, pairs: int) -> float:
    """Of results that are -1, 0 or 1. Those without their luck are taken to be of a like shape."""
    differ = variance + mean**2
    chances = {-1: (differ - mean) / 2, 0: 1 - differ, 1: (differ + mean) / 2}
    fourth = sum(chance * (result - mean) ** 4 for result, chance in chances.items())
    return math.sqrt(max(0, fourth / variance**2 - 1) / pairs)


def _measured(source: str, scenario: str, rule: str, pairs: int) -> Measured:
    """The program's start is left out. The first run fills numba's cache."""
    start = min(_compared(source, scenario, rule, _WARM_UP)[0] for _ in range(2))
    seconds, found = _compared(source, scenario, rule, pairs)
    plain, best = (_variance(each, pairs) for each in (found, found.get("without_luck", found)))
    doubt = math.hypot(_doubt_of_variance(found["estimate"], plain, pairs), _DOUBT_OF_TIME)
    return Measured((seconds - start) / (pairs - _WARM_UP), plain, best, doubt)


def _row(then: Measured, now: Measured) -> list[str]:
    share = now.seconds * now.best / (then.seconds * then.best)
    low, high = (share * math.exp(way * _Z * math.hypot(then.doubt, now.doubt)) for way in (-1, 1))
    return [
        f"{then.seconds:.3f} s, {now.seconds:.3f} s",
        f"{then.plain:.3f}, {now.plain:.3f}",
        f"{now.plain / now.best:.2f} times",
        f"{share:.2f} ({low:.2f} to {high:.2f})",
    ]


def measure(earlier: str, pairs: int) -> Table:
    rows = []
    for scenario, rule in STUDIES:
        both = [partial(_measured, source, scenario, rule, pairs) for source in (earlier, "src")]
        rows.append([f"{scenario}, {rule}", *_row(*on_one_core(both))])
    heads = ("A pair, then and now", "Plain variance, then and now", "Cut by luck")
    return Table((f"{pairs} pairs", *heads, "Time for one width"), rows)


if __name__ == "__main__":
    print(measure(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 500))
