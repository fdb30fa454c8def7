"""The moves that are worth a model's thought, each weighed against standing still."""

import math

import numpy as np
from msgspec import Struct

from rulekeeper.engine.data import replace
from rulekeeper.games.skirmish.combat.attacks import attacks_left, attacks_of
from rulekeeper.games.skirmish.combat.modifiers import REACH, Blow, blow_objections, engaging
from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.games.skirmish.model.world import (
    Figure,
    World,
    counts_as,
    range_of,
    speed_of,
)
from rulekeeper.games.skirmish.movement.charge import Charge, open_charges
from rulekeeper.games.skirmish.movement.move import Move, advance_moves, move_along, run_and_walk
from rulekeeper.games.skirmish.space.cache import per_position, position_of
from rulekeeper.games.skirmish.space.contact import free_attack_refusals
from rulekeeper.games.skirmish.space.path_cost import Trip, price
from rulekeeper.games.skirmish.space.routes import reach_of, toll_to_start
from rulekeeper.games.skirmish.space.sight import sight_range
from rulekeeper.games.skirmish.space.terrain import Board, board_of, footing
from rulekeeper.games.skirmish.tactics import spots
from rulekeeper.games.skirmish.tactics.blows import gain, peril
from rulekeeper.games.skirmish.tactics.grounds import (
    grounds_for,
    has_boons,
    prizes,
    scenery_of,
    with_prizes,
)
from rulekeeper.games.skirmish.tactics.lineup import fighter_of, open_gains, rough_gains
from rulekeeper.games.skirmish.tactics.other_moves import moves_around, safe_moves, shorter_advances
from rulekeeper.games.skirmish.tactics.outlook import (
    caution,
    enemy_goal,
    holding,
    place_goals,
)
from rulekeeper.games.skirmish.tactics.standing import dearest_foe
from rulekeeper.games.skirmish.turns.command import moves_freely
from rulekeeper.geometry.plane.tracks import EPSILON, Point, path_length

_DOUBT = 1.0


class Prospect(Struct, frozen=True, gc=False):
    """A place to end a move, as the kernel saw it."""

    score: float
    """What getting there can be worth at most, a charge's attack aside."""
    spot: spots.Spot
    move: Move | Charge | None
    """None until the way there is looked for."""
    needs_command: bool


class Maneuver(Struct, frozen=True, gc=False):
    score: float
    move: Move | Charge
    why: str
    blow: Blow | None
    """The attack that it ends in."""
    caught: float
    """The chance that it does not get there."""


def before_spending(world: World, figure: Figure) -> World:
    """As before any free move or +2 was bought, so that what was weighed then serves again."""
    if not (done := world.activation_of(figure)).bought:
        return world
    kept = ("any-target",) * ("any-target" in done.bought)
    return replace(world, activation=replace(done, bought=kept))


def maneuvers(
    world: World, figure: Figure, may_be_free: bool, is_at_hand: bool, is_wide: bool
) -> "Maneuvers":
    """With an enemy at hand, the advance is left out: to find it takes a search.

    A wide look, for the planner, takes in shorter advances and moves in all directions.
    """
    world, look = before_spending(world, figure), (may_be_free, is_at_hand, is_wide)
    return _maneuvers(world, figure, look, (world.activation, world.victory, world.held_by))


@per_position
def _maneuvers(
    world: World, figure: Figure, look: tuple[bool, bool, bool], moment: object
) -> "Maneuvers":
    return Maneuvers(world, figure, *look)


