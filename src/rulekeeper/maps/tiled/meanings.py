"""Guesses what each layer, class and tile of a Tiled map stands for, and builds the dungeon."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import shapely

from rulekeeper.geometry.squares import Square, squares_in
from rulekeeper.maps.drawing import Line, Portal, covered, lay_walls
from rulekeeper.maps.dungeon import CHASM, PILLAR, PIT, Door, Dungeon, in_reading_order
from rulekeeper.maps.foreign import check_corners
from rulekeeper.maps.layout import Doorway, divide, hang_doors
from rulekeeper.maps.report import Report
from rulekeeper.maps.tiled.layers import Layer, Thing, TiledMap, tiled_map

MEANINGS = {
    "floor": "Floor",
    "wall": "Walls or rock",
    "door": "Doors",
    "secret-door": "Secret doors",
    "pillar": "Pillars or trees",
    "pit": "Pits",
    "chasm": "A chasm",
    "water": "Shallow water",
    "stairs": "Stairs",
    "start": "The start",
    "monsters": "Monsters",
    "treasure": "Treasure",
    "ignore": "Nothing",
}
_AS_LAYER = {"layer": "As its layer"}
# The first that matches wins, so "wall decor" is nothing and "secret door" is no plain door.
_WORDS = {
    "ignore": "decor|decoration|deco|shadow|light|lighting|overlay|roof|fringe|detail|label",
    "secret-door": "secret",
    "door": "door|doorway|gate|portcullis",
    "start": "start|entrance|entry|player|hero|heroe|party",
    "stairs": "stair|staircase|exit|ladder",
    "wall": "wall|collision|collider|collide|solid|block|blocked|blocker|blocking|obstacle|rock"
    "|cliff|impassable|unreachable|building|fence",
    "pillar": "pillar|column|tree|statue",
    "pit": "pit|hole",
    "chasm": "chasm|lava|abyss",
    "floor": "floor|ground|terrain|grass|path|road|bridge|walkable|room|corridor",
    "water": "water|river|pool|lake",
    "monsters": "monster|enemy|enemie|mob|spawn",
    "treasure": "treasure|chest|loot",
}
_OBSTACLES = {"pillar": PILLAR, "pit": PIT, "chasm": CHASM}
_MOST_TILES_OFFERED = 12


def guess(*names: str) -> str:
    """What the first of these names that says anything says."""
    for name in names:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]+", " ", name).lower()
        for meaning, pattern in _WORDS.items():
            if re.search(rf"\b(?:{pattern})s?\b", words):
                return meaning
    return ""


def read(data: dict[str, Any], report: Report) -> Dungeon:
    drawn = tiled_map(data)
    check_corners(thing.outline for layer in drawn.layers for thing in layer.things)
    marks = _Marks(drawn, report)
    dungeon = _build(drawn, marks, report)
    report.warnings.insert(0, f"Tiled has no walls or doors. Taken: {_summary(report)}.")
    if not (marks.squares["wall"] or marks.lines):
        report.warnings.append("Nothing was taken for a wall, so all the floor is open.")
    report.warnings.append("The tiles' art is not imported.")
    report.warn(drawn.pictures, "# image [layer is|layers are] left out.")
    if drawn.is_isometric:
        report.warnings.append("The map is isometric. It is shown from straight above.")
    return dungeon


def _summary(report: Report) -> str:
    told = [c for c in report.choices if ":" in c["name"] and c["value"] != "layer"]
    return "; ".join(f"{c['label']} as {MEANINGS[c['value']].lower()}" for c in told) or "nothing"


class _Marks:
    """The squares and lines of the map, sorted by what they mean."""

    def __init__(self, drawn: TiledMap, report: Report) -> None:
        self.squares: defaultdict[str, set[Square]] = defaultdict(set)
        self.lines: list[Line] = []
        self.portals: list[Portal] = []
        self._drawn, self._report = drawn, report
        self._meanings: dict[str, str] = {}
        self._outlines: defaultdict[str, list[Line]] = defaultdict(list)
        guesses = [guess(layer.name, *layer.hints.split("/")) for layer in drawn.layers]
        tiled = [index for index, layer in enumerate(drawn.layers) if layer.tiles]
        if tiled and "floor" not in guesses and not guesses[tiled[0]]:
            guesses[tiled[0]] = "floor"
        for layer, guessed in zip(drawn.layers, guesses, strict=True):
            self._ask("layer", layer.name, guessed or "ignore")
        self._tiles = self._tile_meanings()
        for layer in drawn.layers:
            self._add(layer)
        for meaning, outlines in self._outlines.items():
            self.squares[meaning].update(covered(outlines, squares_in(drawn.box)))

    def _ask(self, what: str, name: str, guessed: str) -> str:
        key = f"{what}:{name}"
        if key not in self._meanings:
            label = f"tile {name}" if what == "tile" else f'{what} "{name}"'
            options = MEANINGS if what == "layer" else _AS_LAYER | MEANINGS
            self._meanings[key] = self._report.choose(key, label, guessed or "layer", options)
        return self._meanings[key]

    def _tile_meanings(self) -> dict[int, str]:
        """Where one layer holds both walls and floor, only its tiles tell them apart."""
        used = Counter(tile for layer in self._drawn.layers for tile in layer.tiles.values())
        meanings = {}
        for tile in sorted(used):
            if kind := self._drawn.tile_classes.get(tile):
                meanings[tile] = self._ask("class", kind, guess(kind))
            is_offered = len(used) <= _MOST_TILES_OFFERED and not kind
            if is_offered or f"tile:{tile}" in self._report.wishes:
                meanings[tile] = self._ask("tile", str(tile), "")
        return {tile: meaning for tile, meaning in meanings.items() if meaning != "layer"}

    def _add(self, layer: Layer) -> None:
        usual = self._ask("layer", layer.name, "")
        for square, tile in layer.tiles.items():
            meaning = self._tiles.get(tile, usual)
            self.squares[meaning].add(square)
            if meaning == "floor":
                # Floor laid over a hole is a bridge.
                for hole in ("chasm", "pit", "water"):
                    self.squares[hole].discard(square)
        for thing in layer.things:
            meaning = self._ask("class", thing.kind, guess(thing.kind)) if thing.kind else "layer"
            if meaning == "layer":
                meaning = usual
                if usual == "ignore" and guess(thing.name):
                    meaning = self._ask("object", thing.name[:80], guess(thing.name))
            self._add_thing(thing, usual if meaning == "layer" else meaning)

    def _add_thing(self, thing: Thing, meaning: str) -> None:
        line = _as_line(thing)
        if line and meaning == "wall":
            self.lines.append(line)
        elif line and meaning in ("door", "secret-door"):
            self.portals.append(Portal(line[0], line[-1], Door(secret=meaning != "door")))
        elif meaning != "ignore":
            if thing.is_closed:
                self._outlines[meaning].append(thing.outline)
            middle = shapely.MultiPoint(thing.outline).centroid
            if meaning not in ("wall", "floor"):
                self.squares[meaning].add((math.floor(middle.x), math.floor(middle.y)))


def _as_line(thing: Thing) -> Line | None:
    """An open line, or the spine of a rectangle too thin to fill squares."""
    if len(set(thing.outline)) < 2:
        return None
    if not thing.is_closed:
        return thing.outline
    if len(thing.outline) != 4:
        return None
    sides = sorted(
        zip(thing.outline, [*thing.outline[1:], thing.outline[0]], strict=True),
        key=lambda s: math.dist(*s),
    )
    ends = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in sides[:2]]
    return ends if math.dist(*sides[1]) <= 0.5 < math.dist(*ends) else None


def _build(drawn: TiledMap, marks: _Marks, report: Report) -> Dungeon:
    whole = set(squares_in(drawn.box))
    at = defaultdict(set, {meaning: squares & whole for meaning, squares in marks.squares.items()})
    doors = at["door"] | at["secret-door"]
    laid = (at["floor"] or whole).union(at["water"], at["stairs"], *(at[m] for m in _OBSTACLES))
    dungeon = Dungeon(drawn.box, (laid - at["wall"]) | doors)
    plain = dungeon.floor - doors
    dungeon.obstacles = {s: mark for m, mark in _OBSTACLES.items() for s in at[m] & plain}
    free = plain - dungeon.obstacles.keys()
    dungeon.stairs = dict.fromkeys(in_reading_order(at["stairs"] & free)[:20], "out")
    dungeon.decor = {"water": at["water"] & free}
    dungeon.entrance = next(iter([*in_reading_order(at["start"] & free), *dungeon.stairs]), None)
    report.floor, report.doors = len(dungeon.floor), len(doors) + len(marks.portals)
    report.secret_doors = len(at["secret-door"]) + sum(map(_is_secret, marks.portals))
    lay_walls(dungeon, marks.lines, marks.portals, report)
    divide(dungeon, plain)
    lost = hang_doors(dungeon, dict(_doorways(doors, at["secret-door"])))
    report.warn(lost, "# [door leads|doors lead] nowhere: left out.")
    for room in dungeon.rooms:
        room.inhabited = not room.squares.isdisjoint(at["monsters"])
        room.treasure = not room.squares.isdisjoint(at["treasure"])
    return dungeon


def _is_secret(portal: Portal) -> bool:
    return bool(portal.door and portal.door.secret)


def _doorways(doors: set[Square], secret: set[Square]) -> Iterator[tuple[Square, Doorway]]:
    return ((square, Doorway(Door(secret=square in secret))) for square in doors)
