"""The hook that each of the saga's numbers, refusals and moments stands for."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any, TypeVar

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Step
from rulekeeper.files.forms import plain_word
from rulekeeper.games.saga.abilities.actions import after_using, own_deeds
from rulekeeper.games.saga.abilities.grants import movement_modifiers
from rulekeeper.games.saga.abilities.item_actions import (
    after_opening,
    after_receiving,
    manipulation_dice,
    manipulation_modifiers,
    manipulation_refusals,
)
from rulekeeper.games.saga.abilities.spells import after_casting, casting_refusals, spell_discounts
from rulekeeper.games.saga.abilities.terms import dice, refusals, terms
from rulekeeper.games.saga.combat.attacks import attack_refusals
from rulekeeper.games.saga.combat.modifiers import (
    Blow,
    attack_dice,
    attack_modifiers,
    defense_modifiers,
    more_defense_dice,
)
from rulekeeper.games.saga.combat.resolve import after_surviving, guard_refusals
from rulekeeper.games.saga.combat.rolls import free_rerolls, reroll_refusals
from rulekeeper.games.saga.model.cards import Item, Spell
from rulekeeper.games.saga.model.dice import Dice
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.move import leap_dice, move_refusals
from rulekeeper.games.saga.space.hindrance import blocking_lapses, hindrance_relief
from rulekeeper.games.saga.turns.actions import after_activation, on_activation
from rulekeeper.games.saga.turns.event_tile import after_event
from rulekeeper.games.saga.turns.gems import exertion_modifiers
from rulekeeper.games.saga.turns.heroes_turn import recovery_modifiers
from rulekeeper.games.saga.turns.menu import more_deeds
from rulekeeper.games.saga.turns.sequence import turn_closes
from rulekeeper.own_rules.book import ACTIONS, Book
from rulekeeper.own_rules.steps import fire, fire_for_everyone
from rulekeeper.own_rules.vocabulary import Part

F = TypeVar("F", bound=Callable[..., Iterable[Any]])
Steps = list[Step[Any]]
PARTS: list[Part] = []
_STATUSES = attrgetter("statuses")


def adds(hook: Any, *words: str) -> Callable[[F], F]:
    def listed(add: F) -> F:
        PARTS.append(Part(hook, words, add))
        return add

    return listed


def _of_a_figure(find: Callable[..., Iterable[Any]], word: str) -> Callable[..., Iterable[Any]]:
    def add(book: Book, world: World, figure: Figure, *_: object) -> Iterable[Any]:
        return find(book, world, word, figure)

    return add


def _of_the_attacker(find: Callable[..., Iterable[Any]], word: str) -> Callable[..., Iterable[Any]]:
    def add(book: Book, world: World, blow: Blow) -> Iterable[Any]:
        if not blow.figure:
            return ()
        return find(book, world, word, world[blow.figure], world[blow.target], blow)

    return add


def _of_the_target(find: Callable[..., Iterable[Any]], word: str) -> Callable[..., Iterable[Any]]:
    def add(book: Book, world: World, blow: Blow) -> Iterable[Any]:
        attacker = world[blow.figure] if blow.figure else None
        return find(book, world, word, world[blow.target], attacker, blow)

    return add


_PLAIN: list[tuple[Any, Callable[..., Any], Callable[..., Any], str]] = [
    (attack_modifiers, _of_the_attacker, terms, "attack"),
    (attack_dice, _of_the_attacker, dice, "attack-dice"),
    (attack_refusals, _of_the_attacker, refusals, "attacking"),
    (defense_modifiers, _of_the_target, terms, "defense"),
    (more_defense_dice, _of_the_target, dice, "defense-dice"),
    (attack_refusals, _of_the_target, refusals, "being-attacked"),
    (free_rerolls, _of_a_figure, terms, "rerolls"),
    (movement_modifiers, _of_a_figure, terms, "movement"),
    (manipulation_modifiers, _of_a_figure, terms, "manipulation"),
    (recovery_modifiers, _of_a_figure, terms, "recovery"),
    (spell_discounts, _of_a_figure, terms, "spell-discount"),
    (leap_dice, _of_a_figure, dice, "leap-dice"),
    (move_refusals, _of_a_figure, refusals, "moving"),
    (casting_refusals, _of_a_figure, refusals, "casting"),
    (reroll_refusals, _of_a_figure, refusals, "rerolling"),
    (manipulation_refusals, _of_a_figure, refusals, "manipulating"),
    (blocking_lapses, _of_a_figure, refusals, "blocking"),
]
PARTS += [Part(hook, (word,), whose(find, word)) for hook, whose, find, word in _PLAIN]
PARTS.append(Part(more_deeds, (ACTIONS,), own_deeds))


@adds(defense_modifiers, "pierce")
def _pierce(book: Book, world: World, blow: Blow) -> Iterator[Reason]:
    if blow.figure:
        for term in terms(book, world, "pierce", world[blow.figure], world[blow.target], blow):
            yield replace(term, value=-(term.value or 0))


@adds(guard_refusals, "guarding")
def _no_guard(book: Book, world: World, blow: Blow) -> Iterable[Reason]:
    return refusals(book, world, "guarding", world[blow.guard], world.find(blow.figure), blow)


@adds(hindrance_relief, "hindrance", "move-hindrance", "shot-hindrance", "manipulation-hindrance")
def _relief(book: Book, world: World, figure: Figure, deed: str) -> Iterable[Reason]:
    return terms(book, world, f"{deed}-hindrance", figure) + terms(book, world, "hindrance", figure)


@adds(
    exertion_modifiers, "exertion", "melee-limit", "ranged-limit", "move-limit", "manipulate-limit"
)
def _exertion(book: Book, world: World, figure: Figure, space: str) -> Iterable[Reason]:
    return terms(book, world, f"{space}-limit", figure) + terms(book, world, "exertion", figure)


@adds(manipulation_dice, "manipulation-dice", "lock-dice")
def _more_dice(book: Book, world: World, hero: Figure, gems: int, is_lock: bool) -> Iterator[Dice]:
    yield from dice(book, world, "manipulation-dice", hero)
    yield from dice(book, world, "lock-dice", hero) if is_lock else ()


@adds(after_surviving, "survives")
def _survives(book: Book, world: World, figure: Figure, blow: Blow) -> Steps:
    return fire(book, world, "survives", figure, world[blow.figure], blow)


@adds(on_activation, "is-activated")
def _is_activated(book: Book, world: World, figure: Figure) -> Steps:
    return fire(book, world, "is-activated", figure)


@adds(after_activation, "has-acted")
def _has_acted(book: Book, world: World, figure: Figure) -> Steps:
    return fire(book, world, "has-acted", figure)


@adds(turn_closes, "phase-ends")
def _phase_ends(book: Book, world: World) -> Steps:
    is_idle = not book.entries_under("phase-ends") and not any(map(_STATUSES, world.figures))
    return [] if is_idle else fire_for_everyone(book, world, "phase-ends")


@adds(after_casting, "casts")
def _casts(book: Book, world: World, figure: Figure, spell: Spell, gems: int) -> Steps:
    return fire(book, world, "casts", figure, spell=plain_word(spell.id))


@adds(after_using, "uses")
def _uses(book: Book, world: World, figure: Figure, rule: str) -> Steps:
    return fire(book, world, "uses", figure, ability=rule)


@adds(after_opening, "opens")
def _opens(book: Book, world: World, hero: Figure, lock: str) -> Steps:
    return fire(book, world, "opens", hero, lock=plain_word(lock))


@adds(after_receiving, "receives")
def _receives(book: Book, world: World, figure: Figure, item: Item) -> Steps:
    return fire(book, world, "receives", figure, item=plain_word(item.id))


@adds(after_event, "event")
def _event(book: Book, world: World, name: str) -> Steps:
    return fire(book, world, "event", None, event=plain_word(name))
