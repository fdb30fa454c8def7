"""The keys of a saga file."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rulekeeper.engine.mistakes import BadInputError, quoted, unknown
from rulekeeper.files.forms import AnyCase, Commas, Form, Name, Text, Word
from rulekeeper.games.saga.model.dice import COLORS, color
from rulekeeper.games.saga.model.world import MOST_FIGURES
from rulekeeper.own_rules.forms import Ids

MOST_ZONES = 400
MOST_SOLIDS = 1000
MOST_CORNERS = 200
MOST_DICE = 20
MOST_THINGS = 200
"""Of each other list: ladders, chests, goals and so on."""
LONGEST = 10_000
LONGEST_RIVER = 8


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int) and not isinstance(value, bool) else value


def _known_color(die: str) -> str:
    if color(die) not in COLORS or die.endswith("**"):
        raise BadInputError(unknown("color", die, COLORS))
    return die


def _known_paint(paint: str) -> str:
    if paint and not re.fullmatch(r"#[0-9a-f]{3}([0-9a-f]{3})?", paint):
        raise ValueError(f'a figure\'s color is written like "#3f7cac", not {quoted(paint)}')
    return paint


Length = Annotated[float, Field(ge=-LONGEST, le=LONGEST)]
Spot = tuple[Length, Length]
Count = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]
Color = Annotated[Word, AfterValidator(_known_color)]
Colors = Annotated[list[Color], Field(max_length=MOST_DICE), Commas]
Skills = Annotated[list[Word], Field(max_length=MOST_THINGS), Commas]
Names = Annotated[list[Name], Field(max_length=MOST_FIGURES), BeforeValidator(_as_list)]
ByHeroes = Annotated[list[Count], Field(max_length=10), BeforeValidator(_as_list)]
"""For one hero, for two, and so on. The last stands for any more."""
Side = Annotated[Literal["heroes", "overlord"], AnyCase]
Moment = Annotated[
    Literal[
        "planning",
        "stances",
        "act",
        "tile",
        "command",
        "guard",
        "reroll",
        "event",
        "reinforce",
        "melee",
        "shot",
        "chest",
        "high",
        "spent",
        "height-die",
        "cover",
        "resting",
        "move",
        "comrade",
    ],
    AnyCase,
]


class ShapeForm(Form):
    rect: tuple[Length, Length, Length, Length] | None = None
    circle: tuple[Length, Length, Annotated[float, Field(gt=0, le=LONGEST)]] | None = None
    polygon: Annotated[list[Spot], Field(min_length=3, max_length=MOST_CORNERS)] | None = None
    name: Name | None = None
    look: Word = ""

    @model_validator(mode="after")
    def _one_shape(self) -> "ShapeForm":
        if sum(shape is not None for shape in (self.rect, self.circle, self.polygon)) != 1:
            raise ValueError("give its shape as one of rect, circle and polygon")
        return self


class ZoneForm(ShapeForm):
    abilities: Ids = Field(default=[])
    id: Name | None = None
    mark: Spot | None = None
    water: bool = False
    exit: bool = False


class SolidForm(ShapeForm):
    id: Name | None = None
    height: float = Field(default=3, ge=0, le=1000)
    standable: bool = True
    slope: float = Field(default=90, ge=0.01, le=90)
    must_climb: bool = False


class LadderForm(Form):
    at: Spot
    look: Word = ""


class GapForm(Form):
    between: tuple[Name, Name]
    difficulty: Count = 2
    borders: Positive | None = None
    over: Name | None = None
    name: Name | None = None


class BorderForm(Form):
    id: Name | None = None
    name: Name | None = None
    kind: Annotated[Literal["flap", "door", "wooden-wall", "wall"], AnyCase] = "flap"
    at: Spot | None = None
    between: tuple[Name, Name] | None = None
    cost: Count | None = None
    blocks_sight: bool = True
    difficulty: Count = 0
    open: bool = False

    @model_validator(mode="after")
    def _one_place(self) -> "BorderForm":
        if (self.at is None) == (self.between is None):
            raise ValueError(
                "give its place as one of `between` (two zones) and `at` (on their edge)"
            )
        return self


class SpellForm(Form):
    name: Name | None = None
    text: Text = ""
    effect: Annotated[Literal["bolt", "blast", "armor", "heal", "teleport"], AnyCase] = "bolt"
    cost: Positive = 2
    limit: Positive | None = None
    dice: Colors = Field(default_factory=lambda: ["orange"])
    armor: Positive = 1
    reaction: bool = False


class ItemForm(Form):
    abilities: Ids = Field(default=[])
    name: Name | None = None
    text: Text = ""
    weight: Count = 0
    melee: Colors = Field(default_factory=list)
    ranged: Colors = Field(default_factory=list)
    guard: Colors = Field(default_factory=list)
    armor: Colors = Field(default_factory=list)
    shield: bool = False
    thrown: bool = False
    burst: Colors = Field(default_factory=list)
    life: Count = 0
    skills: Skills = Field(default_factory=list)
    spells: Names = Field(default_factory=list)


class ExertionForm(Form):
    melee: Count = 5
    ranged: Count = 5
    move: Count = 5
    manipulate: Count = 5


class ProfileForm(Form):
    abilities: Ids = Field(default=[])
    statuses: Ids = Field(default=[])
    kind: Annotated[Literal["hero", "unit", "ally"], AnyCase] | None = None
    name: Name | None = None
    text: Text = ""
    emblem: Word = ""
    color: Annotated[Word, AfterValidator(_known_paint)] = ""
    base: float = Field(default=3, ge=0.1, le=100)
    height: float = Field(default=4, ge=0.1, le=100)
    move: Count | None = None
    armor: Count = 0
    armor_dice: Colors = Field(default_factory=list)
    guard_die: Color = "orange"
    skills: Skills = Field(default_factory=list)
    spells: Names = Field(default_factory=list)
    items: Names = Field(default_factory=list)
    life: Positive = 1
    melee_dice: Colors = Field(default_factory=lambda: ["yellow"])
    ranged_dice: Colors = Field(default_factory=list)
    reinforcement: Count | None = None
    gems: Positive = 10
    melee_die: Color = "orange"
    ranged_die: Color = "orange"
    manipulation_die: Color = "orange"
    weapon: ItemForm | None = None
    exertion: ExertionForm = ExertionForm()
    max_load: Count = 10
    slowed_at: Annotated[list[Positive], Field(max_length=2), BeforeValidator(_as_list)] = Field(
        default_factory=list
    )
    skills_lost_at: dict[Word, Positive] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _weapon_by_name(cls, data: object) -> object:
        """`weapon = "sword"` is one more item."""
        if isinstance(data, dict) and isinstance(data.get("weapon"), str):
            items = _as_list(data.get("items", []))
            if isinstance(items, list):
                rest = {key: value for key, value in data.items() if key != "weapon"}
                return rest | {"items": [data["weapon"], *items]}
        return data


class FigureForm(ProfileForm):
    id: Name | None = None
    side: Side | None = None
    profile: Name | None = None
    at: Spot | None = None
    tile: Name | None = None
    assigned_to: Names = Field(default_factory=list)
    fatigue: Count = 0
    wounds: Count = 0
    in_force: Names = Field(default_factory=list)
    min_heroes: Count = 0


class ChestForm(Form):
    id: Name | None = None
    name: Name | None = None
    at: Spot
    items: Names = Field(default_factory=list)
    difficulty: Count = 2
    draws: Annotated[int, Field(ge=0, le=10)] | None = None
    lock: bool = True
    look: Word = ""


class HiddenForm(Form):
    item: Name = "captive"
    zones: Names = Field(default_factory=list)


class TrackForm(Form):
    id: Word = "progress"
    name: Name | None = None
    length: Positive = 5
    per_round: Count = 0
    kept_by: Names = Field(default_factory=list)


class LooseForm(Form):
    item: Name
    at: Spot


class OverlordForm(Form):
    gems: Count = 10
    fatigue: Count = 0
    recovery: Count = 5
    gems_by_heroes: ByHeroes = Field(default_factory=list)
    recovery_by_heroes: ByHeroes = Field(default_factory=list)


class EventForm(Form):
    name: Name = "Reinforcements"
    text: Text = ""
    zones: Names = Field(default_factory=list)
    reinforce: Count = 0
    recover: Count = 0
    attack: Colors = Field(default_factory=list)
    volley: bool = False
    replaces: Name | None = None
    brings: Name | None = None
    advance: Word | None = None
    from_round: Positive = 1
    at_round: Positive | None = None
    once: bool = False


class GoalForm(Form):
    side: Side = "heroes"
    text: Text = ""
    kill: Names = Field(default_factory=list)
    kill_count: Positive | None = None
    reach: Names = Field(default_factory=list)
    who: Names = Field(default_factory=list)
    count: Positive | Literal["all"] = 1
    carry: Name | None = None
    open: Names = Field(default_factory=list)
    hold: Name | None = None
    rounds: Positive = 1
    survive: Count = 0
    carry_off: Names = Field(default_factory=list)
    escape: Count = 0
    track: Word | None = None


class CoachForm(Form):
    text: Text
    side: Side | None = None
    when: Annotated[list[Moment], Commas] = Field(default_factory=list)
    round: Count = 0
    zone: Name | None = None
    dead: Names = Field(default_factory=list)
    carry: Name | None = None


Faces = Annotated[list[Annotated[int, Field(ge=0, le=9)]], Field(min_length=1, max_length=20)]


class ContentForm(Form):
    dice: dict[Annotated[Literal["yellow", "orange", "red"], AnyCase], Faces] = Field(
        default_factory=dict
    )
    profiles: dict[Name, ProfileForm] = Field(default_factory=dict, max_length=MOST_FIGURES)
    items: dict[Name, ItemForm] = Field(default_factory=dict, max_length=MOST_THINGS)
    spells: dict[Name, SpellForm] = Field(default_factory=dict, max_length=MOST_THINGS)


class SagaForm(ContentForm):
    zones: list[ZoneForm] = Field(min_length=1, max_length=MOST_ZONES)
    solids: list[SolidForm] = Field(default_factory=list, max_length=MOST_SOLIDS)
    ladders: list[LadderForm] = Field(default_factory=list, max_length=MOST_THINGS)
    gaps: list[GapForm] = Field(default_factory=list, max_length=MOST_THINGS)
    borders: list[BorderForm] = Field(default_factory=list, max_length=MOST_THINGS)
    figures: list[FigureForm] = Field(default_factory=list, max_length=MOST_FIGURES)
    chests: list[ChestForm] = Field(default_factory=list, max_length=MOST_THINGS)
    loose: list[LooseForm] = Field(default_factory=list, max_length=MOST_THINGS)
    hidden: list[HiddenForm] = Field(default_factory=list, max_length=MOST_THINGS)
    deck: Names = Field(default_factory=list)
    shuffle: bool = True
    overlord: OverlordForm = OverlordForm()
    river: Annotated[list[Name], Field(max_length=LONGEST_RIVER)] | None = None
    river_length: int = Field(default=LONGEST_RIVER, ge=1, le=LONGEST_RIVER)
    events: list[EventForm] = Field(default_factory=list, max_length=MOST_THINGS)
    tracks: list[TrackForm] = Field(default_factory=list, max_length=MOST_THINGS)
    goals: list[GoalForm] = Field(default_factory=list, max_length=MOST_THINGS)
    coach: list[CoachForm] = Field(default_factory=list, max_length=MOST_THINGS)
    first: Side = "heroes"
    last_round: Positive = 8
    winner_at_end: Annotated[Literal["heroes", "overlord", "draw"], AnyCase] = "overlord"
    planning: bool = True
    deadly_leaps: bool = False
    party_size: Positive | None = None
    automatic: bool = False
