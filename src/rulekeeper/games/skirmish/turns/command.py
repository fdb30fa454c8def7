"""Command points: whom they reach, and what they buy."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, TypeAlias

from msgspec import Struct

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import NOT_ASKED, Action, Play
from rulekeeper.engine.words import several
from rulekeeper.games.skirmish.model.world import Figure, World, counts_as
from rulekeeper.games.skirmish.rulebook import COMMAND, FACTIONS, TARGETS, UNCOMMANDED, WILD
from rulekeeper.games.skirmish.space.cache import per_moment
from rulekeeper.games.skirmish.space.sight import sees
from rulekeeper.geometry.plane.tracks import EPSILON

VOICE = 6.0
SIGNAL = 24.0
Benefit: TypeAlias = Literal["move", "rally", "attack", "any-target"]


class Purchase(Struct, frozen=True):
    points: int
    words: str


PURCHASES: dict[str, Purchase] = {
    "move": Purchase(1, "move freely"),
    "rally": Purchase(1, "try to rally"),
    "attack": Purchase(2, "attack at +2"),
    "any-target": Purchase(4, "shoot at any target"),
}
_LIFTS: dict[str, Benefit] = {UNCOMMANDED.id: "move", WILD.id: "move", TARGETS.id: "any-target"}


def can_command(figure: Figure) -> bool:
    return figure.model.command > 0 and figure.status == "standing" and not figure.routing


@hook
def command_terms(world: World, commander: Figure) -> Iterable[Reason]:
    """Terms added to the command points that a commander has each round."""
    return ()


@hook
def command_refusals(world: World, figure: Figure) -> Iterable[Reason]:
    """Why no command points may be spent on a model."""
    return ()


def points_a_round(world: World, commander: Figure) -> int:
    if not command_terms.is_used(world):
        return commander.model.command
    return max(0, commander.model.command + whole_total(command_terms(world, commander)))


def points_left(world: World, commander: Figure) -> int:
    if not can_command(commander):
        return 0
    return max(0, points_a_round(world, commander) - world.points_spent.count(commander.id))


def reaches(world: World, commander: Figure, figure: Figure) -> bool:
    gap = commander.gap(figure) - EPSILON
    return gap <= VOICE or (gap <= SIGNAL and sees(world, commander, figure))


@per_moment
def _purse(world: World, figure: Figure) -> Sequence[Figure]:
    """Each point that could be spent on a model, as its commander: he who has the most first."""
    if command_refusals.is_used(world) and command_refusals.first(world, figure):
        return []
    purses = [
        [f] * left
        for f in world.figures
        if f.model.command and f.side == figure.side
        if (left := points_left(world, f)) and reaches(world, f, figure)
    ]
    return purses[0] if len(purses) == 1 else [*chain(*sorted(purses, key=len, reverse=True))]


def points_for(world: World, figure: Figure) -> int:
    """How many points could be spent on a model now."""
    return len(_purse(world, figure))


def is_of_another_faction(world: World, figure: Figure) -> bool:
    own = figure.model.faction
    return bool(own) and world.side(figure.side).faction not in ("", own)


def price_factor(world: World, figure: Figure) -> int:
    return 1 << (counts_as(world, figure, "difficult") + is_of_another_faction(world, figure))


def price_of(world: World, figure: Figure, benefit: Benefit) -> int:
    return PURCHASES[benefit].points * price_factor(world, figure)


def moves_freely(world: World, figure: Figure) -> bool:
    by_nature = "commander" in figure.model.traits or counts_as(world, figure, "independent")
    return by_nature or "move" in world.activation_of(figure).bought


class Spend(Action[World], tag="skirmish.spend"):
    figure: str
    benefit: Benefit
    commander: str = ""
    """Who pays first; by default, the one with the most points."""

    def label(self, world: World) -> str:
        points = price_of(world, world.figure(self.figure), self.benefit)
        return f"Spend {several(points, 'command point')} to {PURCHASES[self.benefit].words}"

    def objections(self, world: World) -> Iterator[Reason]:
        figure = world.find(self.figure)
        if figure is None or self.benefit not in PURCHASES:
            yield NOT_ASKED
            return
        needed, offered = price_of(world, figure, self.benefit), points_for(world, figure)
        if self.benefit in world.activation_of(figure).bought or (
            self.benefit == "move" and moves_freely(world, figure)
        ):
            yield COMMAND.says(f"{figure.name} can already {PURCHASES[self.benefit].words}.")
        elif self.benefit == "rally" and not figure.routing:
            yield COMMAND.says(f"{figure.name} is not routing.")
        elif self.benefit == "any-target" and not figure.model.ranged:
            yield COMMAND.says(f"{figure.name} has no ranged attack.")
        elif offered < needed and (why := command_refusals.first(world, figure)):
            yield why
        elif offered < needed:
            have = f"only {offered}" if offered else "none"
            price = several(needed, "command point")
            yield COMMAND.says(f"That takes {price}, and {have} can reach {figure.name}.")
        elif self.commander and all(c.id != self.commander for c in _purse(world, figure)):
            yield COMMAND.says(f"That commander has no points that reach {figure.name}.")

    def run(self, play: Play[World]) -> None:
        world, figure = play.world, play.world.figure(self.figure)
        purse = _purse(world, figure)
        if self.commander:
            purse = sorted(purse, key=lambda payer: payer.id != self.commander)
        paid = purse[: price_of(world, figure, self.benefit)]
        done = world.activation_of(figure)
        play.world = replace(
            world,
            points_spent=(*world.points_spent, *[commander.id for commander in paid]),
            activation=replace(done, bought=(*done.bought, self.benefit)),
        )
        names = " and ".join([commander.name for commander in dict.fromkeys(paid)]) or "no one"
        words = PURCHASES[self.benefit].words
        text = f"{figure.name} may {words}: {several(len(paid), 'command point')} from {names}."
        why = [COMMAND.term(len(paid), words.capitalize())]
        if is_of_another_faction(world, figure):
            why.append(FACTIONS.says("A model of another faction costs double to command."))
        play.tell(Event("command", text, tuple(why), figure=figure.id, amount=len(paid)))


def spend_that_lifts(figure: Figure, refusal: Iterable[Reason]) -> Spend | None:
    """The spend that would lift a whole refusal. Its own objections say if it can be paid for."""
    benefits = {_LIFTS.get(reason.rule) for reason in refusal}
    benefit = benefits.pop() if len(benefits) == 1 else None
    return Spend(figure.id, benefit) if benefit else None
