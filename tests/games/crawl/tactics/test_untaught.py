"""Seeded rules that the tactician was not written for: half plainly good, half plainly harmful."""

import random

import pytest

from rulekeeper.engine.own import Status
from rulekeeper.engine.steps import Roll
from rulekeeper.games.crawl.abilities.casting import Cast
from rulekeeper.games.crawl.abilities.item_actions import UseItem
from rulekeeper.games.crawl.abilities.vocabulary import UseAbility
from rulekeeper.games.crawl.tactics.lasting import worth_to
from tests.games.crawl.battle import Battle, position, rooms
from tests.games.crawl.bot_game import (
    best,
    decisions,
    fight,
    hero,
    kind,
    kinds,
    monster,
    played,
    turn,
    winner,
)

CASES = 30


def blessing(chance, sign):
    """A status, an item's or a place's rule, which is good for its carrier if `sign` is 1."""
    size, helps = chance.randint(3, 5), sign > 0
    number = chance.choice(["to-hit", "damage-dice", "toughness", "ws", "strength"])
    moment = chance.choice(["turn-starts", "turn-ends", "round-ends"])
    bite = [{"wound": size, "who": "other" if helps else "me"}]
    parts = [
        {"modifiers": [{"to": number, "add": sign * size}]},
        {"modifiers": [{"to": number, "add": f"0 - {-sign * size}", "if": "me.wounds > 0"}]},
        {"triggers": [{"when": moment, "then": [{"heal" if helps else "wound": size}]}]},
        {"triggers": [{"when": chance.choice(["hits", "is-hit", "misses"]), "then": bite}]},
        {"forbids": [{"what": "being-attacked" if helps else "attacking"}]},
    ]
    return chance.choice(parts)


def power(chance, sign):
    """An action on its user or an enemy, and the status that it may give."""
    who = chance.choice(["me", "other"])
    for_them, size = sign if who == "me" else -sign, chance.randint(3, 5)
    lasting = chance.choice([{}, {"turns": 3}, {"until": "combat-ends"}])
    at_once = {"heal": size} if for_them > 0 else {chance.choice(["wound", "damage"]): size + 2}
    boost = {"boost": chance.choice(["ws", "toughness"]), "by": for_them * size}
    then = [chance.choice([{"give": "touched"} | lasting] * 3 + [at_once, boost]) | {"who": who}]
    rolled = [{"roll": "d6", "at_least": 2, "then": then}]
    tested = [{"test": "bravery", "then": then}]
    action = {"then": chance.choice([then, then, rolled, tested]), "limit": "once-per-game"}
    action |= {"cost": chance.choice(["action", "free", "move"])}
    action |= {"target": {"side": "enemy"}} if who == "other" else {}
    return {
        "abilities": {"gift": {"actions": [action]}},
        "statuses": {"touched": blessing(chance, for_them)},
    }


def duel(side, values, **keys):
    """Two who are alike and hurt, side by side. The one with these values is up."""
    both = {"wounds": 4, "max_wounds": 9, "items": [], "fate": 0, "ranged": "none", "ws": 7}
    pair = [hero("orrin", 3, 3, **both), monster("orc-champion", 4, 3, traits=["quarry"], **both)]
    first, second = pair if side == "heroes" else pair[::-1]
    return fight(first | values, second, **keys)


def does(game, kinds_of_deed, seed):
    up, dice = game.world.acting.figure, random.Random(seed)
    while game.waiting and game.world.acting and game.world.acting.figure == up:
        if isinstance(game.waiting, Roll):
            game.roll(*(dice.choice(die.faces) for die in game.waiting.dice(game.world)))
        elif isinstance(action := best(game), kinds_of_deed):
            return True
        else:
            game.act(action)
    return False


def uses_a_power(side, number, sign):
    chance = random.Random(f"{side} {number}")
    had = chance.choice([{"abilities": ["gift"]}, {"spells": ["gift"], "components": 1}])
    return does(duel(side, had, **power(chance, sign)), (UseAbility, Cast), number)


def drinks_a_potion(side, number, sign):
    rules = {"abilities": {"odd": blessing(random.Random(f"{side} {number}"), sign)}}
    brew = {"items": {"brew": {"like": "potion", "abilities": ["odd"]}}}
    return does(duel(side, {"items": ["brew"]}, **rules, **brew), UseItem, number)


def strikes_from_the_place(side, number, sign):
    """The enemy stands at its edge, and it is as near as the plain floor."""
    rule = blessing(random.Random(f"{side} {number}"), sign)
    sections = [
        {"rect": [0, 0, 12, 3], "abilities": ["odd"], "known": True},
        {"rect": [0, 3, 12, 4], "known": True},
    ]
    game = duel(side, {"at": [1, 3], "weapon": "sword"}, abilities={"odd": rule}, sections=sections)
    up = game.world.acting.figure
    game.act(best(game))
    return game.world.figure(up).at[1] < 3


@pytest.mark.parametrize("side", ["heroes", "monsters"])
@pytest.mark.parametrize("takes", [uses_a_power, drinks_a_potion, strikes_from_the_place])
def test_it_takes_what_is_good_and_shuns_what_is_harmful(takes, side):
    good, harmful = ([n for n in range(CASES) if takes(side, n, sign)] for sign in (1, -1))
    assert len(good) >= 0.9 * CASES, set(range(CASES)) - set(good)
    assert len(harmful) <= 0.1 * CASES


