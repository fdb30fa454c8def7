"""CSV as spreadsheets save it: any separator, a title above the headings, local numbers."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from rulekeeper.engine.mistakes import quoted
from rulekeeper.files.documents import check_size, decoded, refusal

MOST_SHEET_BYTES = 1_000_000
MOST_ROWS = 2000
_MOST_COLUMNS = 200
_ROWS_ABOVE_HEADINGS = 30
_SEPARATORS = ",;\t|"
_OPEN_QUOTE = 'a quote (") is left open in this row: close it, or take it out'
_NOTHING = ("-", "--", "\u2013", "\u2014", "n/a", "#n/a", "na", "null", "none", "nan")
_YES = ("yes", "y", "true", "x", "1", "\u2713", "wahr", "vrai", "ja", "oui")
_NO = ("no", "n", "false", "0", "falsch", "faux", "nein", "non")


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str
    """As it is in the file, where a quoted cell may run over several lines."""


def read_sheet(
    name: str, content: bytes, is_heading: Callable[[str], bool]
) -> tuple[Row, list[Row]]:
    """The headings, and the rows below them that say something."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise refusal(name, "this is a workbook: save the sheet as CSV")
    check_size(name, content, MOST_SHEET_BYTES)
    text = unicodedata.normalize("NFC", decoded(name, content))

    def known(row: Row) -> int:
        return sum(map(is_heading, row.cells[:_MOST_COLUMNS]))

    tops = [
        (row, separator)
        for separator in _SEPARATORS
        for row, _ in zip(_rows(name, text, separator), range(_ROWS_ABOVE_HEADINGS), strict=False)
    ]
    if not tops:
        raise refusal(name, "the file is empty")
    headings, separator = max(tops, key=lambda top: known(top[0]))
    if not known(headings):
        raise refusal(name, "no row of headings was found, such as: name, speed, armor")
    if len(headings.cells) > _MOST_COLUMNS:
        raise refusal(name, f"too many columns: the limit is {_MOST_COLUMNS}", headings.line)
    rows, width = [], len(next(_split(headings.text, separator)))
    for row in _rows(name, text, separator):
        if _has_open_quote(row, separator, width):
            raise refusal(name, _OPEN_QUOTE, row.line)
        if row.line > headings.line and row.cells != headings.cells:
            rows.append(row)
        if len(rows) > MOST_ROWS:
            raise refusal(name, f"too many rows: the limit is {MOST_ROWS:,}", row.line)
    return headings, rows


def _split(text: str, separator: str, strict: bool = False) -> Any:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _has_open_quote(row: Row, separator: str, width: int) -> bool:
    """An open quote runs to the end of the file, or to a later quote that was not meant for it."""
    if '"' not in row.text:
        return False
    first, *more = row.text.rstrip("\n").split("\n")
    try:
        next(_split(row.text, separator, strict=True))
    except csv.Error:
        # `"Big" Tom` is loosely written, but closed: the next line would be a row of its own.
        return bool(more) or len(list(_split(f"{first}\nx", separator))) == 1
    swallowed = [line.split(separator) for line in more]
    return (
        any(
            len(cells) >= width > 1
            and any(re.fullmatch(r'[-+\d.," ]*\d[" ]*', c) for c in cells[1:])
            for cells in ([cell[:20] for cell in cells] for cells in swallowed)
        )
        and len(re.sub('"[^"]*"', "", first).split(separator)) >= width
    )


def _rows(name: str, text: str, separator: str) -> Iterator[Row]:
    reader, lines, line = _split(text, separator), text.split("\n"), 1
    try:
        for raw in reader:
            cells = [_cell(cell) for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            written = lines[line - 1 : reader.line_num]
            if cells and not (cells[0].startswith("#") and len(cells) == len(written) == 1):
                yield Row(line, cells, "\n".join(written))
            line = reader.line_num + 1
    except csv.Error:
        raise refusal(name, "a cell goes on too long: is a quote left open?", line) from None


def _cell(raw: str) -> str:
    """Spreadsheets guard text against being taken for a number as '007 or ="007"."""
    text = " ".join(re.sub("[\u200b\ufeff]", "", raw).split())
    return re.sub(r"""^'(?=[-+=\d])|^="(.*)"$""", r"\1", text)


def is_blank(cell: str) -> bool:
    return not cell or cell.lower() in _NOTHING


def as_number(cell: str, units: str) -> float | int | str:
    """What is no number stays text, for the file's checks to name."""
    text = re.sub(rf"\s*(?:{units})$", "", cell.replace("\u2212", "-"), flags=re.IGNORECASE)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        plain, decimal = text.replace(",", ""), text.replace(",", ".").rstrip("0").rstrip(".")
        raise ValueError(f"{quoted(cell)} could be read two ways: write {plain} or {decimal}")
    if not re.fullmatch(r"[-+]?(\d{1,15}[.,]?\d*|[.,]\d+)([eE][-+]?\d\d?)?", text):
        return cell
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def as_truth(cell: str) -> bool | str:
    return cell.lower() in _YES if cell.lower() in _YES + _NO else cell


def as_list(cell: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;|/]", cell) if item.strip()]
