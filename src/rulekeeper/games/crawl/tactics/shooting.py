"""Whom to shoot, and where to stand for it."""

from collections.abc import Iterator
from operator import itemgetter

from rulekeeper.engine.game import Advice
from rulekeeper.games.crawl.combat.melee import Afraid
from rulekeeper.games.crawl.combat.ranged import (
    Reload,
    Shoot,
    Unloaded,
    aim_objections,
    bystander,
    having_thrown,
    is_thrown,
    shots_at,
)
from rulekeeper.games.crawl.model.equipment import RANGED, may_use
from rulekeeper.games.crawl.model.figures import Figure, Item
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.tactics.attack_odds import shot_between
from rulekeeper.games.crawl.tactics.fighters import (
    Fighter,
    fighter,
    loss_to_dice,
    shot_gain,
)
from rulekeeper.games.crawl.tactics.melee import ZEAL
from rulekeeper.games.crawl.tactics.models import Model
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.geometry.squares import Square, orthogonal_steps, union
from rulekeeper.memo import memo

_TRIES = 10
_NEXT_TURN = 0.4
"""What a shot is worth that has to wait a turn."""
_TAKING_POST = 0.2
_A_ROUND_UNARMED = 0.5
_FEW_LEFT = 3
_STUCK = 3
"""The quiet turns after which any throw is better than none."""


def _shot(look: Outlook, weapon: Item, target: Model) -> tuple[float, str]:
    world, me = look.world, look.me
    wounds = shot_between(world, me, weapon, target.figure)
    score = target.fighter.loss(wounds) * look.weight(target)
    if friend := bystander(world, me, target.figure):
        score -= loss_to_dice(fighter(world.rules, friend), weapon.missile_dice) / 12
    return score, f"{me.name} aims at {target.figure.name}: about {1 - wounds[0]:.0%} to wound."


def _hopes(look: Outlook, weapon: Item, steps: int = 0) -> list[tuple[float, Model]]:
    """The enemies in range after so many steps, by the most that a shot at each could gain."""
    mine, close = look.fighter, look.near(look.enemies, weapon.range + steps)
    found = [(shot_gain(mine, weapon, e.fighter) * look.weight(e), e) for e in close]
    found.sort(key=itemgetter(0), reverse=True)
    return found


def _throws_from_the_hand(look: Outlook) -> Iterator[Advice]:
    """A throw must pay for the fighting that is left to do without the weapon."""
    me, is_stuck = look.me, look.world.quiet >= _STUCK
    fighting = len([enemy for enemy in look.enemies if not enemy.figure.stance])
    for slot, weapon, cost in _throws(look.fighter):
        if fighting > _FEW_LEFT and cost and not is_stuck:
            continue
        for hope, target in _hopes(look, weapon):
            if hope + (ZEAL if is_stuck else -cost * (fighting - 1)) <= look.to_beat:
                break
            if not target.figure.stance and look.may(shot := Shoot(me.id, target.figure.id, slot)):
                score, why = _shot(look, weapon, target)
                rounds = fighting - min(1.0, score / target.fighter.value)
                yield Advice(shot, score + (ZEAL if is_stuck else -cost * rounds), why)


@memo(256)
def _throws(me: Fighter) -> list[tuple[str, Item, float]]:
    """What it could throw from its hands, each with the cost of a round without it."""
    found = []
    for throw in shots_at(me.build, ""):
        slot, weapon = throw.held_in(me.build), throw.weapon(me.build)
        if weapon and slot != RANGED:
            left = fighter(me.rules, having_thrown(me.build, slot)).punch
            found.append((throw.slot, weapon, _A_ROUND_UNARMED * (me.punch - left)))
    return found


def shots(look: Outlook) -> Iterator[Advice]:
    world, me, weapon = look.world, look.me, look.me.ranged
    if look.to_beat >= ZEAL and look.is_engaged:
        return
    is_throwable = me.weapon.range or (me.off_hand and me.off_hand.range)
    if is_throwable and world.combat and look.to_beat < ZEAL and not look.is_engaged:
        yield from _throws_from_the_hand(look)
    if weapon is None or (me.marks and me.mark(Afraid)):
        return
    if me.marks and me.mark(Unloaded):
        if may_use(world, me, weapon) and look.may(reload := Reload(me.id)):
            yield Advice(reload, _TAKING_POST, f"{me.name} has time to reload.")
        return
    if look.turn.moved and not is_thrown(weapon):
        return
    has_a_shot = False
    for hope, target in () if look.is_engaged else _hopes(look, weapon):
        if hope + ZEAL <= look.to_beat:
            return
        is_lined = target.fighter.is_large or look.has_a_line(me.at, target.figure.at, target.body)
        if is_lined and look.may(shot := Shoot(me.id, target.figure.id)):
            (score, why), has_a_shot = _shot(look, weapon, target), True
            yield Advice(shot, score + ZEAL * (score > 0), why)
    if not has_a_shot and world.combat and look.to_beat < ZEAL and look.ends:
        yield from _take_post(look, weapon)


def _take_post(look: Outlook, weapon: Item) -> Iterator[Advice]:
    """A move to where there is a shot: at once for a thrown weapon, or else next turn."""
    world, me, mine = look.world, look.me, look.fighter
    if not may_use(world, me, weapon) or (
        not is_thrown(weapon) and mine.punch > 1.5 * mine.marksmanship
    ):
        return
    targets = [pair for pair in _hopes(look, weapon, me.speed) if not pair[1].figure.stance]
    targets.sort(key=lambda pair: orthogonal_steps(pair[1].figure.at, me.at))
    for hope, target in targets[:2]:
        score = _TAKING_POST + hope * (1 if is_thrown(weapon) else _NEXT_TURN)
        if score > look.to_beat and (square := _post(look, weapon, target)) is not None:
            why = f"{me.name} moves to get a clear shot at {target.figure.name}."
            yield Advice(Move(me.id, square), score, why)
            return


def _post(look: Outlook, weapon: Item, target: Model) -> Square | None:
    world, grid = look.world, look.grid
    squares = look.ends & ~look.touching(union([enemy.zone for enemy in look.enemies]))
    if is_thrown(weapon):
        squares &= sum(grid.flood(grid.bit(target.figure.at), look.routes.lanes, weapon.range))

    def has_a_shot(there: Figure) -> bool:
        if not look.has_a_line(there.at, target.figure.at, target.body):
            return False
        return not any(aim_objections(world.with_figure(there), there, weapon, target.figure))

    return look.first_that(squares, has_a_shot, _TRIES)
