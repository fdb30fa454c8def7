import tomllib

import pytest

from rulekeeper import BadInputError
from rulekeeper.games.crawl.combat.melee import Attack
from rulekeeper.games.crawl.dungeon.treasure import OpenChest
from rulekeeper.games.crawl.files.saved_party import saved_party
from rulekeeper.games.crawl.party.creation import ROLLED, ChooseHero, ReadyHero, RollHero
from rulekeeper.games.crawl.party.outfitting import Equip
from rulekeeper.games.crawl.scene import PRESENTER
from rulekeeper.games.crawl.scene.party import fields
from rulekeeper.scene.presenter import Viewer
from tests.games.crawl.battle import Battle, battle, position


def creating(count=1):
    return Battle.of_scenario(position("....m", party=f"create-{count}"))


@pytest.mark.parametrize(
    ("face", "race", "values"),
    [
        (6, "human", [5, 4, 5, 5, 5, 4, 4, 2]),
        (7, "dwarf", [6, 4, 5, 5, 4, 4, 4, 2]),
        (10, "elf", [5, 6, 4, 3, 6, 4, 4, 2]),
    ],
)
def test_a_hero_is_rolled_with_his_races_dice(face, race, values):
    hero = creating().act(RollHero("warrior", "Tam")).roll(face).rolls(*[1] * 8)["hero-1"]
    assert (hero.name, hero.race, hero.fate) == ("Tam", race, 2)
    assert [getattr(hero, key) for key in ROLLED] == values


def test_chosen_values_keep_to_what_the_dice_could_give():
    assert creating().refusal(ChooseHero("elf", 7, 7, 8, 5, 8, 7, 7, 3)) == ["hero-creation"]


def chosen(profession="warrior"):
    return creating().act(ChooseHero("human", 7, 7, 6, 6, 8, 7, 7, 3, profession))


@pytest.mark.parametrize(
    ("kit", "values"),
    [
        (Equip("sword", "shield"), (7, 6, 8)),
        (Equip("sword", armor="leather"), (7, 6, 7)),
        (Equip("sword", armor="chain"), (8, 6, 6)),
        (Equip("sword", "shield", armor="plate"), (10, 4, 6)),
    ],
)
def test_armor_changes_characteristics(kit, values):
    hero = chosen().act(kit)["hero-1"]
    assert (hero.toughness, hero.bs, hero.speed) == values


def test_two_hands_hold_no_shield():
    assert chosen().refusal(Equip("halberd", "shield")) == ["weapons"]


def test_a_new_wizard_has_four_spells_four_components_and_no_armor():
    game = chosen("wizard")
    assert set(game.refusal(Equip("dagger", armor="leather"))) == {"wizards", "hero-creation"}
    hero = game.default()["hero-1"]
    assert (len(hero.spells), hero.components) == (4, 4)


def test_a_ready_hero_is_taken_once():
    game = creating(2).act(ReadyHero("durga"))
    assert game.role == "hero-2"
    assert game.refusal(ReadyHero("durga"))


def test_every_form_starts_from_its_offer():
    for game in (creating(), chosen(), chosen("wizard")):
        for offer in game.offers():
            for field in fields(game.world, game.waiting, offer):
                assert field.value == getattr(offer, field.name)
                assert not field.options or field.value in dict(field.options)


def test_survivors_go_on_healed_with_their_gold_and_items():
    own = {"lucky-blade": {"like": "sword", "magic": True, "to_hit": 3}}
    keys = {"items": own, "chests": [{"at": [0, 0], "gold": 25, "items": ["lucky-blade"]}]}
    hero = {"wounds": 1, "max_wounds": 4, "name": 'Ana "the Bold"'}
    game = battle("a.", "unidentified-items", a=hero, goals=[{"gold": 25}], **keys)
    saved = tomllib.loads(saved_party(game.act(OpenChest("a", (0, 0))).default().world))
    for key in ("party", "saved_party"):
        again = battle("...", **{key: saved})["a"]
        assert (again.name, again.wounds, again.gold) == (hero["name"], 4, 25)
        assert again.items == game["a"].items
        assert again.items[0].to_hit == 3


def test_the_party_that_a_player_saves_keeps_a_scenarios_own_armor():
    scales = {"scales": {"kind": "armor", "boosts": {"toughness": 4}}}
    keys = {"items": scales, "chests": [{"at": [0, 0], "gold": 25}], "goals": [{"gold": 25}]}
    game = battle("a.", a={"armor": "scales"}, **keys).act(OpenChest("a", (0, 0)))
    (download,) = PRESENTER.scene(game.view, Viewer("heroes", ("a",))).downloads
    assert download.text == saved_party(game.world)
    assert battle("...", party=tomllib.loads(download.text))["a"].armor == "scales"


def test_the_dead_are_not_saved():
    game = battle("am").until("m").act(Attack("m", "a")).roll(8).wounds(3)
    assert saved_party(game.world) == ""


def test_a_party_from_a_newer_release_is_refused_by_name():
    with pytest.raises(BadInputError, match="newer Rulekeeper"):
        battle("..", party={"format": 2, "heroes": ["durga"]})
