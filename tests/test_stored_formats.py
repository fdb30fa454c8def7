"""What users stored with a release opens whole in every later one.

tests/fixtures/format-N is never edited. A new format adds a folder, and a migration.
"""

import gzip
import json
from pathlib import Path

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.records import match_of, parse_record
from rulekeeper.documents.scenarios import scenario_in
from rulekeeper.engine.data import to_plain
from rulekeeper.engine.records import VERSION
from rulekeeper.engine.upgrades import Upgrader
from rulekeeper.files.documents import read_source
from rulekeeper.games import GAMES
from rulekeeper.lab import folder, study
from rulekeeper.lab.report import results
from tests.table.seats import Seat
from tools import shapes

FIXTURES = Path(__file__).parent / "fixtures"
RECORD_FORMATS = {"0.1.0": 1}


def stored(pattern):
    found = sorted(FIXTURES.glob(f"format-*/{pattern}"))
    assert found
    return pytest.mark.parametrize("path", found, ids=lambda p: f"{p.parent.name}/{p.name}")


@stored("*.jsonl.gz")
def test_a_stored_game_opens_whole_and_plays_on_to_its_end(path):
    content = gzip.decompress(path.read_bytes())
    record = parse_record(path.name, content)
    assert (record.damage, len(record.entries)) == ("", content.count(b"\n"))
    assert "engine.foreign" not in str(
        [to_plain((e.given, e.state.agenda)) for e in record.entries]
    )
    match = match_of(record)
    assert not match.state.ending
    play_out(match, {})
    assert match.state.ending


@stored("*.toml")
def test_a_stored_scenario_starts(path):
    assert scenario_in(read_source(path)).start()[0].agenda


@stored("study")
def test_a_stored_study_opens_and_is_played_afresh_beside_its_old_games(path, tmp_path):
    assert folder.tally_so_far(path).done == 4
    folder.set_up(tmp_path, study.afresh(folder.read_study(path)))
    assert results.as_json(folder.run(tmp_path, workers=1))["off"]["games"] == 3


@stored("rulekeeper.sqlite.gz")
def test_a_stored_data_folder_keeps_its_games_seats_and_chat(path, own_server, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / path.stem).write_bytes(gzip.decompress(path.read_bytes()))
    server = own_server()
    with server.client() as host:
        (game,) = host.get("/api/host/games").json()
        me = Seat(server, host.get(f"/api/host/games/{game['id']}").json()["token"])
    assert me.heard() == ["Good luck."]
    assert me.wait_for_turn()
    me.play()


@pytest.mark.parametrize("game", GAMES)
def test_a_stored_game_says_that_the_first_release_made_it(game):
    content = gzip.decompress((FIXTURES / f"format-1/{game}.jsonl.gz").read_bytes())
    assert str(parse_record(game, content).maker) == "Rulekeeper 0.1.0"


def faults_in(stored, today, upgraded=()):
    """Why data stored in these shapes would not open as it was meant."""
    for tag, fields in stored.items():
        if tag in upgraded:
            continue
        if tag not in today:
            yield f"{tag} is gone"
            continue
        for name, field in fields.items():
            if name not in today[tag]:
                yield f"{tag}.{name} is gone"
            elif not still_reads(field, today[tag][name]):
                yield f"{tag}.{name} has changed"
        for name, field in today[tag].items():
            if name not in fields and "default" not in field:
                yield f"{tag}.{name} is new, and needs a default"


def still_reads(then, now):
    """A type may widen. A record leaves out empty defaults, so those must stay as they are."""
    is_left_out = "default" in then and not then["default"]
    same_default = not is_left_out or now.get("default", "none") == then["default"]
    return same_default and set(then["type"].split(" | ")) <= set(now["type"].split(" | "))


@pytest.mark.parametrize("path", sorted(shapes.FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_no_stored_shape_is_dropped_or_changed_without_an_upgrade(path):
    stored, today = json.loads(path.read_text("utf-8")), shapes.shapes()
    outdated = Upgrader(RECORD_FORMATS.get(path.stem, VERSION)).outdated
    assert list(faults_in(stored, today, outdated)) == []


def test_the_manifest_lists_every_shape_of_this_version():
    stored = json.loads(shapes.manifest().read_text("utf-8"))
    assert stored == shapes.shapes(), "run `python -m tools.shapes`"


def test_each_kind_of_breaking_change_is_caught():
    count = {"type": "int", "default": 0}
    stored = {"a.b": {"count": count}}
    assert list(faults_in(stored, {})) == ["a.b is gone"]
    assert list(faults_in(stored, {}, {"a.b"})) == []
    assert list(faults_in(stored, {"a.b": {}})) == ["a.b.count is gone"]
    for change in ({"default": 1}, {"type": "str"}):
        assert list(faults_in(stored, {"a.b": {"count": count | change}})) == [
            "a.b.count has changed"
        ]
    assert list(faults_in(stored, {"a.b": {"count": count, "more": {"type": "int"}}})) == [
        "a.b.more is new, and needs a default"
    ]
