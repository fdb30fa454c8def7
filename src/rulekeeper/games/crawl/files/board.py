"""From a file's map, walls, doors and sections to the GM's plan."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import Place, quoted
from rulekeeper.files.forms import plain_word
from rulekeeper.games.crawl.files.catalog import Catalog
from rulekeeper.games.crawl.files.forms import MOST_SIDE, GroundForm, SectionForm, ShapeForm
from rulekeeper.games.crawl.model.board import PASSAGE, Board, Decor, Door, Section, Stairs
from rulekeeper.geometry.squares import (
    ORTHOGONAL,
    Edge,
    Rect,
    Square,
    edge,
    orthogonal_steps,
    rects_of,
    squares_in,
    step,
)

FLOOR, PIT, CHASM, PILLAR = ".", "O", "C", "X"
_ROCK = "# "
_OPEN_GROUND = 12
_MOST_SQUARES_TRIED = 2_000_000


class Ground:
    """The plan of a written map. `forms` has each section's form, or None for leftover floor."""

    def __init__(self, form: GroundForm, catalog: Catalog) -> None:
        self._form, self._fault = form, catalog.add
        self._work = 0
        rows = form.map if form.map is not None else _open_ground(form)
        left, top = form.origin
        self._frame: Rect = (left, top, max(map(len, rows), default=0), len(rows))
        self.symbols = dict(self._read(rows))
        self.forms: list[tuple[int, SectionForm] | None] = []
        doors = dict(self._doors())
        walls = sorted(set(self._walls()) - doors.keys())
        self.board = Board(
            tuple(self._sections({*walls, *doors})),
            tuple(walls),
            tuple(doors.values()),
            (),
            self._marked(PILLAR),
            self._marked(PIT),
            self._marked(CHASM),
            tuple(self._stairs()),
            tuple(dict.fromkeys(self._decor())),
            form.dark,
        )

    def _marked(self, kind: str) -> tuple[Square, ...]:
        return tuple(square for square, symbol in self.symbols.items() if symbol == kind)

    def _read(self, rows: Sequence[str]) -> Iterator[tuple[Square, str]]:
        for y, row in enumerate(rows):
            if strange := [c for c in row if c.upper() not in (FLOOR, PIT, CHASM, PILLAR, *_ROCK)]:
                legend = "use . for floor, # rock, O a pit, C a chasm and X a pillar"
                self._fault(("map", y), f"unknown symbol {quoted(strange[0])}; {legend}")
            for x, symbol in enumerate(row):
                if symbol not in _ROCK:
                    yield (x + self._frame[0], y + self._frame[1]), symbol.upper()

    def check_floor(self, square: Square, place: Place, also: str = "") -> bool:
        """Whether a square is plain floor, or one of the symbols in `also`."""
        symbol = self.symbols.get(square, "#")
        what = {"#": "rock", PIT: "a pit", CHASM: "a chasm", PILLAR: "a pillar"}.get(symbol)
        if what is None or symbol in also:
            return True
        self._fault(place, f"the square {square[0]}, {square[1]} is {what}, not floor")
        return False

    def _walls(self) -> Iterator[Edge]:
        left, top, width, height = self._frame
        # Walls may overlap, so each line of the grid is gathered first.
        across, down = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
        for index, (x1, y1, x2, y2) in enumerate(self._form.walls):
            if x1 != x2 and y1 != y2:
                self._fault(("walls", index), "a wall runs along the grid: x1 = x2, or y1 = y2")
                continue
            across[y1].update(range(max(min(x1, x2), left), min(max(x1, x2), left + width)))
            down[x1].update(range(max(min(y1, y2), top), min(max(y1, y2), top + height)))
        sides = [((x, y - 1), (x, y)) for y, xs in across.items() for x in xs]
        sides += (((x - 1, y), (x, y)) for x, ys in down.items() for y in ys)
        return (side for side in sides if side[0] in self.symbols and side[1] in self.symbols)

    def _doors(self) -> Iterator[tuple[Edge, Door]]:
        for index, door in enumerate(self._form.doors):
            between, place = edge(*door.between), ("doors", index, "between")
            if orthogonal_steps(*between) != 1:
                self._fault(place, "a door stands between two squares that share a side")
            elif not any(square in self.symbols for square in between):
                self._fault(place, "there is rock on both sides of this door")
            else:
                is_open = door.open or door.kind == "arch"
                secret, locked = (
                    shut and not is_open for shut in (door.secret, door.locked or bool(door.key))
                )
                name, key = door.id or "", door.key or ""
                half = Door(between, is_open, secret, door.kind, name, locked, key, int(door.wide))
                yield between, half
                if not (other := half.other_half):
                    continue
                if any(
                    (s in self.symbols) != (t in self.symbols)
                    for s, t in zip(between, other, strict=True)
                ):
                    self._fault(
                        place,
                        "a wide door needs floor for its other half, to the east or south",
                    )
                yield other, replace(half, between=other, pair=-1)

    def _covered(self, shape: ShapeForm, place: Place) -> list[Square]:
        """The squares of the map whose centers lie in a shape."""
        found = [
            s for rect in filter(None, (shape.rect, *shape.rects)) for s in self._in(rect, place)
        ]
        if shape.circle:
            x, y, radius = shape.circle
            around = self._in(_bounds([(x - radius, y - radius), (x + radius, y + radius)]), place)
            found += [
                s for s in around if (s[0] + 0.5 - x) ** 2 + (s[1] + 0.5 - y) ** 2 <= radius**2
            ]
        if corners := shape.polygon:
            found += [
                s for s in self._in(_bounds(corners), place, len(corners)) if _inside(s, corners)
            ]
        return found

    def _in(self, rect: Rect, place: Place, cost: int = 1) -> list[Square]:
        left, top, width, height = self._frame
        x, y = max(rect[0], left), max(rect[1], top)
        wide, high = (
            min(rect[0] + rect[2], left + width) - x,
            min(rect[1] + rect[3], top + height) - y,
        )
        before, self._work = self._work, self._work + max(0, wide) * max(0, high) * cost
        if self._work <= _MOST_SQUARES_TRIED:
            return [square for square in squares_in((x, y, wide, high)) if square in self.symbols]
        if before <= _MOST_SQUARES_TRIED:
            self._fault(place, "the shapes in this file are too many and too large")
        return []

    def _sections(self, barriers: set[Edge]) -> Iterator[Section]:
        left = dict(self.symbols)
        for index, form in enumerate(self._form.sections):
            if not (form.rect or form.rects or form.circle or form.polygon):
                self._fault(("sections", index), "a section needs a rect, rects, circle or polygon")
            squares = [s for s in self._covered(form, ("sections", index)) if left.pop(s, None)]
            if squares:
                self.forms.append((index, form))
                words = form.kind, form.name, form.description
                yield Section(
                    rects_of(squares),
                    *words,
                    form.quest,
                    lit=form.lit,
                    round=form.round,
                    id=plain_word(form.id or ""),
                    abilities=(*form.abilities, *filter(None, [form.hazard])),
                )
            elif form.quest or form.monsters:
                self._fault(("sections", index), "this section has no floor of its own")
        if left and not self._form.sections:
            self.forms.append(None)
            yield Section(rects_of(left))
            return
        while left:
            self.forms.append(None)
            yield Section(rects_of(_take_connected(left, barriers)), PASSAGE)

    def _stairs(self) -> Iterator[Stairs]:
        for index, stairs in enumerate(self._form.stairs):
            if self.check_floor(stairs.at, ("stairs", index, "at")):
                yield Stairs(stairs.at, stairs.kind)

    def _decor(self) -> Iterator[Decor]:
        for index, decor in enumerate(self._form.decor):
            squares = [*filter(None, [decor.at]), *self._covered(decor, ("decor", index))]
            yield from (Decor(decor.kind, square) for square in squares)


def _open_ground(form: GroundForm) -> list[str]:
    """With no map, there is floor as far as the figures stand, and some to spare."""
    spots = [figure.at for figure in form.figures if figure.at]
    size = max((n - o for at in spots for n, o in zip(at, form.origin, strict=True)), default=0)
    side = min(max(size, 0) + _OPEN_GROUND, MOST_SIDE)
    return [FLOOR * side] * side


def _bounds(points: Sequence[tuple[float, float]]) -> Rect:
    xs, ys = zip(*points, strict=True)
    left, top = int(min(xs)) - 1, int(min(ys)) - 1
    return left, top, int(max(xs)) + 2 - left, int(max(ys)) + 2 - top


def _inside(square: Square, corners: Sequence[tuple[float, float]]) -> bool:
    x, y = square[0] + 0.5, square[1] + 0.5
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in pairwise([*corners, corners[0]])
    )
    return crossings % 2 == 1


def _take_connected(left: dict[Square, str], barriers: set[Edge]) -> list[Square]:
    found = [left.popitem()[0]]
    for square in found:
        for other in (step(square, direction) for direction in ORTHOGONAL):
            if edge(square, other) not in barriers and left.pop(other, ""):
                found.append(other)
    return found
