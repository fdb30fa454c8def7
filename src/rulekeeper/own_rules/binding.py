"""Joins a game's vocabulary to its hooks, for just the words that a game's rules use."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any, Self

from rulekeeper.engine.moments import after_roll, before_roll
from rulekeeper.engine.rules import COMPILERS, Compiled, Hook, Rules
from rulekeeper.engine.steps import RollFor, Step
from rulekeeper.own_rules import verbs
from rulekeeper.own_rules.book import Book, effects_in, rerolls
from rulekeeper.own_rules.moments import add_moments
from rulekeeper.own_rules.steps import Fire, fire
from rulekeeper.own_rules.vocabulary import VOCABULARIES, Part, Vocabulary

__all__ = ["install", "verbs"]
"""Records name the verbs' steps by tag, so they must be loaded with any game."""


class OwnPart(partial[Any]):
    """What own rules add to one hook."""

    def __new__(cls, book: Book, part: Part) -> Self:
        return super().__new__(cls, part.add, book)

    def __init__(self, book: Book, part: Part) -> None:
        self._book, self._words = book, [word for word in part.words if word in book.words]
        self.reads_faces = part.hook is after_roll and any(
            re.search(r"\broll\b", f"{entry.part.condition} {entry.part.then}")
            or any(effect.verb == "change" for effect in effects_in(entry.part.then))
            for word in self._words
            for entry in book.entries_under(word)
        )

    def concerns(self, world: Any, figure: Any) -> bool:
        return any(
            self._book.concerning(world, word, figure)
            or any(s.until == word for s in figure.statuses)
            for word in self._words
        )


def has_python(rules: Rules, *hooks: object) -> bool:
    """Whether code adds to any of these hooks or, with none named, to any at all.

    Unlike data, it cannot be read for what it asks.
    """
    asked = hooks or [point for point in rules.bound if isinstance(point, Hook)]
    return not all(
        isinstance(part, OwnPart) for hook in asked for part in rules.bound.get(hook, ())
    )


def _ends(book: Book, world: Any, roll: RollFor) -> tuple[Any, Any]:
    find = book.vocabulary.figure
    return find(world, roll.figure), find(world, roll.other)


def _kinds(book: Book, roll: RollFor) -> Iterator[str]:
    return filter(None, (roll.kind, book.vocabulary.wider_rolls.get(roll.kind)))


def _before_roll(book: Book, world: Any, roll: RollFor) -> list[Step[Any]]:
    ends, words = _ends(book, world, roll), (f"before-{kind}-roll" for kind in _kinds(book, roll))
    return [step for word in words for step in fire(book, world, word, *ends, roll.blow)]


def _after_roll(book: Book, world: Any, roll: RollFor, total: int, passed: bool) -> list[Step[Any]]:
    ends, words = _ends(book, world, roll), [f"after-{kind}-roll" for kind in _kinds(book, roll)]
    steps = [
        step
        for word in words
        for step in fire(book, world, word, *ends, roll.blow, roll=total, passed=passed)
    ]

    def is_idle(step: Step[Any]) -> bool:
        """A reroll of a second roll; or one that waits for a miss, after a success."""
        if not isinstance(step, Fire) or not rerolls(step.trigger):
            return False
        return roll.again or (passed and step.trigger.when not in words)

    return [step for step in steps if not is_idle(step)]


def install(vocabulary: Vocabulary) -> None:
    add_moments(vocabulary)
    for hook, add in ((before_roll, _before_roll), (after_roll, _after_roll)):
        stage = hook.base.__name__.partition("_")[0]
        words = [word for word in vocabulary.moments if re.fullmatch(f"{stage}-.+-roll", word)]
        vocabulary.adds(hook, *words)(add)

    def parts(book: Book) -> Iterator[tuple[object, OwnPart]]:
        for part in vocabulary.parts:
            if not book.words.isdisjoint(part.words):
                yield part.hook, OwnPart(book, part)

    def compile_rules(rules: Rules) -> Compiled:
        book = Book(rules, vocabulary)
        return Compiled(book, tuple(parts(book)))

    VOCABULARIES[vocabulary.game] = vocabulary
    COMPILERS[vocabulary.game] = compile_rules
