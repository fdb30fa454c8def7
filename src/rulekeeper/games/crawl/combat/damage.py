"""Damage dice, Wounds, knock-outs and deaths."""

from collections.abc import Hashable, Iterable, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import D12, Die
from rulekeeper.engine.hooks import HarmAhead, before_death, before_wound, on_death, on_wound
from rulekeeper.engine.moments import NO_CAUSE, Cause
from rulekeeper.engine.rules import any_used, hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Action, Choose, Option, Order, Play, Question, Roll, Step
from rulekeeper.engine.words import several
from rulekeeper.games.crawl.abilities.mind_control import (
    Enthralled,
    Possessed,
    end_spirit_control,
    release,
)
from rulekeeper.games.crawl.combat.rolls import KEEP, SPENDING, d12s, spend_fate
from rulekeeper.games.crawl.model.equipment import Attempt, stat, uses_the_unknown
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import GM, Steps, World, public
from rulekeeper.games.crawl.rulebook import DAMAGE, WOUNDS
from rulekeeper.games.crawl.turns.gm_hand import play_counter
from rulekeeper.memo import memo

COUNTER = "counter"
_TAKING, _PLAYING = Option(KEEP, "Take the damage"), Option(COUNTER, "Play a fate counter")
MOST_DICE = 200
_OF_HARM = (before_wound, on_wound, before_death, on_death)
# Any longer run of twelves is too unlikely for a float to hold beside the rest.
_MOST_TWELVES = 16


HEALING = "healing"
"""The status of one who has drunk a healing potion."""


def wounds_text(amount: int) -> str:
    return several(amount, "Wound") if amount else "no Wounds"


def lethal(figure: Figure) -> int:
    """The Wounds that would kill it."""
    return figure.wounds + figure.hero


@public
class Damage(Roll[World], tag="crawl.damage"):
    figure: str
    """Whose dice they are."""
    target: str
    count: int
    toughness: int
    wounds: int = 0
    """Those dealt so far, while twelves are rolled again."""
    attempt: Attempt | None = None
    """Kept only where a rule may ask, so that odds can merge blows that differ in nothing else."""

    def _most(self, world: World) -> int:
        """The Wounds past which more change nothing."""
        target = world.figure(self.target)
        is_watched = before_wound.is_used(world) and before_wound.concerns(
            world, target, world.find(self.figure)
        )
        return lethal(target) + (2 * self.count + _MOST_TWELVES) * is_watched

    def dice(self, world: World) -> Sequence[Die]:
        return (D12,) * self.count if world.find(self.target) else ()

    def meaning(self, world: World, die: Die, face: int) -> Hashable:
        return face == 12, face >= self.toughness

    def throws(self, world: World) -> Sequence[tuple[tuple[int, ...], float]]:
        """One whole throw, second rolls included, for each number of Wounds that matters."""
        return _throws(self.count, self.toughness, self._most(world) - self.wounds)

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        target = play.world.find(self.target)
        if target is None:
            return
        wounds, twelves, event = _read(self, target.name, faces, uses_the_unknown(target))
        play.tell(event)
        if twelves and wounds < self._most(play.world):
            play.then(replace(self, count=twelves, wounds=wounds))
        else:
            wound(play, target, wounds, Cause(self.figure, self.attempt))


@memo(1024)
def _read(
    roll: Damage, target: str, faces: tuple[int, ...], is_secret: bool
) -> tuple[int, int, Event]:
    """The Wounds so far, the twelves still to be rolled again, and the line for the log."""
    fresh = len([face for face in faces if face >= roll.toughness or face == 12])
    lead = "Twelves rolled again" if roll.wounds else f"Damage to {target}"
    reason = DAMAGE.term(roll.toughness, f"Toughness {roll.toughness}: that or more wounds")
    if is_secret:
        reason = DAMAGE.says("Each die that reaches its Toughness wounds")
    dice = d12s(faces)
    event = Event("roll", f"{lead}: {wounds_text(fresh)}.", (reason,), dice, roll.figure)
    return roll.wounds + fresh, roll.count + faces.count(12) - len(faces), event


