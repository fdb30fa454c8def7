"""Writes what this version stores, for later ones to open: `python -m tools.fixtures`.

Run it for a release that has a new format. The folder of a released format is never written again.
"""

import gzip
import shutil
import tempfile
from itertools import count
from pathlib import Path
from typing import Any

from rulekeeper.bots import play_out
from rulekeeper.documents.campaigns import following
from rulekeeper.documents.records import record_of
from rulekeeper.documents.saved_campaigns import SavedCampaign, campaign_file
from rulekeeper.documents.scenarios import exported, find_source, load_scenario
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.records import VERSION
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.own_rules.cookbook import recipes
from tests.command import json_of
from tests.maps.samples import image
from tests.server import Server
from tests.table.seats import Seat, upload

FOLDER = Path(__file__).parent.parent / "tests" / "fixtures" / f"format-{VERSION}"
SCENARIOS = {"crawl": "the-lampless-keeper", "saga": "reed-village", "skirmish": "the-crossroads"}
CAMPAIGN = "the-stolen-bell"
STEPS = 80
OWN_RULE = {
    "title": "Second wind",
    "triggers": [{"when": "is-hit", "limit": 1, "then": [{"count": "winded"}, {"heal": "d3"}]}],
}


def _pack(name: str, content: bytes) -> None:
    (FOLDER / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


def _scenario_and_record(game: str) -> None:
    document = dict(find_source(SCENARIOS[game]).data)
    document["house_rules"] = document.get("house_rules", {}) | {"second-wind": OWN_RULE}
    document["rules"] = "all"
    (FOLDER / f"{game}.toml").write_text(as_toml(document), "utf-8")
    match = Match(load_scenario(str(FOLDER / f"{game}.toml")), 1)
    play_out(match, {}, STEPS)
    _pack(f"{game}.jsonl", record_of(match))


def _studies() -> None:
    finished, stopped = FOLDER / "finished-study", FOLDER / "study"
    json_of(
        "compare",
        FOLDER / "saga.toml",
        "--rule",
        "second-wind",
        "--games",
        3,
        "--out",
        finished,
        "--workers",
        1,
    )
    (finished / "report.html").unlink()
    stopped.mkdir()
    shutil.copy(finished / "study.json", stopped)
    games = (finished / "games.jsonl").read_bytes().splitlines(keepends=True)
    (stopped / "games.jsonl").write_bytes(b"".join(games[:4]))


def _after_a_retreat() -> bytes:
    """A campaign whose party has explored a little, wandered out, and is to come back."""
    first = load_scenario(CAMPAIGN)
    for seed in count():
        match = Match(first, seed)
        play_out(match, {}, STEPS)
        play_out(match, {"heroes": "random", "monsters": "random"})
        second = following(match)
        if not (isinstance(second, Scenario) and second.campaign and second.campaign["left"]):
            continue
        # Only the sections that were left clear of monsters are laid again.
        if second.start()[0].world.board.sections[1:]:
            earlier = {1: record_of(match).splitlines()}
            return campaign_file(SavedCampaign(record_of(Match(second, seed)), earlier))
    raise AssertionError


def _evening(server: Any) -> None:
    """Something of every kind that the store keeps."""
    with server.client() as host:

        def call(method: str, path: str, **how: Any) -> Any:
            return host.request(method, f"/api/host/{path}", **how).raise_for_status()

        game = upload(server, _after_a_retreat(), "retreat.campaign")["game"]
        players = {"players": {"monsters": "tactician"}, "title": "Tuesdays"}
        call("PATCH", f"games/{game['id']}", json=players)
        me = Seat(server, game["token"])
        me.post("play-on").raise_for_status()
        me.say("Good luck.").raise_for_status()
        me.play()
        for command in ("undo", "redo"):
            me.command(command).raise_for_status()
        while not any(piece["name"] for piece in me.view()["scene"]["pieces"]):
            me.wait_for_turn()
            me.play()
        me.wait_for_turn()
        hero = next(piece["id"] for piece in me.view()["scene"]["pieces"] if piece["name"])
        me.http.post(f"/api/seat/figure-picture?figure={hero}", content=image()).raise_for_status()
        (FOLDER / "retreat.campaign").write_bytes(call("GET", f"games/{game['id']}/export").content)
        call("DELETE", f"games/{server.new_game('saga-lesson')[0]}")
        upload(server, (FOLDER / "skirmish.toml").read_bytes())
        for name in SCENARIOS:
            call("POST", f"workshop/library/{name}/import", content=recipes(name)[0].toml)
        call("POST", "warbands/import?name=gnomes.csv", content="name,count,speed\nBog Gnome,2,7")


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    (FOLDER / "campaign").mkdir(parents=True)
    (FOLDER / "campaign" / "campaign.toml").write_text(exported(find_source(CAMPAIGN)), "utf-8")
    for game in SCENARIOS:
        _scenario_and_record(game)
    _studies()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "data")
        try:
            _evening(server)
        finally:
            server.kill()
        _pack("rulekeeper.sqlite", (server.folder / "rulekeeper.sqlite").read_bytes())


if __name__ == "__main__":
    main()
