"""Pointing at the ground: the route there, and the moves along it."""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.words import capital
from rulekeeper.games.skirmish.combat.attacks import open_attacks
from rulekeeper.games.skirmish.model.world import Figure, World, is_a_run, speed_of
from rulekeeper.games.skirmish.movement.move import Move, cannot_move, farthest, move_along
from rulekeeper.games.skirmish.movement.uncommanded import advances
from rulekeeper.games.skirmish.rulebook import PATHS
from rulekeeper.games.skirmish.scene.looking import features_at, terrain_rules
from rulekeeper.games.skirmish.scene.marks import cross, ring, rounded, route_art
from rulekeeper.games.skirmish.scene.selection import Actor, Plan
from rulekeeper.games.skirmish.space.path_cost import Trip, price
from rulekeeper.games.skirmish.space.routes import OVER_BUDGET, reach_of
from rulekeeper.games.skirmish.space.terrain import Feature, footing
from rulekeeper.games.skirmish.turns.command import moves_freely
from rulekeeper.games.skirmish.turns.deployment import standing_objections
from rulekeeper.geometry.plane.tracks import between
from rulekeeper.scene.parts import Choice, Preview, Sum
from rulekeeper.scene.svg import Point, Svg, join
from rulekeeper.scene.tokens import BAD

SNAP = 0.35
"""A base this near to contact, or to the way that needs no command, goes the rest of the way."""
NEVER_MIND = Choice("Never mind", ())
"""A second choice, so that a click which may have been meant otherwise is not played at once."""
_NUDGES = np.array(
    [
        (share / 8 * math.cos(step * math.tau / 16), share / 8 * math.sin(step * math.tau / 16))
        for share in range(9)
        for step in range(16 if share else 1)
    ]
)


def contact_near(world: World, figure: Figure, at: Point) -> tuple[Figure, Point] | None:
    """The enemy that a base put down here would all but touch, and the spot where it does."""
    enemy = min(world.enemies(figure), key=figure.moved(at).gap, default=None)
    if enemy is None or figure.moved(at).gap(enemy) > SNAP or at == enemy.at:
        return None
    spot = between(enemy.at, at, (figure.radius + enemy.radius) / math.dist(at, enemy.at))
    return None if any(standing_objections(world, figure.moved(spot))) else (enemy, spot)


def _room_near(world: World, figure: Figure, at: Point) -> Point:
    """The nearest spot where the base fits, so that a doorway takes no fine aim."""
    if any(feature.part.impassable for feature in features_at(world, at)):
        return at
    spots = np.array(at) + _NUDGES * figure.radius
    x, y = spots[reach_of(world, figure).can_stop(spots).argmax()].tolist()
    return x, y


def _on_the_advance(world: World, figure: Figure, at: Point) -> Trip | None:
    for plan in () if moves_freely(world, figure) else advances(world, figure):
        if plan.trip.path:
            way, spot = shapely.LineString(plan.trip.points), shapely.Point(at)
            if way.distance(spot) <= SNAP and (path := plan.trip.until(way.project(spot))):
                return price(world, figure, path)
    return None


def drawn(actor: Actor, trip: Trip) -> Svg:
    world, figure, _ = actor
    return route_art(
        figure, trip, trip.farthest(speed_of(world, figure)), farthest(world, figure, trip)
    )


def _rules_at(feature: Feature, moment: str) -> str:
    return " ".join(r.text for r in feature.lent if any(t.when == moment for t in r.triggers))


def warnings_of(actor: Actor, trip: Trip | None) -> list[str]:
    """The hazards on the way, and those that wait where it ends."""
    world, figure, _ = actor
    found = [hazard.reason.text for hazard in trip.hazards] if trip else []
    if reach_of(world, figure).over_budget:
        found.append(OVER_BUDGET)
    if not actor.is_active:
        fires = (f for f in footing(world, figure).on if "starts-on" in f.moments)
        found += [f"First, on {fire.name}: {_rules_at(fire, 'starts-on')}" for fire in fires]
    if trip and trip.path:
        there = footing(world, figure.moved(trip.end))
        found += [f"It would be exposed on {f.name}." for f in there.on if f.part.exposed]
        for moment, features in (("starts-on", there.on), ("is-knocked-down", there.touching)):
            waiting = (feature for feature in features if moment in feature.moments)
            found += [f"It would end at {f.name}. {_rules_at(f, moment)}" for f in waiting]
    return list(dict.fromkeys(found))


