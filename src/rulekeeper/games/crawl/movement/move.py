"""The move: where it may end, and what may hold a figure back."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import after_move
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.crawl.combat.berserk import closing_squares, is_berserk, prey
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World, public
from rulekeeper.games.crawl.movement.walk import Walk, first_pause, with_trap_chance
from rulekeeper.games.crawl.rulebook import BERSERK, COMBAT, EXPLORATION, MOVING
from rulekeeper.games.crawl.space.routes import (
    Reach,
    ground_objections,
    in_pit,
    reach,
    route_objections,
)
from rulekeeper.games.crawl.turns.actions import Deed, impossible, turn_of
from rulekeeper.geometry.squares import Square


class Bar(NamedTuple):
    """A rule that limits where a move may end."""

    allowed: int
    reason: Reason


@hook
def bars(world: World, figure: Figure) -> Iterable[Bar]:
    """Limits on where the acting figure may end a move, a run or a leap."""
    if not (is_berserk(figure) and prey(world, figure)):
        return ()
    closing = closing_squares(world, figure, reach(world, figure, turn_of(world).steps))
    return [Bar(closing, BERSERK.says(f"{figure.name} must close with the nearest enemy."))]


@hook
def restraints(world: World, figure: Figure, to: Square) -> Iterable[Step[World]]:
    """What comes before a figure sets off for a square. Any step may `call_off` the `SetOff`."""
    return ()


def moves(world: World, figure: Figure) -> Reach:
    """Where the acting figure may move now."""
    routes = reach(world, figure, 0 if in_pit(world, figure) else turn_of(world).steps)
    ends = past_bars(world, figure, routes.ends)
    return routes if ends == routes.ends else replace(routes, ends=ends)


def past_bars(world: World, figure: Figure, ends: int) -> int:
    """Those of the squares that no bar forbids."""
    for bar in bars(world, figure) if ends else ():
        ends &= bar.allowed
    return ends


def bar_objections(world: World, figure: Figure, to: Square) -> list[Reason]:
    bit = world.board.grid.bit(to)
    return [bar.reason for bar in bars(world, figure) if not bar.allowed & bit]


def no_footing(world: World, figure: Figure, to: Square) -> Iterator[Reason]:
    if to == figure.at:
        yield impossible(f"{figure.name} is there already.")
    elif found := list(ground_objections(world, figure, to)):
        yield from found
        yield impossible("No figure can be put there.")


@public
class SetOff(Do[World], tag="crawl.set-off"):
    """The moment at which a move of any kind really begins."""

    step: Step[World]

    def run(self, play: Play[World]) -> None:
        play.then(self.step)


def set_off(play: Play[World], figure: Figure, to: Square, step: Step[World]) -> None:
    held = () if turn_of(play.world).moved else restraints(play.world, figure, to)
    if held:
        play.then(*held, SetOff(step))
    else:
        play.then(step)


class GoTo(Deed):
    """A deed that takes the figure to a square."""

    to: tuple[int, int]

    def ends(self, world: World, figure: Figure) -> int:
        """All the squares that it may go to in this way."""
        raise NotImplementedError

    def why_not(self, world: World, figure: Figure) -> Iterable[Reason]:
        """Why the square is not one of them, though the figure could stand on it."""
        raise NotImplementedError

    def forbidden(self, world: World, figure: Figure) -> Iterable[Reason]:
        if self.ends(world, figure) & world.board.grid.bit(self.to):
            return ()
        return list(no_footing(world, figure, self.to)) or self.why_not(world, figure)


class Move(GoTo, tag="crawl.move"):
    def label(self, world: World) -> str:
        return f"Move to {self.to[0]}, {self.to[1]}"

    def ends(self, world: World, figure: Figure) -> int:
        return moves(world, figure).ends

    def why_not(self, world: World, figure: Figure) -> Iterator[Reason]:
        steps = turn_of(world).steps
        rule = MOVING if world.combat else EXPLORATION
        routes = reach(world, figure, to=self.to)
        if not steps:
            yield (COMBAT if world.combat else rule).says(f"{figure.name} has no move left.")
        elif in_pit(world, figure) or not routes.ends & routes.grid.bit(self.to):
            yield from route_objections(world, figure, self.to)
        elif (cost := len(routes.layers) - 1) > steps:
            yield rule.says(f"That is {cost} squares away, and {figure.name} may move {steps}.")
        else:
            yield from bar_objections(world, figure, self.to)

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        set_off(play, figure, self.to, self.walk(play.world, figure))

    def walk(self, world: World, figure: Figure, walked: int = 0) -> Step[World]:
        routes = reach(world, figure, turn_of(world).steps)
        if not routes.ends & routes.grid.bit(self.to):  # The GM has overruled a refusal.
            routes = reach(world, figure, to=self.to)
        path = routes.path(self.to) or (self.to,)
        if (length := first_pause(world, figure, path)) < len(path):
            onward = WalkOn(self, path[length - 1], walked + length)
            walk = Walk(figure.id, path[:length], walked=walked, onward=onward)
        else:
            walk = Walk(
                figure.id, path, bool(routes.stops & routes.grid.bit(self.to)), walked=walked
            )
        return with_trap_chance(figure, walk)


@public
class WalkOn(Do[World], tag="crawl.walk-on"):
    """The rest of a move after a pause, if it is still allowed from where the walker stood."""

    move: Move
    start: Square
    walked: int

    def run(self, play: Play[World]) -> None:
        world, figure = play.world, play.world.find(self.move.figure)
        if figure is None or not figure.standing:
            return
        if figure.at == self.start and not any(self.move.forbidden(world, figure)):
            play.then(self.move.walk(world, figure, self.walked))
        else:
            play.then(*after_move(world, figure, self.walked))
