"""Makes a bare map playable: a place to start, a goal, monsters on the way, and some treasure."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.geometry.squares import Square
from rulekeeper.maps.dungeon import (
    ROOM,
    Dungeon,
    Room,
    any_door,
    flood,
    in_reading_order,
    open_door,
    plain_door,
    regions,
)
from rulekeeper.maps.report import Report

PARTY = 4
_FEWEST_SQUARES = 8
_ROOM_FOR_A_FIGHT = 9
_FARTHEST_GOAL = 60
"""In steps. On a large map the goal is brought this near, so that a game fits an evening."""
_MOST_ROOMS_BEFORE_GOAL = 14
_BANDS_ON_THE_WAY = 3
_MOST_CHESTS = 12


@dataclass
class Stock:
    start: list[Square]
    quest: Room
    goal: str
    lairs: dict[Room, list[str]] = field(default_factory=dict)
    posted: list[tuple[str, Square]] = field(default_factory=list)
    """Monsters in the party's own room, which are in sight from the first."""
    chests: list[Square] = field(default_factory=list)


def stock(dungeon: Dungeon, report: Report) -> Stock:
    entrance = entrance_of(dungeon, report)
    steps = dungeon.walk(entrance, any_door)
    if len(steps) < _FEWEST_SQUARES:
        raise BadInputError(
            f"there is no room to play: the largest connected floor is {len(steps)} squares, "
            f"and a fight needs {_FEWEST_SQUARES}"
        )
    report.warn(
        len(dungeon.floor - dungeon.obstacles.keys() - steps.keys()),
        "# [square|squares] cannot be reached from the start, so nothing is placed there.",
    )
    start = list(dungeon.walk(entrance, open_door))[:PARTY]
    start += [square for square in steps if square not in start][: PARTY - len(start)]
    theme = _theme(f"{dungeon.title} {dungeon.story}")
    rooms = _by_distance(dungeon, dungeon.walk(entrance, plain_door), start)
    if not rooms and (rooms := _by_distance(dungeon, steps, start)):
        report.warnings.append(
            "Every room lies behind a secret door. A party with no other way on soon notices it."
        )
    if not rooms:
        return _one_fight(dungeon, steps, start, theme)
    quest = _quest_room(rooms, report)
    stocked = Stock(start, quest, f"Find the lair of {theme['master']}, and clear it.")
    _fill_lairs(stocked, _by_distance(dungeon, steps, start), rooms[quest], theme)
    hoards = [quest, *(room for room in dungeon.rooms if room.treasure and room is not quest)]
    spots = [_chest_spot(dungeon, room, steps, start) for room in hoards[:_MOST_CHESTS]]
    stocked.chests = [spot for spot in spots if spot]
    return stocked


def entrance_of(dungeon: Dungeon, report: Report) -> Square:
    """The map's own entrance, if it leads anywhere; else one end of its main stretch of floor."""
    if (entrance := dungeon.entrance) and entrance not in dungeon.obstacles:
        if len(dungeon.walk(entrance, any_door)) >= _FEWEST_SQUARES:
            return entrance
        report.warnings.append("The entrance leads nowhere, so the party starts elsewhere.")
    spaces = regions(dungeon.floor - dungeon.obstacles.keys(), dungeon.beside)
    if not spaces:
        raise BadInputError("there is no room to play: the map has no floor")
    return list(dungeon.walk(in_reading_order(_main_space(dungeon, spaces))[0], any_door))[-1]


def _main_space(dungeon: Dungeon, spaces: list[set[Square]]) -> set[Square]:
    """Where walls are only lines, the rock around a dungeon is floor too, and may be larger."""
    left, top, width, height = dungeon.box
    largest = max(map(len, spaces))

    def merit(space: set[Square]) -> tuple[bool, bool, int]:
        is_enclosed = all(
            left < x < left + width - 1 and top < y < top + height - 1 for x, y in space
        )
        has_doors = any(between[0] in space for between in dungeon.doors)
        return len(space) >= max(_FEWEST_SQUARES, largest / 8), has_doors or is_enclosed, len(space)

    return max(spaces, key=merit)


