"""Jumping pits, and climbing out of them."""

from collections.abc import Iterator

from rulekeeper.engine.rules import procedure
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.crawl.abilities.ropes import falling
from rulekeeper.games.crawl.combat.rolls import Check
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World, public
from rulekeeper.games.crawl.movement.move import (
    GoTo,
    bar_objections,
    no_footing,
    past_bars,
    set_off,
)
from rulekeeper.games.crawl.movement.walk import Walk, with_trap_chance
from rulekeeper.games.crawl.rulebook import PITS
from rulekeeper.games.crawl.space.occupancy import crowd, free_floor
from rulekeeper.games.crawl.space.routes import in_pit, one_step
from rulekeeper.games.crawl.turns.actions import Deed, has_whole_move, move_spent, no_whole_move
from rulekeeper.geometry.squares import ORTHOGONAL, Square, step, toward


def hop(figure: Figure, to: Square, text: str) -> Step[World]:
    """Puts a figure on a square that it does not walk to. Traps still spring."""
    return with_trap_chance(figure, Walk(figure.id, (to,), free=True, text=text))


@procedure
def leap_squares(world: World, figure: Figure) -> int:
    """The squares to which a hero has a clear line to leap along, whether or not he can land."""
    board, grid, found = world.board, world.board.grid, 0
    for way in ORTHOGONAL if board.holes else ():
        over = grid.shift(grid.bit(figure.at) & grid.open[way], way) & board.holes
        found |= grid.shift(over & ~crowd(world).taken & grid.open[way], way)
    return found


@procedure
def why_no_leap(world: World, figure: Figure, to: Square) -> list[Reason]:
    """Why a figure is no leaper, or a square is not one of its `leap_squares`."""
    board, way = world.board, toward(figure.at, to)
    over = step(figure.at, way)
    if not is_leaper(figure):
        return [PITS.says("Only a hero jumps.")]
    if way not in ORTHOGONAL or step(over, way) != to or not board.holes & board.grid.bit(over):
        return [PITS.says("A jump goes straight across one square of pit, orthogonally.")]
    if other := world.figure_at(over):
        return [PITS.says(f"{other.name} is in the way.")]
    return [PITS.says("A wall or a closed door is in the way.")]


def is_leaper(figure: Figure) -> bool:
    return figure.hero and not figure.large


def leap_objections(world: World, figure: Figure, to: Square) -> list[Reason]:
    """Why a figure may not leap along this line. Its landing square is known to be free."""
    if is_leaper(figure) and leap_squares(world, figure) & world.board.grid.bit(to):
        return []
    return why_no_leap(world, figure, to)


def landings(world: World, figure: Figure) -> int:
    """Where the acting figure may leap now."""
    if not is_leaper(figure) or in_pit(world, figure) or not has_whole_move(world, figure):
        return 0
    return past_bars(world, figure, leap_squares(world, figure) & free_floor(world))


@procedure
def leap_purpose(world: World) -> Reason:
    return PITS.says("to jump")


class Leap(GoTo, tag="crawl.leap"):
    def label(self, world: World) -> str:
        return f"Leap to {self.to[0]}, {self.to[1]}"

    def ends(self, world: World, figure: Figure) -> int:
        return landings(world, figure)

    def why_not(self, world: World, figure: Figure) -> Iterator[Reason]:
        if not has_whole_move(world, figure):
            yield from no_whole_move(world, figure)
        if in_pit(world, figure):
            yield PITS.says(f"{figure.name} is in a pit, and must climb out first.")
        yield from leap_objections(world, figure, self.to) or bar_objections(world, figure, self.to)

    def run(self, play: Play[World]) -> None:
        set_off(play, play.world.figure(self.figure), self.to, TakeOff(self.figure, self.to))


@public
class TakeOff(Do[World], tag="crawl.take-off"):
    figure: str
    to: Square

    def run(self, play: Play[World]) -> None:
        play.world = move_spent(play.world)
        figure = play.world.figure(self.figure)
        landed, short = Land(figure.id, self.to), FallShort(figure.id, toward(figure.at, self.to))
        play.then(Check(figure.id, "speed", leap_purpose(play.world), (landed,), (short,)))


@public
class Land(Do[World], tag="crawl.land"):
    figure: str
    to: Square
    verb: str = "leaps"

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        play.then(hop(figure, self.to, f"{figure.name} {self.verb}."))


@public
class FallShort(Do[World], tag="crawl.fall-short"):
    """A failed leap carries a figure one square."""

    figure: str
    direction: tuple[int, int]

    def run(self, play: Play[World]) -> None:
        board, figure = play.world.board, play.world.figure(self.figure)
        square = step(figure.at, self.direction)
        if play.world.figure_at(square) or not board.grid.opens(figure.at, square):
            play.tell(Event("stumble", f"{figure.name} stays put.", figure=figure.id))
        elif board.holes & board.grid.bit(square):
            play.then(*falling(play.world, figure, square))
        else:
            play.then(Land(figure.id, square, "falls short"))


class ClimbOut(Deed, tag="crawl.climb-out"):
    to: tuple[int, int]

    def label(self, world: World) -> str:
        return f"Climb out to {self.to[0]}, {self.to[1]}"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        yield from no_footing(world, figure, self.to)
        yield from no_whole_move(world, figure)
        if not in_pit(world, figure):
            yield PITS.says(f"{figure.name} is not in a pit.")
        elif not world.board.grid.bit(self.to) & one_step(world, figure):
            yield PITS.says("A climb ends on a free neighboring square.")

    def run(self, play: Play[World]) -> None:
        set_off(play, play.world.figure(self.figure), self.to, Climb(self.figure, self.to))


def climbs(world: World, figure: Figure) -> list[Deed]:
    return [ClimbOut(figure.id, to) for to in world.board.grid.squares(one_step(world, figure))]


@public
class Climb(Do[World], tag="crawl.climb"):
    figure: str
    to: Square

    def run(self, play: Play[World]) -> None:
        play.world = move_spent(play.world)
        out = Land(self.figure, self.to, "climbs out")
        play.then(Check(self.figure, "speed", PITS.says("to climb out"), (out,)))
