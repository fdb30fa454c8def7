"""Clocks, peers and tables for the benchmarks."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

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
