"""The tactician uses cover, height and command, and never sticks on terrain."""

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import bundled, load_scenario, scenario_from
from rulekeeper.engine.match import Match
from rulekeeper.engine.odds import odds
from rulekeeper.engine.referee import Decision, objections
from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.steps import Action, Ask
from rulekeeper.games.skirmish.abilities.actions import UseAbility
from rulekeeper.games.skirmish.combat.attacks import Attack
from rulekeeper.games.skirmish.combat.modifiers import cover
from rulekeeper.games.skirmish.game import GAME
from rulekeeper.games.skirmish.hooks import Blow, Do, Hurt, offered_actions, on_knock_down, replace
from rulekeeper.games.skirmish.movement.charge import Charge
from rulekeeper.games.skirmish.space.terrain import footing
from rulekeeper.games.skirmish.tactics.blows import gain
from rulekeeper.games.skirmish.tactics.standing import lead
from rulekeeper.games.skirmish.turns.command import Spend
from rulekeeper.games.skirmish.turns.menu import Act
from rulekeeper.games.skirmish.turns.victory import is_on_the_place
from tests.games.skirmish.battle import ana, band, battle, blue, orc, position, red

ARCHER = {"melee": {"attack": 0, "damage": 1}, "ranged": {"attack": 5, "damage": 2}, "cost": 8}
FIGHTER = {"ranged": False, "cost": 8}
BATTLES = [name for name, source in bundled("skirmish").items() if not source.data.get("lesson")]


def best(fight):
    return GAME.advise(fight.state, "red")[0].action


def played(fight):
    """Ana's whole activation, with every attack missing."""
    while fight.world.activation and fight.world.activation.figure == "ana":
        fight.act(best(fight)) if isinstance(fight.waiting, Ask) else fight.roll(1)
    return fight.world, fight.world.figure("ana")


def test_an_archer_shoots_from_cover():
    wall = {"kind": "low-wall", "rect": [5, 14, 0.4, 4]}
    world, archer = played(battle(ana(**ARCHER), orc(20, **ARCHER), wall))
    assert cover(world, world.figure("orc"), archer)
    assert not cover(world, archer, world.figure("orc"))


def test_an_archer_climbs_a_hill_to_shoot():
    fight = battle(ana(**ARCHER), orc(20, **FIGHTER), {"kind": "hill", "circle": [3, 16, 2]})
    assert footing(*played(fight)).level == 1
    assert any(reason.rule == "elevation" for event in fight.events for reason in event.reasons)


def test_a_fighter_charges_when_it_can():
    assert isinstance(best(battle(ana(**FIGHTER), orc(11, **FIGHTER))), Charge)


def test_it_picks_the_target_by_the_odds():
    fight = battle(ana(**FIGHTER), orc(3, armor=20), blue("imp", 2, 13, armor=11))
    assert best(fight) == Attack("ana", "imp")


def test_it_spends_points_on_an_attack_that_matters():
    fight = battle(ana(**FIGHTER), orc(3, cost=20), red("chief", 2, 16, command=3))
    assert best(fight) == Spend("ana", "attack")


def test_it_spends_a_point_to_take_a_troop_to_the_place_to_hold():
    things = ana(10, traits=[], **FIGHTER), orc(34, 2), red("chief", 6, 12, command=3)
    fight = battle(*things, victory={"hold": {"circle": [10, 20, 2]}})
    assert best(fight) == Spend("ana", "move")
    assert is_on_the_place(*played(fight))


def test_it_does_not_stop_on_magma():
    fight = battle(ana(**FIGHTER), orc(**FIGHTER), band("magma-pool", 13, 3, part="path"))
    world, figure = played(fight)
    assert figure.at[0] > 6
    assert footing(world, figure).on == ()


@pytest.mark.parametrize("traits", [[], ["independent"]])
def test_it_finds_its_way_out_of_a_dead_end_to_the_enemy(traits):
    cup = [[4, 4], [14, 4], [14, 20], [4, 20], [4, 19], [13, 19], [13, 5], [4, 5]]
    hunter, prey = ana(12, traits=traits, **FIGHTER), orc(16, speed=0, **FIGHTER)
    match = Match(scenario_from(position(hunter, prey, {"kind": "quagmire", "polygon": cup})), 1)
    play_out(match, {})
    assert not match.state.ending.timed_out


class Curse(Action, tag="test.skirmish-curse"):
    target: str

    def run(self, play):
        play.then(Hurt(self.target, 5))


