"""How a side stands, in ratios and shares that mean the same on any table."""

import math
from typing import NamedTuple

from rulekeeper.games.skirmish.model.world import Figure, Weapon, World, other
from rulekeeper.games.skirmish.tactics.own_goals import progress
from rulekeeper.games.skirmish.tactics.values import condition
from rulekeeper.games.skirmish.turns.victory import holder
from rulekeeper.memo import memo

_USUAL_ARMOR, _USUAL_ATTACK = 15, 4
_A_LITTLE = 0.02
"""Of both sides' sum. It is added to each, so that a ratio stays finite."""


class Force(NamedTuple):
    """Sums over models."""

    worth: float = 0
    blows: float = 0
    """The damage that they do in a round."""
    endurance: float = 0
    """The attacks that it takes to fell them."""
    leaders: float = 0
    command: float = 0
    lost: float = 0
    cost: float = 0


def _hits(needs: float) -> float:
    return min(0.95, max(0.05, (21 - needs) / 20))


def _damage(weapon: Weapon | None) -> float:
    return weapon.attacks * weapon.damage * _hits(_USUAL_ARMOR - weapon.attack) if weapon else 0


@memo(2048)
def _force(figure: Figure) -> Force:
    card, share = figure.model, condition(figure)
    fights = (0.4 if figure.routing else 1) * (figure.status in ("standing", "waiting"))
    endurance = (figure.health + 0.5) / _hits(card.armor - _USUAL_ATTACK) * (not figure.lost)
    return Force(
        share * (card.cost + 2),
        fights * max(_damage(card.melee), 1.5 * _damage(card.ranged)),
        fights * endurance,
        endurance * figure.leader,
        fights * card.command,
        card.cost * figure.lost,
        card.cost,
    )


def _of(world: World, side: str) -> Force:
    return Force(*map(sum, zip(*[_force(f) for f in world.figures if f.side == side], strict=True)))


def _ratio(ours: float, theirs: float) -> float:
    little = _A_LITTLE * (ours + theirs)
    return math.log((ours + little) / (theirs + little)) if little else 0.0


def leads(world: World, side: str) -> dict[str, float]:
    ours, theirs, victory = _of(world, side), _of(world, other(side)), world.victory
    # As the last round nears, points destroyed take the place of strength.
    clock = 0.7 ** max(0, victory.rounds - world.round)
    scored = (theirs.lost - ours.lost) / (ours.cost + theirs.cost or 1)
    fight = _ratio(ours.blows, theirs.blows) + _ratio(ours.endurance, theirs.endurance)
    held = 0.0
    if victory.hold and (holding := holder(world)):
        held = (world.held_by.count(holding) + 0.5) / victory.hold.rounds
        held *= 1 if holding == side else -1
    return {
        "worth": (1 - clock) * _ratio(ours.worth, theirs.worth),
        "fight": (1 - clock) * fight,
        "leaders": victory.kill_leader * _ratio(ours.leaders, theirs.leaders),
        "command": (1 - clock)
        * (ours.command - theirs.command)
        / (ours.command + theirs.command + 2),
        "scored": clock * math.tanh(10 * scored),
        "goal": held * abs(held) + progress(world, side),
    }
