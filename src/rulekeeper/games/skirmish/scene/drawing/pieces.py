"""Pieces of terrain, each painted within the very outline that the rules use.

The outline's line tells what the ground does: solid if it is impassable, dashed if it charges a
toll, and dotted if it is free to enter.
"""

import math
import zlib
from collections.abc import Callable, Iterator
from itertools import pairwise

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from rulekeeper.games.skirmish.model.outlines import area_of, footprint, levels_of
from rulekeeper.games.skirmish.model.terrain import Kind, Part, Piece, Terrain, turned
from rulekeeper.games.skirmish.scene.drawing import growth, land, works
from rulekeeper.games.skirmish.scene.drawing.patch import Patch, dots, fill, outline_of, stroke
from rulekeeper.memo import memo
from rulekeeper.scene.svg import INK, NOTHING, Point, Svg, join, label, placed, tag

Painter = Callable[[Patch], Iterator[Svg]]

PAINTERS: dict[tuple[str, str], Painter] = {
    ("briars", ""): growth.briars,
    ("woods", ""): growth.woods,
    ("row-of-trees", ""): growth.row_of_trees,
    ("low-wall", ""): works.low_wall,
    ("hedgerow", ""): growth.hedgerow,
    ("dragon-claw", ""): works.claw,
    ("row-of-headstones", ""): works.headstones,
    ("high-wall", ""): works.high_wall,
    ("mausoleum", "wall"): works.tomb_wall,
    ("giant-tree", ""): growth.giant_tree,
    ("row-of-stalagmites", ""): land.stalagmite,
    ("quagmire", ""): growth.quagmire,
    ("dragon-skull", "skull"): works.skull,
    ("dragon-skull", "ground"): land.scorched_ground,
    ("murder-slab", ""): works.slab,
    ("hall-of-evil", "wall"): works.evil_wall,
    ("hall-of-evil", "floor"): works.evil_floor,
    ("hall-of-good", "wall"): works.good_wall,
    ("hall-of-good", "floor"): works.good_floor,
    ("ruined-tower", "rubble"): land.rubble,
    ("ruined-tower", "wall"): works.tower_wall,
    ("sacred-circle", "idol"): works.idol,
    ("sacred-circle", "ring"): works.ring,
    ("hut", "wall"): works.hut_wall,
    ("hut", "window"): works.window,
    ("stake-barrier", ""): works.stakes,
    ("hill", ""): land.hill,
    ("large-hill", ""): land.hill,
    ("boulder-piles", ""): land.boulders,
    ("sinkhole", ""): land.sinkhole,
    ("hissing-pool", "pool"): land.hissing_pool,
    ("hissing-pool", "red"): land.red_pool,
    ("web", ""): growth.web,
    ("chasm", ""): land.chasm,
    ("magma-pool", "pool"): land.magma,
    ("magma-pool", "path"): land.magma_path,
    ("subterranean-pool", "pool"): land.water,
    ("subterranean-pool", "stalagmite"): land.stalagmite,
}
_FLOORS: dict[str, Painter] = {"hut": works.hut_floor, "mausoleum": works.tomb_floor}
_TINTS = ("#b08d57", "#5f9ea0", "#9a7bb0", "#b8705a", "#c98a9a", "#6f87b8")
_WELD = 0.005


def terrain_art(terrain: Terrain) -> Svg:
    """Every piece: hills first, and what stands tallest last."""
    pieces = [(terrain.kind(piece.kind), piece) for piece in terrain.pieces]
    pieces.sort(key=lambda p: (not any(x.is_height for x in p[0].parts), _tallest(p[0])))
    return join(piece_art(kind, piece) for kind, piece in pieces)


@memo(512)
def piece_art(kind: Kind, piece: Piece) -> Svg:
    art = []
    if piece.at and kind.id in _FLOORS:
        floor = Patch(_laid(footprint(piece), piece.at, piece.turn), Part(), piece.turn)
        art.append(placed(join(_FLOORS[kind.id](floor)), piece.at, 1, piece.turn))
    for part in sorted(kind.parts, key=_height):
        for level, area in _stretches(piece, part):
            art.append(_stretch_art(kind, piece, part, area, level))
    if not any((kind.id, part.id) in PAINTERS for part in kind.parts):
        art.append(label(kind.title, footprint(piece).representative_point().coords[0], 0.42))
    return join(art)


def _tallest(kind: Kind) -> float:
    return max(map(_height, kind.parts))


def _height(part: Part) -> float:
    """How long a shadow it casts."""
    if part.sight == "blocked":
        return 0.22
    return 0.16 if part.elevation else 0.09 if part.cover or part.strikes else 0.0


