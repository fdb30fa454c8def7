"""The planner's GM has his monsters strike and step back, and guards the quarry."""

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Choose, State
from rulekeeper.games.crawl.combat.damage import FateOnDamage, is_healing
from rulekeeper.games.crawl.combat.rolls import SPEND
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.tactics.answers import foremost_first
from rulekeeper.games.crawl.tactics.attack_odds import FATE_WOUNDS
from rulekeeper.games.crawl.tactics.distances import Way
from rulekeeper.games.crawl.tactics.fighters import exchange
from rulekeeper.games.crawl.tactics.models import Model, covered_by
from rulekeeper.games.crawl.tactics.outlook import STAND_OFF, Outlook
from rulekeeper.games.crawl.tactics.planning.replies import gets_through
from rulekeeper.games.crawl.turns.menu import EndTurn
from rulekeeper.games.crawl.turns.order import Arrange, SetOrder
from rulekeeper.geometry.squares import union

_A_HENCHMAN = 0.3
"""His death does not end the quest."""
_A_CASTER = 2
_ABOUT_TO_RISE = 4
"""A fallen hero whom a potion could bring back is worth finishing off."""
_BESIDE_A_FRIEND = 0.05
"""Monsters side by side fall to one template, or to one sweep."""
_WORTH_FATE = 2
_FEW_WOUNDS, _FAR_OFF = 6, 12


class GmOutlook(Outlook):
    shifts = True

    def weight(self, target: Model) -> float:
        if target.is_up:
            rank = 1 if target.figure.hero else _A_HENCHMAN
            return rank * (_A_CASTER if target.fighter.spells else 1)
        packs = (hero.figure.items for hero in self.enemies)
        may_rise = is_healing(target.figure) or any(item.heals for pack in packs for item in pack)
        return _ABOUT_TO_RISE if may_rise else 1

    @property
    def a_move(self) -> float:
        """A monster has nothing else to spend it on."""
        return super().a_move / 10

    def prize(self, target: Model, change: int = 0) -> float:
        passes = gets_through(self.world, self.me, target.figure)
        odds = exchange(self.fighter, target.fighter, change)
        return super().prize(target, change) + odds.gain * (self.weight(target) * passes - 1)

    def threats(self) -> list[tuple[int, float]]:
        crowded = [(friend.beside, _BESIDE_A_FRIEND) for friend in self.friends]
        return super().threats() + crowded


def withdrawal(look: Outlook, best: Advice) -> Advice | None:
    """A move away from the heroes, in place of the best deed that the tactician would find."""
    world, me = look.world, look.me
    if not (world.combat and look.turn.steps) or look.must_close or me.in_party:
        return None
    is_moving = look.turn.acted or isinstance(best.action, Move | EndTurn)
    if is_moving and _is_worth_guarding(look):
        return _behind_the_guards(look)
    if look.turn.acted and look.fronts & look.here and isinstance(best.action, Move | EndTurn):
        return _out_of_reach(look)
    return None


def _is_worth_guarding(look: Outlook) -> bool:
    """Whether it is the quarry, is hurt, and has others to fight for it."""
    me, goals = look.me, look.world.quest.goals
    if "quarry" not in me.traits or any(goal.kind != "slay" for goal in goals):
        return False
    guards = [friend for friend in look.friends if not friend.figure.stance]
    is_low = me.wounds + FATE_WOUNDS * me.fate <= _FEW_WOUNDS
    return is_low and len(guards) > 1 and look.world.quiet < STAND_OFF


def _behind_the_guards(look: Outlook) -> Advice:
    me, grid = look.me, look.grid
    layers = grid.flood(covered_by(look.enemies), grid.straight, _FAR_OFF, covered_by(look.friends))
    squares = look.spots & ~union(layers) or Way(layers[::-1]).nearest(look.spots)
    deed = EndTurn(me.id) if squares & look.here else Move(me.id, look.best(squares))
    return Advice(deed, 1, f"All is lost if {me.name} falls, so the others must do the fighting.")


def _out_of_reach(look: Outlook) -> Advice | None:
    """It leaves room for a friend, and a hero who must move to strike it cannot Defend."""
    spread, free = look.grid.spread, look.ends & ~look.fronts
    spears = spread(spread(covered_by(e for e in look.enemies if e.figure.weapon.long)))
    close = free & look.touching(spread(spread(spread(covered_by(look.enemies)))))
    if not (squares := close & ~look.touching(spears) or close or free):
        return None
    why = f"{look.me.name} has struck, and steps out of reach."
    return Advice(Move(look.me.id, look.best(squares)), 1, why)


def gm_answer(view: State[World]) -> Advice | None:
    """None where the tactician's answer will do."""
    step, world = view.waiting, view.world
    if isinstance(step, FateOnDamage) and step.amount >= _WORTH_FATE:
        monster = world.figure(step.figure)
        why = f"{monster.name} cannot afford that blow."
        return Advice(Choose(SPEND), 1, why) if monster.fate else None
    if isinstance(step, SetOrder) and world.combat:
        order = tuple(hero.id for hero in foremost_first(world)[::-1])
        return Advice(Arrange(order), 1, "Those behind go first, while the rest are in their way.")
    return None
