"""What one blow is likely to cost its target's side, by its exact odds."""

from rulekeeper.engine.odds import TooMuchWorkError
from rulekeeper.games.saga.combat.modifiers import Blow
from rulekeeper.games.saga.combat.odds import Contest
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.values import Target


class Harm:
    """If its target guards with so many gems."""

    def __init__(self, world: World, blow: Blow, target: Target, guard: int = 0) -> None:
        self.blow, self.target = blow, target
        self.contest = Contest(world, blow, guard, free_rerolls=False)

    def expected(self, total: int | None = None, gems: int = 0) -> tuple[float, float]:
        """The loss and the chance of a kill: at a total, or else with these or the blow's gems."""
        try:
            if total is None:
                return self.target.outcome(self.contest.with_gems(gems or self.blow.gems))
            return self.target.outcome(self.contest.at_total(total))
        except TooMuchWorkError:
            return self.target.loss({round(self.target.plot.mean(self.blow.dice)): 1}), 0
