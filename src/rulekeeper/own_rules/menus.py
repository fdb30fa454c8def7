"""The rule builder's menus, made from a game's vocabulary."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.words import plural, titled
from rulekeeper.own_rules.expressions import (
    COMPARISONS,
    FIGURES,
    FUNCTIONS,
    METHODS,
    Expression,
    Names,
    compiled,
)
from rulekeeper.own_rules.moments import ATTACKERS
from rulekeeper.own_rules.steps import verbs_of
from rulekeeper.own_rules.vocabulary import (
    REQUIRED,
    Attribute,
    Type,
    Value,
    Verb,
    Vocabulary,
    fact,
)

Entry = dict[str, Any]
_OFTEN = (
    *("hits", "misses", "would-be-wounded", "is-hit", "attacks", "turn-starts", "kills", "dies"),
    *("wound", "heal", "give", "roll", "test", "prevent", "reroll", "change", "succeed", "each"),
)
"""Moments and verbs that head their menus, in a game that has them."""
_TYPES: tuple[Type, ...] = ("truth", "number", "text")
_WORD, _NUMBER = "xyzzy", "987"
"""Stand-ins for what a question takes, to find its place in the question's English."""
_STAND_INS = {"who": "someone", "amount": "N", "status": "a status", "dice": "dice"}


def menus(vocabulary: Vocabulary) -> dict[str, Any]:
    verbs = verbs_of(vocabulary)
    return {
        "numbers": [
            {"id": key, **number._asdict(), "choices": [*number.choices]}
            for key, number in vocabulary.numbers.items()
        ],
        "moments": _often_first(_moment(vocabulary, key) for key in vocabulary.moments),
        "verbs": _often_first(
            _verb(key, verb) | {"rolls": key in ("roll", *vocabulary.rolling_verbs)}
            for key, verb in verbs.items()
        ),
        "refusals": [*vocabulary.refusals.items()],
        "costs": [*vocabulary.costs.items()],
        "aims": [*vocabulary.aims.items()],
        "card": [_value(key, value) for key, value in vocabulary.card_keys.items()],
        "periods": vocabulary.periods,
        "figures": FIGURES,
        "sides": vocabulary.sides,
        "gm": vocabulary.gm,
        "units": plural(2, vocabulary.unit),
        "resources": vocabulary.resource and plural(2, vocabulary.resource),
        "comparisons": [(_sign(kind), words) for kind, (_, words, _) in COMPARISONS.items()],
        "readings": {
            "figure": _truths_first(_of_a_figure(vocabulary)),
            "blow": _truths_first(_of_a_blow(vocabulary)),
            "table": _truths_first(_of_the_table(vocabulary)),
            "roll": [*_facts(vocabulary, {"roll": fact("number", "the roll")})],
        },
        "words": {
            "tag": sorted(
                {
                    *vocabulary.tags(),
                    *(r.id for r in vocabulary.bundled() if r.kind in ("ability", "status")),
                }
            ),
            "place": sorted(vocabulary.place_words()),
            "status": sorted(rule.id for rule in vocabulary.bundled() if rule.kind == "status"),
            "grant": sorted(vocabulary.grantable),
            **{name: sorted(ids()) for name, ids in vocabulary.catalogs.items()},
        },
    }


def _often_first(entries: Iterable[Entry]) -> list[Entry]:
    marked = [entry | {"often": entry["id"] in _OFTEN} for entry in entries]
    return sorted(marked, key=lambda entry: (*_OFTEN, entry["id"]).index(entry["id"]))


def _truths_first(readings: Iterable[Entry]) -> list[Entry]:
    return sorted(readings, key=lambda reading: _TYPES.index(reading["type"]))


def _sign(kind: type) -> str:
    return ast.unparse(ast.Compare(ast.Name("a"), [kind()], [ast.Name("b")]))[2:-2]


