"""At the table and on the start page, nothing is lost, doubled or changed unasked."""

import json

from playwright.sync_api import expect

from tests.table.seats import DUEL, Seat, play_on, upload
from tests.table.views.test_own_rules import WALL

PAIR = {
    "game": "crawl",
    "rules": [],
    "map": ["....", "...."],
    "figures": [
        {"id": "ana", "side": "heroes", "at": [1, 0], "wounds": 9},
        {"id": "orc", "side": "monsters", "at": [3, 1], "wounds": 9},
    ],
}
TWO_PEOPLE = {"heroes": "friend-1", "monsters": "me"}


def test_the_gms_edit_sends_only_what_he_changed(server, player):
    key = upload(server, json.dumps(PAIR), "pair.json")["card"]["id"]
    _, tokens = server.new_game(key, players=TWO_PEOPLE, referee="me", seed=1)
    player.sit(tokens["me"]).press("Menu").press("Override the board")
    player.click(player.figure("ana")).press("Edit")
    wound = {"$": "crawl.edit-figure", "figure": "ana", "wounds": 4}
    meanwhile = Seat(server, tokens["me"])
    meanwhile.command("play", decisions=[{"role": "monsters", "action": wound}]).raise_for_status()
    expect(player.page.locator(".log")).to_contain_text("Override")
    player.page.get_by_label("Gold").fill("25")
    with player.page.expect_request("**/api/seat/play") as sent:
        player.press("Done", within="dialog")
    action = sent.value.post_data_json["decisions"][0]["action"]
    assert {key for key, value in action.items() if value} == {"$", "figure", "gold"}


def test_the_gm_sees_what_his_undo_takes_and_redoes_it(server, new_player):
    _, tokens = server.new_game("crawl-lesson", players=TWO_PEOPLE, referee="me", seed=1)
    me, friend = Seat(server, tokens["me"]), Seat(server, tokens["friend-1"])
    play_on([me, friend], lambda: me.view()["can_undo"] and friend.is_asked())
    before = len(friend.log())
    play_on([friend], lambda: any(friend.log()[before:]))
    gm = new_player(phone=True).sit(tokens["me"]).press("Undo")
    expect(gm.page.get_by_label("What will go")).to_contain_text(
        max(friend.log()[before:], key=len)
    )
    gm.press("Take it back")
    expect(gm.page.get_by_role("button", name="Redo")).to_be_in_viewport()
    gm.press("Redo")
    expect(gm.page.locator(".log")).to_contain_text("Host puts back")


def test_play_pressed_twice_starts_one_game_with_the_chosen_partys_heroes(server, player):
    page = player.open().page
    page.click('[data-scenario="random-dungeon"]')
    page.get_by_label("Party").first.select_option("create-2")
    page.get_by_text("Share them out").click()
    page.get_by_label("A new hero (2)").select_option("friend-1")
    with server.client() as host:
        before = len(host.get("/api/host/games").json())
        page.get_by_role("button", name="Play", exact=True).dblclick()
        expect(page.locator('[data-seat="friend-1"] h3')).to_contain_text("A new hero")
        assert len(host.get("/api/host/games").json()) == before + 1
    page.locator("[data-role]").first.select_option(label="A new friend, by link")
    expect(page.locator('[data-seat="friend-2"] h3')).to_contain_text("A new hero")


def test_an_own_house_rule_is_a_switch_whose_card_has_the_tables_number(server, player):
    key = upload(server, DUEL + WALL, "wall.toml")["card"]["id"]
    page = player.open().page
    page.get_by_role("button", name="Remove A duel").last.click()
    page.get_by_role("button", name="Undo").click()
    page.click(f'[data-scenario="{key}"]')
    row = page.locator('[data-rule="shield-wall"]')
    expect(row.get_by_role("switch")).to_be_checked()
    row.locator("summary").click()
    row.get_by_role("spinbutton").fill("2")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save this set").click()
    page.keyboard.press("Escape")
    page.click('[data-scenario="skirmish-lesson"]')
    page.set_input_files('[name="rule-set"]', saved.value.path())
    expect(row.get_by_role("switch")).to_be_checked()
    player.begin().press("Menu")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="All the rules").click()
    expect(opened.value.locator("article", has_text="Armor +2.")).to_be_visible()
    player.press("Shield wall", within="dialog")
    expect(page.locator("dialog").last).to_contain_text("Armor +2.")


def test_a_house_rule_of_the_library_is_off_until_it_is_switched_on(own_server, new_player):
    server = own_server()
    with server.client() as host:
        pack = WALL.partition("[abilities")[0]
        place = "/api/host/workshop/library/skirmish/import"
        host.post(place, content=f'game = "skirmish"{pack}').raise_for_status()
    player = new_player(server).open()
    player.page.click('[data-scenario="skirmish-lesson"]')
    switch = player.page.locator('[data-rule="shield-wall"]').get_by_role("switch")
    expect(switch).not_to_be_checked()
    switch.check()
    assert "shield-wall" in player.begin().view()["switches"]


def test_the_rules_are_searched_for_each_word(player):
    page = player.open("/rules").page
    page.get_by_label("Find").fill("gap leap")
    expect(page.locator("article:visible h2").filter(has_text="Heroic leap")).to_be_visible()
    expect(page.locator("article:visible h2").filter(has_text="Diagonals")).to_have_count(0)


def test_the_start_page_offers_three_strengths_of_bot(player):
    player.open().page.click('[data-scenario="skirmish-lesson"]')
    bots = player.page.locator('[data-player="blue"] option', has_text="bot")
    expect(bots).to_contain_text(["Easy", "Normal", "Hard"])
    expect(bots).to_have_count(3)
    player.page.select_option('[data-player="blue"]', label=bots.first.inner_text())
    assert "beginner" in [seat["bot"] for seat in player.begin().view()["seats"]]


def test_chat_opens_at_the_latest_and_enter_twice_sends_once(server, new_player):
    _, tokens = server.new_game("crawl-lesson", players=TWO_PEOPLE)
    for number in range(22):
        Seat(server, tokens[("me", "spectators")[number % 2]]).say(f"line {number}")
    friend = new_player().sit(tokens["friend-1"]).press("Table", within=".tabs")
    expect(friend.page.get_by_text("line 21")).to_be_in_viewport()
    box = friend.page.get_by_label("Message")
    box.fill("once")
    friend.page.keyboard.type("\n\nmore")
    expect(friend.page.locator(".messages")).to_contain_text("once")
    expect(box).to_have_value("more")
    assert Seat(server, tokens["me"]).heard().count("once") == 1


def test_a_dead_line_is_noticed_and_a_deleted_game_offers_nothing(server, player):
    game, tokens = server.new_game("crawl-lesson")
    lines = []

    def first_line_goes_deaf(socket):
        lines.append(socket)
        real, is_first = socket.connect_to_server(), len(lines) == 1
        real.on_message(lambda text: (is_first and text == "pong") or socket.send(text))

    player.page.clock.install()
    player.page.route_web_socket("**/api/seat/live", first_line_goes_deaf)
    player.sit(tokens["me"])
    for _ in range(12):
        if len(lines) < 2:
            player.page.clock.run_for(5000)
    assert len(lines) == 2
    expect(player.page.locator(".trouble")).to_be_hidden()
    with server.client() as host:
        host.delete(f"/api/host/games/{game}")
    expect(player.page.locator("#actions button, #prompt button")).to_have_count(0)
