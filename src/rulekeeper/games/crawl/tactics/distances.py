"""How far every square is from a goal, for a figure that will open doors and leap holes."""

from bisect import bisect_left
from itertools import accumulate, compress, count, zip_longest
from operator import or_
from typing import NamedTuple

from msgspec import Struct

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.model.equipment import stat
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.doors import carried_by
from rulekeeper.games.crawl.movement.leap import leap_objections
from rulekeeper.games.crawl.space.routes import lanes_for, room_for
from rulekeeper.games.crawl.tactics.fighters import for_any_table
from rulekeeper.games.crawl.tactics.places import shunned
from rulekeeper.geometry.squares import ORTHOGONAL, Grid, Lane, Square, step
from rulekeeper.memo import memo

FAR = 10_000
_LONGEST_LEAP = 4
_A_DETOUR = 24
"""The steps that a figure adds to its way to keep out of a harmful place."""
_LEAP_TOLL = 5
"""In steps: a leap takes a whole move, and the walk to the brink cuts another short."""
_RISK_TOLLS = {"pit": 10, "fate": 12, "life": 240}
"""The steps that a hero would walk to avoid a sure failure, by what it would cost him."""
_WALKER = Figure("", "", HEROES, hero=True)
_GIANT = replace(_WALKER, traits=("large",))


class Crossing(NamedTuple):
    brink: Square
    landing: Square
    deadly: bool


class Way(Struct, frozen=True):
    """The squares that lie 0, 1, 2... steps from a goal, and the leaps that shorten it."""

    layers: list[int]
    leaps: tuple[Crossing, ...] = ()
    shuns: int = 0
    """The squares that it goes round."""

    def depth(self, squares: int) -> int:
        return next(compress(count(), map(squares.__and__, self.layers)), FAR)

    def nearest(self, squares: int, least: int = 0, most: int = FAR) -> int:
        """Those of the squares that are nearest the goal, within these depths."""
        return next(filter(None, map(squares.__and__, self.layers[least : most + 1])), 0)


@memo(256)
def open_lanes(rules: Rules, board: Board, large: bool) -> list[Lane]:
    """The steps that could be taken if every unlocked door were open and no model in the way."""
    shut = any(not d.open and all(s in board.section_at for s in d.between) for d in board.doors)
    world = World(rules, replace(board, doors=board.locked_doors) if shut else board)
    return lanes_for(world, _GIANT if large else _WALKER)


@memo(64)
def _crossings(rules: Rules, board: Board) -> tuple[Crossing, ...]:
    grid, world, found = board.grid, World(rules, board), []
    for way in ORTHOGONAL:
        for brink in grid.squares(board.footing & grid.back(board.holes, way)):
            line = [step(brink, way, n) for n in range(2, _LONGEST_LEAP + 1)]
            landing = next((s for s in line if not grid.bit(s) & board.holes), line[-1])
            lands = grid.bit(landing) & board.footing
            if lands and not leap_objections(world, replace(_WALKER, at=brink), landing):
                found.append(Crossing(brink, landing, step(brink, way) in board.chasms))
    return tuple(found)


def slip_chance(world: World, figure: Figure) -> float:
    """The chance of failing a Speed test."""
    return 1 - min(12, max(0, stat(world, figure, "speed"))) / 12


def way_to(world: World, figure: Figure, goal: int, until: int = 0, leaps: bool = True) -> Way:
    """With `until`, the way goes only as far as the first of those squares."""
    board, tolls = world.board, None
    if leaps and board.holes and figure.hero and not figure.large:
        slips, stake = slip_chance(world, figure), "fate" if figure.fate else "life"
        pit, chasm = (_LEAP_TOLL + round(slips * _RISK_TOLLS[risk]) for risk in ("pit", stake))
        tolls = pit, chasm
    start = goal & room_for(world, figure, board.footing)
    if board.locked_doors:
        holders = world.figures if figure.in_party and not world.combat else (figure,)
        board = _unlocked(board, carried_by(world, (f for f in holders if f.side == figure.side)))
    way = (_way_to_here if until else _whole_way)(
        for_any_table(world.rules), board, figure.large, start, until, tolls
    )
    if board.with_abilities and (harmful := shunned(world, figure) & ~goal):
        here, lanes = foothold(world, figure), open_lanes(world.rules, board, figure.large)
        room = board.grid.clear & ~harmful
        round_it = Way(board.grid.flood(start, lanes, goal=until, room=room), (), harmful)
        if (
            round_it.depth(here) <= way.depth(here) + _A_DETOUR
            and round_it.depth(until or here) < FAR
        ):
            return round_it
    return way


@memo(64)
def _unlocked(board: Board, keys: frozenset[str]) -> Board:
    doors = (replace(door, locked=False) if door.key in keys else door for door in board.doors)
    return replace(board, doors=tuple(doors))


def _way(
    rules: Rules, board: Board, large: bool, start: int, until: int, tolls: tuple[int, int] | None
) -> Way:
    lanes = open_lanes(rules, board, large)
    walk = Way(board.grid.flood(start, lanes, goal=until))
    if tolls is None or (walk.layers[-1] & until and len(walk.layers) <= min(tolls)):
        return walk
    return _with_leaps(board.grid, walk, lanes, _crossings(rules, board), tolls, until)


# A whole way serves every figure for many turns, and must not be pushed out by the others.
_whole_way, _way_to_here = memo(256)(_way), memo(64)(_way)


def _with_leaps(
    grid: Grid,
    way: Way,
    lanes: list[Lane],
    crossings: tuple[Crossing, ...],
    tolls: tuple[int, int],
    until: int,
) -> Way:
    """Takes in each leap that is a short cut, the one nearest the goal first."""
    while crossings:
        # No leap helps that lands this far from the goal.
        depth, within = way.depth(until), list(accumulate(way.layers, or_))
        most, last = depth - min(tolls), len(within) - 1
        landings, useful = within[min(most, last)] if most >= 0 else 0, []
        for each in crossings:
            if landing := grid.bit(each.landing) & landings:
                cost = bisect_left(within, landing, key=landing.__and__) + tolls[each.deadly]
                if not grid.bit(each.brink) & within[min(cost, last)]:
                    useful.append((cost, each))
        if not useful or min(useful)[0] > depth:
            break
        cost, crossing = min(useful)
        onward = grid.flood(grid.bit(crossing.brink), lanes, goal=until)
        way = Way(_merged(way.layers, [0] * cost + onward), (*way.leaps, crossing))
        crossings = tuple(other for other in crossings if other != crossing)
    return way


def _merged(these: list[int], those: list[int]) -> list[int]:
    layers, seen = [], 0
    for one, other in zip_longest(these, those, fillvalue=0):
        layers.append((one | other) & ~seen)
        seen |= one | other
    return layers


def foothold(world: World, figure: Figure) -> int:
    """Where its way begins: its own square or, from a pit, those around it."""
    grid = world.board.grid
    here = grid.bit(figure.at)
    return grid.around(here, ORTHOGONAL) if here & world.board.holes else here


@memo(64)
def doorways(board: Board) -> int:
    return board.grid.mask(board.doors_at)
