"""The board as its author wrote it. All else about it is computed."""

from __future__ import annotations

from typing import Literal

from rulekeeper.engine.data import Data, derived
from rulekeeper.geometry.solids.footing import Footing
from rulekeeper.geometry.solids.layout import Layout
from rulekeeper.geometry.solids.shapes import Outline, Point, Point3, Prism, Shape, spread
from rulekeeper.memo import memo


class Zone(Data, tag="saga.zone"):
    id: str
    name: str
    outline: Outline
    mark: Point
    look: str = ""
    abilities: tuple[str, ...] = ()
    """Every figure in it has these."""
    water: bool = False
    exit: bool = False
    """Heroes may leave the board from it."""


class Solid(Data, tag="saga.solid"):
    outline: Outline
    height: float
    standable: bool = True
    slope: float = 90
    must_climb: bool = False
    name: str = ""
    look: str = ""


class Ladder(Data, tag="saga.ladder"):
    at: Point
    look: str = ""


class Gap(Data, tag="saga.gap"):
    """A leap on the board read flat."""

    between: tuple[str, str]
    difficulty: int
    borders: int
    over: str = ""
    name: str = ""


class Border(Data, tag="saga.border", cache_hash=True):
    """What stands on the edge between two zones. Play changes it, so the world keeps it."""

    id: str
    name: str
    between: tuple[str, str]
    kind: Literal["flap", "door", "wooden-wall", "wall"]
    cost: int = 0
    """The points that crossing it adds."""
    blocks_sight: bool = True
    difficulty: int = 0
    """Of a door's lock; 0 if it is not locked."""
    open: bool = False

    @property
    def is_shut(self) -> bool:
        return not self.open and self.kind != "flap"


class Board(Data, tag="saga.board", dict=True, cache_hash=True):
    zones: tuple[Zone, ...]
    solids: tuple[Solid, ...] = ()
    ladders: tuple[Ladder, ...] = ()
    gaps: tuple[Gap, ...] = ()

    @derived
    def _survey(self) -> tuple[Layout, dict[float, Footing]]:
        return _surveyed(self)

    @derived
    def layout(self) -> Layout:
        """Its zones and prisms have the indexes of `zones` and `solids`."""
        return self._survey[0]

    @derived
    def index(self) -> dict[str, int]:
        return {zone.id: index for index, zone in enumerate(self.zones)}

    @derived
    def around(self) -> dict[str, set[str]]:
        """For each zone, itself and those that share an edge with it."""
        ids = list(self.index)
        edges = zip(ids, self.layout.zone_edges, strict=True)
        return {zone: {zone, *(ids[other] for other in others)} for zone, others in edges}

    @derived
    def abilities(self) -> dict[str, tuple[str, ...]]:
        return {zone.id: zone.abilities for zone in self.zones}

    @derived
    def exits(self) -> list[str]:
        return [zone.id for zone in self.zones if zone.exit]

    @derived
    def waters(self) -> dict[int, float]:
        """By the index of each zone of water, its level."""
        level_at = self.layout.level_at
        return {index: level_at(zone.mark) for index, zone in enumerate(self.zones) if zone.water}

    def edge(self, zone: str, other: str) -> Shape:
        return self.layout.zone_edges[self.index[zone]][self.index[other]]

    @derived
    def tallest(self) -> float:
        return max((solid.height for solid in self.solids), default=0)

    def footing(self, base: float) -> Footing:
        layout, footings = self._survey
        found = footings.get(base)
        if found is None or found.worn:
            found = footings[base] = Footing(layout, base / 2)
        return found

    def zone(self, zone: str) -> Zone:
        return self.zones[self.index[zone]]

    def zone_at(self, point: Point) -> str:
        """The zone's id, or nothing off the board."""
        area = self.layout.area_at(point)
        return "" if area is None else self.zones[self.layout.areas[area].zone].id

    def surface(self, point: Point) -> Point3:
        return point[0], point[1], self.layout.level_at(point)


@memo(32, always=True)
def _surveyed(board: Board) -> tuple[Layout, dict[float, Footing]]:
    """Equal boards share their geometry, so that only the first game on one pays for it."""
    prisms = [Prism(solid.outline, solid.height, solid.standable) for solid in board.solids]
    outlines = [zone.outline for zone in board.zones]
    return Layout(outlines, prisms, [ladder.at for ladder in board.ladders]), {}


@memo(1024)
def zones_away(board: Board, zone: str) -> dict[str, int]:
    """Counted across every shared edge, whatever stands on it."""
    found = spread([board.index[zone]], board.layout.zone_edges.__getitem__)
    return {board.zones[index].id: borders for index, borders in found.items()}


@memo(1024)
def apart(high: float, low: float) -> float:
    """A difference of heights, without the float noise that would put 5.1 - 2.1 under 3."""
    return round(high - low, 6)
