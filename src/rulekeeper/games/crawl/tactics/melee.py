"""Whom to strike, and from where."""

from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.games.crawl.combat.berserk import GoBerserk, is_berserk
from rulekeeper.games.crawl.combat.melee import Afraid, Attack
from rulekeeper.games.crawl.combat.modifiers import LONGEST_STRIKE, strike_line
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.movement.leap import Leap, leap_squares
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.space.occupancy import (
    beside,
    compass,
    free_floor,
    near,
    nearby,
)
from rulekeeper.games.crawl.space.routes import reach
from rulekeeper.games.crawl.tactics.distances import slip_chance
from rulekeeper.games.crawl.tactics.fighters import (
    Exchange,
    exchange,
    exchange_on,
    fighter,
    gain,
)
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.values import fate_value
from rulekeeper.games.crawl.turns.actions import Deed
from rulekeeper.geometry.squares import EIGHT_WAYS, Square, step, toward, union

ZEAL = 0.5
"""Added to every attack, so that a fighter strikes rather than waits for better odds."""
_A_GUARD = 0.1
_FAR_TRIES = 8
_PIT_FALL = 0.5
_ROUNDS_OF_RISK = 0.5


def strike_squares(look: Outlook, target: Figure) -> int:
    """The positions next to a target from which the figure can strike it."""
    ways = EIGHT_WAYS if look.me.weapon.long else compass(look.world)
    return look.touching(look.grid.neighbors(target.squares, ways.directions))


def _stand(look: Outlook, target: Figure) -> Square | None:
    """The best square to move to, to strike a target in this turn."""
    world, me, farthest = look.world, look.me, look.fighter.strike_range
    # Going deep leaves the nearer squares to friends who come after.
    close, deep = strike_squares(look, target) & look.ends, bool(world.queue)
    if farthest > 1:
        squares = look.touching(look.grid.vicinity(target.squares, farthest)) & look.ends
        for square in islice(look.best_first(squares, deep), _FAR_TRIES) if squares else ():
            if look.grid.bit(square) & close or strike_line(
                world, replace(me, at=square), me.weapon, target
            ):
                return square
    return look.best(close, deep) if close else None


def _can_strike(look: Outlook) -> bool:
    return bool(look.fighter.strike_range) and not (look.me.marks and look.me.mark(Afraid))


def _score(look: Outlook, target: Figure, odds: Exchange) -> float:
    if target.wounds <= 0:
        return look.prize(target, odds)
    return (
        look.prize(target, odds) + ZEAL * (not look.frail) - odds.fumbles * look.harm_from(target)
    )


def _why(look: Outlook, target: Figure, odds: Exchange) -> str:
    chance, verb = (odds.fells, "fell") if odds.fells >= 0.005 else (odds.wounds, "wound")
    return f"{look.me.name} goes for {target.name}: about {round(100 * chance)}% to {verb}."


def attacks(look: Outlook, may_move: bool = True) -> Iterator[Advice]:
    """From where it stands, and then after a move."""
    if not _can_strike(look):
        return
    world, me, steps = look.world, look.me, look.turn.steps * may_move
    targets = [f for f in world.figures if f.side != me.side]
    at_hand = []
    for target in () if look.must_close else nearby(targets, me, look.fighter.strike_range):
        if strike_line(world, me, me.weapon, target):
            at_hand.append(target.id)
            odds = exchange_on(world, me, target)
            if (score := _score(look, target, odds)) > look.to_beat:
                yield Advice(Attack(me.id, target.id), score, _why(look, target, odds))
    if me.off_hand and me.off_hand.long and not look.must_close:
        yield from _with_the_off_hand(look, [t for t in targets if t.id not in at_hand])
    if steps:
        others = [t for t in nearby(targets, me, steps + 2) if t.id not in at_hand]
        yield from _after_a_move(look, others)


def _with_the_off_hand(look: Outlook, targets: list[Figure]) -> Iterator[Advice]:
    world, me = look.world, look.me
    for target in nearby(targets, me, LONGEST_STRIKE):
        if look.may(attack := Attack(me.id, target.id)):
            why = f"Only {me.name}'s other weapon reaches {target.name}."
            yield Advice(attack, ZEAL + gain(world, me, target) / 2, why)


def _after_a_move(look: Outlook, targets: list[Figure]) -> Iterator[Advice]:
    world, me, mine, rules = look.world, look.me, look.fighter, look.world.rules
    hopes = [(look.prize(t, exchange(mine, fighter(rules, t))), t) for t in targets]
    hopes.sort(key=itemgetter(0), reverse=True)
    cost, zeal = look.a_move, ZEAL * (not look.frail)
    for hope, target in hopes:
        if hope + zeal - cost <= look.to_beat or not look.ends:
            return
        if (square := _stand(look, target)) is not None:
            odds = exchange_on(world, me, target)
            score, why = _score(look, target, odds) - cost, _why(look, target, odds)
            yield look.from_square(square, Attack(me.id, target.id), score, why)


