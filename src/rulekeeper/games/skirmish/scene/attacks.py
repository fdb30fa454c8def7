"""Pointing at an enemy: every way to attack it, side by side, with the odds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Action
from rulekeeper.games.skirmish.combat.attacks import Attack, to_hit
from rulekeeper.games.skirmish.combat.modifiers import Blow, armor_terms, attack_terms
from rulekeeper.games.skirmish.combat.rolls import succeeds
from rulekeeper.games.skirmish.model.world import Figure, World, melee_attacks, speed_of
from rulekeeper.games.skirmish.movement.charge import Charge, charge_at
from rulekeeper.games.skirmish.movement.move import Move, cannot_move, move_along
from rulekeeper.games.skirmish.rulebook import ACTIVATION, MELEE, SHOOTING
from rulekeeper.games.skirmish.scene.abilities import uses_on
from rulekeeper.games.skirmish.scene.looking import card_lines
from rulekeeper.games.skirmish.scene.marks import ring, rounded, sight_art
from rulekeeper.games.skirmish.scene.moves import (
    NEVER_MIND,
    drawn,
    move_choice,
    part_way,
    warnings_of,
)
from rulekeeper.games.skirmish.scene.selection import HIT, Actor, Plan
from rulekeeper.games.skirmish.space.path_cost import Trip, price
from rulekeeper.games.skirmish.space.routes import reach_of
from rulekeeper.games.skirmish.space.sight import Sight, sight
from rulekeeper.games.skirmish.turns.command import Spend
from rulekeeper.memo import memo
from rulekeeper.scene.parts import Bar, Chart, Choice, Preview, Sum, Tone
from rulekeeper.scene.presenter import within_budget
from rulekeeper.scene.svg import Point, join
from rulekeeper.scene.tokens import BAD, ROUTE

_FATES: dict[str, Tone] = {
    "Wounded": "plain",
    "Routs": "warn",
    "Knocked down": "warn",
    "Destroyed": "good",
}


class Way(NamedTuple):
    """One way of attacking."""

    label: str
    actions: tuple[Action[World], ...]


@memo(64)
def aim_preview(
    actor: Actor, target: Figure, waypoints: tuple[Point, ...] = (), spot: Point | None = None
) -> Preview:
    """`spot` is where the player wants the bases to touch, when pointing beside the enemy."""
    world, figure, _ = actor
    trip = _approach(actor, target, waypoints, spot)
    plans = {way: actor.plan(*way.actions) for way in _ways(actor, target, trip, spot)}
    legal = {way: plan for way, plan in plans.items() if not plan.objections}
    choices = [_choice(actor, target, way.label, plan) for way, plan in legal.items()]
    choices += _urged(actor, target, next(iter(legal))) if legal else []
    moves = _closing(actor, target, trip) if trip and (spot or not legal) else []
    uses = [] if spot else uses_on(actor, target)
    is_lone = len(moves) + len(uses) == 1 and not (legal or spot)
    choices += [*uses, *moves, *[NEVER_MIND] * is_lone]
    walked = _walked(actor, list(legal.values())) or (trip if moves else None)
    # Sight is shown from where the first attack on offer would be made.
    shooter = next((_blow(plan, figure.id, target).attacker for plan in legal.values()), figure)
    seen = None if shooter.touches(target) else sight(world, shooter, target)
    refusals = [r for way in plans for r in _refusal(actor, target, way, plans[way], trip)]
    overlay = [
        sight_art(seen, shooter.at) if seen else "",
        drawn(actor, walked) if walked else "",
        ring(target.at, target.radius + 0.12, ROUTE if legal else BAD),
    ]
    health = f"Health {target.health} of {target.model.health}."
    away = "" if figure.touches(target) else f", {rounded(figure.gap(target))} away"
    return Preview(
        f"{target.name}{away}",
        choices,
        [] if legal else refusals,
        None if legal else actor.refused(next(iter(plans)).actions[-1]),
        [*_verdicts(seen), *([Sum("Ruled out", refusals)] if legal and refusals else [])],
        lines=[" ".join([health, *card_lines(world, target)])],
        warnings=warnings_of(actor, walked),
        overlay=join(overlay),
    )


def _approach(
    actor: Actor, target: Figure, waypoints: tuple[Point, ...], spot: Point | None
) -> Trip | None:
    """The whole way into contact."""
    world, figure, _ = actor
    if cannot_move(world, figure):
        return None
    if waypoints and spot is None:
        last = reach_of(world, figure.moved(waypoints[-1])).contact(target)
        spot = last.end if last else None
    reach = reach_of(world, figure)
    trip = reach.route_via(waypoints, spot) if spot else reach.contact(target)
    return trip if trip and trip.path else None


def _ways(actor: Actor, target: Figure, trip: Trip | None, spot: Point | None) -> Iterator[Way]:
    """The ways that are worth a button, or worth a reason why not."""
    world, figure, _ = actor
    blow, shot = Attack(figure.id, target.id), Attack(figure.id, target.id, ranged=True)
    done = world.activation_of(figure)
    shoots = figure.model.ranged and not figure.touches(target) and spot is None
    strikes_now = spot is None and not any(blow.objections(world))
    if shoots:
        yield Way("Shoot", (shot,))
    if strikes_now:
        if not done.moved and not done.shot and melee_attacks(world, figure) - done.attacks > 1:
            yield Way("Stand and make all attacks", (replace(blow, all_out=True),))
        yield Way("Cleave" if done.cleave == "earned" else "Attack", (blow,))
    elif trip is None or done.attacks:
        yield from [] if shoots else [Way("Attack", (blow,))]
    else:
        charge = Charge(figure.id, target.id, spot) if spot else charge_at(world, figure, target)
        yield Way("Charge", (charge,))
        if move := move_along(world, figure, trip, speed_of(world, figure)):
            cost = rounded(price(world, figure, move.path).cost)
            if actor.plan(move, blow).objections and shoots and actor.plan(shot).objections:
                yield Way(f"Move {cost} and shoot", (move, shot))
            else:
                yield Way(f"Move {cost} and attack", (move, blow))


def _refusal(
    actor: Actor, target: Figure, way: Way, plan: Plan, trip: Trip | None
) -> Sequence[Reason]:
    """Why a way is closed, in as few words as will do."""
    world, figure, _ = actor
    if not plan.objections:
        return []
    is_far = figure.gap(target) > 2 * speed_of(world, figure)
    if is_far and way.label == "Charge":
        return plan.objections[-1:]
    if figure.model.ranged and is_far and way.label != "Shoot":
        return []
    if trip and len(way.actions) > 1 and plan.objections[0].rule in (MELEE.id, SHOOTING.id):
        cost, speed = rounded(trip.cost), rounded(speed_of(world, figure))
        return [ACTIVATION.says(f"Contact costs {cost}; a move of over {speed} leaves no attack.")]
    lines = sight(world, figure, target).reasons
    return [reason for reason in plan.objections if reason not in lines]


def _verdicts(seen: Sight | None) -> Iterator[Sum]:
    """On the sight lines, unless all are plainly clear."""
    if seen and (seen.hidden or any(line.blocker is not None or line.depth for line in seen.lines)):
        reasons, blocker = seen.reasons, seen.lines[0].blocker
        if blocker and not seen.hidden and all(line.blocker == blocker for line in seen.lines):
            reasons = [replace(reasons[0], text=f"All three lines are blocked by {blocker.name}.")]
        yield Sum("In sight" if seen.visible else "Out of sight", reasons)


def _closing(actor: Actor, target: Figure, trip: Trip) -> list[Choice]:
    """Moves with no attack."""
    contact = move_choice(actor, Move(actor.figure.id, trip.path), "into contact")
    return [contact] if contact else part_way(actor, trip, f"toward {target.name}")


def _walked(actor: Actor, plans: Sequence[Plan]) -> Trip | None:
    """The route of the first plan that has one."""
    for action in (action for plan in plans for action in plan.actions):
        if isinstance(action, Move | Charge):
            path = action.path if isinstance(action, Move) else (action.to,)
            return price(actor.world, actor.figure, path)
    return None


def _blow(plan: Plan, figure: str, target: Figure) -> Blow:
    last = plan.actions[-1]
    if isinstance(last, Charge):
        return Blow(plan.world.figure(figure).moved(last.to), target, charging=True)
    assert isinstance(last, Attack)
    return last.blow(plan.world)


def _needs(world: World, blow: Blow) -> str:
    roll = to_hit(world, blow)
    least = next(face for face in range(1, 21) if succeeds(face, roll.bonus, roll.armor))
    return f"Needs {least}{'+' if least < 20 else ''}, deals {roll.damage}"


def _choice(actor: Actor, target: Figure, label: str, plan: Plan) -> Choice:
    world, blow = plan.world, _blow(plan, actor.figure.id, target)
    roll = to_hit(world, blow)
    remarks = [roll.sure_critical] if roll.sure_critical else []
    remarks += [reason for reason in roll.reasons if reason.value is None]
    return Choice(
        label,
        actor.decisions(*plan.actions),
        ". ".join(filter(None, [_needs(world, blow), actor.bill(plan)])),
        [
            Sum(f"Rolls d20{roll.bonus:+}", [*attack_terms(world, blow), *remarks]),
            Sum(f"Against armor {roll.armor}", list(armor_terms(world, blow))),
        ],
        within_budget(lambda: [_chart(actor, target, plan)]),
        tone="good",
        needs=_needs(world, blow),
    )


def _urged(actor: Actor, target: Figure, way: Way) -> list[Choice]:
    """The first way again, with command points spent on the roll."""
    plan = actor.plan(Spend(actor.figure.id, "attack"), *way.actions)
    if plan.objections:
        return []
    detail = f"{_needs(plan.world, _blow(plan, actor.figure.id, target))}. {actor.bill(plan)}"
    return [Choice(f"{way.label} at +2", actor.decisions(*plan.actions), detail, tone="magic")]


def _chart(actor: Actor, target: Figure, plan: Plan) -> Chart:
    name, found = actor.figure.id, actor.odds(plan)
    fates = found.spread(lambda after: _fate(target, after.figure(target.id)))
    bars = [Bar("Hits", found.noted(HIT))]
    bars += [Bar(fate, fates[fate], tone) for fate, tone in _FATES.items() if fate in fates]
    if falls := found.chance(lambda after: not after.figure(name).standing):
        bars.append(Bar("Yours falls", falls, "bad"))
    return Chart("Odds", bars)


def _fate(before: Figure, after: Figure) -> str:
    if after.lost:
        return "Destroyed"
    if after.down and not before.down:
        return "Knocked down"
    if after.routing and not before.routing:
        return "Routs"
    return "Wounded" if after.health < before.health else ""
