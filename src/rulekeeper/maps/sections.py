"""Cuts rooms and passages into sections that a party could take in at a look."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from rulekeeper.geometry.squares import ORTHOGONAL, Square, hops, step
from rulekeeper.maps.dungeon import (
    LARGEST_ROOM,
    PASSAGE,
    ROOM,
    Dungeon,
    Room,
    flood,
    in_reading_order,
)

_LONGEST = {ROOM: 9, PASSAGE: 12}
_SMALLEST_PART = 4
_PLAINLY_ONE_ROOM = 0.9
"""The share of its pairs of squares that see each other: a recess or a column does not part it."""
_MOST_SQUARES_SAMPLED = 40


def split_by_sight(dungeon: Dungeon, entrance: Square) -> None:
    """Parts grow away from the entrance, so a corner belongs to the stretch that leads to it."""
    sight, steps = _Sight(dungeon), flood(entrance, dungeon.beside)
    dungeon.rooms = [part for room in dungeon.rooms for part in _parts(room, sight, steps)]


class _Sight:
    """Between the middles of squares. Pillars hide too little to count."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.joined = {square: set(dungeon.joined(square)) for square in dungeon.floor}

    def sees(self, a: Square, b: Square, past_corners: bool = False) -> bool:
        joined, (x, y) = self.joined, a
        for across, down in hops(b[0] - x, b[1] - y):
            here, there = joined[x, y], (x + across, y + down)
            if across and down:
                sides = (x + across, y), (x, y + down)
                clear = sum(side in here and there in joined[side] for side in sides)
                if clear < (1 if past_corners else 2):
                    return False
            elif there not in here:
                return False
            x, y = there
        return True


def _parts(room: Room, sight: _Sight, steps: dict[Square, int]) -> list[Room]:
    if room.kind == ROOM and _is_one_room(room, sight):
        return [room]
    left, parts = set(room.squares), []
    for start in sorted(left, key=lambda square: (steps.get(square, len(steps)), square)):
        if start in left:
            parts.append(_in_sight(start, left, _LONGEST[room.kind], sight))
            left -= parts[-1]
    if room.kind == ROOM:
        parts = _without_nooks(parts, sight)
    largest = max(parts, key=len)
    is_open_plan = room.open_plan or (room.kind == ROOM and len(parts) > 1)
    return [
        replace(room, squares=part, open_plan=is_open_plan)
        if part is largest
        else Room(part, room.kind, open_plan=is_open_plan)
        for part in parts
    ]


def _is_one_room(room: Room, sight: _Sight) -> bool:
    if room.round:
        return True
    if room.open_plan and len(room.squares) > LARGEST_ROOM:
        return False
    squares = in_reading_order(room.squares)
    count = min(len(squares), _MOST_SQUARES_SAMPLED)
    pairs = list(combinations((squares[n * len(squares) // count] for n in range(count)), 2))
    seen = sum(sight.sees(a, b, past_corners=True) for a, b in pairs)
    return seen >= (1 if room.open_plan else _PLAINLY_ONE_ROOM) * len(pairs)


def _in_sight(start: Square, left: set[Square], longest: int, sight: _Sight) -> set[Square]:
    """Squares that all see one another, nearest first, and straight on before to the side."""
    ahead = {
        step(start, way) for way in ORTHOGONAL if step(start, way, -1) in sight.joined[start] - left
    }
    part, tried, queue = list[Square](), {start}, [(0, False, start)]
    while queue:
        square = heapq.heappop(queue)[2]
        if all(_is_near(square, s, longest) and sight.sees(s, square) for s in reversed(part)):
            part.append(square)
            for x, y in (sight.joined[square] & left) - tried:
                tried.add((x, y))
                away = max(abs(x - start[0]), abs(y - start[1]))
                heapq.heappush(queue, (away, (x, y) not in ahead, (x, y)))
    return set(part)


def _is_near(a: Square, b: Square, longest: int) -> bool:
    return abs(a[0] - b[0]) < longest and abs(a[1] - b[1]) < longest


def _without_nooks(parts: list[set[Square]], sight: _Sight) -> list[set[Square]]:
    """A few squares in a ragged wall go to the neighbour that sees most of them."""
    part_at = {square: part for part in parts for square in part}

    def hosts(nook: set[Square]) -> Iterator[tuple[float, set[Square]]]:
        for square in sorted({other for s in nook for other in sight.joined[s]} - nook):
            if len(host := part_at.get(square, set())) >= _SMALLEST_PART:
                seen = sum(sight.sees(a, b, past_corners=True) for a in host for b in nook)
                yield seen / len(host) / len(nook), host

    for nook in parts:
        if len(nook) < _SMALLEST_PART:
            seen, host = max(hosts(nook), key=lambda found: found[0], default=(0, nook))
            if seen >= 0.5:
                host |= nook
                part_at.update(dict.fromkeys(nook, host))
                nook.clear()
    return [part for part in parts if part]
