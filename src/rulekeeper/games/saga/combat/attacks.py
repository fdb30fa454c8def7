"""Melee and ranged attacks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Play
from rulekeeper.engine.words import several
from rulekeeper.games.saga.combat.modifiers import Blow, melee_across, melee_objections
from rulekeeper.games.saga.combat.resolve import strike
from rulekeeper.games.saga.model.cards import Item, Profile
from rulekeeper.games.saga.model.dice import Pool
from rulekeeper.games.saga.model.figures import CAUTIOUS, Figure
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.games.saga.model.world import Loose, World
from rulekeeper.games.saga.rulebook import MELEE, RANGED, UNITS
from rulekeeper.games.saga.space.sight import sight
from rulekeeper.games.saga.turns.actions import Deed, absent, absurd, halting, impossible
from rulekeeper.games.saga.turns.gems import most_gems, overspending, spend
from rulekeeper.memo import memo


def _dice_of(item: Item, ranged: bool) -> Pool:
    return item.ranged if ranged else item.melee


def weapons(world: World, hero: Figure, ranged: bool) -> Sequence[Item]:
    """The best first; one that must be thrown away comes after any that need not."""
    return _weapons(world.plot, hero.items, ranged)


@memo(1024)
def _weapons(plot: Plot, items: tuple[Item, ...], ranged: bool) -> list[Item]:
    usable = dict.fromkeys(item for item in items if _dice_of(item, ranged))
    return sorted(usable, key=lambda i: (ranged and i.thrown, -plot.mean(_dice_of(i, ranged))))


def _wielded(plot: Plot, figure: Figure, ranged: bool, weapon: str) -> Item | None:
    for item in _weapons(plot, figure.items, ranged) if figure.profile.kind == "hero" else ():
        if not weapon or weapon == item.id:
            return item
    return None


@hook
def attack_refusals(world: World, blow: Blow) -> Iterable[Reason]:
    """Why a figure may not choose to aim an attack or a spell at another."""
    return ()


class Attack(Deed, tag="saga.attack"):
    target: str
    ranged: bool = False
    gems: int = 0
    """A hero's; others attack with their tile's dice."""
    weapon: str = ""
    """A hero's item; by default his best."""

    @property
    def space(self) -> str:
        return "ranged" if self.ranged else "melee"

    def item(self, world: World) -> Item | None:
        return _wielded(world.plot, world[self.figure], self.ranged, self.weapon)

    def blow(self, world: World) -> Blow:
        return self.blow_by(world.plot, world[self.figure])

    def blow_by(self, plot: Plot, figure: Figure) -> Blow:
        """It turns on the figure's sheet, skills and items alone."""
        ranged = self.ranged
        kind: Literal["ranged", "melee"] = "ranged" if ranged else "melee"
        if figure.profile.kind != "hero":
            dice = figure.profile.ranged_dice if ranged else figure.profile.melee_dice
            return Blow(self.figure, self.target, kind, dice=dice, two_handed=True)
        if not (item := _wielded(plot, figure, ranged, self.weapon)):
            return Blow(self.figure, self.target, kind, gems=self.gems)
        dice = _dice_of(item, ranged)
        blow = Blow(self.figure, self.target, kind, item.name, dice, self.gems, item.two_handed)
        if "ambidextrous" in figure.skills and not (ranged or item.two_handed):
            others = _weapons(plot, figure.without(item).items, False)
            return replace(blow, second=next((i for i in others if not i.two_handed), None))
        return blow

    def label(self, world: World) -> str:
        verb = "shoot at" if self.ranged else "attack"
        return f"{world.name(self.figure)}: {verb} {world.name(self.target)}{self._means(world)}"

    def _means(self, world: World) -> str:
        if not world[self.figure].is_hero:
            return ""
        item = self.item(world)
        return f" ({item.name if item else 'no weapon'}, {several(self.gems, 'gem')})"

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        if self.weapon and not self.item(world):
            return impossible(f"{world.name(self.figure)} has no such {self.space} weapon.")
        return absent(world, self.target) or absurd(self.gems)

    def refusals(self, world: World, figure: Figure) -> Iterator[Reason]:
        rule, target = RANGED if self.ranged else MELEE, world[self.target]
        if target.side == figure.side:
            yield rule.says(f"{target.name} is no enemy of {figure.name}.")
            return
        blow = self.blow_by(world.plot, figure)
        if not blow.dice and (self.ranged or not figure.is_hero):
            lacks = "weapon" if figure.is_hero else "attack"
            yield rule.says(f"{figure.name} has no {self.space} {lacks}.")
        if figure.is_hero:
            if not self.gems:
                yield rule.says("A hero's attack takes at least 1 gem.")
            yield from overspending(world, figure, self.gems, self.space)
        elif figure.attacked:
            yield UNITS.says(f"{figure.name} has already attacked.")
        yield from out_of_range(world, figure, target, self.ranged)
        yield from attack_refusals(world, blow)

    def remarks(self, world: World) -> list[Reason]:
        """Why it can be made at all, where that is not plain."""
        figure, target = world[self.figure], world[self.target]
        if self.ranged:
            return [sight(world, figure, target).reason]
        return [melee_across(world, figure, target)[1]] if figure.zone != target.zone else []

    def carry_out(self, play: Play[World]) -> None:
        world, target = play.world, play.world[self.target]
        figure = world[self.figure]
        blow = self.blow_by(world.plot, figure)
        item = _wielded(world.plot, figure, self.ranged, self.weapon)
        thrown = item if item and item.thrown and self.ranged else None
        verb = "throws at" if thrown else "shoots at" if self.ranged else "attacks"
        text = f"{figure.name} {verb} {target.name}{self._means(world)}."
        strike(play, blow, text, self.remarks(world))
        if thrown:
            loose = (*world.loose, Loose(thrown, target.at, target.zone))
            play.world = replace(world.with_figures(figure.without(thrown)), loose=loose)
        if figure.is_hero:
            spend(play, figure.id, self.gems, self.space)
        else:
            play.world = halting(world.with_figures(replace(figure, attacked=True)), figure)


