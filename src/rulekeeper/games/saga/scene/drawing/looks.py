"""What a scenario's `look` means. A look changes no rule, and an unknown one is plain stone."""

from collections.abc import Callable
from typing import NamedTuple

from rulekeeper.games.saga.model.board import Solid
from rulekeeper.scene.svg import INK, NOTHING, Svg, join, placed, stroke, tag

_BEAM, _IRON, _DARK = "#4d331c", "#34302c", "#1c140d"


def _bays(length: float, width: float) -> list[float]:
    """Evenly spaced places along a face, both of its ends among them."""
    count = min(60, max(1, round(length / width)))
    return [length * bay / count for bay in range(count + 1)]


def _middles(length: float, width: float) -> list[float]:
    bays = _bays(length, width)
    return [bay + bays[1] / 2 for bay in bays[:-1]]


def _posts(length: float, height: float, apart: float, width: float, color: str) -> Svg:
    inset = min(width, length) / 2
    places = (min(max(x, inset), length - inset) for x in _bays(length, apart))
    return stroke("".join(f"M{x:.2f} 0V{height:g}" for x in places), color, min(width, length))


def _band(length: float, down: float, width: float, color: str) -> Svg:
    return stroke(f"M0 {down:.2f}H{length:.2f}", color, width)


def _plain(length: float, height: float) -> Svg:
    return NOTHING


def _legs(length: float, height: float) -> Svg:
    under = tag("rect", width=length, height=height, fill=_DARK, opacity=0.85)
    legs = _posts(length, height, 7, 0.55, "#8a5f34") if length > 2 else NOTHING
    return join([under, legs, _band(length, 0.25, 0.5, "#9a6c3c")])


def _framed(length: float, height: float) -> Svg:
    braces = "".join(
        f"M{x - 1.6:.2f} .4L{x:.2f} 2 {x + 1.6:.2f} .4" for x in _bays(length, 6)[1:-1]
    )
    frame = _posts(length, height, 6, 0.7, _BEAM), _band(length, 0.35, 0.7, _BEAM)
    return join([stroke(braces if height > 2 else "", _BEAM, 0.4), *frame])


def _railing(length: float, height: float) -> Svg:
    rail = min(height, 1.8)
    bars = [_posts(length, rail, 0.9, 0.3, "#c0925a"), _band(length, 0.15, 0.3, "#c0925a")]
    below = placed(_framed(length, height - rail), (0, rail)) if height > rail + 1 else NOTHING
    return join([tag("rect", width=length, height=rail, fill=_DARK, opacity=0.6), *bars, below])


def _windows(length: float, height: float) -> Svg:
    pane = tag("rect", x=-0.9, width=1.8, height=2, fill="#ffd27a", stroke=_BEAM, stroke_width=0.25)
    window = join([pane, stroke("M0 0V2M-.9 1H.9", _BEAM, 0.14)])
    places = _middles(length, 6)[::2] if length > 4 and height > 4 else []
    return join([_framed(length, height), *(placed(window, (x, 1.7)) for x in places)])


def _crate(length: float, height: float) -> Svg:
    edges = f"M.2.2H{length - 0.2:.2f}V{height - 0.2:.2f}H.2ZL{length - 0.2:.2f} {height - 0.2:.2f}"
    return stroke(edges, "#5e4022", 0.4)


def _hoops(length: float, height: float) -> Svg:
    return join(_band(length, height * share, 0.28, _IRON) for share in (0.2, 0.8))


def _capital(length: float, height: float) -> Svg:
    return join(_band(length, down, 0.6, "#d8cfba") for down in (0.3, height - 0.3))


def _coping(length: float, height: float) -> Svg:
    return join([_band(length, 0.2, 0.4, "#b9b19f"), _band(length, 0.45, 0.08, INK)])


def _turf(length: float, height: float) -> Svg:
    fringe = "".join(
        f"L{x:.2f} {0.25 + 0.4 * (i * 7 % 3):.2f}" for i, x in enumerate(_bays(length, 0.9))
    )
    return tag("path", d=f"M0 0{fringe}V0Z", fill="#587339")


