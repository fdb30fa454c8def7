"""Exact regions against shapely, and the planner on shapes whose answers are known."""

import math
import random
import sys
from itertools import pairwise

import numba
import numpy as np
import pytest
import shapely

from rulekeeper.geometry.plane import compiling, kernels
from rulekeeper.geometry.plane.goals import goals_on
from rulekeeper.geometry.plane.legs import ALLOWED_EXCESS
from rulekeeper.geometry.plane.planner import Map, Routes
from rulekeeper.geometry.plane.regions import Region, Zone, Zones, combined, table, welded
from rulekeeper.geometry.plane.tracks import (
    arc,
    length_of,
    path_between,
    path_length,
    straight,
)


def square(x, y, width=1, height=1):
    return Region.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])


def random_layers(chance):
    """Whole numbers, so that edges coincide and circles touch. The last layer cuts away."""
    layers, area = [], shapely.Polygon()
    for adds in (True, True, True, False):
        x, y, size = chance.randrange(2, 7), chance.randrange(2, 7), chance.randrange(1, 4)
        if chance.random() < 0.4:
            region = Region.circle((x, y), size)
            shape = shapely.Point(x, y).buffer(size, quad_segs=256)
        else:
            region, shape = square(x, y, size, 2), shapely.box(x, y, x + size, y + 2)
        layers.append((region, adds))
        area = area | shape if adds else area - shape
    return (combined(layers), area) if area.area > 0.01 else random_layers(chance)


@pytest.mark.parametrize("seed", range(40))
def test_clearance_from_a_combined_region_agrees_with_shapely(seed):
    chance = random.Random(seed)
    region, area = random_layers(chance)
    zones = Zones.of([Zone(region)])
    for _ in range(40):
        point = shapely.Point(chance.uniform(0, 10), chance.uniform(0, 10))
        expected = area.boundary.distance(point) * (-1 if area.contains(point) else 1)
        # Beside a point where two outlines touch, a polygon strays from its circle for longer.
        assert zones.near((point.x, point.y), 99)[0][1] == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("seed", range(40))
def test_the_stretch_of_a_leg_or_arc_within_reach_agrees_with_shapely(seed):
    chance = random.Random(seed)
    region, area = random_layers(chance)
    reach = chance.choice([0, 0.49, 1])
    start, end = ((chance.uniform(0, 10), chance.uniform(0, 10)) for _ in range(2))
    lines = [
        shapely.LineString([start, end]),
        shapely.Point(start).buffer(2, quad_segs=256).boundary,
    ]
    for track, line in zip([straight(start, end), arc(start, 2)], lines, strict=True):
        found = sum(high - low for *_, low, high in Zones.of([Zone(region, reach)]).survey([track]))
        expected = line.intersection(area.buffer(reach, quad_segs=256)).length
        assert found == pytest.approx(expected, abs=0.02)


def test_abutting_regions_are_welded_with_no_edge_at_the_joint():
    regions = welded([square(0, 0), square(5, 5), square(1, 0.5)])
    assert [sum(map(length_of, region.edges)) for region in regions] == [7, 4]


def test_a_stretch_of_a_path_can_run_backward():
    assert path_between([(0, 0), (2, 0), (2, 2)], 3, 1) == ((2, 1), (2, 0), (1, 0))


def cheapest(zones, start, end, discs=()):
    routes = Routes(Map(zones), start, table(discs, 3))
    way = routes.cheapest(straight(end, end))
    return way and (way.cost, path_length([start, *way.path]))


def test_the_way_around_a_circle_is_two_tangents_and_an_arc():
    exact = 2 * math.sqrt(36 - 9) + 3 * 2 * math.asin(3 / 6)
    wall = Zone(Region.circle((6, 0), 2), 1, math.inf)
    for cost, length in (
        cheapest([wall], (0, 0), (12, 0)),
        cheapest([], (0, 0), (12, 0), [(6, 0, 3)]),
    ):
        assert cost == pytest.approx(exact, abs=1e-5)
        assert exact < length < exact + ALLOWED_EXCESS


