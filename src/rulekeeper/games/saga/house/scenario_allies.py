"""Allies belong to the heroes that the scenario names."""

from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.words import listed
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import HOUSE_SOURCE
from rulekeeper.games.saga.turns.gems import right_to_command
from rulekeeper.memo import memo

rule = HouseRule(
    game="saga",
    id="scenario-allies",
    title="Scenario allies",
    summary="Heroes activate the allies assigned to them, without Leadership.",
    source=HOUSE_SOURCE,
    text=(
        "Each scenario assigns its allies to heroes, who then need no Leadership to activate them."
    ),
    readings=(
        "Allies leave when no hero who may activate them is alive.",
        "An assigned ally answers only to its own heroes. One that is assigned to nobody answers "
        "to Leadership, as in the base game.",
    ),
)


@rule.replaces(right_to_command)
def as_assigned(world: World, hero: Figure, ally: Figure) -> tuple[bool, Reason]:
    if not ally.assigned_to:
        return right_to_command.base(world, hero, ally)
    names = (hero.name,) if ally.assigned_to == (hero.id,) else map(world.name, ally.assigned_to)
    return hero.id in ally.assigned_to, _assignment(ally.name, *names)


@memo(256)
def _assignment(ally: str, *heroes: str) -> Reason:
    return rule.says(f"{ally} is assigned to {listed(heroes)}.")
