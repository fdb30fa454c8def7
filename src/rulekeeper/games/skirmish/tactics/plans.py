"""The ways in which a model might spend the rest of its activation, each with its worth."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import count

from rulekeeper.engine.data import derived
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
from rulekeeper.games.skirmish.tactics.lineup import Gains, fighter_of, open_gains, rough_gains
from rulekeeper.games.skirmish.tactics.maneuvers import Maneuver, Maneuvers, Prospect, maneuvers
from rulekeeper.games.skirmish.tactics.outlook import prefers_to_shoot
from rulekeeper.games.skirmish.turns.command import (
    Benefit,
    Spend,
    moves_freely,
    points_for,
)
from rulekeeper.games.skirmish.turns.menu import Done, offered_actions, useful_benefits
from rulekeeper.games.skirmish.turns.sequence import ready
from rulekeeper.geometry.plane.tracks import EPSILON

_WORTH_A_USE = 0.05
"""An action that gains less is kept for later."""
_FLANKED, _GOOD_ENOUGH = 1.3, 0.75
"""Against its worth in the open: the most that a blow is hoped to have, and a fair shot's."""


def next_actions(view: State[World], figure: Figure) -> Iterator[Advice]:
    """The best first, and each action once."""
    given: set[Action[World]] = set()
    for advice in Plans(view, figure):
        if advice.action not in given:
            given.add(advice.action)
            yield advice


