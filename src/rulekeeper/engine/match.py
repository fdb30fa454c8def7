"""One game being played: its state, its dice and all that has happened."""

import copy
from typing import Any

from msgspec import Struct

from rulekeeper.engine.dice import SeededDice
from rulekeeper.engine.game import Role, Scenario
from rulekeeper.engine.referee import Input, Result, Rolled, apply, settle, take
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Ask, Roll, State


class Entry(Struct, frozen=True, gc=False):
    """An input, with what it led to. The opening entry has no input."""

    given: Input | None
    state: State[Any]
    events: tuple[Event, ...]
    stream: str = ""
    """The stream of dice that a roll used."""
    seat: str = ""
    """The seat whose command began here, at a table: an undo comes back to it."""
    why: str = ""
    """A bot's reasons for its decision."""


class Match:
    def __init__(self, scenario: Scenario, seed: int | str, opening: Result[Any] | None = None):
        self.scenario = scenario
        self.game = scenario.game
        self.seed = seed
        self.entries = [Entry(None, *(opening or scenario.start()))]
        self._dice = SeededDice(seed)

    @property
    def state(self) -> State[Any]:
        return self.entries[-1].state

    def copy(self) -> "Match":
        match = copy.copy(self)
        match.entries, match._dice = self.entries.copy(), self._dice.copy()
        return match

    def view(self, side: str) -> State[Any]:
        return self.game.known_to(self.state, side)

    def roles(self) -> dict[str, Role]:
        return {role.id: role for role in self.game.roles(self.state.world)}

    def asked(self) -> list[Role]:
        """Who may answer the waiting question."""
        step = self.state.waiting
        if not isinstance(step, Ask):
            return []
        roles = self.roles()
        return [roles[role] for role in step.roles(self.state.world)]

    def apply(self, given: Input, seat: str = "", why: str = "") -> Entry:
        before = self.entries[-1].state
        state, events = apply(before, given)
        stream = ""
        if type(given) is Rolled:
            step: Any = before.agenda[-1]
            self._dice.used(stream := step.stream(before.world))
        self.entries.append(entry := Entry(given, state, events, stream, seat, why))
        return entry

    def append(self, entry: Entry) -> None:
        """Adds an entry whose outcome is already known, as one from a record is."""
        if entry.stream:
            self._dice.used(entry.stream)
        self.entries.append(entry)

    def next_roll(self) -> Rolled:
        step, world = self.state.waiting, self.state.world
        assert isinstance(step, Roll)
        return Rolled(self._dice.roll(step.stream(world), step.dice(world)))

    def roll(self) -> Entry:
        """As `apply(next_roll())`, less the check: seeded faces are always legal."""
        before = self.entries[-1].state
        step: Any = before.agenda[-1]
        stream = step.stream(before.world)
        rolled = Rolled(self._dice.roll(stream, step.dice(before.world)))
        state, events = settle(take(before, rolled))
        self._dice.used(stream)
        self.entries.append(entry := Entry(rolled, state, events, stream))
        return entry

    def rewind(self, length: int) -> None:
        """Keeps the first entries. The dice go back too, so an undo buys no second try."""
        while len(self.entries) > max(length, 1):
            if stream := self.entries.pop().stream:
                self._dice.used(stream, -1)
