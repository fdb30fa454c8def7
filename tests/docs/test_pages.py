"""The docs are current: generated pages, links, and the examples of asking."""

import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from rulekeeper import load
from tests.command import rulekeeper
from tools import reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_rule_reference_is_current():
    stale = [p.name for p, text in reference.pages().items() if p.read_text("utf-8") != text]
    assert not stale, "run `make docs`"


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not (anchor and target.is_file()):
        return target.exists()
    headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.M)
    return anchor in (re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_examples_of_asking_run(tmp_path):
    blocks = dict(
        re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/commands.md").read_text("utf-8"), re.S)
    )
    (tmp_path / "cellar.toml").write_text(blocks["toml"])
    for line in blocks["console"].splitlines():
        run = rulekeeper(*shlex.split(line)[1:], cwd=tmp_path)
        assert run.returncode == 0, run.stderr
    subprocess.run([sys.executable, "-c", blocks["python"]], cwd=tmp_path, check=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("page", "number"),
    [("campaigns", 0), ("crawl-content", 0), ("crawl-plots", 0), ("saga-files", 2)],
)
def test_an_example_scenario_starts_with_no_warning(page, number):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    example = re.findall(r"```toml\n(.*?)```", text, re.S)[number]
    assert load(tomllib.loads(example)).start().questions
