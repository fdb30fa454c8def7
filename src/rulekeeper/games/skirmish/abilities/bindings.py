"""Joins each of the skirmish's words to the hook that it stands for."""

from collections.abc import Iterable, Iterator
from typing import Any

from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Action, Step
from rulekeeper.games.skirmish.abilities import verbs
from rulekeeper.games.skirmish.abilities.actions import UseAbility
from rulekeeper.games.skirmish.abilities.vocabulary import WORDS
from rulekeeper.games.skirmish.combat import damage, modifiers
from rulekeeper.games.skirmish.combat.modifiers import Blow
from rulekeeper.games.skirmish.combat.rolls import save_terms
from rulekeeper.games.skirmish.model.world import (
    Figure,
    World,
    attacks_terms,
    granted_by,
    range_terms,
    speed_terms,
)
from rulekeeper.games.skirmish.movement.charge import charge_refusals, on_charge
from rulekeeper.games.skirmish.movement.move import move_refusals, run_refusals
from rulekeeper.games.skirmish.rulebook import DAMAGE, MORALE
from rulekeeper.games.skirmish.space import contact
from rulekeeper.games.skirmish.space.sight import darkvision_terms
from rulekeeper.games.skirmish.space.terrain import Feature, footing, per_stance
from rulekeeper.games.skirmish.turns.command import command_refusals, command_terms
from rulekeeper.games.skirmish.turns.menu import offered_actions, rise_refusals
from rulekeeper.games.skirmish.turns.sequence import initiative_terms
from rulekeeper.games.skirmish.turns.terrain_setup import set_up_terms
from rulekeeper.memo import memo
from rulekeeper.own_rules.actions import uses
from rulekeeper.own_rules.binding import install
from rulekeeper.own_rules.book import ACTIONS, Book, book_of
from rulekeeper.own_rules.steps import Fire, fire

__all__ = ["WORDS", "verbs"]
"""The verbs must be declared before any rule is read."""

Steps = list[Step[World]]
_SAVES = {MORALE.id: "morale", DAMAGE.id: "rising"}


@per_stance
def _words_for(world: World, figure: Figure) -> frozenset[str]:
    """Those under which some rule may bear on a model. For most models there are next to none."""
    book = book_of(world.rules)
    return _words_under(book, book.carried(world, figure))


@memo(1024)
def _words_under(book: Book, carried: tuple[str, ...]) -> frozenset[str]:
    return frozenset(
        word
        for word in book.words
        for rule, _, part in book.entries_under(word)
        if rule.id in carried or rule.kind in ("house", "scenario") or getattr(part, "reach", None)
    )


def _of_the_attacker(hook: Any, word: str) -> None:
    @WORDS.adds(hook, word)
    def terms(book: Book, world: World, blow: Blow) -> Iterable[Reason]:
        if word not in _words_for(world, blow.attacker):
            return ()
        return book.terms(world, word, blow.attacker, blow.target, blow.attempt)


def _of_the_target(hook: Any, word: str) -> None:
    @WORDS.adds(hook, word)
    def terms(book: Book, world: World, blow: Blow, *_: Feature) -> Iterable[Reason]:
        if word not in _words_for(world, blow.target):
            return ()
        return book.terms(world, word, blow.target, blow.attacker, blow.attempt)


def _of_a_model(hook: Any, word: str) -> None:
    @WORDS.adds(hook, word)
    def terms(book: Book, world: World, figure: Figure) -> Iterable[Reason]:
        return book.terms(world, word, figure) if word in _words_for(world, figure) else ()


def _forbidden(hook: Any, word: str) -> None:
    @WORDS.adds(hook, word)
    def objections(book: Book, world: World, figure: Figure) -> Iterable[Reason]:
        if word not in _words_for(world, figure):
            return ()
        return book.objections(world, word, figure)


def _at_terrain(hook: Any, word: str) -> None:
    @WORDS.adds(hook, word)
    def steps(book: Book, world: World, figure: Figure, met: Feature, front: bool = False) -> Steps:
        return fire(
            book, world, word, figure, place=met.kind.id, part=met.part.id, from_front=front
        )