class Plans:
    """Scores are relative to standing still and doing nothing.

    What is dear to work out waits under the most that it could score, and seldom gets its turn.
    A plan that begins by spending points has the move or blow that they are for in `then`.
    """

    def __init__(self, view: State[World], figure: Figure, *, is_wide: bool = False) -> None:
        self._is_wide = is_wide
        self.maneuvers: dict[Action[World], Maneuver] = {}
        """Those that have been looked into."""
        self._view, self._world, self._figure = view, view.world, figure
        self._done = view.world.activation_of(figure)
        self._prices = useful_benefits(view.world, figure)
        self._queue: list[tuple[float, int, Advice | Callable[[], Iterable[Advice]]]] = []
        self._numbers = count()
        self._own = fighter_of(view.world, figure)
        self._onward = 0.0
        """The most that a move with no attack could gain."""

    def __iter__(self) -> Iterator[Advice]:
        world, figure, queue, last = self._world, self._figure, self._queue, math.inf
        attacks = attacks_of(world, figure)
        for attack in attacks:
            self._weigh_attack(attack, has_rivals=len(attacks) > 1)
        if "any-target" in self._prices:
            self._weigh_other_targets(attacks)
        if not cannot_move(world, figure):
            self._weigh_moves(attacks)
        self._put_off(0.0, self._standing)
        if offers := offered_actions(world, figure):
            # Points are spent only on a plan that beats all abilities, which need no second look.
            is_bent = self._done.bought and not (self._done.moved or self._done.attacks)
            self._put_off(_WORTH_A_USE if is_bent else math.inf, partial(self._abilities, offers))
        try:
            while queue:
                first = heappop(queue)[2]
                if isinstance(first, Advice):
                    last = min(last, first.score)
                    yield first if first.score == last else first._replace(score=last)
                else:
                    self._add(first())
        finally:
            queue.clear()  # What was put off refers back to this.

    def _standing(self) -> Iterator[Advice]:
        if not any((done := Done(self._figure.id)).objections(self._world)):
            yield Advice(done, 0.0, f"{self._figure.name} is best where it is.")

    def _abilities(self, offers: Iterable[Action[World]]) -> Iterator[Advice]:
        for advice in by_odds(self._view, self._figure.side, offers):
            # What comes first leaves the model about half of a run.
            more = self._onward / 2 if advice.score > _WORTH_A_USE else -_WORTH_A_USE
            yield advice._replace(score=advice.score + more)

    def _add(self, plans: Iterable[Advice]) -> None:
        for advice in plans:
            heappush(self._queue, (-advice.score, next(self._numbers), advice))

    def _put_off(self, most: float, plans: Callable[[], Iterable[Advice]]) -> None:
        heappush(self._queue, (-most, next(self._numbers), plans))

    @derived
    def _point(self) -> float:
        """Points are dear while many models have yet to act, and free if no one else needs them."""
        world, figure = self._world, self._figure
        waiting = [model.status for model in ready(world, figure.side)].count("standing")
        return 0.01 + 0.09 * min(2.0, waiting / max(1, points_for(world, figure)))

    def _cost_of(self, benefit: Benefit) -> float:
        return self._prices[benefit] * self._point

    def _weigh_attack(self, attack: Attack, *, has_rivals: bool) -> None:
        blow, blows = attack.blow(self._world), 1
        if not (attack.ranged or self._done.moved):
            blows = max(1, melee_attacks(self._world, self._figure) - self._done.attacks)
        why = f"Of the targets at hand, {blow.target.name} gives the most for the odds."
        plans = partial(self._striking, Advice(attack, EPSILON, why), blow, blows)
        rough = self._against(blow.target)
        worth = rough.shot if attack.ranged else blows * rough.blow
        if attack.ranged or has_rivals:
            self._put_off(
                worth * (1 if attack.ranged else _FLANKED) + EPSILON, partial(plans, exactly=True)
            )
        else:
            self._add(plans())

    def _striking(
        self, plan: Advice, blow: Blow, blows: float, *, exactly: bool = False
    ) -> Iterator[Advice]:
        """A plan with what its blows win, and the same when urged on."""
        may_urge = "attack" in self._prices
        if exactly:
            found = gains(self._world, blow, may_urge)
        else:
            found = open_gains(
                self._own, fighter_of(self._world, blow.target), False, blow.charging
            )
        won = found[-1] if "attack" in self._done.bought else found[0]
        yield Advice(plan.action, plan.score + blows * won, plan.why)
        if may_urge:
            score = plan.score + blows * found[-1] - self._cost_of("attack")
            why = f"+2 against {blow.target.name} is worth the points."
            yield Advice(Spend(self._figure.id, "attack"), score, why, plan.action)

    def _weigh_other_targets(self, attacks: Iterable[Attack]) -> None:
        world, figure = self._world, self._figure
        at_hand = {attack.target for attack in attacks}
        for enemy in enemies_in_sight(world, figure):
            if enemy.id not in at_hand:
                most = self._against(enemy).shot - self._cost_of("any-target")
                self._put_off(most, partial(self._other_target, enemy, most))

    def _other_target(self, enemy: Figure, most: float) -> Iterator[Advice]:
        world, figure, blow = self._world, self._figure, Blow(self._figure, enemy, ranged=True)
        if [reason.rule for reason in blow_objections(world, blow)] == [TARGETS.id]:
            score = min(most, gain(world, blow) - self._cost_of("any-target"))
            why = f"{enemy.name} is a better mark than the nearest two."
            shot = Attack(figure.id, enemy.id, ranged=True)
            yield Advice(Spend(figure.id, "any-target"), score, why, shot)

    def _weigh_moves(self, attacks: Sequence[Attack]) -> None:
        world, figure, done = self._world, self._figure, self._done
        if (attacks or done.attacks) and engaging(world, figure) and not self._might_withdraw():
            why = f"{figure.name} is wild, and goes for the nearest enemy."
            moves = partial(advance_moves, world, figure)
            self._put_off(-1.0, lambda: (Advice(move, -1.0, why) for move in moves()))
        elif self._is_wide:
            self._add(self._moves(False))
        elif attacks and not ("move" in self._prices or moves_freely(world, figure)):
            # It can still move afterward, so it looks around only if the attack is a poor one.
            self._put_off(self._best_in_reach(), partial(self._moves, True))
        else:
            has_shot = any(attack.ranged for attack in attacks) or (done.shot and self._shoots())
            self._add(self._moves(has_shot or bool(open_charges(world, figure))))

    def _shoots(self) -> bool:
        """Whether it would rather shoot at the nearest enemy than fight it."""
        enemies = enemies_by_gap(self._world, self._figure)
        return bool(enemies) and prefers_to_shoot(self._against(enemies[0][1]))

    def _against(self, enemy: Figure) -> Gains:
        return rough_gains(self._own, fighter_of(self._world, enemy))

    def _best_in_reach(self) -> float:
        """An attack as good as this is worth making from where the model stands."""
        speed, best = speed_of(self._world, self._figure), 0.0
        for gap, enemy in enemies_by_gap(self._world, self._figure)[:3]:
            blow, _, shot = self._against(enemy)
            best = max(best, blow * (gap <= 2 * speed), _GOOD_ENOUGH * shot)
        return best

    def _moves(self, is_at_hand: bool, may_spend: bool = True) -> Iterator[Advice]:
        world, figure = self._world, self._figure
        is_free = moves_freely(world, figure)
        may_be_free = may_spend and (is_free or "move" in self._prices)
        found = maneuvers(world, figure, may_be_free, is_at_hand, self._is_wide)
        to_free = self._cost_of("move") if may_be_free and not is_free else 0.0
        for prospect in found.prospects:
            fee = to_free * prospect.needs_command
            if type(prospect.move) is Charge:
                yield from self._maneuver(found, prospect, fee)
                continue
            self._put_off(prospect.score - fee, partial(self._maneuver, found, prospect, fee))
            if not prospect.spot[4]:
                self._onward = max(self._onward, prospect.score - fee)
        if is_at_hand:
            blow = 0.0 if self._done.attacks else self._best_in_reach()
            most = (onward := found.most_onward) + blow - EPSILON
            is_needless = may_be_free and (is_free or not onward)
            self._put_off(min(0, most) if is_needless else most, partial(self._moves, False, False))

    def _maneuver(self, found: Maneuvers, prospect: Prospect, fee: float) -> Iterable[Advice]:
        if (made := found.made(prospect)) is None:
            return ()
        self.maneuvers[made.move] = made
        plan = Advice(made.move, made.score, made.why)
        if made.blow and made.blow.charging:
            return self._striking(plan, made.blow, max(0.0, 1 - made.caught))
        if not fee:
            return [plan]
        spend = Spend(self._figure.id, "move")
        return [Advice(spend, made.score - fee, f"A point frees it. {made.why}", made.move)]

    def _might_withdraw(self) -> bool:
        """A free attack is worth risking only for a leader who matters, or a place to hold."""
        world, figure = self._world, self._figure
        if (figure.leader and world.victory.kill_leader) or world.held_by:
            return True
        return all(free_attack_refusals(world, enemy, figure) for enemy in engaging(world, figure))
