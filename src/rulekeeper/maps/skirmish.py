"""Writes a map as a skirmish scenario: an inch to the square, walls as terrain, two warbands."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import shapely
import shapely.affinity
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.games.skirmish.files.figures import warbands_in
from rulekeeper.games.skirmish.files.forms import PositionForm
from rulekeeper.games.skirmish.model.world import SIDES
from rulekeeper.geometry.squares import Square, rects_of, squares_in
from rulekeeper.maps.crawl import wall_runs
from rulekeeper.maps.drawing import Drawing, Line, Portal, on_squares
from rulekeeper.maps.dungeon import PILLAR, Dungeon, any_door
from rulekeeper.maps.report import Report
from rulekeeper.maps.stocking import entrance_of

_WARBAND = "ashen-horde"
"""Both sides bring it: at close quarters no two different warbands are a match."""
_BASE = 0.8
_HALF_WALL = 0.05
_NARROWEST_DOORWAY = 0.98
_FARTHEST_APART = 24
_MOST_CORNERS = 2000
_TOLERANCES = (0.02, 0.05, 0.1, 0.2)


def scenario_keys(drawn: Dungeon | Drawing, report: Report) -> dict[str, Any]:
    drawing = drawn if isinstance(drawn, Drawing) else _as_drawing(drawn)
    table = shapely.box(0, 0, drawing.width, drawing.height)
    walls = _walls(drawing, table, report)
    if isinstance(drawn, Drawing):
        # What squares would approximate is not worth a warning here, but a choice still holds.
        dungeon, holes = on_squares(drawn, replace(report, warnings=[])), []
    else:
        dungeon = drawn
        holes = _boxes(drawn, {at for at, kind in drawn.obstacles.items() if kind != PILLAR})
        report.warnings.append("Notes, stairs, traps and water are left out of a skirmish.")
    windows = [_thick(portal.line, "flat") & table for portal in drawing.portals if not portal.door]
    report.warn(
        len(drawing.portals) - len(windows),
        "The skirmish has no doors, so # [is an open doorway|are open doorways].",
    )
    report.warnings.append(f'A square is 1". The models have {_BASE}" bases, to fit through doors.')
    free = table.buffer(-_BASE / 2) - shapely.union_all([*walls, *holes]).buffer(_BASE / 2 + 0.01)
    return {
        "table": [drawing.width, drawing.height],
        "terrain": [
            *({"kind": "high-wall", **_shape(wall)} for wall in walls),
            *({"kind": "hut", "part": "window", **_shape(w)} for w in _polygons(windows)),
            *({"kind": "chasm", **_shape(hole)} for hole in holes),
        ],
        "figures": list(_figures(dungeon, free, report)),
        "picture": drawing.picture(),
    }


def _as_drawing(dungeon: Dungeon) -> Drawing:
    left, top, width, height = dungeon.box

    def lines(edges: Any) -> list[tuple[tuple[int, int], tuple[int, int]]]:
        return [((a - left, b - top), (c - left, d - top)) for a, b, c, d in wall_runs(edges)]

    pillars = {at for at, kind in dungeon.obstacles.items() if kind == PILLAR}
    rock = _boxes(dungeon, set(squares_in(dungeon.box)) - dungeon.floor | pillars)
    return Drawing(
        width,
        height,
        list(lines(dungeon.walls - dungeon.doors.keys())),
        [[(x, y) for x, y in box.exterior.coords] for box in rock],
        [Portal(*lines([between])[0], door) for between, door in dungeon.doors.items()],
    )


def _boxes(dungeon: Dungeon, squares: set[Square]) -> list[Polygon]:
    left, top = dungeon.box[:2]
    return [
        shapely.box(x - left, y - top, x - left + width, y - top + height)
        for x, y, width, height in rects_of(squares)
    ]


def _walls(drawing: Drawing, table: Polygon, report: Report) -> list[Polygon]:
    gaps = shapely.union_all([_gap(portal) for portal in drawing.portals])
    lines = [LineString(wall) for wall in drawing.walls]
    for tolerance in _TOLERANCES:
        # A wall has two sides, so this is far too many. Cutting them up would take long.
        straightened = shapely.simplify(lines, tolerance, preserve_topology=False)
        if shapely.get_num_coordinates(straightened).sum() > _MOST_CORNERS:
            continue
        walls, corners = [], 0
        for shape in _wall_shapes(lines, drawing.solids, gaps, tolerance):
            for wall in _polygons([shapely.set_precision(shape & table, 0.001)]):
                walls.append(wall)
                corners += len(wall.exterior.coords) - 1
            if corners > _MOST_CORNERS:
                break
        else:
            if tolerance > _TOLERANCES[0]:
                report.warnings.append(f'Curved walls are straightened by up to {tolerance}".')
            return walls
    raise BadInputError(
        f"these walls are too intricate for a skirmish, whose limit is {_MOST_CORNERS:,} corners: "
        "import the map as a crawl, or export a part of it"
    )


def _wall_shapes(
    lines: list[LineString], solids: list[Line], gaps: BaseGeometry, tolerance: float
) -> Iterator[BaseGeometry]:
    for line in lines:
        for part in shapely.get_parts(line - gaps):
            if part.length:
                yield from _strips(part.simplify(tolerance))
    for outline in solids:
        for solid in _polygons([shapely.make_valid(Polygon(outline))]):
            yield Polygon(solid.exterior).simplify(tolerance)


def _gap(portal: Portal) -> BaseGeometry:
    """What a portal takes out of its wall: enough, for a door, to let a base through."""
    line = portal.line
    stretch = max(line.length - 0.02, _NARROWEST_DOORWAY if portal.door else 0.01) / line.length
    return shapely.affinity.scale(line, stretch, stretch).buffer(0.045, cap_style="flat")


def _thick(line: LineString, ends: Any = "square") -> Polygon:
    """Square ends overlap the next wall, which welds the gaps that exports leave."""
    return line.buffer(_HALF_WALL, cap_style=ends, join_style="mitre", mitre_limit=2)


def _strips(line: LineString) -> Iterator[Polygon]:
    """An outline may have no hole, so a wall that closes on itself is cut in two."""
    strip = _thick(line)
    if (
        strip.geom_type == "Polygon" and not strip.interiors and len(line.coords) < 100
    ) or line.length < 0.2:
        yield strip
        return
    for start in (0, 0.5):
        yield from _strips(LineString(substring(line, start, start + 0.5, normalized=True).coords))


def _polygons(shapes: Any) -> list[Polygon]:
    parts: Any = shapely.get_parts(shapely.get_parts(shapes)) if shapes else []
    return [part for part in parts if isinstance(part, Polygon) and part.area > 0.001]


def _shape(polygon: Polygon) -> dict[str, Any]:
    left, top, right, bottom = polygon.bounds
    if polygon.envelope.area - polygon.area < 1e-9:
        return {"rect": [round(value, 3) for value in (left, top, right - left, bottom - top)]}
    return {"polygon": [[round(x, 3), round(y, 3)] for x, y in polygon.exterior.coords[:-1]]}


def _figures(dungeon: Dungeon, free: BaseGeometry, report: Report) -> Iterator[dict[str, Any]]:
    """Each side gathers at one end of a stretch of floor that a base can cross."""
    left, top = dungeon.box[:2]
    reached = dungeon.walk(entrance_of(dungeon, report), any_door)
    spots = {square: (square[0] - left + 0.5, square[1] - top + 0.5) for square in reached}
    tree, squares = shapely.STRtree(shapely.points(list(spots.values()))), list(spots)
    fields = [sorted(tree.query(part, "contains")) for part in shapely.get_parts(free)]
    field = [squares[index] for index in max(fields, key=len, default=[])]
    if len(field) < 4:
        raise BadInputError("there is no room to play: two warbands do not fit between the walls")
    open_squares, anchor = set(field), field[0]
    # The models need not all fit: on a tiny map the first few fight.
    warband = warbands_in(PositionForm.model_validate({}))[_WARBAND]
    models = warband.models[: max(1, len(field) // 6)]
    for side in SIDES:
        steps = {s: n for s, n in dungeon.walk(anchor, any_door).items() if s in open_squares}
        for number, (profile, square) in enumerate(zip(models, steps, strict=False), 1):
            open_squares.remove(square)
            yield {
                "id": f"{side}-{number}",
                "side": side,
                "profile": profile,
                "at": spots[square],
                "base": _BASE,
            }
        left_over = [square for square in steps if square in open_squares]
        anchor = [left_over[0], *(s for s in left_over if steps[s] <= _FARTHEST_APART)][-1]
