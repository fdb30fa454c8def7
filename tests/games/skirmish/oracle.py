"""A slow planner and pricer on shapely, which share no code with ours, and tables to try them on.

The planner runs A* over the corners of finely buffered outlines. Every route that it finds is a
real one, so no cheapest route costs more than its answer.
"""

import heapq
import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity

from tests.games.skirmish.battle import ana, blue, red

SIZE = (16, 12)
TOLLS = {
    "high-wall": (math.inf, 0),
    "quagmire": (math.inf, 0),
    "low-wall": (2, 0),
    "row-of-headstones": (1, 0),
    "woods": (2, 0),
    "hill": (1, 0),
    "boulder-piles": (2, 2),
}
BY_THE_CENTER = ("hill", "boulder-piles")
FINE = 64
MARGIN = 0.002


def random_outline(chance, snap):
    def number(low, high):
        value = chance.uniform(low, high)
        return max(0.5, round(value * 2) / 2) if snap else value

    x, y = number(3, SIZE[0] - 3), number(2, SIZE[1] - 2)
    form = chance.choice(["rect", "rect", "circle", "hook"])
    if form == "circle":
        return {"circle": [x, y, number(0.3, 2)]}
    width, height = number(0.2, 3), number(0.2, 8)
    corners = [(0, 0), (width, 0), (width, height), (0, height)]
    if form == "hook":
        corners = [(0, 0), (4, 0), (4, 3.5), (3.5, 3.5), (3.5, 0.5), (1, 1), (1, 3), (0, 4)]
    shape = shapely.Polygon(corners)
    shape = affinity.rotate(shape, 90 * chance.randrange(4) if snap else chance.uniform(0, 360))
    left, top, right, bottom = shape.bounds
    dx, dy = x - round((left + right) / 2), y - round((top + bottom) / 2)
    return {"polygon": [[px + dx, py + dy] for px, py in shape.exterior.coords[:-1]]}


def area(piece):
    if "circle" in piece:
        return shapely.Point(piece["circle"][:2]).buffer(piece["circle"][2], quad_segs=4 * FINE)
    return shapely.Polygon(piece["polygon"])


def random_table(chance, pieces=5, kinds=tuple(TOLLS)):
    """Terrain, figures (Ana first) and a free spot. Half the tables are full of exact fits."""
    snap, terrain, table = chance.random() < 0.5, [], shapely.box(0, 0, *SIZE)
    while len(terrain) < pieces:
        piece = {"kind": chance.choice(kinds), **random_outline(chance, snap)}
        alike = [area(p) for p in terrain if p["kind"] == piece["kind"]]
        # Heights of one kind that overlap may be one level or two, which is not the point here.
        stacked = piece["kind"] in BY_THE_CENTER and any(area(piece).dwithin(a, 0.1) for a in alike)
        if table.covers(area(piece).centroid.buffer(1)) and not stacked:
            terrain.append(piece)
    taken = [area(piece) for piece in terrain if TOLLS[piece["kind"]][0] == math.inf]

    def free_spot(base):
        while True:
            spot = [chance.uniform(base / 2, side - base / 2) for side in SIZE]
            spot = [round(v * 2) / 2 for v in spot] if snap else spot
            disc = shapely.Point(spot).buffer(base / 2 - 0.005)
            if table.covers(disc) and not any(disc.intersects(thing) for thing in taken):
                taken.append(disc)
                return spot

    base = chance.choice([1, 1, 1, 0.5, 2])
    figures = [ana(*free_spot(base), base=base)]
    goal = free_spot(base)
    figures += [blue("orc", *free_spot(1)), blue("imp", *free_spot(1)), red("bo", *free_spot(1))]
    return terrain, figures, goal


class Zone(NamedTuple):
    shape: shapely.Geometry
    reach: float
    enter: float
    leave: float = 0
    kind: str = ""

    def grown(self, more, quad_segs=FINE):
        """Part by part, since the buffer of their union can lose a small hole."""
        parts = shapely.get_parts(self.shape)
        grown = shapely.union_all(shapely.buffer(parts, self.reach + more, quad_segs=quad_segs))
        shapely.prepare(grown)
        return grown


