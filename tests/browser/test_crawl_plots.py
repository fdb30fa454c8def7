"""A quest with a plot and two levels, built in the editor and played by pointing."""

import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.test_workshop import downloaded, tool, type_in


def pane(author, name):
    author.page.locator(".tabs").get_by_role("button", name=name).click()
    return author


def show_level(author, name):
    pane(author, "Scenario").page.select_option('[name="level"]', label=name)
    return author.settle()


def unfold(author, words):
    author.page.locator("#side summary", has_text=words).first.click()
    return author


def build(author):
    page, problems = author.page, author.page.locator(".problems")
    author.open("/workshop").page.get_by_role("button", name="New crawl scenario").click()
    page.wait_for_url("**/editor*")
    tool(author.settle(), "Room").drag([1.5, 1.5], [4.5, 3.5])
    tool(author, "Room", sort="Quest room").drag([5.5, 1.5], [7.5, 3.5])
    tool(author, "Wall").drag([5, 1], [5, 4])
    tool(author, "Locked door", sort="Wide, opened by a lever").click([5.05, 1.5])
    tool(author, "Hero").click([2.5, 2.5])
    expect(problems).to_contain_text("no lever or event opens it")
    tool(author, "Stairs", sort="Out").click([1.5, 1.5])
    tool(author, "Stairs", sort="Down").click([3.5, 3.5])
    tool(author, "Captive").click([6.5, 2.5])
    type_in(author, "captives.0.name", "Old Tam")
    unfold(pane(author, "Scenario"), "Goals").press("Add one", "#side")
    type_in(author, "goals.0.rescue", "captive")
    author.press("Add a level").page.get_by_role("button", name="An empty one").dblclick()
    expect(page.locator("#status")).to_contain_text("Level 2")
    type_in(author.settle(), "levels.0.name", "The cellar")
    tool(author, "Room").drag([1.5, 1.5], [4.5, 2.5])
    type_in(author, "sections.0.read_out", "It smells of wet rope.")
    tool(author, "Lever").click([4.5, 2.5])
    page.get_by_label("Add to open", exact=True).select_option("gate")
    expect(problems).to_have_text("✓ Ready to play")
    show_level(author, "Level 1").press("Undo")
    expect(page.locator("#status")).to_contain_text("The cellar")
    expect(problems).to_contain_text("cannot be won")
    show_level(author.press("Redo"), "Level 1")
    unfold(author, "Events").page.locator(
        "details:has(> summary:has-text('Events')) button"
    ).click()
    type_in(author.settle(), "events.0.on_freeing", "captive")
    type_in(author, "events.0.say", "Bless you!")


def test_a_scenario_is_brought_as_a_level_and_removed_again(player):
    page = player.open("/editor", "?scenario=crawl-lesson").settle().page
    player.press("Add a level").press("The Broken Span", "dialog")
    expect(page.locator("#status")).to_contain_text("The Broken Span")
    expect(page.locator(".problems")).to_contain_text("no stairs that the party can get to lead")
    page.reload()
    show_level(player.settle(), "The Broken Span").press("Remove this level")
    assert "levels" not in tomllib.loads(downloaded(player))


@pytest.mark.soak
def test_a_plot_over_two_levels_is_built_and_played(player):
    build(player)
    page = player.page
    written = tomllib.loads(downloaded(player))
    (cellar,) = written["levels"]
    assert cellar["levers"] == [{"id": "lever", "at": [4, 2], "open": ["gate"]}]
    assert "levers" not in written
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_url("**/play*")
    player.token = page.url.partition("#")[2]
    with player.server.client(player.token) as seat:
        seat.post("/api/seat/pace", json={"pace": 0})

    def choose(label):
        assert player.wait_for_turn()
        player.press(label, "#prompt")

    assert player.wait_for_turn()
    expect(player.hover([3.5, 0.5])).to_contain_text("has no keyhole")
    choose("Party to the stairs down")
    choose("The party goes down")
    expect(page.locator("#status")).to_contain_text("The cellar")
    expect(page.locator("#side")).to_contain_text("It smells of wet rope.")
    choose("Party to the lever")
    choose("Pull the lever")
    choose("Party to the stairs up")
    choose("The party goes up to Level 1")
    choose("Party to the east way")
    assert player.wait_for_turn()
    player.click([5.5, 1.5]).press("free Old Tam", "#preview")
    expect(page.locator("#side")).to_contain_text("Bless you!")
    choose("Party to the way out")
    choose("Leave the dungeon")
    expect(page.locator("body")).to_contain_text("the heroes win")
