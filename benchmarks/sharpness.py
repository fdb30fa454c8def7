"""The processor time for one width of interval, beside an earlier release's.

python -m benchmarks.sharpness SRC [PAIRS]    SRC is the `src` folder of that release
"""

import json
import os
import subprocess
import sys
from typing import Any

from benchmarks.studies import STUDIES
from benchmarks.timing import Table

_WARM_UP = 2


def _compared(source: str, scenario: str, rule: str, pairs: int) -> tuple[float, dict[str, Any]]:
    flags = ["--rule", rule, "--games", str(pairs), "--workers", "1", "--json"]
    command = [sys.executable, "-m", "rulekeeper", "compare", scenario, *flags]
    environment, before = os.environ | {"PYTHONPATH": source}, os.times().children_user
    run = subprocess.run(command, capture_output=True, check=True, env=environment)
    return os.times().children_user - before, json.loads(run.stdout)["difference"]


def _measured(source: str, scenario: str, rule: str, pairs: int) -> tuple[float, dict[str, Any]]:
    """The seconds a pair, the program's start aside. The first run fills numba's cache."""
    start = min(_compared(source, scenario, rule, _WARM_UP)[0] for _ in range(2))
    seconds, difference = _compared(source, scenario, rule, pairs)
    return (seconds - start) / (pairs - _WARM_UP), difference


def _variance(interval: dict[str, float]) -> float:
    return (interval["high"] - interval["low"]) ** 2


def measure(earlier: str, pairs: int) -> Table:
    rows = []
    for scenario, rule in STUDIES:
        then, old = _measured(earlier, scenario, rule, pairs)
        now, new = _measured("src", scenario, rule, pairs)
        adjusted = _variance(new["without_luck"])
        luck, share = _variance(new) / adjusted, now * adjusted / (then * _variance(old))
        seconds = [f"{each:.3f} s" for each in (then, now)]
        ratios = [f"{each:.2f}" for each in (_variance(new) / _variance(old), luck, share)]
        rows.append([f"{scenario}, {rule}", *seconds, *ratios])
    heads = ("A pair then", "Now", "Plain variance, now to then", "Cut by luck")
    return Table((f"{pairs} pairs", *heads, "Time for one width (target 0.33)"), rows)


if __name__ == "__main__":
    print(measure(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 500))
