"""Rulings on a position, by the code that plays."""

from collections.abc import Callable, Mapping
from typing import Annotated, Literal

from pydantic import Field

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Answer, Document
from rulekeeper.engine.rules import TURN_ORDER
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.words import several
from rulekeeper.files.forms import AnyCase, Name, read_form
from rulekeeper.files.questions import BaseQuestion, needed, no, out_of_play
from rulekeeper.games.saga.abilities.grants import refitted
from rulekeeper.games.saga.combat.attacks import Attack
from rulekeeper.games.saga.combat.modifiers import (
    armor,
    attack_dice,
    attack_modifiers,
    defense_dice,
)
from rulekeeper.games.saga.combat.odds import damage_odds, kill_chance
from rulekeeper.games.saga.combat.resolve import guard_refusals
from rulekeeper.games.saga.files.forms import Count, Spot
from rulekeeper.games.saga.model.dice import counted, pooled, worded
from rulekeeper.games.saga.model.figures import AGGRESSIVE, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.move import move_refusals, span_from
from rulekeeper.games.saga.movement.route_options import leap_chance
from rulekeeper.games.saga.space.hindrance import company_for
from rulekeeper.games.saga.space.routes import Route, RouteFinder, route_finder
from rulekeeper.games.saga.space.sight import sight
from rulekeeper.games.saga.space.terrain import Span
from rulekeeper.games.saga.turns.gems import shortage
from rulekeeper.geometry.solids.shapes import Point


class QuestionForm(BaseQuestion):
    ask: Annotated[Literal["route", "sight", "attack", "leap", "jump"], AnyCase]
    to: Spot | None = None
    gems: Count = 1
    guard: Count = 0
    weapon: Name | None = None
    points: Count | None = None
    climb: float = Field(0, ge=0, le=1000)


def answer(world: World, question: Document) -> Answer:
    form = read_form(QuestionForm, question, ("question",))
    if refusal := out_of_play(form, world.figures, _absent):
        return refusal
    world = as_if_acting(world, world[form.figure])
    return _RULINGS[form.ask](world, world[form.figure], form)


def as_if_acting(world: World, figure: Figure) -> World:
    stance = AGGRESSIVE if figure.is_hero else ""
    return refitted(world.with_figures(replace(figure, ready=True, stance=stance)))


def _absent(figure: Figure) -> Reason | None:
    return None if figure.alive else TURN_ORDER.says(f"{figure.name} is not on the board.")


def _journey(world: World, figure: Figure, route: Route, to: Point) -> dict[str, object]:
    corners = dict.fromkeys(point[:2] for point in route_finder(world, figure).path(route, to)[1:])
    path = [corner for corner in corners if corner not in (figure.at, to)]
    return {"legal": True, "cost": route.cost, "path": [*path, to]}


def _route(world: World, figure: Figure, form: QuestionForm) -> Answer:
    walk, to = route_finder(world, figure), needed(form.to, "to")
    route = walk.route_to(to)
    if objections := move_refusals(world, figure) or route.objections:
        return no(objections)
    says = f"{figure.name} can move there for {several(route.cost, 'point')}."
    return Answer(says, _journey(world, figure, route, to), walk.terms(route))


def _jump(world: World, figure: Figure, form: QuestionForm) -> Answer:
    walk, to = route_finder(world, figure), needed(form.to, "to")
    route = walk.jump_to(to, form.climb)
    if objections := move_refusals(world, figure) or route.objections:
        return no(objections)
    dice = pooled(route.falls)
    harm = f"{worded(dice)} of damage" if dice else "no damage"
    says = f"{figure.name} can jump there for {several(route.cost, 'point')}, taking {harm}."
    facts = _journey(world, figure, route, to) | {"dice": counted(dice)}
    return Answer(says, facts, walk.terms(route))


def _run_up(walk: RouteFinder, to: Point, points: int) -> tuple[Route, Span]:
    """A leap, and the move to its take-off if the figure stands too far back."""
    span = span_from(walk, walk.start, walk.figure.at, to, points)
    if span.brink and (room := walk.terrain.room_at(span.brink)):
        start = walk.terrain.nearest_free(room, span.brink)
        if start and not (route := walk.route_to(start)).objections:
            return route, span_from(walk, room, start, to, points)
    return Route(0), span


def _leap(world: World, figure: Figure, form: QuestionForm) -> Answer:
    walk = route_finder(world, figure)
    points = walk.terrain.leap_points(0)[0] if form.points is None else form.points
    before, span = _run_up(walk, needed(form.to, "to"), points)
    if objections := move_refusals(world, figure) or span.objections:
        return no(objections)
    success, fall = leap_chance(world, span), span.fall.pool if span.fall else ()
    risk = "kills" if span.fatal else f"costs {worded(fall)} of damage" if fall else "does no harm"
    first = f"moves to the take-off for {several(before.cost, 'point')}, " if before.legs else ""
    rolls = f"{figure.name} {first}rolls {worded(span.dice)} and needs {span.needs}: {success:.1%}."
    facts = {
        "legal": True,
        "cost": before.cost + span.cost,
        "needs": span.needs,
        "success": success,
        "fall_dice": counted(fall),
        "fatal": span.fatal,
        "landing_dice": counted(span.landing.pool if span.landing else ()),
    }
    harms = (harm.reason for harm in (span.landing, span.fall) if harm)
    moving = walk.terms(before) if before.legs else ()
    return Answer(f"{rolls} A failure {risk}.", facts, (*moving, *span.terms, *harms))


def _sight(world: World, figure: Figure, form: QuestionForm) -> Answer:
    target = world[needed(form.target, "target")]
    view = sight(world, figure, target)
    says = f"{figure.name} {'sees' if view.visible else 'does not see'} {target.name}."
    share = {} if view.share is None else {"fraction": view.share}
    return Answer(says, {"visible": view.visible, **share}, (view.reason,))


def _attack(world: World, figure: Figure, form: QuestionForm) -> Answer:
    target, gems = world[needed(form.target, "target")], form.gems * figure.is_hero
    attack = Attack(figure.id, target.id, form.ranged, gems, form.weapon or "")
    objections = list(attack.objections(world))
    # A position says how many gems a hero has; whoever pays for another figure has enough.
    objections += shortage(world, target, form.guard * target.is_hero, "guard")
    if objections:
        return no(objections)
    blow = attack.blow(world)
    if form.guard and (barred := guard_refusals(world, blow)):
        return no(barred)
    ours, theirs = attack_dice(world, blow), defense_dice(world, blow, form.guard)
    terms = attack_modifiers(world, blow)
    damage = damage_odds(world, blow, form.guard, free_rerolls=False)
    facts = {
        "legal": True,
        "attack_dice": counted(pooled(ours)),
        "defense_dice": counted(pooled(theirs)),
        "hindrance": company_for(world, figure, "shot").hindrance * form.ranged,
        "damage": dict(damage),
        "kill": kill_chance(damage, target),
    }
    says = (
        f"{figure.name} rolls {worded(pooled(ours))}, and {target.name} {worded(pooled(theirs))}. "
        f"It wounds {1 - damage.get(0, 0):.1%} of the time, and kills {facts['kill']:.1%}."
    )
    attacking = (*attack.remarks(world), *(some.reason for some in ours), *terms)
    return Answer(says, facts, (*attacking, *armor(world, blow), *(some.reason for some in theirs)))


_RULINGS: Mapping[str, Callable[[World, Figure, QuestionForm], Answer]] = {
    "route": _route,
    "jump": _jump,
    "leap": _leap,
    "sight": _sight,
    "attack": _attack,
}
