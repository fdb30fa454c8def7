"""What the bots used and ignored, second opinions, and how the games went."""

import pytest
from msgspec.structs import replace

from rulekeeper.bots import BOTS, play_out
from rulekeeper.documents.scenarios import load_scenario, scenario_from
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision
from rulekeeper.games import GAMES
from rulekeeper.lab import study
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.plans import comparisons
from rulekeeper.lab.playing import course, uses
from rulekeeper.lab.playing.games import job_of
from rulekeeper.lab.report import page, results
from tests.lab.arena import arena, made_up, studied

OWN = {
    "smite": {
        "actions": [
            {"title": "Smite", "target": {"side": "enemy"}, "then": [{"wound": 9, "who": "other"}]}
        ]
    },
    "despair": {"actions": [{"title": "Despair", "then": [{"wound": 9, "who": "me"}]}]},
    "keen": {"modifiers": [{"to": "to-hit", "add": 1}]},
}


def having(ability):
    return arena(abilities={ability: OWN[ability] | {"carriers": ["ana"]}})


def found_of(place, ability):
    return results.as_json(studied(place, comparisons.one_rule, ability, document=having(ability)))


def test_an_action_that_the_bots_never_take_is_said_first(tmp_path):
    found = found_of(tmp_path, "despair")
    use = found["uses"]["despair"]
    assert (use["offered"] > 0, use["chosen"], use["fired"]) == (True, 0, 0)
    assert found["says"].startswith(f"The bots ignored Despair (offered {use['offered']} times")
    assert found["ignored"] == ["despair"]


def test_an_action_that_they_take_is_counted_and_credited_with_its_work(tmp_path):
    found = found_of(tmp_path, "smite")
    use, best = found["uses"]["smite"], found["on"]["work"]
    assert use["offered"] >= use["chosen"] == found["on"]["wins"]["heroes"] > 0
    assert (found["ignored"], found["says"].startswith("Smite")) == ([], True)
    assert (best["actions"][0]["action"], best["figures"][0]["figure"]) == ("smite", "Ana")
    assert best["actions"][0]["kills"] == use["chosen"] / 20


def test_a_modifier_fires_without_being_offered(tmp_path):
    found = found_of(tmp_path, "keen")
    use = found["uses"]["keen"]
    assert (use["offered"], use["fired"] > 0, found["ignored"]) == (0, True, [])


@pytest.mark.parametrize("game", GAMES)
def test_the_offers_that_are_not_listed_belong_to_no_rule(game, monkeypatch):
    name = {"crawl": "the-lampless-keeper", "saga": "serpent-stair"}.get(game, "the-barrow-vigil")
    play_out(match := Match(load_scenario(name), 0), {}, 120)
    quick = uses.passed_over_in(match)
    monkeypatch.setattr(uses, "_BASE_KINDS", ())
    assert quick == uses.passed_over_in(match)
    assert quick or any(use.offered for use in uses.uses_in(match).values())


def test_a_trigger_fires_once_however_many_lines_it_writes():
    effects = [{"say": "Ha!"}, {"roll": "d6", "then": [{"say": "Ho!"}]}, {"heal": 1, "who": "me"}]
    boast = {"carriers": ["ana"], "triggers": [{"when": "turn-starts", "then": effects}]}
    play_out(match := Match(scenario_from(arena(abilities={"boast": boast})), 0), {})
    said = sum("Ha!" in event.text for entry in match.entries for event in entry.events)
    assert uses.uses_in(match)["boast"].fired == said > 0


def test_drinking_a_potion_is_counted():
    pit = arena()
    pit["figures"][0] |= {"items": ["healing-potion"], "wounds": 5}
    pit["figures"][1] |= {"wounds": 12}
    counted, drunk = uses.Use(), 0
    for seed in range(4):
        play_out(match := Match(scenario_from(pit), seed), {})
        counted = counted.plus(uses.uses_in(match).get("healing-potion", uses.Use()))
        drunk += sum("drinks" in event.text for entry in match.entries for event in entry.events)
    assert counted.offered >= counted.chosen == counted.fired == drunk > 0


def test_offers_that_were_passed_over_are_scaled_from_a_sample_of_the_games():
    pit = scenario_from(arena())
    tally = Tally(study.study_of(comparisons.one_scenario(pit), pit, 100, 0, {}))
    for number in range(100):
        is_listed = job_of(tally.study, 0, number).lists_offers
        game = replace(made_up(0, number, True), passed_over={"hex": 3} if is_listed else None)
        tally.add(replace(game, uses={"hex": uses.Use(1, 1, 1)} if number in (2, 3) else {}))
    found = tally.uses["hex"]
    assert (tally.use_counts.sampled, found.use, found.is_ignored) == (10, (302, 2, 2), True)


def test_the_lead_is_followed_turn_by_turn():
    play_out(match := Match(scenario_from(arena()), 0), {})
    chances = [0.5, 0.8, 0.48, 0.2, 0.9, 0.9]
    if match.state.ending.winner != "heroes":
        chances = [1 - chance for chance in chances]
    assert course.lead_in(match, dict(enumerate(chances))) == (2, 4 / 6)


def test_the_chance_that_is_followed_is_the_first_sides():
    play_out(match := Match(scenario_from(arena(ws=12)), 0), {})
    assert course.chances_in(match, course.main_events(match)).popitem()[1] > 0.5


def opinion_of(theirs, games=200):
    """The tactician finds that the change wins one game in four. `theirs` says which bold wins."""
    pit = scenario_from(arena())
    tally = Tally(
        study.study_of(comparisons.two_scenarios(pit, pit), pit, games, 0, {}, opinions=["bold"])
    )
    for number in range(games):
        for arm, won in enumerate([False, number % 4 == 0, *theirs(number)]):
            tally.add(made_up(arm, number, won))
    found = results.as_json(tally)
    return found["second_opinion"]["holds"], found["says"].partition(".")[0]


def test_the_opening_sentence_says_whether_other_styles_agree():
    assert opinion_of(lambda n: (False, n % 4 == 1)) == (True, "The answer holds for bold bots too")
    holds, said = opinion_of(lambda n: (n % 4 == 1, False))
    assert (holds, said.startswith("The answer depends on the style of play")) == (False, True)
    holds, said = opinion_of(lambda n: (False, False), games=8)
    assert (holds, "too few" in said) == (None, True)


def test_a_second_opinion_is_played_by_its_own_bots_and_leaves_the_first_alone(tmp_path):
    alone = results.as_json(studied(tmp_path / "a", comparisons.one_rule, "diagonals"))
    tally = studied(
        tmp_path / "b", comparisons.one_rule, "diagonals", opinions=["random", "tactician"]
    )
    assert (
        results.as_json(tally)["on"]
        == alone["on"]
        == results.arm_json(tally.opinions["tactician"], 1)
    )
    assert results.arm_json(tally.opinions["random"], 1)["steps"] != alone["on"]["steps"]
    assert "Second opinion</h2>" in page.report_page(tally)


@pytest.mark.parametrize("name", ["the-broken-span", "serpent-stair", "the-crossroads"])
def test_bold_and_careful_bots_each_play_their_own_way(name):
    played = set()
    for bot in ("tactician", "bold", "careful"):
        match = Match(load_scenario(name), 0)
        play_out(match, dict.fromkeys(match.game.sides, bot), 200)
        played.add(tuple(e.given for e in match.entries if isinstance(e.given, Decision)))
    assert len(played) == 3
    assert "bold" not in BOTS, "a user's bot of that name must still load"
