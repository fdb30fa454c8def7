"""The half of `benchmarks.tacticians` that runs under either release.

It is the `rulekeeper` command, but waits for a line before each game, and prints its processor
time after it.
"""

import os
import runpy
import sys
import time
from importlib import import_module
from typing import Any

workers: Any = import_module("rulekeeper.lab.workers")
play, clock = workers.play, sys.stdout


def in_its_turn(*given: object) -> object:
    sys.stdin.readline()
    outcome = play(*given)
    print(time.process_time(), file=clock, flush=True)
    return outcome


if __name__ == "__main__":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    workers.play, sys.stdout = in_its_turn, sys.stderr
    runpy.run_module("rulekeeper", run_name="__main__")
