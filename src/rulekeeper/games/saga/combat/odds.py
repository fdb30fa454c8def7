"""The exact odds of an attack, from its own steps."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Hashable, Mapping
from types import MappingProxyType
from typing import Any, TypeAlias

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import (
    after_hit,
    after_miss,
    attack_steps,
    before_attack,
    before_death,
    before_wound,
    on_wound,
)
from rulekeeper.engine.moments import after_roll, before_roll
from rulekeeper.engine.odds import BUDGET, Assume, Notes, Odds, TooMuchWorkError, odds
from rulekeeper.engine.rules import BaseWorld, Hook, Rules
from rulekeeper.engine.rulings import Event, Face, whole_total
from rulekeeper.engine.steps import Action, Ask, Do, Play, Step
from rulekeeper.games.saga.combat.modifiers import (
    Blow,
    attack_dice,
    attack_modifiers,
    fixed_defense,
    gem_die,
    guard_dice,
    passive_dice,
)
from rulekeeper.games.saga.combat.pool_odds import hands
from rulekeeper.games.saga.combat.resolve import Defend, Hit, Parry, after_surviving
from rulekeeper.games.saga.combat.rolls import Purpose, Rerolling, throw
from rulekeeper.games.saga.model.dice import Pool, pooled
from rulekeeper.games.saga.model.figures import Figure, Gems
from rulekeeper.games.saga.model.world import World
from rulekeeper.memo import Memo, memo
from rulekeeper.own_rules.book import book_of, effects_in, effects_of

Spread: TypeAlias = Mapping[int, float]
"""The chance of each amount."""
_Defense: TypeAlias = tuple[Hashable, Hashable, int]
"""The game's dice, those that are rolled, and the fixed defense."""

_BUDGET = BUDGET // 10
"""For the attack's roll, and for the defense against each of its totals."""
_known: Memo[Hashable, Spread] = Memo(20_000)


class _Totalling(Hit):
    """An attack's roll that stops at its total, so that each total is defended against once."""

    def reads_faces(self, world: World) -> bool:
        return False

    def settle(self, play: Play[World], faces: tuple[Face, ...]) -> None:
        play.tell(Event("total", "", amount=self.total(faces)))


def damage_odds(
    world: World,
    blow: Blow,
    guard: int = 0,
    *,
    total: int | None = None,
    free_rerolls: bool = True,
) -> Spread:
    """The chance of each amount of damage, not capped by life, if the target guards so.

    Give `total` once the attack has been rolled. Nobody pays for a reroll; free ones go to the
    die that gains most. May raise `TooMuchWorkError`.
    """
    contest = Contest(world, blow, free_rerolls)
    return contest.with_gems(blow.gems, guard) if total is None else contest.at_total(total, guard)


