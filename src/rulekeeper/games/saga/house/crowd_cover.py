"""Clause (i): shooting into a crowd."""

from collections.abc import Iterable

from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.words import several
from rulekeeper.games.saga.combat.modifiers import Blow, cover_dice
from rulekeeper.games.saga.model.dice import ORANGE, YELLOW, Dice, given
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import HOUSE_SOURCE

rule = HouseRule(
    game="saga",
    id="crowd-cover",
    title="Crowd cover",
    summary="A target among the shooter's friends, in another zone, gets a passive die.",
    source=f"{HOUSE_SOURCE} Clause (i).",
    text=(
        "Shooting into another zone that also holds friends of the shooter gives the target "
        "passive dice: {dice} yellow if the shooter's foes there outnumber his friends, otherwise "
        "{dice} orange. It never applies within the shooter's own zone. Hindrance applies there as "
        "usual; Elite Shooter ignores hindrance, not this die."
    ),
    readings=(
        "The target counts as a foe, and the die adds to the one for cover.",
        "A spell is not a shot.",
    ),
)
DICE = rule.setting("dice", 1, "Passive dice given", low=1, high=4)


@rule.adds(cover_dice)
def friends_in_the_way(world: World, blow: Blow) -> Iterable[Dice]:
    shooter, target = world[blow.figure], world[blow.target]
    crowd = world.within(target.zone) if shooter.zone != target.zone else ()
    if not (friends := [figure.side for figure in crowd].count(shooter.side)):
        return ()
    foes = len(crowd) - friends
    why = f"A crowd of {several(friends, 'friend')} and {several(foes, 'foe')}"
    return (given(rule, (YELLOW if foes > friends else ORANGE,) * DICE.whole(world), why),)
