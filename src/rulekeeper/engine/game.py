"""What a game gives to everything that plays it."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias

from rulekeeper.engine.data import derived
from rulekeeper.engine.mistakes import Mistake
from rulekeeper.engine.referee import Result
from rulekeeper.engine.rules import Rule, Rules, W, house_rules
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Action, Aside, State

Document: TypeAlias = Mapping[str, Any]
"""A TOML or JSON table as a person wrote it, not yet checked."""


class Role(NamedTuple):
    """What a seat can hold: a whole side, or one hero."""

    id: str
    side: str
    title: str


class Advice(NamedTuple):
    action: Action[Any]
    score: float
    why: str
    then: Action[Any] | None = None
    """What it is for, such as the blow after a move. A bot that searches tries the two as one."""


@dataclass(frozen=True)
class Answer:
    """A ruling on a position."""

    says: str
    """The ruling in a sentence or two, for a person."""
    facts: Mapping[str, object]
    reasons: Sequence[Reason] = ()


class Game(ABC, Generic[W]):
    id: str
    title: str
    summary: str
    credit: str
    sides: Mapping[str, str]
    """Each side's id and title. A lone player takes the first, and spectators see as it does."""
    gm = ""
    """The side that runs the game and keeps its secrets, if one is more than an opponent."""
    reference: Sequence[Rule]
    """Every rule that a ruling may cite, in reading order, the switches included."""

    @abstractmethod
    def start(self, scenario: Document, rules: Rules) -> Result[W]:
        """Sets up a game. The keys that all games share (`Heading`) have been taken out.

        Raises `BadInputError` with every mistake that it finds.
        """

    @abstractmethod
    def answer(self, position: Document, rules: Rules, question: Document) -> Answer:
        """Rules on a position. Mistakes in the question have places that start `"question"`."""

    @abstractmethod
    def roles(self, world: W) -> Sequence[Role]:
        """Everyone who may be asked. A role that turns up later goes to a seat of its side."""

    @abstractmethod
    def known_to(self, state: State[W], side: str) -> State[W]:
        """The state as a side knows it, built from an allow-list.

        Scenes, previews, refusals and bots start from this. What is legal in it must be legal
        in the whole state: a secret may interrupt an action, but never forbids one.
        """

    @abstractmethod
    def advise(self, view: State[W], role: str) -> Sequence[Advice]:
        """The tactician: good answers to the waiting question, best first. Never random."""

    @abstractmethod
    def plan(self, view: State[W], role: str, chance: random.Random) -> Advice:
        """The planner: an answer that may take a second to find."""

    @abstractmethod
    def leads(self, state: State[W], side: str) -> Mapping[str, float]:
        """Measures of how a side stands, which `win_chance` weighs. One left out counts as 0."""

    def warnings(self, scenario: Document, rules: Rules) -> Sequence[Mistake]:
        """What is no mistake in a sound scenario, but spoils it: a goal that cannot be met."""
        return ()

    def default_switches(self) -> Sequence[str]:
        """Those that are on where a file does not say."""
        return list(house_rules(self.id))

    def asides(self, view: State[W], role: str) -> Sequence[Aside[W]]:
        """What a role may do at any time."""
        return ()

    def side_of(self, world: Any, figure: str) -> str:
        """The side of a figure that is in play, or else nothing."""
        return next((str(each.side) for each in world.figures if each.id == figure), "")

    def talks_freely(self, world: W, side: str) -> bool:
        """If not, that side's players can chat only during a `talk` event.

        Such an event names its speaker in `figure`, its listeners in `target` (joined by
        commas) and its seconds in `amount`.
        """
        return True

    def imagine(self, view: State[W], chance: random.Random) -> State[W]:
        """A whole state that a view might have come from, for bots that search."""
        return view


@dataclass(frozen=True)
class Scenario:
    """A checked scenario, with the rules that it is to be played under."""

    game: Game[Any]
    id: str
    title: str
    summary: str
    rules: Rules
    body: Document = field(repr=False)
    """The keys that are the game's own."""
    lesson: bool = False
    picture: Document | None = field(default=None, repr=False)
    """An image under the board. It is only drawn, so it is no part of the state."""
    own: Document = field(default_factory=dict, repr=False)
    """Its tables of own rules, as they were written."""
    campaign: Document | None = field(default=None, repr=False)
    """The campaign that it is a game of, as far as that has been played."""

    def start(self) -> Result[Any]:
        return self._opening

    @derived
    def _opening(self) -> Result[Any]:
        """Every game of it begins here, and so shares what has been worked out about the board."""
        return self.game.start(self.body, self.rules)
