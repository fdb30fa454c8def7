"""A published kind of scenario, entered in the editor and played."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_saga import pick, piece
from tests.browser.test_workshop import tool, type_in


def unfold(author, title):
    """Opens a group of the scenario's form, and gives it."""
    group = author.page.locator(f'details.group:has(> summary:text-matches("^{title}"))').last
    if group.get_attribute("open") is None:
        group.locator("> summary").click()
    return group


def add_one(author, title):
    unfold(author, title).get_by_role("button", name="Add one").last.click()
    author.settle()


def fill(author, name, text):
    """Unfolds what hides a field, and then types in it."""
    field = author.page.locator(f'[name="{name}"]')
    while not field.count():
        author.page.locator(
            'details.group:not([open]) > summary:text-is("More"):visible'
        ).first.click()
        author.page.wait_for_timeout(50)
    if field.evaluate("field => field.tagName") == "SELECT":
        field.select_option(text)
        author.settle()
    else:
        type_in(author, name, text)


def enter_it(author):
    author.open("/workshop").page.get_by_role("button", name="New saga scenario").click()
    author.page.wait_for_url("**/editor*")
    tool(author.settle(), "Zone").drag([0, 0], [30, 15])
    fill(author, "zones.0.exit", "true")
    author.drag([0, 15], [15, 28]).drag([15, 15], [30, 28])
    tool(author, "Door or wall").click([7, 15]).click([22, 15])
    tool(author, "Hero", sort="Karsk").click([4, 4])
    tool(author, "Hero", sort="Veshti").click([4, 10])
    tool(author, "Overlord's unit", sort="Sorcerer").click([26, 4])
    tool(author, "Item", sort="Bone totem").click([14, 4])
    author.press("Scenario", within=".tabs")
    add_one(author, "Goals")
    fill(author, "goals.0.carry_off", "captive, bone-totem")
    fill(author, "last_round", "12")
    unfold(author, "More")
    add_one(author, "Hidden")
    fill(author, "hidden.0.zones", "zone-2, zone-3")
    add_one(author, "Events")
    fill(author, "events.0.replaces", "sorcerer")
    fill(author, "events.0.brings", "demon")
    fill(author, "events.0.at_round", "1")
    expect(author.page.locator(".problems")).to_contain_text("Ready to play")


@pytest.mark.soak
def test_a_captive_two_things_to_carry_off_and_a_demon_are_entered_and_played(player):
    enter_it(player)
    player.page.get_by_role("button", name="Play", exact=True).click()
    player.page.wait_for_url("**/play*")
    player.token = player.page.url.partition("#")[2]
    with player.server.client(player.token) as seat:
        seat.post("/api/seat/pace", json={"pace": 0})
    assert player.wait_for_turn()
    player.press("Ready", "#prompt").press("All aggressive")
    expect(player.hover(piece(player, "border:border"))).to_contain_text("costs 1 more point")
    player.click(piece(player, "veshti"))
    pick(player.click(piece(player, "heap:14,4")))
    player.press("End the turn", "#prompt")
    while player.wait_for_turn():
        player.take_hint()
    told = " ".join(line["text"] for line in player.view()["log"])
    assert "hiding place" not in told
    for words in ("picks up Bone totem", "Demon takes the place", "finds the captive"):
        assert words in told
    expect(player.page.locator("dialog")).to_contain_text(re.compile("heroes win|Overlord wins"))


def test_the_automatic_overlord_and_the_party_s_size_are_chosen_on_the_start_page(new_player):
    player = new_player(phone=True).open(query="?seed=1")
    player.page.click('[data-scenario="reed-village"]')
    player.page.get_by_label("The Overlord").select_option("true")
    player.page.get_by_label("The party").select_option(label="Karsk and Veshti")
    player.begin().press("Ready", "#prompt")
    assert player.wait_for_turn()
    told = " ".join(line["text"] for line in player.view()["log"])
    assert ("The Overlord draws" in told, "Maelis" in told) == (True, False)
