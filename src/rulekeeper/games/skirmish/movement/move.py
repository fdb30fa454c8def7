"""Moving: the allowance, and what a model without command may do with it."""

import math
from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Play
from rulekeeper.games.skirmish.combat.attacks import open_attacks
from rulekeeper.games.skirmish.model.measures import NUDGE, ROUTE_TOLERANCE, inches
from rulekeeper.games.skirmish.model.world import Figure, World, counts_as, is_a_run, speed_of
from rulekeeper.games.skirmish.movement.uncommanded import advance, advances, continued
from rulekeeper.games.skirmish.movement.walk import Walk
from rulekeeper.games.skirmish.rulebook import ACTIVATION, UNCOMMANDED, WILD
from rulekeeper.games.skirmish.space.cache import per_moment
from rulekeeper.games.skirmish.space.path_cost import Path, Trip, is_sound, price
from rulekeeper.games.skirmish.turns.command import moves_freely
from rulekeeper.geometry.plane.tracks import EPSILON, path_until, polar

ALWAYS = 1.0
"""How far a model that does nothing else can move, whatever the tolls."""
_DIRECTIONS_OFFERED = 6


@hook
def move_refusals(world: World, figure: Figure) -> Iterable[Reason]:
    """Why a model may not move, run or charge."""
    return ()


@hook
def run_refusals(world: World, figure: Figure) -> Iterable[Reason]:
    """Why a model may not move farther than its speed, unless it charges."""
    return ()


def cannot_move(world: World, figure: Figure) -> Reason | None:
    if (done := world.activation) and done.figure == figure.id:
        if done.stuck:
            return ACTIVATION.says(f"{figure.name} is caught, and moves no more this turn.")
        if done.moved:
            return ACTIVATION.says(f"{figure.name} has already moved.")
        if done.attacks > 1:
            return ACTIVATION.says(f"{figure.name} has stood to make all its attacks.")
    return move_refusals.first(world, figure) if move_refusals.is_used(world) else None


def allowance(world: World, figure: Figure) -> float:
    """The most that a model's move may cost now. Past its speed, it gives up its attack."""
    return _limits(world, figure)[0]


def _limits(world: World, figure: Figure) -> tuple[float, float]:
    """Its allowance, and how far it can go whatever that is."""
    if cannot_move(world, figure):
        return 0.0, 0.0
    if world.activation_of(figure).attacks:
        return speed_of(world, figure), 0.0
    return speed_of(world, figure) * (1 if _cannot_run(world, figure) else 2), ALWAYS


def _cannot_run(world: World, figure: Figure) -> Reason | None:
    return run_refusals.first(world, figure) if run_refusals.is_used(world) else None


def farthest(world: World, figure: Figure, trip: Trip) -> float:
    """How far along a path a model can go now."""
    most, always = _limits(world, figure)
    return max(trip.farthest(most) if most else 0.0, min(always, trip.length))


def move_along(
    world: World, figure: Figure, trip: Trip, most: float | None = None
) -> "Move | None":
    """The move along a path, cut short by the allowance or a lower cost; None if that is no way."""
    distance = farthest(world, figure, trip)
    return _move(figure, trip, distance if most is None else min(distance, trip.farthest(most)))


def run_and_walk(world: World, figure: Figure, trip: Trip) -> list["Move"]:
    """The moves along a path: as far as the model can go, and as far as its speed."""
    far, near = farthest(world, figure, trip), trip.farthest(speed_of(world, figure))
    if (run := _move(figure, trip, far)) is None:
        return []
    walk = _move(figure, trip, near) if near < far else None
    return [run, walk] if walk and walk != run else [run]


def _move(figure: Figure, trip: Trip, distance: float) -> "Move | None":
    stop = trip.backed_up(distance)
    return Move(figure.id, path_until(trip.points, stop)[1:]) if stop > 10 * NUDGE else None


class Move(Action[World], tag="skirmish.move"):
    figure: str
    path: Path
    """The points after the start."""

    def label(self, world: World) -> str:
        figure = world.figure(self.figure)
        trip = price(world, figure, self.path)
        verb = "Run" if is_a_run(world, figure, trip.cost) else "Move"
        there = figure.moved(trip.end)
        enemy = min(world.enemies(figure), key=there.gap, default=None)
        if enemy and there.touches(enemy):
            return f"{verb} {inches(trip.cost)} into contact with {enemy.name}"
        return f"{verb} {inches(trip.cost)} to {trip.end[0]:.1f}, {trip.end[1]:.1f}"

    def objections(self, world: World) -> Iterator[Reason]:
        figure = world.find(self.figure)
        if not (figure and figure.on_table and self.path and is_sound(self.path)):
            yield NOT_ASKED
        elif reason := cannot_move(world, figure):
            yield reason
        elif (trip := price(world, figure, self.path)).objections:
            yield from trip.objections
        elif trip.length <= EPSILON:
            yield ACTIVATION.says(f"{figure.name} is already there.")
        elif trip.length > farthest(world, figure, trip) + EPSILON:
            has = inches(allowance(world, figure))
            yield ACTIVATION.says(f"That costs {inches(trip.cost)}, and {figure.name} has {has}.")
            yield from filter(None, [_cannot_run(world, figure)])
        elif not moves_freely(world, figure):
            yield from _uncommanded(world, figure, trip)

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        cleave = play.world.activation_of(figure).cleave
        play.world = play.world.with_activation(
            moved=True, cleave="" if cleave == "earned" else cleave
        )
        play.then(Walk(figure.id, (figure.at, *self.path)))


def _uncommanded(world: World, figure: Figure, trip: Trip) -> Iterator[Reason]:
    whole = continued(world, figure, trip)
    if whole is None:
        way = f"the cheapest path toward {advance(world, figure).goal}"
        yield UNCOMMANDED.says(f"Without a command point, {figure.name} moves only by {way}.")
    elif counts_as(world, figure, "wild") and not _at_full_speed(world, figure, trip, whole):
        yield WILD.says(f"{figure.name} is wild: without a command point it goes at full speed.")


def _at_full_speed(world: World, figure: Figure, trip: Trip, whole: Trip) -> bool:
    gone, speed = trip.length + ROUTE_TOLERANCE, speed_of(world, figure)
    if gone >= whole.backed_up(farthest(world, figure, whole)):
        return True
    if trip.cost > speed + EPSILON or gone < whole.backed_up(whole.farthest(speed)):
        return False
    there = figure.moved(trip.end)
    return any(open_attacks(world.with_figure(there), there))


@per_moment
def advance_moves(world: World, figure: Figure) -> Sequence[Move]:
    """The moves that need no command: as far as the model can go, and as far as its speed."""
    if cannot_move(world, figure):
        return []
    moves: list[Move] = []
    for plan in advances(world, figure):
        moves += [move for move in run_and_walk(world, figure, plan.trip) if move not in moves]
    if counts_as(world, figure, "wild"):
        return [move for move in moves if not any(move.objections(world))]
    return moves


def sample_moves(world: World, figure: Figure) -> Iterator[Move]:
    """The advance and, for a model that moves freely, straight lines in a few directions."""
    yield from advance_moves(world, figure)
    if moves_freely(world, figure) and not cannot_move(world, figure):
        speed = speed_of(world, figure)
        for index in range(_DIRECTIONS_OFFERED):
            angle = (index + world.round / 2) * math.tau / _DIRECTIONS_OFFERED
            trip = price(world, figure, (polar(figure.at, max(speed, ALWAYS), angle),))
            if not trip.objections and (move := _move(figure, trip, trip.farthest(speed))):
                yield move