def zones_of(terrain, figures):
    radius = figures[0]["base"] / 2
    beyond = shapely.box(-5, -5, SIZE[0] + 5, SIZE[1] + 5) - shapely.box(0, 0, *SIZE)
    zones = [Zone(beyond, radius - 0.01, math.inf)]
    for kind, tolls in TOLLS.items():
        reach = min(radius, 0.5) if tolls[0] == math.inf else radius
        shapes = [area(piece) for piece in terrain if piece["kind"] == kind]
        joined = shapely.union_all([shape.buffer(0.005) for shape in shapes])
        for group in shapely.get_parts(joined):
            piece = shapely.GeometryCollection([each for each in shapes if each.intersects(group)])
            zones.append(Zone(piece, 0 if kind in BY_THE_CENTER else reach - 0.01, *tolls, kind))
    enemies = [shapely.Point(figure["at"]) for figure in figures if figure["side"] == "blue"]
    return zones + [Zone(enemy, radius + 0.49, math.inf) for enemy in enemies]


def _crossings(shape, start, ends):
    """How often each leg from the start enters a shape, and leaves it."""
    legs = shapely.linestrings(np.stack([np.broadcast_to(start, ends.shape), ends], axis=1))
    spans = np.zeros(len(ends))
    hit = shapely.intersects(shape, legs)
    spans[hit] = shapely.get_num_geometries(shapely.intersection(legs[hit], shape))
    return spans - shapely.contains_xy(shape, *start), spans - shapely.contains_xy(shape, *ends.T)


def cheapest(terrain, figures, goals):
    """The cost to the cheapest of some points, if every entry to woods but the first is paid."""
    start, goals = np.array(figures[0]["at"], dtype=float), np.array(goals, dtype=float)
    zones, nodes, paid = [], [start[None], goals], 0
    for zone in zones_of(terrain, figures):
        # A center that is exactly on an outline is outside it.
        shape = zone.grown(-1e-4)
        if zone.kind == "woods" and shapely.contains_xy(shape, *start):
            paid += zone.enter
            continue
        zones.append((zone, shape))
        for side in (1,) if zone.enter == math.inf else (1, -1):
            outline = zone.grown(side * 2 * MARGIN).simplify(MARGIN)
            nodes.append(shapely.get_coordinates(outline))
    nodes = np.concatenate(nodes)
    guess = np.hypot(*(nodes[:, None] - goals[None]).T).min(axis=0)
    best, done = np.full(len(nodes), math.inf), np.zeros(len(nodes), dtype=bool)
    best[0], queue = paid, [(0, 0)]
    while queue:
        node = heapq.heappop(queue)[1]
        if done[node]:
            continue
        if 1 <= node <= len(goals):
            return best[node]
        done[node] = True
        costs = best[node] + np.hypot(*(nodes - nodes[node]).T)
        for zone, shape in zones:
            live = np.flatnonzero((costs < best) & ~done)
            if zone.enter == math.inf:
                legs = np.stack([np.broadcast_to(nodes[node], (len(live), 2)), nodes[live]], axis=1)
                costs[live[shapely.intersects(shape, shapely.linestrings(legs))]] = math.inf
            elif len(live):
                enters, leaves = _crossings(shape, nodes[node], nodes[live])
                costs[live] += zone.enter * enters + zone.leave * leaves
        for other in np.flatnonzero((costs < best) & ~done):
            best[other] = costs[other]
            heapq.heappush(queue, (costs[other] + guess[other], other))
    return math.inf


def price_range(terrain, figures, path):
    """The least and the most that a path can cost, however its near things are called."""
    line = shapely.LineString([figures[0]["at"], *path])
    points = shapely.get_coordinates(line.segmentize(MARGIN))
    least = most = line.length
    for zone in zones_of(terrain, figures):
        surely, maybe = (shapely.contains_xy(zone.grown(m), *points.T) for m in (-MARGIN, MARGIN))
        if zone.enter == math.inf or zone.kind == "woods":
            least += zone.enter if surely.any() else 0
            most += zone.enter if maybe.any() and zone.enter < math.inf else 0
            continue
        steps = np.diff(surely[surely | ~maybe].astype(int))
        toll = zone.enter * (steps > 0).sum() + zone.leave * (steps < 0).sum()
        doubtful = maybe & ~surely
        crossings = np.count_nonzero(steps)
        doubts = np.count_nonzero(np.diff(doubtful.astype(int), prepend=0) > 0)
        least += toll
        most += toll + (zone.enter + zone.leave) * max(0, doubts - crossings)
    return least, most
