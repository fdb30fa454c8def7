"""Moving, jumping down and leaping."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import after_move
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Face, Reason
from rulekeeper.engine.steps import Do, Play
from rulekeeper.engine.words import several
from rulekeeper.games.saga.abilities.grants import speed_remarks
from rulekeeper.games.saga.combat.damage import hurt, landings
from rulekeeper.games.saga.combat.rolls import Purpose, successes, throw
from rulekeeper.games.saga.model.dice import Dice, pooled
from rulekeeper.games.saga.model.figures import CAUTIOUS, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.arrival import entry_matters, put_down
from rulekeeper.games.saga.rulebook import DEADLY_LEAPS, MOVEMENT
from rulekeeper.games.saga.space.borders import barriers_between, water_refusals
from rulekeeper.games.saga.space.routes import Route, RouteFinder, route_finder
from rulekeeper.games.saga.space.terrain import Span
from rulekeeper.games.saga.turns.actions import Deed, absurd, nowhere
from rulekeeper.games.saga.turns.gems import most_gems, overspending, spend
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import Point, Point3, between

_VERBS = {"climb": "climbs", "jump": "jumps down", "part climb": "climbs part way and jumps"}
_LEAP_ARC = 2


@hook
def move_refusals(world: World, figure: Figure) -> Iterable[Reason]:
    """Why a figure may not move, jump or leap."""
    return ()


@hook
def leap_dice(world: World, figure: Figure) -> Iterable[Dice]:
    """More dice for a figure's leap."""
    return ()


def allowance(world: World, figure: Figure) -> int:
    """The most points that it can move now, free and bought."""
    if not figure.ready or figure.stance == CAUTIOUS:
        return 0
    if move_refusals.is_used(world) and move_refusals(world, figure):
        return 0
    return figure.free_points + most_gems(world, figure, "move")


def gems_for(figure: Figure, cost: int) -> int:
    return max(0, cost - figure.free_points)


def too_far(world: World, figure: Figure, cost: int) -> tuple[Reason, ...]:
    barred = move_refusals(world, figure) if move_refusals.is_used(world) else ()
    return barred + too_few_points(world, figure, cost)


def too_few_points(world: World, figure: Figure, cost: int) -> tuple[Reason, ...]:
    gems = gems_for(figure, cost)
    if gems and (found := overspending(world, figure, gems, "move")):
        has = f"{figure.name} has {figure.free_points} free"
        return MOVEMENT.says(f"That costs {several(cost, 'point')}, and {has}."), *found
    return ()


def pay_points(play: Play[World], figure: Figure, cost: int) -> str:
    """Returns the price in words."""
    gems = gems_for(figure, cost)
    play.world = play.world.with_figures(replace(figure, walked=figure.walked + cost - gems))
    spend(play, figure.id, gems, "move")
    return several(cost, "point") + (f", {several(gems, 'gem')}" if gems else "")


def _place_name(world: World, point: Point) -> str:
    return world.board.zone(world.board.zone_at(point)).name


class Travel(Deed):
    to: tuple[float, float]

    forfeits_movement = False

    def route(self, world: World) -> Route:
        raise NotImplementedError

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        return nowhere(world, self.to)

    def refusals(self, world: World, figure: Figure) -> Iterable[Reason]:
        route = self.route(world)
        if route.objections or route.legs:
            return route.objections or too_far(world, figure, route.cost)
        return (MOVEMENT.says(f"{figure.name} is already there."),)

    def counts_as_acting(self, world: World) -> bool:
        return self.route(world).cost > 0

    def carry_out(self, play: Play[World]) -> None:
        world, figure = play.world, play.world[self.figure]
        walk, route = route_finder(world, figure), self.route(world)
        to = walk.terrain.settled((float(self.to[0]), float(self.to[1])))
        price = pay_points(play, figure, route.cost)
        where = "within" if world.board.zone_at(to) == figure.zone else "to"
        flies = (manner := route.manner) == "fly" and "flying" in figure.skills
        verb = "flies" if flies else _VERBS.get(manner, "moves")
        text = f"{figure.name} {verb} {where} {_place_name(world, to)} ({price})."
        terms = walk.terms(route) if route.legs else ()
        terms += speed_remarks(world, figure) if figure.haste else ()
        if after_move.is_used(world):
            play.then(Moved(figure.id, route.cost))
        play.then(*landings(figure.id, route.falls))
        follow(
            play, walk, route, to, Event("move", text, terms, figure=figure.id, amount=route.cost)
        )


