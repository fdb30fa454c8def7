"""The planner's GM spreads his monsters out, and plays his counters where they tell most."""

from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Choose, State
from rulekeeper.games.crawl.combat.damage import COUNTER, FateOnDamage, is_healing
from rulekeeper.games.crawl.combat.rolls import KEEP, SPEND
from rulekeeper.games.crawl.model.world import GM, World
from rulekeeper.games.crawl.tactics.counters import is_decisive
from rulekeeper.games.crawl.tactics.fighters import exchange, value
from rulekeeper.games.crawl.tactics.models import Model
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.planning.replies import gets_through
from rulekeeper.games.crawl.tactics.quest.party import may_be_an_ambush
from rulekeeper.games.crawl.turns.gm_counters import CombatChance, WanderingChance
from rulekeeper.games.crawl.turns.gm_hand import PASS

_A_HENCHMAN = 0.3
"""His death does not end the quest."""
_ABOUT_TO_RISE = 4
"""A fallen hero whom a potion could bring back is worth finishing off."""
_BESIDE_A_FRIEND = 0.05
"""Monsters side by side fall to one template, or to one sweep."""
_AMONG_THE_BEST, _WORTH_FATE, _AMBUSHES_KEPT = 0.8, 2, 2


class GmOutlook(Outlook):
    shifts = True

    def weight(self, target: Model) -> float:
        if target.is_up:
            return 1 if target.figure.hero else _A_HENCHMAN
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


def gm_answer(view: State[World], role: str) -> Advice | None:
    """None where the tactician's answer will do."""
    step, world, hand = view.waiting, view.world, view.world.secrets.hand
    if role != GM:
        return None
    if isinstance(step, FateOnDamage):
        return _fate(world, step)
    is_early = isinstance(step, CombatChance) and not is_decisive(world)
    if is_early and 0 < hand.count("ambush") <= _AMBUSHES_KEPT:
        return Advice(Choose(PASS), 0, "The ambush is better kept for the last fight.")
    if isinstance(step, WanderingChance) and "wandering" in hand and not world.foes():
        sections = range(len(world.board.sections))
        if any(may_be_an_ambush(world, index) for index in sections):
            return Advice(Choose(PASS), 0, "Wandering monsters do more beside those that lurk.")
    return None


def _fate(world: World, step: FateOnDamage) -> Advice | None:
    monster = world.figure(step.figure)
    if monster.fate:
        if step.amount >= _WORTH_FATE:
            return Advice(Choose(SPEND), 1, f"{monster.name} cannot afford that blow.")
        return None
    best = max((value(world, foe) for foe in world.foes()), default=0)
    is_worth_it = is_decisive(world) and value(world, monster) >= _AMONG_THE_BEST * best
    if is_worth_it and "fate" in world.secrets.hand:
        return Advice(Choose(COUNTER), 1, f"The last fight turns on {monster.name}.")
    return Advice(Choose(KEEP), 0, "A fate counter is better kept for the last fight's best.")
