"""The verbs that move figures, bring them on, and handle things, locks and tracks."""

from collections.abc import Iterator, Sequence
from itertools import count

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Option, Play, Question
from rulekeeper.engine.words import capital
from rulekeeper.files.forms import plain_word
from rulekeeper.games.saga.abilities.combat_verbs import ZONES, source_of, zones_meant
from rulekeeper.games.saga.abilities.item_actions import receive, too_heavy, unlock
from rulekeeper.games.saga.combat.damage import as_new, take_off
from rulekeeper.games.saga.model.board import Border
from rulekeeper.games.saga.model.cards import Item
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import MOST_FIGURES, Chest, Loose, World
from rulekeeper.games.saga.movement.arrival import put_down
from rulekeeper.games.saga.movement.move import follow
from rulekeeper.games.saga.space.flat_terrain import terrain_for
from rulekeeper.games.saga.space.routes import RouteFinder
from rulekeeper.games.saga.space.sight import sight, sight_of_zone
from rulekeeper.games.saga.turns.event_tile import Reinforcing, advance_track
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.own_rules.steps import Doing, RunEffects, Scoped, role_for
from rulekeeper.own_rules.vocabulary import WHO, Value, Verbs

VERBS = Verbs()
verb = VERBS.verb
_ITEM, _PROFILE, _CHEST = (Value("word", names=what) for what in ("item", "profile", "chest"))
MOST_SPAWNED = 60
"""How many figures rules may bring out of the box in a game."""
_SPAWNED = "spawn/figures"
_LEAVE_IT = ""


def _place_in(
    world: World, figure: Figure, zones: Sequence[str], near: Point | None
) -> Point | None:
    """In the first of these zones with room, or else beside one."""
    terrain = terrain_for(world, figure)
    room = terrain.room_at(near) if near else None
    if near and room and (spot := terrain.nearest_free(room, near)):
        return spot
    beside = [z for zone in zones for z in world.board.index if terrain.adjoins(zone, z)]
    return next((spot for zone in (*zones, *beside) for spot in terrain.spots_in(zone)), None)


@verb("teleport", Value("who"), "{teleport} teleports there[, to {zones}]", zones=ZONES)
def _teleport(doing: Doing, figure: Figure, zones: str) -> None:
    world, at = doing.play.world, None if zones else doing.context.facts.get("at")
    terrain = terrain_for(world, figure)
    if at and not terrain.misfits(at):
        to: Point | None = terrain.settled(at)
    else:
        to = _place_in(world, figure, zones_meant(doing.context, zones), at)
    if to:
        name = world.board.zone(world.board.zone_at(to)).name
        text = "" if at else f"{figure.name} appears in {name}."
        path = world.board.surface(figure.at), world.board.surface(to)
        doing.play.tell(Event("move", text, (doing.why,), figure=figure.id, path=path))
        put_down(doing.play, figure, to)


class Shifting(Scoped, Question[World], tag="saga.shifting"):
    """Where a rule moves a figure: by its own means, but unhindered, and with no jump or leap."""

    figure: str
    points: int

    def role(self, world: World) -> str:
        return role_for(world, self.scope)

    def prompt(self, world: World) -> str:
        return f"{source_of(self.scope.context(world))}: where does {world.name(self.figure)} go?"

    def _walk(self, world: World) -> RouteFinder:
        figure = world[self.figure]
        return RouteFinder(world, replace(figure, skills=(*figure.skills, "evasive")))

    def places(self, world: World) -> list[Point]:
        return self._walk(world).destinations(self.points) if world[self.figure].alive else []

    def options(self, world: World) -> Sequence[Option]:
        found = [Option(_LEAVE_IT, "Nowhere")]
        for number, (x, y, level) in enumerate(map(world.board.surface, self.places(world))):
            name = world.board.zone(world.board.zone_at((x, y))).name
            found.append(Option(str(number), f"To {name}" + f", {level:g} cm up" * bool(level)))
        return found

    def chosen(self, play: Play[World], option: str) -> None:
        if option != _LEAVE_IT:
            world, walk = play.world, self._walk(play.world)
            to = walk.destinations(self.points)[int(option)]
            name = world.board.zone(world.board.zone_at(to)).name
            why = (Reason(self.scope.rule, source_of(self.scope.context(world))),)
            event = Event(
                "move", f"{world.name(self.figure)} is moved to {name}.", why, figure=self.figure
            )
            follow(play, walk, walk.route_to(to), to, event, unforced=False)


@verb("move", Value("amount"), "its player moves {who} by up to {move point}, unhindered", who=WHO)
def _move(doing: Doing, points: int, figure: Figure) -> None:
    if points > 0:
        doing.play.then(Shifting(doing.scope, figure.id, points))


@verb("remove", Value("who"), "{remove} is taken off the board")
def _remove(doing: Doing, figure: Figure) -> None:
    take_off(doing.play, figure, f"{figure.name} is gone.", doing.why)


