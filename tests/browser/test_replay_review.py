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
    expect(page.locator(".review")).to_contain_text("luckier than in", timeout=30_000)
    page.get_by_role("button", name="Show", exact=True).first.click()
    expect(page.locator(".hint")).to_have_count(1)
    expect(page.locator(".selection > *")).to_have_count(0)
    page.get_by_role("button", name="Play on from there").first.click()
    expect(page.locator("#title")).to_contain_text("(branch)")


def test_a_phone_is_told_of_the_picked_move_which_stays_when_the_board_is_turned(new_player):
    def slip(entry, label):
        words = {"turn": "", "question": "", "made": "Wait"}
        chances = {"chance_made": 0.31, "chance_better": 0.42}
        choice = {"label": label, "detail": ""}
        marks = {"figure": "brakka", "target": "", "path": [], "pieces": []}
        return {"entry": entry, "frame": 1, "choice": choice, **words, **chances, **marks}

    luck = [{"side": "Heroes", "gain": -0.2, "better_than": 0.03}]
    slips = [slip(2, "Leap"), slip(3, "Climb")]
    found = {"side": "Heroes", "chances": [0.5] * 9, "luck": luck, "slips": slips}
    player = new_player(phone=True).join("saga-lesson").press("Ready").press("All aggressive")
    page = player.page
    page.route("**/api/seat/review?*", lambda route: route.fulfill(json=found))
    page.goto(f"{player.server.url}/replay?review#{player.token}")
    expect(page.locator(".review")).to_contain_text("Heroes: dice unluckier than in 97% of games.")
    expect(page.locator(".review")).to_contain_text("raised the estimated chance from 31% to 42%")
    page.get_by_role("button", name="Play", exact=True).tap()
    page.get_by_role("button", name="Show", exact=True).last.tap()
    caption = page.get_by_text("Played: Wait. Better: Climb.")
    expect(caption).to_be_in_viewport()
    assert not page.get_by_role("button", name="Pause").count()
    with page.expect_request("**/api/seat/review?*"):
        page.get_by_label("View", exact=True).select_option(index=1)
    expect(caption).to_be_visible()
    expect(page.locator(".hint")).to_have_count(1)


def test_a_phone_shows_both_ends_of_a_long_shot(new_player):
    pit = arena(map=["." * 24] * 3)
    pit["figures"][1]["at"] = [20, 2]
    player = new_player(phone=True)
    player.sit(
        upload(player.server, record_of(Match(scenario_from(pit), 1)), "p.jsonl")["game"]["token"]
    )
    marks = {"figure": "ana", "target": "orc", "path": [], "pieces": []}
    words = {"turn": "", "question": "", "made": "Wait", "choice": {"label": "Shoot", "detail": ""}}
    slip = {"entry": 1, "frame": 0, "chance_made": 0.3, "chance_better": 0.4, **words, **marks}
    page, found = player.page, {"side": "Red", "chances": [0.5], "luck": [], "slips": [slip]}
    ends = [page.locator(f'[data-figure="{marks[key]}"]') for key in ("figure", "target")]
    assert ends[1].bounding_box()["x"] - ends[0].bounding_box()["x"] > 2 * 390
    page.route("**/api/seat/review?*", lambda route: route.fulfill(json=found))
    page.goto(f"{player.server.url}/replay?review#{player.token}")
    page.get_by_role("button", name="Show", exact=True).tap()
    for end in ends:
        expect(end).to_be_in_viewport(ratio=0.99)
