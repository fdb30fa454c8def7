"""From an idea to a lab report, with menus alone."""

import tomllib

import pytest
from playwright.sync_api import expect

from rulekeeper.games import GAMES
from tests.browser.test_workshop import FIELD, downloaded
from tests.table.seats import upload


def settled(page):
    page.wait_for_selector('.builder[aria-busy="false"]')
    return page


def start(player, game, recipe="nothing"):
    return settled(player.open("/builder", f"?game={game}&start={recipe}").page)


def pick(page, name, label):
    page.locator(f'select[name="{name}"]').select_option(label=label)


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def as_file(page):
    return tomllib.loads(settled(page).input_value('[name="file"]'))


def test_an_idea_becomes_a_rule_its_odds_and_a_lab_report(player):
    page = player.open("/workshop").page
    page.get_by_role("link", name="Build a rule").click()
    page.get_by_role("link", name="Skirmish").click()
    press(page, "New skirmish rule")
    settled(page).fill('[name="title"]', "Poisoned blade")
    press(page, "When…, then…")
    expect(page.locator(".mistake")).to_have_text("Choose what happens.")
    press(page, "+ if")
    pick(page, "triggers.0.if.1.reading", "is not…")
    pick(page, "triggers.0.if.1.argument", "undead")
    page.select_option('[name="triggers.0.then+"]', "give")
    pick(page, "triggers.0.then.0.give", "a new status…")
    page.locator("dialog input").fill("Sickly")
    page.keyboard.press("Enter")
    expect(page.locator(".reads-as")).to_contain_text("is not undead")
    expect(page.locator(".odds .changed")).to_contain_text("Target gains Sickly")
    page.get_by_text("Change the figures").click()
    page.get_by_role("group", name="The target").get_by_role("switch", name="undead").check()
    expect(page.locator(".tryout")).to_contain_text("The rule does not touch this attack.")

    press(page, "Open it")
    press(page, "A bonus or penalty")
    page.fill('[name="modifiers.0.add"]', "-2")
    page.reload()
    expect(page.locator(".reads-as")).to_contain_text("This figure has -2 to attack.")
    assert as_file(page)["abilities"]["poisoned-blade"]["triggers"] == [
        {
            "when": "hits",
            "if": "not other.has('undead')",
            "then": [{"give": "sickly", "who": "other"}],
        }
    ]
    press(page, "Measure it")
    pick(page, "scenario", "The small position")
    page.select_option('[name="games"]', "30")
    page.get_by_role("button", name="Measure", exact=True).click()
    page.wait_for_url("**/lab#*")
    expect(page.locator("main")).to_contain_text("Poisoned blade")
    expect(page.get_by_role("button", name="CSV")).to_be_visible()


def test_the_small_position_says_what_it_cannot_show(player):
    page = start(player, "crawl")
    page.get_by_text("As a file").click()
    trigger = '{ when = "opens", then = [{ win = "me" }] }'
    page.fill('[name="file"]', f"[house_rules.first-door]\ntriggers = [{trigger}]")
    expect(page.locator(".tryout .notice")).to_contain_text(
        "not doors, rooms, treasure or who wins"
    )


def test_on_a_phone_a_house_rule_gets_a_setting_and_is_played(new_player):
    phone = new_player(phone=True)
    page = start(phone, "crawl")
    page.select_option('[name="kind"]', "house_rules")
    press(page, "A bonus or penalty")
    pick(page, "modifiers.0.add+", "a setting that players can change…")
    press(page, "Done")
    page.get_by_label("Its usual value").fill("2")
    expect(page.locator(".odds .changed").first).to_have_text("Roll needed7▼5")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Play it")
    press(page, "Start the game")
    page.wait_for_url("**/play*")
    with phone.server.client(page.url.partition("#")[2]) as seat:
        rules = {rule["id"]: rule["text"] for rule in seat.get("/api/seat/sheet").json()["rules"]}
    assert rules["my-rule"] == "A figure has +2 to hit."


TYPED = """# Ours since spring.
[abilities.odd]
readings = ["Also when down."]
[[abilities.odd.modifiers]]
to = "attack"
add = "1 + me.count('rage')"
if = "me.health * 2 < 9 and (blow.ranged or other.armor > 12)"
"""


