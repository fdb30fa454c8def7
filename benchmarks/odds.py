"""The exact odds of a saga attack of six dice against a guard of three, beside icepool's."""

import math

from benchmarks.timing import BESIDE, Table, ask_peer, beside, best_seconds
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.games.saga.combat import odds
from rulekeeper.games.saga.combat.attacks import Attack
from rulekeeper.games.saga.combat.modifiers import attack_dice, defense_dice
from rulekeeper.games.saga.model.dice import pooled
from rulekeeper.games.saga.model.world import World

TRIES = 100
GEMS, GUARD = 3, 3
ATTACKS = {
    "6 orange": ("orange", ["orange", "orange", "orange"]),
    "3 red, 2 orange and 1 yellow": ("red", ["orange", "orange", "yellow"]),
}
"""The hero's own die, and his weapon's."""


def _duel(die: str, weapon: list[str]) -> World:
    hero = {"id": "ana", "side": "heroes", "at": [5, 5], "melee_die": die}
    ogre = {"id": "ogre", "side": "overlord", "at": [10, 5], "tile": "ogre", "life": 8}
    figures = [hero | {"weapon": {"melee": weapon}}, ogre]
    duel = {"game": "saga", "zones": [{"rect": [0, 0, 20, 20]}], "figures": figures}
    world: World = scenario_from(duel).start()[0].world
    return world


def _row(name: str, world: World) -> list[str]:
    blow = Attack("ana", "ogre", gems=GEMS).blow(world)

    def afresh() -> None:
        odds.forget()
        odds.damage_odds(world, blow, GUARD)

    job = {
        "faces": {die.name: die.faces for die in world.plot.dice},
        "attack": pooled(attack_dice(world, blow)),
        "defense": pooled(defense_dice(world, blow, GUARD)),
        "tries": TRIES,
    }
    theirs, seconds = ask_peer("dice", job), best_seconds(afresh, TRIES)
    ours = {str(amount): p for amount, p in odds.damage_odds(world, blow, GUARD).items()}
    assert ours.keys() == theirs["damage"].keys()
    assert all(math.isclose(p, theirs["damage"][key], abs_tol=1e-12) for key, p in ours.items())
    return beside(f"{name} against 3 orange", 1 / seconds, "icepool", 1 / theirs["seconds"])


def measure() -> Table:
    return Table(BESIDE, [_row(name, _duel(*dice)) for name, dice in ATTACKS.items()])
