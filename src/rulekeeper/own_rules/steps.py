"""The steps by which triggers fire and effects are carried out."""

from collections.abc import Sequence
from typing import Any, ClassVar, final

from msgspec import Struct

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.moments import Cause, pending
from rulekeeper.engine.own import Effect, Limit, OwnRule, Trigger
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Option, Play, Question, Step
from rulekeeper.own_rules.book import Book, Context, Entry, book_of, rerolls
from rulekeeper.own_rules.vocabulary import Verb, Verbs, Vocabulary

DEEPEST = 6
"""How many rules may be set off one within another."""
MOST_FIRINGS = 300
"""How many may follow from one."""
RUNS_OUT = "runs-out"
CORE_VERBS = Verbs()
"""Those of every game, from `verbs`."""


def verbs_of(vocabulary: Vocabulary) -> dict[str, Verb]:
    return CORE_VERBS | vocabulary.verbs


class Scope(Data, tag="own.scope", gc=False):
    """A `Context` as a state holds it."""

    rule: str
    me: str = ""
    other: str = ""
    them: str = ""
    blow: Any = None
    facts: tuple[tuple[str, Any], ...] = ()

    def context(self, world: Any) -> Context:
        book = book_of(world.rules)
        figure = book.vocabulary.figure
        me = figure(world, self.me) if self.me else None
        other = figure(world, self.other) if self.other else None
        them = me if self.them == self.me else figure(world, self.them) if self.them else None
        return Context(
            book, world, book.rules[self.rule], me, other, them, self.blow, dict(self.facts)
        )

    def is_known(self, world: Any) -> bool:
        """False in the view of a side that does not know the rule: its effects are then left
        out."""
        return self.rule in book_of(world.rules).rules

    def telling(self, **facts: object) -> "Scope":
        if not facts:
            return self
        return replace(self, facts=tuple(sorted({**dict(self.facts), **facts}.items())))


class Scoped(Step[Any]):
    """A step of an own rule. Whether the other side may see it goes by the rule, not the class."""

    scope: Scope
    stoppable: ClassVar[bool] = True

    def is_open(self, world: Any) -> bool:
        rule = book_of(world.rules).rules.get(self.scope.rule)
        return rule is not None and not rule.secret

    def stop_notice(self, world: Any) -> Event:
        rule = book_of(world.rules).rules[self.scope.rule]
        why = Reason(rule.id, "It set off too many effects, one after another.")
        return Event("stopped", f"The rule {rule.title} is stopped, and the game goes on.", (why,))


class Doing(Struct, frozen=True):
    """What a verb works with."""

    play: Play[Any]
    scope: Scope
    context: Context
    effect: Effect

    @property
    def rule(self) -> OwnRule:
        return self.context.rule

    @property
    def why(self) -> Reason:
        return Reason(self.rule.id, self.rule.title)

    @property
    def cause(self) -> Cause:
        return Cause(self.scope.me)

    def steps(self, effects: tuple[Effect, ...]) -> tuple[Step[Any], ...]:
        return (RunEffects(self.scope, effects),) if effects else ()

    def tell(self, text: str, figure: Any = None, kind: str = "rule") -> None:
        name = figure.id if figure else self.scope.me
        self.play.tell(Event(kind, f"{self.rule.title}: {text}", (self.why,), figure=name))


class RunEffects(Scoped, Do[Any], tag="own.run-effects"):
    effects: tuple[Effect, ...]

    def run(self, play: Play[Any]) -> None:
        if not self.scope.is_known(play.world):
            return
        effect, context = self.effects[0], self.scope.context(play.world)
        if self.effects[1:]:
            play.then(RunEffects(self.scope, self.effects[1:]))
        doing = Doing(play, self.scope, context, effect)
        if not context.holds(effect.condition):
            play.then(*doing.steps(effect.otherwise))
            return
        verb, values = context.vocabulary.verbs.get(effect.verb) or CORE_VERBS[effect.verb], []
        for key, wanted in verb.values.items():
            value = effect.get(key, wanted.default)
            if wanted.kind == "amount" and value is not None:
                value = int(context.amount(str(value)))
            elif wanted.kind == "who" and value is not None:
                value = getattr(context, value)
                if value is None or not context.vocabulary.is_in_play(play.world, value):
                    return
            values.append(value)
        verb.run(doing, *values)


@final
class Running(Scoped, Do[Any], tag="own.running"):
    """Lies under a rule's effects, so that the rule does not fire from them."""

    firings: int = 0
    """In the outermost: how many have followed from it."""

    def run(self, play: Play[Any]) -> None:
        pass


