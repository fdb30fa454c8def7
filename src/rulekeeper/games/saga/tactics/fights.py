"""Attacks and the questions that interrupt them, by their exact odds."""

from collections.abc import Callable, Iterator, Sequence
from operator import methodcaller

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.odds import TooMuchWorkError
from rulekeeper.engine.rulings import whole_total
from rulekeeper.engine.steps import Choose
from rulekeeper.games.saga.abilities.combat_verbs import Striking, Testing
from rulekeeper.games.saga.abilities.item_actions import Opening
from rulekeeper.games.saga.abilities.spells import Cast
from rulekeeper.games.saga.abilities.throwing import Hurling, burst
from rulekeeper.games.saga.combat.attacks import Attack, allowed, arms, is_in_range
from rulekeeper.games.saga.combat.captives import captives_in
from rulekeeper.games.saga.combat.damage import Impact
from rulekeeper.games.saga.combat.modifiers import (
    UNARMED,
    Blow,
    defense_modifiers,
    elevation_dice,
    gem_die,
    melee_zones,
)
from rulekeeper.games.saga.combat.odds import Contest, reads_gems
from rulekeeper.games.saga.combat.resolve import (
    Aim,
    Guard,
    Guarding,
    Hit,
    Parry,
    Sacrificing,
    Sweeping,
    most_guard,
)
from rulekeeper.games.saga.combat.rolls import KEEP, Purpose, Reroll, Rerolling, successes
from rulekeeper.games.saga.model.cards import Item, Profile
from rulekeeper.games.saga.model.dice import YELLOW, Pool, pooled
from rulekeeper.games.saga.model.figures import HEROES, Figure
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.move import Flight
from rulekeeper.games.saga.space.sight import sight
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.harm import BUDGET, Harm, Outcome
from rulekeeper.games.saga.tactics.ideas import SECOND_BEST, Idea
from rulekeeper.games.saga.tactics.lasting import given_worth
from rulekeeper.games.saga.tactics.prospects import Prospects, usual_cover
from rulekeeper.games.saga.tactics.values import Target, likely_loss
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import Context, book_of

_LEAP_MADE, _CHEST_OPENED = 4.0, 1.2
_THROWN_AWAY = 0.5
_RIPOSTE = 0.7
_MOST_GUARD = 6
_WORTH_TELLING = 0.1
"""A smaller chance to kill is not why the attack is made."""
_CAPTIVE = 100.0
_SCREEN = 0.15
"""The share of a blow's worth that is left in killing the friend who takes it."""


class _Screened:
    """A blow's harm to its target, or to the cheapest friend who may take it."""

    def __init__(self, harm: Harm, stand_ins: Sequence[Harm]) -> None:
        self._harm, self._stand_ins = harm, stand_ins

    def with_gems(self, gems: int) -> Outcome:
        return self._least(methodcaller("with_gems", gems))

    def at_total(self, total: int) -> Outcome:
        return self._least(methodcaller("at_total", total))

    def _least(self, weigh: Callable[[Harm], Outcome]) -> Outcome:
        outcome = weigh(self._harm)
        for friend in self._stand_ins:
            outcome = min(outcome, (weigh(friend)[0] + outcome[0] * _SCREEN, 0))
        return outcome


def _aimed(appraisal: Appraisal, blow: Blow) -> Harm | _Screened:
    """Against the likely guard."""
    harm = appraisal.harm(blow)
    if blow.area or not (volunteers := Aim(blow, 1).volunteers(appraisal.world)):
        return harm
    friends = (friend for friend in volunteers if "sacrifice" in friend.skills)
    blows = (replace(blow, target=friend.id, armor_only=True) for friend in friends)
    return _Screened(harm, [appraisal.harm(each, 0) for each in blows])


def _loss(appraisal: Appraisal, blow: Blow) -> float:
    return _aimed(appraisal, blow).with_gems(blow.gems)[0]


class _Throws(Data, cache_hash=True, gc=False):
    """What a figure's gems can buy of one kind of attack."""

    pool: Pool
    gem: Pool
    """The dice that it has anyway, and for each gem."""
    bonus: int
    prices: tuple[float, ...]
    """Of each amount of gems."""


class _Arm(Data, gc=False):
    """One way in which a figure can attack now."""

    blow: Blow
    """With the fewest gems, and no target."""
    ranged: bool
    weapon: str
    amounts: range
    throws: _Throws
    hoped: _Throws
    """With all that shooting downward may add."""


