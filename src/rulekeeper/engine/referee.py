"""`apply`: the one function that moves a game on."""

import sys
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, final

from rulekeeper.engine.data import Data
from rulekeeper.engine.hooks import put_off_ending
from rulekeeper.engine.moments import after_roll, announce, before_roll, resolve_watched
from rulekeeper.engine.rules import OVERRIDE, TURN_ORDER, W
from rulekeeper.engine.rulings import Event, IllegalError, Reason
from rulekeeper.engine.steps import Action, Aside, Override, Play, Roll, State, Step

MOST_STEPS_AT_ONCE = 20_000


@final
class Decision(Data, tag="engine.decision", gc=False):
    role: str
    action: Action[Any]
    overruled: bool = False
    """Carried out whatever the rules object."""


@final
class Rolled(Data, tag="engine.rolled", gc=False):
    faces: tuple[int, ...]
    how: Literal["", "typed", "changed"] = ""
    """Set when the faces came from real dice, or from an override."""


Input: TypeAlias = Decision | Rolled
Result: TypeAlias = tuple[State[W], tuple[Event, ...]]


class RunawayError(RuntimeError):
    """Steps went on and on without reaching a question, a roll or the end."""

    def __init__(self, step: Step[Any]) -> None:
        super().__init__(f"the rules loop at {type(step).__name__}")
        self.file = str(getattr(sys.modules.get(type(step).__module__), "__file__", ""))

    def __reduce__(self) -> tuple[type[RuntimeError], tuple[str]]:
        return RuntimeError, (f"{self} in {self.file}",)


def begin(world: W, *steps: Step[W]) -> Result[W]:
    """Runs these steps, in order, up to the first question or roll."""
    play = Play(world)
    play.then(*steps)
    return settle(play)


def apply(state: State[W], given: Input) -> Result[W]:
    """Takes a decision or a roll, and runs on to the next. Raises `IllegalError`."""
    if found := objections(state, given):
        raise IllegalError(found)
    play = take(state, given)
    is_plain = type(given) is Decision and not (given.overruled or given.action.interrupts)
    if not is_plain and (text := _by_hand(given)):
        play.events.insert(0, Event("override", text, (OVERRIDE.says(OVERRIDE.text),)))
    return settle(play)


def _by_hand(given: Input) -> str:
    """Logs what did not come from the referee. The details follow, as secret as they need be."""
    if isinstance(given, Rolled):
        return _FACES_BY_HAND.get(given.how, "")
    if given.overruled:
        return "Override: a refusal is overruled."
    return "Override: the board is changed by hand." if isinstance(given.action, Override) else ""


_FACES_BY_HAND = {"typed": "Rolled with real dice.", "changed": "Override: a roll is changed."}


def objections(state: State[W], given: Input) -> Sequence[Reason]:
    if not state.agenda:
        return (TURN_ORDER.says("The game is over."),)
    step: Any = state.agenda[-1]
    world = state.world
    if type(given) is Rolled:
        return _roll_objections(step, world, given.faces)
    if step.waits_for != "answer":
        return (TURN_ORDER.says("Dice must be rolled first."),)
    role, action = given.role, given.action
    if type(action).__module__ in world.rules.dormant:
        return (TURN_ORDER.says("That takes a house rule which is off in this game."),)
    if getattr(action, "interrupts", False):
        refusals = tuple(action.objections(world))
        is_anothers = not refusals and isinstance(action, Aside) and action.role(world) != role
        return (_NOT_YOURS,) if is_anothers else refusals
    if role not in step.roles(world):
        return (_NOT_YOURS,)
    found = tuple(step.objections(world, role, action))
    # An action that does not answer this question is refused even when the GM overrules.
    return [r for r in found if r.rule == TURN_ORDER.id] if given.overruled else found


def _roll_objections(step: Step[W], world: W, faces: tuple[int, ...]) -> Sequence[Reason]:
    if not isinstance(step, Roll):
        return (TURN_ORDER.says("No dice are to be rolled now."),)
    dice = step.dice(world)
    if len(dice) != len(faces) or any(
        face not in die.faces for die, face in zip(dice, faces, strict=True)
    ):
        names = ", ".join(die.name for die in dice)
        return (TURN_ORDER.says(f"Those are not faces of the dice to be rolled: {names}."),)
    return ()


_NOT_YOURS = TURN_ORDER.says("That is someone else's decision.")


def take(state: State[W], given: Input) -> Play[W]:
    """Hands an input, known to be legal, to the step that waits for it."""
    play = Play(state.world, state.agenda)
    step: Any = play.agenda.pop()
    if type(given) is Rolled:
        bound = play.world.rules.bound
        if after_roll in bound or before_roll in bound:
            resolve_watched(play, step, given.faces)
        else:
            step.resolve(play, given.faces)
    elif given.action.interrupts:
        play.then(given.action, step)
    else:
        step.answer(play, given.role, given.action)
    return play


def settle(play: Play[W], *, within_action: bool = False, stopped: bool = False) -> Result[W]:
    """Runs steps until one needs an input or, `within_action`, until the turn would go on.

    Once rules as data have had to be `stopped`, none of them runs until the next input.
    """
    agenda = play.agenda
    for _ in range(MOST_STEPS_AT_ONCE):
        if play.ending:
            put_off_ending(play)
            if play.ending:
                agenda.clear()
        if not agenda:
            break
        step: Any = agenda[-1]
        if within_action and step.flow:
            agenda.clear()
        elif not (waits_for := step.waits_for):
            agenda.pop()
            if not (stopped and step.stoppable):
                step.run(play)
        elif waits_for == "answer":
            if (only := step.forced(play.world)) is None:
                break
            agenda.pop()
            step.answer(play, step.roles(play.world)[0], only)
        elif not step.dice(play.world):
            agenda.pop()
            step.resolve(play, ())
        elif not (before_roll in play.world.rules.bound and announce(play, step)):
            break
    else:
        if stopped or not (own := [each for each in agenda if each.stoppable]):
            raise RunawayError(step)
        play.tell(own[-1].stop_notice(play.world))
        agenda[:] = [each for each in agenda if not each.stoppable]
        return settle(play, within_action=within_action, stopped=True)
    return State(play.world, tuple(agenda), play.ending), tuple(play.events)
