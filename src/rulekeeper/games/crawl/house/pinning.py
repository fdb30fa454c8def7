"""A model in melee must pass a Speed test to move."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.crawl.combat.modifiers import Blow, Line, strike_line
from rulekeeper.games.crawl.combat.resolve import before_blow
from rulekeeper.games.crawl.combat.rolls import Check
from rulekeeper.games.crawl.model.equipment import MAIN, OFF, in_hand, longest_weapon
from rulekeeper.games.crawl.model.figures import Figure, Mark
from rulekeeper.games.crawl.model.world import World, call_off, public
from rulekeeper.games.crawl.movement.move import Bar, SetOff, bars, restraints
from rulekeeper.games.crawl.rulebook import HOUSE_SOURCE
from rulekeeper.games.crawl.space.occupancy import beside, crowd
from rulekeeper.games.crawl.turns.actions import move_withheld, turn_of
from rulekeeper.geometry.squares import Square, union

RULE = HouseRule(
    game="crawl",
    id="pinning",
    title="Pinning",
    summary="A model in melee must pass a Speed test to move.",
    text=(
        "Every model in melee is pinned, except one with a reach weapon that is adjacent to"
        " no enemy. A pinned model cannot move until it passes a Speed test: once per turn,"
        " costing no action; a pass frees it for this turn."
    ),
    readings=(
        "In melee means adjacent to a standing enemy with no wall between, or struck at "
        "from two squares since its last turn by an enemy that still reaches it. In the "
        "second case it may close with that enemy untested.",
        "A freed model is still stopped by the zones of enemies that are not engaged.",
        "One that failed may step into its victim's square, and moves no farther in that turn. "
        "Nor has it a move to give up for anything else.",
        "The test is rolled as it sets off, to walk, leap or climb. A killer's step needs "
        "none, nor does the run that follows a move.",
    ),
    source=HOUSE_SOURCE,
)
FREED_BY_KILL = RULE.setting(
    "freed_by_kill",
    0,
    "A kill can free one that failed its test (1 for yes)",
    low=0,
    high=1,
)


class StruckFromAfar(Mark, tag="crawl.struck-from-afar"):
    until = "own-turn-ends"
    by: str


class Held(Mark, tag="crawl.held"):
    until = "own-turn-ends"

    def label(self) -> str:
        return "Pinned for this turn"


@public
class Note(Do[World], tag="crawl.pinning-note"):
    figure: str
    mark: Mark

    def run(self, play: Play[World]) -> None:
        play.world = play.world.with_figure(play.world.figure(self.figure).marked(self.mark))


@RULE.adds(before_blow)
def remember_the_striker(world: World, blow: Blow, line: Line) -> Iterable[Step[World]]:
    return (Note(blow.target, StruckFromAfar(blow.attacker)),) if line.far else ()


def _strikers_from_afar(world: World, figure: Figure) -> list[Figure]:
    """Those who have struck at it from two squares since its last turn, and still reach it."""
    if not (figure.marks and figure.mark(StruckFromAfar)):
        return []
    enemies = world.enemies(figure)
    return [
        e for e in enemies if StruckFromAfar(e.id) in figure.marks and _reaches(world, e, figure)
    ]


def free_squares(world: World, figure: Figure) -> int | None:
    """Where a pinned figure may go untested; None if it is not pinned."""
    if beside(world, figure) & crowd(world).enemies(figure):
        return 0
    strikers = _strikers_from_afar(world, figure)
    if not strikers or longest_weapon(world, figure).long:
        return None
    closing = union(beside(world, striker) for striker in strikers)
    return world.board.grid.blocks_touching(closing) if figure.large else closing


def _reaches(world: World, enemy: Figure, figure: Figure) -> bool:
    return any(
        strike_line(world, enemy, in_hand(world, enemy, hand), figure) for hand in (MAIN, OFF)
    )


@RULE.adds(restraints)
def speed_test(world: World, figure: Figure, to: Square) -> Iterator[Step[World]]:
    free = free_squares(world, figure)
    if free is not None and not free & world.board.grid.bit(to) and not figure.mark(Held):
        held = (Note(figure.id, Held()), StayPut())
        yield Check(figure.id, "speed", RULE.says("to break away"), failed=held)


@public
class StayPut(Do[World], tag="crawl.stay-put"):
    def run(self, play: Play[World]) -> None:
        call_off(play, SetOff)


@RULE.adds(bars)
def held_fast(world: World, figure: Figure) -> list[Bar]:
    turn = turn_of(world) if figure.marks and figure.mark(Held) else None
    if turn is None or turn.moved:
        return []
    free = free_squares(world, figure)
    if not FREED_BY_KILL(world) and (free is None or turn.acted):
        free = 0
    why = RULE.says(f"{figure.name} is pinned, and has failed this turn's Speed test.")
    return [] if free is None else [Bar(free, why)]


@RULE.adds(move_withheld)
def no_move_to_give(world: World, figure: Figure) -> list[Reason]:
    return [bar.reason for bar in held_fast(world, figure)]
