"""The board as the figure that is up sees it: where it can go, and what each square risks."""

import math
from collections.abc import Callable, Iterator
from itertools import islice

from rulekeeper.engine.data import derived, replace
from rulekeeper.engine.game import Advice
from rulekeeper.games.crawl.combat.berserk import is_berserk
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.move import Move, moves
from rulekeeper.games.crawl.movement.walk import hazards
from rulekeeper.games.crawl.space.occupancy import beside, bodies, body, near, nearby, zone
from rulekeeper.games.crawl.space.routes import Reach
from rulekeeper.games.crawl.tactics.distances import doorways, open_lanes
from rulekeeper.games.crawl.tactics.fighters import Exchange, Fighter, exchange, fighter
from rulekeeper.games.crawl.tactics.places import places, standing_worth
from rulekeeper.games.crawl.turns.actions import Deed, more_deeds, turn_of
from rulekeeper.geometry.squares import Square

_IN_ZONE, _IN_RANGE = 0.3, 0.3
"""How much likelier an enemy is to strike a figure that is beside it, or within its move."""
_HAZARD, _IN_A_DOORWAY = 0.4, 0.03
_COMPONENT, _LAST_COMPONENT = 1.0, 0.2
_A_MOVE = 0.08
_FRAIL = 0.4
"""A figure with less than this share of its best friend's punch keeps out of melee."""
STAND_OFF = 2
"""After so many quiet turns, nobody hangs back."""


