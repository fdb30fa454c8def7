"""Where the models stand, and a memory of what has been worked out about that."""

from collections.abc import Callable, Sequence
from functools import wraps
from math import dist
from operator import itemgetter
from typing import Any, Concatenate, ParamSpec, TypeVar

from rulekeeper.engine.data import derived
from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.games.skirmish.model.world import SIDES, Figure, World
from rulekeeper.games.skirmish.space.terrain import Board, board_of
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.glimpses import Base
from rulekeeper.geometry.plane.regions import table
from rulekeeper.memo import Memo, memo

P = ParamSpec("P")
T = TypeVar("T")
_MOST_REMEMBERED = 5000


class Position:
    """The terrain and the models, whoever's turn it is."""

    def __init__(self, board: Board, figures: tuple[Figure, ...], rest: object) -> None:
        """`rest` is what else rules may read, and only tells positions apart."""
        self.board = board
        self.memory: Memo[object, Any] = Memo(_MOST_REMEMBERED)
        self.on_table = [figure for figure in figures if figure.status in ("standing", "down")]
        self.enemies = {side: [f for f in self.on_table if f.side != side] for side in SIDES}
        """Of each side, standing or down."""
        self._enemy_bases: dict[str, Floats] = {}

    @derived
    def _bases(self) -> dict[str, Base]:
        return {f.id: (*f.at, f.model.base / 2, float(n)) for n, f in enumerate(self.on_table)}

    def base(self, figure: Figure) -> Base:
        """The figure may be imagined somewhere else than it is."""
        (x, y), real = figure.at, self._bases.get(figure.id)
        return float(x), float(y), figure.model.base / 2, real[3] if real else -1.0

    def _laid_out(self, figures: Sequence[Figure]) -> Floats:
        bases = self._bases
        return table([bases[figure.id] for figure in figures], 4)

    @derived
    def standing_bases(self) -> Floats:
        return self._laid_out([figure for figure in self.on_table if figure.status == "standing"])

    def enemy_bases(self, side: str) -> Floats:
        if side not in self._enemy_bases:
            self._enemy_bases[side] = self._laid_out(self.enemies[side])
        return self._enemy_bases[side]


_position = memo(8)(Position)
_latest: list[tuple[World, Position]] = []


def position_of(world: World) -> Position:
    # Most calls are about the same position as the last, and looking it up hashes every model.
    for last, position in _latest:
        if last is world or (
            last.figures is world.figures
            and last.terrain is world.terrain
            and last.rules is world.rules
            and last.marks is world.marks
            and last.counts is world.counts
            and last.round == world.round
        ):
            return position
    position = _position(board_of(world), world.figures, (world.marks, world.counts, world.round))
    _latest[:] = [(world, position)]
    return position


def per_position(
    work: Callable[Concatenate[World, P], T],
) -> Callable[Concatenate[World, P], T]:
    """Remembers an answer that depends only on the terrain and the models, not on whose turn it is.

    Offers, refusals, bots and play then share one search.
    """

    @wraps(work)
    def remembered(world: World, /, *args: P.args, **kwargs: P.kwargs) -> T:
        memory = position_of(world).memory
        key = (work, args, *kwargs.items()) if kwargs else (work, args)
        found: T = memory.get(key, memory)
        if found is memory:
            found = memory.keep(key, work(world, *args, **kwargs))
        return found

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
def gaps_from(world: World, figure: Figure) -> list[tuple[float, Figure]]:
    """Each other model on the table, with its distance from edge to edge."""
    name, at, base = figure.id, figure.at, figure.model.base
    others = position_of(world).on_table
    return [(dist(at, f.at) - (base + f.model.base) / 2, f) for f in others if f.id != name]


def touching(world: World, figure: Figure) -> list[Figure]:
    return [other for gap, other in gaps_from(world, figure) if gap <= TOUCH]


@per_position
def enemies_by_gap(world: World, figure: Figure) -> list[tuple[float, Figure]]:
    """The same for its enemies, standing or down, the nearest first."""
    at, base = figure.at, figure.model.base
    enemies = position_of(world).enemies[figure.side]
    gaps = [(dist(at, f.at) - (base + f.model.base) / 2, f) for f in enemies]
    gaps.sort(key=itemgetter(0))
    return gaps
