"""Gathers the packs, the party and the picture that a scenario names, so that it stands alone."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rulekeeper.engine.mistakes import MOST_MISTAKES, BadInputError, Mistake, Place, quoted, unknown
from rulekeeper.files.documents import MOST_TEXT, Blame, Source, parse_source, read_bytes
from rulekeeper.files.every_mistake import first_few
from rulekeeper.files.figure_lists import read_figure_list
from rulekeeper.files.folders import Folder
from rulekeeper.files.forms import Shapes, key_like, plain_key, value_under
from rulekeeper.files.pictures import as_data_uri

MOST_PACKS = 50
PACK_FORMAT = 1
PACK_HEADING = ("format", "game", "title", "summary")
PARTY_KEYS = ("party", "saved_party")
CARRIED_RULES = ("abilities", "statuses")
"""The tables of own rules that a saved party brings along."""
_KEPT_UNDER = {"weapons": "items", "tiles": "profiles", "terrain": "kinds", "figures": "profiles"}


def is_figure_list(name: str, content: bytes) -> bool:
    """By its name or else, since files get renamed, by having no `key = value` in it."""
    if name.lower().endswith((".csv", ".tsv", ".toml", ".json")):
        return name.lower().endswith("sv")
    start = content[:4000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n\t")
    return not re.search(rb"(?m)^[ \t]*(?:[\[{]|(?!sep=)[\w.-]+[ \t]*=)", start)


def is_file_name(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower().endswith((".toml", ".json"))


def gathered(
    source: Source,
    folder: Folder,
    shapes: Shapes,
    more: Sequence[str],
    check: Callable[[Source], object],
) -> Source:
    """Later packs outrank earlier ones, and the scenario outranks them all, key by key.

    `more` are the paths of packs that the user adds, which may be anywhere. They come last.
    If a file is faulty, `check` is asked for the mistakes in the rest.
    """
    merged = _Merged(dict(source.data))
    with source.blamed():
        for place, step in _steps(merged, folder, shapes, more):
            try:
                step()
            except BadInputError as error:
                merged.mistakes += [m if m.file else m.at(*place) for m in error.mistakes]
        whole = replace(source, data=merged.whole(), origins=merged.origins)
        if mistakes := merged.mistakes:
            raise BadInputError(*first_few(mistakes + _besides(mistakes, whole, check)))
    return whole


def _besides(
    found: list[Mistake], rest: Source, check: Callable[[Source], object]
) -> list[Mistake]:
    """Where a pack is not all there, a word that seems unknown may be one of its own."""
    try:
        if len(found) <= MOST_MISTAKES:
            check(rest)
    except BadInputError as error:
        is_whole = all(m.code == "unknown-key" and m.suggestion for m in found)
        return [m for m in error.mistakes if is_whole or m.code in ("unknown-key", "wrong-value")]
    return []


def _steps(
    merged: "_Merged", folder: Folder, shapes: Shapes, more: Sequence[str]
) -> Iterator[tuple[Place, Callable[[], None]]]:
    key = key_like(merged.own, "packs")
    packs = merged.own.pop(key, [])
    packs = [packs] if isinstance(packs, str) else packs
    if not isinstance(packs, list) or not all(isinstance(name, str) for name in packs):
        raise BadInputError(Mistake((key,), 'must be a list of files, such as ["orcs.toml"]'))
    if len(packs) + len(more) > MOST_PACKS:
        raise BadInputError(Mistake((key,), f"too many packs: the limit is {MOST_PACKS}"))
    for party in (key_like(merged.own, k) for k in PARTY_KEYS if k in shapes.scenario.model_fields):
        if is_file_name(merged.own.get(party)):
            yield (party,), partial(merged.add_party, party, folder)
    for index, name in enumerate(packs):
        yield (key, index), partial(merged.add_pack, name, folder, shapes)
    for name in more:
        yield (), partial(merged.add_pack, name, _anywhere, shapes)
    key = key_like(merged.own, "picture")
    if isinstance(picture := merged.own.get(key), Mapping):
        inner = key_like(picture, "image")
        if isinstance(name := picture.get(inner), str) and not name.startswith("data:"):
            yield (key, inner), partial(merged.add_picture, key, inner, folder)


def _as_spelled(pack: Source, spelled: Mapping[Any, str | int], mistake: Mistake) -> Mistake:
    table, *rest = mistake.place
    return pack.blame(mistake.at(spelled.get(table, table), *rest))


def _anywhere(name: str) -> tuple[str, bytes]:
    return name, read_bytes(Path(name))


def _names_under(key: str, data: Mapping[str, Any]) -> set[str]:
    table = value_under(data, key)
    return set(map(plain_key, table)) if isinstance(table, Mapping) else set()


class _Merged:
    def __init__(self, own: dict[str, Any]) -> None:
        self.own = own
        self.origins: dict[Place, Blame | None] = {}
        self._tables: dict[str, dict[str, Any]] = {}
        self._spelled: dict[tuple[str, str], str] = {}
        self._figures: list[Any] = []
        self._bytes = 0
        self.mistakes: list[Mistake] = []

    def add_picture(self, key: str, inner: str, folder: Folder) -> None:
        _, content = folder(self.own[key][inner])
        self.own[key] = {**self.own[key], inner: as_data_uri(content)}

    def add_party(self, key: str, folder: Folder) -> None:
        party = parse_source(*folder(self.own[key]))
        self.own[key] = dict(party.data)
        self.origins[(plain_key(key),)] = lambda m: party.blame(m.at(*m.place[1:]))
        for table in CARRIED_RULES:
            brought, own = (_names_under(table, data) for data in (party.data, self.own))
            self.origins |= {(table, name): party.blame for name in brought - own}

    def add_pack(self, name: str, folder: Folder, shapes: Shapes) -> None:
        shown, content = folder(name)
        self._bytes += len(content)
        if self._bytes > MOST_TEXT:
            raise BadInputError(f"too large: the limit is {MOST_TEXT // 10**6} MB for all packs")
        if is_figure_list(shown, content):
            sheet = read_figure_list(shown, content, shapes)
            data, blame = dict(sheet.data), sheet.blame
            self._add_figures(data.pop("figures", []), blame)
        else:
            pack = parse_source(shown, content)
            with pack.blamed():
                check_pack_heading(pack.data, shapes.game, "scenario")
            data, mistakes = _tables_in(pack.data, shapes)
            self.mistakes += map(pack.blame, mistakes)
            blame = partial(_as_spelled, pack, {m.suggestion: m.place[0] for m in mistakes})
        for table, entries in data.items():
            self._add_table(table, entries, blame)

    def _add_figures(self, figures: list[Any], blame: Blame) -> None:
        own = value_under(self.own, "figures", [])
        first = len(self._figures) + (len(own) if isinstance(own, list) else 0)

        def in_sheet(mistake: Mistake) -> Mistake:
            table, index, *rest = mistake.place
            return blame(replace(mistake, place=(table, int(index) - first, *rest)))

        self.origins |= {("figures", first + index): in_sheet for index in range(len(figures))}
        self._figures += figures

    def _add_table(self, table: str, entries: Mapping[str, Any], blame: Blame | None) -> None:
        merged = self._tables.setdefault(table, {})
        for name, entry in entries.items():
            place = (table, plain_key(name))
            name = self._spelled.setdefault(place, name)
            old = merged.get(name)
            # A dice table's rows cover every total once, so they are never mixed.
            if isinstance(old, Mapping) and isinstance(entry, Mapping) and "rows" not in entry:
                merged[name] = _overlaid(old, entry)
                self.origins |= {(*place, *leaf): blame for leaf in _leaves(entry)}
            else:
                merged[name], self.origins[place] = entry, blame

    def whole(self) -> dict[str, Any]:
        data = dict(self.own)
        for table in self._tables:
            own = data.setdefault(key := key_like(data, table), {})
            # A table of the wrong shape is left in, so that the game's reader reports it.
            if isinstance(own, Mapping):
                self._add_table(table, own, None)
                data[key] = self._tables[table]
        key = key_like(data, "figures")
        if self._figures and isinstance(own := data.get(key, []), list):
            data[key] = own + self._figures
        return data


def _overlaid(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    merged, spelled = dict(old), {plain_key(key): key for key in old}
    for key, value in new.items():
        under = merged.get(key := spelled.setdefault(plain_key(key), key))
        is_nested = isinstance(under, Mapping) and isinstance(value, Mapping)
        merged[key] = _overlaid(merged[key], value) if is_nested else value
    return merged


def _leaves(table: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    for key, value in table.items():
        for rest in _leaves(value) if isinstance(value, Mapping) else [()]:
            yield plain_key(key), *rest


def check_pack_heading(pack: Mapping[str, Any], game: str, joining: str) -> None:
    """`joining` is what the pack is read for: a scenario, or a rule."""
    named, version = value_under(pack, "game"), value_under(pack, "format")
    if named is not None and plain_key(named) != game:
        text = f"this pack is for {quoted(named)}, and the {joining} is for {game}"
        raise BadInputError(Mistake(("game",), text))
    if version not in (None, PACK_FORMAT):
        text = f"this Rulekeeper reads packs of format {PACK_FORMAT}, not {quoted(version)}"
        raise BadInputError(Mistake(("format",), text))


def _tables_in(pack: Mapping[str, Any], shapes: Shapes) -> tuple[dict[str, Any], list[Mistake]]:
    """One whose name is misspelled is read all the same, for the sake of its own mistakes."""
    tables, mistakes = dict[str, Any](), list[Mistake]()
    for spelled, entries in pack.items():
        if (key := plain_key(spelled)) in PACK_HEADING or len(mistakes) > MOST_MISTAKES:
            continue
        if key in shapes.tables:
            if not isinstance(entries, Mapping):
                mistakes.append(Mistake((spelled,), f"must be tables, each headed [{key}.NAME]"))
        elif _KEPT_UNDER.get(key) in shapes.tables:
            text = f"a {shapes.game} pack keeps these under [{_KEPT_UNDER[key]}.NAME]"
            mistakes.append(Mistake((spelled,), text))
        else:
            mistakes.append(unknown("key", spelled, [*shapes.tables, *PACK_HEADING]).at(spelled))
            key = mistakes[-1].suggestion
        if key in shapes.tables and isinstance(entries, Mapping):
            tables[key] = {**tables.get(key, {}), **entries}
    return tables, mistakes
