"""Each command, run as a user runs it."""

import json
import os
from importlib import metadata

import pytest

from rulekeeper.cli import studies
from rulekeeper.cli.ask import question_in
from rulekeeper.cli.main import app
from rulekeeper.documents.records import open_record, parse_record
from rulekeeper.engine.data import replace
from rulekeeper.engine.verify import first_difference
from tests.command import json_of, rulekeeper
from tests.lab.arena import arena

CELLAR = """game = "crawl"
rules = ["reach"]
map = ["...."]
[[figures]]
id = "ana"
side = "heroes"
at = [0, 0]
ws = 8
weapon = "spear"
[[figures]]
id = "orc"
side = "monsters"
at = [2, 0]
ws = 6
"""


@pytest.fixture
def cellar(tmp_path):
    (tmp_path / "cellar.toml").write_text(CELLAR)
    return tmp_path / "cellar.toml"


@pytest.fixture
def pit(tmp_path):
    (tmp_path / "pit.json").write_text(json.dumps(arena()))
    return tmp_path / "pit.json"


def test_the_listings_have_every_game_switch_and_kind_of_terrain():
    assert {row["game"] for row in json_of("scenarios")} == {"crawl", "saga", "skirmish"}
    for game, least in {"crawl": 20, "saga": 10, "skirmish": 3}.items():
        rules = json_of("rules", game)
        assert len(rules) >= least
        assert all(rule["id"] and rule["title"] and rule["summary"] for rule in rules)
    assert len({row["kind"] for row in json_of("terrain")}) == 29


def test_a_question_in_words_gets_a_sentence_and_its_reasons(cellar):
    said = rulekeeper("ask", cellar, "attack", "ana", "orc").stdout
    assert "5" in said.splitlines()[0]
    assert "[reach]" in said
    assert json_of("ask", cellar, "attack", "ana", "orc")["needs"] == 5


def test_a_no_from_the_referee_is_an_answer(cellar):
    answer = json_of("ask", cellar, "route", "ana", "3,0")
    assert answer["legal"] is False
    assert answer["reasons"]


@pytest.mark.parametrize(
    ("words", "more"),
    [
        ("attack a b ranged gems=2", {"target": "b", "ranged": True, "gems": "2"}),
        ("attack a b --guard 1", {"target": "b", "guard": "1"}),
        ("route a to 4 2", {"to": [4, 2]}),
        ("route a (-4, 2.5) avoid-hazards", {"to": [-4, 2.5], "avoid_hazards": True}),
        ("path a 1,2 3,4", {"path": [[1, 2], [3, 4]]}),
    ],
)
def test_questions_read_as_people_type_them(words, more):
    assert question_in(words.split()) == {"ask": words.split()[0], "figure": "a"} | more


def test_a_bad_line_of_a_batch_gets_an_error_and_the_rest_go_on():
    good = json.dumps({"position": arena(), "question": {"ask": "run", "figure": "ana"}})
    lines = ["{oops", "x", '{"position": 3, "question": {}}', good.replace("ana", "x", 1), good]
    run = rulekeeper("ask", "--batch", input="\n".join(lines))
    answers = [json.loads(line) for line in run.stdout.splitlines()]
    assert run.returncode == 0
    assert [list(answer) == ["error"] for answer in answers] == [True] * 4 + [False]
    assert all("JSON" in answer["error"] for answer in answers[:2])


def test_a_second_opinion_is_that_of_bold_and_careful_bots(monkeypatch):
    begun = []
    monkeypatch.setattr(studies, "_begin", lambda study, flags: begun.append(study))
    app(["simulate", "crawl-lesson", "--second-opinion"], standalone_mode=False)
    assert list(begun[0].opinions) == ["bold", "careful"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["simulate", "crawl-leson"], 'did you mean "crawl-lesson"'),
        (["simulate", "crawl-lesson", "--rules", "diagonal"], 'did you mean "diagonals"'),
        (["simulate", "crawl-lesson", "--bot", "heroes=genius"], 'unknown bot "genius"'),
        (["compare", "crawl-lesson"], "--rule"),
        (["ask", "crawl-lesson", "shoot", "ana", "orc"], '"shoot" is not a question that takes'),
        (["ask", "skirmish-lesson", "nearest", "arbalest", "avoid-hazard"], '"avoid-hazard"'),
        (["replay", "missing.jsonl"], "missing.jsonl: cannot be read"),
    ],
)
def test_bad_input_exits_2_with_its_cause(words, said):
    run = rulekeeper(*words)
    assert (run.returncode, run.stdout) == (2, "")
    assert said in run.stderr
    assert "Traceback" not in run.stderr


def test_rules_bring_what_they_need_and_say_so(pit):
    run = rulekeeper("simulate", pit, "--games", 3, "--rules", "sweep", "--workers", 1, "--json")
    found = json.loads(run.stdout)
    assert "diagonals" in run.stderr
    assert sum(found["wins"].values()) + found["draws"] + found["stalled"] == found["games"] == 3


def test_a_saved_set_of_switches_and_settings_is_used(pit, tmp_path):
    saved = tmp_path / "ours.toml"
    saved.write_text('game = "crawl"\nrules = ["darkness"]\n[settings]\ndarkness.penalty = 3\n')
    json_of("simulate", pit, "--games", 1, "--rules", saved, "--record", tmp_path / "games")
    record = open_record(tmp_path / "games" / "game-0001.jsonl")
    assert record.scenario["settings"]["darkness.penalty"] == 3


def test_a_record_is_told_verified_and_survives_damage(pit, tmp_path):
    json_of("simulate", pit, "--games", 1, "--record", tmp_path)
    path = tmp_path / "game-0001.jsonl"
    whole = json_of("replay", path, "--verify")
    assert (whole["verified"], whole["finished"]) == (True, True)
    assert whole["log"][-1] in rulekeeper("replay", path).stdout

    lines = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    resaved = "\n".join(json.dumps(line, sort_keys=True) for line in lines).encode("utf-16")
    assert parse_record("game", resaved) == open_record(path)

    damaged = path.read_bytes()[:-20]
    path.write_bytes(damaged)
    cut = json_of("replay", path)
    assert (cut["steps"], cut["finished"]) == (whole["steps"] - 1, False)
    assert "cut off" in cut["damage"]
    assert path.read_bytes() == damaged

    record = parse_record("game", damaged.replace(b"\n", b"\r\n"))
    entry = record.entries[3]
    altered = replace(entry.state, world=replace(entry.state.world, turn=99))
    record.entries[3] = replace(entry, state=altered)
    assert first_difference(record).startswith("Step 3 differs at world.turn")


def test_the_version_is_told():
    assert rulekeeper("--version").stdout == f"rulekeeper {metadata.version('rulekeeper')}\n"


def test_help_loads_no_game_and_no_heavy_library():
    run = rulekeeper("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"rulekeeper.games", "fastapi", "msgspec", "numpy", "pydantic", "rich"}
