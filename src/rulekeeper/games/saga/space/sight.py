"""Who sees what."""

from rulekeeper.engine.data import Data
from rulekeeper.engine.rules import procedure
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import FLAT, RANGED
from rulekeeper.games.saga.space.borders import screen_between
from rulekeeper.games.saga.space.flat_terrain import flat
from rulekeeper.geometry.solids.shapes import Point, Point3

OWN_ZONE = RANGED.says("A figure always sees its own zone.")
_CLEAR = FLAT.says("The line between the zones' marks, 3 above each, meets no solid.")


class Sight(Data, gc=False):
    visible: bool
    reason: Reason
    eye: Point3
    aim: Point3
    """The far end of the line that was tested."""
    share: float | None = None
    """How much of the target shows, where the rules measure it."""
    skyline: tuple[Point, ...] = ()
    """The top of what hides the target: across from its middle, and up from its foot."""


def past_borders(world: World, view: Sight) -> Sight:
    """A sight into another zone, unless a flap, a door or a wall blocks it."""
    why = world.borders and view.visible and screen_between(world, view.eye[:2], view.aim[:2])
    return Sight(False, why, view.eye, view.aim, view.share and 0.0) if why else view


@procedure
def sight_of_zone(world: World, figure: Figure, zone: str) -> Sight:
    """Whether a figure sees a zone."""
    board = world.board
    reading, here, there = flat(board), board.index[figure.zone], board.index[zone]
    line = reading.eye(here), reading.eye(there)
    solid = reading.in_the_way(here, there)
    if solid is None:
        if here == there:
            return Sight(True, OWN_ZONE, *line)
        return past_borders(world, Sight(True, _CLEAR, *line))
    what = board.solids[solid].name or f"a solid {board.solids[solid].height:g} high"
    zones = f"{board.zones[here].name} and {board.zones[there].name}"
    return Sight(False, FLAT.says(f"The line between the marks of {zones} meets {what}."), *line)


@procedure
def sight(world: World, figure: Figure, target: Figure) -> Sight:
    """Whether a figure sees another. Either may be supposed to stand elsewhere."""
    return sight_of_zone(world, figure, target.zone)
