"""What users stored with a release opens whole in every later one.

tests/fixtures/format-N is never edited. A new format adds a folder, and a migration.
"""

import gzip
import shutil
from pathlib import Path

import pytest

from rulekeeper.bots import play_out
from rulekeeper.engine.data import to_plain
from rulekeeper.files.documents import read_source
from rulekeeper.lab import findings, folder
from rulekeeper.records import match_of, parse_record
from rulekeeper.scenarios import scenario_in
from tests.table.seats import Seat

FIXTURES = Path(__file__).parent / "fixtures"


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
def test_a_stored_study_is_carried_on(path, tmp_path):
    shutil.copytree(path, tmp_path / "study")
    assert folder.tally_so_far(tmp_path / "study").done == 4
    assert findings.as_json(folder.run(tmp_path / "study", workers=1))["off"]["games"] == 3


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
