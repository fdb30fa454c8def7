"""Measures of how a side stands, which the estimate of its chance to win weighs.

A band's might is the Wounds that it deals in a turn, times the blows that it can stand, over the
root of its number: not all of a crowd can fight at once. Fights come one after another, so their
mights add up.
"""

import math
from collections.abc import Sequence

from msgspec import Struct

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import State
from rulekeeper.games.crawl.combat.damage import is_healing
from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.secrets import Room
from rulekeeper.games.crawl.model.world import Quest, World
from rulekeeper.games.crawl.tactics.attack_odds import bout, volley
from rulekeeper.games.crawl.tactics.fighters import USUAL_RANGE, YARDSTICKS, fighter, mean
from rulekeeper.games.crawl.turns.actions import as_if_up, more_deeds
from rulekeeper.memo import memo

_VETERANS = {side: replace(foe, ws=8, strength=7, toughness=8) for side, foe in YARDSTICKS.items()}
"""What each side is measured against. Quests are decided between the best of both."""
_A_POTION, _A_FATE_POINT, _A_COMPONENT = 0.25, 1.6, 0.15
"""In turn: a share of the drinker's Wounds, Wounds, and Wounds dealt a turn."""
_ANY_BLOW, _ANY_HURT = 0.1, 0.06
"""Wounds that even the feeblest deal, and that no armor stops."""
_BULK = 0.7
"""The power of its Wounds by which a figure lasts: the big draw the hardest blows."""
_A_USUAL_PARTY, _A_USUAL_HERO = 130, 8
"""Might, and the blows that he can stand."""
_WIDEST, _FEW_TURNS = 4.0, 10
_MOST_COUNTERS, _MOST_FATE, _MOST_SPELLS, _MOST_AT_HAND = 4, 10, 6, 3
"""Past these, more of each tells little."""


class _Band(Struct, frozen=True, gc=False):
    deals: float = 0
    stands: float = 0
    fresh_deals: float = 0
    fresh_stands: float = 0
    number: int = 0
    """Of those that stand."""
    fate: int = 0
    spells: int = 0
    might: float = 0


_NOBODY = _Band()


@memo(1024)
def _blows(rules: Rules, build: Figure) -> tuple[float, float]:
    """The Wounds that it deals in a turn, and that it takes."""
    foe, bow = _VETERANS[build.side], build.ranged
    shot = mean(volley(rules, build, bow, foe, USUAL_RANGE)) if bow else 0
    deals, takes = (mean(bout(rules, *pair).wounds) for pair in ((build, foe), (foe, build)))
    return _ANY_BLOW + max(deals, shot), _ANY_HURT + takes


@memo(1024)
def _alone(rules: Rules, figure: Figure) -> _Band:
    me = fighter(rules, figure)
    deals, takes = _blows(me.rules, me.build)
    wounds = figure.max_wounds if is_healing(figure) else figure.wounds
    fresh = (figure.max_wounds**_BULK + _A_FATE_POINT * figure.max_fate) / takes
    if wounds <= 0:
        return _Band(0, 0, deals, fresh)
    spare = _A_FATE_POINT * figure.fate
    for item in figure.items:
        if item.heals:
            spare += _A_POTION * figure.max_wounds
    stands, spells = (wounds**_BULK + spare) / takes, figure.components if figure.spells else 0
    return _Band(deals + _A_COMPONENT * me.spells, stands, deals, fresh, 1, figure.fate, spells)


def _band(rules: Rules, figures: Sequence[Figure]) -> _Band:
    if not figures:
        return _NOBODY
    deals = stands = fresh_deals = fresh_stands = 0.0
    number = fate = spells = 0
    for figure in figures:
        one = _alone(rules, figure)
        deals += one.deals
        stands += one.stands
        fresh_deals += one.fresh_deals
        fresh_stands += one.fresh_stands
        number += one.number
        fate += one.fate
        spells += one.spells
    might = deals * stands / math.sqrt(number or 1)
    return _Band(deals, stands, fresh_deals, fresh_stands, number, fate, spells, might)


@memo(64)
def _lost(rules: Rules, fallen: tuple[Figure, ...]) -> _Band:
    return _band(rules, [replace(figure, wounds=1) for figure in fallen if figure.in_party])


@memo(256)
def _in_room(rules: Rules, room: Room) -> tuple[float, int, bool]:
    """The might and components of its monsters, and whether the quarry is among them."""
    band = _band(rules, room.waiting)
    return band.might, band.spells, any("quarry" in monster.traits for monster in room.waiting)


@memo(64)
def _waiting(rules: Rules, plan: Board, rooms: tuple[Room, ...]) -> tuple[float, int] | None:
    """The might of all the monsters yet to come out, and the components of those that the goal
    names. With none of those, they are elsewhere or on the table."""
    total, sought = 0.0, []
    for section, room in zip(plan.sections, rooms, strict=True):
        if room.monsters or room.posted:
            might, spells, has_quarry = _in_room(rules, room)
            total += might
            if section.quest or has_quarry:
                sought.append(spells)
    return (total, sum(sought)) if sought else None


@memo(64)
def _may_guard(rules: Rules) -> bool:
    """Whether a hero can parry blows by these rules."""
    ring = fighter(rules, Figure("", "", HEROES, hero=True)).alone
    hero = ring.figures[0]
    return any(deed.purpose == "guards" for deed in more_deeds(as_if_up(ring, hero), hero))


