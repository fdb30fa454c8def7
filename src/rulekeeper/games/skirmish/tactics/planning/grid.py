"""The table as a coarse grid, for trial battles: who sees whom, and the ways between cells.

A grid is a record of fixed size, which kernels hand on far more cheaply than a tuple of arrays.
What they find out about two cells is kept in it.
"""

import math
from typing import Any, TypeAlias, get_args

import numpy as np

from rulekeeper.games.skirmish.model.measures import SQUEEZED_RADIUS, TOUCH
from rulekeeper.games.skirmish.model.outlines import region_of
from rulekeeper.games.skirmish.model.world import PlaceToHold
from rulekeeper.games.skirmish.space.clearance import Clearance, clearance
from rulekeeper.games.skirmish.space.contact import Contact
from rulekeeper.games.skirmish.space.terrain import Board, Feature
from rulekeeper.games.skirmish.tactics.grounds import scenery_of
from rulekeeper.games.skirmish.tactics.spots import COVERS, HIDES, NO_MERIT
from rulekeeper.geometry.plane.compiling import Floats, inlined, inner
from rulekeeper.geometry.plane.glimpses import HIDDEN, glimpse, is_screened
from rulekeeper.geometry.plane.hops import leg_between
from rulekeeper.geometry.plane.kernels import FIRST, LAST, clearance_within, norm, toll_on
from rulekeeper.geometry.plane.regions import Zone, Zones
from rulekeeper.memo import memo

_CELLS, _EDGES, _ZONES, _GOALS = 1000, 8192, 1024, 48
"""The most that a grid holds."""
MOST_HAZARDS = 16
_FINE = 4
"""Into so many parts each way a cell is split, to tell where a base fits."""
_SHIFTS = sorted(((x, y) for x in (0, -0.3, 0.3) for y in (0, -0.3, 0.3)), key=np.linalg.norm)
_STEPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1]
_MOVES, _SCREENS, _COVERS, _PLACE = range(4)
FAR = 1e6

Grid: TypeAlias = Any
_GRID = np.dtype(
    [
        *((name, float) for name in ("size", "width", "height")),
        *((name, np.int64) for name in ("columns", "cells", "goal_count", "hazard_count")),
        # For each cell: a spot in it where a base can stand, if any; and the cost from a neighbor.
        ("spots", float, (_CELLS, 2)),
        ("neighbors", np.int32, (_CELLS, len(_STEPS))),
        ("steps", float, (_CELLS, len(_STEPS))),
        ("room", np.int8, (_CELLS * _FINE * _FINE,)),
        # For each part of a cell, 1 more than the row of the hazard there; and how each faces.
        ("hazards", np.int8, (_CELLS * _FINE * _FINE,)),
        ("facings", float, (MOST_HAZARDS, 2)),
        # For each two cells: 0 until it is asked for, and then 1 more than the answer.
        ("sights", np.int8, (_CELLS, _CELLS)),
        ("runs", np.int8, (_CELLS, _CELLS)),
        # The cost to each cell from each other, and the first cell on that way.
        ("has_ways", np.int8, (_CELLS,)),
        ("ways", np.float32, (_CELLS, _CELLS)),
        ("nexts", np.int16, (_CELLS, _CELLS)),
        # Spots on the place to hold.
        ("goals", float, (_GOALS, 2)),
        # The real terrain: the zones of each kind follow each other, from these rows.
        ("firsts", np.int64, (_PLACE + 2,)),
        ("zones", float, (_ZONES, 9)),
        ("edges", float, (_EDGES, 9)),
        ("depths", float, (_ZONES, 2)),
        ("work", float, (2, 4 * _EDGES + 4)),
    ],
    align=True,
)


def hazards_on(board: Board) -> list[Feature]:
    found = [f for f in board.features if not f.moments.isdisjoint(get_args(Contact))]
    return found[:MOST_HAZARDS]


