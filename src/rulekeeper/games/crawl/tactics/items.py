"""Healing, potions and gear."""

from collections.abc import Iterator
from operator import attrgetter

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.own import Status
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.abilities.casting import Cast
from rulekeeper.games.crawl.abilities.fallen import is_helpless
from rulekeeper.games.crawl.abilities.item_actions import (
    Give,
    PutAway,
    UseItem,
    Wield,
    holding,
    slots_for,
)
from rulekeeper.games.crawl.combat.damage import is_healing
from rulekeeper.games.crawl.dungeon.dropped import in_words, would_take
from rulekeeper.games.crawl.model.equipment import MAIN, OFF, SLOTS, Boost, may_use
from rulekeeper.games.crawl.model.figures import TORCH, Figure, Item
from rulekeeper.games.crawl.model.world import Dropped, World
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.space.occupancy import threatening
from rulekeeper.games.crawl.tactics.attack_odds import at_ease
from rulekeeper.games.crawl.tactics.fighters import Fighter, fighter, gain, value
from rulekeeper.games.crawl.tactics.lasting import foes_of, round_worth, worth_to
from rulekeeper.games.crawl.tactics.melee import ZEAL
from rulekeeper.games.crawl.tactics.models import Model, covered_by
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.quest.party import PATIENCE, is_hurried
from rulekeeper.games.crawl.tactics.spells import healing_spells, kindle, make_a_way
from rulekeeper.games.crawl.turns.actions import Deed
from rulekeeper.games.crawl.turns.menu import EndTurn
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of, effects_of

_A_CURE = 0.35
"""What a potion or a component is worth, kept for later."""
_CHORE = 2.0
"""The score of what costs no time while exploring."""
_A_STEP_UP, _UNKNOWN_MAGIC, _TOUGHNESS = 0.04, 0.3, 0.25
_WORTH_A_WALK = 0.25
_A_RESCUE = 0.3
_HEALS = attrgetter("heals")


def _cures(world: World, healer: Figure, patient: Figure) -> Iterator[Deed]:
    if healer.hero or healer.id == patient.id:
        potions = (index for index, item in enumerate(healer.items) if item.heals)
        yield from (UseItem(healer.id, index, patient.id) for index in potions)
    for spell in healing_spells(world, healer) if healer.spells else ():
        yield Cast(healer.id, spell.rule.id, patient.id)


def _relief(world: World, patient: Figure) -> float:
    """What it is worth to heal a figure."""
    if not patient.standing:
        return 1.2 * value(world, replace(patient, wounds=1))
    lost = patient.max_wounds - patient.wounds
    return value(world, patient) * lost / (patient.max_wounds + 2 * patient.fate)


def is_hurt(figure: Figure) -> bool:
    return 2 * figure.wounds <= figure.max_wounds


def _needs_care(world: World, patient: Figure) -> bool:
    if patient.swayed or not is_hurt(patient) or is_healing(patient):
        return False
    return _relief(world, patient) > _A_CURE or _is_dying(world, patient)


def _is_dying(world: World, patient: Figure) -> bool:
    rules = book_of(world.rules).rules
    held = (rules[status.id] for status in patient.statuses if status.id in rules)
    return any(effect.get("kill") == "me" for rule in held for effect in effects_of(rule))


def first_aid(look: Outlook) -> Iterator[Advice]:
    world, me = look.world, look.me
    for model in look.ours if me.spells or any(map(_HEALS, me.items)) else ():
        if not is_hurt(patient := model.figure):
            continue
        cure = next(_cures(world, me, patient), None)
        if not cure or not _needs_care(world, patient):
            continue
        score = ZEAL + _relief(world, patient) - _A_CURE if world.combat else _CHORE
        if score <= look.to_beat:
            continue
        squares = look.here if patient.id == me.id else look.around(model) & look.spots
        why = (
            f"{patient.name} is {'badly hurt' if patient.standing else 'down'}, and needs healing."
        )
        if squares & look.here and look.may(cure):
            yield Advice(cure, score, why)
        elif world.combat and squares and not squares & look.here:
            yield look.from_square(look.best(squares), cure, score, why)


