"""Universal VTT, as Dungeondraft and others export it: walls as lines, portals, and a picture."""

import math
from collections.abc import Iterator
from typing import Any, TypeAlias

import shapely
from pydantic import Field

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.files.forms import read_form
from rulekeeper.files.pictures import (
    as_data_uri,
    from_base64,
    from_data_uri,
    shades,
    size_of,
    unpacked,
)
from rulekeeper.maps.drawing import Drawing, Line, Portal
from rulekeeper.maps.dungeon import Door, check_extent
from rulekeeper.maps.foreign import Foreign, Many, Size, Spot, check_corners
from rulekeeper.maps.report import Report, counted

OPEN_PORTALS = "open-portals"
_MOST_PORTALS = 2000
_ON_THE_EDGE = 0.05
_SAME_SHAPE = 0.02
_MOST_NAMED = 20
_Ends: TypeAlias = tuple[tuple[float, float], tuple[float, float]]


class _Size(Foreign):
    x: Size
    y: Size


class _Resolution(Foreign):
    map_origin: Spot = Spot(x=0, y=0)
    map_size: _Size


class _Portal(Foreign):
    bounds: list[Spot] = Field(min_length=2, max_length=100)
    closed: bool = True


class _Map(Foreign):
    resolution: _Resolution
    line_of_sight: Many[Many[Spot]] = Field([])
    objects_line_of_sight: Many[Many[Spot]] = Field([])
    portals: list[_Portal] = Field([], max_length=_MOST_PORTALS, fail_fast=True)
    lights: Many[Any] = Field([])
    image: str = ""

    def line(self, spots: list[Spot]) -> Line:
        origin = self.resolution.map_origin
        return [(spot.x - origin.x, spot.y - origin.y) for spot in spots]


def read(data: dict[str, Any], report: Report) -> Drawing:
    drawn = read_form(_Map, data)
    size = drawn.resolution.map_size
    check_extent(size.x, size.y)
    drawing = Drawing(size.x, size.y)
    lines = [drawn.line(spots) for spots in drawn.line_of_sight]
    for outline in map(drawn.line, drawn.objects_line_of_sight):
        is_closed = len(outline) > 3 and math.dist(outline[0], outline[-1]) < 0.25
        (drawing.solids if is_closed else lines).append(outline)
    beyond = [line for line in lines + drawing.solids if _is_beyond(line, drawing)]
    drawing.solids = [solid for solid in drawing.solids if any(_within(solid, drawing))]
    drawing.walls = [part for line in lines for part in _within(line, drawing)]
    check_corners([*drawing.walls, *drawing.solids])
    _add_portals(drawing, drawn, report)
    report.floor = drawing.box[2] * drawing.box[3]
    origin = drawn.resolution.map_origin
    report.warn(
        len(beyond),
        f"# [wall runs|walls run] outside the picture, which is {size.x:g} x {size.y:g} squares "
        f"from {origin.x:g}, {origin.y:g}: what is outside is left out. The export was cropped, "
        "or has several levels, or its map_origin is wrong.",
    )
    if not drawing.walls:
        report.warnings.append("The map has no walls, so all of it is open ground.")
    report.warn(len(drawn.lights), "# [light is|lights are] left out: the whole map is lit.")
    if not drawn.image:
        report.warnings.append("The file has no picture.")
        return drawing
    try:
        _add_picture(drawing, drawn, report)
    except BadInputError as error:
        report.warnings.append(f"The picture is left out: {error}.")
    return drawing


