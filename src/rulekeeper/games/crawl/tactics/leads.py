"""Measures of how a side stands, which the estimate of its chance to win weighs.

A band's might is the Wounds that it deals in a turn, times the blows that it can stand, over the
root of its number: not all of a crowd can fight at once. Fights come one after another, so their
mights add up.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.combat.damage import is_healing
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.secrets import Secrets
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.tactics.attack_odds import FATE_WOUNDS, bout, volley
from rulekeeper.games.crawl.tactics.fighters import USUAL_RANGE, YARDSTICKS, fighter, mean
from rulekeeper.games.crawl.turns.actions import as_if_up, more_deeds
from rulekeeper.memo import memo

_IN_THE_LAST_FIGHT = (
    *("last_might", "last_company", "last_guards", "last_move", "last_surprise"),
    *("last_counters", "last_spells", "last_fate", "frail_quarry", "quarry_guards"),
)
_ON_THE_WAY = (
    *("on_the_way", "freshness", "guards", "fate", "counters", "slaying", "fight_at_hand"),
    *("random", "random_might", "known", "known_might", "known_spells", "known_counters"),
)
_NOTHING = dict.fromkeys((*_IN_THE_LAST_FIGHT, *_ON_THE_WAY), 0.0)
_VETERANS = {side: replace(foe, ws=8, strength=7, toughness=8) for side, foe in YARDSTICKS.items()}
"""What each side is measured against. Quests are decided between the best of both."""
_A_POTION, _A_COMPONENT = 0.4, 0.15
"""The first as a share of the drinker's Wounds, and the second in Wounds dealt a turn."""
_ANY_BLOW = 0.1
"""Wounds that armor does not stop, and that even the feeblest deal."""
_OFF_THE_WAY = 0.8
"""The share of the other rooms' monsters that a party meets before the last fight."""
_A_USUAL_PARTY = 130
_WIDEST, _FEW_TURNS = 4.0, 10
_MOST_COUNTERS, _MOST_FATE, _MOST_SPELLS, _MOST_AT_HAND = 4, 10, 6, 3
"""Past these, more of each tells little."""


class _Band(NamedTuple):
    deals: float = 0
    stands: float = 0
    fresh_deals: float = 0
    fresh_stands: float = 0
    number: int = 0
    """Of those that stand."""
    fate: int = 0
    spells: int = 0

    @property
    def might(self) -> float:
        return self.deals * self.stands / math.sqrt(max(1, self.number))


@memo(1024)
def _blows(rules: Rules, build: Figure) -> tuple[float, float]:
    """The Wounds that it deals in a turn, and that it takes."""
    foe, bow = _VETERANS[build.side], build.ranged
    shot = mean(volley(rules, build, bow, foe, USUAL_RANGE)) if bow else 0
    deals, takes = (mean(bout(rules, *pair).wounds) for pair in ((build, foe), (foe, build)))
    return _ANY_BLOW + max(deals, shot), _ANY_BLOW + takes


@memo(1024)
def _alone(rules: Rules, figure: Figure) -> _Band:
    me = fighter(rules, figure)
    deals, takes = _blows(me.rules, me.build)
    wounds = figure.max_wounds if is_healing(figure) else figure.wounds
    fresh = (figure.max_wounds + FATE_WOUNDS * figure.max_fate) / takes
    if wounds <= 0:
        return _Band(0, 0, deals, fresh)
    potions = _A_POTION * figure.max_wounds * sum(item.heals for item in figure.items)
    stands = (wounds + FATE_WOUNDS * figure.fate + potions) / takes
    spells = figure.components if figure.spells else 0
    return _Band(deals + _A_COMPONENT * me.spells, stands, deals, fresh, 1, figure.fate, spells)


def _band(rules: Rules, figures: Iterable[Figure]) -> _Band:
    return _Band(*map(sum, zip(*[_alone(rules, figure) for figure in figures], strict=True)))


@memo(64)
def _lost(rules: Rules, fallen: tuple[Figure, ...]) -> _Band:
    return _band(rules, (replace(figure, wounds=1) for figure in fallen if figure.in_party))


@memo(64)
def _waiting(rules: Rules, secrets: Secrets) -> tuple[float, float, int]:
    """The might of the monsters yet to come out that the goal names, and that of the rest; and
    the components of the first."""
    sought, others, spells = 0.0, 0.0, 0
    for section, room in zip(secrets.plan.sections, secrets.rooms, strict=True):
        band = _band(rules, room.waiting)
        if section.quest or any("quarry" in monster.traits for monster in room.waiting):
            sought, spells = sought + band.might, spells + band.spells
        else:
            others += band.might
    return sought, others, spells


