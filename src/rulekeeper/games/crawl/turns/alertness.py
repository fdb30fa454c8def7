"""Monsters that are out of the fight, and what brings them into it."""

from collections.abc import Iterable, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do, Play
from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.model.figures import UNAWARE, Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.space.occupancy import crowd, figures_on
from rulekeeper.games.crawl.space.sight import sees
from rulekeeper.games.crawl.turns.deployment import Arrival
from rulekeeper.games.crawl.turns.encounters import settling_surprise
from rulekeeper.geometry.squares import Square
from rulekeeper.memo import memo


def in_contact(world: World, monster: Figure, heroes: Iterable[Figure]) -> bool:
    section = world.section_of(monster)
    return any(world.section_of(hero) == section or sees(world, monster, hero) for hero in heroes)


def lookouts(world: World, squares: Sequence[Square]) -> list[Figure]:
    """The unaware monsters that are not shut away from all of these squares."""
    unaware = [figure.at for figure in world.figures if figure.stance == UNAWARE]
    if not unaware:
        return []
    board, around = world.board, 0
    for square in squares:
        around |= _open_to(board, square)
    return figures_on(world, board.grid.cover(tuple(unaware)) & around)


@memo(512)
def _open_to(board: Board, square: Square) -> int:
    return board.grid.region(square) | board.area(board.section_at[square])


def first_to_notice(world: World) -> Figure | None:
    """An unaware monster that sees a hero, or shares a section with one."""
    heroes = world.heroes()
    for monster in lookouts(world, [hero.at for hero in heroes]):
        if in_contact(world, monster, heroes):
            return monster
    return None


def would_be_noticed(world: World, hero: Figure, at: Square, monsters: Sequence[Figure]) -> bool:
    there = replace(hero, at=at)
    moved = world.with_figure(there)
    return any(in_contact(moved, monster, [there]) for monster in monsters)


def roused(world: World, monster: Figure) -> World:
    """With this monster in the fight, and all that share its section."""
    for other in figures_on(
        world, world.board.area(world.section_of(monster)) & crowd(world).taken
    ):
        if other.stance:
            world = world.changed(other.id, stance="")
    return world


def provoked(world: World, target: Figure) -> World:
    """After an attack on this figure: the fight is on, and no stand-off."""
    world = replace(world, quiet=0) if world.quiet else world
    return roused(world, target) if target.stance else world


class Alarm(Do[World], tag="crawl.alarm"):
    flow = True
    figure: str

    def run(self, play: Play[World]) -> None:
        monster = play.world.figure(self.figure)
        is_first = not play.world.combat and all(foe.stance for foe in play.world.foes())
        play.world = roused(play.world, monster).halted()
        play.tell(Event("alarm", f"{monster.name} notices the heroes.", figure=monster.id))
        if is_first:
            arrival = Arrival(play.world.section_of(monster), monster.at)
            play.then(settling_surprise(play.world, arrival))
