"""Pulling levers, and freeing captives."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import Rule, hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.crawl.dungeon.plot_rules import CAPTIVES, LOCKS
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.secrets import Lever
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.space.occupancy import beside, body, free_floor
from rulekeeper.games.crawl.space.routes import room_for
from rulekeeper.games.crawl.turns.actions import (
    Deed,
    deed_done,
    impossible,
    no_action,
)
from rulekeeper.games.crawl.turns.deployment import named
from rulekeeper.geometry.squares import Square


@hook
def after_pulling(world: World, figure: Figure, name: str) -> Iterable[Step[World]]:
    """What follows from pulling the lever with that id."""
    return ()


@hook
def after_freeing(world: World, captive: Figure, hero: Figure) -> Iterable[Step[World]]:
    """What follows once a captive has joined the party."""
    return ()


class AtHand(Deed):
    """What a hero does to something on his square or beside it."""

    at: tuple[int, int]

    def is_at_hand(self, world: World, figure: Figure) -> bool:
        return bool(world.board.grid.bit(self.at) & (beside(world, figure) | body(world, figure)))

    def unable(self, world: World, figure: Figure, rule: Rule) -> Iterator[Reason]:
        if not figure.hero or figure.swayed:
            yield rule.says("Only a hero does that.")
        elif not self.is_at_hand(world, figure):
            yield rule.says(f"{figure.name} must stand on that square or beside it.")
        if world.combat:
            yield from no_action(world, figure)

    def paid(self, world: World) -> World:
        return deed_done(world).halted()


class PullLever(AtHand, tag="crawl.pull-lever"):
    def label(self, world: World) -> str:
        return "Pull the lever"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        if Lever(self.at) not in world.levers:
            yield impossible("No lever is there to be pulled.")
        yield from self.unable(world, figure, LOCKS)

    def run(self, play: Play[World]) -> None:
        world = self.paid(play.world)
        levers = tuple(replace(e, pulled=e.pulled or e.at == self.at) for e in world.levers)
        play.world = replace(world, levers=levers)
        text = f"{world.figure(self.figure).name} pulls the lever."
        play.tell(Event("door", text, figure=self.figure, path=(self.at,)))
        play.then(LeverWorks(self.figure, self.at))


class LeverWorks(Do[World], tag="crawl.lever-works"):
    flow = True
    figure: str
    at: Square

    def run(self, play: Play[World]) -> None:
        world = play.world
        for lever in world.secrets.levers:
            if lever.at == self.at:
                play.then(*after_pulling(world, world.figure(self.figure), lever.id))


class FreeCaptive(AtHand, tag="crawl.free-captive"):
    def captive(self, world: World) -> Figure | None:
        return next((captive for captive in world.captives if captive.at == self.at), None)

    def label(self, world: World) -> str:
        captive = self.captive(world)
        return f"Free {captive.name if captive else 'the captive'}"

    def _square(self, world: World, captive: Figure) -> Square | None:
        grid, free = world.board.grid, room_for(world, captive, free_floor(world))
        return next(grid.squares(grid.nearest(grid.bit(self.at), free)), None)

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        if self.captive(world) is None:
            yield impossible("No captive is there.")
        yield from self.unable(world, figure, CAPTIVES)

    def run(self, play: Play[World]) -> None:
        world, bound = self.paid(play.world), self.captive(play.world)
        assert bound is not None
        hero, at = world.figure(self.figure), self._square(world, bound)
        if at is None:
            play.world = world
            play.tell(Event("place", f"There is no room for {bound.name} to stand."))
            return
        freed = replace(named(world, bound), at=at, follows=hero.id)
        still_bound = tuple(captive for captive in world.captives if captive is not bound)
        play.world = replace(world, figures=(*world.figures, freed), captives=still_bound)
        why = CAPTIVES.says("A freed captive goes with the hero, as a henchman does.")
        play.tell(Event("reveal", f"{hero.name} frees {freed.name}.", (why,), figure=freed.id))
        play.then(*after_freeing(play.world, freed, hero))


def plot_deeds(world: World, figure: Figure) -> list[AtHand]:
    levers = [PullLever(figure.id, lever.at) for lever in world.levers if not lever.pulled]
    deeds = [*levers, *(FreeCaptive(figure.id, captive.at) for captive in world.captives)]
    return [deed for deed in deeds if deed.is_at_hand(world, figure)]