def test_a_long_winding_route_stays_within_the_allowed_excess():
    baffles = [Zone(square(3 * n, -50 + 49 * (n % 2), 0.1, 51), 1, math.inf) for n in range(30)]
    walls = [Zone(square(-5, y, 100, 1), 1, math.inf) for y in (-10, 10)]
    cost, length = cheapest(baffles + walls, (-2, 0), (90, 0))
    assert 150 < cost < length < cost + ALLOWED_EXCESS


@pytest.mark.parametrize(("toll", "expected"), [(1, 11), (5, 2 * math.hypot(4, 4) + 2)])
def test_a_toll_is_paid_or_skirted_whichever_is_cheaper(toll, expected):
    zone = Zone(square(4, -4, 2, 8), -1e-6, toll)
    assert cheapest([zone], (0, 0), (10, 0))[0] == pytest.approx(expected)


def test_a_walled_in_point_has_no_route():
    corners = [(0, 0), (4, 0), (4, 4), (0, 4), (0, 0)]
    sides = [
        square(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1)
        for a, b in pairwise(corners)
    ]
    assert (
        cheapest([Zone(ring, -1e-6, math.inf) for ring in welded(sides)], (-3, 2), (2, 2)) is None
    )


@pytest.mark.parametrize("seed", range(15))
def test_a_search_aimed_at_a_far_goal_finds_what_a_search_all_around_does(seed):
    chance = random.Random(seed)
    blocks = [
        square(chance.uniform(3, 35), chance.uniform(-12, 6), chance.uniform(0.2, 2), 6)
        for _ in range(20)
    ]
    fixed = Map([Zone(block, 0.5, chance.choice([1, 2, math.inf])) for block in blocks])
    points = np.array([(40.0, 0.0), (-40.0, 0.0), (0.0, 40.0), (0.0, -40.0)])
    aimed = Routes(fixed, (0, 0)).cheapest(straight((40, 0), (40, 0)))
    assert aimed.cost == pytest.approx(Routes(fixed, (0, 0)).costs(points, 1000)[0])


@pytest.mark.parametrize("seed", range(40))
def test_a_disc_leaves_the_same_goals_on_a_track_as_a_round_wall(seed):
    chance = random.Random(seed)
    x, y, size, radius = (chance.uniform(0.1, 2) for _ in range(4))
    bent = arc((0.0, 0.0), radius, chance.uniform(-7, 7), chance.uniform(-math.tau, math.tau))
    wall, none = Zones.of([Zone(Region.circle((x, y), size), 0, math.inf)]), Zones.of([])
    for track in (bent, straight(bent[0:2], bent[2:4])):
        by_disc = goals_on(none.edges, none.rows, table([(x, y, size)], 3), track, 1e-5)
        assert by_disc == pytest.approx(goals_on(wall.edges, wall.rows, table([], 3), track, 1e-5))
        assert all(math.dist(goal[:2], (x, y)) > size for goal in by_disc[1:])


def test_the_rectangle_of_what_lies_beyond_it_rules_out_only_what_the_edges_do():
    chance, beyond = random.Random(0), Region.beyond(6.0, 4.0)
    unboxed = Region(beyond.edges, (-99, -99, 99, 99))
    quick, whole = (Zones.of([Zone(region, 0.5)]) for region in (beyond, unboxed))
    for _ in range(300):
        start, end = ((chance.randrange(-1, 14) / 2, chance.randrange(-1, 10) / 2) for _ in "ab")
        tracks = [straight(start, end), arc(start, chance.randrange(1, 4) / 2)]
        assert quick.survey(tracks) == whole.survey(tracks)
        assert quick.near(start, 1.0) == whole.near(start, 1.0)


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_compiling_is_announced_once_and_only_at_a_terminal(at_a_terminal, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: at_a_terminal)
    compiling._give_notice.cache_clear()
    assert numba.njit(lambda: 1)() == 1
    assert capsys.readouterr().err == "", "that was someone else's function"
    for _ in range(2):
        assert numba.njit(kernels.norm.py_func)(3.0, 4.0) == 5
    assert capsys.readouterr().err == (f"{compiling.NOTICE}\n" if at_a_terminal else "")
