"""How far the heroes are ahead, by which the outcomes of an action are compared."""

import math

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.combat.damage import is_healing
from rulekeeper.games.crawl.model.equipment import Boost
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.space.sight import unlit
from rulekeeper.games.crawl.tactics.attack_odds import FATE_WOUNDS, at_ease
from rulekeeper.games.crawl.tactics.fighters import Fighter, fighter
from rulekeeper.games.crawl.tactics.lasting import worth_held
from rulekeeper.games.crawl.tactics.own_effects import counts_to_win
from rulekeeper.memo import memo

_UNHURT = 0.65
"""The part of a figure's value that goes with its Wounds. The rest goes when it falls."""
_KNOCKED_OUT = 0.15
_COMPONENT, _POTION, _MAGIC, _GOLD, _IN_THE_DARK = 0.3, 0.4, 0.3, 0.001, 0.25
_SECTION, _COUNTER, _TURN = 0.05, 0.3, 0.01
_A_STEP_TO_WIN = 1.5


def fate_value(world: World, figure: Figure) -> float:
    """What one of its Fate points is worth."""
    return _weight(world, figure) * _UNHURT * FATE_WOUNDS / _stamina(figure)


def _stamina(figure: Figure) -> float:
    return max(1, figure.max_wounds + FATE_WOUNDS * figure.max_fate)


def _weight(world: World, figure: Figure) -> float:
    """Its value when fresh: it counts for more if it lasts longer."""
    return _fresh_weight(fighter(world.rules, figure))


@memo(2048)
def _fresh_weight(now: Fighter) -> float:
    plain = replace(at_ease(now.build), components=1)
    return fighter(now.rules, plain).value * math.sqrt(_stamina(plain) / 4)


def _condition(figure: Figure) -> float:
    """From 1 when fresh to 0 when dead."""
    wounds = figure.max_wounds if is_healing(figure) else figure.wounds
    if wounds <= 0:
        return _KNOCKED_OUT
    return 1 - _UNHURT + _UNHURT * (wounds + FATE_WOUNDS * figure.fate) / _stamina(figure)


def _supplies(figure: Figure) -> float:
    things = (*figure.items, figure.weapon)
    kit = sum(
        _POTION if item.heals else _MAGIC * bool(item.magic or item.unknown or item.abilities)
        for item in things
    )
    return kit + _COMPONENT * figure.components + _GOLD * figure.gold


@memo(512)
def _measures(rules: Rules, figure: Figure) -> tuple[float, float, float]:
    return _fresh_weight(fighter(rules, figure)), _condition(figure), _supplies(figure)


def _quest_left(world: World) -> float:
    """Where slaying the quarry wins, its guards matter only for as long as it lasts."""
    if any(goal.kind != "slay" for goal in world.quest.goals):
        return 1
    quarries = [f for f in (*world.figures, *world.fallen) if "quarry" in f.traits]
    return max((max(f.wounds, 0) / f.max_wounds for f in quarries), default=1)


def lead(world: World) -> float:
    """How far the heroes are ahead of where they began.

    A room's own monsters count only by the harm done to them. They were there all along, and to
    count them on sight would make it seem a loss to open their door.
    """
    ahead = _SECTION * len(world.board.sections) - _COUNTER * world.counters - _TURN * world.turn
    dark = unlit(world) if world.board.dark else ()
    quest_left = _quest_left(world)
    for figure in world.figures:
        weight, left, supplies = _measures(world.rules, figure)
        if figure.statuses or (figure.marks and figure.mark(Boost)):
            ahead += worth_held(world, figure) * (1 if figure.side == HEROES else -1)
        if figure.in_party:
            ahead += weight * (-left - 1 if figure.swayed else left - 1) + supplies
            ahead -= _IN_THE_DARK * (world.section_of(figure) in dark)
        else:
            left *= quest_left
            ahead += weight * ((figure.home >= 0) - (-left / 2 if figure.swayed else left))
            ahead -= _COMPONENT * figure.components * (figure.home < 0)
    for name, sign in counts_to_win(world.rules).items() if world.counts else ():
        ahead += _A_STEP_TO_WIN * sign * world.count(name)
    for figure in world.fallen:
        weight = _measures(world.rules, figure)[0]
        ahead += -weight if figure.in_party else weight * (figure.home >= 0)
    return ahead - sum(_weight(world, f) / 2 for f in world.departed if f.in_party)
