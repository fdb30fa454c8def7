"""The one file of games: copied, damaged, and on a full disk."""

import contextlib
import gzip
import json
import random
import shutil
import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rulekeeper.table.errors import NotFoundError, NotSavedError
from rulekeeper.table.storage.rescue import PAGE_BYTES
from rulekeeper.table.storage.store import Listed, Store, Write
from tests.table.seats import Seat, asked_first, duel, strike, until

FILE = "rulekeeper.sqlite"
FIRST_RELEASE = Path(__file__).parents[2] / "fixtures" / "format-1" / f"{FILE}.gz"


def game(key, lines=30, size=300):
    head = json.dumps({"scenario": {"title": key, "game": "crawl", "map": "." * 9000}}).encode()
    rest = [f"{key} {number} ".encode().ljust(size, b"x") for number in range(lines)]
    seating = json.dumps({"seats": {"me": {"token": f"link-{key}"}}}).encode()
    return Write(Listed(key, key, "crawl", "", 0), seating, [head, *rest], (), [f"link-{key}"])


def opened(folder, content):
    folder.mkdir()
    (folder / FILE).write_bytes(content)
    return contextlib.closing(Store(folder))


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGHUP")
@pytest.mark.parametrize("end", ["SIGHUP", "SIGKILL", ""])
def test_the_one_file_holds_every_game_however_the_server_ends(own_server, tmp_path, end):
    server = own_server()
    path, seats = duel(server)
    strike(seats)
    with server.client() as host:
        count = host.get(f"{path}/export").content.count(b"\n")
    if end:
        server.process.send_signal(getattr(signal, end))
        server.process.communicate()
    with opened(tmp_path / "copy", (server.folder / FILE).read_bytes()) as store:
        assert (len(store.lines(store.games()[0].id)), store.notice()) == (count, "")
        assert store.rows("PRAGMA fullfsync") == [(1,)]


def test_games_that_the_first_release_left_in_its_log_move_into_the_file(tmp_path):
    (tmp_path / FILE).write_bytes(gzip.decompress(FIRST_RELEASE.read_bytes()))
    with contextlib.closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.executescript("PRAGMA journal_mode = WAL; UPDATE games SET title = 'Latest'")
        shutil.copytree(tmp_path, tmp_path / "killed", ignore=shutil.ignore_patterns("killed"))
    assert (tmp_path / "killed" / f"{FILE}-wal").stat().st_size
    Store(tmp_path / "killed").close()
    with opened(tmp_path / "copy", (tmp_path / "killed" / FILE).read_bytes()) as store:
        assert ([listed.title for listed in store.games()], store.notice()) == (["Latest"], "")


def test_whichever_page_is_garbled_only_what_lay_on_it_is_lost(tmp_path):
    games = [game(key, lines=12) for key in "abc"]
    with contextlib.closing(Store(tmp_path)) as store:
        for each in games:
            store.save(each)
    whole = (tmp_path / FILE).read_bytes()
    for start in range(0, len(whole), PAGE_BYTES):
        page, noise = whole[start : start + PAGE_BYTES], random.Random(start).randbytes(PAGE_BYTES)
        damaged = whole[:start] + noise + whole[start + PAGE_BYTES :]
        with opened(tmp_path / str(start), damaged) as store:
            (kept,) = store.folder.glob("damaged-*")
            assert kept.read_bytes() == damaged
            assert str(kept) in store.notice()
            intact = [g for g in games if store.lines(g.listed.id) == list(g.lines)]
            holds_lines = b"xxxx" in page or b"...." in page
            assert len(intact) >= (1 if holds_lines else 3)
            assert {g.listed.id for g in intact} <= {listed.id for listed in store.games()}
            store.save(game("new"))


@pytest.mark.parametrize("place", ["schema format", "version", "column name", "end"])
def test_a_garbled_header_or_schema_and_a_cut_end_are_damage_too(tmp_path, place):
    with contextlib.closing(Store(tmp_path)) as store:
        store.save(game("a"))
        store.save(game("b", lines=90))
    content = bytearray((tmp_path / FILE).read_bytes())
    if place == "end":
        del content[-PAGE_BYTES - 7 :]
    else:
        at = {"schema format": 44, "version": 60}.get(place) or content.index(b"seating")
        content[at : at + 4] = b"qqqq"
    with opened(tmp_path / "copy", content) as store:
        assert "was damaged" in store.notice()
        assert store.lines(store.game_of("link-a")) == list(game("a").lines)


