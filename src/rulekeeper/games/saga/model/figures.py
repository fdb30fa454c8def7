"""Figures, and the gems that they live by."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Self, TypeAlias

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.own import Carrier
from rulekeeper.games.saga.model.cards import Item, Profile, Spell
from rulekeeper.geometry.solids.shapes import Disc, Point
from rulekeeper.memo import memo

HEROES, OVERLORD = "heroes", "overlord"
AGGRESSIVE, CAUTIOUS = "aggressive", "cautious"

Piles: TypeAlias = tuple[tuple[str, int], ...]
"""Gems by where they lie: melee, ranged, move, manipulate, guard, reroll, allies or spell:ID."""


@memo(4096)
def piled(piles: Piles, space: str, gems: int) -> Piles:
    if not gems:
        return piles
    amounts = dict(piles)
    amounts[space] = amounts.get(space, 0) + gems
    return tuple([pile for pile in sorted(amounts.items()) if pile[1]])


@memo(1024)
def count(piles: Piles) -> int:
    return sum([gems for _, gems in piles])


class Gems(Data, tag="saga.gems", gc=False):
    """Every change keeps the total. One that asks for too many moves what there is."""

    reserve: int = 0
    fatigue: int = 0
    wound: int = 0
    spent: Piles = ()
    kept: Piles = ()
    """Left lying on cards when spent gems go to Fatigue."""

    @property
    def total(self) -> int:
        return self.reserve + self.fatigue + self.wound + count(self.spent) + count(self.kept)

    def spending(self, gems: int, space: str) -> Gems:
        gems = min(gems, self.reserve)
        return replace(self, reserve=self.reserve - gems, spent=piled(self.spent, space, gems))

    def tiring(self, gems: int) -> Gems:
        gems = min(gems, self.reserve)
        return replace(self, reserve=self.reserve - gems, fatigue=self.fatigue + gems)

    def swept(self) -> Gems:
        return replace(self, fatigue=self.fatigue + count(self.spent), spent=())

    def recovering(self, gems: int) -> Gems:
        gems = min(gems, self.fatigue)
        return replace(self, reserve=self.reserve + gems, fatigue=self.fatigue - gems)

    def wounded(self, damage: int) -> Gems:
        tired = min(damage, self.fatigue)
        lost, spent = tired, self.spent
        for space, gems in self.spent:
            taken = min(damage - lost, gems)
            lost, spent = lost + taken, piled(spent, space, -taken)
        fresh = min(damage - lost, self.reserve)
        wound = self.wound + lost + fresh
        return Gems(self.reserve - fresh, self.fatigue - tired, wound, spent, self.kept)

    def healed(self, gems: int) -> Gems:
        gems = min(gems, self.wound)
        return replace(self, reserve=self.reserve + gems, wound=self.wound - gems)


class Mark(Data, gc=False):
    """A house rule's own state, on a figure or on the world."""

    ends_with_turn: ClassVar[bool] = False
    orders_the_turn: ClassVar[bool] = False
    """It says only whose go it is, and so changes the worth of no action."""
    gems: ClassVar[int] = 0
    """Gems from the box that it stands for."""

    def note(self) -> str:
        """A few words for a sheet, if it is worth showing."""
        return ""


@memo(1024)
def _slowing(sheet: Profile, items: tuple[Item, ...]) -> int:
    load = sum(item.weight for item in items)
    return sum(load >= limit for limit in sheet.slowed_at)


@memo(1024)
def _spells(
    sheet: Profile, learned: tuple[Spell, ...], items: tuple[Item, ...]
) -> tuple[Spell, ...]:
    held = (*sheet.spells, *learned, *(spell for item in items for spell in item.spells))
    return tuple(dict.fromkeys(held))


@memo(1024)
def _skills(sheet: Profile, granted: tuple[str, ...], items: tuple[Item, ...]) -> tuple[str, ...]:
    load = sum(item.weight for item in items)
    lost = {skill for skill, limit in sheet.skills_lost_at if load >= limit}
    skills = {*sheet.skills, *granted, *(skill for item in items for skill in item.skills)}
    return tuple(sorted(skills - lost))


