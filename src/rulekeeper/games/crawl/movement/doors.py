"""Opening and closing doors."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play, Step
from rulekeeper.games.crawl.abilities.portcullis import Lift, must_be_lifted
from rulekeeper.games.crawl.dungeon.reveal import with_door
from rulekeeper.games.crawl.model.board import Door
from rulekeeper.games.crawl.model.equipment import belongings, truly
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import DOORS, LAYING
from rulekeeper.games.crawl.turns.actions import (
    Deed,
    action_spent,
    deed_done,
    impossible,
    no_action,
    no_whole_move,
    turn_spent,
)
from rulekeeper.geometry.squares import Square, toward

SIDES = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


def doors_beside(world: World, figure: Figure) -> Iterator[tuple[Door, Square]]:
    """Each door that it stands at, with the square beyond."""
    for square in figure.squares:
        for door in world.board.doors_at.get(square, ()):
            beyond = door.between[door.between[0] == square]
            if beyond not in figure.squares and door.kind != "arch":
                yield door, beyond


@hook
def after_opening(world: World, figure: Figure, what: str, name: str) -> Iterable[Step[World]]:
    """What follows from opening a `door` or a `chest`. `name` is its id, if it has one."""
    return ()


def carried_by(world: World, figures: Iterable[Figure]) -> frozenset[str]:
    """The ids of their items, any of which may be a key."""
    ids = (truly(world, item).id for figure in figures for item in belongings(figure))
    return frozenset(filter(None, ids))


def has_key(world: World, figure: Figure, door: Door) -> bool:
    """While exploring, a key is passed to whoever is at the door."""
    holders = [figure]
    if figure.in_party and not world.combat:
        grid = world.board.grid
        holders += (f for f in world.friends(figure) if grid.region(figure.at) & grid.bit(f.at))
    return door.key in carried_by(world, holders)


def barred_doors(world: World) -> list[Door]:
    """The locked doors on the table to which the party has no key."""
    if not (locked := world.board.locked_doors):
        return []
    keys = carried_by(world, (figure for figure in world.figures if figure.in_party))
    return [door for door in locked if door.key not in keys]


def key_name(door: Door) -> str:
    return door.key.replace("-", " ")


class DoorDeed(Deed):
    opens: ClassVar[bool]
    beyond: tuple[int, int]

    def door(self, world: World) -> Door | None:
        beside = doors_beside(world, world.figure(self.figure))
        return next((door for door, beyond in beside if beyond == self.beyond), None)

    def label(self, world: World) -> str:
        verb, door = "Open" if self.opens else "Close", self.door(world)
        verb = "Unlock" if door and door.locked and self.opens else verb
        if door is None:
            return f"{verb} the door"
        if self.opens and must_be_lifted(door):
            return "Lift the portcullis"
        inside = door.between[door.between[0] == self.beyond]
        return f"{verb} the {SIDES[toward(inside, self.beyond)]} door"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        door = self.door(world)
        if door is None:
            yield DOORS.says(f"{figure.name} must stand at a door to open or close it.")
            yield impossible("No door is there.")
        elif door.open == self.opens:
            yield DOORS.says(f"The door is {'open' if door.open else 'closed'} already.")
        elif door.locked and not has_key(world, figure, door):
            lacks = f"{figure.name} has no key to it: it takes the {key_name(door)}"
            yield DOORS.says(f"The door is locked, and {lacks if door.key else 'has no keyhole'}.")
        elif not figure.in_party and self.beyond not in world.board.section_at:
            yield LAYING.says("Monsters keep to what has been laid.")
        elif world.combat and must_be_lifted(door):
            yield from no_whole_move(world, figure)
        if world.combat or not self.opens:
            yield from no_action(world, figure)

    def run(self, play: Play[World]) -> None:
        world, door = play.world, self.door(play.world)
        assert door is not None
        if self.opens and must_be_lifted(door):
            play.world = turn_spent(world)
            play.then(Lift(self.figure, door.between))
            return
        world = deed_done(world) if self.opens else action_spent(world)
        play.world = with_door(world, replace(door, open=self.opens, locked=False))
        figure, opens = world.figure(self.figure), "unlocks" if door.locked else "opens"
        text = f"{figure.name} {opens if self.opens else 'closes'} a door."
        play.tell(Event("door", text, figure=self.figure, path=door.between))
        play.then(*after_opening(play.world, figure, "door", door.id) if self.opens else ())


class OpenDoor(DoorDeed, tag="crawl.open-door"):
    opens = True


class CloseDoor(DoorDeed, tag="crawl.close-door"):
    opens = False


def door_deeds(world: World, figure: Figure) -> Iterator[Deed]:
    for door, beyond in doors_beside(world, figure):
        yield (CloseDoor if door.open else OpenDoor)(figure.id, beyond)
