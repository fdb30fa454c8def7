"""Deployment: the sides put their models within 4" of their own edges."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Do, Kinds, Menu, Play
from rulekeeper.games.skirmish.model.measures import TOUCH, inches
from rulekeeper.games.skirmish.model.terrain import Piece
from rulekeeper.games.skirmish.model.world import MOST_FIGURES, Edge, Figure, World
from rulekeeper.games.skirmish.rulebook import BASES, SET_UP
from rulekeeper.games.skirmish.space.path_cost import is_sound
from rulekeeper.games.skirmish.space.routes import edge_line
from rulekeeper.games.skirmish.space.terrain import Feature, footing
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.regions import Box, table
from rulekeeper.geometry.plane.tracks import Point, nearest_on, polar
from rulekeeper.memo import memo

STRIP = 4.0
_STEP = 0.5
_ELBOW_ROOM = 0.45
_SPOTS_OFFERED = 3


def strip_of(world: World, side: str) -> Box:
    """Where a side deploys: left, top, right and bottom."""
    width, height = world.terrain.width, world.terrain.height
    return {
        "left": (0.0, 0.0, min(STRIP, width), height),
        "right": (max(0.0, width - STRIP), 0.0, width, height),
        "top": (0.0, 0.0, width, min(STRIP, height)),
        "bottom": (0.0, max(0.0, height - STRIP), width, height),
    }[world.side(side).edge]


def _is_within(figure: Figure, box: Box) -> bool:
    (x, y), (left, top, right, bottom) = figure.at, box
    return min(x - left, y - top, right - x, bottom - y) >= figure.radius - TOUCH


def standing_objections(world: World, figure: Figure) -> Iterator[Reason]:
    """Why a base cannot be put down where it is."""
    if not _is_within(figure, (0, 0, world.terrain.width, world.terrain.height)):
        size = f"{world.terrain.width:g} x {world.terrain.height:g}"
        yield BASES.says(f"{figure.name}'s base is not wholly on the {size} table.")
    for model in world.figures:
        if model.gap(figure) < -TOUCH and model.on_table and model.id != figure.id:
            yield BASES.says(f"{figure.name}'s base overlaps {model.name}'s.")
    if wall := next((f for f in footing(world, figure).on if f.part.impassable), None):
        yield wall.kind.says(f"{figure.name}'s base is on {wall.name}, which is impassable.")


def waiting(world: World, side: str) -> list[Figure]:
    return [f for f in world.figures if f.side == side and f.status == "waiting"]


@memo(64)
def _formation(strip: Box, edge: Edge, radius: float) -> Floats:
    """Spots all over a strip, from the middle of the front rank outward and back."""
    left, top, right, bottom = strip
    middle = (top + bottom if edge in ("left", "right") else left + right) / 2
    files = [n * _STEP * way for n in range(int(middle / _STEP) + 1) for way in (1, -1)][1:]
    ranks = [radius + n * _STEP for n in range(int((STRIP - 2 * radius) / _STEP) + 1)]
    order = sorted(product(files, ranks), key=lambda spot: abs(spot[0]) + 3 * spot[1])
    along, back = (table(order, 2) + np.array([middle, 0])).T
    xs, ys = {
        "left": (right - back, along),
        "right": (left + back, along),
        "top": (along, bottom - back),
        "bottom": (along, top + back),
    }[edge]
    return np.stack([xs, ys], axis=1)


def free_spots(world: World, figure: Figure) -> Iterator[Point]:
    """Where a model could deploy: first the spots with open ground and some room, then the rest."""
    spots = _formation(strip_of(world, figure.side), world.side(figure.side).edge, figure.radius)
    models = table([(*f.at, f.radius) for f in world.on_table()], 3)
    across, down = spots[:, 0] - models[:, :1], spots[:, 1] - models[:, 1:2]
    apart = np.sqrt(across * across + down * down) - models[:, 2:] - figure.radius
    room = apart.min(axis=0, initial=np.inf)
    awkward = []
    for index in np.flatnonzero(room >= _ELBOW_ROOM):
        x, y = spots[index].tolist()
        there = figure.moved((x, y))
        if any(_is_awkward(feature) for feature in footing(world, there).touching):
            awkward.append([x, y])
        elif not any(standing_objections(world, there)):
            yield x, y
    for x, y in awkward + spots[(room >= 0) & (room < _ELBOW_ROOM)].tolist():
        if not any(standing_objections(world, figure.moved((x, y)))):
            yield x, y


def _is_awkward(feature: Feature) -> bool:
    return bool(feature.part.toll or feature.part.impassable or feature.moments - {"kills"})


def deployed(world: World, side: str) -> World:
    """The world with a side's waiting models drawn up, as far as there is room."""
    strip = strip_of(world, side)
    near = tuple(piece for piece in world.terrain.pieces if _is_near(piece, strip))
    narrowed = replace(world, terrain=replace(world.terrain, pieces=near))
    return replace(world, figures=_drawn_up(narrowed, side))


