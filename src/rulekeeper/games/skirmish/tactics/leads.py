"""How a side stands, in ratios and shares that mean the same on any table."""

import math

from msgspec import Struct

from rulekeeper.games.skirmish.combat.damage import MORALE_DC
from rulekeeper.games.skirmish.model.world import Figure, Model, Weapon, World, other
from rulekeeper.games.skirmish.tactics.own_goals import progress
from rulekeeper.games.skirmish.tactics.values import BODY, condition
from rulekeeper.games.skirmish.turns.victory import holder
from rulekeeper.memo import memo

_USUAL_ARMOR, _USUAL_ATTACK = 15, 4
_A_LITTLE = 0.02
"""Of both sides' sum. It is added to each, so that a ratio stays finite."""
_STEADY = ("fearless", "undead", "construct")
"""Who takes no test of morale."""
_CLOCK, _A_CLEAR_SCORE = 0.55, 0.12
"""How much less the score counts for each round still to come; and a share of all the points."""


class Force(Struct, frozen=True, gc=False):
    """Of one model, or summed over a side's."""

    worth: float = 0
    might: float = 0
    """For each, the root of its damage in a round times the attacks that it takes to fell it."""
    nerve: float = 0
    """Those attacks, as far as it is likely to stay for them."""
    leaders: float = 0
    command: float = 0
    lost: float = 0
    cost: float = 0
    to_act: float = 0
    """The damage to come in this round."""


def _hits(needs: float) -> float:
    return min(0.95, max(0.05, (21 - needs) / 20))


def _damage(weapon: Weapon | None) -> float:
    return weapon.attacks * weapon.damage * _hits(_USUAL_ARMOR - weapon.attack) if weapon else 0


@memo(256)
def _card(card: Model) -> tuple[float, float, float]:
    """Its damage in a round, the chance that it is hit, and the chance that it keeps its nerve."""
    is_steady = any(trait in card.traits for trait in _STEADY)
    stays = 1 if is_steady else _hits(MORALE_DC - card.save)
    return max(_damage(card.melee), _damage(card.ranged)), _hits(card.armor - _USUAL_ATTACK), stays


@memo(2048)
def _alone(figure: Figure) -> Force:
    card, is_lost = figure.model, figure.lost
    blows, is_hit, stays = _card(card)
    fights = (0.4 if figure.routing else 1) * (figure.status in ("standing", "waiting"))
    endurance = 0 if is_lost else (max(0, figure.health) + 0.5) / is_hit
    return Force(
        condition(figure) * (card.cost + BODY),
        fights * math.sqrt(blows * endurance),
        fights * endurance * (1 if figure.shaken else stays),
        endurance * figure.leader,
        fights * card.command,
        card.cost * is_lost,
        card.cost,
        fights * blows,
    )


def _of(world: World, side: str) -> Force:
    worth = might = nerve = leaders = command = lost = cost = to_act = 0.0
    acted, acting = set(world.acted), world.activation
    if acting and not (acting.attacks or acting.shot or acting.spent):
        acted.discard(acting.figure)
    for figure in world.figures:
        if figure.side == side:
            one = _alone(figure)
            worth += one.worth
            might += one.might
            nerve += one.nerve
            leaders += one.leaders
            command += one.command
            lost += one.lost
            cost += one.cost
            if figure.id not in acted:
                to_act += one.to_act
    return Force(worth, might, nerve, leaders, command, lost, cost, to_act)


def _ratio(ours: float, theirs: float) -> float:
    little = _A_LITTLE * (ours + theirs)
    return math.log((ours + little) / (theirs + little)) if little else 0.0


def _share(ours: float, theirs: float, a_little: float) -> float:
    return (ours - theirs) / (ours + theirs + a_little)


def leads(world: World, side: str) -> dict[str, float]:
    ours, theirs, victory = _of(world, side), _of(world, other(side)), world.victory
    # As the last round nears, points destroyed take the place of strength.
    clock = _CLOCK ** max(0, victory.rounds - world.round)
    scored = (theirs.lost - ours.lost) / (ours.cost + theirs.cost or 1)
    might = (1 - clock) * _ratio(ours.might, theirs.might)
    held = 0.0
    if victory.hold and (holding := holder(world)):
        held = ((world.held_by.count(holding) + 0.85) / victory.hold.rounds) ** 2
        held *= 1 if holding == side else -1
    return {
        "worth": (1 - clock) * _ratio(ours.worth, theirs.worth),
        "might": 0 if victory.kill_leader else might,
        "might_around_leaders": might if victory.kill_leader else 0,
        "nerve": (1 - clock) * _ratio(ours.nerve, theirs.nerve),
        "leaders": _ratio(ours.leaders, theirs.leaders) if victory.kill_leader else 0,
        "command": (1 - clock) * _share(ours.command, theirs.command, 2),
        "to_act": _share(ours.to_act, theirs.to_act, 1),
        "scored": clock * math.tanh(scored / _A_CLEAR_SCORE),
        "held": held,
        "own_goal": progress(world, side),
    }
