"""The three lines between two bases, and what they cross."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec import Struct

from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Reason, total
from rulekeeper.games.skirmish.model.measures import NUDGE, inches
from rulekeeper.games.skirmish.model.world import Figure, World
from rulekeeper.games.skirmish.rulebook import DARKNESS, SIGHT
from rulekeeper.games.skirmish.space.bases import glance, sighted
from rulekeeper.games.skirmish.space.cache import (
    base_of,
    by_gap,
    per_model,
    per_position,
    position_of,
)
from rulekeeper.games.skirmish.space.terrain import Board, Feature, Footing, board_of, footing
from rulekeeper.geometry.plane.glimpses import CLOSE_CALL, SEEN, is_plainly_open
from rulekeeper.geometry.plane.regions import Zones
from rulekeeper.geometry.plane.tracks import (
    EPSILON,
    Disc,
    Point,
    Span,
    Track,
    between,
    merged,
    outer_tangents,
)
from rulekeeper.memo import memo

# Measuring just beside a line loses a little at each slanting edge.
_DEPTH_TOLERANCE = 5 * EPSILON
TORCHLIGHT = 6.0
_NAMES = ("The center line", "One outer line", "The other outer line")


class Stretch(Struct, frozen=True, gc=False):
    feature: Feature
    low: float
    high: float


class Line(Struct, frozen=True, gc=False):
    start: Point
    end: Point
    sides: tuple[list[Stretch], list[Stretch]]
    """The terrain a hair to its left, and a hair to its right."""
    blocker: Feature | Figure | None = None
    depth: float = 0.0
    """The inches of woods along it."""

    def through(self, counts: Callable[[Feature], object]) -> list[Stretch]:
        """Where it runs through some terrain, named for one of the features there.

        That is where the terrain lies on both sides of it. So a line that grazes an outline does
        not cross it, and one along a joint between two pieces does.
        """
        left = [stretch for stretch in self.sides[0] if counts(stretch.feature)]
        right = [stretch for stretch in self.sides[1] if counts(stretch.feature)] if left else []
        return [
            Stretch(one.feature, low, max(low, high))
            for one in left
            for two in right
            if (low := max(one.low, two.low)) <= (high := min(one.high, two.high)) + NUDGE
        ]

    def inches_of(self, counts: Callable[[Feature], object]) -> float:
        spans: list[Span] = merged([(each.low, each.high) for each in self.through(counts)])
        return sum(high - low for low, high in spans)

    @property
    def web(self) -> float:
        return self.inches_of(lambda feature: feature.part.hinders)


class Sight(NamedTuple):
    lines: tuple[Line, ...]
    """The center line, then the outer two. They may run from either model to the other."""
    hollow: Feature | None = None
    """A sinkhole that hides one model from the other, whatever the lines cross."""
    darkness: Reason | None = None
    """Why the other is too far off to be seen underground."""

    @property
    def hidden(self) -> bool:
        """Whatever the lines cross."""
        return bool(self.hollow or self.darkness)

    @property
    def visible(self) -> bool:
        return not self.hidden and any(line.blocker is None for line in self.lines)

    @property
    def reasons(self) -> list[Reason]:
        if self.darkness:
            return [self.darkness]
        if self.hollow:
            text = f"One model is wholly inside {self.hollow.name}, and the other wholly outside."
            return [self.hollow.says(text)]
        return [_verdict(name, line) for name, line in zip(_NAMES, self.lines, strict=True)]


def _verdict(name: str, line: Line) -> Reason:
    blocker = line.blocker
    if blocker is None:
        trees = f", through {inches(line.depth)} of trees" if line.depth > NUDGE else ""
        return SIGHT.says(f"{name} is clear{trees}.")
    if isinstance(blocker, Figure):
        return SIGHT.says(f"{name} is blocked by {blocker.name}.")
    depth = f"{inches(line.depth)} of " if blocker.part.sight == "depth" else ""
    return blocker.says(f"{name} is blocked by {depth}{blocker.name}.")


@hook
def darkvision_terms(world: World, figure: Figure) -> Iterable[Reason]:
    """Terms of how far a model sees underground, in inches."""
    return (DARKNESS.term(TORCHLIGHT, "By torchlight"),)


def sight_range(world: World, figure: Figure) -> float:
    if not world.terrain.underground:
        return math.inf
    return max(0.0, total(darkvision_terms(world, figure)))


def sees(world: World, one: Figure, other: Figure) -> bool:
    """Either figure may be imagined somewhere else than where the world has it."""
    position = position_of(world)
    board, zones = position.board, position.board.screen_zones
    ends = base_of(one), base_of(other)
    verdict = glance(zones.edges, zones.rows, board.screens, position.bases, *ends)
    if verdict == CLOSE_CALL:
        return sight(world, one, other).visible
    return verdict == SEEN and bool(_unhidden(world, board, one, [other]))


def enemies_in_sight(world: World, figure: Figure) -> list[Figure]:
    """A glimpse settles what is plain, and leaves the close calls to `sight`."""
    position, own, is_red = position_of(world), base_of(figure), figure.side == "red"
    board, zones, models = position.board, position.board.screen_zones, position.on_table
    seen = [
        models[row if row >= 0 else ~row]
        for row in sighted(zones.edges, zones.rows, board.screens, position.bases, own, is_red)
        if row >= 0 or sight(world, figure, models[~row]).visible
    ]
    return _unhidden(world, board, figure, seen)


@per_model
def in_sight_by_gap(world: World, figure: Figure) -> list[tuple[float, Figure]]:
    seen = enemies_in_sight(world, figure)
    return by_gap(figure, seen) if seen else []


def _unhidden(world: World, board: Board, one: Figure, seen: list[Figure]) -> list[Figure]:
    """Those of the models along clear lines that no darkness or sinkhole hides."""
    if seen and board.terrain.underground:
        most = sight_range(world, one) + EPSILON
        seen = [other for other in seen if one.gap(other) <= most]
    if board.has_hollows:
        here = footing(world, one)
        return [other for other in seen if not _hollow_between(here, footing(world, other))]
    return seen


@per_position
def sight(world: World, one: Figure, other: Figure) -> Sight:
    """The three lines in full, for close calls, modifiers and explanations."""
    here, there = footing(world, one), footing(world, other)
    hills, models = here.around + there.around, _models_between(world, one, other)
    lines = (
        _past_models(_judged(line, hills), models) for line in lines_between(world, one, other)
    )
    # Of two hollows, both directions name the same.
    grounds = (here, there) if disc_of(one) <= disc_of(other) else (there, here)
    return Sight(tuple(lines), _hollow_between(*grounds), _darkness(world, one, other))


def _darkness(world: World, one: Figure, other: Figure) -> Reason | None:
    if (gap := one.gap(other)) <= (most := sight_range(world, one)) + EPSILON:
        return None
    away = f"{other.name} is {inches(gap)} away"
    return DARKNESS.says(f"{away}, and underground {one.name} sees only {inches(most)}.")


def _models_between(world: World, one: Figure, other: Figure) -> list[Figure]:
    """The standing models that are near enough to the center line to matter."""
    (x, y), wide = one.at, max(one.radius, other.radius)
    dx, dy = other.at[0] - x, other.at[1] - y
    length = math.hypot(dx, dy)
    return [
        f
        for f in world.figures
        if abs((f.at[0] - x) * dy - (f.at[1] - y) * dx) < (wide + f.model.base / 2) * length
        and f.standing
        and f.id not in (one.id, other.id)
    ]


def _past_models(line: Line, models: list[Figure]) -> Line:
    if line.blocker is None:
        (x, y), (dx, dy) = line.start, (line.end[0] - line.start[0], line.end[1] - line.start[1])
        for model in models:
            share = ((model.at[0] - x) * dx + (model.at[1] - y) * dy) / (dx * dx + dy * dy or 1)
            nearest = between(line.start, line.end, min(1, max(0, share)))
            if math.dist(nearest, model.at) < model.radius - EPSILON:
                return Line(line.start, line.end, line.sides, model, line.depth)
    return line


def may_cross(zones: Zones, one: Disc, other: Disc) -> bool:
    """Whether the lines between two bases are worth laying out, for the sake of these zones."""
    return len(zones.rows) > 0 and not is_plainly_open(zones.edges, zones.rows, one, other)


def lines_between(world: World, one: Figure, other: Figure) -> list[Line]:
    """The three lines with the terrain along them, before it is judged what blocks them."""
    return lines_joining(board_of(world), disc_of(one), disc_of(other))


def disc_of(figure: Figure) -> Disc:
    x, y = figure.at
    return float(x), float(y), figure.model.base / 2


def lines_joining(board: Board, one: Disc, other: Disc) -> list[Line]:
    # One order for both directions, so that not even rounding can make sight one-sided.
    return _lines(board, one, other) if one <= other else _lines(board, other, one)


@memo(32)
def _lines(board: Board, one: Disc, other: Disc) -> list[Line]:
    ends = [_center_line(one, other), *outer_tangents(one, other)]
    lines = [Line(start, end, ([], [])) for start, end in ends]
    tracks = [track for line in ends for track in _beside(*line)]
    for zone, index, low, high in board.sight_zones.survey(tracks):
        # A base that rests against an outline does not put the line's end across it.
        if high > NUDGE and low < math.dist(*ends[index // 2]) - NUDGE:
            lines[index // 2].sides[index % 2].append(Stretch(board.in_the_way[zone], low, high))
    return lines


def _hollow_between(here: Footing, there: Footing) -> Feature | None:
    for inside, outside in ((here, there), (there, here)):
        for feature in inside.wholly_within:
            if feature.part.sight == "hollow" and feature not in outside.touching:
                return feature
    return None


def _center_line(one: Disc, other: Disc) -> tuple[Point, Point]:
    apart = max(math.dist(one[:2], other[:2]), one[2] + other[2])
    start = between(one[:2], other[:2], one[2] / apart)
    return start, between(one[:2], other[:2], 1 - other[2] / apart)


def _beside(start: Point, end: Point) -> tuple[Track, Track]:
    (x0, y0), (x1, y1) = start, end
    scale = EPSILON / max(math.dist(start, end), EPSILON)
    x, y = (y1 - y0) * scale, (x0 - x1) * scale
    return (
        (x0 + x, y0 + y, x1 + x, y1 + y, 0.0, 0.0, 0.0, 0.0, 0.0),
        (x0 - x, y0 - y, x1 - x, y1 - y, 0.0, 0.0, 0.0, 0.0, 0.0),
    )


def _judged(line: Line, stood_on: tuple[Feature, ...]) -> Line:
    if all(stretch.feature.part.sight == "clear" for stretch in line.sides[0]):
        return line
    walls = line.through(
        lambda f: f.part.sight == "blocked" or (f.part.sight == "crest" and f not in stood_on)
    )
    blocker = min(walls, key=lambda wall: wall.low).feature if walls else None
    trees = {
        s.feature.part.depth: s.feature for s in line.sides[0] if s.feature.part.sight == "depth"
    }
    depth = share = 0.0
    # Growth that is thicker or thinner than woods counts in proportion.
    for limit, feature in trees.items():
        found = line.inches_of(lambda f, d=limit: f.part.sight == "depth" and f.part.depth == d)  # type: ignore[misc]
        depth += found
        share += (found + _DEPTH_TOLERANCE) / limit
        if share >= 1:
            blocker = blocker or feature
    return Line(line.start, line.end, line.sides, blocker, depth)
