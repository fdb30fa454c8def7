"""A board as a picture: floors, holes, stairs, walls and doors."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rulekeeper.games.crawl.model.board import PASSAGE, Board, Door, Section
from rulekeeper.games.crawl.scene.drawing import props
from rulekeeper.games.crawl.scene.drawing.ink import (
    BLACK,
    GOLD,
    STONE,
    STONE_DARK,
    STONE_LIGHT,
    area,
    center,
    fill,
    midpoint,
    on_edge,
    paint,
    rim,
    sides,
)
from rulekeeper.geometry.squares import Edge, Rect, Square, edge, rects_of
from rulekeeper.memo import memo
from rulekeeper.scene.svg import INK, NOTHING, Box, Svg, join, label, placed, stroke, tag

_MARGIN = 1.5
_BLOCK = 16
_STEPS_TO_A_SQUARE = 4


def floor_rects(board: Board) -> list[Rect]:
    return [rect for section in board.sections for rect in section.rects]


def _bounds(rects: list[Rect]) -> Rect:
    rects = rects or [(0, 0, 1, 1)]
    left, top = min(r[0] for r in rects), min(r[1] for r in rects)
    right, bottom = max(r[0] + r[2] for r in rects), max(r[1] + r[3] for r in rects)
    return left, top, right - left, bottom - top


@memo(256)
def box_of(board: Board, least: tuple[float, float] = (15, 10)) -> Box:
    x, y, width, height = _bounds(floor_rects(board))
    wide, high = max(width + 2 * _MARGIN, least[0]), max(height + 2 * _MARGIN, least[1])
    return x - (wide - width) / 2, y - (high - height) / 2, wide, high


@memo(256)
def floors(board: Board) -> Svg:
    """The bare ground, which a scenario's own picture may cover."""
    rooms = [r for s in board.sections if s.kind != PASSAGE for r in s.rects]
    passages = [r for s in board.sections if s.kind == PASSAGE for r in s.rects]
    bedrock = _rock_faces(board)
    return join(
        [
            _stroked(bedrock, "#12100e", 1.1, stroke_linecap="round"),
            _stroked(bedrock, "#221e1a", 0.62, stroke_linecap="round"),
            *(_rotunda(section) for section in board.sections if _is_round(section)),
            *(on_edge(props.INTO_THE_DARK, opening) for opening in board.openings),
            fill(area(rooms), paint("room")),
            fill(area(passages), paint("passage")),
            _water(board),
        ]
    )


@memo(256)
def fittings(board: Board) -> Svg:
    """What is set in the floor, or lies on it."""
    return join(
        [
            *(_quest_border(section) for section in board.sections if section.quest),
            _chasms(board),
            *(placed(props.PIT, center(pit)) for pit in board.pits),
            *_stairs(board),
            *(placed(props.decor(d.kind), center(d.at)) for d in board.decor if d.kind != "water"),
        ]
    )


@memo(256)
def walls(board: Board) -> Svg:
    """All that stands up. It is drawn over the shading, so that it stays crisp."""
    doorways = {door.between for door in board.doors}
    inner = [wall for wall in board.walls if wall not in doorways]
    lines = join([_rock_faces(board), _stretches(inner)])
    masonry = [
        _stroked(lines, "#000", 0.3, opacity=0.3, transform="translate(.07 .12)"),
        _stroked(lines, INK, 0.26),
        _stroked(lines, STONE, 0.18),
        _stroked(lines, STONE_LIGHT, 0.05, transform="translate(-.05 -.05)"),
        _stroked(lines, STONE_DARK, 0.18, stroke_dasharray=".03 .47", stroke_linecap="butt"),
    ]
    return join([tag("g", *masonry, stroke_linecap="square"), *map(_pillar, board.pillars)])


@memo(256)
def doors(board: Board) -> Svg:
    """Apart from the walls, which are not sent or drawn again when a door opens."""
    return join([*map(_door, board.doors), *map(_padlock, board.locked_doors)])


@memo(2048)
def _pillar(at: Square) -> Svg:
    return placed(props.PILLAR, center(at))


@memo(2048)
def _door(door: Door) -> Svg:
    (_, ay), (_, by) = door.between
    side = door.pair if ay == by else -door.pair
    return on_edge(props.door(door.kind, door.open, door.secret, side), door.between)


def _padlock(door: Door) -> Svg:
    """A wide door has one, where its halves meet."""
    (x1, y1), (x2, y2) = midpoint(door.between), midpoint(door.other_half or door.between)
    return placed(props.padlock(bool(door.key)), ((x1 + x2) / 2, (y1 + y2) / 2), 1.25)


