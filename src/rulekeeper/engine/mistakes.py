"""Mistakes in what a person gave us."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

Place: TypeAlias = tuple[str | int, ...]
"""The keys and indexes that lead to a value, such as `("figures", 2, "at")`."""

_MOST_LISTED = 12
_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Mistake:
    place: Place
    text: str
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        key = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in self.place)
        where = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else ""]))
        return ": ".join(filter(None, [where, key.removeprefix("."), self.text]))


class BadInputError(ValueError):
    """A file, position or question that cannot be used. Lists every mistake found in it."""

    def __init__(self, *mistakes: Mistake | str) -> None:
        self.mistakes = tuple(Mistake((), m) if isinstance(m, str) else m for m in mistakes)
        super().__init__(*self.mistakes)

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text[:_LONGEST_QUOTE]}{"…" if len(text) > _LONGEST_QUOTE else ""}"'


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Says that there is no such thing, and what was probably meant."""
    choices = sorted(known)
    text = f"unknown {what} {quoted(name)}"
    if close := difflib.get_close_matches(str(name)[:_LONGEST_QUOTE].lower(), choices, 1):
        return f'{text}; did you mean "{close[0]}"?'
    if not choices:
        return text
    more = ", …" if len(choices) > _MOST_LISTED else ""
    return f"{text}; choose from {', '.join(choices[:_MOST_LISTED])}{more}"
