"""The words of own rules for a plot. A scenario's `events` and `levers` are short for them."""

from rulekeeper.games.crawl.abilities.vocabulary import WORDS, Steps
from rulekeeper.games.crawl.dungeon.changes import MOST_FIGURES, send_monsters
from rulekeeper.games.crawl.dungeon.levers import after_freeing, after_pulling
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.turns.gm_counters import come_upon_the_party, escape
from rulekeeper.games.crawl.turns.victory import BeginStage
from rulekeeper.own_rules.book import Book
from rulekeeper.own_rules.steps import Doing, fire
from rulekeeper.own_rules.vocabulary import Moment, Value, fact

__all__ = ["WORDS"]

WORDS.moments |= {
    "pulls": Moment("{me} has pulled a lever", facts={"name": fact("text", "its id")}),
    "is-freed": Moment("{me} is freed from captivity"),
}


@WORDS.adds(after_pulling, "pulls")
def _pulls(book: Book, world: World, figure: Figure, name: str) -> Steps:
    return fire(book, world, "pulls", figure, name=name)


@WORDS.adds(after_freeing, "is-freed")
def _is_freed(book: Book, world: World, captive: Figure, hero: Figure) -> Steps:
    return fire(book, world, "is-freed", captive, hero)


@WORDS.verbs.verb(
    "ambush",
    Value("words", names="profile"),
    "the party is ambushed by {ambush}[ in {in}]",
    in_=Value("word", None, names="section"),
)
def _ambush(doing: Doing, names: str, section: str | None) -> None:
    """The GM places them, with no roll for surprise."""
    world: World = doing.play.world
    known = filter(None, map(world.secrets.library.monster.get, names.split()))
    monsters = tuple(known)[: max(0, MOST_FIGURES - len(world.figures))]
    if monsters and section:
        send_monsters(doing.play, section, monsters)
    else:
        come_upon_the_party(doing.play, monsters, ambush=True)


@WORDS.verbs.verb("stage", Value("word", names="stage"), "the goals become those of {stage}")
def _stage(doing: Doing, name: str) -> None:
    world: World = doing.play.world
    doing.play.then(*(BeginStage(stage.number) for stage in world.stages if stage.id == name))


@WORDS.verbs.verb("escape", Value("who"), "{escape} escapes from the dungeon, if it is a monster")
def _escape(doing: Doing, figure: Figure) -> None:
    if not figure.in_party:
        escape(doing.play, figure)
