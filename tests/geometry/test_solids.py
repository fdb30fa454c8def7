"""Areas, room and sight, against brute force."""

import itertools
import math
import random

import numpy as np
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy import ndimage

from rulekeeper.geometry.solids.footing import Footing
from rulekeeper.geometry.solids.layout import Layout
from rulekeeper.geometry.solids.shapes import Prism, circle, huddles, rectangle
from rulekeeper.geometry.solids.sight import first_in_the_way, sighting
from rulekeeper.geometry.solids.trails import Trails

YARD = rectangle(0, 0, 30, 20)
seeded = settings(derandomize=True, deadline=None, max_examples=60)


def tenths(low, high):
    return st.integers(round(low * 10), round(high * 10)).map(lambda n: n / 10)


def ell(x, y, size):
    return ((x, y), (x + size, y + 1), (x + size, y + 2), (x + 1, y + 1.5), (x + 0.5, y + size + 2))


outlines = st.one_of(
    st.builds(rectangle, tenths(6, 20), tenths(-2, 15), tenths(0.2, 4), tenths(1, 14)),
    st.builds(circle, tenths(8, 22), tenths(2, 18), tenths(0.3, 3)),
    st.builds(ell, tenths(6, 18), tenths(2, 12), tenths(2, 6)),
)
prisms = st.lists(st.builds(Prism, outlines, tenths(0.5, 7), st.booleans()), min_size=1, max_size=4)
west, east = st.tuples(tenths(2, 4), tenths(2, 18)), st.tuples(tenths(26, 28), tenths(2, 18))


def share_by_rays(solids, eye, foot, width, height, columns=120, rows=120):
    """Casts a grid of rays, and tests each where it enters and leaves each prism."""
    dx, dy = np.subtract(foot[:2], eye[:2]) / math.dist(eye[:2], foot[:2])
    across = ((np.arange(columns) + 0.5) / columns - 0.5) * width
    heights = foot[2] + (np.arange(rows) + 0.5) / rows * height
    rays = shapely.linestrings([[eye[:2], (foot[0] - dy * u, foot[1] + dx * u)] for u in across])
    hidden = np.zeros((columns, rows), bool)
    for solid in solids:
        inside = shapely.intersection(rays, shapely.Polygon(solid.outline))
        for point, ray in zip(*shapely.get_coordinates(inside, return_index=True), strict=True):
            along = math.dist(point, eye[:2]) / rays[ray].length
            hidden[ray] |= eye[2] + (heights - eye[2]) * along < solid.height
    return 1 - hidden.mean()


@seeded
@given(prisms, west, east, tenths(0, 5), tenths(0, 5), tenths(2, 6), tenths(2, 6))
def test_the_visible_share_agrees_with_rays(solids, here, there, near, far, width, height):
    solids = [*solids, Prism(rectangle(0, 0, 5, 20), near), Prism(rectangle(25, 0, 5, 20), far)]
    eye, foot = (*here, near + 3), (*there, far)
    share = sighting(Layout([YARD], solids), eye, foot, width, height).share
    assert share == pytest.approx(share_by_rays(solids, eye, foot, width, height), abs=0.01)


def test_a_line_meets_the_nearest_prism_that_is_tall_enough():
    walls = [Prism(rectangle(x, 0, 1, 20), top) for x, top in ((20, 9), (5, 3), (10, 9))]
    assert first_in_the_way(Layout([YARD], walls), (0, 5, 3), (30, 5, 8)) == 2
    assert first_in_the_way(Layout([YARD], walls), (0, 5, 3), (9, 5, 8)) is None


@seeded
@given(prisms, st.tuples(tenths(0.05, 29), tenths(0.05, 19)))
def test_areas_tile_their_zone_at_the_highest_standable_surface(solids, point):
    layout, point = Layout([YARD], solids), (point[0] + 0.013, point[1] + 0.017)
    assert sum(area.shape.area for area in layout.areas) == pytest.approx(600, abs=1e-2)
    under = [
        s.height
        for s in solids
        if s.standable and shapely.Polygon(s.outline).covers(shapely.Point(point))
    ]
    assert layout.areas[layout.area_at(point)].level == max(under, default=0)


