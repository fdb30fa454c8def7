"""A dungeon of square rooms in rows, joined by passages, with monsters in most of them."""

import math
import random
from typing import Any

SIDE, MONSTERS = 64, 20
ROOM, GAP = 8, 5
_PITCH = ROOM + GAP
_BANDS = (
    ("goblin", "goblin", "goblin-archer", "orc"),
    ("orc", "orc", "orc-champion", "goblin-archer"),
    ("cave-spider", "cave-spider", "goblin", "goblin"),
)


def document(times: int) -> dict[str, Any]:
    """About 64 x 64 squares and 20 monsters, `times` over: 10 is 200 x 200 with 200 monsters.

    All of it is on the table from the start, which is the most that a move can cost.
    """
    chance = random.Random(times)
    side = round(SIDE * math.sqrt(times) / 8) * 8
    across = (side + GAP) // _PITCH
    corners = [(x * _PITCH, y * _PITCH) for y in range(across) for x in range(across)]
    last = corners[-1][0]
    rooms = [[x, y, ROOM, ROOM] for x, y in corners]
    passages, walls, doors = [], [], []
    for x, y in corners:
        if x < last:
            passages.append([x + ROOM, y + 3, GAP, 2])
            walls.append([x + _PITCH, y + 3, x + _PITCH, y + 5])
            doors.append({"between": [[x + _PITCH - 1, y + 3], [x + _PITCH, y + 3]]})
        if y < last:
            passages.append([x + 3, y + ROOM, 2, GAP])
            walls.append([x + 3, y + _PITCH, x + 5, y + _PITCH])
            doors.append({"between": [[x + 3, y + _PITCH - 1], [x + 3, y + _PITCH]]})

    rows = [["#"] * side for _ in range(side)]
    for left, top, width, height in (*rooms, *passages):
        for y in range(top, top + height):
            rows[y][left : left + width] = "." * width
    for x, y in corners[1:]:
        rows[y + 2][x + 2], rows[y + 5][x + 5] = "X", chance.choice("XO.")

    # A band lives next door, so that every size has a fight early on.
    lairs = [corners[1], *chance.sample(corners[2:], MONSTERS * times // 4 - 1)]
    figures = [
        {
            "id": f"{profile}-{x}-{y}-{place}",
            "profile": profile,
            "side": "monsters",
            "at": [x + 3 + place % 2, y + 3 + place // 2],
        }
        for x, y in lairs
        for place, profile in enumerate(chance.choice(_BANDS))
    ]
    kinds = [("room", rect) for rect in rooms] + [("passage", rect) for rect in passages]
    return {
        "format": 1,
        "game": "crawl",
        "title": f"A warren, {side} by {side}",
        "map": ["".join(row) for row in rows],
        "start": [[6, 3], [6, 4], [5, 3], [5, 4]],
        "walls": walls,
        "doors": doors,
        "figures": figures,
        "sections": [
            {"id": f"{kind}-{rect[0]}-{rect[1]}", "kind": kind, "rect": rect, "known": True}
            for kind, rect in kinds
        ],
    }
