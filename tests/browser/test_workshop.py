"""Building a scenario of each game from nothing, and asking the referee."""

import io
import re
import tomllib

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from rulekeeper.files.pictures import from_data_uri, unpacked
from tests.table.seats import upload


def tool(author, label, **choices):
    author.page.locator(".tools").get_by_role("button", name=label, exact=True).click()
    for name, words in choices.items():
        author.page.get_by_label(name.capitalize(), exact=True).select_option(label=words)
    return author


def type_in(author, name, text):
    author.page.fill(f'[name="{name}"]', text)
    author.page.press(f'[name="{name}"]', "Tab")
    return author.settle()


def downloaded(author):
    author.press("More")
    with author.page.expect_download() as saving:
        author.press("Download it")
    author.page.keyboard.press("Escape")
    return saving.value.path().read_text(encoding="utf-8")


def build_crawl(author):
    tool(author, "Room").drag([1.5, 1.5], [4.5, 4.5])
    tool(author, "Room", sort="Quest room").drag([5.5, 1.5], [9.5, 4.5])
    tool(author, "Wall").drag([5, 1], [5, 5])
    tool(author, "Door").click([5.05, 2.5])
    tool(author, "Pillar").click([7.5, 3.5])
    tool(author, "Hero").click([2.5, 2.5])
    tool(author, "Monster", sort="Goblin").click([8.5, 2.5])
    type_in(author, "figures.1.name", "Snag")
    return {"walls": [[5, 1, 5, 5]], "doors": [{"between": [[4, 2], [5, 2]]}]}


def build_saga(author):
    tool(author, "Zone").drag([0, 0], [20, 20]).drag([20, 0], [40, 20])
    tool(author, "Solid").drag([30, 0], [40, 10])
    type_in(author, "solids.0.height", "4,5")
    tool(author, "Ladder").click([30, 5])
    tool(author, "Hero").click([6, 10])
    tool(author, "Overlord's unit").click([26, 15])
    return {"solids": [{"height": 4.5, "rect": [30, 0, 10, 10]}], "ladders": [{"at": [30, 5]}]}


def build_skirmish(author):
    tool(author, "Terrain", sort="Woods").click([18, 6])
    type_in(author, "terrain.0.turn", "30")
    tool(author, "Select").click([18, 6]).page.locator(".handle:has(path)").hover(force=True)
    author.page.mouse.down()
    author.page.mouse.move(*author.on_screen([24, 6]), steps=4)
    author.page.mouse.up()
    tool(author, "Draw terrain", sort="Low wall", shape="Polygon")
    for corner in ([16, 16], [20, 16], [18, 19], [16, 16]):
        author.click(corner)
    tool(author, "Select").click([18, 17]).drag([18, 19], [18, 20])
    tool(author, "Red model").click([4, 12])
    tool(author, "Blue model").click([30, 12])
    expect(author.page.locator(".problems")).to_contain_text(re.compile(r"Red: \d+ of 50 points"))
    woods = {"kind": "woods", "at": [18, 6], "turn": 90}
    return {"terrain": [woods, {"kind": "low-wall", "polygon": [[16, 16], [20, 16], [18, 20]]}]}


BUILDERS = {"crawl": build_crawl, "saga": build_saga, "skirmish": build_skirmish}


@pytest.mark.parametrize("game", BUILDERS)
def test_a_scenario_is_built_from_nothing_saved_reopened_and_played(player, game):
    player.open("/workshop").page.get_by_role("button", name=f"New {game} scenario").click()
    player.page.wait_for_url("**/editor*")
    type_in(player.settle(), "title", f"Built {game}")
    expect(player.page.locator(".problems .problem").first).to_be_visible()
    expected = BUILDERS[game](player)
    expect(player.page.locator(".problems")).to_contain_text("Ready to play")
    player.press("Save")
    expect(player.page.locator("#status")).to_have_text("Saved")

    player.open("/workshop").page.get_by_role("button", name=f"Built {game}").click()
    player.page.wait_for_url("**/editor*")
    written = tomllib.loads(downloaded(player.settle()))
    assert {key: written[key] for key in expected} == expected
    player.page.get_by_role("button", name="Play", exact=True).click()
    player.page.wait_for_url("**/play*")
    player.token = player.page.url.partition("#")[2]
    assert player.wait_for_turn()
    before = player.view()["stamp"]
    assert player.take_hint().view()["stamp"] != before


FIELD = """# Tuesday's table
game = "skirmish"
terrain = [
  { kind = "low-wall", rect = [9, 8, 0.5, 8] },  # the garden wall
]

# She always goes first.
[[figures]]
id = "ana"
side = "red"
at = [4, 12]  # by the gate
ranged = { attack = 3, range = 24 }

[[figures]]
id = "orc"
side = "blue"
at = [14, 12]
"""


@pytest.fixture
def author(server, player):
    key = upload(server, FIELD, "field.toml")["card"]["id"]
    return player.open("/editor", f"?scenario={key}").settle()


