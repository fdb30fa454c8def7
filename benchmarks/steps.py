"""Random bots in every full-size scenario, beside catanatron's."""

from benchmarks.bot_games import full_size, steps_a_second
from benchmarks.timing import BESIDE, Table, ask_peer, beside

TARGETS = {"crawl": 1, "saga": 1, "skirmish": 0.3}
SECONDS = 4


def measure() -> Table:
    theirs = ask_peer("catan", 50)
    rows = []
    for game, target in TARGETS.items():
        for scenario in full_size(game):
            ours = steps_a_second(scenario, "random", SECONDS)
            rows.append(beside(f"{game}: {scenario.id}", ours, "catanatron", theirs, target))
    return Table(BESIDE, rows)