@memo(4)
def grid_of(board: Board, hold: PlaceToHold | None) -> Grid | None:
    """None where the terrain is too intricate."""
    moves, _, screens, depths, covers, _, _ = scenery_of(board, SQUEEZED_RADIUS, None)
    place = Zones.of([Zone(region_of(hold.outline))] if hold else [])
    edges, zones = zip(moves, screens, covers, (place.edges, place.rows), strict=True)
    if sum(map(len, edges)) > _EDGES or sum(map(len, zones)) > _ZONES:
        return None
    grid, going = np.zeros(1, _GRID)[0], clearance(board, SQUEEZED_RADIUS)
    rows = np.concatenate(zones)
    before = np.cumsum([0, *map(len, edges)])[:-1]
    rows[:, [FIRST, LAST]] += np.repeat(before, list(map(len, zones)))[:, None]
    _fill(grid, zones=rows, edges=np.concatenate(edges), depths=depths)
    grid["firsts"] = np.cumsum([0, *map(len, zones)])
    _lay_cells(grid, going, board)
    if hold:
        goals = _spots_on(hold, place, going)
        _fill(grid, goals=goals)
        grid["goal_count"] = len(goals)
    return grid


def _fill(grid: Grid, **tables: Any) -> None:
    for name, rows in tables.items():
        grid[name][: len(rows)] = rows


def _fits(going: Clearance, points: Floats) -> Any:
    return np.isfinite(going.no_stopping.tolls(points, points, np.empty((0, 3))))


def _lattice(columns: int, rows: int, step: float) -> Floats:
    row, column = np.divmod(np.arange(columns * rows), columns)
    points: Floats = (np.column_stack((column, row)) + 0.5) * step
    return points


def _lay_cells(grid: Grid, going: Clearance, board: Board) -> None:
    size, width, height = 1.0, board.terrain.width, board.terrain.height
    while (columns := math.ceil(width / size)) * (rows := math.ceil(height / size)) > _CELLS:
        size *= 1.05
    row, column = np.divmod(cells := np.arange(columns * rows), columns)
    spots = centers = _lattice(columns, rows, size)
    for shift in reversed(_SHIFTS):
        shifted = centers + np.array(shift) * size
        spots = np.where(_fits(going, shifted)[:, None], shifted, spots)
    neighbors, steps = [], []
    for across, down in _STEPS:
        x, y = column + across, row + down
        others = np.where((x >= 0) & (x < columns) & (y >= 0) & (y < rows), y * columns + x, cells)
        tolls = going.map.laid_out.tolls(spots[others], spots, np.empty((0, 3)))
        neighbors.append(others)
        steps.append(np.hypot(*(spots[others] - spots).T) + tolls)
    parts = _lattice(_FINE * columns, _FINE * rows, size / _FINE)
    _fill(grid, spots=spots, room=_fits(going, parts))
    for n, hazard in enumerate(hazards_on(board)):
        zones = Zones.of([Zone(hazard.region, SQUEEZED_RADIUS, math.inf)])
        is_on = np.isinf(zones.tolls(parts, parts, np.empty((0, 3))))
        grid["hazards"][np.flatnonzero(is_on)] = grid["hazard_count"] = n + 1
        grid["facings"][n] = hazard.shapes[0].facing
    _fill(grid, neighbors=np.column_stack(neighbors), steps=np.column_stack(steps))
    grid["size"], grid["width"], grid["height"] = size, width, height
    grid["columns"], grid["cells"] = columns, len(cells)


