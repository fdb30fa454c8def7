"""One figure's turn: what it is offered, and what is refused."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Aside, Kinds, Menu, Play, State
from rulekeeper.games.crawl.abilities.casting import Cast, casts
from rulekeeper.games.crawl.abilities.item_actions import Give, PutAway, UseItem, Wield, item_deeds
from rulekeeper.games.crawl.abilities.mind_control import end_spirit_control
from rulekeeper.games.crawl.combat.berserk import GoBerserk, is_berserk, prey
from rulekeeper.games.crawl.combat.melee import Afraid, Attack, attack_refusals, attacks
from rulekeeper.games.crawl.combat.ranged import (
    Reload,
    Shoot,
    Unloaded,
    has_missile,
    shots,
)
from rulekeeper.games.crawl.dungeon.levers import FreeCaptive, PullLever, plot_deeds
from rulekeeper.games.crawl.dungeon.search import SearchRoom, SearchWall, search_deeds
from rulekeeper.games.crawl.dungeon.treasure import OpenChest, chest_deeds
from rulekeeper.games.crawl.model.equipment import may_use
from rulekeeper.games.crawl.model.figures import MONSTERS, Figure
from rulekeeper.games.crawl.model.world import Acting, World, public
from rulekeeper.games.crawl.movement.doors import CloseDoor, OpenDoor, door_deeds
from rulekeeper.games.crawl.movement.leap import ClimbOut, Leap, climbs, landings
from rulekeeper.games.crawl.movement.march import march_move
from rulekeeper.games.crawl.movement.move import Move, moves, past_bars
from rulekeeper.games.crawl.movement.run import Run
from rulekeeper.games.crawl.movement.stairs import TakeStairs
from rulekeeper.games.crawl.rulebook import BERSERK
from rulekeeper.games.crawl.space.occupancy import beside, crowd, straight_beside
from rulekeeper.games.crawl.space.routes import in_pit
from rulekeeper.games.crawl.turns.actions import (
    Deed,
    ToEach,
    allowed,
    impossible,
    more_asides,
    more_deeds,
    turn_of,
    turn_spent,
)
from rulekeeper.games.crawl.turns.order import callable_forward
from rulekeeper.games.crawl.turns.victory import Leave, SendOut


class EndTurn(Deed, tag="crawl.end-turn"):
    def label(self, world: World) -> str:
        return f"End {world.figure(self.figure).name}'s turn"

    def run(self, play: Play[World]) -> None:
        play.world = turn_spent(play.world)


class EndPhase(Deed, tag="crawl.end-phase"):
    def label(self, world: World) -> str:
        return "End the GM's phase"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        if world.phase != MONSTERS:
            yield impossible("Each hero ends his own turn.")

    def run(self, play: Play[World]) -> None:
        world = play.world
        for figure in world.figures:
            if figure.marks and figure.id in world.queue:
                world = world.with_figure(figure.past("own-turn-ends"))
        play.world = replace(turn_spent(world), queue=())


_BASE_DEEDS = frozenset(
    {Move, Run, Leap, ClimbOut, Attack, Shoot, Reload, Cast, GoBerserk, OpenDoor, CloseDoor}
    | {SearchRoom, SearchWall, OpenChest, UseItem, Give, Wield, PutAway, Leave, EndTurn, EndPhase}
    | {PullLever, FreeCaptive, TakeStairs, SendOut}
)
_CLOSING_DEEDS = (Attack, Move, Leap)
"""What is open even to a berserker who must close with the enemy."""


def _must_close(world: World, figure: Figure) -> bool:
    if not is_berserk(figure) or turn_of(world).moved or not prey(world, figure):
        return False
    return bool(moves(world, figure).ends)


def refusals(world: World, deed: Deed) -> Sequence[Reason]:
    """Why the figure that is up may not do this."""
    found = tuple(deed.objections(world))
    if type(deed) in _CLOSING_DEEDS:
        return found
    figure = world.find(deed.figure)
    if figure is None or deed.figure != turn_of(world).figure:
        return found
    if type(deed) not in _BASE_DEEDS and type(deed) not in map(type, more_deeds(world, figure)):
        return (*found, NOT_ASKED)
    if not found and not isinstance(deed, _CLOSING_DEEDS) and _must_close(world, figure):
        return (BERSERK.says(f"{figure.name} must first close with the nearest enemy."),)
    return found


_Lister: TypeAlias = Callable[[World, Figure], Iterable[Deed]]


def _kinds_of_deed(world: World, figure: Figure) -> dict[str, _Lister]:
    """What is worth trying at this point of the turn, but for moves, leaps and ending it."""
    turn = turn_of(world)
    kinds: dict[str, _Lister] = {}
    has_action = not turn.acted and (world.combat or turn.steps)
    if world.combat and turn.may_run:
        kinds["run"] = _one(Run)
    if has_action:
        kinds["attack"] = attacks
        if has_missile(figure):
            kinds["shoot"] = shots
    kinds |= _of_the_place(world, figure)
    kinds["house"] = more_deeds
    if figure.spells:
        kinds["cast"] = casts
    if has_action and (figure.items or not may_use(world, figure, figure.weapon)):
        kinds["item"] = item_deeds
    if turn.moved:
        return kinds
    if figure.profession == "berserker":
        kinds["berserk"] = _one(GoBerserk)
    if figure.marks and figure.mark(Unloaded):
        kinds["reload"] = _one(Reload)
    if in_pit(world, figure):
        kinds["climb"] = climbs
    if figure.hero and not world.combat:
        kinds["search"] = search_deeds
    return kinds


def _of_the_place(world: World, figure: Figure) -> dict[str, _Lister]:
    board = world.board
    kinds: dict[str, _Lister] = {}
    if figure.at in board.doors_at or "large" in figure.traits:
        kinds["door"] = door_deeds
    if world.chests and figure.hero:
        kinds["chest"] = chest_deeds
    if (world.levers or world.captives) and figure.hero:
        kinds["plot"] = plot_deeds
    if figure.at in board.ways_out:
        kinds["leave"] = lambda world, figure: [SendOut(figure.id), Leave(figure.id)]
    elif figure.at in board.stair_squares:
        kinds["stairs"] = _one(TakeStairs)
    return kinds


def _one(kind: type[Deed]) -> _Lister:
    return lambda world, figure: [kind(figure.id)]


def _legal(world: World, figure: Figure, lister: _Lister) -> Iterable[Deed]:
    return allowed(world, figure, deeds) if (deeds := lister(world, figure)) else ()


def _open_to(world: World, figure: Figure, must_close: bool) -> Iterable[tuple[str, _Lister]]:
    return [("attack", attacks)] if must_close else _kinds_of_deed(world, figure).items()


def other_deeds(world: World, figure: Figure) -> Iterator[Deed]:
    """All that the figure that is up may do, but for moves, leaps and ending its turn."""
    for _, lister in _open_to(world, figure, _must_close(world, figure)):
        if deeds := lister(world, figure):
            yield from allowed(world, figure, deeds)


def walks(world: World, figure: Figure) -> Sequence[Deed]:
    return ToEach(Move, figure.id, world.board.grid, moves(world, figure).ends)


def leaps(world: World, figure: Figure) -> Sequence[Deed]:
    return ToEach(Leap, figure.id, world.board.grid, landings(world, figure))


@public
class Turn(Menu[World], tag="crawl.turn"):
    """The question to whoever decides for `world.acting`."""

    flow = put_afresh = True

    def up(self, world: World) -> Figure:
        return world.figure(turn_of(world).figure)

    def roles(self, world: World) -> Sequence[str]:
        return (world.role_of(world.figure(turn_of(world).figure)),)

    def prompt(self, world: World) -> str:
        turn, name = turn_of(world), self.up(world).name
        squares = "1 square" if turn.steps == 1 else f"up to {turn.steps} squares"
        left = [f"move {squares}"] * bool(turn.steps)
        if world.combat and not turn.acted:
            left.append("attack or take another action")
        elif not (world.combat or turn.moved) and self.up(world).hero:
            left.append("search")
        joint = ", and " if world.combat else ", or "
        return f"{name} may {joint.join(left) or 'use what is at hand'}."

    def kinds(self, world: World, role: str) -> Kinds[World]:
        turn = turn_of(world)
        figure = world.figure(turn.figure)
        kinds: dict[str, Callable[[], Iterable[Action[World]]]] = {}
        is_free = not _must_close(world, figure)
        if is_free:
            kinds["end"] = lambda: [EndTurn(figure.id)]
        if turn.steps:
            kinds["move"] = partial(walks, world, figure)
        for name, lister in _open_to(world, figure, not is_free):
            kinds[name] = partial(_legal, world, figure, lister)
        if figure.hero and not turn.moved:
            kinds["leap"] = partial(leaps, world, figure)
        if world.phase == MONSTERS and world.queue:
            kinds["call"] = partial(callable_forward, world)
            if is_free:
                kinds["end-phase"] = lambda: [EndPhase(figure.id)]
        return kinds

    def default(self, world: World, role: str) -> Action[World]:
        figure = self.up(world)
        return self.offers(world, role)[0] if _must_close(world, figure) else EndTurn(figure.id)

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        return refusals(world, action) if isinstance(action, Deed) else (NOT_ASKED,)

    def forced(self, world: World) -> Action[World] | None:
        turn = turn_of(world)
        figure = world.find(turn.figure)
        if figure is None or figure.wounds <= 0 or figure.side != world.phase:
            return EndTurn(turn.figure)
        if figure.heading and not world.combat and not _is_last_to_arrive(world, figure):
            return march_move(world, figure, figure.heading) or EndTurn(figure.id)
        if turn.may_run and world.combat and not turn.acted:
            return None
        if (turn.steps and _has_a_step(world, figure, turn)) or _has_a_blow(world, figure, turn):
            return None
        if any(other_deeds(world, figure)) or landings(world, figure) or moves(world, figure).ends:
            return None
        return EndTurn(figure.id)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        world, turn = play.world, turn_of(play.world)
        if not turn.begun:
            figure = world.find(turn.figure)
            if figure and figure.defending:
                world = world.changed(figure.id, defending="")
            play.world = replace(world, acting=replace(turn, begun=True))
        if type(action) not in (EndTurn, EndPhase):
            end_spirit_control(play, turn.figure)
        play.agenda.append(action)


def _is_last_to_arrive(world: World, figure: Figure) -> bool:
    """It may then open a door at once. Until then, it waits for the rest of the march."""
    followers = (world.find(name) for name in world.queue)
    is_there = turn_of(world).moved and figure.at == figure.heading
    return is_there and not any(other and other.heading for other in followers)


def _has_a_step(world: World, figure: Figure, turn: Acting) -> bool:
    """A quick test that spares listing the offers: a square beside it that it may step to."""
    board = world.board
    if figure.at in board.pits or "large" in figure.traits:
        return False
    free = straight_beside(world, figure) & board.footing & ~crowd(world).taken
    is_unhindered = not turn.begun and not is_berserk(figure)
    return bool(free if is_unhindered else past_bars(world, figure, free))


def _has_a_blow(world: World, figure: Figure, turn: Acting) -> bool:
    """Another quick test: in combat, it has a neighbor to strike."""
    if turn.acted or not world.combat:
        return False
    is_free = not (figure.mark(Afraid) or attack_refusals.is_used(world))
    is_close = beside(world, figure) & crowd(world).enemies(figure)
    return bool(is_free and is_close) and may_use(world, figure, figure.weapon)


def asides(view: State[World], role: str) -> list[Aside[World]]:
    """What a role may do at any time."""
    world = view.world
    calls = [call for call in callable_forward(world) if call.role(world) == role]
    return [*calls, *more_asides(world, role)] if view.agenda else []
