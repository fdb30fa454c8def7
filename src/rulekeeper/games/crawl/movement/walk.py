"""Going along a path. A walk that meets a secret is interrupted, never refused."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec import Struct

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import after_move, on_entering
from rulekeeper.engine.rules import any_used, hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Action, Choose, Do, Option, Play, Step
from rulekeeper.engine.words import several
from rulekeeper.games.crawl.dungeon.reveal import seen_opening
from rulekeeper.games.crawl.dungeon.traps import trap
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World, public
from rulekeeper.games.crawl.movement.fall import is_new, put_along
from rulekeeper.games.crawl.space.occupancy import beside, body, crowd, on_others
from rulekeeper.games.crawl.space.routes import engaged, nearest_of, walking_distances
from rulekeeper.games.crawl.turns.actions import turn_of
from rulekeeper.games.crawl.turns.alertness import lookouts, would_be_noticed
from rulekeeper.games.crawl.turns.gm_hand import PASS, CounterChance, play_counter
from rulekeeper.geometry.squares import Square, union


@dataclass(frozen=True)
class Hazard:
    """Squares that interrupt a walk, with the step that follows."""

    squares: int
    step: Step[World]
    warning: Reason


@hook
def hazards(world: World, figure: Figure) -> Iterable[Hazard]:
    """Known dangers to a walk."""
    return ()


@hook
def after_step(world: World, figure: Figure) -> Iterable[Step[World]]:
    """What follows each square that a figure walks."""
    return ()


_OF_ARRIVING = (after_step, on_entering)


class _Halt(Struct, frozen=True, gc=False):
    """How many squares of a path are walked, and what then happens, if anything."""

    length: int
    trap: Square | None = None
    hazard: Hazard | None = None
    news: bool = False
    """The walker sees something new, or is seen."""


@public
class Walk(Do[World], tag="crawl.walk"):
    """Goes along a path until something happens."""

    figure: str
    path: tuple[Square, ...]
    stopped: bool = False
    """The path ends in a zone."""
    free: bool = False
    """It is a leap, a climb or a killer's step: no part of the figure's walk."""
    text: str = ""
    walked: int = 0
    """The squares of this move that came before a pause."""
    onward: Step[World] | None = None
    """The rest of a move that pauses here, for a rule to take effect."""

    def run(self, play: Play[World]) -> None:
        self.go(play, None)

    def go(self, play: Play[World], snare: Square | None) -> None:
        """Walks. The GM has chosen to play a trap counter on the `snare`."""
        figure = play.world.find(self.figure)
        if figure is None or figure.wounds <= 0:
            return
        halt = self._halt(play.world, figure, snare)
        path, rest = self.path[: halt.length], self.path[halt.length :]
        if not self.free:
            self._count(play, figure, halt)
        put_along(
            play, figure, path, self.text or f"{figure.name} moves {several(len(path), 'square')}."
        )
        if pauses := self.onward if halt == _Halt(len(self.path)) else None:
            play.then(pauses)
        if halt.hazard:
            play.then(halt.hazard.step, *[GoOn(replace(self, path=rest), path[-1])] * bool(rest))
        elif halt.trap:
            _spring(play, figure, halt.trap, snare)
        if path and not pauses and after_move.is_used(play.world):
            moved = play.world.figure(figure.id)
            play.then(*after_move(play.world, moved, self.walked + len(path)))
        if path and any_used(play.world, _OF_ARRIVING):
            play.then(*_arrival_steps(play.world, figure, path))

    def _still_open(self, world: World, figure: Figure, others: int) -> tuple[Square, ...]:
        """Its path, less what has been blocked since it was chosen, as by a monster's arrival."""
        grid, path, enemies = world.board.grid, self.path, crowd(world).enemies(figure)
        barred = (grid.blocks_touching(enemies) if figure.large else enemies) | world.board.holes
        for length, bit in enumerate(map(grid.bit, path)):
            if bit & barred:
                path = path[:length]
                break
        while path and grid.bit(path[-1]) & others:
            path = path[:-1]
        return path

    def _halt(self, world: World, figure: Figure, snare: Square | None) -> _Halt:
        grid, others = world.board.grid, on_others(world, figure)
        path = self._still_open(world, figure, others)
        if not figure.in_party:
            return _Halt(len(path))
        trapped = [snare, *[hidden.at for hidden in world.secrets.traps]]
        dangers = () if self.free else hazards(world, figure)
        looks = figure.hero and not figure.swayed
        watching = lookouts(world, self.path) if looks else ()
        safe = 0
        for length, square in enumerate(path, 1):
            bit = grid.bit(square)
            if bit & others:
                continue
            if square in trapped:
                return _Halt(safe, trap=square)
            safe = length
            for hazard in dangers:
                if hazard.squares & bit:
                    return _Halt(length, hazard=hazard)
            if looks and world.board.openings and seen_opening(world, figure, square):
                return _Halt(length, news=True)
            if watching and would_be_noticed(world, figure, square, watching):
                return _Halt(length, news=True)
        return _Halt(safe)

    def _count(self, play: Play[World], figure: Figure, halt: _Halt) -> None:
        """Takes the walk out of the turn. After news, the rest of the move may still be made."""
        world, turn = play.world, turn_of(play.world)
        whole = halt.length == len(self.path)
        over = halt.trap or (whole and self.stopped)
        goes_on = halt.news or self.onward or (halt.hazard and not whole)
        play.world = world.with_turn(
            steps=max(0, turn.steps - halt.length) if goes_on and not over else 0,
            moved=True,
            may_run=not over and not turn.acted,
            engaged=engaged(world, figure),
        )
        if world.quiet and halt.length and _approaches(world, figure, self.path[halt.length - 1]):
            play.world = replace(play.world, quiet=0)


