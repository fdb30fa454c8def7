"""How a skirmish position or scenario is written. docs/skirmish-files.md describes it."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rulekeeper.engine.mistakes import Place
from rulekeeper.files.forms import AnyCase, Commas, Form, Name, Text, Word, comma_list
from rulekeeper.games.skirmish.files.terrain_forms import (
    Bonus,
    Count,
    Inches,
    KindForm,
    OrFalse,
    OutlineForm,
    PieceForm,
    Spot,
)
from rulekeeper.games.skirmish.model.measures import LARGEST_BASE, LARGEST_TABLE
from rulekeeper.games.skirmish.model.terrain import Alignment
from rulekeeper.games.skirmish.model.world import (
    MOST_ATTACKS,
    MOST_FIGURES,
    DamageKind,
    Edge,
    Mat,
    Trait,
)
from rulekeeper.own_rules.forms import Ids

MOST_PIECES = 3000
_TIMES = re.compile(r"(.+?) +[x\u00d7(] ?(\d\d?)\)?", re.IGNORECASE)

SideId = Annotated[Literal["red", "blue"], AnyCase]
Length = Annotated[float, Field(gt=0, le=LARGEST_TABLE)]


def _castings(value: Any) -> Any:
    """`fire bolt x2`, and the table `{ fire-bolt = 2 }`, both name the spell twice."""
    if isinstance(value, dict):
        value = [f"{name} x{times}" for name, times in value.items()]
    if not isinstance(value := comma_list(value), list):
        return value
    spells = []
    for entry in value:
        counted = isinstance(entry, str) and _TIMES.fullmatch(entry[:100].strip())
        spells += [counted[1]] * int(counted[2]) if counted else [entry]
    return spells


class MeleeForm(Form):
    name: Name | None = None
    attack: Bonus = 0
    damage: Count = 1
    attacks: int = Field(default=1, ge=0, le=MOST_ATTACKS)
    kind: Annotated[DamageKind, AnyCase] = "plain"


class RangedForm(Form):
    name: Name | None = None
    attack: Bonus = 0
    damage: Count = 1
    range: Inches = 24
    kind: Annotated[DamageKind, AnyCase] = "plain"


class ProfileForm(Form):
    name: Name | None = None
    emblem: Word = ""
    cost: int = Field(default=1, ge=0, le=100_000)
    speed: Inches = 6
    armor: Bonus = 14
    health: Count = 2
    save: Bonus = 0
    alignment: Annotated[Alignment, AnyCase] = "neutral"
    base: Inches | None = Field(default=None, gt=0, le=LARGEST_BASE)
    traits: Annotated[list[Annotated[Trait, AnyCase]], Commas] = Field(default=[])
    abilities: Ids = Field(default=[])
    spells: Annotated[Ids, BeforeValidator(_castings)] = Field(default=[])
    """Each is named once for each casting."""
    statuses: Ids = Field(default=[])
    command: int | None = Field(default=None, ge=0, le=100)
    melee: MeleeForm = MeleeForm()
    ranged: Annotated[RangedForm | None, OrFalse] = None
    faction: Word = ""
    type: Word = ""
    level: int = Field(default=0, ge=0, le=100)
    text: Text = ""


class FigureForm(ProfileForm):
    id: Name | None = None
    side: SideId = "red"
    profile: Word | None = None
    at: Spot | None = None
    leader: bool = False
    damage_taken: Count = 0
    routing: bool = False


class WarbandForm(Form):
    title: Name | None = None
    summary: Text = ""
    points: int | None = Field(default=None, ge=0, le=10_000_000)
    """The total that it was built to, which only the warband builder reads."""
    models: list[Word] = Field(max_length=MOST_FIGURES // 2)


class SideForm(Form):
    name: Name | None = None
    edge: Annotated[Edge, AnyCase] | None = None
    warband: Word | None = None


class SidesForm(Form):
    red: SideForm = SideForm()
    blue: SideForm = SideForm()


class HoldForm(OutlineForm):
    name: Name = "the objective"
    rounds: int = Field(default=2, ge=1, le=1000)


class VictoryForm(Form):
    rounds: int = Field(default=20, ge=1, le=1000)
    kill_leader: bool = False
    hold: HoldForm | None = None


class PlacementForm(Form):
    pool: list[Word] | None = Field(default=None, max_length=200)
    pieces: int = Field(default=2, ge=0, le=50)


class PositionForm(Form):
    table: tuple[Length, Length] = (36, 24)
    terrain: list[PieceForm] = Field(default_factory=list, max_length=MOST_PIECES)
    figures: list[FigureForm] = Field(default_factory=list, max_length=MOST_FIGURES)
    kinds: dict[Word, KindForm] = Field(default_factory=dict, max_length=200)
    profiles: dict[Word, ProfileForm] = Field(default_factory=dict, max_length=2000)
    warbands: dict[Word, WarbandForm] = Field(default_factory=dict, max_length=200)
    sides: SidesForm = SidesForm()
    points: int = Field(default=100, ge=0, le=10_000_000)
    placement: Annotated[PlacementForm | None, OrFalse] = None
    victory: VictoryForm = VictoryForm()
    red: Word | None = None
    """Short for `sides.red.warband`, which it overrides."""
    blue: Word | None = None
    underground: bool = False
    mat: Annotated[Mat, AnyCase] = "grass"
    coach: dict[Word, Text] = Field(default_factory=dict, max_length=100)

    def warband_of(self, side: str) -> str:
        """The id of the warband that a side brings; empty if it brings none."""
        return getattr(self, side) or getattr(self.sides, side).warband or ""

    def warband_place(self, side: str) -> Place:
        return (side,) if getattr(self, side) else ("sides", side, "warband")