@memo(4096)
def _arm(
    plot: Plot,
    kit: tuple[str, Profile, tuple[str, ...], tuple[Item, ...]],
    ranged: bool,
    weapon: str,
    amounts: range,
    prices: tuple[float, ...],
    edge: int,
) -> _Arm:
    name, sheet, skills, items = kit
    figure = Figure(name, "", "", sheet, skills=skills, items=items)
    blow = Attack(name, "", ranged, amounts[0], weapon).blow_by(plot, figure)
    pool = blow.dice + blow.second.melee if blow.second else blow.dice
    gem = (gem_die(sheet, blow),) if blow.gems else ()
    throws = _Throws(pool, gem, edge + (0 if blow.dice else UNARMED), prices)
    hoped = replace(throws, pool=(*pool, YELLOW)) if ranged else throws
    return _Arm(blow, ranged, weapon, amounts, throws, hoped)


def attack_ideas(prospects: Prospects) -> list[Idea]:
    """Exact odds are slow, so each target first gets a hopeful estimate."""
    world, figure, found = prospects.world, prospects.figure, []
    for ranged, held, amounts in arms(world, figure):
        enemies = world.enemies(figure)
        if not (places := range(len(enemies)) if ranged else _within_reach(prospects, enemies)):
            continue
        targets = prospects.appraisal.targets(figure)
        kit = figure.id, figure.profile, figure.skills, figure.items
        prices = prospects.prices.up_to(amounts[-1])[1:] if amounts[0] else (0,)
        for weapon in held:
            arm = _arm(world.plot, kit, ranged, weapon, amounts, prices, prospects.edge)
            for place in places:
                if (most := _best_gain(targets[place], arm.hoped, ())) > -SECOND_BEST:
                    arguments = prospects, arm, enemies[place], targets[place]
                    found.append(Idea(most, _aiming, arguments))
    return found


def _within_reach(prospects: Prospects, enemies: Sequence[Figure]) -> list[int]:
    """The places of those whom it may strike. Without Reach, the next zone must be full."""
    world, figure, found = prospects.world, prospects.figure, []
    around = world.board.around[figure.zone]
    is_open = dict.fromkeys(melee_zones(world, figure, figure.zone), True)
    for place, enemy in enumerate(enemies):
        if (zone := enemy.zone) in around:
            if zone not in is_open:
                is_open[zone] = not prospects.terrain.has_room(zone)
            if is_open[zone]:
                found.append(place)
    return found


@memo(50_000)
def _best_gain(target: Target, throws: _Throws, cover: Pool) -> float:
    return max(
        likely_loss(target, throws.pool + throws.gem * gems, throws.bonus, cover) - price
        for gems, price in enumerate(throws.prices, 1)
    )


def _aiming(prospects: Prospects, arm: _Arm, enemy: Figure, target: Target) -> list[Idea]:
    """A closer estimate, if the enemy is in range."""
    world, figure, throws = prospects.world, prospects.figure, arm.throws
    cover: Pool = ()
    if arm.ranged:
        if not (view := sight(world, figure, enemy)).visible:
            return []
        cover = usual_cover(view)
        if dice := elevation_dice(world, figure, enemy):
            throws = replace(throws, pool=throws.pool + pooled(dice))
    elif not is_in_range(world, figure, enemy, False):
        return []
    if prospects.appraisal.likely_guard(enemy):
        cover += (enemy.profile.guard_die,)
    if defense_modifiers.is_used(world) and not reads_gems(world.rules):
        more = whole_total(defense_modifiers(world, replace(arm.blow, target=enemy.id)))
        throws = replace(throws, bonus=throws.bonus - more) if more > 0 else throws
    return [Idea(_best_gain(target, throws, cover), _attacks, (prospects, arm, enemy))]


