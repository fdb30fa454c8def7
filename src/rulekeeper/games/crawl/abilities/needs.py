"""Which words of the bundled rules matter to what is on the table. The rest bind no hook."""

from collections.abc import Iterable
from functools import cache

from rulekeeper.engine.data import astuple, picker, replace
from rulekeeper.engine.own import Status
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.model.equipment import Drunk
from rulekeeper.games.crawl.model.figures import Figure, Item, Mark
from rulekeeper.games.crawl.model.secrets import Library
from rulekeeper.games.crawl.model.world import World
from rulekeeper.memo import Memo, memo
from rulekeeper.own_rules.book import entries_of
from rulekeeper.own_rules.vocabulary import VOCABULARIES

_ALWAYS = frozenset({"surprise"})
"""Monsters add to it before they are on the table."""
_UNKNOWN = "?"
"""Before what an unknown item looks like. It may need all that any such item does."""


def from_now_on(rules: Rules) -> Rules:
    """For a new game. One whose `needed` is None binds every word, all game."""
    return _shared(replace(rules, needed=tuple(_ALWAYS)))


_latest: Memo[None, World] = Memo(1)
"""The last world whose rules were found to do."""


def with_needs(world: World) -> World:
    """With hooks bound for all that is on the table now. They tell nothing that is secret."""
    if world.rules.needed is None:
        return world
    if (last := _latest.get(None)) and _needs_alike(last, world):
        return world if last.figures is world.figures else _latest.keep(None, world)
    secrets, of_figures = world.secrets, frozenset(map(_of_figure, world.figures + world.departed))
    rules = _needing(world.rules, world.board, of_figures, secrets.library, secrets.identities)
    return _latest.keep(None, world if rules is None else replace(world, rules=rules))


def _needs_alike(one: World, other: World) -> bool:
    """A quick test, which holds after most actions."""
    if not (
        one.rules is other.rules
        and one.board is other.board
        and one.secrets is other.secrets
        and one.departed is other.departed
        and len(one.figures) == len(other.figures)
    ):
        return False
    for then, now in () if one.figures is other.figures else zip(one.figures, other.figures):  # noqa: B905
        if then is not now and _WHAT_COUNTS(astuple(then)) != _WHAT_COUNTS(astuple(now)):
            return False
    return True


@memo(256)
def _needing(
    rules: Rules,
    board: Board,
    of_figures: frozenset[frozenset[str]],
    library: Library,
    identities: tuple[Item, ...],
) -> Rules | None:
    """None if these rules will do."""
    of_board = _words_of(name for section in board.sections for name in section.abilities)
    words = _ALWAYS.union(of_board, *of_figures)
    if looks := {word.removeprefix(_UNKNOWN) for word in words if word.startswith(_UNKNOWN)}:
        alike = [item for item in library.items if item.like in looks or item.kind in looks]
        words |= _words_of(name for item in (*alike, *identities) for name in item.abilities)
    needed = tuple(sorted(words))
    return None if needed == rules.needed else _shared(replace(rules, needed=needed))


@memo(256)
def _shared(rules: Rules) -> Rules:
    """Equal rules are compiled once."""
    return rules


@cache
def _words_by_rule() -> dict[str, list[str]]:
    vocabulary = VOCABULARIES["crawl"]
    return {r.id: [word for word, _ in entries_of(vocabulary, r)] for r in vocabulary.bundled()}


def _words_of(names: Iterable[str]) -> frozenset[str]:
    known = _words_by_rule()
    return frozenset([word for name in names for word in known.get(name, ())])


_WHAT_COUNTS = picker(
    Figure,
    "abilities",
    "traits",
    "race",
    "weapon",
    "off_hand",
    "ranged",
    "items",
    "marks",
    "statuses",
)


@memo(512)
def _of_figure(figure: Figure) -> frozenset[str]:
    """Most changes to a figure leave all this as it was."""
    return _of_what_counts(*_WHAT_COUNTS(astuple(figure)))


@memo(2048)
def _of_what_counts(
    abilities: tuple[str, ...],
    traits: tuple[str, ...],
    race: str,
    weapon: Item,
    off_hand: Item | None,
    ranged: Item | None,
    pack: tuple[Item, ...],
    marks: tuple[Mark, ...],
    statuses: tuple[Status, ...],
) -> frozenset[str]:
    names, more = [*abilities, *traits, race], []
    drunk = (mark.item for mark in marks if isinstance(mark, Drunk))
    for item in filter(None, (weapon, off_hand, ranged, *pack, *drunk)):
        names += item.abilities
        more += [_UNKNOWN + item.like] * bool(item.unknown)
    for status in statuses:
        names.append(status.id)
        more += filter(None, (status.until, "turn-ends" * bool(status.turns)))
    return _words_of(names).union(more)
