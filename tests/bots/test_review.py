"""A finished game's luck, and its costliest decisions."""

import pytest

from rulekeeper.bots import play_out, review
from rulekeeper.documents.scenarios import load_scenario, scenario_from
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision, Rolled
from rulekeeper.engine.steps import Roll
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.games import GAMES
from tests.lab.arena import arena

DESPAIR = {
    "carriers": ["ana"],
    "actions": [{"title": "Despair", "then": [{"wound": 9, "who": "me"}]}],
}


def test_a_blunder_is_found_and_the_tacticians_own_game_has_none():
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
    play_out(before, {})
    assert review.costliest(before, "heroes") == []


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


@pytest.mark.parametrize("game", GAMES)
def test_the_chance_to_win_follows_the_game_to_its_end(game):
    play_out(match := Match(load_scenario(f"{game}-lesson"), 1), {})
    game_played, winner = match.game, match.state.ending.winner
    first, *_, late, last = (
        win_chance(game_played, game_played.known_to(entry.state, winner), winner)
        for entry in match.entries
    )
    assert 0 < first < last == 1
    # The crawl's estimate does not see the end of its lesson coming: see docs/bots.md.
    assert (0 if game == "crawl" else first) < late < last