def _attacks(prospects: Prospects, arm: _Arm, target: Figure) -> Iterator[Advice]:
    """At one target, with more and more gems for as long as that pays."""
    world, figure, ranged = prospects.world, prospects.figure, arm.ranged
    offers = allowed(
        world, [Attack(figure.id, target.id, ranged, n, arm.weapon) for n in arm.amounts]
    )
    if not offers:
        return
    blow, best = replace(arm.blow, target=target.id, gems=offers[0].gems), -1e9
    aimed, riposte = _aimed(prospects.appraisal, blow), _riposte(prospects, target, blow)
    is_thrown = ranged and arm.weapon and (item := offers[0].item(world)) and item.thrown
    for attack in offers:
        gain, kill = aimed.with_gems(attack.gems)
        score = gain - arm.throws.prices[attack.gems - arm.amounts[0]] - riposte * (1 - kill)
        score -= _THROWN_AWAY if is_thrown else 0
        yield Advice(attack, score, _in_words(kill, target.name))
        if score < best and gain > 0.3:
            return
        best = max(best, score)


@memo(4096)
def _in_words(kill: float, target: str) -> str:
    if kill < _WORTH_TELLING:
        return f"It has a chance to wound {target}."
    return f"It kills {target} {kill:.0%} of the time."


def _riposte(prospects: Prospects, target: Figure, blow: Blow) -> float:
    """What the attacker may lose to the attacks that a target makes on surviving."""
    world, figure, book = prospects.world, prospects.figure, book_of(prospects.world.rules)
    harm = 0.0
    for (rule, _, trigger), carrier in book.concerning(world, "survives", target):
        if Context(book, world, rule, carrier, figure, target, blow).holds(trigger.condition):
            for effect in trigger.then:
                if effect.get("attack") == "other":
                    pool = tuple(effect.get("dice").split())
                    harm += likely_loss(prospects.appraisal.target(figure), pool)
    return _RIPOSTE * harm


def blows_value(appraisal: Appraisal, side: str, blows: Sequence[Blow]) -> float:
    """To the side that strikes."""
    world, gain = appraisal.world, 0.0
    for blow in blows:
        harm = _rider_value(world, blow) if blow.rider else _loss(appraisal, blow)
        gain += harm if world[blow.target].side != side else -harm
    zones = {world[blow.target].zone for blow in blows if blow.area}
    return gain - _CAPTIVE * bool(zones and captives_in(world, zones))


def _rider_value(world: World, blow: Blow) -> float:
    context, target = blow.rider.scope.context(world), world[blow.target]
    given = (effect for effect in blow.rider.effects if effect.verb == "give")
    harm = -sum(given_worth(context, effect, target) for effect in given) or 1
    try:
        contest = Contest(world, blow, free_rerolls=False, budget=BUDGET)
        return harm * (1 - contest.with_gems(blow.gems, 0).get(0, 0))
    except TooMuchWorkError:
        return harm


def _guard_scores(
    appraisal: Appraisal, blow: Blow, total: int, most: int
) -> Iterator[tuple[int, float]]:
    prices = appraisal.prices(appraisal.world[blow.guard], guarding=True)
    harm, best = appraisal.harm(blow, 0), -1e9
    for gems, price in enumerate(prices.up_to(min(most, _MOST_GUARD), "guard")):
        if -price < best - SECOND_BEST:
            return
        score = -harm.guarded(total, gems)[0] - price
        yield gems, score
        best = max(best, score)


def guard_advice(
    appraisal: Appraisal, question: Guarding, weigh: Callable[[Prospects, Cast], Advice]
) -> Iterator[Advice]:
    """`weigh` gives a reaction spell's worth, this blow aside."""
    world, blow = appraisal.world, question.blow
    most = most_guard(world, blow)
    for gems, score in _guard_scores(appraisal, blow, question.total, most):
        why = "The gems are worth less than the wounds." if gems else "The gems are better kept."
        yield Advice(Guard(gems), score, why)
    for cast in (deed for deed in question.reactions(world) if isinstance(deed, Cast)):
        advice = weigh(Prospects(appraisal, world[blow.target]), cast)
        total, left = question.total - cast.card(world).armor, max(0, most - cast.cost(world))
        after = max(score for _, score in _guard_scores(appraisal, blow, total, left))
        yield advice._replace(score=advice.score + after)


