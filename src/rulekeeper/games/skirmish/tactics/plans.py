"""The ways in which a model might spend the rest of its activation, each with its worth."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count

from rulekeeper.engine.data import derived
from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Action, State
from rulekeeper.games.skirmish.combat.attacks import Attack, open_attacks
from rulekeeper.games.skirmish.combat.modifiers import Blow, blow_objections, engaging
from rulekeeper.games.skirmish.model.world import Figure, World, melee_attacks
from rulekeeper.games.skirmish.movement.charge import Charge
from rulekeeper.games.skirmish.movement.move import advance_moves, cannot_move
from rulekeeper.games.skirmish.rulebook import TARGETS
from rulekeeper.games.skirmish.space.contact import free_attack_refusals
from rulekeeper.games.skirmish.space.sight import enemies_in_sight
from rulekeeper.games.skirmish.tactics.blows import gain, gains
from rulekeeper.games.skirmish.tactics.choices import by_odds
from rulekeeper.games.skirmish.tactics.lineup import fighter_of, rough_gains
from rulekeeper.games.skirmish.tactics.maneuvers import Maneuvers, Prospect, maneuvers
from rulekeeper.games.skirmish.turns.command import (
    Benefit,
    Spend,
    moves_freely,
    points_for,
    price_of,
)
from rulekeeper.games.skirmish.turns.menu import Done, offered_actions, useful_spends
from rulekeeper.games.skirmish.turns.sequence import ready
from rulekeeper.geometry.plane.tracks import EPSILON

_WORTH_A_USE = 0.05
"""An action that gains less is kept for later."""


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

    def __init__(self, view: State[World], figure: Figure) -> None:
        self._view, self._world, self._figure = view, view.world, figure
        self._done = view.world.activation_of(figure)
        self._spends = {spend.benefit for spend in useful_spends(view.world, figure)}
        self._queue: list[tuple[float, int, Advice | Callable[[], Iterable[Advice]]]] = []
        self._numbers = count()

    def __iter__(self) -> Iterator[Advice]:
        world, figure, queue = self._world, self._figure, self._queue
        attacks = open_attacks(world, figure)
        for attack in attacks:
            self._add(self._attack(attack))
        if "any-target" in self._spends:
            self._weigh_other_targets(attacks)
        onward = 0.0 if cannot_move(world, figure) else self._weigh_moves(bool(attacks))
        if not any(Done(figure.id).objections(world)):
            self._add([Advice(Done(figure.id), 0.0, f"{figure.name} is best where it is.")])
        for advice in by_odds(self._view, figure.side, offered_actions(world, figure)):
            # What comes first leaves the model about half of a run.
            more = onward / 2 if advice.score > _WORTH_A_USE else -_WORTH_A_USE
            self._add([advice._replace(score=advice.score + more)])
        while queue:
            first = heappop(queue)[2]
            if isinstance(first, Advice):
                yield first
            else:
                self._add(first())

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
        return price_of(self._world, self._figure, benefit) * self._point

    def _attack(self, attack: Attack) -> Iterator[Advice]:
        blow, blows = attack.blow(self._world), 1
        if not (attack.ranged or self._done.moved):
            blows = max(1, melee_attacks(self._world, self._figure) - self._done.attacks)
        why = f"Of the targets at hand, {blow.target.name} gives the most for the odds."
        return self._striking(Advice(attack, EPSILON, why), blow, blows)

    def _striking(self, plan: Advice, blow: Blow, blows: float) -> Iterator[Advice]:
        """A plan with what its blows win, and the same when urged on."""
        plain, *urged = gains(self._world, blow, "attack" in self._spends)
        yield Advice(plan.action, plan.score + blows * plain, plan.why)
        if urged:
            score = plan.score + blows * urged[0] - self._cost_of("attack")
            why = f"+2 against {blow.target.name} is worth the points."
            yield Advice(Spend(self._figure.id, "attack"), score, why, plan.action)

    def _weigh_other_targets(self, attacks: Iterable[Attack]) -> None:
        world, figure = self._world, self._figure
        own, at_hand = fighter_of(world, figure), {attack.target for attack in attacks}
        for enemy in enemies_in_sight(world, figure):
            if enemy.id not in at_hand:
                most = rough_gains(own, fighter_of(world, enemy)).shot - self._cost_of("any-target")
                self._put_off(most, partial(self._other_target, enemy, most))

    def _other_target(self, enemy: Figure, most: float) -> Iterator[Advice]:
        world, figure, blow = self._world, self._figure, Blow(self._figure, enemy, ranged=True)
        if [reason.rule for reason in blow_objections(world, blow)] == [TARGETS.id]:
            score = min(most, gain(world, blow) - self._cost_of("any-target"))
            why = f"{enemy.name} is a better mark than the nearest two."
            shot = Attack(figure.id, enemy.id, ranged=True)
            yield Advice(Spend(figure.id, "any-target"), score, why, shot)

    def _weigh_moves(self, can_attack_here: bool) -> float:
        """Returns the most that a move with no attack could gain."""
        world, figure = self._world, self._figure
        fights = (can_attack_here or self._done.attacks) and engaging(world, figure)
        if fights and not self._might_withdraw():
            why = f"{figure.name} is wild, and goes for the nearest enemy."
            self._put_off(
                -1.0, lambda: (Advice(m, -1.0, why) for m in advance_moves(world, figure))
            )
            return 0.0
        is_free, onward = moves_freely(world, figure), 0.0
        found = maneuvers(world, figure, is_free or "move" in self._spends)
        for prospect in found.prospects:
            fee = self._cost_of("move") if prospect.needs_command and not is_free else 0.0
            if isinstance(prospect.move, Charge):
                self._add(self._maneuver(found, prospect, fee))
                continue
            self._put_off(prospect.score - fee, partial(self._maneuver, found, prospect, fee))
            onward = onward if prospect.spot[4] else max(onward, prospect.score - fee)
        return onward

    def _maneuver(self, found: Maneuvers, prospect: Prospect, fee: float) -> Iterable[Advice]:
        if (made := found.made(prospect)) is None:
            return ()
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
