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
    template,
)
from rulekeeper.games.crawl.model.equipment import Boost, stat
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.space.occupancy import body, distance, nearby
from rulekeeper.games.crawl.space.sight import lights, unlit
from rulekeeper.games.crawl.tactics.fighters import Fighter, gain, loss_to_dice, value
from rulekeeper.games.crawl.tactics.lasting import foes_of, worth_of, worth_to
from rulekeeper.games.crawl.tactics.melee import ZEAL
from rulekeeper.games.crawl.tactics.models import Model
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
_TEMPLATES, _TRIES = 3, 6
_SPARE_FOR_SPYING = 5
"""The components that a caster must hold to spend one on looking ahead."""
_SPYING, _KINDLING, _WAY_MAKING = 0.3, 0.3, 0.3
_STUCK = 4
_AT_BEST = 8
"""How many times its usual worth a spell may have where it is needed most."""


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


def spells_that(verb: str, world: World, caster: Figure) -> list[Spell]:
    return [each.spell for each in _known(world, caster) if doing(each.spell.action, verb)]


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
    for name in dict.fromkeys([deed.spell for deed in look.own_deeds if isinstance(deed, Cast)]):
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

    marks = template(cast.at) if cast.at else []
    marked = look.grid.mask(marks)

    def suits(there: Figure) -> bool:
        if cast.at and not any(look.has_a_line(there.at, at, marked) for at in marks):
            return False
        return not any(True for _ in cast.forbidden(look.world.with_figure(there), there))

    squares &= look.routes.ends * (spent < 2)
    if score > 0 and (square := look.first_that(squares, suits, _TRIES)):
        yield look.from_square(square, cast, score, why)


def _blast(look: Outlook, spell: Spell) -> Iterator[Advice]:
    world, me, name, dice = look.world, look.me, spell.rule.id, damage_dice(spell.action)
    burns: dict[Square, float] = {}
    lasts = _changes(spell.rule)
    for model in look.near(look.models, (spell.action.range or ANY_RANGE) + look.turn.steps):
        figure, loss = model.figure, loss_to_dice(model.fighter, dice) if dice else 0
        loss -= _left_by(world, spell, figure) if lasts else 0
        good = loss * (
            look.weight(model) if figure.side != me.side else -_FRIENDLY_FIRE if loss > 0 else -1
        )
        for corner in _corners(figure.at, figure.large):
            burns[corner] = burns.get(corner, 0) + good
    best = sorted(burns, key=burns.__getitem__, reverse=True)
    for at in best[:_TEMPLATES]:
        if burns[at] <= 0 or _net(look, burns[at], spell.action.spend) <= look.to_beat:
            return
        why = f"{spell.rule.title} would fall well there."
        clear = ~look.grid.mask(template(at))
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
    usual = _usual_worth(look.fighter, spell.rule)
    if usual and _AT_BEST * abs(usual) < look.component and look.to_beat >= 0:
        return
    own, why = (
        _left_by(world, spell, me, on_caster=True),
        f"{spell.rule.title} would tell in this fight.",
    )
    if (wanted := spell.action.target) is None:
        yield from _cast_from(look, Cast(me.id, name), 0, own, why)
        return
    sides = {"friend": (True,), "enemy": (False,), "any": (True, False)}[wanted.side]
    for ward in _wards(look, number(wanted.within, ANY_RANGE)):
        is_friend = ward.side == me.side
        if is_friend in sides and (not usual or is_friend == (usual > 0)):
            good = own + _left_by(world, spell, ward.figure) * (1 if is_friend else -1)
            cast = Cast(me.id, name, ward.figure.id)
            yield from _cast_from(look, cast, look.around(ward), good, why)


def _wards(look: Outlook, within: int) -> list[Model]:
    """The enemies in range after a move, and the friends at blows with them, or else at hand."""
    party, reach = [look.model, *look.friends], within + look.turn.steps
    pressed = [each for each in look.near(party, reach) if each.body & look.fronts]
    return [*(pressed or look.near(party, within)), *look.near(look.enemies, reach)]


