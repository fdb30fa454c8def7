"""Sagas of many boards, forces, limits and goals, to stand for those that users write."""

import copy
import random
from typing import Any

from rulekeeper.documents.scenarios import bundled, scenario_from
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.games.saga.model.world import World

_Document = dict[str, Any]
_HEROES = (
    *("brakka", "hrolm", "ilvane", "joram", "karsk"),
    *("maelis", "oduran", "sefa", "tessik", "veshti"),
)
_CHIEFS = ("reaver-chief", "sorcerer", "crag-ape", "marsh-witch", "demon", "bone-priest")
_TROOPS = (
    *("cutthroat", "archer", "shieldman", "jackal", "zealot"),
    *("bone-lancer", "reed-hunter", "wraith", "cave-spider"),
)
_ZONE = 16


def variant(seed: str) -> Scenario:
    """Two in five are on a board of their own. The rest begin as a bundled saga."""
    chance, sources = random.Random(seed), list(bundled("saga").values())
    while True:
        is_new = chance.random() < 2 / 5
        document = _new(chance) if is_new else copy.deepcopy(dict(chance.choice(sources).data))
        document.pop("coach", None)
        world = scenario_from(document).start()[0].world
        _vary_forces(document, world, chance)
        _vary_terms(document, world, chance)
        try:
            return scenario_from(document)
        except BadInputError:
            continue


def _new(chance: random.Random) -> _Document:
    """The heroes start at one end of a grid of zones, and must kill a chief at the other."""
    columns, rows = chance.randint(3, 5), chance.randint(1, 3)
    corners = [(x * _ZONE, y * _ZONE) for x in range(columns) for y in range(rows)]
    spots = [[x + across, y + down] for x, y in corners for across in (5, 11) for down in (5, 11)]
    heroes, chief = chance.sample(_HEROES, chance.randint(2, 4)), chance.choice(_CHIEFS)
    tiles = chance.sample(_TROOPS, len(heroes) + chance.randint(0, 1))
    troops = [tile for tile in tiles for _ in range(chance.randint(1, 3))]
    figures: list[_Document] = [
        {"profile": hero, "at": at, "fatigue": chance.randint(3, 6)}
        for hero, at in zip(heroes, spots, strict=False)
    ]
    figures.append({"profile": chief, "at": spots.pop(), "life": 2 + 2 * len(heroes)})
    spots = spots[4 * rows :]
    chance.shuffle(spots)
    figures += [{"profile": tile, "at": at} for tile, at in zip(troops, spots, strict=False)]
    zones = [{"id": f"zone-{n}", "rect": [*at, _ZONE, _ZONE]} for n, at in enumerate(corners)]
    return _scenery(chance, corners[rows:]) | {
        "game": "saga",
        "zones": zones,
        "figures": figures,
        "last_round": chance.randint(4, 7),
        "overlord": {"gems": 2 + 3 * len(heroes), "recovery": 2 * len(heroes)},
        "events": [{"name": "More come", "reinforce": 3, "zones": [zones[-1]["id"]]}],
        "goals": [{"kill": chief}],
    }


def _scenery(chance: random.Random, corners: list[tuple[int, int]]) -> _Document:
    """A zone may be raised, with a ladder, or have a wall along most of one edge."""
    solids: list[_Document] = []
    ladders, raised = [], set()
    for x, y in corners:
        if chance.random() < 0.2 and (x - _ZONE, y) not in raised:
            solids.append({"rect": [x, y, _ZONE, _ZONE], "height": chance.choice((3, 5, 8))})
            ladders.append({"at": [x, y + _ZONE / 2]})
            raised.add((x, y))
        elif chance.random() < 0.3:
            wall = {"rect": [x + 1, y, 1, 10], "height": chance.choice((2, 7))}
            solids.append(wall | {"standable": False})
    return {"solids": solids, "ladders": ladders}


def _vary_forces(document: _Document, world: World, chance: random.Random) -> None:
    scale, quarry = chance.uniform(0.6, 1.4), {n for goal in world.plot.goals for n in goal.kill}
    figures, tiles, kept = document["figures"], set(), []
    for written, figure in zip(figures, world.figures, strict=True):
        if figure.tile and figure.profile.life > 2:
            written["life"] = round(figure.profile.life * scale)
            written["armor"] = max(0, figure.profile.armor + chance.choice((-1, 0, 0, 1)))
        if figure.tile not in tiles or figure.id in quarry or chance.random() < 0.8:
            kept.append(written)
        tiles |= {figure.tile} - {""}
    document["figures"] = kept
    share = 1.0
    if chance.random() < 0.3:
        document["party_size"] = chance.randrange(1, len(world.heroes))
        share = document["party_size"] / len(world.heroes)
    recovery = max(1, round(world.plot.recovery * share * chance.uniform(0.6, 1.4)))
    gems = max(recovery, round(world.overlord.total * share * chance.uniform(0.7, 1.3)))
    document["overlord"] = {"gems": gems, "recovery": recovery}


def _vary_terms(document: _Document, world: World, chance: random.Random) -> None:
    rounds = document["last_round"] = max(3, world.plot.last_round + chance.randint(-2, 2))
    document["first"] = chance.choice(("heroes", "overlord"))
    document["automatic"] = chance.random() < 0.25
    if chance.random() < 0.15:
        document["rules"] = []
    zone = chance.choice(world.enemies(world.heroes[0])).zone
    goals: list[list[_Document]] = [
        [{"survive": rounds, "count": document.get("party_size", len(world.heroes))}],
        [{"survive": rounds}, {"side": "overlord", "kill": world.heroes[0].id}],
        [{"survive": rounds}, {"side": "overlord", "reach": world.heroes[0].zone, "count": 3}],
        [document["goals"][0], {"side": "overlord", "kill": world.heroes[0].id}],
        [{"kill": "all"}],
        [{"reach": zone, "count": "all"}],
        [{"hold": zone, "rounds": 2}],
    ]
    if chance.random() < 0.35:
        document["goals"] = chance.choice(goals)
