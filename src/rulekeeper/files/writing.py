"""Writes TOML as a person would: short lists on a line, a row a line, long tables as sections."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

_WIDTH = 100
_BARE = re.compile(r"[A-Za-z0-9_-]+")
_UNWRITABLE = re.compile(r"[\x7f\ud800-\udfff]")
_SECTIONS = ("sections", "figures", "coach", "events")
"""Lists whose entries people edit one by one, and so get a heading each."""


def as_toml(document: Mapping[str, Any], comment: str = "") -> str:
    """Keys whose value is None are left out."""
    remarks = [f"# {line}".rstrip() for line in comment.splitlines()]
    return "\n".join([*remarks, *_table(document, ())]).strip("\n") + "\n"


def _table(table: Mapping[str, Any], path: tuple[str, ...]) -> Iterator[str]:
    entries = {_key(key): value for key, value in table.items() if value is not None}
    headed = {key: value for key, value in entries.items() if _has_heading(key, value, path)}
    for key, value in entries.items():
        if key not in headed:
            yield f"{key} = {_laid_out(value, _WIDTH - len(key) - 3)}"
    for key, value in headed.items():
        name = ".".join((*path, key))
        for inner in [value] if isinstance(value, Mapping) else value:
            lines = list(_table(inner, (*path, key)))
            if not isinstance(value, Mapping):
                yield from ("", f"[[{name}]]")
            elif not lines or lines[0]:
                yield from ("", f"[{name}]")
            yield from lines


def _has_heading(key: str, value: object, path: tuple[str, ...]) -> bool:
    if isinstance(value, Mapping):
        return len(path) < 2 or len(_inline(value)) > _WIDTH
    if not isinstance(value, list | tuple) or not value:
        return False
    return not path and key in _SECTIONS and all(isinstance(item, Mapping) for item in value)


def _laid_out(value: object, room: int) -> str:
    if isinstance(value, str) and "\n" in value.strip("\n"):
        rows = [_string(row)[1:-1] for row in value.split("\n")]
        return '"""\n' + "\n".join(rows) + '"""'
    if isinstance(value, str) and re.fullmatch(r"data:[\w/;,+=]+", value):
        # Parsers read a literal string much faster than one that may hold escapes.
        return f"'{value}'"
    text = _inline(value)
    if len(text) <= room or not isinstance(value, list | tuple):
        return text
    return "\n".join(["[", *(f"  {row}" for row in _rows(value)), "]"])


def _rows(items: Sequence[object]) -> list[str]:
    rows: list[str] = []
    for item in items:
        text = f"{_inline(item)},"
        if rows and not isinstance(item, Mapping) and len(rows[-1]) + len(text) < _WIDTH - 2:
            rows[-1] += f" {text}"
        else:
            rows.append(text)
    return rows


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = [
            f"{_key(key)} = {_inline(item)}" for key, item in value.items() if item is not None
        ]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value) if isinstance(value, int) else _string(str(value))


def _key(key: str) -> str:
    return key if _BARE.fullmatch(key) else _string(key)


def _string(text: str) -> str:
    return json.dumps(_UNWRITABLE.sub("\ufffd", text), ensure_ascii=False)
