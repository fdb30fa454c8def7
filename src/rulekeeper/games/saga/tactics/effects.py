"""Spells, own actions and throws, by what their effects are worth.

The usual verbs are weighed one by one. An action with any other is played out, by its odds.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.own import Effect
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.steps import Choose
from rulekeeper.games.saga.abilities.actions import UseAbility, price
from rulekeeper.games.saga.abilities.aiming import Aim
from rulekeeper.games.saga.abilities.board_verbs import Fetching, Shifting, things_to_fetch
from rulekeeper.games.saga.abilities.combat_verbs import blows_of, purse_of, shared
from rulekeeper.games.saga.abilities.shorthand import action_of
from rulekeeper.games.saga.abilities.spells import (
    Cast,
    legal_casts,
    ready_spells,
    spell_aims,
    spell_price,
)
from rulekeeper.games.saga.abilities.throwing import Hurl, burst, flight
from rulekeeper.games.saga.model.cards import Item, Spell
from rulekeeper.games.saga.model.dice import Pool
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import Loose, World
from rulekeeper.games.saga.movement.move import gems_for
from rulekeeper.games.saga.space.hindrance import company_of
from rulekeeper.games.saga.space.terrain import ROUTE_SKILLS
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.distances import FAR, atlas
from rulekeeper.games.saga.tactics.fights import blows_value
from rulekeeper.games.saga.tactics.goals import errand
from rulekeeper.games.saga.tactics.ideas import SECOND_BEST, Idea
from rulekeeper.games.saga.tactics.items import kit_worth
from rulekeeper.games.saga.tactics.lasting import given_worth, status_worth
from rulekeeper.games.saga.tactics.prospects import Prospects
from rulekeeper.games.saga.tactics.standing import played_out
from rulekeeper.games.saga.tactics.values import likely_loss, stakes
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import Context
from rulekeeper.own_rules.steps import Scope
from rulekeeper.own_rules.verbs import Choosing

_GEM, _SPARE_ITEM = 0.6, 1.0
_TELEPORTING = 0.3
_BEFORE_MOVING = 3.0
"""Added to a better way of moving, which is of no use after the move."""
_Weigher = Callable[[Prospects, Context, Effect, Figure], float]
"""Gives what the effect is worth to the side of the figure that it is done to."""


class UntaughtError(Exception):
    pass


def _amount(context: Context, effect: Effect) -> int:
    return max(0, int(context.amount(effect.get(effect.verb))))


def _healing(_: Prospects, context: Context, effect: Effect, figure: Figure) -> float:
    plot = context.world.plot
    is_rolled = effect.verb == "mend"
    due = plot.mean(tuple(effect.get("mend").split())) if is_rolled else _amount(context, effect)
    return _healed(context.world, figure, due)


def _healed(world: World, figure: Figure, due: float) -> float:
    healed = min(due, figure.profile.life - figure.life)
    return healed * (stakes(world.plot, figure)[0] + 2 / figure.life)


def _ward(prospects: Prospects, context: Context, effect: Effect, figure: Figure) -> float:
    world = context.world
    near = sum(
        atlas(world, enemy).to_touch(enemy.at, figure.at) <= enemy.profile.move + 1
        for enemy in world.enemies(figure)
    )
    each = stakes(world.plot, figure)[0] * prospects.appraisal.ward_factor(figure)
    return min(near, 3) * 0.6 * each * _amount(context, effect)


def _teleport(prospects: Prospects, context: Context, effect: Effect, figure: Figure) -> float:
    if "at" not in context.facts or figure.id != prospects.figure.id:
        raise UntaughtError
    return (
        prospects.standing(context.facts["at"])[0] - prospects.standing(figure.at)[0] - _TELEPORTING
    )


def _status(prospects: Prospects, context: Context, effect: Effect, figure: Figure) -> float:
    name, world = effect.get(effect.verb), context.world
    had = [status for status in figure.statuses if status.id == name]
    if effect.verb == "take" or had:
        return -status_worth(world, figure, had[0]) if effect.verb == "take" and had else 0
    rule, worth = context.book.rules[name], given_worth(context, effect, figure)
    lent = replace(figure, granted=rule.grants).carrying(figure.items)
    if not ROUTE_SKILLS.isdisjoint(rule.grants):
        task, near = errand(world, figure), errand(world, lent).away
        gain = min(3, task.away - near) * task.urgency * bool(figure.free_points)
        return gain + _BEFORE_MOVING * (gain > 1)
    refused = {refusal.what for refusal in rule.refusals}
    if refused == {"blocking"}:
        foes = (other for other in world.within(figure.zone) if other.side != figure.side)
        return worth * any(company_of(world, foe).blocks for foe in foes)
    if refused == {"moving"} and figure.side != prospects.figure.side:
        far = errand(world, figure).away
        return worth * (0 < far < FAR) * min(1.3, sum(stakes(world.plot, figure)) / 1.5)
    return worth


def _gems(prospects: Prospects, context: Context, effect: Effect, figure: Figure) -> float:
    world, amount = context.world, _amount(context, effect)
    purse = purse_of(world, figure)
    if effect.verb == "share":
        gems = shared(world, context.me, figure, amount)
        return _GEM * gems * (2.5 if purse.reserve < 2 < context.me.gems.reserve - 2 * gems else 0)
    return _GEM * (
        min(amount, purse.fatigue) if effect.verb == "recover" else -min(amount, purse.reserve)
    )


def _harm(prospects: Prospects, context: Context, effect: Effect, figure: Figure) -> float:
    amount = _amount(context, effect) if effect.verb == "wound" else figure.life
    return -prospects.appraisal.target(figure).loss_by(amount)


def _shift_values(appraisal: Appraisal, question: Shifting) -> list[float]:
    """To the side of the figure that is moved."""
    world, figure = appraisal.world, appraisal.world[question.figure]
    prospects = Prospects(appraisal, figure)
    here = prospects.standing(figure.at)[0]
    return [prospects.standing(to)[0] - here for to in question.places(world)]


def _move(prospects: Prospects, context: Context, effect: Effect, figure: Figure) -> float:
    question = Shifting(Scope(context.rule.id), figure.id, _amount(context, effect))
    best = max if figure.side == prospects.figure.side else min
    return 0.6 * best([0, *_shift_values(prospects.appraisal, question)])


def _taking(world: World, figure: Figure, item: Item, place: Loose | Figure) -> float:
    fits = not figure.is_hero or figure.load + item.weight <= figure.profile.max_load
    gain = 0.0
    if figure.is_hero and fits:
        gain = kit_worth(world, figure, (*figure.items, item)) - kit_worth(
            world, figure, figure.items
        )
    if isinstance(place, Figure) and place.is_hero:
        lost = kit_worth(world, place, place.items) - kit_worth(
            world, place, place.without(item).items
        )
        gain += 0.5 * lost if place.side != figure.side else -lost - 1
    return gain


def _fetch(_: Prospects, context: Context, effect: Effect, figure: Figure) -> float:
    things = things_to_fetch(context.world, figure, _amount(context, effect))
    return max((_taking(context.world, figure, *thing) for thing in things), default=0)


_WEIGHERS: Mapping[str, _Weigher] = {
    **dict.fromkeys(("heal", "mend"), _healing),
    **dict.fromkeys(("give", "take"), _status),
    **dict.fromkeys(("recover", "tire", "share"), _gems),
    **dict.fromkeys(("wound", "kill", "remove"), _harm),
    "ward": _ward,
    "teleport": _teleport,
    "move": _move,
    "fetch": _fetch,
    "gain": lambda *_: _SPARE_ITEM,
    "discard": lambda *_: -_SPARE_ITEM,
}


def _value(prospects: Prospects, context: Context, effects: Sequence[Effect]) -> float:
    total, side = 0.0, prospects.figure.side
    for effect in effects:
        verb = effect.verb
        if not context.holds(effect.condition):
            total += _value(prospects, context, effect.otherwise)
        elif verb in ("attack", "blast"):
            total += blows_value(prospects.appraisal, side, blows_of(context, effect))
        elif verb == "choose":
            total += max(_value(prospects, context, branch.then) for branch in effect.get(verb))
        elif verb in _WEIGHERS:
            usual = "other" if verb == "share" else "me"
            whom = effect.get(verb if verb in ("kill", "remove", "teleport") else "who") or usual
            if (figure := getattr(context, whom)) and figure.alive:
                value = _WEIGHERS[verb](prospects, context, effect, figure)
                total += value if figure.side == side else -value
        elif verb != "say":
            raise UntaughtError
    return total


def effect_advice(prospects: Prospects, deed: Cast | UseAbility) -> Advice:
    world, figure, attempt = prospects.world, prospects.figure, deed.attempt(prospects.world)
    action = attempt.action
    try:
        gain = _value(prospects, attempt.scope.context(world), action.then)
    except UntaughtError:
        return played_out(world, figure.side, deed)
    if isinstance(deed, Cast):
        cost = prospects.prices.of(deed.cost(world), deed.card(world).space)
    elif action.cost == "movement":
        cost = prospects.prices.of(gems_for(figure, price(figure, action)), "move")
    else:
        cost = prospects.prices.of(price(figure, action))
    why = prospects.standing(deed.to)[1] if deed.to else f"{action.title} is worth its cost."
    return Advice(deed, gain - cost, why)


def spell_ideas(prospects: Prospects) -> Iterator[Idea]:
    world, figure = prospects.world, prospects.figure
    for spell in ready_spells(world, figure):
        price = prospects.prices.of(spell_price(world, figure, spell, spell.cost), spell.space)
        verb, pool = _as_simple(world.rules, spell)
        most = math.inf
        if verb == "teleport" and not prospects.minds_places:
            most = prospects.most_to_gain() - _TELEPORTING - price
        yield Idea(most, _aiming, (prospects, spell, price, verb, pool))


def _aiming(
    prospects: Prospects, spell: Spell, price: float, verb: str, pool: Pool
) -> Iterator[Idea]:
    for aim in spell_aims(prospects.world, prospects.figure, spell):
        if (most := _at_best(prospects, verb, pool, aim) - price) > -SECOND_BEST:
            yield Idea(most, _casting, (prospects, spell, aim))


@memo(1024)
def _as_simple(rules: Rules, spell: Spell) -> tuple[str, Pool]:
    """Its verb and dice, if it is a plain attack, blast, mending or teleport and no more."""
    action = action_of(rules, spell)
    effect, keys = action.then[0], dict(action.then[0].values)
    if len(action.then) == 1 and not effect.condition:
        if keys.get("teleport") == "me" and action.aim == "place":
            return effect.verb, ()
        if effect.verb == "mend" and keys.get("who") == "other" and action.target:
            return effect.verb, tuple(keys["mend"].split())
        if not any(map(keys.get, ("effects", "undefended", "zones"))):
            if keys.get("attack") == "other" and action.target and keys.get("kind") != "ranged":
                return effect.verb, tuple(keys["dice"].split())
            if effect.verb == "blast" and action.aim == "zone":
                return effect.verb, tuple(keys["blast"].split())
    return "", ()


def _at_best(prospects: Prospects, verb: str, pool: Pool, aim: Aim) -> float:
    """The most that a spell can gain, where it is simple enough to tell at once."""
    world, figure, (name, to) = prospects.world, prospects.figure, aim
    if to and verb and not prospects.minds_places:
        there = prospects.at_best(to, world.board.zone_at(to))
        return there - prospects.standing(figure.at)[0] - _TELEPORTING
    if not pool:
        return math.inf
    if verb == "mend":
        return _healed(world, world[name], world.plot.mean(pool))
    gain = 0.0
    for struck in world.within(name) if verb == "blast" else [world[name]]:
        if struck.side != figure.side:
            gain += likely_loss(prospects.appraisal.target(struck), pool, prospects.edge)
    return gain


def _casting(prospects: Prospects, spell: Spell, aim: Aim) -> Iterator[Advice]:
    for cast in legal_casts(prospects.world, prospects.figure, spell, [aim]):
        yield effect_advice(prospects, cast)


def choice_advice(appraisal: Appraisal, question: Choosing) -> list[Advice]:
    """Raises `UntaughtError`."""
    context = question.scope.context(appraisal.world)
    if not (context.me and context.me.alive) or context.rule.secret:
        raise UntaughtError
    prospects = Prospects(appraisal, context.me)
    return [
        Advice(Choose(str(n)), _value(prospects, context, branch.then), "That does most good.")
        for n, branch in enumerate(question.branches)
    ]


def shifting_advice(appraisal: Appraisal, question: Shifting, side: str) -> Iterator[Advice]:
    world = appraisal.world
    sign = 1 if world[question.figure].side == side else -1
    values = [0, *_shift_values(appraisal, question)] if world[question.figure].alive else [0]
    for option, value in zip(question.options(world), values, strict=True):
        yield Advice(Choose(option.id), sign * value, "That place suits this side best.")


def fetching_advice(world: World, question: Fetching) -> Iterator[Advice]:
    for number, thing in enumerate(question.things(world)):
        gain = _taking(world, world[question.figure], *thing)
        yield Advice(Choose(str(number)), gain, "That is worth most.")


def hurl_advice(prospects: Prospects, deed: Hurl) -> Advice:
    world, hero, item = prospects.world, prospects.figure, deed.thing(prospects.world)
    cost, chance = prospects.prices.of(deed.gems), deed.chance(world)
    if not item.burst:
        task = prospects.errand
        able = [
            f
            for f in world.within(deed.zone)
            if f.is_hero and f.load + item.weight <= f.profile.max_load
        ]
        nearest = min((task.distance(f.at) for f in able if task.wins), default=FAR)
        gain = (task.away - nearest) * task.urgency * chance - 4 * (1 - chance) - 1.5
        return Advice(deed, gain - cost, "The comrade is nearer to the goal.")
    zones, gain = flight(world, hero.zone, deed.zone), -_SPARE_ITEM
    reached = [*(deed.chance(world, far) for far in range(len(zones))), 0]
    for far, zone in enumerate(zones):
        value = blows_value(prospects.appraisal, hero.side, burst(world, hero.id, item, zone))
        gain += (reached[far] - reached[far + 1]) * value
    return Advice(deed, gain - cost, f"It bursts there {chance:.0%} of the time.")
