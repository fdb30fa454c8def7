"""Deployment: the sides put their models within 4" of their own edges."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Do, Play
from rulekeeper.games.skirmish.board import footing
from rulekeeper.games.skirmish.measures import TOUCH, inches
from rulekeeper.games.skirmish.moves import is_sound
from rulekeeper.games.skirmish.reference import BASES, SET_UP
from rulekeeper.games.skirmish.world import Figure, World
from rulekeeper.geometry.plane.tracks import Point

STRIP = 4.0
_STEP = 0.5
_ELBOW_ROOM = 0.45
_SPOTS_OFFERED = 3


def strip_of(world: World, side: str) -> tuple[float, float, float, float]:
    """Where a side deploys: left, top, right and bottom."""
    width, height = world.terrain.width, world.terrain.height
    return {
        "left": (0.0, 0.0, min(STRIP, width), height),
        "right": (max(0.0, width - STRIP), 0.0, width, height),
        "top": (0.0, 0.0, width, min(STRIP, height)),
        "bottom": (0.0, max(0.0, height - STRIP), width, height),
    }[world.side(side).edge]


def _is_within(figure: Figure, box: tuple[float, float, float, float]) -> bool:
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


def _formation(world: World, figure: Figure) -> Iterator[Figure]:
    """The figure all over its strip, from the middle of the front rank outward and back."""
    left, top, right, bottom = strip_of(world, figure.side)
    edge, radius = world.side(figure.side).edge, figure.radius
    length = bottom - top if edge in ("left", "right") else right - left
    files = [n * _STEP * way for n in range(int(length / 2 / _STEP) + 1) for way in (1, -1)][1:]
    ranks = [radius + n * _STEP for n in range(int((STRIP - 2 * radius) / _STEP) + 1)]
    for file, rank in sorted(((f, r) for f in files for r in ranks), key=_from_front_and_center):
        along = length / 2 + file
        at = {
            "left": (right - rank, along),
            "right": (left + rank, along),
            "top": (along, bottom - rank),
            "bottom": (along, top + rank),
        }[edge]
        yield figure.moved(at)


def _from_front_and_center(spot: tuple[float, float]) -> float:
    return abs(spot[0]) + 3 * spot[1]


def free_spots(world: World, figure: Figure) -> Iterator[Point]:
    """Where a model could deploy: first the spots with open ground and some room, then the rest."""
    cramped = []
    models = world.on_table()
    for there in _formation(world, figure):
        if any(model.gap(there) < _ELBOW_ROOM for model in models) or any(
            f.part.toll or f.part.impassable or f.part.burns or f.part.snares or f.part.swallows
            for f in footing(world, there).touching
        ):
            cramped.append(there)
        elif not any(standing_objections(world, there)):
            yield there.at
    yield from (there.at for there in cramped if not any(standing_objections(world, there)))


def deployed(world: World, side: str) -> World:
    """The world with a side's waiting models drawn up, as far as there is room."""
    for figure in sorted(waiting(world, side), key=lambda f: (-f.model.base, -f.model.command)):
        if spot := next(free_spots(world, figure), None):
            world = world.with_figure(arrived(figure, spot))
    return world


def arrived(figure: Figure, at: Point) -> Figure:
    return replace(figure, at=at, status="standing" if figure.health else "down")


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


class Deployment(Ask[World], tag="skirmish.deployment"):
    side: str
    flow = True

    def roles(self, world: World) -> Sequence[str]:
        return (self.side,)

    def prompt(self, world: World) -> str:
        side = world.side(self.side)
        return f"{side.name}: deploy within {inches(STRIP)} of the {side.edge} edge."

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        offers: list[Action[World]] = [DeployForMe(self.side)]
        for figure in waiting(world, self.side)[:1]:
            spots = islice(free_spots(world, figure), 0, 8 * _SPOTS_OFFERED, 8)
            offers += [Deploy(figure.id, spot) for spot in spots]
        return offers

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if isinstance(action, Deploy) and any(f.id == action.figure for f in waiting(world, role)):
            return tuple(action.objections(world))
        return () if action == DeployForMe(self.side) else (NOT_ASKED,)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        play.then(action, Muster(self.side))

    def forced(self, world: World) -> Action[World] | None:
        return None if waiting(world, self.side) else DeployForMe(self.side)
