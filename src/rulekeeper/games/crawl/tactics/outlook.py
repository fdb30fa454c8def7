"""The board as the figure that is up sees it: where it can go, and what each square risks."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from operator import attrgetter

from rulekeeper.engine.data import derived, replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Action
from rulekeeper.games.crawl.combat.berserk import is_berserk
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.move import Move, moves
from rulekeeper.games.crawl.movement.walk import hazards
from rulekeeper.games.crawl.space.routes import Reach
from rulekeeper.games.crawl.tactics.distances import doorways, open_lanes
from rulekeeper.games.crawl.tactics.fighters import (
    attack_worth,
    exchange,
)
from rulekeeper.games.crawl.tactics.models import Model, covered_by, modeller
from rulekeeper.games.crawl.tactics.own_effects import has_actions
from rulekeeper.games.crawl.tactics.places import Place, places
from rulekeeper.games.crawl.turns.actions import Deed, more_deeds, turn_of
from rulekeeper.geometry.squares import Square, union

_IN_ZONE, _IN_RANGE = 0.3, 0.3
"""How much likelier an enemy is to strike a figure that is beside it, or within its move."""
_HAZARD, _IN_A_DOORWAY = 0.4, 0.03
_COMPONENT, _LAST_COMPONENT = 1.0, 0.2
_A_MOVE, BREAKING_AWAY = 0.08, 0.16
_FRAIL = 0.4
"""A figure with less than this share of its best friend's punch keeps out of melee."""
_ZONE, _BESIDE = attrgetter("zone"), attrgetter("beside")
STAND_OFF = 2
"""After so many quiet turns, nobody hangs back."""


