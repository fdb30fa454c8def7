"""The chance to win, in positions unlike those that it was fitted to."""

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine.data import replace
from rulekeeper.engine.match import Match
from rulekeeper.engine.win_chance import win_chance
from rulekeeper.games.crawl.game import GAME
from rulekeeper.games.crawl.turns.deployment import Placement
from rulekeeper.games.crawl.turns.encounters import Surprise
from tests.games.crawl.battle import battle, door, rooms


def chance(state, side="heroes"):
    return win_chance(GAME, GAME.known_to(state, side), side)


def duel(hero, monster):
    wounds = ({"wounds": n, "max_wounds": 5} for n in (hero, monster))
    return battle("am", goals=[{"all": True}], **dict(zip("am", wounds, strict=True))).state


def test_an_even_duel_follows_whoever_is_ahead():
    chances = [chance(duel(*wounds)) for wounds in ((1, 5), (3, 5), (5, 5), (5, 3), (5, 1))]
    assert chances == sorted(set(chances))
    assert chances[0] < 0.3 < 0.45 < chances[2] < 0.6 < 0.7 < chances[4]
    assert chance(duel(5, 1), "monsters") == pytest.approx(1 - chances[4], abs=0.02)


def test_only_the_gm_reckons_with_what_is_behind_the_door():
    def lair(monsters):
        sections = rooms(2, 6, r1={"quest": True, "monsters": monsters})
        return battle("a.......", sections=sections, doors=[door(2)], goals=[{"clear": "r1"}]).state

    rat, warlords = lair(["giant-rat"]), lair(["warlord"] * 4)
    assert chance(rat) == chance(warlords)
    assert chance(rat, "monsters") < 0.3 < 0.8 < chance(warlords, "monsters")


@pytest.mark.parametrize("side", GAME.sides)
def test_monsters_count_while_they_are_on_their_way_to_the_table(side):
    lair = {"rect": [3, 0, 6, 3], "quest": True, "monsters": ["ogre"] * 2 + ["orc-champion"] * 6}
    document = {
        "game": "crawl",
        "map": ["." * 9] * 3,
        "sections": [{"rect": [0, 0, 3, 3]}, lair],
        "walls": [[3, 0, 3, 3]],
        "doors": [{"between": [[2, 1], [3, 1]]}],
        "stairs": [{"at": [0, 1]}],
        "party": ["fenn"],
        "rules": [],
    }
    play_out(match := Match(scenario_from(document), 1), {})
    states = [e.state for e in match.entries if isinstance(e.state.waiting, Surprise | Placement)]
    assert states
    for state in states:
        assert chance(state, side) == pytest.approx(float(side == "monsters"), abs=0.1)


@pytest.mark.parametrize("side", GAME.sides)
def test_neither_side_is_likely_to_win_as_time_runs_out(side):
    early = duel(5, 5)
    late = replace(early, world=replace(early.world, turn=early.world.quest.turn_limit - 1))
    assert chance(late, side) < chance(early, side) / 2


def test_a_quarry_on_its_last_wound_counts_for_more_than_a_guard_on_his():
    def hurt(letter):
        values = {each: {"wounds": 1 if each == letter else 5, "max_wounds": 5} for each in "mn"}
        return chance(battle("abmn", goals=[{"slay": "m"}], **values).state)

    assert hurt("m") > hurt("n") + 0.1


def test_heroes_who_may_defend_have_the_better_chance():
    plain, guarded = (battle("abmn", r, goals=[{"all": True}]).state for r in ("", "defend"))
    assert chance(guarded) > chance(plain) + 0.05
