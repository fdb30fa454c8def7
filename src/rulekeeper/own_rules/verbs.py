"""The verbs that every game has."""

import re
from collections.abc import Hashable, Sequence
from typing import Any

from rulekeeper.engine import moments
from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import Die, numbered, shown
from rulekeeper.engine.odds import chances_of_totals
from rulekeeper.engine.own import Branch, Effect, Filter, Status
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Ending, Option, Play, Question, Roll
from rulekeeper.engine.words import several
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import effects_in
from rulekeeper.own_rules.steps import (
    CORE_VERBS,
    Doing,
    Offer,
    RunEffects,
    Scoped,
    role_for,
    spend_firings,
)
from rulekeeper.own_rules.vocabulary import THEN, TRUE, WHO, Value

DICE = re.compile(r"(\d{0,2})d(\d{1,3})")
MOST_DICE, MOST_SIDES = 20, 100
MOST_COUNT = 1_000_000
verb = CORE_VERBS.verb
_ANY = Value("amount", None)
_ON = Value("word", "me", ("me", "other", "them", "table"))


@verb("then", Value("effects"), "{then}")
def _then(doing: Doing, then: tuple[Effect, ...]) -> None:
    doing.play.then(*doing.steps(then))


class OwnRoll(Scoped, Roll[Any], tag="own.roll"):
    text: str
    """As in `2d6`."""
    rows: tuple[Branch, ...]
    """What follows from each span of totals."""
    needs: str = ""

    def dice(self, world: Any) -> Sequence[Die]:
        count, sides = self.text.split("d")
        return (numbered(int(sides)),) * int(count or 1)

    def stream(self, world: Any) -> str:
        return f"own.roll/{self.scope.rule}/{self.scope.me}"

    def _follows(self, total: int) -> tuple[tuple[Effect, ...], int]:
        """The effects, and the total if they read it."""
        for row in self.rows:
            if row.low <= total <= row.high:
                return row.then, total * _read_the_roll(row.then)
        return (), 0

    def meaning(self, world: Any, die: Die, face: int) -> Hashable:
        return self._follows(face)

    def throws(self, world: Any) -> Sequence[tuple[tuple[int, ...], float]] | None:
        dice = tuple(self.dice(world))
        return chances_of_totals(dice) if len(dice) > 1 else None

    def resolve(self, play: Play[Any], faces: tuple[int, ...]) -> None:
        rule, (then, total) = self.scope.context(play.world).rule, self._follows(sum(faces))
        text = f"{rule.title}: {self.text} gives {sum(faces)}{self.needs}."
        dice = shown(self.dice(play.world), faces)
        play.tell(Event("roll", text, (Reason(rule.id, rule.title),), dice, self.scope.me))
        if then:
            play.then(RunEffects(self.scope.telling(roll=total), then))


@memo(256)
def _read_the_roll(effects: tuple[Effect, ...]) -> bool:
    return any(
        re.search(r"\broll\b", str(value))
        for effect in effects_in(effects)
        for _, value in (("if", effect.condition), *effect.values)
        if not isinstance(value, tuple)
    )


@verb(
    "roll",
    Value("dice"),
    "roll {roll}[; on {at_least} or more][; on {at_most} or less][, {then}]"
    "[; otherwise {else}][: {table}]",
    at_least=_ANY,
    at_most=_ANY,
    then=THEN,
    else_=THEN,
    table=Value("rows", ()),
)
def _roll(
    doing: Doing,
    dice: str,
    least: int | None,
    most: int | None,
    then: tuple[Effect, ...],
    otherwise: tuple[Effect, ...],
    table: tuple[Branch, ...],
) -> None:
    top = MOST_DICE * MOST_SIDES
    span = Branch(then, "", 0 if least is None else least, top if most is None else most)
    needs = f", needing {least} or more" * (least is not None)
    needs += f", needing {most} or less" * (most is not None)
    rows = table or (span, Branch(otherwise, "", 0, top))
    doing.play.then(OwnRoll(doing.scope, dice, rows, needs))


@verb("may", Value("text"), "its player may choose to {may}: {then}", then=Value("effects"))
def _may(doing: Doing, text: str, then: tuple[Effect, ...]) -> None:
    question = f"{doing.rule.title}: {text.rstrip('?')}?"
    doing.play.then(Offer(doing.scope, question, RunEffects(doing.scope, then)))


class Choosing(Scoped, Question[Any], tag="own.choosing"):
    branches: tuple[Branch, ...]

    def role(self, world: Any) -> str:
        return role_for(world, self.scope)

    def prompt(self, world: Any) -> str:
        return f"{self.scope.context(world).rule.title}: which is it to be?"

    def options(self, world: Any) -> Sequence[Option]:
        return [Option(str(n), branch.title) for n, branch in enumerate(self.branches)]

    def chosen(self, play: Play[Any], option: str) -> None:
        if then := self.branches[int(option)].then:
            play.then(RunEffects(self.scope, then))


@verb("choose", Value("options"), "its player chooses one: {choose}")
def _choose(doing: Doing, options: tuple[Branch, ...]) -> None:
    doing.play.then(Choosing(doing.scope, options))


class Picking(Scoped, Question[Any], tag="own.picking"):
    figures: tuple[str, ...]
    then: tuple[Effect, ...]

    def role(self, world: Any) -> str:
        return role_for(world, self.scope)

    def prompt(self, world: Any) -> str:
        return f"{self.scope.context(world).rule.title}: on whom?"

    def options(self, world: Any) -> Sequence[Option]:
        vocabulary = self.scope.context(world).vocabulary
        return [Option(name, vocabulary.figure(world, name).name) for name in self.figures]

    def chosen(self, play: Play[Any], option: str) -> None:
        play.then(RunEffects(replace(self.scope, other=option), self.then))


