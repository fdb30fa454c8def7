"""Games of different versions, code or plugins are never counted together."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine import maker
from rulekeeper.engine.maker import Maker, Plugin
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab import folder, study
from rulekeeper.lab.plans import comparisons
from rulekeeper.lab.playing.games import job_of
from rulekeeper.lab.playing.outcomes import play
from rulekeeper.lab.playing.worker import play_as_worker
from tests.command import json_of, rulekeeper
from tests.lab.arena import PLUGIN, arena, files_in, studied

FIRST_RELEASE = Path(__file__).parents[1] / "fixtures/format-1"
COMPARE = ("compare", "pit.json", "--rule", "keen", "--games", 3, "--workers", 1)


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pit.json").write_text(json.dumps(arena()))
    Path("keen.py").write_text(PLUGIN)


def test_after_an_edit_to_a_plugin_its_study_is_refused_and_can_start_afresh(here):
    json_of(*COMPARE, "--out", "old", "--plugin", "keen.py")
    before = files_in(Path("old"))
    Path("keen.py").write_text(PLUGIN.replace("-5", "+5"))
    for words in ((*COMPARE, "--out", "old"), ("resume", "old")):
        run = rulekeeper(*words, "--plugin", "keen.py")
        assert (run.returncode, run.stdout) == (2, "")
        assert "keen.py" in run.stderr
        assert "--afresh" in run.stderr
    found = json_of("resume", "old", "--afresh", "new", "--workers", 1, "--plugin", "keen.py")
    assert found["on"] != json.loads(before[folder.JSON])["on"]
    assert files_in(Path("old")) == before
    assert folder.LOCK not in before


def test_an_edit_to_a_module_that_a_plugin_imports_shows(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "lab_numbers.py").write_text("BONUS = -5")
    (tmp_path / "lab_rule.py").write_text("import json\nfrom lab_numbers import BONUS")
    maker.note_plugin(__import__("lab_rule").__file__)
    assert "lab_rule.py" not in maker.edited_since_loaded()
    (tmp_path / "lab_numbers.py").write_text("BONUS = +5")
    assert "lab_rule.py" in maker.edited_since_loaded()


def test_an_unfinished_study_of_the_first_release_is_not_carried_on(tmp_path):
    shutil.copytree(FIRST_RELEASE / "study", tmp_path / "study")
    with pytest.raises(folder.OtherOriginError, match=r"played by Rulekeeper 0\.1\.0"):
        folder.run(tmp_path / "study", workers=1)
    assert files_in(tmp_path / "study") == files_in(FIRST_RELEASE / "study")


def test_a_finished_study_of_the_first_release_opens_with_its_figures(tmp_path):
    shutil.copytree(FIRST_RELEASE / "finished-study", tmp_path / "study")
    before = files_in(tmp_path / "study")
    found, then = json_of("resume", tmp_path / "study"), json.loads(before[folder.JSON])
    assert {key: found[key] for key in then} == then
    assert found["made_by"]["version"] == "0.1.0"
    del before[folder.LOCK]
    assert files_in(tmp_path / "study") == before


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda origin: origin._replace(source="0123"), "other source code"),
        (lambda origin: origin._replace(maker=Maker("9.9")), r"played by Rulekeeper 9\.9"),
        (lambda o: o._replace(maker=Maker(o.maker.version, (Plugin("a.py", "1"),))), r"a\.py"),
    ],
)
def test_a_worker_that_differs_plays_nothing(change, said):
    scenario = scenario_from(arena())
    job = job_of(study.study_of(comparisons.one_scenario(scenario), scenario, 1, 0, {}), 0, 0)
    assert play_as_worker(job) == play(job)
    with pytest.raises(BadInputError, match=said):
        play_as_worker(job._replace(origin=change(job.origin)))


@pytest.mark.parametrize(("top", "later"), [("import keen", "pass"), ("", "import keen")])
def test_workers_play_by_a_rule_that_a_script_imports_itself(here, top, later):
    Path("script.py").write_text(
        f"import rulekeeper\n{top}\nif __name__ == '__main__':\n    {later}\n"
        "    pit = rulekeeper.load('pit.json')\n"
        "    one, two = (rulekeeper.compare(pit, 'keen', games=3, workers=n) for n in (1, 2))\n"
        "    assert one == two and one['exercised']\n"
    )
    run = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_a_second_command_into_a_running_folder_changes_nothing(here):
    place = Path("out")
    studied(place, comparisons.one_scenario, games=2)
    with folder.claimed(place):
        before = files_in(place)
        run = rulekeeper("simulate", "pit.json", "--games", 9, "--out", place, "--record", "games")
        assert (run.returncode, "already running" in run.stderr) == (2, True)
        assert files_in(place) == before
    assert not Path("games").exists()
    assert not (place / folder.LOCK).exists()
