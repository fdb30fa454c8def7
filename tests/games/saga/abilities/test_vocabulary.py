"""Each of the saga's words for own rules does what it says."""

import math

import pytest

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import house_rules
from rulekeeper.engine.rulings import whole_total
from rulekeeper.games.saga import hooks
from rulekeeper.games.saga.abilities.actions import UseAbility
from rulekeeper.games.saga.abilities.board_verbs import MOST_SPAWNED
from rulekeeper.games.saga.abilities.item_actions import Open, PickUp
from rulekeeper.games.saga.abilities.spells import Cast
from rulekeeper.games.saga.combat.attacks import Attack
from rulekeeper.games.saga.combat.modifiers import Blow, attack_modifiers
from rulekeeper.games.saga.combat.resolve import Guard
from rulekeeper.games.saga.combat.rolls import Reroll, throw
from rulekeeper.games.saga.game import GAME
from rulekeeper.games.saga.movement.move import Flight, Jump, Leap, Move
from rulekeeper.games.saga.referee.overrides import EditFigure
from rulekeeper.games.saga.turns.menu import EndTurn
from rulekeeper.games.saga.turns.overlord_turn import Activate
from tests.games.saga.battle import (
    BYSTANDER,
    ZONES,
    battle,
    block,
    cited,
    cost,
    hero,
    position,
    ruling,
    unit,
)
from tests.script import Script

HIT, USE = Attack("ana", "orc", gems=1), UseAbility("ana", "x", "x")
BOX = [{"id": "box", "at": [8, 8], "items": ["ledger"]}]
CHASM = {"solids": [block(0, 17, 7), block(24, 16, 7)], "rules": ["terrain-3d"]}
OGRE = unit(life=9)


def ana(*skills, **keys):
    return hero("ana", (5, 10), *skills, abilities=["x"], **keys)


def under(rule, *figures, **keys):
    return battle(*figures or (ana(), OGRE), abilities={"x": rule}, **keys)


def adding(to, add, **more):
    return {"modifiers": [{"to": to, "add": add} | more]}


def when(moment, *then, **more):
    return {"triggers": [{"when": moment, "then": list(then or [{"count": "n"}])} | more]}


def doing(*then, **more):
    return {"actions": [{"cost": "free", "then": list(then)} | more]}


def trapped(rule, *figures, **keys):
    zones = [ZONES[0], ZONES[1] | {"abilities": ["x"]}, ZONES[2]]
    return under(rule, *figures, zones=zones, **keys)


@pytest.mark.parametrize(
    ("play", "keys"),
    [
        (lambda fight: fight.act(Move("ana", (50, 10))), {}),
        (lambda fight: fight.act(Cast("ana", "mist-step", to=(30, 10))), {}),
        (
            lambda fight: fight.act(Jump("ana", (22, 10))).fix(0, 0),
            {"solids": [block(0, 20, 7)], "rules": ["terrain-3d"]},
        ),
        (lambda fight: fight.act(Leap("ana", (30, 10), 2)).fix(3), CHASM),
    ],
)
def test_a_zone_is_entered_on_the_way_and_by_any_means(play, keys):
    witch = hero("ana", (5, 10), "spell-caster", "leap", spells=["mist-step"])
    assert play(trapped(when("enters"), witch, BYSTANDER, **keys))["ana"].count("n") == 1


def test_a_reinforcement_enters_and_has_no_old_statuses():
    plot = {"events": [{"reinforce": 1, "zones": "b"}], "statuses": {"sick": adding("attack", -1)}}
    fight = trapped(when("enters"), hero(), unit(statuses=["sick"]), BYSTANDER, **plot)
    fight.act(HIT).fix(3, 2).act(Guard(0)).end_heroes_turn().act(Activate("event"))
    fight.act(fight.offers()[1])
    assert (fight["orc"].count("n"), fight["orc"].statuses) == (1, ())


def test_what_happens_on_the_way_may_end_a_move():
    fight = trapped(when("enters", {"give": "rooted"}), hero(), BYSTANDER)
    assert fight.act(Move("ana", (50, 10)))["ana"].zone == "b"
    fight = trapped(when("enters", {"attack": "me", "dice": "red"}), hero(), BYSTANDER)
    assert fight.act(Move("ana", (50, 10)))["ana"].zone == "b"
    fight.roll(2).act(Guard(0))
    assert (fight["ana"].zone, fight["ana"].life) == ("c", 8)


