"""A finished game's luck, and its costliest decisions."""

from statistics import fmean

import pytest

from rulekeeper.bots import play_out, review
from rulekeeper.documents.scenarios import load_scenario, scenario_from
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision, Rolled
from rulekeeper.engine.steps import Roll
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.games.crawl.turns.menu import Turn
from tests.lab.arena import arena

DESPAIR = {
    "carriers": ["ana"],
    "actions": [{"title": "Despair", "then": [{"wound": 9, "who": "me"}]}],
}


def test_a_blunder_is_found_and_the_planners_own_game_has_none():
    match = Match(scenario_from(arena(ws=12, abilities={"despair": DESPAIR})), 0)
    while True:
        state, roles = match.state, match.asked()
        offers = state.waiting.offers(state.world, roles[0].id) if roles else ()
        if blunder := next((each for each in offers if getattr(each, "rule", "")), None):
            break
        play_out(match, {}, len(match.entries))
    before = match.copy()
    match.apply(Decision(roles[0].id, blunder))
    play_out(match, {})
    (slip,) = review.costliest(match, "heroes")
    assert (slip.entry, slip.made.action, slip.cost > 0.2) == (len(before.entries), blunder, True)
    assert review.costliest(match, "monsters") == []
    play_out(before, {"heroes": "planner"})
    assert review.costliest(before, "heroes") == []


def test_one_mistake_on_many_turns_is_told_once():
    pit = arena(ws=12)
    pit["figures"] = [figure | {"wounds": 6} for figure in pit["figures"]]
    match, idle = Match(scenario_from(pit), 0), 0
    while not match.state.ending:
        if idle < 4 and isinstance(match.state.waiting, Turn) and match.asked()[0].id == "ana":
            match.apply(Decision("ana", match.state.waiting.default(match.state.world, "ana")))
            idle += 1
        else:
            play_out(match, {"heroes": "planner"}, len(match.entries))
    advised = [slip.better.action for _, slip in review._departures(match, "heroes")]
    assert max(map(advised.count, advised)) >= 3
    told = review.costliest(match, "heroes")
    assert 0 < len(told) == len({slip.better.action for slip in told})
    assert all(0 <= slip.chance_made < slip.chance_better <= 1 for slip in told)


def test_the_side_with_the_high_rolls_is_the_lucky_one():
    match = Match(load_scenario("the-crossroads"), 0)
    while not match.state.ending and len(match.entries) < 150:
        step, world = match.state.waiting, match.state.world
        if not isinstance(step, Roll) or not step.about(world):
            play_out(match, {}, len(match.entries))
            continue
        pick = max if match.game.side_of(world, step.about(world).figure) == "red" else min
        match.apply(Rolled(tuple(pick(die.faces) for die in step.dice(world)), "typed"))
    red, blue = (review.luck_of(match, side) for side in ("red", "blue"))
    assert red.gain > 0 > blue.gain
    assert red.better_than > 0.9 > 0.5 > blue.better_than


@pytest.mark.parametrize("name", ["the-broken-span", "drowned-lantern", "the-crossroads"])
def test_the_winners_chance_rises_toward_the_end(name):
    scenario, chances = load_scenario(name), []
    for seed in range(6):
        play_out(match := Match(scenario, seed), {})
        game, winner, last = match.game, match.state.ending.winner, len(match.entries) - 1
        states = (match.entries[entry].state for entry in (0, last * 9 // 10, last))
        chances.append([win_chance(game, game.known_to(state, winner), winner) for state in states])
    first, late, end = map(fmean, zip(*chances, strict=True))
    assert 0 < first < late < end == 1
