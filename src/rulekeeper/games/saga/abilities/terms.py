"""What own rules add to a figure's numbers or refuse it, without asking more than is needed."""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.saga.combat.modifiers import Blow
from rulekeeper.games.saga.model.board import Board
from rulekeeper.games.saga.model.dice import Dice, worded
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.games.saga.model.world import World
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import Book, book_of
from rulekeeper.own_rules.expressions import FIGURES, parsed

_AT_HAND = {*FIGURES, "blow", "min", "max", "true", "false"}
_LOOKING_ABOUT = ("enemies", "friends")


class _Reads(Data):
    """What the rules under one word turn on, besides the figure itself."""

    world: bool
    other: bool
    blow: bool
    auras: frozenset[str]
    """The rules, if each reaches no farther than the zone of a figure that lists it."""
    from_friends: bool
    from_enemies: bool
    """Whose auras may reach it. The figure counts among its friends."""


@memo(1024)
def _reads(book: Book, word: str) -> _Reads:
    entries = book.entries_under(word)
    texts = [entry.part.condition for entry in entries]
    if word in book.vocabulary.numbers and not book.vocabulary.numbers[word].choices:
        texts += [entry.part.add for entry in entries]
    nodes = [node for text in texts if text for node in ast.walk(parsed(text))]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    looks = any(isinstance(node, ast.Attribute) and node.attr in _LOOKING_ABOUT for node in nodes)
    reaches = [entry.part.reach for entry in entries if entry.part.reach]
    is_listed = not any(e.rule.kind in ("house", "scenario") or e.rule.carriers for e in entries)
    is_local = reaches and is_listed and all(reach.same_place for reach in reaches)
    return _Reads(
        bool(reaches) or looks or not names <= _AT_HAND,
        "other" in names,
        "blow" in names or word in book.vocabulary.weapon_words,
        frozenset(entry.rule.id for entry in entries) if is_local else frozenset(),
        any(reach.side != "enemy" for reach in reaches) or len(reaches) < len(entries),
        any(reach.side != "friend" for reach in reaches),
    )


_Finder = Callable[[Book, World, str, Figure, Any, Any], Iterable[Any]]


def _finding(find: _Finder) -> Callable[..., tuple[Any, ...]]:
    @memo(4096)
    def by_itself(
        rules: Rules, board: Board, word: str, figure: Figure, other: Any, blow: Any
    ) -> tuple[Any, ...]:
        empty = World(rules, board, Plot(()), ())
        return tuple(find(book_of(rules), empty, word, figure, other, blow))

    def found(
        book: Book,
        world: World,
        word: str,
        figure: Figure,
        other: Figure | None = None,
        blow: Blow | None = None,
    ) -> tuple[Any, ...]:
        if word not in book.words:
            return ()
        reads = _reads(book, word)
        if not reads.world:
            other, blow = other if reads.other else None, blow if reads.blow else None
            return by_itself(world.rules, world.board, word, figure, other, blow)
        if reads.auras and figure.zone and not _is_near(book, world, reads, figure):
            return ()
        return tuple(find(book, world, word, figure, other, blow))

    return found


def _is_near(book: Book, world: World, reads: _Reads, figure: Figure) -> bool:
    """Mostly no carrier is, and this finds so without looking at every figure."""
    crowd = world.within(figure.zone)
    for each in crowd if world.find(figure.id) is figure else (figure, *crowd):
        counts = reads.from_friends if each.side == figure.side else reads.from_enemies
        if counts and not reads.auras.isdisjoint(book.carried(world, each)):
            return True
    return False


def _dice(book: Book, world: World, word: str, *ends: Any) -> Iterable[Dice]:
    for pool, why in book.added_words(world, word, *ends):
        yield Dice(pool, replace(why, text=f"{why.text}: {worded(pool)}."))


terms: Callable[..., tuple[Reason, ...]] = _finding(Book.terms)
refusals: Callable[..., tuple[Reason, ...]] = _finding(Book.objections)
dice: Callable[..., tuple[Dice, ...]] = _finding(_dice)
