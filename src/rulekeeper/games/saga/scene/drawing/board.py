"""The board itself, drawn once for each view."""

import math
import random
from collections.abc import Callable, Iterator

import shapely

from rulekeeper.games.saga.model.board import Ladder
from rulekeeper.games.saga.scene.drawing.board_view import PLINTH, BoardView, Face, Top
from rulekeeper.games.saga.scene.drawing.ink import (
    PAPER,
    clipped,
    filled,
    line,
    outline,
    transformed,
)
from rulekeeper.games.saga.scene.drawing.looks import look_of
from rulekeeper.games.saga.scene.drawing.textures import paint, texture_pattern
from rulekeeper.geometry.solids.shapes import Point, Shape, between, merged, parts
from rulekeeper.memo import memo
from rulekeeper.scene.svg import INK, NOTHING, Svg, join, placed, stroke, tag

BACKDROP = "#12100f"
GHOST = 0.42
"""How strongly something shows through the scenery that hides it."""
_MOST_LITTER = 12


@memo(64)
def scenery(board_view: BoardView) -> tuple[Svg, Svg]:
    """The bare ground, which a scenario's own picture may cover, and all that is on it."""
    looks = [look_of(top.look, top.solid) for top in board_view.tops]
    textures = sorted({name for look in looks for name in (look.top, look.side)})
    floors = (_covering(top) for top in board_view.tops if top.solid is None)
    ground = [
        tag("defs", *map(texture_pattern, textures), _DUSK),
        _plinth(board_view),
        transformed(board_view.camera.matrix(0), *floors),
    ]
    borders = merged(zone.boundary for zone in board_view.layout.zones)
    borders = borders - merged(board_view.layout.zones).boundary.buffer(0.05)
    surfaces = [(top.level, 1, _top(board_view, top, borders)) for top in board_view.tops]
    surfaces += [(face.solid.height, 0, _face(board_view, face)) for face in board_view.faces]
    standing = [art for *_, art in sorted(surfaces, key=lambda surface: surface[:2])]
    standing += (_ladder(board_view, ladder) for ladder in board_view.board.ladders)
    return join(ground), tag("g", *standing, stroke_linejoin="round")


_DUSK = Svg(
    '<linearGradient id="saga-dusk" x2="0" y2="1"><stop stop-color="#0d0a12" stop-opacity="0"/>'
    '<stop offset="1" stop-color="#0d0a12" stop-opacity=".42"/></linearGradient>'
)


def _plinth(board_view: BoardView) -> Svg:
    camera, slab = board_view.camera, board_view.ground.buffer(0.5, join_style="mitre")
    return join(
        [
            filled(camera.drawn(slab.buffer(0.7), -PLINTH), fill="#000", opacity=0.35),
            filled(camera.silhouette(slab, -PLINTH, 0), fill="#2c1e13"),
            filled(camera.drawn(slab, 0), fill="#4a3421", stroke="#6b4d30", stroke_width=0.1),
        ]
    )


def _top(board_view: BoardView, top: Top, borders: Shape) -> Svg:
    if top.seen.is_empty:
        return NOTHING
    camera = board_view.camera
    (rx, ry), (tx, ty) = camera.right, camera.toward
    sunlight = 0.42 * rx + 0.2 * tx, 0.42 * ry + 0.2 * ty
    shadow = merged(parts(board_view.shade(top.seen, top.level, sunlight) & top.seen))
    # Higher is lighter, which is all that tells the levels apart from above.
    light = filled(top.seen, fill="#fff6dd", opacity=min(0.2, 0.018 * top.level))
    near = top.seen.buffer(0.02)
    marked = outline(shapely.line_merge(borders & near)) if top.standable else ""
    rim = outline(top.whole.boundary & near) if top.solid else ""
    return transformed(
        camera.matrix(top.level),
        join([_covering(top), light]) if top.solid else NOTHING,
        filled(shadow, fill="#120d1c", opacity=0.36),
        stroke(rim, INK, 0.1, opacity=0.75),
        stroke(marked, INK, 0.34, opacity=0.35),
        stroke(marked, PAPER, 0.16, stroke_dasharray="0.9 0.6", opacity=0.9),
    )


def _covering(top: Top) -> Svg:
    return join([filled(top.seen, fill=paint(look_of(top.look, top.solid).top)), *_litter(top)])


def _litter(top: Top) -> Iterator[Svg]:
    look, room = look_of(top.look, top.solid), top.seen.buffer(-0.9)
    if not look.litter or room.is_empty:
        return
    # Placed on the whole top, so that it stays put when the view turns.
    left, high, right, low = top.whole.bounds
    chance = random.Random(f"{left:.1f}/{high:.1f}")
    for _ in range(min(_MOST_LITTER, math.ceil(top.whole.area / look.litter_apart**2))):
        x, y = chance.uniform(left + 1, right - 1), chance.uniform(high + 1, low - 1)
        turn = chance.uniform(0, 360)
        if shapely.contains_xy(room, x, y):
            yield placed(look.litter, (x, y), 0.8, turn)


