"""The dungeon's stone, water and light, as patterns and gradients."""

import random
from functools import cache

from rulekeeper.games.crawl.scene.drawing.ink import BLACK, SECRET, fill
from rulekeeper.scene.svg import INK, Svg, join, pattern, stroke, tag

_MORTAR = "#37312b"
_PATTERN_SQUARES = 6


def _slab(x: float, y: float, w: float, h: float, color: str) -> Svg:
    """A paving stone, lit from the top left."""
    face = tag("rect", x=x + 0.02, y=y + 0.02, width=w - 0.04, height=h - 0.04, rx=0.05, fill=color)
    edge = f"M{x + 0.05:.2f} {y + h - 0.08:.2f}V{y + 0.05:.2f}H{x + w - 0.08:.2f}"
    return join([face, stroke(edge, "#fff", 0.025, opacity=0.13)])


def _wear(x: int, y: int, chance: random.Random) -> Svg:
    def spot() -> str:
        return f"M{x + chance.uniform(0.2, 0.8):.2f} {y + chance.uniform(0.2, 0.8):.2f}"

    specks = "".join(f"{spot()}h.02" for _ in range(3))
    marks = [stroke(specks, INK, 0.04, opacity=0.16, stroke_linecap="round")]
    if chance.random() < 0.22:
        crack = f"M{x + chance.uniform(0.3, 0.6):.2f} {y}l.07 .18-.1 .12 .13 .17m-.13-.17-.12 .04"
        marks.append(stroke(crack, _MORTAR, 0.022, opacity=0.7))
    if chance.random() < 0.14:
        moss = f"M{x} {y + 0.6:.1f}q.2 .05 .18 .22q.2 0 .24 .18h-.42z"
        marks.append(fill(moss, "#55693c", 0.45))
    return join(marks)


def _paving(name: str, colors: tuple[str, ...]) -> Svg:
    chance, size = random.Random(name), _PATTERN_SQUARES
    stones = [tag("rect", width=size, height=size, fill=_MORTAR)]
    for x in range(size):
        for y in range(size):
            stones += [_slab(x, y, 1, 1, chance.choice(colors)), _wear(x, y, chance)]
    return pattern(f"crawl-{name}", size, *stones)


def _tile(color: str, edge: str) -> Svg:
    square = tag("rect", x=0.09, y=0.09, width=0.82, height=0.82, rx=0.12)
    edged = tag("g", square, stroke=edge, stroke_width=0.025, stroke_opacity=0.6)
    return tag("g", edged, fill=color, fill_opacity=0.24)


def _gradient(kind: str, name: str, *stops: tuple[float, str, float], **more: float) -> Svg:
    listed = [tag("stop", offset=at, stop_color=c, stop_opacity=o) for at, c, o in stops]
    return tag(f"{kind}Gradient", *listed, id=f"crawl-{name}", **more)


@cache
def definitions() -> Svg:
    ripples = "M.1 .4q.15-.12 .3 0t.3 0M1.1 .8q.15-.12 .3 0t.3 0M.5 1.5q.15-.12 .3 0t.3 0"
    water = [fill("M0 0h2v2h-2z", "#17474b"), stroke(ripples, "#8fd0c4", 0.035, opacity=0.6)]
    return tag(
        "defs",
        _paving("room", ("#857a68", "#7e7362", "#8b806c", "#786e5f", "#827560")),
        _paving("passage", ("#69676a", "#626064", "#6f6c6c", "#5d5c61")),
        pattern("crawl-water", 2, *water),
        pattern("crawl-reach", 1, _tile("#3d9bff", "#b5e2ff")),
        pattern("crawl-pick", 1, _tile("#ffa22e", "#ffe08a")),
        pattern("crawl-hidden", 0.5, stroke("M0 .5.5 0", SECRET, 0.02, opacity=0.3)),
        _gradient("linear", "fade", (0, BLACK, 1), (0.25, BLACK, 1), (1, BLACK, 0.1), x2=0, y2=1),
        _gradient("linear", "cliff", (0, "#4a3c31", 1), (1, "#1a1416", 0), x2=0, y2=1),
        _gradient("radial", "glow", (0, "#ffc46b", 0.5), (0.45, "#ff9d3c", 0.2), (1, "#ff8a2a", 0)),
        _gradient("radial", "pillar", (0, "#ddd5c0", 1), (1, "#7d7667", 1), fx=0.3, fy=0.3),
    )