@memo(64)
def _may_guard(rules: Rules) -> bool:
    """Whether a hero can parry blows by these rules."""
    ring = fighter(rules, Figure("", "", HEROES, hero=True)).alone
    hero = ring.figures[0]
    return any(deed.purpose == "guards" for deed in more_deeds(as_if_up(ring, hero), hero))


def _goals(world: World) -> set[str]:
    return {goal.kind for goal in world.quest.goals} - {"leave"}


def _is_the_last_fight(world: World, foes: list[Figure]) -> bool:
    """As far as the heroes can tell."""
    board, kinds = world.board, _goals(world)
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
    """Each is the heroes' lead, or its opposite. The last fight's are all 0 in an even duel."""
    party = _band(world.rules, [figure for figure in world.figures if figure.side == HEROES])
    foes = [figure for figure in world.figures if figure.side != HEROES]
    enemy = _band(world.rules, foes)
    if _is_the_last_fight(world, foes):
        chief, found = "last_might", _in_the_last_fight(world, party, enemy, foes)
    else:
        chief, found = "freshness", _on_the_way(world, side, party, enemy)
    if side != HEROES:
        found = {name: -lead for name, lead in found.items()}
    # Time that runs out is a draw, and so counts against either side.
    found[chief] += math.log(min(1, max(1, world.quest.turn_limit - world.turn) / _FEW_TURNS))
    return _NOTHING | found


def _in_the_last_fight(
    world: World, party: _Band, enemy: _Band, foes: Sequence[Figure]
) -> dict[str, float]:
    company = math.log(max(1, len(world.heroes())))
    found = {
        "last_might": _ratio(party.might, enemy.might),
        "last_company": company,
        "last_guards": company * _may_guard(world.rules),
        "last_move": _to_move(world, party.number, enemy.number),
        "last_surprise": world.surprised,
        "last_counters": min(world.counters, _MOST_COUNTERS),
        "last_spells": min(party.spells, _MOST_SPELLS) - min(enemy.spells, _MOST_SPELLS),
        "last_fate": min(party.fate, _MOST_FATE) - min(enemy.fate, _MOST_FATE),
    }
    quarry = _band(world.rules, [foe for foe in foes if "quarry" in foe.traits])
    if quarry.number and _goals(world) == {"slay"}:
        found["frail_quarry"] = _ratio(enemy.stands / enemy.number, quarry.stands / quarry.number)
        found["quarry_guards"] = math.log(enemy.number / quarry.number)
    return found


def _on_the_way(world: World, side: str, party: _Band, enemy: _Band) -> dict[str, float]:
    """What is unseen is taken to be a fair match for the party as it set out, unless the GM knows
    better, or it will come from the tables."""
    lost, is_random = _lost(world.rules, world.fallen), world.quest.random
    fresh = (party.fresh_deals + lost.fresh_deals) * (party.fresh_stands + lost.fresh_stands)
    found = {
        "on_the_way": 1,
        "freshness": _ratio(party.deals * party.stands, fresh),
        "guards": _may_guard(world.rules),
        "fate": min(party.fate, _MOST_FATE),
        "counters": min(world.counters, _MOST_COUNTERS),
        "slaying": _goals(world) == {"slay"},
        "random": is_random,
        "random_might": is_random * _ratio(fresh, _A_USUAL_PARTY),
    }
    knows = side != HEROES and world.secrets.rooms and not world.levels
    sought, others, spells = _waiting(world.rules, world.secrets) if knows else (0, 0, 0)
    # With none of those sought in waiting, they are elsewhere, or on their way to the table.
    if sought:
        found["known"], found["known_spells"] = 1, min(spells, _MOST_SPELLS)
        found["known_might"] = _ratio(party.might, enemy.might + sought + _OFF_THE_WAY * others)
        found["known_counters"] = sum(
            kind in ("ambush", "character") for kind in world.secrets.hand
        )
    else:
        found["fight_at_hand"] = min(enemy.might / (party.might + 1e-6), _MOST_AT_HAND)
    return found


def _to_move(world: World, heroes: int, foes: int) -> float:
    """From 1, when all the party is yet to act, to -1 when all the monsters are."""
    left = (len(world.queue) + bool(world.acting and not world.acting.acted)) * world.combat
    if world.phase == HEROES:
        return 2 * min(1, left / max(1, heroes)) - 1
    return 1 - 2 * min(1, left / max(1, foes))
