"""What it is worth to enter a section that has rules, to stand in it, and to use what is there."""

from collections.abc import Iterator
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import on_entering
from rulekeeper.engine.own import Status
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.abilities.needs import with_needs
from rulekeeper.games.crawl.abilities.vocabulary import UseAbility
from rulekeeper.games.crawl.model.board import Board, Section
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.world import Explored, World
from rulekeeper.games.crawl.movement.walk import after_step
from rulekeeper.games.crawl.tactics.fighters import fighter
from rulekeeper.games.crawl.tactics.lasting import foes_of, round_worth
from rulekeeper.games.crawl.tactics.outcomes import heroes_gain, unseen_gain
from rulekeeper.games.crawl.turns.actions import as_if_up, more_deeds
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of

_STEPS_ACROSS = 2
WORTH_A_DETOUR = 0.15


class Place(NamedTuple):
    section: int
    squares: int
    entering: float
    """0 to one who is there already."""
    using: float
    """The best of its actions."""
    abilities: tuple[str, ...]


def places(world: World, figure: Figure) -> Iterator[Place]:
    board, bare = world.board, fighter(world.rules, figure)
    visitor = replace(
        bare.build, id="visitor", wounds=figure.wounds, fate=figure.fate, counts=figure.counts
    )
    for index in board.with_abilities:
        section = board.sections[index]
        room = Section(((0, 0, 2, 2),), section.kind, id=section.id, abilities=section.abilities)
        entering, using = _tried(bare.rules, visitor, room, world.counts, world.combat)
        is_there = figure.at in section.squares
        yield Place(index, board.area(index), 0 if is_there else entering, using, section.abilities)


@memo(1024)
def _tried(
    rules: Rules, figure: Figure, room: Section, counts: tuple[tuple[str, int], ...], combat: bool
) -> tuple[float, float]:
    """By the odds, with the figure alone in such a room."""
    world = World(rules, Board((room,)), (figure,), turn=1, combat=combat, counts=counts)
    world = as_if_up(with_needs(replace(world, explored=Explored((0,)), phase=figure.side)), figure)
    sign = 1 if figure.side == HEROES else -1
    steps = (
        *on_entering(world, figure, room.id or room.kind),
        *after_step(world, figure) * _STEPS_ACROSS,
    )
    entering = sign * heroes_gain(world, *steps) if steps else 0
    entering += sum(book_of(rules).rules[name].worth or 0 for name in _hinted(rules, room))
    deeds = [
        d
        for d in more_deeds(world, figure)
        if isinstance(d, UseAbility) and d.rule in room.abilities
    ]
    uses = [sign * heroes_gain(world, deed) + unseen_gain(world, figure, deed) for deed in deeds]
    return entering, max(uses, default=0)


def _hinted(rules: Rules, room: Section) -> list[str]:
    """A good place is not worth entering again and again, so only a warning counts here."""
    known = book_of(rules).rules
    return [name for name in room.abilities if name in known and (known[name].worth or 0) < 0]


def standing_worth(world: World, figure: Figure, place: Place) -> float:
    """For one round of a fight."""
    me, foes, known = (
        fighter(world.rules, figure),
        foes_of(world, figure),
        book_of(world.rules).rules,
    )
    return sum(
        round_worth(me, Status(name), foes) if known[name].worth is None else known[name].worth or 0
        for name in place.abilities
        if name in known
    )


def shunned(world: World, figure: Figure) -> int:
    """The squares that it would go round."""
    harmful = (place for place in places(world, figure) if place.entering < -WORTH_A_DETOUR)
    return sum(place.squares for place in harmful)
