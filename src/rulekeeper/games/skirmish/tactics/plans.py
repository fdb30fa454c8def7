"""The ways in which a model might spend the rest of its activation, each with its worth."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any

from rulekeeper.engine.data import derived, replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Action, State
from rulekeeper.games.skirmish.combat.attacks import Attack, attacks_of
from rulekeeper.games.skirmish.combat.modifiers import Blow, blow_objections, engaging
from rulekeeper.games.skirmish.model.world import Figure, World, melee_attacks, speed_of
from rulekeeper.games.skirmish.movement.charge import Charge, open_charges
from rulekeeper.games.skirmish.movement.move import advance_moves, cannot_move
from rulekeeper.games.skirmish.rulebook import TARGETS
from rulekeeper.games.skirmish.space.cache import enemies_by_gap
from rulekeeper.games.skirmish.space.contact import free_attack_refusals
from rulekeeper.games.skirmish.space.sight import enemies_in_sight
from rulekeeper.games.skirmish.tactics.blows import gain, gains
from rulekeeper.games.skirmish.tactics.choices import by_odds
from rulekeeper.games.skirmish.tactics.lineup import fighter_of, open_gains
from rulekeeper.games.skirmish.tactics.maneuvers import (
    Maneuver,
    Maneuvers,
    Prospect,
    before_spending,
    maneuvers,
)
from rulekeeper.games.skirmish.tactics.outlook import prefers_to_shoot
from rulekeeper.games.skirmish.turns.command import (
    Benefit,
    Spend,
    moves_freely,
    points_for,
)
from rulekeeper.games.skirmish.turns.menu import Done, other_actions, useful_benefits
from rulekeeper.geometry.plane.tracks import EPSILON
from rulekeeper.memo import memo

_WORTH_A_USE = 0.05
"""An action that gains less is kept for later."""
_FLANKED, _GOOD_ENOUGH = 1.3, 0.75
"""Against its worth in the open: the most that a blow is hoped to have, and a fair shot's."""


_gains = memo(16)(gains)
"""A blow is weighed again once points have been spent on it."""


