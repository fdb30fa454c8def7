"""Activating allies."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play, Step
from rulekeeper.games.saga.model.figures import AGGRESSIVE, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import ALLIES
from rulekeeper.games.saga.turns.actions import Deed, absent, impossible, on_activation
from rulekeeper.games.saga.turns.gems import right_to_command, shortage, spend


@hook
def after_rally(world: World, hero: Figure, ally: Figure) -> Iterable[Step[World]]:
    """What follows when a hero activates an ally."""
    return ()


class Rally(Deed, tag="saga.rally"):
    """A hero activates an ally, whose moves and attack are then his to choose."""

    ally: str

    def label(self, world: World) -> str:
        return f"{world.name(self.figure)}: activate {world.name(self.ally)} (1 gem)"

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        if found := absent(world, self.ally):
            return found
        fits = world[self.figure].is_hero and world[self.ally].is_ally
        return () if fits else impossible("Only a hero activates, and only an ally.")

    def refusals(self, world: World, figure: Figure) -> Iterator[Reason]:
        ally = world[self.ally]
        allowed, why = right_to_command(world, figure, ally)
        if not allowed:
            yield why
        if ally.ready:
            yield ALLIES.says(f"{ally.name} has already been activated this turn.")
        yield from shortage(world, figure, 1, "allies")

    def carry_out(self, play: Play[World]) -> None:
        spend(play, self.figure, 1, "allies")
        hero = play.world[self.figure]
        ally = replace(play.world[self.ally], ready=True, patron=hero.id, wards=())
        play.world = play.world.with_figures(ally)
        why = (right_to_command(play.world, hero, ally)[1],)
        text = f"{hero.name} activates {ally.name} (1 gem)."
        play.tell(Event("activate", text, why, figure=hero.id, target=ally.id))
        play.then(*after_rally(play.world, hero, ally), *on_activation(play.world, ally))


def rallies(world: World, hero: Figure) -> Iterator[Rally]:
    if hero.ready and hero.stance == AGGRESSIVE and hero.gems.reserve:
        for ally in world.figures:
            waiting = ally.profile.kind == "ally" and ally.zone and not ally.ready
            if waiting and right_to_command(world, hero, ally)[0]:
                yield Rally(hero.id, ally.id)