class Outlook:
    to_beat = -math.inf
    """What cannot score more than this need not be worked out."""
    shifts = False
    """Whether a fighter who has struck looks for a safer square beside the enemy."""

    def __init__(self, world: World) -> None:
        self.world, self.turn = world, turn_of(world)
        self.me = me = world.figure(self.turn.figure)
        self.grid = world.board.grid
        self.here = self.grid.bit(me.at)
        self.enemies = world.enemies(me)
        self.fighter = fighter(world.rules, me)
        closing = world.combat and is_berserk(me) and not self.turn.moved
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
        world, covered = self.world, body(self.world, self.me)
        return any(zone(world, enemy) & covered for enemy in nearby(self.enemies, self.me, 1))

    @derived
    def house_deeds(self) -> tuple[Deed, ...]:
        return more_deeds(self.world, self.me)

    @derived
    def friends(self) -> list[Figure]:
        """Those that stand."""
        me = self.me
        return [f for f in self.world.figures if f.side == me.side and f.wounds > 0 and f is not me]

    @derived
    def frail(self) -> bool:
        """Whether it should leave melee to others. In a stand-off, only a captive does."""
        if "captive" in self.me.traits:
            return True
        if self.world.quiet > STAND_OFF or not (self.me.hero or self._has_range()):
            return False
        rules, enough = self.world.rules, self.fighter.punch / _FRAIL
        return bool([f for f in self.friends if not f.stance and fighter(rules, f).punch > enough])

    @derived
    def is_the_last_fight(self) -> bool:
        rooms = self.world.board.quest_rooms
        return any(enemy.home in rooms or "quarry" in enemy.traits for enemy in self.enemies)

    @property
    def component(self) -> float:
        """The least that a spell must do."""
        return _COMPONENT if self.me.in_party and not self.is_the_last_fight else _LAST_COMPONENT

    def _has_range(self) -> bool:
        return bool(self.me.ranged or self.me.light or (self.me.spells and self.me.components))

    def touching(self, squares: int) -> int:
        """The positions in which the figure would cover one of these squares."""
        return self.grid.blocks_touching(squares) if self.me.large else squares

    def harm_from(self, enemy: Figure) -> float:
        """What one attack of this enemy's would cost."""
        return exchange(fighter(self.world.rules, enemy), self.fighter).gain

    @property
    def is_hasty(self) -> bool:
        """Whether it runs or leaps at the enemy."""
        return True

    def prize(self, target: Figure, odds: Exchange) -> float:
        """What an attack with these odds is worth."""
        return odds.gain

    def weight(self, target: Figure) -> float:
        """How much harm to it counts, beside its value as a fighter."""
        return 1

    @property
    def a_move(self) -> float:
        """What it gives up by moving to strike: to Defend, or to make way."""
        return _A_MOVE * (1 + self.is_engaged)

    def parried(self, ward: Figure) -> float:
        """What it would save by Defending a figure."""
        world, saved = self.world, 0.0
        warded, beside_it = fighter(world.rules, ward), beside(world, ward)
        for squares, foe, deflected in self._strikers:
            saved += (0.5 if beside_it & squares else 0.1) * exchange(foe, warded).gain * deflected
        return saved / (1 + 2 * [friend.defending for friend in self.friends].count(ward.id))

    @derived
    def _strikers(self) -> list[tuple[int, Fighter, float]]:
        """The enemies within a move, each with the chance that its blow is deflected."""
        world = self.world
        return [
            (
                body(world, enemy),
                foe := fighter(world.rules, enemy),
                exchange(self.fighter, foe).hits,
            )
            for enemy in self.enemies
            if not enemy.stance and near(enemy, self.me, enemy.speed)
        ]

    @derived
    def risks(self) -> list[tuple[int, float]]:
        """Sets of squares, each with the cost of ending the turn on one."""
        world, me = self.world, self.me
        risks = [(hazard.squares, _HAZARD) for hazard in hazards(world, me)]
        for place in places(world, me) if world.board.with_abilities else ():
            good = standing_worth(world, me, place) if world.combat else 0
            if cost := -good - min(0, place.entering):
                risks.append((place.squares, cost))
        return risks + self.threats() if world.combat else risks

    def threats(self) -> list[tuple[int, float]]:
        """The risks that come of the enemy."""
        world, mine, rules = self.world, self.fighter, self.world.rules
        found = [
            (zone(world, enemy), _IN_ZONE * exchange(fighter(rules, enemy), mine).gain)
            for enemy in nearby(self.enemies, self.me, self.turn.steps + 1)
            if not enemy.stance
        ]
        if self.frail and self.enemies:
            found.append((self._exposed(), _IN_RANGE * max(map(self.harm_from, self.enemies))))
        if self.friends:
            found.append((doorways(world.board), _IN_A_DOORWAY))
        return (
            [(self.touching(squares), cost) for squares, cost in found] if self.me.large else found
        )

    def _exposed(self) -> int:
        """Roughly, the squares that an enemy could strike in its next turn."""
        world, grid = self.world, self.grid
        lanes, screen = open_lanes(world.rules, world.board, False), bodies(world, self.friends)
        speed = max(enemy.speed for enemy in self.enemies)
        return sum(grid.flood(bodies(world, self.enemies), lanes, speed + 1, screen))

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

    def best_first(self, squares: int, deep: bool = False) -> Iterator[Square]:
        """The safest first; then the nearest or, if `deep`, the farthest. Staying put wins ties."""
        layers = self.routes.layers
        order = [layers[0], *layers[:0:-1]] if deep else layers
        for _, part in self.by_risk(squares):
            for layer in order:
                if layer & part:
                    yield from self.grid.squares(layer & part)

    def best(self, squares: int, deep: bool = False) -> Square:
        return next(self.best_first(squares, deep))

    def first_that(
        self, squares: int, suits: Callable[[Figure], object], tries: int, deep: bool = False
    ) -> Square | None:
        """The best square on which the figure passes a test."""
        tried = islice(self.best_first(squares, deep), tries)
        return next((square for square in tried if suits(replace(self.me, at=square))), None)

    def around(self, figure: Figure) -> int:
        """The positions adjacent to a figure."""
        world = self.world
        return self.touching(beside(world, figure))

    def from_square(self, square: Square, deed: Deed, score: float, why: str) -> Advice:
        """A deed, or else the move to the square from which it can be done."""
        if square == self.me.at:
            return Advice(deed, score, why)
        added = self.risk(self.grid.bit(square)) - self.risk(self.here)
        return Advice(Move(self.me.id, square), score - added, why, then=deed)