def follow(
    play: Play[World],
    walk: RouteFinder,
    route: Route,
    to: Point,
    event: Event,
    unforced: bool = True,
) -> None:
    """Takes a figure along a route: zone by zone, if entering one may have consequences."""
    figure, legs = play.world[walk.figure.id], route.legs
    watched = legs[:-1] if entry_matters(play.world, figure) else ()
    ends = [n for n, (room, stride) in enumerate(watched, 1) if stride.to.zone != room.zone]
    stages, start = [], figure.at
    for first, last in pairwise([0, *ends, len(legs)]):
        stop = (last < len(legs) and walk.terrain.free_spot(legs[last - 1][1].to)) or to
        path = walk.path(Route(0, legs[first:last]), stop, start)
        opens = tuple([stride.opens for _, stride in legs[first:last] if stride.opens])
        stages.append(Stage(figure.id, start, stop, path, opens, unforced))
        start = stop
    play.then(*stages[1:])
    stages[0].go(play, event)


class Stage(Do[World], tag="saga.stage"):
    """Part of a move that has been paid for. What happened on the way may have ended it."""

    figure: str
    start: Point
    to: Point
    path: tuple[Point3, ...]
    opens: tuple[str, ...] = ()
    unforced: bool = True
    """The figure goes by its own will, so Blocking and the like can stop it."""

    def run(self, play: Play[World]) -> None:
        world, figure = play.world, play.world[self.figure]
        if not figure.alive or figure.at != self.start:
            return
        walk = route_finder(world, figure)
        held = walk.company_of(walk.start).blocks if walk.start else ()
        held = move_refusals(world, figure) + held if self.unforced else ()
        if why := held or walk.terrain.standing_faults(self.to):
            text = f"{figure.name} is stopped in {_place_name(world, figure.at)}."
            play.tell(Event("stopped-short", text, why, figure=figure.id))
        else:
            self.go(play, Event("move", "", figure=figure.id))

    def go(self, play: Play[World], event: Event) -> None:
        play.tell(replace(event, path=self.path))
        for border in play.world.borders if self.opens else ():
            if border.id in self.opens:
                play.world = play.world.with_lock(replace(border, open=True))
                is_whole = border.kind == "door" and not border.difficulty
                does = "opens" if is_whole else "wrecks"
                text = f"{play.world.name(self.figure)} {does} {border.name}."
                play.tell(Event("open", text, figure=self.figure, target=border.id))
        put_down(play, play.world[self.figure], self.to)


class Moved(Do[World], tag="saga.moved"):
    figure: str
    points: int

    def run(self, play: Play[World]) -> None:
        if (figure := play.world[self.figure]).alive:
            play.then(*after_move(play.world, figure, self.points))


class Move(Travel, tag="saga.move"):
    """By the cheapest way that has no jump or leap."""

    climb: bool = True
    """False keeps even a climber to ladders and slopes."""

    def route(self, world: World) -> Route:
        return route_finder(world, world[self.figure]).route_to(self.to, self.climb)

    def label(self, world: World) -> str:
        return f"{world.name(self.figure)}: move to {_place_name(world, self.to)}"


