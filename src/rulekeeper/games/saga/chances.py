"""The exact odds of an attack, from its own steps."""

import dataclasses
from collections import defaultdict
from collections.abc import Hashable, Mapping
from types import MappingProxyType

from rulekeeper.engine.data import replace
from rulekeeper.engine.odds import Assume, Notes, Odds, odds
from rulekeeper.engine.rulings import Event, whole_total
from rulekeeper.engine.steps import Action, Ask, Step
from rulekeeper.games.saga.blows import (
    Blow,
    attack_dice,
    attack_modifiers,
    defense_dice,
)
from rulekeeper.games.saga.defense import Defend, Hit, Parry
from rulekeeper.games.saga.dice import pooled
from rulekeeper.games.saga.figures import Figure, Gems
from rulekeeper.games.saga.hands import hands
from rulekeeper.games.saga.throws import Rerolling, throw
from rulekeeper.games.saga.world import World

_ODDS_KEPT = 20_000
_known_odds: dict[Hashable, Mapping[int, float]] = {}


def damage_odds(
    world: World,
    blow: Blow,
    guard: int = 0,
    *,
    total: int | None = None,
    free_rerolls: bool = True,
) -> Mapping[int, float]:
    """The chance of each amount of damage, not capped by life, if the target guards so.

    Give `total` once the attack has been rolled. Nobody pays for a reroll; free ones go to the
    die that gains most. May raise `TooMuchWorkError`.
    """
    parry = throw(world, blow.target, pooled(defense_dice(world, blow, guard)), Parry(blow, 0))
    first: Step[World]
    if total is None:
        hit = Hit(blow, whole_total(attack_modifiers(world, blow)), guard=guard)
        first = roll = throw(world, blow.figure, pooled(attack_dice(world, blow)), hit)
        attack: Hashable = tuple(sorted(roll.pool)), roll.free, hit.modifier
    else:
        first, attack = Defend(blow, total, guard), total
    defense = tuple(sorted(parry.pool)), parry.free, world[blow.target].armor
    key = world.plot.dice, attack, defense, free_rerolls
    found = _known_odds.get(key)
    if found is None:
        if len(_known_odds) > _ODDS_KEPT:
            _known_odds.clear()
        found = _known_odds[key] = _damage_by(world, first, free_rerolls)
    return found


def forget() -> None:
    """For timing the odds from scratch."""
    _known_odds.clear()
    hands.cache_clear()


def _damage_by(world: World, first: Step[World], free_rerolls: bool) -> Mapping[int, float]:
    assume = UNTIL_DAMAGE if free_rerolls else dataclasses.replace(UNTIL_DAMAGE, answer=None)
    return MappingProxyType(first_damage(odds(_without_gems(world), first, assume=assume)))


def _without_gems(world: World) -> World:
    """So that nobody is asked about rerolls that he would not pay for."""
    spent = (replace(hero, gems=hero.gems.tiring(hero.gems.reserve)) for hero in world.heroes)
    return replace(world.with_figures(*spent), overlord=Gems())


def first_damage(found: Odds[World]) -> dict[int, float]:
    """The chance of each amount, in odds that were worked out `UNTIL_DAMAGE`."""
    spread: dict[int, float] = defaultdict(float)
    for (_, notes), chance in found.outcomes.items():
        spread[next((note for note in notes if isinstance(note, int)), 0)] += chance
    return dict(sorted(spread.items()))


def _taking_free_rerolls(world: World, question: Ask[World]) -> Action[World] | None:
    return question.best_free(world) if isinstance(question, Rerolling) else None


def _note_damage(notes: Notes, event: Event) -> Notes:
    return (int(event.amount),) if not notes and event.kind in ("damage", "unhurt") else notes


UNTIL_DAMAGE = Assume(_taking_free_rerolls, _note_damage, lambda _, notes: bool(notes))


def kill_chance(damage: Mapping[int, float], target: Figure) -> float:
    return min(1.0, sum(chance for amount, chance in damage.items() if amount >= target.life))
