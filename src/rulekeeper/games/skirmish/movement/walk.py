"""A move as it happens: from one meeting to the next, until it ends or is cut short."""

import math

import numpy as np

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.hooks import after_move
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.skirmish.combat.attacks import attack
from rulekeeper.games.skirmish.combat.modifiers import Blow, blow_objections
from rulekeeper.games.skirmish.model.measures import NUDGE, TOUCH, inches
from rulekeeper.games.skirmish.model.world import Figure, World, is_a_run
from rulekeeper.games.skirmish.rulebook import FREE_ATTACKS, PATHS
from rulekeeper.games.skirmish.space.clearance import clearance
from rulekeeper.games.skirmish.space.contact import Contact, free_attack_refusals, steps_of
from rulekeeper.games.skirmish.space.path_cost import Meeting, Trip, price
from rulekeeper.games.skirmish.space.routes import reach_of
from rulekeeper.games.skirmish.space.terrain import board_of
from rulekeeper.geometry.plane.tracks import Point, path_between, polar

_RINGS = np.array(
    [polar((0, 0), r / 8, n * math.tau / 24) for r in range(1, 65) for n in range(24)]
)


class FreeAttackAhead(Data, tag="skirmish.free-attack-ahead"):
    at: float
    enemy: str

    def steps(self, world: World, figure: Figure) -> list[Step[World]]:
        enemy = world.figure(self.enemy)
        blow = Blow(enemy, figure, free=True)
        is_able = enemy.standing and enemy.model.melee.attacks
        if (
            not is_able
            or free_attack_refusals(world, enemy, figure)
            or blow_objections(world, blow)
        ):
            return []
        why = FREE_ATTACKS.says(f"Leaving {enemy.name} draws a free attack.")
        return [*attack(world, blow, "takes a free attack at", why)]


class TerrainAhead(Data, tag="skirmish.terrain-ahead"):
    at: float
    contact: Contact
    patch: tuple[int, str]
    from_front: bool

    def steps(self, world: World, figure: Figure) -> list[Step[World]]:
        feature = board_of(world).patches[self.patch]
        steps = steps_of(world, figure, self.contact, feature, self.from_front)
        return [Touch(figure.id, self.patch)] if steps and self.contact == "touches" else steps


Ahead = FreeAttackAhead | TerrainAhead


def ahead_at(meeting: Meeting) -> Ahead:
    at, what, source, from_front = meeting
    if isinstance(source, Figure):
        return FreeAttackAhead(at, source.id)
    assert what != "free-attack"
    return TerrainAhead(at, what, source.patch, from_front)


class Walk(Do[World], tag="skirmish.walk"):
    figure: str
    points: tuple[Point, ...]
    """The start, and then the path."""
    verb: str = "moves"
    fleeing: bool = False
    forced: bool = False
    """A rule moves it: that costs nothing, and draws no free attack."""
    ahead: tuple[Ahead, ...] | None = None
    """What it has yet to meet, once it has had to pause."""
    walked: float = 0.0
    halted: bool = False

    def run(self, play: Play[World]) -> None:
        world, figure = play.world, play.world.figure(self.figure)
        if not figure.on_table:
            return
        if self.ahead is None:
            trip = price(world, figure, self.points[1:])
            ahead = [m for m in trip.meetings if not (self.forced and m.what == "free-attack")]
            self._go_on(play, figure, trip, tuple(map(ahead_at, ahead)))
            return
        trip = price(world, figure.moved(self.points[0]), self.points[1:])
        if math.dist(figure.at, trip.point_at(self.walked)) > TOUCH:
            return  # A rule has put it elsewhere.
        if self._is_halted(world, figure):
            self._stop(play, figure, trip, trip.backed_up(self.walked))
        else:
            self._go_on(play, figure, trip, self.ahead)

    def _is_halted(self, world: World, figure: Figure) -> bool:
        if self.halted or self.forced:
            return self.halted
        return figure.down or world.activation_of(figure).stuck or figure.routing > self.fleeing

    def _go_on(
        self,
        play: Play[World],
        figure: Figure,
        trip: Trip,
        ahead: tuple[FreeAttackAhead | TerrainAhead, ...],
    ) -> None:
        world = play.world
        for passed, next_one in enumerate(ahead, 1):
            there = figure.moved(trip.point_at(next_one.at))
            if steps := next_one.steps(world.with_figure(there), there):
                if next_one.at > self.walked:
                    _slide(play, figure, path_between(trip.points, self.walked, next_one.at))
                play.then(*steps, replace(self, ahead=ahead[passed:], walked=next_one.at))
                return
        # While it paused, a rule may have put another model where it was to end.
        is_taken = self.ahead is not None and _is_taken(world, figure.moved(trip.end))
        self._stop(play, figure, trip, trip.backed_up(trip.length) if is_taken else trip.length)

    def _slipped_away(self, world: World, trip: Trip, stop: float) -> tuple[Reason, ...]:
        """The rules that spared it a free attack."""
        figure = world.figure(self.figure)
        left = [m.source for m in trip.meetings if m.at <= stop and isinstance(m.source, Figure)]
        found = (why for enemy in left for why in free_attack_refusals(world, enemy, figure))
        return tuple(dict.fromkeys(found))

    def _stop(self, play: Play[World], figure: Figure, trip: Trip, stop: float) -> None:
        whole = stop == trip.length
        cost = 0 if self.forced else trip.cost if whole else trip.cost_until(stop)
        tolls = f", which costs {inches(cost)}" if cost > stop + NUDGE else ""
        if whole:
            text = f"{figure.name} {self.verb} {inches(stop)}{tolls}."
            why = () if self.forced else tuple(trip.terms)
        else:
            text = f"{figure.name} is stopped after {inches(stop)}{tolls}."
            why = (PATHS.says("A move cut short backs up to the last legal spot on its path."),)
        if trip.meetings and not self.forced:
            why += self._slipped_away(play.world, trip, stop)
        points = trip.points if self.ahead is None else path_between(trip.points, self.walked, stop)
        if self.ahead is not None and (spot := _room_near(play.world, figure.moved(points[-1]))):
            points = (*points, spot)
            why += (PATHS.says("Its whole path is taken, so it ends on the nearest free spot."),)
        _slide(play, figure, points, text, why)
        if is_a_run(play.world, figure, cost):
            play.world = play.world.with_activation(spent=True)
        if not self.forced and after_move.is_used(play.world):
            play.then(*after_move(play.world, play.world.figure(self.figure), round(stop, 2)))


