"""What is drawn over the table while a player points: routes and sight lines."""

import math
from collections.abc import Iterator, Sequence

from rulekeeper.games.skirmish.model.measures import inches
from rulekeeper.games.skirmish.model.world import Figure
from rulekeeper.games.skirmish.scene.drawing.patch import circle, dots, fill, stroke
from rulekeeper.games.skirmish.scene.pieces import ghost_of
from rulekeeper.games.skirmish.space.path_cost import Trip
from rulekeeper.games.skirmish.space.sight import Line, Sight
from rulekeeper.geometry.plane.tracks import between, path_between
from rulekeeper.scene import svg
from rulekeeper.scene.svg import INK, Point, Svg, join, label, placed, points
from rulekeeper.scene.tokens import BAD, GOOD, ROUTE, WARN

TEXT_SIZE = 0.58
"""In inches."""
_SHORT = 0.02


def rounded(distance: float) -> str:
    return inches(round(distance, 1))


def pen(path: str, color: str, pixels: float, dashes: str | None = None) -> Svg:
    """A stroke that is as easy to see at any zoom."""
    more = {"stroke_linejoin": "round", "vector_effect": "non-scaling-stroke"}
    return svg.stroke(path, color, pixels, stroke_dasharray=dashes, **more)


def line(corners: Sequence[Point], color: str, pixels: float, dashes: str | None = None) -> Svg:
    """With a dark edge, so that it shows on any ground."""
    path = f"M{points(corners)}"
    return join([pen(path, f"{INK}88", pixels + 1.5), pen(path, color, pixels, dashes)])


def ring(at: Point, radius: float, color: str, *, dashed: bool = False) -> Svg:
    return pen(circle(at, radius), color, 2, "6 4" if dashed else None)


def cross(at: Point) -> Svg:
    arms = "M-.17-.17.17.17M.17-.17-.17.17"
    return placed(join([stroke(arms, INK, 0.17), stroke(arms, BAD, 0.09)]), at)


def _hazard_sign(at: Point) -> Svg:
    sign = "M0-.36.36.26H-.36Z"
    art = [stroke(sign, INK, 0.1), fill(sign, WARN), stroke("M0-.14V.04M0 .17h0", INK, 0.08)]
    return placed(join(art), at)


def route_art(figure: Figure, trip: Trip, walk: float, most: float) -> Svg:
    """Solid for `walk` inches along it, dashed as a run up to `most`, and dotted beyond."""
    walk = min(walk, most)
    legs = (
        (0, walk, ROUTE, None),
        (walk, most, WARN, "9 4"),
        (most, trip.length, BAD, "3 5"),
    )
    art = [
        line(path_between(trip.points, low, high), color, 3, dashes)
        for low, high, color, dashes in legs
        if high - low > _SHORT
    ]
    stop = trip.point_at(trip.backed_up(most))
    art.append(ghost_of(figure, stop))
    for toll in trip.tolls:
        x, y = trip.point_at(toll.at)
        art += [dots([(x, y)], INK, 0.3), dots([(x, y)], WARN, 0.2)]
        art.append(label(f"+{rounded(toll.inches)}", (x, y + 0.5), TEXT_SIZE * 0.9, WARN))
    art += [_hazard_sign(trip.point_at(hazard.at)) for hazard in trip.hazards]
    color = ROUTE if most >= trip.length - _SHORT else BAD
    above = (trip.end[0], trip.end[1] - figure.radius - 0.4)
    return join([*art, label(rounded(trip.cost), above, TEXT_SIZE * 1.15, color)])


def sight_art(seen: Sight, origin: Point) -> Svg:
    """The three lines: solid where they are clear, dashed past what blocks them."""
    art = [mark for each in seen.lines for mark in _sight_line(each, origin, seen.hidden)]
    center = seen.lines[0]
    depths = [(center.depth, "trees"), (center.web, "web")]
    words = ", ".join(f"{inches(depth)} of {what}" for depth, what in depths if depth > _SHORT)
    if words:
        x, y = between(center.start, center.end, 0.5)
        art.append(label(words, (x, y - 1), TEXT_SIZE, WARN))
    return join(art)


def _sight_line(each: Line, origin: Point, is_hidden: bool) -> Iterator[Svg]:
    length = math.dist(each.start, each.end)
    if length < _SHORT:
        return
    near, far = sorted((each.start, each.end), key=lambda end: math.dist(end, origin))

    def along(distance: float) -> Point:
        return between(each.start, each.end, distance / length)

    if is_hidden or each.blocker is not None:
        block = between(near, far, 0.5)
        if isinstance(each.blocker, Figure):
            yield ring(each.blocker.at, each.blocker.radius + 0.06, BAD)
            block = between(near, far, min(1, math.dist(near, each.blocker.at) / length))
        elif crossed := each.through(lambda feature: feature is each.blocker):
            ends = [along(end) for stretch in crossed for end in (stretch.low, stretch.high)]
            block = min(ends, key=lambda end: math.dist(end, near))
        yield line((near, block), "#fff8e7", 1.5)
        yield line((block, far), BAD, 1.5, "6 4")
        yield cross(block)
    else:
        yield line((near, far), GOOD, 1.5)
    for stretch in each.through(lambda f: f.part.cover or f.part.hinders or f.part.depth):
        yield line((along(stretch.low), along(stretch.high)), WARN, 4)