@verb(
    "reinforce",
    Value("amount"),
    "the Overlord has {reinforce reinforcement point}[ in {zones}]",
    zones=ZONES,
)
def _reinforce(doing: Doing, points: int, zones: str) -> None:
    if points > 0:
        doing.play.then(Reinforcing(points, tuple(zones_meant(doing.context, zones))))


def _newcomer(world: World, name: str) -> Figure | None:
    """A figure of that id or tile that is off the board; or else a new one out of the box."""
    alike = [f for f in world.figures if name in (plain_word(f.id), plain_word(f.tile))]
    alike = [figure for figure in alike if not figure.is_hero]
    if waiting := next((figure for figure in alike if not figure.alive), None):
        return waiting
    boxed = [figure for figure in world.stock.figures if plain_word(figure.id) == name]
    model = next(iter(boxed or map(as_new, alike)), None)
    if model is None or len(world.figures) >= MOST_FIGURES:
        return None
    ids, names = {f.id for f in world.figures}, {f.name for f in world.figures}
    title = model.profile.name
    for number in count(len(alike) + 1):
        new = (name, title) if number == 1 else (f"{name}-{number}", f"{title} {number}")
        if new[0] not in ids and new[1] not in names:
            break
    fresh = replace(model.rested(), zone="", damage=0, holds=(), wards=(), marks=(), patron="")
    return replace(fresh, id=new[0], name=new[1])


def _bring(doing: Doing, figure: Figure, to: Point, text: str) -> None:
    world = doing.play.world
    figures = world.figures if world.find(figure.id) else (*world.figures, figure)
    river = world.river if figure.tile in ("", *world.river) else (*world.river, figure.tile)
    doing.play.world = replace(world, figures=figures, river=river)
    path = (world.board.surface(to),)
    doing.play.tell(Event("arrive", text, (doing.why,), figure=figure.id, path=path))
    put_down(doing.play, figure, to)


@verb(
    "spawn",
    _PROFILE,
    "[{number} of ]{spawn} comes onto the board[ in {zones}]",
    number=Value("amount", "1"),
    zones=ZONES,
)
def _spawn(doing: Doing, name: str, number: int, zones: str) -> None:
    meant = zones_meant(doing.context, zones)
    for _ in range(number):
        world = doing.play.world
        figure = _newcomer(world, name)
        is_new = not (figure and world.find(figure.id))
        if is_new and (world.count(_SPAWNED) >= MOST_SPAWNED or len(world.figures) >= MOST_FIGURES):
            _stop_spawning(doing)
            return
        if not figure or not (to := _place_in(world, figure, meant, None)):
            doing.tell("there is no room, or no such figure.")
            return
        if is_new:
            doing.play.world = world.counted(_SPAWNED, world.count(_SPAWNED) + 1)
        where = world.board.zone(world.board.zone_at(to)).name
        _bring(doing, figure, to, f"{figure.name} arrives in {where}.")


def _stop_spawning(doing: Doing) -> None:
    """Each rule is named once."""
    play, told = doing.play, f"{doing.rule.id}/stopped"
    if not play.world.count(told):
        text = f"Rules bring at most {MOST_SPAWNED} new figures, and a table holds {MOST_FIGURES}."
        notice = RunEffects(doing.scope, ()).stop_notice(play.world)
        play.tell(replace(notice, reasons=(Reason(doing.rule.id, text),)))
        play.world = play.world.counted(told, 1)


@verb("become", _PROFILE, "{who} is gone, and {become} takes its place", who=WHO)
def _become(doing: Doing, name: str, old: Figure) -> None:
    play, world = doing.play, doing.play.world
    new = _newcomer(world, name)
    to = new and _place_in(world.moving(old, None), new, [old.zone], old.at)
    if not (new and to):
        doing.tell("there is no room, or no such figure.")
        return
    goals = tuple(
        replace(goal, kill=(*goal.kill, new.id), kill_count=goal.kill_count + 1)
        if old.id in goal.kill and new.id not in goal.kill and new.side == old.side
        else goal
        for goal in world.plot.goals
    )
    river = world.river
    if new.tile and old.tile in river and sum(f.alive for f in world.on_tile(old.tile)) == 1:
        rest = (tile for tile in river if tile != new.tile or tile == old.tile)
        river = tuple(new.tile if tile == old.tile else tile for tile in rest)
    play.world = replace(world, river=river, plot=replace(world.plot, goals=goals))
    take_off(play, old, f"{old.name} is gone.", doing.why)
    _bring(doing, new, to, f"{new.name} takes the place of {old.name}.")


def _gain(play: Play[World], figure: Figure, item: Item, text: str, why: Reason) -> None:
    play.tell(Event("item", text, (why,), figure=figure.id))
    if figure.is_hero and (heavy := too_heavy(figure, item)):
        play.world = play.world.with_loose(item, figure.at)
        play.tell(Event("item", f"{capital(item.name)} is left lying there.", heavy))
    else:
        receive(play, figure.id, item)


