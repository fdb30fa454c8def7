"""The table as a base of one size meets it: where its center may pass, pays, and may stop."""

import math
from collections import defaultdict
from typing import Any, Literal, NamedTuple, TypeAlias

from rulekeeper.engine.data import derived
from rulekeeper.games.skirmish.model.measures import NUDGE, SQUEEZED_RADIUS, TOUCH, reach_onto
from rulekeeper.games.skirmish.space.contact import Contact, watched
from rulekeeper.games.skirmish.space.terrain import Board, Feature
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.goals import goals_on
from rulekeeper.geometry.plane.pivots import border
from rulekeeper.geometry.plane.planner import Map
from rulekeeper.geometry.plane.regions import Region, Zone, Zones, combined, welded
from rulekeeper.geometry.plane.tracks import EPSILON, Track
from rulekeeper.memo import memo

Role: TypeAlias = Literal["edge", "wall", "tight", "toll", "outline", "hazard"] | Contact
"""`tight` is where a large base passes but does not fit; `outline` is a height with its outline."""
_ON_THE_WAY: tuple[Contact, ...] = ("enters", "touches", "steps-onto")
_NO_STOPPING = ("edge", "wall", "tight")
_BREAKS = (*_NO_STOPPING, "toll", "hazard")


class Area(NamedTuple):
    """Where the center of a base is, when something holds for that base."""

    role: Role
    zone: Zone
    features: tuple[Feature, ...] = ()


_beyond = memo(16)(Region.beyond)


@memo(32)
def _walls(board: Board) -> list[Region]:
    return welded([feature.region for feature in board.features if feature.part.impassable])


class Clearance:
    def __init__(self, board: Board, radius: float) -> None:
        self._board = board
        self.radius = radius
        self._onto = reach_onto(radius)
        table = _beyond(board.terrain.width, board.terrain.height)
        passing = reach_onto(min(radius, SQUEEZED_RADIUS))
        self.areas = [
            Area("edge", Zone(table, self._onto, math.inf)),
            *(Area("wall", Zone(wall, passing, math.inf)) for wall in _walls(board)),
        ]
        if radius > SQUEEZED_RADIUS:
            self.areas += [Area("tight", Zone(w, self._onto, math.inf)) for w in _walls(board)]
        self._add_tolls()
        self._add_effects()
        self.zones = Zones.of([area.zone for area in self.areas])
        self.planned = [a for a in self.areas if a.role in ("edge", "wall", "toll", "hazard")]
        """The areas that the planner heeds, in the order of its zones."""
        self.map = Map([area.zone for area in self.planned])
        self.no_stopping = self.zones.only([area.role in _NO_STOPPING for area in self.areas])
        self.breaks = self.zones.only([area.role in _BREAKS for area in self.areas])
        """Where a base cannot stop, and the zones at whose borders the tolls change."""

    @derived
    def borders(self) -> list[Track]:
        """Tracks that hold every spot where a base stops against terrain or the table's edge."""
        zones = [area.zone for area in self.areas if area.role in (*_NO_STOPPING, "hazard")]
        return [track for zone in zones for track in border(zone.region, zone.reach + EPSILON)]

    def goals_on(self, track: Track, taken: Floats) -> Floats:
        """Where on a track a route may end, outside some discs."""
        floats: Any = tuple(map(float, track))
        return goals_on(self.breaks.edges, self.breaks.rows, taken, floats, NUDGE)

    def _add_tolls(self) -> None:
        by_piece: dict[object, list[Feature]] = defaultdict(list)
        for feature in self._board.features:
            part = feature.part
            if part.impassable or not part.toll:
                continue
            if part.tolls_the_center:
                leave = part.toll if part.charged == "both-ways" else 0.0
                self.areas += [
                    Area("toll", Zone(feature.region, -EPSILON, part.toll, leave), (feature,)),
                    Area("outline", Zone(feature.region, EPSILON)),
                ]
            else:
                by_piece[feature.piece, part.charged, part.toll].append(feature)
        for features in by_piece.values():
            self._add("toll", features, self._onto, features[0].part.toll)

    def _add_effects(self) -> None:
        by_piece: dict[tuple[Role, object], list[Feature]] = defaultdict(list)
        for feature in self._board.features:
            if feature.part.avoidable:
                by_piece["hazard", feature.piece].append(feature)
        for contact in _ON_THE_WAY:
            for feature in watched(self._board, contact):
                by_piece[contact, feature.patch].append(feature)
        for (role, _), features in by_piece.items():
            by_touch = role in ("enters", "touches")
            self._add(role, features, self.radius + TOUCH if by_touch else self._onto)

    def _add(self, role: Role, features: list[Feature], reach: float, toll: float = 0.0) -> None:
        region = combined([(feature.region, True) for feature in features])
        self.areas.append(Area(role, Zone(region, reach, toll), tuple(features)))


clearance = memo(64)(Clearance)