class Contest:
    """A blow's dice and terms, gathered once for its odds with any gems, guard or total.

    A bot weighs dozens of blows for one decision, so it gives their triggers a smaller `budget`.
    """

    def __init__(self, world: World, blow: Blow, free_rerolls: bool, budget: int = _BUDGET) -> None:
        if blow.rider:
            blow = replace(blow, rider=None)
        self._world, self._blow, self._free_rerolls = world, blow, free_rerolls
        self._budget = budget
        self.has_triggers = bool(watched_moments(world.rules)) and _has_triggers(world, blow)
        self._attack: tuple[Pool, _Totalling] | None = None
        self._defenses: dict[int, _Defense] = {}
        if not self.has_triggers:
            self._passive = pooled(passive_dice(world, blow))
            self._fixed = fixed_defense(world, blow)

    def defense(self, guard: int) -> _Defense:
        """Where there are no triggers, all that the damage at a total turns on."""
        if guard not in self._defenses:
            world, blow, pool = self._world, self._blow, self._passive
            if guard:
                pool = pooled(guard_dice(world, blow, guard)) + pool
            dice = self._dice(blow.guard if guard else blow.target, pool, Parry(blow, 0))
            self._defenses[guard] = world.plot.dice_only, dice, self._fixed
        return self._defenses[guard]

    def terms(self, gems: int, guard: int) -> Hashable:
        """All that `with_gems` turns on, or None where its dice and modifiers do not tell."""
        if self.has_triggers or (gems != self._blow.gems and reads_gems(self._world.rules)):
            return None
        return self._attack_with(gems)[0], self.defense(guard)

    def _dice(self, figure: str, pool: Pool, purpose: Purpose) -> Hashable:
        """All of a roll that its odds turn on."""
        free = self._free_rerolls and throw(self._world, figure, pool, purpose).free
        return (_in_order(pool), free) if free else _in_order(pool)

    def _through(self, first: Step[World], key: Hashable) -> Spread:
        assume = _WITH_FREE_REROLLS if self._free_rerolls else _WITHOUT
        return _kept(key, first_amount(odds(_penniless(self._world), first, assume=assume)))

    def _with_triggers(self, guard: int, total: int | None) -> Spread:
        spread = _whole_attack(
            self._world, self._blow, guard, total, self._free_rerolls, self._budget
        )
        if spread is None:
            raise TooMuchWorkError
        return spread

    def at_total(self, total: int, guard: int) -> Spread:
        if self.has_triggers:
            return self._with_triggers(guard, total)
        plot, dice, fixed = self.defense(guard)
        # Armor only takes from the total, unless rules have brought it under 0.
        key = plot, dice, max(0, total - max(0, fixed)), min(0, fixed)
        return _known.get(key) or self._through(Defend(self._blow, total, guard), key)

    def with_gems(self, gems: int, guard: int) -> Spread:
        """At least the blow's own."""
        world, blow = self._world, self._blow
        if (key := self.terms(gems, guard)) is None:
            if gems == blow.gems:
                return self._with_triggers(guard, None)
            other = Contest(world, replace(blow, gems=gems), self._free_rerolls, self._budget)
            return other.with_gems(gems, guard)
        if known := _known.get(key):
            return known
        spread: dict[int, float] = defaultdict(float)
        for total, chance in self.totals(gems).items():
            for damage, p in self.at_total(total, guard).items():
                spread[damage] += chance * p
        return _kept(key, spread)

    def totals(self, gems: int) -> Spread:
        """Of the attack's roll, triggers aside."""
        key, pool, hit = self._attack_with(gems)
        if known := _known.get(key):
            return known
        roll = throw(self._world, self._blow.figure, pool, hit)
        return self._through(roll if self._free_rerolls else replace(roll, free=()), key)

    def _attack_with(self, gems: int) -> tuple[Hashable, Pool, Hit]:
        world, blow = self._world, self._blow
        if self._attack is None:
            modifier = whole_total(attack_modifiers(world, blow))
            self._attack = pooled(attack_dice(world, blow)), _Totalling(blow, modifier)
        pool, hit = self._attack
        if gems != blow.gems:
            pool += (gem_die(world[blow.figure].profile, blow),) * (gems - blow.gems)
        key = world.plot.dice_only, self._dice(blow.figure, pool, hit), hit.modifier
        return key, pool, hit


@memo(64)
def reads_gems(rules: Rules) -> bool:
    """If not, one more gem is one more die and changes nothing else."""
    return rules.has_plugins or any(".gems" in str(rule.modifiers) for rule in rules.own)


_MOMENTS = (
    before_attack,
    before_roll,
    after_roll,
    before_wound,
    on_wound,
    before_death,
    after_hit,
    after_miss,
    after_surviving,
)


_AFTERWARD = {"hits", "is-hit", "misses", "is-missed", "wounds", "is-wounded", "survives"}
_HARMLESS = {
    *("heal", "mend", "ward", "recover", "tire", "share", "give", "take", "set", "count", "say"),
    *("then", "roll", "test", "may", "choose", "pick", "each"),
}
"""Once a blow has landed, triggers with no other verbs cannot add to its damage."""


def _has_triggers(world: World, blow: Blow) -> bool:
    """If not, the dice and the fixed defense are all that count, and the first damage is all."""
    for hook in watched_moments(world.rules):
        if hook.concerns(world, world.find(blow.figure), world[blow.target], world[blow.guard]):
            return True
    return False


@memo(64)
def watched_moments(rules: Rules) -> list[Hook[Any, Any, Any]]:
    """Those that a plugin or an own rule uses. Ours never change a blow's damage to its target."""
    vocabulary = book_of(rules).vocabulary
    words = {trigger.when for rule in rules.own for trigger in rule.triggers}
    effects = (effects_in(trigger.then) for rule in rules.own for trigger in rule.triggers)
    if all(effect.verb in _HARMLESS for some in effects for effect in some):
        words -= _AFTERWARD
    words |= {vocabulary.moments[word].rerolls for word in words}
    words |= {effect.get("until") for rule in rules.own for effect in effects_of(rule)}
    own = [part.hook for part in vocabulary.parts if not words.isdisjoint(part.words)]
    nobody: Any = BaseWorld(rules)
    return [hook for hook in _MOMENTS if hook in own or hook.concerns(nobody)]


