"""Stone, wood, earth and water, as patterns in cm. Each is the same every time."""

import colorsys
import random
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import TypeAlias

from rulekeeper.scene.svg import Svg, pattern, stroke, tag

_SIZE = 12
Painter: TypeAlias = Callable[[random.Random, str], Iterator[Svg]]


def tinted(color: str, light: float) -> str:
    hue, lightness, strength = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(color[1:])))
    mixed = colorsys.hls_to_rgb(hue, min(1, lightness * light), strength)
    return "#" + bytes(round(part * 255) for part in mixed).hex()


def _blocks(width: float, height: float, chance: random.Random, color: str) -> Iterator[Svg]:
    """Courses of bricks, flagstones or planks."""
    yield tag("rect", width=_SIZE, height=_SIZE, fill=tinted(color, 0.66))
    shades: dict[str, str] = {}
    for row in range(round(_SIZE / height)):
        shift = width * (row % 2 / 2 + chance.uniform(0, 0.25))
        for column in range(round(_SIZE / width)):
            shade, x = tinted(color, chance.choice((0.9, 0.96, 1, 1.07))), column * width + shift
            for left in (x, x - _SIZE) if x + width > _SIZE else (x,):
                long = f"{width - 0.1:.2f}"
                block = f"M{left:.2f} {row * height + 0.05:.2f}h{long}v{height - 0.1:.2f}h-{long}z"
                shades[shade] = shades.get(shade, "") + block
    yield from (tag("path", d=path, fill=shade) for shade, path in shades.items())
    yield _strewn(chance, 16, "h.7" if width > 4 else "l.2.1", tinted(color, 0.78), 0.07)


def _strewn(chance: random.Random, count: int, mark: str, color: str, width: float) -> Svg:
    inset = 0.7 + width / 2
    spots = ([chance.uniform(inset, _SIZE - inset) for _ in "xy"] for _ in range(count))
    path = "".join(f"M{x:.1f} {y:.1f}{mark}" for x, y in spots)
    return stroke(path, color, width, stroke_linecap="round")


def _mottled(mark: str, fleck: str, chance: random.Random, color: str) -> Iterator[Svg]:
    yield tag("rect", width=_SIZE, height=_SIZE, fill=color)
    yield _strewn(chance, 9, "h.6", tinted(color, 0.94), 1.7)
    yield _strewn(chance, 9, "h.5", tinted(color, 1.06), 1.1)
    yield _strewn(chance, 20, mark, tinted(color, 0.72), 0.09)
    yield _strewn(chance, 12, mark, fleck, 0.09)


def _mossy(chance: random.Random, color: str) -> Iterator[Svg]:
    yield from _blocks(3, 3, chance, color)
    yield tag("g", _strewn(chance, 9, "l.5.2", "#66803f", 0.8), opacity=0.35)
    yield _strewn(chance, 5, "l.3.2.1.4.3.2", tinted(color, 0.6), 0.06)


_TUFT, _PEBBLE, _RIPPLE = "l.15.4.1-.5.1.5.2-.35", "l.2-.1.15.15", "q.17-.2.35 0t.35 0"
_TEXTURES: dict[str, tuple[Painter, str]] = {
    "flags": (partial(_blocks, 3, 2.4), "#8f887b"),
    "moss": (_mossy, "#9a9a84"),
    "marble": (partial(_blocks, 3, 3), "#bdb29c"),
    "cobbles": (partial(_blocks, 1.5, 1.2), "#7d7a78"),
    "bricks": (partial(_blocks, 2, 1), "#9c9484"),
    "sandstone": (partial(_blocks, 2.4, 1), "#c3a274"),
    "planks": (partial(_blocks, 6, 1), "#8a6238"),
    "boards": (partial(_blocks, 12, 0.8), "#b5844c"),
    "staves": (partial(_blocks, 0.8, 12), "#80562f"),
    "strata": (partial(_blocks, 4, 1.5), "#7f705e"),
    "plaster": (partial(_mottled, _PEBBLE, "#e0d3b6"), "#cdbb98"),
    "grass": (partial(_mottled, _TUFT, "#93b05e"), "#5f7d3f"),
    "leaves": (partial(_mottled, _RIPPLE, "#79a653"), "#3d6534"),
    "dirt": (partial(_mottled, _PEBBLE, "#b59d78"), "#8b7350"),
    "sand": (partial(_mottled, _RIPPLE, "#e0c898"), "#bfa26f"),
    "gravel": (partial(_mottled, _PEBBLE, "#cfc8ba"), "#948c7d"),
    "water": (partial(_mottled, _RIPPLE, "#9cc8d4"), "#3f7080"),
    "depths": (partial(_mottled, _RIPPLE, "#4b6670"), "#1e2c33"),
    "rug": (partial(_mottled, "l.25-.25.25.25-.25.25z", "#d9a94e"), "#7d2f2a"),
}


def paint(texture: str) -> str:
    return f"url(#saga-{texture})"


@cache
def texture_pattern(texture: str) -> Svg:
    painter, color = _TEXTURES[texture]
    return pattern(f"saga-{texture}", _SIZE, *painter(random.Random(texture), color))
