"""Own rules as the side without secrets knows them."""

import re
from collections.abc import Iterable
from typing import Any

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import Rules
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of, effects_of

_COUNTED = re.compile(r"count\(\W*([\w-]+)")


def known_rules(rules: Rules, seen: Iterable[str]) -> Rules:
    """With only the house rules, what is carried in plain sight, and the statuses they give."""
    return _known(rules, frozenset(seen)) if rules.own else rules


@memo(256)
def _known(rules: Rules, seen: frozenset[str]) -> Rules:
    open_rules = {rule.id: rule for rule in rules.own if not rule.secret}
    known = {r.id for r in open_rules.values() if r.id in seen or r.kind in ("house", "scenario")}
    known |= {rule.id for rule in open_rules.values() if rule.carriers}
    while (
        more := (
            {e.get("give") for n in known for e in effects_of(open_rules[n])} & open_rules.keys()
        )
        - known
    ):
        known |= more
    own = tuple(rule for rule in rules.own if rule.id in known)
    return rules if len(own) == len(rules.own) else replace(rules, own=own)


@memo(64)
def secrets_of(rules: Rules) -> tuple[frozenset[str], frozenset[str]]:
    """The ids of the secret rules, and the counters that only they keep.

    One that an open rule's odds or legality turn on is no secret, or the players would be misled.
    """
    written = book_of(rules).rules.values()
    secret = frozenset(rule.id for rule in written if rule.secret)
    kept: dict[bool, set[str]] = {True: set(), False: set()}
    for rule in written:
        kept[rule.secret] |= {e.get(e.verb) for e in effects_of(rule) if e.verb in ("set", "count")}
        if not rule.secret:
            conditions = [action.condition for action in rule.actions]
            kept[False] |= set(_COUNTED.findall(repr((rule.modifiers, rule.refusals, conditions))))
    return secret, frozenset(kept[True] - kept[False])


def without_secrets(rules: Rules, holder: Any) -> Any:
    """A figure, an item, a place or the world, less its secret abilities, statuses and counts."""
    secret, counters = secrets_of(rules)
    if not secret:
        return holder
    if not secret.isdisjoint(abilities := getattr(holder, "abilities", ())):
        holder = replace(holder, abilities=tuple(name for name in abilities if name not in secret))
    if statuses := getattr(holder, "statuses", ()):
        known = tuple([status for status in statuses if status.id not in secret])
        holder = holder if known == statuses else replace(holder, statuses=known)
    if counts := getattr(holder, "counts", ()):
        hidden = secret | counters
        kept = tuple([pair for pair in counts if pair[0].partition("/")[0] not in hidden])
        holder = holder if kept == counts else replace(holder, counts=kept)
    return holder
