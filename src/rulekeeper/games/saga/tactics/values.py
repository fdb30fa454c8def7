"""What things are worth, in wounds to a hero."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate, product

from rulekeeper.engine.data import Data
from rulekeeper.engine.referee import settle
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Play
from rulekeeper.games.saga.combat.pool_odds import total_odds
from rulekeeper.games.saga.model.board import Board
from rulekeeper.games.saga.model.cards import Profile
from rulekeeper.games.saga.model.dice import Pool
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD, Figure, Gems, count
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.games.saga.model.world import Turn, World
from rulekeeper.games.saga.turns.gems import funds, payer
from rulekeeper.games.saga.turns.sequence import turn_closes
from rulekeeper.memo import memo

GOAL = 14.0
"""What all the figures of a goal to kill are worth together."""
_HERO_DEATH = 4.0
USUAL_GEMS = 2
"""Of a hero's attack."""
_IN_RESERVE = 0.35
_CARRIER, _SKILL = 1.5, 0.25
_GEM = {HEROES: 0.7, OVERLORD: 0.8}
_SPARE, _LAST = 0.45, 1.5
"""The price of a gem that would be recovered anyway, and of those kept for guarding."""
_GUARD_GEMS, _QUARRY_GEMS = 2, 3


def rounds_left(world: World) -> int:
    """This one included."""
    return world.plot.last_round - world.rounds_over


def turns_left(world: World, side: str) -> int:
    """After the one that is being played."""
    is_to_come = side != world.plot.first == world.turn.side
    return rounds_left(world) - 1 + is_to_come


@memo(4096)
def _stakes(plot: Plot, sheet: Profile, figure: str) -> tuple[float, float]:
    bounty = sum(
        GOAL / goal.kill_count if figure in goal.kill else GOAL / 2 * (goal.who == (figure,))
        for goal in plot.goals
    )
    if sheet.kind == "hero":
        return 1 + bounty / 2 / sheet.life, _HERO_DEATH + bounty / 2
    punch = max(plot.mean(sheet.melee_dice), plot.mean(sheet.ranged_dice), 3.0 * bool(sheet.spells))
    whole = (0.7 + 0.5 * punch) * sheet.life**0.6 + _SKILL * min(2, len(sheet.skills)) + bounty
    return 0.7 * whole / sheet.life, 0.3 * whole


def stakes(plot: Plot, figure: Figure) -> tuple[float, float]:
    """What its side loses by each point of damage, and on top of that by its death."""
    each, death = _stakes(plot, figure.profile, figure.id)
    if figure.items and not plot.prizes.isdisjoint([item.id for item in figure.items]):
        return each * _CARRIER, death * _CARRIER
    return each, death


class Target(Data, cache_hash=True):
    """All that an estimate of harm needs to know of a figure."""

    plot: Plot
    defense: Pool
    armor: int
    life: int
    each: float
    death: float
    """Its `stakes`."""

    def outcome(self, damage: Mapping[int, float]) -> tuple[float, float]:
        """What its side expects to lose, and the chance that it dies."""
        life, wounds, dies = self.life, 0.0, 0.0
        for amount, chance in damage.items():
            if amount < life:
                wounds += chance * amount
            else:
                dies += chance
        return (wounds + dies * life) * self.each + dies * self.death, dies

    def loss(self, damage: Mapping[int, float]) -> float:
        return self.outcome(damage)[0]

    def loss_by(self, amount: int) -> float:
        """Of damage that is certain."""
        return amount * self.each if amount < self.life else self.life * self.each + self.death


_shared = memo(4096)(Target)
"""Equal ones are mostly one object, and so quick to look up."""


@memo(1024)
def target_of(plot: Plot, figure: Figure) -> Target:
    worn = max([item.armor for item in figure.items], key=len) if figure.items else ()
    defense = figure.profile.armor_dice + worn
    return _shared(plot.dice_only, defense, figure.armor, figure.life, *stakes(plot, figure))


@memo(20_000)
def dice_damage(plot: Plot, attack: Pool, defense: Pool, bonus: int) -> Mapping[int, float]:
    damage: dict[int, float] = defaultdict(float)
    for (hit, p), (saved, q) in product(
        *(total_odds(plot, pool).items() for pool in (attack, defense))
    ):
        if hit + bonus > saved:
            damage[hit + bonus - saved] += p * q
    return damage


