"""What studies find, and how they say it."""

import contextlib
import csv
import json
import re

import pytest

from rulekeeper.documents.scenarios import load_scenario, scenario_from
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.rules import house_rules
from rulekeeper.lab import folder, study
from rulekeeper.lab.plans import comparisons
from rulekeeper.lab.report import findings, page, results
from rulekeeper.lab.report.watching import worth_watching
from tests.lab.arena import arena, studied


def test_a_scenario_compared_with_itself_differs_by_exactly_zero(tmp_path):
    found = results.as_json(studied(tmp_path, comparisons.two_scenarios, scenario_from(arena())))
    assert found["difference"]["estimate"] == 0
    assert found["off"]["steps"] == found["on"]["steps"]
    assert 0 < found["off"]["wins"]["heroes"] < 20
    assert "exercised" not in found


def test_a_lopsided_change_is_detected(tmp_path):
    strong = scenario_from(arena(ws=12))
    tally = studied(tmp_path, comparisons.two_scenarios, strong, games=40, document=arena(ws=3))
    assert tally.answer().low > 0.2
    assert "raises" in findings.headline(tally)


def test_a_rule_that_never_comes_up_is_not_exercised_rather_than_without_effect(tmp_path):
    found = results.as_json(studied(tmp_path, comparisons.one_rule, "thrown-cap"))
    assert (found["exercised"], found["verdict"]) == (0, "not exercised")
    assert "not exercised" in found["says"]
    assert "no effect" not in found["says"]


def test_a_rule_that_changes_the_play_is_exercised(tmp_path):
    assert results.as_json(studied(tmp_path, comparisons.one_rule, "diagonals"))["exercised"] > 0.5


def test_a_rule_brings_its_needs_and_its_off_arm_drops_what_needs_it():
    sweep = comparisons.one_rule(scenario_from(arena()), "sweep")
    assert [arm.scenario["rules"] for arm in sweep.arms] == [["diagonals"], ["diagonals", "sweep"]]
    diagonals = comparisons.one_rule(scenario_from(arena(rules=["sweep"])), "diagonals")
    assert [arm.scenario["rules"] for arm in diagonals.arms] == [[], ["diagonals", "sweep"]]
    assert "diagonals" in sweep.notes[0]
    assert "sweep" in diagonals.notes[0]


def test_a_ranking_has_every_switch_with_wider_intervals(tmp_path):
    tally = studied(tmp_path, comparisons.every_rule, games=3, document=arena(rules="all"))
    effects = results.as_json(tally)["effects"]
    assert {effect["rule"] for effect in effects} == set(house_rules("crawl"))
    sizes = [abs(effect["difference"]["estimate"]) for effect in effects]
    assert sizes == sorted(sizes, reverse=True)
    assert len(tally.arms) == len(effects) + 1


def test_a_scenario_value_varies_by_its_figures_id(tmp_path):
    tally = studied(tmp_path, comparisons.over_values, "figures.ana.ws", [2, 7, 12], games=30)
    wins = [arm.wins["heroes"] for arm in tally.arms]
    assert wins == sorted(set(wins))


def test_a_setting_varies_and_turns_its_rule_on():
    plan = comparisons.over_values(scenario_from(arena()), "darkness.penalty", [1, 3])
    assert [arm.scenario["settings"]["darkness.penalty"] for arm in plan.arms] == [1, 3]
    assert all("darkness" in arm.scenario["rules"] for arm in plan.arms)


@pytest.mark.parametrize(
    ("key", "said"), [("figures.anna.ws", 'did you mean "ana"'), ("figures.ana.sped", '"speed"')]
)
def test_a_key_that_is_not_there_is_named(key, said):
    with pytest.raises(BadInputError, match=said):
        comparisons.over_values(scenario_from(arena()), key, [1, 2])


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """A study whose title would be markup in a page and a formula in a spreadsheet."""
    other = scenario_from(arena(ws=12, title="=1+1</script><img src=x>"))
    return studied(tmp_path_factory.mktemp("study"), comparisons.two_scenarios, other)


