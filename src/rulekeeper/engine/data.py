"""Plain, immutable data, and its JSON form."""

import inspect
import re
from collections.abc import Callable, Container, Mapping
from functools import cache
from operator import itemgetter
from typing import Any, Generic, TypeAlias, TypeVar, dataclass_transform

import msgspec

from rulekeeper.engine.mistakes import BadInputError, Mistake

Plain: TypeAlias = Any
"""Anything that JSON can hold."""
Change: TypeAlias = list[Plain]
"""`[path, new value]`: the path runs through field names and indexes."""

TAG = "$"
# Bit masks outgrow the integers that JSON readers keep whole.
_LARGEST_JSON_INTEGER = 2**53


# Subclasses inherit `frozen`, but a type checker must be told so.
@dataclass_transform(frozen_default=True)
class Data(msgspec.Struct, frozen=True, tag_field=TAG):
    """The base of everything in a state.

    Fields hold only other `Data`, tuples, strings, numbers, booleans and None, so that every
    state can be hashed and saved, and none depends on the hash seed. A stored class names an
    explicit dotted tag, `class Strike(Do[World], tag="crawl.strike")`. Tags and field names are
    the record format; a new field needs a default. Such data can hold no cycle, so a class that
    is made at every step may say `gc=False`.
    """


class Foreign(Data, tag="engine.foreign"):
    """Stored data with no class: a missing plugin's, or a shape that awaits its upgrade."""

    kind: str
    fields: tuple[tuple[str, Any], ...]


D = TypeVar("D", bound=Data)
T = TypeVar("T")
replace, astuple = msgspec.structs.replace, msgspec.structs.astuple
_classes: dict[str, type[Data]] = {}


