"""Our emblems: light shapes with dark details, within 50 units of the origin."""

import tomllib
from functools import cache
from pathlib import Path

from rulekeeper.scene.svg import Svg, label, tag


@cache
def emblems() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def emblem(name: str) -> Svg:
    """A name with no emblem gets its initial, so a user's own figures need no art."""
    paths = emblems().get(name)
    if paths is None:
        return label(name[:1].upper(), (0, 0), 90)
    light, dark = "#fbf1d8", "#1d1712"
    paints: dict[str, dict[str, str | float]] = {
        "line": {"fill": "none", "stroke": light, "stroke_width": 7},
        "shape": {"fill": light, "stroke": dark, "stroke_width": 2},
        "hole": {"fill": dark},
        "detail": {"fill": "none", "stroke": dark, "stroke_width": 4},
    }
    drawn = [tag("path", d=paths[kind], **paint) for kind, paint in paints.items() if kind in paths]
    return tag("g", *drawn, stroke_linecap="round", stroke_linejoin="round")
