"""Looking into the unknown: new sections are laid, and their monsters come out."""

from collections.abc import Collection, Iterable

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook, procedure
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.crawl.dungeon.generate import generation
from rulekeeper.games.crawl.dungeon.in_sight import in_sight
from rulekeeper.games.crawl.dungeon.reveal import exit_at, lay_part, seen_opening
from rulekeeper.games.crawl.model.board import ROOM
from rulekeeper.games.crawl.model.figures import UNAWARE
from rulekeeper.games.crawl.model.world import GM, Steps, World
from rulekeeper.games.crawl.rulebook import LAYING
from rulekeeper.games.crawl.turns.alertness import in_contact, roused
from rulekeeper.games.crawl.turns.encounters import BringOutMonsters
from rulekeeper.geometry.squares import Edge, Square


@procedure
def when_laid(world: World, section: int) -> Steps:
    """What follows from laying a section that a hero has looked into."""
    return (BringOutMonsters(section),)


@hook
def gm_phase_begins(world: World) -> Iterable[Step[World]]:
    """What happens first in a GM phase, in exploration and in combat."""
    return ()


def next_sight(world: World) -> Edge | None:
    """An opening that some hero sees through."""
    for hero in world.heroes():
        if way := seen_opening(world, hero, hero.at):
            return way
    return None


def _show_more(play: Play[World], index: int, squares: Collection[Square]) -> int:
    """Lays more of a section, whose walls may then be searched afresh."""
    world, section = lay_part(play.world, index, squares), play.world.secrets.laid.index(index)
    searched = [done for done in world.explored.searched if done[0] != section or done[1] == ROOM]
    play.world = world.with_explored(searched=tuple(searched))
    play.tell(Event("reveal", ""))
    return section


def show(play: Play[World], index: int, squares: Collection[Square]) -> int:
    """Lays a new section of the plan and tells of it. Returns its index on the table."""
    play.world = lay_part(play.world, index, squares).halted()
    section, room = play.world.board.sections[-1], play.world.secrets.rooms[index]
    text = f"The heroes see {section.title}. {section.description}".strip()
    why = LAYING.says("A section is laid when the heroes see into it.")
    play.tell(Event("reveal", text, (why,), path=(section.middle,)))
    if room.notes:
        play.tell(Event("note", f"GM's note: {room.notes}", only=GM))
    return len(play.world.board.sections) - 1


class Reveal(Do[World], tag="crawl.uncover"):
    """Lays what is behind an opening or a door, building it first in a random dungeon."""

    flow = True
    way: Edge
    spied: bool = False
    """Its monsters are exposed at once, unaware of the heroes."""
    watched: bool = False

    def run(self, play: Play[World]) -> None:
        world = play.world
        section = world.board.section_at.get(self.way[1])
        index = world.secrets.plan.section_at.get(self.way[1])
        if section is None and index is not None:
            eyes = [self.way[1]] if self.spied else [hero.at for hero in world.heroes()]
            squares, is_new = in_sight(world, self.way[1], eyes), index not in world.secrets.laid
            section = (show if is_new else _show_more)(play, index, squares)
            steps = () if self.spied else when_laid(play.world, section)
            come_out = BringOutMonsters(section)
            if not (is_new or self.spied):
                steps = (come_out,) * (come_out in steps or section in world.explored.met)
            play.then(*steps)
        if section is not None:
            if self.watched:
                play.world = play.world.with_explored(watched=(*world.explored.watched, section))
            play.then(*[BringOutMonsters(section, facing=False)] * self.spied)
        elif way_on := exit_at(world, self.way):
            play.then(generation(way_on), self)
        else:
            openings = tuple(way for way in world.board.openings if way != self.way)
            play.world = replace(world, board=replace(world.board, openings=openings))
            play.tell(Event("reveal", "There is only rock beyond.", path=self.way))


class ReadOut(Do[World], tag="crawl.read-out"):
    flow = True
    section: int

    def run(self, play: Play[World]) -> None:
        secrets = play.world.secrets
        room = secrets.room(self.section)
        secrets = secrets.with_room(self.section, replace(room, read_out=""))
        play.world = replace(play.world.halted(), secrets=secrets)
        play.tell(Event("note", room.read_out))


class Opening(Do[World], tag="crawl.opening"):
    """Tells of the sections that are laid from the start, and sees to their monsters."""

    flow = True
    again: bool = False
    """The party has been here before, and is not told of it all again."""

    def run(self, play: Play[World]) -> None:
        world = play.world
        heroes = world.heroes()
        for foe in world.foes():
            if not in_contact(world, foe, heroes):
                play.world = play.world.changed(foe.id, stance=UNAWARE)
        for foe in play.world.foes():
            if not foe.stance:
                play.world = roused(play.world, foe)
        sections = range(len(world.board.sections))
        notes = [world.secrets.notes, *(world.secrets.room(section).notes for section in sections)]
        descriptions = [] if self.again else [s.description for s in world.board.sections]
        for text in filter(None, descriptions):
            play.tell(Event("note", text))
        for note in filter(None, notes[:1] if self.again else notes):
            play.tell(Event("note", f"GM's note: {note}", only=GM))
        for section in reversed(sections):
            play.then(
                *when_laid(world, section)
                if world.entered(section)
                and (not self.again or world.secrets.room(section).waiting)
                else [BringOutMonsters(section, False)]
            )