@memo(50_000)
def likely_loss(target: Target, pool: Pool, bonus: int = 0, cover: Pool = ()) -> float:
    return target.loss(dice_damage(target.plot, pool, target.defense + cover, bonus - target.armor))


def material(world: World) -> float:
    """The heroes' lead in life and gems."""
    total = _IN_RESERVE * sum(hero.gems.reserve for hero in world.heroes)
    total -= _IN_RESERVE * (world.overlord.reserve + count(world.overlord.kept))
    for figure in world.figures:
        if not figure.escaped:
            each, death = stakes(world.plot, figure)
            lost = each * (figure.profile.life - figure.life) + death * (not figure.alive)
            total += -lost if figure.side == HEROES else lost
    return total


def is_quarry(world: World, figure: Figure) -> bool:
    """Whether the game may turn on this one figure's life."""
    return figure.id in world.plot.quarry


class Prices(Data, gc=False):
    """What it costs a side to spend gems for a figure, as things stand."""

    world: World
    figure: Figure | None
    reserve: int
    usual: float
    spares: int
    """How many gems would be recovered anyway."""
    kept: float
    """How many are kept for guarding."""

    def easy(self, gems: int, space: str) -> tuple[int, int]:
        """How many of them need not come out of Reserve, and how many others come back anyway."""
        free = 0
        if self.figure and self.figure.marks:
            free = max(0, funds(self.world, self.figure, space) - self.reserve)
        is_lent = "spell:" in space and _spells_lend(self.world)
        return free, gems if is_lent else self.spares

    def up_to(self, most: int, space: str = "") -> tuple[float, ...]:
        """The price of no gems, of one, and so on."""
        free, spares = 0, self.spares
        if "spell:" in space or (self.figure and self.figure.marks):
            free, spares = self.easy(most, space)
        return _ladder(most, free, spares, self.reserve - self.kept, self.usual)

    def of(self, gems: int, space: str = "") -> float:
        return self.up_to(gems, space)[gems] if gems > 0 else 0


@memo(4096)
def _ladder(most: int, free: int, spares: int, unkept: float, usual: float) -> tuple[float, ...]:
    spare, dear = usual * _SPARE, usual * _LAST
    each = (dear if gem >= unkept else spare if gem < spares else usual for gem in range(most))
    return (*[0.0] * free, *accumulate(each, initial=0.0))[: most + 1]


def usual_prices(world: World, figure: Figure | None, guarding: bool) -> Prices:
    side = figure.side if figure else OVERLORD
    own_turn = world.turn.side == side
    final = rounds_left(world) <= 1 and (own_turn or world.turn.side != world.plot.first)
    if side == OVERLORD:
        gems, due = world.overlord, world.plot.recovery
        for_quarry = guarding and figure is not None and is_quarry(world, figure)
        is_last = final and own_turn and world.plot.first == HEROES
        kept = 0 if for_quarry or is_last else _quarry_gems(world)
    else:
        hero = figure and payer(world, figure)
        gems, due = hero.gems if hero else Gems(), 2
        kept = _GUARD_GEMS * (own_turn and not guarding and not final)
    base, spares = _GEM[side] / (4 if final else 1), due - gems.fatigue - count(gems.spent)
    return Prices(world, figure, gems.reserve, base, spares, kept)


def _quarry_gems(world: World) -> int:
    """What the Overlord holds back for the figure that he must not lose."""
    for name in world.plot.quarry:
        if (figure := world.find(name)) and figure.zone and figure.tile:
            return _QUARRY_GEMS
    return 0


def _spells_lend(world: World) -> bool:
    """Whether a spell's gems escape Fatigue, found by letting the rules close a turn."""
    if world.turn.side != OVERLORD:
        return False
    return _keeps_spell_gems(world.rules, world.board, world.plot)


@memo(64)
def _keeps_spell_gems(rules: Rules, board: Board, plot: Plot) -> bool:
    play = Play(World(rules, board, plot, (), Gems(spent=(("spell:", 2),)), turn=Turn(OVERLORD)))
    play.then(*turn_closes(play.world))
    return bool(settle(play)[0].world.overlord.kept)