@memo(4096)
def _throws(count: int, toughness: int, most: int) -> tuple[tuple[tuple[int, ...], float], ...]:
    plain = sum(face >= toughness for face in range(1, 12)) / 12
    most = min(most, 2 * count + _MOST_TWELVES)
    # A die wounds n times by n twelves and a miss, or by one twelve fewer and a plain wound.
    one = [(11 / 12 - plain) / 12**n + (plain / 12 ** (n - 1) if n else 0) for n in range(most)]
    spread = [1.0] + [0.0] * (most - 1)
    for _ in range(count):
        spread = [sum(spread[k] * one[n - k] for k in range(n + 1)) for n in range(most)]
    spread.append(1 - sum(spread))
    sure = count if toughness <= 1 else 0
    return tuple(
        ((12,) * max(0, n - sure) + (1,) * count, p) for n, p in enumerate(spread) if p > 1e-15
    )


def is_healing(figure: Figure) -> bool:
    return bool(figure.statuses) and any(status.id == HEALING for status in figure.statuses)


@hook
def before_damage(
    world: World, attacker: Figure, target: Figure, attempt: Attempt
) -> Iterable[Step[World]]:
    """What happens between a hit and its damage dice. A step may `prevent` them."""
    return ()


def damage(
    world: World, source: str, target: Figure, count: int, attempt: Attempt | None = None
) -> Damage:
    other = world.find(source) if source != target.id else None
    toughness, is_asked = (
        stat(world, target, "toughness", other, attempt),
        any_used(world, _OF_HARM),
    )
    return Damage(
        source,
        target.id,
        max(0, min(count, MOST_DICE)),
        toughness,
        0,
        attempt if is_asked else None,
    )


def wound(play: Play[World], target: Figure, amount: int, cause: Cause = NO_CAUSE) -> None:
    if not any_used(play.world, _OF_HARM):
        _offer_fate(play, target, amount, NO_CAUSE)
    elif amount and (steps := before_wound(play.world, target, amount, cause)):
        play.then(*steps, WoundAhead(target.id, amount, cause))
    else:
        _offer_fate(play, target, amount, cause)


def wound_past_fate(play: Play[World], target: Figure, amount: int, cause: Cause) -> None:
    """Wounds that nothing cancels."""
    if amount := min(amount, lethal(target)):
        _suffer(play, target, amount, cause)


class WoundAhead(HarmAhead[World], tag="crawl.wound-ahead"):
    def happen(self, play: Play[World]) -> None:
        if target := play.world.find(self.figure):
            _offer_fate(play, target, self.amount, self.cause)


def _offer_fate(play: Play[World], target: Figure, amount: int, cause: Cause) -> None:
    amount = min(amount, lethal(target))
    if not amount:
        return
    if target.fate > 0 or _counter_may_save(play.world, target, amount):
        play.then(FateOnDamage(target.id, amount, cause))
    else:
        _suffer(play, target, amount, cause)


def _counter_may_save(world: World, target: Figure, amount: int) -> bool:
    monster = target.side == GM and not target.swayed
    return monster and world.counters > 0 and amount >= target.wounds


