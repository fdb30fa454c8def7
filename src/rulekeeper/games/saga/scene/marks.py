"""What is drawn over the ground: where a figure can go, a route, a line of sight."""

from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.words import several
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.move import allowance, gems_for, jump_routes, span_from
from rulekeeper.games.saga.movement.route_options import leap_chance
from rulekeeper.games.saga.scene.drawing.board_view import BoardView
from rulekeeper.games.saga.scene.drawing.borders import border_pieces
from rulekeeper.games.saga.scene.drawing.ink import LEGIBLE, line, outline, pill
from rulekeeper.games.saga.scene.drawing.labels import Sign, crowding
from rulekeeper.games.saga.scene.pieces import plated
from rulekeeper.games.saga.space.routes import RouteFinder, route_finder
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import Point, Point3, Shape, merged
from rulekeeper.memo import memo
from rulekeeper.scene.svg import NOTHING, Svg, join, tag
from rulekeeper.scene.tokens import REACH, WARN

MAGIC = "#e3a7ff"
_NO_CHANCE = 1e-12
_MOST_TRIED = 24


def price(points: int, gems: int) -> str:
    return several(points, "point") + (f", {several(gems, 'gem')}" if gems else ", free")


def _seen(board_view: BoardView, shape: Shape) -> str:
    return outline(merged(board_view.patches(shape)).simplify(0.04))


def _tint(path: str, color: str, dashes: str | None = None) -> Svg:
    paint = {"fill": color, "stroke": color, "stroke_dasharray": dashes}
    return tag("path", d=path, fill_rule="evenodd", fill_opacity=0.13, stroke_width=0.14, **paint)


@memo(2048)
def _room_tint(board_view: BoardView, room: Room, color: str, dashes: str | None) -> Svg:
    return _tint(
        _seen(board_view, room.region.buffer(room.radius * 0.75, quad_segs=3)), color, dashes
    )


@memo(512)
def zone_tint(board_view: BoardView, zone: str, color: str) -> Svg:
    shape = board_view.layout.zones[board_view.board.index[zone]]
    return _tint(_seen(board_view, shape.buffer(-0.3)), color)


@memo(256)
def reach(board_view: BoardView, world: World, name: str, signs: tuple[Sign, ...]) -> Svg:
    """Each place in range with its price, and those that only a jump or a leap gets to."""
    figure = world[name]
    budget, walk = allowance(world, figure), route_finder(world, figure)
    found: dict[Room, tuple[str, str, str | None]] = {}
    for room, route in walk.routes(budget).items() if budget else ():
        if room is not walk.start:
            gems = gems_for(figure, route.cost)
            color, dashes = (WARN, ".7 .4") if gems else (REACH, None)
            found[room] = price(route.cost, gems), color, dashes
    for cost, manner, goal in sorted(
        _jumps_and_leaps(world, walk, budget), key=lambda way: way[:2]
    ):
        if goal is not walk.start:
            found.setdefault(
                goal, (f"{manner}: {price(cost, gems_for(figure, cost))}", MAGIC, ".2 .3")
            )
    tints = [
        _room_tint(board_view, room, color, dashes) for room, (_, color, dashes) in found.items()
    ]
    standing, taken = crowd(board_view, world), list(signs)
    for room, (words, color, _) in found.items():
        half = len(words) * LEGIBLE * 0.3

        def faults(at: Point, half: float = half) -> tuple[bool, float]:
            return any(sign.touches(at, half) for sign in taken), crowding(at, half, standing)

        at = min(map(board_view.spot, room.spots[:_MOST_TRIED]), key=faults)
        taken.append(Sign(at, half, _price_tag(words, at, LEGIBLE, color)))
    return join([*tints, *(sign.art for sign in taken[len(signs) :])])


_price_tag = memo(2048)(pill)


def _jumps_and_leaps(
    world: World, walk: RouteFinder, budget: int
) -> Iterator[tuple[int, str, Room]]:
    """Each jump, and each leap that could succeed, with the price of its run-up included."""
    terrain, can_leap = walk.terrain, "leap" in walk.figure.skills
    for room, before in walk.routes(budget).items() if budget else ():
        left = budget - before.cost
        for _, jump in jump_routes(walk, room) if left else ():
            if not jump.objections and jump.cost <= left:
                yield before.cost + jump.cost, "jump", jump.legs[0][1].to
        for take_off, end in terrain.leap_lines(room) if can_leap and left else ():
            spans = (span_from(walk, room, take_off, end, n) for n in terrain.leap_points(left))
            sound = (s for s in spans if not s.objections and s.cost <= left)
            span = next((s for s in sound if leap_chance(world, s) > _NO_CHANCE), None)
            if span and (goal := terrain.room_at(end)):
                yield before.cost + span.cost, "leap", goal


def crowd(board_view: BoardView, world: World) -> list[Point]:
    """The points of the picture that words on the ground keep away from."""
    found = [board_view.spot(chest.at) for chest in world.chests]
    found += (piece.at for _, piece in border_pieces(world, board_view))
    for _, standing, plate in plated(world, board_view):
        found += [standing.at, (plate.x, plate.y)]
    return found


def trail(board_view: BoardView, path: Iterable[Point3], color: str, dashes: str = "") -> Svg:
    return line((board_view.camera.project(point, point[2]) for point in path), color, 0.24, dashes)


def footprint(board_view: BoardView, figure: Figure, at: Point, color: str) -> Svg:
    """Where a base would be."""
    (x, y), radius = board_view.spot(at), figure.profile.base / 2
    base = tag("ellipse", cx=x, cy=y, rx=radius, ry=radius * board_view.camera.tilt)
    return tag("g", base, fill=color, fill_opacity=0.35, stroke=color, stroke_width=0.2)


def aim(board_view: BoardView, figure: Figure, targets: Sequence[Figure], color: str) -> Svg:
    """From a figure's eyes to the chest of each target."""

    def body(own: Figure, share: float) -> Point3:
        return *own.at, board_view.layout.level_at(own.at) + own.profile.height * share

    lines = (trail(board_view, [body(figure, 0.9), body(t, 0.5)], color, ".8 .6") for t in targets)
    rings = (footprint(board_view, target, target.at, color) for target in targets)
    return join([*rings, *lines]) if targets else NOTHING
