"""Abilities at the table: their lines on a sheet, and their actions with exact odds."""

from collections.abc import Iterator

from rulekeeper.engine.own import OwnRule
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Action
from rulekeeper.engine.words import several
from rulekeeper.games.skirmish.abilities.actions import Available, UseAbility, actions_of
from rulekeeper.games.skirmish.abilities.vocabulary import WORDS
from rulekeeper.games.skirmish.model.world import Figure, World
from rulekeeper.games.skirmish.scene.marks import ring
from rulekeeper.games.skirmish.scene.selection import HIT, Actor, Plan
from rulekeeper.games.skirmish.turns.menu import offered_actions
from rulekeeper.own_rules.book import Context, book_of
from rulekeeper.own_rules.sheet_words import lasting, rule_line, uses_left
from rulekeeper.scene.parts import Bar, Chart, Choice, Preview, Sum, Tone, Tool
from rulekeeper.scene.presenter import status_changes, within_budget
from rulekeeper.scene.svg import Svg, join
from rulekeeper.scene.tokens import BAD, GOOD, ROUTE

_PLAIN_TOOL = Tool("move", "Move or attack")
_HARMS = ("is destroyed", "is knocked down", "routs", "is wounded")
_ODDS_BUDGET = 3000
"""A preview has only so long."""


def ability_lines(world: World, figure: Figure, *, printed: bool = False) -> Iterator[str]:
    """Its own abilities and its statuses, with what is left of each."""
    book = book_of(world.rules)
    if not book.rules:
        return
    held = {status.id: status for status in figure.statuses}
    by_place = WORDS.of_place(world, figure)
    for name in dict.fromkeys(book.carried(world, figure)):
        if name not in figure.model.traits and (name not in by_place or name in figure.abilities):
            rule = book.rules[name]
            notes = [lasting(WORDS, held[name])] if name in held else []
            notes += _uses_left(world, figure, rule)
            if printed:
                notes = [note.removesuffix(" left") for note in notes if rule.on_card("spell")]
            yield rule_line(rule.title, notes, book.filled(rule, rule.text))


def _uses_left(world: World, figure: Figure, rule: OwnRule) -> Iterator[str]:
    for title, left, _, per in uses_left(Context(book_of(world.rules), world, rule, figure)):
        yield f"{title}{_left(rule, left)}" + f" this {per}" * (per != "game")


def _left(rule: OwnRule, left: int) -> str:
    return f"{several(max(0, left), 'casting' if rule.on_card('spell') else 'use')} left"


def _tool_of(each: Available) -> Tool:
    left = "" if each.left is None else f" ({each.left})"
    return Tool(f"use/{each.rule.id}/{each.action.id}", each.action.title + left, each.rule.text)


def _aimed(actor: Actor) -> list[Available]:
    """The actions that take a target, and that the model could still pay for."""
    world, figure, _ = actor
    return [
        each
        for each in (actions_of(world, figure) if actor.takes_orders else ())
        if each.action.target
        and each.left != 0
        and not any(WORDS.cost_objections(world, figure, each.action))
    ]


def tools(actor: Actor) -> list[Tool]:
    aimed = [_tool_of(each) for each in _aimed(actor)]
    return [_PLAIN_TOOL, *aimed] if aimed else []


def in_hand(actor: Actor, tool: str) -> Available | None:
    return (
        next((each for each in _aimed(actor) if _tool_of(each).id == tool), None) if tool else None
    )


def _targets(actor: Actor, held: Available) -> list[Figure]:
    offers = offered_actions(actor.world, actor.figure)
    ids = held.rule.id, held.action.id
    uses = (o for o in offers if isinstance(o, UseAbility) and (o.rule, o.action) == ids)
    return [actor.world.figure(use.target) for use in uses]