class Jump(Travel, tag="saga.jump"):
    """One step, down a steep face."""

    climb: float = 0
    """How far it climbs down first."""

    def route(self, world: World) -> Route:
        return route_finder(world, world[self.figure]).jump_to(self.to, self.climb)

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        return nowhere(world, self.to) or absurd(self.climb)

    def label(self, world: World) -> str:
        first = f"climb down {self.climb:g} and " if self.climb else ""
        return f"{world.name(self.figure)}: {first}jump to {_place_name(world, self.to)}"


def span_from(walk: RouteFinder, room: Room | None, start: Point, end: Point, points: int) -> Span:
    """A leap with all that stands against it, the figure's allowance aside."""
    terrain = walk.terrain
    found: tuple[Reason, ...] = () if "leap" in walk.figure.skills else (terrain.no_leap_skill(),)
    span = terrain.span(start, end, points)
    found += terrain.misfits(end) or span.objections
    world = terrain.world
    if world.borders or world.board.waters:
        found += barriers_between(world, start, end)
        found += water_refusals(world.board, walk.figure, terrain.room_at(end))
    if leap_dice.is_used(world) and walk.figure.zone:
        more = leap_dice(world, walk.figure)
        terms = span.terms + tuple(some.reason for some in more)
        span = span._replace(dice=span.dice + pooled(more), terms=terms)
    if world.plot.deadly_leaps and walk.figure.profile.kind != "hero":
        is_minion = walk.figure.profile.life == 1
        why = "A failed leap kills a minion." if is_minion else "A leader who fails stays put."
        span = span._replace(fall=Dice((), DEADLY_LEAPS.says(why)), fatal=is_minion)
    if room:
        found += walk.company_of(room).blocks
        span = span._replace(terms=span.terms + walk.company_of(room).lapsed)
    return span._replace(objections=found)


def leap_path(world: World, start: Point, end: Point) -> tuple[Point3, ...]:
    first, last = world.board.surface(start), world.board.surface(end)
    return first, (*between(start, end, 0.5), max(first[2], last[2]) + _LEAP_ARC), last


class Leap(Deed, tag="saga.leap"):
    to: tuple[float, float]
    points: int = 0
    """The movement points put into it, where they buy dice."""
    start: tuple[float, float] | None = None
    """The take-off, if the figure first shifts within its area."""

    forfeits_movement = False

    def label(self, world: World) -> str:
        points = f" with {several(self.points, 'point')}" if self.points else ""
        return f"{world.name(self.figure)}: leap to {_place_name(world, self.to)}{points}"

    def span(self, world: World) -> Span:
        walk = route_finder(world, world[self.figure])
        return span_from(walk, walk.start, self.start or walk.figure.at, self.to, self.points)

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        take_off = nowhere(world, self.start) if self.start else ()
        return take_off or nowhere(world, self.to) or absurd(self.points)

    def refusals(self, world: World, figure: Figure) -> Iterator[Reason]:
        walk, span = route_finder(world, figure), self.span(world)
        if self.start and self.start != figure.at:
            yield from walk.terrain.misfits(self.start)
            if walk.terrain.room_at(self.start) is not walk.start:
                yield MOVEMENT.says(f"{figure.name} must first move to that take-off.")
        yield from span.objections or too_far(world, figure, span.cost)

    def carry_out(self, play: Play[World]) -> None:
        world, figure, span = play.world, play.world[self.figure], self.span(play.world)
        terrain = route_finder(world, figure).terrain
        price = pay_points(play, figure, span.cost)
        if self.start and self.start != figure.at:
            start = terrain.settled(self.start)
            play.world = play.world.moving(play.world[figure.id], start)
            path = world.board.layout.draped(figure.at, start)
            play.tell(Event("move", "", figure=figure.id, path=path))
        needs = f"needing {several(span.needs, 'success')}"
        text = f"{figure.name} leaps for {_place_name(world, self.to)} ({price}), {needs}."
        play.tell(Event("leap", text, span.terms, figure=figure.id))
        flight = Flight(figure.id, terrain.settled(self.to), self.points, span.needs)
        if after_move.is_used(world):
            play.then(Moved(figure.id, span.cost))
        play.then(throw(play.world, figure.id, span.dice if span.needs else (), flight))


