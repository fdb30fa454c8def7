"""A question as a program or a bot sees it, with its offers and their odds."""

import random
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from msgspec.structs import asdict

from rulekeeper.engine import odds as exact
from rulekeeper.engine.data import TAG, UnreadableError, checked, derived, tag_of
from rulekeeper.engine.game import Game
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.referee import Decision, objections
from rulekeeper.engine.rulings import IllegalError
from rulekeeper.engine.steps import Action, Ask, Override, State

K = TypeVar("K", bound=Hashable)


class Offer:
    """One answer to a question. Its kind and details are those that a record stores."""

    def __init__(self, decision: Decision, label: str) -> None:
        self._decision = decision
        self.label = label

    @property
    def kind(self) -> str:
        return tag_of(type(self._decision.action))

    @property
    def details(self) -> dict[str, Any]:
        return asdict(self._decision.action)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Offer) and self._decision == other._decision

    def __hash__(self) -> int:
        return hash(self._decision)

    def __repr__(self) -> str:
        return f"<Offer {self.kind}: {self.label}>"


class Odds:
    """The worlds that an offer can lead to by the end of its action, with their exact chances."""

    def __init__(self, found: exact.Odds[Any]) -> None:
        self._found = found

    def chance(self, holds: Callable[[Any], bool]) -> float:
        return self._found.chance(holds)

    def mean(self, measure: Callable[[Any], float]) -> float:
        return self._found.mean(measure)

    def spread(self, measure: Callable[[Any], K]) -> dict[K, float]:
        return self._found.spread(measure)


class Question:
    """What one role is being asked. Nothing in it tells more than that role's side knows."""

    def __init__(self, game: Game[Any], view: State[Any], role: str, chance: random.Random):
        assert isinstance(view.waiting, Ask)
        self._game, self._view, self._step = game, view, view.waiting
        self.role = role
        self.world = view.world
        self.random = chance

    @property
    def side(self) -> str:
        return next(role.side for role in self._game.roles(self.world) if role.id == self.role)

    @property
    def prompt(self) -> str:
        return self._step.prompt(self.world)

    @derived
    def offers(self) -> list[Offer]:
        """Every legal answer or, where they are countless, a sample."""
        return [self._offer_of(action) for action in self._step.offers(self.world, self.role)]

    def offer(self, kind: str, /, **details: object) -> Offer:
        """An answer that need not be listed, such as a move to any point."""
        try:
            action: Action[Any] = checked({**details, TAG: kind}, Action)
        except UnreadableError as error:
            raise BadInputError(f"that is no offer: {error}") from None
        if stray := sorted(details.keys() - set(action.__struct_fields__)):
            raise BadInputError(f"{kind} has no detail called {', '.join(stray)}")
        if isinstance(action, Override):
            raise BadInputError(f"{kind} is an override, which only a table's host may give")
        self._check(Decision(self.role, action))
        return self._offer_of(action)

    def hint(self) -> Offer:
        """What the tactician would answer."""
        return self._offer_of(self._game.advise(self._view, self.role)[0].action)

    def odds(self, offer: Offer) -> Odds:
        """Whoever is asked in mid-action is taken to spend nothing."""
        self._check(offer._decision)
        try:
            return Odds(exact.odds_after(self._view, offer._decision))
        except exact.TooMuchWorkError:
            raise BadInputError("there are too many dice here to work out exact odds") from None

    def _check(self, decision: Decision) -> None:
        if found := objections(self._view, decision):
            raise IllegalError(found)

    def _offer_of(self, action: Action[Any]) -> Offer:
        return Offer(Decision(self.role, action), self._step.label(self.world, action))

    def __repr__(self) -> str:
        return f"<Question to {self.role}: {self.prompt}>"