@verb(
    "pick",
    Value("filter"),
    "its player picks one {pick} as the other figure: {then}",
    then=Value("effects"),
)
def _pick(doing: Doing, wanted: Filter, then: tuple[Effect, ...]) -> None:
    if figures := tuple(figure.id for figure in doing.context.figures(wanted)):
        doing.play.then(Picking(doing.scope, figures, then))


@verb(
    "each", Value("filter"), "with each {each} as the other figure, {then}", then=Value("effects")
)
def _each(doing: Doing, wanted: Filter, then: tuple[Effect, ...]) -> None:
    steps = [
        RunEffects(replace(doing.scope, other=f.id), then) for f in doing.context.figures(wanted)
    ]
    if steps and spend_firings(doing.play, steps[0], len(steps) - 1):
        doing.play.then(*steps)


@verb("prevent", TRUE, "that does not happen", "prevent")
def _prevent(doing: Doing, _: bool) -> None:
    moments.prevent(doing.play)
    doing.tell("it is prevented.", kind="prevented")


@verb("instead", Value("effects"), "in place of that, {instead}", "prevent")
def _instead(doing: Doing, then: tuple[Effect, ...]) -> None:
    moments.prevent(doing.play)
    doing.play.then(*doing.steps(then))


@verb("change", Value("amount"), "it changes by {change}", "change")
def _change(doing: Doing, amount: int) -> None:
    before = moments.pending(doing.play).size()
    moments.change(doing.play, amount)
    doing.tell(f"{before} becomes {moments.pending(doing.play).size()}.")


@verb("reroll", TRUE, "the roll is made again, once", "reroll")
def _reroll(doing: Doing, _: bool) -> None:
    if moments.reroll(doing.play):
        doing.tell("the roll is made again.")


@verb("succeed", TRUE, "the roll succeeds", "decide")
def _succeed(doing: Doing, _: bool) -> None:
    moments.decide(doing.play, passes=True)
    doing.tell("the roll counts as a success.")


@verb("fail", TRUE, "the roll fails", "decide")
def _fail(doing: Doing, _: bool) -> None:
    moments.decide(doing.play, passes=False)
    doing.tell("the roll counts as a failure.")


def _with_statuses(doing: Doing, figure: Any, name: str, text: str, *given: Status) -> None:
    context = doing.context
    statuses = (*(status for status in figure.statuses if status.id != name), *given)
    doing.play.world = context.vocabulary.with_figure(
        doing.play.world, replace(figure, statuses=statuses)
    )
    status = context.book.rules[name]
    reasons, only = (doing.why, Reason(name, status.title)), context.vocabulary.gm * status.secret
    text = text.replace("{}", status.title, 1)
    doing.play.tell(Event("status", f"{figure.name} {text}.", reasons, figure=figure.id, only=only))


@verb(
    "give",
    Value("status"),
    "{who} gains {give}[ for {turns} of its turns][ until {until}]",
    who=WHO,
    turns=_ANY,
    until=Value("moment", ""),
)
def _give(doing: Doing, status: str, figure: Any, turns: int | None, until: str) -> None:
    if turns is None or turns > 0:
        lasting = f" for {several(turns, 'turn')}" if turns else ""
        _with_statuses(
            doing, figure, status, f"gains {{}}{lasting}", Status(status, turns or 0, until)
        )


@verb("take", Value("status"), "{who} loses {take}", who=WHO)
def _take(doing: Doing, status: str, figure: Any) -> None:
    if any(held.id == status for held in figure.statuses):
        _with_statuses(doing, figure, status, "loses {}")


@verb("set", Value("word"), "the {set} count of {on} becomes {to}", to=Value("amount"), on=_ON)
def _set(doing: Doing, name: str, number: int, on: str) -> None:
    play, vocabulary = doing.play, doing.context.vocabulary
    number = max(-MOST_COUNT, min(MOST_COUNT, number))
    if on == "table":
        play.world = play.world.counted(name, number)
    elif (figure := getattr(doing.context, on)) and vocabulary.is_in_play(play.world, figure):
        play.world = vocabulary.with_figure(play.world, figure.counted(name, number))


@verb(
    "count",
    Value("word"),
    "the {count} count of {on} changes by {add}",
    add=Value("amount", "1"),
    on=_ON,
)
def _count(doing: Doing, name: str, add: int, on: str) -> None:
    if holder := doing.play.world if on == "table" else getattr(doing.context, on):
        _set(doing, name, holder.count(name) + add, on)


@verb("say", Value("text"), "the log says \u201c{say}\u201d")
def _say(doing: Doing, text: str) -> None:
    def name(found: re.Match[str]) -> str:
        figure = getattr(doing.context, found[1])
        return str(figure.name) if figure else "nobody"

    said = re.sub(r"\{(me|other|them)\}", name, text)
    doing.play.tell(Event("note", said, (doing.why,), figure=doing.scope.me))


def _end(doing: Doing, side: str, wins: bool) -> None:
    context = doing.context
    if side in ("me", "other", "them"):
        if (figure := getattr(context, side)) is None:
            return
        side = figure.side
    winner = side if wins else next(each for each in context.vocabulary.sides if each != side)
    context.vocabulary.end(
        doing.play, Ending(winner, f"{doing.rule.title}: victory for {winner}."), doing.why
    )


@verb("win", Value("side"), "{win} wins the game")
def _win(doing: Doing, side: str) -> None:
    _end(doing, side, wins=True)


@verb("lose", Value("side"), "{lose} loses the game")
def _lose(doing: Doing, side: str) -> None:
    _end(doing, side, wins=False)
