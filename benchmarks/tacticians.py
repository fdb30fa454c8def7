"""Tacticians' games a processor second, beside release 0.1.0's, on that release's scenarios.

RELEASE_SRC names its `src` folder. Each figure comes from `rulekeeper simulate` with one worker,
in a fresh process, so all that the lab counts is included. The time of a run of two games, which
is mostly the program's start, is taken off. The two releases run at once on one core. The quicker
starts afresh until the other has finished, so that both meet the same slow spells.
"""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean, harmonic_mean

import rulekeeper
from benchmarks.timing import Table, on_one_core, processor_time
from rulekeeper.games import GAMES

GAMES_PLAYED = int(os.environ.get("BENCH_GAMES", "100"))
_WARM_UP = 2


def _seconds(source: Path, scenario: Path, games: int) -> float:
    return processor_time(["simulate", str(scenario), f"--games={games}", "--workers=1"], source)[0]


def _rates(sources: Sequence[Path], scenario: Path) -> list[float]:
    finished: set[int] = set()

    def rate(number: int) -> float:
        times: list[float] = []
        while len(finished) < len(sources):
            start, whole = (
                _seconds(sources[number], scenario, n) for n in (_WARM_UP, GAMES_PLAYED)
            )
            times.append(whole - start)
            finished.add(number)
        return (GAMES_PLAYED - _WARM_UP) / fmean(times)

    return on_one_core([partial(rate, number) for number in range(len(sources))])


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
        for source in sources:
            _seconds(source, folder / f"{game}-lesson.toml", _WARM_UP)  # Fills numba's cache.
        for path in sorted(set(folder.glob("*.toml")) - {folder / f"{game}-lesson.toml"}):
            rates.append(_rates(sources, path))
            rows.append(_together(f"{game}: {path.stem}", rates[-1:]))
        rows.append([f"**{cell}**" for cell in _together(game, rates)])
        of_all += rates
    rows.append([f"**{cell}**" for cell in _together("all", of_all)])
    return Table(["Scenario", "Games a second", "0.1.0", "Ratio"], rows)