def test_problems_show_on_the_board_and_undo_and_redo_follow(author):
    author.drag([4, 12], [14, 12.25])
    expect(author.page.locator(".problem")).to_contain_text("overlap")
    expect(author.page.locator(".board .faulty")).not_to_have_count(0)
    author.press("Undo")
    expect(author.page.locator(".board .faulty")).to_have_count(0)
    author.press("Redo")
    expect(author.page.locator(".problem")).to_contain_text("overlap")


def test_a_copy_gets_a_warband_built_against_its_points(player):
    page = player.open("/editor", "?scenario=the-crossroads").settle().page
    expect(page.locator("#title")).to_have_text("The Crossroads (copy)")
    page.get_by_role("button", name="One more").first.click()
    expect(page.locator(".problem")).to_contain_text("the limit is 50")
    page.get_by_role("button", name="One fewer").first.click()
    expect(page.locator(".ready")).to_be_visible()
    written = tomllib.loads(downloaded(player))
    assert list(written["warbands"]) == [written["red"]]


def test_a_misspelled_key_is_mended_and_a_figure_builds_on_its_profile(player):
    text = FIELD.replace('id = "orc"', 'profile = "big"\nsped = 4')
    text += '[profiles.big]\nhealth = 7\ntraits = ["fearless"]\n'
    page = player.open("/workshop").page
    file = {"name": "field.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files("[name=scenario]", file)
    page.wait_for_url("**/editor*")
    player.settle().press("Make it “speed”").click([14, 12])
    expect(page.locator('[name="figures.1.health"]')).to_have_attribute("placeholder", "7")
    page.locator(".pane.open").get_by_label("Add to traits").select_option("independent")
    orc = tomllib.loads(downloaded(player.settle()))["figures"][1]
    assert (orc["speed"], orc["traits"]) == (4, ["fearless", "independent"])


def test_the_referee_answers_in_the_editor(author):
    tool(author, "Ask the referee").click([4, 12]).click([14, 12])
    expect(author.page.locator("dialog")).to_contain_text("Cover from")
    expect(author.page.locator("dialog .diagram > svg")).to_be_visible()


def test_saving_keeps_comments_and_a_picture_is_laid_to_scale(author):
    author.drag([4, 12], [5, 10])
    photo = io.BytesIO()
    Image.new("RGB", (300, 200), "green").save(photo, "PNG")
    author.press("Scenario", within=".tabs")
    file = {"name": "table.png", "mimeType": "image/png", "buffer": photo.getvalue()}
    author.page.set_input_files("[name=picture]", file)
    author.press("Set its scale").click([0, 20]).click([10, 20])
    author.page.get_by_label("Its real length").fill("5")
    author.press("Done")
    text = downloaded(author)
    assert text.startswith(FIELD.replace("[4, 12]", "[5, 10]"))
    assert tomllib.loads(text)["picture"]["rect"][2:] == pytest.approx([18, 12], abs=0.2)


def test_a_photo_taken_at_an_angle_is_straightened_by_its_corners(author):
    corners, content = [(100, 40), (260, 40), (340, 220), (20, 220)], io.BytesIO()
    photo = Image.new("RGB", (360, 240), "black")
    ImageDraw.Draw(photo).polygon(corners, "white")
    # The table's middle is where its diagonals cross, well above the middle of the photo.
    ImageDraw.Draw(photo).circle((180, 100), 6, "red")
    photo.save(content, "PNG")
    author.press("Scenario", within=".tabs")
    file = {"name": "table.png", "mimeType": "image/png", "buffer": content.getvalue()}
    author.page.set_input_files("[name=picture]", file)
    author.press("Straighten it")
    for x, y in corners:
        author.click([x / 10, y / 10])
    author.page.get_by_label("From left to right").fill("30")
    author.page.get_by_label("From far to near").fill("20")
    author.press("Done")
    expect(author.page.locator("dialog")).to_have_count(0)
    picture = tomllib.loads(downloaded(author))["picture"]
    straight = unpacked(from_data_uri(picture["image"])).convert("RGB")
    assert (picture["rect"], straight.size) == ([0, 0, 30, 20], (360, 240))
    assert straight.getpixel((180, 120)) == pytest.approx((255, 0, 0), abs=30)
    assert all(min(straight.getpixel((x, y))) > 200 for x in (12, 348) for y in (12, 228))


def test_a_phone_gets_a_ruling_with_no_key_from_tape_measurements(server, new_player):
    phone = new_player(phone=True)
    phone.page.goto(f"{server.url}/referee")
    phone.page.locator('[data-game="saga"]').get_by_role("button", name="A ledge").tap()
    expect(phone.page.locator(".verdict-line")).to_contain_text("orange")
    phone.page.get_by_label("Its height").fill("10")
    expect(phone.page.locator(".verdict-line")).to_contain_text("red")
    phone.page.get_by_label("Its height").fill("13")
    expect(phone.page.locator(".verdict-line.bad")).to_be_visible()


@pytest.mark.parametrize("scenario", ["random-dungeon", "the-crossroads"])
def test_the_sheet_for_the_table_is_one_page(player, scenario):
    page = player.open("/sheet", f"?scenario={scenario}").page
    expect(page.locator("article").nth(8)).to_be_visible()
    assert page.locator(".columns").evaluate("box => box.scrollWidth <= box.clientWidth + 1")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1