@public
class FateOnDamage(Question[World], tag="crawl.fate-on-damage"):
    topic = "Spending Fate on damage"
    figure: str
    amount: int
    cause: Cause = NO_CAUSE

    def role(self, world: World) -> str:
        return world.role_of(world.figure(self.figure))

    def prompt(self, world: World) -> str:
        figure = world.figure(self.figure)
        harm = f"lose {wounds_text(self.amount)}"
        if self.amount >= figure.wounds:
            harm = "die" if self.amount >= lethal(figure) else "be knocked out"
        spend = f"Spend a Fate point ({figure.fate} left)" if figure.fate else "Play a fate counter"
        return f"{figure.name} is about to {harm}. {spend} to cancel the damage?"

    def options(self, world: World) -> Sequence[Option]:
        if world.figure(self.figure).fate > 0:
            return _TAKING, SPENDING
        return (_TAKING, _PLAYING) if "fate" in world.secrets.hand else (_TAKING,)

    def forced(self, world: World) -> Action[World] | None:
        """Never: passing over the question would show that the GM holds no fate counter."""
        return None

    def orders(self, world: World) -> Sequence[Order]:
        return (
            Order("save", "Spend it only to stay standing"),
            Order("ask", "Ask only when it would save a life"),
            Order(KEEP, "Never spend it on damage"),
        )

    def ordered(self, world: World, role: str, order: str) -> Action[World] | None:
        offers = self.offers(world, role)
        if order == KEEP or self.amount < world.figure(self.figure).wounds:
            return Choose(KEEP)
        return offers[-1] if order == "save" else None

    def chosen(self, play: Play[World], option: str) -> None:
        if option == KEEP:
            _suffer(play, play.world.figure(self.figure), self.amount, self.cause)
            return
        if option == COUNTER:
            play_counter(play, "fate")
            play.world = play.world.changed(self.figure, fate=1)
        spend_fate(play, self.figure, "the damage is canceled")


def _suffer(play: Play[World], target: Figure, amount: int, cause: Cause) -> None:
    play.world, events, steps = _suffered(play.world, target, amount, cause)
    play.events += events
    play.agenda += steps


@memo(512)
def _suffered(
    world: World, target: Figure, amount: int, cause: Cause
) -> tuple[World, tuple[Event, ...], Steps]:
    """Remembered, since odds come to the same loss by many chains of blows."""
    play = Play(world)
    if amount >= lethal(target) and (steps := before_death(world, target, cause)):
        play.then(*steps, DeathAhead(target.id, amount, cause))
    else:
        _lose_wounds(play, target, amount, cause)
    return play.world, tuple(play.events), tuple(play.agenda)


class DeathAhead(HarmAhead[World], tag="crawl.death-ahead"):
    def run(self, play: Play[World]) -> None:
        target = play.world.find(self.figure)
        if (
            target
            and (amount := min(self.amount, target.wounds - 1) if self.prevented else self.amount)
            > 0
        ):
            _lose_wounds(play, target, amount, self.cause)


def _lose_wounds(play: Play[World], target: Figure, amount: int, cause: Cause) -> None:
    text = f"{target.name} loses {wounds_text(amount)}."
    play.tell(Event("damage", text, figure=target.id, amount=amount))
    if amount >= lethal(target):
        kill(play, target, WOUNDS.says("No Wounds are left."), cause=cause)
        return
    target = replace(target, wounds=target.wounds - amount)
    play.world = play.world.with_figure(target)
    if not target.standing:
        reasons = (WOUNDS.says("A hero at exactly 0 Wounds is knocked out."),)
        text = f"{target.name} is knocked out."
        play.tell(Event("fall", text, reasons, figure=target.id, path=(target.at,)))
        end_spirit_control(play, target.id)
        if target.mark(Enthralled):
            release(play, target)
    elif target.mark(Possessed):
        release(play, target)
    play.then(*on_wound(play.world, target, amount, cause))


def kill(
    play: Play[World], target: Figure, why: Reason, verb: str = "dies", cause: Cause = NO_CAUSE
) -> None:
    play.then(*on_death(play.world, target, cause))
    dead = replace(target, wounds=-1 if target.hero else 0, marks=())
    play.world = replace(play.world.without(target.id), fallen=(*play.world.fallen, dead))
    play.tell(Event("fall", f"{target.name} {verb}.", (why,), figure=target.id, path=(target.at,)))
    end_spirit_control(play, target.id)


def heal(play: Play[World], target: Figure, amount: int, text: str, why: Reason) -> None:
    amount = min(amount, target.max_wounds - target.wounds)
    if amount > 0:
        play.world = play.world.changed(target.id, wounds=target.wounds + amount)
        play.tell(Event("heal", text, (why,), figure=target.id, amount=amount))
