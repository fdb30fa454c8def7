"""Where a model goes when no one commands it."""

from collections.abc import Iterator

from msgspec import Struct

from rulekeeper.games.skirmish.model.measures import NUDGE, ROUTE_TOLERANCE
from rulekeeper.games.skirmish.model.world import Figure, World
from rulekeeper.games.skirmish.space.cache import per_position
from rulekeeper.games.skirmish.space.path_cost import Trip, price
from rulekeeper.games.skirmish.space.routes import may_avoid_hazards, reach_of
from rulekeeper.games.skirmish.space.sight import in_sight_by_gap
from rulekeeper.geometry.plane.tracks import path_length, path_until


class Advance(Struct, frozen=True):
    trip: Trip
    """The whole way there, whatever the model's allowance."""
    target: Figure | None
    """None when it sees no enemy, and makes for the table's center."""
    avoids_hazards: bool

    @property
    def goal(self) -> str:
        return self.target.name if self.target else "the table's center"


def advance(world: World, figure: Figure) -> Advance:
    return _advance(world, figure, False)


@per_position
def _advance(world: World, figure: Figure, avoid_hazards: bool) -> Advance:
    reach = reach_of(world, figure, avoid_hazards)
    if not in_sight_by_gap(world, figure):
        return Advance(reach.toward(world.terrain.center), None, avoid_hazards)
    target = reach.nearest() or min(world.enemies(figure), key=lambda f: (figure.gap(f), f.id))
    return Advance(reach.contact(target) or reach.toward(target.at), target, avoid_hazards)


def advances(world: World, figure: Figure) -> Iterator[Advance]:
    """The cheapest advance and, if that meets a hazard which the model may avoid, the safe one."""
    cheapest = _advance(world, figure, False)
    yield cheapest
    if cheapest.trip.is_risky and may_avoid_hazards(world, figure):
        yield _advance(world, figure, True)


def continued(world: World, figure: Figure, trip: Trip) -> Trip | None:
    """The whole advance of which a move is the start, if it is the start of one."""
    for plan in advances(world, figure):
        shared = path_until(plan.trip.points, trip.length + NUDGE)
        if shared[: len(trip.points) - 1] == trip.points[:-1] and (
            path_length([shared[-1], trip.end]) <= 2 * NUDGE
        ):
            return plan.trip
    # It may still be one of several routes that are as cheap.
    for plan in advances(world, figure):
        if trip.cost > plan.trip.cost + ROUTE_TOLERANCE or (plan.avoids_hazards and trip.is_risky):
            continue
        onward = reach_of(world, figure.moved(trip.end), plan.avoids_hazards)
        if plan.target and figure.moved(plan.trip.end).touches(plan.target):
            rest = onward.contact(plan.target)
        else:
            rest = onward.route_to(plan.trip.end)
        whole = price(world, figure, trip.path + rest.path) if rest else None
        if whole and whole.cost <= plan.trip.cost + ROUTE_TOLERANCE:
            return whole
    return None
