"""The sequence of turns."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import for_each, round_ends, round_starts, turn_ends, turn_starts
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.engine.words import several
from rulekeeper.games.saga.abilities.grants import refitted
from rulekeeper.games.saga.model.figures import CAUTIOUS, HEROES, OVERLORD, Figure
from rulekeeper.games.saga.model.world import Turn, World
from rulekeeper.games.saga.rulebook import GOALS, RIVER
from rulekeeper.games.saga.turns.actions import after_activation
from rulekeeper.games.saga.turns.automatic import Automaton
from rulekeeper.games.saga.turns.event_tile import AdvanceTracks, timed_events
from rulekeeper.games.saga.turns.heroes_turn import ChoosingStances, heroes_question, in_action
from rulekeeper.games.saga.turns.overlord_turn import ChoosingTile, Commanding
from rulekeeper.games.saga.turns.victory import after_round, ending


@hook
def turn_opens(world: World) -> Iterable[Step[World]]:
    """What happens first in a turn, before any gems are recovered."""
    return ()


@hook
def turn_closes(world: World) -> Iterable[Step[World]]:
    """What happens last in a turn, before spent gems go to Fatigue."""
    return ()


def _swept(world: World) -> World:
    """With the spent gems of the side whose turn it is in Fatigue."""
    if world.turn.side == OVERLORD:
        return replace(world, overlord=world.overlord.swept()).listed_as(world)
    swept = [replace(hero, gems=hero.gems.swept()) for hero in world.heroes if hero.gems.spent]
    return world.with_figures(*swept) if swept else world


def _active(world: World) -> Iterator[Figure]:
    return (figure for figure in world.figures if figure.zone and figure.side == world.turn.side)


def _ends(play: Play[World]) -> bool:
    if over := ending(play.world):
        play.end(over, GOALS.says("The scenario says how each side wins."))
    return over is not None


class OpenTurn(Do[World], tag="saga.open-turn"):
    side: str

    flow = True

    def run(self, play: Play[World]) -> None:
        number = play.world.rounds_over + 1
        play.world = _swept(replace(play.world, turn=Turn(self.side, number)).listed_as(play.world))
        whose = "the heroes' turn" if self.side == HEROES else "the Overlord's turn"
        play.tell(Event("turn", f"Round {number}: {whose}", amount=number))
        world = play.world
        recovery = [Recover(), *timed_events(world)] if self.side == OVERLORD else []
        first = round_starts(world) if self.side == world.plot.first else ()
        starts = for_each(turn_starts, world, _active(world))
        play.then(*first, *turn_opens(world), *starts, *recovery, Proceed())


class Recover(Do[World], tag="saga.recover"):
    flow = True

    def run(self, play: Play[World]) -> None:
        world, due = play.world, play.world.plot.recovery
        if gems := min(due, world.overlord.fatigue):
            play.world = replace(world, overlord=world.overlord.recovering(gems)).listed_as(world)
            why = (RIVER.says(f"In this scenario he recovers up to {due} a turn."),)
            text = f"The Overlord recovers {several(gems, 'gem')}."
            play.tell(Event("recover", text, why, amount=gems))


class Proceed(Do[World], tag="saga.proceed"):
    """Comes after every action: ends the game or the turn, or puts the next question."""

    flow = True

    def run(self, play: Play[World]) -> None:
        if _ends(play):
            return
        play.world = refitted(play.world)
        if question := _question(play.world):
            play.then(question, self)
        else:
            world = play.world
            acted = (f for f in _active(world) if f.ready and f.stance != CAUTIOUS)
            steps = [*for_each(after_activation, world, acted), *turn_closes(world)]
            steps += for_each(turn_ends, world, _active(world))
            if world.turn.side != world.plot.first:
                steps += [*round_ends(world), *[AdvanceTracks()] * bool(world.plot.tracks)]
            play.then(*steps, CloseTurn())


def _question(world: World) -> Step[World] | None:
    if world.turn.closed:
        return None
    if world.turn.side == OVERLORD and world.plot.automatic:
        return Automaton()
    if world.turn.side == OVERLORD:
        return Commanding() if world.turn.tile else ChoosingTile()
    return heroes_question(world) if in_action(world) else ChoosingStances()


class CloseTurn(Do[World], tag="saga.close-turn"):
    flow = True

    def run(self, play: Play[World]) -> None:
        world = _swept(play.world)
        figures = tuple(map(Figure.rested, world.figures))
        marks = tuple(mark for mark in world.marks if not mark.ends_with_turn)
        play.world = replace(world, figures=figures, marks=marks)
        if world.turn.side != world.plot.first:
            play.world = after_round(play.world)
        if not _ends(play):
            play.then(OpenTurn(OVERLORD if world.turn.side == HEROES else HEROES))
