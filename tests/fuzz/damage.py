"""Ways to damage a file."""

import copy
import json

from rulekeeper.files.toml_writer import as_toml

ODD_VALUES = [
    *(None, True, 0, -1, 1, 3, 0.5, 255, 10**6, -(10**30), 1e308, float("nan"), float("inf")),
    *("", " ", "x", "7", "\ud800", "a\nb", "#", [], [[]], [0], [0, 0], [1, 2, 3, 4], {}, {"x": 1}),
]
ODD_BYTES = [*(bytes([b]) for b in b"\"'[]{}<>,;=.-#\\&0\n\0\xff"), b"9" * 30, b"\xef\xbb\xbf"]


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def with_odd_values(document, chance):
    document = copy.deepcopy(document)
    for _ in range(chance.randint(1, 3)):
        holder, key = chance.choice(list(slots(document)) or [({"": 0}, "")])
        other, its_key = chance.choice(list(slots(document)) or [({"": 0}, "")])
        if (move := chance.random()) < 0.15:
            del holder[key]
        elif move < 0.4 and isinstance(holder[key], int | float):
            holder[key] += chance.choice([-7, -1, -0.5, 1, 2, 40])
        else:
            holder[key] = copy.deepcopy(other[its_key] if move < 0.5 else chance.choice(ODD_VALUES))
    return json.dumps(document).encode()


def with_odd_bytes(content, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content) + 1)
        put = chance.choice([b"", chance.choice(ODD_BYTES), content[max(0, at - 20) : at]])
        content = content[:at] + put + content[at + chance.choice([0, 1, 1, 9]) :]
    return content


def damaged(sample, chance):
    if isinstance(sample, str | bytes):
        return with_odd_bytes(sample.encode() if isinstance(sample, str) else sample, chance)
    if chance.random() < 0.8:
        return with_odd_values(sample, chance)
    text = as_toml(sample) if "game" in sample else json.dumps(sample)
    return with_odd_bytes(text.encode(), chance)
