"""Random bots in every full-size scenario, beside catanatron's."""

from benchmarks.bot_games import full_size, steps_a_second
from benchmarks.timing import BESIDE, Table, ask_peer, beside
from rulekeeper.games import GAMES

SECONDS = 3


def measure() -> Table:
    theirs = ask_peer("catan", 50)
    rows = []
    for game in GAMES:
        for scenario in full_size(game):
            ours = steps_a_second(scenario, "random", SECONDS)
            rows.append(beside(f"{game}: {scenario.id}", ours, "catanatron", theirs))
    return Table(BESIDE, rows)
