"""The moments that every game has. Each yields steps, and each game's `hooks` exports them."""

from collections.abc import Iterable, Sequence
from typing import Any, Self, TypeAlias

from rulekeeper.engine.data import replace
from rulekeeper.engine.moments import NO_CAUSE, Cause, Pending
from rulekeeper.engine.rules import Hook, W, hook
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do, Ending, Play, Step

Steps: TypeAlias = Iterable[Step[Any]]


@hook
def game_starts(world: Any) -> Steps:
    """What happens once the figures are set up, before the first round."""
    return ()


@hook
def game_ends(world: Any, ending: Ending) -> Steps:
    """What happens last, once the game is decided."""
    return ()


@hook
def round_starts(world: Any) -> Steps:
    """What happens first in a round, which the crawl calls a turn."""
    return ()


@hook
def round_ends(world: Any) -> Steps:
    """What happens last in a round."""
    return ()


@hook
def turn_starts(world: Any, figure: Any) -> Steps:
    """What happens to a figure as its side's phase or turn begins; in the skirmish, its own."""
    return ()


@hook
def turn_ends(world: Any, figure: Any) -> Steps:
    """What happens to a figure as its side's phase or turn ends; in the skirmish, its own."""
    return ()


@hook
def after_move(world: Any, figure: Any, distance: float) -> Steps:
    """What follows a figure's move."""
    return ()


@hook
def on_entering(world: Any, figure: Any, place: str) -> Steps:
    """What follows when a figure enters a section, a zone or a kind of terrain."""
    return ()


@hook
def before_attack(world: Any, attacker: Any, target: Any, blow: Any) -> Steps:
    """What happens before an attack's numbers are worked out. A step may `prevent` it."""
    return ()


@hook
def after_hit(world: Any, attacker: Any, target: Any, blow: Any) -> Steps:
    """What follows a hit, after its own damage. The target may be dead by then."""
    return ()


@hook
def after_miss(world: Any, attacker: Any, target: Any, blow: Any) -> Steps:
    """What follows a miss that stands."""
    return ()


@hook
def before_wound(world: Any, figure: Any, amount: int, cause: Cause) -> Steps:
    """What happens before a figure takes damage. A step may `prevent` or `change` it."""
    return ()


@hook
def on_wound(world: Any, figure: Any, amount: int, cause: Cause) -> Steps:
    """What follows when a figure takes damage, and is still in play."""
    return ()


@hook
def before_death(world: Any, figure: Any, cause: Cause) -> Steps:
    """What happens before damage kills. A step may `prevent` it, which leaves 1 point of life."""
    return ()


@hook
def on_death(world: Any, figure: Any, cause: Cause) -> Steps:
    """What follows a death. `figure` is as it was just before."""
    return ()


def for_each(point: Hook[Any, Any, Any], world: Any, figures: Iterable[Any]) -> list[Step[Any]]:
    return (
        [step for figure in figures for step in point(world, figure)]
        if point.is_used(world)
        else []
    )


class Open(Do[Any]):
    """A step that holds no secret."""

    def is_open(self, world: Any) -> bool:
        return True


class GameStarts(Open, tag="engine.game-starts"):
    def run(self, play: Play[Any]) -> None:
        play.then(*game_starts(play.world))


def opening_steps(world: Any) -> list[Step[Any]]:
    return [GameStarts()] if game_starts.is_used(world) else []


class GameEnds(Open, tag="engine.game-ends"):
    """Lies under the steps of `game_ends`."""

    flow = True
    ending: Ending
    event: Event

    def run(self, play: Play[Any]) -> None:
        play.ending, play.is_over = self.ending, True
        play.tell(self.event)


def put_off_ending(play: Play[Any]) -> None:
    """Lets the steps of `game_ends` come first, once."""
    if play.is_over or not play.ending or (play.agenda and isinstance(play.agenda[0], GameEnds)):
        return
    if steps := game_ends(play.world, play.ending):
        told = next(event for event in reversed(play.events) if event.kind == "end")
        play.events.remove(told)
        play.agenda[:], play.ending = [GameEnds(play.ending, told)], None
        play.then(*steps)


class AfterBlow(Open, tag="engine.after-blow"):
    attacker: str
    target: str
    blow: Any
    hit: bool

    def run(self, play: Play[Any]) -> None:
        world, point = play.world, after_hit if self.hit else after_miss
        play.then(*point(world, world.figure(self.attacker), world.figure(self.target), self.blow))


def after_blow(
    world: Any, attacker: str, target: str, blow: Any, hit: bool
) -> tuple[Step[Any], ...]:
    """To be put under a blow's damage. Terrain and events have no attacker, and so none."""
    is_used = (after_hit if hit else after_miss).is_used(world)
    return (AfterBlow(attacker, target, blow, hit),) if is_used and attacker else ()


class StepAhead(Pending[Any], tag="engine.step-ahead"):
    """A step that rules may yet prevent."""

    step: Step[Any]

    def happen(self, play: Play[Any]) -> None:
        play.then(self.step)


def preventable(first: Sequence[Step[Any]], step: Step[Any]) -> tuple[Step[Any], ...]:
    """A hook's steps, and then one that they may prevent."""
    return (*first, StepAhead(step)) if first else (step,)


def attack_steps(
    world: Any, attacker: Any, target: Any, blow: Any, step: Step[Any]
) -> tuple[Step[Any], ...]:
    """The steps of `before_attack`, and then the one that makes it. Nothing, if it has none."""
    steps = before_attack(world, attacker, target, blow) if before_attack.is_used(world) else ()
    return (*steps, StepAhead(step)) if steps else ()


class HarmAhead(Pending[W]):
    """Damage or a death that rules may yet prevent. Each game says how it lands."""

    figure: str
    amount: int
    cause: Cause = NO_CAUSE

    def size(self) -> int:
        return self.amount

    def changed_by(self, world: W, change: int) -> Self:
        return replace(self, amount=max(0, self.amount + change))
