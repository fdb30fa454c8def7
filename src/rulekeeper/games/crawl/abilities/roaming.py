"""A template that stays on the board, and wanders."""

from collections.abc import Hashable

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.dice import Die
from rulekeeper.engine.own import Effect
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play
from rulekeeper.games.crawl.abilities.spells import joined
from rulekeeper.games.crawl.combat.rolls import OneDie, d12s
from rulekeeper.games.crawl.dungeon.explore import gm_phase_begins
from rulekeeper.games.crawl.model.board import Decor
from rulekeeper.games.crawl.model.world import Steps, World, public
from rulekeeper.games.crawl.movement.doors import SIDES
from rulekeeper.geometry.squares import Square, step
from rulekeeper.own_rules.steps import Doing, RunEffects, Scope
from rulekeeper.own_rules.vocabulary import Value, Verbs

ROAMING_VERBS = Verbs()
_STRIDE, _MOST_TURNS, _MOST_AT_ONCE = 2, 12, 12


class Roaming(Data, tag="crawl.roaming"):
    scope: Scope
    then: tuple[Effect, ...]
    squares: tuple[Square, ...]
    """Those that it covers. The first is its top-left one."""
    turns: int

    @property
    def flames(self) -> list[Decor]:
        return [Decor("flames", square) for square in self.squares]


def _land(play: Play[World], fire: Roaming, at: Square) -> None:
    world = play.world
    fire = replace(fire, squares=tuple(dict.fromkeys((at, *joined(world, at, at)))))
    if fire.turns > 0:
        board = replace(world.board, decor=(*world.board.decor, *fire.flames))
        play.world = replace(world.halted(), board=board, marks=(*world.marks, fire))
    if fire.then:
        play.then(RunEffects(fire.scope.telling(at=at, squares=fire.squares), fire.then))


@ROAMING_VERBS.verb(
    "roam",
    Value("amount"),
    "a template lands here, and moves 2 squares at random in each of {roam GM phase}; "
    "each time, {then}",
    then=Value("effects", later=True),
)
def _roam(doing: Doing, turns: int, then: tuple[Effect, ...]) -> None:
    world, me = doing.play.world, doing.context.me
    at = doing.context.facts.get("at") or (me and me.at)
    is_crowded = sum(isinstance(mark, Roaming) for mark in world.marks) >= _MOST_AT_ONCE
    if at in world.board.section_at and not is_crowded:
        _land(doing.play, Roaming(doing.scope, then, (), min(turns, _MOST_TURNS)), at)


@gm_phase_begins.also
def _wandering(world: World) -> Steps:
    """One on another level waits."""
    fires = [mark for mark in world.marks if isinstance(mark, Roaming)]
    return tuple([Roam(fire) for fire in fires if fire.flames[0] in world.board.decor])


@public
class Roam(OneDie, tag="crawl.roam"):
    fire: Roaming

    def meaning(self, world: World, die: Die, face: int) -> Hashable:
        return (face - 1) // 3

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        world, fire = play.world, self.fire
        marks, decor = list(world.marks), list(world.board.decor)
        if fire not in marks or not set(fire.flames) <= set(decor):
            return
        marks.remove(fire)
        for flame in fire.flames:
            decor.remove(flame)
        board = replace(world.board, decor=tuple(decor))
        play.world = replace(world, board=board, marks=tuple(marks))
        at, (way, side) = fire.squares[0], list(SIDES.items())[(faces[0] - 1) // 3]
        for _ in range(_STRIDE):
            at = step(at, way) if board.grid.opens(at, step(at, way)) else at
        why = Reason(fire.scope.rule, "1-3 north, 4-6 east, 7-9 south, 10-12 west.")
        text = f"The flames roll {side}{', and burn out' * (fire.turns == 1)}."
        play.tell(Event("roll", text, (why,), d12s(faces), path=(at,)))
        _land(play, replace(fire, turns=fire.turns - 1), at)
