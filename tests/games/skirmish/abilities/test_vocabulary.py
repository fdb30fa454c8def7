"""Each of the skirmish's own words, in a rule of a scenario's, with scripted dice."""

import pytest

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.steps import Roll
from rulekeeper.games.skirmish import hooks
from rulekeeper.games.skirmish.abilities.actions import UseAbility
from rulekeeper.games.skirmish.combat.attacks import Attack, attack_odds
from rulekeeper.games.skirmish.movement.charge import Charge
from rulekeeper.games.skirmish.movement.move import Move
from rulekeeper.games.skirmish.space.path_cost import price
from rulekeeper.games.skirmish.turns.command import Spend, points_for
from rulekeeper.games.skirmish.turns.sequence import NewRound
from tests.games.skirmish.battle import ana, band, battle, blue, orc, red, world_of
from tests.script import Script

HIT, SHOOT = Attack("ana", "orc"), Attack("ana", "orc", ranged=True)
CHARGE = Charge("ana", "orc", (7, 12))
RESERVE = red("bo", 2, 22), blue("imp", 34, 22)
OWN = {"abilities": ["own"]}
STAKES = band("stake-barrier", 5, 1, facing=[-1, 0])


def go(*xs):
    return Move("ana", tuple((x, 12) for x in xs))


def under(rule, *things, **keys):
    return battle(*things, *RESERVE, abilities={"own": rule}, **keys)


def adding(to, add, **more):
    return {"modifiers": [{"to": to, "add": add, **more}]}


def when(moment, *then, **more):
    return {"triggers": [{"when": moment, "then": list(then), **more}]}


def used(*then, things=(), target=None, **keys):
    """Ana has used an action on the orc."""
    action = {"target": {"side": "enemy", "in_sight": False}, "then": list(then)}
    fight = under({"actions": [action]}, ana(**OWN), target or orc(3), *things, **keys)
    return fight.act(UseAbility("ana", "own", "own", "orc"))


def state(fight, name="orc"):
    figure = fight.world.figure(name)
    return figure.status, figure.health, round(figure.at[0], 2)


# Moments


def test_entering_terrain_is_a_moment_anywhere_along_a_move():
    thorns = when("enters", {"wound": 1}, **{"if": "place == 'briars'"})
    fight = under(thorns, ana(health=9, **OWN), orc(), band("briars", 4, 1), band("web", 20, 1))
    assert state(fight.act(go(7, 2.5)), "ana") == ("standing", 7, 2.5)
    fight = under(thorns, ana(health=1, **OWN), orc(), band("briars", 4, 1)).act(go(9))
    assert state(fight, "ana") == ("down", 0, 3.49)


def test_a_terrains_rule_acts_at_that_terrain_only():
    kinds = {"nettles": {"abilities": ["own"]}}
    ground = band("nettles", 0, 9), band("briars", 4, 1)
    fight = under(when("steps-onto", {"wound": 1}), ana(health=9), orc(), *ground, kinds=kinds)
    assert state(fight.act(go(7)), "ana") == ("standing", 9, 7)
    fight = under(when("steps-onto", {"wound": 1}), ana(11, health=9), orc(), *ground, kinds=kinds)
    assert state(fight.act(go(7)), "ana") == ("standing", 8, 7)


def test_only_what_can_harm_is_a_hazard_on_the_way():
    def hazards(*then):
        keys = {"abilities": {"own": when("touches", *then)}, "kinds": {"spring": OWN}}
        world = world_of(ana(), band("spring", 4, 1), **keys)
        return [
            hazard.source.kind.id for hazard in price(world, world.figures[0], ((8, 12),)).hazards
        ]

    assert (hazards({"heal": 1}), hazards({"wound": "d3"})) == ([], ["spring"])


def test_a_rule_that_is_used_up_on_the_way_hides_no_later_hazard():
    once = when("enters", {"say": "Ouch"}, limit="once")
    ground = band("briars", 3, 0.2), band("web", 6, 1)
    fight = under(once, ana(**OWN), orc(), *ground).act(go(9)).roll(2)
    assert (fight.log.count("Ouch"), state(fight, "ana")[2]) == (1, 5.49)


