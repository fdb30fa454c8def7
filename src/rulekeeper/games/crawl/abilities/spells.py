"""What a spell is, and the squares that its template covers. The spells themselves are data."""

from collections.abc import Iterable
from typing import NamedTuple

from rulekeeper.engine.own import OwnAction, OwnRule
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.geometry.squares import ORTHOGONAL, Square, step, toward, union
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of

TEMPLATE, DOOR, WAY, WALL, CHASM = "template", "door", "way", "wall", "chasm"
LONGEST_SPAN = 2
AIMS = {
    TEMPLATE: "a 2x2 template in sight",
    DOOR: "a closed door in sight",
    WAY: "any door, opening or room beyond which no hero has been",
    WALL: "a wall beside it",
    CHASM: "a chasm beside it, up to 2 squares wide",
}


class Spell(NamedTuple):
    """An ability's first action, cast."""

    rule: OwnRule
    action: OwnAction

    @property
    def aim(self) -> str:
        """One of `AIMS`, or `figure`, or `none`."""
        return self.action.aim or ("figure" if self.action.target else "none")


@memo(512)
def spell_named(rules: Rules, name: str) -> Spell | None:
    rule = book_of(rules).rules.get(name)
    return (
        Spell(rule, rule.actions[0]) if rule and rule.kind == "ability" and rule.actions else None
    )


def spell_of(world: World, name: str) -> Spell:
    """One that is known to exist."""
    spell = spell_named(world.rules, name)
    assert spell is not None
    return spell


def taught_spells(rules: Rules) -> dict[str, Spell]:
    """Those that a hero can learn: they have a price."""
    spells = (spell_named(rules, r.id) for r in book_of(rules).rules.values() if r.on_card("price"))
    return {spell.rule.id: spell for spell in spells if spell}


def template(at: Square) -> list[Square]:
    x, y = at
    return [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]


def joined(world: World, at: Square, aimed: Square) -> list[Square]:
    """The squares of a template that can be reached within it from the one that is aimed at."""
    grid = world.board.grid
    within = grid.mask(template(at)) & grid.clear
    return list(
        grid.squares(union(grid.flood(grid.bit(aimed) & within, grid.straight, room=within)))
    )


def span_from(world: World, brink: Square, first: Square) -> list[Square]:
    """The squares of a chasm from a brink straight to floor. None, if it is too wide."""
    board, way = world.board, toward(brink, first)
    if way not in ORTHOGONAL or step(brink, way) != first or first not in board.chasms:
        return []
    span = [brink]
    while len(span) <= LONGEST_SPAN + 1 and board.grid.opens(span[-1], step(span[-1], way)):
        if (square := step(span[-1], way)) not in board.chasms:
            return span[1:]
        span.append(square)
    return []


def figures_under(world: World, squares: list[Square]) -> list[Figure]:
    return [figure for figure in world.figures if not set(squares).isdisjoint(figure.squares)]


def castable(rules: Iterable[OwnRule]) -> list[str]:
    """The ids of the rules that a figure may list as spells."""
    usable = (rule for rule in rules if rule.kind == "ability" and rule.actions)
    return [rule.id for rule in usable if not rule.on_card("hazard")]
