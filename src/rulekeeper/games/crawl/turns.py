"""One figure's turn: what it is offered, and what is refused."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Play
from rulekeeper.games.crawl.belongings import Give, PutAway, UseItem, Wield, item_deeds
from rulekeeper.games.crawl.berserk import GoBerserk, is_berserk, prey
from rulekeeper.games.crawl.book import BERSERK
from rulekeeper.games.crawl.casting import Cast, casts
from rulekeeper.games.crawl.deeds import Deed, allowed, impossible, more_deeds, turn_of, turn_spent
from rulekeeper.games.crawl.doors import CloseDoor, OpenDoor, door_deeds
from rulekeeper.games.crawl.endings import Leave, on_stairs
from rulekeeper.games.crawl.figures import MONSTERS, Figure
from rulekeeper.games.crawl.leaping import ClimbOut, Leap, leap_squares, one_step
from rulekeeper.games.crawl.march import march_move
from rulekeeper.games.crawl.melee import Attack, targets
from rulekeeper.games.crawl.missiles import Reload, Shoot, Unloaded
from rulekeeper.games.crawl.moving import Move, Run, moves
from rulekeeper.games.crawl.order import callable_forward
from rulekeeper.games.crawl.routes import in_pit
from rulekeeper.games.crawl.searching import SearchRoom, SearchWall, search_deeds
from rulekeeper.games.crawl.space import free_floor
from rulekeeper.games.crawl.sway import release_thralls
from rulekeeper.games.crawl.treasure import OpenChest, chests_beside
from rulekeeper.games.crawl.world import World, public
from rulekeeper.geometry.squares import ORTHOGONAL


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
        for name in world.queue:
            if figure := world.find(name):
                world = world.with_figure(figure.past("own-turn-ends"))
        play.world = replace(turn_spent(world), queue=())


_BASE_DEEDS = frozenset(
    {Move, Run, Leap, ClimbOut, Attack, Shoot, Reload, Cast, GoBerserk, OpenDoor, CloseDoor}
    | {SearchRoom, SearchWall, OpenChest, UseItem, Give, Wield, PutAway, Leave, EndTurn, EndPhase}
)


def _must_close(world: World, figure: Figure) -> bool:
    if not prey(world, figure) or turn_of(world).moved:
        return False
    return bool(moves(world, figure).ends)


def refusals(world: World, deed: Deed) -> Sequence[Reason]:
    """Why the figure that is up may not do this."""
    found = tuple(deed.objections(world))
    figure = world.find(deed.figure)
    if figure is None or deed.figure != turn_of(world).figure:
        return found
    if type(deed) not in _BASE_DEEDS and type(deed) not in map(type, more_deeds(world, figure)):
        return (*found, NOT_ASKED)
    if not found and not isinstance(deed, Move | Leap | Attack) and _must_close(world, figure):
        return (BERSERK.says(f"{figure.name} must first close with the nearest enemy."),)
    return found


def _candidates(world: World, figure: Figure) -> Iterator[Deed]:
    name, turn = figure.id, turn_of(world)
    free = not turn.acted and (world.combat or turn.steps)
    if world.combat and turn.may_run:
        yield Run(name)
    if free:
        yield from (Attack(name, enemy.id) for enemy in targets(world, figure, figure.weapon))
    if free and figure.ranged:
        yield from (Shoot(name, f.id) for f in world.figures if f.side != figure.side)
    yield from door_deeds(world, figure)
    yield from (OpenChest(name, at) for at in chests_beside(world, figure))
    if on_stairs(world, figure):
        yield Leave(name)
    yield from more_deeds(world, figure)
    if free:
        yield from casts(world, figure)
        yield from item_deeds(world, figure)
    if not turn.moved:
        yield from _in_place_of_a_move(world, figure)


def _in_place_of_a_move(world: World, figure: Figure) -> Iterator[Deed]:
    if figure.profession == "berserker":
        yield GoBerserk(figure.id)
    if figure.mark(Unloaded):
        yield Reload(figure.id)
    if in_pit(world, figure):
        yield from (ClimbOut(figure.id, to) for to in one_step(world, figure))
    if figure.hero and not world.combat:
        yield from search_deeds(figure)


def other_deeds(world: World, figure: Figure) -> Iterator[Deed]:
    """All that the figure that is up may do, but for moves, leaps and ending its turn."""
    deeds = allowed(world, figure, _candidates(world, figure))
    return (d for d in deeds if isinstance(d, Attack)) if _must_close(world, figure) else deeds


def leaps(world: World, figure: Figure) -> Iterator[Deed]:
    squares = leap_squares(world, figure) if figure.hero and not turn_of(world).moved else []
    return allowed(world, figure, (Leap(figure.id, to) for to in squares))


@public
class Turn(Ask[World], tag="crawl.turn"):
    """The question to whoever decides for `world.acting`."""

    flow = True

    def up(self, world: World) -> Figure:
        return world.figure(turn_of(world).figure)

    def roles(self, world: World) -> Sequence[str]:
        return (world.role_of(self.up(world)),)

    def prompt(self, world: World) -> str:
        turn, name = turn_of(world), self.up(world).name
        squares = "1 square" if turn.steps == 1 else f"up to {turn.steps} squares"
        left = [f"move {squares}"] * bool(turn.steps)
        if world.combat and not turn.acted:
            left.append("attack or take another action")
        elif not turn.moved and self.up(world).hero:
            left.append("search")
        joint = ", and " if world.combat else ", or "
        return f"{name} may {joint.join(left) or 'use what is at hand'}."

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        figure = self.up(world)
        walks = [Move(figure.id, to) for to in moves(world, figure).squares()]
        rest: list[Action[World]] = [*other_deeds(world, figure), *leaps(world, figure)]
        if world.phase == MONSTERS:
            rest += callable_forward(world)
        if _must_close(world, figure):
            return [*walks, *rest]
        ends = [EndPhase(figure.id)] if world.phase == MONSTERS and world.queue else []
        return [EndTurn(figure.id), *walks, *rest, *ends]

    def default(self, world: World, role: str) -> Action[World]:
        figure = self.up(world)
        return self.offers(world, role)[0] if _must_close(world, figure) else EndTurn(figure.id)

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        return refusals(world, action) if isinstance(action, Deed) else (NOT_ASKED,)

    def forced(self, world: World) -> Action[World] | None:
        turn = turn_of(world)
        figure = world.find(turn.figure)
        if figure is None or not figure.standing or figure.side != world.phase:
            return EndTurn(turn.figure)
        if figure.heading and not world.combat and not _is_last_to_arrive(world, figure):
            return march_move(world, figure, figure.heading) or EndTurn(figure.id)
        if turn.steps and _has_a_step(world, figure):
            return None
        can_act = any(True for _ in other_deeds(world, figure)) or any(leaps(world, figure))
        return None if can_act or moves(world, figure).ends else EndTurn(figure.id)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        world, turn = play.world, turn_of(play.world)
        if not turn.begun:
            figure = world.find(turn.figure)
            if figure and figure.defending:
                world = world.changed(figure.id, defending="")
            play.world = world.with_turn(begun=True)
        if not isinstance(action, EndTurn | EndPhase):
            release_thralls(play, turn.figure)
        play.then(action)


def _is_last_to_arrive(world: World, figure: Figure) -> bool:
    """It may then open a door at once. Until then, it waits for the rest of the march."""
    followers = (world.find(name) for name in world.queue)
    is_there = turn_of(world).moved and figure.at == figure.heading
    return is_there and not any(other and other.heading for other in followers)


def _has_a_step(world: World, figure: Figure) -> bool:
    """A quick test that spares listing the offers: an untouched turn with floor free nearby."""
    if turn_of(world).begun or in_pit(world, figure) or figure.large or is_berserk(figure):
        return False
    grid = world.board.grid
    return bool(grid.around(grid.bit(figure.at), ORTHOGONAL) & free_floor(world))
