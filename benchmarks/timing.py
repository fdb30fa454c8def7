"""Clocks, peers and tables for the benchmarks."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
PEERS_PYTHON = os.environ.get("PEERS_PYTHON", ".venv-peers/bin/python")


class Table(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __str__(self) -> str:
        lines = [f"| {' | '.join(row)} |" for row in (self.heads, *self.rows)]
        return "\n".join([lines[0], "|---" * len(self.heads) + "|", *lines[1:]])


BESIDE = ("Work", "Ours", "Peer", "Ratio")


def beside(work: str, ours: float, peer: str, theirs: float) -> list[str]:
    """A row under `BESIDE`, from rates a second."""
    return [work, f"{ours:,.0f}/s", f"{peer}, {theirs:,.0f}/s", f"{ours / theirs:.2f}x"]


def best_seconds(work: Callable[[], object], tries: int = 5) -> float:
    """The least processor time of several tries: the one that was least disturbed."""
    times = []
    for _ in range(tries):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def on_one_core(works: Sequence[Callable[[], T]]) -> list[T]:
    """Starts each one's processes at once on one core, so that a slow spell falls on all alike."""
    core = max(os.sched_getaffinity(0))

    def pinned(work: Callable[[], T]) -> T:
        os.sched_setaffinity(0, {core})
        return work()

    with ThreadPoolExecutor(len(works)) as threads:
        return list(threads.map(pinned, works))


def processor_time(command: Sequence[str], source: Path | str) -> tuple[float, bytes]:
    """Of a `rulekeeper` command, with the release in that `src` folder; and what it printed."""
    whole = [sys.executable, "-m", "rulekeeper", *command]
    environment = os.environ | {"PYTHONPATH": str(source)}
    with TemporaryFile() as printed:
        run = subprocess.Popen(whole, stdout=printed, stderr=subprocess.DEVNULL, env=environment)
        _, status, used = os.wait4(run.pid, 0)
        if code := os.waitstatus_to_exitcode(status):
            raise subprocess.CalledProcessError(code, whole)
        printed.seek(0)
        return used.ru_utime + used.ru_stime, printed.read()


def ask_peer(name: str, job: object) -> Any:
    """Runs `benchmarks/peers/NAME.py` in the peers' environment, with JSON in and out."""
    run = subprocess.run(
        [PEERS_PYTHON, "-m", f"benchmarks.peers.{name}"],
        input=json.dumps(job),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        cwd=Path(__file__).parent.parent,
    )
    return json.loads(run.stdout)
