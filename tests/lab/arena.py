"""A scenario so small that a test can play it hundreds of times."""

from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.lab import folder
from rulekeeper.lab.playing.outcomes import Outcome
from rulekeeper.lab.study import study_of

PLUGIN = """
from rulekeeper.games.crawl.hooks import HouseRule, to_hit

RULE = HouseRule(game="crawl", id="keen", title="Keen", summary="Keen.", text="Keen.")


@RULE.adds(to_hit)
def keen(world, attacker, target, weapon):
    if attacker.side == "heroes":
        yield RULE.term(-5, "Keen")
"""
PACK = """
[house_rules.home-ground]
settings = { bonus = 4 }
modifiers = [{ to = "to-hit", add = "bonus", if = "me.side == 'heroes'" }]

[abilities.venom]
triggers = [{ when = "hits", then = [{ wound = 2, who = "other" }] }]

[statuses.dazed]
modifiers = [{ to = "to-hit", add = -5 }]
"""


def files_in(place):
    return {path.name: path.read_bytes() for path in place.iterdir()}


def arena(ws=7, **more):
    fighter = {"ws": 7, "strength": 6, "toughness": 6, "wounds": 2, "fate": 0, "weapon": "sword"}
    return {
        "game": "crawl",
        "title": "The pit",
        "rules": [],
        "map": ["....", "....", "...."],
        "figures": [
            fighter | {"id": "ana", "side": "heroes", "at": [0, 0], "ws": ws},
            fighter | {"id": "orc", "side": "monsters", "at": [3, 2]},
        ],
    } | more


def studied(place, plan_of, *arguments, games=20, document=None, workers=1, **asked):
    scenario = scenario_from(document or arena())
    folder.set_up(place, study_of(plan_of(scenario, *arguments), scenario, games, 0, {}, **asked))
    return folder.run(place, workers)


def made_up(arm, number, won, luck=None):
    """The result of a game that was never played."""
    winner = "heroes" if won else "monsters"
    return Outcome(arm, number, winner, False, False, 0, 0, {}, [], f"{arm}", luck or {})
