"""Walking the party to a square with one click. It stops when something happens."""

from collections.abc import Iterable, Sequence

from rulekeeper.engine.overrides import NO_SUCH_FIGURE
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Aside, Play
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.move import Move, moves
from rulekeeper.games.crawl.rulebook import EXPLORATION, MOVING
from rulekeeper.games.crawl.space.routes import nearest_of, walking_distances
from rulekeeper.games.crawl.turns.actions import as_if_up, impossible
from rulekeeper.geometry.squares import Square


def march_move(world: World, figure: Figure, to: Square) -> Move | None:
    """The move that takes a figure nearest to a square, if any takes it nearer."""
    grid = world.board.grid
    here = grid.bit(figure.at)
    layers = walking_distances(world, figure, grid.bit(to), here)
    if not layers[-1] & here:
        return None
    routes = moves(as_if_up(world, figure), figure)
    best = nearest_of(routes.layers, nearest_of(layers[:-1], routes.ends))
    return Move(figure.id, grid.first(best)) if best else None


class March(Aside[World], tag="crawl.march"):
    """Gives a figure a heading. Its turns then play themselves until the party is there."""

    figure: str
    to: tuple[int, int]

    def role(self, world: World) -> str:
        return world.role_of(world.figure(self.figure))

    def label(self, world: World) -> str:
        return f"{world.figure(self.figure).name} marches to {self.to[0]}, {self.to[1]}"

    def objections(self, world: World) -> Iterable[Reason]:
        figure, grid = world.find(self.figure), world.board.grid
        if figure is None:
            return (NO_SUCH_FIGURE,)
        if figure.side != HEROES or not figure.standing:
            return (impossible("Only the party marches."),)
        if world.combat:
            return (EXPLORATION.says("The party marches only while exploring."),)
        here = grid.bit(figure.at)
        if not walking_distances(world, figure, grid.bit(self.to), here)[-1] & here:
            return (MOVING.says(f"{figure.name} has no open way there."),)
        return ()

    def run(self, play: Play[World]) -> None:
        play.world = play.world.changed(self.figure, heading=self.to)


def march_orders(world: World, roles: Sequence[str], to: Square) -> list[Decision]:
    """The decisions that send all of these roles' figures toward a square."""
    up = world.acting.figure if world.acting else ""
    # The figure that is up comes last, since it sets off as soon as it has its heading.
    marches = [March(f.id, to) for f in sorted(world.figures, key=lambda f: f.id == up)]
    held = [march for march in marches if march.role(world) in roles]
    return [Decision(m.role(world), m) for m in held if not tuple(m.objections(world))]


def arrived(world: World) -> bool:
    """Whether there are marchers, and none of them can get any nearer."""
    marchers = [(f, f.heading) for f in world.figures if f.heading is not None]
    return bool(marchers) and not any(f.standing and march_move(world, f, to) for f, to in marchers)
