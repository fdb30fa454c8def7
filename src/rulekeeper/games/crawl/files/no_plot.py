"""A position is one level at one moment, so what a scenario says of other places and times goes."""

from collections.abc import Iterator, Mapping
from typing import Any

from rulekeeper.engine.game import Document
from rulekeeper.files.forms import plain_key, plain_word
from rulekeeper.games.crawl.files.catalog import bundled


def tables_under(table: Document, key: str) -> Iterator[dict[str, Any]]:
    """Those of a list that are tables at all, however unfinished the scenario is."""
    listed = next((value for name, value in table.items() if plain_key(name) == key), None)
    for entry in listed if isinstance(listed, list) else ():
        if isinstance(entry, Mapping):
            yield {plain_key(name): value for name, value in entry.items()}


def on_all_levels(document: Document, key: str) -> Iterator[dict[str, Any]]:
    for level in (document, *tables_under(document, "levels")):
        yield from tables_under(level, key)


def plot_items(document: Document) -> list[str]:
    """The keys, and what the events are about."""
    names = [door.get("key") for door in on_all_levels(document, "doors")]
    names += (event.get("on_finding") for event in tables_under(document, "events"))
    return sorted({plain_word(name) for name in names if name and isinstance(name, str)})


def without_plot(document: Document) -> Document:
    keys = {plain_key(key): key for key in document}
    if keys.keys().isdisjoint(("levels", "events", "stages", "levers", "left")):
        return document
    gone = ("levels", "events", "stages", "left", *["goals"] * ("levels" in keys))
    rest = {key: value for key, value in document.items() if plain_key(key) not in gone}
    for key, kept in (("levers", ("at",)), ("stairs", ("at", "kind"))):
        if key in keys:
            rest[keys[key]] = [
                {name: value for name, value in entry.items() if name in kept}
                for entry in tables_under(document, key)
            ]
    own = rest.get(key := keys.get("items", "items"), {})
    if isinstance(own, Mapping):
        known = {*bundled().items, *map(plain_word, own)}
        cards = {name: {"kind": "gear"} for name in plot_items(document) if name not in known}
        rest[key] = cards | dict(own)
    return rest
