"""Finds the line of a value in TOML or JSON text. The parsers that we use keep no positions."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator

from rulekeeper.engine.mistakes import Place
from rulekeeper.files.forms import plain_key

_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:\\.|[^"\\\n])*"'
    r"|'[^'\n]*'"
    r"|#[^\n]*"
    r"|[\[\]{},=:\n]"
    r"""|[^\s\[\]{},=:#"']+""",
    re.DOTALL,
)


def plain_place(place: Place) -> Place:
    return tuple(key if isinstance(key, int) else plain_key(key) for key in place)


def line_finder(text: str) -> Callable[[Place], int | None]:
    """For text that parses. A place that is not in it gets the line of what should hold it."""
    lines = _Scanner(text).lines

    def line_of(place: Place) -> int | None:
        path = plain_place(place)
        while path and path not in lines:
            path = path[:-1]
        return lines[path] if path else None

    return line_of


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        if not token.startswith("#"):
            yield token, line
        line += token.count("\n")


def _names_in(token: str) -> list[str]:
    if token[0] not in "\"'":
        return [name for name in token.split(".") if name]
    try:
        return [json.loads(token, strict=False)]
    except ValueError:
        return [token[1:-1]]


class _Scanner:
    def __init__(self, text: str) -> None:
        self.lines: dict[Place, int] = {}
        self._rest = list(_tokens(text))[::-1]
        self._arrays: Counter[Place] = Counter()
        if text.lstrip().startswith("{"):
            self._value(())
            return
        table: Place = ()
        while self._skip("\n"):
            if self._rest[-1][0] == "[":
                table = self._header()
            else:
                self._pair(table)

    def _skip(self, *tokens: str) -> bool:
        """Drops these tokens, and says whether any text is left."""
        while self._rest and self._rest[-1][0] in tokens:
            self._rest.pop()
        return bool(self._rest)

    def _key(self, place: Place, *ends: str) -> Place:
        while self._rest and self._rest[-1][0] not in ends:
            token, line = self._rest.pop()
            for name in _names_in(token):
                if place in self._arrays:
                    place = (*place, self._arrays[place] - 1)
                place = (*place, plain_key(name))
                self.lines.setdefault(place, line)
        return place

    def _header(self) -> Place:
        line = self._rest.pop()[1]
        is_array = bool(self._rest) and self._rest[-1][0] == "["
        self._skip("[")
        place = self._key((), "]")
        self._skip("]")
        if is_array:
            self._arrays[place] += 1
            place = (*place, self._arrays[place] - 1)
        self.lines[place] = line
        return place

    def _pair(self, table: Place) -> None:
        place = self._key(table, "=", ":")
        self._skip("=", ":")
        self._value(place)

    def _value(self, place: Place) -> None:
        if not self._skip("\n"):
            return
        token, line = self._rest.pop()
        self.lines.setdefault(place, line)
        if token not in ("[", "{"):
            # A date or a time is several tokens.
            while self._rest and self._rest[-1][0] not in ("\n", ",", "]", "}"):
                self._rest.pop()
            return
        index = 0
        while self._skip("\n", ",") and self._rest[-1][0] not in ("]", "}"):
            if token == "[":
                self._value((*place, index))
            else:
                self._pair(place)
            index += 1
        del self._rest[-1:]
