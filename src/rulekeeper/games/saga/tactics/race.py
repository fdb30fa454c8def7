"""What a goal still takes, against what a side can do in the turns that it has left."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import State, Step
from rulekeeper.games.saga.combat.modifiers import UNARMED
from rulekeeper.games.saga.combat.resolve import Guarding, Hit, Parry
from rulekeeper.games.saga.combat.rolls import Rerolling, Throw, successes
from rulekeeper.games.saga.model.cards import Item, Profile
from rulekeeper.games.saga.model.dice import Pool
from rulekeeper.games.saga.model.figures import AGGRESSIVE, CAUTIOUS, Figure
from rulekeeper.games.saga.model.scenario import Goal, Plot
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.space.hindrance import company_on_leaving
from rulekeeper.games.saga.tactics.distances import FAR, atlas
from rulekeeper.games.saga.tactics.prospects import spell_pools
from rulekeeper.games.saga.tactics.values import Target, likely_loss, target_of
from rulekeeper.games.saga.turns.heroes_turn import RECOVERY
from rulekeeper.games.saga.turns.victory import escapees, runners, still_to_carry_off
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.memo import memo

_INCOME, _HALF_LIFE = 10.3, 2.6
"""What a turn is worth to a hero whom nobody troubles, in gems; and the life that halves it."""
_MOST_GEMS_A_BLOW, _LEAST_WOUND, _GUARDED = 6, 0.05, 0.3
"""The last is the wounds that the Overlord's guarding takes from each gem's worth of a blow."""
_ALLY, _ON_FOOT = 0.5, 0.7
"""The share of an ally's blows that go to the quarry, and of a runner's gems that buy points."""
_ESCORT, _WARD, _ANOTHER = 0.16, 0.4, 0.4
"""In wounds to the quarry: a point of its friends' life, a turn of a ward, a change of target."""
_FETCH, _LOCK, _HOLD, _RIVAL, _TRACK = 3.8, 0.4, 6.5, 1.1, 2
"""In movement points: a prize, a point of a lock, a round held, an enemy's life there, a step."""
_BLOCKED = 2
"""In movement points too: fighting his way out, for one who is Blocked."""
_GUARD, _DOUBT = 1, 0.5
"""The gems likely to meet a blow, and the life that no blow is sure of until it has landed."""
_FARTHEST, _LEAST_SHARE = FAR / 2, 0.01
_Way = tuple[float, Figure]
"""Movement points, and who has to spend them."""