class Figure(Carrier, tag="saga.figure", cache_hash=True, gc=False):
    id: str
    name: str
    side: str
    profile: Profile
    at: Point = (0.0, 0.0)
    zone: str = ""
    """Empty off the board: dead, gone, or yet to arrive."""
    tile: str = ""
    skills: tuple[str, ...] = ()
    """Those that work now, given what it carries."""
    items: tuple[Item, ...] = ()
    gems: Gems = Gems()
    damage: int = 0
    """A unit's or an ally's. A hero's is his gems in Wound."""
    stance: str = ""
    assigned_to: tuple[str, ...] = ()
    """An ally's heroes, as the scenario names them."""
    patron: str = ""
    """The hero who last activated an ally."""
    holds: tuple[str, ...] = ()
    """Whom it constricts."""
    wards: tuple[Spell, ...] = ()
    marks: tuple[Mark, ...] = ()
    escaped: bool = False
    """It has left the board alive, with its items."""
    # What rules lend it just now. `abilities.grants` keeps these up to date.
    granted: tuple[str, ...] = ()
    learned: tuple[Spell, ...] = ()
    haste: int = 0
    # The rest is forgotten at the end of each turn.
    ready: bool = False
    """A hero has picked his stance; any other figure has been activated."""
    done: bool = False
    walked: int = 0
    """Free movement points used."""
    halted: bool = False
    """The rest of its free movement is lost."""
    attacked: bool = False
    exerted: Piles = ()

    @property
    def alive(self) -> bool:
        return bool(self.zone)

    @property
    def is_hero(self) -> bool:
        return self.profile.kind == "hero"

    @property
    def is_ally(self) -> bool:
        return self.profile.kind == "ally"

    @property
    def life(self) -> int:
        return self.profile.life - self.damage - self.gems.wound if self.zone else 0

    @property
    def armor(self) -> int:
        """The fixed part of its defense."""
        return self.profile.armor + (sum([ward.armor for ward in self.wards]) if self.wards else 0)

    @property
    def disc(self) -> Disc:
        return discs((self,))[0]

    @property
    def load(self) -> int:
        return sum([item.weight for item in self.items])

    @property
    def spells(self) -> tuple[Spell, ...]:
        return _spells(self.profile, self.learned, self.items)

    @property
    def pace(self) -> int:
        """Its free movement for a whole turn, under its load."""
        move = self.profile.move + self.haste
        if self.profile.slowed_at:
            move -= _slowing(self.profile, self.items)
        return move if move > 0 else 0

    @property
    def free_points(self) -> int:
        if not self.ready or self.halted or self.stance == CAUTIOUS:
            return 0
        return max(0, self.pace - self.walked)

    def exertion(self, space: str) -> int:
        """The gems put on a space this turn."""
        for name, gems in self.exerted:
            if name == space:
                return gems
        return 0

    def item(self, item: str) -> Item | None:
        for own in self.items:
            if own.id == item:
                return own
        return None

    def carrying(self, items: tuple[Item, ...]) -> Self:
        return replace(self, items=items, skills=_skills(self.profile, self.granted, items))

    def without(self, item: Item) -> Self:
        index = self.items.index(item)
        return self.carrying(self.items[:index] + self.items[index + 1 :])

    def rested(self) -> Self:
        """As it is between turns."""
        if not (self.ready or self.exerted or self.halted or self.done or self.marks):
            return self
        return replace(
            self,
            ready=False,
            done=False,
            walked=0,
            halted=False,
            attacked=False,
            exerted=(),
            marks=tuple([mark for mark in self.marks if not mark.ends_with_turn]),
        )


def discs(figures: Iterable[Figure], but: str = "") -> tuple[Disc, ...]:
    """Their bases."""
    return tuple([(f.at[0], f.at[1], f.profile.base / 2) for f in figures if f.id != but])