def slides(shapes, discs, radius, start, end):
    """A flood fill of the base's center over a fine grid."""
    xs, ys = np.meshgrid(np.arange(0, 30.01, 0.1), np.arange(0, 20.01, 0.1), indexing="ij")
    free = (np.minimum(xs, 30 - xs) >= radius) & (np.minimum(ys, 20 - ys) >= radius)
    for shape in shapes:
        free &= ~shapely.contains_xy(shape.buffer(radius), xs, ys)
    for x, y, size in discs:
        free &= np.hypot(xs - x, ys - y) >= radius + size
    labels = ndimage.label(free)[0]
    first, last = (labels[round(x * 10), round(y * 10)] for x, y in (start, end))
    return bool(first and first == last)


@settings(seeded, max_examples=50)
@given(
    st.lists(outlines, max_size=2),
    tenths(8, 16),
    st.lists(st.tuples(tenths(11, 19), tenths(12, 18.5)), max_size=2),
    west,
    east,
)
def test_going_round_agrees_with_a_flood_fill(blocks, length, others, start, end):
    solids = [Prism(outline, 2, False) for outline in [*blocks, rectangle(15, 0, 1, length)]]
    shapes, discs = [shapely.Polygon(s.outline) for s in solids], tuple((*at, 1.5) for at in others)
    # Near misses are the grid's to lose, and are tested exactly elsewhere.
    tight, loose = (slides(shapes, discs, radius, start, end) for radius in (1.6, 1.45))
    assume(tight == loose)
    footing = Footing(Layout([YARD], solids), 1.5)
    closers = footing.closers(discs).get(0, ())
    rooms = [footing.room_near(0, point, closers) for point in (start, end)]
    way = footing.passage(0, 0).cheapest(*rooms, lambda crossing: 1)
    assert (way == ()) == tight


@seeded
@given(prisms, tenths(0.5, 3))
def test_every_spot_has_room_for_the_base(solids, radius):
    layout = Layout([YARD], solids)
    footing = Footing(layout, radius)
    for index, floor in enumerate(footing.floors):
        ground = layout.open_part(shapely.union_all([layout.areas[a].shape for a in floor.areas]))
        for room in footing.rooms(index):
            points = shapely.points(room.spots)
            assert shapely.contains(ground, points).all()
            assert shapely.distance(ground.boundary, points).min() >= radius - 0.004


def test_the_last_free_place_is_found_though_no_spot_is_free():
    (room,) = Footing(Layout([rectangle(0, 0, 20, 3)], []), 1.5).rooms(0)
    bases = [(x, 1.5, 1.5) for x in (2, 5.2, 11.2, 14.5, 18)]
    assert room.free_spot(tuple(bases)) == pytest.approx((8.2, 1.5), abs=0.01)
    bases[2] = (11.18, 1.5, 1.5)
    assert room.free_spot(tuple(bases)) is None


def test_a_trail_takes_the_short_way_round_a_wall():
    wall = shapely.box(9, 0, 11, 14)
    trail = Trails(shapely.box(0, 0, 20, 20), [wall], 1.5).between((3, 3), (17, 3))
    line = shapely.LineString([(3, 3), *trail])
    assert line.distance(wall) > 0.8
    assert line.length < 2 * math.dist((3, 3), (8, 15.2)) + 5


def test_huddles_are_all_the_pairs_that_are_close():
    chance = random.Random(1)
    discs = [
        (chance.uniform(0, 30), chance.uniform(0, 30), chance.uniform(1, 3)) for _ in range(30)
    ]
    close = {
        (i, j)
        for (i, a), (j, b) in itertools.combinations(enumerate(discs), 2)
        if math.dist(a[:2], b[:2]) < a[2] + b[2] + 3
    }
    assert {tuple(sorted(pair)) for pair in huddles(discs, 3)} == close
