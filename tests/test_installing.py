"""It works as it is installed, with the versions that pyproject.toml allows. These download."""

import json
import subprocess
import sys
import time
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.server import Server
from tests.table.seats import sit, until
from tests.table.session.test_going_on import go_on, story

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
REQUIRED = [
    Requirement(line)
    for line in (*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["cluster"])
]
INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}
USING_EVERY_LIBRARY = (
    "cli", "api", "files", "maps", "lab", "geometry", "table", "test_plugins.py",
    "fuzz", "test_stored_formats.py", "test_stored_evening.py",
)  # fmt: skip


OWN_RULE = """
[house_rules.second-wind]
triggers = [{ when = "is-hit", limit = 1, then = [{ heal = "d3" }] }]
"""


def run(*words, cwd=ROOT):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, cwd=cwd)
    assert done.returncode == 0, (done.stdout + done.stderr)[-6000:]
    return done.stdout


def fresh_python(folder):
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"


def plays_the_campaign_and_measures_an_own_rule(python, desk):
    def rulekeeper(*words):
        return run(python.with_name("rulekeeper"), *words, cwd=desk)

    desk.mkdir()
    place = run(python, "-c", "import rulekeeper; print(rulekeeper.__file__)", cwd=desk)
    assert Path(place.strip()).is_relative_to(python.parents[1])
    server = Server(desk / "data", python=python)
    try:
        players = {"heroes": "tactician", "monsters": "tactician"}
        host = sit(server, "the-stolen-bell", players=players)[1]["me"]
        assert "<script" in host.http.get("/play").text
        while until(lambda: time.sleep(0.3) or host.view()["ending"]) and not story(host)["result"]:
            go_on(host)
        assert len(story(host)["games"]) > 1
    finally:
        server.kill()
    rulekeeper("export", "crawl-lesson", "-o", "mine.toml")
    (desk / "rule.toml").write_text(OWN_RULE)
    asked = ("mine.toml", "--pack", "rule.toml", "--rule", "second-wind", "--games", 4)
    measured = json.loads(rulekeeper("compare", *asked, "--workers", 1, "--out", "study", "--json"))
    assert measured["on"]["games"] == 4
    assert "Second wind" in (desk / "study" / "report.html").read_text("utf-8")


@pytest.mark.soak
def test_it_works_from_a_git_url_and_from_a_wheel(tmp_path):
    """The URL gives the last commit, and the wheel the files as they stand."""
    python = fresh_python(tmp_path / "venv")
    pip = (python, "-m", "pip", "-q")
    run(*pip, "install", "--no-compile", f"git+{ROOT.as_uri()}")
    plays_the_campaign_and_measures_an_own_rule(python, tmp_path / "first")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {f"src/{name}" for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == set(run("git", "ls-files", "src").splitlines())
    run(*pip, "install", "--no-deps", "--force-reinstall", wheel)
    plays_the_campaign_and_measures_an_own_rule(python, tmp_path / "second")


def lowest():
    return {r.name: s.version for r in REQUIRED for s in r.specifier if s.operator == ">="}


def test_every_dependency_states_its_lowest_version():
    assert set(lowest()) == {requirement.name for requirement in REQUIRED}


@pytest.mark.soak
@pytest.mark.skipif(sys.version_info >= (3, 14), reason="the lowest versions are older than it")
def test_the_lowest_versions_work(tmp_path):
    python = fresh_python(tmp_path)
    pins = [f"{name}=={version}" for name, version in lowest().items()]
    tools = [name for name in PROJECT["optional-dependencies"]["test"] if name != "schemathesis"]
    run(python, "-m", "pip", "install", "-q", "--editable", ".[cluster]", *pins, *tools)
    run(python, "-m", "rulekeeper", "--help")
    # Schemathesis would raise the versions under test.
    run(
        python,
        "-m",
        "pytest",
        "-q",
        "--ignore=tests/table/routes/test_openapi.py",
        *(f"tests/{name}" for name in USING_EVERY_LIBRARY),
    )


@pytest.mark.soak
@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_an_intel_mac_is_offered_no_version_that_lacks_a_wheel(python, tmp_path):
    """Left to itself, pip takes the newest version even if it must be built from source."""
    wanted = [
        f"{r.name}{r.specifier}" for r in REQUIRED if not r.marker or r.marker.evaluate(INTEL_MAC)
    ]
    for platform in ("macosx_12_0_x86_64", "macosx_14_0_arm64"):
        target = ["--platform", platform, "--python-version", python, "--only-binary", ":all:"]
        target += ["--target", tmp_path / "nowhere", "--report", tmp_path / f"{platform}.json"]
        run(sys.executable, "-m", "pip", "install", "--dry-run", *target, *wanted)
    intel, newest = (
        {each["metadata"]["name"]: each["metadata"]["version"] for each in found["install"]}
        for found in (json.loads(f.read_bytes()) for f in sorted(tmp_path.glob("*.json")))
    )
    assert intel == newest
