"""The cheapest route between two spots among twelve pieces, beside extremitypathfinder.

The peer moves a point among walls. We are timed on more: a 1" base, with every third piece woods
that may be crossed for a toll, and each route laid out and priced as a move. Each side has its map
ready, and every start is a new position, so no route is remembered.

The cross-check is on the same spots with all twelve as walls, twice. A base too small to matter
must go as far as the peer's point. A 1" base must go as far as that point does among outlines
which shapely has widened by the base's radius. The timed routes may be no dearer than those.
"""

import shapely

from benchmarks.plane import HEIGHT, WIDTH, open_spots, outlines, world_with
from benchmarks.timing import BESIDE, Table, ask_peer, beside, best_seconds
from rulekeeper.games.skirmish.model.measures import ROUTE_TOLERANCE, reach_onto
from rulekeeper.games.skirmish.model.world import World
from rulekeeper.games.skirmish.space.routes import reach_of
from rulekeeper.geometry.plane.tracks import Point

ROUTES = 200
WIDENED_ROUTES = 20
"""The peer is slow among rounded outlines."""
STARTS, ENDS = open_spots(ROUTES, 1), open_spots(ROUTES, 2)


def _worlds(kinds: list[str], base: float) -> list[World]:
    """The mover at each start. Its enemy is too small to be in the way."""
    mover = {"id": "mover", "side": "red", "at": [1, 1], "base": base}
    world = world_with(kinds, [mover, {"side": "blue", "at": [0.01, 0.01], "base": 0.002}])
    return [world.with_figure(world.figures[0].moved(start)) for start in STARTS]


def _costs(worlds: list[World]) -> list[float]:
    pairs = zip(worlds, ENDS, strict=True)
    trips = [reach_of(world, world.figures[0]).route_to(end) for world, end in pairs]
    return [trip.cost for trip in trips if trip]


def _peer(walls: list[list[Point]], routes: int, tries: int) -> tuple[list[float], float]:
    pairs = list(zip(STARTS, ENDS, strict=True))[:routes]
    job = {"size": [WIDTH, HEIGHT], "walls": walls, "pairs": pairs, "tries": tries}
    answer = ask_peer("routes", job)
    return answer["lengths"], answer["seconds"]


def _widened(corners: list[Point]) -> list[Point]:
    area = shapely.Polygon(corners).buffer(reach_onto(0.5), quad_segs=4)
    return [(x, y) for x, y in shapely.orient_polygons(area).exterior.coords[:-1]]


def measure() -> Table:
    lengths, seconds = _peer(outlines(), ROUTES, 3)
    for ours, theirs in zip(_costs(_worlds(["high-wall"], 0.002)), lengths, strict=True):
        assert abs(ours - theirs) < 0.001
    around = _costs(_worlds(["high-wall"], 1))
    widened, _ = _peer([_widened(corners) for corners in outlines()], WIDENED_ROUTES, 1)
    for ours, theirs in zip(around[:WIDENED_ROUTES], widened, strict=True):
        assert abs(ours - theirs) < ROUTE_TOLERANCE
    worlds = _worlds(["high-wall", "high-wall", "woods"], 1)
    for ours, without_woods in zip(_costs(worlds), around, strict=True):
        assert ours < without_woods + ROUTE_TOLERANCE
    rate = ROUTES / best_seconds(lambda: _costs(worlds))
    row = beside("A route among 12 pieces", rate, "extremitypathfinder", ROUTES / seconds)
    return Table(BESIDE, [row])
