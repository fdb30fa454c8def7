"""How much of a section is laid: all of one that can be taken in at a look, or what is seen."""

from collections.abc import Collection, Iterable, Iterator

from rulekeeper.games.crawl.model.board import ROOM, Board, Door, Section
from rulekeeper.games.crawl.model.world import World
from rulekeeper.geometry.squares import ORTHOGONAL, Edge, Square, edge, hops, step
from rulekeeper.memo import memo


class _Sight:
    """Lines across the GM's plan, with its doors as they stand on the table."""

    def __init__(self, plan: Board, doors: tuple[Door, ...]) -> None:
        self._plan, self._table = plan, Board(doors=doors)
        self.pillars = _pillars(plan)

    def _is_shut(self, between: Edge) -> bool:
        if between[0] in self._plan.doors_at and (door := self._plan.door(*between)):
            return not (self._table.door(*between) or door).open
        return between in self._plan.wall_set

    def opens(self, a: Square, b: Square) -> bool:
        return b in self._plan.section_at and not self._is_shut(edge(a, b))

    def ray(self, eye: Square, to: Square, solid: Collection[Square]) -> Iterator[Square]:
        here = eye
        for x, y in hops(to[0] - eye[0], to[1] - eye[1]):
            there = here[0] + x, here[1] + y
            if x and y:
                corners = (there[0], here[1]), (here[0], there[1])
                if not any(
                    c not in solid and self.opens(here, c) and self.opens(c, there) for c in corners
                ):
                    return
            elif not self.opens(here, there):
                return
            yield (here := there)
            if here in solid:
                return

    def joined(self, start: Square, squares: set[Square]) -> set[Square]:
        """Those that can be reached from the start without leaving them."""
        found, left = [start], squares - {start}
        for here in found:
            for there in (step(here, way) for way in ORTHOGONAL):
                if there in left and self.opens(here, there):
                    left.remove(there)
                    found.append(there)
        return set(found)


@memo(128)
def _seen(
    plan: Board, doors: tuple[Door, ...], eye: Square, section: Section, past_pillars: bool = False
) -> frozenset[Square]:
    """Each line runs on to the section's bounds, so the work does not grow with its area."""
    sight = _Sight(plan, doors)
    rays = (sight.ray(eye, to, () if past_pillars else sight.pillars) for to in _bounds(section))
    return frozenset({eye, *(square for ray in rays for square in ray)} & section.squares.keys())


@memo(16)
def _pillars(plan: Board) -> frozenset[Square]:
    return frozenset(plan.pillars)


@memo(256)
def _bounds(section: Section) -> list[Square]:
    """The squares round the edge of the rectangle that holds it."""
    xs, ys = zip(*section.squares, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    across = [(x, y) for x in range(left, right + 1) for y in {top, bottom}]
    return across + [(x, y) for y in range(top + 1, bottom) for x in {left, right}]


def _is_taken_in(world: World, section: Section, entrance: Square) -> bool:
    """Whether all of it is in view of its entrance or, for a room, its middle, pillars aside."""
    eyes = (entrance, section.middle) if section.kind == ROOM else (entrance,)
    plan, doors = world.secrets.plan, world.board.doors
    return any(len(_seen(plan, doors, e, section, True)) == len(section.squares) for e in eyes)


def in_sight(world: World, entrance: Square, eyes: Iterable[Square]) -> set[Square]:
    """What to lay of the section that holds a square, which is looked at from these squares."""
    plan, laid = world.secrets.plan, world.board.section_at
    section = plan.sections[plan.section_at[entrance]]
    is_new = laid.keys().isdisjoint(section.squares)
    if is_new and (world.quest.random or _is_taken_in(world, section, entrance)):
        return set(section.squares)
    eyes = (*eyes, *[entrance] * (is_new and section.kind == ROOM))
    seen = {square for eye in eyes for square in _seen(plan, world.board.doors, eye, section)}
    sight = _Sight(plan, world.board.doors)
    found = sight.joined(entrance, seen)
    sides = [(square, step(square, way)) for square in found for way in ORTHOGONAL]
    found |= {there for here, there in sides if there in sight.pillars and sight.opens(here, there)}
    return {square for square in found if square in section.squares and square not in laid}