@memo(1024)
def _is_near(piece: Piece, strip: Box) -> bool:
    left, top, right, bottom = strip
    boxes = (shape.outline.box for shape in piece.shapes)
    return any(max(left - c, a - right, top - d, b - bottom) <= 2 * TOUCH for a, b, c, d in boxes)


@memo(16)
def _drawn_up(world: World, side: str) -> tuple[Figure, ...]:
    for figure in sorted(waiting(world, side), key=lambda f: (-f.model.base, -f.model.command)):
        if spot := next(free_spots(world, figure), None):
            world = world.with_figure(arrived(figure, spot))
    return world.figures


def arrived(figure: Figure, at: Point) -> Figure:
    return replace(figure, at=at, status="standing" if figure.health else "down")


def unused_id(stem: str, taken: set[str]) -> str:
    names = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def summoned(world: World, like: Figure) -> Figure:
    """One more figure of a profile, with an id and a name of its own."""
    profile = like.model.profile
    alike = sum(figure.model.profile == profile for figure in world.figures)
    name = f"{like.name} {alike + 1}" if alike else like.name
    return replace(like, id=unused_id(profile, {figure.id for figure in world.figures}), name=name)


def room_for(world: World, figure: Figure, near: Figure | None) -> Point | None:
    """The nearest spot to a model where one more fits; with no model, a spot in its own strip."""
    if len(world.figures) >= MOST_FIGURES:
        return None
    if near is None:
        return next(free_spots(world, figure), None)
    edge = edge_line(world, world.side(figure.side).edge)
    x, y = nearest_on(edge, near.at)
    home, contact = math.atan2(y - near.at[1], x - near.at[0]), near.radius + figure.radius
    rings = [0.0] * near.lost + [contact + n * _STEP for n in range(int(STRIP / _STEP))]
    turns = sorted((n * math.tau / 16 for n in range(-7, 9)), key=abs)
    spots = (polar(near.at, ring, home + turn) for ring in rings for turn in turns)
    others = [(f.at, f.radius + figure.radius - TOUCH) for f in world.on_table()]
    clear = (s for s in spots if all(math.dist(s, at) >= apart for at, apart in others))
    return next((s for s in clear if not any(standing_objections(world, figure.moved(s)))), None)


class Deploy(Action[World], tag="skirmish.deploy"):
    figure: str
    at: Point

    def label(self, world: World) -> str:
        return f"Deploy {world.figure(self.figure).name} at {self.at[0]:.1f}, {self.at[1]:.1f}"

    def objections(self, world: World) -> Iterator[Reason]:
        figure = world.find(self.figure)
        if not (figure and figure.status == "waiting" and is_sound((self.at,))):
            yield NOT_ASKED
        elif not _is_within(figure.moved(self.at), strip_of(world, figure.side)):
            edge = f"the {world.side(figure.side).edge} edge"
            yield SET_UP.says(
                f"{figure.name}'s whole base must be within {inches(STRIP)} of {edge}."
            )
        else:
            yield from standing_objections(world, figure.moved(self.at))

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        play.world = play.world.with_figure(arrived(figure, self.at))
        play.tell(Event("deploy", f"{figure.name} is deployed.", figure=figure.id))


class DeployForMe(Action[World], tag="skirmish.deploy-for-me"):
    side: str

    def label(self, world: World) -> str:
        return "Deploy for me"

    def run(self, play: Play[World]) -> None:
        play.world = deployed(play.world, self.side)
        play.tell(Event("deploy", f"{play.world.side(self.side).name} is deployed."))
        for figure in waiting(play.world, self.side):
            play.world = play.world.with_figure(replace(figure, status="removed"))
            why = (SET_UP.says("There is no room left in its side's strip."),)
            play.tell(Event("deploy", f"{figure.name} is left out of the battle.", why))


class Muster(Do[World], tag="skirmish.muster"):
    side: str
    flow = True

    def run(self, play: Play[World]) -> None:
        if waiting(play.world, self.side):
            play.then(Deployment(self.side))


class Deployment(Menu[World], tag="skirmish.deployment"):
    side: str
    flow = True

    def roles(self, world: World) -> Sequence[str]:
        return (self.side,)

    def prompt(self, world: World) -> str:
        side = world.side(self.side)
        return f"{side.name}: deploy within {inches(STRIP)} of the {side.edge} edge."

    def kinds(self, world: World, role: str) -> Kinds[World]:
        return {"for-me": lambda: [DeployForMe(self.side)], "one": lambda: self._spots(world)}

    def _spots(self, world: World) -> Iterator[Deploy]:
        for figure in waiting(world, self.side)[:1]:
            for spot in islice(free_spots(world, figure), 0, 8 * _SPOTS_OFFERED, 8):
                yield Deploy(figure.id, spot)

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if isinstance(action, Deploy) and any(f.id == action.figure for f in waiting(world, role)):
            return tuple(action.objections(world))
        return () if action == DeployForMe(self.side) else (NOT_ASKED,)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        play.then(action, Muster(self.side))

    def forced(self, world: World) -> Action[World] | None:
        return None if waiting(world, self.side) else DeployForMe(self.side)