def test_an_emptied_file_is_not_taken_for_a_new_one(tmp_path):
    with opened(tmp_path / "emptied", b"") as store:
        assert "had been emptied" in store.notice()
    with contextlib.closing(Store(tmp_path / "emptied")) as store:
        assert store.notice()
        store.dismiss_notice()
        assert not store.notice()
    with contextlib.closing(Store(tmp_path / "new")) as store:
        assert not store.notice()


def test_a_game_whose_seats_are_garbled_is_exported_and_played_on(own_server):
    server = own_server()
    path, seats = duel(server)
    strike(seats)
    log = seats["me"].log()
    server.kill()
    content = bytearray((server.folder / FILE).read_bytes())
    for start in range(0, len(content), PAGE_BYTES):
        if not start or b'"holders"' in content[start : start + PAGE_BYTES]:
            content[start : start + PAGE_BYTES] = b"\xff" * PAGE_BYTES
    (server.folder / FILE).write_bytes(content)
    server.start()
    with server.client() as host:
        assert "rescued: 1 game" in host.get("/api/host").json()["notice"]
        assert host.get(f"{path}/export").is_success
        seats = {seat["id"]: Seat(server, seat["token"]) for seat in host.get(path).json()["seats"]}
    assert seats["me"].log()[:-1] == log
    asked_first(seats)[0].play()


@pytest.mark.parametrize("one_fails", [False, True])
def test_writes_that_wait_together_share_a_commit_and_fail_alone(tmp_path, one_fails):
    writes = [game(key, lines=2)._replace(command="once") for key in "abcd"]
    with contextlib.closing(Store(tmp_path)) as store, ThreadPoolExecutor(4) as pool:
        if one_fails:
            store.save(writes[1])
        statements = []
        store._db.set_trace_callback(statements.append)
        with store._lock:
            saves = [pool.submit(store.save, write) for write in writes]
            until(lambda: len(store._waiting) == 4)
        assert [bool(save.exception()) for save in saves] == [False, one_fails, False, False]
        assert statements.count("COMMIT") == (3 if one_fails else 1)
        assert all(store.lines(write.listed.id) == write.lines for write in writes)


class NoRoomForAJournal:
    """A connection on a disk where the file has what it has, and nothing else can be written."""

    def __init__(self, db):
        self.db, self.pages = db, db.execute("PRAGMA page_count").fetchone()[0]
        db.execute(f"PRAGMA max_page_count = {self.pages}")

    def __getattr__(self, name):
        return getattr(self.db, name)

    def __enter__(self):
        is_full = self.db.execute("PRAGMA page_count").fetchone()[0] >= self.pages
        if is_full and self.db.execute("PRAGMA journal_mode").fetchone()[0] != "memory":
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorname = "SQLITE_FULL"
            raise error
        return self.db.__enter__()

    def __exit__(self, *how):
        return self.db.__exit__(*how)


def test_deleting_on_a_full_disk_makes_room(tmp_path):
    with contextlib.closing(Store(tmp_path)) as store:
        store.save(game("old", lines=300))
        size, store._db = (tmp_path / FILE).stat().st_size, NoRoomForAJournal(store._db)
        with pytest.raises(NotSavedError, match="delete a saved game"):
            store.save(game("new"))
        store.delete_game("old")
        store.save(game("new"))
        assert [listed.id for listed in store.games()] == ["new"]
        assert (tmp_path / FILE).stat().st_size < size
        with pytest.raises(NotFoundError, match="to make room"):
            store.restore("games", "old")


def test_the_bin_keeps_things_for_thirty_days(tmp_path):
    with contextlib.closing(Store(tmp_path)) as store:
        for key, days in (("old", 31), ("recent", 29)):
            store.save(game(key))
            store.delete_game(key)
            with store._transaction() as db:
                db.execute("UPDATE bin SET deleted = deleted - ? WHERE id = ?", (days * 86400, key))
    with contextlib.closing(Store(tmp_path)) as store:
        assert [listed.id for listed in store.games(deleted=True)] == ["recent"]
        assert (store.games(), store.lines("old")) == ([], [])
