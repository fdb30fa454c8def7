"""A rule author's visit to the lab."""

import json

from playwright.sync_api import expect

from tests.lab.arena import arena
from tests.table.seats import upload


def test_a_small_study_is_run_and_a_game_is_opened_from_its_report(server, player, tmp_path):
    scenario = upload(server, json.dumps(arena()), "pit.json")["card"]["id"]
    other = upload(server, json.dumps(arena(ws=12)), "champion.json")["card"]["id"]
    page = player.open("/lab", f"?scenario={scenario}").page
    page.select_option("[name=question]", "scenarios")
    page.select_option("[name=other]", other)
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
