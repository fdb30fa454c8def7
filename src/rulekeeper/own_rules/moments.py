"""The moments that every game has, as words, and the hooks that they stand for."""

from collections.abc import Callable, Mapping
from typing import Any

from rulekeeper.engine import hooks
from rulekeeper.engine.moments import Cause
from rulekeeper.engine.steps import Ending, Step
from rulekeeper.own_rules.book import Book
from rulekeeper.own_rules.steps import RUNS_OUT, fire, fire_for_everyone
from rulekeeper.own_rules.vocabulary import AMOUNT, Moment, Vocabulary, fact

MOMENTS: Mapping[str, Moment] = {
    "game-starts": Moment("the game starts", "everyone"),
    "game-ends": Moment("the game ends", "everyone"),
    "round-starts": Moment("a round starts", "everyone"),
    "round-ends": Moment("a round ends", "everyone"),
    "turn-starts": Moment("{me} starts its turn"),
    "turn-ends": Moment("{me} ends its turn"),
    "moves": Moment("{me} has moved", facts={"amount": fact("number", "the distance moved")}),
    "enters": Moment("{me} enters a place", facts={"place": fact("text", "the place entered")}),
    "attacks": Moment("{me} is about to attack", can=("prevent",)),
    "is-attacked": Moment("{me} is about to be attacked", can=("prevent",)),
    "hits": Moment("{me} hits"),
    "is-hit": Moment("{me} has been hit", after_death=True),
    "misses": Moment("{me} misses", rerolls="after-attack-roll"),
    "is-missed": Moment("an attack misses {me}"),
    "would-be-wounded": Moment("{me} would be wounded", facts=AMOUNT, can=("prevent", "change")),
    "would-wound": Moment("{me} would wound another", facts=AMOUNT, can=("prevent", "change")),
    "is-wounded": Moment("{me} is wounded", facts=AMOUNT),
    "wounds": Moment("{me} wounds another", facts=AMOUNT),
    "would-die": Moment("{me} would die of its wounds", can=("prevent",)),
    "dies": Moment("{me} dies", after_death=True),
    "kills": Moment("{me} kills"),
    RUNS_OUT: Moment("this status runs out for {me}"),
}
ATTACKERS = frozenset(
    (
        "attacks",
        "hits",
        "misses",
        "would-wound",
        "wounds",
        "kills",
        "before-attack-roll",
        "after-attack-roll",
    )
)
"""At these, of all that a figure's weapons carry, only the one in use counts."""
Steps = list[Step[Any]]
_End = tuple[str, Any]
"""A moment's word, and the figure whose moment it is."""


def _for_everyone(word: str) -> Callable[..., Steps]:
    def add(book: Book, world: Any, ending: Ending | None = None) -> Steps:
        return fire_for_everyone(book, world, word)

    return add


def _for_one(word: str, told: str = "") -> Callable[..., Steps]:
    def add(book: Book, world: Any, figure: Any, value: object = None) -> Steps:
        return fire(book, world, word, figure, None, None, **({told: value} if told else {}))

    return add


def _both_ends(book: Book, world: Any, blow: Any, first: _End, second: _End, **facts: Any) -> Steps:
    """The active side's end goes first."""
    (word, one), (other_word, other) = first, second
    steps = fire(book, world, word, one, other, blow, **facts) if _matters(book, word, one) else []
    if not (other and other_word and _matters(book, other_word, other)):
        return steps
    more = fire(book, world, other_word, other, one, blow, **facts)
    is_second = steps and more and one.side != book.vocabulary.active_side(world) == other.side
    return more + steps if is_second else steps + more


def _matters(book: Book, word: str, figure: Any) -> bool:
    return word in book.words or bool(figure.statuses)


def _of_a_blow(by: str, on: str) -> Callable[..., Steps]:
    def add(book: Book, world: Any, attacker: Any, target: Any, blow: Any) -> Steps:
        return _both_ends(book, world, blow, (by, attacker), (on, target))

    return add


def _of_harm(on: str, by: str = "") -> Callable[..., Steps]:
    def add(book: Book, world: Any, figure: Any, *rest: Any) -> Steps:
        cause: Cause = rest[-1]
        doer = book.vocabulary.figure(world, cause.by) if cause.by not in ("", figure.id) else None
        facts = {"amount": rest[0]} if rest[1:] else {}
        if cause.kind:
            facts["kind"] = cause.kind
        return _both_ends(book, world, cause.blow, (on, figure), (by, doer), **facts)

    return add


def add_moments(vocabulary: Vocabulary) -> None:
    for word in ("game-starts", "game-ends", "round-starts", "round-ends"):
        vocabulary.adds(getattr(hooks, word.replace("-", "_")), word)(_for_everyone(word))
    for hook, word, told in (
        (hooks.turn_starts, "turn-starts", ""),
        (hooks.turn_ends, "turn-ends", ""),
        (hooks.after_move, "moves", "amount"),
        (hooks.on_entering, "enters", "place"),
    ):
        vocabulary.adds(hook, word)(_for_one(word, told))
    for point, make, *words in (
        (hooks.before_attack, _of_a_blow, "attacks", "is-attacked"),
        (hooks.after_hit, _of_a_blow, "hits", "is-hit"),
        (hooks.after_miss, _of_a_blow, "misses", "is-missed"),
        (hooks.before_wound, _of_harm, "would-be-wounded", "would-wound"),
        (hooks.on_wound, _of_harm, "is-wounded", "wounds"),
        (hooks.before_death, _of_harm, "would-die"),
        (hooks.on_death, _of_harm, "dies", "kills"),
    ):
        vocabulary.adds(point, *words)(make(*words))