def _worth_of_totals(appraisal: Appraisal, purpose: Purpose, totals: Sequence[int]) -> list[float]:
    """What each of these totals of a roll is worth to its roller."""
    world = appraisal.world
    match purpose:
        case Hit():
            return _worth_of_hits(appraisal, purpose, totals)
        case Parry():
            target, needs = appraisal.target(world[purpose.blow.target]), purpose.enough(world)
            return [-target.loss_by(max(0, needs - total)) for total in totals]
        case Impact():
            return [-appraisal.target(world[purpose.figure]).loss_by(total) for total in totals]
        case Hurling():
            return [_hurled(appraisal, purpose, total) for total in totals]
        case Testing():
            return [_CHEST_OPENED * purpose.passes(world, total) for total in totals]
        case Flight() | Opening():
            is_leap = isinstance(purpose, Flight)
            prize = _LEAP_MADE if is_leap else _CHEST_OPENED * appraisal.lock_factor()
            return [prize * (total >= purpose.needs) for total in totals]
    return [-total if purpose.harmful else total for total in totals]


def _worth_of_hits(appraisal: Appraisal, hit: Hit, totals: Sequence[int]) -> list[float]:
    world, blow, found = appraisal.world, hit.blow, [0.0] * len(totals)
    by = world.find(blow.figure)
    for name in (blow.target, *hit.others):
        if (struck := world[name]).zone:
            sign = -1 if by and by.side == struck.side else 1
            harm = _aimed(appraisal, blow if name == blow.target else replace(blow, target=name))
            for place, total in enumerate(totals):
                found[place] += sign * harm.at_total(max(0, total + hit.modifier))[0]
    return found


def _hurled(appraisal: Appraisal, purpose: Hurling, total: int) -> float:
    zone = purpose.lands_in(total)
    blows = burst(appraisal.world, purpose.figure, purpose.item, zone)
    return blows_value(appraisal, HEROES, blows) + _CHEST_OPENED * (zone == purpose.path[-1])


@memo(4096)
def _reroll_ends(
    plot: Plot, offers: tuple[Reroll, ...], total: int, harmful: bool
) -> tuple[Sequence[tuple[Reroll, Sequence[int]]], Sequence[int]]:
    """The totals that each reroll may give, unless it is plainly for the worse; and all of them."""
    each = [
        (offer, [total - offer.face + face for face in plot.die(offer.color).faces])
        for offer in offers
        if (plot.mean((offer.color,)) - offer.face) * (-1 if harmful else 1) > -0.5
    ]
    return each, sorted({total}.union(*(ends for _, ends in each)))


_KEEPING = Advice(KEEP, 0, "No reroll is worth its price.")


def reroll_advice(appraisal: Appraisal, question: Rerolling) -> Iterator[Advice]:
    yield _KEEPING
    world, total, purpose = appraisal.world, successes(question.faces), question.purpose
    offers, ends = _reroll_ends(world.plot, tuple(question.rerolls(world)), total, purpose.harmful)
    if not offers:
        return
    values = dict(zip(ends, _worth_of_totals(appraisal, purpose, ends), strict=True))
    price = appraisal.prices(world.find(question.figure), guarding=True).of(1, "reroll")
    for offer, totals in offers:
        gain = sum(map(values.__getitem__, totals)) / len(totals) - values[total]
        score = gain - (0.001 if question.is_free(offer.color) else price)
        yield Advice(offer, score, "That die is likely to come up better.")


def sacrifice_advice(appraisal: Appraisal, question: Sacrificing) -> Iterator[Advice]:
    world, total = appraisal.world, question.aim.total
    for option in question.options(world):
        blow = question.blow_after(option.id)
        if blow.armor_only:
            harm = appraisal.harm(blow, 0).at_total(total)[0]
            yield Advice(Choose(option.id), -harm - 0.01, "The friend is worth more.")
        else:
            scores = _guard_scores(appraisal, blow, total, most_guard(world, blow))
            why = "The friend parries better." if option.id else "The target can take it better."
            yield Advice(Choose(option.id), max(score for _, score in scores), why)


def striking_advice(appraisal: Appraisal, question: Striking) -> Iterator[Advice]:
    world = appraisal.world
    for option in question.options(world):
        harm = _loss(appraisal, question.blow(world, option.id)) if option.id else 0
        yield Advice(Choose(option.id), harm, "The attack does most harm there.")


def sweep_advice(appraisal: Appraisal, question: Sweeping) -> Iterator[Advice]:
    for option in question.options(appraisal.world):
        blow = replace(question.blow, target=option.id, armor_only=False)
        harm = appraisal.harm(blow, 0).at_total(question.excess)[0] if option.id else 0
        yield Advice(Choose(option.id), harm, "The excess does most harm there.")