def _is_run(world: World, figure: Figure, trip: Trip) -> bool:
    return is_a_run(world, figure, trip.cost) and not world.activation_of(figure).attacks


def move_label(world: World, move: Move, where: str) -> str:
    figure = world.figure(move.figure)
    trip = price(world, figure, move.path)
    verb = "Run" if _is_run(world, figure, trip) else "Move"
    return f"{verb} {rounded(trip.cost)} {where}".strip()


def move_choice(actor: Actor, move: Move, where: str = "") -> Choice | None:
    """A button for a move, with any command point that it needs; None if it is not allowed."""
    world, figure, _ = actor
    plan, trip = actor.plan(move), price(world, figure, move.path)
    if plan.objections:
        return None
    runs = _is_run(world, figure, trip)
    risks = [f"risks {hazard.source.name}" for hazard in trip.hazards]
    notes = [actor.bill(plan), "no attack after a run" if runs else "", *dict.fromkeys(risks)]
    detail = "; ".join(filter(None, notes))
    return Choice(
        move_label(world, move, where),
        actor.decisions(*plan.actions),
        capital(detail),
        tone="warn" if trip.hazards else "plain",
    )


def part_way(actor: Actor, trip: Trip, where: str) -> list[Choice]:
    """Along a path as far as the model's speed, and as far as it can go."""
    world, figure, _ = actor
    moves = dict.fromkeys(
        move_along(world, figure, trip, most) for most in (speed_of(world, figure), None)
    )
    return [choice for move in moves if move and (choice := move_choice(actor, move, where))]


def move_preview(actor: Actor, at: Point, waypoints: tuple[Point, ...]) -> Preview:
    world, figure, _ = actor
    rules = terrain_rules(world, features_at(world, at))
    spot = _room_near(world, figure, at)
    trip = None if waypoints else _on_the_advance(world, figure, at)
    trip = trip or reach_of(world, figure).route_via(waypoints, spot)
    if trip is None or not trip.path:
        refusal = list(_why_not(world, figure, spot))
        overlay = join([ring(spot, figure.radius, BAD, dashed=True), cross(spot)])
        return Preview(f"{figure.name} cannot go there", (), refusal, sums=rules, overlay=overlay)
    move = Move(figure.id, trip.path)
    plan = actor.plan(move)
    card = Preview(
        f"{figure.name}: {rounded(trip.cost)}",
        sums=[Sum(f"Costs {rounded(trip.cost)}", trip.terms), *rules] if trip.tolls else rules,
        warnings=warnings_of(actor, trip),
        overlay=drawn(actor, trip),
    )
    if choice := move_choice(actor, move):
        choices = [choice, *_detour(actor, trip, waypoints)]
        return replace(card, choices=choices, lines=list(_prospects(actor, plan, trip)))
    choices = part_way(actor, trip, "that way")
    return replace(
        card,
        choices=[*choices, NEVER_MIND] if len(choices) == 1 else choices,
        objections=plan.objections,
        refused=actor.refused(move),
    )


def _why_not(world: World, figure: Figure, spot: Point) -> Iterator[Reason]:
    if reason := cannot_move(world, figure):
        yield reason
    elif found := list(standing_objections(world, figure.moved(spot))):
        yield from found
    elif reach_of(world, figure).over_budget:
        yield PATHS.says(OVER_BUDGET)
    else:
        yield PATHS.says("No route leads there that keeps off impassable terrain and enemies.")


def _detour(actor: Actor, trip: Trip, waypoints: tuple[Point, ...]) -> Iterator[Choice]:
    """The way round stakes that would strike."""
    world, figure, _ = actor
    if trip.is_risky and trip.hazards:
        safe = reach_of(world, figure, avoid_hazards=True).route_via(waypoints, trip.end)
        if safe and len(safe.hazards) < len(trip.hazards):
            choice = move_choice(actor, Move(figure.id, safe.path), "the safer way round")
            yield from [choice] if choice else []


def _prospects(actor: Actor, plan: Plan, trip: Trip) -> Iterator[str]:
    there = actor.figure.moved(trip.end)
    if not is_a_run(actor.world, there, trip.cost):
        world = plan.world.with_figure(there).with_activation(moved=True)
        names = dict.fromkeys(world.figure(a.target).name for a in open_attacks(world, there))
        if names:
            yield f"From there it can attack {' or '.join(names)}."
