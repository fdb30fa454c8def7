"""Everything on the table, and how far the battle has got."""

import math
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.own import Carrier
from rulekeeper.engine.rules import BaseWorld, Rules, hook
from rulekeeper.engine.rulings import Reason, total, whole_total
from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.games.skirmish.model.terrain import Alignment, Outline, Terrain
from rulekeeper.geometry.plane.tracks import EPSILON, Point
from rulekeeper.memo import Memo, memo
from rulekeeper.own_rules.binding import has_python
from rulekeeper.own_rules.book import book_of

Edge: TypeAlias = Literal["left", "right", "top", "bottom"]
Status: TypeAlias = Literal["waiting", "standing", "down", "destroyed", "removed", "fled"]
Mat: TypeAlias = Literal["grass", "moor", "cave", "sand"]
DamageKind: TypeAlias = Literal["plain", "blunt", "fire", "cold", "acid", "lightning"]
MOST_FIGURES = 400
MOST_ATTACKS = 20
SIDES = ("red", "blue")
ON_TABLE = ("standing", "down")


def other(side: str) -> str:
    return "blue" if side == "red" else "red"


def faction_title(faction: str) -> str:
    return faction.replace("-", " ").title()


class Weapon(Data, tag="skirmish.weapon"):
    attack: int
    damage: int
    attacks: int = 1
    range: float = 0.0
    name: str = ""
    kind: DamageKind = "plain"


class Model(Data, tag="skirmish.model", cache_hash=True):
    """A model's card."""

    cost: int
    speed: float
    armor: int
    health: int
    save: int
    melee: Weapon
    ranged: Weapon | None
    alignment: Alignment
    base: float
    traits: tuple[str, ...]
    command: int
    """Its rating, if it is a commander."""
    emblem: str = ""
    profile: str = ""
    faction: str = ""
    """With none, it is at home in any warband."""
    type: str = ""
    level: int = 0
    text: str = ""


class Figure(Carrier, tag="skirmish.figure", cache_hash=True, gc=False):
    """A model in play. One that is lost stays in the world, with `at` where it was last."""

    id: str
    name: str
    side: str
    model: Model
    at: Point
    health: int
    status: Status = "standing"
    routing: bool = False
    shaken: bool = False
    """It has already fallen to half health, and so tests its morale no more."""
    leader: bool = False

    @property
    def radius(self) -> float:
        return self.model.base / 2

    @property
    def standing(self) -> bool:
        return self.status == "standing"

    @property
    def down(self) -> bool:
        return self.status == "down"

    @property
    def on_table(self) -> bool:
        return self.status in ON_TABLE

    @property
    def lost(self) -> bool:
        return self.status in ("destroyed", "removed", "fled")

    @property
    def living(self) -> bool:
        return "undead" not in self.model.traits and "construct" not in self.model.traits

    def has(self, trait: str) -> bool:
        """On its card. `counts_as` also asks what rules grant."""
        return trait in self.model.traits

    def gap(self, other: "Figure") -> float:
        """The distance from edge to edge."""
        return math.dist(self.at, other.at) - (self.model.base + other.model.base) / 2

    def touches(self, other: "Figure") -> bool:
        return math.dist(self.at, other.at) - (self.model.base + other.model.base) / 2 <= TOUCH

    def moved(self, to: Point) -> "Figure":
        return replace(self, at=to)


class Activation(Data, tag="skirmish.activation", gc=False):
    """What the acting model has done so far."""

    figure: str
    moved: bool = False
    attacks: int = 0
    """How many it has made, a cleave aside."""
    shot: bool = False
    spent: bool = False
    """It ran or charged, and has nothing left but a cleave."""
    cleave: Literal["", "earned", "used"] = ""
    stuck: bool = False
    touched: tuple[tuple[int, str], ...] = ()
    """The `Feature.patch` of each piece that has acted on being touched."""
    bought: tuple[str, ...] = ()
    """What command points have bought for it."""


class Side(Data, tag="skirmish.side"):
    id: str
    name: str
    edge: Edge
    faction: str = ""


class PlaceToHold(Data, tag="skirmish.hold", cache_hash=True):
    """A place that wins the battle for a side that holds it at the end of rounds in a row."""

    name: str
    outline: Outline
    rounds: int


class Victory(Data, tag="skirmish.victory", cache_hash=True):
    rounds: int
    kill_leader: bool = False
    hold: PlaceToHold | None = None


_places: Memo[str, int] = Memo(4096)
"""Where among the figures each id was last found. It is checked before it is trusted."""