def _add_picture(drawing: Drawing, drawn: _Map, report: Report) -> None:
    content = from_base64(drawn.image.rpartition("base64,")[2])
    drawing.image = as_data_uri(content)
    (width, height), kept = size_of(content), unpacked(from_data_uri(drawing.image))
    drawing.shades = shades(kept, drawing.box[2:])
    if max(kept.size) < max(width, height):
        report.warnings.append(
            f"The picture is shrunk from {width:,} x {height:,} pixels "
            f"to {kept.width:,} x {kept.height:,}."
        )
    if abs(width / height * drawing.height / drawing.width - 1) > _SAME_SHAPE:
        report.warnings.append(
            f"The picture is {width:,} x {height:,} pixels, which is not the shape of the map's "
            f"{drawing.width:g} x {drawing.height:g} squares (its map_size). It is stretched to "
            "fit, so it may not match the walls."
        )


def _is_beyond(line: Line, drawing: Drawing) -> bool:
    """By more than the overhang that a wall along the edge may have."""
    return not all(-1 < x < drawing.width + 1 and -1 < y < drawing.height + 1 for x, y in line)


def _within(line: Line, drawing: Drawing) -> Iterator[Line]:
    """The parts of a line that are on the map. A cropped export has the whole building's."""
    if len(set(line)) < 2:
        return
    if all(0 <= x <= drawing.width and 0 <= y <= drawing.height for x, y in line):
        yield line
        return
    far = drawing.width + _ON_THE_EDGE, drawing.height + _ON_THE_EDGE
    inside = shapely.clip_by_rect(shapely.LineString(line), -_ON_THE_EDGE, -_ON_THE_EDGE, *far)
    for part in shapely.get_parts(inside):
        yield [(x, y) for x, y in part.coords]


def _add_portals(drawing: Drawing, drawn: _Map, report: Report) -> None:
    closed: dict[_Ends, bool] = {}
    for portal in drawn.portals:
        line = drawn.line(portal.bounds)
        closed.setdefault((min(line[0], line[-1]), max(line[0], line[-1])), portal.closed)
    inside = {
        (a, b): is_closed
        for (a, b), is_closed in closed.items()
        if -_ON_THE_EDGE <= (a[0] + b[0]) / 2 <= drawing.width + _ON_THE_EDGE
        and -_ON_THE_EDGE <= (a[1] + b[1]) / 2 <= drawing.height + _ON_THE_EDGE
    }
    report.doors = len(inside)
    report.warn(len(closed) - len(inside), "# [portal is|portals are] outside the map: left out.")
    windows = _windows([ends for ends, is_closed in inside.items() if not is_closed], report)
    drawing.portals = [
        Portal(*ends, None if ends in windows else Door(open=not is_closed))
        for ends, is_closed in inside.items()
        if ends[0] != ends[1]
    ]


def _windows(unclosed: list[_Ends], report: Report) -> set[_Ends]:
    """The format writes a window and an open door alike, so the user is asked about each."""
    if not unclosed:
        return set()
    label = counted(len(unclosed), "# [portal is|portals are] not closed")
    usual = report.choose(
        OPEN_PORTALS, label, "doors", {"doors": "Open doors", "windows": "Windows"}
    )
    options = {"as-above": "As above", "door": "An open door", "window": "A window"}
    windows, places = set(), []
    for number, (a, b) in enumerate(unclosed, 1):
        x, y = (round((a[axis] + b[axis]) / 2, 1) for axis in (0, 1))
        taken = report.choose(
            f"portal:{number}", f"portal {number}, at {x:g}, {y:g}", "as-above", options
        )
        report.choices[-1]["at"] = [x, y]
        places.append(f"{number} at {x:g}, {y:g}")
        if taken == "window" or (taken == "as-above" and usual == "windows"):
            windows.add((a, b))
    taken = "windows" if windows else "open doors"
    if 0 < len(windows) < len(unclosed):
        doors = counted(len(unclosed) - len(windows), "# open [door|doors]")
        taken = f"{doors} and {counted(len(windows), '# [window|windows]')}"
    report.warnings.append(
        f"{label}, which may mean a window or an open door: taken as {taken} "
        f"(portal {'; '.join(places[:_MOST_NAMED])}{'; ...' * (len(places) > _MOST_NAMED)})."
    )
    return windows