class Flight(Purpose, tag="saga.flight"):
    figure: str
    to: Point
    points: int
    needs: int

    word = "leap"

    def enough(self, world: World) -> int:
        return self.needs

    def stakes(self, world: World) -> str:
        return f"It takes {self.needs}."

    def _landing(self, walk: RouteFinder) -> Point:
        """A rule may have put a figure there while the dice were rolled."""
        terrain = walk.terrain
        if not terrain.overlapped(terrain.board.zone_at(self.to), self.to):
            return self.to
        room = terrain.room_at(self.to)
        return (room and terrain.nearest_free(room, self.to)) or walk.figure.at

    def settle(self, play: Play[World], faces: tuple[Face, ...]) -> None:
        world, figure = play.world, play.world[self.figure]
        if not figure.alive:
            return
        walk = route_finder(world, figure)
        span = span_from(walk, None, figure.at, self.to, self.points)
        made = successes(faces) >= self.needs
        if not made and span.fall and span.fall.reason.rule == DEADLY_LEAPS.id and not span.fatal:
            text = f"{figure.name} balks at the leap."
            play.tell(Event("leap", text, (span.fall.reason,), figure=figure.id))
            return
        end = self._landing(walk) if made else walk.terrain.fall_place(figure.at, self.to)
        text = f"{figure.name} {'lands in' if made else 'falls short, and ends in'}"
        path = leap_path(world, figure.at, end)
        play.tell(Event("move", f"{text} {_place_name(world, end)}.", figure=figure.id, path=path))
        if not made and span.fall and span.fatal:
            play.world = world.moving(figure, end)
            hurt(play, play.world[figure.id], figure.life, (span.fall.reason,))
        else:
            play.then(*landings(figure.id, [span.landing if made else span.fall]))
            put_down(play, figure, end)


def jump_routes(
    walk: RouteFinder, room: Room, floor: int | None = None
) -> Iterator[tuple[float, Route]]:
    """Each real jump from a room, after each part climb that the figure could make."""
    beside = [to for to in walk.terrain.below(room) if floor in (None, to.floor)]
    for climb in walk.terrain.part_climbs() if beside else ():
        routes = [r for r in walk.jumps(room, beside, climb) if r.manner in ("jump", "part climb")]
        if not routes:
            return
        yield from [(climb, route) for route in routes]


def moves(world: World, figure: Figure) -> list[Move]:
    """One to each place in range."""
    budget = allowance(world, figure)
    spots = route_finder(world, figure).destinations(budget) if budget else ()
    return [Move(figure.id, spot) for spot in spots]


def jumps(world: World, figure: Figure, floor: int | None = None) -> Iterator[Jump]:
    """From where it stands, to any floor or to one."""
    if (budget := allowance(world, figure)) and (walk := route_finder(world, figure)).start:
        for climb, route in jump_routes(walk, walk.start, floor):
            spot = walk.terrain.free_spot(route.legs[0][1].to)
            if spot and not route.objections and route.cost <= budget:
                yield Jump(figure.id, spot, climb)


def leap_spans(walk: RouteFinder, room: Room, budget: int) -> Iterator[tuple[Leap, Span]]:
    """Each leap that the figure could make from a room."""
    for take_off, end in walk.terrain.leap_lines(room) if "leap" in walk.figure.skills else ():
        for points in walk.terrain.leap_points(budget):
            span = span_from(walk, room, take_off, end, points)
            if not span.objections and span.cost <= budget:
                yield Leap(walk.figure.id, end, points, take_off), span


def leaps(world: World, figure: Figure) -> list[Leap]:
    """From the area that it stands on."""
    budget = allowance(world, figure) if "leap" in figure.skills else 0
    if budget and (walk := route_finder(world, figure)).start:
        return [leap for leap, _ in leap_spans(walk, walk.start, budget)]
    return []
