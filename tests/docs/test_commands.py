"""The manual's commands run as they are written, on the manual's own files."""

import json
import re
import shlex
from pathlib import Path

import pytest

from rulekeeper.documents.scenarios import bundled
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.lab.plans import comparisons
from tests.command import rulekeeper
from tests.lab.arena import arena, studied
from tests.maps import samples

ROOT = Path(__file__).parents[2]
STUDIES = ("simulate", "compare", "rank", "vary", "balance", "price")


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.S)


def commands(*pages):
    """Those that name something to work on."""
    pattern = r"(?:`|^|\.venv/bin/)rulekeeper ([a-z]+ [a-z][^`\n]*)"
    return [found for page in pages for found in re.findall(pattern, text_of(page), re.M)]


@pytest.fixture
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bog, gnomes, *_ = blocks("docs/files.md", "toml")
    for name, text in {
        "bog.toml": bog,
        "gnomes.toml": gnomes,
        "raiders.csv": blocks("docs/files.md", "csv")[0],
        "tower.toml": blocks("docs/saga-files.md", "toml")[0],
        "mine.toml": as_toml(arena()),
        "tougher.toml": as_toml(arena(ws=9)),
        "stair.toml": "river_length = 2\n" + bundled("saga")["serpent-stair"].text,
    }.items():
        Path(name).write_text(text, encoding="utf-8")


@pytest.mark.usefixtures("_files")
@pytest.mark.parametrize(
    "command",
    [
        *commands("README.md", "docs/lab.md", "docs/files.md", "docs/saga-files.md"),
        *(pytest.param(each, marks=pytest.mark.soak) for each in commands("docs/lab-studies.md")),
    ],
)
def test_a_command_runs(command):
    words = shlex.split(command)
    if words[0] in STUDIES:
        words += ["--games", "1", "--workers", "1", "--json"]
    if words[0] in ("watch", "resume"):
        studied(Path(words[1]), comparisons.one_rule, "pinning", games=1)
    run = rulekeeper(*words)
    assert run.returncode == 0, run.stderr
    assert words[0] not in STUDIES or json.loads(run.stdout)["says"]


def test_the_maps_page_imports_its_maps(tmp_path):
    (tmp_path / "cellar.json").write_text(json.dumps(samples.watabou()))
    (tmp_path / "tower.dd2vtt").write_text(json.dumps(samples.uvtt()))
    for line in blocks("docs/maps.md", "sh")[0].splitlines():
        run = rulekeeper(*shlex.split(line)[1:], cwd=tmp_path)
        assert run.returncode == 0, run.stderr
    assert sorted(path.name for path in tmp_path.glob("*.toml")) == ["cellar.toml", "tower.toml"]
