"""What has been stored since format 2: campaigns, the library, warbands and the bin.

`python -m tools.fixtures` wrote them. tests/test_stored_formats.py opens the rest.
"""

import gzip
import json
from pathlib import Path

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.campaigns import following
from rulekeeper.documents.records import match_of, parse_record
from rulekeeper.documents.saved_campaigns import parse_saved_campaign
from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.match import Match
from rulekeeper.games import GAMES
from rulekeeper.lab import folder
from rulekeeper.lab.report import results
from tests.server import Server
from tests.table.seats import Seat, upload

FIXTURES = Path(__file__).parent / "fixtures"
FOLDERS = sorted(path.parent for path in FIXTURES.glob("format-*/retreat.campaign"))


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda path: path.name)
def stored(request):
    return request.param


@pytest.fixture(scope="module")
def opened(stored, tmp_path_factory):
    data = tmp_path_factory.mktemp("stored")
    content = gzip.decompress((stored / "rulekeeper.sqlite.gz").read_bytes())
    (data / "rulekeeper.sqlite").write_bytes(content)
    server = Server(data)
    yield server
    server.kill()


def get(server, path):
    with server.client() as host:
        return host.get(f"/api/host/{path}").raise_for_status().json()


def test_a_campaign_file_begins(stored):
    first = load_scenario(str(stored / "campaign" / "campaign.toml"))
    assert len(first.campaign["plan"]["chapters"]) == 3
    assert first.start()[0].agenda


def test_a_crawl_is_set_up_again_as_it_was_left_and_its_campaign_goes_on(stored):
    saved = parse_saved_campaign("retreat", (stored / "retreat.campaign").read_bytes())
    left = parse_record("first", b"\n".join([*saved.earlier[1], b""])).entries[-1].state.world
    match = match_of(parse_record("second", saved.current))
    afresh = Match(match.scenario, 1)
    while not afresh.state.world.turn:
        play_out(afresh, {}, len(afresh.entries))
    now, then = ({*map(w.secrets.in_file, w.board.section_at)} for w in (afresh.state.world, left))
    assert now <= then
    assert len(afresh.state.world.board.sections) > 1, "a first try begins with one"
    play_out(match, {})
    assert following(match)


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_campaign_keeps_its_title_its_past_and_its_undo(stored, opened, is_imported):
    if is_imported:
        game = upload(opened, (stored / "retreat.campaign").read_bytes(), "a.campaign")["game"]
    else:
        game = get(opened, f"games/{get(opened, 'games')[-1]['id']}")
    me = Seat(opened, game["token"])
    story = me.get("story").json()
    assert (story["title"], [each["replay"] for each in story["games"]]) == ("Tuesdays", [True])
    assert me.get("history", game=1, frame=999).json()["frames"] > 1
    assert "Host puts back what was taken back." in me.log()
    if not is_imported:
        (key,) = me.view()["pictures"].values()
        assert me.http.get(f"/figure-pictures/{key}").headers["content-type"].startswith("image/")
    assert me.wait_for_turn()
    me.play()


@pytest.mark.parametrize("game", GAMES)
def test_each_rule_of_the_library_is_still_sound(opened, game):
    (rule,) = get(opened, f"workshop/library/{game}")["rules"]
    assert rule["words"]


def test_cards_warbands_scenarios_and_the_bin_are_kept(opened):
    kept = get(opened, "warbands")
    assert [band["models"] for band in kept["bands"]] == [["bog-gnome"] * 2]
    assert "Bog Gnome" in json.dumps(kept["cards"][0])
    assert [each["kind"] for each in get(opened, "bin")["items"]] == ["games"]


def test_a_finished_study_counts_as_it_did(stored):
    then = json.loads((stored / "finished-study" / "results.json").read_bytes())
    now = results.as_json(folder.tally_so_far(stored / "finished-study"))
    assert [now[arm]["wins"] for arm in ("off", "on")] == [
        then[arm]["wins"] for arm in ("off", "on")
    ]