@pytest.mark.parametrize(
    ("moment", "condition", "play"),
    [
        ("casts", "spell == 'stone-skin'", lambda f: f.act(Cast("ana", "stone-skin"))),
        ("opens", "lock == 'box'", lambda f: f.act(Open("ana", "box", 2)).roll(2, 2)),
        ("receives", "item == 'sling'", lambda f: f.act(PickUp("ana", "sling"))),
        (
            "uses",
            "true",
            lambda f: f.act(UseAbility("ana", "drink-life-potion", "drink-life-potion")),
        ),
        ("is-activated", "true", lambda f: f),
        ("has-acted", "true", lambda f: f.end_heroes_turn()),
        ("phase-ends", "turn == 'overlord'", lambda f: f.end_heroes_turn().act(EndTurn())),
        ("moves", "amount == 2", lambda f: f.act(Move("ana", (30, 10)))),
        ("after-manipulation-roll", "roll == 1", lambda f: f.act(Open("ana", "box")).fix(1)),
        (
            "before-defense-roll",
            "true",
            lambda f: (
                f.end_heroes_turn()
                .act(Activate("orc"))
                .act(Attack("orc", "ana"))
                .fix(2, 2)
                .act(Guard(1))
            ),
        ),
    ],
)
def test_each_moment_comes_once(moment, condition, play):
    witch = ana("spell-caster", spells=["stone-skin"], items=["life-potion"], wounds=2)
    things = {"chests": BOX, "loose": [{"item": "sling", "at": [8, 14]}]}
    fight = under(when(moment, **{"if": condition}), witch, OGRE, **things)
    assert play(fight)["ana"].count("n") == 1


def test_a_failed_leap_may_be_rolled_again():
    rule = when("after-leap-roll", {"reroll": True}, **{"if": "not passed"})
    fight = under(rule, ana("leap"), BYSTANDER, **CHASM).act(Leap("ana", (30, 10), 2))
    assert fight.roll(0).fix(3)["ana"].at == (30, 10)


def test_a_rule_that_spawns_without_end_is_stopped_by_name_and_the_game_goes_on():
    swarm = {
        "each": {"side": "enemy"},
        "then": [{"spawn": "jackal", "number": 5, "zones": ["b", "c"]}],
    }
    fight = under({"title": "Swarm", "actions": [{"cost": "free", "then": [swarm] * 3}]})
    assert len(fight.act(USE).world.figures) == 2 + MOST_SPAWNED
    assert fight.log.count("The rule Swarm is stopped") == 1
    assert fight.act(HIT).dice


def test_a_leaper_lands_beside_a_figure_that_has_appeared_on_his_spot():
    world = battle(hero(), OGRE).world
    leaper, ogre = world.figures
    flight = throw(world, leaper.id, (), Flight(leaper.id, ogre.at, 0, 0))
    landed = Script.of_steps(world, flight).world[leaper.id]
    assert landed.zone == ogre.zone
    assert math.dist(landed.at, ogre.at) >= landed.disc[2] + ogre.disc[2] - 0.01


def test_an_event_may_set_off_a_scenario_s_rule():
    rule = when(
        "event", {"spawn": "jackal", "number": 2, "zones": "b"}, **{"if": "event == 'a howl'"}
    )
    fight = battle(
        hero(), OGRE, events=[{"name": "A howl"}], scenario_rules={"pack": rule}, first="overlord"
    )
    fight.act(Activate("event"))
    assert [figure.name for figure in fight.world.within("b")] == ["Jackal", "Jackal 2"]
    assert fight.world.river == ("orc", "event", "jackal")


