"""Fits the estimate of a side's chance to win, or checks it on games that it was not fitted to.

python -m tools.win_chance [GAME...] --fit    rewrites each game's tactics/win_chance.toml
python -m tools.win_chance [GAME...]          prints how often each tenth of the estimate is won
python -m tools.win_chance saga --varied      the same, in scenarios made up from the bundled ones
"""

import argparse
from collections.abc import Iterator, Mapping
from itertools import chain, count, cycle
from typing import Any, NamedTuple

import numpy as np

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import bundled, scenario_in
from rulekeeper.engine.game import Game, Scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.steps import State
from rulekeeper.engine.win_chance import weights_file, win_chance
from rulekeeper.games import GAMES, load_game
from tools import crawl_variants, saga_variants

POSITIONS_A_GAME = 20
GAMES_A_VARIANT = 4
VARIANTS = {"crawl": crawl_variants.variant, "saga": saga_variants.variant}
VARIED_SHARES = {"crawl": 0.25, "saga": 0.5}
"""Of the games that are fitted on, those played in variants."""


class Position(NamedTuple):
    side: str
    view: State[Any]
    won: bool


def scenarios(game: Game[Any], seeds: str, varied: bool) -> Iterator[Scenario]:
    """For one game after another: every bundled one but the lessons, or else variants."""
    if varied:
        for number in count():
            yield from [VARIANTS[game.id](f"{seeds}.{number}")] * GAMES_A_VARIANT
    yield from cycle(s for s in map(scenario_in, bundled(game.id).values()) if not s.lesson)


def positions(game: Game[Any], games: int, seeds: str, varied: bool = False) -> Iterator[Position]:
    """Evenly spaced, from tacticians' games."""
    for number, scenario in zip(range(games), scenarios(game, seeds, varied), strict=False):
        play_out(match := Match(scenario, f"{seeds}.{number}"), {})
        winner = match.state.ending and match.state.ending.winner
        for step in range(POSITIONS_A_GAME):
            state = match.entries[step * (len(match.entries) - 1) // POSITIONS_A_GAME].state
            for side in game.sides:
                yield Position(side, game.known_to(state, side), winner == side)


def regressed(found: list[tuple[Mapping[str, float], bool]]) -> dict[str, float]:
    """Logistic regression, by Newton's method, with each weight drawn a little toward 0."""
    names = list(found[0][0])
    rows = np.array([[leads[name] for name in names] for leads, _ in found])
    wins, weights = np.array([won for _, won in found]), np.zeros(len(names))
    for _ in range(25):
        chances = (1 + np.tanh(rows @ weights / 2)) / 2
        curve = (rows.T * chances * (1 - chances)) @ rows + np.eye(len(names))
        weights += np.linalg.solve(curve, rows.T @ (wins - chances) - weights)
    return dict(zip(names, weights.tolist(), strict=True))


def fit(game: Game[Any], games: int) -> None:
    found: dict[str, list[tuple[Mapping[str, float], bool]]] = {side: [] for side in game.sides}
    varied = int(games * VARIED_SHARES.get(game.id, 0))
    for side, view, won in chain(
        positions(game, games - varied, "fit"), positions(game, varied, "fit", varied=True)
    ):
        found[side].append((game.leads(view, side), won))
    text = "# Written by `python -m tools.win_chance --fit`.\n"
    for side, rows in found.items():
        text += f"\n[{side}]\n"
        text += "".join(f"{name} = {weight:.3f}\n" for name, weight in regressed(rows).items())
    weights_file(game).write_text(text, encoding="utf-8")


def check(game: Game[Any], games: int, varied: bool) -> None:
    """A cell has the mean chance given, the share won, and the number of positions."""
    found = positions(game, games, "check", varied)
    given, won = np.array([(win_chance(game, view, side), won) for side, view, won in found]).T
    cells = [
        f"{100 * given[here].mean():.0f}: {100 * won[here].mean():.0f} ({here.sum()})"
        if here.any()
        else ""
        for here in (np.minimum(given * 10 // 1, 9) == tenth for tenth in range(10))
    ]
    print(f"| {game.id} | {' | '.join(cells)} | Brier score {((given - won) ** 2).mean():.3f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("which", nargs="*", default=list(GAMES), metavar="GAME")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--varied", action="store_true")
    parser.add_argument("--games", type=int, default=600, help="to play of each")
    asked = parser.parse_args()
    if asked.varied and not VARIANTS.keys() >= set(asked.which):
        parser.error(f"only these games have variants: {', '.join(VARIANTS)}")
    for name in asked.which:
        if asked.fit:
            fit(load_game(name), asked.games)
        else:
            check(load_game(name), asked.games, asked.varied)
