"""Tacticians' games a processor second, beside release 0.1.0's, on that release's scenarios.

RELEASE_SRC names its `src` folder. Each release runs `rulekeeper simulate` with one worker in a
fresh process, so all that the lab counts is included. The two take turns on one core, a game
each, so that a slow spell falls on both alike. The first two games are left out, since they hold
much of the program's start.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import harmonic_mean

import rulekeeper
from benchmarks.timing import Table, processor_time
from rulekeeper.games import GAMES

GAMES_PLAYED = int(os.environ.get("BENCH_GAMES", "100"))
_WARM_UP = 2


def _rates(sources: Sequence[Path], scenario: Path) -> list[float]:
    command = [sys.executable, "-m", "benchmarks.tactician_turns", "simulate", str(scenario)]
    with ExitStack() as stack:
        runs = [
            stack.enter_context(
                subprocess.Popen(
                    [*command, f"--games={GAMES_PLAYED}", "--workers=1"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    text=True,
                    cwd=Path(__file__).parent.parent,
                    env=os.environ | {"PYTHONPATH": str(source)},
                )
            )
            for source in sources
        ]
        clocks = [[_one_game(run) for run in runs] for _ in range(GAMES_PLAYED)]
    spans = zip(clocks[_WARM_UP - 1], clocks[-1], strict=True)
    return [(GAMES_PLAYED - _WARM_UP) / (last - first) for first, last in spans]


def _one_game(run: "subprocess.Popen[str]") -> float:
    """The processor time that the run has taken by the end of its next game."""
    assert run.stdout
    print(file=run.stdin, flush=True)
    return float(run.stdout.readline())


def _together(title: str, rates: Sequence[Sequence[float]]) -> list[str]:
    """As if the same number of games of each scenario were played."""
    now, then = map(harmonic_mean, zip(*rates, strict=True))
    return [title, f"{now:.1f}", f"{then:.1f}", f"{now / then:.2f}x"]


def measure() -> Table:
    if not (given := os.environ.get("RELEASE_SRC")):
        return Table(["Set RELEASE_SRC to the `src` folder of release 0.1.0"], [])
    sources = Path(rulekeeper.__file__).resolve().parents[1], Path(given).resolve()
    rows, of_all = [], []
    for game in GAMES:
        folder, rates = sources[1] / f"rulekeeper/games/{game}/content/scenarios", []
        lesson = folder / f"{game}-lesson.toml"
        for source in sources:  # Fills numba's cache.
            processor_time(["simulate", str(lesson), f"--games={_WARM_UP}", "--workers=1"], source)
        for path in sorted(set(folder.glob("*.toml")) - {lesson}):
            rates.append(_rates(sources, path))
            rows.append(_together(f"{game}: {path.stem}", rates[-1:]))
        rows.append([f"**{cell}**" for cell in _together(game, rates)])
        of_all += rates
    rows.append([f"**{cell}**" for cell in _together("all", of_all)])
    return Table(["Scenario", "Games a second", "0.1.0", "Ratio"], rows)
