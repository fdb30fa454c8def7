"""The price of a path, with all that it meets. Plans, previews, play and rulings all use it."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct

from rulekeeper.engine.data import derived
from rulekeeper.engine.rules import procedure
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Step
from rulekeeper.games.skirmish.model.measures import LARGEST_TABLE, NUDGE, TOUCH, inches
from rulekeeper.games.skirmish.model.outlines import region_of
from rulekeeper.games.skirmish.model.world import Figure, World
from rulekeeper.games.skirmish.rulebook import FREE_ATTACKS, PATHS, SQUEEZING
from rulekeeper.games.skirmish.space.bases import met_along
from rulekeeper.games.skirmish.space.cache import base_of, per_position, position_of
from rulekeeper.games.skirmish.space.clearance import Area, clearance
from rulekeeper.games.skirmish.space.contact import Contact, free_attack_refusals, steps_of
from rulekeeper.games.skirmish.space.terrain import Feature, board_of, footing_at
from rulekeeper.geometry.plane.regions import Zone, Zones, spans_by_zone
from rulekeeper.geometry.plane.tracks import (
    EPSILON,
    ROUNDING,
    Point,
    Span,
    merged,
    path_length,
    path_until,
    within_disc,
)
from rulekeeper.own_rules.book import book_of, effects_in
from rulekeeper.own_rules.steps import Fire

Path = tuple[Point, ...]
"""The points after the start."""
MOST_LEGS = 2000
_AT = attrgetter("at")
_HARMLESS = ("heal", "rally", "take", "say", "count", "set", "then", "roll", "may")


def is_sound(path: tuple[Point, ...]) -> bool:
    """Whether a path from outside can be priced at all."""
    for x, y in path:
        if not (abs(x) <= 10 * LARGEST_TABLE and abs(y) <= 10 * LARGEST_TABLE):
            return False
    return len(path) <= MOST_LEGS


class Toll(Struct, frozen=True, gc=False):
    at: float
    """The distance along the path at which it is paid."""
    reason: Reason
    """Its value is the inches paid."""
    over: float = 0.0
    """The distance over which it is spread, if it is not paid all at once."""

    @property
    def inches(self) -> float:
        return self.reason.value or 0.0

    def paid_by(self, distance: float) -> float:
        share = (distance - self.at) / self.over if self.over else float(distance > self.at)
        return self.inches * min(1.0, max(0.0, share))


class Meeting(NamedTuple):
    """A spot on a path where a piece of terrain or an enemy may act on the model."""

    at: float
    what: Contact | Literal["free-attack"]
    source: Feature | Figure
    from_front: bool = False


class Hazard(NamedTuple):
    """A meeting that attacks or tests the model, as things stand before it sets out."""

    meeting: Meeting
    reason: Reason
    steps: tuple[Step[World], ...] = ()
    """What the terrain would set off."""

    @property
    def at(self) -> float:
        return self.meeting.at

    @property
    def source(self) -> Feature | Figure:
        return self.meeting.source


class Trip:
    """A priced path. Distances are measured along it, tolls aside."""

    is_risky = False
    """It enters terrain that a careful model may treat as impassable."""
    barred_at = math.inf
    """Where it first runs into impassable terrain, a standing enemy or the table's edge."""

    def __init__(self, world: World, figure: Figure, path: Path) -> None:
        self._world, self._figure = world, figure
        self.path, self.points = path, (figure.at, *path)
        self.end = self.points[-1]
        self.length = self.cost = path_length(self.points)
        self.tolls: list[Toll] = []
        self.meetings: list[Meeting] = []
        self.objections: list[Reason] = []
        self.no_stopping: list[Span] = []

    @derived
    def hazards(self) -> list[Hazard]:
        world, figure = self._world, self._figure
        met = [_hazard(world, figure.moved(self.point_at(m.at)), m) for m in self.meetings]
        return [hazard for hazard in met if hazard]

    @property
    def terms(self) -> list[Reason]:
        length = PATHS.term(self.length, f"The path is {inches(self.length)} long")
        return [length, *[toll.reason for toll in self.tolls]]

    def point_at(self, distance: float) -> Point:
        return path_until(self.points, distance)[-1]

    def cost_until(self, distance: float) -> float:
        return distance + sum([toll.paid_by(distance) for toll in self.tolls])

    def farthest(self, allowance: float) -> float:
        """How far an allowance pays for."""
        if self.cost <= allowance + EPSILON:
            return self.length
        if not self.tolls:
            return allowance
        # Between these marks the cost rises evenly, after a step at the first.
        marks = sorted({0.0, self.length, *[d for t in self.tolls for d in (t.at, t.at + t.over)]})
        for low, high in pairwise(marks):
            step = sum([toll.inches for toll in self.tolls if toll.at == low and not toll.over])
            first, last = self.cost_until(low) + step, self.cost_until(high)
            if first > allowance:
                return max(0.0, low - NUDGE)
            if last > allowance:
                return low + (high - low) * (allowance - first) / (last - first)
        return self.length

    def backed_up(self, distance: float) -> float:
        """The last legal spot at or before a distance."""
        for low, high in reversed(self.no_stopping):
            if low - ROUNDING < distance < high + ROUNDING:
                distance = low - NUDGE
        return distance if distance > 0 else 0.0

    def until(self, distance: float) -> Path:
        """The path, cut short at the last legal spot within a distance."""
        return path_until(self.points, self.backed_up(distance))[1:]


