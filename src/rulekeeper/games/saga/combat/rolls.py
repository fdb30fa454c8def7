"""Every roll of the game, with its free and paid rerolls."""

import math
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import ClassVar

from rulekeeper.engine.data import Data
from rulekeeper.engine.dice import Die
from rulekeeper.engine.moments import after_roll
from rulekeeper.engine.odds import Chances
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Face, Reason, whole_total
from rulekeeper.engine.steps import NOT_ASKED, Action, Ask, Order, Play, Roll, RollFor
from rulekeeper.engine.words import several
from rulekeeper.games.saga.combat.pool_odds import ANY_COLOR, hands
from rulekeeper.games.saga.model.dice import Pool, color, colors, worded
from rulekeeper.games.saga.model.figures import OVERLORD, Figure
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import REROLLS
from rulekeeper.games.saga.turns.gems import funds, role_of, spend
from rulekeeper.memo import memo


class Purpose(Data, gc=False):
    """What a roll is for."""

    word: ClassVar[str]
    """As in "rolls for the attack"."""
    harmful: ClassVar[bool] = False
    """The roller wants it low, and no friend helps."""

    def enough(self, world: World) -> float:
        """The total from which a better one would gain nothing."""
        return math.inf

    def reads_faces(self, world: World) -> bool:
        """Whether anything but the total counts."""
        return False

    def about(self, figure: str) -> RollFor:
        """As rules are told it, before and after its first throw."""
        return RollFor(self.word, figure)

    def passes(self, world: World, total: int) -> bool:
        return total >= self.enough(world)

    def stakes(self, world: World) -> str:
        """What the total is up against, as a sentence."""
        return ""

    def settle(self, play: Play[World], faces: tuple[Face, ...]) -> None:
        raise NotImplementedError


def successes(faces: Sequence[Face]) -> int:
    total = 0
    for face in faces:  # A loop is twice as quick as `sum` over so few.
        total += face.value
    return total


class Throw(Roll[World], tag="saga.throw"):
    figure: str
    """Empty when the Overlord rolls for an event."""
    pool: Pool
    purpose: Purpose
    free: tuple[str, ...] = ()
    """The color of each free reroll that is left."""
    kept: tuple[Face, ...] = ()
    is_reroll: bool = False

    def about(self, world: World) -> RollFor | None:
        is_first = self.figure and self.pool and not (self.is_reroll or self.kept)
        return self.purpose.about(self.figure) if is_first else None

    def passes(self, world: World, faces: tuple[int, ...]) -> bool:
        return self.purpose.passes(world, sum(faces))

    def dice(self, world: World) -> Sequence[Die]:
        return world.plot.dice_of(self.pool)

    def stream(self, world: World) -> str:
        return f"saga.{self.purpose.word}/{self.figure}"

    def throws(self, world: World) -> Chances | None:
        """Odds pay for no reroll, so only the total counts, and the dice that free ones take."""
        if self.purpose.reads_faces(world):
            return None
        enough = self.purpose.enough(world) - successes(self.kept)
        if after_roll.is_used(world):
            enough = math.inf
        return hands(world.plot.dice_of(self.pool), self.free, enough)

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        if not self.pool:
            self.purpose.settle(play, ())
            return
        shown, total = _as_they_lie(self.kept, self.pool, faces)
        rolls = f"{play.world.name(self.figure)} rolls {worded(self.pool)}"
        text = f"{rolls} for the {self.purpose.word}: {total}."
        play.tell(Event("roll", text, dice=shown, figure=self.figure))
        if barred := _no_rerolls(play.world, self.figure):
            play.tell(Event("rule", barred[0].text, barred, figure=self.figure))
        play.then(Rerolling(self.figure, shown, self.purpose, self.free))


@memo(4096)
def _as_they_lie(
    kept: tuple[Face, ...], pool: Pool, faces: tuple[int, ...]
) -> tuple[tuple[Face, ...], str]:
    """Old and new dice in order, and their total in words."""
    shown = sorted([*kept, *map(Face, colors(pool), faces)], key=attrgetter("die", "value"))
    total = several(successes(shown), "success")
    return tuple(shown), f"{total} in all" if kept else total


@hook
def free_rerolls(world: World, figure: Figure) -> Iterable[Reason]:
    """Terms for the dice of any color that a figure rerolls free, in each roll but a fall's."""
    return ()


@hook
def reroll_refusals(world: World, figure: Figure) -> Iterable[Reason]:
    """Why a figure has no rerolls of any kind."""
    return ()


def _no_rerolls(world: World, figure: str) -> tuple[Reason, ...]:
    return (
        reroll_refusals(world, world[figure]) if figure and reroll_refusals.is_used(world) else ()
    )


def _can_pay(world: World, roller: Figure | None) -> bool:
    if roller is None or funds(world, roller, "reroll") <= 0:
        return False
    return not (reroll_refusals.is_used(world) and reroll_refusals(world, roller))


def throw(world: World, figure: str, pool: Pool, purpose: Purpose) -> Throw:
    if not pool or _no_rerolls(world, figure):
        return Throw(figure, pool, purpose)
    free = _starred(pool)
    if figure and not purpose.harmful and free_rerolls.is_used(world):
        free += (ANY_COLOR,) * min(whole_total(free_rerolls(world, world[figure])), len(pool))
    return Throw(figure, pool, purpose, free)