class _Guarded(_Totalling):
    """An attack whose target guards with so many gems, and is not asked."""

    guard: int = 0

    def settle(self, play: Play[World], faces: tuple[Face, ...]) -> None:
        play.then(Defend(self.blow, self.total(faces), self.guard))


class _GuardedStrike(Do[World]):
    blow: Blow
    guard: int

    def run(self, play: Play[World]) -> None:
        world, blow = play.world, self.blow
        if world[blow.target].alive and (not blow.figure or blow.dying or world[blow.figure].alive):
            hit = _Guarded(blow, whole_total(attack_modifiers(world, blow)), guard=self.guard)
            play.then(throw(world, blow.figure, pooled(attack_dice(world, blow)), hit))


@memo(512)
def _whole_attack(
    world: World, blow: Blow, guard: int, total: int | None, free_rerolls: bool, budget: int
) -> Spread | None:
    """All that the target takes by the end of the action. At least its life means that it dies.

    Too much work gives None, so that it is remembered too.
    """

    def add_damage(notes: Notes, event: Event) -> Notes:
        is_damage = event.kind == "damage" and event.figure == blow.target
        return (sum(notes, int(event.amount)),) if is_damage else notes  # type: ignore[arg-type]

    target, attacker = world[blow.target], world.find(blow.figure)
    first: Step[World] = (
        _GuardedStrike(blow, guard) if total is None else Defend(blow, total, guard)
    )
    ahead = attack_steps(world, attacker, target, blow, first) if attacker and total is None else ()
    assume = Assume(_taking_free_rerolls if free_rerolls else None, add_damage, budget=budget)
    try:
        outcomes = odds(_penniless(world), *ahead or (first,), assume=assume).outcomes
    except TooMuchWorkError:
        return None
    spread: dict[int, float] = defaultdict(float)
    for (after, notes), chance in outcomes.items():
        damage = next((note for note in notes if isinstance(note, int)), 0)
        spread[
            min(damage, target.life - 1) if after[target.id].alive else max(damage, target.life)
        ] += chance
    return MappingProxyType(dict(sorted(spread.items())))


def _penniless(world: World) -> World:
    """So that nobody is asked about rerolls that he would not pay for."""
    spent = (replace(hero, gems=hero.gems.tiring(hero.gems.reserve)) for hero in world.heroes)
    return replace(world.with_figures(*spent), overlord=Gems())


@memo(4096)
def _in_order(pool: Pool) -> str:
    return " ".join(sorted(pool))


def _kept(key: Hashable, spread: dict[int, float]) -> Spread:
    return _known.keep(key, MappingProxyType(dict(sorted(spread.items()))))


def forget() -> None:
    """For timing the odds from scratch."""
    _known.clear()
    hands.cache_clear()


def first_amount(found: Odds[World]) -> dict[int, float]:
    """The chance of each amount, in odds that were worked out `UNTIL_DAMAGE`."""
    spread: dict[int, float] = defaultdict(float)
    for (_, notes), chance in found.outcomes.items():
        spread[next((note for note in notes if isinstance(note, int)), 0)] += chance
    return dict(sorted(spread.items()))


def _taking_free_rerolls(world: World, question: Ask[World]) -> Action[World] | None:
    return question.best_free(world) if isinstance(question, Rerolling) else None


def _note_amount(notes: Notes, event: Event) -> Notes:
    return (
        (int(event.amount),) if not notes and event.kind in ("total", "damage", "unhurt") else notes
    )


UNTIL_DAMAGE = Assume(_taking_free_rerolls, _note_amount, lambda _, notes: bool(notes))
WHOLE_ACTION: Assume[World] = Assume(_taking_free_rerolls, budget=_BUDGET)
_WITH_FREE_REROLLS = dataclasses.replace(UNTIL_DAMAGE, budget=_BUDGET)
_WITHOUT = dataclasses.replace(_WITH_FREE_REROLLS, answer=None)


def kill_chance(damage: Spread, target: Figure) -> float:
    life = target.life
    return min(1.0, sum([chance for amount, chance in damage.items() if amount >= life]))
