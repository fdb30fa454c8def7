"""Actions that own rules offer. Each game wraps `Use` in its own kind of action."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulekeeper.engine.own import OwnAction
from rulekeeper.engine.rules import TURN_ORDER
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play
from rulekeeper.own_rules.book import ACTIONS, Book, Context, book_of
from rulekeeper.own_rules.steps import RunEffects, Scope, Uses, start
from rulekeeper.own_rules.text import filter_words, limit_words


class Use(NamedTuple):
    figure: str
    rule: str
    action: str
    target: str = ""

    def _scope(self) -> Scope:
        return Scope(self.rule, self.figure, self.target, self.figure)

    def written(self, world: Any) -> OwnAction | None:
        rule = book_of(world.rules).rules.get(self.rule)
        return (
            next((each for each in rule.actions if each.id == self.action), None) if rule else None
        )

    def is_had(self, world: Any) -> bool:
        book = book_of(world.rules)
        figure = book.vocabulary.figure(world, self.figure)
        if figure and self.rule in book.vocabulary.spells_of(figure):
            return True
        return bool(figure) and any(
            e.rule.id == self.rule for e in book.own(world, ACTIONS, figure)
        )

    def targets(self, world: Any) -> list[Any]:
        action = self.written(world)
        context = self._scope().context(world).about(None)
        return context.figures(action.target) if action and action.target else []

    def label(self, world: Any) -> str:
        action = self.written(world)
        if action is None:
            return self.action
        target = self._scope().context(world).other
        return f"{action.title}: {target.name}" if target else action.title

    def objections(self, world: Any) -> Iterator[Reason]:
        if self.written(world) and self.is_had(world):
            yield from self.refusals(world)
        else:
            yield TURN_ORDER.says("That figure has no such action.")

    def refusals(self, world: Any) -> Iterator[Reason]:
        """Of an action that exists, whether or not the figure has it."""
        action = self.written(world)
        assert action is not None
        context = self._scope().context(world)
        is_there = context.other and context.vocabulary.is_in_play(world, context.other)
        if not (is_there if action.target else not self.target):
            yield TURN_ORDER.says(f"{action.title} takes {'a' if action.target else 'no'} target.")
            return
        yield from _unready(context, action)
        if action.target and not context.about(None).means(action.target, context.other):
            whom = context.book.filled(
                context.rule, filter_words(context.vocabulary, context.rule, action.target)
            )
            yield Reason(
                self.rule, f"{action.title} is for one {whom}, and {context.other.name} is none."
            )
        elif not context.holds(action.condition):
            yield Reason(self.rule, f"The condition of {action.title} is not met.")

    def effects(self, world: Any, **facts: object) -> RunEffects:
        """What it does, with nothing paid or told."""
        action = self.written(world)
        return RunEffects(self._scope().telling(**facts), action.then if action else ())

    def carry_out(self, play: Play[Any], event: Event | None = None, **facts: object) -> None:
        """A game may word the event itself, and tell the effects where they are aimed."""
        action, scope = self.written(play.world), self._scope().telling(**facts)
        assert action is not None
        context = scope.context(play.world)
        if event is None:
            on = f" on {context.other.name}" if context.other else ""
            why = Reason(self.rule, context.book.filled(context.rule, action.text))
            text = f"{context.me.name} uses {action.title}{on}."
            event = Event("use", text, (why,), figure=self.figure, target=self.target)
        play.tell(event)
        if action.limit:
            Uses(context, action.id, action.limit).spend(play)
        vocabulary = context.vocabulary
        vocabulary.pay(play, vocabulary.figure(play.world, self.figure), action)
        start(play, scope, action.then)


def _unready(context: Context, action: OwnAction) -> Iterator[Reason]:
    if action.limit and Uses(context, action.id, action.limit).left <= 0:
        yield Reason(
            context.rule.id, f"{action.title} can be used only {limit_words(action.limit)}."
        )
    yield from context.vocabulary.cost_objections(context.world, context.me, action)


def uses(book: Book, world: Any, figure: Any) -> Iterator[Use]:
    """All that a figure could use now, were it its turn.

    The game adds the aim, if one is needed.
    """
    for rule, _, action in book.own(world, ACTIONS, figure):
        context = Context(book, world, rule, figure, None, figure)
        if any(_unready(context, action)):
            continue
        for target in context.figures(action.target) if action.target else [None]:
            if not action.condition or context.about(target).holds(action.condition):
                yield Use(figure.id, rule.id, action.id, target.id if target else "")
