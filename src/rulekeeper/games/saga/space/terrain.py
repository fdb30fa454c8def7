"""What movement needs to know of the board, however it is read."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rulekeeper.engine.data import Data
from rulekeeper.engine.rules import Rule
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.saga.model.dice import COLORS, Dice, Pool
from rulekeeper.games.saga.model.figures import Figure, discs
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import EVASIVE, FLYING, INTANGIBLE, ROOM
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import Disc, Point, clear_of

OFF_THE_BOARD = ROOM.says("That place is in no zone.")
LONGEST_DROP = 12
ROUTE_SKILLS = frozenset(("climb", "leap", "swimming", "flying", "intangible", "wall-wrecker"))
"""All that change a figure's ways across an empty board."""
_DROP_BANDS = (3, 6, 9)


def fall_dice(drop: float, count: int, softer: int = 0) -> Pool:
    """Yellow from 3, orange from 6 and red from 9; each step `softer` is one color down."""
    band = sum(drop >= start for start in _DROP_BANDS) - softer
    return (COLORS[band - 1],) * count if band > 0 else ()


def soaring(figure: Figure) -> Rule | None:
    """The skill by which it ignores heights and solids."""
    skills = figure.skills
    return FLYING if "flying" in skills else INTANGIBLE if "intangible" in skills else None


def slipping(figure: Figure) -> Rule | None:
    """The skill by which it moves as if no enemy were there."""
    return EVASIVE if "evasive" in figure.skills else soaring(figure)


class Gait(Data, cache_hash=True):
    """How a figure means to take the faces on its way."""

    climb: bool
    leap: bool
    jump: float | None = None
    """If it jumps down them, how far it climbs first."""


class Stride(NamedTuple):
    """One step, priced by the terrain alone."""

    to: Room
    cost: int
    terms: tuple[Reason, ...]
    manner: str = "walk"
    """The boldest of walk, hop, ladder, climb, jump, part climb and fly that it takes."""
    barred: tuple[Reason, ...] = ()
    falls: tuple[Dice, ...] = ()
    """The damage of each jump, which may be no dice."""
    crossed: tuple[int, ...] = ()
    opens: str = ""
    """The door or wall that it leaves open."""


class Span(NamedTuple):
    """A leap: what it takes, and what comes of it."""

    objections: tuple[Reason, ...]
    cost: int = 0
    dice: Pool = ()
    needs: int = 0
    terms: tuple[Reason, ...] = ()
    landing: Dice | None = None
    """The damage of a leap that succeeds, to a much lower place."""
    fall: Dice | None = None
    """The damage of one that fails."""
    fatal: bool = False
    brink: Point | None = None
    """Where on its line to take off, if all that is wrong is that it starts too far back."""


class Terrain(ABC):
    """The board for one figure, as things stand."""

    def __init__(self, world: World, figure: Figure) -> None:
        self.world, self.figure, self.board = world, figure, world.board
        self._bases: dict[int, tuple[Disc, ...]] = {}
        self._spots: dict[Room, Point | None] = {}

    def zone_of(self, room: Room) -> str:
        return self.board.zones[room.zone].id

    def bases(self, zone: int) -> tuple[Disc, ...]:
        """Everyone else's."""
        if zone not in self._bases:
            self._bases[zone] = discs(self.world.within(self.board.zones[zone].id), self.figure.id)
        return self._bases[zone]

    def overlapped(self, zone: str, point: Point) -> list[Figure]:
        radius, others = self.figure.profile.base / 2, self.world.within(zone)
        if clear_of(point, radius, discs(others, self.figure.id)):
            return []
        return [
            f for f in others if f.id != self.figure.id and not clear_of(point, radius, [f.disc])
        ]

    def free_spot(self, room: Room) -> Point | None:
        if self.board.zones[room.zone].id not in self.world.crowds:
            return room.spots[0]
        if room not in self._spots:
            self._spots[room] = room.free_spot(self.bases(room.zone))
        return self._spots[room]

    def nearest_free(self, room: Room, point: Point) -> Point | None:
        return room.nearest_free(point, self.bases(room.zone))

    def spots_in(self, zone: str) -> list[Point]:
        """A free place in each part of a zone."""
        return [spot for room in self.rooms_in(zone) if (spot := self.free_spot(room))]

    def has_room(self, zone: str) -> bool:
        return any(map(self.free_spot, self.rooms_in(zone)))

    @abstractmethod
    def rooms_in(self, zone: str) -> Sequence[Room]: ...

    @abstractmethod
    def room_at(self, point: Point) -> Room | None:
        """The nearest one on the surface that is there, if that can hold the base at all."""

    @abstractmethod
    def misfits(self, point: Point) -> tuple[Reason, ...]:
        """Why the figure cannot be sent to a point."""

    def standing_faults(self, point: Point) -> tuple[Reason, ...]:
        """Why the figure cannot be set up at exactly this point."""
        return self.misfits(point)

    def settled(self, point: Point) -> Point:
        """Where the figure is put down when it is sent to a point."""
        return point

    @abstractmethod
    def filled(self, room: Room) -> Reason:
        """Says that a room has no free spot."""

    @abstractmethod
    def beside(self, room: Room) -> Sequence[Room]:
        """The rooms that one step might lead to, this one among them."""

    @abstractmethod
    def stride(self, room: Room, to: Room, gait: Gait) -> Stride | None:
        """The cheapest step to one of those. To any other room, it costs at least 1."""

    @abstractmethod
    def steps_to(self, room: Room) -> Mapping[int, int]:
        """By floor, no more steps than any way from there takes."""

    def around(self, room: Room) -> Sequence[Room]:
        """As `beside`, for a figure that no solid stops."""
        return self.beside(room)

    def below(self, room: Room) -> Sequence[Room]:
        """Those `beside` it that a jump might lead to."""
        return self.beside(room)

    def part_climbs(self) -> Iterable[float]:
        """How far the figure might climb down before it jumps, least first."""
        return (0,)

    def held_within_zone(self) -> tuple[Reason, ...]:
        """Why Blocking stops a step that does not leave the zone."""
        return ()

    @abstractmethod
    def no_way(self) -> Reason:
        """Says that no steps at all lead to a place."""

    @abstractmethod
    def no_jump(self) -> Reason:
        """Says that no single step to a place goes down a steep face."""

    @abstractmethod
    def no_leap_skill(self) -> Reason: ...

    @abstractmethod
    def trail(self, room: Room, stride: Stride, start: Point, end: Point) -> Sequence[Point]:
        """The points of a step after `start`, for drawing."""

    @abstractmethod
    def adjoins(self, zone: str, other: str) -> bool: ...

    @abstractmethod
    def span(self, start: Point, end: Point, points: int) -> Span:
        """The leap between two points. Skill, Blocking and room to land are not its concern."""

    @abstractmethod
    def leap_points(self, most: int) -> Sequence[int]:
        """The amounts, the least always among them, that are worth putting into a leap."""

    @abstractmethod
    def leap_lines(self, room: Room) -> Iterable[tuple[Point, Point]]:
        """A good take-off and landing for each place that can be leapt to from a room."""

    def take_offs(self, room: Room, end: Point) -> Iterable[Point]:
        """Places in a room, besides where the figure stands, to try a leap to a point from."""
        return [spot] if (spot := self.free_spot(room)) else []

    @abstractmethod
    def fall_place(self, start: Point, end: Point) -> Point:
        """Where a failed leap ends."""
