"""What a model's actions do to an enemy, as a trial battle takes it: read from their odds."""

import math
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.estimates import ROUGHLY
from rulekeeper.engine.odds import TooMuchWorkError, odds
from rulekeeper.games.skirmish.abilities.actions import Available, actions_of
from rulekeeper.games.skirmish.combat.attacks import attack
from rulekeeper.games.skirmish.combat.modifiers import blow_objections
from rulekeeper.games.skirmish.model.world import Figure, World, other
from rulekeeper.games.skirmish.tactics.lineup import Fighter, face_to_face
from rulekeeper.games.skirmish.tactics.planning.field import MOST_SPELLS
from rulekeeper.games.skirmish.tactics.planning.hazards import harm_to
from rulekeeper.memo import memo
from rulekeeper.own_rules.actions import Use
from rulekeeper.own_rules.book import Context, book_of

ANY_NUMBER = 99
_SURE = 0
"""What a throw needs that misses only on a natural 1."""


class Spell(NamedTuple):
    rule: str
    action: str
    carries: float
    splash: float


def _harmful(world: World, figure: Figure) -> list[Available]:
    """Those that may be aimed at an enemy in place of an attack."""
    return [
        each
        for each in actions_of(world, figure)
        if each.action.cost == "action" and each.action.target
        if each.action.target.side != "friend"
    ][:MOST_SPELLS]


def uses_left(world: World, figure: Figure) -> list[int]:
    left = [ANY_NUMBER if each.left is None else each.left for each in _harmful(world, figure)]
    return left + [0] * (MOST_SPELLS - len(left))


@memo(1024)
def spells_of(caster: Fighter) -> list[Spell]:
    world, found = caster.alone, []
    for rule, action, _ in _harmful(world, caster.figure):
        context = Context(book_of(world.rules), world, rule, caster.figure)
        around = (effect.get("each") for effect in action.then if effect.verb == "each")
        splash = next((f.within for f in around if f.around == "other" and f.within), "0")
        within = action.target and action.target.within
        carries = context.amount(within) if within else math.inf
        found.append(Spell(rule.id, action.id, carries, context.amount(splash)))
    return found


def throw_for(caster: Fighter, target: Fighter, spell: Spell) -> tuple[float, float, float]:
    """As a row of `throws`. Where it neither hurts nor routs, it never lands."""
    victim = replace(target.figure, id="?", side=other(caster.figure.side))
    table, _ = face_to_face(caster.alone, caster.figure, victim, spell.carries)
    use = Use(caster.figure.id, spell.rule, spell.action, victim.id)
    if any(use.objections(table)):
        return _SURE, 0, 0
    try:
        harm = harm_to(victim, odds(table, use.effects(table), assume=ROUGHLY))
    except TooMuchWorkError:
        return _SURE, 0, 0
    return _SURE, harm.damage, harm.hurts / 0.95


@memo(1024)
def shots_left(shooter: Fighter, target: Fighter) -> int:
    """Some rules forbid a second shot."""
    if not shooter.figure.model.ranged:
        return 0
    table, blow = face_to_face(shooter.alone, shooter.figure, target.figure, shooter.range)
    if blow_objections.first(table, blow):
        return 0
    try:
        (after, _), *_ = odds(table, *attack(table, blow), assume=ROUGHLY).outcomes
    except (TooMuchWorkError, ValueError):
        return ANY_NUMBER
    again = replace(blow.attacker, counts=after.figures[0].counts)
    is_spent = blow_objections.first(table.with_figure(again), blow._replace(attacker=again))
    return 1 if is_spent else ANY_NUMBER
