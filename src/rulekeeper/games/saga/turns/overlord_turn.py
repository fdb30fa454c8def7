"""The Overlord's turn: the River, activations and dredging."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import for_each
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Action, Play
from rulekeeper.engine.words import several
from rulekeeper.games.saga.abilities.spells import casts
from rulekeeper.games.saga.model.figures import OVERLORD, Figure, piled
from rulekeeper.games.saga.model.world import EVENT_TILE, World
from rulekeeper.games.saga.rulebook import DEAD_TILES, RIVER
from rulekeeper.games.saga.turns.actions import after_activation, impossible, on_activation
from rulekeeper.games.saga.turns.event_tile import ChoosingEvent
from rulekeeper.games.saga.turns.menu import ActionMenu, EndTurn, actors, can_act

ACTIVATIONS = 2
DREDGING_COST = 2
_NO_TILE = impossible("There is no such tile in the River.")


def tile_cost(world: World, tile: str) -> int:
    return world.river.index(tile) + 1


def _fresh(figure: Figure, ready: bool) -> Figure:
    """As an activation finds or leaves it. The gems on its spell cards count all turn."""
    exerted = figure.exerted and piled(figure.exerted, "move", -figure.exertion("move"))
    return replace(figure, ready=ready, walked=0, halted=False, attacked=False, exerted=exerted)


def activate(play: Play[World], figures: Sequence[Figure]) -> None:
    ready = [replace(_fresh(figure, True), wards=()) for figure in figures]
    play.world = play.world.with_figures(*ready)
    play.then(*for_each(on_activation, play.world, ready))


class Activate(Action[World], tag="saga.activate"):
    tile: str

    def label(self, world: World) -> str:
        verb = "Send back" if world.face_down(self.tile) else "Activate"
        return (
            f"{verb} {world.tile_name(self.tile)} ({several(tile_cost(world, self.tile), 'gem')})"
        )

    def objections(self, world: World) -> Iterator[Reason]:
        if self.tile not in world.river:
            yield from _NO_TILE
            return
        if world.turn.activations >= ACTIVATIONS:
            yield RIVER.says("The Overlord activates at most two tiles in a turn.")
        if (cost := tile_cost(world, self.tile)) > (reserve := world.overlord.reserve):
            yield RIVER.says(f"That tile costs {several(cost, 'gem')}, with {reserve} in Reserve.")

    def run(self, play: Play[World]) -> None:
        world, cost = play.world, tile_cost(play.world, self.tile)
        reasons = [RIVER.term(cost, "Its position in the River.")]
        if world.face_down(self.tile):
            reasons.append(DEAD_TILES.says("It is face down, and only goes back to the end."))
        text = f"The Overlord activates {world.tile_name(self.tile)} ({several(cost, 'gem')})."
        play.tell(Event("activate", text, tuple(reasons), target=self.tile, amount=cost))
        figures = [figure for figure in world.on_tile(self.tile) if figure.zone]
        world = replace(world, overlord=world.overlord.tiring(cost), begun=True).listed_as(world)
        world = world.with_tile_last(self.tile)
        acting = self.tile if figures else ""
        play.world = world.with_turn(tile=acting, activations=world.turn.activations + 1)
        activate(play, figures)
        if self.tile == EVENT_TILE:
            play.then(ChoosingEvent())


def _can_dredge(world: World) -> bool:
    return world.overlord.fatigue + world.overlord.reserve >= DREDGING_COST


class Dredge(Action[World], tag="saga.dredge"):
    tile: str

    def label(self, world: World) -> str:
        return f"Dredge {world.tile_name(self.tile)} ({DREDGING_COST} gems, for good)"

    def objections(self, world: World) -> Iterator[Reason]:
        if self.tile not in world.river:
            yield from _NO_TILE
        elif not world.face_down(self.tile):
            yield DEAD_TILES.says("Only a tile with no living figure can be dredged.")
        elif not _can_dredge(world):
            yield DEAD_TILES.says(f"Dredging takes {DREDGING_COST} gems from Fatigue or Reserve.")

    def run(self, play: Play[World]) -> None:
        world = play.world
        gems = world.overlord.tiring(max(0, DREDGING_COST - world.overlord.fatigue))
        lost = min(DREDGING_COST, gems.fatigue)
        river = tuple(tile for tile in world.river if tile != self.tile)
        play.world = replace(
            world, river=river, overlord=replace(gems, fatigue=gems.fatigue - lost)
        )
        text = f"The Overlord dredges {world.tile_name(self.tile)} from the River."
        why = (DEAD_TILES.says(f"{several(lost, 'gem')} leave the game."),)
        play.tell(Event("dredge", text, why, target=self.tile, amount=lost))


class ChoosingTile(ActionMenu, tag="saga.choosing-tile"):
    def roles(self, world: World) -> Sequence[str]:
        return (OVERLORD,)

    def prompt(self, world: World) -> str:
        left = ACTIVATIONS - world.turn.activations
        if left <= 0:
            return "Both activations are used."
        return f"Activate a tile ({left} left), or end the turn and keep gems for guarding."

    def others(self, world: World, role: str) -> Sequence[Action[World]]:
        return [EndTurn(), *self._tile_actions(world)]

    def _tile_actions(self, world: World) -> Iterator[Action[World]]:
        if world.turn.activations < ACTIVATIONS:
            yield from map(Activate, world.river[: world.overlord.reserve])
        if _can_dredge(world):
            yield from map(Dredge, world.dead_tiles())

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if type(action) in (Activate, Dredge):
            return tuple(action.objections(world))
        return () if type(action) is EndTurn else super().objections(world, role, action)

    def forced(self, world: World) -> Action[World] | None:
        if any(self._tile_actions(world)):
            return None
        reacts = any(any(casts(world, figure)) for figure in actors(world, OVERLORD))
        return None if reacts else EndTurn()


class EndActivation(Action[World], tag="saga.end-activation"):
    def label(self, world: World) -> str:
        return "End the activation"

    def run(self, play: Play[World]) -> None:
        world = play.world
        tile = world.on_tile(world.turn.tile)
        play.world = world.with_figures(*[_fresh(f, False) for f in tile]).with_turn(tile="")
        acted = (figure for figure in tile if figure.alive and figure.ready)
        play.then(*for_each(after_activation, world, acted))


class Commanding(ActionMenu, tag="saga.commanding"):
    def roles(self, world: World) -> Sequence[str]:
        return (OVERLORD,)

    def prompt(self, world: World) -> str:
        name = world.tile_name(world.turn.tile)
        return f"{name}: move first, since the first attack ends the free movement of all."

    def others(self, world: World, role: str) -> Sequence[Action[World]]:
        return (EndActivation(),)

    def forced(self, world: World) -> Action[World] | None:
        for figure in world.figures:
            if figure.tile == world.turn.tile and figure.zone and can_act(world, figure):
                return None
        return EndActivation()