@memo(1024)
def _starred(pool: Pool) -> tuple[str, ...]:
    return tuple(sorted(color(die) for die in pool if die[-1] == "*"))


class Keep(Action[World], tag="saga.keep"):
    def label(self, world: World) -> str:
        return "Keep the roll"


class Reroll(Action[World], tag="saga.reroll", cache_hash=True):
    color: str
    face: int

    def label(self, world: World) -> str:
        return f"Reroll the {self.color} {self.face}"


KEEP = Keep()


@memo(4096)
def _improvable(plot: Plot, faces: tuple[Face, ...], harmful: bool) -> Sequence[Reroll]:
    best = min if harmful else max
    return tuple(
        Reroll(face.die, face.value)
        for face in dict.fromkeys(faces)
        if face.value != best(plot.die(face.die).faces)
    )


class Rerolling(Ask[World], tag="saga.rerolling"):
    figure: str
    faces: tuple[Face, ...]
    purpose: Purpose
    free: tuple[str, ...] = ()

    topic = "Rerolls"

    def roles(self, world: World) -> Sequence[str]:
        return (role_of(world, world[self.figure]) if self.figure else OVERLORD,)

    def prompt(self, world: World) -> str:
        total = several(successes(self.faces), "success")
        has = f"{world.name(self.figure)} has {total} for the {self.purpose.word}."
        return " ".join(filter(None, [has, self.purpose.stakes(world), "Reroll a die?"]))

    def is_free(self, die: str) -> bool:
        return die in self.free or ANY_COLOR in self.free

    def gain(self, world: World, reroll: Reroll) -> float:
        """How much better for its roller the die is likely to come up."""
        change = world.plot.mean((reroll.color,)) - reroll.face
        return -change if self.purpose.harmful else change

    def rerolls(self, world: World) -> Sequence[Reroll]:
        poor = _improvable(world.plot, self.faces, self.purpose.harmful)
        roller = world[self.figure] if self.figure else None
        if not poor or (roller and not roller.zone):
            return ()
        if not ((can_pay := _can_pay(world, roller)) or self.free):
            return ()
        if successes(self.faces) >= self.purpose.enough(world):
            return ()
        return poor if can_pay else [each for each in poor if self.is_free(each.color)]

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        return [KEEP, *self.rerolls(world)]

    def default(self, world: World, role: str) -> Action[World]:
        return KEEP

    def forced(self, world: World) -> Action[World] | None:
        if not self.rerolls(world):
            return KEEP
        if world.plot.automatic and self.roles(world) == (OVERLORD,):
            blanks = [reroll for reroll in self.rerolls(world) if not reroll.face]
            return blanks[0] if blanks and not self.purpose.harmful else KEEP
        return None

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if isinstance(action, Keep):
            return ()
        if not isinstance(action, Reroll) or Face(action.color, action.face) not in self.faces:
            return (NOT_ASKED,)
        if self.is_free(action.color) or _can_pay(world, world.find(self.figure)):
            return ()
        empty = REROLLS.says("That reroll costs 1 gem, and Reserve is empty.")
        return _no_rerolls(world, self.figure) or (empty,)

    def label(self, world: World, action: Action[World]) -> str:
        if isinstance(action, Reroll):
            return f"{action.label(world)} ({'free' if self.is_free(action.color) else '1 gem'})"
        return action.label(world)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        if not isinstance(action, Reroll):
            self.purpose.settle(play, self.faces)
            return
        free, kept = list(self.free), list(self.faces)
        kept.remove(Face(action.color, action.face))
        if action.color in free:
            free.remove(action.color)
            why = [REROLLS.says("A die marked * gives a free reroll of its color.")]
        elif ANY_COLOR in free:
            free.remove(ANY_COLOR)
            why = list(free_rerolls(play.world, play.world[self.figure]))
        else:
            why = [REROLLS.says("A reroll costs 1 gem.")]
            spend(play, self.figure, bool(self.figure), "reroll")
        price = "for 1 gem" if len(free) == len(self.free) else "free"
        text = f"{play.world.name(self.figure)} rerolls the {action.color} {action.face}, {price}."
        play.tell(Event("reroll", text, tuple(why), figure=self.figure))
        play.then(Throw(self.figure, (action.color,), self.purpose, tuple(free), tuple(kept), True))

    def best_free(self, world: World) -> Action[World]:
        """The free reroll that gains most, or else keeping the roll."""
        free = [r for r in self.rerolls(world) if self.is_free(r.color)] if self.free else []
        gains = [self.gain(world, reroll) for reroll in free]
        return free[gains.index(max(gains))] if free and max(gains) > 0 else KEEP

    def orders(self, world: World) -> Sequence[Order]:
        return (
            Order("free", "Take good free rerolls, and never pay"),
            Order("blanks", "Take good free rerolls, and ask only about the worst faces"),
            Order("never", "Never reroll"),
        )

    def ordered(self, world: World, role: str, order: str) -> Action[World] | None:
        if order == "never":
            return KEEP
        choice = self.best_free(world)
        if order == "blanks" and choice == KEEP:
            worst = max if self.purpose.harmful else min
            bad = (r.face == worst(world.plot.die(r.color).faces) for r in self.rerolls(world))
            return None if any(bad) else KEEP
        return choice if order in ("free", "blanks") else None
