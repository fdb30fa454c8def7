"""One melee blow: whom it can reach, what it needs, and its damage dice."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.dice import Die
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import Play
from rulekeeper.games.crawl.combat.berserk import is_berserk
from rulekeeper.games.crawl.combat.rolls import OneDie
from rulekeeper.games.crawl.model.equipment import (
    MAIN,
    OFF,
    Attempt,
    Stated,
    characteristic_terms,
    enchantment,
    in_hand,
    melee_dice,
    plain_stat,
    stated,
    uses_the_unknown,
)
from rulekeeper.games.crawl.model.figures import Figure, Item
from rulekeeper.games.crawl.model.world import GM, Steps, World
from rulekeeper.games.crawl.rulebook import BERSERK, ITEMS, MELEE, WEAPONS, WOUNDS
from rulekeeper.games.crawl.space.occupancy import body, within_arms_length
from rulekeeper.memo import memo

EASIEST, HARDEST = 2, 10
BERSERK_BONUS = 2
LONGEST_STRIKE = 2
"""In squares. No rule gives a blow a longer line."""
CRITICAL, HIT, MISS, FUMBLE = "critical", "hit", "miss", "fumble"
FIRST, LATER = "first", "later"


class Blow(Data, tag="crawl.blow", gc=False):
    attacker: str
    target: str
    origin: str = FIRST
    """The `first` attack of an action, or any `later` one, as the answer to a fumble is. The free
    attack of a critical keeps the origin of its blow."""
    free: bool = False
    off_hand: str = ""
    """The figure, if any, that uses its off hand throughout this chain of blows."""

    def hand(self, figure: str) -> str:
        return OFF if figure == self.off_hand else MAIN

    def weapon(self, world: World, figure: Figure) -> Item:
        return in_hand(world, figure, self.hand(figure.id))

    def attempt(self, weapon: Item, critical: bool = False) -> Attempt:
        return Attempt(weapon, False, self.off_hand == self.attacker, self.free, critical)

    def riposte(self, attacker: str, target: str) -> "Blow":
        return Blow(attacker, target, LATER, True, self.off_hand)


class Line(NamedTuple):
    """A way for a blow to get to its target."""

    remark: Reason
    far: bool = False
    fumble: Steps | None = None
    """What a fumble does, in place of the target's free attack."""


AT_A_NEIGHBOR = Line(MELEE.says("The target is a neighbor, with no wall between."))


def within_a_strike(world: World, figure: Figure) -> int:
    """A quick way to rule out most blows: none passes between a figure and any other square."""
    return world.board.grid.vicinity(figure.squares, LONGEST_STRIKE)


@hook
def lines(world: World, attacker: Figure, weapon: Item, target: Figure) -> Iterable[Line]:
    """The ways in which a weapon can strike a target that is not at arm's length, best first."""
    return ()


def strike_line(world: World, attacker: Figure, weapon: Item, target: Figure) -> Line | None:
    if within_arms_length(world, attacker, weapon) & body(world, target):
        return AT_A_NEIGHBOR
    return lines.first(world, attacker, weapon, target)


@hook
def to_hit(world: World, attacker: Figure, target: Figure, weapon: Item) -> Iterable[Reason]:
    """Terms of what a blow or a shot needs. A bonus is a negative term."""
    terms = []
    if is_berserk(target):
        terms.append(BERSERK.term(-BERSERK_BONUS, f"{target.name} is berserk"))
    if bonus := enchantment(world, attacker, weapon).to_hit:
        terms.append(ITEMS.term(-bonus, f"The {weapon.name}"))
    return terms


@hook
def attack_terms(
    world: World, attacker: Figure, target: Figure, attempt: Attempt
) -> Iterable[Reason]:
    """As `to_hit`, but told more of the blow or shot. A bonus is a negative term."""
    return to_hit(world, attacker, target, attempt.weapon)


def needs_terms(world: World, attacker: Figure, target: Figure, attempt: Attempt) -> list[Reason]:
    guard = stated(world, target, "ws", attacker, attempt) if target.wounds > 0 else target.name
    skill = stated(world, attacker, "ws", target, attempt)
    return [*_skill_terms(skill, guard), *attack_terms(world, attacker, target, attempt)]


@memo(2048)
def _skill_terms(skill: Stated, guard: Stated | str) -> list[Reason]:
    """In place of its guard, a target that is knocked out has only its name."""
    terms = [MELEE.term(7, "A blow")]
    if isinstance(guard, str):
        terms.append(WOUNDS.term(1, f"{guard} is knocked out"))
    else:
        terms += guard.terms(MELEE, +1)
    terms += skill.terms(MELEE, -1)
    plain = whole_total(terms)
    if held := min(max(plain, EASIEST), HARDEST) - plain:
        terms.append(MELEE.term(held, "Held within 2 to 10"))
    return terms


@hook
def damage_dice_terms(
    world: World, attacker: Figure, target: Figure, attempt: Attempt
) -> Iterable[Reason]:
    """Terms added to the damage dice of a blow or a shot."""
    return ()


def dice_terms(world: World, attacker: Figure, target: Figure, attempt: Attempt) -> list[Reason]:
    weapon, strength = attempt.weapon, plain_stat(world, attacker, "strength")
    dice = melee_dice(weapon, strength)
    terms = [WEAPONS.term(dice, f"The {weapon.name} at Strength {strength}")]
    for term in characteristic_terms(world, attacker, "strength", target, attempt):
        strength += round(term.value or 0)
        more, dice = melee_dice(weapon, strength) - dice, melee_dice(weapon, strength)
        terms.append(Reason(term.rule, f"{term.text}, at Strength {strength}", more))
    if extra := enchantment(world, attacker, weapon).extra_dice:
        terms.append(ITEMS.term(extra, "Its magic"))
    return [*terms, *damage_dice_terms(world, attacker, target, attempt)]


def toughness_remarks(
    world: World, attacker: Figure, target: Figure, attempt: Attempt
) -> list[Reason]:
    """What rules add to the target's Toughness against this attack."""
    terms = characteristic_terms(world, target, "toughness", attacker, attempt)
    return [Reason(term.rule, f"{term.text}: {term.value:+g} Toughness.") for term in terms]


def tell_of_attack(play: Play[World], event: Event, needing: str) -> None:
    """Logs a roll to hit. If an unknown item has a part in it, only the GM sees the working."""
    world = play.world
    figures = map(world.figure, (event.figure, event.target)) if world.secrets.identities else ()
    if not any(map(uses_the_unknown, figures)):
        play.tell(event)
        return
    why = ITEMS.says("Something unknown may have a part in it, so the GM works it out.")
    kept = (reason for reason in event.reasons if reason.value is None)
    play.tell(replace(event, text=event.text.replace(needing, ""), reasons=(*kept, why)))
    play.tell(Event("note", f"Behind the screen: {event.text}", event.reasons, only=GM))


class SwingRoll(OneDie):
    """A roll to hit in melee."""

    figure: str
    needs: int
    wide: bool
    """Criticals and fumbles come on two faces each."""

    def meaning(self, world: World, die: Die, face: int) -> Hashable:
        return self.result(face)

    def result(self, face: int) -> str:
        if face >= 12 - self.wide:
            return CRITICAL
        if face <= 1 + self.wide:
            return FUMBLE
        return HIT if face >= self.needs else MISS
