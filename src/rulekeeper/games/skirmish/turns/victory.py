"""How a battle ends."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do, Ending, Play
from rulekeeper.engine.words import capital
from rulekeeper.games.skirmish.model.measures import reach_onto
from rulekeeper.games.skirmish.model.outlines import region_of
from rulekeeper.games.skirmish.model.world import SIDES, Figure, PlaceToHold, World
from rulekeeper.games.skirmish.rulebook import VICTORY
from rulekeeper.geometry.plane.regions import Zone, Zones
from rulekeeper.geometry.plane.tracks import Point
from rulekeeper.memo import memo


def points_destroyed(world: World, by: str) -> int:
    return sum(f.model.cost for f in world.figures if f.side != by and f.lost)


@memo(2)
def _defeats(figures: tuple[Figure, ...], kill_leader: bool) -> dict[str, Figure | None]:
    """The sides that have lost, each with its lost leader, unless it has no model left to fight."""
    fighting = {f.side for f in figures if f.status in ("standing", "waiting")}
    leaders = [f for f in figures if f.leader and f.lost] if kill_leader else ()
    defeats: dict[str, Figure | None] = {}
    for leader in leaders:
        defeats.setdefault(leader.side, leader)
    return defeats | dict.fromkeys({*SIDES} - fighting)


def _defeat(world: World, side: str, leader: Figure | None) -> str:
    if leader:
        return f"{leader.name}, the leader of {world.side(side).name}, is lost"
    return f"every model of {world.side(side).name} is gone or down"


def end_if_decided(play: Play[World]) -> bool:
    world = play.world
    if not (defeats := _defeats(world.figures, world.victory.kill_leader)):
        return False
    red, blue = (_defeat(world, side, defeats[side]) if side in defeats else "" for side in SIDES)
    if red and blue:
        _end(play, None, f"{red}, and {blue}")
    else:
        _end(play, "blue" if red else "red", red or blue)
    return True


class CheckVictory(Do[World], tag="skirmish.check-victory"):
    flow = True

    def run(self, play: Play[World]) -> None:
        end_if_decided(play)


@memo(16)
def _place(hold: PlaceToHold) -> Zones:
    return Zones.of([Zone(region_of(hold.outline))])


@memo(256)
def _is_on(hold: PlaceToHold, at: Point, radius: float) -> bool:
    return bool(_place(hold).near(at, reach_onto(radius)))


def is_on_the_place(world: World, figure: Figure) -> bool:
    hold = world.victory.hold
    return hold is not None and _is_on(hold, figure.at, figure.radius)


def holder(world: World) -> str | None:
    """The side that alone has a steady model on the place to be held."""
    if not world.victory.hold:
        return None
    steady = (f for f in world.figures if f.standing and not f.routing)
    there = {figure.side for figure in steady if is_on_the_place(world, figure)}
    return there.pop() if len(there) == 1 else None


def end_round(play: Play[World]) -> None:
    """Counts the place that is held, and ends the battle if that or the round limit decides it."""
    world, victory = play.world, play.world.victory
    side = holder(world)
    held_by = (*(s for s in world.held_by if s == side), side) if side else ()
    play.world = replace(world, held_by=held_by)
    if victory.hold and side:
        count = f"{len(held_by)} of {victory.hold.rounds} rounds"
        why = (VICTORY.says("It alone has a standing model there."),)
        play.tell(
            Event("hold", f"{world.side(side).name} holds {victory.hold.name}: {count}.", why)
        )
        if len(held_by) >= victory.hold.rounds:
            _end(play, side, f"it has held {victory.hold.name}")
            return
    if world.round >= victory.rounds:
        red, blue = (points_destroyed(world, by) for by in SIDES)
        winner = None if red == blue else "red" if red > blue else "blue"
        score = f"{max(red, blue)} to {min(red, blue)}"
        _end(
            play, winner, f"after round {world.round}, points destroyed are {score}", timed_out=True
        )


def _end(play: Play[World], winner: str | None, why: str, *, timed_out: bool = False) -> None:
    result = f"Victory for {play.world.side(winner).name}" if winner else "A draw"
    play.end(Ending(winner, f"{result}: {why}.", timed_out), VICTORY.says(f"{capital(why)}."))
