"""Own rules are measured as ours are."""

import json
import tomllib

import pytest

from rulekeeper.cli.studies import scenario_under
from rulekeeper.cli.study_flags import Flags
from rulekeeper.documents.scenarios import document_of, find_source, scenario_from
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab import study
from rulekeeper.lab.plans import comparisons, own_rules, values
from rulekeeper.lab.playing.games import job_of, played
from rulekeeper.lab.report import findings
from rulekeeper.lab.report.watching import worth_watching
from rulekeeper.own_rules.book import book_of
from tests.command import json_of
from tests.lab.arena import PACK, arena, studied

OWN = arena() | tomllib.loads(PACK)


def settings_of(plan, key="home-ground.bonus"):
    return [arm.scenario["settings"].get(key) for arm in plan.arms]


def test_a_packs_house_rule_is_set_and_measured_by_workers_that_have_no_plugin(tmp_path):
    (tmp_path / "pit.json").write_text(json.dumps(arena()))
    (tmp_path / "pack.toml").write_text(PACK)
    words = ["compare", tmp_path / "pit.json", "--pack", tmp_path / "pack.toml", "--games", 20]
    found = json_of(*words, "--rule", "home-ground", "--set", "home-ground.bonus=-9", "--workers=2")
    assert found["verdict"] == "hurts"


def test_an_own_house_rule_is_ranked_and_varied():
    scenario = scenario_from(OWN)
    assert "home-ground" in [
        contrast.rule for contrast in comparisons.every_rule(scenario).contrasts
    ]
    for key in ("home-ground.bonus", "house_rules.home-ground.settings.bonus"):
        assert settings_of(comparisons.over_values(scenario, key, [1, 3])) == [1, 3]
    with pytest.raises(BadInputError, match=r'did you mean "home-ground\.bonus"'):
        comparisons.over_values(scenario, "home-ground.bonsu", [1, 3])


def test_a_setting_of_a_rule_that_is_off_counts_once_the_study_turns_it_on():
    document = OWN | {"settings": {"home-ground.bonus": 2}}
    scenario, settings = scenario_from(document), values.settings_in(document)
    assert settings_of(comparisons.one_rule(scenario, "home-ground", settings)) == [None, 2]
    assert set(settings_of(comparisons.every_rule(scenario, settings))) == {None, 2}


@pytest.mark.parametrize(("rule", "whom"), [("venom", "heroes"), ("dazed", "orc")])
def test_an_ability_or_a_status_is_empty_in_the_off_arm(rule, whom, tmp_path):
    plain = studied(tmp_path / "plain", comparisons.one_scenario)
    document = document_of(own_rules.given_to(scenario_from(OWN), rule, [whom]))
    tally = studied(tmp_path / "own", comparisons.one_rule, rule, document=document)
    assert (tally.arms[0].wins, tally.arms[0].steps) == (plain.arms[0].wins, plain.arms[0].steps)
    assert tally.arms[1].wins["heroes"] > tally.arms[0].wins["heroes"]
    assert tally.study.plan.notes[1].endswith(f" is given to {whom}.")
    off, on = (game["frames"][0] for game in worth_watching(tally)["pairs"][0]["games"])
    assert [piece[1:] for piece in off["pieces"]] == [piece[1:] for piece in on["pieces"]]


def test_a_scenario_rule_is_measured(tmp_path):
    curse = {"modifiers": [{"to": "to-hit", "add": -9, "if": "me.side == 'heroes'"}]}
    document = arena(scenario_rules={"Old Curse": curse})
    tally = studied(tmp_path, comparisons.one_rule, "old-curse", document=document)
    assert findings.verdict(tally, 0) == "hurts"


def test_an_ability_that_nobody_has_is_said_to_be_so():
    assert (
        "Nothing in this scenario has Venom"
        in comparisons.one_rule(scenario_from(OWN), "venom").notes[1]
    )
    with pytest.raises(BadInputError, match='did you mean "venom"'):
        comparisons.one_rule(scenario_from(OWN), "venomm")


@pytest.mark.parametrize(
    ("name", "whom", "side"),
    [
        ("random-dungeon", "monsters", "monsters"),
        ("crawl-lesson", "orc", "monsters"),
        ("saga-lesson", "cutthroat", "overlord"),
        ("the-crossroads", "blue", "blue"),
    ],
)
def test_an_ability_is_given_in_any_game_however_its_figures_are_listed(name, whom, side):
    document = find_source(name).data | {"abilities": {"Marked": {}}}
    given = own_rules.given_to(scenario_from(document), "marked", [whom])
    world, book = given.start()[0].world, book_of(given.rules)
    marked = [f for f in own_rules.all_figures(given) if book.has(world, f, "marked")]
    assert {figure.side for figure in marked} == {side}
    with pytest.raises(BadInputError, match=f'did you mean "{whom}"'):
        own_rules.given_to(given, "marked", [f"{whom}x"])


@pytest.mark.parametrize("in_the_set", [True, False])
def test_a_saved_set_brings_its_own_house_rule_or_names_the_scenarios(in_the_set, tmp_path):
    heading = 'game = "crawl"\nrules = ["home-ground"]\nsettings.home-ground.bonus = 2\n'
    (tmp_path / "set.toml").write_text(heading + PACK * in_the_set)
    (tmp_path / "pit.json").write_text(json.dumps(arena() if in_the_set else OWN))
    scenario, _ = scenario_under(
        str(tmp_path / "pit.json"), Flags(rules=str(tmp_path / "set.toml"))
    )
    assert scenario.rules.settings == (("home-ground.bonus", 2),)


def both_versions(document, rule):
    scenario = scenario_from(document)
    asked = study.study_of(comparisons.one_rule(scenario, rule), scenario, 1, 0, {})
    return [next(played(job_of(asked, arm, 0))).match for arm in (0, 1)]


def test_without_berserk_no_berserker_goes_berserk():
    pit = arena()
    pit["figures"][0] |= {"profession": "berserker", "wounds": 9, "at": [2, 2]}
    off, on = (
        any(event.kind == "berserk" for entry in match.entries for event in entry.events)
        for match in both_versions(pit, "berserk")
    )
    assert (off, on) == (False, True)


def test_without_a_skill_no_rule_lends_it():
    wings = {"when": "turn-starts", "then": [{"give": "winged", "who": "me"}]}
    document = find_source("saga-lesson").data | {
        "statuses": {"winged": {"grants": ["flying"]}},
        "abilities": {"wings": {"carriers": ["heroes"], "triggers": [wings]}},
    }
    off, on = (
        any("flying" in figure.skills for e in match.entries for figure in e.state.world.figures)
        for match in both_versions(document, "flying")
    )
    assert (off, on) == (False, True)