class Plans:
    """The best first. Scores are relative to standing still and doing nothing.

    What is dear to work out waits under the most that it could score, and seldom gets its turn.
    A plan that begins by spending points has the move or blow that they are for in `then`.
    Each action comes once, but in a wide look, which is the planner's, once with each `then`.
    """

    def __init__(self, view: State[World], figure: Figure, *, is_wide: bool = False) -> None:
        self._is_wide, world = is_wide, view.world
        self.maneuvers: dict[Action[World], Maneuver] = {}
        """Those that have been looked into."""
        self._view, self._world, self._figure = view, world, figure
        self._done = done = world.activation_of(figure)
        self._prices = useful_benefits(world, figure)
        self._queue: list[tuple[float, int, Callable[..., None] | None, Any]] = []
        """By score and then by age: a plan, or else a method that adds some, and what it takes."""
        self._numbers, self._last = count(), math.inf
        self._given: list[Action[World]] = []
        self._own = fighter_of(world, figure)
        self._onward = 0.0
        """The most that a move with no attack could gain."""
        attacks = attacks_of(world, figure)
        for attack in attacks:
            self._weigh_attack(attack, has_rivals=len(attacks) > 1)
        if "any-target" in self._prices:
            self._weigh_other_targets(attacks)
        if not cannot_move(world, figure):
            self._weigh_moves(attacks)
        self._put_off(0.0, Plans._standing)
        # Points are spent only on a plan that beats all abilities, which need no second look.
        is_bent = done.bought and not (done.moved or done.attacks)
        self._put_off(_WORTH_A_USE if is_bent else math.inf, Plans._abilities)

    def __iter__(self) -> Iterator[Advice]:
        return self

    def __next__(self) -> Advice:
        while self._queue:
            less, _, weigh, given = heappop(self._queue)
            if weigh:
                weigh(self, *given)
                continue
            (action, why, then), self._last = given, min(self._last, -less)
            if self._is_wide or action not in self._given:
                self._given.append(action)
                return Advice(action, self._last, why, then)
        raise StopIteration

    def _add(
        self, action: Action[World], score: float, why: str, then: Action[World] | None = None
    ) -> None:
        heappush(self._queue, (-score, next(self._numbers), None, (action, why, then)))

    def _put_off(self, most: float, weigh: Callable[..., None], *given: object) -> None:
        heappush(self._queue, (-most, next(self._numbers), weigh, given))

    def _standing(self) -> None:
        if not any((done := Done(self._figure.id)).objections(self._world)):
            self._add(done, 0.0, f"{self._figure.name} is best where it is.")

    def _abilities(self) -> None:
        if offers := other_actions(self._world, self._figure):
            for action, score, why, _ in by_odds(self._view, self._figure.side, offers):
                # What comes first leaves the model about half of a run.
                more = self._onward / 2 if score > _WORTH_A_USE else -_WORTH_A_USE
                self._add(action, score + more, why)

    @derived
    def _point(self) -> float:
        """Points are dear while many models have yet to act, and free if no one else needs them."""
        world, figure = self._world, self._figure
        side, acted, waiting = figure.side, set(world.acted), 0
        for f in world.figures:
            if f.side == side and f.status == "standing" and f.id not in acted:
                waiting += 1
        return 0.01 + 0.09 * min(2.0, waiting / max(1, points_for(world, figure)))

    def _cost_of(self, benefit: Benefit) -> float:
        return self._prices[benefit] * self._point

    def _weigh_attack(self, attack: Attack, *, has_rivals: bool) -> None:
        target, blows = self._world.figure(attack.target), 1
        if not (attack.ranged or self._done.moved):
            blows = max(1, melee_attacks(self._world, self._figure) - self._done.attacks)
        if attack.ranged or has_rivals:
            rough = self._own.against(target)
            most = rough.shot if attack.ranged else blows * rough.blow * _FLANKED
            self._put_off(most + EPSILON, Plans._attacking, attack, target, blows, True)
        else:
            self._attacking(attack, target, blows, False)

    def _attacking(self, attack: Attack, target: Figure, blows: int, exactly: bool) -> None:
        if exactly:
            world = replace(before_spending(self._world, self._figure), points_spent=())
            is_urged = "attack" in self._prices or "attack" in self._done.bought
            blow = Blow(self._figure, target, attack.ranged)
            found = _gains(world, blow, is_urged)
        else:
            found = open_gains(self._own, self._own.meets(target), False, False)
        why = f"Of the targets at hand, {target.name} gives the most for the odds."
        self._striking(attack, EPSILON, why, target, [blows * won for won in found])

    def _striking(
        self, action: Action[World], score: float, why: str, target: Figure, won: list[float]
    ) -> None:
        """A plan with what its blows win, and the same when urged on."""
        self._add(action, score + won[-1 if "attack" in self._done.bought else 0], why)
        if "attack" in self._prices:
            why = f"+2 against {target.name} is worth the points."
            urged = score + won[-1] - self._cost_of("attack")
            self._add(Spend(self._figure.id, "attack"), urged, why, action)

    def _weigh_other_targets(self, attacks: Iterable[Attack]) -> None:
        at_hand, cost = {attack.target for attack in attacks}, self._cost_of("any-target")
        for enemy in enemies_in_sight(self._world, self._figure):
            if enemy.id not in at_hand:
                most = self._own.against(enemy).shot - cost
                self._put_off(most, Plans._other_target, enemy, most)

    def _other_target(self, enemy: Figure, most: float) -> None:
        world, figure, blow = self._world, self._figure, Blow(self._figure, enemy, ranged=True)
        if [reason.rule for reason in blow_objections(world, blow)] == [TARGETS.id]:
            score = min(most, gain(world, blow) - self._cost_of("any-target"))
            why = f"{enemy.name} is a better mark than the nearest two."
            shot = Attack(figure.id, enemy.id, ranged=True)
            self._add(Spend(figure.id, "any-target"), score, why, shot)

    def _weigh_moves(self, attacks: Sequence[Attack]) -> None:
        world, figure, done = self._world, self._figure, self._done
        if (attacks or done.attacks) and engaging(world, figure) and not self._might_withdraw():
            self._put_off(-1.0, Plans._advancing)
        elif self._is_wide:
            self._moves(False)
        elif attacks and not ("move" in self._prices or moves_freely(world, figure)):
            # It can still move afterward, so it looks around only if the attack is a poor one.
            self._put_off(self._best_in_reach(), Plans._moves, True)
        else:
            # Shots come last among the attacks.
            has_shot = (attacks and attacks[-1].ranged) or (done.shot and self._shoots())
            self._moves(bool(has_shot or open_charges(world, figure)))

    def _advancing(self) -> None:
        for move in advance_moves(self._world, self._figure):
            self._add(move, -1.0, f"{self._figure.name} is wild, and goes for the nearest enemy.")

    def _shoots(self) -> bool:
        """Whether it would rather shoot at the nearest enemy than fight it."""
        enemies = enemies_by_gap(self._world, self._figure)
        return bool(enemies) and prefers_to_shoot(self._own.against(enemies[0][1]))

    def _best_in_reach(self) -> float:
        """An attack as good as this is worth making from where the model stands."""
        speed, best = speed_of(self._world, self._figure), 0.0
        for gap, enemy in enemies_by_gap(self._world, self._figure)[:3]:
            rough = self._own.against(enemy)
            best = max(best, rough.blow * (gap <= 2 * speed), _GOOD_ENOUGH * rough.shot)
        return best

    def _moves(self, is_at_hand: bool, may_spend: bool = True) -> None:
        world, figure = self._world, self._figure
        is_free = moves_freely(world, figure)
        may_be_free = may_spend and (is_free or "move" in self._prices)
        found = maneuvers(world, figure, may_be_free, is_at_hand, self._is_wide)
        to_free = self._cost_of("move") if may_be_free and not is_free else 0.0
        for prospect in found.prospects:
            fee = to_free * prospect.needs_command
            if type(prospect.move) is Charge:
                self._maneuver(found, prospect, fee)
                continue
            self._put_off(most := prospect.score - fee, Plans._maneuver, found, prospect, fee)
            if most > self._onward and not prospect.spot[4]:
                self._onward = most
        if is_at_hand:
            blow = 0.0 if self._done.attacks else self._best_in_reach()
            most = (onward := found.most_onward) + blow - EPSILON
            is_needless = may_be_free and (is_free or not onward)
            self._put_off(min(0, most) if is_needless else most, Plans._moves, False, False)

    def _maneuver(self, found: Maneuvers, prospect: Prospect, fee: float) -> None:
        if (made := found.made(prospect)) is None:
            return
        self.maneuvers[made.move] = made
        if made.blow and made.blow.charging:
            target, share = made.blow.target, max(0.0, 1 - made.caught)
            won = open_gains(self._own, self._own.meets(target), False, True)
            self._striking(made.move, made.score, made.why, target, [share * one for one in won])
        elif fee:
            why = f"A point frees it. {made.why}"
            self._add(Spend(self._figure.id, "move"), made.score - fee, why, made.move)
        else:
            self._add(made.move, made.score, made.why)

    def _might_withdraw(self) -> bool:
        """A free attack is worth risking only for a leader who matters, or a place to hold."""
        world, figure = self._world, self._figure
        if (figure.leader and world.victory.kill_leader) or world.held_by:
            return True
        return all(free_attack_refusals(world, enemy, figure) for enemy in engaging(world, figure))
