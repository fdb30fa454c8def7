"""Checks between a file's own rules and the rest of it: what is listed, and what is asked about."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from rulekeeper.engine.mistakes import MOST_MISTAKES, BadInputError, Mistake, Place, quoted, unknown
from rulekeeper.engine.own import OwnRule
from rulekeeper.files.forms import plain_key, plain_word
from rulekeeper.own_rules.book import effects_of
from rulekeeper.own_rules.idle_parts import idle_parts
from rulekeeper.own_rules.reading import Read
from rulekeeper.own_rules.vocabulary import Vocabulary

_LISTS = {"abilities": "ability", "statuses": "status"}
_MOST_CARRIERS_TOLD = 3


def _words_in(value: Any, place: Place = (), key: str = "") -> Iterator[tuple[str, str, Place]]:
    """Each word of a document, with the key that it is under. A table's keys count as words."""
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield "", str(plain_word(name)), (*place, name)
            yield from _words_in(inner, (*place, name), plain_key(name))
    elif isinstance(value, list):
        for index, inner in enumerate(value):
            if not isinstance(inner, int | float):  # A map may hold 100,000 numbers.
                yield from _words_in(inner, (*place, index), key)
    elif isinstance(value, str) and len(value) < 1000:
        yield from (
            (key, str(plain_word(word)), place) for word in value.split(",") if word.strip()
        )


def _is_empty(rule: OwnRule) -> bool:
    return not (rule.modifiers or rule.refusals or rule.triggers or rule.actions or rule.grants)


def _unknown_carriers(rule: OwnRule, in_file: set[str], vocabulary: Vocabulary) -> list[Mistake]:
    """They only draw a warning: a pack may name the figures of another scenario."""
    known = {*vocabulary.sides, *vocabulary.catalogs.get("profile", tuple)(), *in_file}
    # Several figures of one kind are numbered.
    strange = [n for n in rule.carriers if not {n, re.sub(r"-\d+$", "", n)} & known]
    return [
        Mistake((), f"no side, profile or figure here is called {quoted(name)}").adding(
            "".join(
                f"; did you mean {quoted(close)}?"
                for close in get_close_matches(name, known, 1, 0.75)
            )
        )
        for name in strange[:_MOST_CARRIERS_TOLD]
    ]


def check_references(read: Read, body: Mapping[str, Any], vocabulary: Vocabulary) -> list[Mistake]:
    """Raises `BadInputError` for a wrong name. Returns warnings of what can have no effect."""
    rules = {rule.id: rule for rule in (*vocabulary.bundled(), *read.rules)}
    words, mistakes, warnings = list(_words_in(body)), list[Mistake](), list[Mistake]()
    for key, word, place in words:
        if len(mistakes) > MOST_MISTAKES:
            break
        if (kind := _LISTS.get(key)) and (word not in rules or rules[word].kind != kind):
            known = [rule.id for rule in rules.values() if rule.kind == kind]
            mistake = unknown(kind, word, known).at(*place)
            mistakes.append(
                mistake if mistake.suggestion else mistake.adding(f" (define it as [{key}.{word}])")
            )
    counted = {
        e.get(e.verb)
        for rule in rules.values()
        for e in effects_of(rule)
        if e.verb in ("set", "count")
    }
    counted |= {word for key, word, _ in words if key == "count"}
    tags, in_file = {*vocabulary.tags(), *rules}, {word for _, word, _ in words}
    ids = {word for key, word, _ in words if key == "id"}
    by_kind = {"tag": tags, "place": vocabulary.place_words(), "counter": counted}
    # The parts of one map only draw a warning: a pack or a hero may bring the rule to another.
    by_kind |= {kind: ids for kind, ours in vocabulary.catalogs.items() if not ours()}
    for kind, word, place in read.named:
        ours = vocabulary.catalogs.get(kind)
        if ours and ours() and word not in in_file and word not in ours():
            mistakes.append(unknown(kind, word, ours()).at(*place))
        known_words = by_kind.get(kind)
        if known_words is None or word in known_words or (kind != "counter" and word in in_file):
            continue
        if len(mistakes) + len(warnings) > MOST_MISTAKES:
            continue
        if close := get_close_matches(word, known_words, 1, 0.8):
            mistakes.append(unknown(kind, word, close).at(*place))
        else:
            warnings.append(
                Mistake(place, f"nothing in this file has or makes the {kind} {quoted(word)}")
            )
    if mistakes:
        raise BadInputError(*mistakes)
    asked = {word for kind, word, _ in read.named if kind == "tag"}
    for rule in read.rules:
        table = {"ability": "abilities", "status": "statuses"}.get(rule.kind, f"{rule.kind}_rules")
        warnings += [
            warning.at(table, rule.id, "carriers")
            for warning in _unknown_carriers(rule, in_file, vocabulary)
        ]
        warnings += idle_parts(rule, (table, rule.id), vocabulary)
        if _is_empty(rule) and rule.id not in asked:
            warnings.append(
                Mistake(
                    (table, rule.id),
                    f"{quoted(rule.id)} does nothing, and no rule asks about it",
                    code="no-effect",
                )
            )
    for key, word, place in words:
        if key == "traits" and word not in tags and word not in asked:
            warnings.append(
                Mistake(place, f"no rule reads the trait {quoted(word)}, so it does nothing")
            )
    return warnings
