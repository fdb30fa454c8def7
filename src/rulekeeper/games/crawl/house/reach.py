"""Spears, staffs and halberds strike two squares away, even past a friend."""

from collections.abc import Iterator
from itertools import product

from rulekeeper.engine.rules import HouseRule, Rules
from rulekeeper.engine.rulings import Reason, whole_total
from rulekeeper.games.crawl.combat.melee import out_of_reach
from rulekeeper.games.crawl.combat.modifiers import Line, dice_terms, lines
from rulekeeper.games.crawl.combat.ranged import Stray
from rulekeeper.games.crawl.model.equipment import Attempt
from rulekeeper.games.crawl.model.figures import Figure, Item
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.rulebook import HOUSE_SOURCE
from rulekeeper.games.crawl.space.occupancy import compass_of, distance, near
from rulekeeper.geometry.squares import Grid, Square, king_steps
from rulekeeper.memo import memo

RULE = HouseRule(
    game="crawl",
    id="reach",
    title="Reach",
    summary="Spears, staffs and halberds strike two squares away, even past a friend.",
    text=(
        "Spear, staff and halberd strike up to two squares away, if the square between "
        "holds no enemy or obstacle. It may hold a friend; then a fumble hits that friend."
    ),
    readings=(
        "Two squares away means a straight orthogonal line; with diagonals, also a straight"
        " diagonal and a knight's move (the attacker picks either square between, an empty "
        "one first).",
        "A pit does not stop a strike. Zones do not grow.",
        "The friend takes normal damage, in place of the target's free attack.",
    ),
    source=HOUSE_SOURCE,
)


@memo(256)
def _squares_between(
    rules: Rules, grid: Grid, these: tuple[Square, ...], those: tuple[Square, ...]
) -> list[Square]:
    """Those through which a strike at two squares could pass, as far as the walls go."""
    measure, found = compass_of(rules).distance, []
    gaps = {pair: measure(*pair) for pair in product(these, those)}
    for (a, b), gap in gaps.items() if min(gaps.values()) == 2 else ():
        if gap == king_steps(a, b) == 2:
            x, y = a[0] + b[0], a[1] + b[1]
            middles = dict.fromkeys([(x // 2, y // 2), (-(-x // 2), -(-y // 2))])
            found += [m for m in middles if grid.opens(a, m) and grid.opens(m, b)]
    return found


def _is_two_away(world: World, attacker: Figure, target: Figure) -> bool:
    return near(attacker, target, 2) and distance(world, attacker.squares, target.squares) == 2


@RULE.adds(lines)
def at_two_squares(world: World, attacker: Figure, weapon: Item, target: Figure) -> Iterator[Line]:
    if not (weapon.long and near(attacker, target, 2)):
        return
    squares = _squares_between(world.rules, world.board.grid, attacker.squares, target.squares)
    between = list(map(world.figure_at, squares))
    if None in between:
        yield Line(RULE.says(f"The {weapon.name} strikes two squares away."), far=True)
    for friend in between:
        if friend and friend.side == attacker.side:
            why = RULE.says(f"The strike passes {friend.name}, whom a fumble hits.")
            count = whole_total(dice_terms(world, attacker, target, Attempt(weapon)))
            yield Line(why, far=True, fumble=(Stray(attacker.id, friend.id, count, why),))


@RULE.adds(out_of_reach)
def why_not(world: World, attacker: Figure, weapon: Item, target: Figure) -> Iterator[Reason]:
    if not _is_two_away(world, attacker, target):
        if weapon.long and not near(attacker, target, 0):
            yield RULE.says(f"The {weapon.name} reaches two squares, and no farther.")
    elif weapon.long:
        yield RULE.says("An enemy or an obstacle is between them.")
    else:
        yield RULE.says("Only a spear, staff or halberd strikes two squares away.")