def test_numbers():
    assert under(adding("movement", 2))["ana"].free_points == 4
    assert under(adding("recovery", 1), ana(fatigue=9), OGRE).gems("ana")[0] == 4
    assert not under(adding("exertion", 1)).refusal(Attack("ana", "orc", gems=6))
    assert under(adding("rerolls", 2)).act(HIT).waiting.free == ("any", "any")
    assert (
        under(adding("manipulation", 2), chests=BOX)
        .act(Open("ana", "box"))
        .roll(1)["ana"]
        .item("ledger")
    )
    leaper = under(adding("leap-dice", "yellow"), ana("leap"), BYSTANDER, **CHASM)
    assert leaper.act(Leap("ana", (30, 10), 2)).dice == ["red", "yellow"]
    place = position(ana(), OGRE, abilities={"x": adding("hindrance", 1)})
    assert (cost(place, (30, 10)), "x" in cited(ruling(place, "route", to=(30, 10)))) == (1, True)


def test_a_route_is_priced_afresh_when_a_rule_s_condition_changes():
    rule = adding("move-hindrance", 1, **{"if": "me.reserve < 10"})
    fight, leave = under(rule, overlord={"gems": 0}), Move("ana", (30, 10))
    assert leave.route(fight.world).cost == 2
    assert leave.route(fight.act(HIT).fix(0, 0).world).cost == 1


@pytest.mark.parametrize(
    ("what", "deed"),
    [
        ("moving", Move("ana", (30, 10))),
        ("casting", Cast("ana", "stone-skin")),
        ("manipulating", Open("ana", "box")),
        ("attacking", HIT),
    ],
)
def test_what_is_forbidden_is_refused_and_not_offered(what, deed):
    witch = ana("spell-caster", spells=["stone-skin"])
    fight = under({"forbids": [{"what": what}]}, witch, OGRE, chests=BOX)
    assert fight.refusal(deed) == ["x"]
    assert type(deed) not in map(type, fight.offers())


def test_guarding_and_rerolling_may_be_forbidden():
    fight = under({"forbids": [{"what": "guarding"}, {"what": "rerolling"}]})
    assert fight.act(HIT).roll(0, 0).refusal(Reroll("red", 0))
    fight.end_heroes_turn().act(Activate("orc")).act(Attack("orc", "ana")).fix(2, 1)
    assert fight["ana"].life == 7


def test_a_granted_skill_comes_and_goes_with_its_zone():
    fight = trapped(
        {"grants": ["climb"]},
        hero(move=5),
        unit(at=None),
        solids=[block(40, 20, 6)],
        goals=[{"survive": 3}],
    )
    assert fight.refusal(Move("ana", (50, 10)))
    assert "climb" not in fight.act(Move("ana", (30, 10))).act(Move("ana", (50, 10)))["ana"].skills


def test_an_ability_may_be_listed_as_a_skill_and_be_lost_under_a_load():
    keys = {"items": ["maul"], "skills_lost_at": {"x": 4}}
    assert under(adding("movement", 2), hero("ana", (5, 10), "x"), OGRE)["ana"].pace == 4
    assert under(adding("movement", 2), hero("ana", (5, 10), "x", **keys), OGRE)["ana"].pace == 2


def test_a_skill_given_by_hand_works_though_the_scenario_had_no_need_of_it():
    fight = battle(hero(), OGRE).act(EditFigure("orc", skills="horror"))
    assert "horror" in fight.refusal(Attack("ana", "orc", gems=3))


@pytest.mark.parametrize(("face", "life"), [(2, 10), (1, 9)])
def test_a_test_is_rolled_with_the_saga_s_dice(face, life):
    test = {"test": 2, "then": [{"count": "n", "add": "roll"}], "else": [{"wound": 1}]}
    fight = under(doing(test)).act(USE).fix(face)
    assert (fight["ana"].life, fight["ana"].count("n")) == (life, face * (face == 2))


def test_verbs_for_things_and_locks():
    assert under(doing({"gain": "sling"})).act(USE)["ana"].item("sling")
    fight = under(
        doing({"drop": "sling"}, {"discard": "dagger"}), ana(items=["sling", "dagger"]), OGRE
    )
    assert ([x.item.id for x in fight.act(USE).world.loose], len(fight["ana"].items)) == (
        ["sling"],
        1,
    )
    assert under(doing({"open": "box"}), chests=BOX).act(USE).world.loose[0].item.id == "ledger"
    door = [{"id": "gate", "kind": "door", "between": ["a", "b"], "open": True}]
    assert under(doing({"lock": "gate"}), borders=door).act(USE).refusal(Move("ana", (30, 10))) == [
        "borders"
    ]


