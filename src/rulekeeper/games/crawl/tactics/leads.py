"""Measures of how a side stands, which the estimate of its chance to win weighs.

A band's might is the Wounds that it deals in a turn, times the blows that it can stand. Fights
come one after another, so their mights add up. Only ratios of mights count.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.combat.damage import is_healing
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.secrets import Secrets
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.tactics.attack_odds import FATE_WOUNDS, bout
from rulekeeper.games.crawl.tactics.fighters import YARDSTICKS, fighter, mean
from rulekeeper.memo import memo

_NOTHING = dict.fromkeys(("last_fight", "last_company", "last_move", "on_the_way", "might"), 0.0)
_A_POTION, _A_COMPONENT = 0.4, 0.15
"""The first as a share of the drinker's Wounds, and the second in Wounds dealt a turn."""
_ANY_BLOW = 0.3
"""Wounds that armor does not stop, and that even the feeblest deal."""
_OFF_THE_WAY = 0.6
"""The share of the other rooms' monsters that a party meets before the last fight."""
_A_FAIR_DUNGEON, _DOUBT = 1.9, 1.5
"""The might that awaits a party with an even chance, as a multiple of its own; and the factor by
which a count of that may be out."""
_BY_NUMBERS = 0.15
"""The power of the number of figures by which a lead is surer."""
_WIDEST, _FEW_TURNS = 4.0, 10


class _Might(NamedTuple):
    deals: float
    stands: float
    fresh_deals: float
    fresh_stands: float


@memo(1024)
def _might(rules: Rules, figure: Figure) -> _Might:
    me = fighter(rules, figure)
    takes = _ANY_BLOW + mean(bout(me.rules, YARDSTICKS[figure.side], me.build).wounds)
    deals = _ANY_BLOW + max(me.punch, me.marksmanship)
    wounds = figure.max_wounds if is_healing(figure) else max(0, figure.wounds)
    potions = _A_POTION * figure.max_wounds * sum(item.heals for item in figure.items)
    stands = (wounds + FATE_WOUNDS * figure.fate + potions) / takes
    fresh = (figure.max_wounds + FATE_WOUNDS * figure.max_fate) / takes
    if wounds <= 0:
        return _Might(0, 0, deals, fresh)
    return _Might(deals + _A_COMPONENT * me.spells, stands, deals, fresh)


def _band(rules: Rules, figures: Iterable[Figure]) -> _Might:
    mights = [_might(rules, figure) for figure in figures]
    return _Might(*map(sum, zip(*mights, strict=True))) if mights else _Might(0, 0, 0, 0)


@memo(64)
def _lost(rules: Rules, fallen: tuple[Figure, ...]) -> _Might:
    return _band(rules, (replace(figure, wounds=1) for figure in fallen if figure.in_party))


@memo(64)
def _waiting(rules: Rules, secrets: Secrets) -> tuple[float, float]:
    """The might of the monsters yet to come out: those that the goal names, and the rest."""
    found = {True: 0.0, False: 0.0}
    for section, room in zip(secrets.plan.sections, secrets.rooms, strict=True):
        band = _band(rules, room.waiting)
        is_sought = section.quest or any("quarry" in monster.traits for monster in room.waiting)
        found[is_sought] += band.deals * band.stands
    return found[True], found[False]


def _is_the_last_fight(world: World, foes: list[Figure]) -> bool:
    """As far as the heroes can tell."""
    board, kinds = world.board, {goal.kind for goal in world.quest.goals} - {"leave"}
    if world.quest.only_leaving:
        return True
    if kinds == {"slay"} and any("quarry" in foe.traits for foe in foes):
        return True
    if (
        kinds == {"clear"}
        and board.quest_rooms
        and all(n in world.explored.met for n in board.quest_rooms)
    ):
        return True
    is_all_seen = not board.ways_on and all(world.explored.trodden) and not world.level
    return bool(foes) and is_all_seen


def _ratio(ours: float, theirs: float) -> float:
    return max(-_WIDEST, min(_WIDEST, math.log((ours + 1e-6) / (theirs + 1e-6))))


def leads(world: World, side: str) -> dict[str, float]:
    """Each is the heroes' lead, or its opposite. The last fight's are all 0 when it is even."""
    rules, sign, found = world.rules, 1 if side == HEROES else -1, _NOTHING.copy()
    heroes = [figure for figure in world.figures if figure.side == HEROES]
    foes = [figure for figure in world.figures if figure.side != HEROES]
    party, enemy = _band(rules, heroes), _band(rules, foes)
    ours, theirs = party.deals * party.stands, enemy.deals * enemy.stands
    # Time that runs out is a draw, and so counts against either side.
    hurry = math.log(min(1, max(1, world.quest.turn_limit - world.turn) / _FEW_TURNS))
    if _is_the_last_fight(world, foes):
        surer = (max(2, len(world.figures)) / 2) ** _BY_NUMBERS
        found["last_fight"] = sign * surer * _ratio(ours, theirs) + hurry
        found["last_company"] = sign * math.log(max(1, len(world.heroes())))
        found["last_move"] = sign * _to_move(world, len(heroes), len(foes))
        return found
    lost = _lost(rules, world.fallen)
    fresh = (party.fresh_deals + lost.fresh_deals) * (party.fresh_stands + lost.fresh_stands)
    least, most = (might / _A_FAIR_DUNGEON for might in _awaiting(world, side, theirs))
    # The dungeon is taken to be a fair match for the party as it set out, unless it plainly is not.
    awaits = min(max(fresh, least / _DOUBT), most * _DOUBT)
    found["on_the_way"], found["might"] = sign, sign * _ratio(ours, awaits) + hurry
    return found


def _awaiting(world: World, side: str, on_the_table: float) -> tuple[float, float]:
    """The least and the most might that the heroes have yet to overcome, as a side knows it."""
    if side == HEROES or not world.secrets.rooms:
        return on_the_table, math.inf
    sought, others = _waiting(world.rules, world.secrets)
    known = on_the_table + sought + _OFF_THE_WAY * others
    # With none of those sought in waiting, they are elsewhere, or on their way to the table.
    return known, known if sought and not world.levels else math.inf


def _to_move(world: World, heroes: int, foes: int) -> float:
    """From 1, when all the party is yet to act, to -1 when all the monsters are."""
    left = (len(world.queue) + bool(world.acting and not world.acting.acted)) * world.combat
    if world.phase == HEROES:
        return 2 * min(1, left / max(1, heroes)) - 1
    return 1 - 2 * min(1, left / max(1, foes))