def _arrival_steps(world: World, figure: Figure, path: Sequence[Square]) -> Iterator[Step[World]]:
    """`figure` is where it set off from."""
    moved = world.figure(figure.id)
    for _ in path:
        yield from after_step(world, moved)
    if world.section_of(moved) != world.section_of(figure):
        section = world.board.sections[world.section_of(moved)]
        yield from on_entering(world, moved, section.id or section.kind)


def first_pause(world: World, figure: Figure, path: Sequence[Square]) -> int:
    """How much of a path is walked before a rule has something to say. Only free squares do."""
    if any_used(world, _OF_ARRIVING):
        for length, square in enumerate(path, 1):
            moved = replace(figure, at=square)
            is_free = not crowd(world).taken & ~body(world, figure) & body(world, moved)
            if is_free and any(_arrival_steps(world.with_figure(moved), figure, [square])):
                return length
    return len(path)


def _approaches(world: World, figure: Figure, to: Square) -> bool:
    grid = world.board.grid
    fighters = [enemy for enemy in world.enemies(figure) if not enemy.stance]
    goal = union([beside(world, enemy) for enemy in fighters])
    both = grid.bit(figure.at) | grid.bit(to)
    layers = walking_distances(
        world, figure, grid.blocks_touching(goal) if figure.large else goal, both
    )
    return nearest_of(layers, both) == grid.bit(to)


def _spring(play: Play[World], figure: Figure, at: Square, snare: Square | None) -> None:
    traps = play.world.secrets.traps
    kind = next((hidden.kind for hidden in traps if hidden.at == at), None)
    play.world = play.world.with_secrets(traps=tuple(t for t in traps if t.at != at))
    if kind is None and at == snare:
        play_counter(play, "trap")
    play.then(trap(figure.id, kind or "", at))


@public
class GoOn(Do[World], tag="crawl.go-on"):
    """The rest of a walk, if a hazard has left the walker where he was."""

    walk: Walk
    start: Square

    def run(self, play: Play[World]) -> None:
        figure = play.world.find(self.walk.figure)
        if figure and figure.at == self.start:
            play.then(with_trap_chance(figure, self.walk))


def snare_of(option: str) -> Square | None:
    """The square on which an answer to a `TrapChance` lays a trap."""
    if not option.startswith("trap:"):
        return None
    x, y = option.removeprefix("trap:").split(",")
    return int(x), int(y)


class TrapChance(CounterChance, tag="crawl.trap-chance"):
    walk: Walk

    def new_squares(self, world: World) -> Iterator[Square]:
        return (s for s in self.walk.path if is_new(world, s) and not world.figure_at(s))

    def forced(self, world: World) -> Action[World] | None:
        return None if world.counters and any(self.new_squares(world)) else Choose(PASS)

    def prompt(self, world: World) -> str:
        return f"{world.figure(self.walk.figure).name} is about to enter new squares. A trap?"

    def plays(self, world: World) -> Sequence[Option]:
        squares = self.new_squares(world)
        return [Option(f"trap:{x},{y}", f"A trap on {x}, {y}") for x, y in squares]

    def chosen(self, play: Play[World], option: str) -> None:
        self.walk.go(play, snare_of(option))


def with_trap_chance(figure: Figure, walk: Walk) -> Step[World]:
    """A walk on which, if a hero makes it, the GM may play a trap."""
    return TrapChance(walk) if figure.hero else walk
