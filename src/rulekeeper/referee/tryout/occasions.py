"""What can be tried of a rule besides an attack: an action, a moment, or a figure's numbers."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NamedTuple

from rulekeeper.engine.own import OwnRule
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.engine.words import capital
from rulekeeper.own_rules.actions import Use
from rulekeeper.own_rules.book import Context, book_of
from rulekeeper.own_rules.steps import Scope, fire, fire_for_everyone, start
from rulekeeper.own_rules.vocabulary import Attribute, Vocabulary
from rulekeeper.scene.small_position import ATTACKER, TARGET

ATTACK, NUMBERS = "attack", "numbers"
_IN_AN_ATTACK = ("hits", "is-hit", "misses", "is-missed", "is-wounded", "wounds", "kills", "dies")
_WITH_ANOTHER = ("charges", "is-charged", "is-knocked-down", "knocks-down", *_IN_AN_ATTACK)
_MOST_SUPPOSED = 30


class Happening(NamedTuple):
    steps: list[Step[Any]]
    note: str = ""
    """What is taken for granted or, with no steps, why nothing happens."""


def occasions(vocabulary: Vocabulary, rule: OwnRule) -> dict[str, str]:
    """With their titles. The attack comes first if it is likely to show the rule."""
    found = {f"action:{n}": f"It uses {action.title}" for n, action in enumerate(rule.actions)}
    in_attack = bool(rule.modifiers or rule.refusals or rule.grants)
    for trigger in rule.triggers:
        moment = vocabulary.moments[trigger.when]
        if moment.can or trigger.when in _IN_AN_ATTACK:
            in_attack = True
        else:
            found[f"moment:{trigger.when}"] = capital(moment.words.format(me="it"))
    if rule.modifiers or rule.refusals:
        found[NUMBERS] = "Its numbers, and what it cannot do"
    attack = {ATTACK: "One attack"}
    return attack | found if in_attack else found | attack


class _Effects(Do[Any]):
    """An action with nothing paid. It is worked out and never stored."""

    use: Use

    def run(self, play: Play[Any]) -> None:
        effects = self.use.effects(play.world)
        start(play, effects.scope, effects.effects)


def _action(world: Any, rule: OwnRule, number: int) -> Happening:
    action, book = rule.actions[number], book_of(world.rules)
    use = Use(ATTACKER, rule.id, action.id)
    if not use.is_had(world):
        return Happening([], "The figure does not have the rule.")
    context: Context = Scope(rule.id, ATTACKER, them=ATTACKER).context(world)
    if action.target:
        targets = sorted(use.targets(world), key=lambda figure: figure.id == ATTACKER)
    else:
        # What is aimed at the board is aimed at the enemy's place.
        targets = [book.vocabulary.figure(world, TARGET) if action.aim else None]
    for target in targets:
        if context.about(target).holds(action.condition):
            aimed = use._replace(target=target.id if target else "")
            return Happening([_Effects(aimed)], "Its cost is taken to be paid.")
    return Happening([], "Its condition is not met." if targets else "Nobody here is a target.")


def _values(fact: Attribute, conditions: str) -> list[Any]:
    """Those of a moment's fact that the conditions may be waiting for."""
    if fact.type == "truth":
        return [True, False]
    if fact.type == "text":
        return [*(fact.choices or re.findall(r"['\"]([\w-]+)", conditions)), ""]
    numbers = [int(digits) for digits in re.findall(r"\d+", conditions)]
    return [n for number in numbers for n in (number, number + 1, max(0, number - 1))] or [1]


def _spoken(value: object) -> object:
    return ("no", "yes")[value] if isinstance(value, bool) else value


def _moment(world: Any, rule: OwnRule, word: str) -> Happening:
    book = book_of(world.rules)
    moment = book.vocabulary.moments[word]
    if moment.whose != "figure":
        return Happening(fire_for_everyone(book, world, word))
    me, other = (book.vocabulary.figure(world, name) for name in (ATTACKER, TARGET))
    triggers = [trigger for trigger in rule.triggers if trigger.when == word]
    conditions = " ".join(trigger.condition for trigger in triggers)
    written = f"{conditions} {[trigger.then for trigger in triggers]}"
    facts = {
        name: fact for name, fact in moment.facts.items() if re.search(rf"\b{name}\b", written)
    }
    cases = product(*(_values(fact, conditions) for fact in facts.values()))
    for case in islice(cases, _MOST_SUPPOSED):
        told = dict(zip(facts, case, strict=True))
        if steps := fire(book, world, word, me, other if word in _WITH_ANOTHER else None, **told):
            said = [f"{facts[name].words}: {_spoken(value)}" for name, value in told.items()]
            return Happening(steps, f"Supposing {'; '.join(said)}." if said else "")
    return Happening([])


def happening(world: Any, rule: OwnRule, occasion: str) -> Happening:
    """Of the first figure, in a world that has the rule."""
    kind, _, which = occasion.partition(":")
    return _action(world, rule, int(which)) if kind == "action" else _moment(world, rule, which)


def standing(world: Any, rule: OwnRule, name: str) -> Iterator[tuple[str, str, float]]:
    """What own rules now add to a figure's numbers, or forbid it: a label, its kind, its value."""
    book = book_of(world.rules)
    vocabulary = book.vocabulary
    figure = vocabulary.figure(world, name)
    for word in dict.fromkeys(modifier.to for modifier in rule.modifiers):
        number = vocabulary.numbers[word]
        label = f"added to {number.words.removeprefix('to ')}"
        if number.choices:
            added = sum(len(words) for words, _ in book.added_words(world, word, figure))
            yield f"{figure.name}: {label}", "bonus", added
        elif not number.of or name == ATTACKER:
            terms = book.terms(world, word, None if number.of else figure)
            whose = capital(number.of) or figure.name
            yield f"{whose}: {label}", "bonus", sum(term.value or 0 for term in terms)
    for word in dict.fromkeys(refusal.what for refusal in rule.refusals):
        is_refused = any(book.objections(world, word, figure))
        yield f"{figure.name} cannot {vocabulary.refusals[word]}", "truth", is_refused
