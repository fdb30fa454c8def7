"""Packs of own rules, as the builder and the library handle them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rulekeeper.documents.scenarios import document_of, scenario_from
from rulekeeper.documents.schemas import shapes_of
from rulekeeper.engine.game import Document, Scenario
from rulekeeper.engine.mistakes import BadInputError, Mistake, unknown
from rulekeeper.files.documents import Source
from rulekeeper.files.forms import key_like, plain_key, plain_word
from rulekeeper.files.packs import PACK_FORMAT, PACK_HEADING, check_pack_heading
from rulekeeper.files.toml_writer import revised
from rulekeeper.own_rules.forms import TABLES

Pack = dict[str, Any]
"""By table, and then by id. Besides rules it may hold profiles, items and the like."""
Card = tuple[str, str]
"""A table and an id."""
_LISTS = ("modifiers", "forbids", "triggers", "actions", "then", "else", "instead")
_ORDER = {"title": -1, "if": 1, "then": 2, "else": 3}
_PROSE = ("title", "text", "source", "readings", "name", "say")


def pack_in(source: Source, game: str) -> Pack:
    """Its tables, with each rule's keys spelled one way. The rules themselves are not checked."""
    pack, tables = Pack(), shapes_of(game).tables
    with source.blamed():
        check_pack_heading(source.data, game, "rule")
        for spelled, value in source.data.items():
            if (key := plain_key(spelled)) in PACK_HEADING:
                continue
            if key not in tables:
                raise BadInputError(unknown("key", spelled, [*tables, *PACK_HEADING]).at(spelled))
            if not isinstance(value, Mapping) or (
                key in TABLES and not all(isinstance(rule, Mapping) for rule in value.values())
            ):
                raise BadInputError(
                    Mistake((spelled,), f"must be tables, each headed [{key}.NAME]")
                )
            pack[key] = value
    return tidied(pack)


def tidied(pack: Document) -> Pack:
    """With no shorthand, so that a menu can stand for each value."""
    return {
        table: {plain_word(name): _tidy(rule) for name, rule in cards.items()}
        if table in TABLES and isinstance(cards, Mapping)
        else cards
        for table, cards in pack.items()
    }


def _tidy(value: Any, under: str = "") -> Any:
    if isinstance(value, list):
        return [_tidy(item) for item in value]
    if not isinstance(value, Mapping):
        return value
    plain = {key if under == "settings" else plain_key(key): inner for key, inner in value.items()}
    table = {key: _tidy(inner, key) for key, inner in plain.items()}
    return [table] if under in _LISTS else table


def text_of(pack: Pack, game: str, old: Source | None = None) -> str:
    """As a file, with the heading and the comments of its older text."""
    heading = {k: v for k, v in (old.data if old else {}).items() if plain_key(k) in PACK_HEADING}
    usual = {"format": PACK_FORMAT, "game": game}
    heading = {k: v for k, v in usual.items() if key_like(heading, k) not in heading} | heading
    tables = {k: _in_order(v) if k in TABLES else v for k, v in pack.items() if v}
    return revised(old.text if old and "#" in old.text else "", heading | tables)


def _in_order(value: Any) -> Any:
    """As a rule is read: its title, then when, then if, then what happens."""
    if isinstance(value, list):
        return [_in_order(item) for item in value]
    if not isinstance(value, Mapping):
        return value
    return {k: _in_order(value[k]) for k in sorted(value, key=lambda k: _ORDER.get(k, 0))}


def _names_in(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from () if key in _PROSE else _names_in(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _names_in(inner)
    elif isinstance(value, str):
        yield from map(plain_word, [*value.split(","), *re.findall(r"['\"](.*?)['\"]", value)])


def _needs(pack: Pack, first: Card) -> list[Card]:
    found = [first]
    for table, name in found:
        named = set(_names_in(pack[table][name]))
        found += [
            (t, n) for t in pack for n in pack[t] if plain_word(n) in named and (t, n) not in found
        ]
    return found


def main_rules(pack: Pack) -> list[Card]:
    """Those that no other rule needs, as one needs the status that it gives."""
    needs = {(t, n): _needs(pack, (t, n)) for t in pack if t in TABLES for n in pack[t]}
    found: list[Card] = []
    for card in sorted(needs, key=lambda card: -len(needs[card])):
        if not any(card in needs[other] for other in found):
            found.append(card)
    return [card for card in needs if card in found]


def split_up(pack: Pack) -> list[Pack]:
    """One pack for each main rule. A card that no rule needs goes with the rules that it needs."""
    groups = [_needs(pack, card) for card in main_rules(pack)]
    for card in [(table, name) for table in pack for name in pack[table]]:
        if groups and not any(card in group for group in groups):
            needed = _needs(pack, card)
            group = next((group for group in groups if group[0] in needed), groups[0])
            group += [other for other in needed if other not in group]
    return [_of_cards(pack, group) for group in groups]


def table_of(pack: Pack, rule: str) -> str:
    tables = {name: table for table in TABLES for name in pack.get(table, ())}
    if rule not in tables:
        raise BadInputError(unknown("rule", rule, tables))
    return tables[rule]


def one_of(pack: Pack, rule: str) -> Pack:
    """That rule, with all that it needs."""
    return _of_cards(pack, _needs(pack, (table_of(pack, rule), rule)))


def merged(*packs: Document) -> Pack:
    """Later ones outrank earlier ones, card by card."""
    tables = dict.fromkeys(t for pack in packs for t in pack if isinstance(pack[t], dict))
    return {t: {k: v for pack in packs for k, v in pack.get(t, {}).items()} for t in tables}


def _of_cards(pack: Pack, cards: list[Card]) -> Pack:
    return {table: {n: pack[t][n] for t, n in cards if t == table} for table, _ in cards}


def with_pack(scenario: Scenario, pack: Pack) -> Scenario:
    """The pack outranks the scenario, and its house rules are on."""
    document = document_of(scenario)
    rules = {name for table in TABLES for name in pack.get(table, ())}
    for table in shapes_of(scenario.game.id).tables:
        key = key_like(document, table)
        kept = {
            n: card
            for n, card in document.pop(key, {}).items()
            if table not in TABLES or plain_word(n) not in rules
        }
        if cards := kept | pack.get(table, {}):
            document[key] = cards
    document["rules"] = [
        *(r for r in document["rules"] if r not in rules),
        *pack.get("house_rules", ()),
    ]
    document["settings"] = {
        k: v for k, v in document["settings"].items() if k.partition(".")[0] not in rules
    }
    return scenario_from(document)
