"""The planner sees what the enemy can do next, and how many turns are left."""

import random

import pytest

from rulekeeper.games.saga.combat.attacks import Attack
from rulekeeper.games.saga.game import GAME
from rulekeeper.games.saga.movement.move import Move
from rulekeeper.games.saga.tactics.planning.replies import Replies
from rulekeeper.games.saga.turns.heroes_turn import Stance
from rulekeeper.games.saga.turns.overlord_turn import Activate
from tests.games.saga.battle import Battle, battle, hero, position, unit
from tests.games.saga.tactics.test_untaught import CASES, SIDES, is_used

KILL = [{"kill": "orc"}]
SWORDSMAN = {"weapon": {"melee": ["orange"]}}


def planned(fight):
    role = fight.asked[0]
    view = GAME.known_to(fight.state, "overlord" if role == "overlord" else "heroes")
    return GAME.plan(view, role, random.Random(0)).action


def test_a_hero_s_reply_is_weaker_for_the_gems_that_it_takes_to_get_there():
    world = battle(hero(move=0, fatigue=8, **SWORDSMAN), unit(life=9), first="overlord").world
    near, far = (Replies(world).to(world["orc"], at) for at in ((10, 3), (50, 10)))
    # He will have 4 gems, each a red die of mean 1.5, and the sword's orange of mean 1.
    assert (near, far) == (pytest.approx(7), pytest.approx(4))


def test_there_is_no_reply_after_the_last_turn():
    world = battle(hero(), unit(), first="overlord", last_round=1).world
    assert Replies(world).to(world["orc"], (10, 3)) > 0
    world = battle(hero(), unit(), last_round=1).end_heroes_turn().world
    assert Replies(world).to(world["orc"], (10, 3)) == 0


def test_the_quarry_keeps_out_of_a_hero_s_reach():
    orc = unit(at=(30, 10), life=5, melee_dice=["yellow"])
    ana = hero(move=1, exertion={"move": 0}, **SWORDSMAN)
    fight = battle(ana, orc, first="overlord", goals=KILL).act(Activate("orc"))
    assert isinstance(move := planned(fight), Move)
    assert fight.act(move)["orc"].zone == "c"


def test_in_the_last_turn_a_spent_hero_does_not_rest_but_strikes_the_quarry():
    figures = hero(fatigue=9), unit(life=5), unit("imp", (15, 15))
    keys = {"goals": KILL, "last_round": 1, "overlord": {"gems": 0}}
    fight = Battle.of_scenario(position(*figures, **keys))
    assert planned(fight) == Stance("ana", "aggressive")
    blow = planned(fight.stances())
    assert (type(blow), blow.target) == (Attack, "orc")


@pytest.mark.parametrize("side", SIDES)
def test_it_too_uses_good_powers_and_shuns_harmful_ones(side):
    assert sum(is_used(number, 1, side, planned) for number in range(CASES)) >= 0.9 * CASES
    assert sum(is_used(number, -1, side, planned) for number in range(CASES)) <= 0.1 * CASES
