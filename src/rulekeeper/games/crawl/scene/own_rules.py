"""Own rules at the table: what a figure's sheet says of them, and the card of an action."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.words import titled
from rulekeeper.games.crawl.abilities.vocabulary import UseAbility
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.scene import shading
from rulekeeper.games.crawl.scene.charts import harm_charts
from rulekeeper.games.crawl.scene.selection import Command
from rulekeeper.own_rules.book import Context, book_of
from rulekeeper.own_rules.sheet_words import lasting, rule_line, use_notes
from rulekeeper.scene.parts import Choice, Preview, Sum, Tool
from rulekeeper.scene.tokens import BAD, GOOD

USE = "use:"


def sheet_lines(world: World, figure: Figure) -> Iterator[str]:
    """Each rule that it carries, and each house rule of which it may use up a part."""
    book = book_of(world.rules)
    statuses, carried = {s.id: s for s in figure.statuses}, book.carried(world, figure)
    of_the_table = [rule.id for rule in world.rules.own if rule.kind in ("house", "scenario")]
    for rule in filter(None, map(book.rules.get, dict.fromkeys([*carried, *of_the_table]))):
        notes = [lasting(book.vocabulary, statuses[rule.id])] if rule.id in statuses else []
        notes += use_notes(Context(book, world, rule, figure))
        if notes or rule.id in carried:
            yield rule_line(rule.title, notes, book.filled(rule, rule.text))
    yield from counter_lines(figure.counts)


def counter_lines(counts: tuple[tuple[str, int], ...]) -> list[str]:
    """A name with a slash is the record of a limit, and no counter of an author's."""
    return [f"{titled(name)}: {number}." for name, number in counts if "/" not in name]


def table_lines(world: World) -> Iterator[str]:
    """The scenario's rules, and their counters."""
    for rule in world.rules.own:
        if rule.kind == "scenario":
            yield f"{rule.title}: {rule.text}"
    yield from counter_lines(world.counts)


def tool_for(world: World, deed: UseAbility) -> Tool:
    action = deed.use.written(world)
    assert action is not None
    text = _text(world, deed)
    detail = f"{text} Pick a figure." if action.target else text
    return Tool(f"{USE}{deed.rule}/{deed.action}", action.title, detail)


def _text(world: World, deed: UseAbility) -> str:
    book, action = book_of(world.rules), deed.use.written(world)
    return book.filled(book.rules[deed.rule], action.text) if action else ""


def with_card(command: Command, deed: UseAbility) -> Choice:
    """With its rule, and the odds of what it does."""
    world = command.world
    rule = Sum("The rule", [Reason(deed.rule, _text(world, deed))])
    charts = harm_charts(world, deed, deed.figure)
    return replace(command.choice(deed), sums=[rule], charts=charts, tone="magic")


def pointed_at(command: Command, like: UseAbility, figure: Figure | None) -> Preview | None:
    """For the action of which `like` is a legal use."""
    title = tool_for(command.world, like).label
    if like.target and figure is None:
        return Preview(title, lines=[_text(command.world, like), "Point at a figure."])
    if figure is None or not (like.target or figure.id == like.figure):
        return None
    deed = replace(like, target=figure.id) if like.target else like
    if command.refusals(deed):
        return command.refusal(title, deed)
    mark = shading.brackets(figure, GOOD if figure.side == command.figure.side else BAD)
    return Preview(title, [with_card(command, deed)], warnings=command.warnings(), overlay=mark)