def out_of_range(world: World, figure: Figure, target: Figure, ranged: bool) -> tuple[Reason, ...]:
    """Why a target cannot be attacked from where a figure stands, or is supposed to."""
    if not ranged:
        return melee_objections(world, figure, target)
    view = sight(world, figure, target)
    return () if view.visible else (view.reason,)


def attacks(world: World, figure: Figure) -> Iterator[Attack]:
    for ranged, held, amounts in arms(world, figure):
        zones = world.board.index if ranged else world.board.around[figure.zone]
        for target in world.enemies(figure):
            if target.zone in zones and is_in_range(world, figure, target, ranged):
                for weapon in held:
                    offers = [Attack(figure.id, target.id, ranged, n, weapon) for n in amounts]
                    yield from allowed(world, offers)


def allowed(world: World, offers: list[Attack]) -> list[Attack]:
    """Of attacks that are in range and paid for, those that no rule refuses."""
    if not attack_refusals.is_used(world):
        return offers
    return [each for each in offers if not attack_refusals(world, each.blow(world))]


def is_in_range(world: World, figure: Figure, target: Figure, ranged: bool) -> bool:
    if ranged:
        return sight(world, figure, target).visible
    is_near = target.zone in world.board.around[figure.zone]
    return is_near and not melee_objections.first(world, figure, target)


def arms(world: World, figure: Figure) -> list[tuple[bool, tuple[str, ...], range]]:
    """How it can attack now: whether from afar, with which weapons, and with how many gems."""
    if not figure.ready or figure.attacked or figure.stance == CAUTIOUS:
        return []
    found = []
    for ranged, held in _at_hand(world.plot, figure.profile, figure.items):
        if figure.profile.kind != "hero":
            found.append((ranged, held, range(1)))
        elif most := most_gems(world, figure, "ranged" if ranged else "melee"):
            found.append((ranged, held, range(1, most + 1)))
    return found


@memo(1024)
def _at_hand(
    plot: Plot, sheet: Profile, items: tuple[Item, ...]
) -> list[tuple[bool, tuple[str, ...]]]:
    """A tile's dice and a hero's bare hands are weapons with no name."""
    if sheet.kind != "hero":
        pools = (False, sheet.melee_dice), (True, sheet.ranged_dice)
        return [(ranged, ("",)) for ranged, dice in pools if dice]
    melee, ranged = (tuple(i.id for i in _weapons(plot, items, far)) for far in (False, True))
    return [(False, melee or ("",)), *[(True, ranged)] * bool(ranged)]
