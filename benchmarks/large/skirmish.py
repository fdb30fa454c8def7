"""A skirmish of any size: a field of ten models among ten pieces, laid side by side many times."""

from itertools import product
from math import isqrt
from typing import Any

WIDTH, HEIGHT = 36, 24
PIECES = (
    ("hut", 13, 5, 0),
    ("hut", 23, 19, 180),
    ("woods", 18, 11.7, 60),
    ("stake-barrier", 10, 12.5, 90),
    ("hedgerow", 14.5, 16.3, 12),
    ("hedgerow", 25.5, 12.5, 80),
    ("low-wall", 21.5, 7.2, -8),
    ("quagmire", 15.5, 21, 0),
    ("hill", 7.5, 19.5, 20),
    ("giant-tree", 28.5, 5, 0),
)
RED = ("shield-bearer", "gate-pikeman", "lantern-marshal", "oathsworn-knight", "tower-arbalest")
BLUE = ("ash-raider", "ember-berserker", "cinder-chief", "ash-raider", "soot-slinger")


def document(times: int) -> dict[str, Any]:
    """Every field is alike, so a move in one of them is the same job at any size."""
    across = max(n for n in range(1, isqrt(times) + 1) if times % n == 0)
    down = times // across
    corners = [(WIDTH * i, HEIGHT * j) for j, i in product(range(down), range(across))]
    return {
        "format": 1,
        "game": "skirmish",
        "title": f"{times} fields",
        "table": [WIDTH * across, HEIGHT * down],
        "points": 100 * times,
        "terrain": [
            {"kind": kind, "at": [left + x, top + y], "turn": turn}
            for left, top in corners
            for kind, x, y, turn in PIECES
        ],
        "figures": [
            {"side": side, "profile": profile, "at": [left + x, top + 8 + 2 * file]}
            for left, top in corners
            for side, x, profiles in (("red", 4, RED), ("blue", WIDTH - 4, BLUE))
            for file, profile in enumerate(profiles)
        ],
    }
