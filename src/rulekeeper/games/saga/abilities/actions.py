"""Using an action that an own rule offers, and what it costs."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.own import OwnAction
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Play, Step
from rulekeeper.engine.words import several
from rulekeeper.games.saga.abilities.aiming import Attempt, aims
from rulekeeper.games.saga.abilities.grants import SPELL_COSTS
from rulekeeper.games.saga.abilities.item_actions import SPACE as MANIPULATE
from rulekeeper.games.saga.abilities.item_actions import manipulation_limits
from rulekeeper.games.saga.model.figures import CAUTIOUS, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.move import pay_points, too_few_points
from rulekeeper.games.saga.rulebook import MANIPULATION, UNITS
from rulekeeper.games.saga.turns.actions import Deed, halting, impossible
from rulekeeper.games.saga.turns.gems import shortage, spend
from rulekeeper.own_rules.actions import Use
from rulekeeper.own_rules.book import ACTIONS, Book, book_of
from rulekeeper.own_rules.steps import Uses
from rulekeeper.own_rules.text import limit_words

SPACE = "abilities"
COSTS = {
    "free": "freely in its turn",
    "action": "for 1 gem, or in place of a unit's attack",
    "manipulation": "by a hero's simple manipulation",
    "movement": "with a movement point in place of each gem",
    "spell": "as a spell",
    "reaction": "as a reaction spell",
}


@hook
def after_using(world: World, figure: Figure, rule: str) -> Iterable[Step[World]]:
    """What follows when a figure has paid for an own rule's action, before it takes effect."""
    return ()


def price(figure: Figure, action: OwnAction) -> int:
    """In gems or, for one that costs movement, in points."""
    return action.spend or int(
        action.cost != "free" and (figure.is_hero or action.cost != "action")
    )


def cost_objections(world: World, figure: Figure, action: OwnAction) -> Iterator[Reason]:
    if action.cost == "movement":
        yield from too_few_points(world, figure, price(figure, action))
    elif action.cost == "manipulation" and not figure.is_hero:
        yield MANIPULATION.says("Only heroes manipulate.")
    elif action.cost == "manipulation":
        yield from manipulation_limits(world, figure, price(figure, action))
    else:
        yield from shortage(world, figure, price(figure, action), SPACE)
    if action.cost == "action" and figure.attacked:
        yield UNITS.says(f"{figure.name} has already attacked.")


def pay(play: Play[World], figure: Figure, action: OwnAction) -> None:
    if action.cost == "movement":
        pay_points(play, figure, price(figure, action))
        return
    if action.cost == "action" and not figure.is_hero:
        play.world = halting(play.world.with_figures(replace(figure, attacked=True)), figure)
    space = MANIPULATE if action.cost == "manipulation" else SPACE
    spend(play, figure.id, price(figure, action), space)


class UseAbility(Deed, tag="saga.use-ability"):
    rule: str
    action: str
    target: str = ""
    """A figure or a zone."""
    to: tuple[float, float] | None = None

    def written(self, world: World) -> OwnAction:
        action = Use(self.figure, self.rule, self.action).written(world)
        assert action is not None
        return action

    def attempt(self, world: World) -> Attempt:
        return Attempt.of(self.figure, self.rule, self.written(world), (self.target, self.to))

    def _words(self, world: World) -> str:
        action = self.written(world)
        amount = price(world[self.figure], action)
        cost = f" ({several(amount, 'point' if action.cost == 'movement' else 'gem')})"
        return f"{action.title}{self.attempt(world).words(world)}{cost * bool(amount)}"

    def label(self, world: World) -> str:
        return f"{world.name(self.figure)}: {self._words(world)}"

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        use = Use(self.figure, self.rule, self.action)
        action = use.written(world)
        if not (action and use.is_had(world)) or action.cost in SPELL_COSTS:
            return impossible("That figure has no such action.")
        return self.attempt(world).impossibilities(world)

    def refusals(self, world: World, figure: Figure) -> Iterator[Reason]:
        attempt = self.attempt(world)
        yield from _unaffordable(world, figure, attempt)
        yield from attempt.refusals(world)

    def run(self, play: Play[World]) -> None:
        if self.written(play.world).cost in ("free", "movement"):
            self.carry_out(play)
        else:
            super().run(play)

    def carry_out(self, play: Play[World]) -> None:
        world, attempt = play.world, self.attempt(play.world)
        scope, text = attempt.scope, f"{world.name(self.figure)} uses {self._words(world)}."
        why = attempt.says(described(world, self.rule, attempt.action))
        event = Event("use", text, (why,), figure=self.figure, target=scope.other)
        use = Use(self.figure, self.rule, self.action, scope.other)
        use.carry_out(play, event, **dict(scope.facts))
        play.then(*after_using(play.world, play.world[self.figure], self.rule))


def described(world: World, rule: str, action: OwnAction) -> str:
    """A rule that is one action and no more may have better words than those made for it."""
    whole = book_of(world.rules).rules[rule]
    is_all = len(whole.actions) == 1 and not (whole.triggers or whole.modifiers)
    text = whole.text.removeprefix(f"{action.title}: ") if is_all else action.text
    return world.rules.filled(whole, text)


def _unaffordable(world: World, figure: Figure, attempt: Attempt) -> Iterator[Reason]:
    action = attempt.action
    if action.limit and Uses(attempt.scope.context(world), action.id, action.limit).left <= 0:
        yield attempt.says(f"{action.title} can be used only {limit_words(action.limit)}.")
    yield from cost_objections(world, figure, action)


def own_actions(book: Book, world: World, figure: Figure) -> list[tuple[str, OwnAction]]:
    """All that it has but spells, each with its rule."""
    entries = book.own(world, ACTIONS, figure)
    if not entries:
        return []
    return [(rule.id, action) for rule, _, action in entries if action.cost not in SPELL_COSTS]


def own_deeds(book: Book, world: World, figure: Figure) -> list[UseAbility]:
    found = []
    is_active = figure.ready and figure.stance != CAUTIOUS
    for rule, action in own_actions(book, world, figure) if is_active else ():
        if not any(_unaffordable(world, figure, Attempt.of(figure.id, rule, action, ("", None)))):
            for aim in aims(world, figure.id, action):
                if not Attempt.of(figure.id, rule, action, aim).refusals(world):
                    found.append(UseAbility(figure.id, rule, action.id, *aim))
    return found
