"""What enemies close by do to a figure: hindrance and Blocking."""

from collections.abc import Iterable

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Reason, whole_total
from rulekeeper.engine.words import listed, several
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import AUTOMATIC, BLOCKING, CONSTRICTION, HINDRANCE
from rulekeeper.games.saga.space.terrain import slipping
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.memo import memo


@hook
def out_of_touch(world: World, enemy: Figure, figure: Figure, at: Point) -> Iterable[Reason]:
    """Why an enemy in the zone neither hinders nor Blocks a figure that stands `at`.

    Routes are remembered, so this and `blocking_lapses` read only `World.formation`.
    """
    return ()


@hook
def blocking_lapses(world: World, blocker: Figure) -> Iterable[Reason]:
    """Why a figure's Blocking does not work now."""
    if world.plot.automatic and blocker.is_hero:
        return (AUTOMATIC.says("Against the automatic Overlord, heroes have no Blocking."),)
    return ()


@hook
def hindrance_relief(world: World, figure: Figure, deed: str) -> Iterable[Reason]:
    """Terms taken off the hindrance to a figure's `move`, `shot` or `manipulation`."""
    return ()


class Company(Data, gc=False):
    """The company that a figure has in one place."""

    foes: tuple[Figure, ...] = ()
    friends: int = 0
    blocks: tuple[Reason, ...] = ()
    spared: tuple[Reason, ...] = ()
    """Why other enemies there do not count."""
    lapsed: tuple[Reason, ...] = ()
    """Why Blocking there does not work."""

    relief: tuple[Reason, ...] = ()
    """What its skills take off the hindrance."""

    @property
    def pressure(self) -> int:
        return max(0, len(self.foes) - self.friends)

    @property
    def hindrance(self) -> int:
        if len(self.foes) <= self.friends:
            return 0
        return self.pressure - whole_total(self.relief) if self.relief else self.pressure

    def relieved(self, world: World, figure: Figure, deed: str) -> "Company":
        """For one kind of deed. No term takes off more than is left."""
        if len(self.foes) <= self.friends or not hindrance_relief.is_used(world):
            return self
        left, relief = self.pressure, []
        for term in hindrance_relief(world, figure, deed):
            if taken := min(left, int(term.value or 0)):
                left -= taken
                relief.append(replace(term, value=taken))
        return replace(self, relief=tuple(relief)) if relief else self

    def terms(self, sign: int) -> tuple[Reason, ...]:
        if not self.foes:
            return self.spared
        pressure = _pressure(sign * self.pressure, self.friends, *[foe.name for foe in self.foes])
        relief = [replace(term, value=-sign * (term.value or 0)) for term in self.relief]
        return pressure, *relief, *self.spared


@memo(1024)
def _pressure(value: int, friends: int, *foes: str) -> Reason:
    offset = f", less {several(friends, 'friend')}" if friends else ""
    return HINDRANCE.term(value, f"Hindrance from {listed(foes)}{offset}.")


ALONE = Company()


def company_of(world: World, figure: Figure, zone: str = "", at: Point | None = None) -> Company:
    """Where the figure stands, or where it might."""
    foes: tuple[Figure, ...] = ()
    blocks: tuple[Reason, ...] = ()
    spared: tuple[Reason, ...] = ()
    lapsed: tuple[Reason, ...] = ()
    friends = 0
    for other in world.crowds.get(zone or figure.zone, ()):
        if other.side == figure.side:
            friends += other.id != figure.id
        elif why := out_of_touch(world, other, figure, at or figure.at):
            spared += why
        else:
            foes += (other,)
            if (other.skills or other.holds) and (block := _block(other, figure)):
                lapses = blocking_lapses(world, other)
                lapsed += lapses
                blocks += () if lapses else (block,)
    return Company(foes, friends, blocks, spared, lapsed) if foes or spared else ALONE


def company_on_leaving(
    world: World, figure: Figure, zone: str = "", at: Point | None = None
) -> Company:
    """As it bears on a move from where the figure stands, or where it might."""
    if slipping(figure):
        return ALONE
    return company_of(world, figure, zone, at).relieved(world, figure, "move")


def company_for(world: World, figure: Figure, deed: str) -> Company:
    """As it bears on a `shot` or a `manipulation`."""
    return company_of(world, figure).relieved(world, figure, deed)


def _block(enemy: Figure, figure: Figure) -> Reason | None:
    if "blocking" in enemy.skills:
        return BLOCKING.says(f"{enemy.name} has Blocking: {figure.name} cannot leave.")
    if figure.id in enemy.holds:
        return CONSTRICTION.says(f"{enemy.name} constricts {figure.name}, who cannot leave.")
    return None
