"""The picture of a ruling: the part of the table concerned, marked as a preview would be."""

from collections.abc import Sequence

from rulekeeper.engine.game import Document
from rulekeeper.files.forms import read_form
from rulekeeper.games.skirmish.model.world import Figure, World, speed_of
from rulekeeper.games.skirmish.referee.ask import QuestionForm
from rulekeeper.games.skirmish.scene.board import ground_layers, pieces
from rulekeeper.games.skirmish.scene.drawing.mat import table_box
from rulekeeper.games.skirmish.scene.marks import TEXT_SIZE, cross, ring, route_art, sight_art
from rulekeeper.games.skirmish.space.path_cost import price
from rulekeeper.games.skirmish.space.sight import sight
from rulekeeper.scene.svg import Box, Point, Svg, label, picture, placed
from rulekeeper.scene.tokens import BAD, ROUTE

_MARGIN = 3.0
_FLATTEST = 2.2
"""A picture is square, or up to this many times as wide as it is high."""


def diagram(world: World, document: Document, facts: Document) -> Svg:
    question = read_form(QuestionForm, document)
    figure, is_legal = world.figure(question.figure), facts.get("legal", True)
    is_aimed = question.ask in ("sight", "attack")
    target = world.find((question.target if is_aimed else facts.get("target")) or "")
    given = question.path if question.ask == "path" else facts.get("path")
    path = tuple((float(x), float(y)) for x, y in given or ())
    spots, marks = [figure.at, *path], []
    if path:
        trip = price(world, figure, path)
        walk, most = trip.farthest(speed_of(world, figure)), trip.length if is_legal else 0
        marks += [route_art(figure, trip, walk, most), *([] if is_legal else [cross(trip.end)])]
    elif question.ask == "route" and question.to and not is_legal:
        spots.append(question.to)
        marks += [ring(question.to, figure.radius, BAD, dashed=True), cross(question.to)]
    if target and target != figure:
        spots.append(target.at)
        marks.append(ring(target.at, target.radius + 0.12, ROUTE if is_legal else BAD))
        if is_aimed:
            marks.append(sight_art(sight(world, figure, target), figure.at))
    elif question.ask == "nearest":
        spots += [enemy.at for enemy in world.enemies(figure)]
    models = [placed(piece.art, piece.at) for piece in pieces(world)]
    return picture(
        _crop(world, spots), *ground_layers(world), *models, *marks, *_names(figure, target)
    )


def _names(figure: Figure, target: Figure | None) -> list[Svg]:
    """The upper model's goes above it and the other's below, so that they never collide."""
    upper, *lower = sorted({figure, target or figure}, key=lambda f: (f.at[1], f.id))
    return [
        label(model.name, (model.at[0], model.at[1] + way * (model.radius + 0.45)), TEXT_SIZE * 0.9)
        for model, way in [(upper, -1), *((model, 1) for model in lower)]
    ]


def _crop(world: World, spots: Sequence[Point]) -> Box:
    table = table_box(world.terrain.width, world.terrain.height)
    axes = list(zip(*spots, strict=True))
    sizes = [max(axis) - min(axis) + 2 * _MARGIN for axis in axes]
    sizes = [max(sizes), max(sizes[1], sizes[0] / _FLATTEST)]
    (x, width), (y, height) = (
        _fitted((min(axis) + max(axis)) / 2, size, low, room)
        for axis, size, low, room in zip(axes, sizes, table[:2], table[2:], strict=True)
    )
    return x, y, width, height


def _fitted(middle: float, size: float, low: float, room: float) -> tuple[float, float]:
    size = min(size, room)
    return min(max(middle - size / 2, low), low + room - size), size
