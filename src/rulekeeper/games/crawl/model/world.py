"""Everything on the table, and behind the GM's screen."""

from collections.abc import Iterator
from typing import Any, TypeAlias, TypeVar

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.hooks import StepAhead
from rulekeeper.engine.rules import BaseWorld
from rulekeeper.engine.steps import Play, Step
from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.model.figures import HEROES, MONSTERS, Figure, Item
from rulekeeper.games.crawl.model.secrets import NO_SECRETS, Lever, Secrets
from rulekeeper.geometry.squares import Square

GM = MONSTERS
"""The game master's role."""


class Goal(Data, tag="crawl.goal"):
    kind: str
    """`clear` the quest rooms, `slay` the quarry, `reach` the sought sections, defeat `all`
    monsters, gather `gold`, `find` an item, `rescue` a captive, or `leave` by the stairs once the
    rest is done."""
    gold: int = 0
    item: str = ""
    captive: str = ""
    name: str = ""
    """The captive's."""


class Stage(Data, tag="crawl.stage"):
    """Goals, with the ids of the sections and the monsters that they mean."""

    number: int
    id: str = ""
    text: str = ""
    goals: tuple[Goal, ...] = ()
    clear: tuple[str, ...] = ()
    reach: tuple[str, ...] = ()
    slay: tuple[str, ...] = ()
    waits: bool = False
    """Only a rule begins it. Any other follows once the goals before it are met."""


class CoachLine(Data, tag="crawl.coach-line"):
    text: str
    when: tuple[str, ...] = ()
    figure: str = ""
    section: str = ""
    turn: int = 0
    button: str = ""


class Quest(Data, tag="crawl.quest", cache_hash=True):
    """What the heroes are told before they go down."""

    text: str = ""
    goals: tuple[Goal, ...] = ()
    turn_limit: int = 200
    hint_after: int = 6
    random: bool = False
    coach: tuple[CoachLine, ...] = ()
    first_level: str = ""
    turns_a_level: int = 0
    """What a new level adds to the turn limit, which so tells nothing of those to come."""
    may_return: bool = False
    """A party that leaves with the quest undone gets another try."""
    only_leaving: bool = False
    """In the heroes' view: all that is left to do is to get out."""


class Acting(Data, tag="crawl.acting", gc=False):
    """The turn of the figure that is up."""

    figure: str
    steps: int
    """The squares that it may still walk; 0 once its move is spent."""
    begun: bool = False
    moved: bool = False
    acted: bool = False
    """It has attacked, or done something in place of that."""
    may_run: bool = False
    engaged: tuple[str, ...] = ()
    """Once it has moved: the enemies that were engaged when the move began."""


class Chest(Data, tag="crawl.chest"):
    at: Square
    opened: bool = False


class Dropped(Data, tag="crawl.dropped"):
    at: Square
    item: Item
    thrower: str = ""
    from_hand: bool = False
    """Its thrower held it, and takes it in hand again."""
    gold: int = 0
    unexamined: bool = False
    """A monster carried it, so it has yet to be found."""

    @property
    def looks(self) -> Item:
        """All that can be told from a distance."""
        like = self.item.like if self.item.like != self.item.id or not self.item.magic else ""
        like = like or self.item.kind
        return Item("", like.replace("-", " "), self.item.kind, like)


class Explored(Data, tag="crawl.explored", cache_hash=True):
    """What the party has done so far, by section."""

    trodden: tuple[int, ...] = ()
    """For each section, a bit for each of its squares that a hero has entered."""
    searched: tuple[tuple[int, str], ...] = ()
    """A section with `room`, or with a wall: `north`, `east`, `south` or `west`."""
    met: tuple[int, ...] = ()
    """The sections whose monsters have been placed."""
    watched: tuple[int, ...] = ()
    """The sections seen through an Open Window."""
    stuck: int = 0
    """Exploration turns in a row that ended with no way on."""


