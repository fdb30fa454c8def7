"""What is drawn over the floor: light and darkness, reach, routes and targets."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal

from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.scene.drawing.board import floor_rects
from rulekeeper.games.crawl.scene.drawing.ink import area, center, fill, paint, rim, sides
from rulekeeper.games.crawl.scene.pieces import middle, radius_of
from rulekeeper.games.crawl.space.sight import lights, lying_lights, unlit
from rulekeeper.geometry.squares import Square, rects_of
from rulekeeper.memo import memo
from rulekeeper.scene.emblems import emblem
from rulekeeper.scene.svg import INK, NOTHING, Point, Svg, join, label, placed, points, stroke, tag
from rulekeeper.scene.tokens import BAD, ROUTE

_GLOW = 4.5


def lighting(world: World) -> Svg:
    flames = (*map(middle, lights(world)), *map(center, lying_lights(world)))
    return _lighting(world.board, unlit(world), flames)


@memo(256)
def _lighting(board: Board, dark: tuple[int, ...], flames: tuple[Point, ...]) -> Svg:
    if not (dark or flames or board.dark):
        return NOTHING
    gloom = [fill(area(floor_rects(board)), "#0a0c1c", 0.3)] if board.dark else []
    lit = [rect for n, s in enumerate(board.sections) if n not in dark for rect in s.rects]
    glows = [tag("circle", cx=x, cy=y, r=_GLOW, fill=paint("glow")) for x, y in flames]
    unseen = [board.sections[index] for index in dark]
    return join(
        [
            *gloom,
            tag("clipPath", tag("path", d=area(lit)), id="crawl-lit"),
            tag("g", *glows, clip_path=paint("lit"), opacity=1 if board.dark else 0.4),
            *(fill(area(section.rects), "#03040f", 0.72) for section in unseen),
            *(
                tag("g", placed(emblem("moon"), center(section.middle), 0.007), opacity=0.25)
                for section in unseen
            ),
        ]
    )


def patch(squares: Sequence[Square], color: str, opacity: float = 0.2) -> Svg:
    """Tints some squares, and draws a line round them."""
    return _patch(tuple(squares), color, opacity) if squares else NOTHING


@memo(512)
def _patch(squares: tuple[Square, ...], color: str, opacity: float) -> Svg:
    border = stroke(sides(rim(squares)), color, 0.05, stroke_linecap="round", opacity=0.85)
    return join([fill(area(rects_of(squares)), color, opacity), border])


def tiles(squares: Iterable[Square], kind: Literal["reach", "pick"]) -> Svg:
    """Marks each square that can be walked to, or picked."""
    d = area(rects_of(squares))
    return fill(d, paint(kind)) if d else NOTHING


def _clear_of(start: Point, toward: Point, radius: float) -> Point:
    """Where a line leaves a token, so that it does not cover the emblem."""
    part = radius / (math.dist(start, toward) or 1)
    return start[0] + (toward[0] - start[0]) * part, start[1] + (toward[1] - start[1]) * part


def crosses(squares: Iterable[Square], color: str) -> Svg:
    """Marks the squares where a move would stop."""
    d = "".join(f"M{x + 0.4} {y + 0.4}l.2 .2m0-.2-.2 .2" for x, y in squares)
    return stroke(d, color, 0.06, stroke_linecap="round") if d else NOTHING


def _line(corners: Sequence[Point], color: str, dashes: str | None = None) -> Svg:
    lines = [
        tag("polyline", points=points(corners), stroke=shade, stroke_width=width)
        for shade, width in ((INK, 0.15), (color, 0.08))
    ]
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("g", *lines, fill="none", stroke_dasharray=dashes, **ends)


def route(figure: Figure, path: Sequence[Square], color: str = ROUTE, words: str = "") -> Svg:
    """A walk, with its length at the end."""
    if not path:
        return NOTHING
    corners = [middle(figure), *(middle(figure, square) for square in path)]
    corners[0] = _clear_of(corners[0], corners[1], radius_of(figure))
    (x, y), radius = corners[-1], radius_of(figure) * 0.7
    end = tag("circle", cx=x, cy=y, r=radius, fill=INK, stroke=color, stroke_width=0.07)
    return join([_line(corners, color), end, label(words or str(len(path)), (x, y), 0.36, color)])


def sight_line(start: Point, end: Point, color: str = BAD) -> Svg:
    return _line([_clear_of(start, end, 0.45), _clear_of(end, start, 0.45)], color, ".12 .22")


def arc(start: Point, end: Point, color: str) -> Svg:
    """The flight of a leap."""
    top = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2 - 1)
    d = f"M{points([start])}Q{points([top, end])}"
    flight = [stroke(d, INK, 0.15), stroke(d, color, 0.08)]
    landing = tag("circle", cx=end[0], cy=end[1], r=0.2, fill=color, stroke=INK, stroke_width=0.04)
    return join([tag("g", *flight, stroke_dasharray=".12 .2", stroke_linecap="round"), landing])


def brackets(figure: Figure, color: str = BAD) -> Svg:
    """Corner marks round a figure that can be aimed at."""
    corners = "M-1-.5V-1H-.5M.5-1H1V-.5M1 .5V1H.5M-.5 1H-1V.5"
    marks = [stroke(corners, INK, 0.26), stroke(corners, color, 0.15)]
    art = tag("g", *marks, stroke_linecap="round", stroke_linejoin="round")
    return placed(art, middle(figure), radius_of(figure) * 1.06)