class Race:
    """`freedom` is the share of its gems to come that the enemy leaves a side for its goals."""

    def __init__(self, state: State[World], side: str, turns: float, freedom: float) -> None:
        self._world, self._waiting, self._side = state.world, state.waiting, side
        self._turns, self._freedom = turns, freedom
        self._is_own_turn = state.world.turn.side == side
        self._all = [figure for figure in state.world.living if figure.side == side]
        self._doers = [figure for figure in self._all if not figure.is_ally]

    def lead(self, goal: Goal) -> float:
        """0 where the fighting and the travel would together take all that it has."""
        if not self._doers:
            return math.log(_LEAST_SHARE)
        alive = [figure for figure in map(self._world.find, goal.kill) if figure and figure.zone]
        alive.sort(key=lambda figure: figure.life)
        quarry = alive[: max(0, goal.kill_count - len(goal.kill) + len(alive))]
        share = self._fighting(quarry) if quarry else 0
        share += self._travel(goal, quarry[-1].at if quarry else None)
        return -math.log(max(_LEAST_SHARE, share))

    def _resources(self, figure: Figure) -> tuple[float, float]:
        """Its free movement and its gems, from now to the end."""
        waits, life = self._is_own_turn and not figure.ready, figure.life
        gems = self._turns * self._freedom * _INCOME * life / (life + _HALF_LIFE)
        acts_now = waits or (self._is_own_turn and figure.stance != CAUTIOUS)
        if figure.is_hero and (self._turns or acts_now):
            gems += figure.gems.reserve + RECOVERY[AGGRESSIVE] * waits
        return figure.pace * (self._turns + waits) + figure.free_points, gems

    def _fighting(self, quarry: Sequence[Figure]) -> float:
        """The share of the wounds that it can deal which the quarry will take."""
        world, places = self._world, [figure.at for figure in quarry]
        plot = world.plot.dice_only
        hides = tuple([(f.life, target_of(plot, f).defense, f.profile.armor) for f in quarry])
        wounds = 0.0
        for figure in self._all:
            each = _wounds_each(world.rules, plot, figure.profile, figure.items, hides)
            if figure.is_hero:
                points, gems = self._resources(figure)
                way = min(_FARTHEST, atlas(world, figure).to_nearest(*places)(figure.at))
                wounds += max(_LEAST_WOUND, each - _GUARDED) * max(0, gems - max(0, way - points))
            else:
                wounds += each * _ALLY * (self._turns + self._is_own_turn / 2)
        life = sum([figure.life for figure in quarry])
        escort = sum([enemy.life for enemy in world.enemies(self._all[0])]) - life
        wards = sum([any(spell.armor for spell in figure.spells) for figure in quarry])
        left = life - _wounds_ahead(world, self._waiting, quarry)
        # Friends and wards count for less once a blow is about to end the fight.
        more = _ESCORT * escort + _WARD * wards * (self._turns + 1) + _ANOTHER * (len(quarry) - 1)
        work = left + more * min(1, left)
        return work / (wounds + 1)

    def _travel(self, goal: Goal, start: Point | None) -> float:
        """The same, for the movement of whoever has the longest way. He sets out after a fight."""
        world = self._world
        ends = goal.reach or ((goal.hold,) if goal.hold else ())
        ends = ends or (tuple(world.board.exits) if goal.carry_off or goal.escape else ())
        if not (ends or goal.open or goal.prizes or goal.track):
            return 0
        work, ways = self._toil(goal), []
        for places, toil, holder in self._stops(goal):
            able = [holder] if holder else self._doers
            ways.append(min([self._way(f, start, places, ends) for f in able], key=_in_turns))
            work += toil
        if ends and not ways:
            able = runners(world, goal) if goal.reach else self._doers
            every = sorted([self._way(figure, start, (), ends) for figure in able], key=_in_turns)
            due = max(1, goal.escape - escapees(world)) if goal.escape else goal.count
            ways = every[: due or None]
        if not (ways or work or ends):
            return 0
        way, runner = max(ways, key=_in_turns, default=(FAR * bool(ends), self._doers[0]))
        points, gems = self._resources(runner)
        return (way + work + 1) / (points + _ON_FOOT * gems + 1)

    def _toil(self, goal: Goal) -> float:
        """On a track or in holding a zone."""
        world = self._world
        steps = [t.length - world.count(t.id) for t in world.plot.tracks if t.id == goal.track]
        if not goal.hold:
            return _TRACK * sum(steps)
        rounds = goal.rounds - world.held[world.plot.goals.index(goal)]
        rivals = sum(f.life for f in world.within(goal.hold) if f.side != self._side)
        return _TRACK * sum(steps) + _HOLD * rounds + _RIVAL * rivals

    def _stops(self, goal: Goal) -> Iterator[tuple[Sequence[Point], float, Figure | None]]:
        """For each chest and prize: where it may be, the toil there, and who has it already."""
        world = self._world
        for chest in world.chests if goal.open else ():
            if chest.id in goal.open and not chest.open:
                yield [chest.at], _FETCH + _LOCK * chest.difficulty, None
        prizes = list(still_to_carry_off(world, goal)) if goal.carry_off else []
        for prize in [goal.carry, *prizes] if goal.carry else prizes:
            holder = next(iter(world.bearers((prize,))), None)
            if holder and holder.side == self._side:
                yield (), 0, holder
                continue
            places = [loose.at for loose in world.loose if loose.item.id == prize]
            zones = [zone for each in world.hidden if each.item.id == prize for zone in each.zones]
            places = places or [world.board.zone(zone).mark for zone in zones]
            places = places or ([holder.at] if holder else [])
            shut = [] if places else [chest for chest in world.chests if not chest.open]
            locks = _LOCK * sum(chest.difficulty for chest in shut) if places or shut else FAR
            yield places or [chest.at for chest in shut], _FETCH + locks, None

    def _way(
        self, figure: Figure, start: Point | None, places: Sequence[Point], ends: Sequence[str]
    ) -> _Way:
        """By way of one of some places, on average, to the nearest of some zones."""
        chart, start, total = atlas(self._world, figure), start or figure.at, 0.0
        for place in places:
            total += min(_FARTHEST, chart.to_touch(start, place))
        for place in (places or [start]) if ends else ():
            total += min(_FARTHEST, chart.to_zones(*ends)(place))
        return total / max(1, len(places)) + self._held_up(figure), figure

    def _held_up(self, figure: Figure) -> float:
        company = company_on_leaving(self._world, figure)
        return company.hindrance + _BLOCKED * bool(company.blocks)


def _in_turns(way: _Way) -> float:
    return way[0] / (way[1].pace + 1)


@memo(4096)
def _wounds_each(
    rules: Rules,
    plot: Plot,
    sheet: Profile,
    items: tuple[Item, ...],
    quarry: tuple[tuple[int, Pool, int], ...],
) -> float:
    """For a hero's gem or another's blow, against figures of such life, dice and armor."""
    means = [(pool, 0, spell.cost) for spell in sheet.spells for pool in spell_pools(rules, spell)]
    if sheet.kind == "hero":
        most = sheet.exertion.melee, sheet.exertion.ranged
        near, far = (max(1, min(gems, _MOST_GEMS_A_BLOW)) for gems in most)
        melee, ranged = (sheet.melee_die,) * near, (sheet.ranged_die,) * far
        means.append((melee, UNARMED, near))
        means += [(melee + item.melee, 0, near) for item in items if item.melee]
        means += [(ranged + item.ranged, 0, far) for item in items if item.ranged]
    else:
        means += [(sheet.melee_dice, 0, 1), (sheet.ranged_dice, 0, 1)]
    needed = 0.0
    for life, dice, armor in quarry:
        target = Target(plot, dice, armor, life=100, each=1, death=0)
        best = max(likely_loss(target, pool, bonus) / gems for pool, bonus, gems in means)
        needed += life / max(_LEAST_WOUND, best)
    return sum(life for life, _, _ in quarry) / needed


def _wounds_ahead(world: World, step: Step[Any] | None, quarry: Sequence[Figure]) -> float:
    """Roughly, of a blow at the quarry that is paid for and has yet to land."""
    if isinstance(step, Guarding):
        blow, total = step.blow, float(step.total)
    elif isinstance(step, Throw | Rerolling) and isinstance(purpose := step.purpose, Hit | Parry):
        if isinstance(step, Throw):
            shown = successes(step.kept) + world.plot.mean(step.pool)
        else:
            shown = successes(step.faces)
        blow = purpose.blow
        total = shown + purpose.modifier if isinstance(purpose, Hit) else purpose.total - shown
    else:
        return 0
    for figure in quarry:
        if figure.id == blow.target:
            may_guard = not isinstance(getattr(step, "purpose", None), Parry)
            guard = min(world.overlord.reserve, _GUARD) * may_guard
            return min(figure.life - _DOUBT, max(0, total - figure.armor - guard))
    return 0
