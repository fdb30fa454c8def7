"""What a rule's data says that it does, for judging spells, items and hazards without names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulekeeper.engine.dice import numbered
from rulekeeper.engine.odds import chances_of_totals
from rulekeeper.engine.own import Branch, Effect, Filter, OwnAction, OwnRule, Status, Trigger
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.model.equipment import Boost, belongings
from rulekeeper.games.crawl.model.figures import HEROES, MONSTERS, Figure, Item
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of, effects_in

_COUNT = re.compile(r"""(?<![.\w])count\(["']([\w-]+)["']\)\s*([<>=])""")
_A_TEST = 0.7
_WHEN_FRESH = 0.4
_MONSTER, _HENCHMAN = -0.6, 0.8
_ON_A_TABLE = {"wandering": -1.2, "ambush": -1.2, "treasure": 0.4, "magic": 0.5, "trap": -0.5}


class Likely(NamedTuple):
    chance: float
    effect: Effect
    among: Filter | None
    """The figures of the `each` that it stands in."""


def number(text: object, otherwise: int = 0) -> int:
    """An amount, if it is a plain number."""
    return int(str(text)) if str(text).removeprefix("-").isdigit() else otherwise


def _rows(effect: Effect) -> Iterator[tuple[float, tuple[Effect, ...]]]:
    count, sides = effect.get("roll").split("d")
    throws = chances_of_totals((numbered(int(sides)),) * int(count or 1))
    low, high = number(effect.get("at_least"), 0), number(effect.get("at_most"), 10**6)
    rows = effect.get("table") or (Branch(effect.get("then", ()), "", low, high),)
    left = 1.0
    for row in rows:
        chance = sum(p for faces, p in throws if row.low <= sum(faces) <= row.high)
        left -= chance
        yield chance, row.then
    yield left, effect.get("else", ())


def _within(effects: tuple[Effect, ...], chance: float, among: Filter | None) -> Iterator[Likely]:
    for effect in effects:
        yield Likely(chance, effect, among)
        ways = [(1.0, effect.get(key, ())) for key in ("then", "blast", "instead")]
        if effect.verb == "roll":
            ways = list(_rows(effect))
        elif effect.verb == "test":
            ways = [(_A_TEST, effect.get("then", ())), (1 - _A_TEST, effect.get("else", ()))]
        for share, inner in ways:
            yield from _within(inner, chance * share, effect.get("each", among))


@memo(512)
def likely(action: OwnAction) -> tuple[Likely, ...]:
    """Each of its effects, with a rough chance. Conditions are taken to hold."""
    return tuple(_within(action.then, 1, None))


@memo(1024)
def doing(action: OwnAction, *verbs: str) -> list[Likely]:
    return [each for each in likely(action) if each.effect.verb in verbs]


@memo(512)
def damage_dice(action: OwnAction) -> int:
    """On average, a Wound counting as two."""
    harms = doing(action, "damage", "wound")
    return round(sum(p * number(e.get(e.verb)) * (1 + (e.verb == "wound")) for p, e, _ in harms))


def lasting_change(rule: OwnRule, effect: Effect) -> Status | Boost | None:
    """What an effect leaves on a figure, if anything."""
    if effect.verb == "boost":
        return Boost(rule.title, effect.get("boost"), number(effect.get("by")))
    if effect.verb == "give":
        return Status(effect.get("give"), number(effect.get("turns")), effect.get("until", ""))
    return None


@memo(64)
def counts_to_win(rules: Rules) -> dict[str, int]:
    """The table's counts that a scenario's own goals turn on: 1 if more helps the heroes, or -1."""
    found = {}
    for rule in rules.own:
        parts: tuple[Trigger | OwnAction, ...] = (*rule.triggers, *rule.actions)
        for part in parts:
            effects = list(effects_in(part.then))
            conditions = " ".join([part.condition, *(effect.condition for effect in effects)])
            for effect in effects:
                if effect.verb in ("win", "lose") and effect.get(effect.verb) in (HEROES, MONSTERS):
                    sign = (
                        1 if (effect.verb == "win") == (effect.get(effect.verb) == HEROES) else -1
                    )
                    for name, comparison in _COUNT.findall(conditions):
                        found[name] = -sign if comparison == "<" else sign
    return found


@memo(64)
def is_amended(rules: Rules) -> bool:
    """Whether a user has added rules, as data or in Python."""
    return bool(rules.own) or rules.has_plugins


@memo(1024)
def has_actions(rules: Rules, figure: Figure, pack: tuple[Item, ...]) -> bool:
    """Whether a rule might give it an action of its own, wherever it stands."""
    if is_amended(rules):
        return True
    names = [*figure.abilities, *figure.traits, figure.race, *(s.id for s in figure.statuses)]
    names += (name for item in (*belongings(figure), *pack) for name in item.abilities)
    return any(rule.actions for rule in filter(None, map(book_of(rules).rules.get, names)))


@memo(512)
def is_used_up(status: OwnRule) -> bool:
    """Whether it takes itself away once it has acted."""
    effects = effects_in(effect for trigger in status.triggers for effect in trigger.then)
    return any(effect.get("take") == status.id for effect in effects)


def unseen_worth(action: OwnAction, is_fresh: bool) -> float:
    """To the heroes, of what odds cannot show them: what comes from behind the GM's screen.

    A fight costs a fresh party less.
    """
    worth = 0.0
    for chance, effect, _ in doing(action, "spawn", "roll_on"):
        if effect.verb == "roll_on":
            each = _ON_A_TABLE[effect.get("roll_on")]
        else:
            each = _HENCHMAN if effect.get("friendly") else _MONSTER
        worth += chance * each * (_WHEN_FRESH if is_fresh and each < 0 else 1)
    return worth
