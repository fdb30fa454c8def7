"""The crawl's usual arguments, ready to be measured."""

from typing import Any

from rulekeeper.scene.situations import Posed, Situation, measure, pick

_MELEE = ("sword", "spear", "halberd", "great-axe", "dagger", "staff")
_MISSILES = (
    "bow",
    "short-bow",
    "long-bow",
    "crossbow",
    "thrown-dagger",
    "thrown-axe",
    "thrown-spear",
)
_FIGHTERS = [
    measure("skill", "Attacker's skill (WS or BS)", 7, 1, 12),
    measure("strength", "Attacker's Strength", 6, 1, 12),
    measure("defense", "Target's WS", 6, 1, 12),
    measure("toughness", "Target's Toughness", 6, 1, 12),
    measure("wounds", "Target's Wounds", 2, 1, 12),
]


def _attack(
    position: dict[str, Any], start: list[int], end: list[int], weapon: str, stats: dict[str, int]
) -> Posed:
    ranged, skill = weapon in _MISSILES, stats["skill"]
    attacker: dict[str, Any] = {"ws": skill, "bs": skill, "strength": stats["strength"]}
    attacker |= {"ranged" if ranged else "weapon": weapon.removeprefix("thrown-")}
    target = {"ws": stats["defense"], "toughness": stats["toughness"], "wounds": stats["wounds"]}
    figures = [
        {"id": "hero", "side": "heroes", "at": start, "weapon": "sword", **attacker},
        {"id": "monster", "side": "monsters", "at": end, "weapon": "sword", **target},
        *position.get("figures", []),
    ]
    question = {"ask": "attack", "figure": "hero", "target": "monster", "ranged": ranged}
    return position | {"figures": figures}, question


def _doorway(weapon: str, back: int, aside: int, beyond: int, over: int, **stats: int) -> Posed:
    wall, row = back + 1, max(abs(aside), abs(over)) + 1
    position = {
        "map": ["." * (wall + beyond + 1)] * (2 * row + 1),
        "walls": [[wall, 0, wall, 2 * row + 1]],
        "doors": [{"between": [[wall - 1, row], [wall, row]], "open": True}],
    }
    return _attack(position, [1, row + aside], [wall + beyond - 1, row + over], weapon, stats)


def _past(
    weapon: str,
    across: int,
    down: int,
    thing: str,
    thing_across: int,
    thing_down: int,
    **stats: int,
) -> Posed:
    top = 1 - min(0, down, thing_down)
    rows = [
        ["."] * (max(across, thing_across) + 3) for _ in range(top + max(0, down, thing_down) + 2)
    ]
    at, others = [1 + thing_across, top + thing_down], []
    if thing in ("pillar", "rock", "pit"):
        rows[at[1]][at[0]] = {"pillar": "X", "rock": "#", "pit": "O"}[thing]
    elif thing != "nothing":
        others = [{"id": thing, "side": "heroes" if thing == "friend" else "monsters", "at": at}]
    position = {"map": ["".join(row) for row in rows], "figures": others}
    return _attack(position, [1, top], [1 + across, top + down], weapon, stats)


def _pit(width: int, back: int, speed: int) -> Posed:
    row = "." * (back + 2) + "O" * width + ".."
    figure = {"id": "hero", "side": "heroes", "at": [1, 1], "speed": speed}
    question = {"ask": "leap", "figure": "hero", "to": [back + 2 + width, 1]}
    return {"map": [row] * 3, "figures": [figure]}, question


SITUATIONS = [
    Situation(
        "cover",
        "A blow or a shot past something",
        [
            pick("weapon", "Weapon", (*_MISSILES, *_MELEE)),
            measure("across", "Target: squares ahead", 5, 1, 60),
            measure("down", "Target: squares aside", 2, -30, 30),
            pick("thing", "In between", ("pillar", "friend", "enemy", "rock", "pit", "nothing")),
            measure("thing_across", "It: squares ahead", 2, 0, 60),
            measure("thing_down", "It: squares aside", 0, -30, 30),
            *_FIGHTERS,
        ],
        _past,
    ),
    Situation(
        "doorway",
        "A doorway",
        [
            pick("weapon", "Weapon", (*_MELEE, *_MISSILES)),
            measure("back", "Attacker: squares from the wall", 1, 1, 30),
            measure("aside", "Attacker: squares aside from the door", 0, -15, 15),
            measure("beyond", "Target: squares from the wall", 1, 1, 30),
            measure("over", "Target: squares aside from the door", 1, -15, 15),
            *_FIGHTERS,
        ],
        _doorway,
    ),
    Situation(
        "pit",
        "A leap over a pit",
        [
            measure("width", "Squares of pit", 2, 1, 6),
            measure("back", "Squares of floor before it", 0, 0, 4),
            measure("speed", "Speed", 7, 1, 12),
        ],
        _pit,
    ),
]