def spend_firings(play: Play[Any], step: Scoped, count: int = 1) -> bool:
    """False if the chain has gone past its limits, and so has been stopped."""
    running = [(n, each) for n, each in enumerate(play.agenda) if type(each) is Running]
    if not running:
        return True
    place, outermost = running[0]
    if len(running) < DEEPEST and outermost.firings + count <= MOST_FIRINGS:
        play.agenda[place] = replace(outermost, firings=outermost.firings + count)
        return True
    if outermost.firings <= MOST_FIRINGS:
        play.tell(step.stop_notice(play.world))
        play.agenda[place] = replace(outermost, firings=MOST_FIRINGS + 1)
    return False


def start(play: Play[Any], scope: Scope, effects: tuple[Effect, ...]) -> None:
    """Carries out a rule's effects. A game's steps may call this, for a trap or a spell."""
    play.then(RunEffects(scope, effects), Running(Scope(scope.rule, scope.me)))


class Uses(Struct, frozen=True):
    """How often something with a limit has been used."""

    context: Context
    name: str
    limit: Limit

    def _holder(self) -> Any:
        """A scenario's rule and a place's are used up for everyone at once."""
        context = self.context
        shared = (
            context.me is None
            or context.rule.kind == "scenario"
            or (context.rule.id in context.vocabulary.of_place(context.world, context.me))
        )
        return context.world if shared else context.me

    def _keys(self) -> tuple[str, str, int]:
        context, key = self.context, f"{self.context.rule.id}/{self.name}"
        now = (
            0
            if self.limit.per == "game"
            else context.vocabulary.clock(context.world, self.limit.per)
        )
        return key, f"{key}/when", now

    @property
    def left(self) -> int:
        holder, (key, when, now) = self._holder(), self._keys()
        used: int = holder.count(key) if holder.count(when) == now else 0
        return self.limit.times - used

    def spend(self, play: Play[Any]) -> None:
        holder, (key, when, now) = self._holder(), self._keys()
        if holder.count(when) == now:
            after = holder.counted(key, holder.count(key) + 1)
        else:
            after = holder.counted(key, 1).counted(when, now)
        is_table = holder is self.context.world
        play.world = after if is_table else self.context.vocabulary.with_figure(play.world, after)


def _is_due(context: Context, place: int, trigger: Trigger) -> bool:
    if trigger.limit and Uses(context, str(place), trigger.limit).left <= 0:
        return False
    return context.holds(trigger.condition)


class Fire(Scoped, Do[Any], tag="own.fire"):
    """A trigger whose moment has come. Earlier ones may have changed things, so it looks again."""

    place: int
    trigger: Trigger
    agreed: bool = False

    def run(self, play: Play[Any]) -> None:
        scope, trigger, book = self.scope, self.trigger, book_of(play.world.rules)
        moment = book.vocabulary.moments[trigger.when]
        if not scope.is_known(play.world):
            return
        if moment.can or rerolls(trigger):
            if (about_to := pending(play)).prevented:
                return
            scope = scope.telling(
                **{n: about_to.size() for n, _ in scope.facts if n in ("amount", "roll")}
            )
        context = scope.context(play.world)
        is_gone = context.me and not book.vocabulary.is_in_play(play.world, context.me)
        if (is_gone and not moment.after_death) or not _is_due(context, self.place, trigger):
            return
        own = Scope(scope.rule, scope.me)
        if own in [step.scope for step in play.agenda if type(step) is Running]:
            return
        if trigger.optional and not self.agreed:
            play.then(Offer(scope, f"Use {context.rule.title}?", replace(self, agreed=True)))
        elif spend_firings(play, self):
            if trigger.limit:
                Uses(context, str(self.place), trigger.limit).spend(play)
            text = (
                f"{context.me.name}: {context.rule.title}."
                if context.me
                else f"{context.rule.title}."
            )
            is_quiet = all(effect.verb in ("count", "set") for effect in trigger.then)
            why = Reason(scope.rule, context.rule.title)
            # The players see what a secret plot does, but not that it is at work.
            is_hidden = context.rule.secret and (is_quiet or context.rule.kind == "scenario")
            only = book.vocabulary.gm if is_hidden else ""
            play.tell(
                Event("trigger", "" if is_quiet else text, (why,), figure=scope.me, only=only)
            )
            start(play, scope, trigger.then)


def role_for(world: Any, scope: Scope) -> str:
    """Who decides for a rule: its carrier's player or, for a secret or the table, the last side."""
    context = scope.context(world)
    if context.me is None or context.rule.secret:
        return context.vocabulary.gm or context.vocabulary.sides[-1]
    return context.vocabulary.role_of(world, context.me)


