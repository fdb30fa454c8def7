"""Figures as round tokens. A side shows in the rim's shape as well as in its color."""

import math
import zlib
from collections.abc import Sequence
from typing import Literal, TypeAlias

from rulekeeper.memo import memo
from rulekeeper.scene.emblems import emblem
from rulekeeper.scene.svg import INK, Svg, join, label, picture, placed, points, tag

Livery: TypeAlias = Literal["hero", "ally", "monster", "boss", "red", "blue"]

REACH, ROUTE, GOOD, BAD, WARN = "#7fd1ff", "#ffe08a", "#8fdc8a", "#ff6b5a", "#ffb347"
"""The colors of what is drawn over a board."""

# Face, rim, and how many teeth the rim has.
_LIVERIES: dict[Livery, tuple[str, str, int]] = {
    "hero": ("#27568c", "#ecd088", 0),
    "ally": ("#2f6f62", "#d5dde0", 0),
    "monster": ("#7c2620", "#d9775f", 12),
    "boss": ("#4e2263", "#e3a7ff", 8),
    "red": ("#932a22", "#f0a58f", 12),
    "blue": ("#27568c", "#b9dcff", 0),
}
# No blue, which is the heroes'.
_FACES = (
    "#7c2620",
    "#42611d",
    "#8a4a12",
    "#4d4d52",
    "#7a1f4d",
    "#6b6114",
    "#1f4a2c",
    "#4a2c1c",
    "#1d1a1a",
)
_MOST_PIPS, _MOST_DIGITS = 8, 3


@memo(2048)
def token(
    art: str,
    livery: Livery,
    radius: float,
    *,
    health: tuple[int, int] | None = None,
    mark: str = "",
    badges: tuple[str, ...] = (),
    down: bool = False,
    spent: bool = False,
    kind: str = "",
) -> Svg:
    """A token about the origin.

    `art` names its emblem, and `badges` the small ones for its conditions. `health` is what is
    left and the most; `mark` is a letter or number that tells like figures apart. Each
    `kind` of figure has a color of its own within the side's rim.
    """
    body = [_disc(livery, kind), placed(emblem(art), (0, -0.04), 0.0118, 90 if down else 0)]
    if down or spent:
        body.append(tag("circle", r=0.98, fill=INK, opacity=0.55 if down else 0.38))
    if down:
        cross = "M-.5-.5.5.5M.5-.5-.5.5"
        body.append(tag("path", d=cross, stroke=BAD, stroke_width=0.14, stroke_linecap="round"))
    if health:
        body.append(_health(*health))
    if mark:
        body.append(label(mark, (-0.66, -0.62), 0.62))
    return placed(join([*body, _badges(badges)]), (0, 0), radius)


@memo(256)
def portrait(art: str, livery: Livery, kind: str = "") -> Svg:
    return picture((-1.1, -1.1, 2.2, 2.2), token(art, livery, 1, kind=kind))


def number_in(name: str) -> str:
    """What tells Goblin 2 from Goblin 3."""
    last = name.rpartition(" ")[2]
    return last if last.isdigit() and len(last) <= _MOST_DIGITS else ""


def rim_shape(teeth: int) -> Svg:
    if not teeth:
        return tag("circle", r=0.96)
    turns = [(i * math.pi / teeth, 0.86 if i % 2 else 1.02) for i in range(2 * teeth)]
    corners = [(reach * math.sin(turn), reach * math.cos(turn)) for turn, reach in turns]
    return tag("polygon", points=points(corners))


def _disc(livery: Livery, kind: str) -> Svg:
    face, rim, teeth = _LIVERIES[livery]
    if kind:
        face = _FACES[zlib.crc32(kind.encode()) % len(_FACES)]
    return join(
        [
            tag("circle", r=0.98, cx=0.05, cy=0.1, fill="#000", opacity=0.4),
            tag(
                "g",
                rim_shape(teeth),
                fill=rim,
                stroke=INK,
                stroke_width=0.06,
                stroke_linejoin="round",
            ),
            tag("circle", r=0.78, fill=face, stroke=INK, stroke_width=0.04),
            tag("path", d="M-.7-.2A.73.73 0 0 1 .7-.2Q0-.42-.7-.2", fill="#fff", opacity=0.12),
        ]
    )


def _health(left: int, most: int) -> Svg:
    left = max(left, 0)
    color = GOOD if 2 * left > most else WARN if left > 1 else BAD
    width = 1.5 if most > _MOST_PIPS else min(1.7, 0.36 * most)
    frame = tag("rect", x=-width / 2 - 0.05, y=0.66, width=width + 0.1, height=0.34, rx=0.1)
    if most > _MOST_PIPS:
        bar = tag("rect", x=-width / 2, y=0.71, width=width * left / most, height=0.24, fill=color)
        return join([tag("g", frame, fill=INK), bar, label(str(left), (0, 0.83), 0.5)])
    each = width / max(most, 1)
    pips = [
        tag(
            "rect",
            x=-width / 2 + i * each + 0.025,
            y=0.72,
            width=each - 0.05,
            height=0.22,
            rx=0.05,
            fill=color if i < left else "#4a423a",
        )
        for i in range(most)
    ]
    return join([tag("g", frame, fill=INK), *pips])


def _badges(names: Sequence[str]) -> Svg:
    disc = tag("circle", r=0.33, fill=INK, stroke=ROUTE, stroke_width=0.05)
    return join(
        placed(join([disc, placed(emblem(name), (0, 0), 0.005)]), (0.74, -0.68 + 0.55 * i))
        for i, name in enumerate(names[:3])
    )