@memo(64)
def _only_goal(quest: Quest) -> str:
    """The kind that all are of, leaving aside."""
    kinds = {goal.kind for goal in quest.goals} - {"leave"}
    return kinds.pop() if len(kinds) == 1 else ""


def _is_the_last_fight(world: World, foes: list[Figure]) -> bool:
    """As far as the heroes can tell."""
    if world.quest.only_leaving or not foes:
        return world.quest.only_leaving
    board, goal = world.board, _only_goal(world.quest)
    if goal == "slay" and any("quarry" in foe.traits for foe in foes):
        return True
    if goal == "clear" and board.quest_rooms and set(board.quest_rooms) <= set(world.explored.met):
        return True
    return all(world.explored.trodden) and not board.ways_on and not world.level


def _ratio(ours: float, theirs: float) -> float:
    lead = math.log((ours + 1e-6) / (theirs + 1e-6))
    return lead if abs(lead) < _WIDEST else math.copysign(_WIDEST, lead)


def leads(state: State[World], side: str) -> dict[str, float]:
    """Each is the heroes' lead, as a side knows it. The last fight's are all 0 in an even duel."""
    world = state.world
    party = _band(world.rules, [figure for figure in world.figures if figure.side == HEROES])
    foes = [figure for figure in world.figures if figure.side != HEROES]
    # While surprise is settled, the monsters are neither in their room nor on the table.
    if arrival := getattr(state.waiting, "arrival", None):
        foes += arrival.monsters
    enemy = _band(world.rules, foes)
    if _is_the_last_fight(world, foes):
        chief, found = "last_might", _in_the_last_fight(world, party, enemy, foes)
    else:
        chief, found = "freshness", _on_the_way(world, side, party, enemy)
    # Time that runs out is a draw, and so counts against either side.
    if (turns := world.quest.turn_limit - world.turn) < _FEW_TURNS:
        found[chief] += math.log(max(1, turns) / _FEW_TURNS) * (1 if side == HEROES else -1)
    return found


def _in_the_last_fight(
    world: World, party: _Band, enemy: _Band, foes: Sequence[Figure]
) -> dict[str, float]:
    company, might = math.log(party.number or 1), _ratio(party.might, enemy.might)
    found = {
        "last_might": might,
        # Fate evens out the dice, so that the stronger side wins more surely.
        "last_might_with_fate": might * math.log(1 + min(party.fate, _MOST_FATE)),
        "last_company": company,
        "last_guards": company * _may_guard(world.rules),
        "last_move": _to_move(world, party.number, enemy.number),
        "last_surprise": world.surprised,
        "last_counters": min(world.counters, _MOST_COUNTERS),
        "last_spells": min(party.spells, _MOST_SPELLS) - min(enemy.spells, _MOST_SPELLS),
        "last_fate": min(party.fate, _MOST_FATE) - min(enemy.fate, _MOST_FATE),
    }
    if _only_goal(world.quest) != "slay":
        return found
    quarry = _band(world.rules, [foe for foe in foes if "quarry" in foe.traits])
    if quarry.number:
        found["frail_quarry"] = _ratio(enemy.stands / enemy.number, quarry.stands / quarry.number)
        found["quarry_guards"] = math.log(enemy.number / quarry.number)
    return found


def _on_the_way(world: World, side: str, party: _Band, enemy: _Band) -> dict[str, float]:
    """What is unseen is taken to be a fair match for the party as it set out, unless the GM knows
    better, or it will come from the tables."""
    lost = _lost(world.rules, world.fallen)
    fresh = (party.fresh_deals + lost.fresh_deals) * (party.fresh_stands + lost.fresh_stands)
    found = {
        "on_the_way": 1,
        "freshness": _ratio(party.deals * party.stands, fresh),
        "sturdiness": _ratio(party.stands + 1, _A_USUAL_HERO * party.number + 1),
        "guards": _may_guard(world.rules),
        "fate": min(party.fate, _MOST_FATE),
        "counters": min(world.counters, _MOST_COUNTERS),
        "fights": math.log(1 + len(world.explored.met)),
    }
    if world.quest.random:
        found["random"], found["random_might"] = 1, _ratio(fresh, _A_USUAL_PARTY)
    secrets, knows = world.secrets, side != HEROES and not world.levels
    if knows and (waiting := _waiting(world.rules, secrets.plan, secrets.rooms)):
        found["known"], found["known_spells"] = 1, min(waiting[1], _MOST_SPELLS)
        found["known_might"] = _ratio(party.might, enemy.might + waiting[0])
        found["known_counters"] = secrets.hand.count("ambush") + secrets.hand.count("character")
        # Each section to come may bring traps and wandering monsters.
        found["known_way"] = math.log(1 + max(0, len(secrets.rooms) - len(secrets.laid)))
    elif enemy.number:
        found["fight_at_hand"] = min(enemy.might / (party.might + 1e-6), _MOST_AT_HAND)
    return found


def _to_move(world: World, heroes: int, foes: int) -> float:
    """From 1, when all the party is yet to act, to -1 when all the monsters are."""
    left = (len(world.queue) + bool(world.acting and not world.acting.acted)) * world.combat
    if world.phase == HEROES:
        return 2 * min(1, left / max(1, heroes)) - 1
    return 1 - 2 * min(1, left / max(1, foes))
