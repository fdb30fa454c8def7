"""No move that nobody chose, and a table that can be read at a glance."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.table.seats import upload


@pytest.fixture
def hero_up(player):
    return player.join("crawl-lesson").press("Keep this order")


def places(player):
    return {piece["id"]: piece["at"] for piece in player.view()["scene"]["pieces"]}


def begin_drag(player, figure, to):
    player.page.mouse.move(*player.on_screen(player.figure(figure)))
    player.page.mouse.down()
    player.page.mouse.move(*player.on_screen(to), steps=4)
    player.settle()


def test_a_drag_that_is_given_up_moves_nobody(hero_up):
    mouse, before = hero_up.page.mouse, places(hero_up)
    ways = [
        lambda: hero_up.page.keyboard.press("Escape"),
        lambda: (mouse.down(button="right"), mouse.up(button="right")),
        lambda: mouse.move(1300, 400),
    ]
    for give_up in ways:
        for figure in ("orrin", "brannoc"):
            begin_drag(hero_up, figure, [4.5, 2.5])
            give_up()
            mouse.up()
            assert places(hero_up.settle()) == before
    begin_drag(hero_up, "brannoc", [4.5, 2.5])
    mouse.up()
    assert hero_up.settle().figure("brannoc") == [4.5, 2.5]


@pytest.mark.parametrize("phone", [False, True])
def test_a_double_click_ends_one_turn(new_player, phone):
    player = new_player(phone=phone).join("crawl-lesson").press("Keep this order")
    # The page's own clock makes the two clicks 200 ms apart, however slow this machine is.
    player.page.evaluate("""() => {
      let now = performance.now() + 5000;
      const stamps = new WeakMap();
      Object.defineProperty(Event.prototype, "timeStamp", {
        get() {
          if (!stamps.has(this)) stamps.set(this, (now += 200 * (this.type === "pointerdown")));
          return stamps.get(this);
        },
      });
    }""")
    end = player.page.get_by_role("button", name="End turn")
    end.scroll_into_view_if_needed()
    box, click = (
        end.bounding_box(),
        player.page.touchscreen.tap if phone else player.page.mouse.click,
    )
    click(box["x"] + 20, box["y"] + 10)
    player.settle()
    stamp = player.view()["stamp"]
    click(box["x"] + 20, box["y"] + 10)
    assert player.settle().view()["stamp"] == stamp
    assert player.view()["scene"]["selected"] == "orrin"


def test_a_key_that_is_held_down_ends_one_turn(hero_up):
    for _ in range(3):
        hero_up.page.keyboard.down("e")
        hero_up.settle()
    assert hero_up.view()["scene"]["selected"] == "orrin"


def test_a_hint_is_drawn_on_the_board_and_its_button_plays_it(hero_up):
    while (action := hero_up.hint()["decisions"][0]["action"])["$"] != "crawl.move":
        hero_up.take_hint().wait_for_turn()
    middle = [coordinate + 0.5 for coordinate in action["to"]]
    expect(hero_up.press("Hint").page.locator("#preview")).to_contain_text("to the marked spot")
    mark = hero_up.page.locator(".board .hint circle")
    assert [float(mark.get_attribute(key)) for key in ("cx", "cy")] == middle
    assert hero_up.press("Move to the marked spot").figure(action["figure"]) == middle


def test_a_preview_is_one_line_at_the_pointer_and_its_working_is_off_the_board(hero_up):
    card = hero_up.hover([4.5, 2.5])
    expect(hero_up.page.locator(".at-pointer")).to_contain_text("of 12 squares")
    board = hero_up.page.locator(".board").bounding_box()
    assert card.bounding_box()["x"] >= board["x"] + board["width"]


def test_an_enemys_turn_ends_in_a_summary_and_each_blow_is_one_line(player):
    player.join("skirmish-lesson")
    blow = player.page.locator(".log > details[data-kind=attack]:has(summary [data-kind=damage])")
    recap, recaps = player.page.locator(".recap"), []
    while player.wait_for_turn() and not (recaps and blow.count()):
        recaps += recap.all_inner_texts()
        player.take_hint()
    assert recaps[0].startswith("The other side made ")
    expect(blow.first.locator("summary")).to_contain_text(" takes ")
    assert not player.page.locator(".log > [data-kind=damage]").count()


@pytest.mark.parametrize("game", ["crawl", "saga"])
def test_a_figure_keeps_a_players_own_picture(player, game):
    content = io.BytesIO()
    Image.effect_mandelbrot((900, 600), (-2, -1, 1, 1), 50).save(content, "PNG")
    player.join(f"{game}-lesson").press("Menu").press("Give a figure a picture")
    figure = player.page.locator("dialog select").input_value()
    file = {"name": "mini.png", "mimeType": "image/png", "buffer": content.getvalue()}
    player.page.set_input_files("[name=figure]", file)
    picture = player.page.locator(f'[data-figure="{figure}"] .own-picture')
    expect(picture).to_be_visible()
    player.page.reload()
    expect(picture).to_be_visible()


def face_a_crowd(server, player):
    goblins = [{"profile": "goblin", "at": [x, y]} for x in range(1, 5) for y in range(3)]
    hero = {"id": "ana", "side": "heroes", "at": [0, 1]}
    crowd = {"game": "crawl", "map": ["....."] * 3, "figures": [hero, *goblins]}
    player.join(upload(server, json.dumps(crowd), "crowd.json")["card"]["id"]).wait_for_turn()
    return player


@pytest.mark.parametrize("size", [(390, 844), (1024, 600)])
def test_a_finger_can_scroll_the_last_sheet_clear_of_a_long_card(server, new_player, size):
    player = new_player(phone=True)
    player.page.set_viewport_size({"width": size[0], "height": size[1]})
    card = face_a_crowd(server, player).click([1.5, 1.5]).page.locator("#preview.pinned")
    expect(card).to_contain_text("damage dice")
    player.on_screen([1.5, 1.5])  # It waits for the next frame.
    last = player.page.locator(".side .of-figure").last
    last.evaluate("(sheet) => sheet.scrollIntoView()")
    box = last.bounding_box()
    assert 0 <= box["y"] <= card.bounding_box()["y"] - box["height"] + 1


def test_a_long_card_covers_none_of_a_crowds_sheets(server, player):
    card = face_a_crowd(server, player).hover([1.5, 1.5])
    expect(card).to_contain_text("damage dice")
    expect(player.page.locator(".side .sheets")).to_have_class(re.compile("packed"))
    sheets = [sheet.bounding_box() for sheet in player.page.locator(".side .of-figure").all()]
    assert len(sheets) == 13
    assert max(box["y"] + box["height"] for box in sheets) <= card.bounding_box()["y"]
