"""The saga's usual arguments, ready to be measured. Lengths are cm, between bases' centers."""

from typing import Any

from rulekeeper.games.saga.model.dice import COLORS
from rulekeeper.scene.situations import Posed, Situation, measure, pick

_DEPTH = 16
_MIDDLE = _DEPTH / 2
_MARGIN = 6
_SKILLS = {"neither": [], "climb": ["climb"], "leap": ["leap"], "both": ["climb", "leap"]}


def _strip(start: float, length: float, **more: Any) -> dict[str, Any]:
    return {"rect": [start, 0, length, _DEPTH], **more}


def _hero(x: float, **more: Any) -> dict[str, Any]:
    return {"id": "hero", "side": "heroes", "at": [x, _MIDDLE], **more}


def _enemy(x: float, **more: Any) -> dict[str, Any]:
    return {"id": "enemy", "side": "overlord", "at": [x, _MIDDLE], **more}


def _shot(
    before: float,
    wall: float,
    beyond: float,
    perch: float,
    footing: float,
    tall: float,
    zone: str,
    die: str,
    gems: int,
    weapon: str,
    armor: int,
) -> Posed:
    middle = _MARGIN + before
    end = middle + beyond + _MARGIN
    cuts = [(0.0, end)] if zone == "the-same" else [(0.0, middle), (middle, end - middle)]
    solids = [
        _strip(_MARGIN - 4, 5.6, height=perch),
        _strip(middle - 0.25, 0.5, height=wall, standable=False),
        _strip(middle + beyond - 1.6, 5.6, height=footing),
    ]
    position = {
        "zones": [_strip(*cut, id=name) for name, cut in zip(("near", "far"), cuts, strict=False)],
        "solids": [solid for solid in solids if solid["height"]],
        "figures": [
            _hero(_MARGIN, ranged_die=die, weapon={"ranged": [weapon]}),
            _enemy(middle + beyond, height=tall, armor=armor),
        ],
    }
    question = {"ask": "attack", "figure": "hero", "target": "enemy", "ranged": True, "gems": gems}
    return position, question


def _ledge(wish: str, height: float, slope: float, skills: str, ladder: str, first: float) -> Posed:
    low, high = 8, 16
    start, end = (high, low) if wish in ("jump-down", "climb-down") else (low, high)
    position = {
        "zones": [_strip(0, 24, id="yard")],
        "solids": [_strip(12, 12, height=height, slope=slope, name="the ledge")],
        "ladders": [{"at": [12, _MIDDLE]}] if ladder == "yes" else [],
        "figures": [_hero(start, skills=_SKILLS[skills], weapon={"melee": ["orange"]})],
    }
    if wish == "strike-up":
        position["figures"].append(_enemy(end))
        return position, {"ask": "attack", "figure": "hero", "target": "enemy"}
    way = {"ask": "jump", "climb": first} if wish == "jump-down" else {"ask": "route"}
    return position, {"figure": "hero", "to": [end, _MIDDLE], **way}


def _gap(width: float, depth: float, rise: float, points: int) -> Posed:
    far = 10 + width
    position = {
        "zones": [_strip(0, far + 10, id="ravine")],
        "solids": [_strip(0, 10, height=depth), _strip(far, 10, height=max(0, depth + rise))],
        "figures": [_hero(7, skills=["leap"])],
    }
    return position, {"ask": "leap", "figure": "hero", "to": [far + 3, _MIDDLE], "points": points}


SITUATIONS = [
    Situation(
        "cover",
        "A shot past cover",
        [
            measure("before", "Shooter to the wall (cm)", 15.0, 2, 300),
            measure("wall", "The wall's height (cm)", 2.5, 0, 100),
            measure("beyond", "The wall to the target (cm)", 6.0, 2, 300),
            measure("perch", "The shooter stands at (cm up)", 0.0, 0, 100),
            measure("footing", "The target stands at (cm up)", 0.0, 0, 100),
            measure("tall", "The target's height (cm)", 4.0, 0.5, 30),
            pick("zone", "The target's zone", ("another", "the-same")),
            pick("die", "The hero's ranged die", ("orange", *(c for c in COLORS if c != "orange"))),
            measure("gems", "Gems", 2, 1, 5),
            pick("weapon", "The weapon's die", COLORS),
            measure("armor", "The target's armor", 1, 0, 9),
        ],
        _shot,
    ),
    Situation(
        "ledge",
        "A ledge",
        [
            pick("wish", "The hero wants to", ("jump-down", "climb-up", "climb-down", "strike-up")),
            measure("height", "Its height (cm)", 7.0, 0.1, 100),
            measure("slope", "Its slope (degrees)", 90.0, 1, 90),
            pick("skills", "Climb or Leap", _SKILLS),
            pick("ladder", "A ladder", ("no", "yes")),
            measure("first", "Before a jump, climb down (cm)", 0.0, 0, 99),
        ],
        _ledge,
    ),
    Situation(
        "gap",
        "A leap over a gap",
        [
            measure("width", "Its width (cm)", 6.5, 0.1, 100),
            measure("depth", "Its depth (cm)", 8.0, 0.1, 100),
            measure("rise", "The far side is higher by (cm)", 0.0, -100, 100),
            measure("points", "Movement points spent", 4, 1, 20),
        ],
        _gap,
    ),
]