def test_the_report_needs_no_other_file_and_keeps_text_as_text(hostile):
    text = page.report_page(hostile)
    assert not re.search(r'<(img|link)\b|(src|href)="(?!#|data:)', text)
    assert text.index('class="headline"') < text.index('class="effects"') < text.index("<circle")


def test_the_csv_keeps_text_as_text(hostile):
    off, on = csv.DictReader(results.as_csv(hostile).splitlines())
    assert on["arm"].startswith("'=1+1")
    assert float(on["difference"]) == (int(on["wins_heroes"]) - int(off["wins_heroes"])) / 20


def test_the_pair_to_watch_has_different_winners_and_starts_where_it_parts(hostile):
    (pair,) = worth_watching(hostile)["pairs"]
    first, second = pair["games"]
    assert first["ending"] != second["ending"]
    assert [p[1:] for p in first["frames"][0]["pieces"]] == [
        p[1:] for p in second["frames"][0]["pieces"]
    ]
    assert first["frames"][1:3] != second["frames"][1:3]


def test_a_journal_cut_off_by_a_crash_is_carried_on(tmp_path):
    whole = results.as_json(studied(tmp_path, comparisons.one_rule, "diagonals"))
    journal = tmp_path / folder.GAMES
    journal.write_bytes(journal.read_bytes()[:-700])
    assert 0 < folder.tally_so_far(tmp_path).done < 40
    assert results.as_json(folder.run(tmp_path, workers=1)) == whole


def test_a_folder_with_another_study_or_a_newer_one_is_refused(tmp_path):
    studied(tmp_path, comparisons.one_scenario, games=1)
    with pytest.raises(BadInputError, match="another study"):
        studied(tmp_path, comparisons.one_rule, "reach")
    stored = json.loads((tmp_path / folder.STUDY).read_text())
    (tmp_path / folder.STUDY).write_text(json.dumps(stored | {"format": study.FORMAT + 1}))
    with pytest.raises(BadInputError, match="newer Rulekeeper"):
        folder.read_study(tmp_path)


def test_finished_games_are_not_kept_in_memory(tmp_path):
    tally = studied(tmp_path, comparisons.one_rule, "diagonals")
    assert (tally.done, tally._open) == (40, {})


def test_a_stopped_study_waits_in_its_scratch_folder_which_no_twin_run_shares():
    scenario = scenario_from(arena())
    asked = study.study_of(comparisons.one_scenario(scenario), scenario, 5, 0, {})
    with contextlib.suppress(KeyboardInterrupt), folder.scratch_folder(asked, None) as first:
        with folder.scratch_folder(asked, None) as twin:
            assert twin != first
        raise KeyboardInterrupt
    assert first.exists()
    with folder.scratch_folder(asked, None) as again:
        assert again == first
    assert not first.exists()


def test_a_figure_with_no_id_varies_by_its_profile_unless_others_share_it():
    stair = load_scenario("serpent-stair")
    arm = comparisons.over_values(stair, "figures.sorcerer.life", [14, 15]).arms[0]
    assert [f["profile"] for f in arm.scenario["figures"] if f.get("life") == 14] == ["sorcerer"]
    with pytest.raises(BadInputError, match="give a number: 9 or 10"):
        comparisons.over_values(stair, "figures.zealot.life", [1, 2])


def test_games_can_be_watched_though_no_winner_changed(tmp_path):
    alike = worth_watching(studied(tmp_path / "a", comparisons.one_rule, "thrown-cap", games=8))
    alone = worth_watching(studied(tmp_path / "b", comparisons.one_scenario, games=8))
    for found in (alike, alone):
        endings = [game["ending"] for shown in found["pairs"] for game in shown["games"]]
        assert len(set(endings)) == 2
    lopsided = arena(ws=12)
    lopsided["figures"][0] |= {"wounds": 20}
    tally = studied(tmp_path / "c", comparisons.one_rule, "diagonals", games=4, document=lopsided)
    (pair,) = worth_watching(tally)["pairs"]
    assert [arm.wins["heroes"] for arm in tally.arms] == [4, 4]
    assert len(pair["games"]) == 2
