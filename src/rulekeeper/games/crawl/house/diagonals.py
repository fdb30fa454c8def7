"""Models move and attack diagonally."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import HOUSE_SOURCE
from rulekeeper.games.crawl.space.occupancy import compass
from rulekeeper.games.crawl.space.routes import lanes, route_remarks
from rulekeeper.geometry.squares import (
    DIAGONAL,
    EAST,
    EIGHT_WAYS,
    NORTH,
    SOUTH,
    WEST,
    Compass,
    Lane,
    Square,
)

RULE = HouseRule(
    game="crawl",
    id="diagonals",
    title="Diagonals",
    summary="Models move and attack diagonally.",
    text=(
        "Models move and attack diagonally. A diagonal step needs both squares beside it "
        "free of obstacles and enemies; friends there do not matter. A diagonal attack has "
        "no such limit."
    ),
    readings=(
        "A diagonal counts as 1, for steps and for missile range.",
        "Rock, pillars, open pits, and any wall or closed door that meets the corner are "
        "obstacles.",
        "Zones and adjacency cover eight squares. A sealed corner still stops a strike.",
    ),
    source=HOUSE_SOURCE,
)


@RULE.replaces(compass)
def eight_ways(world: World) -> Compass:
    return EIGHT_WAYS


@RULE.adds(lanes)
def diagonal_steps(world: World, enemies: int) -> list[Lane]:
    grid, blocked = world.board.grid, world.board.holes | enemies
    east, west = grid.back(blocked, EAST), grid.back(blocked, WEST)
    north, south = grid.back(blocked, NORTH), grid.back(blocked, SOUTH)
    hindered = north | east, south | east, south | west, north | west
    return [
        (way, grid.uncut[way] & ~squares) for way, squares in zip(DIAGONAL, hindered, strict=True)
    ]


@RULE.adds(route_remarks)
def a_diagonal_step(world: World, squares: Sequence[Square]) -> Iterator[Reason]:
    if any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(squares)):
        yield RULE.says("A diagonal step counts as one square.")
