"""The set-up: the scouts' roll, and the sides placing terrain in turn."""

import math
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import islice

import shapely
from shapely.geometry.base import BaseGeometry

from rulekeeper.engine.data import derived, replace
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Kinds, Menu, Play
from rulekeeper.games.skirmish.model.measures import TOUCH, inches
from rulekeeper.games.skirmish.model.outlines import footprint
from rulekeeper.games.skirmish.model.terrain import Kind, Piece, Terrain
from rulekeeper.games.skirmish.model.world import SIDES, Figure, World, other
from rulekeeper.games.skirmish.rulebook import SET_UP
from rulekeeper.games.skirmish.space.path_cost import is_sound
from rulekeeper.games.skirmish.turns.deployment import STRIP, Muster, strip_of
from rulekeeper.games.skirmish.turns.sequence import RollOff
from rulekeeper.geometry.plane.regions import Box
from rulekeeper.geometry.plane.tracks import Point
from rulekeeper.memo import memo

_SPOTS_TRIED = 120
_KINDS_OFFERED = 3
_PLAINLY_SHARED = 0.1
"""Two plots that both hold a disc of this radius overlap by more than a touch."""
_OFF_THE_TABLE = SET_UP.says("A piece must lie wholly on the table.")
_IN_A_STRIP = SET_UP.says(f"A piece must stay out of the {inches(STRIP)} in which a side deploys.")


class _Shape:
    def __init__(self, area: BaseGeometry) -> None:
        self.area, self.box, middle = area, area.bounds, area.representative_point()
        self.core = middle.x, middle.y, area.boundary.distance(middle)
        """A disc within it."""


class _Plot:
    """The room that something takes up: a shape, moved from the origin to some point."""

    def __init__(self, shape: _Shape, at: Point = (0, 0)) -> None:
        self._shape, self._at = shape, at
        (left, top, right, bottom), (x, y, self.radius) = shape.box, shape.core
        self.box: Box = left + at[0], top + at[1], right + at[0], bottom + at[1]
        self.middle = x + at[0], y + at[1]

    @derived
    def area(self) -> BaseGeometry:
        return shapely.transform(self._shape.area, lambda points: points + self._at)

    def refusal(self, terrain: Terrain, taken: "dict[_Plot, Reason]") -> Reason | None:
        left, top, right, bottom = self.box
        if min(left, top, terrain.width - right, terrain.height - bottom) < -TOUCH:
            return _OFF_THE_TABLE
        for plot, why in taken.items():
            a, b, c, d = plot.box
            if left < c and a < right and top < d and b < bottom and _share_ground(self, plot):
                return why
        return None


@memo(4096)
def _share_ground(one: _Plot, other: _Plot) -> bool:
    across = one.radius + other.radius - math.dist(one.middle, other.middle)
    if min(one.radius, other.radius, across / 2) > _PLAINLY_SHARED:
        return True
    return one.area.intersects(other.area) and one.area.intersection(other.area).area > TOUCH


@memo(1024)
def _plot_of(kind: Kind, piece: Piece) -> _Plot:
    if piece.at and piece == kind.placed(piece.at, piece.turn):
        return _stock_plot(kind, piece.at, piece.turn)
    return _Plot(_Shape(footprint(piece)))


@memo(4096)
def _stock_plot(kind: Kind, at: Point, turn: float) -> _Plot:
    return _Plot(_stock_shape(kind, turn), at)


@memo(256)
def _stock_shape(kind: Kind, turn: float) -> _Shape:
    return _Shape(footprint(kind.placed((0, 0), turn)))


@memo(16)
def _strip(box: Box) -> _Plot:
    return _Plot(_Shape(shapely.box(*box)))


@memo(4)
def _taken(world: World) -> dict[_Plot, Reason]:
    """Where no piece may go, and why."""
    taken = {_strip(strip_of(world, side)): _IN_A_STRIP for side in SIDES}
    for piece in world.terrain.pieces:
        kind = world.terrain.kind(piece.kind)
        taken[_plot_of(kind, piece)] = SET_UP.says(f"It would overlap the {kind.title.lower()}.")
    return taken


def _covered(plot: _Plot, models: Iterable[Figure]) -> list[Figure]:
    return [f for f in models if plot.area.distance(shapely.Point(f.at)) < f.radius - TOUCH]


@hook
def set_up_terms(world: World, figure: Figure) -> Iterable[Reason]:
    """What a model adds to its side's roll for the set-up."""
    return ()


