"""Squares, walls and lines on a grid. A set of squares is a bit mask."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from operator import add, or_
from typing import TypeAlias

from msgspec import Struct

from rulekeeper.memo import Memo, memo

Square: TypeAlias = tuple[int, int]
Direction: TypeAlias = tuple[int, int]
Edge: TypeAlias = tuple[Square, Square]
"""The side that two squares share."""
Rect: TypeAlias = tuple[int, int, int, int]
"""x, y, width, height."""
Lane: TypeAlias = tuple[Direction, int]
"""A direction, and the squares from which a step that way can be made."""

NORTH, EAST, SOUTH, WEST = ORTHOGONAL = ((0, -1), (1, 0), (0, 1), (-1, 0))
DIAGONAL = ((1, -1), (1, 1), (-1, 1), (-1, -1))
# Rock all round keeps a shifted mask from wrapping to the next row.
_MARGIN = 2
# Below this many bits, masks cost less to work on than to crop.
_WORTH_CROPPING = 1500
# From this many squares on, a mask is quicker to build byte by byte.
_MANY = 24
_remembered = memo(4096, always=True)
"""For methods of `Grid`, which never changes. One bound serves all grids."""


def orthogonal_steps(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def king_steps(a: Square, b: Square) -> int:
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if across > down else down


class Compass(Struct, frozen=True, eq=False):
    """Which squares are neighbors, and so how far apart any two are."""

    directions: tuple[Direction, ...]
    distance: Callable[[Square, Square], int]


FOUR_WAYS = Compass(ORTHOGONAL, orthogonal_steps)
EIGHT_WAYS = Compass(ORTHOGONAL + DIAGONAL, king_steps)
_NO_LANES = dict.fromkeys(EIGHT_WAYS.directions, 0)


def step(square: Square, direction: Direction, times: int = 1) -> Square:
    return square[0] + direction[0] * times, square[1] + direction[1] * times


def toward(a: Square, b: Square) -> Direction:
    return (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])


def edge(a: Square, b: Square) -> Edge:
    """The same value whichever square is named first."""
    return (a, b) if a < b else (b, a)


def squares_in(rect: Rect) -> list[Square]:
    left, top, width, height = rect
    return [(x, y) for y in range(top, top + height) for x in range(left, left + width)]


def rects_of(squares: Iterable[Square]) -> tuple[Rect, ...]:
    """A few rectangles that cover just these squares."""
    left = set(squares)
    rects = []
    for x, y in sorted(left, key=lambda square: square[::-1]):
        if (x, y) not in left:
            continue
        width = height = 1
        while (x + width, y) in left:
            width += 1
        while left.issuperset(squares_in((x, y + height, width, 1))):
            height += 1
        rects.append((x, y, width, height))
        left.difference_update(squares_in(rects[-1]))
    return tuple(rects)


def _each_hop(dx: int, dy: int) -> Iterator[Direction]:
    sign_x, sign_y = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    wide, high = abs(dx), abs(dy)
    x = y = 0
    while x < wide or y < high:
        lead = (1 + 2 * x) * high - (1 + 2 * y) * wide
        across, down = lead <= 0, lead >= 0
        yield sign_x * across, sign_y * down
        x, y = x + across, y + down


@memo(4096)
def hops(dx: int, dy: int) -> tuple[Direction, ...]:
    """How a segment between two centers goes from square to square: diagonally at a corner."""
    return tuple(_each_hop(dx, dy))


class _Bits(Memo[Square, int]):
    """Nothing is asked of a grid so often, and a look-up is quicker than a call."""

    def __init__(self, bounds: Rect) -> None:
        super().__init__(512)
        self._bounds = bounds

    def __missing__(self, square: Square) -> int:
        left, top, width, height = self._bounds
        x, y = square[0] - left, square[1] - top
        return self.keep(square, 1 << x + y * width if 0 <= x < width and 0 <= y < height else 0)


class Grid:
    """Clear squares, with walls between some of them. Masks mean nothing to another grid."""

    def __init__(
        self, rects: Sequence[Rect], solid: Iterable[Square] = (), walls: Iterable[Edge] = ()
    ) -> None:
        lefts, tops, widths, heights = zip(*rects or [(0, 0, 0, 0)], strict=True)
        self._left: int = min(lefts) - _MARGIN
        self._top: int = min(tops) - _MARGIN
        self._width: int = max(map(add, lefts, widths)) + _MARGIN - self._left
        self._height: int = max(map(add, tops, heights)) + _MARGIN - self._top
        self._offsets: dict[Direction, int] = {
            (x, y): x + y * self._width for x, y in EIGHT_WAYS.directions
        }
        self._regions: list[int] = []
        self.bit = _Bits((self._left, self._top, self._width, self._height)).__getitem__
        """A mask of one square; empty if the square is off the grid."""
        self.clear = self.area(rects) & ~self.mask(solid)
        sides = [(a, b) if a < b else (b, a) for a, b in walls]
        east = self.clear & self.clear >> 1 & ~self.mask([a for a, b in sides if a[1] == b[1]])
        south = self.clear & self.clear >> self._width
        south &= ~self.mask([a for a, b in sides if a[0] == b[0]])
        self.open = {EAST: east, WEST: east << 1, SOUTH: south, NORTH: south << self._width}
        """By direction, the squares that open that way: on a diagonal, by either way round."""
        self.straight = list(self.open.items())
        """The lanes of orthogonal steps."""
        self.uncut = dict(self.open)
        """The same, but a diagonal needs both ways round."""
        for x, y in DIAGONAL:
            one = self.open[x, 0] & self.back(self.open[0, y], (x, 0))
            other = self.open[0, y] & self.back(self.open[x, 0], (0, y))
            self.open[x, y], self.uncut[x, y] = one | other, one & other

    def mask(self, squares: Iterable[Square]) -> int:
        if len(squares := tuple(squares)) < _MANY:
            return reduce(or_, map(self.bit, squares), 0)
        left, top, width, height = self._left, self._top, self._width, self._height
        places = [
            x - left + (y - top) * width
            for x, y in squares
            if 0 <= x - left < width and 0 <= y - top < height
        ]
        octets = bytearray(width * height // 8 + 1)
        for place in places:
            octets[place >> 3] |= 1 << (place & 7)
        return int.from_bytes(octets, "little")

    @memo(64, always=True)
    def cover(self, squares: tuple[Square, ...]) -> int:
        """The `mask` of squares that stay the same from move to move."""
        return self.mask(squares)

    def area(self, rects: Iterable[Rect]) -> int:
        """A mask of rectangles that lie on the grid."""
        mask = 0
        for x, y, width, height in rects:
            column = ((1 << height * self._width) - 1) // ((1 << self._width) - 1)
            mask |= column * ((1 << width) - 1) << x - self._left + (y - self._top) * self._width
        return mask

    def spread(self, mask: int) -> int:
        """These squares and the eight round each, walls or no walls."""
        mask |= mask << 1 | mask >> 1
        return mask | mask << self._width | mask >> self._width

    def squares(self, mask: int) -> Iterator[Square]:
        """In reading order."""
        place = -1
        while mask:
            gap = (mask ^ mask - 1).bit_length()
            mask >>= gap
            place += gap
            yield place % self._width + self._left, place // self._width + self._top

    def first(self, mask: int) -> Square:
        """The first of `squares`. The mask must not be empty."""
        y, x = divmod((mask ^ mask - 1).bit_length() - 1, self._width)
        return x + self._left, y + self._top

    def nth(self, mask: int, index: int) -> Square:
        """One of `squares`, without listing those before it."""
        low, high = 0, mask.bit_length() - 1
        after = mask.bit_count() - index
        while low < high:
            middle = (low + high + 1) >> 1
            if (mask >> middle).bit_count() >= after:
                low = middle
            else:
                high = middle - 1
        return low % self._width + self._left, low // self._width + self._top

    def stepped(self, mask: int, lanes: Iterable[Lane]) -> int:
        """The squares that one step leads to from these."""
        found, offsets = 0, self._offsets
        for way, lane in lanes:
            if leaving := mask & lane:
                found |= leaving << by if (by := offsets[way]) > 0 else leaving >> -by
        return found

    def shift(self, mask: int, direction: Direction) -> int:
        offset = self._offsets[direction]
        return mask << offset if offset > 0 else mask >> -offset

    def back(self, mask: int, direction: Direction) -> int:
        """The squares whose neighbor in that direction is in the mask."""
        offset = self._offsets[direction]
        return mask >> offset if offset > 0 else mask << -offset

    def into(self, lanes: Iterable[Lane], room: int) -> list[Lane]:
        """Just the steps that end on these squares."""
        offsets = self._offsets
        return [
            (way, mask & (room >> by if (by := offsets[way]) > 0 else room << -by))
            for way, mask in lanes
        ]

    def around(self, mask: int, directions: Iterable[Direction]) -> int:
        """The neighbors that these squares open on."""
        return self.stepped(mask, [(way, self.open[way]) for way in directions]) & ~mask

    @_remembered
    def neighbors(self, squares: tuple[Square, ...], directions: tuple[Direction, ...]) -> int:
        """`around` a figure's few squares."""
        return self.around(self.mask(squares), directions)

    @_remembered
    def vicinity(self, squares: tuple[Square, ...], steps: int) -> int:
        """`widened` from a figure's few squares."""
        return self.widened(self.mask(squares), steps)

    def widened(self, mask: int, steps: int) -> int:
        """These squares, and all that they open on in so many steps, diagonal ones too."""
        for _ in range(steps):
            mask |= self.around(mask, EIGHT_WAYS.directions)
        return mask

    def region(self, square: Square) -> int:
        """All the squares that are joined to this one. No line leaves them."""
        here = self.bit(square)
        for region in self._regions:
            if region & here:
                return region
        region = union(self.flood(here, self.straight))
        if here & self.clear:
            self._regions.append(region)
        return region

    @_remembered
    def rays(self, start: Square, length: int, stops: int = 0) -> int:
        """Straight lines in eight directions, which cut no corner and end on any of `stops`."""
        found, first, free = 0, self.bit(start), ~stops
        for way, offset in self._offsets.items():
            here, lane = first, self.uncut[way] & free
            for _ in range(length):
                if not here & lane:
                    break
                here = here << offset if offset > 0 else here >> -offset
                found |= here
        return found

    def opens(self, a: Square, b: Square) -> bool:
        """Whether two squares touch, with no wall or sealed corner between."""
        return bool(self.open.get((b[0] - a[0], b[1] - a[1]), 0) & self.bit(a))

    def blocks_within(self, mask: int) -> int:
        """The top-left squares of the 2x2 blocks that lie wholly in the mask."""
        mask &= mask >> 1
        return mask & mask >> self._width

    def blocks_from(self, mask: int) -> int:
        """The 2x2 blocks that have these top-left squares."""
        mask |= mask << 1
        return mask | mask << self._width

    def blocks_touching(self, mask: int) -> int:
        """The top-left squares of the 2x2 blocks that overlap the mask."""
        mask |= mask >> 1
        return mask | mask >> self._width

    @_remembered
    def line(self, a: Square, b: Square) -> int | None:
        """The squares that the segment between two centers passes inside, ends left out.

        None if rock, a wall or a sealed corner is in its way.
        """
        here, passed = self.bit(a), 0
        for hop in hops(b[0] - a[0], b[1] - a[1]):
            if not here & self.open[hop]:
                return None
            here = here << by if (by := self._offsets[hop]) > 0 else here >> -by
            passed |= here
        return passed & ~here

    def sees_past(self, a: Square, inside: Square, outside: Square) -> bool:
        """Whether a segment reaches `outside`, off the grid, through its edge with `inside`."""
        onward = _each_hop(outside[0] - a[0], outside[1] - a[1])
        hop = next(onward, None)
        if hop is None:
            return False
        last = step(outside, hop, -1)  # A segment ends with the hop that it begins with.
        if last != inside and not (
            orthogonal_steps(last, inside) == 1 and self.opens(last, inside)
        ):
            return False
        here = self.bit(a)
        for following in onward:
            if not here & self.open[hop]:
                return False
            here, hop = self.shift(here, hop), following
        return True

    def flood(
        self,
        start: int,
        lanes: Iterable[Lane],
        most: int = -1,
        stops: int = 0,
        goal: int = 0,
        room: int | None = None,
    ) -> list[int]:
        """The squares first reached after 0, 1, 2... steps, each of which ends within `room`.

        There is at most one lane each way. Nothing goes on from a square in `stops` but the
        start. The flood ends after `most` steps, or on reaching the goal.
        """
        width, room = self._width, self.clear if room is None else room
        masks = [*(_NO_LANES | dict(lanes)).values()]
        # Rows that are out of reach are cut off, so a short flood costs little on a large grid.
        cut = 0
        if most >= 0 and start.bit_length() > _WORTH_CROPPING:
            cut = max(0, (start ^ start - 1).bit_length() - 1 - most * (width + 1))
            kept = (1 << start.bit_length() + most * (width + 1)) - 1
            start, stops, goal, room, *masks = [
                (mask & kept) >> cut for mask in (start, stops, goal, room, *masks)
            ]
        north, east, south, west, north_east, south_east, south_west, north_west = masks
        # A diagonal step goes sideways first, so that it can share the shift up or down.
        east, north_east, south_east = east << 1, north_east << 1, south_east << 1
        west, north_west, south_west = west >> 1, north_west >> 1, south_west >> 1
        layers, front, unseen = [start], start, room & ~start
        while most and not (goal and goal & layers[-1]):
            right, left = front << 1, front >> 1
            up = front & north | right & north_east | left & north_west
            down = front & south | right & south_east | left & south_west
            front = (up >> width | down << width | right & east | left & west) & unseen
            if not front:
                break
            layers.append(front)
            unseen ^= front
            most -= 1
            if stops:
                front ^= front & stops
        return [layer << cut for layer in layers] if cut else layers

    def nearest(self, start: int, goal: int, most: int = -1) -> int:
        """Those of the goal's squares that the fewest orthogonal steps lead to."""
        return self.flood(start, self.straight, most, goal=goal)[-1] & goal

    def path(
        self, layers: Sequence[int], lanes: Sequence[Lane], to: Square, stops: int = 0
    ) -> tuple[Square, ...] | None:
        """A shortest way through a flood: the squares after the start. Earlier lanes win ties."""
        here = self.bit(to)
        cost = len(layers) - 1
        while cost >= 0 and not layers[cost] & here:
            cost -= 1
        if cost < 0:
            return None
        path, offsets = [], self._offsets
        for depth in range(cost - 1, -1, -1):
            path.append(to)
            if not depth:
                break
            sources = layers[depth] & ~stops
            for way, mask in lanes:
                before = here >> by if (by := offsets[way]) > 0 else here << -by
                if before & sources and before & mask:
                    to, here = (to[0] - way[0], to[1] - way[1]), before
                    break
        return tuple(reversed(path))


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)
