"""The host's own skirmish cards and warbands. Each is stored as a small pack."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from rulekeeper.documents.rule_packs import Pack, merged, one_of
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.files.documents import parse_source
from rulekeeper.files.figure_lists import slug
from rulekeeper.files.forms import plain_word
from rulekeeper.files.packs import CARRIED_RULES, PACK_FORMAT
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.table.errors import NotFoundError, RefusedError
from rulekeeper.table.storage import documents, library
from rulekeeper.table.storage.documents import Stored
from rulekeeper.table.storage.store import Store

GAME = "skirmish"
SAVED = "saved/"
"""Before a warband's key, in a side's option on the start page."""
MOST_KEPT = 300
"""Of cards, and of warbands."""
Shelf: TypeAlias = Literal["profiles", "warbands"]
"""The table of a pack that it stands in, which is also its kind in the store."""


class Kept(NamedTuple):
    shelf: Shelf
    key: str
    text: str

    @property
    def pack(self) -> Pack:
        return parse_source(self.key, self.text.encode()).data

    @property
    def keys(self) -> dict[str, Any]:
        found: dict[str, Any] = self.pack[self.shelf][self.key]
        return found


def kept(store: Store, shelf: Shelf) -> dict[str, Kept]:
    stored = sorted(documents.of_game(store, shelf, GAME))
    return {key: Kept(shelf, key, text.decode()) for key, _, text in stored}


def one(store: Store, shelf: Shelf, key: str) -> Kept:
    if found := kept(store, shelf).get(key):
        return found
    raise NotFoundError("There is no such warband or card. It may have been deleted.")


def as_text(pack: Pack) -> str:
    return as_toml({"format": PACK_FORMAT, "game": GAME, **{k: v for k, v in pack.items() if v}})


def new_key(store: Store, shelf: Shelf, name: str, taken: Iterable[str]) -> str:
    """A deleted one's key stays taken, so that it can be restored."""
    used = {*taken, *documents.ids_used(store, shelf)}
    stem = slug(name)[:50].strip("-") or shelf.removesuffix("s")
    keys = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(used) + 2))
    return next(key for key in keys if key not in used)


def save(store: Store, changes: Sequence[tuple[Kept, str]]) -> None:
    """All of them or none. With each is its text when the editing began, if it is not new."""

    def work(db: sqlite3.Connection) -> None:
        for (shelf, key, text), was in changes:
            there = documents.find(store, shelf, key)
            if there and there.content.decode() not in (was, text):
                raise RefusedError("This has been changed in another tab. Reload to see it.")
            if not there and len(documents.of_game(store, shelf, GAME)) >= MOST_KEPT:
                raise BadInputError(f"the limit is {MOST_KEPT} cards and {MOST_KEPT} warbands")
            documents.put(db, shelf, Stored(key, GAME, text.encode(errors="replace")))

    store.write(work)


def delete(store: Store, shelf: Shelf, key: str) -> None:
    bands = kept(store, "warbands").values() if shelf == "profiles" else ()
    if users := [band.keys["title"] for band in bands if key in band.keys["models"]]:
        raise RefusedError(f"That card is in {users[0]}. Take it out of there first.")
    documents.delete(store, shelf, key)


def restore(store: Store, shelf: Shelf, key: str) -> None:
    """A warband comes back with any of its cards that were deleted after it."""
    documents.restore(store, shelf, key)
    for card in set(one(store, shelf, key).keys.get("models", ())):
        documents.restore(store, "profiles", card)


def library_rules(store: Store) -> Pack:
    """The abilities and statuses of the library's finished rules."""
    latest_first = list(library.finished(store, GAME, CARRIED_RULES))
    return merged({table: {} for table in CARRIED_RULES}, *reversed(latest_first))


def card_pack(key: str, card: Document, rules: Pack) -> Pack:
    """With those of these rules that it names, so that it stands alone."""
    lists = (card.get(name, []) for name in ("abilities", "spells", "statuses"))
    named = {str(plain_word(name)) for names in lists if isinstance(names, list) for name in names}
    own = [name for table in CARRIED_RULES for name in rules.get(table, ()) if name in named]
    return merged(*(one_of(rules, name) for name in own), {"profiles": {key: dict(card)}})


def current(card: Kept, rules: Pack) -> Pack:
    """The library's version of an ability outranks the one that the card was saved with."""
    return card_pack(card.key, card.keys, merged(card.pack, rules) | {"profiles": {}})


def band_pack(store: Store, key: str) -> Pack:
    band, cards, rules = one(store, "warbands", key), kept(store, "profiles"), library_rules(store)
    own = (cards[name] for name in dict.fromkeys(band.keys["models"]) if name in cards)
    return merged(*(current(card, rules) for card in own), band.pack)


def saved_key(option: object) -> str:
    """Of the warband that a side's option on the start page names, if it is one of these."""
    return str(option).removeprefix(SAVED) if str(option).startswith(SAVED) else ""
