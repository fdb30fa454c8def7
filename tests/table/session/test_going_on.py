"""A campaign at a table: from game to game, night to night, and one Rulekeeper to another."""

import contextlib
import io
import json
import random
import sqlite3
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest

from rulekeeper.documents.records import parse_record
from rulekeeper.documents.scenarios import given_source, scenario_in
from rulekeeper.engine.match import Match
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.games import GAMES, load_game
from rulekeeper.table.errors import NotSavedError
from rulekeeper.table.session import going_on
from rulekeeper.table.session.registry import new_table
from rulekeeper.table.session.saved import write_of
from rulekeeper.table.session.seating import seated
from rulekeeper.table.storage.store import Store
from tests.campaigns.tales import TALE, WIN, quest
from tests.table.seats import Seat, play_on, sit, until, upload

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format-2" / "retreat.campaign"
THREE = {"ana": "friend-1", "bo": "friend-2", "monsters": "me"}


def tale(server, players=THREE):
    return sit(server, upload(server, TALE)["card"]["id"], players=players)


def finish(seats):
    people = [seat for key, seat in seats.items() if key != "spectators"]
    play_on(people, lambda: people[0].view()["ending"])


def press(seat):
    """What its page would send."""
    view = seat.view()
    return {"id": "once", "stamp": view["stamp"], "game": view["campaign"]["game"]}


def go_on(seat):
    answer = seat.post("go-on", **press(seat))
    assert answer.is_success, answer.text


def story(seat):
    return seat.get("story").json()


def test_three_play_it_through_with_the_same_links_and_chat(own_server):
    server = own_server()
    game, seats = tale(server)
    ana = seats["friend-1"]
    ana.say("Same time next week?")
    for number in (1, 2):
        finish(seats)
        (listed,) = server.client().get("/api/host/games").json()
        assert (listed["status"], listed["chapter"][:6]) == ("", f"Game {number}")
        go_on(ana)
    server.kill()
    server.start()
    held = {s["id"]: s["roles"] for s in ana.view()["seats"]}
    assert (held["friend-1"], held["friend-2"]) == (["Ana"], ["Bo"])
    assert "Same time next week?" in ana.heard()
    finish(seats)
    told = story(seats["spectators"])
    assert [(g["title"], g["said"], g["replay"]) for g in told["games"]] == [
        ("Gate", ["Word spreads."], True),
        ("Hall", [], True),
        ("Mayors vault", [], True),
    ]
    assert (told["result"], told["variables"]) == ("won", [["fame", 2]])
    assert [line.partition(":")[0] for line in told["roster"][:2]] == ["Ana", "Bo"]
    assert ana.get("history", game=1, frame=999).json()["chapter"] == "Game 1: Gate"
    assert ana.post("go-on", **press(ana)).status_code == 409
    with server.client() as host:
        assert [g["status"] for g in host.get("/api/host/games").json()] == ["A Tale is won."]
        host.delete(game)
        assert len(host.get("/api/host/bin").json()["items"]) == 1
        host.delete("/api/host/bin")
    server.kill()
    with sqlite3.connect(server.folder / "rulekeeper.sqlite") as db:
        assert db.execute("SELECT count(*) FROM lines").fetchone() == (0,)
    db.close()


def test_it_goes_on_once_however_many_press(server):
    _, seats = tale(server)
    ana, bo = seats["friend-1"], seats["friend-2"]
    assert ana.post("go-on", **press(ana)).status_code == 409
    finish(seats)
    assert seats["spectators"].post("go-on", **press(seats["spectators"])).status_code == 403
    presses = [(seat, press(seat)) for seat in (ana, ana, bo, seats["me"])]
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda each: each[0].post("go-on", **each[1]).is_success, presses))
    assert not ana.view()["can_undo"]
    assert ana.command("undo").status_code == 409
    finish(seats)
    # A tab that slept through the second game.
    assert bo.post("go-on", **presses[2][1]).is_success
    assert (bo.view()["campaign"]["game"], bool(bo.view()["ending"])) == (2, True)


def test_in_town_nobody_outdates_another_and_a_double_click_buys_once(server):
    _, seats = tale(server)
    finish(seats)
    go_on(seats["me"])
    ana, bo = seats["friend-1"], seats["friend-2"]
    hers, his = ana.hinted(), bo.hinted()
    assert {c["decisions"][0]["role"] for c in (hers, his)} == {"ana", "bo"}
    assert ana.post("play", **hers).is_success
    assert bo.view()["stamp"] == his["stamp"]
    assert bo.post("play", **his).is_success
    log = ana.log()
    assert "moved on" in ana.post("play", **hers | {"id": "second click"}).text
    assert (ana.log(), ana.is_asked()) == (log, True)


def test_an_ending_that_was_taken_back_leads_nowhere(server):
    _, seats = tale(server, {"heroes": "me", "monsters": "me"})
    me = seats["me"]
    finish(seats)
    stale = press(me)
    assert me.command("undo").is_success
    assert me.post("go-on", **stale).status_code == 409
    assert (story(me)["games"], me.view()["campaign"]["after"]) == ([], None)


