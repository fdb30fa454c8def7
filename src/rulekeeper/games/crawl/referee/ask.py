"""Rulings on a position: the answers to `ask`."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal

from pydantic import Field

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Answer, Document
from rulekeeper.engine.rulings import Reason, whole_total
from rulekeeper.engine.steps import Step
from rulekeeper.engine.words import percent, several
from rulekeeper.files.forms import AnyCase, read_form
from rulekeeper.files.questions import BaseQuestion, needed, no, out_of_play
from rulekeeper.games.crawl.combat import odds
from rulekeeper.games.crawl.combat.melee import (
    Attack,
    attack_remarks,
    blow_count,
    first_attempt,
)
from rulekeeper.games.crawl.combat.modifiers import (
    dice_terms,
    needs_terms,
    strike_line,
    toughness_remarks,
)
from rulekeeper.games.crawl.combat.ranged import Shoot, missile_dice, shot_terms, shots_at
from rulekeeper.games.crawl.combat.rolls import Check
from rulekeeper.games.crawl.model.equipment import Attempt
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.leap import Leap, leap_purpose
from rulekeeper.games.crawl.movement.move import restraints
from rulekeeper.games.crawl.movement.run import run_roll
from rulekeeper.games.crawl.rulebook import MOVING, RUNNING, SIGHT, WOUNDS
from rulekeeper.games.crawl.space.routes import in_pit, reach, route_objections
from rulekeeper.games.crawl.space.sight import sight_objections
from rulekeeper.games.crawl.turns.actions import as_if_up, turn_of

_Coordinate = Annotated[int, Field(ge=-(10**18), le=10**18)]
"""A square far off the map gets a "no", so long as it can be drawn."""


class QuestionForm(BaseQuestion):
    ask: Annotated[Literal["route", "sight", "attack", "run", "leap"], AnyCase]
    to: tuple[_Coordinate, _Coordinate] | None = None


def _tests(world: World, steps: Iterable[Step[World]]) -> list[Reason]:
    return [step.remark(world) for step in steps if isinstance(step, Check)]


def _route(world: World, figure: Figure, form: QuestionForm) -> Answer:
    to = needed(form.to, "to")
    path = reach(world, figure, 0 if in_pit(world, figure) else -1, to).path(to)
    if path is None:
        return no(route_objections(world, figure, to))
    escape = odds.escape_chance(world, figure, to) if path else 1.0
    says = f"{figure.name} gets there in {several(len(path), 'step')}."
    if escape < 1:
        says += f" The chance of getting away is {percent(escape)}."
    facts = {"legal": True, "cost": len(path), "path": path, "escape": escape}
    held = _tests(world, restraints(world, figure, to)) if path else []
    return Answer(says, facts, [MOVING.term(len(path), "Steps, at 1 each"), *held])


def _sight(world: World, figure: Figure, form: QuestionForm) -> Answer:
    target = world.figure(needed(form.target, "target"))
    if target.id != figure.id and (found := sight_objections(world, figure, target.squares)):
        return no(found, "visible")
    reasons = [SIGHT.says("Nothing blocks the line between their centers.")]
    return Answer(f"{figure.name} sees {target.name}.", {"visible": True}, reasons)


def shot_at(world: World, figure: Figure, target: Figure) -> Shoot:
    """With the first of its weapons that can make the shot."""
    legal = (shot for shot in shots_at(figure, target.id) if not any(shot.objections(world)))
    return next(legal, Shoot(figure.id, target.id))


def _attack(world: World, figure: Figure, form: QuestionForm) -> Answer:
    target = world.figure(needed(form.target, "target"))
    action = shot_at(world, figure, target) if form.ranged else Attack(figure.id, target.id)
    if found := list(action.objections(world)):
        return no(found)
    remarks: list[Reason] = []
    if isinstance(action, Shoot) and (weapon := action.weapon(figure)):
        attempt, needs = Attempt(weapon, ranged=True), shot_terms(world, figure, target, weapon)
        dice, count, sweep = missile_dice(world, figure, target, weapon), 1, []
    else:
        attempt = first_attempt(world, figure, target)
        needs = needs_terms(world, figure, target, attempt)
        dice, count = dice_terms(world, figure, target, attempt), blow_count(world, figure, target)
        sweep = odds.carries(world, figure, target)
        if line := strike_line(world, figure, attempt.weapon, target):
            remarks.append(line.remark)
        remarks += attack_remarks(world, figure, target)
    remarks += [Reason(term.rule, f"{term.text}: {term.value:g} damage dice.") for term in dice]
    remarks += toughness_remarks(world, figure, target, attempt)
    first, kill = odds.first_blow(world, action), odds.kill_chance(world, action, target.id)
    facts = {
        "legal": True,
        "needs": whole_total(needs),
        "dice": whole_total(dice),
        "hit": first.hit,
        "hits_friend": first.hits_friend,
        "attacks": count,
        "sweep": sweep,
        "kill": kill,
    }
    says = (
        f"{figure.name} needs {facts['needs']} to hit {target.name} ({percent(first.hit)}), with "
        f"{facts['dice']} damage dice. The whole action takes {target.name} out {percent(kill)} "
        "of the time."
    )
    return Answer(says, facts, [*needs, *remarks])


def _run(world: World, figure: Figure, form: QuestionForm) -> Answer:
    more, speed = odds.run_odds(world, figure), turn_of(world).steps
    stumble, farthest = more.get(0, 0.0), speed + max(more)
    roll = run_roll(world, figure)
    rule = roll.why.rule if isinstance(roll, Check) else RUNNING.id
    reasons = [MOVING.term(speed, "The move"), Reason(rule, "The best roll to run", max(more))]
    says = f"{figure.name} stumbles {percent(stumble)} of the time, and goes {farthest} at most."
    return Answer(says, {"legal": True, "stumble": stumble, "farthest": farthest}, reasons)


def _leap(world: World, figure: Figure, form: QuestionForm) -> Answer:
    to = needed(form.to, "to")
    if found := list(Leap(figure.id, to).objections(world)):
        return no(found)
    success, fall = odds.leap_odds(world, figure, to)
    escape = odds.escape_chance(world, figure, to)
    test = Check(figure.id, "speed", leap_purpose(world))
    says = f"{figure.name} makes it {percent(success)} of the time, and falls {percent(fall)}."
    facts = {"legal": True, "success": success, "fall": fall, "escape": escape}
    return Answer(says, facts, _tests(world, [*restraints(world, figure, to), test]))


_RULINGS: dict[str, Callable[[World, Figure, QuestionForm], Answer]] = {
    "route": _route,
    "sight": _sight,
    "attack": _attack,
    "run": _run,
    "leap": _leap,
}


def as_if_acting(world: World, figure: Figure) -> World:
    return as_if_up(replace(world, phase=figure.side), figure)


def answer(world: World, question: Document) -> Answer:
    form = read_form(QuestionForm, question, ("question",))

    def dead(figure: Figure) -> Reason | None:
        return None if world.find(figure.id) else WOUNDS.says(f"{figure.name} is dead.")

    if refusal := out_of_play(form, world.figures + world.fallen, dead):
        return refusal
    figure = world.figure(form.figure)
    if not figure.standing and form.ask != "sight":
        return no([WOUNDS.says(f"{figure.name} is knocked out, and cannot act.")])
    return _RULINGS[form.ask](as_if_acting(world, figure), figure, form)