def _is_taken(world: World, figure: Figure) -> bool:
    return any(figure.gap(other) < -TOUCH for other in world.on_table() if other.id != figure.id)


def _room_near(world: World, figure: Figure) -> Point | None:
    """Where else it can stand, if a rule has put another model on this spot while it paused."""
    if not _is_taken(world, figure):
        return None
    can_stop, spots = reach_of(world, figure).can_stop, np.array(figure.at) + _RINGS
    if not can_stop(spots).any():
        across = np.mgrid[0 : world.terrain.width : 0.5, 0 : world.terrain.height : 0.5]
        spots = np.ascontiguousarray(across.reshape(2, -1).T)
        spots = spots[np.linalg.norm(spots - figure.at, axis=1).argsort(kind="stable")]
    free = spots[can_stop(spots)][: len(_RINGS)]
    walls = clearance(board_of(world), figure.radius).map.laid_out
    near = free[np.isfinite(walls.tolls(np.array([figure.at], float), free, np.empty((0, 3))))]
    return next(((x, y) for x, y in (*near.tolist(), *free.tolist())), None)


def _slide(
    play: Play[World],
    figure: Figure,
    points: tuple[Point, ...],
    text: str = "",
    why: tuple[Reason, ...] = (),
) -> None:
    play.world = play.world.with_figure(figure.moved(points[-1]))
    play.tell(Event("move", text, why, figure=figure.id, path=points))


class Touch(Do[World], tag="skirmish.touch"):
    """Contact with a piece, which acts on a model once in its activation."""

    figure: str
    patch: tuple[int, str]

    def run(self, play: Play[World]) -> None:
        world, figure = play.world, play.world.figure(self.figure)
        done = world.activation_of(figure)
        if not figure.on_table or self.patch in done.touched:
            return
        steps = steps_of(world, figure, "touches", board_of(world).patches[self.patch])
        if steps and done is world.activation:
            play.world = world.with_activation(touched=(*done.touched, self.patch))
        play.then(*steps)


class Halt(Do[World], tag="skirmish.halt"):
    """Ends a model's move, and if it is the one acting, its movement for the turn."""

    figure: str
    why: Reason

    def run(self, play: Play[World]) -> None:
        figure, acting = play.world.figure(self.figure), play.world.activation
        if acting and acting.figure == figure.id:
            play.world = play.world.with_activation(stuck=True)
        for place, step in enumerate(play.agenda):
            if isinstance(step, Walk) and step.figure == figure.id:
                play.agenda[place] = replace(step, halted=True)
        text = f"{figure.name} is caught, and moves no more."
        play.tell(Event("stuck", text, (self.why,), figure=figure.id))
