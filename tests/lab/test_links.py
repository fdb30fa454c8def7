"""The games behind a report's figures."""

import re

import pytest

from rulekeeper.lab.plans import comparisons
from rulekeeper.lab.playing.games import job_of
from rulekeeper.lab.playing.outcomes import play
from rulekeeper.lab.report.page import report_page
from tests.command import json_of, rulekeeper
from tests.lab.arena import arena, studied

VENOM = {
    "carriers": ["ana"],
    "triggers": [{"when": "hits", "then": [{"wound": 2, "who": "other"}]}],
}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    place, pit = tmp_path_factory.mktemp("study"), arena(abilities={"venom": VENOM})
    tally = studied(place, comparisons.one_rule, "venom", document=pit, opinions=["bold"])
    return place, tally, report_page(tally)


def test_every_figure_in_a_table_opens_a_game_unless_it_is_nothing(found):
    cells = re.findall(r"<td>(.*?)</td>", found[2])
    assert len(cells) > 30
    assert not [cell for cell in cells if re.search("[1-9]", cell) and "data-game" not in cell]


def test_a_game_bears_out_its_figure(found):
    _, tally, _ = found

    def games(example):
        return [play(job_of(tally.study, arm, example.number)) for arm in example.arms]

    for whose in (tally, tally.opinions["bold"]):
        assert [game.winner for game in games(whose.contrasts[0].best[1])] == ["monsters", "heroes"]
    assert tally.opinions["bold"].contrasts[0].best[1].arms == (2, 3)
    arm, longest = tally.arms[1], tally.arms[1].usual_turns()[1]
    assert games(arm.example(("wins", "monsters")))[0].winner == "monsters"
    assert games(arm.example("turns", longest))[0].turns == longest
    assert arm.example("stalled") is None


def test_the_command_shows_a_game_from_where_its_rule_fires(found):
    place, _, page = found
    (flags,) = re.findall(r'data-game="([^"]* --from venom)"', page)
    (pair,) = json_of("watch", place, *flags.split())["pairs"]
    assert "Ana: Venom." in pair["games"][0]["frames"][1]["log"]
    assert rulekeeper("watch", place, 3).returncode == 0
    assert "So far the two games are alike" in (place / "game-3.html").read_text("utf-8")
    refused = rulekeeper("watch", place, 3, "--versions", "5")
    assert (refused.returncode, "from 1 to 4" in refused.stderr) == (2, True)
