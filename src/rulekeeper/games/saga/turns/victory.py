"""How a scenario is won."""

from collections import Counter
from collections.abc import Iterable

from rulekeeper.engine.data import replace
from rulekeeper.engine.steps import Ending
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD, Figure
from rulekeeper.games.saga.model.scenario import Goal
from rulekeeper.games.saga.model.world import World

_WINS = {HEROES: "The heroes win", OVERLORD: "The Overlord wins", "": "It is a draw"}


def runners(world: World, goal: Goal) -> list[Figure]:
    """The living figures that can reach, carry or survive for a goal."""
    if goal.who:
        return [figure for figure in world.figures if figure.id in goal.who and figure.alive]
    if goal.side == HEROES:
        return world.heroes
    return [figure for figure in world.figures if figure.side == OVERLORD and figure.alive]


def weakest_first(figures: Iterable[Figure]) -> list[Figure]:
    """Heroes by fewest gems in Reserve, and then most wounds; then any others."""
    return sorted(figures, key=weakness)


def weakness(figure: Figure) -> tuple[bool, int, int]:
    return not figure.is_hero, figure.gems.reserve, -figure.gems.wound


def still_to_carry_off(world: World, goal: Goal) -> Counter[str]:
    gone = (item.id for figure in world.figures if figure.escaped for item in figure.items)
    return Counter(goal.carry_off) - Counter(gone)


def escapees(world: World) -> int:
    return sum(figure.escaped for figure in world.figures)


def is_met(world: World, index: int) -> bool:
    goal = world.plot.goals[index]
    if goal.kill:
        spared = len(goal.kill) - goal.kill_count
        for name in goal.kill:
            figure = world.find(name)
            if figure and (figure.zone or figure.escaped) and (spared := spared - 1) < 0:
                return False
    if (goal.carry_off and still_to_carry_off(world, goal)) or (
        goal.escape and escapees(world) < goal.escape
    ):
        return False
    if goal.track and any(
        t.id == goal.track and world.count(t.id) < t.length for t in world.plot.tracks
    ):
        return False
    if goal.reach or goal.carry or goal.survive:
        able = runners(world, goal)
        there = [figure for figure in able if not goal.reach or figure.zone in goal.reach]
        if len(there) < max(1, goal.count or len(able)):
            return False
        if goal.carry and not any(figure.item(goal.carry) for figure in there):
            return False
    return (
        world.rounds_over >= goal.survive
        and (not goal.hold or world.held[index] >= goal.rounds)
        and all(chest.open for chest in world.chests if chest.id in goal.open)
    )


def holds(world: World, goal: Goal) -> bool:
    """Whether a side has its zone to itself just now."""
    return {figure.side for figure in world.within(goal.hold)} == {goal.side}


def after_round(world: World) -> World:
    held = tuple(
        (rounds + 1) * holds(world, goal)
        for goal, rounds in zip(world.plot.goals, world.held, strict=True)
    )
    return replace(world, held=held, rounds_over=world.rounds_over + 1)


def ending(world: World) -> Ending | None:
    if world.verdict:
        return world.verdict
    if not world.heroes and not escapees(world):
        return Ending(OVERLORD, "The Overlord wins: no hero is alive.")
    for index, goal in enumerate(world.plot.goals):
        if is_met(world, index):
            return Ending(goal.side, f"{_WINS[goal.side]}. {goal.text}")
    if not world.heroes:
        return Ending(OVERLORD, "The Overlord wins: no hero is left on the board.")
    if world.rounds_over >= world.plot.last_round:
        winner = world.plot.winner_at_end
        return Ending(winner or None, f"{_WINS[winner]}: the last round is over.", timed_out=True)
    return None
