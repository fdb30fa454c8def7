"""How often each rule and ability was offered to a bot, chosen, and cited by what happened."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Action, Ask, Menu, Question
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.steps import Offer

_BASE_KINDS = frozenset({"move", "attack", "shoot", "charge"})
"""Of a menu's offers. They are slow to list, and no rule adds an action of its own to them."""
_SELDOM = 0.05


class Use(NamedTuple):
    offered: int = 0
    """Decisions at which it could have been chosen."""
    chosen: int = 0
    fired: int = 0
    """Events that cite it. What is chosen fires, even if its events cite only a wider rule."""

    def plus(self, other: "Use") -> "Use":
        return Use(*map(sum, zip(self, other, strict=True)))


@dataclass
class UseTally:
    use: Use = Use()  # noqa: RUF009
    games_offered: int = 0
    games_chosen: int = 0

    def add(self, use: Use) -> None:
        self.use = self.use.plus(use)
        self.games_offered += use.offered > 0
        self.games_chosen += use.chosen > 0

    @property
    def is_ignored(self) -> bool:
        return self.games_chosen < _SELDOM * self.games_offered


class Owners:
    """Which rule an action or a question belongs to, if any."""

    def __init__(self, rules: Rules) -> None:
        self._parts = [
            (switch, part) for switch in rules.switches for _, part in rules.available[switch].parts
        ]
        self._by_class: dict[type, str] = {}

    def of_action(self, action: Action[Any]) -> str:
        named = getattr(action, "rule", "") or getattr(action, "spell", "")
        return named if named and isinstance(named, str) else self._of_class(type(action))

    def of_question(self, step: Ask[Any]) -> str:
        """For one whose default answer is to do without the rule."""
        if isinstance(step, Offer):
            return step.scope.rule
        return self._of_class(type(step)) if isinstance(step, Question) else ""

    def _of_class(self, kind: type) -> str:
        """A Python rule's module holds its classes. Of several rules there, one names the class."""
        if kind not in self._by_class:
            beside = [(r, part) for r, part in self._parts if part.__module__ == kind.__module__]
            if len({rule for rule, _ in beside}) > 1:
                beside = [(rule, part) for rule, part in beside if _names(part, kind)]
            self._by_class[kind] = beside[0][0] if beside else ""
        return self._by_class[kind]


def _names(part: object, kind: type) -> bool:
    return kind.__name__ in getattr(getattr(part, "__code__", None), "co_names", ())


def _offers(step: Ask[Any], world: Any, role: str) -> Iterable[Action[Any]]:
    if not isinstance(step, Menu):
        return () if isinstance(step, Question) else step.offers(world, role)
    kinds = step.kinds(world, role)
    return (offer for name in kinds if name not in _BASE_KINDS for offer in kinds[name]())


def uses_in(match: Match) -> dict[str, Use]:
    rules = match.state.world.rules
    owners, book = Owners(rules), book_of(rules)
    offered, chosen, fired = Counter[str](), Counter[str](), Counter[str]()
    for before, after in pairwise(match.entries):
        if isinstance(given := after.given, Decision):
            step, world = before.state.waiting, before.state.world
            assert isinstance(step, Ask)
            if asking := owners.of_question(step):
                offered[asking] += 1
                chosen[asking] += given.action != step.default(world, given.role)
            else:
                chosen[taken := owners.of_action(given.action)] += 1
                offered.update({taken, *map(owners.of_action, _offers(step, world, given.role))})
    for entry in match.entries:
        for event in entry.events:
            if event.reasons:
                fired.update({reason.rule for reason in event.reasons})
    counted = {*rules.switches, *book.rules, *book.vocabulary.tags()}
    return {
        rule: Use(offered[rule], chosen[rule], max(fired[rule], chosen[rule]))
        for rule in sorted({*offered, *counted.intersection(fired)} - {""})
    }
