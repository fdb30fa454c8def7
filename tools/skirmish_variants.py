"""Battles of many warbands, tables and goals, to stand for those that users write."""

import copy
import random
from typing import Any

from rulekeeper.documents.scenarios import bundled, scenario_from
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.rules import house_rules
from rulekeeper.games.skirmish.files.catalog import bundled_kinds
from rulekeeper.games.skirmish.files.figures import bundled_models
from rulekeeper.games.skirmish.model.world import SIDES

_Document = dict[str, Any]
_TABLES = ((24, 18), (30, 20), (36, 24), (36, 24), (48, 30))
_CLEAR_BY_AN_EDGE = 7


def variant(seed: str) -> Scenario:
    """One in four is on a bundled table. The rest have terrain of any kind, put anywhere."""
    chance = random.Random(seed)
    while True:
        document = _bundled_table(chance) if chance.random() < 1 / 4 else _table(chance)
        points = chance.choice((30, 50, 50, 75, 100, 100, 130))
        document |= {"points": points, "red": "red", "blue": "blue", "warbands": {}, "profiles": {}}
        for side in SIDES:
            budget = points * chance.choice((1, 1, 1, 1, 0.85, 0.7))
            if chance.random() < 0.2:
                models = _of_own_cards(chance, budget, document["profiles"], side)
            else:
                models = _of_a_faction(chance, budget)
            document["warbands"][side] = {"models": models}
        if chance.random() < 0.3:
            document["rules"] = [s for s in house_rules("skirmish") if chance.random() < 0.5]
        _set_goals(chance, document)
        try:
            return scenario_from(document)
        except BadInputError:
            continue


def _bundled_table(chance: random.Random) -> _Document:
    sources = [each.data for each in bundled("skirmish").values() if not each.data.get("lesson")]
    return {"table": (36, 24)} | copy.deepcopy(dict(chance.choice(sources)))


def _table(chance: random.Random) -> _Document:
    width, height = chance.choice(_TABLES)
    terrain = [
        {
            "kind": chance.choice(list(bundled_kinds())),
            "at": [
                chance.randint(_CLEAR_BY_AN_EDGE, width - _CLEAR_BY_AN_EDGE),
                chance.randint(2, height - 2),
            ],
            "turn": chance.randrange(0, 360, 15),
        }
        for _ in range(chance.randint(0, width * height // 90))
    ]
    document = {"game": "skirmish", "table": (width, height), "terrain": terrain}
    return document | {"underground": chance.random() < 0.15}


def _of_a_faction(chance: random.Random, budget: float) -> list[str]:
    """Most have a commander."""
    cards = bundled_models().profiles
    faction = chance.choice([card.faction for card in cards.values() if card.command])
    costs = {name: card.cost or 1 for name, card in cards.items() if card.faction == faction}
    commanders = [name for name in costs if cards[name].command]
    troops = {name: cost for name, cost in costs.items() if name not in commanders}
    band = commanders[: chance.random() < 0.85]
    return band + _bought(chance, troops, budget - sum(costs[name] for name in band))


def _of_own_cards(chance: random.Random, budget: float, cards: _Document, side: str) -> list[str]:
    """Priced as an author might, by eye."""
    costs = {}
    for number, health in enumerate((chance.randint(1, 2), *chance.sample(range(2, 9), 2))):
        armor, attack, damage = chance.randint(12, 18), chance.randint(2, 7), chance.randint(1, 3)
        card: _Document = {"health": health, "armor": armor, "speed": chance.randint(4, 8)}
        card |= {"save": chance.randint(0, 5), "melee": {"attack": attack, "damage": damage}}
        card["traits"] = ["commander"] if number == 2 else ["independent"] * chance.randint(0, 1)
        if chance.random() < 0.3:
            card["ranged"] = {"attack": attack, "damage": 1, "range": chance.choice((12, 24))}
        fair = 1.5 * health + damage + (attack + armor - 17) / 2 + 2 * ("ranged" in card)
        card["cost"] = costs[f"{side}-{number}"] = max(3, round(fair * chance.uniform(0.7, 1.3)))
        cards[f"{side}-{number}"] = card
    commander, cost = costs.popitem()
    return [commander, *_bought(chance, costs, budget - cost)]


def _bought(chance: random.Random, costs: dict[str, int], budget: float) -> list[str]:
    band = []
    while affordable := [name for name, cost in costs.items() if cost <= budget]:
        band.append(chance.choice(affordable))
        budget -= costs[band[-1]]
    return band


def _set_goals(chance: random.Random, document: _Document) -> None:
    victory = document["victory"] = {"rounds": chance.choice((4, 6, 8, 12, 20, 20))}
    victory["kill_leader"] = chance.random() < 0.35
    width, height = document["table"]
    middle = [width / 2 + chance.uniform(-3, 3), height * chance.uniform(0.3, 0.7)]
    goal = chance.random()
    if goal < 0.3:
        place = {"name": "the place", "circle": [*middle, chance.uniform(2, 4)]}
        document["victory"]["hold"] = place | {"rounds": chance.randint(1, 4)}
    elif goal < 0.37:
        document["terrain"].append({"kind": "sacred-circle", "at": middle})
        _race(document, "turn-ends", "me.is_in('sacred-circle')", chance.randint(4, 10))
    elif goal < 0.44:
        _race(document, "kills", "other.side != me.side", chance.randint(2, 5))


def _race(document: _Document, moment: str, condition: str, enough: int) -> None:
    """An author's own way to win: be the first to do something so many times."""
    triggers: list[_Document] = []
    for side in SIDES:
        counts = f"{condition} and me.side == '{side}'"
        triggers += [
            {"when": moment, "if": counts, "then": [{"count": side, "on": "table"}]},
            {"when": moment, "if": f"count('{side}') >= {enough}", "then": [{"win": side}]},
        ]
    document["scenario_rules"] = {"race": {"triggers": triggers}}
