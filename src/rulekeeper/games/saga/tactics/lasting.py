"""What statuses and places are worth to a figure, by what they change in the fights to come.

Each is weighed for one round against the nearest enemy, from the rule's own terms and triggers.
"""

import math
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.estimates import ROUGHLY
from rulekeeper.engine.moments import Pending
from rulekeeper.engine.odds import TooMuchWorkError, odds
from rulekeeper.engine.own import Effect, Status
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Play
from rulekeeper.files.forms import plain_word
from rulekeeper.games.saga.combat.attacks import weapons
from rulekeeper.games.saga.combat.modifiers import Blow
from rulekeeper.games.saga.model.board import Board
from rulekeeper.games.saga.model.dice import Pool
from rulekeeper.games.saga.model.figures import HEROES, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.values import (
    USUAL_GEMS,
    likely_loss,
    material,
    rounds_left,
    target_of,
)
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import Context, book_of, effects_in
from rulekeeper.own_rules.steps import Fire, fire

_HORIZON = 3
"""The most rounds that are looked ahead."""
_BLOWS = 0.7
"""How many attacks a figure makes in a round of fighting, and how many it takes."""
_SKILL, _SPARED = 0.5, 0.8
_NUMBERS = {
    **dict.fromkeys(("rerolls", "movement", "recovery", "spell-discount"), 0.45),
    **dict.fromkeys(("exertion", "hindrance", "manipulation"), 0.2),
    **dict.fromkeys(("melee-limit", "ranged-limit", "move-limit", "move-hindrance"), 0.1),
}
_REFUSALS = {
    **dict.fromkeys(("moving", "casting", "blocking"), 1.0),
    **dict.fromkeys(("guarding", "rerolling", "manipulating"), 0.4),
}
_EACH_ROUND = {
    **dict.fromkeys(("round-starts", "round-ends", "turn-starts", "turn-ends"), 1.0),
    **dict.fromkeys(("is-activated", "has-acted", "moves"), 0.8),
    "phase-ends": 2.0,
}
_WHEN_STRIKING = {"attacks": _BLOWS, "hits": 0.5, "wounds": 0.5, "misses": 0.2, "kills": 0.2}
_WHEN_STRUCK = {"is-attacked": _BLOWS, "is-hit": 0.4, "is-wounded": 0.4, "survives": 0.5}
"""How often in a round each moment comes."""
_IF_PREVENTED = {"attacks": -_SPARED, "is-attacked": _SPARED}
_STOPPED = "tactics/prevented"


class _AboutToStrike(Pending[World]):
    """Stands under the triggers that are weighed, for those that may prevent an attack."""

    def run(self, play: Play[World]) -> None:
        if self.prevented:
            play.world = play.world.counted(_STOPPED, 1)


def _usual_blows(world: World, figure: Figure, target: Figure) -> Iterator[tuple[Blow, Pool]]:
    sheet = figure.profile
    for kind, die, dice in (
        ("melee", sheet.melee_die, sheet.melee_dice),
        ("ranged", sheet.ranged_die, sheet.ranged_dice),
    ):
        blow = Blow(figure.id, target.id, kind, dice=dice)  # type: ignore[arg-type]
        if not figure.is_hero:
            yield from [(blow, dice)] if dice else []
        elif (held := weapons(world, figure, blow.ranged)) or not blow.ranged:
            dice = getattr(held[0], kind) if held else ()
            source = held[0].name if held else ""
            blow = replace(blow, dice=dice, gems=USUAL_GEMS, source=source)
            yield blow, dice + (die,) * USUAL_GEMS