def _spots_on(hold: PlaceToHold, place: Zones, going: Clearance) -> Floats:
    left, top, right, bottom = hold.outline.box
    rim = 0.8 * SQUEEZED_RADIUS
    across = (np.linspace(low - rim, high + rim, 9) for low, high in ((left, right), (top, bottom)))
    points = np.stack(np.meshgrid(*across), axis=-1).reshape(-1, 2)
    is_on = [bool(place.near((x, y), rim + TOUCH)) for x, y in points.tolist()]
    spots: Floats = points[is_on & _fits(going, points)]
    return spots[:: 1 + len(spots) // _GOALS]


@inlined
def _rows(grid: Grid, kind: int) -> slice:
    return slice(grid.firsts[kind], grid.firsts[kind + 1])


@inlined
def cell_at(grid: Grid, x: float, y: float) -> int:
    column = min(grid.columns - 1, max(0, int(x / grid.size)))
    return int(min(grid.cells - grid.columns, max(0, int(y / grid.size)) * grid.columns) + column)


@inlined
def _part_at(grid: Grid, x: float, y: float) -> int:
    """Of a cell; -1 off the table."""
    if not (0 < x < grid.width and 0 < y < grid.height):
        return -1
    return int(int(_FINE * y / grid.size) * _FINE * grid.columns + int(_FINE * x / grid.size))


@inlined
def has_room(grid: Grid, x: float, y: float) -> bool:
    """Whether the terrain lets a base stand there."""
    part = _part_at(grid, x, y)
    return bool(part >= 0 and grid.room[part] > 0)


@inlined
def hazard_at(grid: Grid, x: float, y: float) -> int:
    """Its row; -1 if there is none."""
    return int(grid.hazards[max(0, _part_at(grid, x, y))] - 1)


@inner
def is_on_place(grid: Grid, x: float, y: float, radius: float) -> bool:
    place, onto = grid.zones[_rows(grid, _PLACE)], radius - TOUCH
    return len(place) > 0 and clearance_within(grid.edges[:], place[0], x, y, onto) < onto


@inner
def _look(grid: Grid, start: int, end: int) -> int:
    one = grid.spots[start, 0], grid.spots[start, 1], SQUEEZED_RADIUS, 0.0
    two = grid.spots[end, 0], grid.spots[end, 1], SQUEEZED_RADIUS, 1.0
    edges, no_discs = grid.edges[:], grid.spots[:0]
    if (
        glimpse(edges, grid.zones[_rows(grid, _SCREENS)], grid.depths[:], no_discs, one, two)
        == HIDDEN
    ):
        return HIDES
    return (
        COVERS
        if is_screened(edges, grid.zones[_rows(grid, _COVERS)], one, two, 20 * TOUCH)
        else NO_MERIT
    )


@inlined
def line_between(grid: Grid, start: int, end: int) -> int:
    """What stands in the way of a shot."""
    if not grid.sights[start, end]:
        grid.sights[start, end] = 1 + _look(grid, start, end)
    return int(grid.sights[start, end] - 1)


@inner
def _is_free(grid: Grid, start: int, end: int) -> bool:
    spots = grid.spots
    leg = leg_between((spots[start, 0], spots[start, 1]), (spots[end, 0], spots[end, 1]))
    return toll_on(grid.edges[:], grid.zones[_rows(grid, _MOVES)], leg, grid.work[:]) == 0


@inlined
def is_a_run(grid: Grid, start: int, end: int) -> bool:
    """Whether the straight line pays no toll."""
    if not grid.runs[start, end]:
        grid.runs[start, end] = 1 + _is_free(grid, start, end)
    return bool(grid.runs[start, end] == 2)


@inner
def _find_ways(grid: Grid, end: int) -> None:
    """Sweeps the table back and forth until nothing gets cheaper."""
    ways, spots, is_settled, way = grid.ways[end], grid.spots, False, 1
    for cell in range(grid.cells):
        # Where no base can stand, a way ends beside the cell.
        gap = norm(spots[cell, 0] - spots[end, 0], spots[cell, 1] - spots[end, 1])
        ways[cell], grid.nexts[end, cell] = gap if gap < 1.1 * grid.size else FAR, end
    while not is_settled:
        is_settled, way = True, -way
        for n in range(grid.cells):
            cell = n if way > 0 else grid.cells - 1 - n
            for i in range(grid.neighbors.shape[1] * (ways[cell] < FAR)):
                other, cost = grid.neighbors[cell, i], ways[cell] + grid.steps[cell, i]
                if cost < ways[other] - 0.01:
                    ways[other], grid.nexts[end, other], is_settled = cost, cell, False
    grid.has_ways[end] = 1


@inlined
def way_cost(grid: Grid, start: int, end: int) -> float:
    if not grid.has_ways[end]:
        _find_ways(grid, end)
    return float(grid.ways[end, start])
