"""Rulings on a position, from the code that plays."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Answer, Document
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.rules import TURN_ORDER
from rulekeeper.engine.rulings import Reason
from rulekeeper.files.forms import AnyCase, read_form
from rulekeeper.files.questions import BaseQuestion, needed, no, out_of_play
from rulekeeper.games.skirmish.combat.attacks import Attack, attack_odds, to_hit
from rulekeeper.games.skirmish.files.terrain_forms import Spot
from rulekeeper.games.skirmish.model.measures import inches
from rulekeeper.games.skirmish.model.world import Activation, Figure, World
from rulekeeper.games.skirmish.rulebook import PATHS, SIGHT, UNCOMMANDED
from rulekeeper.games.skirmish.space.path_cost import MOST_LEGS, Trip, price
from rulekeeper.games.skirmish.space.routes import OVER_BUDGET, Reach, may_avoid_hazards, reach_of
from rulekeeper.games.skirmish.space.sight import sight
from rulekeeper.games.skirmish.space.terrain import Feature
from rulekeeper.games.skirmish.turns.deployment import standing_objections


class QuestionForm(BaseQuestion):
    ask: Annotated[Literal["route", "path", "nearest", "sight", "attack"], AnyCase]
    to: Spot | None = None
    path: list[Spot] | None = Field(None, max_length=MOST_LEGS)
    avoid_hazards: bool = False


def answer(world: World, document: Document) -> Answer:
    question = read_form(QuestionForm, document, ("question",))
    if refusal := out_of_play(question, world.figures, _absent):
        return refusal
    figure = world.figure(question.figure)
    return _RULINGS[question.ask](as_if_acting(world, figure), figure, question)


def as_if_acting(world: World, figure: Figure) -> World:
    """It is commanded, so that it may go anywhere and shoot at anyone."""
    return replace(world, activation=Activation(figure.id, bought=("move", "any-target")))


def _absent(figure: Figure) -> Reason | None:
    return None if figure.on_table else TURN_ORDER.says(f"{figure.name} is not on the table.")


def _priced(trip: Trip, what: str, **facts: object) -> Answer:
    hazards = [h.source.kind.id for h in trip.hazards if isinstance(h.source, Feature)]
    warnings = [hazard.reason for hazard in trip.hazards]
    says = " ".join([f"{what} costs {inches(trip.cost)}.", *(w.text for w in warnings)])
    facts = {"legal": True, "cost": trip.cost, "length": trip.length, "hazards": hazards, **facts}
    return Answer(says, facts, [*trip.terms, *warnings])


def _path(world: World, figure: Figure, question: QuestionForm) -> Answer:
    trip = price(world, figure, tuple(needed(question.path, "path")))
    return no(trip.objections) if trip.objections else _priced(trip, "The path")


def _vouch_for(reach: Reach) -> None:
    """A ruling on what is cheapest is not given on half a search."""
    if reach.over_budget:
        raise BadInputError(f"{OVER_BUDGET} Ask about a `path` instead.")


def _route(world: World, figure: Figure, question: QuestionForm) -> Answer:
    to = needed(question.to, "to")
    reach = reach_of(world, figure, question.avoid_hazards)
    trip = reach.route_to(to)
    _vouch_for(reach)
    if trip:
        return _priced(trip, "The cheapest route", path=trip.path)
    avoiding = question.avoid_hazards and may_avoid_hazards(world, figure)
    text = f"Every way there is closed to {figure.name}{', or has a hazard' if avoiding else ''}."
    return no(list(standing_objections(world, figure.moved(to))) or [PATHS.says(text)])


def _nearest(world: World, figure: Figure, question: QuestionForm) -> Answer:
    reach = reach_of(world, figure, question.avoid_hazards)
    target = reach.nearest()
    trip = reach.contact(target) if target else None
    _vouch_for(reach)
    if not (target and trip):
        text = f"{figure.name} has no route into contact with any enemy."
        return Answer(text, {"target": None}, [UNCOMMANDED.says(text)])
    text = f"{target.name} is the enemy cheapest to touch, at {inches(trip.cost)}."
    facts = {"target": target.id, "cost": trip.cost, "path": trip.path}
    return Answer(text, facts, [UNCOMMANDED.says(text), *trip.terms])


def _sight(world: World, figure: Figure, question: QuestionForm) -> Answer:
    target = world.figure(needed(question.target, "target"))
    if target is figure:
        return Answer("Yes.", {"visible": True}, [SIGHT.says("They are the same model.")])
    found = sight(world, figure, target)
    says = f"{figure.name} {'sees' if found.visible else 'cannot see'} {target.name}."
    return Answer(says, {"visible": found.visible}, found.reasons)


def _attack(world: World, figure: Figure, question: QuestionForm) -> Answer:
    target = world.figure(needed(question.target, "target"))
    attack = Attack(figure.id, target.id, question.ranged, all_out=True)
    if refusal := list(attack.objections(world)):
        return no(refusal)
    roll = to_hit(world, attack.blow(world))
    chances = attack_odds(world, attack, figure.id, target.id)
    says = (
        f"{figure.name} rolls d20{roll.bonus:+} against armor {roll.armor}, and hits "
        f"{chances.hit:.0%} of the time. {target.name} is knocked down {chances.down:.1%} of the "
        f"time, and taken out {chances.kill:.1%}."
    )
    facts = {"legal": True, "bonus": roll.bonus, "armor": roll.armor, **chances._asdict()}
    return Answer(says, facts, [*roll.reasons, *filter(None, [roll.sure_critical])])


_RULINGS: dict[str, Callable[[World, Figure, QuestionForm], Answer]] = {
    "route": _route,
    "path": _path,
    "nearest": _nearest,
    "sight": _sight,
    "attack": _attack,
}
