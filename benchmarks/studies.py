"""`rulekeeper compare` with tacticians, from the command's start to its answer."""

import subprocess
import sys
import time

from benchmarks.timing import Table

PAIRS = 200
STUDIES = (
    ("the-broken-span", "pinning"),
    ("serpent-stair", "spell-refund"),
    ("the-crossroads", "half-inch-costs"),
)


def _timed(scenario: str, rule: str, workers: int) -> tuple[float, bytes]:
    flags = ["--rule", rule, "--games", str(PAIRS), "--workers", str(workers), "--json"]
    command = [sys.executable, "-m", "rulekeeper", "compare", scenario, *flags]
    began = time.perf_counter()
    found = subprocess.run(command, capture_output=True, check=True).stdout
    return time.perf_counter() - began, found


def measure() -> Table:
    rows = []
    for scenario, rule in STUDIES:
        (two, shared), (one, alone) = (_timed(scenario, rule, workers) for workers in (2, 1))
        assert shared == alone, "the results depend on the number of workers"
        rows.append([f"{scenario}, {rule}", f"{two:.0f} s", f"{one:.0f} s", f"{one / two:.2f}x"])
    heads = (f"{PAIRS} pairs", "Two workers", "One", "Gain")
    return Table(heads, rows)
