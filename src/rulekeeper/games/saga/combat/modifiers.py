"""The dice on each side of an attack, each with the rule that gave it."""

from collections.abc import Collection, Iterable
from typing import Any, Literal

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.rules import Rule, hook, procedure
from rulekeeper.engine.rulings import Reason, whole_total
from rulekeeper.engine.words import capital, several
from rulekeeper.games.saga.model.board import apart
from rulekeeper.games.saga.model.cards import Item, Profile
from rulekeeper.games.saga.model.dice import YELLOW, Dice, Pool, given
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import (
    AMBIDEXTROUS,
    BORDERS,
    DEFENSE,
    EVENTS,
    FLAT,
    MELEE,
    RANGED,
    REACH,
    ROOM,
    SPELLS,
)
from rulekeeper.games.saga.space.borders import border_between
from rulekeeper.games.saga.space.flat_terrain import STOREY, flat, terrain_for
from rulekeeper.games.saga.space.hindrance import company_for
from rulekeeper.games.saga.space.sight import sight
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.memo import memo

UNARMED = -2
_RULES = {"melee": MELEE, "ranged": RANGED, "event": EVENTS}


class Blow(Data, tag="saga.blow", gc=False):
    """One attack on one target."""

    figure: str
    """Empty for an event."""
    target: str
    kind: Literal["melee", "ranged", "counterattack", "bolt", "blast", "event"]
    source: str = ""
    """The weapon, spell or event, by name."""
    dice: Pool = ()
    """The source's own."""
    gems: int = 0
    two_handed: bool = False
    armor_only: bool = False
    rule: str = ""
    """The own rule that makes it, if that is no spell's shorthand."""
    mundane: bool = False
    """It is like a spell, but is none."""
    second: Item | None = None
    """An Ambidextrous hero's other weapon."""
    guard_by: str = ""
    """The Bodyguard who parries for the target."""
    undefended: bool = False
    dying: bool = False
    """The attacker is already dead."""
    rider: Any = None
    """An own rule's effects, which take the place of any damage."""

    @property
    def spell(self) -> bool:
        return self.kind in ("bolt", "blast") and not self.mundane

    @property
    def area(self) -> bool:
        return self.kind in ("blast", "event")

    @property
    def guard(self) -> str:
        """Who guards against it."""
        return self.guard_by or self.target

    @property
    def can_be_guarded(self) -> bool:
        return not (self.armor_only or self.undefended)

    @property
    def ranged(self) -> bool:
        return self.kind == "ranged"

    @property
    def hand_to_hand(self) -> bool:
        return self.kind in ("melee", "counterattack")


@procedure
def elevation_dice(world: World, shooter: Figure, target: Figure) -> tuple[Dice, ...]:
    """What shooting downward adds."""
    levels, index = flat(world.board).levels, world.board.index
    drop = apart(levels[index[shooter.zone]], levels[index[target.zone]])
    if drop < STOREY:
        return ()
    return (given(FLAT, (YELLOW,), f"The target's zone is {drop:g} lower"),)


def gem_die(sheet: Profile, blow: Blow) -> str:
    """The die that each gem adds to a hero's attack."""
    return sheet.ranged_die if blow.kind == "ranged" else sheet.melee_die


@hook
def attack_dice(world: World, blow: Blow) -> Iterable[Dice]:
    """The dice of an attack."""
    rule = _RULES.get(blow.kind, SPELLS)
    found: tuple[Dice, ...] = ()
    if blow.gems:
        found += (_bought(rule, gem_die(world[blow.figure].profile, blow), blow.gems),)
    if blow.dice:
        dice = given(rule, blow.dice, blow.source or world.name(blow.figure))
        found += (Dice(dice.pool, replace(dice.reason, rule=blow.rule)) if blow.rule else dice,)
    if blow.second:
        found += (given(AMBIDEXTROUS, blow.second.melee, f"{blow.second.name}, in the other hand"),)
    if blow.kind == "ranged":
        return *found, *elevation_dice(world, world[blow.figure], world[blow.target])
    return found


@memo(256)
def _bought(rule: Rule, die: str, gems: int) -> Dice:
    return given(rule, (die,) * gems, several(gems, "gem"))


@hook
def attack_modifiers(world: World, blow: Blow) -> Iterable[Reason]:
    """Terms added to an attack's successes."""
    if blow.kind == "ranged":
        return company_for(world, world[blow.figure], "shot").terms(-1)
    return (MELEE.term(UNARMED, "No weapon."),) if blow.kind == "melee" and not blow.dice else ()


@hook
def cover_dice(world: World, blow: Blow) -> Iterable[Dice]:
    """Passive dice for the target of a shot: rolled free, with its armor."""
    return ()


@hook
def defense_modifiers(world: World, blow: Blow) -> Iterable[Reason]:
    """Terms added to the target's fixed defense."""
    return ()


@hook
def more_defense_dice(world: World, blow: Blow) -> Iterable[Dice]:
    """Passive dice for the target of any attack."""
    return ()