def aiming(actor: Actor, held: Available) -> tuple[str, Svg]:
    """The prompt while an action is in hand, and its range and targets on the table."""
    world, figure, _ = actor
    targets, wanted = _targets(actor, held), held.action.target
    marks = [ring(target.at, target.radius + 0.15, GOOD) for target in targets]
    if wanted and wanted.within:
        span = Context(book_of(world.rules), world, held.rule, figure).amount(wanted.within)
        marks.append(ring(figure.at, figure.radius + max(0, span), ROUTE, dashed=True))
    what = "pick a ringed model" if targets else "it has no target from here"
    return f"{held.action.title}: {what}.", join(marks)


def use_preview(actor: Actor, held: Available, target: Figure | None) -> Preview:
    text = Reason(held.rule.id, actor.world.rules.filled(held.rule, held.rule.text))
    rule = [Sum(held.rule.title, [text])]
    if target is None or not target.on_table:
        return Preview(held.action.title, sums=rule, lines=["Point at a model."])
    action = UseAbility(actor.figure.id, held.rule.id, held.action.id, target.id)
    if objections := actor.plan(action).objections:
        mark = ring(target.at, target.radius + 0.12, BAD)
        return Preview(target.name, (), objections, sums=rule, overlay=mark)
    mark = ring(target.at, target.radius + 0.12, ROUTE)
    return Preview(target.name, [use_choice(actor, action)], sums=rule, overlay=mark)


def uses_on(actor: Actor, target: Figure) -> list[Choice]:
    offers = offered_actions(actor.world, actor.figure)
    aimed = (o for o in offers if isinstance(o, UseAbility) and o.target == target.id)
    return [use_choice(actor, action) for action in aimed]


def unaimed(actor: Actor) -> list[Action[World]]:
    """What needs no pointing: a plugin's actions, and those that take no target."""
    offers = offered_actions(actor.world, actor.figure)
    return [offer for offer in offers if not (isinstance(offer, UseAbility) and offer.target)]


def use_choice(actor: Actor, action: Action[World]) -> Choice:
    world, figure, _ = actor
    detail = ""
    if isinstance(action, UseAbility):
        ids = action.rule, action.action
        own = next(a for a in actions_of(world, figure) if (a.rule.id, a.action.id) == ids)
        notes = [WORDS.costs[own.action.cost].capitalize()]
        notes += [several(own.action.spend, "command point")] * bool(own.action.spend)
        detail = "; ".join([*notes, *([] if own.left is None else [_left(own.rule, own.left)])])
    charts = within_budget(lambda: _charts(actor, Plan((action,), world)))
    return Choice(action.label(world), actor.decisions(action), detail, charts=charts, tone="magic")


def _charts(actor: Actor, plan: Plan) -> list[Chart]:
    before, side = actor.world, actor.figure.side

    found = actor.odds(plan, _ODDS_BUDGET)
    chances: dict[tuple[int, str], float] = {}
    for (after, _), chance in found.outcomes.items():
        for place, figure in enumerate(after.figures):
            old = before.figures[place] if place < len(before.figures) else None
            for fate in _fates(after, old, figure) if figure is not old else ():
                key = place, f"{figure.name} {fate}"
                chances[key] = chances.get(key, 0) + chance
    bars = [Bar("Hits", hit)] if (hit := found.noted(HIT)) else []
    for (place, words), chance in sorted(chances.items()):
        is_own = place < len(before.figures) and before.figures[place].side == side
        tone: Tone = "warn" if is_own and words.endswith(_HARMS) else "plain"
        bars.append(Bar(words, min(1.0, chance), tone))
    return [Chart("Odds", bars)] if bars else []


def _fates(world: World, old: Figure | None, new: Figure) -> Iterator[str]:
    if old is None:
        yield "arrives"
        return
    changes = {
        "is destroyed": new.lost and not old.lost,
        "is knocked down": new.down and not old.down,
        "routs": new.routing and not old.routing,
        "is wounded": new.health < old.health,
        "rises": new.standing and old.down,
        "is healed": new.health > old.health,
        "rallies": old.routing and not new.routing,
    }
    yield from [words for words, happens in changes.items() if happens][:1]
    if new.on_table:
        rules = book_of(world.rules).rules
        yield from (f"{does} {rules[name].title}" for does, name in status_changes(old, new))
        yield from ["is moved"] * (new.at != old.at)
