"""What a player is told, and offered as buttons, while a model awaits orders."""

from collections.abc import Iterator
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.words import several
from rulekeeper.games.skirmish.abilities.actions import UseAbility
from rulekeeper.games.skirmish.combat.attacks import open_attacks
from rulekeeper.games.skirmish.movement.charge import open_charges
from rulekeeper.games.skirmish.movement.move import cannot_move
from rulekeeper.games.skirmish.movement.uncommanded import advances
from rulekeeper.games.skirmish.scene.abilities import unaimed, use_choice
from rulekeeper.games.skirmish.scene.moves import part_way
from rulekeeper.games.skirmish.scene.selection import Actor
from rulekeeper.games.skirmish.turns.command import Spend, moves_freely, price_of
from rulekeeper.games.skirmish.turns.menu import Act, Done, useful_spends
from rulekeeper.scene.parts import Choice


class Orders(NamedTuple):
    prompt: str
    buttons: list[Choice]
    on_sheet: list[Choice]
    """Its own actions with their odds; and spends, which any click that needs one offers too."""
    moment: str
    """Which of a lesson's `coach` lines fits."""


def orders_for(actor: Actor) -> Orders:
    world, figure, _ = actor
    if not actor.takes_orders:
        state, what = ("down", "Try to rise") if figure.down else ("routing", "Activate it")
        prompt = f"{figure.name} is {state}. Activate it, or select another model."
        return Orders(prompt, [Choice(what, actor.decisions(), key="e")], [], state)
    # The board has a gesture for whatever has a target; the other actions get buttons.
    own, spends = unaimed(actor), useful_spends(world, figure)
    buttons = [Choice(action.label(world), actor.decisions(action)) for action in own]
    return Orders(
        _prompt(actor),
        [*_advances(actor), *buttons, *_ending(actor)],
        [
            *(use_choice(actor, action) for action in own if isinstance(action, UseAbility)),
            *(Choice(spend.label(world), actor.decisions(spend)) for spend in spends),
        ],
        _moment(actor),
    )


def _prompt(actor: Actor) -> str:
    world, figure, is_active = actor
    words = [Act(figure.id).prompt(world)]
    if not (cannot_move(world, figure) or moves_freely(world, figure)):
        points = several(price_of(world, figure, "move"), "command point")
        can_pay = not any(Spend(figure.id, "move").objections(world))
        if not any(_advances(actor)):
            words += [f"A move spends {points}."] * can_pay
        elif can_pay:
            words.append(f"Leaving the dotted line spends {points}.")
        else:
            words.append("No command point reaches it, so it keeps to the dotted line.")
    if must := actor.plan(Done(figure.id)).objections:
        words[1:] = [must[0].text]
    return " ".join(words if is_active or words[1:] else [*words, "Or select another model."])


def _advances(actor: Actor) -> Iterator[Choice]:
    """The moves along the way that needs no command."""
    world, figure, _ = actor
    if moves_freely(world, figure) or cannot_move(world, figure):
        return
    for plan in advances(world, figure):
        way = f"toward {plan.goal}{', the safe way' if plan.avoids_hazards else ''}"
        # One line each, so that the board keeps its size from model to model.
        for choice in part_way(actor, plan.trip, way):
            is_plain = choice.tone == "plain" and not any(
                isinstance(decision.action, Spend) for decision in choice.decisions
            )
            yield replace(choice, detail="") if is_plain else choice


def _ending(actor: Actor) -> Iterator[Choice]:
    done = Done(actor.figure.id)
    plan = actor.plan(done)
    if not plan.objections:
        yield Choice(
            done.label(actor.world), actor.decisions(*plan.actions), actor.bill(plan), key="e"
        )


def _moment(actor: Actor) -> str:
    world, figure, _ = actor
    done = world.activation_of(figure)
    if attack := next(open_attacks(world, figure), None):
        return "shoot" if attack.ranged else "melee"
    if any(open_charges(world, figure)):
        return "charge"
    if done.moved or done.attacks or cannot_move(world, figure):
        return "finish"
    if moves_freely(world, figure):
        return "move"
    return "" if any(Spend(figure.id, "move").objections(world)) else "command"