@verb("gain", _ITEM, "{who} gains the item {gain}", who=WHO)
def _gain_item(doing: Doing, name: str, figure: Figure) -> None:
    for item in doing.play.world.stock.items:
        if plain_word(item.id) == name:
            _gain(doing.play, figure, item, f"{figure.name} gains {item.name}.", doing.why)


def _lose(doing: Doing, name: str, figure: Figure, does: str) -> Item | None:
    item = next((item for item in figure.items if plain_word(item.id) == name), None)
    if item:
        doing.play.world = doing.play.world.with_figures(figure.without(item))
        text = f"{figure.name} {does} {item.name}."
        doing.play.tell(Event("item", text, (doing.why,), figure=figure.id))
    return item


@verb("discard", _ITEM, "{who} loses the item {discard} for good", who=WHO)
def _discard(doing: Doing, name: str, figure: Figure) -> None:
    _lose(doing, name, figure, "no longer has")


@verb("drop", _ITEM, "{who} drops the item {drop}", who=WHO)
def _drop(doing: Doing, name: str, figure: Figure) -> None:
    if item := _lose(doing, name, figure, "drops"):
        doing.play.world = doing.play.world.with_loose(item, figure.at)


def things_to_fetch(world: World, figure: Figure, weight: int) -> list[tuple[Item, Loose | Figure]]:
    """What it sees, lying or carried by another, with where each is."""

    def every() -> Iterator[tuple[Item, Loose | Figure]]:
        for loose in dict.fromkeys(world.loose):
            if sight_of_zone(world, figure, loose.zone).visible:
                yield loose.item, loose
        for other in world.figures:
            if other.items and other.alive and other.id != figure.id:
                seen = sight(world, figure, other).visible
                yield from ((item, other) for item in dict.fromkeys(other.items) if seen)

    return [pair for pair in every() if pair[0].weight <= weight] if figure.alive else []


class Fetching(Scoped, Question[World], tag="saga.fetching"):
    figure: str
    weight: int

    def role(self, world: World) -> str:
        return role_for(world, self.scope)

    def prompt(self, world: World) -> str:
        return f"{source_of(self.scope.context(world))}: what does {world.name(self.figure)} take?"

    def things(self, world: World) -> list[tuple[Item, Loose | Figure]]:
        return things_to_fetch(world, world[self.figure], self.weight)

    def options(self, world: World) -> Sequence[Option]:
        return [
            Option(str(number), f"{capital(item.name)}, from {_whence(world, place)}")
            for number, (item, place) in enumerate(self.things(world))
        ] or [Option(_LEAVE_IT, "Nothing")]

    def chosen(self, play: Play[World], option: str) -> None:
        if option != _LEAVE_IT:
            world, (item, place) = play.world, self.things(play.world)[int(option)]
            if isinstance(place, Loose):
                play.world = world.without_loose(place)
            else:
                play.world = world.with_figures(place.without(item))
            text = f"{world.name(self.figure)} takes {item.name} from {_whence(world, place)}."
            why = Reason(self.scope.rule, source_of(self.scope.context(world)))
            _gain(play, world[self.figure], item, text, why)


def _whence(world: World, place: Loose | Figure) -> str:
    return world.board.zone(place.zone).name if isinstance(place, Loose) else place.name


@verb("fetch", Value("amount"), "{who} takes a thing in sight of weight {fetch} or less", who=WHO)
def _fetch(doing: Doing, weight: int, figure: Figure) -> None:
    doing.play.then(Fetching(doing.scope, figure.id, weight))


def _lock_named(world: World, name: str) -> Chest | Border | None:
    locks: tuple[Chest | Border, ...] = (*world.chests, *world.borders)
    return next((each for each in locks if plain_word(each.id) == name), None)


@verb("open", _CHEST, "the chest, door or wall {open} opens")
def _open(doing: Doing, name: str) -> None:
    if (lock := _lock_named(doing.play.world, name)) and not lock.open:
        unlock(doing.play, lock, "", (doing.why,))


@verb(
    "lock",
    _CHEST,
    "the chest or door {lock} is shut, with a difficulty of {difficulty}",
    difficulty=Value("amount", "2"),
)
def _lock(doing: Doing, name: str, difficulty: int) -> None:
    if lock := _lock_named(doing.play.world, name):
        shut = replace(lock, open=False, difficulty=max(0, difficulty))
        doing.play.world = doing.play.world.with_lock(shut)
        doing.tell(f"{lock.name} is shut.")


@verb(
    "advance",
    Value("word", names="track"),
    "the track {advance} advances by {by}",
    by=Value("amount", "1"),
)
def _advance(doing: Doing, name: str, steps: int) -> None:
    for track in doing.play.world.plot.tracks:
        if track.id == name:
            advance_track(doing.play, track, steps, doing.why)
