"""What every game's catalog does: load our cards, lay a file's own over them, and look names up."""

import tomllib
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from rulekeeper.engine.mistakes import MOST_MISTAKES, BadInputError, Mistake, Place, quoted, unknown
from rulekeeper.files.forms import plain_word, read_form

F = TypeVar("F", bound=BaseModel)


def bundled_cards(form: type[F], *files: Path) -> F:
    """Several files of tables, as one."""
    tables: dict[str, dict[str, Any]] = {}
    for path in files:
        for key, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
            tables.setdefault(key, {}).update(table)
    return read_form(form, tables)


def written(form: BaseModel) -> dict[str, Any]:
    """The keys that its author gave."""
    return {key: getattr(form, key) for key in form.model_fields_set}


def overlaid(under: F, over: BaseModel) -> F:
    """With each value that was written in `over`, within inner tables too."""
    values = {key: new for key, new in written(over).items() if key in type(under).model_fields}
    for key, new in values.items():
        if isinstance(new, BaseModel) and isinstance(old := getattr(under, key), BaseModel):
            values[key] = overlaid(old, new)
    return under.model_copy(update=values)


def merged(ours: Mapping[str, F], theirs: Mapping[str, F]) -> dict[str, F]:
    return {**ours, **{k: overlaid(ours[k], v) if k in ours else v for k, v in theirs.items()}}


class Checks:
    """Gathers mistakes, so that they are reported together."""

    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []

    def add(self, place: Place, fault: str | Mistake) -> None:
        self.mistakes.append(Mistake(place, fault) if isinstance(fault, str) else fault.at(*place))

    def known(self, place: Place, what: str, name: str | None, names: Collection[str]) -> str:
        """The name as it is spelled among `names`; nothing if it is wrong or left out."""
        if name is None or name in names:
            return name or ""
        if len(self.mistakes) > MOST_MISTAKES:
            return ""
        alike = [other for other in names if plain_word(other) == plain_word(name)]
        if len(alike) == 1:
            return alike[0]
        self.add(place, unknown(what, name, names))
        return ""

    def all_known(
        self, place: Place, what: str, given: Sequence[str], names: Collection[str]
    ) -> tuple[str, ...]:
        # A lone name may have been written without brackets.
        places = [(*place, index) for index in range(len(given))] if len(given) != 1 else [place]
        found = (self.known(at, what, name, names) for at, name in zip(places, given, strict=True))
        return tuple(filter(None, found))

    def unique(self, key: str, ids: Iterable[str]) -> None:
        seen = set()
        for index, name in enumerate(ids):
            if name in seen:
                self.add((key, index, "id"), f"the id {quoted(name)} is used twice")
            seen.add(name)

    def finish(self) -> None:
        if self.mistakes:
            raise BadInputError(*dict.fromkeys(self.mistakes))
