"""Bit masks against plain sets, scipy and shapely."""

import itertools

import numpy as np
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import shortest_path

from rulekeeper.geometry.squares import EIGHT_WAYS, Grid, king_steps, rects_of, squares_in

AREA = (-2, -1, 6, 5)
SQUARES = squares_in(AREA)
some_squares = st.sets(st.sampled_from(SQUARES), max_size=9)
quick = settings(derandomize=True, max_examples=40, deadline=None)


@quick
@given(some_squares)
def test_rectangles_and_masks_hold_just_their_squares(squares):
    rects = rects_of(squares)
    assert sorted(square for rect in rects for square in squares_in(rect)) == sorted(squares)
    grid = Grid(rects)
    assert set(grid.squares(grid.clear)) == squares


@quick
@given(some_squares)
def test_a_flood_finds_the_shortest_ways_that_cut_no_corner(rocks):
    rocks = rocks - {SQUARES[0]}
    grid = Grid([AREA], rocks)

    def linked(a, b):
        return king_steps(a, b) == 1 and rocks.isdisjoint([a, b, (a[0], b[1]), (b[0], a[1])])

    oracle = shortest_path(np.array([[int(linked(a, b)) for b in SQUARES] for a in SQUARES]))[0]
    lanes = [(way, grid.uncut[way]) for way in EIGHT_WAYS.directions]
    layers = grid.flood(grid.bit(SQUARES[0]), lanes)
    for square, steps in zip(SQUARES, oracle, strict=True):
        path = grid.path(layers, lanes, square)
        assert (float("inf") if path is None else len(path)) == steps
        assert all(linked(a, b) for a, b in itertools.pairwise([SQUARES[0], *(path or ())]))


def test_a_line_passes_inside_just_the_squares_that_shapely_finds():
    grid = Grid([AREA])
    for a, b in itertools.product(SQUARES[:8], SQUARES[8:]):
        segment = shapely.LineString([(x + 0.5, y + 0.5) for x, y in (a, b)])
        boxes = {(x, y): shapely.box(x, y, x + 1, y + 1) for x, y in SQUARES}
        inside = {s for s, box in boxes.items() if segment.intersection(box).length > 1e-9}
        assert set(grid.squares(grid.line(a, b))) == inside - {a, b}


def test_a_line_grazes_a_walls_end_and_stops_at_a_joint():
    upper, lower = ((0, 0), (1, 0)), ((0, 1), (1, 1))
    assert Grid([(0, 0, 2, 2)], walls=[upper]).line((0, 0), (1, 1)) == 0
    assert Grid([(0, 0, 2, 2)], walls=[upper, lower]).line((0, 0), (1, 1)) is None


def test_a_flood_goes_no_farther_from_a_stop():
    grid = Grid([(0, 0, 5, 1)])
    lanes = [((1, 0), grid.open[1, 0])]
    assert len(grid.flood(grid.bit((0, 0)), lanes, stops=grid.mask([(0, 0), (2, 0)]))) == 3


def test_one_sees_past_an_edge_only_through_that_edge():
    grid = Grid([(0, 0, 5, 3)])
    assert grid.sees_past((2, 2), (2, 0), (2, -1))
    assert grid.sees_past((1, 0), (2, 0), (2, -1))
    assert not grid.sees_past((0, 0), (2, 0), (2, -1))


@quick
@given(st.sets(st.sampled_from(squares_in((-4, -3, 10, 9)))))
def test_a_mask_of_any_size_lists_its_squares_in_reading_order(squares):
    grid = Grid([(-2, -1, 6, 5)])
    mask, in_order = grid.mask([*squares, (99, 0)]), sorted(squares, key=lambda s: s[::-1])
    assert list(grid.squares(mask)) == in_order
    assert [grid.nth(mask, index) for index in range(len(squares))] == in_order


@quick
@given(some_squares)
def test_a_short_flood_is_the_same_far_down_a_large_grid(rocks):
    def layers(*more_floor):
        grid = Grid([AREA, *more_floor], rocks)
        lanes = [(way, grid.uncut[way]) for way in EIGHT_WAYS.directions]
        found = grid.flood(grid.bit(SQUARES[-1]), lanes, 3, stops=grid.bit(SQUARES[-2]))
        return [set(grid.squares(layer)) for layer in found]

    assert layers((-90, -90, 1, 1)) == layers()


@quick
@given(some_squares)
def test_no_line_leaves_its_region(rocks):
    grid = Grid([AREA], rocks, [((0, y), (1, y)) for y in range(-1, 3)])
    for a, b in itertools.product(set(SQUARES) - rocks, SQUARES):
        assert grid.line(a, b) is None or grid.region(a) & grid.bit(b)
