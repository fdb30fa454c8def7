"""What is told at a glance agrees with what the full rules say."""

import random
from itertools import product

import pytest

from rulekeeper.bots import play_out
from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.data import replace
from rulekeeper.engine.match import Match
from rulekeeper.games.saga.combat import odds
from rulekeeper.games.saga.combat.attacks import Attack, attacks
from rulekeeper.games.saga.model.dice import COLORS
from rulekeeper.games.saga.space.flat_terrain import terrain_for
from rulekeeper.games.saga.tactics import harm
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.fights import attack_ideas
from rulekeeper.games.saga.tactics.ideas import best_first
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.values import likely_loss, target_of
from rulekeeper.games.saga.turns.menu import actors, commanded_by, deeds
from tests.games.saga.battle import BYSTANDER, battle, hero, unit


def crowded_worlds(rules):
    """Heroes are scattered over a small zone, next to that of an orc who is ready."""
    chance = random.Random(1)
    zones = [{"id": "a", "rect": [0, 0, 20, 20]}, {"id": "b", "rect": [20, 0, 7, 7]}]
    party = [hero(f"hero-{n}", (3, 3 + 4 * n)) for n in range(4)]
    start = battle(*party, unit(at=(17, 3)), zones=zones, rules=rules).world
    for _ in range(40):
        skills = chance.choice([(), (), ("reach",)])
        world = start.with_figures(replace(start["orc"], ready=True, skills=skills))
        for figure in world.heroes[: chance.randint(1, 4)]:
            world = world.moving(figure, (chance.uniform(21.5, 25.5), chance.uniform(1.5, 5.5)))
        yield world


def test_a_zone_has_room_just_when_a_free_spot_can_be_found():
    terrains = [terrain_for(world, world["orc"]) for world in crowded_worlds(["terrain-3d"])]
    roomy = [terrain.has_room("b") for terrain in terrains]
    assert roomy == [any(map(each.free_spot, each.rooms_in("b"))) for each in terrains]
    assert {*roomy} == {True, False}


@pytest.mark.parametrize("rules", [[], ["terrain-3d"]])
def test_the_tactician_weighs_every_melee_attack_that_is_allowed(rules):
    across = set()
    for world in crowded_worlds(rules):
        orc = world["orc"]
        weighed = best_first(attack_ideas(Prospects(Appraisal(world), orc)))
        allowed = {*attacks(world, orc)}
        assert {advice.action for advice in weighed} == allowed
        across.add((orc.skills, any(world[each.target].zone == "b" for each in allowed)))
    assert across >= {((), False), ((), True), (("reach",), True)}


def test_whoever_is_no_actor_has_no_deed():
    match, left_out = Match(load_scenario("serpent-stair"), 1), 0
    play_out(match, {}, 80)
    for entry, role in product(match.entries[::4], match.roles()):
        world = entry.state.world
        for figure in {*commanded_by(world, role)} - {*actors(world, role)}:
            assert not deeds(world, figure)
            left_out += 1
    assert left_out > 50


def test_totals_that_beat_their_armor_by_as_much_share_their_odds():
    worlds = [battle(hero(), unit(armor=armor, life=3)).world for armor in (0, 1, 3)]

    def spread(world, total, guard):
        blow = Attack("ana", "orc", gems=1).blow(world)
        return odds.damage_odds(world, blow, guard, total=total)

    cases = list(product(worlds, range(6), range(2)))
    for case, shared in zip(cases, [spread(*case) for case in cases], strict=True):
        odds.forget()
        assert spread(*case) == shared


def test_triggers_that_are_too_much_work_leave_the_odds_of_the_dice(monkeypatch):
    def outcomes(**keys):
        orc = unit(life=5, armor=1, armor_dice=["yellow"])
        world = battle(hero(), orc, BYSTANDER, **keys).world
        blow, target = Attack("ana", "orc", gems=1).blow(world), target_of(world.plot, world["orc"])
        weighed = harm.Harm(world, blow, target, guard=1)
        found = [*map(weighed.with_gems, (1, 3)), *map(weighed.guarded, (4, 4, 7), (0, 2, 1))]
        return [number for outcome in found for number in outcome]

    cruel = {"triggers": [{"when": "hits", "then": [{"wound": 1, "who": "other"}]}]}
    abilities = {"cruel": cruel | {"carriers": ["ana"]}}
    plain = pytest.approx(outcomes())
    assert outcomes(abilities=abilities) != plain
    monkeypatch.setattr(harm, "BUDGET", 1)
    assert outcomes(abilities=abilities) == plain


def test_cover_never_adds_to_a_shot_and_certain_damage_is_valued_as_any_other():
    chance, world = random.Random(2), battle(hero(), unit()).world
    for _ in range(50):
        life, armor = chance.randint(1, 6), chance.randint(0, 3)
        target = replace(target_of(world.plot, world["orc"]), life=life, armor=armor)
        pool, cover = tuple(chance.choices(COLORS, k=3)), (chance.choice(COLORS),)
        assert likely_loss(target, pool, 0, cover) <= likely_loss(target, pool)
        assert all(target.loss_by(amount) == target.loss({amount: 1}) for amount in range(8))