def test_a_status_is_worth_more_the_longer_it_lasts_unless_its_author_says():
    keen = {"modifiers": [{"to": "to-hit", "add": 2}]}
    world = duel("heroes", {}, statuses={"keen": keen, "told": keen | {"worth": -3}}).world
    one, two, told = (
        worth_to(world, world.figure("orrin"), [Status(*status)])
        for status in (("keen", 1), ("keen", 2), ("told", 2))
    )
    assert (one > 0, two, told) == (True, pytest.approx(2 * one), -3)


@pytest.mark.parametrize(("worth", "is_used"), [(2, True), (-2, False)])
def test_an_authors_hint_decides_an_action_whose_odds_show_nothing(worth, is_used):
    rite = {"worth": worth, "actions": [{"limit": 1, "then": [{"count": "rites"}]}]}
    game = duel("heroes", {"abilities": ["rite"]}, abilities={"rite": rite})
    assert isinstance(best(game), UseAbility) == is_used


def two_ways(north, south, **keys):
    """A hall, two passages side by side, and the room to reach."""
    sections = [
        {"rect": [0, 0, 2, 3]},
        {"rect": [2, 0, 6, 1], "kind": "passage", "known": True, "abilities": north},
        {"rect": [2, 2, 6, 1], "kind": "passage", "known": True, "abilities": south},
        {"rect": [8, 0, 2, 3], "known": True, "id": "far"},
    ]
    ground = ["." * 10, "..######..", "." * 10]
    keys = {"goals": [{"reach": "far"}], "turn_limit": 30, "counters": []} | keys
    return played(map=ground, sections=sections, party=["durga"], start=[[1, 1]], **keys)


@pytest.mark.parametrize(("north", "south", "wounds"), [(1, 0, 5), (0, 1, 5), (1, 1, 3)])
def test_it_goes_round_a_place_that_wounds_whoever_enters_if_it_can(north, south, wounds):
    spikes = {"triggers": [{"when": "enters", "then": [{"wound": 2, "past_fate": True}]}]}
    game = two_ways(["spikes"] * north, ["spikes"] * south, abilities={"spikes": spikes})
    assert (winner(game), game.state.world.figure("durga").wounds) == ("heroes", wounds)


@pytest.mark.parametrize(
    "altar",
    [
        {"triggers": [{"when": "enters", "then": [{"win": "heroes"}]}]},
        {"actions": [{"cost": "turn", "then": [{"win": "me"}]}]},
        {
            "actions": [
                {
                    "cost": "turn",
                    "then": [
                        {"count": "rites", "on": "table"},
                        {"win": "heroes", "if": "count('rites') >= 3"},
                    ],
                }
            ]
        },
    ],
)
def test_it_follows_a_goal_that_the_scenarios_own_rule_sets(altar):
    game = two_ways([], ["altar"], abilities={"altar": altar}, goals=[{"gold": 9999}])
    assert winner(game) == "heroes"
    assert game.state.world.turn <= 6


@pytest.mark.parametrize(("wounds", "goes"), [(1, True), (5, False)])
def test_it_makes_a_detour_for_a_pool_only_when_that_pays(wounds, goes):
    durga = {"profile": "durga", "wounds": wounds, "max_wounds": 5, "items": [], "fate": 2}
    sections = rooms(3, 3, 3, r0={"hazard": "pool", "known": True}, r2={"known": True})
    document = position("....a....", a=durga, sections=sections, goals=[{"reach": "r2"}])
    assert (best(Battle.of_scenario(document)).to[0] < 3) == goes


def test_a_wizard_drags_a_fallen_friend_from_under_an_enemy():
    wizard = hero("ysolde", 1, 3, spells=[], items=[], ranged="none")
    party = wizard, hero("durga", 2, 3, wounds=0, max_wounds=5, fate=0), hero("hakka", 11, 6)
    game = fight(*party, monster("warlord", 3, 3))
    assert [kind(deed) for deed in turn(game)] == ["drag", "move"]
    assert game.world.figure("durga").at != (2, 3)


@pytest.mark.parametrize(
    ("spell", "foe"),
    [
        ("flight", monster("warlord", 5, 3, traits=["quarry"], ws=12, toughness=12)),
        ("courage", monster("wight", 5, 3, traits=["quarry", "fearsome"])),
    ],
)
def test_it_casts_the_lesser_spells_where_they_pay(spell, foe):
    wizard = hero("ysolde", 3, 3, spells=[spell], items=[], ranged="none")
    friend = hero("durga", 4, 3, bravery=5, fate=0, wounds=3, items=[])
    assert best(fight(wizard, friend, foe)).spell == spell


def test_it_makes_a_door_when_it_has_long_had_no_way_on():
    never = {"search-wall": {"dice": 1, "rows": [{"roll": "1-12", "result": "nothing"}]}}
    game = played(
        map=["......"],
        sections=rooms(1, 5, r1={"quest": True}),
        walls=[[1, 0, 1, 1]],
        party=[{"profile": "ysolde", "spells": ["bright-key"], "components": 20}],
        start=[[0, 0]],
        tables=never,
        turn_limit=40,
    )
    assert "bright-key" in [getattr(deed, "spell", "") for _, deed in decisions(game)]
    assert "cast" in kinds(game)
