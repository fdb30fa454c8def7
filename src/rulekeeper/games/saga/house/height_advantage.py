"""Clause (g): shooting from a higher surface."""

from rulekeeper.engine.rules import BaseWorld, HouseRule, Rules
from rulekeeper.games.saga.combat.modifiers import elevation_dice
from rulekeeper.games.saga.model.board import apart
from rulekeeper.games.saga.model.dice import YELLOW, Dice, given
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import HOUSE_SOURCE
from rulekeeper.memo import memo

rule = HouseRule(
    game="saga",
    id="height-advantage",
    title="Height advantage",
    summary="A shot from a surface at least {height} higher gains {dice} yellow.",
    source=f"{HOUSE_SOURCE} Clause (g).",
    needs=("terrain-3d",),
    text=(
        "A ranged attack gains {dice} yellow when the attacker's surface is at least {height} "
        "higher than the target's, in the same zone too. It replaces the flat board's elevation "
        "die."
    ),
    readings=("A spell is not a ranged attack.",),
)
HEIGHT = rule.setting("height", 2, "How much higher it takes", low=0.5, high=12, step=0.5)
DICE = rule.setting("dice", 1, "Yellow dice gained", low=1, high=4)


@rule.replaces(elevation_dice)
def from_a_higher_surface(world: World, shooter: Figure, target: Figure) -> tuple[Dice, ...]:
    level_at = world.board.layout.level_at
    if not (high := level_at(shooter.at)) or high <= (low := level_at(target.at)):
        return ()
    return _from_above(world.rules, shooter.name, high, low)


@memo(256)
def _from_above(rules: Rules, shooter: str, high: float, low: float) -> tuple[Dice, ...]:
    table, higher = BaseWorld(rules), apart(high, low)
    if higher < HEIGHT(table):
        return ()
    return (given(rule, (YELLOW,) * DICE.whole(table), f"{shooter} is {higher:g} higher"),)
