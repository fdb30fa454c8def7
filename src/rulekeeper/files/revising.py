"""Writes a changed document back into its TOML text, keeping the comments and the layout."""

import tomllib
from collections.abc import Mapping, MutableMapping, Sequence
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Table

from rulekeeper.files.writing import as_toml


def revised(text: str, document: Mapping[str, Any]) -> str:
    """Text that is not TOML is replaced. So is text that would not come out right, with its
    comments moved to the top: nothing that a person wrote is lost."""
    fresh = as_toml(document)
    try:
        page = tomlkit.parse(text)
    except TOMLKitError:
        return fresh
    if not page:
        return f"{text.strip()}\n{fresh}".lstrip()
    try:
        _revise_table(page, tomlkit.parse(fresh))
        if tomllib.loads(result := tomlkit.dumps(page)) == tomllib.loads(fresh):
            return result
    except (TOMLKitError, ValueError):
        pass
    comments = [line.strip() for line in text.splitlines() if line.lstrip().startswith("# ")]
    return "\n".join([*comments, fresh])


def _plain(item: Any) -> Any:
    return item.unwrap() if hasattr(item, "unwrap") else item


def _revise_table(old: MutableMapping[str, Any], new: Mapping[str, Any]) -> None:
    for key in [key for key in old if key not in new]:
        del old[key]
    for key, value in new.items():
        if key not in old or not _revise(old[key], value):
            old[key] = _fitted(value, old)


def _revise(old: Any, new: Any) -> bool:
    """Changes an item in place; False if it has to be replaced whole."""
    if _plain(old) == _plain(new) and isinstance(old, bool) == isinstance(new, bool):
        return True
    if isinstance(old, MutableMapping) and isinstance(new, Mapping):
        _revise_table(old, new)
    elif isinstance(old, Array | AoT) and isinstance(new, list) and new:
        _revise_list(old, new)
    else:
        return False
    return True


def _revise_list(old: Any, new: Sequence[Any]) -> None:
    """Entries are matched in order, by id or by content, so that each keeps its own comments."""

    def identity(item: Any) -> str:
        plain = _plain(item)
        return repr(plain.get("id", plain) if isinstance(plain, dict) else plain)

    matcher = SequenceMatcher(None, [*map(identity, old)], [*map(identity, new)], autojunk=False)
    for _, first, last, new_first, new_last in reversed(matcher.get_opcodes()):
        kept = min(last - first, new_last - new_first)
        for index in reversed(range(first + kept, last)):
            del old[index]
        for offset, item in enumerate(new[new_first:new_last]):
            if offset >= kept:
                old.insert(first + offset, _fitted(item, old))
            elif not _revise(old[first + offset], item):
                old[first + offset] = _fitted(item, old)


def _fitted(item: Any, holder: object) -> Any:
    """A table has a heading in a list of headed tables, and braces anywhere inside brackets."""
    if isinstance(holder, AoT) and not isinstance(item, Table):
        table = tomlkit.table()
        table.update(item)
        return table.add(tomlkit.nl())
    if isinstance(holder, Array | InlineTable) and isinstance(item, Table | AoT):
        wrapped: Any = tomlkit.parse(as_toml({"item": [_plain(item)]}))["item"]
        return wrapped[0]
    return item