def _stretches(piece: Piece, part: Part) -> Iterator[tuple[int, BaseGeometry]]:
    """The part's unbroken areas, each with its level. Joints between its shapes do not show."""
    for level, shapes in enumerate(levels_of(piece, part)):
        welded = shapely.union_all(
            [area_of(piece.shapes[i].outline).buffer(_WELD, join_style="mitre") for i in shapes]
        )
        for area in shapely.get_parts(welded):
            if not area.is_empty:
                yield level, area


def _showing(piece: Piece, part: Part, area: BaseGeometry) -> BaseGeometry:
    """What the piece's later shapes of other parts leave of an area."""
    if all(shape.part == part.id for shape in piece.shapes):
        return area
    covered: BaseGeometry = shapely.Polygon()
    for shape in piece.shapes:
        laid = area_of(shape.outline)
        if shape.part == part.id:
            covered = covered.difference(laid.buffer(2 * _WELD, join_style="mitre"))
        else:
            covered = covered.union(laid)
    return area.difference(covered)


def _stretch_art(kind: Kind, piece: Piece, part: Part, area: BaseGeometry, level: int) -> Svg:
    showing = _showing(piece, part, area)
    outline = outline_of(showing)
    if not outline:
        return NOTHING
    at = piece.at or (area.centroid.x, area.centroid.y)
    turn = piece.turn if piece.at else _bearing(area)
    patch = Patch(_laid(area, at, turn), part, turn, level, f"{kind.id} {at[0]:.1f} {at[1]:.1f}")
    if part.strikes or kind.id == "stake-barrier":
        patch.fronts = [
            (_laid(area_of(shape.outline), at, turn), turned(shape.facing, -turn))
            for shape in piece.shapes
        ]
    painter = PAINTERS.get((kind.id, part.id)) or _improvised(kind, part)
    # A thin piece gets a lighter line and a shorter shadow, which leave something of it to see.
    weight = min(1, 0.3 + 5 * area.area / area.length)
    name, height = f"skirmish-{zlib.crc32(outline.encode()):x}", _height(part) * weight**2
    shadow = placed(fill(outline, "#000", 0.38), (0.6 * height, 0.8 * height))
    return join(
        [
            shadow if height else "",
            tag("clipPath", tag("path", d=outline, clip_rule="evenodd"), id=name),
            tag("g", placed(join(painter(patch)), at, 1, turn), clip_path=f"url(#{name})"),
            _edge(outline, part, weight),
        ]
    )


def _edge(outline: str, part: Part, weight: float) -> Svg:
    if part.impassable:
        return stroke(outline, INK, 0.07 * weight)
    dashes = ".22 .14" if part.toll else ".05 .11"
    under = stroke(outline, INK, 0.06 * weight, 0.7)
    return join([under, stroke(outline, "#fff3cf", 0.04 * weight, 0.85, dashes)])


def _laid(area: BaseGeometry, at: Point, turn: float) -> BaseGeometry:
    return affinity.rotate(affinity.translate(area, -at[0], -at[1]), -turn, origin=(0, 0))


def _bearing(area: BaseGeometry) -> float:
    """The way that its length runs, in degrees from -90 to 90; 0 for a piece with no length."""
    corners = shapely.get_coordinates(area.minimum_rotated_rectangle).tolist()
    short, long = sorted(pairwise(corners[:3]), key=lambda side: math.dist(*side))
    if math.dist(*long) < 1.05 * math.dist(*short):
        return 0.0
    (x0, y0), (x1, y1) = long
    return round(math.remainder(math.degrees(math.atan2(y1 - y0, x1 - x0)), 180), 3)


def _improvised(kind: Kind, part: Part) -> Painter:
    """A user's own terrain looks like the bundled terrain that it acts most like."""
    tint = _TINTS[zlib.crc32(f"{kind.id} {part.id}".encode()) % len(_TINTS)]
    tint = INK if "magical-darkness" in part.abilities else tint
    likenesses: list[tuple[object, Painter]] = [
        (part.strikes, works.stakes),
        (part.snares or part.hinders, growth.web),
        (part.burns, land.magma_path),
        (part.sight == "hollow", land.sinkhole),
        (part.is_height, land.hill if part.sight == "crest" else land.boulders),
        (part.sight == "depth", growth.woods),
        (part.sight == "blocked", works.tower_wall),
        (part.swallows, land.chasm if part.impassable else land.red_pool),
        (part.impassable, land.water),
        (part.cover, works.low_wall if part.exposed else land.rubble),
    ]
    likeness = next((painter for holds, painter in likenesses if holds), None)

    def paint(patch: Patch) -> Iterator[Svg]:
        if likeness:
            yield from likeness(patch)
        yield patch.fill(tint, 0.25 if likeness else 0.8)
        if not likeness:
            yield patch.rim(INK, 0.2, 0.15)
            yield dots(patch.scatter(0.35 if part.toll else 0.8), INK, 0.08, 0.35)

    return paint