_of_the_attacker(modifiers.attack_terms, "attack")
_of_the_attacker(modifiers.damage_terms, "damage")
_of_the_attacker(modifiers.confirm_terms, "confirm")
_of_the_attacker(modifiers.critical_range_terms, "critical-range")
_of_the_target(modifiers.armor_terms, "armor")
_of_the_target(modifiers.cover_terms, "cover")
_of_a_model(modifiers.terrain_armor_terms, "armor")
_of_a_model(speed_terms, "speed")
_of_a_model(range_terms, "range")
_of_a_model(darkvision_terms, "darkvision")
_of_a_model(attacks_terms, "melee-attacks")
_of_a_model(command_terms, "command")
_of_a_model(initiative_terms, "initiative")
_of_a_model(set_up_terms, "set-up")
_forbidden(move_refusals, "moving")
_forbidden(run_refusals, "running")
_forbidden(damage.rout_refusals, "routing")
_forbidden(rise_refusals, "getting-up")
_forbidden(command_refusals, "being-commanded")
_at_terrain(contact.on_touching, "touches")
_at_terrain(contact.on_stepping_onto, "steps-onto")
_at_terrain(contact.on_starting_on, "starts-on")


@WORDS.adds(save_terms, "save", *_SAVES.values())
def _save_bonus(book: Book, world: World, figure: Figure, against: Reason) -> Iterator[Reason]:
    for word in ("save", _SAVES.get(against.rule, "")):
        if word in book.words:
            yield from book.terms(world, word, figure)


@WORDS.adds(modifiers.blow_objections, "attacking", "being-attacked")
def _no_attack(book: Book, world: World, blow: Blow) -> Iterator[Reason]:
    by, on = blow.attacker, blow.target
    for word, one, other in (("attacking", by, on), ("being-attacked", on, by)):
        if word in book.words and word in _words_for(world, one):
            yield from book.objections(world, word, one, other, blow.attempt)


@WORDS.adds(contact.free_attack_refusals, "attacking", "being-attacked", "drawing-free-attacks")
def _no_free_attack(book: Book, world: World, enemy: Figure, figure: Figure) -> Iterator[Reason]:
    blow = Blow(enemy, figure, free=True)
    if "drawing-free-attacks" in _words_for(world, figure):
        yield from book.objections(world, "drawing-free-attacks", figure, enemy, blow.attempt)
    yield from _no_attack(book, world, blow)


@WORDS.adds(charge_refusals, "charging", "being-charged")
def _no_charge(book: Book, world: World, figure: Figure, target: Figure) -> Iterator[Reason]:
    yield from book.objections(world, "charging", figure, target)
    yield from book.objections(world, "being-charged", target, figure)


@WORDS.adds(granted_by, *(f"grants {trait}" for trait in WORDS.grantable))
def _granted(book: Book, world: World, figure: Figure, trait: str) -> Iterable[Reason]:
    if (word := f"grants {trait}") not in _words_for(world, figure):
        return ()
    return [Reason(entry.rule.id, entry.rule.title) for entry in book.own(world, word, figure)]


@WORDS.adds(on_charge, "charges", "is-charged")
def _charged(book: Book, world: World, blow: Blow) -> Steps:
    steps = fire(book, world, "charges", blow.attacker, blow.target, blow.attempt)
    return steps + fire(book, world, "is-charged", blow.target, blow.attacker, blow.attempt)


@WORDS.adds(damage.on_knock_down, "is-knocked-down", "knocks-down")
def _knocked_down(book: Book, world: World, figure: Figure, by: str) -> Steps:
    """A rule of the terrain acts once for each piece that has it."""
    doer, steps = world.find(by), list[Step[World]]()
    lent = [r.id for f in contact.one_of_each(footing(world, figure).touching) for r in f.lent]
    for step in fire(book, world, "is-knocked-down", figure, doer):
        steps += [step] * max(1, lent.count(step.scope.rule) if isinstance(step, Fire) else 0)
    return steps + fire(book, world, "knocks-down", doer, figure) if doer else steps


@WORDS.adds(damage.on_rout, "routs")
def _routed(book: Book, world: World, figure: Figure) -> Steps:
    return fire(book, world, "routs", figure)


@WORDS.adds(offered_actions, ACTIONS)
def _actions(book: Book, world: World, figure: Figure) -> Iterable[Action[World]]:
    if ACTIONS not in _words_for(world, figure):
        return ()
    return [UseAbility(*use) for use in uses(book, world, figure)]


install(WORDS)