def _face(board_view: BoardView, face: Face) -> Svg:
    camera, solid, look = board_view.camera, face.solid, look_of(face.solid.look, face.solid)
    length, run = math.dist(face.start, face.end), face.run
    height = math.hypot(solid.height - face.foot, run)
    corner, end = (camera.project(point, solid.height) for point in (face.start, face.end))
    out = face.start[0] + face.outward[0] * run, face.start[1] + face.outward[1] * run
    foot = camera.project(out, face.foot)
    along = [(b - a) / length for a, b in zip(corner, end, strict=True)]
    down = [(b - a) / height for a, b in zip(corner, foot, strict=True)]
    sheet = f"M0 0H{length:.2f}l{run:.2f} {height:.2f}H{-run:.2f}Z"
    darkness = 0.24 + 0.26 * camera.project(face.outward)[0] - 0.1 * min(run, 1)
    art = transformed(
        (*along, *down, *corner),
        tag("path", d=sheet, fill=paint(look.side)),
        _steps(length, height, run) if solid.slope <= 45 else look.trim(length, height),
        _handholds(length, height) if solid.must_climb else NOTHING,
        tag("path", d=sheet, fill="#0d0a12", opacity=max(0.0, darkness)),
        tag("path", d=sheet, fill="url(#saga-dusk)"),
    )
    is_whole = face.whole.area - face.seen.area < 0.01
    edge = stroke(outline(face.seen), INK, 0.07, opacity=0.5 if length > 1.5 else 0.1)
    return join([art if is_whole else clipped(face.seen, art), edge])


def _steps(length: float, height: float, run: float) -> Svg:
    """A slope that anyone can walk."""
    shares = [(step + 0.5) / 4 for step in range(4)]
    treads = "".join(f"M{-run * s:.2f} {height * s:.2f}H{length + run * s:.2f}" for s in shares)
    return stroke(treads, PAPER, height / 9, opacity=0.45)


def _handholds(length: float, height: float) -> Svg:
    """A surface marked as one that must be climbed."""
    places = (length * (i + 0.5) / math.ceil(length / 3) for i in range(math.ceil(length / 3)))
    marks = "".join(f"M{x - 0.5:.2f} {height / 2 + 0.3:.2f}l.5-.6.5.6" for x in places)
    return stroke(marks, "#ffb347", 0.2)


def _leaning(board_view: BoardView, ladder: Ladder) -> tuple[Point, float, float]:
    """The way that a ladder's foot points, and the heights of its two ends."""
    (x, y), turns = ladder.at, [(step + 0.5) * math.tau / 16 for step in range(16)]
    ways = [(math.cos(turn), math.sin(turn)) for turn in turns]
    heights = [board_view.layout.heights_at((x + 0.3 * dx, y + 0.3 * dy))[1] for dx, dy in ways]
    low = [way for way, height in zip(ways, heights, strict=True) if height == min(heights)]
    angle = math.atan2(sum(dy for _, dy in low), sum(dx for dx, _ in low))
    return (math.cos(angle), math.sin(angle)), min(heights), max(heights)


def _ladder(board_view: BoardView, ladder: Ladder) -> Svg:
    camera, (x, y) = board_view.camera, ladder.at
    (dx, dy), low, high = _leaning(board_view, ladder)
    stairs = ladder.look in ("stair", "stairs", "steps")
    half, run = (1.6, min(3.5, high - low)) if stairs else (0.75, 2.2 if camera.is_plan else 1.3)

    def at(side: float, share: float) -> Point:
        out = run * (1 - share)
        place = x + dx * out - dy * side, y + dy * out + dx * side
        return camera.project(place, low + (high - low) * share)

    count = min(30, max(3, round(high - low if camera.lift else 4)))
    shares = [(rung + 0.6) / count for rung in range(count)]
    if stairs:
        art = join(_stair(at, half, step / count, (step + 1) / count) for step in range(count))
    else:
        rungs = (line([at(-half, s), at(half, s)], "#c99b5a", 0.17) for s in shares)
        over = 1 + 1.2 / max(high - low, 1)
        rails = (line([at(side, 0), at(side, over)], "#dcb06c", 0.22) for side in (-half, half))
        art = join([*rungs, *rails])
    foot = between(ladder.at, (x + dx * run, y + dy * run), 0.5)
    (rx, ry), wide = camera.right, 3.5
    ends = [(foot[0] + rx * side, foot[1] + ry * side) for side in (-wide, wide)]
    if camera.depth((dx, dy)) > 0:
        ends = [(px + camera.toward[0] * wide, py + camera.toward[1] * wide) for px, py in ends]
    field = shapely.LineString([at(0, 0), at(0, 1)]).buffer(wide, quad_segs=2)
    return behind(board_view.in_front(ends[0], ends[1], low), field, art)


def _stair(at: Callable[[float, float], Point], half: float, low: float, high: float) -> Svg:
    def band(first: float, last: float, color: str) -> Svg:
        corners = [at(-half, first), at(half, first), at(half, last), at(-half, last)]
        return filled(shapely.Polygon(corners), fill=color, stroke=INK, stroke_width=0.06)

    return join([band(low, high, "#6d5638"), band((low + high) / 2, high, "#c9ab7a")])


def behind(hidden: Shape, field: Shape, art: Svg) -> Svg:
    """Art that lies within a field, faint wherever scenery hides it."""
    if hidden.is_empty or (hidden & field).area < 0.05:
        return art
    showing = field - hidden
    return join(
        [tag("g", art, opacity=GHOST), NOTHING if showing.is_empty else clipped(showing, art)]
    )
