"""The event tile, tracks and reinforcements."""

from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Choose, Do, Option, Play, Question, Step
from rulekeeper.engine.words import capital, several
from rulekeeper.games.saga.abilities.shorthand import effects_of_event
from rulekeeper.games.saga.model.board import zones_away
from rulekeeper.games.saga.model.figures import OVERLORD, Figure
from rulekeeper.games.saga.model.scenario import TileEvent, Track
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.arrival import put_down
from rulekeeper.games.saga.rulebook import EVENTS, TRACKS
from rulekeeper.games.saga.space.flat_terrain import terrain_for
from rulekeeper.games.saga.space.terrain import Terrain
from rulekeeper.games.saga.turns.actions import impossible, nowhere
from rulekeeper.games.saga.turns.victory import weakest_first
from rulekeeper.own_rules.steps import RunEffects, Scope

_NOTHING = "nothing"


@hook
def after_event(world: World, name: str) -> Iterable[Step[World]]:
    """What follows an event of the scenario's, after its own effects."""
    return ()


def _is_possible(world: World, event: TileEvent) -> bool:
    return not event.replaces or world[event.replaces].alive


def due_events(world: World) -> dict[int, TileEvent]:
    """Those that the Overlord may pick, by their indexes."""
    return {
        index: event
        for index, event in enumerate(world.plot.events)
        if world.turn.round >= event.from_round
        and not event.at_round
        and not world.count(f"{EVENTS.id}/{index}")
        and _is_possible(world, event)
    }


def timed_events(world: World) -> list["Happen"]:
    events = enumerate(world.plot.events)
    return [Happen(index) for index, event in events if event.at_round == world.turn.round]


class ChoosingEvent(Question[World], tag="saga.choosing-event"):
    """Its options are indexes into `Plot.events`."""

    flow = True

    def role(self, world: World) -> str:
        return OVERLORD

    def prompt(self, world: World) -> str:
        return "Which event happens?"

    def options(self, world: World) -> Sequence[Option]:
        due = [Option(str(index), event.name) for index, event in due_events(world).items()]
        return due or [Option(_NOTHING, "Nothing happens")]

    def chosen(self, play: Play[World], option: str) -> None:
        if option == _NOTHING:
            play.tell(Event("event", "Nothing happens.", (EVENTS.says("No event is due yet."),)))
        else:
            play.then(Happen(int(option)))


class Happen(Do[World], tag="saga.happen"):
    event: int

    def run(self, play: Play[World]) -> None:
        event = play.world.plot.events[self.event]
        if not _is_possible(play.world, event):
            return
        if event.once:
            play.world = play.world.counted(f"{EVENTS.id}/{self.event}", 1)
        points = f": {several(event.reinforce, 'reinforcement point')}" * bool(event.reinforce)
        why = (EVENTS.says("The event tile does what the scenario says."),)
        play.tell(Event("event", f"{event.name}{points}. {event.text}".strip(), why))
        play.then(*after_event(play.world, event.name))
        if effects := tuple(effects_of_event(event)):
            play.then(
                RunEffects(Scope(EVENTS.id, other=event.replaces).telling(card=event), effects)
            )


def advance_track(play: Play[World], track: Track, steps: int, why: Reason) -> None:
    marker = max(0, min(track.length, play.world.count(track.id) + steps))
    play.world = play.world.counted(track.id, marker)
    text = f"{capital(track.name)} stands at {marker} of {track.length}."
    play.tell(Event("track", text, (why,), amount=marker))


class AdvanceTracks(Do[World], tag="saga.advance-tracks"):
    flow = True

    def run(self, play: Play[World]) -> None:
        world = play.world
        for track in world.plot.tracks:
            if track.per_round and (
                not track.kept_by or any(world[f].alive for f in track.kept_by)
            ):
                advance_track(play, track, track.per_round, TRACKS.says("A round has ended."))


