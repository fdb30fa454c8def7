"""A set of switches and settings, with the own rules among them, as a file to keep and share.

It is a scenario's heading and no more, so any scenario file also serves as one.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from rulekeeper.documents.heading import FORMAT, own_tables
from rulekeeper.documents.rule_packs import merged, one_of
from rulekeeper.documents.scenarios import split
from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.engine.rules import Rules
from rulekeeper.files.documents import Source
from rulekeeper.files.forms import plain_word
from rulekeeper.files.packs import CARRIED_RULES
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.own_rules.forms import TABLES

Tables: TypeAlias = Mapping[str, Mapping[str, Any]]
"""Own rules as they are written: by table, and then by id."""


def read_rule_set(source: Source, game: str) -> Rules:
    with source.blamed():
        _, found, rules, _ = split(source.data)
        if found.id != game:
            raise BadInputError(Mistake(("game",), f"these rules are for {found.id}, not {game}"))
    return rules


def rule_set_text(rules: Rules, tables: Tables | None = None) -> str:
    settings = {name: int(v) if v == int(v) else v for name, v in rules.settings}
    heading = {"format": FORMAT, "game": rules.game, "rules": list(rules.switches)}
    return as_toml(heading | {"settings": settings} | tables_for(rules.switches, tables or {}))


def tables_in(document: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    return {
        name: {plain_word(key): rule for key, rule in table.items()}
        for name, table in own_tables(document).items()
    }


def tables_for(switches: Iterable[str], tables: Tables) -> dict[str, dict[str, Any]]:
    """Those house rules, with the abilities and statuses that they name, and no others."""
    house = tables.get("house_rules", {})
    carried = {table: tables.get(table, {}) for table in CARRIED_RULES}
    wanted = (key for key in switches if key in house)
    return merged(*(one_of({"house_rules": {key: house[key]}, **carried}, key) for key in wanted))


def joined(mine: Tables, more: Tables) -> dict[str, dict[str, Any]]:
    """A house rule gives way to its namesake. What figures carry must not change unasked."""
    if stray := more.keys() - set(TABLES):
        raise BadInputError(f"{min(stray)} is no table of own rules")
    for table in CARRIED_RULES:
        for key, rule in more.get(table, {}).items():
            if mine.get(table, {}).get(key, rule) != rule:
                raise BadInputError(
                    f"a house rule brings its own [{table}.{key}], and this scenario has another: "
                    "rename one of them, or switch that rule off"
                )
    return merged(mine, more)
