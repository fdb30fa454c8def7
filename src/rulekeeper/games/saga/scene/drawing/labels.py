"""The zones' names, and the heights that matter."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from rulekeeper.engine.words import capital
from rulekeeper.games.saga.model.board import apart
from rulekeeper.games.saga.scene.drawing.board_view import BoardView, Top
from rulekeeper.games.saga.scene.drawing.ink import LEGIBLE, caption, fitted
from rulekeeper.geometry.solids.shapes import Shape, middle
from rulekeeper.memo import memo
from rulekeeper.scene.svg import NOTHING, Point, Svg, join

_NAME_SIZE = 1.35
_MOST_PLACES = 14


class Sign(NamedTuple):
    at: Point
    half_width: float
    art: Svg

    def touches(self, at: Point, half_width: float) -> bool:
        reach = self.half_width + half_width + 0.5
        return abs(self.at[0] - at[0]) < reach and abs(self.at[1] - at[1]) < 1.8


def crowding(at: Point, half_width: float, figures: Sequence[Point]) -> float:
    """How much these figures would cover of words at a point of the picture."""
    (x, y), reach = at, half_width + 1.6
    return sum(
        max(0, reach - abs(fx - x)) * max(0, min(fy - y + 2.8, 4.8 - fy + y)) for fx, fy in figures
    )


def zone_names(
    board_view: BoardView, sought: frozenset[str], figures: Sequence[Point]
) -> list[Sign]:
    """Each at the first of its places that is covered least. A goal's zones get a star."""
    return [
        min(signs, key=lambda sign: crowding(sign.at, sign.half_width, figures))
        for signs in _signs(board_view, sought)
    ]


@memo(64)
def _signs(board_view: BoardView, sought: frozenset[str]) -> list[list[Sign]]:
    found = []
    for zone, shape in zip(board_view.board.zones, board_view.layout.zones, strict=True):
        if patch := max(board_view.patches(shape), key=lambda piece: piece.area, default=None):
            name = "★ " * (zone.id in sought) + capital(zone.name.removeprefix("the "))
            size = max(LEGIBLE, fitted(name, _NAME_SIZE, patch.bounds[2] - patch.bounds[0]))
            half = len(name) * size * 0.3
            places = list(_places(patch, half))[:_MOST_PLACES] or [middle(patch)]
            arts = (caption(name, at, size, opacity=0.8) for at in places)
            found.append([Sign(at, half, art) for at, art in zip(places, arts, strict=True)])
    return found


def _places(patch: Shape, half_width: float) -> Iterator[Point]:
    """From the near edge of what shows of a zone, backward."""
    (left, high, right, low), inner = patch.bounds, patch.buffer(-0.8)
    for step in range(7):
        y = low - 1.2 - step * (low - high) / 7
        for row in shapely.get_parts(inner & shapely.LineString([(left, y), (right, y)])):
            if row.length > 2 * half_width:
                first, _, last, _ = row.bounds
                yield (first + last) / 2, y
                if row.length > 2 * half_width + 6:
                    yield from ((first + half_width, y), (last - half_width, y))


@memo(64)
def heights(board_view: BoardView) -> Svg:
    return join(_height(board_view, top) for top in board_view.tops if top.solid and top.level)


def _height(board_view: BoardView, top: Top) -> Svg:
    """A surface's is from the table, and an obstacle's from what it stands on."""
    center = middle(top.whole)
    if top.seen.area < 2 or not board_view.board.zone_at(center):
        return NOTHING
    drawn = board_view.camera.drawn(top.seen, top.level)
    if not top.standable:
        rise = apart(top.level, board_view.layout.level_at(center))
        return caption(f"+{rise:g}", middle(drawn), 1, opacity=0.75)
    inner = drawn.buffer(-1.2, join_style="mitre")
    corners = shapely.get_coordinates(inner).tolist() or [middle(drawn)]
    x, y = min(corners, key=lambda corner: corner[0] + corner[1])
    return caption(f"▲{top.level:g}", (x, y), LEGIBLE, "#ffe9b0", 0.85)