def test_a_free_attacker_that_dies_of_it_hides_no_later_hazard():
    fight = under(when("is-missed", {"kill": "other"}), ana(**OWN), orc(1), band("web", 6, 1))
    fight.act(go(9)).roll(2).roll(2)
    assert (state(fight)[0], state(fight, "ana")[2]) == ("destroyed", 5.49)


def test_being_knocked_down_and_knocking_down():
    fight = under(when("is-knocked-down", {"heal": 1}), ana(), orc(3, **OWN)).act(HIT).roll(15)
    assert state(fight) == ("standing", 1, 3)
    fight = under(when("knocks-down", {"kill": "other"}), ana(**OWN), orc(3)).act(HIT).roll(15)
    assert state(fight)[0] == "destroyed"


def test_charging_and_being_charged_come_before_the_attack():
    fight = under(when("charges", {"knock_down": "other"}), ana(**OWN), orc(8)).act(CHARGE)
    assert fight.waiting.armor == 10
    fight = under(when("is-charged", {"rout": "other"}), ana(), orc(8, **OWN)).act(CHARGE)
    assert not isinstance(fight.waiting, Roll)


def test_routing_is_a_moment():
    panic = when("routs", {"morale": "me"}, **{"for": "friends", "within": 3})
    things = ana(), orc(3, health=4), blue("cur", 5, **OWN)
    assert under(panic, *things).act(HIT).roll(15).roll(2).roll(2).world.figure("cur").routing


@pytest.mark.parametrize(
    ("moment", "stands", "rises"),
    [("morale", True, False), ("rising", False, True), ("save", True, True)],
)
def test_each_kind_of_save_has_its_moments(moment, stands, rises):
    sure = when(f"after-{moment}-roll", {"succeed": True})
    fight = under(sure, ana(), orc(3, health=4, **OWN)).act(HIT).roll(15).roll(2)
    assert fight.world.figure("orc").routing is not stands
    assert under(sure, ana(damage_taken=2, **OWN), orc()).roll(2).world.figures[0].standing is rises


def round_under(rule, *things):
    return Script.of_steps(world_of(*things, abilities={"own": rule}), NewRound())


def test_initiative_can_be_rerolled_and_added_to():
    again = when("after-initiative-roll", {"reroll": True}, **{"if": "roll < 5"})
    assert round_under(again, ana(**OWN), orc()).roll(2).roll(19).roll(10).waiting.side == "red"
    fight = round_under(adding("initiative", 3), ana(**OWN), red("bo", 5, **OWN), orc())
    assert "rolls 13 for initiative" in fight.roll(10).log, "a rule counts once"


# Numbers


def test_a_wider_critical_range_and_a_bonus_to_confirm():
    def critical(rule, armor=14):
        world = under(rule, ana(**OWN), orc(3, armor=armor)).world
        return attack_odds(world, HIT, "ana", "orc").critical

    assert critical(adding("critical-range", 1)) == pytest.approx(0.1 * 0.5)
    assert critical(adding("critical-range", 1), armor=23) == pytest.approx(0.05 * 0.05)
    assert critical(adding("confirm", 4)) == pytest.approx(0.05 * 0.7)
    assert critical({"grants": ["sure-criticals"]}) == pytest.approx(0.05)


def test_range_and_cover():
    assert under(adding("range", -18), ana(**OWN), orc(9)).refusal(SHOOT) == []
    assert under(adding("range", -18), ana(**OWN), orc(9.1)).refusal(SHOOT) == ["shooting"]
    for ground, armor in (([], 14), ([band("low-wall", 5, 0.4)], 16)):
        assert (
            under(adding("cover", -2), ana(), orc(9, **OWN), *ground).act(SHOOT).waiting.armor
            == armor
        )


def test_rising_and_command():
    assert (
        under(adding("rising", 5), ana(damage_taken=2, **OWN), orc())
        .roll(13)
        .world.figures[0]
        .standing
    )
    world = under(adding("command", 2), ana(command=3, **OWN), orc()).world
    assert points_for(world, world.figures[0]) == 5


