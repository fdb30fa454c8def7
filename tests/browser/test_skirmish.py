"""The skirmish, played by pointing, dragging and tapping."""

import math
import re

import pytest
from playwright.sync_api import expect

SET_UP = ("Place a piece for me", "Deploy for me", "We start")


def scene(player):
    return player.view()["scene"]


def buttons(player):
    return [choice["label"] for choice in scene(player)["choices"]]


def until_a_model_is_to_act(player):
    while player.wait_for_turn() and (
        label := next((b for b in buttons(player) if b in SET_UP), "")
    ):
        player.press(label)


def take_a_turn(player):
    """Drags the model that is to act onto the nearest enemy, and takes the first offer."""
    shown, labels = scene(player), buttons(player)
    if not shown["waypoints"] or labels[0] in ("Try to rise", "Activate it"):
        return player.press(labels[0], ".choices:not(.sheet *)")
    own = player.figure(shown["selected"])
    enemies = [piece["at"] for piece in shown["pieces"] if "blue" in piece["state"]]
    stamp = player.view()["stamp"]
    player.drag(own, min(enemies, key=lambda at: math.dist(at, own)))
    if (offers := player.page.locator("#preview.pinned .choice")).count():
        offers.first.click()
        player.settle()
    if player.view()["stamp"] == stamp:
        player.press(labels[-1])
    return player


def test_the_lesson_explains_terrain_command_and_a_shot(player):
    player.join("skirmish-lesson")
    until_a_model_is_to_act(player)
    expect(player.page.locator(".coach")).to_be_visible()
    expect(player.hover([14, 12])).to_contain_text('2" or more of it along a line blocks sight')

    player.click(player.figure("arbalest"))
    expect(player.hover([5.5, 3.5])).to_contain_text("Spends 1 command point")
    player.drag(player.figure("arbalest"), [5.5, 3.5])
    assert math.dist(player.figure("arbalest"), [5.5, 3.5]) < 0.3
    card = player.hover(player.figure("slinger"))
    expect(card).to_contain_text("Higher ground")
    expect(card.locator(".chart").first).to_contain_text("Hits")


@pytest.mark.soak
def test_the_lesson_is_played_to_its_end_by_dragging_and_clicking(player):
    player.start("skirmish-lesson")
    for _ in range(120):
        if not player.wait_for_turn():
            break
        take_a_turn(player)
    expect(player.page.locator("dialog")).to_contain_text("Victory for")
    assert any(line["kind"] == "attack" and not line["theirs"] for line in player.view()["log"])


def test_terrain_is_turned_and_placed_and_models_deployed_in_a_hot_seat(player):
    player.join("choose-your-ground", players={"red": "me", "blue": "me"}).wait_for_turn()
    first = player.view()["side"]
    player.press("Low wall").press("↻ 90°")
    expect(player.page.locator(".sheet").first).to_contain_text("turned 90°")
    expect(player.hover([18, 12])).to_contain_text("It would overlap the sacred circle")
    player.click([10, 12]).wait_for_turn()
    assert player.view()["side"] != first
    expect(player.hover([10, 14.5])).to_contain_text("It would overlap the low wall")
    for _ in range(3):
        player.press("Place a piece for me").wait_for_turn()

    model = [piece for piece in scene(player)["pieces"] if piece["selectable"]][-1]
    spot = [2 if player.view()["side"] == "red" else 34, 5]
    player.drag(model["at"], spot)
    assert math.dist(player.figure(model["id"]), spot) < 0.2
    until_a_model_is_to_act(player)
    assert scene(player)["status"].startswith("Round 1")


def test_a_waypoint_bends_a_move_and_the_ruler_measures(player):
    player.join("skirmish-lesson")
    until_a_model_is_to_act(player)
    player.press("Ruler").drag([12, 8], [15, 4])
    expect(player.page.locator(".tape")).to_contain_text('5.0"')
    player.press("Done").page.keyboard.down("Shift")
    player.click([1, 8]).page.keyboard.up("Shift")
    expect(player.hover([1, 10])).to_contain_text('Move 4"')


def test_on_a_phone_a_tap_shows_what_would_happen_and_a_button_does_it(new_player):
    player = new_player(phone=True).join("skirmish-lesson")
    until_a_model_is_to_act(player)
    card = player.page.locator("#preview")
    player.click([16.5, 1.4])
    expect(card).to_contain_text("Row of trees")
    player.press("Close", "#preview").click([3, 11])
    assert player.figure("marshal") == [3, 8]
    player.press(re.compile("^Move"), "#preview")
    assert math.dist(player.figure("marshal"), [3, 11]) < 0.3
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 390


def test_on_a_phone_a_piece_is_turned_where_it_lies_and_waiting_models_are_in_view(new_player):
    player = new_player(phone=True).join("choose-your-ground", players={"red": "me", "blue": "me"})
    player.press("Low wall").click([10, 12])
    ghost = player.page.locator(".overlay")
    before = ghost.inner_html()
    player.press("↻ 90°")
    player.page.wait_for_function(
        "(old) => ![old, ''].includes(document.querySelector('.overlay').innerHTML)", arg=before
    )
    expect(player.page.locator("#preview.pinned .choice")).to_be_visible()
    for model in player.page.locator("[data-figure]").all():
        expect(model).to_be_in_viewport(ratio=0.99)


def test_a_long_wait_such_as_the_first_compile_is_explained(player):
    notice, held = player.page.locator(".patience"), []
    slow_server = player.intercept("**/api/seat/play", held.append)
    until_a_model_is_to_act(player.join("skirmish-lesson"))
    expect(notice).to_be_hidden()
    with slow_server:
        player.page.keyboard.press("e")
        expect(notice).to_be_visible()
    expect(notice).to_contain_text("Still working")
    held[0].continue_()
    expect(notice).to_be_hidden()


def test_a_long_wait_for_a_bot_is_explained(player):
    def with_a_stalled_bot(page_end):
        def pass_on(text):
            page_end.send(text.replace('"bot":""', '"bot":"planner"'))

        page_end.connect_to_server().on_message(pass_on)

    player.page.clock.install()
    player.page.route_web_socket("**/live", with_a_stalled_bot)
    player.join("skirmish-lesson", players={"red": "friend-1", "blue": "friend-2"})
    expect(player.page.locator(".asking")).to_contain_text("Waiting for the bot")
    player.page.clock.run_for(3000)
    assert player.page.locator(".patience").is_visible()


def test_the_board_follows_the_hand_and_is_drawn_sharp_after_a_zoom(player):
    page = player.join("skirmish-lesson").page
    x, y = player.on_screen([14, 12])
    page.mouse.move(x, y)
    page.mouse.down(button="middle")
    page.mouse.move(x - 60, y + 40, steps=3)
    page.mouse.up(button="middle")
    assert player.on_screen([14, 12]) == pytest.approx((x - 60, y + 40), abs=1)

    inch = player.on_screen([15, 12])[0] - player.on_screen([14, 12])[0]
    picture = page.locator(".board svg").first
    drawn_for = picture.get_attribute("viewBox")
    page.mouse.wheel(0, -200)
    expect(picture).not_to_have_attribute("viewBox", drawn_for)
    expect(page.locator(".board > div").first).to_have_css("transform", "matrix(1, 0, 0, 1, 0, 0)")
    assert player.on_screen([14, 12]) == pytest.approx((x - 60, y + 40), abs=2)
    assert player.on_screen([15, 12])[0] - player.on_screen([14, 12])[0] > 1.3 * inch
