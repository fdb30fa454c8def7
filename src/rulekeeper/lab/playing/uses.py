"""How often each rule, ability and item was offered to a bot, chosen, and set off."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from rulekeeper.engine.data import tag_of
from rulekeeper.engine.match import Entry, Match
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Action, Ask, Menu, Question
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.steps import Offer

_BASE_KINDS = frozenset(
    {"move", "jump", "leap", "attack", "shoot", "charge", "manipulate", "spend"}
)
"""Of a menu's offers. They are slow to list, and no rule adds an action of its own to them."""
LISTED_IN_FULL, ONE_LISTED_IN = 10, 8
"""Listing offers takes a tenth of a game's time. Past the first games, it is done for a sample."""


class Use(NamedTuple):
    offered: int = 0
    """Decisions at which it could have been chosen."""
    chosen: int = 0
    fired: int = 0
    """Times that it was set off, or changed a sum. What is chosen fires."""

    def plus(self, other: "Use") -> "Use":
        return Use(*map(sum, zip(self, other, strict=True)))


class Owners:
    """Which rule an action or a question belongs to, if any."""

    def __init__(self, rules: Rules) -> None:
        self._parts = [
            (switch, part) for switch in rules.switches for _, part in rules.available[switch].parts
        ]
        self._by_class: dict[type, str] = {}

    def of_action(self, world: Any, action: Action[Any]) -> tuple[str, ...]:
        """An item comes with the abilities that it gives."""
        named = getattr(action, "rule", "") or getattr(action, "spell", "")
        if named and isinstance(named, str):
            return (named,)
        if owner := self._of_class(type(action)):
            return (owner,)
        return _used_by(world, action)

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


def _used_by(world: Any, action: Any) -> tuple[str, ...]:
    """The item or the trait that an action of the base game brings into play."""
    match tag_of(type(action)):
        case "crawl.go-berserk":
            return ("berserk",)
        case "crawl.use-item":
            # Imported here, so that a study of another game does not load this one.
            from rulekeeper.games.crawl.model.equipment import truly

            item = truly(world, action.thing(world))
            return item.id, *item.abilities
        case "saga.hurl" if action.thing(world).burst:
            return (action.thing(world).id,)
    return ()


def _names(part: object, kind: type) -> bool:
    return kind.__name__ in getattr(getattr(part, "__code__", None), "co_names", ())


def _offers(step: Ask[Any], world: Any, role: str) -> Iterable[Action[Any]]:
    if not isinstance(step, Menu):
        return () if isinstance(step, Question) else step.offers(world, role)
    kinds = step.kinds(world, role)
    return (offer for name in kinds if name not in _BASE_KINDS for offer in kinds[name]())


def begins_action(before: Entry, after: Entry) -> bool:
    step = before.state.waiting
    return isinstance(after.given, Decision) and step is not None and step.flow


def _choices(match: Match, number: int) -> tuple[Counter[str], Counter[str]]:
    """What was offered, and what was chosen. Each game samples other decisions than the last."""
    owners, offered, chosen = Owners(match.state.world.rules), Counter[str](), Counter[str]()
    stride = 1 if number < LISTED_IN_FULL else ONE_LISTED_IN
    decisions = (
        (before.state, after.given)
        for before, after in pairwise(match.entries)
        if isinstance(after.given, Decision)
    )
    for place, (state, given) in enumerate(decisions, number):
        step, world = state.waiting, state.world
        assert isinstance(step, Ask)
        if asking := owners.of_question(step):
            offered[asking] += 1
            chosen[asking] += given.action != step.default(world, given.role)
            continue
        for rule in (taken := owners.of_action(world, given.action)):
            offered[rule] += 1
            chosen[rule] += 1
        if place % stride == 0:
            offers = _offers(step, world, given.role)
            for rule in {r for offer in offers for r in owners.of_action(world, offer)} - {*taken}:
                offered[rule] += stride
    return offered, chosen


def _firings(match: Match) -> Counter[str]:
    """Once a rule is set off, the rest of what it does in that action is the same firing."""
    rules = book_of(match.state.world.rules).rules
    with_effects = {key for key, rule in rules.items() if rule.triggers or rule.actions}
    fired, under_way = Counter[str](), set[str]()
    for before, after in zip([match.entries[0], *match.entries], match.entries, strict=False):
        if under_way and begins_action(before, after):
            under_way.clear()
        cited = set()
        for event in after.events:
            for reason in event.reasons:
                if reason.rule not in with_effects or reason.value is not None:
                    cited.add(reason.rule)
                elif event.kind == "trigger" or reason.rule not in under_way:
                    under_way.add(reason.rule)
                    fired[reason.rule] += 1
        for rule in cited:
            fired[rule] += 1
    return fired


def uses_in(match: Match, number: int = 0) -> dict[str, Use]:
    """`number` is the game's, in its study."""
    rules, (offered, chosen), fired = (
        match.state.world.rules,
        _choices(match, number),
        _firings(match),
    )
    counted = {*rules.switches, *book_of(rules).rules, *book_of(rules).vocabulary.tags()}
    return {
        rule: Use(offered[rule], chosen[rule], max(fired[rule], chosen[rule]))
        for rule in sorted({*offered, *counted.intersection(fired)})
    }


def first_use(match: Match, rule: str) -> int | None:
    """The entry in which a rule is first chosen or cited; failing that, first passed over."""
    owners, passed_over = Owners(match.state.world.rules), None
    for number, (before, after) in enumerate(pairwise(match.entries), 1):
        step, world = before.state.waiting, before.state.world
        if any(reason.rule == rule for event in after.events for reason in event.reasons):
            return number
        if isinstance(step, Ask) and isinstance(given := after.given, Decision):
            if rule in (*owners.of_action(world, given.action), owners.of_question(step)):
                return number
            offers = () if passed_over else _offers(step, world, given.role)
            if any(rule in owners.of_action(world, offer) for offer in offers):
                passed_over = number
    return passed_over
