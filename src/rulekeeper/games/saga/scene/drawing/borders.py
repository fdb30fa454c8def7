"""Flaps, doors and walls between zones."""

from collections.abc import Iterator
from itertools import pairwise

import shapely

from rulekeeper.engine.words import capital, several
from rulekeeper.games.saga.model.board import Border
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.scene.drawing.board_view import BoardView
from rulekeeper.games.saga.scene.drawing.ink import BRASS, filled, line
from rulekeeper.geometry.solids.shapes import Point, between
from rulekeeper.memo import memo
from rulekeeper.scene.emblems import emblem
from rulekeeper.scene.parts import Piece
from rulekeeper.scene.svg import INK, Svg, join, placed, tag

BORDER = "border:"
"""What the ids of their pieces begin with."""
_PAINTS = {"flap": "#d9c59a", "door": "#b5762f", "wooden-wall": "#7d5530", "wall": "#8d8a84"}
_HEIGHT = 2.6
"""They are drawn low, so as to hide no figure."""
_PLANK = 1.3


def border_pieces(world: World, board_view: BoardView) -> Iterator[tuple[Point, Piece]]:
    for border in world.borders:
        at, art = _drawn(board_view, border)
        name, state = capital(border.name), [_state(border)]
        yield at, Piece(BORDER + border.id, art, board_view.spot(at), name, 1.3, state=state)


def _state(border: Border) -> str:
    if border.open:
        return "wrecked" if border.kind.endswith("wall") else "open"
    return "locked" if border.difficulty else "shut" if border.kind == "door" else "in place"


def border_line(border: Border) -> str:
    if border.open:
        return f"It is {_state(border)}: figures move and see through."
    sight = " It blocks sight." * border.blocks_sight
    if border.kind == "flap":
        return f"Crossing it costs {several(border.cost, 'more point')}.{sight}"
    if border.kind == "door" and not border.difficulty:
        return f"Anyone opens it in passing, for {several(1 + border.cost, 'more point')}.{sight}"
    lock = f"Its lock takes {several(border.difficulty, 'success')}. " * (border.kind == "door")
    wrecked = " A Wall Wrecker breaks through." * (border.kind != "wall")
    return f"{lock}It blocks the way.{sight}{wrecked}"


@memo(512)
def _drawn(board_view: BoardView, border: Border) -> tuple[Point, Svg]:
    edge, camera = board_view.board.edge(*border.between), board_view.camera
    runs = [part for part in shapely.get_parts(shapely.line_merge(edge)) if part.length]
    center = max(runs, key=lambda run: run.length).interpolate(0.5, normalized=True)
    at, paint, art = (center.x, center.y), _PAINTS[border.kind], []
    level = board_view.layout.level_at(at)
    for start, end in (pair for run in runs for pair in pairwise(run.simplify(0.05).coords)):
        foot = [camera.project(point, level) for point in (start, end)]
        art.append(line(foot, paint, 0.25 if border.open else 0.55, ".5 1.2" * border.open))
        if not (border.open or camera.is_plan):
            planks = max(1, round(shapely.LineString([start, end]).length / _PLANK))
            for a, b in pairwise(between(start, end, n / planks) for n in range(planks + 1)):
                ends = ((a, 0), (b, 0), (b, _HEIGHT), (a, _HEIGHT))
                side = shapely.Polygon([camera.project(p, level + rise) for p, rise in ends])
                opacity = 0.6 if border.kind == "flap" else 0.9
                art.append(
                    filled(side, fill=paint, fill_opacity=opacity, stroke=INK, stroke_width=0.06)
                )
    x, y = board_view.spot(at)
    knob = tag("circle", r=62, fill=INK, stroke=BRASS, stroke_width=8)
    lock = join([knob, emblem("key")] if border.difficulty else [knob])
    is_marked = border.kind == "door" and not border.open
    size = 0.013 if border.difficulty else 0.006
    return at, join(
        [placed(join(art), (-x, -y)), *[placed(lock, (0, -camera.lift), size)] * is_marked]
    )
