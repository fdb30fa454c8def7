"""What all of a figure's actions have in common."""

from collections.abc import Iterable
from typing import ClassVar

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import TURN_ORDER, hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Action, Play, Step
from rulekeeper.games.saga.model.figures import CAUTIOUS, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import ALLIES, STANCES, UNITS
from rulekeeper.geometry.solids.shapes import Point

MOST_GEMS = 100
"""More than any purse holds."""
_FARTHEST = 1e6


def impossible(text: str) -> tuple[Reason, ...]:
    """An objection that no GM can overrule, since there would be nothing to carry out."""
    return (TURN_ORDER.says(text),)


def absent(world: World, *figures: str) -> tuple[Reason, ...]:
    for figure in figures:
        if not ((found := world.find(figure)) and found.zone):
            return impossible("There is no such figure on the board.")
    return ()


def nowhere(world: World, point: Point) -> tuple[Reason, ...]:
    sane = abs(point[0]) < _FARTHEST and abs(point[1]) < _FARTHEST  # and so not NaN either
    return () if sane and world.board.zone_at(point) else impossible("That place is in no zone.")


def absurd(amount: float) -> tuple[Reason, ...]:
    return () if 0 <= amount <= MOST_GEMS else impossible(f"An amount runs from 0 to {MOST_GEMS}.")


@hook
def on_activation(world: World, figure: Figure) -> Iterable[Step[World]]:
    """What follows when a unit or an ally is activated, or a hero picks the aggressive stance."""
    return ()


@hook
def after_activation(world: World, figure: Figure) -> Iterable[Step[World]]:
    """What follows a unit's activation, or the turn of an ally or a hero that could act in it."""
    return ()


class Deed(Action[World]):
    """Something that a figure does in its own side's turn."""

    figure: str
    forfeits_movement: ClassVar[bool] = True
    """Whether a hero who has started moving loses the rest of his free points by it."""

    def objections(self, world: World) -> Iterable[Reason]:
        if found := absent(world, self.figure) or self.impossibilities(world):
            return found
        figure = world[self.figure]
        return (*self.unreadiness(world, figure), *self.refusals(world, figure))

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        return ()

    def unreadiness(self, world: World, figure: Figure) -> tuple[Reason, ...]:
        if figure.stance == CAUTIOUS:
            text = f"{figure.name} is cautious, and only guards, rerolls and casts reactions."
            return (STANCES.says(text),)
        if figure.ready:
            return ()
        rule = STANCES if figure.is_hero else ALLIES if figure.is_ally else UNITS
        lacks = "has no stance yet" if figure.is_hero else "has not been activated"
        return (rule.says(f"{figure.name} {lacks}."),)

    def refusals(self, world: World, figure: Figure) -> Iterable[Reason]:
        return ()

    def counts_as_acting(self, world: World) -> bool:
        """False for what costs nothing and could be done for ever."""
        return True

    def run(self, play: Play[World]) -> None:
        figure = play.world[self.figure]
        started = figure.is_hero and (figure.walked or figure.exertion("move"))
        if self.forfeits_movement and started and not figure.halted:
            play.world = play.world.with_figures(replace(figure, halted=True))
        if not play.world.begun:
            play.world = replace(play.world, begun=True)
        self.carry_out(play)

    def carry_out(self, play: Play[World]) -> None:
        raise NotImplementedError


def halting(world: World, attacker: Figure) -> World:
    """An attack ends the free movement of a unit's whole tile, or of the one ally."""
    if attacker.is_hero or not attacker.ready:
        return world
    group = world.on_tile(attacker.tile) if attacker.tile else [world[attacker.id]]
    return world.with_figures(*[replace(f, halted=True) for f in group if f.ready and not f.halted])
