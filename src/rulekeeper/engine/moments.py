"""What rules need in order to step in: something about to happen, and the moments of a roll."""

from collections.abc import Iterable
from typing import Any, Self

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.dice import shown
from rulekeeper.engine.rules import W, hook
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do, Play, Roll, RollFor, Step


class Cause(Data, tag="engine.cause", gc=False):
    """Where harm comes from."""

    by: str = ""
    """The figure that does it, if any."""
    blow: Any = None
    """The attack, if it is one."""
    kind: str = ""
    """The kind of damage, in a game that has kinds."""


NO_CAUSE = Cause()


class Pending(Do[W], kw_only=True):
    """Something about to happen. A hook's steps come first, and may prevent or change it."""

    prevented: bool = False

    def happen(self, play: Play[W]) -> None:
        raise NotImplementedError

    def size(self) -> int:
        """Its amount as it now stands."""
        return 0

    def changed_by(self, world: W, change: int) -> Self:
        return self

    def is_open(self, world: W) -> bool:
        return True

    def run(self, play: Play[W]) -> None:
        if not self.prevented:
            self.happen(play)


def pending_place(play: Play[Any]) -> int:
    places = range(len(play.agenda) - 1, -1, -1)
    place = next((n for n in places if isinstance(play.agenda[n], Pending)), None)
    if place is None:
        raise LookupError("nothing is about to happen at this moment")
    return place


def pending(play: Play[W]) -> Pending[W]:
    step = play.agenda[pending_place(play)]
    assert isinstance(step, Pending)
    return step


def prevent(play: Play[Any]) -> None:
    """From a step of a `before_...` or `after_roll` hook: what was about to happen does not."""
    play.agenda[pending_place(play)] = replace(pending(play), prevented=True)


def change(play: Play[Any], amount: int) -> None:
    """From a step of `before_wound` or `after_roll`: adds to the damage, or to a single die."""
    play.agenda[pending_place(play)] = pending(play).changed_by(play.world, amount)


def reroll(play: Play[Any]) -> bool:
    """From a step of `after_roll`: rolls again. A roll is made again only once."""
    step = pending(play)
    if not isinstance(step, RollResult) or step.again or step.prevented:
        return False
    place = pending_place(play)
    play.agenda[place] = replace(step, prevented=True, rerolled=True)
    return True


def decide(play: Play[Any], passes: bool) -> None:
    """From a step of `before_roll` or `after_roll`: a single die succeeds, or fails."""
    step = pending(play)
    assert isinstance(step, RollAhead | RollResult)
    (die,) = step.roll.dice(play.world)
    near = step.faces[0] if isinstance(step, RollResult) else sum(die.faces) / len(die.faces)
    faces = [face for face in die.faces if step.roll.passes(play.world, (face,)) == passes]
    if faces:
        face = min(faces, key=lambda face: abs(face - near))
        play.agenda[pending_place(play)] = RollResult(step.roll, (face,), again=True)


@hook
def before_roll(world: Any, roll: RollFor) -> Iterable[Step[Any]]:
    """What happens before dice are rolled. A step may `prevent` the roll, or `decide` it."""
    return ()


@hook
def after_roll(world: Any, roll: RollFor, total: int, passed: bool) -> Iterable[Step[Any]]:
    """Before a roll counts. A step may `reroll`, `change`, `decide` or `prevent` it."""
    return ()


def reads_faces(world: Any) -> bool:
    """Whether a rule may tell apart faces that mean the same to the base game."""
    return any(getattr(part, "reads_faces", True) for part in world.rules.bound.get(after_roll, ()))


class RollAnnounced(Do[Any], tag="engine.roll-announced"):
    """Lies under a roll whose `before_roll` is over."""

    again: bool = False

    def is_open(self, world: Any) -> bool:
        return True

    def run(self, play: Play[Any]) -> None:
        pass


class RollAhead(Pending[Any], tag="engine.roll-ahead"):
    roll: Roll[Any]

    def happen(self, play: Play[Any]) -> None:
        play.then(self.roll, RollAnnounced())


class RollResult(Pending[Any], tag="engine.roll-result"):
    roll: Roll[Any]
    faces: tuple[int, ...]
    again: bool = False
    """It is a second roll already."""
    rerolled: bool = False

    def size(self) -> int:
        return sum(self.faces)

    def changed_by(self, world: Any, change: int) -> Self:
        (die,) = self.roll.dice(world)
        return replace(self, faces=(min(die.faces, key=lambda f: abs(f - self.size() - change)),))

    def run(self, play: Play[Any]) -> None:
        if self.rerolled:
            play.then(self.roll, RollAnnounced(again=True))
        elif not self.prevented:
            self.roll.resolve(play, self.faces)


def announce(play: Play[W], roll: Roll[W]) -> bool:
    """Puts the steps of `before_roll` ahead of the roll that is next. False if there are none."""
    if len(play.agenda) > 1 and isinstance(play.agenda[-2], RollAnnounced):
        return False
    about = roll.about(play.world)
    if not (steps := about and before_roll(play.world, about)):
        return False
    play.agenda.pop()
    play.then(*steps, RollAhead(roll))
    return True


def resolve_watched(play: Play[W], roll: Roll[W], faces: tuple[int, ...]) -> None:
    """As `roll.resolve`, with the steps of `after_roll` ahead of it."""
    world, below = play.world, play.agenda[-1] if play.agenda else None
    again = isinstance(below, RollAnnounced) and below.again
    if isinstance(below, RollAnnounced):
        play.agenda.pop()
    about = roll.about(world)
    if about and (
        steps := after_roll(
            world, about._replace(again=again), sum(faces), roll.passes(world, faces)
        )
    ):
        dice = shown(roll.dice(world), faces)
        play.tell(Event("roll", f"The dice show {sum(faces)}.", (), dice, about.figure))
        play.then(*steps, RollResult(roll, faces, again))
    else:
        roll.resolve(play, faces)
