"""What rules do to the doors and the sections that they name, on whichever level those are."""

from collections.abc import Callable
from functools import partial

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Play
from rulekeeper.games.crawl.dungeon.explore import when_laid
from rulekeeper.games.crawl.dungeon.reveal import with_door
from rulekeeper.games.crawl.model.board import Door
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.levels import on_other_levels
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.turns.deployment import Arrival
from rulekeeper.games.crawl.turns.encounters import Appear, BringOutMonsters

MOST_WAITING = 200
MOST_FIGURES = 200
"""Rules bring no more onto a table that has so many."""


def change_doors(play: Play[World], name: str, change: Callable[[Door], Door], news: Event) -> None:
    """Every door with that id. One that is not on the table changes in silence."""
    world, before = _with_doors(name, change, play.world), play.world.board.doors
    seen = [door for door in world.board.doors if door not in before]
    for door in seen:
        if door.pair >= 0 or not any(other.between == door.other_half for other in seen):
            play.tell(replace(news, path=door.between))
    play.world = on_other_levels(
        world.halted() if seen else world, partial(_with_doors, name, change)
    )


def _with_doors(name: str, change: Callable[[Door], Door], world: World) -> World:
    plan = world.secrets.plan
    named = {d.between: d for d in (*plan.doors, *world.board.doors) if d.id == name}
    doors = tuple(change(door) if door.id == name else door for door in plan.doors)
    if doors != plan.doors:
        world = world.with_secrets(plan=replace(plan, doors=doors))
    for door in named.values():
        new, is_hung = change(door), door in world.board.doors
        comes_to_light = new.open and any(s in world.board.section_at for s in door.between)
        if new != door and (is_hung or comes_to_light):
            world = with_door(world, new)
    return world


def send_monsters(play: Play[World], name: str, monsters: tuple[Figure, ...]) -> None:
    """They ambush the heroes in a section that is seen to be empty. In any other, they wait."""
    world, secrets = play.world, play.world.secrets
    for index, section in enumerate(secrets.plan.sections):
        if section.id != name:
            continue
        place = secrets.laid.index(index) if index in secrets.laid else None
        if place is not None and _can_hide_nobody(world, place):
            middle = world.board.sections[place].middle
            play.then(Appear(Arrival(place, middle, monsters, ambush=True)))
        else:
            world = _waiting_in(name, monsters, world)
    play.world = on_other_levels(world, partial(_waiting_in, name, monsters))


def _can_hide_nobody(world: World, section: int) -> bool:
    is_known = world.entered(section) or section in world.explored.met
    return is_known or BringOutMonsters(section) in when_laid(world, section)


def _waiting_in(name: str, monsters: tuple[Figure, ...], world: World) -> World:
    rooms = (
        replace(room, monsters=(*room.monsters, *monsters)[:MOST_WAITING]) if s.id == name else room
        for s, room in zip(world.secrets.plan.sections, world.secrets.rooms, strict=True)
    )
    return world.with_secrets(rooms=tuple(rooms))
