"""The rule reference, made from the rule objects themselves."""

import copy
import dataclasses
from typing import Any

from rulekeeper.engine.game import Game
from rulekeeper.engine.rules import (
    OVERRIDE,
    TURN_ORDER,
    HouseRule,
    OwnHouseRule,
    Rule,
    Rules,
    house_rules,
)
from rulekeeper.own_rules.reading import bundled_rule
from rulekeeper.own_rules.vocabulary import VOCABULARIES

KINDS = {
    "house": "House rule",
    "terrain": "Terrain rule",
    "base": "Base game",
    "ours": "Ours",
    "reading": "Our reading",
    "own": "Own rule",
}


def all_rules(game: Game[Any], played: Rules | None = None) -> list[Rule]:
    """Every rule that a ruling can cite, users' own included, in the words of the rules played."""
    rules = [*game.reference, *house_rules(game.id).values(), TURN_ORDER, OVERRIDE]
    played = played or Rules(game.id)
    words = VOCABULARIES[game.id]
    ours = [bundled_rule(r) for r in (*words.bundled(), *words.bundled_for(played))]
    found = {rule.id: rule for rule in rules}
    found |= {rule.id: rule for rule in ours if rule.id not in found}
    found |= {rule.id: played.described(rule) for rule in played.own}
    return [_as_played(rule, played) for rule in found.values()]


def _as_played(rule: Rule, played: Rules) -> Rule:
    """With this table's settings, and as the switches that are on amend it."""
    values, worded = dict(played.settings), copy.copy(rule)
    if isinstance(worded, HouseRule) and not isinstance(worded, OwnHouseRule):
        worded.text, worded.summary, worded.readings = worded.worded(values)
        for setting in worded.settings:
            # A plugin's text may give its numbers in plain figures, or not at all.
            varied = {setting.id: values.get(setting.id, setting.default)}
            if varied[setting.id] != setting.default and worded.worded(varied) == worded.worded({}):
                worded.text += f"\n\nAt this table: {setting.title}: {varied[setting.id]:g}."
    for switch, (amended, words, replacing) in played.amendments():
        if amended == rule.id and replacing and replacing in worded.text:
            worded.text = worded.text.replace(replacing, words)
            worded.text += f"\n\nAs amended by {switch.title}."
        elif amended == rule.id:
            worded.text += f"\n\nAmended by {switch.title}: {words}"
    return worded


def rulebook(game: Game[Any], played: Rules | None = None) -> dict[str, Any]:
    listed = [described(rule) for rule in all_rules(game, played)]
    return {"title": game.title, "credit": game.credit, "rules": listed}


def switches(game: Game[Any], played: Rules | None = None) -> list[HouseRule]:
    return [rule for rule in all_rules(game, played) if isinstance(rule, HouseRule)]


def described(rule: Rule) -> dict[str, Any]:
    fields = ("id", "title", "kind", "text", "readings", "source")
    plain = {name: getattr(rule, name) for name in fields} | {"label": KINDS[rule.kind]}
    if isinstance(rule, HouseRule):
        settings = [dataclasses.asdict(setting) for setting in rule.settings]
        plain |= {"summary": rule.summary, "needs": rule.needs, "settings": settings}
    return plain
