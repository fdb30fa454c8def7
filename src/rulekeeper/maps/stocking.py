"""Makes a bare map playable: a place to start, a goal, monsters on the way, and some treasure."""

import math
from dataclasses import dataclass, field

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.geometry.squares import Square, edge
from rulekeeper.maps.dungeon import (
    FEWEST_SQUARES,
    PASSAGE,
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
from rulekeeper.maps.sections import split_by_sight
from rulekeeper.maps.themes import Theme, theme_for

PARTY = 4
MOST_SECTIONS = 10_000
_ROOM_FOR_A_FIGHT = 9
_PASSAGE_FOR_A_FIGHT = 5
_FAR = 0.75
"""The quest room is at least this share as far as the farthest room."""
_FAR_ENOUGH = 0.5
"""The same for the map's own ending, and for a quest that needs no secret door."""
_STEPS_BETWEEN_FIGHTS = 10
_LONGEST_LULL = 45
_OPEN_GROUND = 40
# Set by bot games on real maps: `python -m benchmarks.imported_maps` plays them.
_HARM = 5200
_LONG_SEARCH = 3200
_LONG_WAY = 200
_QUEST_SHARE = 0.45
_MOST_SHARE = 0.3
_WEAKEST_BAND = 3
_ONE_FIGHT = 88
_SQUARES_FOR_A_POTION = 200
_MOST_CHESTS = 40


@dataclass
class Stock:
    start: list[Square]
    quest: Room
    goal: str
    theme: Theme
    steps: dict[Square, int]
    """From the start."""
    lairs: dict[Room, list[str]] = field(default_factory=dict)
    on_the_way: list[Room] = field(default_factory=list)
    posted: list[tuple[str, Square]] = field(default_factory=list)
    """Monsters in the party's own room, which are in sight from the first."""
    chests: dict[Square, bool] = field(default_factory=dict)
    """True for one that holds a healing potion."""

    def steps_to(self, room: Room) -> int:
        return min(self.steps[square] for square in room.squares if square in self.steps)


def stock(dungeon: Dungeon, report: Report) -> Stock:
    entrance = entrance_of(dungeon, report)
    steps = dungeon.walk(entrance, any_door)
    if len(steps) < FEWEST_SQUARES:
        raise BadInputError(
            f"there is no room to play: the largest connected floor is {len(steps)} squares, "
            f"and a fight needs {FEWEST_SQUARES}"
        )
    report.warn(
        len(dungeon.floor - dungeon.obstacles.keys() - steps.keys()),
        "# [square|squares] cannot be reached from the start, so nothing is placed there.",
    )
    split_by_sight(dungeon, entrance)
    if len(dungeon.rooms) > MOST_SECTIONS:
        raise BadInputError(
            f"this map has {len(dungeon.rooms):,} rooms and stretches of passage, and a crawl's "
            f"limit is {MOST_SECTIONS:,}: export a part of it"
        )
    start = list(dungeon.walk(entrance, open_door))[:PARTY]
    start += [square for square in steps if square not in start][: PARTY - len(start)]
    theme = theme_for(f"{dungeon.title} {dungeon.story}")
    rooms = _by_distance(dungeon, steps, start, ROOM, _ROOM_FOR_A_FIGHT)
    rooms = {r: n for r, n in rooms.items() if r.squares.isdisjoint(dungeon.outdoors)} or rooms
    passages = _by_distance(dungeon, steps, start, PASSAGE, _PASSAGE_FOR_A_FIGHT)
    if max(rooms.values(), default=0) < max(passages.values(), default=0) * _FAR_ENOUGH / 2:
        # A maze, whose only rooms are by the entrance.
        rooms, passages = _nearest_first(rooms | passages), {}
    if not rooms:
        return _one_fight(dungeon, steps, start, theme)
    plain = dungeon.walk(entrance, plain_door)
    quest = _quest_room(rooms, plain)
    is_hidden = quest.squares.isdisjoint(plain)
    if is_hidden:
        report.warnings.append(
            "The quest lies behind a secret door. A party with no other way on soon notices it."
        )
    goal = f"Find the lair of the {theme.master['name']}, and clear it."
    stocked = Stock(start, quest, goal, theme, steps)
    way = _way_to(quest, dungeon, steps if is_hidden else plain, is_hidden)
    stocked.on_the_way = _homes_on(way, rooms, passages, quest)
    _fill_lairs(stocked, _homes_aside(dungeon, rooms, stocked) + stocked.on_the_way)
    _place_chests(dungeon, stocked)
    return stocked


def entrance_of(dungeon: Dungeon, report: Report) -> Square:
    """The map's own entrance, if it leads anywhere; else one end of its main stretch of floor."""
    if (entrance := dungeon.entrance) and entrance not in dungeon.obstacles:
        if len(dungeon.walk(entrance, any_door)) >= FEWEST_SQUARES:
            return entrance
        report.warnings.append("The entrance leads nowhere, so the party starts elsewhere.")
    spaces = regions(dungeon.floor - dungeon.obstacles.keys(), dungeon.beside)
    if not spaces:
        raise BadInputError("there is no room to play: the map has no floor")
    return list(dungeon.walk(in_reading_order(_main_space(dungeon, spaces))[0], any_door))[-1]


def _main_space(dungeon: Dungeon, spaces: list[set[Square]]) -> set[Square]:
    """Where walls are only lines, the rock that a tunnel loops around is floor too."""
    largest, in_doorways = max(map(len, spaces)), {a for a, _ in dungeon.doors}

    def merit(space: set[Square]) -> tuple[bool, bool, int]:
        is_roomy = len(space) >= max(FEWEST_SQUARES, largest / 8)
        return is_roomy, not space.isdisjoint(in_doorways), len(space)

    return max(spaces, key=merit)


def _by_distance(
    dungeon: Dungeon, steps: dict[Square, int], start: list[Square], kind: str, fewest: int
) -> dict[Room, int]:
    """The sections that can hold a fight, with the steps to each."""
    found = {}
    for room in dungeon.rooms:
        reached = [steps[square] for square in room.squares if square in steps]
        if room.kind == kind and len(reached) >= fewest and room.squares.isdisjoint(start):
            found[room] = min(reached)
    return _nearest_first(found)


def _nearest_first(rooms: dict[Room, int]) -> dict[Room, int]:
    return dict(sorted(rooms.items(), key=lambda item: item[1]))


def _quest_room(rooms: dict[Room, int], plain: dict[Square, int]) -> Room:
    far = {r: n for r, n in rooms.items() if n >= _FAR_ENOUGH * max(rooms.values())}
    far = {r: n for r, n in far.items() if not r.squares.isdisjoint(plain)} or far
    farthest = [room for room, steps in far.items() if steps >= _FAR * max(far.values())]
    finale = next((room for room in far if room.finale), None)
    return finale or max(farthest, key=lambda room: (min(len(room.squares), 25), far[room]))


def _way_to(
    quest: Room, dungeon: Dungeon, steps: dict[Square, int], through_secrets: bool
) -> dict[Room, int]:
    """The sections on a shortest way from the start, with the steps to each."""

    def is_open(a: Square, b: Square) -> bool:
        door = dungeon.doors.get(edge(a, b))
        return b in steps and (through_secrets or door is None or not door.secret)

    room_at = dungeon.room_at()
    square = min(quest.squares & steps.keys(), key=lambda s: (steps[s], s))
    way = {quest: steps[square]}
    while steps[square]:
        square = min(
            (s for s in dungeon.beside(square) if is_open(square, s)), key=steps.__getitem__
        )
        way[room_at[square]] = steps[square]
    return _nearest_first(way)


def _homes_on(
    way: dict[Room, int], rooms: dict[Room, int], passages: dict[Room, int], quest: Room
) -> list[Room]:
    """Rooms on the way, with a breather between; and a passage where there is none for long."""
    homes, last = [], -_STEPS_BETWEEN_FIGHTS // 2
    for room, steps in way.items():
        wait = _STEPS_BETWEEN_FIGHTS if room in rooms else _LONGEST_LULL
        if room is not quest and (room in rooms or room in passages) and steps - last >= wait:
            homes.append(room)
            last = steps
    return homes or [r for r in way if r is not quest and (r in rooms or r in passages)][-1:]


def _homes_aside(dungeon: Dungeon, rooms: dict[Room, int], stocked: Stock) -> list[Room]:
    """Where the map's author put monsters; or else every other room that has no neighbours."""
    taken = [stocked.quest, *stocked.on_the_way]
    others = [room for room in rooms if room not in taken]
    if marked := [r for r in others if r.inhabited or not r.squares.isdisjoint(dungeon.monsters)]:
        return marked
    homes, busy = [], {square for room in taken for square in room.squares}.union(stocked.start)
    for room in others[::2]:
        if busy.isdisjoint(other for square in room.squares for other in dungeon.joined(square)):
            homes.append(room)
            busy |= room.squares
    return homes


def _fill_lairs(stocked: Stock, homes: list[Room]) -> None:
    """Bands grow with their rooms, and with the distance from the start."""
    depth = stocked.steps_to
    goal = max(1, depth(stocked.quest))
    shares = {
        room: _elbow_room(room) ** 2 * (1 + min(1, depth(room) / goal))
        for room in sorted(homes, key=depth)
    }
    # On a long way, or in a long search, the GM's counters do much of the harm.
    harm = _HARM / (1 + (goal / _LONG_WAY) ** 2 + len(stocked.steps) / _LONG_SEARCH)
    left = harm - _lodge(stocked, stocked.quest, harm * (_QUEST_SHARE if homes else 1))
    whole = sum(shares.values())
    for room, share in shares.items():
        _lodge(
            stocked, room, min(left * share / whole, harm * _MOST_SHARE * _elbow_room(room) ** 2)
        )


def _elbow_room(room: Room) -> float:
    """A fight in one part of a larger space spreads into the next."""
    return min(1, len(room.squares) * (1.5 if room.open_plan else 1) / _OPEN_GROUND)


def _lodge(stocked: Stock, room: Room, harm: float) -> float:
    """Puts in a band that does about this much harm, or as much as fits, and says how much.

    A band does harm as the square of its strength, and less where few of it can fight at once.
    """
    theme, is_quest = stocked.theme, room is stocked.quest
    strength = max(_WEAKEST_BAND, math.sqrt(max(0, harm) / _elbow_room(room)))
    free = len(room.squares & stocked.steps.keys())
    stocked.lairs[room] = theme.band(
        strength, max(1, min(10, free // (3 if is_quest else 4))), is_quest
    )
    return _elbow_room(room) * theme.strength_of(stocked.lairs[room]) ** 2


def _one_fight(
    dungeon: Dungeon, steps: dict[Square, int], start: list[Square], theme: Theme
) -> Stock:
    """With no second room, the monsters stand at the far end of what there is."""
    free = {square for square in steps if square not in start}
    far = list(steps)[-1]
    spots = [
        s for s in flood(far, lambda s: (o for o in dungeon.beside(s) if o in free)) if s in free
    ]
    band = theme.band(_ONE_FIGHT, max(1, min(14, len(free) // 4)), with_master=True)
    goal = f"Defeat the {theme.master['name']} and all the rest."
    stocked = Stock(start, dungeon.room_at()[far], goal, theme, steps)
    stocked.posted = list(zip(band, spots, strict=False))
    return stocked


def _place_chests(dungeon: Dungeon, stocked: Stock) -> None:
    """Where the map's author put treasure; and healing for a long search, with the monsters."""
    marked = [r for r in dungeon.rooms if r.treasure or not r.squares.isdisjoint(dungeon.treasure)]
    lairs = [room for room in stocked.lairs if room is not stocked.quest and room.kind == ROOM]
    count = min(len(lairs), len(stocked.steps) // _SQUARES_FOR_A_POTION)
    healing = [lairs[(2 * index + 1) * len(lairs) // (2 * count)] for index in range(count)]
    for room in list(dict.fromkeys([stocked.quest, *healing, *marked]))[:_MOST_CHESTS]:
        if spot := _chest_spot(dungeon, room, stocked):
            stocked.chests[spot] = room in healing


def _chest_spot(dungeon: Dungeon, room: Room, stocked: Stock) -> Square | None:
    """Where it was drawn, or else the farthest square that is in nobody's way."""
    steps, in_doorways = stocked.steps, (square for between in dungeon.doors for square in between)
    busy = {*stocked.start, *dungeon.stairs, *dungeon.traps, *in_doorways}
    inner = [
        square
        for square in sorted(room.squares - busy)
        if square in steps
        and (square in dungeon.treasure or room.squares.issuperset(dungeon.beside(square)))
    ]
    return max(
        inner,
        key=lambda s: (s in dungeon.treasure, len(list(dungeon.beside(s))) > 1, steps[s]),
        default=None,
    )
