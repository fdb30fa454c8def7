"""The ways in which a model might spend the rest of its activation, each with its worth."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Action, State
from rulekeeper.games.skirmish.activation import Done, offered_actions
from rulekeeper.games.skirmish.attacks import Attack, has_attack_left
from rulekeeper.games.skirmish.blows import REACH, Blow, blow_objections, engaging
from rulekeeper.games.skirmish.charges import Charge
from rulekeeper.games.skirmish.command import Benefit, Spend, moves_freely, points_for, price_of
from rulekeeper.games.skirmish.measures import TOUCH
from rulekeeper.games.skirmish.moves import (
    Move,
    advance_moves,
    allowance,
    cannot_move,
    move_along,
)
from rulekeeper.games.skirmish.paths import Trip, price
from rulekeeper.games.skirmish.reference import TARGETS
from rulekeeper.games.skirmish.rounds import ready
from rulekeeper.games.skirmish.routes import reach_of
from rulekeeper.games.skirmish.tactics.choices import by_odds
from rulekeeper.games.skirmish.tactics.outlook import Outlook, vantages
from rulekeeper.games.skirmish.tactics.values import gain, harm
from rulekeeper.games.skirmish.world import Figure, World
from rulekeeper.geometry.plane.tracks import EPSILON

_TARGETS_WEIGHED = 3
_SPOTS_WEIGHED = 2
_COMPASS = np.array([(math.cos(n * math.tau / 10), math.sin(n * math.tau / 10)) for n in range(10)])
_AROUND = np.concatenate([_COMPASS * share for share in (0.5, 0.98)])


class Plan(NamedTuple):
    score: float
    action: Action[World]
    """Its first step."""
    why: str
    blow: Blow | None = None
    """The attack that it makes with that step."""


def next_actions(view: State[World], figure: Figure) -> list[Advice]:
    best: dict[Action[World], Advice] = {}
    for plan in sorted(_Planner(view, figure).plans(), key=lambda plan: -plan.score):
        best.setdefault(plan.action, Advice(plan.action, plan.score, plan.why))
    return list(best.values())


class _Planner:
    """Scores are relative to standing still and doing nothing."""

    def __init__(self, view: State[World], figure: Figure) -> None:
        self.view, self.world, self.figure = view, view.world, figure
        self.done = self.world.activation_of(figure)
        self.offered = offered_actions(self.world, figure)
        self.spends = {offer.benefit for offer in self.offered if isinstance(offer, Spend)}

    def plans(self) -> Iterator[Plan]:
        world, figure = self.world, self.figure
        blows = list(self._attacks())
        moves = [] if cannot_move(world, figure) else list(self._moves(bool(blows)))
        for plan in blows + moves:
            yield plan
            if plan.blow and "attack" in self.spends:
                yield self._urged_on(plan, plan.blow)
        if not any(Done(figure.id).objections(world)):
            yield Plan(0.0, Done(figure.id), f"{figure.name} is best where it is.")
        known = Attack | Charge | Spend
        unknown = [offer for offer in self.offered if not isinstance(offer, known)]
        for advice in by_odds(self.view, figure.side, unknown):
            yield Plan(advice.score - EPSILON, advice.action, advice.why)

    def _cost_of(self, benefit: Benefit) -> float:
        """Points are dear while many models have yet to act, and free if no one else needs them."""
        world, figure = self.world, self.figure
        waiting = sum(model.standing for model in ready(world, figure.side))
        scarcity = min(2.0, waiting / max(1, points_for(world, figure)))
        return price_of(figure, benefit) * (0.01 + 0.09 * scarcity)

    def _urged_on(self, plan: Plan, blow: Blow) -> Plan:
        blows = 1 if blow.ranged or blow.charging or self.done.moved else blow.weapon.attacks
        better = blows * (gain(self.world, blow, 2) - gain(self.world, blow))
        why = f"+2 against {blow.target.name} is worth the points."
        spend = Spend(self.figure.id, "attack")
        return Plan(plan.score + better - self._cost_of("attack"), spend, why)

    def _attacks(self) -> Iterator[Plan]:
        world, figure = self.world, self.figure
        for attack in self.offered:
            if isinstance(attack, Attack) and not attack.all_out:
                blow = attack.blow(world)
                stands = not (attack.ranged or self.done.moved)
                count = max(1, blow.weapon.attacks - self.done.attacks) if stands else 1
                why = f"Of the targets at hand, {blow.target.name} gives the most for the odds."
                yield Plan(count * gain(world, blow) + EPSILON, attack, why, blow)
        if "any-target" in self.spends:
            for enemy in world.enemies(figure):
                blow = Blow(figure, enemy, ranged=True)
                if [reason.rule for reason in blow_objections(world, blow)] == [TARGETS.id]:
                    score = gain(world, blow) - self._cost_of("any-target")
                    why = f"{enemy.name} is a better mark than the nearest two."
                    yield Plan(score, Spend(figure.id, "any-target"), why)

    def _moves(self, can_attack_here: bool) -> Iterator[Plan]:
        world, figure = self.world, self.figure
        in_melee = any(engaging(world, figure))
        if in_melee and (can_attack_here or self.done.attacks) and not self._might_withdraw():
            yield from (Plan(-1.0, move, "It must.") for move in advance_moves(world, figure))
            return
        outlook = Outlook(world, figure)
        unbidden: list[Move | Charge] = [*advance_moves(world, figure)]
        unbidden += [offer for offer in self.offered if isinstance(offer, Charge)]
        is_free = moves_freely(world, figure)
        chosen = list(self._free_moves(outlook)) if is_free or "move" in self.spends else []
        moves = list(dict.fromkeys([*unbidden, *chosen]))
        trips = [price(world, figure, m.path if isinstance(m, Move) else (m.to,)) for m in moves]
        here, *ends = outlook.distances(np.array([figure.at, *(trip.end for trip in trips)]))
        has_shot = can_attack_here or self.done.shot
        staying = outlook.standing_at(figure)[0] + outlook.progress(here, has_shot=has_shot)
        for move, trip, distances in zip(moves, trips, ends, strict=True):
            plan = self._weighed(outlook, move, trip, distances)
            if is_free or move in unbidden:
                yield plan._replace(score=plan.score - staying)
            else:
                score = plan.score - staying - self._cost_of("move")
                yield Plan(score, Spend(figure.id, "move"), f"A point frees it. {plan.why}")

    def _might_withdraw(self) -> bool:
        """A free attack is worth risking only for a leader who matters, or a place to hold."""
        victory = self.world.victory
        return bool((self.figure.leader and victory.kill_leader) or self.world.held_by)

    def _weighed(
        self, outlook: Outlook, move: Move | Charge, trip: Trip, distances: list[float]
    ) -> Plan:
        world, there = self.world, self.figure.moved(trip.end)
        value, merit = outlook.standing_at(there)
        blow = None
        if isinstance(move, Charge):
            blow = Blow(there, world.figure(move.target), charging=True)
            won, why = gain(world, blow), f"A charge at {blow.target.name} has +2 to hit."
        elif trip.cost <= there.model.speed + EPSILON and (found := self._best_attack(there)):
            won, name = found[0], found[1].target.name
            why = f"From there it can {'shoot' if found[1].ranged else 'attack'} {name}."
        else:
            won, why = 0.0, self._purpose(outlook, trip, distances)
        progress = outlook.progress(distances, has_shot=bool(won) or self.done.shot)
        score = value + progress + won - self._risk(trip, won) - 0.002 * trip.cost
        return Plan(score, move, f"{why[:-1]}, {merit}." if merit else why, blow)

    def _purpose(self, outlook: Outlook, trip: Trip, distances: list[float]) -> str:
        for goal, distance in reversed(list(zip(outlook.goals, distances, strict=True))):
            if distance < goal.trip.cost - trip.length / 3:
                return f"It closes on {goal.name}."
        return "It is safer there."

    def _best_attack(self, there: Figure) -> tuple[float, Blow] | None:
        world, weapon = self.world, there.model.ranged
        ways = [r for r in (False, True) if has_attack_left(there, self.done, ranged=r)]
        if self.done.attacks or not ways:
            return None
        blows = []
        for enemy in sorted(world.enemies(there), key=there.gap)[:_TARGETS_WEIGHED]:
            gap = there.gap(enemy)
            if gap <= REACH + EPSILON and False in ways:
                blows.append(Blow(there, enemy))
            if weapon and gap <= weapon.range + EPSILON:
                blows.append(Blow(there, enemy, ranged=True))
        legal = [(gain(world, blow), blow) for blow in blows if not blow_objections(world, blow)]
        return max(legal, key=lambda found: found[0], default=None)

    def _risk(self, trip: Trip, at_stake: float) -> float:
        world, figure, risk = self.world, self.figure, 0.0
        for hazard in trip.hazards:
            source = hazard.source
            if isinstance(source, Figure):
                risk += gain(world, Blow(source, figure))
            elif hazard.what == "strikes" and (stakes := source.part.strikes):
                risk += harm(world, figure, stakes.attack, figure.model.armor, stakes.damage)
            elif source.piece not in self.done.webs:
                risk += 0.5 * at_stake + 0.1
        return risk

    def _free_moves(self, outlook: Outlook) -> Iterator[Move]:
        world, figure = self.world, self.figure
        speed = figure.model.speed
        for trip in (*self._into_melee(), *self._to_good_spots(outlook)):
            if move := move_along(world, figure, trip):
                yield move
        for goal in outlook.goals:
            for most in (None, speed):
                if move := move_along(world, figure, goal.trip, most):
                    yield move

    def _into_melee(self) -> Iterator[Trip]:
        world, figure = self.world, self.figure
        if self.done.attacks:
            return
        reach, speed = reach_of(world, figure), figure.model.speed
        near = (enemy for enemy in world.enemies(figure) if TOUCH < figure.gap(enemy) <= speed)
        for enemy in sorted(near, key=figure.gap)[:_TARGETS_WEIGHED]:
            if reach.contact_cost(enemy, speed) < math.inf and (trip := reach.contact(enemy)):
                yield trip

    def _to_good_spots(self, outlook: Outlook) -> Iterator[Trip]:
        """The most promising spots in the open, and the most promising that terrain offers."""
        world, figure = self.world, self.figure
        reach, speed = reach_of(world, figure), min(figure.model.speed, allowance(world, figure))
        special = vantages(world, figure)
        special = special[np.hypot(*(special - figure.at).T) <= speed]
        points = np.concatenate([figure.at + speed * _AROUND, special])
        indexes = np.flatnonzero(reach.costs(points, speed) < math.inf)
        spots = points[indexes]
        scores = [
            outlook.progress(distances, has_shot=outlook.shoots) - outlook.rough_danger(x, y)
            for (x, y), distances in zip(spots.tolist(), outlook.distances(spots), strict=True)
        ]
        order = sorted(range(len(scores)), key=lambda i: -scores[i])
        in_the_open = [i for i in order if indexes[i] < len(_AROUND)][:1]
        by_terrain = [i for i in order if indexes[i] >= len(_AROUND)][:_SPOTS_WEIGHED]
        for index in in_the_open + by_terrain:
            if trip := reach.route_to(tuple(spots[index].tolist())):
                yield trip
