"""The moments at which a base meets a piece of terrain, and which pieces have any."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from rulekeeper.engine.hooks import on_entering
from rulekeeper.engine.rules import Hook, Rules, hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Step
from rulekeeper.games.skirmish.model.terrain import Kind
from rulekeeper.games.skirmish.model.world import Figure, World
from rulekeeper.games.skirmish.space.terrain import Board, Feature, footing
from rulekeeper.memo import memo
from rulekeeper.own_rules.binding import has_python
from rulekeeper.own_rules.book import book_of
from rulekeeper.own_rules.steps import Fire

Contact: TypeAlias = Literal["enters", "touches", "steps-onto", "starts-on"]


@hook
def on_touching(world: World, figure: Figure, feature: Feature) -> Iterable[Step[World]]:
    """What follows contact with a piece, in mid-move or on activation: once in an activation."""
    return ()


@hook
def on_stepping_onto(
    world: World, figure: Figure, feature: Feature, from_front: bool
) -> Iterable[Step[World]]:
    """What follows each time that a base goes onto a piece; `from_front` is against its facing."""
    return ()


@hook
def on_starting_on(world: World, figure: Figure, feature: Feature) -> Iterable[Step[World]]:
    """What happens to a model that is activated with part of its base on a piece."""
    return ()


@hook
def free_attack_refusals(world: World, enemy: Figure, figure: Figure) -> Iterable[Reason]:
    """Why an enemy gets no free attack at a model that leaves it."""
    return ()


_HOOKS: dict[Contact, Hook[World, Any, Any]] = {
    "enters": on_entering,
    "touches": on_touching,
    "steps-onto": on_stepping_onto,
    "starts-on": on_starting_on,
}


@memo(256, always=True)
def watched(board: Board, contact: Contact) -> tuple[Feature, ...]:
    """The features at which some rule may act. Any rule but a terrain's effect may act at all."""
    if _may_act_anywhere(board.rules, board.terrain.kinds, contact):
        return tuple(board.features)
    return tuple(feature for feature in board.features if contact in feature.moments)


@memo(64)
def _may_act_anywhere(rules: Rules, kinds: tuple[Kind, ...], contact: Contact) -> bool:
    ids = {entry.rule.id for entry in book_of(rules).entries_under(contact)}
    effects = {effect.id for kind in kinds for effect in kind.effects}
    return has_python(rules, _HOOKS[contact]) or not ids <= effects


def one_of_each(features: Iterable[Feature]) -> Iterable[Feature]:
    return {feature.patch: feature for feature in features}.values()


def steps_of(
    world: World, figure: Figure, contact: Contact, feature: Feature, from_front: bool = False
) -> list[Step[World]]:
    """What one piece sets off. The rules of other pieces that the base touches stay out of it."""
    told = {"enters": (feature.kind.id,), "steps-onto": (feature, from_front)}
    steps = _HOOKS[contact](world, figure, *told.get(contact, (feature,)))
    if not steps:
        return []
    others = {*footing(world, figure).lent} - {*figure.abilities, *(r.id for r in feature.lent)}
    return [step for step in steps if not (isinstance(step, Fire) and step.scope.rule in others)]
