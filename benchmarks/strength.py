"""Today's tacticians against release 0.1.0's, from either side of that release's scenarios.

RELEASE_SRC names its `src` folder. That release is the referee, in a process of its own, and plays
each seed three times: with its own tactician on both sides, and with today's on each side in turn.
For each of today's decisions it sends what has changed in the state, which is opened as a record
of that release is. Today's tactician advises from its side's view, and the first advice that the
referee accepts is played; if none is, the referee's own tactician decides. Both are counted, since
today's expects the rulings that have been corrected since. A state that cannot be opened or
advised on stops the run.

The gain is today's share of wins in a seat less 0.1.0's, on the same seeds. A draw is no win. The
two seats of a seed share their dice, so a game's 95% interval takes their mean as one value.
"""

import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.timing import Table
from rulekeeper.bots import seldom_collecting
from rulekeeper.engine.data import changed, from_plain, to_plain
from rulekeeper.engine.game import Game
from rulekeeper.engine.upgrades import Upgrader
from rulekeeper.games import GAMES, load_game
from rulekeeper.lab.counting.intervals import Sums, final

SEEDS = int(os.environ.get("BENCH_GAMES", "150"))
_HEADS = ("Scenario", "Side", "Today's wins", "0.1.0's wins", "Gain, in points", "Decisions")
_COUNTED = {"later": "Later advice played", "none": "None accepted", "stalled": "Stalled games"}


@dataclass
class _Games:
    winners: list[str | None] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)


@seldom_collecting()
def _played(game: Game[Any], source: Path, scenario: Path) -> dict[str, _Games]:
    """By the side that today's tactician had. Under "" are the games in which it had none."""
    seeds = [f"{scenario.stem}.{number}" for number in range(SEEDS)]
    played = defaultdict[str, _Games](_Games)
    with subprocess.Popen(
        [sys.executable, "-m", "benchmarks.strength_referee", source, scenario, *seeds],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"PYTHONPATH": str(source)},
    ) as referee:
        for line in referee.stdout or ():
            match json.loads(line):
                case "opening", version, plain:
                    upgrader = Upgrader(version)
                    stored = opening = from_plain(plain, upgrader.outdated)
                    continue
                case "end", side, winner, counts:
                    played[side].winners.append(winner)
                    played[side].counts.update(counts)
                    stored, upgrader = opening, Upgrader(version)
                    continue
                case "ask", side, role, edits:
                    stored = changed(stored, edits, upgrader.outdated)
                    ranked = iter(game.advise(game.known_to(upgrader(stored), side), role))
            advice = next(ranked, None)
            print(json.dumps(advice and to_plain(advice.action)), file=referee.stdin, flush=True)
    if referee.returncode:
        raise subprocess.CalledProcessError(referee.returncode, f"the referee of {scenario}")
    return played


def _rows(game: Game[Any], source: Path) -> list[list[str]]:
    folder, rows, gains = source / f"rulekeeper/games/{game.id}/content/scenarios", [], Sums()
    for path in sorted(set(folder.glob("*.toml")) - {folder / f"{game.id}-lesson.toml"}):
        played, by_side = _played(game, source, path), []
        for side in game.sides:
            now, then = ([winner == side for winner in played[s].winners] for s in (side, ""))
            by_side.append([new - old for new, old in zip(now, then, strict=True)])
            shares = f"{fmean(now):.0%}", f"{fmean(then):.0%}", f"{100 * fmean(by_side[-1]):+.1f}"
            counts = played[side].counts
            numbers = counts.total() - counts["stalled"], *(counts[name] for name in _COUNTED)
            rows.append([f"{game.id}: {path.stem}", side, *shares, *(f"{n:,}" for n in numbers)])
        for of_seed in zip(*by_side, strict=True):
            gains.add(fmean(of_seed))
    gain = "**{:+.1f}** ({:+.1f} to {:+.1f})".format(*(100 * share for share in final(gains)))
    return [*rows, [f"**{game.id}**", "", "", "", gain, "", "", "", ""]]


def measure() -> Table:
    if not (given := os.environ.get("RELEASE_SRC")):
        return Table(["Set RELEASE_SRC to the `src` folder of release 0.1.0"], [])
    rows = [row for game in GAMES for row in _rows(load_game(game), Path(given).resolve())]
    return Table([*_HEADS, *_COUNTED.values()], rows)
