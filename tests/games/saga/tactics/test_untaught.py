"""Seeded rules that the tactician was not written for: half plainly good, half plainly harmful."""

import random

import pytest

from rulekeeper.engine.own import Status
from rulekeeper.games.saga.abilities.actions import UseAbility
from rulekeeper.games.saga.abilities.spells import Cast
from rulekeeper.games.saga.tactics.lasting import status_worth
from tests.games.saga.battle import battle, hero, unit
from tests.games.saga.tactics.test_tactics import best, until_dice

CASES = 40
SIDES = ("heroes", "overlord")


def blessing(chance, sign):
    """A status or a zone's rule, which is good for its carrier if `sign` is 1."""
    size, helps = chance.randint(3, 5), sign > 0
    moment = chance.choice(["turn-starts", "turn-ends", "round-ends", "is-activated"])
    parts = [
        {"modifiers": [{"to": chance.choice(["attack", "defense"]), "add": sign * size}]},
        {"modifiers": [{"to": "attack", "add": f"0 - {-sign * size}", "if": "me.life > 0"}]},
        {"triggers": [{"when": moment, "then": [{"heal" if helps else "wound": size}]}]},
        {
            "triggers": [
                {"when": "hits", "then": [{"wound": size, "who": "other" if helps else "me"}]}
            ]
        },
        {"modifiers": [{"to": chance.choice(["attack-dice", "defense-dice"]), "add": "3 red"}]}
        if helps
        else {"forbids": [{"what": "attacking"}]},
    ]
    return chance.choice(parts)


def power(chance, sign, costs):
    """An action on its user or an enemy, and the status that it may give."""
    who = chance.choice(["me", "other"])
    for_them, size = sign if who == "me" else -sign, chance.randint(3, 5)
    lasting = chance.choice([{}, {"turns": 2}, {"turns": 3}])
    effect = chance.choice(
        [{"give": "touched"} | lasting] * 3 + [{"heal" if for_them > 0 else "wound": size}]
    )
    then = [effect | {"who": who}]
    rolled = [{"roll": "d6", "at_least": 2, "then": then}]
    tabled = [
        {
            "roll": "d6",
            "table": [{"on": "1-5", "then": then}, {"on": "6", "then": [{"say": "No."}]}],
        }
    ]
    action = {"then": chance.choice([then, then, rolled, tabled]), "limit": "once-per-game"}
    action |= {"cost": chance.choice(costs), "spend": 1}
    action |= {"target": {"side": "enemy"}} if who == "other" else {}
    return {
        "abilities": {"gift": {"actions": [action]}},
        "statuses": {"touched": blessing(chance, for_them)},
    }


def is_used(number, sign, side, best=best):
    """The Overlord must first activate the figure's tile, which has a rival."""
    if side == "heroes":
        ana = hero("ana", (5, 10), "spell-caster", abilities=["gift"], gems=14, wounds=5)
        figures = ana, unit(life=30, wounds=10, melee_dice=["red", "red", "red"])
        costs = ["manipulation", "spell"]
    else:
        orc = unit("orc", (10, 3), "spell-caster", abilities=["gift"], life=10, wounds=5)
        figures = hero(gems=14, wounds=5), unit("imp", (15, 15), melee_dice=["yellow"]), orc
        costs = ["action", "free", "movement", "spell"]
    fight = battle(*figures, first=side, **power(random.Random(number), sign, costs))
    dice = random.Random(number)
    while fight.waiting and fight.world.turn.side == side:
        if hasattr(fight.waiting, "dice") and not hasattr(fight.waiting, "roles"):
            fight.roll(*(dice.choice(die.faces) for die in fight.waiting.dice(fight.world)))
        elif isinstance(action := best(fight), UseAbility | Cast):
            return True
        else:
            fight.act(action)
    return False


@pytest.mark.parametrize("side", SIDES)
def test_it_uses_good_powers_and_shuns_harmful_ones(side):
    assert sum(is_used(number, 1, side) for number in range(CASES)) >= 0.9 * CASES
    assert sum(is_used(number, -1, side) for number in range(CASES)) <= 0.1 * CASES


def zones(**abilities):
    shapes = {
        "a": [0, 0, 20, 20],
        "b": [20, 0, 20, 20],
        "c": [0, 20, 20, 20],
        "d": [20, 20, 20, 20],
    }
    return [
        {"id": z, "rect": rect, "abilities": abilities.get(z, [])} for z, rect in shapes.items()
    ]


def ends_in(number, sign, start, side):
    """Where an archer goes to shoot at a far enemy, when zone b has a rule."""
    if side == "heroes":
        own = hero("x", start, gems=14, wounds=5, weapon={"ranged": ["orange"]}, melee_die="yellow")
        enemy = unit(at=(10, 30), life=30, melee_dice=["red", "red", "red"])
    else:
        own = unit("x", start, life=10, wounds=5, melee_dice=[], ranged_dice=["orange", "orange"])
        enemy = hero(at=(10, 30), gems=14)
    keys = {"abilities": {"odd": blessing(random.Random(number), sign)}, "goals": [{"survive": 8}]}
    fight = battle(own, enemy, zones=zones(b=["odd"]), first=side, **keys)
    until_dice(fight)
    return fight["x"].zone


@pytest.mark.parametrize("side", SIDES)
def test_it_seeks_good_places_and_leaves_harmful_ones(side):
    assert sum(ends_in(n, 1, (10, 10), side) == "b" for n in range(CASES)) >= 0.9 * CASES
    assert sum(ends_in(n, -1, (30, 10), side) == "b" for n in range(CASES)) <= 0.1 * CASES


@pytest.mark.parametrize(("trapped", "wounds"), [("b", 0), ("c", 0), ("bc", 4)])
def test_it_goes_round_a_zone_that_wounds_whoever_enters_if_it_can(trapped, wounds):
    spikes = {"triggers": [{"when": "enters", "then": [{"wound": 4}]}]}
    fight = battle(
        hero(at=(10, 10)),
        unit(at=None),
        zones=zones(**{zone: ["spikes"] for zone in trapped}),
        abilities={"spikes": spikes},
        goals=[{"reach": "d"}],
    )
    until_dice(fight)
    assert (fight["ana"].zone, fight["ana"].gems.wound) == ("d", wounds)


def test_a_status_is_worth_more_the_longer_it_lasts_unless_its_author_says():
    keen = {"modifiers": [{"to": "attack", "add": 2}]}
    fight = battle(hero(), unit(life=30), statuses={"keen": keen, "told": keen | {"worth": -3}})
    one, two, told = (
        status_worth(fight.world, fight["ana"], Status(*status))
        for status in (("keen", 1), ("keen", 2), ("told", 2))
    )
    assert (one > 0, two, told) == (True, pytest.approx(2 * one), -3)


@pytest.mark.parametrize(
    ("when", "effect", "is_good"),
    [
        ("is-attacked", {"prevent": True}, True),
        ("attacks", {"prevent": True}, False),
        ("attacks", {"wound": 1, "who": "other"}, True),
        ("is-attacked", {"wound": 1}, False),
    ],
)
def test_a_status_is_weighed_by_what_it_does_before_an_attack(when, effect, is_good):
    status = {"triggers": [{"when": when, "then": [effect]}]}
    fight = battle(hero(), unit(life=30), statuses={"charmed": status})
    worth = status_worth(fight.world, fight["ana"], Status("charmed", 2))
    assert worth > 0 if is_good else worth < 0
