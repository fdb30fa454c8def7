"""An import is playable at once."""

import json
import os
from pathlib import Path

import pytest

from tests.command import json_of, rulekeeper
from tests.maps import samples

_FOLDER = os.environ.get("RULEKEEPER_MAPS")
_SUFFIXES = (".json", ".dd2vtt", ".df2vtt", ".uvtt", ".tmx", ".tmj")
REAL_MAPS = sorted(p for p in Path(_FOLDER).rglob("*") if p.suffix in _SUFFIXES) if _FOLDER else []


def played(scenario, games):
    return json_of("simulate", scenario, "--games", games, "--workers", 1)


@pytest.mark.parametrize(
    ("tool", "game"),
    [("watabou", "crawl"), ("donjon", "crawl"), ("tiled", "crawl"), ("uvtt", "skirmish")],
)
def test_a_map_is_known_by_its_content_and_bots_play_it_to_an_end(tmp_path, tool, game):
    drawn, scenario = tmp_path / "map.txt", tmp_path / "new" / "map.toml"
    drawn.write_text(json.dumps(getattr(samples, tool)()), encoding="utf-16")
    assert json_of("import", drawn, "-o", scenario, "--game", game)["format"] == tool
    tally = played(scenario, 2)
    assert (sum(tally["wins"].values()), tally["stalled"], tally["timed_out"]) == (2, 0, 0)


def test_flags_correct_a_tiled_guess(tmp_path):
    drawn = tmp_path / "map.tmj"
    drawn.write_text(json.dumps(samples.tiled(name="a=b")))
    report = json_of("import", drawn, "-o", tmp_path / "map.toml", "--layer", "a=b=wall")
    assert report["floor"] == 19


def test_a_file_that_is_no_map_exits_2_and_writes_nothing(tmp_path):
    (tmp_path / "list.json").write_text('{"milk": 2}')
    run = rulekeeper("import", tmp_path / "list.json", "-o", tmp_path / "out.toml")
    assert (run.returncode, run.stdout) == (2, "")
    assert "list.json: this is not a map in a format that we read" in run.stderr
    assert not (tmp_path / "out.toml").exists()


@pytest.mark.soak
@pytest.mark.parametrize("path", REAL_MAPS, ids=lambda path: path.name)
def test_every_real_map_plays_or_is_refused_for_a_true_reason(tmp_path, path):
    """`RULEKEEPER_MAPS` names a folder of maps that other tools wrote."""
    scenario = tmp_path / "map.toml"
    for game in ("crawl", "skirmish") if path.suffix.endswith("vtt") else ("crawl",):
        run = rulekeeper("import", path, "-o", scenario, "--game", game)
        if run.returncode:
            grid = next(w for w in ("hexagonal", "staggered") if f'"{w}"' in path.read_text())
            assert (run.returncode, f"this Tiled map is {grid}" in run.stderr) == (2, True)
            continue
        tally = played(scenario, 20)
        assert tally["stalled"] == 0
        assert game == "skirmish" or tally["timed_out"] <= 1
