"""The host's own rules. Each entry is a small pack: one rule, with the statuses that it needs."""

import secrets
import sqlite3
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rulekeeper.documents.rule_packs import Pack, pack_in
from rulekeeper.documents.scenarios import split
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.files.documents import parse_source
from rulekeeper.own_rules.forms import TABLES
from rulekeeper.table.errors import NotFoundError, RefusedError
from rulekeeper.table.storage import documents
from rulekeeper.table.storage.documents import Stored
from rulekeeper.table.storage.store import Store

_KIND = "own-rule"


class Entry(NamedTuple):
    id: str
    game: str
    text: str

    @property
    def pack(self) -> Pack:
        return pack_in(parse_source("the rule", self.text.encode()), self.game)


def entries(store: Store, game: str) -> list[Entry]:
    """The latest first."""
    return [
        Entry(key, game, text.decode()) for key, _, text in documents.of_game(store, _KIND, game)
    ]


def entry(store: Store, key: str) -> Entry:
    if (found := documents.find(store, _KIND, key)) is None:
        raise NotFoundError("There is no such rule in the library.")
    return Entry(key, found.game, found.content.decode())


def save(store: Store, game: str, text: str, key: str = "", was: str = "") -> str:
    """`was` is the text that the editing began from. Gives the entry's id."""
    key, content = key or secrets.token_hex(6), text.encode(errors="replace")

    def work(db: sqlite3.Connection) -> None:
        there = documents.find(store, _KIND, key)
        if there and there.content not in (was.encode(errors="replace"), content):
            raise RefusedError("This rule has been saved from another tab since you opened it.")
        documents.put(db, _KIND, Stored(key, game, content))

    store.write(work)
    return key


def add_all(store: Store, game: str, texts: list[str]) -> None:
    def work(db: sqlite3.Connection) -> None:
        for text in texts:
            content = text.encode(errors="replace")
            documents.put(db, _KIND, Stored(secrets.token_hex(6), game, content))

    store.write(work)


def delete(store: Store, key: str) -> None:
    documents.delete(store, _KIND, key)


def restore(store: Store, key: str) -> None:
    documents.restore(store, _KIND, key)


def finished(store: Store, game: str, tables: Collection[str] = TABLES) -> Iterator[Pack]:
    """Those tables of each entry in which they have no mistake, the latest first."""
    for each in entries(store, game):
        try:
            found = {key: rules for key, rules in each.pack.items() if key in tables}
            split({"game": game, **found})
        except BadInputError:
            continue
        yield found


def house_rule_tables(store: Store, game: str) -> list[Pack]:
    """The tables of each finished entry that has a house rule. Of namesakes, the latest."""
    found: list[Pack] = []
    for tables in finished(store, game):
        ids = tables.get("house_rules", {}).keys()
        if ids and all(ids.isdisjoint(other["house_rules"]) for other in found):
            found.append(tables)
    return found
