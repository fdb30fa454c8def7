"""What the enemy could do in its next turn."""

from rulekeeper.engine.data import replace
from rulekeeper.games.saga.combat.attacks import weapons
from rulekeeper.games.saga.combat.modifiers import UNARMED
from rulekeeper.games.saga.model.figures import AGGRESSIVE, HEROES, OVERLORD, Figure, count
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.distances import atlas
from rulekeeper.games.saga.tactics.prospects import spell_pools
from rulekeeper.games.saga.tactics.values import Target, likely_loss, target_of, turns_left
from rulekeeper.games.saga.turns.heroes_turn import RECOVERY
from rulekeeper.games.saga.turns.overlord_turn import ACTIVATIONS
from rulekeeper.geometry.solids.shapes import Point

_FROM_AFAR = 0.7
"""The share of shots and spells that find their target in sight."""
_BOUGHT_POINT = 0.7
"""Of a unit's blows, the share that is still struck when it takes one more bought point."""
_PLACE_IN_RIVER = 0.12


class Replies:
    """In expected wounds, before any guard."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._known: dict[tuple[str, Point], float] = {}

    def to(self, figure: Figure, at: Point) -> float:
        """If the enemy threw all that it could at one figure, standing there."""
        if (figure.id, at) not in self._known:
            world, enemy = self._world, HEROES if figure.side == OVERLORD else OVERLORD
            target = replace(target_of(world.plot, figure), life=100, each=1, death=0)
            if not turns_left(world, enemy):
                found = 0.0
            elif enemy == HEROES:
                found = sum(self._of_hero(hero, target, at) for hero in world.heroes)
            else:
                found = self._of_overlord(target, at)
            self._known[figure.id, at] = found
        return self._known[figure.id, at]

    def _of_hero(self, hero: Figure, target: Target, at: Point) -> float:
        world, sheet, gems = self._world, hero.profile, hero.gems
        purse = gems.reserve
        if world.turn.side == OVERLORD:
            purse += min(RECOVERY[AGGRESSIVE], gems.fatigue + count(gems.spent))
        bought = max(0, round(atlas(world, hero).to_touch(hero.at, at)) - hero.pace)
        best = self._by_spells(hero, target, purse)
        if (
            bought <= sheet.exertion.move
            and (left := min(purse - bought, sheet.exertion.melee)) > 0
        ):
            held = weapons(world, hero, False)
            pool = (held[0].melee if held else ()) + (sheet.melee_die,) * left
            best = max(best, likely_loss(target, pool, 0 if held else UNARMED))
        if purse and (held := weapons(world, hero, True)):
            pool = held[0].ranged + (sheet.ranged_die,) * min(purse, sheet.exertion.ranged)
            best = max(best, _FROM_AFAR * likely_loss(target, pool))
        return best

    def _by_spells(self, figure: Figure, target: Target, purse: int) -> float:
        rules = self._world.rules
        spells = (spell for spell in figure.spells if spell.cost <= purse)
        pools = (pool for spell in spells for pool in spell_pools(rules, spell))
        return _FROM_AFAR * max((likely_loss(target, pool) for pool in pools), default=0)

    def _of_overlord(self, target: Target, at: Point) -> float:
        world, tiles = self._world, []
        for place, tile in enumerate(world.river):
            harm = sum(self._of_unit(f, target, at) for f in world.on_tile(tile) if f.zone)
            tiles.append(harm / (1 + _PLACE_IN_RIVER * place))
        return sum(sorted(tiles)[-ACTIVATIONS:])

    def _of_unit(self, unit: Figure, target: Target, at: Point) -> float:
        world, sheet = self._world, unit.profile
        best = _FROM_AFAR * likely_loss(target, sheet.ranged_dice)
        if sheet.spells:
            best = max(best, self._by_spells(unit, target, world.overlord.total))
        bought = max(0, atlas(world, unit).to_touch(unit.at, at) - unit.pace)
        if bought <= sheet.move:
            best = max(best, likely_loss(target, sheet.melee_dice) * _BOUGHT_POINT**bought)
        return best
