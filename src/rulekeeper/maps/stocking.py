"""Makes a bare map playable: a place to start, a goal, monsters on the way, and some treasure."""

import math
from dataclasses import dataclass, field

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
from rulekeeper.maps.themes import Theme, theme_for

PARTY = 4
_FEWEST_SQUARES = 8
_ROOM_FOR_A_FIGHT = 9
_FARTHEST_GOAL = 100
"""In steps. On a large map the goal is brought this near, so that a game fits an evening."""
_MOST_ROOMS_BEFORE_GOAL = 24
_MOST_BANDS_ON_THE_WAY = 6
_OPEN_GROUND = 40
# Set by bot games on real maps: docs/maps.md has the results.
_HARM = 4100
_ONE_FIGHT = 88
_MOST_CHESTS = 12


@dataclass
class Stock:
    start: list[Square]
    quest: Room
    goal: str
    theme: Theme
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
    theme = theme_for(f"{dungeon.title} {dungeon.story}")
    rooms = _by_distance(dungeon, dungeon.walk(entrance, plain_door), start)
    if not rooms and (rooms := _by_distance(dungeon, steps, start)):
        report.warnings.append(
            "Every room lies behind a secret door. A party with no other way on soon notices it."
        )
    if not rooms:
        return _one_fight(dungeon, steps, start, theme)
    quest = _quest_room(rooms, report)
    stocked = Stock(
        start, quest, f"Find the lair of the {theme.master['name']}, and clear it.", theme
    )
    _fill_lairs(stocked, _by_distance(dungeon, steps, start), rooms[quest])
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


def _fill_lairs(stocked: Stock, rooms: dict[Room, int], depth: int) -> None:
    """Bands grow stronger on the way to the goal, and thin out beyond it."""
    quest = stocked.quest
    before = [room for room, steps in rooms.items() if steps <= depth and room is not quest]
    beyond = [room for room, steps in rooms.items() if steps > depth]
    on_the_way = _homes(before, min(_MOST_BANDS_ON_THE_WAY, (len(before) + 1) // 2))
    # The last fight has four shares of the harm. What does not fit in its room goes to the others.
    share = _HARM / (len(on_the_way) + 4)
    left = _HARM - _lodge(stocked, quest, 4 * share)
    for index, room in enumerate(on_the_way):
        left -= _lodge(
            stocked, room, left * (index + 2) / sum(range(index + 2, len(on_the_way) + 2))
        )
    for room in _homes(beyond, (len(beyond) + 1) // 3):
        _lodge(stocked, room, share / 5)


def _lodge(stocked: Stock, room: Room, harm: float) -> float:
    """Puts in a band that does about this much harm, and says how much.

    A band does harm as the square of its strength, and less where few of it can fight at once.
    """
    theme, elbow_room = stocked.theme, min(1, len(room.squares) / _OPEN_GROUND)
    strength = math.sqrt(max(0, harm) / elbow_room)
    stocked.lairs[room] = theme.band(strength, len(room.squares), room is stocked.quest)
    return elbow_room * theme.strength_of(stocked.lairs[room]) ** 2


def _homes(rooms: list[Room], count: int) -> list[Room]:
    """Evenly spread, and where the map's author put monsters if there are enough such rooms."""
    lived_in = [room for room in rooms if room.inhabited]
    rooms = lived_in if len(lived_in) >= count else rooms
    return [rooms[(2 * index + 1) * len(rooms) // (2 * count)] for index in range(count)]


def _one_fight(
    dungeon: Dungeon, steps: dict[Square, int], start: list[Square], theme: Theme
) -> Stock:
    """With no second room, the monsters stand at the far end of what there is."""
    free = {square for square in steps if square not in start}
    far = list(steps)[-1]
    spots = [
        s for s in flood(far, lambda s: (o for o in dungeon.beside(s) if o in free)) if s in free
    ]
    band = theme.band(_ONE_FIGHT, len(free), with_master=True)
    stocked = Stock(
        start, dungeon.room_at()[far], f"Defeat the {theme.master['name']} and all the rest.", theme
    )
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
