"""A game's past as one side saw it: frames to step through, and a record with no secrets."""

from bisect import bisect_right
from typing import Any

from rulekeeper.documents.heading import FORMAT
from rulekeeper.engine.match import Entry
from rulekeeper.engine.records import record_file, record_lines
from rulekeeper.scene.presenter import Viewer
from rulekeeper.table.session.seating import Seat
from rulekeeper.table.session.table import Table
from rulekeeper.table.views.seat import Focus, log_lines, scene_of, watchable

_LOG_SHOWN = 60


def open_sides(table: Table, seat: Seat) -> list[str]:
    """The sides through whose eyes a seat may look back: all of them, once all is over."""
    mine = [table.side_of(seat), *table.sides_of(seat)]
    is_over = table.is_over and not table.seating.side
    return list(dict.fromkeys([*mine, *(table.game.sides if is_over else ())]))


def side_among(sides: list[str], wanted: str) -> str:
    return wanted if wanted in sides else sides[0]


def frame(table: Table, sides: list[str], side: str, number: int, focus: Focus) -> dict[str, Any]:
    side = side_among(sides, side)
    entries, turns = table.timeline(side)
    number = min(number, len(entries) - 1)
    entry, log = entries[number], table.logs[side]
    view = table.game.known_to(watchable(table.match.entries[entry].state), side)
    viewer = Viewer(side, (), focus.selected, "", focus.view)
    end = bisect_right(log, entry, key=lambda told: told.entry)
    told = log[max(0, end - _LOG_SHOWN) : end]
    return {
        "id": table.id,
        "title": table.title,
        "chapter": table.chapter(),
        "number": table.number,
        "game": table.game.id,
        "side": side,
        "sides": [[side, table.game.sides[side]] for side in sides],
        "frame": number,
        "frames": len(entries),
        "turns": turns,
        "scene": scene_of(table, view, viewer),
        "log": log_lines(table, viewer, view, told),
        "fresh": sum(told.entry == entry for told in told),
    }


def record_known_to(table: Table, side: str) -> bytes:
    """No seed, no inputs and no scenario: it can be watched, and tells nothing new."""
    entries = [
        Entry(
            None,
            table.game.known_to(watchable(entry.state), side),
            tuple(event for event in entry.events if event.known_to(side)),
        )
        for entry in map(table.match.entries.__getitem__, table.timeline(side).frames)
    ]
    heading = {"format": FORMAT, "game": table.game.id, "title": table.title}
    return record_file(record_lines(heading, None, entries, {"side": side}))
