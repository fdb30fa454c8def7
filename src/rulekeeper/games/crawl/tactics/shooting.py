"""Whom to shoot, and where to stand for it."""

from collections.abc import Iterator
from operator import itemgetter

from rulekeeper.engine.data import replace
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
from rulekeeper.games.crawl.space.occupancy import bodies, nearby, zone
from rulekeeper.games.crawl.tactics.attack_odds import shot_between
from rulekeeper.games.crawl.tactics.fighters import fighter, loss_to_dice, punch, shot_gain, value
from rulekeeper.games.crawl.tactics.melee import ZEAL
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.geometry.squares import Square, orthogonal_steps, union

_TRIES = 14
_NEXT_TURN = 0.4
"""What a shot is worth that has to wait a turn."""
_TAKING_POST = 0.2
_A_ROUND_UNARMED = 0.5
_STUCK = 3
"""The quiet turns after which any throw is better than none."""


def _shot(look: Outlook, weapon: Item, target: Figure) -> tuple[float, str]:
    world, me = look.world, look.me
    wounds = shot_between(world, me, weapon, target)
    score = fighter(world.rules, target).loss(wounds) * look.weight(target)
    if friend := bystander(world, me, target):
        score -= loss_to_dice(fighter(world.rules, friend), weapon.missile_dice) / 12
    return score, f"{me.name} aims at {target.name}: about {1 - wounds[0]:.0%} to wound."


def _hopes(look: Outlook, weapon: Item, steps: int = 0) -> list[tuple[float, Figure]]:
    """The enemies in range after so many steps, by the most that a shot at each could gain."""
    rules, mine, close = (
        look.world.rules,
        look.fighter,
        nearby(look.enemies, look.me, weapon.range + steps),
    )
    found = [
        (shot_gain(mine, weapon, fighter(rules, enemy)) * look.weight(enemy), enemy)
        for enemy in close
    ]
    found.sort(key=itemgetter(0), reverse=True)
    return found


def _throws_from_the_hand(look: Outlook) -> Iterator[Advice]:
    """A throw must pay for the fighting that is left to do without the weapon."""
    world, me = look.world, look.me
    fighting, is_stuck = sum(not enemy.stance for enemy in look.enemies), world.quiet >= _STUCK
    for throw in shots_at(me, ""):
        slot, weapon = throw.held_in(me), throw.weapon(me)
        for hope, target in _hopes(look, weapon) if weapon and slot != RANGED else ():
            cost = _A_ROUND_UNARMED * (look.fighter.punch - punch(world, having_thrown(me, slot)))
            if hope + (ZEAL if is_stuck else -cost * (fighting - 1)) <= look.to_beat:
                break
            if weapon and not target.stance and look.may(shot := replace(throw, target=target.id)):
                score, why = _shot(look, weapon, target)
                rounds = fighting - min(1.0, score / value(world, target))
                yield Advice(shot, score + (ZEAL if is_stuck else -cost * rounds), why)


def shots(look: Outlook) -> Iterator[Advice]:
    world, me, weapon = look.world, look.me, look.me.ranged
    if look.is_engaged and look.to_beat >= ZEAL:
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
        is_lined = target.large or look.grid.line(me.at, target.at) is not None
        if is_lined and look.may(shot := Shoot(me.id, target.id)):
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
    targets = [pair for pair in _hopes(look, weapon, me.speed) if not pair[1].stance]
    targets.sort(key=lambda pair: orthogonal_steps(pair[1].at, me.at))
    for hope, target in targets[:2]:
        score = _TAKING_POST + hope * (1 if is_thrown(weapon) else _NEXT_TURN)
        if score > look.to_beat and (square := _post(look, weapon, target)) is not None:
            why = f"{me.name} moves to get a clear shot at {target.name}."
            yield Advice(Move(me.id, square), score, why)
            return


def _post(look: Outlook, weapon: Item, target: Figure) -> Square | None:
    world, grid = look.world, look.grid
    squares = look.ends & ~look.touching(union([zone(world, e) for e in look.enemies]))
    screen = bodies(world, (e for e in look.enemies if e.id != target.id))
    if is_thrown(weapon):
        squares &= sum(grid.flood(grid.bit(target.at), look.routes.lanes, weapon.range))

    def has_a_shot(there: Figure) -> bool:
        line = grid.line(there.at, target.at)
        if line is None or line & screen:
            return False
        return not any(aim_objections(world.with_figure(there), there, weapon, target))

    return look.first_that(squares, has_a_shot, _TRIES)
