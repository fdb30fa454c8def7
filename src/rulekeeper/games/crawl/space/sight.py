"""Who sees what, and where there is light to see by."""

from collections.abc import Iterable, Sequence

from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.crawl.model.figures import TORCH, Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import SIGHT
from rulekeeper.games.crawl.space.occupancy import crowd, distance, figures_on
from rulekeeper.geometry.squares import Square


@hook
def lights(world: World) -> Iterable[Figure]:
    """The figures that shed light."""
    return [figure for figure in world.figures if figure.light]


def lying_lights(world: World) -> list[Square]:
    """Where a torch burns on the floor."""
    return [thing.at for thing in world.dropped if thing.item == TORCH]


@hook
def unlit(world: World) -> Iterable[int]:
    """The sections that lie in darkness."""
    return ()


@hook
def hidden_from(world: World, viewer: Figure, square: Square) -> Iterable[Reason]:
    """Why a figure cannot see a square to which it has a clear line."""
    return ()


_NO_LINE = SIGHT.says("Rock, a pillar, a wall or a closed door is in the way.")


def sight_objections(world: World, viewer: Figure, squares: Sequence[Square]) -> list[Reason]:
    """Why it sees none of these squares. Models that stand on them are not in the way."""
    grid, eyes = world.board.grid, viewer.squares
    found = [_NO_LINE]
    for there in squares:
        for here in eyes:
            line = grid.line(here, there)
            if line is None:
                continue
            found = [*_in_the_way(world, viewer, line, squares), *hidden_from(world, viewer, there)]
            if not found:
                return found
    return found


def _in_the_way(world: World, viewer: Figure, line: int, targets: Sequence[Square]) -> list[Reason]:
    found = []
    for other in figures_on(world, line and line & crowd(world).taken):
        if other.id == viewer.id or not set(squares := other.squares).isdisjoint(targets):
            continue
        if other.side != viewer.side or distance(world, viewer.squares, squares) > 1:
            found.append(SIGHT.says(f"{other.name} is in the way."))
    return found


def sees(world: World, viewer: Figure, target: Figure) -> bool:
    return not sight_objections(world, viewer, target.squares)
