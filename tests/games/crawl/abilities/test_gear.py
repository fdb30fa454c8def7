"""Ropes, flasks, magic items, monsters' abilities, the priest, and moving the fallen."""

import pytest

from rulekeeper.documents.content import content_of
from rulekeeper.games.crawl.abilities.casting import Cast
from rulekeeper.games.crawl.abilities.fallen import CarryOut, Drag
from rulekeeper.games.crawl.abilities.item_actions import UseItem
from rulekeeper.games.crawl.abilities.vocabulary import WORDS, UseAbility
from rulekeeper.games.crawl.combat.melee import Attack
from rulekeeper.games.crawl.combat.ranged import Shoot
from rulekeeper.games.crawl.combat.resolve import Decline
from rulekeeper.games.crawl.dungeon.treasure import OpenChest
from rulekeeper.games.crawl.files.catalog import bundled
from rulekeeper.games.crawl.game import GAME
from rulekeeper.games.crawl.model.equipment import stat
from rulekeeper.games.crawl.movement.leap import Leap
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.party.creation import ChooseHero, ReadyHero
from tests.games.crawl.battle import Battle, battle
from tests.games.crawl.content.held import pack, statuses


def carrying(picture, *items, **keys):
    return battle(picture, a={"items": list(items)} | keys.pop("a", {}), **keys)


def hit(weapon="sword", picture="am...", **monster):
    return battle(picture, a={"weapon": weapon}, m=monster).act(Attack("a", "m")).roll(8)


def test_every_magic_item_has_lore_and_can_be_found():
    magic = {name: item for name, item in bundled().items.items() if item.magic}
    found = {name for t in bundled().tables.values() for row in t.rows for name in row.items}
    assert len(magic) == 32
    assert magic.keys() <= found
    assert all(item.text and item.lore and item.lore_for for item in magic.values())


@pytest.mark.parametrize(
    ("picture", "holder", "lives"),
    [("baC.", "a", True), ("baC.", "b", True), ("b.aC.", "a", False), ("baC.", "", False)],
)
def test_a_rope_holds_a_leaper_if_a_friend_is_beside_him(picture, holder, lives):
    game = battle(picture, **{name: {"items": ["rope"]} for name in holder})
    game.act(Leap("a", (len(picture) - 1, 0))).roll(12)
    assert bool(game.world.find("a")) == lives


def test_a_ladder_takes_two_coils_and_the_spikes():
    build = Cast("a", "ladder", at=(1, 0))
    assert carrying("aCC.", "rope", "spikes").refusal(build)
    assert carrying("aCCC.", "rope", "rope", "spikes").refusal(build)
    game = carrying("aCC.", "rope", "rope", "rope", "spikes").act(build).next_turn()
    assert (pack(game["a"]), game.act(Move("a", (3, 0)))["a"].at) == (["rope"], (3, 0))


def test_a_flask_is_thrown_once_and_is_no_spell():
    game = carrying("a..m", "fire-flask").act(Cast("a", "flask", at=(3, 0)))
    assert (game.dice, pack(game["a"]), "casts" in game.log) == (4, [], False)
    assert carrying("a.......m", "fire-flask").refusal(Cast("a", "flask", at=(8, 0))) == ["flask"]


@pytest.mark.parametrize(
    ("weapon", "traits", "dice"),
    [
        ("barrow-blade", [], 4),
        ("barrow-blade", ["undead"], 6),
        ("giantsbane-hammer", [], 4),
        ("giantsbane-hammer", ["large"], 7),
    ],
)
def test_banes(weapon, traits, dice):
    assert hit(weapon, "am... .....", traits=traits).dice == dice


def test_weapons_that_do_more_than_wound():
    assert hit("rams-head-halberd").wounds(1)["m"].at == (3, 0)
    game = battle("am", a={"weapon": "leech-dagger", "wounds": 1, "max_wounds": 3})
    assert game.act(Attack("a", "m")).roll(8).wounds(3)["a"].wounds == 2
    game = battle("a..m", a={"ranged": "storm-crossbow"}).act(Shoot("a", "m")).roll(2)
    assert game.next_turn().refusal(Shoot("a", "m")) == []
    game, ember = battle("a..m", a={"weapon": "ember-staff"}), Cast("a", "last-ember", at=(3, 0))
    assert game.act(ember).dice == 4
    assert "last-ember" in game.wounds(0).next_turn().refusal(ember)


def test_the_mirror_shield_is_for_missiles():
    game = battle("a..m", a={"off_hand": "mirror-shield"}, m={"ranged": "bow"}).until("m")
    assert game.act(Shoot("m", "a")).roll(11).waiting.toughness == 10


def test_rings():
    game = carrying("am", "mending-ring", a={"wounds": 1, "max_wounds": 3})
    assert game.act(Attack("a", "m")).roll(8).wounds(3).act(Decline())["a"].wounds == 2
    assert carrying("am", "gamblers-ring").act(Attack("a", "m")).rolls(3, 8).at("Damage")
    game = carrying("a..", "cats-eye-ring", traps=[{"at": [1, 0], "kind": "alarm"}])
    assert "rolls 7 for surprise" in game.act(Move("a", (1, 0))).rolls(1, 10, 5).log


def test_amulets():
    game = carrying("am", "ferrymans-coin").until("m").act(Attack("m", "a")).roll(8).wounds(4)
    assert (game["a"].wounds, pack(game["a"])) == (1, [])
    game = carrying("a..bc", "saints-knuckle")
    assert [stat(game.world, game[name], "bravery") for name in "abc"] == [9, 9, 7]
    for face, left in ((9, 3), (10, 4)):
        game = carrying("a", "misers-amulet", a={"spells": ["courage"]})
        assert game.act(Cast("a", "courage")).roll(face)["a"].components == left