def _moment(vocabulary: Vocabulary, key: str) -> Entry:
    moment = vocabulary.moments[key]
    return {
        "id": key,
        "words": moment.words,
        "whose": moment.whose,
        "can": [*moment.can, *["reroll"] * bool(moment.rerolls)],
        "facts": [*_facts(vocabulary, moment.facts)],
        "attacking": key in ATTACKERS,
    }


def _value(key: str, value: Value) -> Entry:
    required = value.default is REQUIRED
    return {
        "key": key,
        "kind": value.kind,
        "required": required,
        "usual": None if required else value.default,
        "choices": [*value.choices],
        "names": value.names,
    }


def _verb(key: str, verb: Verb) -> Entry:
    def stand_in(found: re.Match[str]) -> str:
        words = _STAND_INS.get(verb.values[found[1]].kind, "…")
        return f"{words} {plural(2, found[2])}" if found[2] else words

    label = re.sub(r"\{(\w+)(?: ([^{}]+))?\}", stand_in, re.sub(r"\[.*?\]", "", verb.words))
    return {
        "id": key,
        "words": verb.words,
        "label": label if label.strip("… ") else f"{titled(key)}: several effects together",
        "needs": verb.needs,
        "values": [_value(name, value) for name, value in verb.values.items()],
    }


def _reading(
    vocabulary: Vocabulary, code: str, facts: Mapping[str, Attribute] | None = None
) -> Iterator[Entry]:
    """What the compiler makes of some code, if anything. `{}` is where its argument goes."""
    for argument in ("'{}'", "{}") if "{}" in code else ("",):
        pattern, kinds = code.replace("{}", argument), ["number" * bool(argument)]
        names = Names(facts or {}, (), lambda kind, _, kinds=kinds: kinds.append(kind))  # type: ignore[misc]
        for wanted in _TYPES:
            try:
                found = compiled(
                    pattern.format(_WORD if "'" in argument else _NUMBER), wanted, vocabulary, names
                )
            except BadInputError:
                continue
            yield _described(pattern, found, kinds[-1] if argument else "")
            return


def _described(code: str, found: Expression, takes: str) -> Entry:
    def marked(words: str) -> str:
        return re.sub(f"(?i){_WORD}|{_NUMBER}", "{}", words)

    return {
        "code": code,
        "type": found.type,
        "words": marked(found.words),
        "denial": marked(found.denial or f"it is not so that {found.words}"),
        "takes": takes,
        "choices": [*found.choices],
    }


def _without(owner: str, reading: Entry) -> Entry:
    """Its words as they follow a menu that names their owner."""

    def rest(words: str) -> str:
        if words.startswith(owner):
            return words.removeprefix(owner).strip()
        return "'s " + words.replace(f"{owner}'s ", "").replace(owner, "it").removeprefix("the ")

    code = reading["code"].partition(".")[2]
    return reading | {
        "code": code,
        "words": rest(reading["words"]),
        "denial": rest(reading["denial"]),
    }


def _of_a_figure(vocabulary: Vocabulary) -> Iterator[Entry]:
    codes = [*(f"{name}({{}})" for name in METHODS), *vocabulary.figure_attributes]
    for code in codes:
        for found in _reading(vocabulary, f"me.{code}"):
            reading = _without(FIGURES["me"], found)
            if reading["takes"] == "tag" and vocabulary.adjectives:
                yield reading | {
                    "words": "is {}",
                    "denial": "is not {}",
                    "among": [*vocabulary.adjectives],
                }
            yield reading


def _of_a_blow(vocabulary: Vocabulary) -> Iterator[Entry]:
    for name in vocabulary.blow_attributes:
        yield from (_without("the attack", found) for found in _reading(vocabulary, f"blow.{name}"))


def _of_the_table(vocabulary: Vocabulary) -> Iterator[Entry]:
    for code in (
        *vocabulary.table_attributes,
        "distance",
        *(f"{name}({{}})" for name in FUNCTIONS),
    ):
        yield from _reading(vocabulary, code)


def _facts(vocabulary: Vocabulary, facts: Mapping[str, Attribute]) -> Iterator[Entry]:
    for name in facts:
        yield from _reading(vocabulary, name, facts)
