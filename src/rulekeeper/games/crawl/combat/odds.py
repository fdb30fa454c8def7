"""Exact odds of actions, through the steps that real games run.

Each function takes a world in which the figure is up: see `turns.actions.as_if_up`.
"""

from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.odds import Assume, Notes, odds
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.crawl.combat.damage import before_damage
from rulekeeper.games.crawl.combat.modifiers import Blow, strike_line
from rulekeeper.games.crawl.combat.resolve import Kill, StepIn, follow_ups
from rulekeeper.games.crawl.model.equipment import Attempt
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.leap import TakeOff
from rulekeeper.games.crawl.movement.move import SetOff, restraints
from rulekeeper.games.crawl.movement.run import run_roll
from rulekeeper.games.crawl.rulebook import FREE_ATTACKS
from rulekeeper.geometry.squares import Square

LANDED, MISSED, FRIEND = "hit", "missed", "friend"


def without_fate(world: World) -> World:
    """Nobody is taken to spend Fate, so the questions need not be put at all."""
    figures = tuple(replace(f, fate=0) if f.fate else f for f in world.figures)
    return replace(world, figures=figures, counters=0)


def kill_chance(world: World, action: Step[World], target: str) -> float:
    until_it_falls: Assume[World] = Assume(enough=lambda after, _: not after.stands(target))
    found = odds(without_fate(world), action, assume=until_it_falls)
    return found.chance(lambda after: not after.stands(target))


class FirstBlow(NamedTuple):
    hit: float
    hits_friend: float


def _note_first_blow(notes: Notes, event: Event) -> Notes:
    """Holds one note for the first blow's roll, and a second once nothing more can come of it."""
    if len(notes) == 2:
        return notes
    if notes:
        return (*notes, FRIEND if event.kind == "stray" else "")
    if event.kind == "deflect" and event.amount:
        return MISSED, ""
    if event.kind == "attack" and all(reason.rule != FREE_ATTACKS.id for reason in event.reasons):
        return (LANDED, "") if event.amount else (MISSED,)
    return notes


def first_blow(world: World, action: Step[World]) -> FirstBlow:
    assume: Assume[World] = Assume(note=_note_first_blow, enough=lambda _, notes: bool(notes))
    found = odds(without_fate(world), action, assume=assume)
    return FirstBlow(found.noted(LANDED), found.noted(FRIEND))


def carries(world: World, attacker: Figure, target: Figure) -> list[str]:
    """Whom a first blow could carry on to, if it took this target out."""
    line = strike_line(world, attacker, attacker.weapon, target)
    after = replace(world.without(target.id), fallen=(*world.fallen, replace(target, wounds=0)))
    kill = Kill(
        Blow(attacker.id, target.id),
        bool(line and line.far),
        bool(before_damage(world, attacker, target, Attempt(attacker.weapon))),
    )
    further = [action for action in follow_ups(after, kill) if not isinstance(action, StepIn)]
    return sorted(name for action in further if (name := getattr(action, "target", "")))


class _Away(Do[World]):
    def run(self, play: Play[World]) -> None:
        play.tell(Event("away", ""))


def _note_kinds(notes: Notes, event: Event) -> Notes:
    return (*notes, (event.kind, event.amount))


def escape_chance(world: World, figure: Figure, to: Square) -> float:
    """The chance that nothing holds a figure back from setting off for a square."""
    held = () if world.acting and world.acting.moved else restraints(world, figure, to)
    found = odds(without_fate(world), *held, SetOff(_Away()), assume=Assume(note=_note_kinds))
    return found.noted(("away", 0))


class LeapOdds(NamedTuple):
    success: float
    fall: float


def leap_odds(world: World, figure: Figure, to: Square) -> LeapOdds:
    """Once the figure has got away: see `escape_chance`."""
    found = odds(without_fate(world), TakeOff(figure.id, to), assume=Assume(note=_note_kinds))
    holes = (*world.board.pits, *world.board.chasms)
    fall = found.chance(lambda after: after.figure(figure.id).at in holes)
    return LeapOdds(found.noted(("test", 1)), fall)


def run_odds(world: World, figure: Figure) -> dict[int, float]:
    """The further squares that a run gives; 0 is a stumble."""
    before = without_fate(world).with_turn(steps=0)
    found = odds(before, run_roll(world, figure))
    return found.spread(lambda after: after.acting.steps if after.acting else 0)
