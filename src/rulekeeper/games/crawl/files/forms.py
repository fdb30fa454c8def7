"""The shapes of crawl files. docs/crawl-files.md describes them."""

import re
import textwrap
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator

from rulekeeper.files.folders import ONLY_FILES_NAME_FILES
from rulekeeper.files.forms import AnyCase, Commas, Form, Name, Text, Word, comma_list, not_newer
from rulekeeper.games.crawl.files.town_forms import OpenOrShut, ReturningForm, TownForm
from rulekeeper.own_rules.forms import Ids

MOST_SIDE = 250
FARTHEST = 1000 + MOST_SIDE
MOST_PARTY = 12
MOST_LEVELS = 12
MOST_TURNS = 2000
TOP = "top"
"""The id of the first level."""


Coordinate = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]
Measure = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
Size = Annotated[int, Field(ge=1, le=FARTHEST)]
At = tuple[Coordinate, Coordinate]
RectForm = tuple[Coordinate, Coordinate, Size, Size]
Stat = Annotated[int, Field(ge=-9, le=99)]
Count = Annotated[int, Field(ge=0, le=99)]
Wounds = Annotated[int, Field(ge=-99, le=9999)]
Gold = Annotated[int, Field(ge=0, le=10**9)]
Words = Annotated[list[Word], Commas, Field(max_length=200)]
Monsters = Annotated[list[Word], Commas, Field(max_length=60)]
Few = Annotated[list[Word], Commas, Field(max_length=12)]
Characteristic = Annotated[
    Literal["ws", "bs", "strength", "toughness", "speed", "bravery", "intelligence"], AnyCase
]


class ProfileForm(Form):
    profile: Word | None = None
    side: Annotated[Literal["heroes", "monsters"], AnyCase] | None = None
    name: Name | None = None
    emblem: Word = ""
    race: Word = ""
    profession: Word = "warrior"
    college: Word = ""
    ws: Stat = 7
    bs: Stat = 6
    strength: Stat = 6
    toughness: Stat = 7
    speed: Stat = 6
    bravery: Stat = 7
    intelligence: Stat = 7
    wounds: Wounds = 3
    max_wounds: Wounds | None = None
    fate: Count | None = None
    traits: Words = Field([])
    abilities: Ids = Field(default=[])
    statuses: Ids = Field(default=[])
    weapon: Word | None = None
    off_hand: Word | None = None
    ranged: Word | None = None
    armor: Word | None = None
    items: Words = Field([])
    gold: Gold = 0
    spells: Words | None = None
    components: Count | None = None
    light: bool = False
    light_look: Annotated[str, Field(max_length=120)] = ""


class FigureForm(ProfileForm):
    id: Name | None = None
    at: At | None = None
    counts: dict[Word, Annotated[int, Field(ge=-(10**6), le=10**6)]] = Field({}, max_length=100)
    follows: str | None = None
    defending: str | None = None


def _figures(value: object) -> object:
    """A bare word stands for a figure of that profile."""
    entries = comma_list(value)
    if not isinstance(entries, list):
        return entries
    return [{"profile": entry} if isinstance(entry, str) else entry for entry in entries]


Figures = Annotated[list[FigureForm], BeforeValidator(_figures)]


class ItemForm(Form):
    abilities: Ids = Field(default=[])
    like: Word | None = None
    name: Name | None = None
    kind: Annotated[
        Literal["weapon", "bow", "shield", "armor", "potion", "charm", "gear"], AnyCase
    ] = "weapon"
    text: Text = ""
    two_handed: bool = False
    long: bool = False
    sweeping: bool = False
    needs_strength: Count = 0
    strength_less: Stat | None = None
    least_dice: Count = 1
    range: Annotated[int, Field(ge=0, le=999)] = 0
    missile_dice: Count = 0
    reloads: bool = False
    magic: bool = False
    rune: bool = False
    to_hit: Stat = 0
    extra_dice: Count = 0
    boosts: dict[Characteristic, Stat] = Field({})
    heals: bool = False
    lore: Text = ""
    lore_for: Words = Field([])
    price: Gold | None = None


class ProfessionForm(Form):
    traits: Words = Field([])


class RowForm(Form):
    roll: Annotated[str, Field(max_length=200)]
    result: Word = ""
    number: Annotated[int, Field(ge=0, le=12)] = 0
    monsters: Monsters = Field([])
    gold: Gold = 0
    items: Words = Field([])

    @field_validator("roll")
    @classmethod
    def _spans(cls, roll: str) -> str:
        roll = re.sub(r"\s", "", roll).replace("\u2013", "-")
        if not re.fullmatch(r"\d{1,3}(-\d{1,3})?(,\d{1,3}(-\d{1,3})?)*", roll):
            raise ValueError('write a roll as 7, "3-8" or "2-4, 22-24"')
        return roll


class TableForm(Form):
    dice: Annotated[int, Field(ge=1, le=4)] = 1
    rows: list[RowForm] = Field(max_length=100)


class ContentForm(Form):
    profiles: dict[Word, ProfileForm] = Field({}, max_length=1000)
    items: dict[Word, ItemForm] = Field({}, max_length=1000)
    professions: dict[Word, ProfessionForm] = Field({}, max_length=100)
    tables: dict[Word, TableForm] = Field({}, max_length=100)


class ShapeForm(Form):
    rect: RectForm | None = None
    rects: list[RectForm] = Field([], max_length=5000)
    circle: tuple[Measure, Measure, Measure] | None = None
    polygon: list[tuple[Measure, Measure]] | None = Field(None, min_length=3, max_length=200)


