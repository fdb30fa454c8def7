"""The planner's heroes keep their guard up, finish enemies off, and save for the last fight."""

from rulekeeper.engine.data import derived
from rulekeeper.games.crawl.abilities.casting import Cast
from rulekeeper.games.crawl.abilities.spells import spell_of
from rulekeeper.games.crawl.combat.ranged import is_thrown
from rulekeeper.games.crawl.tactics.counters import is_decisive
from rulekeeper.games.crawl.tactics.fighters import exchange, gain
from rulekeeper.games.crawl.tactics.models import Model
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.own_effects import doing
from rulekeeper.games.crawl.tactics.planning.replies import Reply, deflects, gets_through, reply_of
from rulekeeper.games.crawl.tactics.quest.party import room_just_entered
from rulekeeper.games.crawl.turns.actions import Deed

_A_KILL, _THE_QUARRY = 0.7, 2
_A_GUARD_GIVEN_UP, _AN_EARLY_SPELL, _A_THREAT = 9, 2.5, 0.5
"""Each in multiples of what the tactician makes of it."""


class PartyOutlook(Outlook):
    @derived
    def ends(self) -> int:
        """The frail wait outside a room that may be an ambush."""
        world, ends = self.world, self.routes.ends if self.turn.steps else 0
        is_shy = ends and not world.combat and (self.frail or not self.me.hero)
        if is_shy and (aim := room_just_entered(self)):
            ends &= ~world.board.area(world.board.section_at[next(self.grid.squares(aim.squares))])
        return ends

    @property
    def is_hasty(self) -> bool:
        """Enemies who must come to it are better met together, and on guard."""
        bows = (e.figure.ranged for e in self.enemies if e.figure.ranged and not e.figure.stance)
        return self.world.quiet > 1 or not all(map(is_thrown, bows))

    def may(self, deed: Deed) -> bool:
        """A swayed monster comes back, so it is worth swaying only in the last fight."""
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
        return super().component * (1 if is_decisive(self.world) else _AN_EARLY_SPELL)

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
