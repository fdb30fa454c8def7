import json
import os
import shutil

import pytest

import rulekeeper
from rulekeeper.files.pictures import from_data_uri
from tests import command
from tests.maps.samples import image

GNOMES = """format = 1
game = "skirmish"

[profiles.gnome]
speed = 4
melee = { attack = 7, damage = 2 }

[kinds.bog]
toll = 3
"""
PICTURE = 'picture = { image = "art/mat.png", rect = [0, 0, 36, 24] }'


def test_a_packs_terrain_is_ruled_on_like_our_own(desk):
    desk.put("cards/gnomes.toml", GNOMES)
    bog = 'packs = ["cards/gnomes.toml"]\nterrain = [{ kind = "bog", rect = [4, 0, 1, 24] }]'
    route = {"ask": "route", "figure": "ana", "to": [7, 2]}
    assert rulekeeper.ask(desk.duel(bog, "gnome"), route)["cost"] == pytest.approx(5 + 3)


def test_a_packs_weapon_is_wielded_in_the_crawl(desk):
    desk.put("arms.toml", '[items.fine-sword]\nlike = "sword"\nto_hit = 2')
    figures = [
        {"id": "ana", "side": "heroes", "at": [0, 0], "ws": 6, "weapon": "fine-sword"},
        {"id": "orc", "side": "monsters", "at": [1, 0], "ws": 6},
    ]
    position = {"game": "crawl", "packs": ["arms.toml"], "map": [".."], "figures": figures}
    attack = {"ask": "attack", "figure": "ana", "target": "orc"}
    assert rulekeeper.ask(desk.put("a.json", json.dumps(position)), attack)["needs"] == 7 - 2


def test_a_packs_tile_fights_in_the_saga(desk):
    desk.put("tiles.toml", '[profiles.brute]\nkind = "unit"\nmelee_dice = ["red", "red"]')
    figures = [
        {"id": "ana", "side": "heroes", "at": [5, 5]},
        {"id": "brute", "side": "overlord", "at": [12, 5], "profile": "brute"},
    ]
    zones = [{"id": "yard", "rect": [0, 0, 20, 20]}]
    position = {"game": "saga", "packs": ["tiles.toml"], "zones": zones, "figures": figures}
    attack = {"ask": "attack", "figure": "brute", "target": "ana"}
    assert rulekeeper.ask(desk.put("a.json", json.dumps(position)), attack)["attack_dice"] == {
        "red": 2
    }


def test_later_packs_and_then_the_scenario_override_key_by_key(desk):
    desk.put("gnomes.toml", GNOMES)
    desk.put("errata.toml", "[Profiles.Gnome]\nSpeed = 5\nmelee.damage = 1")
    heading = 'packs = ["gnomes.toml", "errata.toml"]\nprofiles.gnome.armor = 17'
    assert desk.read(desk.duel(heading, "gnome"))["profiles"] == {
        "gnome": {"speed": 5, "melee": {"attack": 7, "damage": 1}, "armor": 17}
    }


def test_a_mistake_names_the_file_and_line_that_made_it(desk):
    desk.put("gnomes.toml", GNOMES.replace("speed", "sped"))
    desk.put("errata.toml", '\n[profiles.gnome]\nmelee.damage = "two"')
    heading = 'packs = ["gnomes.toml", "errata.toml"]\nprofiles.gnome.helth = 3'
    assert [mistake.split(": ")[:2] for mistake in desk.mistakes(desk.duel(heading, "gnome"))] == [
        ["duel.toml, line 3", "profiles.gnome.helth"],
        ["errata.toml, line 3", "profiles.gnome.melee.damage"],
        ["gnomes.toml, line 5", "profiles.gnome.sped"],
    ]


@pytest.mark.parametrize(
    ("pack", "said"),
    [
        ('game = "saga"', 'line 1: game: this pack is for "saga"'),
        ('packs = ["more.toml"]', 'line 1: packs: unknown key "packs"'),
        ("\n[terrain.bog]", "line 2: terrain: a skirmish pack keeps these under [kinds.NAME]"),
        ("[[profiles]]", "line 1: profiles: must be tables, each headed [profiles.NAME]"),
        ("format = 2", "line 1: format: this Rulekeeper reads packs of format 1"),
    ],
)
def test_a_pack_holds_only_its_games_cards(desk, pack, said):
    desk.put("pack.toml", pack)
    assert desk.mistakes(desk.duel('packs = ["pack.toml"]'))[0].startswith(f"pack.toml, {said}")


@pytest.mark.parametrize(
    "key", ['packs = ["{}"]', 'picture = {{ image = "{}", rect = [0, 0, 1, 1] }}']
)
@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("../outside.toml", "is outside the scenario's folder"),
        ("..\\\\outside.toml", "is outside the scenario's folder"),
        ("{outside}", "is outside the scenario's folder"),
        ("link.toml", "is outside the scenario's folder"),
        ("https://example.invalid/gnomes.toml", "is an address"),
        ("Gnomes.tmol", 'did you mean "gnomes.toml"?'),
    ],
)
def test_a_scenario_names_only_files_in_its_own_folder(desk, key, name, said):
    outside = desk.put("../outside.toml", GNOMES)
    desk.put("gnomes.toml", GNOMES)
    (desk.folder / "link.toml").symlink_to(outside)
    [mistake] = desk.mistakes(desk.duel(key.format(name.format(outside=os.path.realpath(outside)))))
    assert mistake.startswith("duel.toml, line 2: ")
    assert said in mistake


def test_a_position_that_is_no_file_opens_none(desk, server):
    desk.put("gnomes.toml", GNOMES)
    desk.put("mat.png", image())
    position = {"game": "skirmish", "figures": [{"id": "ana", "at": [2, 2]}]}
    named = [{"packs": ["gnomes.toml"]}, {"picture": {"image": "mat.png", "rect": [0, 0, 1, 1]}}]
    asked = [
        {"position": position | keys, "question": {"ask": "nearest", "figure": "ana"}}
        for keys in named
    ]
    lines = "\n".join(map(json.dumps, asked))
    answers = command.rulekeeper("ask", "--batch", input=lines, cwd=desk.folder).stdout.splitlines()
    with server.client() as host:
        answers += [host.post("/api/ask", json=each).text for each in asked]
    assert ["only a scenario that is read from its folder" in a for a in answers] == [True] * 4


def test_a_scenario_exports_with_its_packs_and_picture_as_one_file(desk, tmp_path):
    desk.put("gnomes.toml", GNOMES)
    desk.put("more.csv", "name,side,x,y\nCy,blue,12,2")
    desk.put("art/mat.png", image())
    scenario = desk.duel(f'packs = ["gnomes.toml", "more.csv"]\n{PICTURE}', "gnome")
    whole, alone = desk.read(scenario), str(tmp_path / "alone.toml")
    command.json_of("export", scenario, "-o", alone)
    shutil.rmtree(desk.folder)
    assert desk.read(alone) == whole
    assert from_data_uri(whole["picture"]["image"]) == image()


@pytest.mark.parametrize("content", [b"<svg onload='x'/>", image("GIF"), image()[:20]])
def test_a_picture_is_png_jpeg_or_webp_whatever_it_is_called(desk, content):
    desk.put("art/mat.png", content)
    [mistake] = desk.mistakes(desk.duel(PICTURE))
    assert mistake.endswith(("must be PNG, JPEG or WebP", "damaged or cut short"))
