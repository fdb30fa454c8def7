"""A spreadsheet of figures, as a pack. Its columns are the keys of the game's own figures."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import PurePath
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel

from rulekeeper.engine.mistakes import BadInputError, Mistake, Place, quoted, unknown
from rulekeeper.files.csv_rows import Row, as_list, as_number, as_truth, is_blank, read_sheet
from rulekeeper.files.every_mistake import first_few
from rulekeeper.files.forms import Shapes, plain_key
from rulekeeper.files.line_numbers import plain_place

_ALSO_CALLED = {
    "name": "figure model hero monster character",
    "count": "qty quantity number copies",
    "cost": "points pts",
    "ws": "weapon_skill",
    "bs": "bow_skill",
    "strength": "s str",
    "toughness": "t",
    "speed": "sp spd move movement",
    "move": "speed movement",
    "bravery": "br",
    "intelligence": "int",
    "wounds": "w hp",
    "health": "hp",
    "life": "hp",
    "armor": "armour ac",
    "armor_dice": "armour_dice",
    "traits": "trait",
    "skills": "skill",
    "melee_attack": "attack melee",
    "melee_damage": "damage",
    "melee_attacks": "attacks",
    "ranged_attack": "ranged",
    "ranged_range": "range",
    "melee_dice": "melee",
    "ranged_dice": "ranged",
}
_REMARKS = ("", "note", "notes", "comment", "comments", "description", "remarks", "source", "page")
_TOTALS = ("total", "totals", "sum", "subtotal", "grand total")
_LENGTHS = re.compile(
    r"(?<![a-z])(?:[mc]?m|(?:milli|centi)?met(?:er|re)s?|ft|feet|foot|yds?|yards?|inch(?:es)?)(?![a-z])"
    r"|(?<![a-z])in\.?$|[\"\u201d\u2033]"
)
_ASIDE = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_MOST_COPIES = 100


class _Column(NamedTuple):
    path: tuple[str, ...]
    kind: type


@dataclass
class FigureList:
    name: str
    data: dict[str, Any] = field(default_factory=dict)
    lines: dict[Place, int] = field(default_factory=dict)

    def blame(self, mistake: Mistake) -> Mistake:
        """Names the row and the column, since the file has no tables."""
        row = plain_place(mistake.place[:2])
        column = " ".join(key for key in mistake.place[2:] if isinstance(key, str))
        place = (column,) if column else ()
        return replace(mistake, place=place, file=self.name, line=self.lines.get(row))


def read_figure_list(name: str, content: bytes, shapes: Shapes) -> FigureList:
    known = _columns(shapes.figure)
    headings, rows = read_sheet(name, content, lambda cell: _heading(cell, known) in known)
    mistakes = [Mistake((), text, name, headings.line) for text in _faults(headings, shapes)]
    if mistakes:
        raise BadInputError(*mistakes)
    columns = [known.get(_heading(cell, known)) for cell in headings.cells]
    builder = _Builder(FigureList(name), shapes)
    for row in rows:
        if next(filter(None, row.cells)).lower().rstrip(":") in _TOTALS:
            continue
        values, faults = _values(row, headings, columns, shapes)
        faults = faults or list(builder.add(values, row.line))
        mistakes += [replace(fault, file=name, line=row.line) for fault in faults]
    if mistakes or not builder.made.data:
        nobody = Mistake((), "there are no figures under the headings", name, headings.line)
        raise BadInputError(*first_few(mistakes) or [nobody])
    return builder.made


def _aside(cell: str) -> str:
    return " ".join(a or b for a, b in _ASIDE.findall(cell[:200].lower())).strip()


def _heading(cell: str, known: dict[str, _Column]) -> str:
    """`Speed (inches)` is `speed`, and `Damage (ranged)` is `ranged_damage`. `#...` is nothing."""
    if cell.startswith("#"):
        return ""
    key, aside = (
        re.sub(r"[\W_]+", "_", words).strip("_")
        for words in (_ASIDE.sub("", cell[:200].lower()), _aside(cell))
    )
    return next((k for k in (f"{aside}_{key}", f"{key}_{aside}") if k in known), key)


@cache
def _columns(form: type[BaseModel]) -> dict[str, _Column]:
    columns = {"x": _Column(("x",), float), "y": _Column(("y",), float)}
    columns["count"] = _Column(("count",), float)
    for key, entry in form.model_fields.items():
        kind = _kind(entry.annotation)
        columns[key] = _Column((key,), kind)
        for inner, part in kind.model_fields.items() if issubclass(kind, BaseModel) else ():
            columns[f"{key}_{inner}"] = _Column((key, inner), _kind(part.annotation))
    for key, others in _ALSO_CALLED.items():
        for other in others.split() if key in columns else ():
            if other not in columns or issubclass(columns[other].kind, BaseModel):
                columns[other] = columns[key]
    return columns


def _kind(annotation: Any) -> type:
    origin = get_origin(annotation)
    if origin in (list, tuple, dict):
        return origin  # type: ignore[no-any-return]
    if origin is None or origin is Literal:
        return float if annotation is int else annotation if isinstance(annotation, type) else str
    return _kind(get_args(annotation)[0])


def _faults(headings: Row, shapes: Shapes) -> Iterator[str]:
    known, seen = _columns(shapes.figure), set[_Column]()
    for cell in headings.cells:
        key = _heading(cell, known)
        if key in known:
            unit = _LENGTHS.search(_aside(cell)) if known[key].kind in (float, tuple) else None
            if unit and known[key].path == ("move",):
                yield f"the column {quoted(cell)} is a length, and a move is counted in points"
            elif unit and not re.fullmatch(shapes.units, unit[0]):
                yield (
                    f"the column {quoted(cell)} is in another unit: the {shapes.game} measures in "
                    f"{shapes.unit}. Convert its numbers, and change its heading"
                )
            if known[key] in seen:
                yield f"two columns are both {quoted(' '.join(known[key].path))}: keep one"
            seen.add(known[key])
        elif key not in _REMARKS:
            yield f"{unknown('column', cell, known)} (a heading that starts with # is passed over)"


def _values(
    row: Row, headings: Row, columns: list[_Column | None], shapes: Shapes
) -> tuple[dict[str, Any], list[Mistake]]:
    if len(row.cells) > len(headings.cells):
        text = "more cells than there are headings: put quotes around a cell that has a comma"
        return {}, [Mistake((), text)]
    values, faults = dict[str, Any](), []
    for heading, column, cell in zip(headings.cells, columns, row.cells, strict=False):
        if column is None or is_blank(cell):
            continue
        *outer, key = column.path
        try:
            table = values.setdefault(outer[0], {}) if outer else values
            if not isinstance(table, dict) or key in table:
                raise ValueError(f"give {column.path[0]} in one column or in parts, not both")
            table[key] = _value(cell, column.kind, shapes.units)
        except ValueError as error:
            faults.append(Mistake((heading,), str(error)))
    if "x" in values or "y" in values:
        values["at"] = [values.pop(axis) for axis in "xy" if axis in values]
    return values, faults


def _value(cell: str, kind: type, units: str) -> object:
    if kind is tuple:
        apart = r"[;\s]\s*|,\s+" if re.search(r"[;\s]", cell) else ","
        return [as_number(part, units) for part in re.split(apart, cell.strip("[]() "))]
    if kind is float:
        return as_number(cell, units)
    return as_list(cell) if kind is list else as_truth(cell) if kind is bool else cell


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:60]


class _Builder:
    """A row with a place, or a side that no profile has, is a figure. Others are profiles."""

    def __init__(self, made: FigureList, shapes: Shapes) -> None:
        self.made, self._shapes = made, shapes
        self._copies = Counter[str]()

    def add(self, values: dict[str, Any], line: int) -> Iterator[Mistake]:
        count = values.pop("count", 1)
        name = values.get("id") or slug(values.get("name") or values.get("profile", ""))
        if not (isinstance(count, int) and 0 <= count <= _MOST_COPIES):
            yield Mistake(("count",), f"must be from 0 to {_MOST_COPIES}, not {quoted(count)}")
        elif not name:
            yield Mistake((), "this row has no name, id or profile")
        elif "at" in values or ("side" in values and not self._shapes.profiles_have_sides):
            self._add_figures(values, name, count, line)
        elif first := self.made.lines.get(("profiles", plain_key(name))):
            yield Mistake((), f"{quoted(name)} is also on line {first}: keep one, or rename one")
        elif "profile" in values and slug(values["profile"]) != slug(name):
            yield Mistake(("profile",), "a figure made from a profile needs a place")
        else:
            own = {key: value for key, value in values.items() if key not in ("id", "profile")}
            self._put("profiles", name, line).update(own)
            if "warbands" in self._shapes.tables:
                title = PurePath(self.made.name).stem[:80]
                band = self._put("warbands", slug(title) or "warband", line)
                band["title"] = title
                band.setdefault("models", []).extend([name] * count)

    def _put(self, table: str, name: str, line: int) -> dict[str, Any]:
        self.made.lines.setdefault((table, plain_key(name)), line)
        entry: dict[str, Any] = self.made.data.setdefault(table, {}).setdefault(name, {})
        return entry

    def _add_figures(self, values: dict[str, Any], name: str, count: int, line: int) -> None:
        figures = self.made.data.setdefault("figures", [])
        for _ in range(count):
            self._copies[name] += 1
            is_only = count == 1 and ("id" in values or self._copies[name] == 1)
            self.made.lines["figures", len(figures)] = line
            figures.append(values | {"id": name if is_only else f"{name}-{self._copies[name]}"})