def test_a_condition_can_ask_whether_the_acting_model_has_moved():
    rule = adding("attack", -2, **{"if": "blow.ranged and has_moved"})
    assert under(rule, ana(**OWN), orc(20)).act(SHOOT).waiting.bonus == 3
    assert under(rule, ana(**OWN), orc(20)).act(go(3)).act(SHOOT).waiting.bonus == 1


# Refusals and grants


@pytest.mark.parametrize(
    ("what", "whose", "action", "allowed"),
    [
        ("running", "ana", Move("ana", ((2, 4),)), go(7)),
        ("charging", "ana", CHARGE, go(7)),
        ("being-charged", "orc", CHARGE, go(7)),
        ("being-commanded", "ana", Spend("ana", "attack"), go(7)),
    ],
)
def test_a_refusal_cites_its_rule_and_is_not_offered(what, whose, action, allowed):
    def fight(carrier):
        own = {name: OWN if name == carrier else {} for name in ("ana", "orc")}
        things = ana(command=2, **own["ana"]), orc(8, **own["orc"])
        return under({"forbids": [{"what": what}]}, *things)

    assert fight("").refusal(action) == []
    assert "own" in fight(whose).refusal(action)
    assert action not in fight(whose).offers()
    assert fight(whose).refusal(allowed) == []


def test_a_model_that_may_not_attack_makes_no_free_attack():
    fight = under({"forbids": [{"what": "attacking"}]}, ana(), orc(1, **OWN))
    assert price(fight.world, fight.world.figures[0], ((6, 12),)).hazards == []
    assert state(fight.act(go(6)), "ana")[2] == 6


def test_a_model_can_be_kept_from_rising():
    fight = under({"forbids": [{"what": "getting-up"}]}, ana(damage_taken=2, **OWN), orc())
    assert "Ana stays down" in fight.log
    assert not isinstance(fight.waiting, Roll)


def test_traits_can_be_granted():
    def granted(trait, *things):
        return under({"grants": [trait]}, ana(traits=[], **OWN), *things)

    assert granted("reach", orc(3.8)).refusal(HIT) == []
    assert granted("independent", orc()).refusal(go(1)) == []
    assert granted("wild", orc()).refusal(go(3)) == ["wild"]
    assert granted("cleave", orc(3)).act(HIT).roll(15).refusal(HIT) == []
    chief = red("chief", 2, 14, command=1)
    assert granted("difficult", orc(), chief).refusal(Spend("ana", "move")) == ["command"]


# Verbs


@pytest.mark.parametrize(
    ("things", "x"),
    [
        ((), 6),
        ((band("woods", 4, 1),), 6),
        ((band("chasm", 5, 0.2),), 4.51),
        ((red("wall", 5.5),), 4.51),
        ((blue("friend", 6.5),), 5.51),
    ],
)
def test_a_push_goes_straight_back_for_nothing_until_something_bars_it(things, x):
    assert state(used({"push": 3}, things=things)) == ("standing", 2, x)


def test_a_push_stops_at_the_tables_edge_and_meets_terrain_on_the_way():
    assert state(used({"push": 9}, target=orc(33)))[2] == 35.51
    assert state(used({"push": 5}, things=[STAKES], target=orc(3, health=9)).roll(15))[1:] == (8, 8)
    fight = used({"push": 5}, things=[band("web", 5, 1)]).roll(2)
    assert (state(fight)[2], fight.refusal(go(1))) == (4.49, [])


def test_a_move_by_rule_stops_at_contact():
    assert state(used({"move": 3}, target=orc(9)), "ana")[2] == 5
    assert state(used({"move": 9}, target=orc(9)), "ana")[2] == 8
    assert state(used({"move": 2, "who": "other", "toward": "me"}, target=orc(9)))[2] == 7


def test_a_model_pushed_in_mid_move_goes_no_farther():
    shove = when("is-missed", {"push": 2, "who": "me", "from": "other"})
    assert state(under(shove, ana(**OWN), orc(1)).act(go(9)).roll(2), "ana")[2] == 4.01


