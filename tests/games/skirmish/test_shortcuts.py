"""What is skipped for speed's sake, against the rule in full."""

import random
from itertools import permutations

import pytest

from rulekeeper.engine.data import replace
from rulekeeper.games.skirmish.abilities import bindings
from rulekeeper.games.skirmish.abilities.needs import with_needs
from rulekeeper.games.skirmish.abilities.vocabulary import WORDS
from rulekeeper.games.skirmish.combat.attacks import Attack, attacks_of
from rulekeeper.games.skirmish.combat.modifiers import Blow
from rulekeeper.games.skirmish.files.catalog import bundled_kinds
from rulekeeper.games.skirmish.model.measures import TOUCH, inches
from rulekeeper.games.skirmish.model.outlines import footprint
from rulekeeper.games.skirmish.model.world import Activation
from rulekeeper.games.skirmish.movement.charge import charge_at, open_charges
from rulekeeper.games.skirmish.space.clearance import clearance
from rulekeeper.games.skirmish.space.sight import disc_of, lines_between, may_cross
from rulekeeper.games.skirmish.space.terrain import board_of
from rulekeeper.games.skirmish.tactics import blows
from rulekeeper.games.skirmish.turns import deployment, terrain_setup
from rulekeeper.geometry.plane.pivots import pivots_of
from rulekeeper.geometry.plane.regions import Region
from rulekeeper.own_rules.book import book_of
from tests.games.skirmish.battle import ana, blue, orc, red, world_of

SEEDS = range(6)
ABILITIES = [rule.id for rule in WORDS.bundled() if rule.kind == "ability" and not rule.grants]
ABILITIES = [name for name in ABILITIES if name not in WORDS.tags() or name == "invisible"]


def crowded(seed, **keys):
    """Half the tables keep to half inches and right angles, so that things touch and graze."""
    chance, step = random.Random(seed), 0.5 if seed % 2 else 0.0137

    def spot(*sides):
        return tuple(4 + step * chance.randrange(int(side / step)) for side in sides)

    kinds = [
        *chance.sample(sorted(bundled_kinds()), 5),
        "web",
        "stake-barrier",
        "hedgerow",
        "sacred-circle",
    ]
    pieces = [
        {"kind": k, "at": spot(20, 12), "turn": chance.randrange(4) * 180 * step} for k in kinds
    ]
    cards = [
        (red, blue)[n % 2](
            f"m{n}",
            2 + 2.5 * n,
            1,
            base=chance.choice([1, 1, 2]),
            traits=chance.choice([[], ["reach"], ["wild"]]),
            abilities=chance.sample(ABILITIES, 2 * (seed > 1)),
        )
        for n in range(12)
    ]
    world, terrain = world_of(*cards, **keys), world_of(*pieces, **keys).terrain
    figures = tuple(figure.moved(spot(18, 10)) for figure in world.figures)
    world = replace(world, terrain=terrain, figures=figures, round=1)
    return with_needs(world)


@pytest.mark.parametrize("seed", SEEDS)
def test_lines_that_are_plainly_open_cross_no_cover_and_no_web(seed):
    world, verdicts = crowded(seed), set()
    for one, other in permutations(world.figures, 2):
        is_open = not may_cross(board_of(world).cover_zones, disc_of(one), disc_of(other))
        lines = lines_between(world, one, other)
        crossed = [line for line in lines if line.through(lambda f: f.part.cover or f.part.hinders)]
        assert not (is_open and crossed)
        verdicts.add(is_open)
    assert verdicts == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_attacks_and_charges_on_offer_are_all_those_without_objections(seed):
    table = crowded(seed)
    for figure in table.figures:
        for bought in ((), ("any-target",)):
            world = replace(table, activation=Activation(figure.id, bought=bought))
            enemies = world.enemies(figure)
            attacks = [Attack(figure.id, f.id, ranged) for f in enemies for ranged in (False, True)]
            assert {*attacks_of(world, figure)} == {
                a for a in attacks if not any(a.objections(world))
            }
        charges = [charge_at(world, figure, enemy) for enemy in enemies]
        assert {*open_charges(world, figure)} == {
            c for c in charges if not any(c.objections(world))
        }


@pytest.mark.parametrize("seed", SEEDS[2:])
def test_no_rule_bears_on_a_model_under_a_word_that_is_passed_over(seed):
    rule = {"text": "All are slow.", "modifiers": [{"to": "speed", "add": -1}]}
    world = crowded(seed, house_rules={"mud": rule}, rules=["mud"])
    book = book_of(world.rules)
    for figure in world.figures:
        passed_over = book.words - bindings._words_for(world, figure)
        assert passed_over
        assert not [word for word in passed_over if book.concerning(world, word, figure)]


@pytest.mark.parametrize("ability", [rule.id for rule in WORDS.bundled() if rule.triggers])
def test_a_blow_is_worth_the_same_whether_or_not_the_attacker_is_left_out(ability, monkeypatch):
    world = world_of(ana(), orc(3, health=4))
    attacker, target = world.figures
    world = with_needs(world.with_figure(target := replace(target, abilities=(ability,))))
    quickly = blows.gains(world, Blow(attacker, target))
    attacking, struck, _ = blows._answering(world.rules)
    monkeypatch.setattr(blows, "_answering", lambda rules: (attacking, struck, struck))
    assert quickly == blows.gains(world, Blow(attacker, target))


@pytest.mark.parametrize("seed", SEEDS)
def test_pivots_need_only_the_walls_that_are_near(seed, monkeypatch):
    going = clearance(board_of(crowded(seed)), 0.5 + seed % 3 / 2)
    zones = [area.zone for area in going.planned]
    quickly = pivots_of(zones)
    monkeypatch.setattr(Region, "is_near", lambda *_: True)
    assert quickly == pivots_of(zones)


@pytest.mark.parametrize("seed", SEEDS)
def test_deploying_needs_only_the_terrain_that_is_near(seed):
    world = crowded(seed)
    world = replace(world, figures=tuple(replace(f, status="waiting") for f in world.figures))
    for side in ("red", "blue"):
        assert deployment.deployed(world, side).figures == deployment._drawn_up(world, side)


@pytest.mark.parametrize("seed", SEEDS)
def test_pieces_share_ground_just_when_their_footprints_do(seed):
    terrain = crowded(seed).terrain
    for one, other in permutations(terrain.pieces, 2):
        plots = (terrain_setup._plot_of(terrain.kind(p.kind), p) for p in (one, other))
        shared = footprint(one).intersection(footprint(other)).area > TOUCH
        assert terrain_setup._share_ground(*plots) == shared


def test_inches_are_given_to_the_hundredth_with_no_idle_zeros():
    lengths = 0, -0.001, 0.104, 6, 10.0, 100, 12.346
    assert [*map(inches, lengths)] == ['0"', '0"', '0.1"', '6"', '10"', '100"', '12.35"']
