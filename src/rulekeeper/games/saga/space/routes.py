"""The cheapest ways across the board, with hindrance and Blocking."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterable, Iterator
from itertools import count

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.saga.model.dice import Dice
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import MOVEMENT
from rulekeeper.games.saga.space.borders import past_water_and_borders
from rulekeeper.games.saga.space.flat_terrain import terrain_for
from rulekeeper.games.saga.space.hindrance import ALONE, Company, company_of
from rulekeeper.games.saga.space.terrain import Gait, Stride, slipping, soaring
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import Point, Point3
from rulekeeper.memo import Memo, memo

_FORBIDDEN = 10_000
"""What a refused step costs in the search that explains a refusal."""
_MANNERS = ("walk", "hop", "ladder", "climb", "jump", "part climb", "fly")


class Route(Data):
    cost: int
    legs: tuple[tuple[Room, Stride], ...] = ()
    """Each step, with the room that it starts from."""
    objections: tuple[Reason, ...] = ()

    @property
    def manner(self) -> str:
        return boldest(*[stride.manner for _, stride in self.legs])

    @property
    def falls(self) -> tuple[Dice, ...]:
        return tuple([fall for _, stride in self.legs for fall in stride.falls])


_NOWHERE = Route(0)


@memo(1024)
def boldest(*manners: str) -> str:
    return max(manners, key=_MANNERS.index, default="walk")


class RouteFinder:
    """Where one figure can go from where it stands, whatever its allowance.

    It outlives changes of gems and wounds, so do not read those from `figure`.
    """

    def __init__(self, world: World, figure: Figure) -> None:
        self._world, self.figure = world, figure
        self.terrain = terrain_for(world, figure)
        self.start = self.terrain.room_at(figure.at)
        self._slipping, self._soaring = slipping(figure), soaring(figure)
        is_plain = not (self._soaring or world.borders or world.board.waters)
        self.stride = self.terrain.stride if is_plain else self._stride
        self.beside = self.terrain.around if self._soaring else self.terrain.beside
        self._presses: dict[Room, Company] = {}
        self._searches: dict[bool, tuple[float, dict[Room, Route]]] = {}
        self._by_spot: dict[Point, Route] = {}
        self._sought: dict[tuple[Room, bool], Route] = {}

    def serves(self, world: World, figure: Figure) -> bool:
        """Whether nothing has changed that a route can turn on."""
        own = self._world
        if (
            world.board is not own.board
            or world.rules is not own.rules
            or world.plot is not own.plot
            or world.borders is not own.borders
        ):
            return False
        if world.rules.own and _reads_anything(world.rules):
            return figure == self.figure and world == own
        if figure is self.figure and world.figures is own.figures:
            return True
        # Either figure may only be supposed to stand where it does, or be off the board.
        real = (
            figure.zone and figure is world.find(figure.id) and self.figure is own.find(figure.id)
        )
        return bool(real) and world.formation == own.formation

    def _stride(self, room: Room, to: Room, gait: Gait) -> Stride | None:
        if not self._soaring or to is room:
            stride = self.terrain.stride(room, to, gait)
        else:
            name = self._world.board.zones[to.zone].name
            where = "within" if to.zone == room.zone else "into"
            term = self._soaring.term(1, f"{self._soaring.title}: a plain step {where} {name}.")
            stride = Stride(to, 1, (term,), "fly")
        return stride and past_water_and_borders(self._world, self.figure, room, stride)

    def strides(self, room: Room) -> list[Stride]:
        gait = self.gait()
        return [stride for to in self.beside(room) if (stride := self.stride(room, to, gait))]

    def gait(self, climb: bool = True, jump: float | None = None) -> Gait:
        return _gait(self.figure.skills, climb, jump)

    def company_of(self, room: Room) -> Company:
        """What holds the figure back when it leaves a room."""
        zone = self._world.board.zones[room.zone].id
        if self._slipping or zone not in self._world.crowds:
            return ALONE
        if room not in self._presses:
            at = self.figure.at if room is self.start else room.spots[0]
            company = company_of(self._world, self.figure, zone, at)
            self._presses[room] = company.relieved(self._world, self.figure, "move")
        return self._presses[room]

    def refusals(self, room: Room, stride: Stride) -> tuple[Reason, ...]:
        found = stride.barred
        if stride.to.floor != room.floor and (blocks := self.company_of(room).blocks):
            found += blocks
            if stride.to.zone == room.zone:
                found += self.terrain.held_within_zone()
        if self.terrain.free_spot(stride.to) is None:
            found += (self.terrain.filled(stride.to),)
        return found

    def leg(self, room: Room, stride: Stride) -> Route:
        # A step that costs no points is not hindered.
        cost = stride.cost and stride.cost + self.company_of(room).hindrance
        return Route(cost, ((room, stride),), self.refusals(room, stride))

    def routes(self, budget: float, climb: bool = True) -> dict[Room, Route]:
        """The cheapest route, with no jump or leap, to every room within a budget."""
        searched, found = self._searches.get(climb, (-1, {}))
        if searched < budget:
            found = dict(self._search(self.gait(climb), budget))
            self._searches[climb] = budget, found
            return found
        return {room: route for room, route in found.items() if route.cost <= budget}

    def destinations(self, budget: float) -> list[Point]:
        """A free place in each other room that is within a budget."""
        found = []
        for room, route in self.routes(budget).items():
            if room is not self.start and (spot := self.terrain.free_spot(room)):
                self._by_spot[spot] = route
                found.append(spot)
        return found

    def spot_within(self, goal: Room, budget: float) -> Point | None:
        """A free place in one other room, if that is within a budget."""
        for room, route in self._search(self.gait(), budget, goal):
            if room is goal and route.legs and (spot := self.terrain.free_spot(room)):
                self._by_spot[spot] = route
                return spot
        return None

    def _search(
        self, gait: Gait, budget: float, goal: Room | None = None, explaining: bool = False
    ) -> Iterator[tuple[Room, Route]]:
        """Cheapest first. Given a goal, it leaves out rooms that are too dear to lead on."""
        if self.start is None:
            return
        order, price, free_spot = count(), self.stride, self.terrain.free_spot
        best, steps = {self.start: 0}, self.terrain.steps_to(goal) if goal else {}
        queue = [(0, 0, next(order), self.start, _NOWHERE)]
        while queue:
            score, _, _, room, route = heapq.heappop(queue)
            if score > best[room]:
                continue
            yield room, route
            if score >= budget:
                continue
            company = self.company_of(room)
            hindrance = company.hindrance if company.foes else 0
            spent = score + hindrance
            for to in self.beside(room):
                # Pricing a step is the slow part, so first see whether the cheapest would help.
                most = budget - (steps.get(to.floor) or 1) if goal and to is not goal else budget
                if to in best and best[to] <= most:
                    most = best[to] - 1
                if spent + 1 > most or not (stride := price(room, to, gait)):
                    continue
                total = spent + stride.cost
                if total > most:
                    continue
                is_plain = not (stride.barred or company.blocks) and free_spot(to)
                if refusals := () if is_plain else self.refusals(room, stride):
                    total += _FORBIDDEN
                    if not explaining or total >= best.get(to, math.inf):
                        continue
                best[to] = total
                cost, legs = route.cost + stride.cost + hindrance, (*route.legs, (room, stride))
                longer = Route(cost, legs, route.objections + refusals)
                heapq.heappush(queue, (total, len(legs), next(order), to, longer))

    def route_to(self, point: Point, climb: bool = True) -> Route:
        """The cheapest single move to a point or, with objections, the nearest thing to one."""
        if climb and point in self._by_spot:
            return self._by_spot[point]
        if misfits := self.terrain.misfits(point):
            return Route(0, (), misfits)
        goal = self.terrain.room_at(point)
        if goal is not None and goal is self.start:
            stay = self.terrain.stride(goal, goal, self.gait(climb))
            return self.leg(goal, stay) if stay and point != self.figure.at else _NOWHERE
        if goal is None:
            return Route(0, (), (self.terrain.no_way(),))
        if known := self._searches.get(climb, (0, {}))[1].get(goal):
            return known
        if (goal, climb) not in self._sought:
            self._sought[goal, climb] = self._seek(goal, climb)
        return self._sought[goal, climb]

    def _seek(self, goal: Room, climb: bool) -> Route:
        gait, found = self.gait(climb), {}
        if self._searches.get(climb, (0,))[0] < math.inf:
            for room, route in self._search(gait, math.inf):
                found[room] = route
                if room is goal:
                    self._searches[climb] = route.cost - 1, found
                    return route
            self._searches[climb] = math.inf, found
        for room, route in self._search(gait, math.inf, explaining=True):
            if room is goal:
                return replace(route, objections=tuple(dict.fromkeys(route.objections)))
        return Route(0, (), (self.terrain.no_way(),))

    def jumps(self, room: Room, ends: Iterable[Room], climb: float = 0) -> list[Route]:
        """The single steps to these rooms that jump down, after climbing down so far."""
        gait, stride = self.gait(jump=climb), self.stride
        return [self.leg(room, s) for to in ends if (s := stride(room, to, gait)) and s.falls]

    def jump_to(self, point: Point, climb: float = 0) -> Route:
        if misfits := self.terrain.misfits(point):
            return Route(0, (), misfits)
        start, goal = self.start, self.terrain.room_at(point)
        ends = [to for to in self.terrain.beside(start) if to is goal] if start else []
        routes = self.jumps(start, ends, climb) if start else []
        return routes[0] if routes else Route(0, (), (self.terrain.no_jump(),))

    def terms(self, route: Route) -> tuple[Reason, ...]:
        """The route's cost, term by term."""
        terms: list[Reason] = []
        for room, stride in route.legs:
            terms += stride.terms
            if stride.cost:
                terms += self._company(room, leaving=stride.to.floor != room.floor)
            for fall in stride.falls:
                terms.append(fall.reason)
        return tuple(terms) or (MOVEMENT.term(0, f"{self.figure.name} is already there."),)

    def _company(self, room: Room, leaving: bool) -> tuple[Reason, ...]:
        if not (skill := self._slipping):
            company = self.company_of(room)
            return company.terms(+1) + company.lapsed if leaving else company.terms(+1)
        crowd = self._world.within(self.terrain.zone_of(room))
        if all(other.side == self.figure.side for other in crowd):
            return ()
        text = f"{self.figure.name} is {skill.title}, and slips past the enemies there."
        return (skill.says(text),)

    def path(self, route: Route, end: Point, start: Point | None = None) -> tuple[Point3, ...]:
        """A line to draw, from where the figure stands."""
        points = [start or self.figure.at]
        for number, (room, stride) in enumerate(route.legs, 1):
            last = number == len(route.legs)
            stop = end if last else self.terrain.free_spot(stride.to) or stride.to.spots[0]
            flies = stride.manner == "fly"
            points += [stop] if flies else self.terrain.trail(room, stride, points[-1], stop)
        return self._world.board.layout.draped(*(points if route.legs else [*points, end]))


@memo(256)
def _gait(skills: tuple[str, ...], climb: bool, jump: float | None) -> Gait:
    return Gait(climb and "climb" in skills, "leap" in skills, jump)


@memo(64)
def _reads_anything(rules: Rules) -> bool:
    """Whether an own rule bears on routes. Its condition may read more than the formation."""
    return any(
        any(
            modifier.to in ("hindrance", "move-hindrance", "leap-dice")
            for modifier in rule.modifiers
        )
        or any(refusal.what == "blocking" for refusal in rule.refusals)
        for rule in rules.own
    )


_recent: Memo[str, RouteFinder] = Memo(400)
"""The latest of each figure."""


def route_finder(world: World, figure: Figure) -> RouteFinder:
    """Listing a move, checking it and making it ask the same things, so they share one search."""
    known = _recent.get(figure.id)
    if known is None or not known.serves(world, figure):
        known = _recent.keep(figure.id, RouteFinder(world, figure))
    return known
