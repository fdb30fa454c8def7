"""The crawl's verbs that change the dungeon: its rooms, doors, monsters and finds."""

from collections.abc import Callable
from typing import Any

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Event
from rulekeeper.games.crawl.abilities.casting import ways_to
from rulekeeper.games.crawl.dungeon.changes import MOST_FIGURES, change_doors, send_monsters
from rulekeeper.games.crawl.dungeon.dropped import finding
from rulekeeper.games.crawl.dungeon.explore import Reveal
from rulekeeper.games.crawl.model.board import Door
from rulekeeper.games.crawl.model.equipment import counting, truly
from rulekeeper.games.crawl.model.figures import HEROES, MONSTERS, UNARMED, Figure, Item
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.turns.deployment import Arrival, place_nearest, roll_call
from rulekeeper.own_rules.steps import Doing
from rulekeeper.own_rules.vocabulary import TRUE, WHO, Value, Verbs

MOST_SPAWNED, MOST_ITEMS = 20, 200
DUNGEON_VERBS = Verbs()
_verb = DUNGEON_VERBS.verb


@_verb(
    "scout",
    TRUE,
    "what lies beyond is laid, its monsters unaware[{watch}, with +3 to surprise there]",
    watch=Value("truth", False),
)
def _scout(doing: Doing, _: bool, watch: bool) -> None:
    if at := doing.context.facts.get("at"):
        doing.play.then(Reveal(next(ways_to(doing.play.world, at), (at, at)), True, watch))


@_verb(
    "reveal", Value("word", names="section"), "the section {reveal} is laid, its monsters unaware"
)
def _reveal(doing: Doing, name: str) -> None:
    for section in doing.play.world.secrets.plan.sections:
        if section.id == name and section.middle not in doing.play.world.board.section_at:
            doing.play.then(Reveal((section.middle, section.middle), spied=True))


@_verb(
    "spawn",
    Value("word", names="profile"),
    "{number} {spawn} appears[ in {in}][{friendly}, on the side of this figure]",
    number=Value("amount", "1"),
    in_=Value("word", None, names="section"),
    friendly=Value("truth", False),
)
def _spawn(doing: Doing, name: str, number: int, section: str | None, friendly: bool) -> None:
    """Beside the carrier. In a section, they lie in wait, or ambush the heroes if it is laid."""
    world: World = doing.play.world
    me, monster = doing.context.me, world.secrets.library.monster.get(name)
    count = min(number, MOST_SPAWNED, MOST_FIGURES - len(world.figures))
    if monster is None or count < 1:
        return
    if friendly and me and me.side == HEROES:
        follows = me.id if me.hero else me.follows
        monster = replace(monster.with_trait("henchman"), side=HEROES, follows=follows)
    if section and monster.side == MONSTERS:
        send_monsters(doing.play, section, (monster,) * count)
    elif near := me or next(iter(world.heroes()), None):
        text = f"{doing.rule.title}: {roll_call([monster] * count)} appears."
        doing.play.world = world.halted()
        doing.play.tell(Event("reveal", text, (doing.why,), path=(near.at,)))
        arrival = Arrival(world.section_of(near), near.at, strangers=True)
        for _ in range(count):
            place_nearest(doing.play, arrival, monster, near.at)


@_verb("give_item", Value("word", names="item"), "{who} gains the item {give_item}", who=WHO)
def _give_item(doing: Doing, name: str, figure: Figure) -> None:
    item = doing.play.world.secrets.library.item.get(name)
    if item and len(figure.items) < MOST_ITEMS:
        doing.play.then(finding(doing.play.world, figure.id, item))


@_verb("take_item", Value("word", names="item"), "{who} loses the item {take_item}", who=WHO)
def _take_item(doing: Doing, name: str, figure: Figure) -> None:
    """One of them: from the pack first, then from the hands."""
    world, items = doing.play.world, figure.items
    rests: list[tuple[Item | None, dict[str, Any]]] = [
        *((item, {"items": items[:n] + items[n + 1 :]}) for n, item in enumerate(items)),
        (figure.off_hand, {"off_hand": None}),
        (figure.ranged, {"ranged": None}),
        (figure.weapon, {"weapon": UNARMED}),
    ]
    for item, rest in rests:
        if item and truly(world, item).id == name:
            if "off_hand" in rest and item.kind == "shield":
                figure = counting(figure, item, -1)
            doing.play.world = world.with_figure(replace(figure, **rest))
            doing.tell(f"{figure.name} no longer has the {item.name}.", figure)
            return


def _door_verb(word: str, done: str, change: Callable[[Door], Door]) -> None:
    @_verb(word, Value("word", names="door"), f"the door {{{word}}} {done}")
    def apply(doing: Doing, name: str) -> None:
        change_doors(doing.play, name, change, Event("door", f"A door {done}.", (doing.why,)))


def _shut(door: Door, locked: bool) -> Door:
    return door if door.kind == "arch" else replace(door, open=False, locked=locked)


_door_verb("open", "opens", lambda door: replace(door, open=True, locked=False, secret=False))
_door_verb("close", "closes", lambda door: _shut(door, door.locked))
_door_verb("lock", "is closed and locked", lambda door: _shut(door, True))
_door_verb("unlock", "is unlocked", lambda door: replace(door, locked=False))
