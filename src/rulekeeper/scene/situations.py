"""Ready situations for someone at a real table: a few measurements make a position."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import BadInputError, quoted, unknown
from rulekeeper.engine.words import titled
from rulekeeper.scene.parts import Field

Posed: TypeAlias = tuple[Document, Document]
"""A position, and a question about it."""


@dataclass(frozen=True)
class Situation:
    id: str
    title: str
    fields: Sequence[Field]
    build: Callable[..., Posed]
    """Takes the fields by name."""

    def posed(self, given: Mapping[str, str | float]) -> Posed:
        return self.build(**{f.name: _value(f, given.get(f.name, f.value)) for f in self.fields})


def _value(field: Field, given: str | float) -> Any:
    if field.kind == "select":
        if given not in dict(field.options):
            raise BadInputError(f"{field.label}: {unknown('choice', given, dict(field.options))}")
        return given
    assert field.low is not None
    assert field.high is not None
    try:
        number = float(str(given).replace(",", ".").rstrip('"cm '))
    except ValueError:
        raise BadInputError(f"{field.label}: {quoted(given)} is not a number") from None
    if not field.low <= number <= field.high:
        raise BadInputError(f"{field.label}: give a number from {field.low:g} to {field.high:g}")
    if isinstance(field.value, int) and not number.is_integer():
        raise BadInputError(f"{field.label}: give a whole number")
    return int(number) if isinstance(field.value, int) else number


def measure(name: str, label: str, value: float, low: float, high: float) -> Field:
    """One whose first value is an int takes only whole numbers."""
    return Field(name, label, "number", value, low=low, high=high)


def pick(name: str, label: str, words: Iterable[str]) -> Field:
    options = [(word, titled(word)) for word in words]
    return Field(name, label, "select", options[0][0], options)