class Level(Data, tag="crawl.level", cache_hash=True):
    """A level that the party is not on, as it was left."""

    name: str
    board: Board
    figures: tuple[Figure, ...] = ()
    secrets: Secrets = NO_SECRETS
    """Only those that belong to a place."""
    chests: tuple[Chest, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    explored: Explored = Explored()
    levers: tuple[Lever, ...] = ()
    captives: tuple[Figure, ...] = ()
    visited: bool = False


_PLACES: dict[str, int] = {}
"""Where among the figures each id was last found, and so is looked for first.

It is no `Memo`, since a plain dict is quicker to index, and each answer is checked."""
_MOST_PLACES = 4096


class World(BaseWorld, tag="crawl.world", cache_hash=True, gc=False):
    board: Board
    """What has been laid on the table."""
    figures: tuple[Figure, ...] = ()
    quest: Quest = Quest()
    secrets: Secrets = NO_SECRETS
    turn: int = 0
    combat: bool = False
    phase: str = HEROES
    acting: Acting | None = None
    queue: tuple[str, ...] = ()
    """Who has yet to act in this phase."""
    order: tuple[str, ...] = ()
    """Every hero, living or not, in the order in which they go."""
    leader: str = ""
    fallen: tuple[Figure, ...] = ()
    departed: tuple[Figure, ...] = ()
    """Heroes who took the stairs, and characters who escaped."""
    chests: tuple[Chest, ...] = ()
    dropped: tuple[Dropped, ...] = ()
    explored: Explored = Explored()
    counters: int = 0
    """How many dungeon counters the GM holds. Which they are is a secret."""
    surprised: bool = False
    quiet: int = 0
    """Combat turns since the last attack or approach, this one included."""
    marks: tuple[Data, ...] = ()
    """For house rules. Everyone can see them."""
    levers: tuple[Lever, ...] = ()
    captives: tuple[Figure, ...] = ()
    """Seen, and still bound. They are no figures until they are freed."""
    level: str = ""
    """The name of the level on the table, if there are several."""
    levels: tuple[Level, ...] = ()
    """The others."""
    stages: tuple[Stage, ...] = ()
    """The goals that may yet come. The heroes do not know them."""

    def _place(self, name: str) -> int | None:
        figures, place = self.figures, _PLACES.get(name)
        if place is not None and place < len(figures) and figures[place].id == name:
            return place
        for place, figure in enumerate(figures):
            if figure.id == name:
                if len(_PLACES) > _MOST_PLACES:
                    _PLACES.clear()
                _PLACES[name] = place
                return place
        return None

    def find(self, name: str) -> Figure | None:
        """A figure on the board, by its id."""
        try:
            if (figure := self.figures[_PLACES[name]]).id == name:
                return figure
        except LookupError:
            pass
        place = self._place(name)
        return None if place is None else self.figures[place]

    def figure(self, name: str) -> Figure:
        """A figure that is on the board or has been."""
        try:  # Nothing is called so often, so this does not go through `find`.
            if (figure := self.figures[_PLACES[name]]).id == name:
                return figure
        except LookupError:
            pass
        if (place := self._place(name)) is not None:
            return self.figures[place]
        for figure in reversed(self.fallen + self.departed):
            if figure.id == name:
                return figure
        raise KeyError(name)

    def stands(self, name: str) -> bool:
        figure = self.find(name)
        return figure is not None and figure.wounds > 0

    def figure_at(self, square: Square) -> Figure | None:
        for figure in self.figures:
            if figure.at == square or ("large" in figure.traits and square in figure.squares):
                return figure
        return None

    def heroes(self) -> list[Figure]:
        """The heroes who are on their feet and on their own side."""
        return [f for f in self.figures if f.hero and f.wounds > 0 and not f.swayed]

    def enemies(self, figure: Figure) -> list[Figure]:
        """Its standing enemies."""
        return [f for f in self.figures if f.side != figure.side and f.wounds > 0]

    def friends(self, figure: Figure) -> Iterator[Figure]:
        return (f for f in self.figures if f.side == figure.side and f.id != figure.id)

    def foes(self) -> list[Figure]:
        """The monsters that no spell has swayed."""
        return [f for f in self.figures if f.side == MONSTERS and not f.swayed]

    def section_of(self, figure: Figure) -> int:
        return self.board.section_at[figure.at]

    def entered(self, section: int) -> bool:
        return bool(self.explored.trodden[section])

    def role_of(self, figure: Figure) -> str:
        """Who decides for a figure."""
        if figure.side == MONSTERS:
            return GM
        if figure.hero:
            return figure.id
        return figure.follows if figure.follows in self.order else self.leader

    def with_figure(self, figure: Figure) -> "World":
        if (place := self._place(figure.id)) is None:
            return self
        figures = list(self.figures)
        figures[place] = figure
        return replace(self, figures=tuple(figures))

    def changed(self, name: str, /, **values: Any) -> "World":
        """With some values of one figure changed."""
        return self.with_figure(replace(self.figure(name), **values))

    def without(self, name: str) -> "World":
        return replace(self, figures=tuple([f for f in self.figures if f.id != name]))

    def with_turn(self, **values: Any) -> "World":
        """With some values of the acting figure's turn changed."""
        return replace(self, acting=replace(self.acting, **values)) if self.acting else self

    def with_secrets(self, **values: Any) -> "World":
        return replace(self, secrets=replace(self.secrets, **values))

    def with_explored(self, **values: Any) -> "World":
        return replace(self, explored=replace(self.explored, **values))

    def halted(self) -> "World":
        """Something has happened, so nobody marches on."""
        if not [figure for figure in self.figures if figure.heading]:
            return self
        figures = [f if f.heading is None else replace(f, heading=None) for f in self.figures]
        return replace(self, figures=tuple(figures))


Steps: TypeAlias = tuple[Step[World], ...]
S = TypeVar("S", bound=type[Step[World]])
PUBLIC_STEPS: set[type] = set()


def public(step: S) -> S:
    """Says that a kind of step holds no secret, so the heroes may see it on the agenda."""
    PUBLIC_STEPS.add(step)
    return step


def call_off(play: Play[World], kind: type[Step[World]]) -> None:
    """Drops the next step of this kind from the agenda."""
    places = [
        place
        for place, step in enumerate(play.agenda)
        if isinstance(step, kind) or (isinstance(step, StepAhead) and isinstance(step.step, kind))
    ]
    if places and isinstance(ahead := play.agenda[places[-1]], StepAhead):
        play.agenda[places[-1]] = replace(ahead, prevented=True)
    elif places:
        del play.agenda[places[-1]]
