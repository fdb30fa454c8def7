"""One attack: whether it may be made, its bonus, and the armor that it must beat."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulekeeper.engine.data import Data
from rulekeeper.engine.rules import hook, procedure
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.skirmish.model.measures import LARGEST_BASE, TOUCH, inches
from rulekeeper.games.skirmish.model.world import (
    DamageKind,
    Figure,
    Weapon,
    World,
    counts_as,
    granted_by,
    may_grant,
    range_of,
)
from rulekeeper.games.skirmish.rulebook import (
    ATTACK,
    CHARGE,
    COMMAND,
    COVER,
    DAMAGE,
    ELEVATION,
    MELEE,
    SHOOTING,
    TARGETS,
)
from rulekeeper.games.skirmish.space.cache import enemies_by_gap
from rulekeeper.games.skirmish.space.sight import (
    disc_of,
    in_sight_by_gap,
    lines_between,
    lines_joining,
    may_cross,
    sees,
    sight,
)
from rulekeeper.games.skirmish.space.terrain import (
    Board,
    Feature,
    Footing,
    board_of,
    footing,
    footing_at,
)
from rulekeeper.geometry.plane.tracks import EPSILON, Disc
from rulekeeper.memo import memo

REACH = 1.0
EXPOSED = -2
URGED = CHARGING = 2


class Attempt(Data, tag="skirmish.attempt"):
    """What rules are told of an attack, besides who makes it at whom."""

    ranged: bool = False
    charging: bool = False
    free: bool = False
    critical: bool = False
    """Known only once it has hit."""
    kind: DamageKind = "plain"


class Blow(NamedTuple):
    """An attack being weighed. Either figure may be imagined somewhere else than it is."""

    attacker: Figure
    target: Figure
    ranged: bool = False
    charging: bool = False
    free: bool = False
    other_weapon: Weapon | None = None
    """A rule's, such as a javelin, in place of the card's."""

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.ranged, self.charging, self.free, False, self.weapon.kind)

    @property
    def weapon(self) -> Weapon:
        model = self.attacker.model
        return self.other_weapon or (self.ranged and model.ranged) or model.melee

    @property
    def across_a_gap(self) -> bool:
        return not self.attacker.touches(self.target)


@hook
def blow_objections(world: World, blow: Blow) -> Iterator[Reason]:
    """What forbids an attack from where the two stand, whatever the attacker has already done."""
    attacker, target = blow.attacker, blow.target
    if target.side == attacker.side:
        yield ATTACK.says(f"{target.name} is not an enemy.")
    elif blow.ranged:
        yield from _shot_objections(world, attacker, target)
    elif blow.across_a_gap:
        away = f"{target.name} is {inches(attacker.gap(target))} away"
        if not counts_as(world, attacker, "reach"):
            yield MELEE.says(f"{away}, and melee needs base contact.")
        elif attacker.gap(target) > REACH + EPSILON:
            yield MELEE.says(f"{away}, and reach goes only {inches(REACH)}.")
        elif not sees(world, attacker, target):
            yield MELEE.says(f"{attacker.name} needs sight to attack across a gap.")
            yield from sight(world, attacker, target).reasons


def _shot_objections(world: World, attacker: Figure, target: Figure) -> Iterator[Reason]:
    gap = attacker.gap(target)
    if attacker.model.ranged is None:
        yield SHOOTING.says(f"{attacker.name} has no ranged attack.")
    elif foes := engaging(world, attacker):
        yield SHOOTING.says(f"{attacker.name} cannot shoot while touching {foes[0].name}.")
    elif gap > range_of(world, attacker) + EPSILON:
        far = f"{target.name} is {inches(gap)} away"
        yield SHOOTING.says(f"{far}, and the range is {inches(range_of(world, attacker))}.")
    elif (gap, target) not in (seen := in_sight_by_gap(world, attacker)) and not sees(
        world, attacker, target
    ):
        yield SHOOTING.says(f"{attacker.name} cannot see {target.name}.")
        yield from sight(world, attacker, target).reasons
    elif gap > farthest_mark(world, attacker, seen):
        yield TARGETS.says(f"{seen[0][1].name} and {seen[1][1].name} are in sight, and nearer.")


def farthest_mark(world: World, attacker: Figure, seen: list[tuple[float, Figure]]) -> float:
    """The gap past which two of the enemies in sight are nearer, if that matters."""
    if len(seen) < 2 or "any-target" in world.activation_of(attacker).bought:
        return math.inf
    return seen[1][0] + EPSILON


def engaging(world: World, figure: Figure) -> list[Figure]:
    """The standing enemies that touch a model."""
    near = enemies_by_gap(world, figure)
    if not near or near[0][0] > TOUCH:
        return []
    foes = [f for gap, f in near if gap <= TOUCH and f.status == "standing"]
    return sorted(foes, key=world.figures.index) if len(foes) > 1 else foes


@hook
def attack_terms(world: World, blow: Blow) -> Iterable[Reason]:
    """The terms of the bonus that is added to the d20."""
    attacker, target, ranged, charging, _, _ = blow
    terms = [ATTACK.term(blow.weapon.attack, "Ranged attack" if ranged else "Melee attack")]
    if charging:
        terms.append(CHARGE.term(CHARGING, "Charging"))
    if "attack" in world.activation_of(attacker).bought:
        terms.append(COMMAND.term(URGED, "Urged on by a commander"))
    if friends := _friends_touching(world, attacker, target):
        if ranged and (steady := [f for f in friends if f.standing]):
            terms.append(SHOOTING.term(-4, f"The target touches {steady[0].name}, a friend"))
        if not ranged and len(friends) + (not blow.across_a_gap) >= 3:
            terms.append(MELEE.term(2, "Three or more touch the target"))
    if (here := footing(world, attacker)).touching:
        terms += _ground_terms(here, footing(world, target))
    if (board := board_of(world)).has_webs and blow.across_a_gap:
        terms += _web_terms(world, board, blow)
    return terms


def _friends_touching(world: World, attacker: Figure, target: Figure) -> list[Figure]:
    """Standing or down."""
    friends, side, at = [], attacker.side, target.at
    for f in world.figures:
        is_near = f.side == side and math.dist(at, f.at) <= LARGEST_BASE + 2 * TOUCH
        if is_near and f.id not in (attacker.id, target.id) and f.on_table and f.touches(target):
            friends.append(f)
    return friends


def _ground_terms(here: Footing, there: Footing) -> Iterator[Reason]:
    yield from _exposure(here.on)
    rims = [f for f in here.touching if f.part.sight == "hollow" and f not in here.wholly_within]
    if here.level > there.level:
        yield ELEVATION.term(1, "Higher ground")
    elif rims and (rim := next((f for f in rims if f in there.wholly_within), None)):
        yield rim.kind.says(f"On the rim of {rim.name}", 1)


def _web_terms(world: World, board: Board, blow: Blow) -> Iterator[Reason]:
    if not may_cross(board.web_zones, disc_of(blow.attacker), disc_of(blow.target)):
        return
    line = lines_between(world, blow.attacker, blow.target)[0]
    webs = {s.feature.part.hinders: s.feature for s in line.through(lambda f: f.part.hinders)}
    for penalty, web in webs.items():
        depth = line.inches_of(lambda f, p=penalty: f.part.hinders == p)  # type: ignore[misc]
        if depth > EPSILON:
            yield web_penalty(world, blow, web, depth)


@procedure
def web_penalty(world: World, blow: Blow, web: Feature, depth: float) -> Reason:
    """The term for an attack whose center line runs through some inches of web."""
    text = f"Through {inches(depth)} of {web.name}"
    return web.kind.says(text, -web.part.hinders * whole_inches(depth))


def whole_inches(distance: float) -> int:
    return math.ceil(distance - EPSILON)


def _exposure(on: tuple[Feature, ...]) -> list[Reason]:
    """A model is exposed once, however many walls it is on."""
    return [f.kind.says(f"Exposed on {f.name}", EXPOSED) for f in on if f.part.exposed][:1]


def own_armor(world: World, target: Figure, *, melee: bool) -> list[Reason]:
    """The terms of a model's armor that hold whoever attacks it."""
    terms = [ATTACK.term(target.model.armor, "Armor")]
    if melee and target.down:
        terms.append(DAMAGE.term(-4, "Knocked down"))
    if on := footing(world, target).on:
        terms += _exposure(on)
    return terms


