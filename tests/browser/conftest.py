import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.player import Player


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.MISSING)
        yield chromium.launch(playwright)


@pytest.fixture
def new_player(browser, server):
    """Each player has a browser context of their own. An error on a page fails the test."""
    players = []

    def make(at=server, **how):
        players.append(Player(browser, at, **how))
        return players[-1]

    yield make
    for player in players:
        player.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def player(new_player):
    return new_player()
