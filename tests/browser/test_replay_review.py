"""The replay's review of a finished game."""

from playwright.sync_api import expect

from rulekeeper.bots import play_out
from rulekeeper.documents.records import record_of
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine.match import Match
from tests.lab.arena import arena
from tests.table.seats import upload


def test_a_careless_game_is_reviewed_and_played_on_from_its_costliest_decision(server, player):
    pit = arena()
    pit["figures"] = [figure | {"wounds": 5} for figure in pit["figures"]]
    match = Match(scenario_from(pit), 1)
    with server.client(upload(server, record_of(match), "begun.jsonl")["game"]["token"]) as seat:
        assert "once it is over" in seat.get("/api/seat/review").json()["error"]
    play_out(match, {"heroes": "random"})
    token = upload(server, record_of(match), "over.jsonl")["game"]["token"]
    page = player.open("/games").page
    page.goto(f"{server.url}/play#{token}")
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".review")).to_contain_text("dice luckier than in", timeout=30_000)
    page.get_by_role("button", name="Show", exact=True).first.click()
    expect(page.locator(".hint")).to_have_count(1)
    page.get_by_role("button", name="Play on from there").first.click()
    expect(page.locator("#title")).to_contain_text("(branch)")
