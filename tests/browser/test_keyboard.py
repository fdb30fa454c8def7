"""Every game can be played with no mouse."""

import pytest
from playwright.sync_api import expect

from rulekeeper.games import GAMES
from tests.browser.typist import Typist

MOST_DECISIONS = 600
WHOLE_GAMES = [
    ("crawl-lesson", "heroes", "monsters"),
    ("crawl-lesson", "monsters", "heroes"),
    ("saga-lesson", "heroes", "overlord"),
    ("saga-lesson", "overlord", "heroes"),
    ("skirmish-lesson", "red", "blue"),
    ("choose-your-ground", "blue", "red"),
]


@pytest.mark.parametrize("game", GAMES)
def test_a_figure_is_moved_by_keys(player, game):
    typist = Typist(player.join(f"{game}-lesson"))
    while not typist.ways["spot"] + typist.ways["figure"]:
        assert player.wait_for_turn()
        assert typist.ways["hint"] < 5, "the keys keep failing to do what is advised"
        typist.decide()


def test_a_game_is_started_by_keys(player):
    page = player.open().page
    page.wait_for_selector("[data-scenario]")
    while not page.locator("[data-scenario]:focus").count():
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".asking.yours")).to_be_visible()


@pytest.mark.soak
@pytest.mark.parametrize(("scenario", "side", "other"), WHOLE_GAMES)
def test_a_whole_game_is_played_by_keys(player, scenario, side, other):
    typist = Typist(player.join(scenario, players={side: "me", other: "tactician"}))
    while player.wait_for_turn():
        assert typist.ways.total() < MOST_DECISIONS
        typist.decide()
    expect(player.page.locator("dialog.ending")).to_be_visible()
    assert typist.ways["figure"], typist.ways
    assert typist.ways["hint"] <= typist.ways.total() / 4, typist.ways
