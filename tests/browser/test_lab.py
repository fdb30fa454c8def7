"""A rule author's visit to the lab."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.lab.arena import PACK, arena
from tests.table.seats import upload


def test_a_small_study_is_run_and_a_game_is_opened_from_its_report(server, player, tmp_path):
    scenario = upload(server, json.dumps(arena()), "pit.json")["card"]["id"]
    other = upload(server, json.dumps(arena(ws=12)), "champion.json")["card"]["id"]
    page = player.open("/lab", f"?scenario={scenario}").page
    page.select_option("[name=question]", "scenarios")
    page.select_option("[name=other]", other)
    page.select_option("[name=precision]", "")
    page.fill("[name=games]", "30")
    page.get_by_role("button", name="Run the study").click()
    expect(page.locator(".headline")).to_contain_text("of 30 pairs")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save the report").click()
    saving.value.save_as(tmp_path / "report.html")

    for where in (None, (tmp_path / "report.html").as_uri()):
        if where:
            page.goto(where)
        page.get_by_role("button", name="Watch").click()
        expect(page.locator(".watching svg")).to_have_count(2)
        expect(page.locator(".watching")).to_contain_text("So far the two games are alike")
        page.get_by_role("button", name="Next").click()
        expect(page.locator(".watching")).not_to_contain_text("So far the two games are alike")
        page.get_by_role("button", name="Close").click()
        page.locator("td button").first.click()
        shown = "rulekeeper watch FOLDER" if where else "The game begins"
        expect(page.locator(".watching")).to_contain_text(shown)


def test_a_set_of_switches_and_numbers_is_saved_and_loaded(player, tmp_path):
    page = player.open().page
    page.click('[data-scenario="crawl-lesson"]')
    darkness = page.locator('[data-rule="darkness"]')
    darkness.get_by_role("switch").check()
    expect(page.locator('[data-rule="light-sources"]').get_by_role("switch")).to_be_checked()
    darkness.locator("summary").click()
    darkness.get_by_role("spinbutton").first.fill("4")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save this set").click()
    saving.value.save_as(tmp_path / "set.toml")
    page.get_by_role("button", name="All off").click()
    darkness.get_by_role("spinbutton").first.fill("1")
    page.set_input_files("[name=rule-set]", tmp_path / "set.toml")
    expect(darkness.get_by_role("switch")).to_be_checked()
    assert player.begin().view()["settings"]["darkness.penalty"] == 4


def test_a_scenario_and_its_copy_are_compared_each_with_its_own_switches(server, player):
    scenario = upload(server, json.dumps(arena(rules="all")), "all.json")["card"]["id"]
    other = upload(server, json.dumps(arena(rules="none")), "none.json")["card"]["id"]
    page = player.open("/lab", f"?scenario={scenario}").page
    page.select_option("[name=question]", "scenarios")
    page.select_option("[name=other]", other)
    page.get_by_text("Switches of the second scenario").click()
    expect(
        page.locator('.second [data-rule="diagonals"]').get_by_role("switch")
    ).not_to_be_checked()
    page.select_option("[name=precision]", "")
    page.fill("[name=games]", "4")
    page.get_by_role("button", name="Run the study").click()
    expect(page.locator(".headline")).to_contain_text("changed what happened in 4 of 4")


def test_a_packs_ability_is_measured_once_despite_a_double_click_and_a_failed_poll(server, player):
    scenario = upload(server, json.dumps(arena()), "pit.json")["card"]["id"]
    failing_polls = player.intercept(
        "**/studies", lambda r: r.abort() if r.request.method == "GET" else r.continue_()
    )
    page = player.open("/lab", f"?scenario={scenario}").page
    pack = {"name": "mine.toml", "mimeType": "text/plain", "buffer": PACK.encode("utf-16")}
    page.set_input_files("[name=packs]", pack)
    expect(page.locator('[data-rule="home-ground"]')).to_have_count(1)
    page.select_option("[name=rule]", "venom")
    page.select_option("[name=precision]", "")
    page.fill("[name=games]", "6")
    with failing_polls:
        page.get_by_role("button", name="Run the study").dblclick(delay=100)
        expect(page.get_by_text("Trying again")).to_be_visible()
    expect(page.locator(".headline")).to_contain_text("Venom")
    expect(page.get_by_text("Trying again")).to_be_hidden()
    page.get_by_role("link", name="Back to the lab").click()
    with server.client() as host:
        seen = [each["says"] for each in host.get("/api/host/studies").json()]
    assert sum("Venom" in says and "of 6 pairs" in says for says in seen) == 1


def test_a_link_shows_a_studys_progress_and_then_a_game_of_its_report(server, new_player):
    page = new_player(phone=True).open("/lab").page
    with server.client() as host:
        wish = {"question": "simulate", "document": json.dumps(arena()), "games": 5}
        page.goto(f"{server.url}/lab#{host.post('/api/host/studies', json=wish).json()['id']}")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Watch").first.click()
    expect(page.locator(".watching svg")).to_have_count(1)
    expect(page.locator(".watching")).to_contain_text("The game begins")


def test_the_interval_is_seen_to_close_and_a_stopped_study_keeps_it(new_player):
    # Its winners change often, so the study cannot end by itself before it is stopped.
    page = new_player(phone=True).open("/lab", "?scenario=the-broken-span&rule=diagonals").page
    expect(page.locator("[name=games]")).to_be_hidden()
    page.select_option("[name=precision]", "1")
    page.get_by_role("button", name="Run the study").click()
    expect(page.get_by_role("link", name="Back to the lab")).to_be_visible()
    opened = page.locator("article:visible")
    expect(opened).to_contain_text(re.compile(r"of about \d+ games, about .* left"))
    expect(opened.locator(".closing .interval")).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Carry on")).to_be_visible()
    expect(opened).to_contain_text(re.compile(r"Diagonals: .* so far"))
    expect(opened.locator(".closing .interval")).to_be_visible()


@pytest.mark.soak
def test_a_scenario_is_balanced(server, player):
    scenario = upload(server, json.dumps(arena()), "pit.json")["card"]["id"]
    page = player.open("/lab", f"?scenario={scenario}").page
    page.select_option("[name=question]", "balance")
    page.reload()
    page.select_option("[name=setting]", label="Ana: Weapon skill")
    page.select_option("[name=precision]", "")
    for name, value in {"low": "2", "high": "12", "games": "20"}.items():
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name="Run the study").click()
    expect(page.locator(".headline")).to_contain_text("Ana: Weapon skill = ")
    expect(page.locator(".effects")).to_contain_text("Ana: Weapon skill = 12")
    expect(page.locator(".report")).to_contain_text("Heroes: tactician")
    page.get_by_role("link", name="Back to the lab").click()
    page.select_option("[name=question]", "price")
    expect(page.locator("[name=card]")).to_be_visible()
