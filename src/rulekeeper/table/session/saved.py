"""A game in the store: what is written of it, and reading it back as a table or as a file."""

from typing import TypeVar

import msgspec

from rulekeeper.documents.records import match_of
from rulekeeper.documents.saved_campaigns import SavedCampaign, campaign_file
from rulekeeper.engine.records import Record, read_record, record_file
from rulekeeper.games import load_game
from rulekeeper.table.errors import NotFoundError
from rulekeeper.table.session import travel
from rulekeeper.table.session.seating import Seating
from rulekeeper.table.session.table import CHAT_KEPT, Message, Table
from rulekeeper.table.storage.store import Listed, Store, Write

T = TypeVar("T")


def write_of(table: Table, links_changed: bool, command: str = "") -> Write:
    if not table.closed:
        table.seating.entries = len(table.match.entries)
    table.seating.chapter = table.chapter()
    return Write(
        Listed(table.id, table.title, table.game.id, table.status(), 0),
        msgspec.json.encode(table.seating),
        table.new_lines,
        [msgspec.json.encode(message) for message in table.new_chat],
        table.seating.tokens() if links_changed else None,
        command,
        table.new_earlier,
    )


def _why_closed(record: Record, seating: Seating) -> str:
    damage = record.damage
    if not damage and len(record.entries) < seating.entries:
        damage = "The saved game's last lines are lost, so it opens at its last whole action."
    if damage and not record.obstacle:
        return f"{damage} It is left untouched; to play on, branch from its replay."
    return record.obstacle


def _decoded(content: bytes, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def earlier_table(store: Store, key: str, number: int) -> Table:
    if not (lines := store.earlier_lines(key, number)):
        raise NotFoundError("That game of the campaign is not kept here.")
    record = read_record(f"game {number} of the campaign", lines, load_game)
    match = match_of(record)
    table = Table(key, travel.title_in(record), match, travel.seating_in(record, match))
    table.closed = record.obstacle
    return table


def table_of(store: Store, key: str) -> Table:
    stored = store.title_and_seating(key)
    if stored is None:
        raise NotFoundError("There is no such game.")
    record = read_record("the saved game", store.lines(key), load_game)
    match, seating = match_of(record), _decoded(stored[1], Seating)
    table = Table(key, stored[0], match, seating or travel.seating_in(record, match))
    said = (_decoded(row, Message) for row in store.chat(key, CHAT_KEPT))
    table.chat = [message for message in said if message]
    table.undone, table.closed = record.undone, _why_closed(record, table.seating)
    if seating is None:
        table.chat = [message for message in table.chat if not message.private]
        table.note("This game's seats were damaged, so each has a new link.")
        store.save(write_of(table, links_changed=True))
    return table


def earlier_games(store: Store, key: str, before: float = float("inf")) -> dict[int, list[bytes]]:
    numbers = store.earlier_numbers(key)
    return {n: store.earlier_lines(key, n) for n in numbers if n < before}


def chapter_of(store: Store, key: str) -> str:
    stored = store.title_and_seating(key)
    seating = _decoded(stored[1], Seating) if stored else None
    return seating.chapter if seating else ""


def whole_file(store: Store, key: str) -> bytes:
    """A game's record; or, for a campaign, those of all its games."""
    with store.unchanging():
        record, earlier = _whole_record(store, key), earlier_games(store, key)
    is_campaign = earlier or chapter_of(store, key)
    return campaign_file(SavedCampaign(record, earlier)) if is_campaign else record


def _whole_record(store: Store, key: str) -> bytes:
    """With its title and seats, but no links. It needs no rule, so a damaged game goes too."""
    stored, lines = store.title_and_seating(key), store.lines(key)
    if stored is None or not lines:
        raise NotFoundError("There is no such game.")
    opening = travel.opening_with(lines[0], stored[0], _decoded(stored[1], Seating))
    return record_file([opening, *lines[1:]])