class Maneuvers:
    def __init__(
        self, world: World, figure: Figure, may_be_free: bool, is_at_hand: bool, is_wide: bool
    ) -> None:
        self._world, self._figure, self._models = world, figure, position_of(world).on_table
        self._own, self._speed = fighter_of(world, figure), speed_of(world, figure)
        self._made: dict[int, Maneuver | None] = {}
        self._holding = holding(world, figure)
        # One that needs no command takes its own way, so its advance is not looked for.
        advances = not (is_at_hand or (may_be_free and moves_freely(world, figure)))
        enemy = enemy_goal(world, figure, self._own, may_be_free and not is_at_hand, advances)
        self._goals = [enemy] if enemy else []
        if world.victory.hold or world.rules.own:
            self._goals += place_goals(world, figure, self._holding)
        self.prospects: list[Prospect] = []
        moves: list[Move | Charge] = [*advance_moves(world, figure)] if advances else []
        moves += open_charges(world, figure)
        moves += shorter_advances(world, figure) if is_wide else ()
        unbidden = len(moves)
        if may_be_free:
            moves += [move for move in self._onward() if move not in moves]
        if may_be_free and is_wide:
            moves += moves_around(world, figure)
            moves += [move for goal in self._goals for move in safe_moves(world, figure, goal.way)]
        if not (moves or may_be_free):
            return
        here, *found = self._scored(moves, may_be_free)
        self._progress = here[9]
        # Leaving costs all moves alike, so it is taken off before any of them is looked into.
        self._leaving = 0.0
        for foe in engaging(world, figure):
            if foe.model.melee.attacks and not free_attack_refusals(world, foe, figure):
                self._leaving += gain(world, Blow(foe, figure))
        self.prospects = [
            Prospect(
                spot[0] - here[0] - self._leaving,
                spot,
                moves[spot[3] - 1] if spot[3] > 0 else None,
                not 0 < spot[3] <= unbidden,
            )
            for spot in found
        ]

    @property
    def most_onward(self) -> float:
        """The most that a move at its speed gains toward its goals."""
        most = 0.0
        for goal in self._goals:
            most += goal.pull * min(self._speed, max(0, goal.distance - goal.near_enough))
        return most

    def _onward(self) -> list[Move]:
        """Along the way to each goal: as far as it can, and as far as its speed."""
        moves = []
        for goal in self._goals:
            if goal.is_tried:
                moves += run_and_walk(self._world, self._figure, self._trip_along(goal.way))
        return moves

    def _trip_along(self, way: tuple[Point, ...]) -> Trip:
        """A way to a place takes no heed of enemies, and may start a little beside the model."""
        world, figure = self._world, self._figure
        trip = price(world, figure, way[1:])
        if trip.barred_at > 2 * self._speed:
            return trip
        around = reach_of(world, figure).route_to(way[-1])
        return around or price(world, figure, trip.until(trip.barred_at))

    def _scored(self, moves: list[Move | Charge], is_free: bool) -> list[spots.Spot]:
        world, figure, own = self._world, self._figure, self._own
        numbers: list[float] = []
        for goal in self._goals:
            numbers += goal.pull, goal.near_enough, len(goal.way)
            for x, y in goal.way:
                numbers += x, y, 0.0
        numbers += *figure.at, 0.0
        for move in moves:
            if isinstance(move, Move):
                numbers += *move.path[-1], path_length((figure.at, *move.path))
            else:
                numbers += *move.to, 2 * self._speed + 1
        position, rows = position_of(world), np.array(numbers, float).reshape(-1, 3)
        board = position.board
        grounds = grounds_for(board, own, dearest_foe(world, figure) if has_boons(board) else None)
        return spots.spots(
            scenery_of(board, figure.model.base / 2, world.victory.hold),
            with_prizes(board, grounds, prizes(world, own)) if world.rules.own else grounds,
            position.bases,
            own.duels(world),
            self._mover(is_free, board),
            rows[: -1 - len(moves)],
            rows[-1 - len(moves) :],
        )

    def _mover(self, is_free: bool, board: Board) -> spots.Mover:
        world, figure = self._world, self._figure
        done, reach, shot = world.activation_of(figure), -1.0, -1.0
        may_strike, may_shoot = (False, False) if done.attacks else attacks_left(world, figure)
        if may_strike:
            reach = REACH + EPSILON if counts_as(world, figure, "reach") else TOUCH
        if may_shoot and figure.model.ranged:
            shot = min(range_of(world, figure), sight_range(world, figure)) + EPSILON
        return spots.Mover(
            self._models.index(figure),
            float(self._speed),
            toll_to_start(footing(world, figure).on),
            reach,
            shot,
            done.shot or (shot > 0 and bool(attacks_of(world, figure))),
            caution(world, figure.side),
            self._holding,
            is_free,
            _DOUBT * board.lends,
        )

    def made(self, prospect: Prospect) -> Maneuver | None:
        """With the real way there, and its risks; None if there is no such way."""
        if (key := id(prospect)) not in self._made:
            move = prospect.move or self._move_to(prospect.spot)
            self._made[key] = self._weighed(prospect, move) if move else None
        return self._made[key]

    def _move_to(self, spot: spots.Spot) -> Move | None:
        world, figure = self._world, self._figure
        reach, source = reach_of(world, figure), spot[3]
        if source == spots.OPEN_SPOT:
            trip = reach.route_to(spot[1:3])
        else:
            enemy = self._models[spots.CONTACT - source]
            trip = (
                reach.contact(enemy) if reach.contact_cost(enemy, self._speed) < math.inf else None
            )
        is_near = trip and trip.cost <= self._speed + EPSILON
        return move_along(world, figure, trip) if trip and is_near else None

    def _weighed(self, prospect: Prospect, move: Move | Charge) -> Maneuver:
        world, figure, figures = self._world, self._figure, self._models
        _, _, _, _, won, target, is_shot, merit, from_whom, progress = prospect.spot
        trip = price(world, figure, move.path if isinstance(move, Move) else (move.to,))
        there, score = figure.moved(trip.end), prospect.score + self._leaving
        blow = Blow(there, figures[target], is_shot) if won else None
        if blow and (trip.cost > self._speed + EPSILON or blow_objections.first(world, blow)):
            score, won, blow = score - won, 0.0, None
        elif blow:
            closer = self._worth_of(blow, won)
            score, won = score - won + closer, closer
        if isinstance(move, Charge):
            blow = Blow(there, world.figure(move.target), charging=True)
            why = f"A charge at {blow.target.name} has +2 to hit"
        elif blow:
            why = f"From there it can {'shoot' if is_shot else 'attack'} {blow.target.name}"
        else:
            why = self._purpose(trip) if progress > self._progress else "It is safer there"
        lost, caught = self._risk(trip) if trip.meetings else (0.0, 0.0)
        score -= lost + caught * (won + 0.2)
        why += f"{self._merit(merit, from_whom)}." if merit else "."
        return Maneuver(score, move, why, blow, caught)

    def _worth_of(self, blow: Blow, roughly: float) -> float:
        """The kernel allows for cover and for melees, but not for webs, nor all that rules do."""
        world = self._world
        if blow.ranged and (world.rules.own or board_of(world).has_webs):
            return gain(world, blow)
        target = self._own.meets(blow.target)
        in_the_open = open_gains(self._own, target, blow.ranged, False)[0]
        return in_the_open * (roughly / rough_gains(self._own, target).shot if blow.ranged else 1)

    def _purpose(self, trip: Trip) -> str:
        goal = self._goals[0]
        if len(self._goals) > 1:
            goal = max(self._goals, key=lambda each: each.gained_at(trip.end))
        return f"It closes on {goal.name}"

    def _merit(self, merit: int, from_whom: int) -> str:
        if merit == spots.HOLDS and (hold := self._world.victory.hold):
            return f", on {hold.name}"
        if merit in (spots.HIDES, spots.COVERS):
            shelter = "hidden from" if merit == spots.HIDES else "with cover against"
            return f", {shelter} {self._models[from_whom].name}"
        return ", on high ground" * (merit == spots.IS_HIGH)

    def _risk(self, trip: Trip) -> tuple[float, float]:
        world, figure, lost, caught = self._world, self._figure, 0.0, 0.0
        for hazard in trip.hazards:
            source, done = hazard.source, world.activation_of(figure)
            if isinstance(source, Figure):
                lost += gain(world, Blow(source, figure))
            elif hazard.meeting.what != "touches" or source.patch not in done.touched:
                points, chance = peril(world, figure, hazard.steps)
                lost, caught = lost + points, caught + chance
        return lost, caught
