"""Where the selected model can get to."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import shapely

from rulekeeper.games.skirmish.model.world import Figure, World, speed_of
from rulekeeper.games.skirmish.movement.move import allowance, cannot_move, farthest
from rulekeeper.games.skirmish.movement.uncommanded import advance
from rulekeeper.games.skirmish.scene.drawing.patch import dots, fill
from rulekeeper.games.skirmish.scene.marks import line, pen
from rulekeeper.games.skirmish.scene.selection import Actor
from rulekeeper.games.skirmish.space.cache import per_position
from rulekeeper.games.skirmish.space.routes import reach_of
from rulekeeper.games.skirmish.turns.command import Spend, moves_freely
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.scene.svg import NOTHING, Svg, join
from rulekeeper.scene.tokens import REACH

_FINEST_STEP = 0.45
_MOST_STEPS = 20
_HALVINGS = 3


def shading(actor: Actor) -> Svg:
    world, figure, _ = actor
    if not actor.takes_orders or cannot_move(world, figure):
        return NOTHING
    is_free, art = moves_freely(world, figure), []
    if is_free or not any(Spend(figure.id, "move").objections(world)):
        art.append(_areas(world, figure, allowance(world, figure)))
    if not is_free:
        trip = advance(world, figure).trip
        way = (figure.at, *trip.until(farthest(world, figure, trip)))
        art += [line(way, "#fff8e7", 2, "2 5"), dots(way[-1:], "#fff8e7", 0.22)]
    return join(art)


@per_position
def _areas(world: World, figure: Figure, most: float) -> Svg:
    walk, *runs = reach_outlines(world, figure, sorted({speed_of(world, figure), most}))
    art = [join([fill(run, REACH, 0.13), pen(run, REACH, 1.5, "8 5")]) for run in runs]
    return join([*art, fill(walk, REACH, 0.24), pen(walk, "#d9f2ff", 1.5)])


def reach_outlines(world: World, figure: Figure, allowances: list[float]) -> list[str]:
    """For each allowance, a path around the spots where the base's center can end a move."""
    reach = reach_of(world, figure)
    most = min(max(allowances), 4 * (world.terrain.width + world.terrain.height))
    xs, ys, costs = reach.field(most, max(_FINEST_STEP, most / _MOST_STEPS))
    lattice = np.stack(np.meshgrid(xs, ys), axis=-1)

    def outline(limit: float) -> str:
        rings = _contours(
            lattice, costs <= limit, lambda at: reach.costs(at, min(limit, most)) <= limit
        )
        return "".join(
            "M" + " ".join([f"{x:.2f},{y:.2f}" for x, y in ring.tolist()]) + "Z" for ring in rings
        )

    return [outline(limit) for limit in allowances]


def _contours(
    lattice: Floats, inside: np.ndarray, holds: Callable[[Floats], np.ndarray]
) -> list[Floats]:
    """Marching squares. Costs jump at tolls and walls, so crossings are found by halving."""
    numbers = np.arange(inside.size).reshape(inside.shape)
    corners = [numbers[:-1, :-1], numbers[:-1, 1:], numbers[1:, 1:], numbers[1:, :-1]]
    sides = np.stack([np.stack(pair, -1) for pair in pairwise([*corners, corners[0]])], -2)
    is_in = inside.ravel()
    # Each square has two or four crossed sides, which pair up in order.
    crossed = np.sort(sides[is_in[sides[..., 0]] != is_in[sides[..., 1]]], axis=1)
    if not len(crossed):
        return []
    keys, which = np.unique(crossed[:, 0] * inside.size + crossed[:, 1], return_inverse=True)
    edges = np.stack(np.divmod(keys, inside.size), axis=1)
    edges = np.where(is_in[edges[:, :1]], edges, edges[:, ::-1])
    near, far = (lattice.reshape(-1, 2)[edges[:, end]] for end in (0, 1))
    for _ in range(_HALVINGS):
        middle = (near + far) / 2
        reached = holds(middle)[:, None]
        near, far = np.where(reached, middle, near), np.where(reached, far, middle)
    segments = ((near + far) / 2)[which.ravel()].reshape(-1, 2, 2)
    loops = shapely.line_merge(shapely.multilinestrings(segments)).simplify(0.04)
    return [shapely.get_coordinates(loop) for loop in shapely.get_parts(loops)]
