"""Rounds: initiative, and the sides taking turns to activate their models."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import Die, shown
from rulekeeper.engine.hooks import opening_steps, round_ends, round_starts
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import (
    NOT_ASKED,
    Action,
    Ask,
    Do,
    Option,
    Play,
    Question,
    Roll,
    RollFor,
)
from rulekeeper.games.skirmish.combat.rolls import ONE_D20
from rulekeeper.games.skirmish.model.world import ON_TABLE, SIDES, Figure, World, other
from rulekeeper.games.skirmish.rulebook import ROUNDS
from rulekeeper.games.skirmish.turns.command import can_command
from rulekeeper.games.skirmish.turns.menu import Activate
from rulekeeper.games.skirmish.turns.victory import end_if_decided, end_round
from rulekeeper.memo import memo

AT_A_TIME = 2


class RollOff(Roll[World]):
    """Each side rolls d20 and a bonus, until one is higher."""

    figure: str = SIDES[0]
    """The side that rolls."""
    to_beat: int | None = None
    flow = True
    what: ClassVar[str]

    def bonus(self, world: World) -> Sequence[Reason]:
        raise NotImplementedError

    def won(self, play: Play[World], side: str, totals: tuple[int, int]) -> None:
        raise NotImplementedError

    def dice(self, world: World) -> Sequence[Die]:
        return ONE_D20

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        terms = tuple(self.bonus(play.world))
        bonus = whole_total(terms)
        total = faces[0] + bonus
        tie = " A tie: both roll again." if total == self.to_beat else ""
        name = play.world.side(self.figure).name
        text = f"{name} rolls {total} for {self.what} ({faces[0]}{bonus:+}).{tie}"
        play.tell(Event("roll-off", text, terms, shown(ONE_D20, faces)))
        if self.to_beat is None:
            play.then(replace(self, figure=other(self.figure), to_beat=total))
        elif total == self.to_beat:
            play.then(replace(self, figure=other(self.figure), to_beat=None))
        else:
            winner = self.figure if total > self.to_beat else other(self.figure)
            self.won(play, winner, (self.to_beat, total))


class NewRound(Do[World], tag="skirmish.new-round"):
    flow = True

    def run(self, play: Play[World]) -> None:
        if end_if_decided(play):
            return
        number = play.world.round + 1
        play.world = replace(play.world, round=number, turn="", acted=(), points_spent=())
        play.tell(Event("turn", f"Round {number}"))
        play.then(
            *opening_steps(play.world) * (number == 1), *round_starts(play.world), Initiative()
        )


@hook
def initiative_terms(world: World, figure: Figure) -> Iterable[Reason]:
    """What a standing model adds to its side's initiative. A rule counts once, at its best."""
    return ()


class Initiative(RollOff, tag="skirmish.initiative"):
    what = "initiative"

    def _standing(self, world: World) -> list[Figure]:
        return [f for f in world.figures if f.side == self.figure and f.status == "standing"]

    def about(self, world: World) -> RollFor | None:
        """It is the roll of the side's best commander, or else of its first model."""
        best = max(
            self._standing(world), key=lambda f: can_command(f) * f.model.command, default=None
        )
        return RollFor("initiative", best.id) if best else None

    def passes(self, world: World, faces: tuple[int, ...]) -> bool:
        return self.to_beat is None or faces[0] + whole_total(self.bonus(world)) > self.to_beat

    def bonus(self, world: World) -> Sequence[Reason]:
        own = self._standing(world)
        rating = max([0, *[f.model.command for f in own if f.model.command and can_command(f)]])
        adding = own if initiative_terms.is_used(world) else []
        more = [term for figure in adding for term in initiative_terms(world, figure)]
        more.sort(key=lambda term: term.value or 0)
        best = {term.rule: term for term in more}
        return [ROUNDS.term(rating, "Its best commander's rating"), *best.values()]

    def won(self, play: Play[World], side: str, totals: tuple[int, int]) -> None:
        play.then(WhoStarts(side))


class WhoStarts(Question[World], tag="skirmish.who-starts"):
    side: str
    flow = True
    topic = "Who starts a round"

    def role(self, world: World) -> str:
        return self.side

    def prompt(self, world: World) -> str:
        return f"{world.side(self.side).name} has the initiative. Who starts?"

    def options(self, world: World) -> Sequence[Option]:
        return [Option("first", "We start"), Option("second", "They start")]

    def chosen(self, play: Play[World], option: str) -> None:
        side = self.side if option == "first" else other(self.side)
        play.world = replace(play.world, turn=side, turns_left=AT_A_TIME)
        play.tell(Event("start", f"{play.world.side(side).name} starts."))
        play.then(NextModel())


def ready(world: World, side: str) -> list[Figure]:
    """The models of a side that have yet to act this round."""
    return _ready(world.figures, world.acted, side)


@memo(4)
def _ready(figures: tuple[Figure, ...], acted: tuple[str, ...], side: str) -> list[Figure]:
    done = set(acted)
    return [f for f in figures if f.side == side and f.id not in done and f.status in ON_TABLE]


class NextModel(Do[World], tag="skirmish.next-model"):
    flow = True

    def run(self, play: Play[World]) -> None:
        world = play.world = replace(play.world, activation=None)
        if end_if_decided(play):
            return
        if world.turns_left <= 0 or not ready(world, world.turn):
            if not (ready(world, side := other(world.turn)) or ready(world, side := world.turn)):
                play.then(*round_ends(world), EndRound())
                return
            play.world = replace(world, turn=side, turns_left=AT_A_TIME)
        play.then(PickModel())


class EndRound(Do[World], tag="skirmish.end-round"):
    flow = True

    def run(self, play: Play[World]) -> None:
        if not end_if_decided(play):
            end_round(play)
            play.then(NewRound())


class Pass(Action[World], tag="skirmish.pass"):
    """Given for a side whose last ready model was taken off the table by hand."""

    def label(self, world: World) -> str:
        return "Pass"

    def run(self, play: Play[World]) -> None:
        """The turn simply goes on."""


class PickModel(Ask[World], tag="skirmish.pick-model"):
    flow = True

    def roles(self, world: World) -> Sequence[str]:
        return (world.turn,)

    def prompt(self, world: World) -> str:
        return f"{world.side(world.turn).name}: choose a model to activate."

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        return [Activate(figure.id) for figure in ready(world, world.turn)] or [Pass()]

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        return tuple(action.objections(world)) if isinstance(action, Activate) else (NOT_ASKED,)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        play.then(action, NextModel())

    def forced(self, world: World) -> Action[World] | None:
        return None if len(ready(world, world.turn)) > 1 else self.offers(world, world.turn)[0]
