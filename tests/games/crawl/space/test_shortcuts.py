"""The quick ways to an answer agree with the slow ones."""

import pytest

from rulekeeper.documents.scenarios import load_scenario
from rulekeeper.engine.data import replace
from rulekeeper.games.crawl.dungeon.reveal import lay
from rulekeeper.games.crawl.hooks import to_hit
from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.movement.leap import Leap
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.space.routes import one_step, reach
from rulekeeper.games.crawl.turns.menu import refusals
from rulekeeper.games.crawl.turns.standoff import can_attack
from rulekeeper.geometry.squares import squares_in
from tests.games.crawl.battle import battle, door, rooms

CLUTTER = "..X.... .bO..m. .OaO... ..Cn#.. ......."


@pytest.mark.parametrize("rules", ["", "diagonals heroic-leap pass-friends"])
@pytest.mark.parametrize("traits", [[], ["berserk"]])
def test_a_move_or_a_leap_is_refused_just_when_it_is_not_offered(rules, traits):
    game = battle(CLUTTER, rules, a={"traits": traits})
    tried = [kind("a", to) for kind in (Move, Leap) for to in squares_in((-1, -1, 9, 7))]
    allowed = {deed for deed in tried if not refusals(game.world, deed)}
    assert allowed == {offer for offer in game.offers() if isinstance(offer, Move | Leap)}


@pytest.mark.parametrize("rules", ["", "diagonals", "diagonals pass-friends"])
@pytest.mark.parametrize("traits", [[], ["large"]])
def test_one_step_ends_where_a_move_of_one_square_does(rules, traits):
    world = battle(
        "..X....O. .bO..m... .O....... ..Cn#.a.. .........", rules, a={"traits": traits}
    ).world
    movers = [replace(world.figure("a"), at=at) for at in squares_in((0, 0, 8, 4))]
    for mover in movers:
        there = world.with_figure(mover)
        assert one_step(there, mover) == reach(there, mover, 1, zones=False).ends


def test_sections_laid_together_lie_as_if_laid_one_by_one():
    world = load_scenario("the-whispering-court").start()[0].world
    world = replace(world.with_secrets(laid=()), board=Board(), chests=())
    indexes, one_by_one = range(len(world.secrets.plan.sections)), world
    for index in indexes:
        one_by_one = lay(one_by_one, index)
    assert lay(world, *indexes) == one_by_one


def test_a_hook_takes_its_arguments_by_name_too():
    world = battle("am", m={"traits": ["berserk"]}).world
    hero, monster = world.figure("a"), world.figure("m")
    (term,) = to_hit(world, hero, weapon=hero.weapon, target=monster)
    assert term.value == -2


def test_a_remembered_route_does_not_outlast_the_position():
    world = battle("a.b..").world
    cleared = world.without("b")
    ends = [reach(w, w.figure("a"), 3).squares() for w in (world, cleared, world)]
    assert ends == [[(1, 0)], [(1, 0), (2, 0), (3, 0)], [(1, 0)]]


@pytest.mark.parametrize(("gap", "can"), [(4, True), (5, False)])
def test_a_large_monster_can_attack_as_far_as_its_move_and_its_reach(gap, can):
    ogre = {"traits": ["large"], "speed": 3, "weapon": "staff"}
    world = battle(f"m.{'.' * gap}a {'.' * (gap + 3)}", "reach", m=ogre).world
    assert can_attack(world, world.figure("m")) == can


@pytest.mark.parametrize("is_open", [True, False])
def test_an_archer_can_attack_through_a_door_only_if_it_is_open(is_open):
    archer, doors = {"ranged": "bow", "speed": 1}, [door(4, open=is_open)]
    sections = rooms(4, 4, r1={"known": True})
    world = battle("a......m", m=archer, doors=doors, sections=sections).world
    assert can_attack(world, world.figure("m")) == is_open
