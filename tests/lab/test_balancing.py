"""`balance`, `price`, pairs of rules, and taking one of our abilities away."""

import json
import math
import random

import pytest

import rulekeeper
from rulekeeper.documents.scenarios import find_source, load_scenario, scenario_from
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.lab import folder, study
from rulekeeper.lab.counting.search import Search
from rulekeeper.lab.plans import comparisons, own_rules, searches, values
from rulekeeper.lab.playing.games import job_of, opening
from rulekeeper.lab.playing.outcomes import play
from rulekeeper.lab.report import findings, page, results
from tests.command import json_of
from tests.lab.arena import arena, studied

CURVES = {
    "steep": (lambda x: 1 / (1 + math.exp(9.3 - x)), 9.3),
    "falling": (lambda x: 1 / (1 + math.exp(0.3 * (x - 14.5))), 14.5),
    "straight": (lambda x: 0.35 + 0.03 * x, 5),
    "levelling": (lambda x: 0.65 * (1 - math.exp(-x / 4)), 5.865),
}


def searched(curve, chance):
    search = Search(range(21), 0.5, 25)
    for number in range(search.games):
        arm = search.arm_for(number)
        search.add(arm, chance.random() < curve(arm))
    return search


@pytest.mark.parametrize("searches", [3, pytest.param(100, marks=pytest.mark.soak)])
@pytest.mark.parametrize("name", CURVES)
def test_a_search_finds_where_a_known_curve_is_even(name, searches):
    (curve, truth), chance = CURVES[name], random.Random(1)
    best, misses, held = min(abs(curve(x) - 0.5) for x in range(21)), [], 0
    for _ in range(searches):
        search = searched(curve, chance)
        misses.append(abs(curve(search.found) - 0.5) - best)
        held += search.crossing().low <= truth <= search.crossing().high
    print(f"{name}: {100 * sum(misses) / searches:.1f} points from the best, covered {held}")
    assert sum(misses) / searches < 0.035
    assert held >= int(0.93 * searches)


