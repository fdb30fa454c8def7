"""What a figure does in its turn, and what that costs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, ClassVar

from rulekeeper.engine.data import replace
from rulekeeper.engine.overrides import NO_SUCH_FIGURE
from rulekeeper.engine.rules import TURN_ORDER, hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Aside
from rulekeeper.games.crawl.model.equipment import move_of
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import Acting, World
from rulekeeper.games.crawl.rulebook import COMBAT, EXPLORATION
from rulekeeper.geometry.squares import Grid, Square

EXPLORING_STEPS = 12


def impossible(text: str) -> Reason:
    """An objection that not even the GM can overrule."""
    return TURN_ORDER.says(text)


class Deed(Action[World]):
    """An action of the figure whose turn it is."""

    is_rare: ClassVar[bool] = False
    """Its button goes on the figure's sheet, and not under the board."""
    purpose: ClassVar[str] = ""
    """For bots, where its odds show no gain: it `guards` its `target`, `lights` or `bears`."""
    figure: str

    def objections(self, world: World) -> Iterable[Reason]:
        figure = world.find(self.figure)
        if figure is None:
            return (NO_SUCH_FIGURE,)
        if figure.wounds <= 0:
            return (impossible(f"{figure.name} is knocked out, and cannot act."),)
        if world.acting is None or world.acting.figure != self.figure:
            return (impossible(f"It is not {figure.name}'s turn."),)
        return self.forbidden(world, figure)

    def forbidden(self, world: World, figure: Figure) -> Iterable[Reason]:
        """Why the figure, whose turn it is, may not do this."""
        return ()


def allowed(world: World, figure: Figure, deeds: Iterable[Deed]) -> Iterator[Deed]:
    for deed in deeds:
        for _ in deed.forbidden(world, figure):
            break
        else:
            yield deed


class ToEach(Sequence[Deed]):
    """A deed for each of many squares, made only when it is looked at."""

    def __init__(self, kind: Callable[[str, Square], Deed], figure: str, grid: Grid, ends: int):
        self._kind, self._figure, self._grid, self._ends = kind, figure, grid, ends

    def __len__(self) -> int:
        return self._ends.bit_count()

    def __iter__(self) -> Iterator[Deed]:
        return (self._kind(self._figure, to) for to in self._grid.squares(self._ends))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        return self._kind(self._figure, self._grid.nth(self._ends, range(len(self))[index]))


@hook
def more_deeds(world: World, figure: Figure) -> Iterable[Deed]:
    """What else the acting figure might do. Those with objections are left out of its offers."""
    return ()


@hook
def more_asides(world: World, role: str) -> Iterable[Aside[World]]:
    """What else a role may do at any time."""
    return ()


class OfferedAside(Aside[World]):
    """An aside about one figure, legal only while `more_asides` offers it."""

    figure: str

    def role(self, world: World) -> str:
        return world.role_of(world.figure(self.figure))

    def objections(self, world: World) -> Iterable[Reason]:
        if world.find(self.figure) is None:
            return (NO_SUCH_FIGURE,)
        return () if self in more_asides(world, self.role(world)) else (NOT_ASKED,)


def fresh_turn(world: World, figure: Figure) -> Acting:
    return Acting(figure.id, move_of(world, figure, EXPLORING_STEPS))


def as_if_up(world: World, figure: Figure) -> World:
    """The world with this figure to act, to ask what it could do."""
    if world.acting and world.acting.figure == figure.id:
        return world
    return replace(world, acting=fresh_turn(world, figure))


turn_of: Callable[[World], Acting] = attrgetter("acting")
"""For a world in which some figure is up."""


def no_action(world: World, figure: Figure) -> Iterator[Reason]:
    """Why it has no attack action, or none to give up for something else."""
    turn = turn_of(world)
    if turn.acted:
        yield COMBAT.says(f"{figure.name} has already used the action of this turn.")
    elif not world.combat and not turn.steps:
        yield EXPLORATION.says(f"{figure.name} has moved, and that is all for this turn.")


def has_whole_move(world: World, figure: Figure) -> bool:
    turn = turn_of(world)
    return not turn.moved and bool(turn.steps or not fresh_turn(world, figure).steps)


@hook
def move_withheld(world: World, figure: Figure) -> Iterable[Reason]:
    """Why the acting figure cannot give up its move for something else, though it has not moved."""
    return ()


def no_whole_move(world: World, figure: Figure) -> Iterator[Reason]:
    """Why it has no move to give up for something else."""
    if not has_whole_move(world, figure):
        rule = COMBAT if world.combat else EXPLORATION
        yield rule.says(f"{figure.name} has already used the move of this turn.")
    else:
        yield from move_withheld(world, figure)


def action_spent(world: World) -> World:
    """A move cannot be split round an action, so any rest of one is lost."""
    turn = turn_of(world)
    return replace(world, acting=replace(turn, acted=True, steps=0 if turn.moved else turn.steps))


def handled(world: World) -> World:
    """Changing what is in whose hands is free while exploring, and the action in combat."""
    return action_spent(world) if world.combat else world


def deed_done(world: World) -> World:
    """Opening a chest or pulling a lever is the action in combat, and else the whole turn."""
    return action_spent(world) if world.combat else turn_spent(world)


def move_spent(world: World) -> World:
    return world.with_turn(steps=0, moved=True, may_run=False)


def turn_spent(world: World) -> World:
    return world.with_turn(steps=0, acted=True, may_run=False)


def is_spent(turn: Acting) -> bool:
    return turn.acted and not turn.steps