class Reinforce(Action[World], tag="saga.reinforce"):
    figure: str
    to: tuple[float, float]

    def label(self, world: World) -> str:
        figure, zone = world[self.figure], world.board.zone(world.board.zone_at(self.to))
        price = several(figure.profile.reinforcement, "point")
        return f"Bring {figure.name} into {zone.name} ({price})"

    def run(self, play: Play[World]) -> None:
        world, figure = play.world, play.world[self.figure]
        to = terrain_for(world, figure).settled(self.to)
        turns = " Its tile turns face up." if world.face_down(figure.tile) else ""
        text = f"{figure.name} arrives in {world.board.zone(world.board.zone_at(to)).name}.{turns}"
        why = (EVENTS.term(figure.profile.reinforcement, "Reinforcement points."),)
        play.tell(Event("arrive", text, why, figure=figure.id, path=(world.board.surface(to),)))
        put_down(play, figure, to)


NO_MORE = Choose("no more")


class Reinforcing(Ask[World], tag="saga.reinforcing"):
    points: int
    zones: tuple[str, ...]

    flow = True

    def roles(self, world: World) -> Sequence[str]:
        return (OVERLORD,)

    def prompt(self, world: World) -> str:
        return f"Bring figures back: {several(self.points, 'reinforcement point')} left."

    def recruits(self, world: World) -> list[Figure]:
        return [
            figure
            for figure in world.figures
            if not figure.zone
            and figure.tile in world.river
            and 0 < figure.profile.reinforcement <= self.points
        ]

    def open_zones(self, terrain: Terrain) -> list[str]:
        """Each marked zone with room for the figure, and the neighbors of each that has none."""
        found = []
        for marked in self.zones:
            if terrain.has_room(marked):
                found.append(marked)
            else:
                beside = (z.id for z in terrain.board.zones if terrain.adjoins(marked, z.id))
                found += filter(terrain.has_room, beside)
        return list(dict.fromkeys(found))

    def first_recruits(self, world: World) -> Iterable[Figure]:
        """One for each tile."""
        return reversed({figure.tile: figure for figure in reversed(self.recruits(world))}.values())

    def arrivals(self, world: World, figure: Figure) -> Iterator[Reinforce]:
        terrain = terrain_for(world, figure)
        for zone in self.open_zones(terrain):
            for spot in terrain.spots_in(zone):
                yield Reinforce(figure.id, spot)

    def _arrivals(self, world: World) -> Iterator[Reinforce]:
        for figure in self.first_recruits(world):
            yield from self.arrivals(world, figure)

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        return [NO_MORE, *self._arrivals(world)]

    def label(self, world: World, action: Action[World]) -> str:
        return "Bring no more" if action == NO_MORE else action.label(world)

    def forced(self, world: World) -> Action[World] | None:
        if world.plot.automatic and world.heroes:
            away = zones_away(world.board, weakest_first(world.heroes)[0].zone)
            arrivals = self._arrivals(world)
            far = len(world.board.zones)
            return min(
                arrivals, key=lambda a: away.get(world.board.zone_at(a.to), far), default=NO_MORE
            )
        return None if any(self._arrivals(world)) else NO_MORE

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if not isinstance(action, Reinforce):
            return () if action == NO_MORE else (NOT_ASKED,)
        figure = world.find(action.figure)
        if figure is None or figure.alive or figure.tile not in world.river:
            return impossible("That is no dead figure of a tile in the River.")
        if found := nowhere(world, action.to):
            return found
        if figure not in self.recruits(world):
            return (EVENTS.says(f"The points that are left cannot bring {figure.name} back."),)
        terrain = terrain_for(world, figure)
        if world.board.zone_at(action.to) not in self.open_zones(terrain):
            return (EVENTS.says("Figures arrive in a marked zone, or beside one that is full."),)
        return terrain.misfits(action.to)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        if isinstance(action, Reinforce):
            left = self.points - play.world[action.figure].profile.reinforcement
            play.then(action, replace(self, points=left))
        elif self.points > 0:
            play.tell(Event("event", f"Unused and lost: {several(self.points, 'point')}."))
