"""Dungeons of many sizes and strengths, for many parties, to stand for those that users write."""

import copy
import random
from typing import Any

from rulekeeper.documents.scenarios import bundled, scenario_from
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.rules import house_rules
from rulekeeper.games import load_game

_Document = dict[str, Any]
_HEROES = ("brannoc", "durga", "ysolde", "fenn", "hakka", "orrin", "maren")
_THREATS = {
    "giant-rat": 1,
    "goblin": 2,
    "goblin-archer": 2,
    "imp": 2,
    "skeleton": 2.5,
    "cultist": 3,
    "zombie": 3,
    "ghoul": 3.5,
    "orc": 4,
    "wight": 6.5,
    "orc-champion": 7.5,
    "ogre": 12,
}
_A_HERO = 25
"""The threat of a last fight that one hero has about an even chance to win."""
_MOST_IN_A_BAND, _PASSAGE = 16, 3


def variant(seed: str) -> Scenario:
    """One in three is a bundled quest with other forces. The rest are rows of rooms."""
    chance = random.Random(seed)
    party = chance.sample(_HEROES, chance.choice((2, 3, 4, 4, 4, 5)))
    document = _bundled_quest(chance, party) if chance.random() < 1 / 3 else _rooms(chance, party)
    switches, share = house_rules(load_game("crawl").id), chance.choice((0, 0.5, 1, 1, 1))
    return scenario_from(document | {"rules": [s for s in switches if chance.random() < share]})


def _bundled_quest(chance: random.Random, party: list[str]) -> _Document:
    sources = [each.data for each in bundled("crawl").values() if not each.data.get("lesson")]
    document, scale = copy.deepcopy(dict(chance.choice(sources))), chance.uniform(0.5, 1.2)
    for section in document.get("sections", ()):
        band = section.get("monsters", ())
        section["monsters"] = [m for m in band if isinstance(m, dict) or chance.random() < scale]
    document["party"] = party[: len(document.get("start", party))]
    if "start" in document:
        document["start"] = document["start"][: len(party)]
    return document


def _rooms(chance: random.Random, party: list[str]) -> _Document:
    count, height = chance.randint(1, 5), chance.randint(5, 8)
    threat = _A_HERO * len(party) * chance.uniform(0.35, 1.3)
    sections: list[_Document] = [{"rect": [0, 0, 3, height]}]
    doors, row, left = [], "...", 3
    for number in range(1, count + 1):
        width, left = chance.randint(5, 8), left + _PASSAGE
        share = 1 if number == count else chance.choice((0, 0.3, 0.45, 0.6))
        room = {"rect": [left, 0, width, height], "monsters": _band(chance, share * threat)}
        sections += [{"rect": [left - _PASSAGE, 2, _PASSAGE, 2], "kind": "passage"}, room]
        doors.append(left)
        row, left = row + "#" * _PASSAGE + "." * width, left + width
    sections[-1] |= {"quest": True}
    document: _Document = {
        "game": "crawl",
        "map": ["." * left if y in (2, 3) else row for y in range(height)],
        "sections": sections,
        "walls": [[x, 2, x, 4] for x in doors],
        "doors": [{"between": [[x - 1, 2], [x, 2]]} for x in doors],
        "stairs": [{"at": [0, 2]}],
        "party": party,
    }
    if chance.random() < 1 / 3:
        master = {"id": "master", "profile": "warlord", "wounds": 2 * len(party), "fate": 1}
        sections[-1]["monsters"][0] = master
        document["goals"] = [{"slay": "master"}]
    return document


def _band(chance: random.Random, threat: float) -> list[str]:
    troops, band = chance.sample(list(_THREATS), 4), list[str]()
    while threat > 0 and len(band) < _MOST_IN_A_BAND:
        fit = [name for name in troops if _THREATS[name] * (_MOST_IN_A_BAND - len(band)) >= threat]
        band.append(chance.choice(fit or ["orc-champion"]))
        threat -= _THREATS[band[-1]]
    return band
