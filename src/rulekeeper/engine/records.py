"""Records: a game as lines of JSON that are only ever appended.

The first line holds the scenario and the opening state. Each later one holds an input with its
events and what it changed, an undo or a redo. So a record can be watched without running any rule.
"""

import zlib
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import msgspec

from rulekeeper.engine.data import (
    Change,
    Data,
    Foreign,
    Plain,
    UnreadableError,
    changed,
    changes,
    foreign_tags,
    from_plain,
    replace,
    to_plain,
)
from rulekeeper.engine.game import Document
from rulekeeper.engine.maker import FIRST_RELEASE, Maker, this_maker
from rulekeeper.engine.match import Entry
from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.engine.referee import Decision, Rolled
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Ask, Roll, State
from rulekeeper.engine.upgrades import Upgrader
from rulekeeper.engine.words import listed

FORMAT = "rulekeeper-record"
VERSION = 2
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
    maker: Maker = FIRST_RELEASE
    """What the game was begun with."""
    undone: list[list[Entry]] = field(default_factory=list)
    """What each undo since the last input took back, the latest last."""

    @property
    def obstacle(self) -> str:
        """Why the game can be watched but not played on, if so. Damage is no obstacle."""
        if self.seed is None:
            return "This game can only be watched: its record holds just what one side knew."
        found = obstacle_in(self.entries[-1].state)
        return found and f"{found} It was begun with {self.maker}."


def obstacle_in(state: State[Any]) -> str:
    """Why play cannot go on from a stored state, if it cannot."""
    if missing := state.world.rules.missing:
        return f"This game can only be watched: it needs the house rule {listed(missing)}."
    if unknown := sorted(foreign_tags(state)):
        return (
            f"This game can only be watched: it holds {listed(unknown)}, which {this_maker()} "
            "does not know. A plugin may be missing or changed."
        )
    return ""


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
            "made_by": this_maker().as_json(),
            "scenario": scenario,
            "seed": seed,
            "table": table or {},
            "events": to_plain(opening.events),
            "state": to_plain(opening.state),
        }
    )


def entry_line(number: int, before: State[Any], entry: Entry) -> bytes:
    """`number` counts the entries before it, so that a missing or doubled line shows."""
    content = {
        "version": VERSION,
        "number": number,
        "input": to_plain(entry.given),
        "stream": entry.stream,
        "seat": entry.seat,
        "why": entry.why,
        "events": to_plain(entry.events),
        "changes": changes(before, entry.state),
    }
    return _line({key: value for key, value in content.items() if value or key == "changes"})


def undo_line(number: int, length: int) -> bytes:
    return _line({"version": VERSION, "number": number, "undo_to": length})


def redo_line(number: int) -> bytes:
    return _line({"version": VERSION, "number": number, "redo": True})


def revised_opening(line: bytes, revise: Callable[[Plain], Plain]) -> bytes:
    """The first line with some keys changed, and still in its own format. Damage is left alone."""
    try:
        head = _content(line)
        return _line(head | revise(head))
    except _DAMAGE:
        return line


def record_lines(
    scenario: Document, seed: int | str | None, entries: list[Entry], table: Document | None = None
) -> Iterator[bytes]:
    yield opening_line(scenario, seed, entries[0], table)
    for number, (before, entry) in enumerate(pairwise(entries), 1):
        yield entry_line(number, before.state, entry)


