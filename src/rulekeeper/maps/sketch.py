"""A plain plan of an imported crawl, by which to judge what was guessed."""

import re
from collections.abc import Iterator
from typing import Any

from rulekeeper.scene.svg import Svg, picture, tag

_INK, _FLOOR, _DOOR, _PARTY = "#17130f", "#d9cdb4", "#c2571a", "#2f6fb5"
_MARKS = {r"[^#]+": _FLOOR, "X+": "#6b6256", "[OC]+": "#3a2a45"}


def sketch(scenario: dict[str, Any]) -> Svg:
    """For a scenario that `crawl.scenario_keys` wrote."""
    rows = scenario["map"].split()
    box = -0.5, -0.5, len(rows[0]) + 1, len(rows) + 1
    walls = "".join("M{} {}L{} {}".format(*wall) for wall in scenario.get("walls", ()))
    doors = "".join(_door(*door["between"]) for door in scenario.get("doors", ()))
    return picture(
        box,
        tag("rect", x=box[0], y=box[1], width=box[2], height=box[3], fill=_INK),
        *(tag("path", d="".join(_runs(rows, mark)), fill=fill) for mark, fill in _MARKS.items()),
        tag("path", d=walls, stroke=_INK, stroke_width=0.2, stroke_linecap="square"),
        tag("path", d=doors, stroke=_DOOR, stroke_width=0.45),
        *(tag("circle", cx=x + 0.5, cy=y + 0.5, r=0.38, fill=_PARTY) for x, y in scenario["start"]),
    )


def _runs(rows: list[str], mark: str) -> Iterator[str]:
    for y, row in enumerate(rows):
        yield from (
            f"M{run.start()} {y}H{run.end()}v1H{run.start()}z" for run in re.finditer(mark, row)
        )


def _door(a: list[int], b: list[int]) -> str:
    return f"M{max(a[0], b[0])} {max(a[1], b[1])}{'v' if a[1] == b[1] else 'h'}1"
