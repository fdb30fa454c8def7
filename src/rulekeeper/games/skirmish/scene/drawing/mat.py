"""The table itself: a flocked mat in a wooden frame that is marked off in inches."""

import math
import random
from functools import cache

from rulekeeper.games.skirmish.model.terrain import Kind
from rulekeeper.games.skirmish.scene.drawing.patch import dots, stamps, stroke
from rulekeeper.games.skirmish.scene.drawing.pieces import piece_art
from rulekeeper.scene.svg import INK, Box, Svg, join, label, number, pattern, picture, tag

FRAME = 0.9
# The ground, its dark and light patches, and its tufts.
_MATS = {
    "grass": ("#5d7a3c", "#3f5c2b", "#8a9a4c", "#93b05a"),
    "moor": ("#626a4c", "#434a3c", "#857a5c", "#9a8aa0"),
    "cave": ("#57524f", "#38343a", "#776d62", "#837c76"),
    "sand": ("#ad9565", "#8c7248", "#cdb884", "#7d7a42"),
}
_MOST_TICKS = 120


def table_box(width: float, height: float) -> Box:
    return -FRAME, -FRAME, width + 2 * FRAME, height + 2 * FRAME


def table_art(width: float, height: float, mat: str) -> Svg:
    x, y, across, down = table_box(width, height)
    frame = {"x": x, "y": y, "width": across, "height": down, "rx": 0.3}
    grain = [
        tag("rect", x=-d, y=-d, width=width + 2 * d, height=height + 2 * d, stroke_dasharray=dashes)
        for d, dashes in ((0.3, "7 1 3 2"), (0.52, "4 2 9 1"), (0.72, "11 3 2 1"))
    ]
    return join(
        [
            tag("rect", **frame, fill="#553620", stroke="#2a190d", stroke_width=0.1),
            tag("g", *grain, fill="none", stroke="#3f2715", stroke_width=0.04),
            ground((0, 0, width, height), mat),
            tag(
                "rect", width=width, height=height, fill="none", stroke="#20140a", stroke_width=0.08
            ),
            _inch_marks(width, height),
        ]
    )


def ground(box: Box, mat: str) -> Svg:
    mat = mat if mat in _MATS else "grass"
    area = dict(zip(("x", "y", "width", "height"), box, strict=True))
    fills = (_MATS[mat][0], f"url(#skirmish-{mat}-patches)", f"url(#skirmish-{mat}-flock)")
    return join([_patterns(mat), *(tag("rect", **area, fill=paint) for paint in fills)])


@cache
def _patterns(mat: str) -> Svg:
    _, dark, light, tuft = _MATS[mat]
    chance = random.Random(mat)

    def strewn(count: int, low: float, high: float) -> list[tuple[float, float]]:
        return [(chance.uniform(low, high), chance.uniform(low, high)) for _ in range(count)]

    fades = [
        tag(
            "radialGradient",
            tag("stop", stop_color=color, stop_opacity=0.42),
            tag("stop", offset=1, stop_color=color, stop_opacity=0),
            id=f"skirmish-{mat}-{i}",
        )
        for i, color in enumerate((dark, light))
    ]
    # A patch that crosses the tile's edge is drawn again on the far side.
    patches = [
        tag("circle", cx=x + dx, cy=y + dy, r=2 + i % 3, fill=f"url(#skirmish-{mat}-{i % 2})")
        for i, (x, y) in enumerate(strewn(16, 4, 23))
        for dx in ((0, -19) if x > 15 else (0,))
        for dy in ((0, -19) if y > 15 else (0,))
    ]
    mark = "l.14.05.08.13" if mat == "cave" else "l-.06-.12m.06.12v-.16m0 .16.07-.11"
    flock = [
        dots(strewn(70, 0.05, 3.95), dark, 0.06, 0.55),
        dots(strewn(50, 0.05, 3.95), light, 0.05, 0.6),
        stroke(stamps(strewn(7, 0.25, 3.75), mark), tuft, 0.03, 0.6),
    ]
    tiles = (("patches", patches, 19), ("flock", flock, 4))
    patterns = [pattern(f"skirmish-{mat}-{name}", size, *art) for name, art, size in tiles]
    return tag("defs", *fades, *patterns)


def _inch_marks(width: float, height: float) -> Svg:
    step = math.ceil(max(width, height) / _MOST_TICKS)
    xs, ys = range(0, int(width) + 1, step), range(0, int(height) + 1, step)
    ticks = [f"M{x} 0v-.2M{x} {number(height)}v.2" for x in xs]
    ticks += [f"M0 {y}h-.2M{number(width)} {y}h.2" for y in ys]
    places = [(x, (x, -0.52)) for x in xs[6::6]] + [(y, (-0.52, y)) for y in ys[6::6]]
    numbers = [label(str(inches), at, 0.38, "#d9bf8c") for inches, at in places]
    return join([stroke("".join(ticks), "#d9bf8c", 0.04), *numbers])


def kind_picture(kind: Kind, mat: str = "grass", turn: float = 0) -> Svg:
    """A whole picture of a kind's stock piece, with a 1" base beside it for scale."""
    piece = kind.placed((0, 0), turn)
    lefts, tops, rights, bottoms = zip(*(s.outline.box for s in piece.shapes), strict=True)
    width, height = max(rights) - min(lefts), max(bottoms) - min(tops)
    across = max(width + 1, (height + 1) * 1.6, 7)
    x, y = (min(lefts) + max(rights) - across) / 2, (min(tops) + max(bottoms) - across / 1.6) / 2
    box = (x, y, across, across / 1.6)
    at = (x + 0.7, y + box[3] - 0.7)
    base = tag("circle", cx=at[0], cy=at[1], r=0.5, fill=INK, opacity=0.55)
    return picture(box, ground(box, mat), piece_art(kind, piece), base, label('1"', at, 0.42))