def test_an_attack_by_rule_is_a_legal_one_unless_it_has_numbers_of_its_own():
    assert used({"attack": "other"}).waiting.damage == 2
    assert not isinstance(used({"attack": "other"}, target=orc(9)).waiting, Roll)
    bolt = {"attack": "other", "with": "ranged", "bonus": 9, "damage": 3, "kind": "cold"}
    roll = used(bolt, target=orc(9), things=[band("low-wall", 5, 0.4)]).waiting
    assert (roll.bonus, roll.armor, roll.damage, roll.attempt.kind) == (9, 18, 3, "cold")


def test_routing_rallying_and_removing():
    assert used({"rout": "other"}, target=orc(3, traits=["fearless"])).world.figure("orc").routing
    assert not used({"rally": "other"}, target=orc(3, routing=True)).world.figure("orc").routing
    assert not isinstance(used({"morale": "other"}, target=orc(3, traits=["undead"])).waiting, Roll)
    assert state(used({"remove": "other"}))[0] == "removed"


def test_a_spawned_model_has_its_card_stands_clear_and_waits_for_the_next_round():
    profiles = {"wisp": {"health": 7, "abilities": ["sidestep"]}}
    world = used({"spawn": "wisp"}, {"spawn": "wisp"}, profiles=profiles).world
    first, second = world.figures[-2:]
    assert (first.id, second.id, second.name, second.side, second.health) == (
        "wisp", "wisp-2", "Wisp 2", "red", 7,
    )  # fmt: skip
    assert min(second.gap(other) for other in world.figures[:-1]) == pytest.approx(0, abs=0.01)
    assert {"wisp", "wisp-2"} <= set(world.acted)
    assert "sidestep" in world.rules.needed.abilities


def test_a_scenario_brings_on_reinforcements_at_their_edge():
    arrival = {"spawn": "ash-raider", "side": "blue", "near": "its-edge"}
    world = world_of(ana(), orc(), scenario_rules={"late": when("round-starts", arrival)})
    raider = Script.of_steps(world, NewRound()).world.figures[-1]
    assert (raider.side, raider.at[0] > 32) == ("blue", True)


def test_a_rule_that_spawns_without_end_is_stopped_by_name_and_the_game_goes_on():
    fight = used(*[{"each": {"or_me": True}, "then": [{"spawn": "bone-levy"}]}] * 6)
    assert 30 < len(fight.world.figures) <= 4 + 60
    assert fight.log.count("The rule Own is stopped") == 1
    assert fight.offers()


def test_spawning_what_has_no_card_is_a_mistake():
    with pytest.raises(BadInputError, match='unknown profile "orc"'):
        used({"spawn": "orc"})


# What a table does not use


def test_a_table_with_no_abilities_binds_no_hook():
    assert not world_of(ana(), orc(), band("woods", 5, 1), rules=[]).rules.bound


def test_a_plugin_has_the_moments_of_terrain_too(monkeypatch):
    monkeypatch.setattr("rulekeeper.engine.rules._installed", {})
    rule = HouseRule(game="skirmish", id="thorns", title="Thorns", summary="", text="")
    rule.adds(hooks.on_stepping_onto)(lambda _, figure, *met: [hooks.Hurt(figure.id, 1)])
    fight = battle(ana(health=9), orc(), band("briars", 4, 1), rules=["thorns"]).act(go(7))
    assert fight.world.figure("ana") == replace(fight.world.figure("ana"), health=8, at=(7, 12))


def test_a_move_cut_short_ends_clear_of_a_model_that_a_rule_has_put_on_its_whole_path():
    trap = when("steps-onto", {"spawn": "bone-levy"}, {"halt": "me"})
    things = ana(2.4, abilities=["own"]), orc(), band("briars", 3, 1)
    world = battle(*things, abilities={"own": trap}).act(go(7)).world
    mover, newcomer = world.figure("ana"), world.figures[-1]
    assert newcomer.gap(mover.moved((2.4, 12))) < -0.05
    assert -0.011 < mover.gap(newcomer) < 0.2
