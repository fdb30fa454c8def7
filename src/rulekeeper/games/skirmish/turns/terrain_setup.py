"""The set-up: the scouts' roll, and the sides placing terrain in turn."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import shapely
from shapely.geometry.base import BaseGeometry

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Kinds, Menu, Play
from rulekeeper.games.skirmish.model.measures import TOUCH, inches
from rulekeeper.games.skirmish.model.outlines import footprint
from rulekeeper.games.skirmish.model.terrain import Kind, Piece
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


class _Plot:
    """The room that something takes up."""

    def __init__(self, area: BaseGeometry) -> None:
        self.area = area
        self.box: Box = area.bounds

    def overlaps(self, other: "_Plot") -> bool:
        one, two = self.box, other.box
        if one[0] >= two[2] or two[0] >= one[2] or one[1] >= two[3] or two[1] >= one[3]:
            return False
        return _share_ground(self, other)


@memo(4096)
def _share_ground(one: _Plot, other: _Plot) -> bool:
    return one.area.intersects(other.area) and one.area.intersection(other.area).area > TOUCH


@memo(1024)
def _plot_of(piece: Piece) -> _Plot:
    return _Plot(footprint(piece))


@memo(4096)
def _stock_plot(kind: Kind, at: Point, turn: float) -> _Plot:
    return _Plot(shapely.transform(_stock_area(kind, turn), lambda points: points + at))


@memo(256)
def _stock_area(kind: Kind, turn: float) -> BaseGeometry:
    return footprint(kind.placed((0, 0), turn))


@memo(16)
def _strip(box: Box) -> _Plot:
    return _Plot(shapely.box(*box))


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
        left, top, right, bottom = plot.box
        if min(left, top, terrain.width - right, terrain.height - bottom) < -TOUCH:
            yield SET_UP.says("A piece must lie wholly on the table.")
        elif any(plot.overlaps(_strip(strip_of(world, side))) for side in SIDES):
            yield SET_UP.says(
                f"A piece must stay out of the {inches(STRIP)} in which a side deploys."
            )
        elif piece := next((p for p in terrain.pieces if plot.overlaps(_plot_of(p))), None):
            yield SET_UP.says(f"It would overlap the {terrain.kind(piece.kind).title.lower()}.")
        for figure in world.on_table():
            if plot.area.distance(shapely.Point(figure.at)) < figure.radius - TOUCH:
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
    terrain = world.terrain
    first = 7 * len(terrain.pieces)
    for n in range(first, first + _SPOTS_TRIED):
        # The steps of the R2 sequence, which never bunches.
        x, y = (0.5 + n * 0.754878) % 1, (0.5 + n * 0.569840) % 1
        at = (round(2 * x * terrain.width) / 2, round(2 * y * terrain.height) / 2)
        action = PlacePiece(kind, at, float(n % 4 * 45))
        if not any(action.objections(world)):
            yield action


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
        shuffled = (f"{self.draw}/{len(self.sides)}/{kind}" for kind in dict.fromkeys(self.pool))
        in_order = sorted(shuffled, key=lambda text: hashlib.sha256(text.encode()).digest())
        return [text.split("/", 2)[2] for text in in_order]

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
