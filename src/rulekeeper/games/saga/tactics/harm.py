"""What one blow is likely to cost its target's side, by its exact odds."""

from collections.abc import Hashable
from typing import TypeAlias

from rulekeeper.engine.data import replace
from rulekeeper.engine.odds import TooMuchWorkError
from rulekeeper.engine.rulings import whole_total
from rulekeeper.games.saga.combat.modifiers import (
    Blow,
    attack_dice,
    attack_modifiers,
    defense_dice,
    fixed_defense,
)
from rulekeeper.games.saga.combat.odds import Contest
from rulekeeper.games.saga.model.dice import Pool, pooled
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.values import Target, dice_damage
from rulekeeper.memo import Memo

Outcome: TypeAlias = tuple[float, float]
"""The loss, and the chance of a kill."""
BUDGET = 1000
"""The most inputs that are tried for one blow's triggers."""
_known: Memo[Hashable, Outcome] = Memo(50_000)


class Harm:
    """If its target guards with so many gems, unless told otherwise."""

    def __init__(self, world: World, blow: Blow, target: Target, guard: int = 0) -> None:
        self._world, self.blow, self.target, self._guard = world, blow, target, guard
        self.contest = Contest(world, blow, free_rerolls=False, budget=BUDGET)

    def with_gems(self, gems: int) -> Outcome:
        try:
            key = self.target, (terms := self.contest.terms(gems, self._guard))
            if known := _known.get(key):
                return known
            outcome = self.target.outcome(self.contest.with_gems(gems, self._guard))
            return _known.keep(key, outcome) if terms else outcome
        except TooMuchWorkError:
            blow = replace(self.blow, gems=gems)
            change = whole_total(attack_modifiers(self._world, blow))
            return self._by_dice_alone(pooled(attack_dice(self._world, blow)), change, self._guard)

    def at_total(self, total: int) -> Outcome:
        return self.guarded(total, self._guard)

    def guarded(self, total: int, guard: int) -> Outcome:
        try:
            if self.contest.has_triggers:
                return self.target.outcome(self.contest.at_total(total, guard))
            key = self.target, self.contest.defense(guard), total
            return _known.get(key) or _known.keep(
                key, self.target.outcome(self.contest.at_total(total, guard))
            )
        except TooMuchWorkError:
            return self._by_dice_alone((), total, guard)

    def _by_dice_alone(self, attack: Pool, bonus: int, guard: int) -> Outcome:
        """Where the exact odds are too much work. It leaves out triggers and rerolls."""
        world, blow = self._world, self.blow
        defense, fixed = pooled(defense_dice(world, blow, guard)), fixed_defense(world, blow)
        return self.target.outcome(dice_damage(self.target.plot, attack, defense, bonus - fixed))
