"""The saga in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.games.saga.scene import PRESENTER
from rulekeeper.scene.presenter import Viewer

MOST_DECISIONS = 80


def place(at, view=""):
    """Where a place on the lesson's board is in the picture."""
    world = load_scenario("saga-lesson").start()[0].world
    return PRESENTER.locate(world, Viewer("", (), view=view), world.board.surface(tuple(at)))


def piece(player, name):
    """Where it is drawn, in whichever view the page shows."""
    style = player.page.locator(f'[data-figure="{name}"]').get_attribute("style")
    return [float(number) for number in re.findall(r"(-?[\d.]+)px", style)]


def pick(player, label=None):
    """Presses a button of the card, if the click has pinned one."""
    buttons = player.page.locator("#preview.pinned:visible .choice")
    if buttons.count():
        buttons.filter(has_text=label).first.click()
        player.settle()


def select(player, figure):
    player.click(piece(player, figure))


def decide(player):
    """Makes one decision by clicking, taking the tactician's advice on what to click."""
    hint = player.hint()
    action = hint["decisions"][-1]["action"]
    kind, scene = action["$"], player.view()["scene"]
    if hint["label"] == "End the turn":
        player.press("End the turn", "#prompt")
    elif kind == "saga.activate":
        pick(player.click(piece(player, f"tile:{action['tile']}")))
    elif kind in ("saga.attack", "saga.open"):
        select(player, action["figure"])
        player.click(piece(player, action.get("target") or f"chest:{action['chest']}"))
        pick(player, re.compile(f"^{action['gems']} gem") if action.get("gems") else None)
    elif "to" in action:
        if kind != "saga.reinforce":
            select(player, action["figure"])
        pick(player.click(place(action["to"], "plan")))
    else:
        fitting = (c for c in scene["choices"] if c["decisions"][0]["action"] == action)
        player.press(next(fitting, scene["choices"][0])["label"], "#prompt")


@pytest.mark.soak
@pytest.mark.parametrize(("side", "other"), [("heroes", "overlord"), ("overlord", "heroes")])
def test_the_lesson_is_played_to_its_end_by_clicking(player, side, other):
    player.start("saga-lesson", {side: "me", other: "tactician"})
    # From above, no figure stands in front of a place that the tactician picks.
    player.page.get_by_label("View", exact=True).select_option("plan")
    for _ in range(MOST_DECISIONS):
        if not player.settle().wait_for_turn():
            break
        expect(player.page.locator(".coach")).to_be_visible()
        stamp = player.view()["stamp"]
        decide(player)
        assert player.view()["stamp"] != stamp, "the clicks made a decision"
    expect(player.page.locator("dialog")).to_contain_text(re.compile("heroes win|Overlord wins"))
    own = "(Brakka|Ilvane)" if side == "heroes" else r"(Cutthroat \d|Archer|Reaver chief)"
    told = " ".join(line["text"] for line in player.view()["log"])
    assert re.search(f"{own} (attacks|shoots)", told)


def test_keys_work_while_the_list_of_views_has_the_focus(player):
    player.join("saga-lesson").page.get_by_label("View", exact=True).focus()
    player.page.keyboard.press("g")
    expect(player.page.locator("#prompt")).to_contain_text("Pick a stance")


def test_a_shot_is_explained_and_a_standing_order_answers_the_rerolls(player):
    player.join("saga-lesson")
    player.press("Ready").press("All aggressive")
    expect(player.hover(piece(player, "archer"))).to_contain_text(
        "Melee needs an enemy in the same"
    )
    player.click(piece(player, "ilvane")).click(piece(player, "cutthroat-1"))
    expect(player.page.locator("#preview .figure")).to_contain_text("% shows")
    expect(player.page.locator("#preview")).to_contain_text("House rule: True sight")
    player.press("2 gems", "#preview")
    player.page.get_by_label("Standing order: Rerolls").select_option("never")
    expect(player.page.locator("#prompt")).to_contain_text("Ilvane has 3 free points")


def test_the_party_stays_in_view_above_a_long_card(player):
    page = player.page
    page.set_viewport_size({"width": 1280, "height": 600})
    player.join("saga-lesson").press("Ready").press("All aggressive")
    pick(player.click(place((18, 22))))
    card, gems = player.hover(piece(player, "cutthroat-2")), page.locator(".selected .figure")
    expect(card).to_contain_text("3 gems")
    expect(gems).to_be_hidden()
    for hero in ("Brakka", "Ilvane"):
        sheet = page.locator(f".sheet:has(b:text-is('{hero}'))").bounding_box()
        assert sheet["y"] + sheet["height"] <= card.bounding_box()["y"]
    player.look_away()
    expect(gems).to_be_visible()


def test_a_bot_overlord_waits_until_the_players_have_planned(server, new_player):
    players = {"heroes": "me", "tessik": "friend-1", "overlord": "tactician"}
    _, tokens = server.new_game("drowned-lantern", players=players)
    host, friend = (new_player().sit(tokens[seat]) for seat in ("me", "friend-1"))
    host.press("Ready", "#prompt").press("Table", within=".tabs")
    friend.press("Table", within=".tabs").page.get_by_label("Message").fill("Take the stairs")
    friend.press("Send")
    expect(host.page.locator(".messages")).to_contain_text("Take the stairs")
    assert "Before the game" in host.view()["scene"]["status"]
    friend.press("Ready", "#prompt")
    expect(friend.page.locator(".log")).to_contain_text("Overlord activates")
