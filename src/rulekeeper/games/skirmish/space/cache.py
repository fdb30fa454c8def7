"""Where the models stand, and a memory of what has been worked out about that."""

from collections.abc import Callable, Iterable
from functools import wraps
from math import dist
from operator import itemgetter
from struct import Struct
from typing import Any, TypeVar, TypeVarTuple

import numpy as np

from rulekeeper.engine.data import derived
from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.games.skirmish.model.world import ON_TABLE, Figure, World
from rulekeeper.games.skirmish.space.terrain import Board, board_of
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.glimpses import Base
from rulekeeper.memo import Memo, memo

Given = TypeVarTuple("Given")
T = TypeVar("T")
_BASE = Struct("6d")
_GAP = itemgetter(0)
_MOST_REMEMBERED = 5000
_OPENING_ROUNDS, _FEW_MODELS = 2, 40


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
        return np.ndarray(
            (len(self.on_table), 6), float, bytearray().join(map(_packed, self.on_table))
        )


def base_of(figure: Figure) -> Base:
    x, y = figure.at
    return float(x), float(y), figure.model.base / 2, float(hash(figure.id) >> 11)


@memo(2048)
def _packed(figure: Figure) -> bytes:
    x, y, radius, number = base_of(figure)
    return _BASE.pack(x, y, radius * figure.standing, number, radius, figure.side == "red")


def is_an_opening(world: World) -> bool:
    """The games of a study all begin alike, so such positions come up again and again."""
    return world.round <= _OPENING_ROUNDS and 2 < len(world.figures) <= _FEW_MODELS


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
            kept = _opening if is_an_opening(world) else _position
            rest = world.marks, world.counts, world.round
            position = kept(board_of(world), world.figures, rest)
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


def per_moment(work: Callable[[World, Figure], T]) -> Callable[[World, Figure], T]:
    """Remembers an answer for one very world, as its menu, its bot and its referee each ask."""
    memory: Memo[tuple[int, int], tuple[T, World, Figure]] = Memo(4)

    @wraps(work)
    def remembered(world: World, figure: Figure) -> T:
        key = id(world), id(figure)
        return (memory.get(key) or memory.keep(key, (work(world, figure), world, figure)))[0]

    return remembered


@per_position
def touching(world: World, figure: Figure) -> list[Figure]:
    name, at, base = figure.id, figure.at, figure.model.base
    return [
        f
        for f in position_of(world).on_table
        if dist(at, f.at) - (base + f.model.base) / 2 <= TOUCH and f.id != name
    ]


@per_position
def enemies_by_gap(world: World, figure: Figure) -> list[tuple[float, Figure]]:
    """Standing or down."""
    return by_gap(figure, position_of(world).on_table)


def by_gap(figure: Figure, models: Iterable[Figure]) -> list[tuple[float, Figure]]:
    """A model's enemies among these, each after its gap, the nearest first."""
    at, base, side = figure.at, figure.model.base, figure.side
    gaps = [(dist(at, f.at) - (base + f.model.base) / 2, f) for f in models if f.side != side]
    gaps.sort(key=_GAP)
    return gaps
