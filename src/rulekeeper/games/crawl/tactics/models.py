"""Figures as they stand on the board, with what the tactician asks of each again and again."""

from collections.abc import Callable, Iterable

from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.space.occupancy import beside, body, zone
from rulekeeper.games.crawl.tactics.fighters import fighter
from rulekeeper.memo import Memo, memo


class Model:
    """It is worked out again only when its own figure or the board changes."""

    __slots__ = ("beside", "body", "fighter", "figure", "is_up", "side", "zone")

    def __init__(self, world: World, figure: Figure) -> None:
        self.figure, self.side, self.is_up = figure, figure.side, figure.wounds > 0
        self.fighter = fighter(world.rules, figure)
        self.body, self.beside = body(world, figure), beside(world, figure)
        self.zone = zone(world, figure)


class _Models(Memo[Figure, Model]):
    def __init__(self, rules: Rules, board: Board) -> None:
        super().__init__(512)
        self._empty = World(rules, board)

    def __missing__(self, figure: Figure) -> Model:
        return self.keep(figure, Model(self._empty, figure))


@memo(4)
def modeller(rules: Rules, board: Board) -> Callable[[Figure], Model]:
    return _Models(rules, board).__getitem__


def covered_by(models: Iterable[Model]) -> int:
    found = 0
    for model in models:
        found |= model.body
    return found
