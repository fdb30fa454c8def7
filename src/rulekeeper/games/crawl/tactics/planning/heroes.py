"""The planner's heroes keep their guard up, finish enemies off, and save for the last fight."""

from collections.abc import Iterator

from rulekeeper.engine.data import derived
from rulekeeper.engine.game import Advice
from rulekeeper.engine.steps import Choose, State
from rulekeeper.games.crawl.abilities.casting import Cast
from rulekeeper.games.crawl.abilities.spells import WAY, spell_of
from rulekeeper.games.crawl.combat.berserk import GoBerserk
from rulekeeper.games.crawl.combat.damage import FateOnDamage
from rulekeeper.games.crawl.combat.ranged import is_thrown
from rulekeeper.games.crawl.combat.resolve import Hit
from rulekeeper.games.crawl.combat.rolls import KEEP, SPEND, FateOnRoll
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.space.occupancy import near
from rulekeeper.games.crawl.tactics.counters import is_decisive
from rulekeeper.games.crawl.tactics.fighters import exchange, fighter, gain
from rulekeeper.games.crawl.tactics.models import Model
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.own_effects import doing
from rulekeeper.games.crawl.tactics.planning.replies import Reply, deflects, gets_through, reply_of
from rulekeeper.games.crawl.tactics.quest.party import (
    is_impatient,
    may_be_an_ambush,
    room_just_entered,
)
from rulekeeper.games.crawl.tactics.spells import spells_that
from rulekeeper.games.crawl.turns.actions import Deed

_A_KILL, _THE_QUARRY = 0.7, 2
_A_GUARD_GIVEN_UP, _AN_EARLY_SPELL, _A_THREAT = 9, 9, 0.5
"""Each in multiples of what the tactician makes of it."""
_CLOSE_TOGETHER = 3
_WORTH_FATE = 0.2
"""The chance that a hit ends the quest, for which Fate mends a miss."""


class PartyOutlook(Outlook):
    is_wary = True

    @derived
    def ends(self) -> int:
        """The frail wait outside a room that may be an ambush, and all wait for a wizard's look."""
        world, ends = self.world, self.routes.ends if self.turn.steps else 0
        is_shy = ends and not world.combat and (self.frail or not self.me.hero)
        if is_shy and (aim := room_just_entered(self)):
            ends &= ~world.board.area(world.board.section_at[self.grid.first(aim.squares)])
        for friend in () if is_impatient(world) else self.friends:
            for index, _ in _looks_ahead(world, friend.figure):
                ends &= ~world.board.area(index)
        return ends

    @property
    def is_hasty(self) -> bool:
        """Enemies who must come to it are better met together, and on guard."""
        bows = (e.figure.ranged for e in self.enemies if e.figure.ranged and not e.figure.stance)
        return self.world.quiet > 1 or not all(map(is_thrown, bows))

    def may(self, deed: Deed) -> bool:
        """A swayed monster comes back, so it is worth swaying only in the last fight."""
        if isinstance(deed, GoBerserk) and len(self.enemies) > 1 + len(self.friends):
            return False  # He would be drawn in among them.
        sways = isinstance(deed, Cast) and doing(spell_of(self.world, deed.spell).action, "sway")
        return (not sways or is_decisive(self.world)) and super().may(deed)

    def weight(self, target: Model) -> float:
        return _THE_QUARRY if "quarry" in target.figure.traits else 1

    def prize(self, target: Model, change: int = 0) -> float:
        kill = exchange(self.fighter, target.fighter, change).fells * target.fighter.value
        return (super().prize(target, change) + _A_KILL * kill) * self.weight(target)

    @property
    def a_move(self) -> float:
        may_guard = any(deed.purpose == "guards" for deed in self.house_deeds)
        return super().a_move * (_A_GUARD_GIVEN_UP if may_guard else 1)

    @property
    def component(self) -> float:
        is_due = is_decisive(self.world) or not all(model.is_up for model in self.models)
        return super().component * (1 if is_due else _AN_EARLY_SPELL)

    def threats(self) -> list[tuple[int, float]]:
        return [(squares, _A_THREAT * cost) for squares, cost in super().threats()]

    @derived
    def _replies(self) -> list[Reply]:
        party = [figure for figure in self.world.figures if figure.side == self.me.side]
        return [reply_of(self.world, e.figure, party) for e in self.enemies if not e.figure.stance]

    def parried(self, model: Model) -> float:
        world, ward, saved = self.world, model.figure, 0.0
        for reply in self._replies:
            if chance := reply.chance(ward):
                harm = gain(world, reply.enemy, ward) * gets_through(world, reply.enemy, ward)
                saved += chance * harm * deflects(world, self.me, reply.enemy)
        return saved


def _looks_ahead(world: World, caster: Figure) -> Iterator[tuple[int, Cast]]:
    """Each quest room that it has a spell to see into."""
    for index in world.board.quest_rooms if caster.spells and not world.combat else ():
        is_seen = index in world.explored.watched or world.entered(index)
        if not is_seen and may_be_an_ambush(world, index):
            for spell in spells_that("scout", world, caster):
                if spell.aim == WAY and not doing(spell.action, "possess"):
                    at = world.board.sections[index].middle
                    yield index, Cast(caster.id, spell.rule.id, at=at)


def scouting(look: Outlook) -> Advice | None:
    """A look into the quest room, so that the last fight is met at its door."""
    world, me = look.world, look.me
    for _, cast in _looks_ahead(world, me):
        if all(near(me, hero, _CLOSE_TOGETHER) for hero in world.heroes()) and look.may(cast):
            return Advice(cast, 1, "The party should know what waits in there.")
    return None


def party_answer(view: State[World]) -> Advice | None:
    """None where the tactician's answer will do."""
    step, world = view.waiting, view.world
    if isinstance(step, FateOnDamage) and step.amount < world.figure(step.figure).wounds:
        return Advice(Choose(KEEP), 0, "Wounds can be healed, and Fate does not come back.")
    if isinstance(step, FateOnRoll) and step.passed and isinstance(hit := step.passed[0], Hit):
        target = world.find(hit.blow.target)
        if target and "quarry" in target.traits:
            me = fighter(world.rules, world.figure(step.figure))
            odds = exchange(me, fighter(world.rules, target))
            if odds.fells > _WORTH_FATE * odds.hits:
                return Advice(Choose(SPEND), 1, f"This blow may be the end of {target.name}.")
    return None