def _by_distance(
    dungeon: Dungeon, steps: dict[Square, int], start: list[Square]
) -> dict[Room, int]:
    """The rooms that can hold a fight, with the steps to each, nearest first."""
    found = {}
    for room in dungeon.rooms:
        reached = [steps[square] for square in room.squares if square in steps]
        if (
            room.kind == ROOM
            and len(reached) >= _ROOM_FOR_A_FIGHT
            and room.squares.isdisjoint(start)
        ):
            found[room] = min(reached)
    return dict(sorted(found.items(), key=lambda item: item[1]))


def _quest_room(rooms: dict[Room, int], report: Report) -> Room:
    near = [room for room, steps in rooms.items() if steps <= _FARTHEST_GOAL] or list(rooms)[:1]
    near = near[:_MOST_ROOMS_BEFORE_GOAL]
    if len(near) < len(rooms) / 2:
        report.warnings.append(
            "The map is large, so the goal is in its nearer part. "
            "Move `quest = true` to another section for a longer game."
        )
    finale = next((room for room in near if room.finale), None)
    return finale or max(near[-3:], key=lambda room: min(len(room.squares), 25) + rooms[room] / 100)


def _fill_lairs(stocked: Stock, rooms: dict[Room, int], depth: int, theme: dict[str, Any]) -> None:
    """A few bands lie nearer than the goal, the stronger ones deeper. Beyond it they thin out."""
    bands, quest = theme["bands"], stocked.quest
    before = [room for room, steps in rooms.items() if steps <= depth and room is not quest]
    beyond = [room for room, steps in rooms.items() if steps > depth]
    for stretch, count in ((before, _BANDS_ON_THE_WAY), (beyond, len(beyond) // 4)):
        lived_in = [room for room in stretch if room.inhabited]
        homes = lived_in if len(lived_in) >= count else stretch
        count = min(count, len(homes))
        for index in range(count):
            room = homes[(2 * index + 1) * len(homes) // (2 * count)]
            stocked.lairs[room] = bands[(index + (stretch is before)) % len(bands)]
    stocked.lairs[quest] = theme["court"]
    for room, band in stocked.lairs.items():
        stocked.lairs[room] = band[: max(2, len(room.squares) * 2 // 5)]


def _one_fight(
    dungeon: Dungeon, steps: dict[Square, int], start: list[Square], theme: dict[str, Any]
) -> Stock:
    """With no second room, the monsters stand at the far end of what there is."""
    free = {square for square in steps if square not in start}
    far = list(steps)[-1]
    spots = [
        s for s in flood(far, lambda s: (o for o in dungeon.beside(s) if o in free)) if s in free
    ]
    band = [*theme["court"], *theme["bands"][0]][: max(1, len(free) // 4)]
    stocked = Stock(start, dungeon.room_at()[far], f"Defeat {theme['master']} and all the rest.")
    stocked.posted = list(zip(band, spots, strict=False))
    return stocked


def _chest_spot(
    dungeon: Dungeon, room: Room, steps: dict[Square, int], start: list[Square]
) -> Square | None:
    """The farthest square that is in nobody's way."""
    busy = {*start, *dungeon.stairs, *dungeon.traps, *(s for edge in dungeon.doors for s in edge)}
    inner = [
        square
        for square in sorted(room.squares - busy)
        if square in steps and room.squares.issuperset(dungeon.beside(square))
    ]
    return max(inner, key=lambda s: (len(list(dungeon.beside(s))) > 1, steps[s]), default=None)


def _theme(text: str) -> dict[str, Any]:
    def mentions(theme: dict[str, Any]) -> int:
        return len(re.findall(rf"\b(?:{'|'.join(theme['words'])})", text, re.IGNORECASE))

    return max(_themes(), key=mentions)


@cache
def _themes() -> list[dict[str, Any]]:
    text = Path(__file__).with_name("themes.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["themes"])
