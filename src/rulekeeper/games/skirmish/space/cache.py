"""Where the models stand, and a memory of what has been worked out about that."""

from collections.abc import Callable, Iterable
from functools import wraps
from math import dist
from operator import itemgetter
from struct import Struct
from typing import Any, TypeVar, TypeVarTuple

import numpy as np

from rulekeeper.engine.data import derived
from rulekeeper.games.skirmish.model.world import ON_TABLE, Figure, World
from rulekeeper.games.skirmish.space.terrain import Board, board_of
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.glimpses import Base
from rulekeeper.memo import Memo, memo

Given = TypeVarTuple("Given")
K = TypeVar("K")
T = TypeVar("T")
_BASE = Struct("6d")
_GAP = itemgetter(0)
_MOST_REMEMBERED = 5000
_OPENING_ROUNDS, _FEW_MODELS = 2, 40


class Lookup(Memo[K, T]):
    """Works out what it lacks. For asking about every model: it is quicker than `memo`."""

    def __init__(self, size: int, work: Callable[[K], T]) -> None:
        super().__init__(size)
        self._work = work

    def __missing__(self, key: K) -> T:
        return self.keep(key, self._work(key))


class Position:
    """The terrain and the models, whoever's turn it is."""

    def __init__(self, board: Board, figures: tuple[Figure, ...], rest: object) -> None:
        """`rest` is what else rules may read, and only tells positions apart."""
        self.board = board
        self.memory: Memo[object, Any] = Memo(_MOST_REMEMBERED)
        self.on_table = [figure for figure in figures if figure.status in ON_TABLE]

    @derived
    def bases(self) -> Floats:
        """A row for each model on the table, as the kernels of `bases` take them."""
        rows = bytearray().join(map(_PACKED.__getitem__, self.on_table))
        return np.ndarray((len(self.on_table), 6), float, rows)


def base_of(figure: Figure) -> Base:
    x, y = figure.at
    return float(x), float(y), figure.model.base / 2, float(hash(figure.id) >> 11)


def _packed(figure: Figure) -> bytes:
    x, y, radius, number = base_of(figure)
    return _BASE.pack(x, y, radius * figure.standing, number, radius, figure.side == "red")


_PACKED = Lookup(1024, _packed)
_fought_on: Memo[Board, bool] = Memo(32)
"""The tables on which a game has got past its opening."""


def is_an_opening(world: World) -> bool:
    """The games on one table all begin alike, so such positions come up again and again."""
    if not (0 < world.round <= _OPENING_ROUNDS and 2 < len(world.figures) <= _FEW_MODELS):
        return False
    return board_of(world) in _fought_on


_position = memo(8)(Position)
_opening = memo(512)(Position)
_latest: list[tuple[Any, Any]] = [(None, None)]
"""The world last asked about, and its position."""


def position_of(world: World) -> Position:
    # Most calls are about the same position as the last, and looking it up hashes every model.
    last, position = _latest[0]
    if last is not world:
        if not (
            last
            and last.figures is world.figures
            and last.terrain is world.terrain
            and last.rules is world.rules
            and last.marks is world.marks
            and last.counts is world.counts
            and last.round == world.round
        ):
            board, rest = board_of(world), (world.marks, world.counts, world.round)
            if world.round > _OPENING_ROUNDS and board not in _fought_on:
                _fought_on.keep(board, True)
            kept = _opening if is_an_opening(world) else _position
            position = kept(board, world.figures, rest)
        _latest[0] = world, position
    return position  # type: ignore[no-any-return]


def per_position(work: Callable[[World, *Given], T]) -> Callable[[World, *Given], T]:
    """Remembers an answer that depends only on the terrain and the models, not on whose turn it is.

    Offers, refusals, bots and play then share one search.
    """

    @wraps(work)
    def remembered(world: World, *given: *Given) -> T:
        last, position = _latest[0]
        memory: Memo[object, Any] = (position if last is world else position_of(world)).memory
        found = memory.get(key := (work, given), memory)
        return memory.keep(key, work(world, *given)) if found is memory else found  # type: ignore[no-any-return]

    return remembered


def per_model(work: Callable[[World, Figure], T]) -> Callable[[World, Figure], T]:
    """The same, and quicker, for an answer about one model that is never None."""

    @wraps(work)
    def remembered(world: World, figure: Figure) -> T:
        last, position = _latest[0]
        memory: Memo[object, T] = (position if last is world else position_of(world)).memory
        found = memory.get(key := (work, figure))
        return memory.keep(key, work(world, figure)) if found is None else found

    return remembered


def per_moment(work: Callable[[World, K], T]) -> Callable[[World, K], T]:
    """Remembers an answer for one very world, as its menu, its bot and its referee each ask."""
    memory: Memo[int, tuple[World, K, T]] = Memo(4)

    @wraps(work)
    def remembered(world: World, about: K) -> T:
        if (last := memory.get(id(world))) is None or last[1] is not about:
            last = memory.keep(id(world), (world, about, work(world, about)))
        return last[2]

    return remembered


@per_model
def enemies_by_gap(world: World, figure: Figure) -> list[tuple[float, Figure]]:
    """Standing or down."""
    return by_gap(figure, position_of(world).on_table)


def by_gap(figure: Figure, models: Iterable[Figure]) -> list[tuple[float, Figure]]:
    """A model's enemies among these, each after its gap, the nearest first."""
    at, base, side = figure.at, figure.model.base, figure.side
    gaps = [(dist(at, f.at) - (base + f.model.base) / 2, f) for f in models if f.side != side]
    gaps.sort(key=_GAP)
    return gaps
