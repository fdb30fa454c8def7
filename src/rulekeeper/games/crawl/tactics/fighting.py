"""A combat turn: attack if it can be done, and otherwise get to where it can."""

from collections.abc import Iterator

from rulekeeper.engine.game import Advice
from rulekeeper.games.crawl.abilities.fallen import is_bearing
from rulekeeper.games.crawl.combat.ranged import is_thrown
from rulekeeper.games.crawl.model.figures import MONSTERS, Figure
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.movement.run import Run
from rulekeeper.games.crawl.space.occupancy import free_floor
from rulekeeper.games.crawl.space.routes import in_pit
from rulekeeper.games.crawl.tactics import melee
from rulekeeper.games.crawl.tactics.distances import FAR, Way, foothold, open_lanes, way_to
from rulekeeper.games.crawl.tactics.items import chores, drag_clear, draughts, first_aid, has_finds
from rulekeeper.games.crawl.tactics.models import covered_by
from rulekeeper.games.crawl.tactics.outlook import STAND_OFF, Outlook
from rulekeeper.games.crawl.tactics.quest.exploring import push_on
from rulekeeper.games.crawl.tactics.shooting import shots
from rulekeeper.games.crawl.tactics.spells import holds_thrall, spells
from rulekeeper.games.crawl.tactics.travel import climb, go_along
from rulekeeper.games.crawl.turns.menu import EndTurn
from rulekeeper.games.crawl.turns.order import GoNext
from rulekeeper.geometry.squares import union

_ADVANCE, _RUN, _CALL, _WORTH_A_MOVE = 0.15, 0.12, 0.16, 0.035
_HANG_BACK = 3
"""The steps that a frail figure keeps between itself and the enemy's zone."""
_DETOUR = 8
_THRALL = 0.8


def fight(look: Outlook) -> Iterator[Advice]:
    if look.must_close:
        yield from melee.attacks(look)
        yield Advice(Move(look.me.id, look.best(look.routes.ends)), 0, "A berserker must close.")
        return
    if "captive" in look.me.traits:
        yield from _keep_safe(look)
        return
    if look.me.statuses and is_bearing(look.me):
        yield from drag_clear(look)
        return
    world, me, turn, best = look.world, look.me, look.turn, None
    if not turn.acted:
        for strike in melee.attacks(look):
            best = best if best and best.score >= strike.score else strike
            yield strike
        yield from _other_actions(look, best)
    if me.hero and (turn.acted or turn.moved or not best or best.then):
        yield from melee.defenses(look)
    if turn.acted and turn.steps:
        yield from melee.make_way(look)
    is_in_place = turn.acted and not turn.steps
    if look.to_beat < _CALL and not (is_in_place or (best and best.score > _ADVANCE)):
        yield from _advance(look)
    is_shy = look.to_beat < melee.ZEAL and ((turn.acted and look.shifts) or look.frail)
    if turn.steps and (is_shy or look.places):
        yield from _take_cover(look)
    if me.spells and holds_thrall(look) and world.quiet < STAND_OFF:
        yield Advice(EndTurn(me.id), _THRALL, "To act would break the Spirit Control.")


def _other_actions(look: Outlook, strike: Advice | None) -> Iterator[Advice]:
    me = look.me
    if strike and me.profession == "berserker":
        yield from melee.rage(look, strike)
    elif me.hero and not strike and look.is_hasty:
        yield from melee.leaps_to_strike(look)
    if me.ranged or me.weapon.range or me.off_hand:
        yield from shots(look)
    if me.spells or look.own_deeds:
        yield from spells(look)
    if me.items or me.components:
        yield from first_aid(look)
    if has_finds(me):
        yield from draughts(look)
    if me.in_party:
        yield from chores(look)


def _take_cover(look: Outlook) -> Iterator[Advice]:
    """A fighter shifts his ground, but does not leave the line to weaker friends."""
    least, risk = max(_WORTH_A_MOVE, look.to_beat), look.risk(look.here)
    if risk <= least and not look.places:
        return
    squares = look.ends
    if not look.frail:
        squares &= look.fronts
    square = look.best(squares) if squares else look.me.at
    if (safer := risk - look.risk(look.grid.bit(square))) > least:
        yield Advice(Move(look.me.id, square), safer, f"{look.me.name} moves to a better place.")


