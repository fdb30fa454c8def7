"""Who sees whom among twelve walls, beside shapely with the walls prepared.

What is counted is one model's sight of another, which is clear if any of three lines between
their bases is. Each of 50 models looks at 50 enemies in one call, as in a game. Shapely gets every
pair of every position in one array. Both start from where the bases are, and draw and test an outer
line only where they must. Every world is a new position, so nothing is remembered.

Both must give the same answer for every pair. The models are knocked down, so that only the walls
are in the way, on our side as on the peer's.
"""

import math

from benchmarks.plane import open_spots, outlines, world_with
from benchmarks.timing import BESIDE, Table, ask_peer, beside, best_seconds
from rulekeeper.engine.data import replace
from rulekeeper.games.skirmish.model.world import Figure, World
from rulekeeper.games.skirmish.space.sight import enemies_in_sight

POSITIONS, MODELS = 20, 50


def _position(bare: World, seed: int) -> World:
    red, blue = bare.figures
    spots = open_spots(MODELS, seed)
    others = open_spots(9 * MODELS, POSITIONS + seed)
    spots += [spot for spot in others if all(math.dist(spot, taken) > 1.1 for taken in spots)]
    figures = (
        replace(red if n < MODELS else blue, id=str(n), at=spot, status="down")
        for n, spot in enumerate(spots[: 2 * MODELS])
    )
    return replace(bare, figures=tuple(figures))


def measure() -> Table:
    pair = [{"side": "red", "at": [1, 1]}, {"side": "blue", "at": [3, 1]}]
    bare = world_with(["high-wall"], pair)
    worlds = [_position(bare, seed) for seed in range(POSITIONS)]
    lookers = [(world, one) for world in worlds for one in world.figures[:MODELS]]

    def work() -> list[list[Figure]]:
        return [enemies_in_sight(world, one) for world, one in lookers]

    pairs = [[*one.at, *other.at] for world, one in lookers for other in world.figures[MODELS:]]
    peer = ask_peer("sight", {"walls": outlines(), "radius": 0.5, "pairs": pairs})
    found = zip(lookers, work(), strict=True)
    ours = [other in seen for (world, _), seen in found for other in world.figures[MODELS:]]
    assert ours == peer["seen"]
    rate, theirs = len(pairs) / best_seconds(work), len(pairs) / peer["seconds"]
    return Table(BESIDE, [beside("Sight among 12 pieces", rate, "shapely", theirs)])
