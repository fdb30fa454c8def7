"""The skirmish's usual arguments, ready to be measured. Lengths are inches, from bases' edges."""

from typing import Any

from rulekeeper.engine.words import titled
from rulekeeper.games.skirmish.files.catalog import bundled_kinds
from rulekeeper.scene.parts import Field
from rulekeeper.scene.situations import Posed, Situation, measure, pick

_DEPTH = 10
_MIDDLE = _DEPTH / 2
_EDGE = 4
"""Where the acting model's base ends."""


def _terrain(first: str) -> Field:
    parts = [
        (f"{kind.id}/{part.id}", f"{kind.title}: {titled(part.id)}".removesuffix(": "))
        for kind in bundled_kinds().values()
        for part in kind.parts
    ]
    return Field("terrain", "Terrain", "select", f"{first}/", parts)


def _piece(terrain: str, rect: list[float]) -> dict[str, Any]:
    kind, _, part = terrain.partition("/")
    return {"kind": kind, "rect": rect} | ({"part": part} if part else {})


def _model(name: str, side: str, x: float, **more: Any) -> dict[str, Any]:
    return {"id": name, "side": side, "at": [x, _MIDDLE], **more}


def _shot(
    terrain: str, before: float, depth: float, beyond: float, reach: float, **cards: int
) -> Posed:
    end = _EDGE + before + depth + beyond
    piece = _piece(terrain, [_EDGE + before, 0, depth, _MIDDLE + reach])
    bow = {"attack": cards.pop("bonus"), "damage": cards.pop("damage"), "range": 200}
    figures = [
        _model("shooter", "red", _EDGE - 0.5, ranged=bow),
        _model("target", "blue", end + 0.5, **cards),
    ]
    question = {"ask": "attack", "figure": "shooter", "target": "target", "ranged": True}
    return {"table": [end + _EDGE, _DEPTH], "terrain": [piece], "figures": figures}, question


def _crossing(
    terrain: str, base: float, before: float, depth: float, beyond: float, way: str
) -> Posed:
    end = _EDGE + before + depth + beyond
    facing = {"facing": [-1 if way == "the-front" else 1, 0]} if "stake" in terrain else {}
    position = {
        "table": [end + _EDGE, _DEPTH],
        "terrain": [_piece(terrain, [_EDGE + before, 0, depth, _DEPTH]) | facing],
        "figures": [_model("model", "red", _EDGE - base / 2, base=base)],
    }
    return position, {"ask": "path", "figure": "model", "path": [[end - base / 2, _MIDDLE]]}


def _doorway(width: float, thickness: float, base: float, before: float, beyond: float) -> Posed:
    wall, jamb = _EDGE + before, _MIDDLE - width / 2
    walls = [_piece("high-wall/", [wall, top, thickness, jamb]) for top in (0, _DEPTH - jamb)]
    end = wall + thickness + beyond
    position = {
        "table": [end + _EDGE, _DEPTH],
        "terrain": walls,
        "figures": [_model("model", "red", _EDGE - base / 2, base=base)],
    }
    return position, {"ask": "route", "figure": "model", "to": [end, _MIDDLE]}


SITUATIONS = [
    Situation(
        "cover",
        "A shot past cover",
        [
            _terrain("woods"),
            measure("before", "Shooter to the terrain (in)", 3.0, 0, 48),
            measure("depth", "Its depth (in)", 1.5, 0.1, 48),
            measure("beyond", "The terrain to the target (in)", 2.0, 0, 48),
            measure("reach", "It reaches past the center line by (in)", 2.0, -4, 5),
            measure("bonus", "Attack bonus", 3, -20, 30),
            measure("damage", "Damage", 1, 0, 20),
            measure("armor", "The target's armor", 14, 0, 40),
            measure("health", "The health that it has left", 2, 1, 40),
            measure("save", "Its save bonus", 0, -20, 30),
        ],
        _shot,
    ),
    Situation(
        "crossing",
        "Crossing terrain",
        [
            _terrain("low-wall"),
            measure("base", "The base's width (in)", 1.0, 0.2, 3),
            measure("before", "The base's front to the terrain (in)", 1.0, 0, 48),
            measure("depth", "Its depth (in)", 0.5, 0.1, 48),
            measure("beyond", "The front ends beyond it by (in)", 2.0, 0, 48),
            pick("way", "Stakes are met from", ("the-front", "behind")),
        ],
        _crossing,
    ),
    Situation(
        "doorway",
        "A doorway or gap",
        [
            measure("width", "Its width (in)", 1.25, 0.1, 8),
            measure("thickness", "The wall's thickness (in)", 0.5, 0.1, 12),
            measure("base", "The base's width (in)", 2.0, 0.2, 3),
            measure("before", "The base's front to the wall (in)", 1.0, 0, 48),
            measure("beyond", "Its center ends beyond the wall by (in)", 2.0, 0, 48),
        ],
        _doorway,
    ),
]