class World(BaseWorld, tag="skirmish.world"):
    terrain: Terrain
    figures: tuple[Figure, ...] = ()
    sides: tuple[Side, ...] = (Side("red", "Red", "left"), Side("blue", "Blue", "right"))
    victory: Victory = Victory(20)
    mat: Mat = "grass"
    """The look of the table, which no rule reads."""
    coach: tuple[tuple[str, str], ...] = ()
    """A lesson's advice, by the moment at which it is given."""
    round: int = 0
    """0 during the set-up."""
    turn: str = ""
    """The side that is activating its models."""
    turns_left: int = 0
    """How many more it activates before the other side does."""
    acted: tuple[str, ...] = ()
    activation: Activation | None = None
    points_spent: tuple[str, ...] = ()
    """A commander's id for each command point that he has spent this round."""
    held_by: tuple[str, ...] = ()
    """The side that holds the place, once for each round in a row."""
    marks: tuple[Data, ...] = ()
    """Whatever house rules need to remember."""
    spares: tuple[Figure, ...] = ()
    """One figure of each profile that some rule can bring onto the table."""

    def find(self, name: str) -> Figure | None:
        figures, place = self.figures, _places.get(name, 0)
        if place < len(figures) and (figure := figures[place]).id == name:
            return figure
        for place, figure in enumerate(figures):
            if figure.id == name:
                _places.keep(name, place)
                return figure
        return None

    def figure(self, name: str) -> Figure:
        try:
            if (likely := self.figures[_places[name]]).id == name:
                return likely
        except LookupError:
            pass
        if (figure := self.find(name)) is None:
            raise KeyError(name)
        return figure

    def side(self, name: str) -> Side:
        return self.sides[SIDES.index(name)]

    def on_table(self, side: str | None = None) -> list[Figure]:
        return [f for f in self.figures if f.status in ON_TABLE and side in (None, f.side)]

    def enemies(self, figure: Figure) -> list[Figure]:
        """Standing or down."""
        return [f for f in self.figures if f.side != figure.side and f.status in ON_TABLE]

    def activation_of(self, figure: Figure) -> Activation:
        """What a model has done in its activation: nothing, if it is not the one acting."""
        acting = self.activation
        return acting if acting and acting.figure == figure.id else Activation(figure.id)

    def with_figure(self, figure: Figure) -> "World":
        figures = list(self.figures)
        if old := self.find(figure.id):
            figures[figures.index(old)] = figure
        return replace(self, figures=tuple(figures))

    def with_activation(self, **changes: Any) -> "World":
        assert self.activation
        return replace(self, activation=replace(self.activation, **changes))


Trait = Literal[
    "commander",
    "wild",
    "difficult",
    "independent",
    "fearless",
    "reach",
    "undead",
    "construct",
    "cleave",
    "scout",
    "large",
]


@hook
def speed_terms(world: World, figure: Figure) -> Iterable[Reason]:
    """Terms added to a model's speed, in inches."""
    return ()


def speed_of(world: World, figure: Figure) -> float:
    if not speed_terms.is_used(world):
        return figure.model.speed
    return max(0.0, figure.model.speed + total(speed_terms(world, figure)))


def is_a_run(world: World, figure: Figure, cost: float) -> bool:
    return cost > speed_of(world, figure) + EPSILON


def is_half_gone(model: Model, health: int) -> bool:
    """At this health a model is shaken."""
    return 2 * health <= model.health


@hook
def attacks_terms(world: World, figure: Figure) -> Iterable[Reason]:
    """Terms added to the number of melee attacks that a model makes when it stands."""
    return ()


def melee_attacks(world: World, figure: Figure) -> int:
    attacks = figure.model.melee.attacks
    if not (attacks and attacks_terms.is_used(world)):
        return attacks
    return max(1, min(MOST_ATTACKS, attacks + whole_total(attacks_terms(world, figure))))


@hook
def range_terms(world: World, figure: Figure) -> Iterable[Reason]:
    """Terms added to the range of a model's ranged attack, in inches."""
    return ()


def range_of(world: World, figure: Figure) -> float:
    weapon = figure.model.ranged
    if not (weapon and range_terms.is_used(world)):
        return weapon.range if weapon else 0.0
    return max(0.0, weapon.range + total(range_terms(world, figure)))


@hook
def granted_by(world: World, figure: Figure, trait: str) -> Iterable[Reason]:
    """The rules by which a model counts as having a trait that its card lacks."""
    return ()


@memo(256)
def may_grant(rules: Rules, trait: str) -> bool:
    return f"grants {trait}" in book_of(rules).words or has_python(rules, granted_by)


def counts_as(world: World, figure: Figure, trait: str) -> bool:
    if trait in figure.model.traits:
        return True
    return may_grant(world.rules, trait) and granted_by.first(world, figure, trait) is not None
