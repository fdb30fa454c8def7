"""Which spell is worth its component, by what its data says."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Advice
from rulekeeper.engine.own import Filter, OwnRule, Status
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.abilities.casting import ANY_RANGE, Cast, castings
from rulekeeper.games.crawl.abilities.mind_control import Possessed, sway_objections
from rulekeeper.games.crawl.abilities.spells import (
    TEMPLATE,
    Spell,
    spell_named,
    spell_of,
)
from rulekeeper.games.crawl.model.equipment import Boost, stat
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.space.occupancy import body, distance, near, nearby
from rulekeeper.games.crawl.space.sight import lights, unlit
from rulekeeper.games.crawl.tactics.fighters import Fighter, fighter, gain, loss_to_dice, value
from rulekeeper.games.crawl.tactics.lasting import foes_of, worth_of, worth_to
from rulekeeper.games.crawl.tactics.melee import ZEAL
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.own_effects import (
    damage_dice,
    doing,
    lasting_change,
    likely,
    number,
)
from rulekeeper.games.crawl.turns.actions import EXPLORING_STEPS, Deed
from rulekeeper.geometry.squares import Square, squares_in
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of

_FRIENDLY_FIRE = 1.5
_TEMPLATES, _TRIES = 3, 10
_SPARE_FOR_SPYING = 5
"""The components that a caster must hold to spend one on looking ahead."""
_SPYING, _KINDLING, _WAY_MAKING = 0.3, 0.3, 0.3
_STUCK = 4


class _Known(NamedTuple):
    spell: Spell
    use: Callable[[Outlook, Spell], Iterator[Advice]] | None
    """How it is weighed in combat."""
    is_a_cure: bool
    is_untaught: bool
    """Only its odds can judge it."""


@memo(256)
def _spellbook(rules: Rules, names: tuple[str, ...], components: int) -> list[_Known]:
    found = []
    for spell in filter(None, (spell_named(rules, name) for name in names)):
        heals = (each.effect.get("who") == "other" for each in doing(spell.action, "heal"))
        use, is_a_cure = _use_of(rules, spell), spell.aim == "figure" and any(heals)
        is_plain = use in (_blast, _lasting) or (spell.rule not in rules.own and (use or is_a_cure))
        if spell.action.spend <= components:
            found.append(_Known(spell, use, is_a_cure, not (is_plain or spell.action.aim)))
    return found


def _known(world: World, caster: Figure) -> list[_Known]:
    """Its spells for which it has the components."""
    return _spellbook(world.rules, caster.spells, caster.components)


def _doing(look: Outlook, verb: str) -> list[Spell]:
    return [each.spell for each in _known(look.world, look.me) if doing(each.spell.action, verb)]


def healing_spells(world: World, caster: Figure) -> list[Spell]:
    return [each.spell for each in _known(world, caster) if each.is_a_cure]


def _use_of(rules: Rules, spell: Spell) -> Callable[[Outlook, Spell], Iterator[Advice]] | None:
    action, known = spell.action, book_of(rules).rules
    if spell.aim == TEMPLATE:
        return _blast
    if action.aim:
        return None
    if any(each.among and each.among.within for each in doing(action, "sway")):
        return _turn_minds
    given = filter(None, (known.get(each.effect.get("give")) for each in doing(action, "give")))
    if any(each.to == "move" and "-" not in each.add for rule in given for each in rule.modifiers):
        return None if action.target else _haste
    if all(e.verb in ("give", "boost") and not e.condition for e in action.then):
        return _lasting if action.cost == "action" and spell.rule.worth is None else None
    return _drive_off if action.target and doing(action, "push") else None


def spells(look: Outlook) -> Iterator[Advice]:
    """Castings in combat, and templates thrown from the pack. Healing goes with first aid."""
    for known in _known(look.world, look.me) if look.me.spells else ():
        if known.use:
            yield from known.use(look, known.spell)
    for name in dict.fromkeys([deed.spell for deed in look.house_deeds if isinstance(deed, Cast)]):
        if (spell := spell_of(look.world, name)).aim == TEMPLATE:
            yield from _blast(look, spell)
    if look.to_beat < _WAY_MAKING:
        yield from make_a_way(look)


def untaught_spells(look: Outlook) -> Iterator[Deed]:
    for known in _known(look.world, look.me):
        if known.is_untaught:
            casts = castings(look.world, look.me, known.spell.rule.id)
            yield from _one_for_each_place(look.world, known.spell, casts)


def _one_for_each_place(world: World, spell: Spell, casts: Iterator[Cast]) -> Iterable[Cast]:
    """Where a spell falls on a whole section, it matters little at whom there it is aimed."""
    if not (
        spell.action.target and all(e.get("each", Filter()).same_place for e in spell.action.then)
    ):
        return casts
    return {world.section_of(world.figure(cast.target)): cast for cast in casts}.values()


def _net(look: Outlook, good: float, spent: int = 1) -> float:
    """A casting's score, given the good that it does."""
    spare = good - max(1, spent) * look.component
    return spare + ZEAL if spare > 0 else spare


