"""Playing a record's inputs again under today's rules."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from operator import attrgetter

from rulekeeper.engine.data import changes, to_plain
from rulekeeper.engine.records import Record
from rulekeeper.engine.referee import apply
from rulekeeper.engine.rulings import Event, IllegalError

_LONGEST_VALUE = 80
_REMARKS = ("trigger", "status", "unblock", "stuck", "burn")
"""Events that only say which rule is at work. They differ between a rule as code and as data."""


happening: Callable[[Event], tuple[object, ...]] = attrgetter(
    "kind", "figure", "target", "amount", "path"
)
"""What happened. Words, terms and faces are left out: only their results count."""


def first_difference(record: Record) -> str | None:
    """Where the world, or what happened in it, first parts from the record.

    Wording and the steps on the agenda are not compared: both may change while the game does not.
    """
    if record.obstacle:
        return record.obstacle
    state = record.entries[0].state
    for number, entry in enumerate(record.entries[1:], 1):
        assert entry.given is not None
        try:
            state, events = apply(state, entry.given)
        except (IllegalError, LookupError) as error:
            return f"Step {number} is now refused: {error}"
        then, now = ((each.world, each.ending) for each in (entry.state, state))
        if difference := _in_the_world(then, now) or _in_the_log(entry.events, events):
            return f"Step {number} differs {difference}"
    return None


def _in_the_world(then: tuple[object, object], now: tuple[object, object]) -> str:
    for name, old, new in zip(("world", "ending"), then, now, strict=True):
        for path, value in changes(old, new):
            if path != ["text"]:
                recorded = old
                for key in path:
                    recorded = recorded[key] if isinstance(key, int) else getattr(recorded, key)  # type: ignore[index]
                was, is_now = (str(v)[:_LONGEST_VALUE] for v in (to_plain(recorded), value))
                return f"at {'.'.join(map(str, [name, *path]))}. Recorded: {was}. Today: {is_now}."
    return ""


def _in_the_log(then: Iterable[Event], now: Iterable[Event]) -> str:
    for old, new in zip_longest(
        *([e for e in told if e.kind not in _REMARKS] for told in (then, now))
    ):
        if old is None or new is None or happening(old) != happening(new):
            alike = bool(old and new and old.text == new.text)
            was, is_now = (_told(event, in_full=alike) for event in (old, new))
            return f"in what happened. Recorded: {was} Today: {is_now}"
    return ""


def _told(event: Event | None, in_full: bool) -> str:
    if event is None:
        return "nothing more."
    return f"{event.text} {happening(event)}" if in_full or not event.text else event.text