class _Weighing:
    """Of some rules, for a figure that may only be supposed to have them or to stand there."""

    def __init__(self, world: World, figure: Figure, rules: Collection[str], deep: bool) -> None:
        self._world, self._figure, self._rules, self._deep = world, figure, rules, deep
        self._book = book_of(world.rules)
        enemies = world.enemies(figure)
        self.foe = min(enemies, key=lambda enemy: math.dist(enemy.at, figure.at), default=None)

    def _number(self, word: str, *ends: Any) -> int:
        terms = self._book.terms(self._world, word, self._figure, *ends)
        return sum(int(term.value or 0) for term in terms if term.rule in self._rules)

    def _dice(self, word: str, *ends: Any) -> Pool:
        added = self._book.added_words(self._world, word, self._figure, *ends)
        return tuple(die for pool, why in added if why.rule in self._rules for die in pool)

    def _refuses(self, word: str, *ends: Any) -> bool:
        found = self._book.objections(self._world, word, self._figure, *ends)
        return any(why.rule in self._rules for why in found)

    def in_a_fight(self) -> float:
        """What it deals more and takes less in a round, by the blow that each would choose."""
        world, figure, foe, plot = self._world, self._figure, self.foe, self._world.plot
        if foe is None:
            return 0
        own, other = target_of(plot, figure), target_of(plot, foe)
        dealt, taken, gain = [(0.0, 0.0)], [(0.0, 0.0)], 0.0
        for blow, pool in _usual_blows(world, figure, foe):
            bonus = self._number("attack", foe, blow) + self._number("pierce", foe, blow)
            harm = likely_loss(other, pool + self._dice("attack-dice", foe, blow), bonus)
            harm *= not self._refuses("attacking", foe, blow)
            dealt.append((likely_loss(other, pool), harm))
        for blow, pool in _usual_blows(world, foe, figure):
            bonus, dice = -self._number("defense", foe, blow), self._dice("defense-dice", foe, blow)
            harm = likely_loss(own, pool, bonus, dice)
            harm *= not self._refuses("being-attacked", foe, blow)
            taken.append((likely_loss(own, pool), harm))
        for sign, harms, moments, (by, at) in (
            (1, dealt, _WHEN_STRIKING, (figure, foe)),
            (-1, taken, _WHEN_STRUCK, (foe, figure)),
        ):
            before, after = map(max, zip(*harms, strict=True))
            gain += sign * _BLOWS * (after - before)
            for blow, _ in [*_usual_blows(world, by, at)][:1]:
                gain += sum(n * self.at(word, foe, blow, amount=1) for word, n in moments.items())
        return gain + _SPARED * (self._prevents("would-be-wounded") - self._prevents("would-wound"))

    def _prevents(self, word: str) -> bool:
        return any(
            effect.verb == "prevent"
            for entry, _ in self._book.concerning(self._world, word, self._figure)
            if entry.rule.id in self._rules
            for effect in effects_in(entry.part.then)
        )

    def in_any_round(self) -> float:
        gain = sum(each * self._number(word) for word, each in _NUMBERS.items())
        gain -= sum(each * self._refuses(word) for word, each in _REFUSALS.items())
        gain += sum(often * self.at(word, amount=1) for word, often in _EACH_ROUND.items())
        had = self._book.carried(self._world, self._figure)
        lent = {
            skill for rule in had if rule in self._rules for skill in self._book.rules[rule].grants
        }
        return gain + _SKILL * len(lent - {*self._figure.profile.skills})

    def at(self, moment: str, *ends: Any, **facts: Any) -> float:
        """What their triggers bring its side at a moment, by the odds."""
        if moment not in self._book.words:
            return 0
        world = self._world.with_figures(self._figure)
        steps = [
            step
            for step in fire(self._book, world, moment, self._figure, *ends, **facts)
            if isinstance(step, Fire) and step.scope.rule in self._rules
        ]
        if not steps:
            return 0
        try:
            found = odds(world, *steps, _AboutToStrike(), assume=ROUGHLY)
        except TooMuchWorkError:
            return 0
        gain = found.mean(lambda after: material(after) + self._given(world, after))
        gain = (gain - material(world)) * (1 if self._figure.side == HEROES else -1)
        return gain + _IF_PREVENTED.get(moment, 0) * found.chance(lambda w: bool(w.count(_STOPPED)))

    def _given(self, before: World, after: World) -> float:
        """To the heroes, the statuses that came of it, but none that these give in turn."""
        return sum(
            status_worth(after, figure, status, deep=False) * (1 if figure.side == HEROES else -1)
            for figure in (after.living if self._deep else ())
            for status in figure.statuses
            if not (old := before.find(figure.id)) or all(s.id != status.id for s in old.statuses)
        )


def status_worth(world: World, figure: Figure, status: Status, *, deep: bool = True) -> float:
    """To a figure that has it or might: its author's hint, or a round's worth for each round."""
    rule = book_of(world.rules).rules.get(status.id)
    if rule is None or rule.worth is not None:
        return rule.worth or 0 if rule else 0
    if not figure.alive:
        return 0
    figure = replace(figure, statuses=(*(s for s in figure.statuses if s.id != status.id), status))
    rounds = min(status.turns or (1 if status.until else _HORIZON), _HORIZON, rounds_left(world))
    weighing = _Weighing(world, figure, (status.id,), deep)
    foe = weighing.foe
    is_near = foe is not None and (
        foe.zone == figure.zone
        or foe.zone in world.board.around[figure.zone]
        or any(blow.ranged for blow, _ in _usual_blows(world, figure, foe))
    )
    return weighing.in_any_round() * rounds + weighing.in_a_fight() * max(0, rounds - (not is_near))


def given_worth(context: Context, effect: Effect, figure: Figure) -> float:
    """Of the status that an effect would give to a figure."""
    turns = max(1, int(context.amount(effect.get("turns")))) if effect.get("turns") else 0
    status = Status(effect.get("give"), turns, effect.get("until") or "")
    return status_worth(context.world, figure, status)


class PlaceWorth(NamedTuple):
    staying: float = 0
    entering: float = 0


@memo(64)
def _reading_the_place(rules: Rules) -> frozenset[str]:
    return frozenset(
        rule.id
        for rule in rules.own
        if any(trigger.when == "enters" for trigger in rule.triggers)
        or re.search(r"\bis_in\b|\.zone\b", f"{rule.modifiers} {rule.refusals} {rule.triggers}")
    )


@memo(64)
def places_differ(rules: Rules, board: Board) -> bool:
    return any(board.abilities.values()) or bool(_reading_the_place(rules))


def place_worth(world: World, there: Figure) -> PlaceWorth:
    """What own rules make of the zone in which a figure is supposed to stand."""
    book, hinted, rules = book_of(world.rules), 0.0, {*_reading_the_place(world.rules)}
    for name in world.board.abilities.get(there.zone, ()):
        if (rule := book.rules.get(name)) and rule.worth is not None:
            hinted += rule.worth
            rules.discard(name)
        elif rule:
            rules.add(name)
    if not rules:
        return PlaceWorth(hinted)
    weighing = _Weighing(world, there, rules, deep=True)
    staying = hinted + weighing.in_any_round() + weighing.in_a_fight()
    return PlaceWorth(staying, weighing.at("enters", place=plain_word(there.zone)))
