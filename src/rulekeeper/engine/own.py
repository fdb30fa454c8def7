"""Own rules as a state holds them: parsed, checked and plain. `own_rules` gives them meaning.

Conditions and amounts are kept as their text. These shapes are stored, so a word in them never
changes its meaning.
"""

from typing import Any, Literal, Self

from rulekeeper.engine.data import Data, replace


class Filter(Data, tag="own.filter"):
    """Which figures are meant, seen from the carrier."""

    side: Literal["enemy", "friend", "any"] = "any"
    within: str = ""
    in_sight: bool = False
    same_place: bool = False
    or_me: bool = False
    """The carrier itself counts."""
    around: str = "me"
    """From whom distance, sight and place are taken."""
    most: str = ""
    """Only so many, the nearest first."""
    condition: str = ""


class Effect(Data, tag="own.effect", cache_hash=True):
    verb: str
    values: tuple[tuple[str, Any], ...] = ()
    """By key, as the verb declares them. The verb's own value is under its name."""
    condition: str = ""
    otherwise: tuple["Effect", ...] = ()

    def get(self, key: str, default: Any = None) -> Any:
        for name, value in self.values:
            if name == key:
                return value
        return default


class Branch(Data, tag="own.branch"):
    """An option to choose, or a row of a table to roll on."""

    then: tuple[Effect, ...]
    title: str = ""
    low: int = 0
    high: int = 0


class Limit(Data, tag="own.limit"):
    times: int
    per: str


class Modifier(Data, tag="own.modifier"):
    to: str
    add: str
    condition: str = ""
    reach: Filter | None = None
    """Whom it is for, if not the carrier."""


class Refusal(Data, tag="own.refusal"):
    what: str
    condition: str = ""
    reach: Filter | None = None


class Trigger(Data, tag="own.trigger"):
    when: str
    then: tuple[Effect, ...]
    condition: str = ""
    reach: Filter | None = None
    limit: Limit | None = None
    optional: bool = False


class OwnAction(Data, tag="own.action"):
    id: str
    title: str
    then: tuple[Effect, ...]
    cost: str = "action"
    spend: int = 0
    """Of the game's own resource: components, gems or command points."""
    condition: str = ""
    target: Filter | None = None
    limit: Limit | None = None
    text: str = ""
    aim: str = ""
    """For one that is aimed at the board and not at a figure: one of the game's `aims`."""
    range: int = 0


class OwnSetting(Data, tag="own.setting"):
    name: str
    title: str
    default: float
    low: float
    high: float
    step: float


class OwnRule(Data, tag="own.rule", cache_hash=True):
    id: str
    kind: Literal["ability", "status", "house", "scenario"]
    title: str
    text: str
    """A setting's name in braces stands for its value."""
    modifiers: tuple[Modifier, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    actions: tuple[OwnAction, ...] = ()
    settings: tuple[OwnSetting, ...] = ()
    grants: tuple[str, ...] = ()
    """Traits or skills that are played in Python, and that its carrier counts as having."""
    secret: bool = False
    """Only the side that keeps the game's secrets knows of it, until it acts."""
    worth: float | None = None
    """The author's hint to bots: above 0 is good for the carrier."""
    readings: tuple[str, ...] = ()
    source: str = ""
    card: tuple[tuple[str, Any], ...] = ()
    """What else the game keeps with it, such as a spell's price: see `Vocabulary.card_keys`."""
    carriers: tuple[str, ...] = ()
    """The sides, profiles and figures that have it all game, without listing it."""

    def on_card(self, key: str, default: Any = None) -> Any:
        return next((value for name, value in self.card if name == key), default)


class Status(Data, tag="own.status"):
    id: str
    turns: int = 0
    """How many more of its carrier's turns it lasts; 0 if it is not counted."""
    until: str = ""
    """The carrier's moment that ends it."""


class Counting(Data, kw_only=True):
    counts: tuple[tuple[str, int], ...] = ()
    """Own rules' counters, and the uses of what has a limit."""

    def count(self, name: str) -> int:
        for key, number in self.counts:
            if key == name:
                return number
        return 0

    def counted(self, name: str, number: int) -> Self:
        """Kept in order and without zeros, so that equal counts make equal states."""
        counts = {**dict(self.counts), name: number}
        return replace(self, counts=tuple(sorted(pair for pair in counts.items() if pair[1])))


class Carrier(Counting, kw_only=True):
    """What a figure of any game has of own rules."""

    abilities: tuple[str, ...] = ()
    statuses: tuple[Status, ...] = ()