def _stretches(edges: Iterable[Edge]) -> Svg:
    """A path for each block of the board: a browser works through all of any path in view."""
    blocks = defaultdict[tuple[int, int], list[Edge]](list)
    for between in edges:
        x, y = between[0]
        blocks[x // _BLOCK, y // _BLOCK].append(between)
    return join(tag("path", d=sides(block)) for block in blocks.values())


def _stroked(paths: Svg, color: str, width: float, **more: str | float) -> Svg:
    return tag("g", paths, fill="none", stroke=color, stroke_width=width, **more)


def _rock_faces(board: Board) -> Svg:
    gaps = {edge(*opening) for opening in board.openings} | {d.between for d in board.doors}
    return _outline(board.sections, frozenset(gaps))


@memo(64)
def _outline(sections: tuple[Section, ...], gaps: frozenset[Edge]) -> Svg:
    """Paths along the rock. It stays the same when a door opens."""
    section_at = Board(sections).section_at
    round_ones = {index for index, section in enumerate(sections) if _is_round(section)}
    return _stretches(
        face
        for face in rim(section_at)
        if edge(*face) not in gaps and section_at[face[0]] not in round_ones
    )


def _is_round(section: Section) -> bool:
    _, _, width, height = _bounds(list(section.rects))
    return section.round and abs(width - height) <= 1


def _rotunda(section: Section) -> Svg:
    """A ring of wall about the squares. The slivers between are dimmed: nobody stands there."""
    x, y, width, height = _bounds(list(section.rects))
    cx, cy = x + width / 2, y + height / 2
    radius = max(math.dist((cx, cy), midpoint(face)) for face in rim(section.squares)) + 0.3

    def ring(color: str, thickness: float, inside: str = "none", **more: str) -> Svg:
        paints = {"fill": inside, "stroke": color, **more}
        return tag("circle", cx=cx, cy=cy, r=radius, stroke_width=thickness, **paints)

    return join(
        [
            ring("#221e1a", 0.62, paint("room")),
            ring(INK, 0.28, "#0000004d"),
            ring(STONE, 0.2),
            ring(STONE_DARK, 0.2, stroke_dasharray=".03 .47"),
        ]
    )


def _quest_border(section: Section) -> Svg:
    band = NOTHING if section.round else stroke(sides(rim(section.squares)), GOLD, 0.5)
    return tag("g", fill(area(section.rects), "#c2452d"), band, opacity=0.16)


def _water(board: Board) -> Svg:
    squares = [decor.at for decor in board.decor if decor.kind == "water"]
    if not squares:
        return NOTHING
    shore = stroke(sides(rim(squares)), "#9cc7cf", 0.07, stroke_linecap="round", opacity=0.6)
    return join([fill(area(rects_of(squares)), paint("water"), 0.85), shore])


def _chasms(board: Board) -> Svg:
    brinks = [face for face in rim(board.chasms) if face[1] in board.section_at]
    return join(
        [
            fill(area(rects_of(board.chasms)), "#0b0810"),
            *(on_edge(props.CLIFF, face) for face in brinks),
            *(on_edge(props.BRINK, face) for face in brinks),
        ]
    )


def _stairs(board: Board) -> Iterator[Svg]:
    for kind in ("out", "up", "down"):
        for rect in rects_of(s.at for s in board.stairs if s.kind == kind):
            x, y, width, height = rect
            middle, turn = (x + width / 2, y + height / 2), _facing(board, rect)
            length, breadth = (height, width) if turn % 180 else (width, height)
            yield placed(_flight(length, breadth, kind), middle, turn=turn)
            yield label(kind.upper(), middle, 0.24)


def _facing(board: Board, rect: Rect) -> int:
    """The turn that puts the foot of some stairs on a side with floor, and a wall behind."""
    x, y, width, height = rect
    floor = board.section_at.keys() | {outside for _, outside in board.openings}
    beside = {0: (x + width, y), 90: (x, y + height), 180: (x - 1, y), 270: (x, y - 1)}
    open_sides = [turn for turn, square in beside.items() if square in floor]
    return min(open_sides, key=lambda turn: (turn + 180) % 360 in open_sides, default=0)


def _flight(length: int, breadth: int, kind: str) -> Svg:
    """Steps that lead left from their foot: up into daylight, or down into the dark."""
    count, left, top = length * _STEPS_TO_A_SQUARE, -length / 2, -breadth / 2
    art = [fill(area([(left, top, length, breadth)]), "#b4b6b8")]
    for number in range(count):
        x, part = left + number / _STEPS_TO_A_SQUARE, number / count
        tread = area([(x, top, 1 / _STEPS_TO_A_SQUARE, breadth)])
        art.append(fill(tread, BLACK, 0.9 * (1 - part) if kind == "down" else 0.65 * part))
        art.append(stroke(f"M{x} {top}v{breadth}", INK, 0.04))
    return join(art)