def test_a_join_that_cannot_be_saved_leaves_the_finished_game(tmp_path):
    chapters = [{"scenario": quest(WIN, when="game-starts")}] * 2
    match = Match(scenario_in(given_source({"game": "crawl", "chapters": chapters})), 1)
    store, table = Store(tmp_path), new_table("", match, seated([], {"heroes": "me"}, "heroes"))
    store.save(write_of(table, True))
    lines, me = store.lines(table.id), table.seating.seats["me"]
    going_on.go_on(table, me, 1, table.stamp(me), store)
    fail = "CREATE TRIGGER full BEFORE INSERT ON commands BEGIN SELECT RAISE(FAIL, 'full'); END"
    store._db.execute(fail)
    with pytest.raises(NotSavedError):
        store.save(write_of(table, False, "last"))
    assert (store.lines(table.id), store.earlier_numbers(table.id)) == (lines, [])
    store.close()


@pytest.mark.soak
def test_kill_9_while_going_on_loses_no_game(own_server):
    chapter = {"id": "a", "scenario": quest(WIN, when="game-starts"), "next": {"to": "a"}}
    server, chance = own_server(), random.Random(1)
    card = upload(server, as_toml({"game": "crawl", "most_games": 500, "chapters": [chapter]}))
    me = sit(server, card["card"]["id"])[1]["me"]
    for _ in range(6):
        acknowledged = me.view()["campaign"]["game"]
        killer = threading.Timer(chance.uniform(0.1, 0.6), server.process.kill)
        killer.start()
        with contextlib.suppress(httpx.TransportError):
            while True:
                finish({"me": me})
                go_on(me)
                acknowledged += 1
        killer.join()
        server.kill()
        server.start()
        assert me.view()["campaign"]["game"] - acknowledged in (0, 1)
        assert not me.view()["closed"]
        assert all(game["replay"] for game in story(me)["games"])
    assert acknowledged > 1


def test_what_is_to_come_never_reaches_the_heroes(server):
    card = upload(server, TALE)["card"]
    _, seats = tale(server)
    sent = [json.dumps(card)]
    for _ in range(2):
        for seat in (seats["friend-1"], seats["spectators"]):
            sent += [seat.get(path).text for path in ("view", "story", "rules", "export")]
            sent += [seat.get("history", game=1, side="monsters", frame=99).text]
            assert seat.get("history", game=1, side="monsters").json()["side"] == "heroes"
        finish(seats)
        if "Word spreads" not in sent[-4]:
            assert "hall is dark" not in "".join(sent)
            assert seats["friend-1"].get("history", side="monsters").json()["side"] == "heroes"
            go_on(seats["me"])
    assert "hall is dark" in "".join(sent)
    assert [
        text[max(0, at - 150) : at + 50] for text in sent if (at := text.lower().find("mayor")) >= 0
    ] == []
    assert ["mayor-unmasked", 0] in story(seats["me"])["variables"]


def imported(server, content):
    brought = upload(server, content, "a-tale.campaign")
    with server.client() as host:
        seats = host.get(f"/api/host/games/{brought['game']['id']}").json()["seats"]
    assert not brought["notice"]
    return brought["game"]["id"], {seat["id"]: Seat(server, seat["token"]) for seat in seats}


def test_it_is_exported_whole_and_a_branch_keeps_its_past(server):
    game, seats = tale(server)
    finish(seats)
    go_on(seats["me"])
    with server.client() as host:
        content = host.get(f"{game}/export").content
        branch = host.post(f"{game}/branch", json={"side": "heroes", "frame": 0}).json()
        back = host.post(f"{game}/branch", json={"side": "heroes", "frame": 0, "game": 1}).json()
    _, again = imported(server, content)
    assert story(again["friend-2"]) == story(seats["friend-2"])
    assert story(Seat(server, branch["token"])) | {"title": "A Tale"} == story(seats["me"])
    assert story(Seat(server, back["token"]))["games"] == []
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = b"".join(map(archive.read, archive.namelist()))
    assert not any(seat.token.encode() in unpacked for seat in seats.values())


def with_index(index):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("saved-campaign.json", json.dumps({"format": "", **index}))
    return file.getvalue()


def test_a_file_that_cannot_be_used_says_why(server):
    for content, said in (
        (FIXTURE.read_bytes()[:-200], "cut off or damaged"),
        (with_index({"version": 2}), "newer Rulekeeper"),
        (with_index({"version": 1, "current": 1, "earlier": []}), "cut off or damaged"),
    ):
        answer = server.client().post("/api/host/uploads?name=it.campaign", content=content)
        assert (answer.status_code, said in answer.text) == (422, True)
    with pytest.raises(BadInputError, match="saved campaign"):
        parse_record("it", FIXTURE.read_bytes())


@pytest.mark.parametrize("game", GAMES)
def test_every_game_goes_on(server, game):
    side = next(iter(load_game(game).sides))
    plot = {"triggers": [{"when": "round-starts", "then": [{"win": side}]}]}
    chapters = [{"id": name, "scenario": f"{game}-lesson"} for name in "ab"]
    text = as_toml({"game": game, "scenario_rules": {"plot": plot}, "chapters": chapters})
    _, seats = sit(server, upload(server, text)["card"]["id"])
    me = seats["me"]
    finish({"me": me})
    go_on(me)
    until(lambda: me.is_asked() or me.view()["ending"])
    assert me.view()["campaign"]["game"] == 2
    assert story(me)["roster"]
    assert me.get("history", game=1).is_success