def _keep_safe(look: Outlook) -> Iterator[Advice]:
    """A captive keeps out of reach, and strikes only when there is nowhere safer to go."""
    cover = list(_take_cover(look)) if look.routes.ends else []
    strikes = () if cover or look.turn.acted else melee.attacks(look, may_move=False)
    yield from cover or strikes


def _advance(look: Outlook) -> Iterator[Advice]:
    world, me = look.world, look.me
    goal, is_out = 0, not in_pit(world, me)
    for enemy in [each for each in look.enemies if not each.figure.stance] or look.enemies:
        if enemy.body & look.model.beside and is_out:
            return
        goal |= melee.strike_squares(look, enemy)
    if goal & look.here and is_out:
        return
    start = foothold(world, me)
    way = way_to(world, me, goal, start)
    depth = way.depth(start)
    if depth == FAR:
        yield from push_on(look) if me.in_party and not me.swayed else _draw_near(look)
        return
    short_by = _HANG_BACK if look.frail else 0
    if (depth <= short_by or _holds_its_post(look, depth)) and is_out:
        return
    may_flank = depth <= me.speed + 2 and look.ends and not (look.frail or way.leaps or way.shuns)
    flanking = _round_friends(look, goal, depth) if may_flank else None
    if deed := go_along(look, flanking or way, short_by):
        yield Advice(deed, _ADVANCE, f"{me.name} closes with the enemy.")
    if depth > me.speed + short_by and look.is_hasty and look.may(run := Run(me.id)):
        yield Advice(run, _RUN, f"{me.name} is too far off to strike next turn, and runs.")
    if world.phase == MONSTERS and not look.turn.begun:
        yield from _call_forward(look, way, depth)


def _holds_its_post(look: Outlook, depth: int) -> bool:
    """Archers, and their guards behind a chasm, let distant heroes come to them."""
    world, me = look.world, look.me
    if me.in_party or depth <= me.speed or world.quiet > STAND_OFF:
        return False
    if _has_a_bow(me):
        return look.frail
    section = world.section_of(me)
    if not world.board.chasms or not world.board.area(section) & world.board.holes:
        return False
    return any(_has_a_bow(f.figure) and world.section_of(f.figure) == section for f in look.friends)


def _has_a_bow(figure: Figure) -> bool:
    return figure.ranged is not None and not is_thrown(figure.ranged)


def _round_friends(look: Outlook, goal: int, depth: int) -> Way | None:
    """A way to a free square of the goal that no model blocks, unless it is much longer."""
    world, me = look.world, look.me
    blocking = covered_by(each for each in look.models if each.is_up or each.side != me.side)
    others = look.touching(blocking & ~look.model.body)
    lanes = open_lanes(world.rules, world.board, me.large)
    start = goal & free_floor(world) & ~others
    layers = look.grid.flood(start, lanes, depth + _DETOUR, others, look.here)
    return Way(layers) if layers[-1] & look.here else None


def _call_forward(look: Outlook, way: Way, depth: int) -> Iterator[Advice]:
    """The foremost go first, so that they do not block the rest."""
    world = look.world
    ahead = union(way.layers[:depth])
    friends = (friend.figure for friend in look.friends if friend.body & ahead)
    waiting = [f for f in friends if f.id in world.queue and not f.stance and not f.large]
    if look.me.large or not waiting:
        return
    first = min(waiting, key=lambda friend: way.depth(look.grid.bit(friend.at)))
    if _in_order(look, first):
        yield Advice(GoNext(first.id), _CALL, f"{first.name} is in front, and should go first.")


def _in_order(look: Outlook, other: Figure) -> bool:
    """Whether both measure the way alike. If not, each might call the other forward for ever."""
    return other.weapon.long == look.me.weapon.long and other.hero == look.me.hero


def _draw_near(look: Outlook) -> Iterator[Advice]:
    """With no way to the enemy: out of any pit, and up to whatever parts them."""
    world, me = look.world, look.me
    if in_pit(world, me) and (deed := climb(look)):
        yield Advice(deed, _ADVANCE, f"{me.name} climbs out of the pit.")
    if not me.large or not look.routes.ends:
        return
    lanes = open_lanes(world.rules, world.board, False)
    way = Way(look.grid.flood(covered_by(look.enemies), lanes, goal=look.here))
    if nearer := way.nearest(look.routes.ends, most=way.depth(look.here) - 1):
        yield Advice(Move(me.id, look.best(nearer)), _ADVANCE, f"{me.name} guards the way in.")
