"""The commonest decisions of a fight, where a plain fighter at blows has one sensible answer.

The whole weighing would come to the same, at several times the cost.
"""

from itertools import repeat
from operator import attrgetter

from rulekeeper.engine.game import Advice
from rulekeeper.games.crawl.combat.berserk import is_berserk
from rulekeeper.games.crawl.combat.melee import Afraid
from rulekeeper.games.crawl.model.figures import Item
from rulekeeper.games.crawl.tactics import melee
from rulekeeper.games.crawl.tactics.fighters import Fighter, attack_worth
from rulekeeper.games.crawl.tactics.items import is_hurt
from rulekeeper.games.crawl.tactics.models import Model
from rulekeeper.games.crawl.tactics.outlook import BREAKING_AWAY, Outlook
from rulekeeper.games.crawl.tactics.own_effects import has_actions
from rulekeeper.games.crawl.turns.menu import EndTurn
from rulekeeper.memo import memo

_FIGHTER = attrgetter("fighter")


def ending(look: Outlook) -> Advice:
    return Advice(EndTurn(look.me.id), 0, f"{look.me.name} has nothing better to do.")


def routine_deed(look: Outlook) -> Advice | None:
    """None where there is more to weigh."""
    me, beside = look.me, look.model.beside
    if look.places or look.must_close or not _is_plain(look.fighter, me.items):
        return None
    at_hand = [enemy for enemy in look.enemies if enemy.body & beside]
    if not at_hand or ((me.in_party or me.ranged or me.light) and _is_wanted_elsewhere(look)):
        return None
    return _after_the_blow(look) if look.turn.acted else _blow(look, at_hand)


@memo(1024)
def _is_plain(me: Fighter, pack: tuple[Item, ...]) -> bool:
    """Whether it has a weapon, perhaps some cures, and nothing else to fight with."""
    figure = me.build
    has_more = figure.spells or figure.statuses or any(not item.heals for item in pack)
    is_a_fighter = me.strike_range and "captive" not in figure.traits
    return bool(is_a_fighter and not has_more and not has_actions(me.rules, figure, pack))


def _is_wanted_elsewhere(look: Outlook) -> bool:
    me = look.me
    if look.frail or (me.marks and me.mark(Afraid)):
        return True
    if look.turn.acted:
        return False
    may_rage = me.profession == "berserker" and not (look.turn.moved or is_berserk(me))
    may_heal = me.items and any(is_hurt(m.figure) for m in look.ours)
    return bool(may_rage or may_heal or (look.world.board.dark and "priest" in me.traits))


def _blow(look: Outlook, at_hand: list[Model]) -> Advice | None:
    me, mine, steps = look.me, look.fighter, look.turn.steps
    if (me.profession == "berserker" or me.items) and not me.in_party:
        return None
    strike = melee.strike(look, max(at_hand, key=look.prize) if at_hand[1:] else at_hand[0])
    is_long = me.weapon.long or (me.off_hand and me.off_hand.long)
    if steps or is_long:
        others = look.theirs if steps else look.near(look.theirs, 1)
        best = max(map(attack_worth, repeat(mine), map(_FIGHTER, others), repeat(0)))
        if best + melee.ZEAL - (0 if is_long else BREAKING_AWAY) > strike.score:
            return None
    return strike if strike.score > melee.ZEAL / 2 else None


def _after_the_blow(look: Outlook) -> Advice:
    look.to_beat = 0
    guard = next(melee.defenses(look), None) if look.me.hero else None
    room = next(melee.make_way(look), None) if look.turn.steps else None
    return room if room and room.score > (guard.score if guard else 0) else guard or ending(look)
