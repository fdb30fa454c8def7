"""Charging."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from rulekeeper.engine.rules import hook, procedure
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Do, Play, Step
from rulekeeper.games.skirmish.combat.attacks import attack
from rulekeeper.games.skirmish.combat.modifiers import Blow, blow_objections
from rulekeeper.games.skirmish.model.measures import TOUCH, inches
from rulekeeper.games.skirmish.model.world import Figure, World, speed_of
from rulekeeper.games.skirmish.movement.move import cannot_move
from rulekeeper.games.skirmish.movement.walk import Walk
from rulekeeper.games.skirmish.rulebook import CHARGE
from rulekeeper.games.skirmish.space.cache import enemies_by_gap, per_moment, per_position
from rulekeeper.games.skirmish.space.path_cost import is_sound, price
from rulekeeper.games.skirmish.space.routes import may_avoid_hazards, reach_of
from rulekeeper.games.skirmish.space.sight import in_sight_by_gap
from rulekeeper.games.skirmish.space.terrain import board_of
from rulekeeper.geometry.plane.tracks import EPSILON, Point, polar

SHORTEST = 2.0
# A slanting charge is looked for at every 2 degrees of the target's near half, shortest first.
_SLANTS = np.radians(sorted((d for d in range(-90, 91, 2) if d), key=abs))


@hook
def charge_refusals(world: World, figure: Figure, target: Figure) -> Iterable[Reason]:
    """Why a model may not charge an enemy."""
    return ()


@hook
def on_charge(world: World, blow: Blow) -> Iterable[Step[World]]:
    """What happens when a charge makes contact, before its attack."""
    return ()


class Charge(Action[World], tag="skirmish.charge"):
    figure: str
    target: str
    to: Point

    def label(self, world: World) -> str:
        return f"Charge {world.figure(self.target).name}"

    def objections(self, world: World) -> Iterator[Reason]:
        figure, target = world.find(self.figure), world.find(self.target)
        if not (figure and target and figure.on_table and target.on_table and is_sound((self.to,))):
            yield NOT_ASKED
        elif reason := _cannot_charge(world, figure):
            yield reason
        elif target not in (nearest := charge_targets(world, figure)):
            names = " or ".join(enemy.name for enemy in nearest)
            who = f"that is {names}" if nearest else f"{figure.name} sees none"
            yield CHARGE.says(f"A charge goes at the nearest enemy in sight, and {who}.")
            yield from _out_of_range(world, figure, math.dist(figure.at, self.to))
        else:
            yield from charge_refusals(world, figure, target)
            yield from _line_objections(world, figure, target, self.to)

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        play.world = play.world.with_activation(moved=True, spent=True)
        play.then(
            Walk(figure.id, (figure.at, self.to), "charges"), Impact(self.figure, self.target)
        )


@procedure
def charge_distance(world: World, figure: Figure, enemy: Figure, avoid_hazards: bool) -> float:
    """How near an enemy counts as, in finding the nearest one to charge."""
    if (gap := figure.gap(enemy)) <= TOUCH or not avoid_hazards:
        return gap
    if price(world, figure, (_straight_at(world, figure, enemy),)).is_risky:
        return reach_of(world, figure, avoid_hazards=True).contact_cost(enemy)
    return gap


def _nearest_in_sight(world: World, figure: Figure, avoid_hazards: bool) -> list[Figure]:
    """Several, if they tie. No way to an enemy is shorter than the gap to it."""
    least, found = math.inf, []
    for gap, enemy in in_sight_by_gap(world, figure):
        if gap > least + TOUCH:
            break
        found.append((charge_distance(world, figure, enemy, avoid_hazards), enemy))
        least = min(least, found[-1][0])
    return [enemy for distance, enemy in found if distance <= least + EPSILON < math.inf]


@per_position
def charge_targets(world: World, figure: Figure) -> list[Figure]:
    """The nearest enemy in sight, and the nearest if the model treats hazards as impassable."""
    nearest = _nearest_in_sight(world, figure, False)
    if not (board_of(world).has_avoidables and may_avoid_hazards(world, figure)):
        return nearest
    return list(dict.fromkeys([*nearest, *_nearest_in_sight(world, figure, True)]))


def _cannot_charge(world: World, figure: Figure) -> Reason | None:
    if world.activation_of(figure).attacks:
        return CHARGE.says(f"A charge is a whole activation, and {figure.name} has attacked.")
    if not figure.model.melee.attacks:
        return CHARGE.says(f"{figure.name} has no melee attack.")
    return cannot_move(world, figure)


def _out_of_range(world: World, figure: Figure, length: float) -> list[Reason]:
    most = 2 * speed_of(world, figure)
    if SHORTEST - EPSILON <= length <= most + EPSILON:
        return []
    span = f"{inches(SHORTEST)} to {inches(most)}"
    return [CHARGE.says(f"A charge goes {span}, and this one is {inches(length)}.")]


def _line_objections(world: World, figure: Figure, target: Figure, to: Point) -> Iterator[Reason]:
    if figure.touches(target):
        yield CHARGE.says(f"{figure.name} already touches {target.name}.")
    elif not figure.moved(to).touches(target):
        yield CHARGE.says(f"A charge must end in contact with {target.name}.")
    elif too_long_or_short := _out_of_range(world, figure, math.dist(figure.at, to)):
        yield from too_long_or_short
    elif (trip := price(world, figure, (to,))).objections:
        yield from trip.objections
    elif trip.tolls:
        toll = trip.tolls[0].reason.text.lower()
        yield CHARGE.says(f"A charge may pay no toll, and this line has one: {toll}.")
    elif trip.is_risky and target not in _nearest_in_sight(world, figure, False):
        hazards = "hazards count as impassable, and this line crosses one"
        yield CHARGE.says(f"{target.name} is the nearest only while {hazards}.")


class Impact(Do[World], tag="skirmish.impact"):
    """The attack at the end of a charge, if the charger got there."""

    figure: str
    target: str
    announced: bool = False

    def run(self, play: Play[World]) -> None:
        world = play.world
        blow = Blow(world.figure(self.figure), world.figure(self.target), charging=True)
        arrived = blow.attacker.standing and not blow.attacker.routing and not blow.across_a_gap
        if not (arrived and blow.target.on_table):
            return
        if not self.announced and (steps := on_charge(world, blow)):
            play.then(*steps, Impact(self.figure, self.target, announced=True))
        elif not blow_objections(world, blow):
            play.world = world.with_activation(attacks=1)
            play.then(*attack(play.world, blow, "charges into"))


def charge_at(world: World, figure: Figure, target: Figure) -> Charge:
    """The shortest legal line to a target; if there is none, the direct one, for its objections."""
    spot = _charge_spot(world, figure, target) or _straight_at(world, figure, target)
    return Charge(figure.id, target.id, spot)


def _bearing(figure: Figure, target: Figure) -> float:
    return math.atan2(figure.at[1] - target.at[1], figure.at[0] - target.at[0])


def _straight_at(world: World, figure: Figure, target: Figure) -> Point:
    # A hair of gap still counts as contact, and may bring the line within its length.
    over = figure.gap(target) - 2 * speed_of(world, figure)
    hair = min(over, TOUCH) if 0 < over <= 2 * TOUCH else 0
    return polar(target.at, figure.radius + target.radius + hair, _bearing(figure, target))


@per_position
def _charge_spot(world: World, figure: Figure, target: Figure) -> Point | None:
    gap, most = figure.gap(target), 2 * speed_of(world, figure)
    if not TOUCH < gap <= most + 2 * TOUCH:
        return None
    direct = _straight_at(world, figure, target)
    if not any(_line_objections(world, figure, target, direct)):
        return direct
    angles = _bearing(figure, target) + _SLANTS
    spots = reach_of(world, figure).straight_runs(target, angles, (SHORTEST, float(most)))
    return next((to for to in spots if not any(_line_objections(world, figure, target, to))), None)


@per_moment
def open_charges(world: World, figure: Figure) -> Sequence[Charge]:
    if _cannot_charge(world, figure):
        return ()
    near, most = enemies_by_gap(world, figure), 2 * speed_of(world, figure) + TOUCH
    if not near or near[0][0] > most:
        return ()
    seen = in_sight_by_gap(world, figure)
    if not seen or seen[0][0] > most + TOUCH:
        return ()
    return [
        Charge(figure.id, target.id, spot)
        for target in charge_targets(world, figure)
        if (spot := _charge_spot(world, figure, target))
        and not charge_refusals.first(world, figure, target)
    ]
