"""A game is a world and an agenda: a stack of steps that do, ask or roll."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias

from rulekeeper.engine.data import Data, tag_of
from rulekeeper.engine.dice import Die
from rulekeeper.engine.rules import TURN_ORDER, W
from rulekeeper.engine.rulings import Event, Reason


class Step(Data, Generic[W], gc=False):
    waits_for: ClassVar[Literal["", "answer", "dice"]] = ""
    """Tells `Do`, `Ask` and `Roll` apart in a third of the time that `isinstance` takes."""
    flow: ClassVar[bool] = False
    """True for the steps of the turn sequence. An action's odds end at the next one."""
    put_afresh: ClassVar[bool] = False
    """True for a question that the sequence puts again by itself, once an override has run."""
    stoppable: ClassVar[bool] = False
    """True for the steps of rules as data, which are dropped if they go on without end."""

    def is_open(self, world: W) -> bool:
        """Whether every side may see it, for a step that serves both open and secret rules."""
        return False

    def stop_notice(self, world: W) -> Event:
        """What is told when it is `stoppable`, and is dropped."""
        raise NotImplementedError


class Ending(Data, tag="engine.ending"):
    winner: str | None
    """A side, or None for a draw."""
    text: str
    timed_out: bool = False


class State(Data, Generic[W], tag="engine.state", gc=False):
    world: W
    agenda: tuple[Step[W], ...]
    """The last step is the next one."""
    ending: Ending | None = None

    @property
    def waiting(self) -> Step[W] | None:
        return self.agenda[-1] if self.agenda else None


class Play(Generic[W]):
    """What a step works on. It lasts for one `apply`, so states stay immutable."""

    __slots__ = ("agenda", "ending", "events", "is_over", "world")

    def __init__(self, world: W, agenda: Iterable[Step[W]] = ()) -> None:
        self.world = world
        self.agenda = list(agenda)
        self.events: list[Event] = []
        self.ending: Ending | None = None
        self.is_over = False
        """Nothing more may come before the ending."""

    def then(self, *steps: Step[W]) -> None:
        """Do these next, in this order, ahead of all that is already on the agenda."""
        self.agenda += steps[::-1]

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def end(self, ending: Ending, *reasons: Reason) -> None:
        self.ending = ending
        self.tell(Event("end", ending.text, reasons))


class Do(Step[W]):
    def run(self, play: Play[W]) -> None:
        raise NotImplementedError


class Action(Do[W]):
    """Something that a player chooses to do.

    Actions come in from the browser, so their fields are flat (strings, numbers, tuples of
    them) and `objections` copes with any well-typed value.
    """

    interrupts: ClassVar[bool] = False
    """True for one that answers no question, and runs ahead of the one that waits."""

    def label(self, world: W) -> str:
        """The words on its button."""
        raise NotImplementedError

    def objections(self, world: W) -> Iterable[Reason]:
        return ()


class Aside(Action[W]):
    """An action open at any time, in anyone's turn. The waiting question is then put again."""

    interrupts = True

    def role(self, world: W) -> str:
        """Who may take it."""
        raise NotImplementedError


class Override(Action[W]):
    """The GM's word over the referee's: move, add, remove or edit a figure, or reveal a room.

    The table decides who may give one. It runs ahead of the waiting question, so it must leave
    an agenda that can go on, and `objections` names only what cannot be done at all.
    """

    interrupts = True


Kinds: TypeAlias = Mapping[str, Callable[[], Iterable[Action[W]]]]
"""Offers by kind (moves, attacks...), each listed only when it is called. A kind may be empty."""


class Order(NamedTuple):
    """A standing order: a way to answer a repeated question without being asked."""

    id: str
    label: str


