"""Things on the floor: thrown weapons, torches, and what the dead carried."""

from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import on_death
from rulekeeper.engine.moments import Cause
from rulekeeper.engine.rules import hook, procedure
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.engine.words import listed
from rulekeeper.games.crawl.model.equipment import SLOTS, truly
from rulekeeper.games.crawl.model.figures import TORCH, Figure, Item
from rulekeeper.games.crawl.model.world import Dropped, Steps, World, public
from rulekeeper.games.crawl.rulebook import ITEMS
from rulekeeper.geometry.squares import Square

_GOLD = Item("gold", "gold", "gold", "coins")


def a_or_an(item: Item) -> str:
    if item.name.endswith("s") or item.name[:1].isupper():
        return item.name
    return f"{'an' if item.name[:1] in 'aeiou' else 'a'} {item.name}"


@hook
def after_finding(world: World, figure: Figure, item: Item) -> Iterable[Step[World]]:
    """What follows once a figure has found an item, and put it in its pack."""
    return ()


def acquire(play: Play[World], name: str, item: Item) -> None:
    """Puts a find in a figure's pack. A charm that is known is put on at once."""
    figure = play.world.figure(name)
    item = replace(item, worn=item.kind == "charm" and not item.unknown)
    play.world = play.world.changed(name, items=(*figure.items, item))
    text = f"{figure.name} finds {a_or_an(item)}. {item.text}".strip()
    play.tell(Event("reveal", text, figure=name))
    play.then(*after_finding(play.world, play.world.figure(name), item))


@procedure
def finding(world: World, figure: str, item: Item) -> Step[World]:
    """How a found item comes into a hero's hands."""
    return Acquire(figure, item)


class Acquire(Do[World], tag="crawl.acquire"):
    figure: str
    item: Item

    def run(self, play: Play[World]) -> None:
        acquire(play, self.figure, self.item)


def with_dropped(world: World, *things: Dropped) -> World:
    """What falls into a chasm is lost. What would fall into a pit stays on its brink."""
    board, grid, kept = world.board, world.board.grid, []
    for thing in things:
        if thing.at not in board.chasms:
            floor = grid.nearest(grid.bit(thing.at), board.footing)
            kept.append(replace(thing, at=next(grid.squares(floor), thing.at)))
    return replace(world, dropped=(*world.dropped, *kept))


def in_words(thing: Dropped) -> str:
    if thing.gold:
        return f"{thing.gold} gold"
    return a_or_an(thing.looks if thing.unexamined else thing.item)


def _left_behind(world: World, figure: Figure) -> Iterator[Dropped]:
    """Plain arms are not worth a piece on the board, unless the quest is for them."""
    sought = [goal.item for goal in world.quest.goals if goal.item]
    arms = filter(None, (getattr(figure, slot) for slot in SLOTS))
    prized = [i for i in arms if i.magic or i.unknown or truly(world, i).id in sought]
    for item in (*prized, *figure.items):
        yield Dropped(figure.at, replace(item, worn=False), unexamined=not figure.in_party)
    if figure.gold:
        yield Dropped(figure.at, _GOLD, gold=figure.gold)
    if figure.light:
        yield Dropped(figure.at, TORCH)


@on_death.also
def _dropping(world: World, figure: Figure, cause: Cause) -> Steps:
    is_ours = isinstance(figure, Figure)
    return (DropAll(figure.id),) if is_ours and any(_left_behind(world, figure)) else ()


class DropAll(Do[World], tag="crawl.drop-all"):
    figure: str

    def run(self, play: Play[World]) -> None:
        world, dead = play.world, play.world.figure(self.figure)
        if world.find(dead.id):
            return
        bare = replace(dead, items=(), gold=0, light=False)
        fallen = tuple(bare if other is dead else other for other in world.fallen)
        play.world = with_dropped(replace(world, fallen=fallen), *_left_behind(world, dead))
        if things := play.world.dropped[len(world.dropped) :]:
            why = ITEMS.says("What a figure carries drops where it dies.")
            text = f"{dead.name} drops {listed([in_words(thing) for thing in things])}."
            play.tell(Event("treasure", text, (why,), figure=dead.id))


def picked_up(figure: Figure, thing: Dropped) -> Figure:
    item = thing.item
    if thing.gold:
        return replace(figure, gold=figure.gold + thing.gold)
    if item == TORCH:
        return replace(figure, light=True)
    if thing.from_hand and thing.thrower == figure.id:
        if figure.weapon.like == "unarmed":
            return replace(figure, weapon=item)
        if figure.off_hand is None and not figure.weapon.two_handed:
            return replace(figure, off_hand=item)
    if figure.ranged is None and item.range:
        return replace(figure, ranged=item)
    worn = item.kind == "charm" and not item.unknown
    return replace(figure, items=(*figure.items, replace(item, worn=worn)))


def would_take(figure: Figure, thing: Dropped) -> bool:
    """Henchmen cannot hand things over, so they leave treasure to the heroes."""
    if thing.item == TORCH:
        return figure.in_party and not figure.light
    return figure.hero or (figure.in_party and bool(thing.thrower))


def take(play: Play[World], name: str, thing: Dropped) -> None:
    rest = list(play.world.dropped)
    rest.remove(thing)
    world, figure = replace(play.world, dropped=tuple(rest)), play.world.figure(name)
    if thing.unexamined:
        play.world = world
        play.then(finding(world, name, thing.item))
        return
    play.world = world.with_figure(picked_up(figure, thing))
    why = ITEMS.says("A hero picks up what lies on the squares that he walks onto.")
    what = in_words(thing) if thing.gold else f"the {thing.item.name}"
    play.tell(Event("treasure", f"{figure.name} picks up {what}.", (why,), figure=name))


def pick_up_along(play: Play[World], name: str, path: Sequence[Square]) -> None:
    for thing in play.world.dropped:
        if thing.at in path and would_take(play.world.figure(name), thing):
            take(play, name, thing)


@public
class GatherUp(Do[World], tag="crawl.gather-up"):
    """The winners take what lies on the floor: a thrower his own weapon."""

    flow = True

    def run(self, play: Play[World]) -> None:
        heroes = play.world.heroes()
        for thing in play.world.dropped:
            owner = play.world.find(thing.thrower)
            if owner and owner.in_party:
                take(play, owner.id, thing)
            elif heroes and not thing.thrower and thing.item != TORCH:
                take(play, heroes[0].id, thing)