class SectionForm(ShapeForm):
    abilities: Ids = Field(default=[])
    id: Name | None = None
    kind: Annotated[Literal["room", "passage"], AnyCase] = "room"
    name: Annotated[str, Field(max_length=80)] = ""
    description: Text = ""
    read_out: Text = ""
    notes: Text = ""
    monsters: Figures = Field([], max_length=60)
    quest: bool = False
    known: bool = False
    early: bool = False
    lurking: bool = True
    hazard: Word | None = None
    lit: bool = False
    round: bool = False


class DoorForm(Form):
    between: tuple[At, At]
    open: bool = False
    secret: bool = False
    kind: Annotated[Literal["door", "arch", "portcullis", "steel", "double"], AnyCase] = "door"
    id: Word | None = None
    locked: bool = False
    key: Word | None = None
    wide: bool = False


class StairsForm(Form):
    at: At
    kind: Annotated[Literal["out", "down", "up"], AnyCase] = "out"
    id: Word | None = None
    to: Word | None = None


class ChestForm(Form):
    id: Word | None = None
    at: At
    gold: Gold | None = None
    items: Words = Field([])
    trap: Word | None = None


class TrapForm(Form):
    at: At
    kind: Word = "spike"


class DecorForm(ShapeForm):
    kind: Word
    at: At | None = None


class GoalForm(Form):
    clear: Name | None = None
    slay: Name | None = None
    reach: Name | None = None
    find: Word | None = None
    gold: Gold | None = None
    rescue: Name | None = None
    all: bool = False
    leave: bool = False


class StageForm(Form):
    id: Word | None = None
    goal: Text = ""
    goals: list[GoalForm] = Field(min_length=1, max_length=50)


class EffectsForm(Form):
    say: Annotated[Text, Field(max_length=1000)] = ""
    open: Few = Field([])
    unlock: Few = Field([])
    close: Few = Field([])
    lock: Few = Field([])
    reveal: Word | None = None
    give: Few = Field([])
    ambush: Annotated[Words, Field(max_length=20)] = Field([])
    ambush_in: Word | None = None
    count: Word | None = None
    stage: Word | None = None


class LeverForm(EffectsForm):
    at: At
    id: Word | None = None


class EventForm(EffectsForm):
    title: Name | None = None
    on_entering: Word | None = None
    on_finding: Word | None = None
    on_opening: Word | None = None
    on_freeing: Name | None = None
    on_death: Name | None = None
    on_turn: Annotated[int, Field(ge=1, le=MOST_TURNS)] | None = None
    only_if: Annotated[str, Field(max_length=200)] = ""


class CoachForm(Form):
    text: Text
    when: Words = Field([])
    figure: str = ""
    section: str = ""
    turn: Annotated[int, Field(ge=0)] = 0
    button: str = ""


class SavedPartyForm(ContentForm):
    format: Annotated[int, not_newer(1)] = Field(1, ge=1)
    kind: Annotated[Literal["crawl-party"], AnyCase] = "crawl-party"
    heroes: Figures = Field(min_length=1, max_length=MOST_PARTY)


class PartyListForm(Form):
    party: Figures = Field(max_length=MOST_PARTY)


class GroundForm(Form):
    """The keys of one level."""

    map: list[Annotated[str, Field(max_length=MOST_SIDE)]] | None = Field(
        None, max_length=MOST_SIDE
    )
    origin: tuple[Annotated[int, Field(ge=-1000, le=1000)], ...] = Field(
        (0, 0), min_length=2, max_length=2
    )
    walls: list[tuple[Coordinate, Coordinate, Coordinate, Coordinate]] = Field(
        [], max_length=20_000
    )
    doors: list[DoorForm] = Field([], max_length=2000)
    sections: list[SectionForm] = Field([], max_length=10_000)
    stairs: list[StairsForm] = Field([], max_length=500)
    start: list[At] = Field([], max_length=100)
    figures: list[FigureForm] = Field([], max_length=300)
    chests: list[ChestForm] = Field([], max_length=1000)
    traps: list[TrapForm] = Field([], max_length=1000)
    decor: list[DecorForm] = Field([], max_length=5000)
    dark: bool = False
    levers: list[LeverForm] = Field([], max_length=100)
    captives: list[FigureForm] = Field([], max_length=MOST_PARTY)
    notes: Text = ""

    @field_validator("map", mode="before")
    @classmethod
    def _rows(cls, rows: object) -> object:
        if isinstance(rows, str):
            return [row.rstrip() for row in textwrap.dedent(rows).strip("\n").splitlines()]
        return rows

    @field_validator("start", mode="before")
    @classmethod
    def _one_or_many(cls, start: object) -> object:
        return [start] if isinstance(start, list) and start and isinstance(start[0], int) else start


class LevelForm(GroundForm):
    id: Word | None = None
    name: Name | None = None
    scenario: str | None = None

    @field_validator("scenario")
    @classmethod
    def _gathered(cls, name: str | None) -> None:
        """`gather` takes this key out. Whatever has not been through it must open no file."""
        if name:
            raise ValueError(ONLY_FILES_NAME_FILES)


class ScenarioForm(GroundForm, ContentForm):
    party: Any = None
    saved_party: Any = None
    town: Annotated[TownForm, OpenOrShut] = TownForm.model_validate({})
    returning: ReturningForm | None = None
    goal: Text = ""
    goals: list[GoalForm] = Field([], max_length=50)
    turn_limit: int = Field(200, ge=1, le=MOST_TURNS)
    hint_after: int = Field(6, ge=0, le=MOST_TURNS)
    counters: Words = Field([])
    random: bool = False
    coach: list[CoachForm] = Field([], max_length=100)
    events: list[EventForm] = Field([], max_length=100)
    stages: list[StageForm] = Field([], max_length=20)
    level_name: Name | None = None
    levels: list[LevelForm] = Field([], max_length=MOST_LEVELS - 1)
    may_return: bool = False
    left: Any = None