def test_it_takes_up_a_new_rule_untaught(monkeypatch):
    monkeypatch.setattr("rulekeeper.engine.rules._installed", {})
    rule = HouseRule(game="skirmish", id="curse", title="Curse", summary="", text="")
    rule.adds(offered_actions)(lambda world, figure: [Curse("orc")])
    assert best(battle(ana(), orc(cost=10), rules=["curse"])) == Curse("orc")


class RiseAgain(Do, tag="test.skirmish-rise-again"):
    figure: str

    def run(self, play):
        risen = replace(play.world.figure(self.figure), status="standing", health=2)
        play.world = play.world.with_figure(risen)


@pytest.mark.parametrize("order", [("troll", "orc"), ("orc", "troll")])
def test_it_values_alike_cards_apart_under_a_plugin_whichever_it_weighs_first(monkeypatch, order):
    monkeypatch.setattr("rulekeeper.engine.rules._installed", {})
    switch = f"{order[0]}-first"
    rule = HouseRule(game="skirmish", id=switch, title="Trolls", summary="", text="")
    rule.adds(on_knock_down)(lambda _, figure, by: [RiseAgain(figure.id)] * (figure.id == "troll"))
    fight = battle(ana(**FIGHTER), blue("troll", 2, 13), orc(3), rules=[switch])
    world = fight.world
    gains = {name: gain(world, Blow(world.figure("ana"), world.figure(name))) for name in order}
    assert gains["troll"] < gains["orc"] / 5
    assert best(fight) == Attack("ana", "orc")


def use(name, target):
    return UseAbility("ana", name, name, target)


def test_it_aims_a_blast_at_the_crowd_and_away_from_its_friends():
    crowd = blue("a", 12, 6, cost=6), blue("b", 12, 7.2, cost=6), orc(12, cost=8)
    caster = ana(spells=["fire-blast"], **FIGHTER, speed=0)
    assert best(battle(caster, *crowd)) in (use("fire-blast", "a"), use("fire-blast", "b"))
    assert best(battle(caster, *crowd, red("cy", 13.2, 6.6, cost=20))) == use("fire-blast", "orc")


def test_it_wards_its_dearest_model_and_wastes_no_fire_on_the_immune():
    friends = red("cy", 4, cost=20), red("di", 2, 14, cost=3)
    assert best(battle(ana(spells=["ward"], **FIGHTER), orc(), *friends)) == use("ward", "cy")
    fight = battle(
        ana(spells=["fire-bolt"], **FIGHTER, speed=0), orc(9, abilities=["immune-to-fire"])
    )
    assert not isinstance(best(fight), UseAbility)


@pytest.mark.parametrize("ability", ["skeletal", "invisible", "dying-blow"])
def test_it_strikes_the_enemy_whose_ability_does_not_answer(ability):
    for guarded, plain in (("orc", "imp"), ("imp", "orc")):
        foes = blue(guarded, 3, health=1, abilities=[ability]), blue(plain, 2, 13, health=1)
        assert best(battle(ana(**FIGHTER), *foes)) == Attack("ana", plain)


def test_it_does_not_charge_onto_a_set_pike():
    pike = {"abilities": ["set-against-charge"], "melee": {"attack": 9, "damage": 3}}
    assert not isinstance(best(battle(ana(**FIGHTER), orc(8, **pike))), Charge)


@pytest.mark.parametrize("ability", ["skeletal", "dying-blow", "invisible", "sidestep"])
@pytest.mark.parametrize("number", ["attack", "confirm", "critical-range"])
def test_its_quick_reckoning_of_a_blow_agrees_with_the_exact_odds(ability, number):
    keen = {"keen": {"modifiers": [{"to": number, "add": 3}]}}
    things = ana(abilities=["keen"], health=5), orc(3, health=3, cost=9, abilities=[ability])
    world = replace(battle(*things, abilities=keen).world, round=0)
    exact = odds(world, Attack("ana", "orc")).mean(lambda after: lead(after, "red"))
    assert gain(world, Blow(*world.figures)) == pytest.approx(exact - lead(world, "red"))


def test_all_its_advice_is_legal_explained_and_the_same_every_time():
    match = Match(load_scenario(BATTLES[-1]), 3)
    play_out(match, {}, most_steps=150)
    for state in (entry.state for entry in match.entries if isinstance(entry.state.waiting, Act)):
        role = state.waiting.roles(state.world)[0]
        advice = GAME.advise(state, role)
        assert all(one.why and not objections(state, Decision(role, one.action)) for one in advice)
        assert advice == GAME.advise(state, role)


def test_the_lead_is_even_at_the_start_and_follows_the_wounds():
    assert lead(battle(ana(), orc()).world, "red") == 0
    world = battle(ana(), orc(damage_taken=1)).world
    assert 0 < lead(world, "red") == -lead(world, "blue")
