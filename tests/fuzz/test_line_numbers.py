"""The line finder, against documents in which each value is found once and so has a known line."""

import json
import re
import tomllib
from itertools import count

import pytest

from rulekeeper.files.documents import _without_repeats
from rulekeeper.files.line_numbers import line_finder
from tests.fuzz.damage import with_odd_bytes
from tests.fuzz.running import fuzz, rounds

MARK = re.compile(r"7\d{6}")
KEYS = ["k{}", "K-{}", '"k {}"', "'k.{}'", '"k#{}"', '"k={}"', '"k\\u00e9{}"', '"k\\"{}"', "{}"]
FILLERS = [
    *("true", "-1.5e3", "1979-05-27 07:32:00", "07:32:00", "[]", "{}", '""', "''", "'\\'"),
    *('"a # [b] = {c}"', '"\\\\"', '"it\'s \\"so\\""', "'''\n[x]\n'y' = \"'''", "''''a''''"),
    *('"""\na = "1" \\\n  [[b]] \\""" """', '""""a"""""', '"""\\\\"""', '"\u2028"'),
]
GAPS = ["", " ", "\n", "\n\n", " # ] } \" ' \n"]


def toml(chance):
    numbers = count(7_000_000)

    def key():
        parts = [chance.choice(KEYS).format(next(numbers) % 10**6) for _ in range(2)]
        return chance.choice([".", " . "]).join(parts[: chance.choice([1, 1, 2])])

    def value(depth):
        kind = chance.random() * (1 if depth < 3 else 0.7)
        if kind < 0.7:
            return str(next(numbers)) if kind < 0.4 else chance.choice(FILLERS)
        if kind < 0.85:
            items = (f"{chance.choice(GAPS)}{value(depth + 1)}" for _ in range(3))
            return f"[{','.join(items)}{chance.choice(['', ','])}{chance.choice(GAPS)}]"
        return f"{{ {', '.join(f'{key()} = {value(depth + 1)}' for _ in range(2))} }}"

    lines, arrays = [], [key()]
    for _ in range(chance.randint(1, 6)):
        lines += [f"{key()} = {value(0)}{chance.choice(GAPS)}" for _ in range(chance.randint(0, 3))]
        arrays = arrays[: chance.randint(1, 3)] + [key()] * (chance.random() < 0.4)
        path = ".".join(arrays)
        lines.append(chance.choice([f"[[{path}]]", f"[[ {path} ]]", f"[{path}.{key()}]"]))
    return "\n".join(lines)


def as_json(chance):
    while (data := parsed(toml(chance))) is None:
        pass
    how = {"indent": chance.choice([None, 0, 2, "\t"]), "ensure_ascii": chance.random() < 0.5}
    return json.dumps(data, default=str, **how)


def parsed(text):
    try:
        if text.startswith("{"):
            return json.loads(text, object_pairs_hook=_without_repeats)
        return tomllib.loads(text)
    except ValueError:
        return None


def marks(value, place=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from marks(inner, (*place, key))
    elif type(value) is int and MARK.fullmatch(str(value)):
        yield place, str(value)


@rounds(300, 50_000)
@pytest.mark.parametrize("write", [toml, as_json])
def test_each_value_is_found_on_its_line(write, rounds):
    checked = []

    def make(chance):
        text = write(chance)
        is_damaged = chance.random() < 0.3
        return (
            with_odd_bytes(text.encode(), chance).decode(errors="replace") if is_damaged else text
        )

    def read(text, _):
        line_of = line_finder(text)
        if re.search(r":\s*\n|\n\s*:", text):
            return  # The line is the key's, which is then not the value's.
        for place, mark in marks(parsed(text)):
            if text.count(mark) == 1:
                assert line_of(place) == text.count("\n", 0, text.index(mark)) + 1, place
                checked.append(place)

    fuzz(make, read, rounds)
    assert len(checked) > rounds
