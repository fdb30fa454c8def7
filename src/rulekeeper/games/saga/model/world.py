"""Everything on the table."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import Self, TypeVar

from msgspec.structs import force_setattr

from rulekeeper.engine.data import Data, derived, replace
from rulekeeper.engine.rules import BaseWorld
from rulekeeper.engine.steps import Ending
from rulekeeper.games.saga.model.board import Board, Border
from rulekeeper.games.saga.model.cards import Item
from rulekeeper.games.saga.model.figures import HEROES, Figure, Gems, Mark
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.memo import Memo

EVENT_TILE = "event"
MOST_FIGURES = 300
M = TypeVar("M", bound=Mark)
_usual_places: Memo[str, int] = Memo(10_000)
"""Where to look first for a figure: each keeps its place in `figures` all through a game."""
_usual_place = _usual_places.get


class Chest(Data, tag="saga.chest", cache_hash=True):
    """Or anything else that a complex manipulation opens."""

    id: str
    name: str
    at: Point
    zone: str
    difficulty: int = 2
    items: tuple[Item, ...] = ()
    """The Overlord's secret."""
    open: bool = False
    look: str = ""
    unseen: bool = False
    """In the heroes' view: `items` has been left out."""
    draws: int = 0
    """The cards of the item deck that it gives."""
    lockless: bool = False
    """A lever or a rite, with no lock to pick."""


class Hidden(Data, tag="saga.hidden"):
    """A thing that the Overlord hides in one of several zones."""

    item: Item
    zones: tuple[str, ...]
    """Those that no hero has searched."""
    zone: str = ""
    """His secret."""


class Stock(Data, tag="saga.stock", cache_hash=True):
    """What rules and events may bring out of the box."""

    items: tuple[Item, ...] = ()
    figures: tuple[Figure, ...] = ()


class Loose(Data, tag="saga.loose"):
    """An item that lies on the board."""

    item: Item
    at: Point
    zone: str


class Turn(Data, tag="saga.turn", gc=False):
    side: str = HEROES
    round: int = 0
    tile: str = ""
    """The tile whose figures are acting."""
    activations: int = 0
    closed: bool = False
    drawn: tuple[str, ...] = ()
    """The automatic Overlord's tiles so far."""