def test_an_action_may_be_aimed_at_a_place():
    fight = under(doing({"teleport": "me"}, aim="place", range=1))
    assert fight.refusal(UseAbility("ana", "x", "x", to=(50, 10))) == ["x"]
    assert fight.act(UseAbility("ana", "x", "x", to=(30, 10)))["ana"].at == (30, 10)


def test_a_rule_may_turn_a_dying_figure_into_another():
    rule = when("would-die", {"prevent": True}, {"become": "demon"})
    fight = under(
        rule, hero(), unit(abilities=["x"]), goals=[{"kill": "orc"}], overlord={"gems": 0}
    )
    fight.act(HIT).fix(3, 2)
    assert (fight["orc"].alive, fight["demon"].life, fight.state.ending) == (False, 7, None)


def test_secret_skills_spells_and_what_they_bring_stay_secret():
    spell = {"cost": "spell", "spend": 1, "then": [{"spawn": "demon"}, {"gain": "jade-idol"}]}
    rules = {
        "summoning": {"secret": True, "actions": [spell]},
        "guile": {"secret": True} | adding("attack", 1),
    }
    mage = unit("orc", (30, 10), "spell-caster", "guile", spells=["summoning"])
    fight = battle(hero(), mage, abilities=rules, first="overlord").act(Activate("orc"))
    assert Cast("orc", "summoning") in fight.offers()
    seen = str(GAME.known_to(fight.state, "heroes")).lower()
    assert [word for word in ("summoning", "guile", "demon", "jade") if word in seen] == []


def test_an_item_s_rule_is_known_to_the_heroes_until_it_has_run_its_course():
    options = [{"title": "Rest", "then": [{"heal": 1}]}, {"title": "Wait"}]
    rules = {"x": doing({"discard": "flask"}, {"choose": options})}
    fight = battle(
        hero(items=["flask"], wounds=2),
        OGRE,
        items={"flask": {"abilities": ["x"]}},
        abilities=rules,
    )
    view = GAME.known_to(fight.act(USE).state, "heroes")
    assert fight.act(GAME.advise(view, "ana")[0].action)["ana"].life == 9


def test_a_secret_rule_may_give_a_hero_a_free_attack():
    rule = {"secret": True} | when("enters", {"strike": "ranged"})
    fight = trapped(rule, hero(), OGRE, BYSTANDER).act(Move("ana", (30, 10)))
    view = GAME.known_to(fight.state, "heroes")
    assert fight.act(GAME.advise(view, "ana")[0].action).dice == ["orange", "orange"]


class Teach(hooks.Do, tag="test.saga.teach"):
    def run(self, play):
        taught = hooks.replace(play.world["orc"], skills=("counterattack",))
        play.world = play.world.with_figures(taught)


def test_a_plugin_may_give_a_skill_that_is_data():
    rule = hooks.HouseRule(game="saga", id="teaching", title="Teaching", summary="", text="")
    try:
        rule.adds(hooks.game_starts)(lambda world: [Teach()])
        assert battle(hero(), OGRE, rules=["teaching"]).act(HIT).fix(0, 0).dice == ["red"]
    finally:
        del house_rules("saga")["teaching"]


@pytest.mark.parametrize(
    ("condition", "change"),
    [
        ("round > 1", lambda world: world.with_turn(round=2)),
        ("count('alarm') > 0", lambda world: world.counted("alarm", 1)),
        ("me.friends(0) > 0", lambda world: world.moving(world["bo"], (5, 16))),
        ("other.life < 5", lambda world: world.with_figures(replace(world["orc"], damage=1))),
    ],
)
def test_a_modifier_follows_all_that_its_condition_reads(condition, change):
    keen = {"modifiers": [{"to": "attack", "add": 2, "if": condition}]}
    figures = hero(abilities=["keen"]), hero("bo", (50, 10)), unit(life=5)
    world = battle(*figures, abilities={"keen": keen}).world
    blow = Blow("ana", "orc", "melee", dice=("red",))
    assert [whole_total(attack_modifiers(w, blow)) for w in (world, change(world))] == [0, 2]