def test_balance_evens_a_duel_alike_on_any_workers_and_after_a_crash(tmp_path):
    (tmp_path / "pit.json").write_text(json.dumps(arena()))
    words = ["balance", tmp_path / "pit.json", "figures.ana.ws", "1..12", "--games", 60]
    found = json_of(*words, "--workers", 2, "--out", tmp_path / "out")
    assert 5 <= found["value"] <= 8
    assert found["rate"]["low"] <= 0.5 <= found["rate"]["high"]
    assert found["rate"]["estimate"] == pytest.approx(found["wins"]["heroes"] / 60)
    journal = tmp_path / "out" / folder.GAMES
    journal.write_bytes(journal.read_bytes()[: journal.stat().st_size // 2])
    assert json.loads(json.dumps(results.as_json(folder.run(tmp_path / "out", 1)))) == found


def test_a_target_out_of_reach_is_not_passed_off_as_reached():
    found = rulekeeper.balance(
        rulekeeper.load(arena()), "figures.ana.ws", 1, 6, target=90, games=40
    )
    assert (found["value"], found["on_target"]) == (6, False)
    assert found["says"].startswith("No value from 1 to 6")


def test_a_range_goes_by_its_last_digit_and_a_wide_one_by_longer_steps():
    assert searches.range_in("-1..2") == [-1, 0, 1, 2]
    assert searches.range_in("0.5..0.8") == [0.5, 0.6, 0.7, 0.8]
    assert searches.range_in("0..1", 0.25) == [0, 0.25, 0.5, 0.75, 1]
    assert searches.range_in("0..1000") == list(range(0, 1001, 10))
    for text in ("4", "5..5", "9..2", "a..b", "1..inf", ""):
        with pytest.raises(BadInputError, match="from low to high"):
            searches.range_in(text)


def test_every_card_can_be_traded_and_only_in_the_skirmish():
    scenario = load_scenario(searches.CARDS_FROM)
    with pytest.raises(BadInputError, match='did you mean "slag-ogre"'):
        searches.to_price(scenario, "slag-oger")
    with pytest.raises(BadInputError, match="only skirmish cards"):
        searches.to_price(scenario_from(arena()), "orc")
    plan = searches.to_price(scenario, "moon-hound")
    cards = searches.cards_in(scenario)
    figures = plan.arms[6].scenario["figures"]
    blue, red = ([f["profile"] for f in figures if f["side"] == s] for s in ("blue", "red"))
    escort = [card for card in red if card != "moon-hound"]
    traded = sum(cards[c].cost for c in blue) - sum(cards[c].cost for c in escort)
    assert plan.values[6] == traded / red.count("moon-hound")


@pytest.mark.soak
def test_a_common_trooper_is_worth_about_its_cost_and_a_better_one_more(tmp_path):
    better = {"cost": 6, "armor": 18, "health": 5, "melee": {"attack": 6, "damage": 3}}
    document = find_source(searches.CARDS_FROM).data | {"profiles": {"champion": better}}
    plain, best = (
        findings.price_of(studied(tmp_path / c, searches.to_price, c, document=document))
        for c in ("gate-pikeman", "champion")
    )
    assert 4 < plain.estimate < 8 < best.low


def test_two_rules_that_work_only_together_are_found(tmp_path):
    hero = "me.side == 'heroes'"
    rules = {
        "flint": {"triggers": [{"when": "turn-starts", "if": hero, "then": [{"give": "lit"}]}]},
        "tinder": {"modifiers": [{"to": "to-hit", "add": -20, "if": "me.has('lit')"}]},
    }
    document = arena(house_rules=rules, statuses={"lit": {}})
    paired = ["flint", "tinder", "thrown-cap"]
    tally = studied(tmp_path, comparisons.every_rule, None, paired, games=50, document=document)
    verdicts = {each["label"]: each["verdict"] for each in results.as_json(tally)["effects"]}
    assert verdicts.pop("Flint with Tinder") == "less together"
    assert len(verdicts) == 5
    assert set(verdicts.values()) <= {"not exercised", "unclear"}
    assert "1 of 3 pairs of switches clearly work on each other" in page.report_page(tally)


def test_rules_of_which_one_needs_the_other_are_not_paired():
    plan = comparisons.every_rule(scenario_from(arena()), None, ["sweep", "diagonals"])
    assert not any(each.less for each in plan.contrasts)
    assert "one needs the other" in plan.notes[-1]
    with pytest.raises(BadInputError, match="from 2 to 8"):
        comparisons.every_rule(scenario_from(arena()), None, ["sweep", "sweep"])


@pytest.mark.parametrize(
    ("name", "ability"),
    [
        ("the-lampless-keeper", "flames-of-death"),
        ("the-lampless-keeper", "regenerates"),
        ("serpent-stair", "support"),
        ("serpent-stair", "ember-dart"),
        ("the-crossroads", "cleave"),
        ("the-barrow-vigil", "frost-bolt"),
    ],
)
def test_one_of_our_abilities_is_taken_from_every_figure(name, ability):
    scenario = load_scenario(name)
    asked = study.study_of(comparisons.one_rule(scenario, ability), scenario, 1, 0, {})
    off, on = (opening(job_of(asked, arm, 0)).state.world for arm in (0, 1))
    assert own_rules.taken_from(off, ability) is off
    assert own_rules.taken_from(on, ability) is not on
    assert ability not in play(job_of(asked, 0, 0)).uses


@pytest.mark.parametrize("name", ["crawl-lesson", "serpent-stair", "the-crossroads"])
def test_the_numbers_that_the_page_offers_each_change_the_game(name):
    scenario = load_scenario(name)
    numbers = values.numbers_in(scenario)
    assert len(numbers) > 10
    for number in numbers[:: len(numbers) // 5]:
        low, high = (
            values.with_value(scenario, number.id, at, None) for at in (number.low, number.high)
        )
        assert low.start()[0].world != high.start()[0].world, number.id
