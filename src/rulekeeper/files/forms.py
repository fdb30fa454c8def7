"""The shapes of files that people write, checked with pydantic and explained in plain words."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from rulekeeper.engine.mistakes import (
    MOST_MISTAKES,
    BadInputError,
    Mistake,
    Place,
    missing,
    quoted,
    unknown,
)

T = TypeVar("T")


def plain_key(key: object) -> str:
    """`Off-Hand` and `off hand` are both `off_hand`."""
    return re.sub(r"[\s-]+", "_", str(key).strip().lower())


def key_like(table: Mapping[str, Any], key: str) -> str:
    """A key as this table spells it, or as it is given if the table lacks it."""
    if key in table:
        return key
    plain = plain_key(key)
    return next((spelled for spelled in table if plain_key(spelled) == plain), key)


def value_under(table: Mapping[str, Any], key: str, default: Any = None) -> Any:
    """However the table spells that key."""
    return table.get(key_like(table, key), default)


def with_plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    return {plain_key(key): value for key, value in table.items()}


def plain_word(value: T) -> T:
    return re.sub(r"[\s_]+", "-", value.strip().lower()) if isinstance(value, str) else value  # type: ignore[return-value]


def comma_list(value: object) -> object:
    """`"large, undead"` reads as a list."""
    return [word for word in value.split(",") if word.strip()] if isinstance(value, str) else value


def not_newer(newest: int) -> AfterValidator:
    """For a file's `format`."""

    def checked(version: int) -> int:
        if version > newest:
            raise ValueError(f"format {version} is from a newer Rulekeeper; this reads {newest}")
        return version

    return AfterValidator(checked)


def _printable(text: str) -> str:
    """Control codes would be obeyed by a terminal that prints it."""
    return re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


_Printable = AfterValidator(_printable)
Commas = BeforeValidator(comma_list)
AnyCase = BeforeValidator(plain_word)
"""For one of our own words, as in `Annotated[Literal["red", "blue"], AnyCase]`."""
Word = Annotated[str, StringConstraints(max_length=60), AnyCase]
"""A word from a list of ours: `Great Axe` reads as `great-axe`."""
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), _Printable
]
"""An id or name of the author's own."""
Text = Annotated[str, StringConstraints(max_length=4000), _Printable]


class Form(BaseModel):
    """A table in a file. Unknown keys are mistakes; the case of a key is not."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        plain = with_plain_keys(data)
        if len(plain) < len(data):
            [(twice, _)] = Counter(map(plain_key, data)).most_common(1)
            raise ValueError(f"the key {quoted(twice)} is given twice")
        return plain


class Shapes(NamedTuple):
    """What one game's files hold."""

    game: str
    scenario: type[Form]
    figure: type[Form]
    tables: tuple[str, ...]
    """The keys that a pack may add to."""
    units: str
    """A pattern for what may follow a length in a spreadsheet."""
    profiles_have_sides: bool

    @property
    def unit(self) -> str:
        return self.units.rpartition("|")[2]


F = TypeVar("F", bound=BaseModel)


def read_form(form: type[F], data: object, place: Place = ()) -> F:
    """Checks the shape of `data`, which stands at `place` in its file."""
    try:
        return form.model_validate(data)
    except ValidationError as error:
        found: dict[Place, Mistake] = {}
        for detail in error.errors(include_url=False):
            if len(found) > MOST_MISTAKES:
                break
            where = (*place, *_place(data, detail))
            # Each arm of a union complains; the first is enough.
            if where not in found:
                found[where] = explained(form, detail).at(*where)
        raise BadInputError(*found.values()) from None


def _place(data: Any, detail: ErrorDetails) -> Iterator[str | int]:
    """The error's path, less the names that pydantic gives to the arms of a union."""
    for index, key in enumerate(detail["loc"]):
        if isinstance(data, Mapping):
            spelled = key_like(data, key) if isinstance(key, str) else key
            if spelled in data:
                data = data[spelled]
                yield spelled
            elif detail["type"] == "missing" and index == len(detail["loc"]) - 1:
                yield key
        elif isinstance(data, list | tuple) and isinstance(key, int) and key < len(data):
            data = data[key]
            yield key


def _forms_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _forms_in(argument)


def _keys_beside(form: type[BaseModel], path: Place) -> set[str]:
    forms = [form]
    for key in path[:-1]:
        fields = [f.model_fields[key] for f in forms if key in f.model_fields]
        forms = [inner for field in fields for inner in _forms_in(field.annotation)] or forms
    return {field.alias or name for f in forms for name, field in f.model_fields.items()}


_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "list": "a list in [brackets]",
    "tuple": "a list in [brackets]",
    "dict": "a table of keys and values",
    "model": "a table of keys and values",
}
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}


def explained(form: type[BaseModel], detail: ErrorDetails) -> Mistake:
    kind, value, context = detail["type"], detail["input"], detail.get("ctx", {})
    if isinstance(raised := context.get("error"), BadInputError):
        return raised.mistakes[0]
    if kind == "extra_forbidden":
        return unknown("key", detail["loc"][-1], _keys_beside(form, detail["loc"]))
    if kind == "missing":
        return Mistake((), "too few values") if isinstance(detail["loc"][-1], int) else missing(())
    if kind == "literal_error" and (words := re.findall(r"'([^']*)'", context["expected"])):
        mistake = unknown("value", value, words)
        is_own = not mistake.suggestion and not {"traits", "skills"}.isdisjoint(detail["loc"])
        return mistake.adding(" (one of your own goes under abilities)") if is_own else mistake
    if kind in ("too_long", "string_too_long"):
        return Mistake((), f"too long: the limit is {context['max_length']}")
    if kind == "string_too_short" and not value:
        return Mistake((), "must not be empty")
    if kind in ("too_short", "string_too_short"):
        return Mistake((), f"too short: it takes at least {context['min_length']}")
    for name, words_for_it in _BOUNDS.items():
        if name in context:
            text = f"must be {words_for_it} {context[name]:g}, not {quoted(value)[1:-1]}"
            return Mistake((), text, code="wrong-value")
    if expected := _EXPECTED.get(kind.split("_")[0]):
        return Mistake((), f"must be {expected}, not {quoted(value)}", code="wrong-value")
    return Mistake((), str(raised or detail["msg"]))
