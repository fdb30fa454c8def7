"""A model may move through a friend who allows it."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Aside, Play
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import HOUSE_SOURCE
from rulekeeper.games.crawl.space.occupancy import body, crowd
from rulekeeper.games.crawl.space.routes import passable, passing_remarks
from rulekeeper.games.crawl.turns.actions import OfferedAside, more_asides

RULE = HouseRule(
    game="crawl",
    id="pass-friends",
    title="Passing friends",
    summary="A model may move through a friend who allows it.",
    text=(
        "A model may move through a friend who allows it, never through an enemy, and never"
        " ends on another model."
    ),
    readings=(
        "Allowing is a standing order of the friend's player, on by default.",
        "A route may not pass through a friend on a square where a zone would end the move.",
    ),
    source=HOUSE_SOURCE,
)
STANDS_FIRM = "stands-firm"


@RULE.adds(passable)
def willing_friends(world: World, mover: Figure) -> Iterable[int]:
    friends = crowd(world).sides[mover.side]
    for figure in world.figures:
        if STANDS_FIRM in figure.traits:
            friends &= ~body(world, figure)
    return (friends,)


@RULE.adds(passing_remarks)
def who_refuses(world: World, mover: Figure) -> Iterator[Reason]:
    yield RULE.says("A model passes only through friends who allow it, never through enemies.")


class LetPass(OfferedAside, tag="crawl.let-pass"):
    allow: bool

    def label(self, world: World) -> str:
        name = world.figure(self.figure).name
        return f"{name}: {'let friends pass' if self.allow else 'let nobody pass'}"

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        play.world = play.world.with_figure(figure.with_trait(STANDS_FIRM, not self.allow))
        text = f"{figure.name} will let {'friends' if self.allow else 'nobody'} pass."
        play.tell(Event("order", text, (RULE.says("It is a standing order."),), figure=figure.id))


@RULE.adds(more_asides)
def standing_order(world: World, role: str) -> Iterator[Aside[World]]:
    for figure in world.figures:
        if world.role_of(figure) == role:
            yield LetPass(figure.id, STANDS_FIRM in figure.traits)