def errands(look: Outlook) -> list[Advice]:
    """While exploring: going to a friend for a cure or a gift, or fetching a thrown weapon."""
    world, me = look.world, look.me
    if look.turn.moved or is_hurried(world):
        return []
    if ways := list(make_a_way(look)):
        return ways
    hurt = _needs_care(world, me)
    for model in look.friends:
        friend = model.figure
        cured = hurt and any(_cures(world, friend, me))
        is_due = cured or (has_finds(friend) and _has_a_gift(world, friend, me))
        if is_due and (squares := look.around(model) & look.spots):
            why = f"{me.name} goes to {friend.name} for {'a cure' if cured else 'a better weapon'}."
            return [look.from_square(look.best(squares), EndTurn(me.id), _CHORE / 2, why)]
    for model in _helpless(look):
        friend, squares = model.figure, look.around(model) & look.routes.ends
        if (
            friend.statuses
            and squares
            and _needs_care(world, friend)
            and any(_cures(world, me, friend))
        ):
            why = f"{friend.name} cannot come for a cure, so {me.name} brings it."
            return [look.from_square(look.best(squares), EndTurn(me.id), _CHORE / 2, why)]
    for thing in world.dropped if me.hero else ():
        if _is_worth_fetching(world, me, thing) and look.grid.bit(thing.at) & look.routes.ends:
            why = f"{me.name} fetches {in_words(thing)}."
            return [Advice(Move(me.id, thing.at), _CHORE / 2, why)]
    return []


def _helpless(look: Outlook) -> list[Model]:
    """Of its friends."""
    found = []
    for each in look.ours:
        is_ailing = (not each.is_up or each.figure.statuses) and each.figure.id != look.me.id
        if is_ailing and is_helpless(look.world, each.figure):
            found.append(each)
    return found


def has_finds(figure: Figure) -> bool:
    """Whether it carries anything but cures."""
    return not all(map(_HEALS, figure.items))


def chores(look: Outlook) -> Iterator[Advice]:
    """What one of the party sees to, in a fight or out of one."""
    if (has_finds(look.me) and look.to_beat < ZEAL) or not look.fighter.strike_range:
        yield from _refit(look)
    if look.world.board.dark:
        yield from kindle(look)
    if _helpless(look):
        yield from _bear_away(look)


def _is_worth_fetching(world: World, me: Figure, thing: Dropped) -> bool:
    if thing.item == TORCH:
        return world.board.dark and would_take(me, thing)
    if thing.from_hand and world.stands(thing.thrower) and world.figure(thing.thrower).hero:
        return thing.thrower == me.id
    return not thing.thrower or (me.ranged is None and may_use(world, me, thing.item))


def _has_a_gift(world: World, friend: Figure, taker: Figure) -> bool:
    finds = (item for item in friend.items if friend.hero and (item.magic or item.unknown))
    return any(
        _use_to(world, taker, item) > _best_use(world, friend, item)[0] + _WORTH_A_WALK
        for item in finds
        if slots_for(item)
    )


def _prowess(me: Fighter) -> float:
    """How well it fights with what it holds. What is unknown is likely to be magic."""
    held = filter(None, (getattr(me.build, slot) for slot in SLOTS))
    arms = me.punch + me.marksmanship / 2
    return (
        arms + _TOUGHNESS * me.build.toughness + _UNKNOWN_MAGIC * sum(bool(i.unknown) for i in held)
    )


def _triggered(me: Fighter, item: Item | None) -> float:
    """What an item's triggers add in a round, which a bout does not show."""
    known, bare = book_of(me.rules).rules, me.but(weapon=replace(me.build.weapon, abilities=()))
    names = [n for n in item.abilities if n in known and known[n].triggers] if item else []
    foes = foes_of(me.alone, me.alone.figures[0])
    return sum(round_worth(bare, Status(name), foes) for name in names)


def _best_use(world: World, figure: Figure, item: Item) -> tuple[float, str]:
    """How much better a figure would fight with an item in hand, and in which."""
    me = fighter(world.rules, figure)
    return _use_in_hand(me.rules, at_ease(me.build), item)


@memo(2048)
def _use_in_hand(rules: Rules, figure: Figure, item: Item) -> tuple[float, str]:
    uses, me = [(0.0, "")], fighter(rules, figure)
    for slot in slots_for(item) if may_use(me.alone, figure, item) else ():
        if slot == OFF and figure.weapon.two_handed:
            continue
        armed = holding(figure, slot, item)
        armed = holding(armed, OFF, None) if item.two_handed and slot == MAIN else armed
        more = _triggered(me, item) - _triggered(me, getattr(figure, slot))
        uses.append((_prowess(fighter(rules, armed)) - _prowess(me) + more, slot))
    return max(uses)


def _effects(item: Item, until: str = "") -> list[Status | Boost]:
    boosts = [Boost(f"The {item.name}", *boost) for boost in item.boosts]
    return [*boosts, *(Status(name, until=until) for name in item.abilities)]