def rage(look: Outlook, best: Advice) -> Iterator[Advice]:
    """Going berserk, given the best attack that he could make without."""
    world, me = look.world, look.me
    if me.profession != "berserker" or is_berserk(me) or not look.may(deed := GoBerserk(me.id)):
        return
    calm, wild = look.fighter, fighter(world.rules, me.with_trait("berserk"))
    foes = [fighter(world.rules, e) for e in look.enemies if near(me, e, e.speed)]
    more = max((exchange(wild, foe).gain - exchange(calm, foe).gain for foe in foes), default=0)
    cost = sum(exchange(foe, wild).gain - exchange(foe, calm).gain for foe in foes)
    cost /= 1 + len(look.friends)
    why = f"{me.name} gains more by the extra blow than he loses by dropping his guard."
    yield Advice(deed, best.score + more - _ROUNDS_OF_RISK * cost, why)


def leaps_to_strike(look: Outlook) -> Iterator[Advice]:
    """For a hero who cannot walk to any enemy: over a hole, a friend or a zone."""
    world, me, grid = look.world, look.me, look.grid
    close = nearby(look.enemies, me, 4) if me.hero and not look.turn.moved else ()
    if not (close and _can_strike(look)) or look.frail:
        return
    landings, slips = leap_squares(world, me) & free_floor(world), slip_chance(world, me)
    for target in close:
        for square in grid.squares(landings & strike_squares(look, target)):
            if look.may(leap := Leap(me.id, square)):
                prize = ZEAL + gain(world, me, target) - look.risk(grid.bit(square))
                score = (1 - slips) * prize - slips * _cost_of_slipping(look, square)
                why = f"A leap, {1 - slips:.0%} to land, brings {me.name} to {target.name}."
                yield Advice(leap, score, why)


def _cost_of_slipping(look: Outlook, to: Square) -> float:
    board, me = look.world.board, look.me
    short = step(me.at, toward(me.at, to))
    if short in board.chasms:
        return fate_value(look.world, me) if me.fate else 2 * look.fighter.value
    return _PIT_FALL * (short in board.pits)


def defenses(look: Outlook) -> Iterator[Advice]:
    """Defending whoever stands to lose most, with a move or an action that is to spare."""
    world, me = look.world, look.me
    if not look.turn.acted and look.to_beat >= _A_GUARD:
        return
    guards: dict[str, list[Deed]] = {}
    for deed in look.house_deeds:
        if deed.purpose == "guards":
            guards.setdefault(getattr(deed, "target", me.id), []).append(deed)
    wards = [(look.parried(world.figure(name)), name) for name in guards]
    for saved, name in sorted(wards, key=itemgetter(0), reverse=True):
        # However much it saves, it must not displace the attack that can come with it.
        score = saved if look.turn.acted else min(saved, 1) * _A_GUARD
        if not saved or score <= look.to_beat:
            return
        ways = guards[name][::-1] if look.turn.acted else guards[name]
        if guard := next(filter(look.may, ways), None):
            whom = "his own skin" if name == me.id else world.figure(name).name
            yield Advice(guard, score, f"Blows are coming, and {me.name} can defend {whom}.")


def make_way(look: Outlook) -> Iterator[Advice]:
    """After striking: leaves the square to a friend who could otherwise strike nobody."""
    world, me = look.world, look.me
    waiting = [f for f in look.friends if f.id in world.queue and not f.large and not f.stance]
    if not waiting or me.large:
        return
    targets = [e for e in nearby(look.enemies, me, 1) if look.around(e) & look.here]
    fronts = union(map(look.around, look.enemies)) if targets else 0
    # A free square a step away is the usual sign that there is room enough.
    if not targets or fronts & beside(world, me) & free_floor(world):
        return
    back = look.ends & ~fronts
    if not back or fronts & look.routes.ends:
        return
    for friend in waiting:
        if not look.grid.bit(friend.at) & fronts and near(friend, me, friend.speed - 2):
            square = _clear_of(look, friend, back)
            if square is not None:
                score = max(gain(world, friend, target) for target in targets)
                why = f"{me.name} steps back, so that {friend.name} can strike too."
                yield Advice(Move(me.id, square), score, why)
                return


def _clear_of(look: Outlook, friend: Figure, squares: int) -> Square | None:
    """A square to step back to that leaves a friend a route to this one."""

    def lets_by(there: Figure) -> int:
        world = replace(look.world.with_figure(there), acting=None)
        return reach(world, friend, friend.speed).ends & look.here

    return look.first_that(squares, lets_by, 3)
