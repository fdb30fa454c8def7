"""What a bot makes of one position. The planner has a keener kind of its own."""

from rulekeeper.games.saga.combat.modifiers import Blow
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.goals import GoalTask, errand
from rulekeeper.games.saga.tactics.harm import Harm
from rulekeeper.games.saga.tactics.lasting import places_differ
from rulekeeper.games.saga.tactics.values import (
    USUAL_GEMS,
    Prices,
    Target,
    is_quarry,
    target_of,
    usual_prices,
)
from rulekeeper.games.saga.turns.gems import funds
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.memo import memo

_EXPOSURE = {"hero": 0.12, "ally": 0.05, "unit": 0.0}
QUARRY_EXPOSURE = 1.2
"""What standing in an enemy's zone costs, for each enemy."""


@memo(16)
def _targets_of(plot: Plot, *figures: Figure) -> tuple[Target, ...]:
    """Most actions leave the enemy as it was."""
    return tuple([target_of(plot, figure) for figure in figures])


class Appraisal:
    """The tactician's: by fixed rates, with no thought of the enemy's next turn."""

    def __init__(self, world: World) -> None:
        self.world, self.usual_gems = world, USUAL_GEMS
        self.minds_places = places_differ(world.rules, world.board)

    def target(self, figure: Figure) -> Target:
        return target_of(self.world.plot, figure)

    def targets(self, figure: Figure) -> tuple[Target, ...]:
        """Its enemies, in their order."""
        return _targets_of(self.world.plot, *self.world.enemies(figure))

    def prices(self, figure: Figure | None, guarding: bool = False) -> Prices:
        """With no figure, the Overlord's."""
        return usual_prices(self.world, figure, guarding)

    def likely_guard(self, figure: Figure) -> int:
        """The Overlord guards figures that matter. A hero's guard costs him what it saves."""
        matters = figure.profile.life > 1 and not figure.is_hero
        return int(matters and funds(self.world, figure, "guard") > 0)

    def harm(self, blow: Blow, guard: int | None = None) -> Harm:
        """Against this guard, or else the one that is to be expected."""
        figure = self.world[blow.target]
        gems = self.likely_guard(figure) if guard is None else guard
        return Harm(self.world, blow, self.target(figure), gems)

    def lock_factor(self) -> float:
        """Of the worth of opening what a goal may turn on."""
        return 1

    def ward_factor(self, figure: Figure) -> float:
        """Of the worth of more armor."""
        return 1

    def errand(self, figure: Figure) -> GoalTask:
        return errand(self.world, figure)

    def exposure(self, figure: Figure, at: Point, zone: str) -> float:
        """What it risks by standing somewhere. Never under 0."""
        world, foes = self.world, 0
        each = QUARRY_EXPOSURE if is_quarry(world, figure) else _EXPOSURE[figure.profile.kind]
        for other in world.within(zone) if each else ():
            foes += other.side != figure.side
        return each * foes
