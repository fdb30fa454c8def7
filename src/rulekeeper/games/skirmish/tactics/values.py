"""What models are worth, in points."""

import re

from rulekeeper.engine.data import replace
from rulekeeper.engine.own import OwnRule
from rulekeeper.engine.rules import Rules
from rulekeeper.games.skirmish.combat.damage import Lose
from rulekeeper.games.skirmish.combat.modifiers import Attempt
from rulekeeper.games.skirmish.model.terrain import Terrain
from rulekeeper.games.skirmish.model.world import (
    Figure,
    World,
    other,
)
from rulekeeper.games.skirmish.rulebook import DAMAGE
from rulekeeper.games.skirmish.tactics.own_goals import gained_by, has_own_goals
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of

OPEN_GROUND = Terrain(20, 10)
_SPOT = OPEN_GROUND.center
BODY = 2
"""What any model is worth besides its cost, for holding an enemy up."""
_LEADER = 3
"""How many times its own worth a leader is, where his death decides."""
PER_BOON = 0.05
"""The share of a model's worth that +1 to one of its numbers is taken for."""


def stake(world: World, figure: Figure) -> float:
    """What a model is worth unhurt."""
    decides = figure.leader and world.victory.kill_leader
    plain = (figure.model.cost + BODY) * (_LEADER if decides else 1)
    if world.rules.own and has_own_goals(world.rules):
        return max(1, plain + _bounty(world.rules, replace(figure, at=_SPOT, status="standing")))
    return plain


@memo(1024)
def _bounty(rules: Rules, figure: Figure) -> float:
    """What the enemy gains toward a scenario's own win by killing it."""
    killer = Figure("?", "", other(figure.side), figure.model, (15, 5), figure.model.health)
    table = World(rules, OPEN_GROUND, (figure, killer), round=1)
    death = Lose(figure.id, "destroyed", "", DAMAGE.says(""), killer.id, Attempt())
    return gained_by(table, killer.side, death)


def condition(figure: Figure) -> float:
    """The share of its stake that a model is still worth."""
    if figure.status not in ("standing", "waiting"):
        return 0.15 * figure.down
    return (0.35 + 0.65 * figure.health / figure.model.health) * (0.5 if figure.routing else 1)


def boon(rule: OwnRule) -> float:
    """The author's hint; or else what its plain modifiers add, less what it forbids."""
    if rule.worth is not None:
        return rule.worth
    plain = (m.add for m in rule.modifiers if re.fullmatch(r"[-+]?\d+", m.add))
    return sum(map(int, plain)) + len(rule.grants) - 2 * len(rule.refusals)


def share_left(world: World, figure: Figure) -> float:
    """Its condition, and a quick guess at its statuses. `standing` weighs those by their odds."""
    if not figure.statuses:
        return condition(figure)
    rules = book_of(world.rules).rules
    points = sum(boon(rules[s.id]) * min(s.turns or 3, 3) / 3 for s in figure.statuses)
    return condition(figure) * (1 + max(-0.6, min(0.6, PER_BOON * points)))