@procedure
def max_toll(world: World, feature: Feature, spans: Sequence[Span]) -> list[Toll]:
    """What an "N max" piece charges a move that is on it over these spans."""
    return [Toll(spans[0][0], feature.says(f"Moving in {feature.name}", feature.part.toll))]


@per_position
def price(world: World, figure: Figure, path: Path) -> Trip:
    """Prices a path from where the figure stands, whatever its allowance."""
    trip = Trip(world, figure, path)
    if trip.length <= ROUNDING:
        return trip
    position, own = position_of(world), base_of(figure)
    ground, points = clearance(position.board, own[2]), np.array(trip.points, float)
    zones, is_red = ground.zones, figure.side == "red"
    stretches, met = met_along(zones.edges, zones.rows, position.bases, own, is_red, points)
    found = spans_by_zone(trip.points, stretches) if stretches else {}
    for index, spans in found.items():
        area = ground.areas[index]
        if area.role in ("edge", "wall", "tight"):
            _meet_wall(world, figure, trip, area, spans)
        elif area.role == "toll" and area.features[0].part.tolls_the_center:
            trip.tolls += _climbs(area.features[0], _stays(spans, found[index + 1]), trip.length)
        elif area.role == "toll":
            trip.tolls += _tolls(world, area.features[0], spans)
        elif area.role != "outline":
            _meet_hazard(trip, area, spans)
    for row in met:
        _meet_model(figure, position.on_table[row], trip)
    if trip.tolls:
        trip.tolls.sort(key=_AT)
        trip.cost += sum([toll.inches for toll in trip.tolls])
    if trip.meetings:
        trip.meetings.sort(key=_AT)
    if trip.no_stopping:
        trip.no_stopping = merged(trip.no_stopping)
        trip.objections = list(dict.fromkeys(trip.objections))
    return trip


def _meet_wall(world: World, figure: Figure, trip: Trip, area: Area, spans: list[Span]) -> None:
    trip.no_stopping += spans
    if area.role != "tight":
        trip.barred_at = min(trip.barred_at, spans[0][0])
    if area.role == "edge":
        trip.objections.append(PATHS.says(f"{figure.name}'s base would leave the table."))
    elif area.role == "wall":
        wall = wall_under(world, figure.moved(trip.point_at(sum(spans[0]) / 2)))
        trip.objections.append(
            wall.kind.says(f"The path crosses {wall.name}, which is impassable.")
        )
    elif spans[-1][1] >= trip.length - ROUNDING and not trip.objections:
        wall = wall_under(world, figure.moved(trip.end))
        text = (
            f"{figure.name} can squeeze past {wall.name}, but must end where its whole base fits."
        )
        trip.objections.append(SQUEEZING.says(text))


def wall_under(world: World, figure: Figure) -> Feature:
    """The impassable terrain that a base is known to be on."""
    under = footing_at(board_of(world), figure.at, figure.radius)
    return next(feature for feature in under.on + under.touching if feature.part.impassable)


