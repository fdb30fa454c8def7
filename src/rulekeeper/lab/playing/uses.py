"""How often each rule, ability and item was offered to a bot, chosen, and set off."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import add
from typing import Any, NamedTuple

from rulekeeper.engine.data import tag_of
from rulekeeper.engine.match import Entry, Match
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Action, Ask, Menu, Question
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.steps import Offer

_BASE_KINDS = frozenset(
    {"move", "jump", "leap", "run", "attack", "shoot", "charge", "manipulate", "spend", "rally"}
    | {"door", "chest", "search", "climb", "reload", "call", "end", "end-phase", "done", "one"}
)
"""Of a menu's offers. No rule adds an action of its own to them."""


class Use(NamedTuple):
    offered: int = 0
    """Decisions at which it could have been chosen."""
    chosen: int = 0
    fired: int = 0
    """Times that it was set off, or changed a sum. What is chosen fires."""

    def plus(self, other: "Use") -> "Use":
        return Use(*map(add, self, other))


class Owners:
    """Which rule an action or a question belongs to, if any."""

    def __init__(self, rules: Rules) -> None:
        self._parts = [
            (switch, part) for switch in rules.switches for _, part in rules.available[switch].parts
        ]
        self._by_class: dict[type, str] = {}
        self.base: set[type] = set()
        """Classes of action and of question that have been found never to belong to a rule."""
        book = book_of(rules)
        self.counted = {*rules.switches, *book.rules, *book.vocabulary.tags()}
        self.with_effects = {key for key, r in book.rules.items() if r.triggers or r.actions}
        self.only_triggered = {k for k, r in book.rules.items() if r.triggers and not r.modifiers}

    def of_action(self, world: Any, action: Action[Any]) -> tuple[str, ...]:
        """An item comes with the abilities that it gives."""
        if (kind := type(action)) in self.base:
            return ()
        named = getattr(action, "rule", "") or getattr(action, "spell", "")
        if named and isinstance(named, str):
            return (named,)
        if owner := self._of_class(kind):
            return (owner,)
        if used_by := _USED_BY.get(tag_of(kind)):
            return used_by(world, action)
        if not hasattr(action, "rule") and not hasattr(action, "spell"):
            self.base.add(kind)
        return ()

    def of_question(self, step: Ask[Any]) -> str:
        """For one whose default answer is to do without the rule."""
        if isinstance(step, Offer):
            return step.scope.rule
        if not (owner := self._of_class(type(step)) if isinstance(step, Question) else ""):
            self.base.add(type(step))
        return owner

    def _of_class(self, kind: type) -> str:
        """A Python rule's module holds its classes. Of several rules there, one names the class."""
        if kind not in self._by_class:
            beside = [(r, part) for r, part in self._parts if part.__module__ == kind.__module__]
            if len({rule for rule, _ in beside}) > 1:
                beside = [(rule, part) for rule, part in beside if _names(part, kind)]
            self._by_class[kind] = beside[0][0] if beside else ""
        return self._by_class[kind]


@memo(64)
def owners_of(rules: Rules) -> Owners:
    return Owners(rules)


def _item_used(world: Any, action: Any) -> tuple[str, ...]:
    # Imported here, so that a study of another game does not load this one.
    from rulekeeper.games.crawl.model.equipment import truly

    item = truly(world, action.thing(world))
    return item.id, *item.abilities


def _orb_hurled(world: Any, action: Any) -> tuple[str, ...]:
    return (action.thing(world).id,) if action.thing(world).burst else ()


_USED_BY = {
    "crawl.go-berserk": lambda world, action: ("berserk",),
    "crawl.use-item": _item_used,
    "saga.hurl": _orb_hurled,
}
"""By an action of the base game: the item or the trait that it brings into play."""


def _names(part: object, kind: type) -> bool:
    return kind.__name__ in getattr(getattr(part, "__code__", None), "co_names", ())


def _offers(step: Ask[Any], world: Any, role: str) -> Iterable[Action[Any]]:
    if not isinstance(step, Menu):
        return () if isinstance(step, Question) else step.offers(world, role)
    kinds = step.kinds(world, role)
    return (offer for name in kinds if name not in _BASE_KINDS for offer in kinds[name]())


def action_at(entries: Sequence[Entry], number: int) -> Action[Any] | None:
    """The action that an entry begins, if it begins one."""
    given = entries[number].given
    if type(given) is Decision and entries[number - 1].state.agenda[-1].flow:
        return given.action
    return None


def _decisions(match: Match) -> list[tuple[Any, Any, Decision]]:
    """Each with its question and world."""
    return [
        (before.state.agenda[-1], before.state.world, given)
        for before, after in pairwise(match.entries)
        if type(given := after.given) is Decision
    ]


def uses_in(match: Match) -> dict[str, Use]:
    """`offered` leaves out the actions that were passed over."""
    owners = owners_of(match.state.world.rules)
    offered, chosen = Counter[str](), Counter[str]()
    for step, world, given in _decisions(match):
        if type(given.action) in owners.base and type(step) in owners.base:
            continue
        if asking := owners.of_question(step):
            offered[asking] += 1
            chosen[asking] += given.action != step.default(world, given.role)
            continue
        for rule in owners.of_action(world, given.action):
            offered[rule] += 1
            chosen[rule] += 1
    fired = _firings(match.entries, owners.counted.union(offered), owners.with_effects)
    return {
        rule: Use(offered.get(rule, 0), times, max(fired.get(rule, 0), times))
        for rule in sorted({*offered, *fired})
        for times in [chosen.get(rule, 0)]
    }


def passed_over_in(match: Match) -> dict[str, int]:
    """The decisions at which each rule offered an action, and another was taken. It is slow."""
    owners, found = owners_of(match.state.world.rules), Counter[str]()
    for step, world, given in _decisions(match):
        offers = _offers(step, world, given.role)
        rules = {rule for offer in offers for rule in owners.of_action(world, offer)}
        if rules := rules.difference(owners.of_action(world, given.action)):
            found.update(rules)
    return dict(sorted(found.items()))


def _firings(entries: Sequence[Entry], counted: set[str], with_effects: set[str]) -> dict[str, int]:
    """Once a rule is set off, the rest of what it does in that action is the same firing."""
    cited = [
        (number, event.kind, reason)
        for number, entry in enumerate(entries)
        for event in entry.events
        for reason in event.reasons
        if reason.rule in counted
    ]
    fired, set_off, summed = dict[str, int](), dict[str, int](), dict[str, int]()
    for number, kind, reason in cited:
        rule = reason.rule
        if rule not in with_effects or reason.value is not None:
            is_new, summed[rule] = summed.get(rule) != number, number
        else:
            is_new = kind == "trigger" or rule not in set_off
            is_new = is_new or any(action_at(entries, n) for n in range(number, set_off[rule], -1))
            set_off[rule] = number
        fired[rule] = fired.get(rule, 0) + is_new
    return fired


def first_use(match: Match, rule: str) -> int | None:
    """The entry in which a rule is first chosen or cited; failing that, first passed over."""
    owners, passed_over = owners_of(match.state.world.rules), None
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