class Derived(Generic[T]):
    """A `cached_property` without the lock, which costs more than most of a world's do.

    Two threads may both work one out, so it must not matter whose answer stays.
    """

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__
        self.__doc__ = work_out.__doc__

    def __get__(self, instance: object, owner: object = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        found = self._work_out(instance)
        if isinstance(instance, msgspec.Struct):
            instance.__dict__[self._name] = found
        else:  # Touching an ordinary object's `__dict__` slows all its attributes.
            object.__setattr__(instance, self._name, found)
        return found


derived = Derived


def picker(cls: type[Data], *names: str) -> Callable[[tuple[Any, ...]], tuple[Any, ...]]:
    """Takes these fields from what `astuple` gives. For many, that is quicker than by name."""
    return itemgetter(*map(cls.__struct_fields__.index, names))


class UnreadableError(ValueError):
    """Stored data that names a class or field which does not exist."""


@cache
def tag_of(cls: type[Data]) -> str:
    return str(cls.__struct_config__.tag)


def class_tagged(tag: str) -> type[Data]:
    if tag not in _classes:
        _index(Data)
    if tag not in _classes:
        raise UnreadableError(f"nothing is known as {tag!r}")
    return _classes[tag]


def stored_classes() -> Mapping[str, type[Data]]:
    """By tag, every class that has been imported."""
    _index(Data)
    return _classes


def _index(base: type[Data]) -> None:
    for cls in base.__subclasses__():
        tag = tag_of(cls)
        # A subclass with no tag of its own inherits its parent's, and must not displace it.
        if "." in tag and tag != tag_of(base):
            _classes[tag] = cls
        _index(cls)


def has_own_tag(cls: type[Data]) -> bool:
    tag = tag_of(cls)
    return "." in tag and all(tag != tag_of(b) for b in cls.__bases__ if issubclass(b, Data))


def needs_a_tag(cls: type[Data]) -> Mistake:
    """A plugin's author may meet this, so it names the file and shows the mend."""
    name, tag = cls.__name__, re.sub(r"(?<=.)(?=[A-Z])", "-", cls.__name__).lower()
    example = f'class {name}({cls.__bases__[0].__name__}, tag="my-rule.{tag}")'
    text = f"{name} cannot be saved in a game without a dotted tag of its own: write {example}"
    try:
        return Mistake((), text, inspect.getfile(cls), inspect.getsourcelines(cls)[1])
    except (OSError, TypeError):
        return Mistake((), text)


def to_plain(value: object) -> Plain:
    if isinstance(value, Data):
        cls = type(value)
        if _classes.get(tag_of(cls)) is not cls and stored_classes().get(tag_of(cls)) is not cls:
            raise BadInputError(needs_a_tag(cls))
        fields, defaults = cls.__struct_fields__, cls.__struct_defaults__
        required = len(fields) - len(defaults)
        plain = {TAG: tag_of(cls)}
        for index, name in enumerate(fields):
            item = getattr(value, name)
            # Only empty defaults are left out: any other may be changed by a later release.
            if item or index < required or item is not defaults[index - required]:
                plain[name] = to_plain(item)
        return plain
    if isinstance(value, tuple):
        return [to_plain(item) for item in value]
    if isinstance(value, int) and abs(value) > _LARGEST_JSON_INTEGER:
        return {TAG: "hex", "digits": format(value, "x")}
    if value is None or type(value) in (str, int, float, bool):
        return value
    raise TypeError(f"a {type(value).__name__} cannot be part of a state: {value!r}")


def from_plain(plain: Plain, outdated: Container[str] = ()) -> Any:
    """Tags that are unknown or `outdated` are read as `Foreign`."""
    if isinstance(plain, list):
        return tuple([from_plain(item, outdated) for item in plain])
    if not isinstance(plain, dict):
        return plain
    if (tag := plain.get(TAG)) == "hex":
        return int(plain["digits"], 16)
    fields = {name: from_plain(item, outdated) for name, item in plain.items() if name != TAG}
    cls = None if tag in outdated else _classes.get(tag) or stored_classes().get(tag)  # type: ignore[arg-type]
    if cls is None:
        return Foreign(str(tag), tuple(fields.items()))
    try:
        return cls(**fields)
    except TypeError:
        known = cls.__struct_fields__
        lost = next((name for name in fields if name not in known), None)
        raise UnreadableError(f"{tag} with {lost}" if lost else f"an incomplete {tag}") from None


def foreign_tags(value: object) -> set[str]:
    """The tags of all that is `Foreign` in a value."""
    if isinstance(value, Foreign):
        return {value.kind}
    if isinstance(value, Data):
        value = msgspec.structs.astuple(value)
    return set().union(*map(foreign_tags, value)) if isinstance(value, tuple) else set()


def checked(plain: Plain, base: type[D]) -> D:
    """Like `from_plain`, for data from outside: it must be a `base`, with well-typed fields."""
    tag = plain.get(TAG) if isinstance(plain, dict) else None
    cls = class_tagged(str(tag))
    if not issubclass(cls, base):
        raise UnreadableError(f"{tag} is no {base.__name__.lower()}")
    try:
        return msgspec.convert(plain, cls, strict=False)
    except msgspec.ValidationError as error:
        raise UnreadableError(str(error)) from error


def changes(old: object, new: object, path: tuple[str | int, ...] = ()) -> list[Change]:
    """What turns `old` into `new`. Quick, since a step shares all that it leaves alone."""
    if old is new:
        return []
    found: list[Change] = []
    if isinstance(old, Data) and type(old) is type(new):
        for name in old.__struct_fields__:
            found += changes(getattr(old, name), getattr(new, name), (*path, name))
    elif isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            found += changes(before, after, (*path, index))
    elif type(old) is not type(new) or old != new:
        found.append([list(path), to_plain(new)])
    return found


def changed(value: D, edits: list[Change], outdated: Container[str] = ()) -> D:
    for path, plain in edits:
        new = from_plain(plain, outdated)
        try:
            value = _put(value, path, new)
        except (AttributeError, IndexError, TypeError):
            raise UnreadableError(f"a change to {'.'.join(map(str, path))}") from None
    return value


def _put(value: Any, path: list[str | int], new: object) -> Any:
    if not path:
        return new
    key, rest = path[0], path[1:]
    if isinstance(key, int):
        return (*value[:key], _put(value[key], rest, new), *value[key + 1 :])
    if isinstance(value, Foreign):
        fields = dict(value.fields)
        fields[key] = _put(fields.get(key), rest, new)
        return Foreign(value.kind, tuple(fields.items()))
    return replace(value, **{key: _put(getattr(value, key), rest, new)})