def test_the_file_and_the_menus_follow_each_other_and_lose_nothing(player):
    page = start(player, "skirmish")
    page.get_by_text("As a file").click()
    page.fill('[name="file"]', TYPED + "[oops")
    expect(page.locator(".file .notice")).to_contain_text("line 8")
    page.reload()
    expect(page.locator('[name="file"]')).to_have_value(TYPED + "[oops")
    page.fill('[name="file"]', TYPED)
    expect(page.get_by_label("Formula")).to_have_value("me.health * 2 < 9")
    page.get_by_label("How it compares").select_option(label="is at most")
    changed = tomllib.loads(TYPED.replace("> 12", "<= 12"))["abilities"]
    assert as_file(page)["abilities"] == changed
    assert "# Ours since spring." in page.input_value('[name="file"]')
    page.get_by_label("Compared with", exact=True).fill("armr")
    expect(page.locator(".condition + .mistake")).to_contain_text("armr")


@pytest.mark.parametrize("game", GAMES)
def test_every_effect_has_its_menus(player, game):
    page = start(player, game)
    press(page, "When…, then…")
    page.select_option('[name="triggers.0.when"]', "after-attack-roll")
    adder = page.locator('[name="triggers.0.then+"]')
    expect(adder.locator('[value="reroll"]')).to_be_attached()
    verbs = adder.locator("optgroup option").evaluate_all("all => all.map((each) => each.value)")
    adder.evaluate(
        "(menu, verbs) => verbs.forEach((verb) => { menu.value = verb; menu.onchange(); })", verbs
    )
    expect(page.locator(".effect")).to_have_count(len(verbs))
    assert page.locator(".sentence code").count() == 0
    assert not {"{", "["} & set(page.locator(".sentence").inner_text())


def test_rules_are_shared_as_one_file_and_deleting_is_undone(new_player, own_server):
    author = new_player(own_server())
    for recipe in ("hexer", "shield-wall"):
        page = start(author, "skirmish", recipe)
        page.get_by_role("button", name="Save").dblclick()
        expect(page.locator("#status")).to_have_text("In your library")
    page = author.open("/builder", "?game=skirmish").page
    kept = page.get_by_role("region", name="Your library").locator("h3")
    expect(kept).to_have_count(2)
    press(page, "Share as one file")
    with page.expect_download() as saving:
        press(page, "Download")
    press(page, "Delete Hexer")
    press(page, "Undo")
    expect(kept).to_have_count(2)
    press(page, "Delete Hexer")
    expect(kept).to_have_count(1)
    page.set_input_files('[name="pack"]', saving.value.path())
    expect(page.locator(".toast")).to_have_text(
        "1 added to the skirmish's library; 1 there already."
    )
    expect(kept).to_have_count(2)


def test_the_tag_that_a_house_rule_asks_about_is_given_to_the_figures_picked(player):
    page = start(player, "skirmish", "shield-wall")
    press(page, "Play it")
    page.select_option('[name="scenario"]', "the-crossroads")
    page.get_by_role("switch", name="Red: all").uncheck()
    page.get_by_role("switch", name="Shield bearer").check()
    with page.expect_response("**/skirmish/play") as starting:
        press(page, "Start the game")
    assert starting.value.ok
    assert starting.value.request.post_data_json["carriers"] == {"shield": ["shield-bearer"]}
    page.wait_for_url("**/play#*")
    expect(player.settle().page.locator("#title")).to_contain_text("The Crossroads")


def test_a_scenario_takes_rules_and_its_figures_follow_a_new_name(server, player):
    key = upload(server, f"rules = []\n{FIELD}", "field.toml")["card"]["id"]
    page = player.open("/editor", f"?scenario={key}").settle().page
    for title in ("Last stand", "Venom"):
        press(page, "Add from the library")
        press(page.locator("dialog"), title)
    player.settle().click([4, 12])
    page.locator(".pane.open").get_by_label("Add to abilities").select_option("venom")
    player.settle().press("Scenario", within=".tabs").press("Venom", within=".pane.open")
    settled(page).fill('dialog [name="title"]', "Spider bite")
    press(page, "Done")
    player.press("Build a rule")
    press(settled(page), "Done")
    expect(page.locator(".problems .notice")).to_contain_text("does nothing")
    press(page, "House rules and switches")
    expect(page.get_by_role("switch", name="Last stand")).to_be_checked()
    press(page, "Done")
    written = tomllib.loads(downloaded(player.settle()))
    assert written["rules"] == ["last-stand"]
    assert written["figures"][0]["abilities"] == ["spider-bite"]
    assert list(written["abilities"]) == ["spider-bite", "new-ability"]