def record_file(lines: Iterable[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)


_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


def read_record(name: str, lines: Iterable[bytes], load_game: Callable[[str], object]) -> Record:
    """Reads as far as the lines are whole. `load_game` makes that game's classes known."""
    rest = ((n, line.strip()) for n, line in enumerate(lines, 1) if line.strip())
    record, reader = _read_opening(name, next(rest, (1, b""))[1], load_game)
    for number, line in rest:
        try:
            reader.read(_content(line))
            continue
        except _OutOfOrderError:
            fault = "does not follow from the one before: a line is missing or doubled"
        except UnreadableError as error:
            fault = _unknown(error, record.maker)
        except _DAMAGE:
            fault = "is cut off or damaged"
        record.damage = (
            f"Line {number} of {name} {fault}, so the game opens at its last whole action."
        )
        break
    try:
        reader.upgrade_to(VERSION)
    except UnreadableError as error:
        raise BadInputError(Mistake((), f"it {_unknown(error, record.maker)}", name)) from None
    record.undone = reader.undone
    return record


def _unknown(error: UnreadableError, maker: Maker) -> str:
    return f"holds {error}, which {this_maker()} cannot read (it was begun with {maker})"


def _read_opening(
    name: str, line: bytes, load_game: Callable[[str], object]
) -> tuple[Record, "_Reader"]:
    def refusal(text: str) -> BadInputError:
        return BadInputError(Mistake((), text, name, 1))

    if FORMAT.encode() not in line:
        raise refusal("this is not the record of a Rulekeeper game")
    maker = FIRST_RELEASE
    try:
        version = msgspec.json.decode(line)["version"]
        if version > VERSION:
            raise refusal(
                f"record format {version} is from a newer Rulekeeper; this one reads {VERSION}"
            )
        head = _content(line)
        load_game(head["scenario"]["game"])
        maker = msgspec.convert(head.get("made_by", maker), Maker, from_attributes=True)
        reader = _Reader(version, head)
        record = Record(
            head["scenario"], head["seed"], reader.entries, "", dict(head["table"]), maker
        )
        return record, reader
    except BadInputError:
        raise
    except UnreadableError as error:
        raise refusal(f"the set-up {_unknown(error, maker)}") from None
    except _DAMAGE:
        raise refusal("the first line, which holds the set-up, is cut off or damaged") from None


class _OutOfOrderError(Exception):
    pass


class _Reader:
    """A game may be begun by one release and played on by another, so each line has its format.

    A line changes the state as its writer held it: what came before is upgraded when the format
    rises, and all of it at the end.
    """

    def __init__(self, version: int, head: Plain) -> None:
        self._version, self._upgrader = version, Upgrader(version)
        self.entries = [self._entry(from_plain(head["state"], self._upgrader.outdated), head)]
        self.undone: list[list[Entry]] = []

    def upgrade_to(self, version: int) -> None:
        if version > self._version:
            new = self._upgrader
            self.entries[:] = [
                replace(entry, given=new(entry.given), state=new(entry.state))
                for entry in self.entries
            ]
            self.undone = []
            self._version, self._upgrader = version, Upgrader(version)

    def read(self, content: Plain) -> None:
        if (version := content.get("version", 1)) > VERSION:
            raise UnreadableError(f"record format {version}")
        if content.get("number", len(self.entries)) != len(self.entries) or version < self._version:
            raise _OutOfOrderError
        self.upgrade_to(version)
        if "undo_to" in content:
            length = max(1, content["undo_to"])
            if length >= len(self.entries) and "number" not in content:
                raise _OutOfOrderError
            self.undone.append(self.entries[length:])
            del self.entries[length:]
        elif "redo" in content:
            if not self.undone:
                raise _OutOfOrderError
            self.entries += self.undone.pop()
        else:
            self._read_entry(content)

    def _read_entry(self, content: Plain) -> None:
        before, outdated = self.entries[-1], self._upgrader.outdated
        is_numbered = "number" in content
        if not is_numbered and not all(
            _fits(before.state, c, outdated) for c in content["changes"]
        ):
            raise _OutOfOrderError
        entry = self._entry(changed(before.state, content["changes"], outdated), content)
        if not is_numbered and not _could_follow(before, entry):
            raise _OutOfOrderError
        self.entries.append(entry)
        self.undone = []

    def _entry(self, state: object, content: Plain) -> Entry:
        given = from_plain(content.get("input"), self._upgrader.outdated)
        events = from_plain(content.get("events", []))
        if not (
            isinstance(given, Decision | Rolled | None)
            and isinstance(state, State)
            and all(isinstance(event, Event) for event in events)
        ):
            raise TypeError("not an entry")
        stream, seat, why = (str(content.get(key, "")) for key in ("stream", "seat", "why"))
        return Entry(given, state, events, stream, seat, why)


def _fits(state: State[Any], change: Change, outdated: Container[str]) -> bool:
    """A writer names the smallest part that differs. Against another state, it seldom is."""
    path, plain = change
    old: Any = state
    for key in path:
        if isinstance(old, Foreign):
            if key not in (stored := dict(old.fields)):
                return True
            old = stored[str(key)]
            continue
        if isinstance(key, int) and not (isinstance(old, tuple) and key < len(old)):
            return False
        if isinstance(key, str) and not hasattr(old, key):
            return not isinstance(old, tuple | None)  # An unknown field has its own message.
        old = old[key] if isinstance(key, int) else getattr(old, key)
    new = from_plain(plain, outdated)
    if isinstance(old, Foreign) and isinstance(new, Foreign):
        return old.kind != new.kind
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) != len(new)
    return type(old) is not type(new) or (not isinstance(old, Data) and old != new)


def _could_follow(before: Entry, entry: Entry) -> bool:
    """Format 1 does not number its lines, so a gap shows only where the input does not fit."""
    waiting = before.state.waiting
    if entry.given is None or isinstance(waiting, Foreign):
        return True
    return isinstance(waiting, Roll if isinstance(entry.given, Rolled) else Ask)
