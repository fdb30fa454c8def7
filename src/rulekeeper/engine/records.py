"""Records: a game as lines of JSON that are only ever appended.

The first line holds the scenario and the opening state. Each later one holds an input with its
events and what it changed, or an undo. So a record can be watched without running any rule.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import msgspec

from rulekeeper.engine.data import Plain, changed, changes, from_plain, to_plain
from rulekeeper.engine.game import Document
from rulekeeper.engine.match import Entry
from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.engine.referee import Decision, Rolled, apply
from rulekeeper.engine.rulings import Event, IllegalError
from rulekeeper.engine.steps import State

FORMAT = "rulekeeper-record"
VERSION = 1
MOST_BYTES = 64_000_000


@dataclass
class Record:
    scenario: Document
    seed: int | str | None
    """None in a record of only what one side knew, which can be watched but not played on."""
    entries: list[Entry]
    damage: str = ""
    """Why the rest of it could not be read."""
    table: Document = field(default_factory=dict)
    """Who played, where a table wrote the record."""


def _checksum(content: Plain) -> int:
    """Damage cannot pass for play, though a tool may respace a line or sort its keys."""
    return zlib.crc32(msgspec.json.encode(content, order="sorted"))


def _line(content: Plain) -> bytes:
    return msgspec.json.encode(content | {"crc": _checksum(content)})


def _content(line: bytes) -> Plain:
    content = msgspec.json.decode(line)
    if content.pop("crc") != _checksum(content):
        raise ValueError("its checksum is wrong")
    return content


def opening_line(
    scenario: Document, seed: int | str | None, opening: Entry, table: Document | None = None
) -> bytes:
    return _line(
        {
            "format": FORMAT,
            "version": VERSION,
            "scenario": scenario,
            "seed": seed,
            "table": table or {},
            "events": to_plain(opening.events),
            "state": to_plain(opening.state),
        }
    )


def entry_line(before: State[Any], entry: Entry) -> bytes:
    content = {
        "input": to_plain(entry.given),
        "stream": entry.stream,
        "seat": entry.seat,
        "events": to_plain(entry.events),
        "changes": changes(before, entry.state),
    }
    return _line({key: value for key, value in content.items() if value or key == "changes"})


def undo_line(length: int) -> bytes:
    return _line({"undo_to": length})


def record_lines(
    scenario: Document, seed: int | str | None, entries: list[Entry], table: Document | None = None
) -> Iterator[bytes]:
    yield opening_line(scenario, seed, entries[0], table)
    for before, entry in pairwise(entries):
        yield entry_line(before.state, entry)


def record_file(lines: Iterable[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)


_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


def read_record(name: str, lines: Iterable[bytes], load_game: Callable[[str], object]) -> Record:
    """Reads as far as the lines are whole. `load_game` makes that game's classes known."""
    rest = ((n, line.strip()) for n, line in enumerate(lines, 1) if line.strip())
    record = _read_opening(name, next(rest, (1, b""))[1], load_game)
    for number, line in rest:
        try:
            _read_line(record.entries, _content(line))
        except _DAMAGE:
            record.damage = (
                f"Line {number} of {name} is cut off or damaged, "
                "so the game opens at its last whole action."
            )
            break
    return record


def _read_opening(name: str, line: bytes, load_game: Callable[[str], object]) -> Record:
    def refusal(text: str) -> BadInputError:
        return BadInputError(Mistake((), text, name, 1))

    if FORMAT.encode() not in line:
        raise refusal("this is not the record of a Rulekeeper game")
    try:
        version = msgspec.json.decode(line)["version"]
        if version > VERSION:
            raise refusal(
                f"record format {version} is from a newer Rulekeeper; this one reads {VERSION}"
            )
        head = _content(line)
        load_game(head["scenario"]["game"])
        opening = _entry(None, from_plain(head["state"]), head)
        return Record(head["scenario"], head["seed"], [opening], table=dict(head["table"]))
    except BadInputError:
        raise
    except _DAMAGE:
        raise refusal("the first line, which holds the set-up, is cut off or damaged") from None


def _read_line(entries: list[Entry], content: Plain) -> None:
    if "undo_to" in content:
        del entries[max(1, content["undo_to"]) :]
    else:
        state = changed(entries[-1].state, content["changes"])
        entries.append(_entry(from_plain(content.get("input")), state, content))


def _entry(given: object, state: object, content: Plain) -> Entry:
    events = from_plain(content.get("events", []))
    if not (
        isinstance(given, Decision | Rolled | None)
        and isinstance(state, State)
        and all(isinstance(event, Event) for event in events)
    ):
        raise TypeError("not an entry")
    return Entry(given, state, events, str(content.get("stream", "")), str(content.get("seat", "")))


def first_difference(record: Record) -> str | None:
    """Plays the inputs under today's rules, and says where they first part from the record."""
    state = record.entries[0].state
    for number, entry in enumerate(record.entries[1:], 1):
        if entry.given is None:
            return "This record holds only what one side knew, so it cannot be played again."
        try:
            state, events = apply(state, entry.given)
        except (IllegalError, LookupError) as error:
            return f"Step {number} is now refused: {error}"
        # Wording may improve without the game changing, so only states are compared.
        if state != entry.state:
            path = ".".join(map(str, changes(entry.state, state)[0][0]))
            then, now = (" ".join(e.text for e in told) for told in (entry.events, events))
            return f"Step {number} differs at {path}. Recorded: {then} Today: {now}"
    return None
