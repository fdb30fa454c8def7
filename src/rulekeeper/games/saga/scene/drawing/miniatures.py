"""Figures that stand upright on their bases."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from rulekeeper.games.saga.model.cards import Profile
from rulekeeper.games.saga.scene.drawing.textures import tinted
from rulekeeper.memo import memo
from rulekeeper.scene.emblems import emblem
from rulekeeper.scene.svg import INK, Svg, join, placed, stroke, tag
from rulekeeper.scene.tokens import Livery

_PAINTS = {
    "ink": INK,
    "skin": "#e0ad82",
    "hair": "#b4542a",
    "leather": "#54361f",
    "wood": "#a9763e",
    "fur": "#bfae94",
    "steel": "#d3d9de",
    "gold": "#efc85c",
    "bone": "#f1ead6",
    "fire": "#ff8a3c",
    "glow": "#8ff0ff",
}
_ALLY_CLOTH, _PLAIN_CLOTH = "#3d9484", "#6a5a48"
_PAWN = "M-22 0-12-48A31 31 0 1 1 12-48L22 0Z"


@cache
def _kit() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def emblem_of(profile: Profile) -> str:
    return profile.emblem or profile.name


def livery_of(profile: Profile) -> Livery:
    if profile.kind == "unit":
        return "boss" if profile.life > 2 else "monster"
    return profile.kind


@memo(512)
def miniature(profile: Profile, height: float) -> Svg:
    """An emblem with no model of its own is shown on a pawn. Enemies face the other way."""
    cloth, *parts = _kit()["figures"].get(profile.emblem, [_PLAIN_CLOTH])
    cloth = profile.color or (_ALLY_CLOTH if profile.kind == "ally" else cloth)
    if len(cloth) == len("#rgb"):
        cloth = "#" + "".join(digit * 2 for digit in cloth[1:])
    scale = height / 100
    if not parts:
        pawn = tag("path", d=_PAWN, fill=cloth, stroke=INK, stroke_width=3)
        return placed(
            join([pawn, placed(emblem(emblem_of(profile)), (0, -76), 0.46)]), (0, 0), scale
        )
    paints = _PAINTS | {"cloth": cloth, "shade": tinted(cloth, 0.68)}
    return tag(
        "g",
        *(_painted(paints, *layer) for part in parts for layer in _kit()["parts"][part]),
        transform=f"scale({-scale if profile.kind == 'unit' else scale:.4f} {scale:.4f})",
        stroke=INK,
        stroke_width=2.2,
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def _painted(paints: dict[str, str], paint: str, path: str) -> Svg:
    width, _, name = paint.rpartition(" ")
    if not width:
        return tag("path", d=path, fill=paints[name])
    edge = [stroke(path, INK, float(width) + 3)] if name in ("wood", "bone") else []
    return join([*edge, stroke(path, paints[name], float(width))])
