"""Own rules as a study needs them: added from a set, handed to figures, or taken away."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from operator import is_
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple

from rulekeeper.campaigns.chapters import VARIABLES_RULES
from rulekeeper.documents.rule_sets import Tables, joined, tables_in
from rulekeeper.documents.scenarios import document_of, scenario_from
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.mistakes import BadInputError, unknown
from rulekeeper.engine.own import Carrier, OwnRule, Refusal
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.words import titled
from rulekeeper.files.documents import Source
from rulekeeper.files.forms import key_like, plain_word
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.vocabulary import VOCABULARIES

_TABLES = {"ability": "abilities", "status": "statuses", "scenario": "scenario_rules"}
_LISTS = frozenset({"abilities", "traits", "skills", "spells", "granted"})
_GAINED_BY = {"berserk": "going-berserk"}
"""What has to be forbidden, for a trait that a figure can choose to take on."""


def with_tables(source: Source, more: Tables) -> Source:
    """With the own rules that a saved set brings."""
    if not more:
        return source
    tables = joined(tables_in(source.data), more)
    return replace(source, data=source.data | {key_like(source.data, k): tables[k] for k in more})


def measurable(scenario: Scenario) -> dict[str, OwnRule]:
    ours = VARIABLES_RULES if scenario.campaign else ()
    return {r.id: r for r in scenario.rules.own if r.kind in _TABLES and r.id not in ours}


def own_titles(scenario: Scenario) -> dict[str, str]:
    switches = [rule for rule in scenario.rules.own if rule.id in scenario.rules.switches]
    whole = [rule for rule in measurable(scenario).values() if rule != _hollow(rule)]
    return {rule.id: rule.title for rule in (*switches, *whole)}


def _hollow(rule: OwnRule) -> OwnRule:
    return msgspec.structs.replace(rule, modifiers=(), refusals=(), triggers=(), actions=())


def bundled_abilities(scenario: Scenario) -> dict[str, OwnRule]:
    """Ours, as data; and for a trait, skill or spell that Python plays, one with just its name."""
    vocabulary, own = VOCABULARIES[scenario.game.id], {rule.id for rule in scenario.rules.own}
    names = {*vocabulary.tags()} - {*vocabulary.bundled_ids()} | names_in_play(scenario)
    found = {name: OwnRule(name, "ability", titled(name), "") for name in names}
    found |= {rule.id: rule for rule in vocabulary.bundled() if rule.kind in _TABLES}
    taken = own | {*scenario.rules.available}
    return {name: found[name] for name in sorted(found) if name not in taken}


def is_spell(scenario: Scenario, rule: OwnRule) -> bool:
    """A card that lists a spell needs its action, so a spell cannot be emptied."""
    listed = (part for part in _parts(scenario.start()[0].world) if hasattr(part, "spells"))
    castings = any(action.limit and action.limit.per == "game" for action in rule.actions)
    return castings or bool(rule.on_card("spell")) or any(rule.id in p.spells for p in listed)


def _without(document: Mapping[str, Any], rule: OwnRule) -> dict[str, Any]:
    table = document.get(_TABLES[rule.kind], {})
    return {name: written for name, written in table.items() if plain_word(name) != rule.id}


def emptied(scenario: Scenario, rule: OwnRule) -> Scenario:
    """Its name stays, so that whatever lists it, gives it or asks about it still reads."""
    is_data = rule.id in book_of(scenario.rules).rules
    if is_spell(scenario, rule) or not is_data:
        return scenario
    document = document_of(scenario)
    kept = {"title": rule.title, "secret": rule.secret, "carriers": list(rule.carriers)}
    table = _without(document, rule) | {rule.id: kept}
    return scenario_from(document | {_TABLES[rule.kind]: table})


def names_in(document: Mapping[str, Any]) -> set[str]:
    """Every word that might name something."""
    text = json.dumps(document, ensure_ascii=False, default=str)
    return {*map(plain_word, re.findall(r'[^",]+', text))}


def is_carried(scenario: Scenario, rule: OwnRule) -> bool:
    """False if nothing else in the scenario so much as names it."""
    document = {**scenario.body, **scenario.own, _TABLES[rule.kind]: _without(scenario.own, rule)}
    return rule.kind == "scenario" or bool(rule.carriers) or rule.id in names_in(document)


def given_to(scenario: Scenario, name: str, carriers: Iterable[str]) -> Scenario:
    """These sides, profiles and figures also have an ability or a status, for the whole game."""
    rules = {key: rule for key, rule in measurable(scenario).items() if rule.kind != "scenario"}
    if (rule := rules.get(plain_word(name))) is None:
        raise BadInputError(unknown("ability or status", name, rules))
    book, wanted = book_of(scenario.rules), [plain_word(carrier) for carrier in carriers]
    known = {name for figure in all_figures(scenario) for name in book.names_of(figure)}
    for carrier in wanted:
        if carrier not in known:
            raise BadInputError(unknown("side, profile or figure", carrier, known))
    document = document_of(scenario)
    table = dict(document[_TABLES[rule.kind]])
    spelled = next(key for key in table if plain_word(key) == rule.id)
    key = key_like(table[spelled], "carriers")
    table[spelled] = {**table[spelled], key: list(dict.fromkeys([*rule.carriers, *wanted]))}
    return scenario_from(document | {_TABLES[rule.kind]: table})


def all_figures(scenario: Scenario) -> list[Any]:
    """On the table, waiting, hidden or yet to be rolled for: all are in the opening state."""
    return [part for part in _parts(scenario.start()[0].world) if isinstance(part, Carrier)]


def _parts(whole: Any) -> Iterator[Struct]:
    left = [whole]
    while left:
        part = left.pop()
        if isinstance(part, Struct) and not isinstance(part, Rules):
            yield part
            left += astuple(part)
        elif isinstance(part, tuple | dict):
            left += part.values() if isinstance(part, dict) else part


def _id_of(held: Any) -> str:
    return str(getattr(held, "id", held))


def names_in_play(scenario: Scenario) -> set[str]:
    """The abilities, traits, skills and spells that anything has at the start, or can take on."""
    world, book = scenario.start()[0].world, book_of(scenario.rules)
    listed = {
        _id_of(held)
        for part in _parts(world)
        for name in _LISTS.intersection(part.__struct_fields__)
        for held in getattr(part, name)
    }
    carried = (book.vocabulary.carried(world, figure, None) for figure in all_figures(scenario))
    if any(getattr(part, "profession", "") == "berserker" for part in _parts(world)):
        listed.add("berserk")
    return listed | {name for names in carried for name in names if name in book.rules}


def _never_giving(rules: Rules, trait: str) -> Rules:
    """No rule lends the trait, and no figure may take it on."""
    own = {rule.id: rule for rule in rules.own}
    changed = {
        key: msgspec.structs.replace(rule, grants=tuple(g for g in rule.grants if g != trait))
        for key, rule in book_of(rules).rules.items()
        if trait in rule.grants
    }
    if (deed := _GAINED_BY.get(trait, "")) in book_of(rules).vocabulary.refusals:
        key, text = f"no-{trait}", "This version of the study is played without it."
        changed[key] = OwnRule(key, "scenario", titled(key), text, refusals=(Refusal(deed),))
    return msgspec.structs.replace(rules, own=(*(own | changed).values(),)) if changed else rules


def taken_from(part: Any, rule: str) -> Any:
    """A state in which no figure, item or place has that ability, trait, skill or spell."""
    if isinstance(part, Rules):
        return _never_giving(part, rule)
    if isinstance(part, Struct):
        changes = {}
        for name, old in asdict(part).items():
            new = taken_from(old, rule)
            if name in _LISTS and rule in map(_id_of, new):
                new = tuple(held for held in new if _id_of(held) != rule)
            if new is not old:
                changes[name] = new
        return msgspec.structs.replace(part, **changes) if changes else part
    if isinstance(part, tuple):
        items = [taken_from(item, rule) for item in part]
        return part if all(map(is_, items, part)) else getattr(part, "_make", tuple)(items)
    return part
