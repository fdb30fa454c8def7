"""The tactician does each thing that a player would expect of it."""

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import load_scenario, scenario_from
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision, objections
from rulekeeper.engine.rules import HouseRule, house_rules
from rulekeeper.engine.steps import Roll
from rulekeeper.games.saga import hooks
from rulekeeper.games.saga.abilities.spells import Cast
from rulekeeper.games.saga.combat.attacks import Attack
from rulekeeper.games.saga.combat.resolve import Guard
from rulekeeper.games.saga.combat.rolls import KEEP, Reroll
from rulekeeper.games.saga.game import GAME
from rulekeeper.games.saga.house.first_to_speak import Claim, Decline, OfferToStop
from rulekeeper.games.saga.movement.move import Jump, Leap, Move
from rulekeeper.games.saga.tactics.standing import worth
from rulekeeper.games.saga.turns.allies import Rally
from rulekeeper.games.saga.turns.heroes_turn import Stance
from rulekeeper.games.saga.turns.overlord_turn import Activate
from tests.games.saga.battle import BYSTANDER, Battle, ally, battle, block, hero, position, unit

THREE_D = ["terrain-3d"]
SWORDSMAN = {"weapon": {"melee": ["orange"]}}
TO_C = [{"reach": "c"}]
AWAY = unit(at=None)


def best(fight, role=None):
    role = role or fight.asked[0]
    side = "overlord" if role == "overlord" else "heroes"
    return GAME.advise(GAME.known_to(fight.state, side), role)[0].action


def until_dice(fight):
    """What the tactician does up to the first roll, or the end of the turn."""
    turn, done = fight.world.turn.side, []
    while fight.waiting and not isinstance(fight.waiting, Roll) and fight.world.turn.side == turn:
        done.append(best(fight))
        fight.act(done[-1])
    return done


def test_it_attacks_the_target_that_it_can_hurt():
    assert best(battle(hero(), unit(armor=9), unit("imp", (15, 15)))).target == "imp"


def test_it_prefers_the_scenario_s_quarry():
    figures = hero(), unit(life=5), unit("imp", (15, 15), life=5)
    assert best(battle(*figures, goals=[{"kill": "imp"}])).target == "imp"


def test_a_hero_keeps_her_last_gems_for_guarding():
    orc, goals = unit(armor=1, melee_dice=["orange"]), [{"survive": 8}]
    assert isinstance(best(battle(hero(), orc, goals=goals, overlord={"gems": 0})), Attack)
    tired = battle(hero(fatigue=10), orc, goals=goals, overlord={"gems": 0})
    assert not isinstance(best(tired), Attack)


def test_the_overlord_keeps_gems_to_guard_the_quarry():
    figures = hero(), unit(at=(30, 3), melee_dice=["yellow"]), BYSTANDER | {"life": 5, "move": 0}
    keys = {"first": "overlord", "overlord": {"gems": 3, "fatigue": 0, "recovery": 0}}
    assert best(battle(*figures, **keys, goals=TO_C)) == Activate("orc")
    assert not isinstance(best(battle(*figures, **keys, goals=[{"kill": "lurker"}])), Activate)


def test_it_guards_against_a_deadly_blow_and_not_a_hopeless_one():
    fight = battle(hero(gems=3), unit(), first="overlord").act(Activate("orc"))
    assert best(fight.act(Attack("orc", "ana")).fix(2, 1)).gems >= 2
    fight = battle(hero(), unit(), BYSTANDER).act(Attack("ana", "orc", gems=3)).fix(3, 3, 3, 2)
    assert best(fight) == Guard(0)


@pytest.mark.parametrize(("faces", "answer"), [((0, 2), Reroll("red", 0)), ((2, 1), KEEP)])
def test_it_pays_for_a_reroll_that_may_turn_the_blow(faces, answer):
    orc = unit(armor=2, melee_dice=["red", "red"])
    fight = battle(hero(), orc, overlord={"gems": 0}).act(Attack("ana", "orc", gems=1)).roll(*faces)
    assert best(fight) == answer


@pytest.mark.parametrize(("fatigue", "stance"), [(0, "aggressive"), (10, "cautious")])
def test_it_rests_when_it_is_spent(fatigue, stance):
    fight = Battle.of_scenario(position(hero(fatigue=fatigue), unit()))
    assert best(fight) == Stance("ana", stance)


def test_it_casts_at_a_crowd_but_not_on_its_friends():
    mage = unit("orc", (50, 10), "spell-caster", spells=["cinder-storm"], life=5, move=0)
    party = hero(), hero("bo", (5, 16))
    fight = battle(*party, mage, first="overlord").act(Activate("orc"))
    assert best(fight) == Cast("orc", "cinder-storm", "a")
    friends = [unit(f"u{y}", (15, y), life=3, melee_dice=["red"] * 3) for y in (3, 10, 16)]
    fight = battle(hero(), mage, *friends, first="overlord").act(Activate("orc"))
    assert not isinstance(best(fight), Cast)


def test_it_heals_a_comrade_near_death():
    witch = hero(
        "ana", (5, 10), "spell-caster", spells=["mending-hand"], move=0, exertion={"move": 0}
    )
    fight = battle(witch, hero("bo", (5, 16), wounds=9), AWAY, goals=TO_C)
    assert best(fight, "ana") == Cast("ana", "mending-hand", "bo")


def test_it_climbs_to_the_goal():
    fight = battle(
        hero("ana", (5, 10), "climb"), AWAY, solids=[block(40, 20, 6)], goals=TO_C, rules=THREE_D
    )
    until_dice(fight)
    assert "climbs" in fight.log
    assert fight.state.ending.winner == "heroes"