def test_gloves_belt_wand_and_horn():
    game = carrying("a.", "locksmiths-gloves", traps=[{"at": [1, 0], "kind": "shock"}])
    assert "disarms" in game.act(Move("a", (1, 0))).rolls(7, 8).log
    assert carrying("am", "ogre-belt").act(Attack("a", "m")).roll(8).dice == 5
    assert carrying("a..m", "spark-wand").act(UseAbility("a", "sparks", "sparks", "m")).dice == 4
    game = carrying("amn", "dread-horn").act(UseAbility("a", "dread-note", "dread-note"))
    assert "M gains Cowed" in game.rolls(8, 7).log
    assert ("N gains Cowed" in game.log, game.world.turn) == (False, 2)


def test_potions():
    def drunk(potion, **hero):
        return carrying("am", potion, a=hero).act(UseItem("a", 0, "a")).next_turn()

    assert drunk("fury-potion").act(Attack("a", "m")).roll(3).at("ToHit")
    assert drunk("trollblood-potion", wounds=1, max_wounds=3)["a"].wounds == 2
    assert {"sick", "lost-leg"} & {
        *statuses(drunk("cleansing-potion", statuses=["sick", "lost-leg"])["a"])
    } == {"lost-leg"}


def test_unknown_gear_is_tried_out_and_binds_no_hook_that_names_it():
    def found(item):
        game = battle("a.", "unidentified-items", chests=[{"at": [1, 0], "items": [item]}])
        return game.act(OpenChest("a", (1, 0))).choose("nothing").next_turn()

    assert found("gamblers-ring").view.world.rules == found("mending-ring").view.world.rules
    assert pack(found("spark-wand").act(UseItem("a", 0, "a")).choose("all")["a"]) == ["spark-wand"]


def test_only_twelves_magic_and_free_attacks_wound_the_invulnerable():
    proof = {"abilities": ["invulnerable"]}
    assert [hit(w, **proof).waiting.toughness for w in ("sword", "keen-sword")] == [12, 7]
    game = battle("am", m=proof).act(Attack("a", "m")).roll(12).roll(11, 11, 11, 11).roll(8)
    assert (game["m"].wounds, game.waiting.toughness) == (3, 7)
    game = battle("a..m", a={"ranged": "bow"}, m=proof).act(Shoot("a", "m")).roll(12)
    assert game.waiting.toughness == 12


def test_two_attacks_and_poisoned_weapons():
    def attacked(ability):
        return battle("am", m={"abilities": [ability]}).until("m").act(Attack("m", "a"))

    assert not attacked("two-attacks").rolls(3, 3).at("ToHit")
    wounds = [attacked("poisoned-weapons").roll(8).wounds(1).roll(n)["a"].wounds for n in (7, 8)]
    assert wounds == [2, 1]


def test_a_priest_is_picked_or_made_and_prays():
    made = ChooseHero("human", 7, 5, 6, 6, 7, 7, 7, 3, "priest")
    for choice in (made, ReadyHero("maren")):
        game = Battle.of_scenario({"game": "crawl", "random": True, "party": "create-1"})
        assert game.act(choice)["hero-1"].traits == ("priest",)
    priest, hurt = {"profession": "priest"}, {"wounds": 1, "max_wounds": 5}
    game = battle("bamn", a=priest, b=hurt, n={"traits": ["undead"]})
    assert game.act(UseAbility("a", "priest", "lay-on-hands", "b"))["b"].wounds == 3
    game.next_turn().act(UseAbility("a", "priest", "rebuke"))
    assert (game.dice, game.waiting.target) == (3, "n")


def test_the_fallen_are_dragged_three_squares_in_place_of_the_attack():
    game = battle("mba.....", b={"wounds": 0}).act(Drag("a", "b"))
    assert game.refusal(Move("a", (6, 0))) == ["moving"]
    assert game.act(Move("a", (5, 0)))["b"].at == (4, 0)
    assert statuses(game["a"]) == statuses(game["b"]) == []
    assert battle("mba.").refusal(Drag("a", "b"))


def test_a_sleeper_is_carried_six_or_out_by_the_stairs():
    asleep = {"statuses": ["asleep"]}
    game = battle("ba.......", b=asleep).act(Drag("a", "b"))
    assert game.refusal(Move("a", (8, 0)))
    assert game.act(Move("a", (7, 0)))["b"].at == (6, 0)
    game = battle("bam", b={"wounds": 0}, stairs=[{"at": [1, 0]}]).act(CarryOut("a", "b"))
    assert [figure.id for figure in game.world.departed] == ["a", "b"]


def test_hooks_are_bound_only_while_something_on_the_table_needs_them():
    game = battle("am.n", m={"traits": ["regenerates"]})
    assert game.world.rules.needed == ("gm-phase-starts", "surprise")
    game.act(Attack("a", "m")).roll(8).wounds(3).act(Decline())
    assert len(game.world.rules.bound) == 1


def test_an_action_is_shown_in_its_authors_words():
    rules = {rule.id: rule for rule in WORDS.bundled()}
    assert rules["pool"].actions[0].text == rules["pool"].text
    heals, rebukes = (action.text for action in rules["priest"].actions)
    assert (heals.endswith("of 2 Wounds."), rebukes.endswith("within 3 squares.")) == (True, True)


def test_the_listing_has_the_traps_and_hazards_that_can_be_stocked():
    listed = content_of(GAME)
    assert {card.id for card in listed["traps"]} == set(bundled().traps)
    assert {card.id for card in listed["hazards"]} == set(bundled().hazards)
