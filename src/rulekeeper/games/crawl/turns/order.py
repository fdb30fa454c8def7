"""The leader, and the order in which figures act."""

from collections.abc import Iterable, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import procedure
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Aside, Ask, Do, Order, Play, Step
from rulekeeper.games.crawl.combat.rolls import OneDie, d12s
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.world import GM, World, public
from rulekeeper.games.crawl.rulebook import LEADER
from rulekeeper.games.crawl.turns.actions import fresh_turn, impossible


def present(world: World) -> tuple[str, ...]:
    """The heroes on the board, in order."""
    return tuple(name for name in world.order if world.find(name))


@public
class Appoint(Do[World], tag="crawl.appoint"):
    flow = True
    figure: str

    def run(self, play: Play[World]) -> None:
        play.world = replace(play.world, leader=self.figure)
        name = play.world.figure(self.figure).name
        play.tell(Event("leader", f"{name} leads the party.", figure=self.figure))


@public
class DiceOff(OneDie, tag="crawl.dice-off"):
    """Each contender rolls in turn. Those who tie for the highest roll again."""

    flow = True
    contenders: tuple[str, ...]
    rolled: tuple[int, ...] = ()

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        hero, rolled = play.world.figure(self.contenders[len(self.rolled)]), self.rolled + faces
        text, why = f"{hero.name} rolls {faces[0]} to lead.", LEADER.says("The highest roll leads.")
        play.tell(Event("roll", text, (why,), d12s(faces), hero.id))
        if len(rolled) < len(self.contenders):
            play.then(replace(self, rolled=rolled))
            return
        best = tuple(c for c, n in zip(self.contenders, rolled, strict=True) if n == max(rolled))
        play.then(DiceOff(best) if best[1:] else Appoint(best[0]))


@procedure
def choosing_leader(world: World, heroes: tuple[str, ...]) -> Step[World]:
    """How two or more heroes come by a leader."""
    return DiceOff(heroes)


def succession(world: World) -> Step[World] | None:
    """What gives a leader to a party that has lost its own."""
    if not (heroes := present(world)):
        return None
    able = tuple(filter(world.stands, heroes)) or heroes
    has_died = any(figure.id == world.leader for figure in world.fallen)
    return choosing_leader(world, able) if has_died and able[1:] else Appoint(able[0])


@procedure
def order_setter(world: World) -> str:
    """The role that sets the heroes' order."""
    return world.leader


class Arrange(Action[World], tag="crawl.arrange"):
    order: tuple[str, ...]

    def label(self, world: World) -> str:
        return ", ".join(world.figure(name).name for name in self.order)

    def run(self, play: Play[World]) -> None:
        gone = [name for name in play.world.order if name not in self.order]
        play.world = replace(play.world, order=(*self.order, *gone))
        play.tell(Event("order", f"The heroes go in this order: {self.label(play.world)}."))


@public
class SetOrder(Ask[World], tag="crawl.set-order"):
    flow = True
    topic = "The heroes' order"

    def roles(self, world: World) -> Sequence[str]:
        return (order_setter(world),)

    def prompt(self, world: World) -> str:
        return "In what order do the heroes go?"

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        """As they are, with each hero first, and backward. Any other order is legal too."""
        now = present(world)
        firsts = [(name, *(other for other in now if other != name)) for name in now]
        return [Arrange(order) for order in dict.fromkeys([now, *firsts, now[::-1]])]

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if not isinstance(action, Arrange):
            return (NOT_ASKED,)
        complete = sorted(action.order) == sorted(present(world))
        return () if complete else (impossible("An order names each hero once."),)

    def forced(self, world: World) -> Action[World] | None:
        return Arrange(present(world)) if len(present(world)) < 2 else None

    def orders(self, world: World) -> Sequence[Order]:
        return (Order("keep", "Always keep the order"),)

    def ordered(self, world: World, role: str, order: str) -> Action[World] | None:
        return Arrange(present(world))

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        if len(present(play.world)) > 1:
            play.then(action)


def may_act(world: World, figure: Figure | None) -> bool:
    if figure is None:
        return False
    return figure.side == world.phase and figure.wounds > 0 and not figure.stance


def turn_order(world: World, side: str) -> tuple[str, ...]:
    """Each hero is followed by those who go with him."""
    figures = [figure for figure in world.figures if figure.side == side]
    if side == HEROES:
        rank = {name: index for index, name in enumerate(world.order)}
        figures.sort(key=lambda f: (rank.get(world.role_of(f), len(rank)), not f.hero))
    return tuple([figure.id for figure in figures])


class GoNext(Aside[World], tag="crawl.go-next"):
    """Calls a figure forward: at once, if the one that is up has not begun."""

    figure: str

    def role(self, world: World) -> str:
        return order_setter(world) if world.phase == HEROES else GM

    def label(self, world: World) -> str:
        return f"{world.figure(self.figure).name} goes next"

    def objections(self, world: World) -> Iterable[Reason]:
        if self.figure in world.queue and world.acting and may_act(world, world.find(self.figure)):
            return ()
        return (impossible("That figure is not waiting for its turn."),)

    def run(self, play: Play[World]) -> None:
        world, turn = play.world, play.world.acting
        assert turn is not None
        rest = tuple(name for name in world.queue if name != self.figure)
        if turn.begun:
            world = replace(world, queue=(self.figure, *rest))
        else:
            rest = (turn.figure, *rest)
            world = replace(world, queue=rest, acting=fresh_turn(world, world.figure(self.figure)))
        if self.figure in world.order:
            done = [name for name in world.order if name not in (self.figure, *rest)]
            later = [name for name in rest if name in world.order]
            world = replace(world, order=(*done, self.figure, *later))
        play.world = world


def callable_forward(world: World) -> list[GoNext]:
    able = {f.id for f in world.figures if f.side == world.phase and may_act(world, f)}
    return [GoNext(name) for name in world.queue if name in able] if world.acting else []