@pytest.mark.parametrize("rules", [THREE_D, []])
def test_it_leaps_a_chasm_when_there_is_no_other_way(rules):
    zones = [
        {"id": name, "rect": [x, 0, w, 20]}
        for name, x, w in (("a", 0, 20), ("b", 20, 5), ("c", 25, 20))
    ]
    board = {
        "zones": zones,
        "solids": [block(0, 20, 7), block(25, 20, 7)],
        "gaps": [{"between": ["a", "c"], "difficulty": 1}],
    }
    fight = battle(hero("ana", (5, 10), "leap"), AWAY, **board, goals=TO_C, rules=rules)
    assert isinstance(until_dice(fight)[-1], Leap)


@pytest.mark.parametrize(("gems", "jumps"), [(10, True), (1, False)])
def test_it_jumps_down_unless_that_may_kill_it(gems, jumps):
    fight = battle(hero(gems=gems), AWAY, solids=[block(0, 20, 4)], goals=TO_C, rules=THREE_D)
    assert isinstance(best(fight), Jump) == jumps


def test_a_tile_s_figures_all_move_before_any_attacks():
    fight = battle(hero(), unit(), unit("imp", (50, 3), tile="orc"), first="overlord")
    assert [type(action) for action in until_dice(fight)] == [Activate, Move, Attack]


def test_it_activates_an_ally_that_can_fight():
    ana = hero("ana", (50, 10), "leadership", move=0, exertion={"move": 0}, **SWORDSMAN)
    fight = battle(ana, ally(melee_dice=["red", "red"]), unit(life=3))
    assert until_dice(fight) == [Rally("ana", "dog"), Attack("dog", "orc")]


def test_it_searches_the_chests_and_carries_the_prize_out():
    chests = [{"at": [50, 5], "items": ["jade-idol"]}, {"at": [30, 5]}]
    place = position(
        hero(items=["maul"], max_load=6),
        AWAY,
        chests=chests,
        rules=["all"],
        goals=[{"carry": "jade-idol", "reach": "a"}],
    )
    match = Match(scenario_from(place), 1)
    play_out(match, {})
    assert match.state.ending.winner == "heroes"


def test_it_claims_the_turn_only_with_something_to_do():
    figures = hero(), hero("bo", (5, 16)), hero("cy", (15, 16)), unit()
    fight = battle(*figures, rules=["first-to-speak"], stances={"cy": "cautious"}).act(
        OfferToStop()
    )
    assert (best(fight, "bo"), best(fight, "cy")) == (Claim(), Decline())


class Curse(hooks.Deed, tag="test.saga.curse"):
    target: str

    def carry_out(self, play):
        hooks.hurt(play, play.world[self.target], 4, ())


def test_it_takes_up_a_new_rule_untaught():
    rule = HouseRule(game="saga", id="curses", title="Curses", summary="", text="")
    try:
        rule.adds(hooks.more_deeds)(
            lambda world, figure: [Curse(figure.id, who) for who in ("ana", "orc")]
        )
        assert best(battle(hero(), unit(life=9, armor=9), rules=["curses"])) == Curse("ana", "orc")
    finally:
        del house_rules("saga")["curses"]


def test_worth_rises_with_wounds_dealt_and_with_progress():
    fight = battle(hero(), unit(life=5), overlord={"gems": 0}, goals=TO_C)
    worths = [worth(fight.world, "heroes")]
    worths.append(worth(fight.act(Attack("ana", "orc", gems=1)).fix(2, 2).world, "heroes"))
    worths.append(worth(fight.act(Move("ana", (30, 10))).world, "heroes"))
    assert -1 < worths[0] < worths[1] < worths[2] < 1
    assert worth(fight.world, "overlord") == -worths[2]


def test_every_alternative_is_legal_and_explained():
    match = Match(load_scenario("serpent-stair"), 1)
    play_out(match, {}, most_steps=120)
    for state in (entry.state for entry in match.entries if entry.state.agenda):
        for role in () if isinstance(state.waiting, Roll) else state.waiting.roles(state.world):
            for advice in GAME.advise(state, role):
                assert advice.why
                assert not objections(state, Decision(role, advice.action))


def test_the_overlord_gets_a_turn_in_the_lesson():
    for seed in range(10):
        match = Match(load_scenario("saga-lesson"), seed)
        play_out(match, {})
        assert match.state.world.turn.round > 1


def test_a_bearer_takes_the_exit_that_he_can_also_leave_by():
    """At the far exit he could strike an enemy, but would have no point left to leave with."""
    zones = [
        {"id": name, "rect": [20 * n, 0, 20, 20], "exit": name in "ad"}
        for n, name in enumerate("abcd")
    ]
    bearer = hero(at=(30, 10), items=["ledger"], move=2, exertion={"move": 0})
    orc, goals = unit(at=(75, 3), life=3, melee_dice=["red"] * 3), [{"carry_off": "ledger"}]
    fight = battle(bearer, orc, zones=zones, goals=goals, last_round=1)
    until_dice(fight)
    assert fight.state.ending.winner == "heroes"


@pytest.mark.parametrize(("life", "why"), [(1, "It kills Orc "), (12, "It has a chance to wound")])
def test_a_slight_chance_to_kill_is_not_given_as_the_reason(life, why):
    fight = battle(hero(), unit(life=life, armor=2), goals=[{"kill": "orc"}])
    assert GAME.advise(GAME.known_to(fight.state, "heroes"), "ana")[0].why.startswith(why)
