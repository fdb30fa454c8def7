"""Moving and running. A move that meets a secret is interrupted, never refused."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook, procedure
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Action, Choose, Do, Option, Play, Step
from rulekeeper.games.crawl.berserk import closing_squares, prey
from rulekeeper.games.crawl.book import BERSERK, COMBAT, EXPLORATION, MOVING, RUNNING
from rulekeeper.games.crawl.checks import OneDie, d12s, fail
from rulekeeper.games.crawl.deeds import Deed, impossible, no_action, turn_of, turn_spent
from rulekeeper.games.crawl.encounters import lookouts, would_be_noticed
from rulekeeper.games.crawl.figures import Figure
from rulekeeper.games.crawl.hand import PASS, CounterChance, play_counter
from rulekeeper.games.crawl.laying import seen_opening
from rulekeeper.games.crawl.routes import (
    Reach,
    engaged,
    ground_objections,
    in_pit,
    nearest_of,
    reach,
    route_objections,
    walking_distances,
)
from rulekeeper.games.crawl.space import beside, body, crowd
from rulekeeper.games.crawl.traps import trap
from rulekeeper.games.crawl.treading import is_new, tread
from rulekeeper.games.crawl.world import World, public
from rulekeeper.geometry.squares import Square, union


class Bar(NamedTuple):
    """A rule that limits where a move may end."""

    allowed: int
    reason: Reason


@dataclass(frozen=True)
class Hazard:
    """Squares that interrupt a walk, with the step that follows."""

    squares: int
    step: Step[World]
    warning: Reason


@hook
def bars(world: World, figure: Figure) -> Iterable[Bar]:
    """Limits on where the acting figure may end a move, a run or a leap."""
    if not prey(world, figure):
        return ()
    closing = closing_squares(world, figure, reach(world, figure, turn_of(world).steps))
    return [Bar(closing, BERSERK.says(f"{figure.name} must close with the nearest enemy."))]


@hook
def restraints(world: World, figure: Figure, to: Square) -> Iterable[Step[World]]:
    """What comes before a figure sets off for a square. Any step may `call_off` the `SetOff`."""
    return ()


@hook
def hazards(world: World, figure: Figure) -> Iterable[Hazard]:
    """Known dangers to a walk."""
    return ()


def moves(world: World, figure: Figure) -> Reach:
    """Where the acting figure may move now."""
    routes = reach(world, figure, 0 if in_pit(world, figure) else turn_of(world).steps)
    ends = past_bars(world, figure, routes.ends)
    return routes if ends == routes.ends else routes._replace(ends=ends)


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
    play.then(*held, SetOff(step))


class Move(Deed, tag="crawl.move"):
    to: tuple[int, int]

    def label(self, world: World) -> str:
        return f"Move to {self.to[0]}, {self.to[1]}"

    def forbidden(self, world: World, figure: Figure) -> Iterable[Reason]:
        if moves(world, figure).ends & world.board.grid.bit(self.to):
            return ()
        return self._why_not(world, figure)

    def _why_not(self, world: World, figure: Figure) -> Iterator[Reason]:
        if found := list(no_footing(world, figure, self.to)):
            yield from found
            return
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
        routes = reach(play.world, figure, turn_of(play.world).steps)
        if not routes.ends & routes.grid.bit(self.to):  # The GM has overruled a refusal.
            routes = reach(play.world, figure, to=self.to)
        stopped = bool(routes.stops & routes.grid.bit(self.to))
        walk = Walk(figure.id, routes.path(self.to) or (self.to,), stopped)
        set_off(play, figure, self.to, TrapChance(walk) if figure.hero else walk)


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

    def run(self, play: Play[World]) -> None:
        self.go(play, None)

    def go(self, play: Play[World], snare: Square | None) -> None:
        """Walks. The GM has chosen to play a trap counter on the `snare`."""
        world = play.world
        figure = world.find(self.figure)
        if figure is None or not figure.standing:
            return
        length, event = self._first_event(world, figure, snare)
        path = self.path[:length]
        if not self.free:
            self._count(play, figure, path, event)
        squares = "1 square" if len(path) == 1 else f"{len(path)} squares"
        tread(play, figure, path, self.text or f"{figure.name} moves {squares}.")
        if isinstance(event, Hazard):
            rest = self.path[length:]
            play.then(event.step, *[GoOn(replace(self, path=rest), path[-1])] * bool(rest))
        elif isinstance(event, tuple):
            _spring(play, figure, event, snare)

    def _first_event(
        self, world: World, figure: Figure, snare: Square | None
    ) -> tuple[int, Hazard | Square | bool]:
        """How many squares it walks; then a hazard, a trapped square, or whether it saw news."""
        if not figure.in_party:
            return len(self.path), False
        grid = world.board.grid
        others = crowd(world).taken & ~body(world, figure)
        trapped = [snare, *[hidden.at for hidden in world.secrets.traps]]
        dangers = () if self.free else hazards(world, figure)
        looks = figure.hero and not figure.swayed
        watching = lookouts(world, self.path) if looks else ()
        safe = 0
        for length, square in enumerate(self.path, 1):
            bit = grid.bit(square)
            if bit & others:
                continue
            if square in trapped:
                return safe, square
            safe = length
            for hazard in dangers:
                if hazard.squares & bit:
                    return length, hazard
            if looks and seen_opening(world, figure, square):
                return length, True
            if watching and would_be_noticed(world, figure, square, watching):
                return length, True
        return safe, False

    def _count(
        self, play: Play[World], figure: Figure, path: Sequence[Square], event: object
    ) -> None:
        """Takes the walk out of the turn. After news, the rest of the move may still be made."""
        world, turn = play.world, turn_of(play.world)
        whole = len(path) == len(self.path)
        over = isinstance(event, tuple) or (whole and self.stopped)
        goes_on = event is True or (isinstance(event, Hazard) and not whole)
        play.world = world.with_turn(
            steps=max(0, turn.steps - len(path)) if goes_on and not over else 0,
            moved=True,
            may_run=not over and not turn.acted,
            engaged=engaged(world, figure),
        )
        if world.quiet and path and _approaches(world, figure, path[-1]):
            play.world = replace(play.world, quiet=0)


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
            play.then(TrapChance(self.walk) if figure.hero else self.walk)


def snare_of(option: str) -> Square | None:
    """The square on which an answer to a `TrapChance` lays a trap."""
    if not option.startswith("trap:"):
        return None
    x, y = option.removeprefix("trap:").split(",")
    return int(x), int(y)


class TrapChance(CounterChance, tag="crawl.trap-chance"):
    walk: Walk

    def new_squares(self, world: World) -> list[Square]:
        return [s for s in self.walk.path if is_new(world, s) and not world.figure_at(s)]

    def forced(self, world: World) -> Action[World] | None:
        return None if world.counters and self.new_squares(world) else Choose(PASS)

    def prompt(self, world: World) -> str:
        return f"{world.figure(self.walk.figure).name} is about to enter new squares. A trap?"

    def plays(self, world: World) -> Sequence[Option]:
        squares = self.new_squares(world)
        return [Option(f"trap:{x},{y}", f"A trap on {x}, {y}") for x, y in squares]

    def chosen(self, play: Play[World], option: str) -> None:
        self.walk.go(play, snare_of(option))


@procedure
def run_roll(world: World, figure: Figure) -> Step[World]:
    """The roll that decides a run."""
    return RunRoll(figure.id)


class Run(Deed, tag="crawl.run"):
    def label(self, world: World) -> str:
        return "Run"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        turn = turn_of(world)
        if not world.combat:
            yield RUNNING.says("Nobody runs in an exploration turn.")
        elif turn.acted:
            yield from no_action(world, figure)
        elif not turn.moved:
            yield RUNNING.says("A run comes after the move.")
        elif not turn.may_run:
            yield RUNNING.says(f"{figure.name}'s move has been brought to an end.")

    def run(self, play: Play[World]) -> None:
        play.world = turn_spent(play.world)
        play.then(run_roll(play.world, play.world.figure(self.figure)))


@public
class RunOn(Do[World], tag="crawl.run-on"):
    figure: str
    squares: int

    def run(self, play: Play[World]) -> None:
        play.world = play.world.with_turn(steps=self.squares)
        more = "1 more square" if self.squares == 1 else f"up to {self.squares} more squares"
        text = f"{play.world.figure(self.figure).name} may run {more}."
        play.tell(Event("run", text, figure=self.figure, amount=self.squares))


@public
class Stumble(Do[World], tag="crawl.stumble"):
    figure: str

    def run(self, play: Play[World]) -> None:
        name = play.world.figure(self.figure).name
        play.tell(Event("stumble", f"{name} stumbles.", figure=self.figure))


@public
class RunRoll(OneDie, tag="crawl.run-roll"):
    figure: str

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        name = play.world.figure(self.figure).name
        why = RUNNING.says("A 1 is a stumble; any other roll is that many more squares.")
        play.tell(Event("roll", f"{name} tries to run.", (why,), d12s(faces), self.figure))
        if faces[0] > 1:
            play.then(RunOn(self.figure, faces[0]))
        else:
            fail(play, self.figure, "stumbles", (RunOn(self.figure, 2),), (Stumble(self.figure),))