def _cast_from(look: Outlook, cast: Cast, squares: int, good: float, why: str) -> Iterator[Advice]:
    """A casting from here if it can be made, or else the move to one of these squares."""
    spent = spell_of(look.world, cast.spell).action.spend
    if (score := _net(look, good, spent)) <= max(look.to_beat, -ZEAL):
        return
    if look.may(cast):
        yield Advice(cast, score, why)
        return

    def suits(there: Figure) -> bool:
        return not any(True for _ in cast.forbidden(look.world.with_figure(there), there))

    squares &= look.routes.ends * (spent < 2)
    if score > 0 and (square := look.first_that(squares, suits, _TRIES)):
        yield look.from_square(square, cast, score, why)


def _blast(look: Outlook, spell: Spell) -> Iterator[Advice]:
    world, me, name, dice = look.world, look.me, spell.rule.id, damage_dice(spell.action)
    burns: dict[Square, float] = {}
    for figure in nearby(world.figures, me, (spell.action.range or ANY_RANGE) + look.turn.steps):
        loss = loss_to_dice(fighter(world.rules, figure), dice) if dice else 0
        loss -= _left_by(world, spell, figure)
        good = loss * (
            look.weight(figure) if figure.side != me.side else -_FRIENDLY_FIRE if loss > 0 else -1
        )
        for corner in _corners(figure.at, figure.large):
            burns[corner] = burns.get(corner, 0) + good
    best = sorted([at for at in burns if burns[at] > 0], key=burns.__getitem__, reverse=True)
    for at in best[:_TEMPLATES]:
        if _net(look, burns[at], spell.action.spend) <= look.to_beat:
            return
        why = f"{spell.rule.title} would fall well there."
        clear = ~look.grid.mask(squares_in((*at, 2, 2)))
        for advice in _cast_from(look, Cast(me.id, name, at=at), clear, burns[at], why):
            yield advice
            if isinstance(advice.action, Cast) and at != best[0]:
                return


@memo(1024)
def _corners(at: Square, large: bool) -> list[Square]:
    """Of the templates that cover a figure."""
    return squares_in((at[0] - 1, at[1] - 1, 2 + large, 2 + large))


@memo(256)
def _changes(rule: OwnRule) -> list[tuple[float, bool, Status | Boost]]:
    """What a spell leaves behind: the chance, whether it is on the caster, and the change."""
    return [
        (chance, effect.get("who", "me") == "me", change)
        for chance, effect, _ in likely(rule.actions[0])
        if (change := lasting_change(rule, effect))
    ]


def _left_by(world: World, spell: Spell, figure: Figure, on_caster: bool = False) -> float:
    """What the statuses and boosts that a spell leaves on a figure are worth to it."""
    found = 0.0
    for chance, is_on_caster, change in _changes(spell.rule):
        if is_on_caster == on_caster:
            found += chance * worth_to(world, figure, (change,))
    return found


def _lasting(look: Outlook, spell: Spell) -> Iterator[Advice]:
    """A spell that only gives statuses and boosts, to friend or foe."""
    world, me, name = look.world, look.me, spell.rule.id
    own, why = (
        _left_by(world, spell, me, on_caster=True),
        f"{spell.rule.title} would tell in this fight.",
    )
    if (wanted := spell.action.target) is None:
        yield from _cast_from(look, Cast(me.id, name), 0, own, why)
        return
    sides = {"friend": (True,), "enemy": (False,), "any": (True, False)}[wanted.side]
    for ward in nearby(world.figures, me, number(wanted.within, ANY_RANGE) + look.turn.steps):
        is_friend = ward.side == me.side
        if (
            is_friend in sides
            and ward.wounds > 0
            and is_friend in _meant_for(look.fighter, spell.rule)
        ):
            good = own + _left_by(world, spell, ward) * (1 if is_friend else -1)
            yield from _cast_from(look, Cast(me.id, name, ward.id), look.around(ward), good, why)


@memo(256)
def _meant_for(caster: Fighter, rule: OwnRule) -> tuple[bool, ...]:
    """True for friends and False for foes, judged by what it would do to the caster."""
    me = caster.but(marks=(), statuses=())
    foes = foes_of(me.alone, me.alone.figures[0])
    good = sum(
        worth_of(me, change, foes) for _, on_caster, change in _changes(rule) if not on_caster
    )
    return (good > 0,) if good else (True, False)


def _haste(look: Outlook, spell: Spell) -> Iterator[Advice]:
    """For friends yet to move, who would come to blows a turn sooner."""
    world, good = look.world, 0.0
    for friend in (f for f in look.friends if f.id in world.queue):
        if not any(near(friend, enemy, friend.speed) for enemy in look.enemies):
            foes = (enemy for enemy in look.enemies if near(friend, enemy, 2 * friend.speed))
            good += max((gain(world, friend, enemy) for enemy in foes), default=0)
    why = f"{spell.rule.title} would bring the fighters to blows a turn sooner."
    yield from _cast_from(look, Cast(look.me.id, spell.rule.id), 0, good, why)