class Outlook:
    to_beat = -math.inf
    """What cannot score more than this need not be worked out."""
    is_wary = False
    """Whether it enters a room that looks empty only if it must, and then with care."""
    shifts = False
    """Whether a fighter who has struck looks for a safer square beside the enemy."""

    def __init__(self, world: World) -> None:
        self.world, self.turn, self.grid = world, turn_of(world), world.board.grid
        self.me = me = world.figure(self.turn.figure)
        model_of, side = modeller(world.rules, world.board), me.side
        self.model, self.models = model_of(me), list(map(model_of, world.figures))
        self.here, self.fighter = self.grid.bit(me.at), self.model.fighter
        self.ours: list[Model] = []
        """Its whole side, itself and those who are down included."""
        self.theirs: list[Model] = []
        self.enemies: list[Model] = []
        """Those that stand."""
        for each in self.models:
            if each.side == side:
                self.ours.append(each)
            else:
                self.theirs.append(each)
                if each.is_up:
                    self.enemies.append(each)
        self.places: list[Place] = []
        """Those within its move."""
        if world.board.with_abilities:
            self.places += places(world, me, self.turn.steps + 1)
        closing = world.combat and not self.turn.moved and is_berserk(me)
        self.must_close = closing and bool(self.ends)

    @derived
    def routes(self) -> Reach:
        return moves(self.world, self.me)

    @derived
    def ends(self) -> int:
        """Where it can move to."""
        return self.routes.ends if self.turn.steps else 0

    @property
    def spots(self) -> int:
        """Where it can stand by the end of its move."""
        return self.ends | self.here

    def may(self, deed: Deed) -> bool:
        for _ in deed.forbidden(self.world, self.me):
            return False
        return True

    @derived
    def is_engaged(self) -> bool:
        """Whether it stands in an enemy's zone."""
        return bool(union(map(_ZONE, self.enemies)) & self.model.body)

    @derived
    def fronts(self) -> int:
        """The positions adjacent to an enemy."""
        return self.touching(union(map(_BESIDE, self.enemies)))

    def near(self, models: list[Model], squares: int) -> list[Model]:
        """A quick way to rule out far ones: it keeps all that are within so many squares."""
        (x, y), gap, found = self.me.at, squares + 1, []
        for model in models:
            a, b = model.figure.at
            if abs(a - x) <= gap >= abs(b - y):
                found.append(model)
        return found

    @derived
    def house_deeds(self) -> tuple[Deed, ...]:
        return more_deeds(self.world, self.me)

    @derived
    def own_deeds(self) -> tuple[Deed, ...]:
        """The same, unless they can only be those whose `purpose` it knows."""
        mine = self.fighter
        is_plain = not (self.places or has_actions(mine.rules, mine.build, self.me.items))
        return () if is_plain else self.house_deeds

    @derived
    def friends(self) -> list[Model]:
        """Those that stand."""
        name = self.me.id
        return [each for each in self.ours if each.is_up and each.figure.id != name]

    @derived
    def frail(self) -> bool:
        """Whether it should leave melee to others. In a stand-off, only a captive does."""
        if "captive" in self.me.traits:
            return True
        if self.world.quiet > STAND_OFF or not (self.me.hero or self._has_range()):
            return False
        enough = self.fighter.punch / _FRAIL
        for each in self.ours:
            if each.fighter.punch > enough and each.is_up and not each.figure.stance:
                return True
        return False

    @derived
    def is_the_last_fight(self) -> bool:
        rooms = self.world.board.quest_rooms
        return any(e.figure.home in rooms or "quarry" in e.figure.traits for e in self.enemies)

    @property
    def component(self) -> float:
        """The least that a spell must do."""
        return _COMPONENT if self.me.in_party and not self.is_the_last_fight else _LAST_COMPONENT

    def _has_range(self) -> bool:
        return bool(self.me.ranged or self.me.light or (self.me.spells and self.me.components))

    def touching(self, squares: int) -> int:
        """The positions in which the figure would cover one of these squares."""
        return self.grid.blocks_touching(squares) if self.fighter.is_large else squares

    def has_a_line(self, start: Square, end: Square, target: int) -> bool:
        """A quick test of sight: no wall is between, and no enemy but on the target's squares."""
        line = self.grid.line(start, end)
        return line is not None and not line & self._screen & ~target

    @derived
    def _screen(self) -> int:
        return covered_by(self.enemies)

    def harm_from(self, enemy: Model) -> float:
        """What one attack of this enemy's would cost."""
        return exchange(enemy.fighter, self.fighter).gain

    @property
    def is_hasty(self) -> bool:
        """Whether it runs or leaps at the enemy."""
        return True

    def prize(self, target: Model, change: int = 0) -> float:
        """What an attack is worth, with a change to what each blow needs."""
        return attack_worth(self.fighter, target.fighter, change)

    def weight(self, target: Model) -> float:
        """How much harm to it counts, beside its value as a fighter."""
        return 1

    @property
    def a_move(self) -> float:
        """What it gives up by moving to strike: to Defend, or to make way."""
        return BREAKING_AWAY if self.is_engaged else _A_MOVE

    def parried(self, ward: Model) -> float:
        """What it would save by Defending a figure."""
        saved, name = 0.0, ward.figure.id
        for enemy, deflected in self.strikers:
            harm = exchange(enemy.fighter, ward.fighter).gain
            saved += (0.5 if ward.beside & enemy.body else 0.1) * harm * deflected
        return saved / (1 + 2 * [f.figure.defending for f in self.friends].count(name))

    @derived
    def strikers(self) -> list[tuple[Model, float]]:
        """The enemies within a move, each with the chance that its blow is deflected."""
        (x, y), mine, found = self.me.at, self.fighter, []
        for enemy in self.enemies:
            figure = enemy.figure
            a, b = figure.at
            if abs(a - x) <= figure.speed + 1 >= abs(b - y) and not figure.stance:
                found.append((enemy, exchange(mine, enemy.fighter).hits))
        return found

    @derived
    def risks(self) -> list[tuple[int, float]]:
        """Sets of squares, each with the cost of ending the turn on one."""
        world, me = self.world, self.me
        risks = [(hazard.squares, _HAZARD) for hazard in hazards(world, me)] if me.in_party else []
        for place in self.places:
            good = place.standing if world.combat else 0
            if cost := -good - min(0, place.entering):
                risks.append((place.squares, cost))
        return risks + self.threats() if world.combat else risks

    def threats(self) -> list[tuple[int, float]]:
        """The risks that come of the enemy."""
        mine, awake = self.fighter, [enemy for enemy in self.enemies if not enemy.figure.stance]
        found = [(e.zone, _IN_ZONE * exchange(e.fighter, mine).gain) for e in awake]
        if self.enemies and self.frail:
            found.append((self._exposed(), _IN_RANGE * max(map(self.harm_from, self.enemies))))
        if self.friends:
            found.append((doorways(self.world.board), _IN_A_DOORWAY))
        return [(self.touching(where), cost) for where, cost in found] if mine.is_large else found

    def _exposed(self) -> int:
        """Roughly, the squares that an enemy could strike in its next turn."""
        lanes = open_lanes(self.world.rules, self.world.board, False)
        speed, screen = max([e.figure.speed for e in self.enemies]), covered_by(self.friends)
        return sum(self.grid.flood(self._screen, lanes, speed + 1, screen))

    def risk(self, square: int) -> float:
        found = 0.0
        for squares, cost in self.risks:
            if squares & square:
                found += cost
        return found

    def by_risk(self, squares: int) -> list[tuple[float, int]]:
        """These squares in sets of equal risk, safest first."""
        sets = [(0.0, squares)]
        for risky, cost in self.risks if squares & (squares - 1) else ():
            if risky := risky & squares:
                parted = []
                for risk, part in sets:
                    if inside := part & risky:
                        parted.append((risk + cost, inside))
                    if inside != part:
                        parted.append((risk, part ^ inside))
                sets = parted
        sets.sort()
        return sets

    def _by_nearness(self, squares: int, deep: bool) -> Iterator[int]:
        layers = self.routes.layers
        return filter(None, map(squares.__and__, [layers[0], *layers[:0:-1]] if deep else layers))

    def best_first(self, squares: int, deep: bool = False) -> Iterator[Square]:
        """The safest first; then the nearest or, if `deep`, the farthest. Staying put wins ties."""
        for _, part in self.by_risk(squares):
            for alike in self._by_nearness(part, deep):
                yield from self.grid.squares(alike)

    def best(self, squares: int, deep: bool = False) -> Square:
        return self.grid.first(next(self._by_nearness(self.by_risk(squares)[0][1], deep)))

    def first_that(
        self, squares: int, suits: Callable[[Figure], object], tries: int, deep: bool = False
    ) -> Square | None:
        """The best square on which the figure passes a test."""
        tried = islice(self.best_first(squares, deep), tries)
        return next((square for square in tried if suits(replace(self.me, at=square))), None)

    def around(self, model: Model) -> int:
        """The positions adjacent to it."""
        return self.touching(model.beside)

    def from_square(self, square: Square, deed: Action[World], score: float, why: str) -> Advice:
        """A deed, or else the move to the square from which it can be done."""
        if square == self.me.at:
            return Advice(deed, score, why)
        added = self.risk(self.grid.bit(square)) - self.risk(self.here)
        return Advice(Move(self.me.id, square), score - added, why, then=deed)