def _flame(color: str) -> Svg:
    tongue = "M-.8 0Q-1.1-.9-.4-1.5-.3-.9 0-2.1.6-1.4.5-1 1.1-.7.8 0Z"
    core = placed(tag("path", d=tongue, fill="#ffe9a3"), (0, 0), 0.5)
    return join([tag("path", d=tongue, fill=color), core])


def _fireplace(length: float, height: float) -> Svg:
    if length < 4 or height < 3.5:
        return NOTHING
    arch = tag(
        "path", d="M-1.7 0V-2Q0-3.8 1.7-2V0Z", fill=_DARK, stroke="#6f675b", stroke_width=0.4
    )
    return placed(join([arch, _flame("#f58a2c")]), (length / 2, height))


def _runes(length: float, height: float) -> Svg:
    rune = stroke("M-.4.4 0-.4.4.4M-.3 0H.3", "#7be0c0", 0.13)
    places = _middles(length, 1.6) if length > 1 and height > 1.2 else []
    return join([_coping(length, height), *(placed(rune, (x, height / 2 + 0.2)) for x in places)])


_MUG = Svg(
    '<circle r=".55" fill="#d9d2c0" stroke="#4d331c" stroke-width=".08"/>'
    '<circle r=".27" fill="#b5622d"/>'
    '<circle cx="1.1" cy="-.4" r=".3" fill="#f3dfa2" stroke="#55504a" stroke-width=".14"/>'
)
_STONES = Svg(
    '<path d="M-1 .2-.6-.5.1-.4.2.4-.4.7ZM.4-.2.8-.6 1.2-.2.9.3Z" fill="#b3ab9b" stroke="#57514a"'
    ' stroke-width=".08"/>'
)
_BONES = Svg(
    '<path d="M-1 .5.2.9M-.8 1.1 0 .3" stroke="#a8a595" stroke-width=".17" stroke-linecap="round"/>'
    '<circle cx=".6" cy="-.2" r=".42" fill="#a8a595"/>'
    '<path d="M.45-.2h.01M.78-.2h.01" stroke="#1e2c33" stroke-width=".2" stroke-linecap="round"/>'
)
_FLOWERS = Svg(
    '<path d="M0 0h.01M.6.3h.01M.1.7h.01" stroke="#f3e9b5" stroke-width=".3"'
    ' stroke-linecap="round"/>'
)


class Look(NamedTuple):
    top: str
    side: str = "bricks"
    trim: Callable[[float, float], Svg] = _plain
    """Drawn on a side of this length and height, from its top left corner."""
    litter: Svg = NOTHING
    """Strewn on the top."""
    litter_apart: float = 9


_LOOKS = {
    "stone": Look("flags", "bricks", _coping),
    "wall": Look("gravel", "bricks", _coping),
    "ruin": Look("moss", "bricks", _turf, _STONES, 13),
    "rubble": Look("gravel", "strata", _plain, _STONES, 2.2),
    "rock": Look("gravel", "strata"),
    "grass": Look("grass", "strata", _turf, _FLOWERS),
    "hedge": Look("leaves", "leaves"),
    "dirt": Look("dirt", "strata", _plain, _STONES, 14),
    "sand": Look("sand", "sandstone"),
    "cobbles": Look("cobbles"),
    "water": Look("water"),
    "chasm": Look("depths", "strata", _plain, _BONES, 6),
    "wood": Look("planks", "staves", _framed),
    "balcony": Look("boards", "staves", _framed),
    "railing": Look("boards", "staves", _railing),
    "plaster": Look("staves", "plaster", _windows),
    "table": Look("boards", "staves", _legs, _MUG, 4),
    "crate": Look("boards", "planks", _crate),
    "barrel": Look("boards", "staves", _hoops),
    "hearth": Look("gravel", "bricks", _fireplace),
    "rug": Look("rug", "staves"),
    "temple": Look("marble", "sandstone", _coping),
    "pillar": Look("plaster", "plaster", _capital),
    "altar": Look("rug", "strata", _runes),
}


def look_of(name: str, solid: Solid | None = None) -> Look:
    return _LOOKS.get(name) or _LOOKS["wall" if solid and not solid.standable else "stone"]
