"""A phone is a seat like any other: all can be read and tapped, and what is asked is in view."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_saga import place
from tests.browser.test_workshop_builder import press, settled, start

PIXELS_TO_A_UNIT = "document.querySelector('.board svg').getScreenCTM().a"
TOO_SMALL = """() => {
  const all = [...document.querySelectorAll("body *")];
  const seen = all.filter((e) => e.checkVisibility() && !e.closest("svg"));
  const hasWords = (e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
  const small = seen.filter((e) => hasWords(e) && parseFloat(getComputedStyle(e).fontSize) < 12);
  const controls = "button, select, a, summary, input:not([type=checkbox])";
  const tight = seen.filter((e) => e.matches(controls)).filter((e) => {
    const { width, height } = e.getBoundingClientRect();
    return Math.min(width, height) < 43.9;
  });
  return [...small, ...tight].map((e) => e.outerHTML.slice(0, 90));
}"""


@pytest.mark.parametrize("game", ["crawl", "saga", "skirmish"])
def test_a_phone_has_nothing_too_small_upright_or_sideways(new_player, game):
    player = new_player(phone=True).join(f"{game}-lesson").take_hint().take_hint().press("Hint")
    for width, height in ((390, 844), (844, 390)):
        player.page.set_viewport_size({"width": width, "height": height})
        assert player.page.evaluate(TOO_SMALL) == []
        assert player.page.evaluate("document.documentElement.scrollWidth") <= width
        expect(player.page.locator(".board")).to_be_in_viewport(ratio=0.9)
        expect(player.page.locator("#preview .choice")).to_be_in_viewport()
        if game == "crawl":
            assert player.page.evaluate(PIXELS_TO_A_UNIT) > 43.9


def test_a_phone_points_to_figures_out_of_view_and_tells_what_has_just_happened(new_player):
    player = new_player(phone=True).join("saga-lesson").press("Ready").press("All aggressive")
    expect(player.page.locator(".latest")).to_contain_text("Ilvane is aggressive, and recovers 2")
    archer = player.page.locator('[data-plate="archer"]')
    expect(archer).not_to_be_in_viewport()
    while player.page.locator(".edge.right").is_visible():
        player.press("Out of view (right)")
    archer.tap()
    expect(player.page.locator("#preview.pinned h3")).to_contain_text("Archer")


def test_the_rule_builder_has_nothing_too_small(new_player):
    page = start(new_player(phone=True), "skirmish")
    for name in ("When…, then…", "+ if", "A bonus or penalty"):
        press(page, name)
    assert settled(page).evaluate(TOO_SMALL) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_plate_takes_taps_around_it_and_the_dice_to_reroll_are_in_view(new_player):
    player = new_player(phone=True).join("saga-lesson").press("Ready").press("All aggressive")
    player.click(place((18, 22))).press("Move", "#preview")
    page = player.page
    plate = page.locator('[data-plate="cutthroat-2"] > :last-child').bounding_box()
    page.touchscreen.tap(plate["x"] + plate["width"] / 2, plate["y"] + plate["height"] / 2 + 21)
    expect(page.locator("#preview h3")).to_have_text("Attack Cutthroat 2")
    dice = player.press("2 gems", "#preview").page.locator("#prompt .die")
    expect(dice).to_have_count(3)
    for die in dice.all():
        expect(die).to_be_in_viewport(ratio=1)
    told = [line["text"] for line in player.view()["log"]]
    assert "Brakka attacks Cutthroat 2 (Great axe, 2 gems)." in told
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_tap_beside_a_model_is_for_the_model_and_offers_the_ground(new_player):
    player = new_player(phone=True).join("skirmish-lesson").press("We start")
    x, y = player.figure("marshal")
    beside = [x, y + 21 / player.page.evaluate(PIXELS_TO_A_UNIT)]
    expect(player.click(beside).page.locator("#preview h3")).to_have_text("Lantern Marshal")
    player.press("The ground here instead").look_away()
    player.page.locator("#preview .choice").first.click()
    assert player.settle().figure("marshal") == pytest.approx(beside, abs=0.15)