@hook
def armor_terms(world: World, blow: Blow) -> Iterable[Reason]:
    """The terms of the armor that the roll must reach."""
    terms = own_armor(world, blow.target, melee=not blow.ranged)
    if feature := cover(world, blow.attacker, blow.target):
        terms += cover_terms(world, blow, feature)
    return terms


@hook
def cover_terms(world: World, blow: Blow, feature: Feature) -> Iterable[Reason]:
    """The terms of the armor that a target has from its cover."""
    return (COVER.term(4, f"Cover from {feature.name}"),)


@hook
def terrain_armor_terms(world: World, figure: Figure) -> Iterable[Reason]:
    """The terms of a model's armor against an attack by terrain."""
    return own_armor(world, figure, melee=True)


@hook
def damage_terms(world: World, blow: Blow) -> Iterable[Reason]:
    """Terms added to an attack's damage, before a critical hit doubles it."""
    return ()


@hook
def confirm_terms(world: World, blow: Blow) -> Iterable[Reason]:
    """Terms added to the roll that confirms a critical hit, besides those of the attack."""
    return ()


@hook
def critical_range_terms(world: World, blow: Blow) -> Iterable[Reason]:
    """How many faces below 20 can also be a critical hit, if they hit."""
    return ()


def cover(world: World, attacker: Figure, target: Figure) -> Feature | None:
    """What gives the target cover, if anything does."""
    if attacker.touches(target):
        return None
    return _cover(board_of(world), disc_of(attacker), disc_of(target))


@memo(256)
def _cover(board: Board, attacker: Disc, target: Disc) -> Feature | None:
    if not may_cross(board.cover_zones, attacker, target):
        return None
    lines = lines_joining(board, attacker, target)
    here = footing_at(board, attacker[:2], attacker[2])
    there = footing_at(board, target[:2], target[2])
    leaned_on = {f.piece for f in here.touching} - {f.piece for f in there.touching}

    def covers(feature: Feature) -> bool:
        stood_on = feature.part.exposed and feature in there.on
        return feature.part.cover and feature.piece not in leaned_on and not stood_on

    for line in lines:
        if crossed := line.through(covers):
            return crossed[0].feature
    return None


def sure_critical(world: World, attacker: Figure) -> Reason | None:
    """Why a natural 20 needs no confirming roll, if it needs none."""
    if not may_grant(world.rules, "sure-criticals"):
        return None
    why = granted_by.first(world, attacker, "sure-criticals")
    return why and Reason(why.rule, f"{why.text}: a natural 20 needs no confirming.")
