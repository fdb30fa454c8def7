"""The moment before a failed leap ends in a hole, at which a rope may hold."""

from collections.abc import Iterable

from rulekeeper.engine.hooks import preventable
from rulekeeper.engine.rules import hook
from rulekeeper.engine.steps import Step
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import Steps, World
from rulekeeper.games.crawl.movement.fall import Fall
from rulekeeper.geometry.squares import Square


@hook
def before_falling(world: World, figure: Figure) -> Iterable[Step[World]]:
    """What happens before a failed leap ends in a pit or a chasm. A step may `prevent` the fall."""
    return ()


def falling(world: World, figure: Figure, into: Square) -> Steps:
    return preventable(before_falling(world, figure), Fall(figure.id, into))
