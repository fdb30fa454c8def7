"""Whom to strike, and from where."""

from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.rulings import whole_total
from rulekeeper.games.crawl.combat.berserk import GoBerserk, is_berserk
from rulekeeper.games.crawl.combat.melee import Afraid, Attack
from rulekeeper.games.crawl.combat.modifiers import LONGEST_STRIKE, attack_terms, strike_line
from rulekeeper.games.crawl.model.equipment import Attempt
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.movement.leap import Leap, leap_squares
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.space.occupancy import (
    free_floor,
    near,
)
from rulekeeper.games.crawl.space.routes import reach
from rulekeeper.games.crawl.space.sight import unlit
from rulekeeper.games.crawl.tactics.distances import slip_chance
from rulekeeper.games.crawl.tactics.fighters import (
    exchange,
    fighter,
    gain,
)
from rulekeeper.games.crawl.tactics.models import Model
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.own_effects import is_amended
from rulekeeper.games.crawl.tactics.values import fate_value
from rulekeeper.games.crawl.turns.actions import Deed
from rulekeeper.geometry.squares import EIGHT_WAYS, Square, step, toward

ZEAL = 0.5
"""Added to every attack, so that a fighter strikes rather than waits for better odds."""
_A_GUARD = 0.1
_FAR_TRIES = 8
_PIT_FALL = 0.5
_ROUNDS_OF_RISK = 0.5


def strike_squares(look: Outlook, target: Model) -> int:
    """The positions next to a target from which the figure can strike it."""
    if look.me.weapon.long:
        return look.touching(look.grid.neighbors(target.figure.squares, EIGHT_WAYS.directions))
    return look.touching(target.beside)


def _stand(look: Outlook, target: Model) -> Square | None:
    """The best square to move to, to strike a target in this turn."""
    world, me, farthest = look.world, look.me, look.fighter.strike_range
    # Going deep leaves the nearer squares to friends who come after.
    close, deep = strike_squares(look, target) & look.ends, bool(world.queue)
    if farthest > 1:
        squares = look.touching(look.grid.spread(target.beside)) & look.ends
        for square in islice(look.best_first(squares, deep), _FAR_TRIES) if squares else ():
            if look.grid.bit(square) & close or strike_line(
                world, replace(me, at=square), me.weapon, target.figure
            ):
                return square
    return look.best(close, deep) if close else None


def _can_strike(look: Outlook) -> bool:
    return bool(look.fighter.strike_range) and not (look.me.marks and look.me.mark(Afraid))


def strike(look: Outlook, target: Model) -> Advice:
    """With what the board does to the roll: darkness, auras and the like."""
    world, me, odds, change = look.world, look.me, exchange(look.fighter, target.fighter), 0
    if (
        attack_terms.is_used(world)
        or is_amended(world.rules)
        or (world.board.dark and unlit(world))
    ):
        terms = attack_terms(world, me, target.figure, Attempt(me.weapon))
        change = whole_total(terms) - odds.modifier
    if change:
        odds = exchange(look.fighter, target.fighter, change)
    chance, verb = (odds.fells, "fell") if odds.fells >= 0.005 else (odds.wounds, "wound")
    return Advice(
        Attack(me.id, target.figure.id),
        look.prize(target, change) + ZEAL * (target.is_up and not look.frail),
        f"{me.name} goes for {target.figure.name}: about {round(100 * chance)}% to {verb}.",
    )


def attacks(look: Outlook, may_move: bool = True) -> Iterator[Advice]:
    """From where it stands, and then after a move. The likeliest are tried first."""
    if not _can_strike(look):
        return
    world, me, mine, targets = look.world, look.me, look.model, look.theirs
    close = mine.zone if look.fighter.strike_range == 1 else look.grid.spread(mine.zone)
    zeal = ZEAL * (not look.frail)
    at_hand: list[Model] = []
    found = [] if look.must_close else [each for each in targets if each.body & close]
    for target in sorted(found, key=look.prize, reverse=True) if found[1:] else found:
        if at_hand and look.prize(target) + zeal <= look.to_beat:
            break
        if target.body & mine.beside or strike_line(world, me, me.weapon, target.figure):
            at_hand.append(target)
            yield strike(look, target)
    others = [each for each in targets if each not in at_hand] if at_hand else targets
    if me.off_hand and me.off_hand.long and not look.must_close:
        yield from _with_the_off_hand(look, others)
    if may_move and look.turn.steps and others:
        yield from _after_a_move(look, others, zeal)


def _with_the_off_hand(look: Outlook, targets: list[Model]) -> Iterator[Advice]:
    me = look.me
    for target in look.near(targets, LONGEST_STRIKE):
        if look.may(attack := Attack(me.id, target.figure.id)):
            why = f"Only {me.name}'s other weapon reaches {target.figure.name}."
            yield Advice(attack, ZEAL + exchange(look.fighter, target.fighter).gain / 2, why)