def fixed_defense(world: World, blow: Blow) -> int:
    """Rules may bring it under 0, and so take from the defense dice."""
    if blow.undefended:
        return 0
    armored = world[blow.target].armor
    if defense_modifiers.is_used(world):
        return armored + whole_total(defense_modifiers(world, blow))
    return armored


def armor(world: World, blow: Blow, sign: int = 1) -> list[Reason]:
    """`fixed_defense`, term by term."""
    if blow.undefended:
        return []
    target = world[blow.target]
    own = target.profile.armor
    terms = [DEFENSE.term(sign * own, f"The armor of {target.name}.")] if own else []
    terms += [SPELLS.term(sign * w.armor, f"{w.name}.") for w in target.wards if w.armor]
    return terms + [replace(t, value=sign * (t.value or 0)) for t in defense_modifiers(world, blow)]


def defense_dice(world: World, blow: Blow, guard: int) -> tuple[Dice, ...]:
    return guard_dice(world, blow, guard) + passive_dice(world, blow)


def guard_dice(world: World, blow: Blow, gems: int) -> tuple[Dice, ...]:
    if not (gems and blow.can_be_guarded):
        return ()
    guarding = world[blow.guard]
    return _guard(world.plot, guarding.profile.guard_die, guarding.items, gems, blow.hand_to_hand)


@memo(1024)
def _guard(
    plot: Plot, die: str, items: tuple[Item, ...], gems: int, hand_to_hand: bool
) -> tuple[Dice, ...]:
    bought = given(DEFENSE, (die,) * gems, f"Guard with {several(gems, 'gem')}")
    cards = (item for item in items if item.guard and (item.shield or hand_to_hand))
    card = max(cards, key=lambda item: plot.mean(item.guard), default=None)
    return (bought, given(DEFENSE, card.guard, card.name)) if card else (bought,)


def passive_dice(world: World, blow: Blow) -> tuple[Dice, ...]:
    if blow.undefended:
        return ()
    target = world[blow.target]
    dice = _worn(world.plot, target.profile.armor_dice, target.items)
    if blow.kind == "ranged" and not blow.armor_only and target.zone and world[blow.figure].zone:
        dice += cover_dice(world, blow)
    return dice + more_defense_dice(world, blow) if more_defense_dice.is_used(world) else dice


@memo(1024)
def _worn(plot: Plot, own: Pool, items: tuple[Item, ...]) -> tuple[Dice, ...]:
    """Only the best suit counts."""
    suit = max((i for i in items if i.armor), key=lambda i: plot.mean(i.armor), default=None)
    dice = (given(DEFENSE, own, "Armor"),) if own else ()
    return (*dice, given(DEFENSE, suit.armor, suit.name)) if suit else dice


@hook
def contact_objections(world: World, figure: Figure, at: Point, base: float) -> Iterable[Reason]:
    """Why a figure cannot get at something in its zone or the next, whose base is so wide."""
    return ()


@hook
def melee_objections(world: World, attacker: Figure, target: Figure) -> Iterable[Reason]:
    """Why an attacker cannot strike a target from where it stands."""
    if attacker.zone != target.zone:
        allowed, why = melee_across(world, attacker, target)
        if not allowed:
            return (why,)
    return contact_objections(world, attacker, target.at, target.profile.base)


@procedure
def on_one_level(world: World, attacker: Figure, target: Figure) -> bool:
    """Whether heights allow Reach into the next zone."""
    levels, index = flat(world.board).levels, world.board.index
    return not apart(levels[index[attacker.zone]], levels[index[target.zone]])


def melee_zones(world: World, figure: Figure, zone: str) -> Collection[str]:
    """Those that it could strike into from a zone, while there is room in them all."""
    return world.board.around[zone] if "reach" in figure.skills else (zone,)


_TOO_FAR = MELEE.says("Melee needs an enemy in the same zone.")


def melee_across(world: World, attacker: Figure, target: Figure) -> tuple[bool, Reason]:
    """Whether melee into another zone is allowed, and why."""
    if target.zone not in world.board.around[attacker.zone]:
        return False, _TOO_FAR
    terrain = terrain_for(world, attacker)
    if not terrain.adjoins(attacker.zone, target.zone):
        return False, _TOO_FAR
    if (border := border_between(world, attacker.zone, target.zone)) and border.is_shut:
        return False, BORDERS.says(f"{capital(border.name)} is in the way.")
    if not terrain.has_room(target.zone):
        text = f"That zone has no room for {attacker.name}, who may attack into it from the next."
        return True, ROOM.says(text)
    if "reach" not in attacker.skills:
        return False, _TOO_FAR
    if not on_one_level(world, attacker, target):
        return False, REACH.says("Reach works only into a zone on the same level.")
    if not (view := sight(world, attacker, target)).visible:
        return False, view.reason
    return True, REACH.says(f"{attacker.name} has Reach, and strikes into the next zone.")
