"""Fits the estimate of a side's chance to win, or checks it on games that it was not fitted to.

python -m tools.win_chance [GAME...] --fit    rewrites each game's tactics/win_chance.toml
python -m tools.win_chance [GAME...]          prints how often each tenth of the estimate is won
python -m tools.win_chance saga --varied      the same, in made-up scenarios
python -m tools.win_chance --scenario FILE    the same, in one scenario
"""

import argparse
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, cycle, islice, repeat
from typing import Any, NamedTuple

import numpy as np

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import bundled, load_scenario, scenario_in
from rulekeeper.engine.game import Game, Scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.steps import State
from rulekeeper.engine.win_chance import weights_file, win_chance
from rulekeeper.games import GAMES, load_game
from tools import crawl_variants, saga_variants, skirmish_variants

POSITIONS_A_GAME = 20
GAMES_A_VARIANT = 2
VARIANTS = {"crawl": crawl_variants, "saga": saga_variants, "skirmish": skirmish_variants}
_Found = Sequence[tuple[Mapping[str, float], bool]]


class Position(NamedTuple):
    sample: int
    """Positions of one game, or of one made-up scenario, rise and fall together."""
    side: str
    view: State[Any]
    won: bool


def ours(game: Game[Any]) -> Iterator[tuple[int, Scenario]]:
    """For one game after another, its sample and scenario. The lessons are left out."""
    return enumerate(cycle(s for s in map(scenario_in, bundled(game.id).values()) if not s.lesson))


def made_up(game: Game[Any], seeds: str) -> Iterator[tuple[int, Scenario]]:
    for number in count():
        yield from [(number, VARIANTS[game.id].variant(f"{seeds}.{number}"))] * GAMES_A_VARIANT


def positions(source: Iterable[tuple[int, Scenario]], games: int, seeds: str) -> Iterator[Position]:
    """Evenly spaced, from tacticians' games."""
    for number, (sample, scenario) in enumerate(islice(source, games)):
        play_out(match := Match(scenario, f"{seeds}.{number}"), {})
        winner = match.state.ending and match.state.ending.winner
        for step in range(POSITIONS_A_GAME):
            state = match.entries[step * (len(match.entries) - 1) // POSITIONS_A_GAME].state
            for side in match.game.sides:
                yield Position(sample, side, match.game.known_to(state, side), winner == side)


def regressed(groups: Sequence[_Found]) -> dict[str, float]:
    """Logistic regression, by Newton's method, with each weight drawn a little toward 0.

    Every group counts alike, whatever its size.
    """
    found = [row for group in groups for row in group]
    names = sorted({name for leads, _ in found for name in leads})
    sizes = [len(group) for group in groups]
    rows = np.array([[leads.get(name, 0) for name in names] for leads, _ in found])
    counts = np.repeat(np.mean(sizes) / np.array(sizes), sizes)
    wins, weights = np.array([won for _, won in found]), np.zeros(len(names))
    for _ in range(15):
        chances = (1 + np.tanh(rows @ weights / 2)) / 2
        curve = (rows.T * counts * chances * (1 - chances)) @ rows + np.eye(len(names))
        weights += np.linalg.solve(curve, rows.T @ (counts * (wins - chances)) - weights)
    return dict(zip(names, weights.tolist(), strict=True))


def fit(game: Game[Any], *groups: Iterable[Position]) -> None:
    found = [[(p.side, game.leads(p.view, p.side), p.won) for p in group] for group in groups]
    text = "# Written by `python -m tools.win_chance --fit`.\n"
    for side in game.sides:
        weights = regressed([[row[1:] for row in group if row[0] == side] for group in found])
        text += f"\n[{side}]\n"
        text += "".join(f"{name} = {weight:.3f}\n" for name, weight in weights.items())
    weights_file(game).write_text(text, encoding="utf-8")


def cell(samples: Any, given: Any, won: Any) -> str:
    """The mean chance given, the share won, and two standard errors of the gap between them."""
    if not len(given):
        return ""
    gaps = won - given
    by_sample = np.bincount(samples.astype(int), gaps - gaps.mean())
    doubt = 2 * np.sqrt((by_sample**2).sum()) / len(gaps)
    return f"{100 * given.mean():.0f}: {100 * won.mean():.0f} ±{100 * doubt:.0f}"


def table(rows: Iterable[tuple[int, str, float, bool]]) -> Iterator[str]:
    """From samples, sides, chances and wins: a line of ten tenths for both sides, then for each."""
    samples, sides, given, won = map(np.array, zip(*rows, strict=True))
    tenths = np.minimum(given * 10 // 1, 9)
    for name in ("both", *dict.fromkeys(sides)):
        mine = (sides == name) | (name == "both")
        parts = (mine & (tenths == tenth) for tenth in range(10))
        cells = [cell(samples[part], given[part], won[part]) for part in parts]
        yield f"| {name} | {' | '.join(cells)} | Brier {((given - won)[mine] ** 2).mean():.3f} |"


def check(game: Game[Any], found: Iterable[Position]) -> None:
    rows = ((p.sample, p.side, win_chance(game, p.view, p.side), p.won) for p in found)
    print(game.id, *table(rows), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("which", nargs="*", default=list(GAMES), metavar="GAME")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--fit", action="store_true")
    what.add_argument("--varied", action="store_true")
    what.add_argument("--scenario")
    parser.add_argument("--games", type=int, default=1200, help="a fit adds twice as many varied")
    parser.add_argument("--seeds", default="check", help="any word, for other games and variants")
    asked = parser.parse_args()
    if asked.scenario:
        scenario = load_scenario(asked.scenario)
        check(scenario.game, positions(enumerate(repeat(scenario)), asked.games, asked.seeds))
        return
    for game in map(load_game, asked.which):
        if asked.fit:
            varied = positions(made_up(game, "fit"), 2 * asked.games, "fit")
            fit(game, positions(ours(game), asked.games, "fit"), varied)
        else:
            source = made_up(game, asked.seeds) if asked.varied else ours(game)
            check(game, positions(source, asked.games, asked.seeds))


if __name__ == "__main__":
    main()
