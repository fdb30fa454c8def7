"""The squares within 12 steps, with diagonals and no corner cutting, beside scipy.

Each side gives the cost of every such square in its own form: a mask for each cost, or an array.
Each has its map ready, and every start is a new position, so no route is remembered.
"""

import random

from benchmarks.timing import BESIDE, Table, ask_peer, beside, best_seconds
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.space.routes import Reach, reach
from rulekeeper.geometry.squares import Square, squares_in

STEPS, STARTS = 12, 300
SIDES = (30, 60, 200)
ROCK = 0.2


def _cave(side: int, floor: set[Square]) -> World:
    document = {
        "format": 1,
        "game": "crawl",
        "title": "A cave",
        "rules": ["diagonals"],
        "map": ["".join("#."[(x, y) in floor] for x in range(side)) for y in range(side)],
        "sections": [{"id": "cave", "rect": [0, 0, side, side], "known": True}],
        "figures": [{"id": "hero", "side": "heroes", "at": list(min(floor))}],
    }
    world: World = scenario_from(document).start()[0].world
    return world


def _row(side: int) -> list[str]:
    chance = random.Random(side)
    floor = [square for square in squares_in((0, 0, side, side)) if chance.random() > ROCK]
    starts, cave = chance.sample(floor, STARTS), _cave(side, set(floor))
    worlds = [cave.changed("hero", at=start) for start in starts]

    def work() -> list[Reach]:
        return [reach(world, world.figures[0], STEPS) for world in worlds]

    peer = ask_peer("reach", {"floor": floor, "starts": starts, "steps": STEPS})
    for routes, costs in zip(work(), peer["costs"], strict=True):
        layers = enumerate(routes.layers)
        ours = [[x, y, cost] for cost, layer in layers for x, y in routes.grid.squares(layer)]
        assert sorted(ours) == sorted(costs)
    title = f"Squares within {STEPS} steps, {side} x {side} map"
    return beside(title, STARTS / best_seconds(work), "scipy", STARTS / peer["seconds"])


def measure() -> Table:
    return Table(BESIDE, [_row(side) for side in SIDES])
