import pytest

from rulekeeper.games.crawl.abilities.item_actions import UseItem
from rulekeeper.games.crawl.dungeon.treasure import OpenChest
from rulekeeper.games.crawl.model.equipment import stat
from rulekeeper.games.crawl.movement.doors import OpenDoor
from rulekeeper.games.crawl.movement.move import Move
from tests.games.crawl.battle import battle, door, rooms


def plot(when, *then, condition="", **more):
    trigger = {"when": when, "if": condition, "then": list(then), **more}
    return {"scenario_rules": {"plot": {"triggers": [trigger]}}}


KEY = {"items": {"iron-key": {"kind": "gear"}}}


def test_a_locked_door_opens_only_to_its_key():
    keys = {"sections": rooms(1, 2), "doors": [door(1, key="iron-key")], **KEY}
    assert battle("a..", **keys).refusal(OpenDoor("a", (1, 0))) == ["doors"]
    game = battle("a..", a={"items": ["iron-key"]}, **keys).act(OpenDoor("a", (1, 0)))
    assert game.world.board.doors[0].open


@pytest.mark.parametrize(
    ("verb", "was", "now"),
    [
        ("open", {"locked": True}, (True, False)),
        ("open", {"secret": True}, (True, False)),
        ("unlock", {"locked": True}, (False, False)),
        ("lock", {"open": True}, (False, True)),
        ("close", {"open": True}, (False, False)),
    ],
)
def test_a_rule_works_a_door(verb, was, now):
    doors = [door(2, id="gate", **was)]
    game = battle("a...", sections=rooms(2, 2), doors=doors, **plot("moves", {verb: "gate"}))
    (gate,) = game.act(Move("a", (1, 0))).world.board.doors
    assert (gate.open, gate.locked) == now


def test_an_unseen_door_changes_in_silence():
    doors = [door(2), door(4, id="gate", locked=True)]
    game = battle("a.....", sections=rooms(2, 2, 2), doors=doors, **plot("moves", {"open": "gate"}))
    game.act(Move("a", (1, 0)))
    assert "door" not in game.log
    assert game.world.secrets.plan.door((3, 0), (4, 0)).open


def test_taking_the_idol_springs_an_ambush():
    ambush = plot("finds", {"spawn": "orc", "number": 2}, condition="item == 'idol'")
    chests = [{"at": [1, 0], "items": ["idol"]}]
    game = battle("a....", chests=chests, items={"idol": {"kind": "gear"}}, **ambush)
    game.act(OpenChest("a", (1, 0)))
    assert [foe.at for foe in game.world.foes()] == [(1, 0), (2, 0)]
    assert game.world.combat


def test_monsters_spawned_in_an_unseen_room_wait_there():
    keys = plot("moves", {"spawn": "orc", "in": "r1"})
    game = battle("a....", sections=rooms(2, 3), doors=[door(2)], **keys).act(Move("a", (1, 0)))
    assert not game.world.foes()
    assert len(game.act(OpenDoor("a", (2, 0))).meet().world.foes()) == 1


def test_a_friendly_spawn_follows_its_summoner():
    game = battle("a....", **plot("moves", {"spawn": "orc", "friendly": True}))
    world = game.act(Move("a", (1, 0))).world
    assert (world.role_of(world.figures[1]), world.combat) == ("a", False)


def test_opening_a_door_trades_one_item_for_another():
    trade = {"take_item": "iron-key"}, {"give_item": "healing-potion"}
    keys = plot("opens", *trade, condition="name == 'gate'")
    doors, carried = [door(1, id="gate")], {"items": ["iron-key"]}
    game = battle("a..", a=carried, sections=rooms(1, 2), doors=doors, **keys, **KEY)
    assert [item.id for item in game.act(OpenDoor("a", (1, 0)))["a"].items] == ["healing-potion"]


def test_a_shield_that_is_taken_protects_no_more():
    theft = plot("opens", {"take_item": "shield"})
    shielded = {"off_hand": "shield", "toughness": 8}
    game = battle("a..", a=shielded, sections=rooms(1, 2), doors=[door(1)], **theft)
    before = game["a"].toughness
    hero = game.act(OpenDoor("a", (1, 0)))["a"]
    assert (hero.off_hand, hero.toughness) == (None, before - 1)


def test_a_potion_lends_its_abilities_only_once_it_is_drunk():
    brew = {
        "modifiers": [{"to": "strength", "add": 2}],
        "triggers": [{"when": "is-drunk", "then": [{"wound": 1}]}],
    }
    items = {"brew": {"kind": "potion", "abilities": ["brew"]}}
    carried = {"items": ["brew"], "strength": 5, "wounds": 4}
    game = battle("a..m", a=carried, items=items, abilities={"brew": brew})
    assert stat(game.world, game["a"], "strength") == 5
    game.act(UseItem("a", 0, "a"))
    assert (stat(game.world, game["a"], "strength"), game["a"].wounds) == (7, 3)


def test_each_step_counts_and_the_move_is_one_move():
    keys = plot("steps", {"count": "steps"})
    keys["scenario_rules"]["plot"]["triggers"].append(
        {"when": "moves", "then": [{"gain_gold": "10 + amount"}]}
    )
    walker = battle("a....", a={"gold": 0}, **keys).act(Move("a", (3, 0)))["a"]
    assert (walker.at, walker.count("steps"), walker.gold) == ((3, 0), 3, 13)


def test_a_rule_that_holds_a_walker_stops_him_where_he_enters():
    held = {"held": {"forbids": [{"what": "moving"}]}}
    keys = plot("enters", {"give": "held"}, condition="place == 'r1'")
    game = battle("a.....", sections=rooms(2, 2, 2), statuses=held, **keys)
    assert game.act(Move("a", (5, 0)))["a"].at == (2, 0)


@pytest.mark.parametrize("mover", ["a", "m"])
def test_a_move_ends_short_of_a_figure_that_has_appeared_on_its_way(mover):
    call = {"when": "after-test-roll", "then": [{"spawn": "giant-rat", "friendly": True}]}
    picture, rule = "ma.." if mover == "a" else "am..", {"carriers": [mover], "triggers": [call]}
    game = battle(picture, "pinning", abilities={"call": rule}).until(mover)
    game.act(Move(mover, (2, 0))).roll(1)
    assert (game[mover].at, game["giant-rat-1"].at) == ((1, 0), (2, 0))


def test_a_trap_is_met_a_step_short_if_a_figure_has_appeared_on_it():
    call = {"when": "moves", "then": [{"spawn": "giant-rat", "number": 2, "friendly": True}]}
    rule, traps = {"carriers": ["a"], "triggers": [call]}, [{"at": [2, 0], "kind": "crossfire"}]
    game = battle("a...", traps=traps, abilities={"call": rule}).act(Move("a", (3, 0)))
    assert game["a"].at == (1, 0)
    assert game.world.figure_at((2, 0)).profile == "giant-rat"
    assert [decor.at for decor in game.world.board.decor] == [(1, 0)]
