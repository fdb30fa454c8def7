"""The bundled sagas with other forces, limits and goals, to stand for those that users write."""

import copy
import random
from typing import Any

from rulekeeper.documents.scenarios import bundled, scenario_from
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.games.saga.model.world import World

_Document = dict[str, Any]


def variant(seed: str) -> Scenario:
    chance, sources = random.Random(seed), list(bundled("saga").values())
    while True:
        document = copy.deepcopy(dict(chance.choice(sources).data))
        document.pop("coach", None)
        world = scenario_from(document).start()[0].world
        _vary_forces(document, world, chance)
        _vary_terms(document, world, chance)
        try:
            return scenario_from(document)
        except BadInputError:
            continue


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
