"""What a figure's sheet says of a rule that is in play."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.own import Status
from rulekeeper.engine.words import several
from rulekeeper.own_rules.book import Context
from rulekeeper.own_rules.steps import Uses
from rulekeeper.own_rules.vocabulary import Vocabulary


def lasting(vocabulary: Vocabulary, status: Status) -> str:
    ends = [f"{several(status.turns, 'turn')} left"] if status.turns else []
    if status.until:
        ends.append(f"until {vocabulary.moments[status.until].words.format(me='it')}")
    return ", or ".join(ends)


def uses_left(context: Context) -> Iterator[tuple[str, int, int, str]]:
    """For each part with a limit: any words that name it, its uses left, of how many, per what."""
    rule = context.rule
    limits = [(str(place), "", trigger.limit) for place, trigger in enumerate(rule.triggers)]
    limits += [(a.id, f"{a.title}: " * (len(rule.actions) > 1), a.limit) for a in rule.actions]
    for name, title, limit in limits:
        if limit:
            yield title, max(0, Uses(context, name, limit).left), limit.times, limit.per


def use_notes(context: Context) -> list[str]:
    return [
        f"{title}{left} of {several(most, 'use')} left this {per}"
        for title, left, most, per in uses_left(context)
    ]


def rule_line(title: str, notes: Iterable[str], text: str) -> str:
    """A text may begin with its action's title, which is often the rule's own."""
    said = "; ".join(filter(None, notes))
    heading = f"{title} ({said})" if said else title
    return f"{heading}: {text.removeprefix(f'{title}: ')}" if text else f"{heading}."
