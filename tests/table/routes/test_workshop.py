"""What the editor is told of a draft."""

import base64
import tomllib

import pytest

from tests.table.seats import DUEL, upload


@pytest.mark.parametrize(
    ("change", "begins"),
    [
        (('id = "bo"', 'id = "bo"\nsped = 4'), "Figure bo, sped: unknown key"),
        (('id = "bo"', "id = [7]"), "Figure 2, id: "),
        (("damage = 2", "damage = -2"), "Figure ana, melee, damage: "),
        (('title = "A duel"', 'rules = ["gradual"]'), "Rule 1: unknown skirmish house rule"),
    ],
)
def test_a_problem_names_the_thing_and_no_path_in_a_file(server, change, begins):
    document = tomllib.loads(DUEL.replace(*change, 1))
    with server.client() as host:
        drawn = host.post("/api/host/workshop/draw", json={"document": document}).json()
    assert drawn["problems"][0]["text"].startswith(begins)


def problems_in(server, document):
    with server.client() as host:
        drawn = host.post("/api/host/workshop/draw", json={"document": document}).json()
    return [problem["text"] for problem in drawn["problems"]]


def test_a_battle_without_models_or_a_room_without_floor_is_not_ready(server):
    red = {"id": "ana", "side": "red", "at": [4, 4]}
    assert problems_in(server, {"game": "skirmish", "table": [36, 24], "figures": [red]}) == [
        "Blue has no figures: place some"
    ]
    assert len(problems_in(server, {"game": "skirmish", "table": [36, 24]})) == 2
    crawl = {
        "game": "crawl",
        "map": "....",
        "sections": [{"id": "cell", "rect": [8, 8, 2, 2]}],
        "figures": [{"side": "heroes", "at": [0, 0]}, {"profile": "goblin", "at": [3, 0]}],
    }
    assert problems_in(server, crawl) == ["Room cell: it has no floor: paint some, or delete it"]


def test_the_editors_referee_names_no_path_in_a_file(server):
    document = tomllib.loads(DUEL.replace("damage = 2", "damage = -2", 1))
    question = {"ask": "sight", "figure": "ana", "target": "bo"}
    with server.client() as host:
        said = host.post(
            "/api/host/workshop/ask", json={"document": document, "question": question}
        )
    assert said.json()["error"].startswith("Figure ana, melee, damage: ")


def encoded(files, encoding="utf-8"):
    return {name: base64.b64encode(text.encode(encoding)).decode() for name, text in files.items()}


def test_a_scenario_opens_with_its_packs_and_is_refused_without_them(server):
    files = {
        "duel.toml": f'packs = ["orcs.toml"]\n{DUEL}',
        "orcs.toml": "[profiles.big]\nhealth = 7",
    }
    files = encoded(files)
    with server.client() as host:
        opened = host.post("/api/host/workshop/open", json={"files": files}).json()
        del files["orcs.toml"]
        alone = host.post("/api/host/workshop/open", json={"files": files}).json()
    assert opened["document"]["profiles"] == {"big": {"health": 7}}
    assert '"orcs.toml" did not come with it' in alone["error"]


def test_the_sheet_has_own_rules_with_this_tables_settings_and_no_secret(server):
    text = """game = "crawl"
map = "...."
settings = { grit.bonus = 3 }
figures = [
  { side = "heroes", at = [0, 0], abilities = ["keen"] },
  { profile = "goblin", at = [3, 0], abilities = ["sly"] },
]
house_rules.grit = { settings = { bonus = 1 }, modifiers = [{ to = "to-hit", add = "bonus" }] }
abilities.keen = { modifiers = [{ to = "to-hit", add = 1 }] }
abilities.sly = { secret = true, modifiers = [{ to = "to-hit", add = 1 }] }
"""
    key = upload(server, text, "grit.toml")["card"]["id"]
    with server.client() as host:
        sheet = host.post(f"/api/host/sheet?scenario={key}", json={}).json()
    texts = {rule["id"]: rule["text"] for rule in sheet["rules"]}
    assert "+3" in texts["grit"]
    assert texts.keys() & {"keen", "sly"} == {"keen"}


CELLAR = """game = "crawl"
title = "Cellar"
map = "......"
start = [[0, 0], [1, 0]]
stairs = [{ at = [2, 0], kind = "down" }]
figures = [{ profile = "goblin", at = [5, 0] }]
"""
PARTY = 'kind = "Crawl-Party"\nheroes = [{ id = "zoe", name = "Zoé la Déterminée, née à Sète" }]'


@pytest.mark.parametrize("path", ["bundles", "workshop/open"])
def test_a_dungeon_comes_with_the_files_of_its_levels_and_its_party(server, path):
    files = {
        "crypt.toml": CELLAR.replace("Cellar", "Crypt").replace("down", "up"),
        "heroes.toml": PARTY,
        "top.toml": f'{CELLAR}party = "heroes.toml"\n[[levels]]\nid = "b"\nscenario = "crypt.toml"',
    }
    with server.client() as host:
        found = host.post(f"/api/host/{path}", json={"files": encoded(files)}).json()
        assert "error" not in found
        if "card" in found:
            found = host.get(f"/api/host/workshop/scenarios/{found['card']['id']}").json()
    assert found["document"]["levels"][0]["name"] == "Crypt"
    assert found["document"]["party"]["heroes"][0]["id"] == "zoe"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_party_keeps_its_names_however_its_file_was_saved(server, encoding):
    wish = {"scenario": "random-dungeon", "files": encoded({"saved_party": PARTY}, encoding)}
    with server.client() as host:
        roles = host.post("/api/host/roles", json=wish).json()
    assert roles[0]["title"] == "Zoé la Déterminée, née à Sète"


def test_an_accent_that_is_typed_apart_from_its_letter_is_no_change_by_another_tab(server):
    document = tomllib.loads(DUEL) | {"title": "Me\u0302le\u0301e"}
    with server.client() as host:
        saved = host.post("/api/host/workshop/save", json={"document": document}).json()
        changed = saved | {"document": document | {"summary": "Again."}}
        assert "Again." in host.post("/api/host/workshop/save", json=changed).json()["text"]