def _tolls(world: World, feature: Feature, spans: list[Span]) -> list[Toll]:
    if feature.part.charged == "max":
        return max_toll(world, feature, spans)
    reason = feature.says(f"Going onto {feature.name}", feature.part.toll)
    return [Toll(low, reason) for low, _ in spans if low > 0]


def _stays(inside: list[Span], inside_or_on: list[Span]) -> Iterator[Span]:
    """A center that only grazes the outline from within has not left."""
    for low, high in inside_or_on:
        if spans := [span for span in inside if low <= span[0] <= high]:
            yield spans[0][0], spans[-1][1]


def _climbs(feature: Feature, stays: Iterator[Span], length: float) -> Iterator[Toll]:
    part = feature.part
    words = ("down into", "up out of") if part.sight == "hollow" else ("up", "down from")
    for low, high in stays:
        if low > 0:
            yield Toll(low, feature.says(f"Climbing {words[0]} {feature.name}", part.toll))
        if part.charged == "both-ways" and high < length - ROUNDING:
            yield Toll(high, feature.says(f"Climbing {words[1]} {feature.name}", part.toll))


def _meet_hazard(trip: Trip, area: Area, spans: list[Span]) -> None:
    entries = [low + min(NUDGE, (high - low) / 2) for low, high in spans if low > 0]
    if area.role == "hazard":
        trip.is_risky |= spans[0][0] > 0
    elif area.role == "touches":
        first = entries[0] if spans[0][0] else 0.0
        trip.meetings.append(Meeting(first, "touches", area.features[0]))
    elif area.role == "enters":
        trip.meetings += [Meeting(at, "enters", area.features[0]) for at in entries]
    else:
        for at in entries:
            *_, before, spot = path_until(trip.points, at)
            feature, facing = _facing(area.features, spot)
            against = (before[0] - spot[0]) * facing[0] + (before[1] - spot[1]) * facing[1]
            from_front = against > EPSILON * math.dist(before, spot)
            trip.meetings.append(Meeting(at, "steps-onto", feature, from_front))


def _hazard(world: World, figure: Figure, meeting: Meeting) -> Hazard | None:
    _, what, source, from_front = meeting
    if isinstance(source, Figure):
        if not source.model.melee.attacks or free_attack_refusals.first(world, source, figure):
            return None
        return Hazard(meeting, FREE_ATTACKS.says(f"Leaving {source.name} draws a free attack."))
    assert what != "free-attack"
    steps = tuple(steps_of(world, figure, what, source, from_front))
    for step in steps:
        if not isinstance(step, Fire):
            return Hazard(meeting, source.kind.says(f"A house rule acts at {source.name}."), steps)
        if any(effect.verb not in _HARMLESS for effect in effects_in(step.trigger.then)):
            rule = world.rules.described(book_of(world.rules).rules[step.scope.rule])
            return Hazard(meeting, rule.says(f"{rule.title}: {rule.text}"), steps)
    return None


def _facing(features: Sequence[Feature], point: Point) -> tuple[Feature, Point]:
    """The way that the stakes nearest to a point face."""
    shapes = [(feature, shape) for feature in features for shape in feature.shapes]
    nearest = 0
    if len(shapes) > 1:
        zones = Zones.of([Zone(region_of(shape.outline)) for _, shape in shapes])
        nearest = min(reversed(zones.near(point, math.inf)), key=lambda near: round(near[1], 6))[0]
    return shapes[nearest][0], shapes[nearest][1].facing


def _meet_model(figure: Figure, model: Figure, trip: Trip) -> None:
    contact, opposes = figure.radius + model.radius, model.side != figure.side and model.standing
    if spans := within_disc(trip.points, model.at, contact - TOUCH):
        trip.no_stopping += spans
        if opposes:
            trip.barred_at = min(trip.barred_at, spans[0][0])
            trip.objections.append(PATHS.says(f"The path runs through {model.name}, an enemy."))
        elif spans[-1][1] >= trip.length - ROUNDING:
            trip.objections.append(PATHS.says(f"The move would end on {model.name}."))
    if opposes and figure.touches(model):
        touching = within_disc(trip.points, model.at, contact + TOUCH + ROUNDING)
        leaves = touching[0][1] if touching else 0.0
        if leaves < trip.length - ROUNDING:
            trip.meetings.append(Meeting(max(0.0, leaves - NUDGE), "free-attack", model))
