"""What one blow is likely to cost its target's side, by its exact odds."""

from collections.abc import Hashable
from typing import TypeAlias

from rulekeeper.engine.odds import TooMuchWorkError
from rulekeeper.games.saga.combat.modifiers import Blow
from rulekeeper.games.saga.combat.odds import Contest
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.values import Target
from rulekeeper.memo import Memo

Outcome: TypeAlias = tuple[float, float]
"""The loss, and the chance of a kill."""
_known: Memo[Hashable, Outcome] = Memo(50_000)


class Harm:
    """If its target guards with so many gems, unless told otherwise."""

    def __init__(self, world: World, blow: Blow, target: Target, guard: int = 0) -> None:
        self.blow, self.target, self._guard = blow, target, guard
        self.contest = Contest(world, blow, free_rerolls=False)

    def with_gems(self, gems: int) -> Outcome:
        try:
            key = self.target, (terms := self.contest.terms(gems, self._guard))
            if known := _known.get(key):
                return known
            outcome = self.target.outcome(self.contest.with_gems(gems, self._guard))
            return _known.keep(key, outcome) if terms else outcome
        except TooMuchWorkError:
            return self._roughly()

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
            return self._roughly()

    def _roughly(self) -> Outcome:
        return self.target.loss({round(self.target.plot.mean(self.blow.dice)): 1}), 0
