"""Pictures that stand alone: a scenario's card, a ruling's diagram, a printed legend."""

from collections.abc import Sequence

from rulekeeper.engine.game import Document
from rulekeeper.engine.words import capital
from rulekeeper.files.forms import read_form
from rulekeeper.games.saga.model.board import Solid
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.move import leap_path
from rulekeeper.games.saga.referee.ask import QuestionForm
from rulekeeper.games.saga.scene import marks
from rulekeeper.games.saga.scene.drawing.board import BACKDROP, scenery
from rulekeeper.games.saga.scene.drawing.board_view import BoardView, board_view
from rulekeeper.games.saga.scene.drawing.camera import camera_for
from rulekeeper.games.saga.scene.drawing.ink import pill
from rulekeeper.games.saga.scene.drawing.labels import heights, zone_names
from rulekeeper.games.saga.scene.drawing.looks import look_of
from rulekeeper.games.saga.scene.drawing.side_view import SIZE, side_view
from rulekeeper.games.saga.scene.drawing.textures import paint, texture_pattern
from rulekeeper.games.saga.scene.pieces import pieces
from rulekeeper.games.saga.space.routes import route_finder
from rulekeeper.games.saga.space.sight import sight
from rulekeeper.geometry.solids.shapes import Point3
from rulekeeper.scene.parts import Sheet
from rulekeeper.scene.svg import Box, Point, Svg, join, picture, placed, tag
from rulekeeper.scene.tokens import BAD, ROUTE

_MARGIN = 7
_SHAPE = 0.62
"""A diagram's height, over its width."""


def card(world: World) -> Svg:
    seen = board_view(world.board, camera_for(""))
    standing = (placed(piece.art, piece.at) for piece in pieces(world, seen))
    return picture(seen.box, *scenery(seen), *standing)


def diagram(world: World, question: Document, facts: Document) -> Svg:
    form, seen = read_form(QuestionForm, question), board_view(world.board, camera_for(""))
    figure, is_yes = world[form.figure], facts.get("legal", facts.get("visible"))
    color, side = ROUTE if is_yes else BAD, []
    if form.ask in ("sight", "attack"):
        target = world[form.target or ""]
        path: Sequence[Point3] = [world.board.surface(own.at) for own in (figure, target)]
        overlay = marks.aim(seen, figure, [target], color)
        if form.ask == "sight" or form.ranged:
            side.append(side_view(world, figure, target, sight(world, figure, target)))
    else:
        path = _path(world, figure, form)
        overlay = _journey(seen, figure, path, color, _outcome(facts))
    standing, (width, strip) = pieces(world, seen, figure.id), SIZE
    board = picture(
        _around([seen.camera.project(point, point[2]) for point in path]),
        *scenery(seen),
        heights(seen),
        *(sign.art for sign in zone_names(seen, frozenset(), marks.crowd(seen, world))),
        *(placed(piece.art, piece.at) for piece in standing),
        *(placed(piece.plate, piece.at) for piece in standing),
        overlay,
    )
    height = width * _SHAPE
    return picture(
        (0, 0, width, height + strip * len(side)),
        tag("rect", width=width, height=height, fill=BACKDROP),
        tag("svg", board, width=width, height=height),
        *(tag("svg", view, y=height, width=width, height=strip) for view in side),
    )


def _path(world: World, figure: Figure, form: QuestionForm) -> Sequence[Point3]:
    """The way taken or, where there is none, the nearest thing to one."""
    to = form.to or figure.at
    if form.ask == "leap":
        return leap_path(world, figure.at, to)
    walk = route_finder(world, figure)
    return walk.path(walk.jump_to(to, form.climb) if form.ask == "jump" else walk.route_to(to), to)


def _outcome(facts: Document) -> str:
    if not facts.get("legal"):
        return "No"
    return f"{facts['success']:.0%}" if "success" in facts else f"Costs {facts['cost']}"


def _journey(seen: BoardView, figure: Figure, path: Sequence[Point3], color: str, says: str) -> Svg:
    end = path[-1][:2]
    x, y = seen.spot(end)
    line = marks.trail(seen, path, color, ".6 .6" if color == BAD else "")
    return join(
        [line, marks.footprint(seen, figure, end, color), pill(says, (x, y + 2.6), 1.2, color)]
    )


def _around(places: Sequence[Point]) -> Box:
    xs, ys = zip(*places, strict=True)
    width = max(max(xs) - min(xs) + 2 * _MARGIN, (max(ys) - min(ys) + 2 * _MARGIN) / _SHAPE)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2 - 1.5
    return x - width / 2, y - width * _SHAPE / 2, width, width * _SHAPE


def legend(world: World) -> list[Sheet]:
    """Each kind of solid, with what there is to know for building it."""
    kinds = {(solid.name, _described(solid)): solid for solid in world.board.solids}
    found = []
    for index, ((name, line), solid) in enumerate(kinds.items()):
        texture = look_of(solid.look, solid).top
        swatch = tag("rect", width=6, height=6, rx=1, fill=paint(texture))
        portrait = picture((0, 0, 6, 6), tag("defs", texture_pattern(texture)), swatch)
        found.append(
            Sheet(f"solid:{index}", capital(name or "a solid"), portrait=portrait, lines=[line])
        )
    return found


def _described(solid: Solid) -> str:
    facts = [f"Its top is {solid.height:g} cm above the table"]
    facts.append("figures can stand on it" if solid.standable else "an obstacle")
    facts += [f"its sides slope at {solid.slope:g} degrees"] * (solid.slope < 90)
    facts += ["it must be climbed"] * solid.must_climb
    return f"{'; '.join(facts)}."
