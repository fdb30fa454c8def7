"""What it is worth to enter a section that has rules, to stand in it, and to use what is there."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import on_entering
from rulekeeper.engine.own import Status
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Step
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
    """A section that has rules, as one figure sees it."""

    world: World
    figure: Figure
    section: int
    squares: int

    @property
    def entering(self) -> float:
        """0 to one who is there already."""
        section = self.world.board.sections[self.section]
        is_felt = _are_felt(self.world.rules, section.abilities)
        return (
            self._by_the_odds(_entering) if is_felt and self.figure.at not in section.squares else 0
        )

    @property
    def using(self) -> float:
        """The best of its actions."""
        return self._by_the_odds(_using)

    def _by_the_odds(self, measure: Callable[[World], float]) -> float:
        """With the figure alone in such a room."""
        world, figure = self.world, self.figure
        bare, section = fighter(world.rules, figure), world.board.sections[self.section]
        visitor = replace(
            bare.build, id="visitor", wounds=figure.wounds, fate=figure.fate, counts=figure.counts
        )
        room = Section(((0, 0, 2, 2),), section.kind, id=section.id, abilities=section.abilities)
        return _tried(measure, bare.rules, visitor, room, world.counts, world.combat)

    @property
    def standing(self) -> float:
        """For one round of a fight."""
        world, names = self.world, self.world.board.sections[self.section].abilities
        if not _are_felt(world.rules, names):
            return 0
        me, foes = fighter(world.rules, self.figure), foes_of(world, self.figure)
        rules = filter(None, map(book_of(world.rules).rules.get, names))
        return sum(
            round_worth(me, Status(r.id), foes) if r.worth is None else r.worth for r in rules
        )


def places(world: World, figure: Figure, within: int | None = None) -> Iterator[Place]:
    """All of them, or those no more than so many squares off."""
    board, (x, y) = world.board, figure.at
    for index in board.with_abilities:
        if within is None or any(
            left - within <= x < left + width + within and top - within <= y < top + height + within
            for left, top, width, height in board.sections[index].rects
        ):
            yield Place(world, figure, index, board.area(index))


@memo(256)
def _are_felt(rules: Rules, names: tuple[str, ...]) -> bool:
    """Whether a place's rules do anything to one who leaves its actions alone."""
    found = filter(None, map(book_of(rules).rules.get, names))
    return rules.has_plugins or any(
        r.modifiers or r.refusals or r.triggers or r.worth for r in found
    )


@memo(1024)
def _tried(
    measure: Callable[[World], float],
    rules: Rules,
    figure: Figure,
    room: Section,
    counts: tuple[tuple[str, int], ...],
    combat: bool,
) -> float:
    world = World(rules, Board((room,)), (figure,), turn=1, combat=combat, counts=counts)
    world = with_needs(replace(world, explored=Explored((0,)), phase=figure.side))
    return measure(as_if_up(world, figure))


def _gain(world: World, *steps: Step[World]) -> float:
    return heroes_gain(world, *steps) * (1 if world.phase == HEROES else -1)


def _entering(world: World) -> float:
    """A good place is not worth entering again and again, so of hints only a warning counts."""
    figure, room = world.figures[0], world.board.sections[0]
    steps = (
        *on_entering(world, figure, room.id or room.kind),
        *after_step(world, figure) * _STEPS_ACROSS,
    )
    rules = filter(None, map(book_of(world.rules).rules.get, room.abilities))
    return (_gain(world, *steps) if steps else 0) + sum(min(0, rule.worth or 0) for rule in rules)


def _using(world: World) -> float:
    figure, room = world.figures[0], world.board.sections[0]
    deeds = (d for d in more_deeds(world, figure) if isinstance(d, UseAbility))
    uses = (d for d in deeds if d.rule in room.abilities)
    return max((_gain(world, use) + unseen_gain(world, figure, use) for use in uses), default=0)


def shunned(world: World, figure: Figure) -> int:
    """The squares that it would go round."""
    harmful = (place for place in places(world, figure) if place.entering < -WORTH_A_DETOUR)
    return sum(place.squares for place in harmful)