@memo(256)
def _usual_worth(caster: Fighter, rule: OwnRule) -> float:
    """What a spell for others would do to the caster. That tells a boon from a curse."""
    me = caster.but(marks=(), statuses=())
    foes, changes = foes_of(me.alone, me.alone.figures[0]), _changes(rule)
    return sum(worth_of(me, change, foes) for _, on_caster, change in changes if not on_caster)


def _haste(look: Outlook, spell: Spell) -> Iterator[Advice]:
    """For friends yet to move, who would come to blows a turn sooner."""
    world, good = look.world, 0.0
    enemies = world.enemies(look.me)
    for friend in (f.figure for f in look.friends if f.figure.id in world.queue):
        if not nearby(enemies, friend, friend.speed):
            foes = nearby(enemies, friend, 2 * friend.speed)
            good += max((gain(world, friend, enemy) for enemy in foes), default=0)
    why = f"{spell.rule.title} would bring the fighters to blows a turn sooner."
    yield from _cast_from(look, Cast(look.me.id, spell.rule.id), 0, good, why)


def _drive_off(look: Outlook, spell: Spell) -> Iterator[Advice]:
    """An enemy that is sent far enough loses its next attack, one time in three."""
    world, me = look.world, look.me
    within = number(getattr(spell.action.target, "within", ""), ANY_RANGE)
    for enemy in nearby(world.enemies(me), me, within):
        victims = [gain(world, enemy, f) for f in nearby(world.enemies(enemy), enemy, 1)]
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
    minds = nearby(world.enemies(me), me, within + look.turn.steps)
    if all(sway_objections(world, enemy) for enemy in minds):
        return
    yield from _cast_from(look, cast, 0, _swayed_worth(look, me, within), why)
    squares = look.routes.ends if spell.action.spend < 2 and look.may(cast) else 0
    for enemy in world.enemies(me) if squares else ():
        if not sway_objections(world, enemy):
            close = grid.flood(body(world, enemy), look.routes.lanes, within)
            squares = squares & sum(close) or squares
    there = replace(me, at=look.best(squares)) if squares else None
    if there and (good := _swayed_worth(look, there, within)):
        yield look.from_square(there.at, cast, _net(look, good) - 0.01, why)


def spy(look: Outlook, doorstep: int, depth: int) -> Iterator[Advice]:
    """A look behind the door that the party is about to open, if components are plenty."""
    world, me = look.world, look.me
    known = spells_that("scout", world, me) if depth <= 2 * EXPLORING_STEPS else []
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
    for deed in look.own_deeds if world.board.chasms else ():
        is_bridge = isinstance(deed, Cast) and doing(spell_of(world, deed.spell).action, "bridge")
        if is_bridge and look.may(deed):
            yield Advice(deed, _WAY_MAKING, "A ladder is safer than a leap.")
            return
    for spell in spells_that("make_door", world, me) if world.explored.stuck > _STUCK else ():
        casts = castings(world, me, spell.rule.id)
        unexplored = [c for c in casts if c.at not in world.board.section_at and look.may(c)]
        if unexplored:
            cast = unexplored[world.turn % len(unexplored)]
            yield Advice(cast, _WAY_MAKING, f"There is no way on, and {me.name} can make one.")


def holds_thrall(look: Outlook) -> bool:
    """Whether anything that the figure does would free a monster that is fighting for it."""
    spell = Possessed(look.me.id)
    return bool(look.me.spells and look.enemies) and any(
        spell in f.figure.marks for f in look.friends
    )


def kindle(look: Outlook) -> Iterator[Advice]:
    """Light, which costs only an action: always while exploring the dark, and in need in combat."""
    world, me, score = look.world, look.me, 1.01
    if world.combat:
        dark = unlit(world)
        close = look.near([look.model, *look.friends], 6) if dark else ()
        score = 0.01 + _KINDLING * [world.section_of(f.figure) in dark for f in close].count(True)
    for deed in look.house_deeds if score > look.to_beat and not me.light else ():
        if deed.purpose == "lights" and look.may(deed) and me not in lights(world):
            yield Advice(deed, score, f"It is dark down here, and {me.name} can make light.")