def _use_to(world: World, friend: Figure, item: Item) -> float:
    """What a gift would add to the best that a friend already carries."""
    own = max((_best_use(world, friend, other)[0] for other in friend.items), default=0)
    return _best_use(world, friend, item)[0] - own


def _refit(look: Outlook) -> Iterator[Advice]:
    """Puts on what is found, takes up a better weapon, or hands it to someone who can use it."""
    world, me = look.world, look.me
    deeds: list[tuple[Deed, float, str]] = []
    for index, item in enumerate(me.items):
        if item.kind == "potion" or item.worn:
            continue
        is_untried = item.kind == "gear" and item.unknown and not world.combat
        is_a_charm = item.kind == "charm" and worth_to(world, me, _effects(item)) >= 0
        if is_a_charm or (is_untried and world.turn % PATIENCE == 0):
            deeds.append(
                (UseItem(me.id, index, me.id), 0.1, f"The {item.name} does no good in a pack.")
            )
        if not slots_for(item):
            continue
        better, slot = _best_use(world, me, item)
        if better > _A_STEP_UP:
            deeds.append(
                (Wield(me.id, index, slot), better, f"The {item.name} is the better weapon.")
            )
        for friend in () if world.combat else (f.figure for f in look.near(look.friends, 1)):
            if (more := _use_to(world, friend, item)) > better + _A_STEP_UP:
                why = f"{friend.name} can make more of the {item.name}."
                deeds.append((Give(me.id, index, friend.id), more, why))
    if not look.fighter.strike_range:
        deeds.append((PutAway(me.id), 0.1, f"{me.name} cannot use the {me.weapon.name}."))
    for deed, better, why in deeds:
        if (score := better + _CHORE * (not world.combat)) > look.to_beat and look.may(deed):
            yield Advice(deed, score, why)


def _is_a_tonic(world: World, potion: Item) -> bool:
    """Whether it goes on working. If it only acts when drunk, its odds judge it."""
    rules = book_of(world.rules).rules
    lent = (rules[name] for name in potion.abilities if name in rules)
    return bool(potion.boosts) or any(
        rule.modifiers or rule.refusals or any(t.when != "is-drunk" for t in rule.triggers)
        for rule in lent
    )


def instant_potions(look: Outlook) -> Iterator[Deed]:
    for index, item in enumerate(look.me.items):
        if item.kind == "potion" and item.abilities and not _is_a_tonic(look.world, item):
            yield UseItem(look.me.id, index, look.me.id)


def draughts(look: Outlook) -> Iterator[Advice]:
    """Potions that last a fight. One that is unknown is drunk when there is time to spare."""
    world, me = look.world, look.me
    for index, item in enumerate(me.items):
        if item.kind != "potion" or item.heals:
            continue
        good = worth_to(world, me, _effects(item, "combat-ends")) if _is_a_tonic(world, item) else 0
        kept = _A_CURE if me.in_party and not look.is_the_last_fight else 0
        score = ZEAL + good - kept if good > kept else _A_CURE / 2
        is_worth_it = good > kept or ((good > 0 or item.unknown) and len(look.enemies) > 1)
        if is_worth_it and score > look.to_beat and look.may(drink := UseItem(me.id, index, me.id)):
            yield Advice(drink, score, f"The {item.name} may help in a hard fight.")


def drag_clear(look: Outlook) -> Iterator[Advice]:
    """Once it has taken hold of a friend: as far from the enemy as it can get."""
    if look.ends:
        enemies = covered_by(look.enemies)
        layers = look.grid.flood(enemies, look.grid.straight, 4 * look.turn.steps)
        farthest = next((each & look.ends for each in layers[::-1] if each & look.ends), look.ends)
        yield Advice(
            Move(look.me.id, look.best(farthest)), 1, f"{look.me.name} drags a friend clear."
        )


def _bear_away(look: Outlook) -> Iterator[Advice]:
    """A helpless friend is dragged from under the enemy's blows, or carried with the party."""
    world, me = look.world, look.me
    for deed in look.house_deeds:
        if deed.purpose != "bears":
            continue
        friend = world.figure(getattr(deed, "target", me.id))
        if world.combat:
            blows = [gain(world, enemy, friend) for enemy in threatening(world, friend)]
            score = min(_A_RESCUE, sum(blows)) * (not look.is_engaged)
        else:
            score = _A_RESCUE * friend.standing
        if score > look.to_beat and score and look.may(deed):
            yield Advice(deed, score, f"{friend.name} is helpless, and cannot be left lying there.")