class Offer(Scoped, Question[Any], tag="own.offer"):
    """Something optional. Odds and `ask` take it to be declined."""

    topic = "An optional rule"
    text: str
    step: Step[Any]

    def role(self, world: Any) -> str:
        return role_for(world, self.scope)

    def prompt(self, world: Any) -> str:
        me = self.scope.context(world).me
        return f"{me.name}: {self.text}" if me else self.text

    def options(self, world: Any) -> Sequence[Option]:
        return Option("no", "No"), Option("yes", "Yes")

    def chosen(self, play: Play[Any], option: str) -> None:
        if option == "yes":
            play.then(self.step)


def triggers_at(rule: OwnRule, word: str, scope: Scope) -> list[Step[Any]]:
    """For a moment that is one rule's alone, as when a trap springs."""
    return [Fire(scope, n, each) for n, each in enumerate(rule.triggers) if each.when == word]


class Expire(Do[Any], tag="own.expire"):
    """A figure's statuses run down, or end, at one of its moments."""

    figure: str
    moment: str

    def is_open(self, world: Any) -> bool:
        return True

    def run(self, play: Play[Any]) -> None:
        book = book_of(play.world.rules)
        figure = book.vocabulary.figure(play.world, self.figure)
        if not book.vocabulary.is_in_play(play.world, figure):
            return
        kept, ticks = [], self.moment == "turn-ends"
        for status in figure.statuses:
            if status.until == self.moment or (ticks and status.turns == 1):
                rule = book.rules[status.id]
                text, only = (
                    f"{rule.title} ends for {figure.name}.",
                    book.vocabulary.gm * rule.secret,
                )
                play.tell(
                    Event(
                        "status", text, (Reason(rule.id, rule.title),), figure=figure.id, only=only
                    )
                )
                play.then(*triggers_at(rule, RUNS_OUT, Scope(rule.id, figure.id, "", figure.id)))
            else:
                kept.append(
                    replace(status, turns=status.turns - 1) if ticks and status.turns else status
                )
        play.world = book.vocabulary.with_figure(play.world, replace(figure, statuses=tuple(kept)))


def _expiry(word: str, figure: Any) -> list[Step[Any]]:
    for status in figure.statuses if figure else ():
        if status.until == word or (status.turns and word == "turn-ends"):
            return [Expire(figure.id, word)]
    return []


def _fired(
    book: Book,
    world: Any,
    found: Sequence[tuple[Entry, Any]],
    figure: Any,
    other: Any,
    blow: Any,
    facts: dict[str, Any],
) -> list[Step[Any]]:
    """Nothing, unless one is due now: a later trigger may turn on what an earlier one does."""
    for (rule, place, trigger), me in found:
        if _is_due(Context(book, world, rule, me, other, figure, blow, facts), place, trigger):
            break
    else:
        return []
    them, end = figure.id if figure else "", other.id if other else ""
    told, active = tuple(sorted(facts.items())), book.vocabulary.active_side(world)
    in_order = sorted(found, key=lambda pair: bool(pair[1]) and pair[1].side != active)
    return [
        Fire(
            Scope(entry.rule.id, me.id if me else "", end, them, blow, told),
            entry.place,
            entry.part,
        )
        for entry, me in in_order
    ]


def fire(
    book: Book,
    world: Any,
    word: str,
    figure: Any,
    other: Any = None,
    blow: Any = None,
    **facts: Any,
) -> list[Step[Any]]:
    """The steps of a figure's moment: the active side's first, by figure, as the file has them."""
    found = book.concerning(world, word, figure, blow)
    steps = _fired(book, world, found, figure, other, blow, facts) if found else []
    return steps + _expiry(word, figure) if figure and figure.statuses else steps


def fire_for_everyone(book: Book, world: Any, word: str) -> list[Step[Any]]:
    """A moment of the whole table: once for a scenario's rule, and once for each carrier."""
    once = [(e, None) for e in book.own(world, word, None) if e.rule.kind == "scenario"]
    steps, active = (
        _fired(book, world, once, None, None, None, {}),
        book.vocabulary.active_side(world),
    )
    for figure in sorted(book.holders(world, word), key=lambda figure: figure.side != active):
        found = [
            pair for pair in book.concerning(world, word, figure) if pair[0].rule.kind != "scenario"
        ]
        steps += _fired(book, world, found, figure, None, None, {}) + _expiry(word, figure)
    return steps
