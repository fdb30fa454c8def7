"""The crawl, played as a person plays it."""

import math
import re
import tomllib

import pytest
from playwright.sync_api import expect

ONWARD = re.compile(r"^(Open the \w+ door|Party to )")


def monsters(scene):
    sheets = {sheet["figure"]: sheet for sheet in scene["sheets"]}
    figures = [piece for piece in scene["pieces"] if piece["name"]]
    return [p for p in figures if all(t["label"] != "Fate" for t in sheets[p["id"]]["tracks"])]


def click_through(player, at):
    """Clicks the board and, if that pins a card, its first choice."""
    player.click(at)
    if player.page.locator("#preview.pinned .choice").count():
        player.page.locator("#preview.pinned .choice").first.click()
        player.settle()


def fight(player, view):
    """Clicks the nearest monster. If nothing comes of that, walks where the hint would."""
    scene = view["scene"]
    here = player.figure(scene["selected"])
    click_through(
        player, min((m["at"] for m in monsters(scene)), key=lambda at: math.dist(at, here))
    )
    if player.view()["stamp"] == view["stamp"]:
        action = player.hint()["decisions"][0]["action"]
        if action["$"] == "crawl.move":
            click_through(player, [action["to"][0] + 0.5, action["to"][1] + 0.5])
        else:
            player.press("End turn")


def take_a_step(player):
    view = player.view()
    scene = view["scene"]
    labels = [choice["label"] for choice in scene["choices"]]
    if not scene["tools"]:
        player.press(labels[0])
    elif "combat" in scene["status"]:
        fight(player, view)
    else:
        onward = sorted(filter(ONWARD.match, labels), key=lambda label: label.startswith("Party"))
        player.press(onward[0] if onward else "End turn")


def play_until(player, is_there, most=150):
    for _ in range(most):
        if not player.wait_for_turn() or is_there(player.view()):
            return player.view()
        take_a_step(player)
    raise AssertionError("it never got there")


def is_a_combat_turn(view):
    return "combat" in view["scene"]["status"] and view["scene"]["tools"]


def test_the_lesson_is_won_by_clicking_and_its_survivors_go_down_again(player, tmp_path):
    page = player.join("crawl-lesson").page
    expect(page.locator(".coach")).to_contain_text("Welcome")
    player.press("Keep this order").press("Party to the east door").wait_for_turn()
    assert all(player.figure(hero)[0] >= 4 for hero in ("brannoc", "orrin", "ysolde"))
    expect(player.hover([6.5, 1.5])).to_contain_text("A closed door")
    player.click([6.5, 1.5])
    play_until(player, is_a_combat_turn)
    card = player.hover(player.figure("snitch"))
    expect(card).to_contain_text(re.compile(r"Killed\s*\d+\.\d%.*Needs \d+ or more on a D12"))

    assert play_until(player, lambda view: False)["ending"]["winner"] == "heroes"
    expect(page.locator("dialog.ending")).to_contain_text("Victory")
    with page.expect_download() as download:
        player.press("Save the survivors")
    download.value.save_as(saved := tmp_path / "party.toml")
    survivors = {hero["id"] for hero in tomllib.loads(saved.read_text())["heroes"]}

    player.open().page.click('[data-scenario="random-dungeon"]')
    page.get_by_label("Or survivors of another dungeon").set_input_files(saved)
    assert {p["id"] for p in player.begin().view()["scene"]["pieces"] if p["name"]} == survivors


@pytest.mark.soak
def test_a_seeded_random_dungeon_is_explored_through_a_fight(player):
    first = player.join("random-dungeon").view()["scene"]
    assert monsters(play_until(player, is_a_combat_turn)["scene"])
    view = play_until(player, lambda view: "exploring" in view["scene"]["status"])
    assert view["scene"]["box"] != first["box"]
    assert any(line["kind"] == "fall" for line in view["log"])
    assert not monsters(view["scene"])


def test_heroes_are_rolled_chosen_and_picked_in_the_browser(player):
    page = player.open(query="?seed=1").page
    page.click('[data-scenario="random-dungeon"]')
    page.get_by_label("Party", exact=False).first.select_option("create-3")
    player.begin().press("Roll a wizard")
    page.get_by_label("Name").fill("Mirabel")
    player.press("Done", "dialog").press("Pick the gear and spells")
    page.get_by_label("Spell 4").select_option("hand-of-decay")
    player.press("Done", "dialog").press("Choose the values of a dwarf")
    page.get_by_label("Name").fill("Grom")
    page.get_by_label("Weapon skill").fill("11")
    player.press("Done", "dialog").press("Halberd").press("Fenn")

    sheets = {sheet["title"]: sheet for sheet in player.view()["scene"]["sheets"]}
    assert any("Hand of Decay" in line for line in sheets["Mirabel"]["lines"])
    assert ["WS", "11"] in sheets["Grom"]["stats"]
    assert "Elf warrior" in sheets["Fenn"]["subtitle"]


def test_on_a_phone_a_tap_shows_a_move_and_a_second_makes_it(new_player):
    player = new_player(phone=True).join("crawl-lesson").press("Keep this order")
    hero = player.view()["scene"]["selected"]
    start = player.figure(hero)
    player.click([4.5, 2.5])
    expect(player.page.locator("#preview")).to_contain_text("of 12 squares")
    assert player.figure(hero) == start
    player.press("Move here", "#preview")
    assert player.figure(hero) == [4.5, 2.5]
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_human_gm_sees_his_secrets_and_plays_any_monster(player):
    player.join("the-broken-span", players={"heroes": "tactician", "monsters": "me"})
    scene = play_until(player, is_a_combat_turn)["scene"]
    expect(player.hover([20.5, 13.5])).to_contain_text("Skarn")
    other = next(p for p in scene["pieces"] if p["selectable"] and p["id"] != scene["selected"])
    assert player.click(other["at"]).view()["scene"]["status"] == scene["status"]
    player.press("End turn")
    pieces = {piece["id"]: piece for piece in player.view()["scene"]["pieces"]}
    assert pieces[scene["selected"]]["selectable"]
    assert not pieces[other["id"]]["selectable"]
