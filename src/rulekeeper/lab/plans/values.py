"""The numbers of a scenario and of its rules, by the keys that a study names them with."""

import copy
import math
from collections.abc import Iterator, Mapping
from typing import Any

from rulekeeper.documents.scenarios import document_of, scenario_from, split, with_rules
from rulekeeper.engine.game import Document, Scenario
from rulekeeper.engine.mistakes import BadInputError, quoted, unknown
from rulekeeper.engine.rules import Setting
from rulekeeper.engine.words import capital, titled
from rulekeeper.files.forms import plain_key, plain_word
from rulekeeper.lab.plans.own_rules import all_figures, names_in
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.forms import TABLES

MOST_VALUES = 20
_TABLES_OF_NUMBERS = ("overlord", "victory")
_OF_A_FIGURE = {
    "crawl": ("wounds", "ws", "strength", "toughness"),
    "saga": ("life", "armor"),
    "skirmish": ("health", "armor", "speed", "save"),
}
Settings = Mapping[str, float] | None
"""Those that were asked for. A scenario holds only the settings of the rules that are on."""


def settings_in(document: Document) -> dict[str, float]:
    """All that a scenario's file states, even for rules that it has off."""
    return split(document)[0].settings


def numbers_in(scenario: Scenario) -> list[Setting]:
    """The scenario's own numbers that are most worth varying, each with a range to begin with."""
    found = {key: about for key, *about in (*_of_tables(scenario), *_of_figures(scenario))}
    return [
        Setting(key, title, value, max(min(value, 1), value - reach), value + reach, 1)
        for key, (title, value) in found.items()
        for reach in [max(2, value // 3)]
    ]


def _of_tables(scenario: Scenario) -> Iterator[tuple[str, Any, Any]]:
    for table in ("", *_TABLES_OF_NUMBERS):
        inner = scenario.body.get(table) if table else scenario.body
        for key, value in inner.items() if isinstance(inner, dict) else ():
            if type(value) is int and key != "points":
                title = f"{table}: {key}".strip(": ").replace("_", " ")
                yield f"{table}.{key}".strip("."), capital(title), value


def _of_figures(scenario: Scenario) -> Iterator[tuple[str, Any, Any]]:
    """By its own entry where a figure has one, and otherwise by its profile."""
    book, named = book_of(scenario.rules), names_in(scenario.body)
    entries, numbers = scenario.body.get("figures", ()), book.vocabulary.figure_attributes
    for figure in reversed(all_figures(scenario)):
        profiles = book.names_of(figure) - {figure.side, plain_word(figure.id)}
        profile = min(profiles, default=figure.id.rstrip("-0123456789"))
        own = [entry for entry in entries if _name_of(entry) in {figure.id, profile} - {""}]
        if len(own) == 1:
            owner, title, stated = f"figures.{_name_of(own[0])}", figure.name, set()
        elif figure.id or profile in named:
            owner, title, stated = f"profiles.{profile}", titled(profile), set().union(*own)
        else:
            continue
        for name in _OF_A_FIGURE.get(scenario.game.id, ()):
            value = numbers.get(f"max_{name}", numbers[name]).read(figure)
            is_gems = name == "life" and figure.is_hero
            key, words = ("gems", "gems") if is_gems else (name, numbers[name].words)
            if key not in stated:
                yield f"{owner}.{key}", f"{title}: {words}", value


def values_in(text: str) -> list[float]:
    """`1,2,4`, or `1..5` for each whole number from 1 to 5."""
    try:
        if ".." in text:
            first, last = map(int, text.split(".."))
            return [*range(first, last + 1)[: MOST_VALUES + 1]]
        values = [float(word) for word in text.replace(";", ",").replace(",", " ").split()]
        if all(map(math.isfinite, values)):
            return values
    except ValueError:
        pass
    raise BadInputError(f"{quoted(text)}: give values such as 1,2,4, or a range such as 1..5")


def notes_on_value(scenario: Scenario, key: str, rule: str = "") -> list[str]:
    owner = key.partition(".")[0]
    if setting_of(scenario, key):
        is_on = owner in (*scenario.rules.switches, rule)
        return [] if is_on else [f"{key} belongs to {owner}, which is on in every version."]
    if scenario.campaign and plain_key(owner) not in TABLES:
        return [f"{key} is changed in the campaign's first game only."]
    return []


def as_setting(scenario: Scenario, key: str) -> str:
    """A setting may be named by its place in the file, where a change would be outranked."""
    words = [w for w in key.lower().split(".") if plain_key(w) not in ("house_rules", "settings")]
    named = ".".join([*map(plain_word, words[:1]), *words[1:]]).removesuffix(".default")
    return named if setting_of(scenario, named) else key


def setting_of(scenario: Scenario, key: str) -> Setting | None:
    rules = scenario.rules.available.values()
    return next((each for rule in rules for each in rule.settings if each.id == key), None)


def with_value(scenario: Scenario, key: str, value: float, settings: Settings) -> Scenario:
    if setting_of(scenario, key):
        switches = [*scenario.rules.switches, key.partition(".")[0]]
        return with_rules(scenario, switches, {**(settings or {}), key: value})
    document = copy.deepcopy(document_of(scenario))
    *path, last = key.split(".")
    if (owner := plain_word(key.partition(".")[0])) in scenario.rules.available:
        known = [setting.id for setting in scenario.rules.available[owner].settings]
        if path and plain_key(owner) not in map(plain_key, document):
            raise BadInputError(unknown("setting", key, known))
    inner: Any = document
    for name in path:
        place = _place_in(inner, name, key)
        inner = inner.setdefault(place, {}) if isinstance(inner, dict) else inner[place]
    inner[_place_in(inner, last, key)] = int(value) if value == int(value) else value
    try:
        return scenario_from(document)
    except BadInputError as error:
        raise BadInputError(f"with {key} = {value:g}: {error}") from None


def _name_of(item: object) -> str:
    """A figure with no id of its own goes by its profile."""
    return str(item.get("id") or item.get("profile", "")) if isinstance(item, dict) else ""


def _place_in(inner: object, name: str, key: str) -> str | int:
    """A table's key, or a list's item by its id or by its number from 1."""
    if isinstance(inner, dict):
        return next((k for k in inner if plain_key(k) == plain_key(name)), name)
    if not isinstance(inner, list):
        raise BadInputError(f"{key}: there is nothing called {quoted(name)} inside a plain value")
    ids = [_name_of(item) for item in inner]
    if ids.count(name) > 1:
        numbers = " or ".join(str(n) for n, each in enumerate(ids, 1) if each == name)
        raise BadInputError(f"{key}: several are called {quoted(name)}; give a number: {numbers}")
    if name in ids:
        return ids.index(name)
    if name.isdecimal() and 1 <= int(name) <= len(inner):
        return int(name) - 1
    raise BadInputError(f"{key}: {unknown('item', name, filter(None, ids))}")