def _after_a_move(look: Outlook, targets: list[Model], zeal: float) -> Iterator[Advice]:
    cost = look.a_move
    for target in sorted(targets, key=look.prize, reverse=True):
        if look.prize(target) + zeal - cost <= look.to_beat:
            return
        is_near = near(look.me, target.figure, look.turn.steps + LONGEST_STRIKE)
        if is_near and (square := _stand(look, target)) is not None:
            attack, score, why, _ = strike(look, target)
            yield look.from_square(square, attack, score - cost, why)


def rage(look: Outlook, best: Advice) -> Iterator[Advice]:
    """Going berserk, given the best attack that he could make without."""
    world, me = look.world, look.me
    if me.profession != "berserker" or is_berserk(me) or not look.may(deed := GoBerserk(me.id)):
        return
    calm, wild = look.fighter, fighter(world.rules, me.with_trait("berserk"))
    foes = [e.fighter for e in look.enemies if near(me, e.figure, e.figure.speed)]
    more = max((exchange(wild, foe).gain - exchange(calm, foe).gain for foe in foes), default=0)
    cost = sum(exchange(foe, wild).gain - exchange(foe, calm).gain for foe in foes)
    cost /= 1 + len(look.friends)
    why = f"{me.name} gains more by the extra blow than he loses by dropping his guard."
    yield Advice(deed, best.score + more - _ROUNDS_OF_RISK * cost, why)


def leaps_to_strike(look: Outlook) -> Iterator[Advice]:
    """For a hero who cannot walk to any enemy: over a hole, a friend or a zone."""
    world, me, grid = look.world, look.me, look.grid
    close = look.near(look.enemies, 4) if me.hero and not look.turn.moved else ()
    if not (close and _can_strike(look)) or look.frail:
        return
    landings, slips = leap_squares(world, me) & free_floor(world), slip_chance(world, me)
    for target in close:
        for square in grid.squares(landings & strike_squares(look, target)):
            if look.may(leap := Leap(me.id, square)):
                prize = ZEAL + gain(world, me, target.figure) - look.risk(grid.bit(square))
                score = (1 - slips) * prize - slips * _cost_of_slipping(look, square)
                why = f"A leap, {1 - slips:.0%} to land, brings {me.name} to {target.figure.name}."
                yield Advice(leap, score, why)


def _cost_of_slipping(look: Outlook, to: Square) -> float:
    board, me = look.world.board, look.me
    short = step(me.at, toward(me.at, to))
    if short in board.chasms:
        return fate_value(look.world, me) if me.fate else 2 * look.fighter.value
    return _PIT_FALL * (short in board.pits)


def defenses(look: Outlook) -> Iterator[Advice]:
    """Defending whoever stands to lose most, with a move or an action that is to spare."""
    me, has_acted = look.me, look.turn.acted
    if (not has_acted and look.to_beat >= _A_GUARD) or not look.strikers:
        return
    guards: dict[str, list[Deed]] = {}
    for deed in look.house_deeds:
        if deed.purpose == "guards":
            guards.setdefault(getattr(deed, "target", me.id), []).append(deed)
    wards = [(look.parried(m), m.figure) for m in look.models if m.figure.id in guards]
    for saved, ward in sorted(wards, key=itemgetter(0), reverse=True):
        # However much it saves, it must not displace the attack that can come with it.
        score = saved if has_acted else min(saved, 1) * _A_GUARD
        if not saved or score <= look.to_beat:
            return
        if guard := next(filter(look.may, guards[ward.id][:: -1 if has_acted else 1]), None):
            whom = "his own skin" if ward.id == me.id else ward.name
            yield Advice(guard, score, f"Blows are coming, and {me.name} can defend {whom}.")


def make_way(look: Outlook) -> Iterator[Advice]:
    """After striking: leaves the square to a friend who could otherwise strike nobody."""
    world, me = look.world, look.me
    if not world.queue or look.fighter.is_large or not (fronts := look.fronts) & look.here:
        return
    # A free square a step away is the usual sign that there is room enough.
    if fronts & look.model.beside & free_floor(world):
        return
    for friend in (each.figure for each in look.friends if not each.body & fronts):
        is_waiting = friend.id in world.queue and not (friend.large or friend.stance)
        if is_waiting and near(friend, me, friend.speed - 2):
            if not look.ends or fronts & look.ends:
                return
            if (square := _clear_of(look, friend, look.ends)) is not None:
                targets = (e.figure for e in look.enemies if e.beside & look.here)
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
