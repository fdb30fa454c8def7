"""Models that a spell has turned against their own side."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Option, Play, Question
from rulekeeper.games.crawl.model.figures import IDLE, MONSTERS, Figure, Mark, other_side
from rulekeeper.games.crawl.model.world import World, public
from rulekeeper.geometry.squares import Square


class Sway(Mark):
    """The spell that holds a swayed model."""


class Turned(Sway, tag="crawl.turned"):
    turn: int

    def label(self) -> str:
        return "Swayed until the next exploration turn ends"


class Possessed(Sway, tag="crawl.possessed"):
    caster: str

    def label(self) -> str:
        return "Under Spirit Control"


class Enthralled(Sway, tag="crawl.enthralled"):
    """The GM controls a member of the party, who fights it until he is knocked out."""

    last_turn: int

    def label(self) -> str:
        return f"Controlled by the GM through turn {self.last_turn}"


@hook
def sway_objections(world: World, figure: Figure) -> Iterable[Reason]:
    """Why Alter Allegiance and Spirit Control do not affect a figure."""
    return ()


def sway(play: Play[World], figure: Figure, caster: Figure, spell: Sway) -> None:
    if figure.swayed:
        release(play, figure)
        return
    follows = figure.follows if figure.in_party else caster.id
    turned = replace(figure, side=other_side(figure.side), swayed=True, follows=follows, stance="")
    play.world = play.world.with_figure(replace(turned, defending="").marked(spell))
    play.tell(Event("sway", f"{figure.name} now fights for the {turned.side}.", figure=figure.id))


def release(play: Play[World], figure: Figure) -> None:
    side = other_side(figure.side)
    stance = IDLE if side == MONSTERS and not play.world.combat else ""
    freed = replace(figure.unmarked(Sway), side=side, swayed=False, stance=stance, heading=None)
    play.world = play.world.with_figure(freed)
    play.tell(Event("sway", f"{figure.name} returns to the {side}.", figure=figure.id))


_IS_SWAYED = attrgetter("swayed")


def end_spirit_control(play: Play[World], caster: str) -> None:
    """Ends a caster's Spirit Control."""
    for figure in filter(_IS_SWAYED, play.world.figures):
        if Possessed(caster) in figure.marks:
            release(play, figure)


def swayable(play: Play[World], figures: Sequence[Figure]) -> tuple[str, ...]:
    found = []
    for figure in figures:
        if why := sway_objections(play.world, figure):
            play.tell(Event("spell", f"{figure.name} is not affected.", why, figure=figure.id))
        else:
            found.append(figure.id)
    return tuple(found)


@public
class FindMinds(Do[World], tag="crawl.haunt"):
    caster: str
    at: Square

    def run(self, play: Play[World]) -> None:
        section = play.world.board.section_at.get(self.at)
        if minds := swayable(play, [foe for foe in play.world.foes() if foe.home == section]):
            play.then(Possess(self.caster, minds))


@public
class Possess(Question[World], tag="crawl.possess"):
    caster: str
    minds: tuple[str, ...]

    def role(self, world: World) -> str:
        return world.role_of(world.figure(self.caster))

    def prompt(self, world: World) -> str:
        return f"Which monster does {world.figure(self.caster).name} control?"

    def options(self, world: World) -> Sequence[Option]:
        return [Option(name, world.figure(name).name) for name in self.minds]

    def chosen(self, play: Play[World], option: str) -> None:
        world = play.world
        sway(play, world.figure(option), world.figure(self.caster), Possessed(self.caster))


def fights_the_party(figure: Figure) -> bool:
    """Whether a figure of the GM's keeps combat going. One that a spell has swayed does not."""
    return not figure.swayed or figure.mark(Enthralled) is not None