class Ask(Step[W]):
    """A decision. It belongs to roles: a side, or one hero. A seat holds any set of them."""

    waits_for = "answer"
    topic: ClassVar[str] = ""
    """Names a repeated question ("Spending Fate"), and so lets it take a standing order."""
    at_once: ClassVar[bool] = False
    """True where each role answers at its own pace, as in a shop, and none outdates another."""

    def roles(self, world: W) -> Sequence[str]:
        """Who may answer; the first answer counts. Each of them has at least one offer."""
        raise NotImplementedError

    def prompt(self, world: W) -> str:
        raise NotImplementedError

    def offers(self, world: W, role: str) -> Sequence[Action[W]]:
        """Legal answers: all of them or, where they are countless, a useful sample."""
        raise NotImplementedError

    def objections(self, world: W, role: str, action: Action[W]) -> Sequence[Reason]:
        """Override this where listing the offers is slow, or where they are a sample."""
        if action in self.offers(world, role):
            return ()
        return tuple(action.objections(world)) or (NOT_ASKED,)

    def answer(self, play: Play[W], role: str, action: Action[W]) -> None:
        """Carries out a legal answer. The question has already left the agenda."""
        play.then(action)

    def label(self, world: W, action: Action[W]) -> str:
        return action.label(world)

    def default(self, world: W, role: str) -> Action[W]:
        """The answer that spends nothing. Odds assume it, and a lapsed wait gives it."""
        return self.offers(world, role)[0]

    def forced(self, world: W) -> Action[W] | None:
        """The only possible answer, if there is just one: the question is then not put."""
        return None

    def orders(self, world: W) -> Sequence[Order]:
        return ()

    def ordered(self, world: W, role: str, order: str) -> Action[W] | None:
        """What a standing order says to do here; None to ask after all."""
        return None

    def wait(self, world: W) -> float | None:
        """The seconds after which the table gives the default answer. None waits for ever."""
        return None


class Menu(Ask[W]):
    """A question with many kinds of answer, such as a figure's turn."""

    def kinds(self, world: W, role: str) -> Kinds[W]:
        """Whoever wants just one kind need not pay for listing the others."""
        raise NotImplementedError

    def offers(self, world: W, role: str) -> Sequence[Action[W]]:
        return [offer for kind in self.kinds(world, role).values() for offer in kind()]


NOT_ASKED = TURN_ORDER.says("That is not an answer to the question at hand.")


class Choose(Action[Any], tag="engine.choose"):
    """The answer to a `Question`."""

    option: str

    def label(self, world: object) -> str:
        return self.option


class Option(NamedTuple):
    id: str
    label: str


class Question(Ask[W]):
    """A choice from a short list, put to one role. The first option is the default."""

    def role(self, world: W) -> str:
        raise NotImplementedError

    def options(self, world: W) -> Sequence[Option]:
        raise NotImplementedError

    def chosen(self, play: Play[W], option: str) -> None:
        raise NotImplementedError

    def roles(self, world: W) -> Sequence[str]:
        return (self.role(world),)

    def offers(self, world: W, role: str) -> Sequence[Action[W]]:
        return [Choose(option.id) for option in self.options(world)]

    def objections(self, world: W, role: str, action: Action[W]) -> Sequence[Reason]:
        return () if action in self.offers(world, role) else (NOT_ASKED,)

    def answer(self, play: Play[W], role: str, action: Action[W]) -> None:
        assert isinstance(action, Choose)
        self.chosen(play, action.option)

    def label(self, world: W, action: Action[W]) -> str:
        return next(o.label for o in self.options(world) if Choose(o.id) == action)

    def forced(self, world: W) -> Action[W] | None:
        options = self.options(world)
        return Choose(options[0].id) if len(options) == 1 else None

    def orders(self, world: W) -> Sequence[Order]:
        return [Order(option.id, f"Always: {option.label}") for option in self.options(world)]

    def ordered(self, world: W, role: str, order: str) -> Action[W] | None:
        return Choose(order) if Choose(order) in self.offers(world, role) else None


class RollFor(NamedTuple):
    """What a roll is for, as rules are told it."""

    kind: str
    """`attack`, `test`, `save` and so on, by game."""
    figure: str = ""
    other: str = ""
    blow: Any = None
    again: bool = False
    """It is being made a second time."""


class Roll(Step[W]):
    """A throw of dice. The order of equal dice must not matter: name them apart if it does."""

    waits_for = "dice"

    def dice(self, world: W) -> Sequence[Die]:
        raise NotImplementedError

    def resolve(self, play: Play[W], faces: tuple[int, ...]) -> None:
        raise NotImplementedError

    def about(self, world: W) -> RollFor | None:
        """None unless rules may step in before and after it."""
        return None

    def passes(self, world: W, faces: tuple[int, ...]) -> bool:
        """For a roll that is `about` something: whether these faces are a success."""
        raise NotImplementedError

    def meaning(self, world: W, die: Die, face: int) -> Hashable:
        """Faces that mean the same lead to the same state, so odds try just one of them."""
        return face

    def throws(self, world: W) -> Sequence[tuple[tuple[int, ...], float]] | None:
        """For dice that are rolled again and again: whole chains of faces, with their chances.

        Odds then hand these to `resolve`, in place of following the chain die by die.
        """
        return None

    def stream(self, world: W) -> str:
        """Which seeded stream rolls it: one for each kind of roll and `figure`."""
        return f"{tag_of(type(self))}/{getattr(self, 'figure', '')}"