class World(BaseWorld, tag="saga.world", dict=True):
    board: Board
    plot: Plot
    figures: tuple[Figure, ...]
    overlord: Gems = Gems()
    river: tuple[str, ...] = ()
    chests: tuple[Chest, ...] = ()
    loose: tuple[Loose, ...] = ()
    turn: Turn = Turn()
    begun: bool = False
    """Someone has acted."""
    rounds_over: int = 0
    held: tuple[int, ...] = ()
    """For each goal, the rounds running that ended with its zone held."""
    marks: tuple[Mark, ...] = ()
    borders: tuple[Border, ...] = ()
    hidden: tuple[Hidden, ...] = ()
    deck: tuple[Item, ...] = ()
    stock: Stock = Stock()
    verdict: Ending | None = None
    """An ending that no goal gives, such as a captive's death."""

    def find(self, figure: str) -> Figure | None:
        figures, place = self.figures, _usual_place(figure, 0)
        if place < len(figures) and figures[place].id == figure:
            return figures[place]
        try:
            return self[figure] if figure else None
        except KeyError:
            return None

    def __getitem__(self, figure: str) -> Figure:
        try:
            found = self.figures[_usual_place(figure, 0)]
        except IndexError:
            return self.figures[self._place_of(figure)]
        return found if found.id == figure else self.figures[self._place_of(figure)]

    figure = __getitem__

    def _place_of(self, figure: str) -> int:
        for place, candidate in enumerate(self.figures):
            if candidate.id == figure:
                return _usual_places.keep(figure, place)
        raise KeyError(figure)

    def name(self, figure: str) -> str:
        found = self.find(figure)
        return found.name if found else "The Overlord"

    @derived
    def living(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.zone]

    @derived
    def crowds(self) -> dict[str, list[Figure]]:
        """The living, by zone."""
        crowds: dict[str, list[Figure]] = {}
        for figure in self.figures:
            if figure.zone in crowds:
                crowds[figure.zone].append(figure)
            else:
                crowds[figure.zone] = [figure]
        crowds.pop("", None)
        return crowds

    @derived
    def formation(self) -> list[tuple[object, ...]]:
        """All about the figures that a route can turn on. Gems and wounds are no part of it."""
        return [
            (
                f.id,
                f.name,
                f.side,
                f.at,
                f.zone,
                f.profile,
                f.skills,
                f.holds,
                f.marks,
                f.statuses,
            )
            for f in self.figures
            if f.zone
        ]

    def within(self, zone: str) -> Sequence[Figure]:
        return self.crowds.get(zone, ())

    @derived
    def heroes(self) -> list[Figure]:
        """The living ones."""
        return [f for f in self.figures if f.zone and f.profile.kind == "hero"]

    @derived
    def hero_ids(self) -> list[str]:
        return [hero.id for hero in self.heroes]

    @derived
    def heroes_without_a_stance(self) -> list[str]:
        return [hero.id for hero in self.heroes if not hero.ready]

    def enemies(self, figure: Figure) -> list[Figure]:
        return self._his_side if figure.side == HEROES else self._their_side

    @derived
    def _his_side(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.side != HEROES and figure.zone]

    @derived
    def _their_side(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.side == HEROES and figure.zone]

    def bearers(self, items: Container[str]) -> list[Figure]:
        """The living who carry one of these."""
        return [figure for figure, item in self._carried if item in items]

    @derived
    def _carried(self) -> list[tuple[Figure, str]]:
        return [
            (figure, item.id) for figure in self.figures if figure.zone for item in figure.items
        ]

    def on_tile(self, tile: str) -> list[Figure]:
        """Its figures, living or not."""
        return [figure for figure in self.figures if figure.tile == tile]

    def tile_name(self, tile: str) -> str:
        for figure in self.figures:
            if figure.tile == tile:
                return figure.profile.name
        return "Event"

    def face_down(self, tile: str) -> bool:
        return tile != EVENT_TILE and tile not in self._tiles_in_play

    def dead_tiles(self) -> list[str]:
        """Those that lie face down in the River."""
        in_play = self._tiles_in_play
        return [tile for tile in self.river if tile not in in_play and tile != EVENT_TILE]

    @derived
    def _tiles_in_play(self) -> set[str]:
        return {figure.tile for figure in self.figures if figure.zone}

    def with_figures(self, *changed: Figure) -> Self:
        figures = list(self.figures)
        for new in changed:
            place = _usual_place(new.id, 0)
            if place >= len(figures) or figures[place].id != new.id:
                place = self._place_of(new.id)
            figures[place] = new
        return replace(self, figures=tuple(figures))

    def lock(self, name: str) -> Chest | Border | None:
        """A chest or a door."""
        for chest in self.chests:
            if chest.id == name:
                return chest
        return next((b for b in self.borders if b.id == name and b.kind == "door"), None)

    def with_lock(self, new: Chest | Border) -> Self:
        if isinstance(new, Chest):
            return replace(self, chests=tuple(new if c.id == new.id else c for c in self.chests))
        return replace(self, borders=tuple(new if b.id == new.id else b for b in self.borders))

    def with_loose(self, item: Item, at: Point) -> Self:
        return replace(self, loose=(*self.loose, Loose(item, at, self.board.zone_at(at))))

    def without_loose(self, loose: Loose) -> Self:
        place = self.loose.index(loose)
        return replace(self, loose=self.loose[:place] + self.loose[place + 1 :])

    def with_turn(self, **changes: object) -> Self:
        return replace(self, turn=replace(self.turn, **changes)).listed_as(self)

    def with_tile_last(self, tile: str) -> Self:
        if tile not in self.river:
            return self
        others = [other for other in self.river if other != tile]
        return replace(self, river=(*others, tile)).listed_as(self)

    def mark(self, kind: type[M]) -> M | None:
        for mark in self.marks:
            if isinstance(mark, kind):
                return mark
        return None

    def marked(self, mark: Mark) -> Self:
        """With this mark in place of any other of its kind."""
        others = [other for other in self.marks if type(other) is not type(mark)]
        return replace(self, marks=(*others, mark)).listed_as(self)

    def listed_as(self, other: World) -> Self:
        """Shares the lists of a world with the same figures: all that is `derived` is those."""
        if self.figures is other.figures:
            force_setattr(self, "__dict__", other.__dict__)
        return self

    def moving(self, figure: Figure, to: Point | None) -> Self:
        """With a figure put down somewhere, or taken off. A constrictor left behind lets go."""
        zone = "" if to is None else self.board.zone_at(to)
        if zone == figure.zone:
            return self.with_figures(replace(figure, at=to or figure.at))
        holders = [
            replace(other, holds=tuple(held for held in other.holds if held != figure.id))
            for other in self.figures
            if other.holds and figure.id in other.holds
        ]
        return self.with_figures(*holders, replace(figure, at=to or figure.at, zone=zone, holds=()))