class Scouting(RollOff, tag="skirmish.scouting"):
    pool: tuple[str, ...] = ()
    """The kinds of the pieces that may be placed, each once."""
    pieces: int = 0
    """How many each side places."""
    what = "the set-up"

    def bonus(self, world: World) -> Sequence[Reason]:
        own = (figure for figure in world.figures if figure.side == self.figure)
        terms = [term for figure in own for term in set_up_terms(world, figure)]
        return terms or [SET_UP.term(0, "Its scouts")]

    def won(self, play: Play[World], side: str, totals: tuple[int, int]) -> None:
        play.then(Muster(other(side)), Muster(side))
        if self.pool and self.pieces:
            sides = (side, other(side)) * self.pieces
            play.then(Placement(sides, self.pool, 20 * totals[0] + totals[1]))


class PlacePiece(Action[World], tag="skirmish.place-piece"):
    kind: str
    at: Point
    turn: float = 0.0

    def piece(self, world: World) -> Piece:
        return world.terrain.kind(self.kind).placed(self.at, self.turn)

    def label(self, world: World) -> str:
        title = world.terrain.kind(self.kind).title.lower()
        return f"Place the {title} at {self.at[0]:.1f}, {self.at[1]:.1f}"

    def objections(self, world: World) -> Iterator[Reason]:
        terrain = world.terrain
        if self.kind not in terrain.kinds_by_id or not is_sound((self.at, (self.turn, 0))):
            yield NOT_ASKED
            return
        plot = _stock_plot(terrain.kind(self.kind), self.at, self.turn)
        if why := plot.refusal(terrain, _taken(world)):
            yield why
        for figure in _covered(plot, world.on_table()):
            yield SET_UP.says(f"It would be under {figure.name}.")

    def run(self, play: Play[World]) -> None:
        terrain = play.world.terrain
        terrain = replace(terrain, pieces=(*terrain.pieces, self.piece(play.world)))
        play.world = replace(play.world, terrain=terrain)


class PlaceForMe(Action[World], tag="skirmish.place-for-me"):
    """Places the next piece of the pool for which there is room; or passes, if there is none."""

    def label(self, world: World) -> str:
        return "Place a piece for me"


def free_places(world: World, kind: str) -> Iterator[PlacePiece]:
    """Legal placings of a kind, scattered evenly over the table."""
    terrain, taken, models = world.terrain, _taken(world), world.on_table()
    stock = terrain.kind(kind)
    for at, turn in _scattered(terrain.width, terrain.height, 7 * len(terrain.pieces)):
        plot = _stock_plot(stock, at, turn)
        if not (plot.refusal(terrain, taken) or _covered(plot, models)):
            yield PlacePiece(kind, at, turn)


@memo(64)
def _scattered(width: float, height: float, first: int) -> list[tuple[Point, float]]:
    spots = []
    for n in range(first, first + _SPOTS_TRIED):
        # The steps of the R2 sequence, which never bunches.
        x, y = (0.5 + n * 0.754878) % 1, (0.5 + n * 0.569840) % 1
        spots.append(((round(2 * x * width) / 2, round(2 * y * height) / 2), float(n % 4 * 45)))
    return spots


class Placement(Menu[World], tag="skirmish.placement"):
    sides: tuple[str, ...]
    """Who places each of the pieces still to come, this one first."""
    pool: tuple[str, ...]
    draw: int = 0
    """From the set-up's dice. It picks the kinds that are suggested, so that games differ."""
    flow = True

    def roles(self, world: World) -> Sequence[str]:
        return self.sides[:1]

    def prompt(self, world: World) -> str:
        return f"{world.side(self.sides[0]).name}: place a piece of terrain."

    def _drawn(self) -> list[str]:
        start = f"{self.draw}/{len(self.sides)}/"
        return sorted({*self.pool}, key=lambda kind: sha256((start + kind).encode()).digest())

    def kinds(self, world: World, role: str) -> Kinds[World]:
        kinds = self._drawn()[:_KINDS_OFFERED]
        return {
            "for-me": lambda: [PlaceForMe()],
            "one": lambda: [a for kind in kinds for a in islice(free_places(world, kind), 3)],
        }

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if isinstance(action, PlacePiece) and action.kind in self.pool:
            return tuple(action.objections(world))
        return () if isinstance(action, PlaceForMe) else (NOT_ASKED,)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        world, name = play.world, play.world.side(role).name
        if not isinstance(action, PlacePiece):
            anywhere = (a for kind in dict.fromkeys(self.pool) for a in free_places(world, kind))
            if (found := next(anywhere, None)) is None:
                play.tell(Event("place", "There is no room for more terrain."))
                return
            action = found
        play.tell(
            Event("place", f"{name} places the {world.terrain.kind(action.kind).title.lower()}.")
        )
        used = self.pool.index(action.kind)
        pool = self.pool[:used] + self.pool[used + 1 :]
        if pool and len(self.sides) > 1:
            play.then(Placement(self.sides[1:], pool, self.draw))
        play.then(action)