def _drive_off(look: Outlook, spell: Spell) -> Iterator[Advice]:
    """An enemy that is sent far enough loses its next attack, one time in three."""
    world, me = look.world, look.me
    for enemy in nearby(
        look.enemies, me, number(getattr(spell.action.target, "within", ""), ANY_RANGE)
    ):
        victims = [gain(world, enemy, f) for f in nearby((me, *look.friends), enemy, 1)]
        why = f"{spell.rule.title} would send {enemy.name} out of the fight for a while."
        yield from _cast_from(
            look, Cast(me.id, spell.rule.id, enemy.id), 0, max(victims, default=0) / 3, why
        )


def _swayed_worth(look: Outlook, caster: Figure, within: int) -> float:
    world = look.world
    close = nearby(world.enemies(caster), caster, within)
    gaps = {e: distance(world, caster.squares, e.squares) for e in close if e.standing}
    nearest = sorted((e for e in gaps if gaps[e] <= within), key=gaps.__getitem__)
    minds = [e for e in nearest if not sway_objections(world, e)][:12]
    return sum(
        (12 - place) / 12 * max(0, 12 - stat(world, e, "intelligence")) / 12 * 2 * value(world, e)
        for place, e in enumerate(minds)
    )


def _turn_minds(look: Outlook, spell: Spell) -> Iterator[Advice]:
    world, me, grid = look.world, look.me, look.grid
    within = max(number(e.among.within, 1) for e in doing(spell.action, "sway") if e.among)
    why, cast = "Enemies are near enough to be turned.", Cast(me.id, spell.rule.id)
    minds = nearby(look.enemies, me, within + look.turn.steps)
    if all(sway_objections(world, enemy) for enemy in minds):
        return
    yield from _cast_from(look, cast, 0, _swayed_worth(look, me, within), why)
    squares = look.routes.ends if spell.action.spend < 2 and look.may(cast) else 0
    for enemy in look.enemies if squares else ():
        if not sway_objections(world, enemy):
            close = grid.flood(body(world, enemy), look.routes.lanes, within)
            squares = squares & sum(close) or squares
    there = replace(me, at=look.best(squares)) if squares else None
    if there and (good := _swayed_worth(look, there, within)):
        yield look.from_square(there.at, cast, _net(look, good) - 0.01, why)


def spy(look: Outlook, doorstep: int, depth: int) -> Iterator[Advice]:
    """A look behind the door that the party is about to open, if components are plenty."""
    world, me = look.world, look.me
    known = _doing(look, "scout") if depth <= 2 * EXPLORING_STEPS else []
    known.sort(key=lambda spell: not doing(spell.action, "possess"))
    fights = len(known) < len(me.spells)
    for spell in known:
        if fights and me.components < _SPARE_FOR_SPYING + bool(doing(spell.action, "possess")):
            continue
        for inside, outside in world.board.ways_on:
            cast = Cast(me.id, spell.rule.id, at=outside)
            is_door = world.board.door(inside, outside)
            if is_door and look.grid.bit(inside) & doorstep and look.may(cast):
                yield Advice(cast, _SPYING, f"{me.name} can spare a spell to see what lies ahead.")
                return


def make_a_way(look: Outlook) -> Iterator[Advice]:
    """A ladder over a chasm; or a door in a wall, for a party that has long had no way on."""
    world, me = look.world, look.me
    for deed in look.house_deeds if world.board.chasms else ():
        is_bridge = isinstance(deed, Cast) and doing(spell_of(world, deed.spell).action, "bridge")
        if is_bridge and look.may(deed):
            yield Advice(deed, _WAY_MAKING, "A ladder is safer than a leap.")
            return
    for spell in _doing(look, "make_door") if world.explored.stuck > _STUCK else ():
        casts = castings(world, me, spell.rule.id)
        unexplored = [c for c in casts if c.at not in world.board.section_at and look.may(c)]
        if unexplored:
            cast = unexplored[world.turn % len(unexplored)]
            yield Advice(cast, _WAY_MAKING, f"There is no way on, and {me.name} can make one.")


def holds_thrall(look: Outlook) -> bool:
    """Whether anything that the figure does would free a monster that is fighting for it."""
    spell = Possessed(look.me.id)
    return bool(look.me.spells and look.enemies) and any(spell in f.marks for f in look.friends)


def kindle(look: Outlook) -> Iterator[Advice]:
    """Light, which costs only an action: always while exploring the dark, and in need in combat."""
    world, me = look.world, look.me
    for deed in look.house_deeds if world.board.dark else ():
        if deed.purpose == "lights" and look.may(deed) and me not in lights(world):
            dark, close = unlit(world), nearby((me, *look.friends), me, 6)
            score = (
                _KINDLING * sum(world.section_of(f) in dark for f in close) if world.combat else 1
            )
            yield Advice(deed, score + 0.01, f"It is dark down here, and {me.name} can make light.")
