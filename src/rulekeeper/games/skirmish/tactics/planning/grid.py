"""The table as a coarse grid, for trial battles: who sees whom, and the ways between cells.

What a kernel finds out about two cells is kept in the grid's tables.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulekeeper.games.skirmish.model.measures import SQUEEZED_RADIUS, TOUCH
from rulekeeper.games.skirmish.space.clearance import clearance
from rulekeeper.games.skirmish.space.terrain import Board
from rulekeeper.games.skirmish.tactics.grounds import scenery_of
from rulekeeper.games.skirmish.tactics.spots import COVERS, HIDES, NO_MERIT, Zones
from rulekeeper.geometry.plane.compiling import Floats, inlined, inner
from rulekeeper.geometry.plane.glimpses import HIDDEN, glimpse, is_screened
from rulekeeper.geometry.plane.hops import leg_between
from rulekeeper.geometry.plane.kernels import norm, toll_on
from rulekeeper.memo import memo

_MOST_CELLS = 1000
_SHIFTS = sorted(((x, y) for x in (0, -0.3, 0.3) for y in (0, -0.3, 0.3)), key=np.linalg.norm)
_STEPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1]
FAR = 1e6


class Grid(NamedTuple):
    size: float
    columns: int
    spots: Floats
    """For each cell, a spot in it where a base can stand, if there is any."""
    neighbors: NDArray[np.int32]
    steps: Floats
    """The cost from each neighbor to the cell."""
    sights: NDArray[np.int8]
    runs: NDArray[np.int8]
    """For each two cells, as `sights`: 0 until it is asked for, and then 1 more than the answer."""
    ways: NDArray[np.float32]
    """The cost to each cell from each other: below 0 until it is asked for."""
    nexts: NDArray[np.int16]
    """The first cell on that way."""
    moves: Zones
    screens: Zones
    depths: Floats
    covers: Zones


@memo(4)
def grid_of(board: Board) -> Grid:
    width, height = board.terrain.width, board.terrain.height
    size = max(1.0, math.sqrt(width * height / _MOST_CELLS))
    columns, rows = math.ceil(width / size), math.ceil(height / size)
    row, column = np.divmod(cells := np.arange(columns * rows), columns)
    going, no_discs = clearance(board, SQUEEZED_RADIUS), np.empty((0, 3))
    spots = centers = (np.column_stack((column, row)) + 0.5) * size
    for shift in reversed(_SHIFTS):
        shifted = centers + np.array(shift) * size
        is_free = np.isfinite(going.no_stopping.tolls(shifted, shifted, no_discs))
        spots = np.where(is_free[:, None], shifted, spots)
    neighbors, steps = [], []
    for across, down in _STEPS:
        x, y = column + across, row + down
        others = np.where((x >= 0) & (x < columns) & (y >= 0) & (y < rows), y * columns + x, cells)
        tolls = going.map.laid_out.tolls(spots[others], spots, no_discs)
        neighbors.append(others)
        steps.append(np.hypot(*(spots[others] - spots).T) + tolls)
    pairs = len(cells), len(cells)
    moves, _, screens, depths, covers, _, _ = scenery_of(board, SQUEEZED_RADIUS, None)
    return Grid(
        size,
        columns,
        spots,
        np.column_stack(neighbors).astype(np.int32),
        np.column_stack(steps),
        np.zeros(pairs, np.int8),
        np.zeros(pairs, np.int8),
        np.full(pairs, -1, np.float32),
        np.zeros(pairs, np.int16),
        moves,
        screens,
        depths,
        covers,
    )


@inlined
def cell_at(grid: Grid, x: float, y: float) -> int:
    column = min(grid.columns - 1, max(0, int(x / grid.size)))
    return min(len(grid.spots) - grid.columns, max(0, int(y / grid.size)) * grid.columns) + column


@inner
def _look(grid: Grid, start: int, end: int) -> int:
    one = grid.spots[start, 0], grid.spots[start, 1], SQUEEZED_RADIUS, 0.0
    two = grid.spots[end, 0], grid.spots[end, 1], SQUEEZED_RADIUS, 1.0
    if glimpse(grid.screens[0], grid.screens[1], grid.depths, grid.spots[:0], one, two) == HIDDEN:
        return HIDES
    return COVERS if is_screened(grid.covers[0], grid.covers[1], one, two, 20 * TOUCH) else NO_MERIT


@inlined
def line_between(grid: Grid, start: int, end: int) -> int:
    """What stands in the way of a shot."""
    if not grid.sights[start, end]:
        grid.sights[start, end] = 1 + _look(grid, start, end)
    return int(grid.sights[start, end] - 1)


@inlined
def is_a_run(grid: Grid, start: int, end: int, work: Floats) -> bool:
    """Whether the straight line pays no toll."""
    if not grid.runs[start, end]:
        spots = grid.spots
        leg = leg_between((spots[start, 0], spots[start, 1]), (spots[end, 0], spots[end, 1]))
        grid.runs[start, end] = 1 + (toll_on(grid.moves[0], grid.moves[1], leg, work) == 0)
    return bool(grid.runs[start, end] == 2)


@inner
def _find_ways(grid: Grid, end: int, ways: NDArray[np.float32]) -> None:
    """Sweeps the table back and forth until nothing gets cheaper."""
    cells, is_settled, way = len(grid.spots), False, 1
    for cell in range(cells):
        # Where no base can stand, a way ends beside the cell.
        gap = norm(
            grid.spots[cell, 0] - grid.spots[end, 0], grid.spots[cell, 1] - grid.spots[end, 1]
        )
        ways[cell], grid.nexts[end, cell] = gap if gap < 1.1 * grid.size else FAR, end
    while not is_settled:
        is_settled, way = True, -way
        for n in range(cells):
            cell = n if way > 0 else cells - 1 - n
            for i in range(grid.neighbors.shape[1] * (ways[cell] < FAR)):
                other, cost = grid.neighbors[cell, i], ways[cell] + grid.steps[cell, i]
                if cost < ways[other] - 0.01:
                    ways[other], grid.nexts[end, other], is_settled = cost, cell, False


@inlined
def way_cost(grid: Grid, start: int, end: int) -> float:
    if grid.ways[end, end] < 0:
        _find_ways(grid, end, grid.ways[end])
    return float(grid.ways[end, start])
