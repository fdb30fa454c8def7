"""The words that one game offers to own rules. The manual, schemas and builder are made from it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from rulekeeper.engine.own import OwnAction, OwnRule
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Ending, Play

F = TypeVar("F", bound=Callable[..., Any])
Type: TypeAlias = Literal["number", "truth", "text", "figure"]
Kind: TypeAlias = Literal[
    "amount", "whole", "truth", "word", "text", "dice", "who", "status", "moment", "effects",
    "options", "rows", "filter", "side", "words",
]  # fmt: skip
REQUIRED: Any = object()


class Attribute(NamedTuple):
    """Something that a condition can read of a figure, a blow or the table."""

    type: Type
    words: str
    """A number or a text is a noun ("Wounds"); a truth follows "is" ("a hero")."""
    read: Callable[[Any], Any]
    choices: Collection[str] = ()


class Number(NamedTuple):
    """What a modifier can add to."""

    words: str
    choices: Collection[str] = ()
    """If it takes these words, as dice by color, in place of an amount."""
    limits_choices: bool = False
    """What is legal can turn on it, so no secret rule may change it."""
    whole: bool = True
    """It takes no fractions."""
    of: str = ""
    """Whose it is ("the GM"), if it is no figure's. Only house and scenario rules change it."""


class Moment(NamedTuple):
    words: str
    """It follows "When"; `{me}` stands for the figure."""
    whose: Literal["figure", "everyone", "table"] = "figure"
    """One figure's; every figure's in turn; or no figure's, so only house and scenario rules'."""
    facts: Mapping[str, Attribute] = {}
    can: Collection[str] = ()
    """Which of `prevent`, `change`, `reroll` and `decide` its effects may do."""
    rerolls: str = ""
    """The moment of the roll behind it: a trigger that rerolls fires then, if the roll failed."""
    after_death: bool = False


class Value(NamedTuple):
    """A key that a verb takes."""

    kind: Kind
    default: Any = REQUIRED
    choices: Collection[str] = ()
    names: str = ""
    """For a `word` that names a `profile`, an `item` and so on: see `Vocabulary.catalogs`."""
    later: bool = False
    """For effects that follow when the moment is over, and so cannot prevent or change it."""


@dataclass(frozen=True)
class Verb:
    words: str
    """Its sentence, with each key in braces. A part in [brackets] is left out if its key is."""
    values: Mapping[str, Value]
    """The verb's own value comes first, under its name."""
    run: Callable[..., None] = field(repr=False)
    """Takes a `steps.Doing`, and then each value in order: a `who` as a figure that is in play."""
    needs: str = ""
    """What the moment must allow: see `Moment.can`."""


class Part(NamedTuple):
    """A function that adds to a hook, in games where some rule uses one of these words."""

    hook: Any
    words: Collection[str]
    add: Callable[..., Iterable[Any]]


class Verbs(dict[str, Verb]):
    def verb(
        self, name: str, own: Value, words: str, needs: str = "", /, **values: Value
    ) -> Callable[[F], F]:
        def listed(run: F) -> F:
            keys = {key.rstrip("_"): value for key, value in values.items()}
            self[name] = Verb(words, {name: own, **keys}, run, needs)
            return run

        return listed


WHO = Value("who", "me")
THEN = Value("effects", ())
TRUE = Value("truth")


def fact(kind: Type, words: str, choices: Collection[str] = ()) -> Attribute:
    """Something that a moment tells, such as the `amount` of a wound."""
    return Attribute(kind, words, lambda value: value, choices)


def attributes(kind: Type, /, **words: str) -> dict[str, Attribute]:
    """Those that are read by their own names."""
    return {name: Attribute(kind, text, attrgetter(name)) for name, text in words.items()}


AMOUNT = {"amount": fact("number", "the amount")}


def roll_moments(kind: str, words: str, *can: str, whose: Any = "figure") -> dict[str, Moment]:
    """`words` follow "rolls", as in "to hit"."""
    facts = {"roll": fact("number", "the roll"), "passed": fact("truth", "the roll is a success")}
    roller = "{me}" if whose == "figure" else "the GM"
    before = [each for each in can if each in ("prevent", "decide")]
    return {
        f"before-{kind}-roll": Moment(f"{roller} is about to roll {words}", whose, can=before),
        f"after-{kind}-roll": Moment(f"{roller} has rolled {words}", whose, facts, can),
    }


class Vocabulary(ABC):
    """A game's words, and how to find its figures. A word's meaning never changes."""

    game: str
    sides: Sequence[str]
    gm = ""
    """The side that knows secret rules. Without one, no rule may be secret."""
    unit: str
    """Of distance, in the singular."""
    resource = ""
    """What an action's `spend` counts, in the singular."""
    numbers: Mapping[str, Number]
    moments: Mapping[str, Moment]
    refusals: Mapping[str, str]
    """What a rule can forbid, with the words that follow "cannot"."""
    costs: Mapping[str, str]
    periods: Sequence[str] = ("turn", "round", "game")
    figure_attributes: Mapping[str, Attribute]
    blow_attributes: Mapping[str, Attribute]
    table_attributes: Mapping[str, Attribute]
    adjectives: Collection[str] = ()
    """The tags that follow "is"; the rest follow "has"."""
    aims: Mapping[str, str] = {}
    """What an action can be aimed at besides a figure, with the words that follow "at"."""
    card_keys: Mapping[str, Value] = {}
    """What a rule's `card` may hold: each a `whole`, a `truth` or a `word`."""
    grantable: Collection[str] = ()
    """What `grants` can name. The code that plays each of them asks `Book.grants`."""
    rolling_verbs: Collection[str] = ()
    """The game's verbs that, like `roll`, tell the effects within them the `roll`."""
    wider_rolls: Mapping[str, str] = {}
    """A kind of roll that also counts as another, as a morale save is a save."""
    weapon_words: Collection[str] = ()
    """The attacker's numbers and moments, for which only the weapon in use lends its abilities."""

    def __init__(self) -> None:
        self.verbs = Verbs()
        self.parts: list[Part] = []
        self.bundled_ids: Callable[[], Collection[str]] = tuple
        """The bundled items or kinds of terrain. The game sets it: its catalog is a layer above."""
        self.catalogs: dict[str, Callable[[], Collection[str]]] = {}
        """By `Value.names`: the bundled ids. A file's own are added. The game sets these too."""

    def adds(self, hook: Any, *words: str) -> Callable[[F], F]:
        """The function takes the game's `Book`, and then what the hook takes."""

        def listed(add: F) -> F:
            self.parts.append(Part(hook, words, add))
            return add

        return listed

    def bundled(self) -> Sequence[OwnRule]:
        """Our own content. Like our code, it is no part of a state; a file's own outranks it."""
        return ()

    def bundled_for(self, rules: Rules) -> Sequence[OwnRule]:
        """Those that a table plays with: a word that none of them uses then costs nothing."""
        return self.bundled()

    def needed_words(self, rules: Rules) -> Collection[str] | None:
        """For a game in which any bundled rule may turn up: those of their words that matter now.

        None means all.
        """
        return None

    def times_had(self, world: Any, figure: Any, item: str) -> int:
        """How many of an item it has."""
        return int(self.has(world, figure, item))

    def place_words(self) -> Collection[str]:
        """The places that `is_in` can name in any scenario."""
        return ()

    def spells_of(self, figure: Any) -> Collection[str]:
        """The abilities whose actions it casts, by the game's own way of casting."""
        return ()

    def in_play(self, world: Any) -> Iterable[Any]:
        return [figure for figure in world.figures if self.is_in_play(world, figure)]

    def end(self, play: Play[Any], ending: Ending, why: Reason) -> None:
        play.end(ending, why)

    @abstractmethod
    def tags(self) -> Collection[str]:
        """The bundled traits, skills and items that `has` can name."""

    @abstractmethod
    def carried(self, world: Any, figure: Any, blow: Any) -> tuple[str, ...]:
        """The abilities that it has by its gear, traits or skills; with a blow, as its attacker."""

    @abstractmethod
    def has(self, world: Any, figure: Any, tag: str) -> bool:
        """Whether it has that trait, skill or item."""

    @abstractmethod
    def of_place(self, world: Any, figure: Any) -> tuple[str, ...]:
        """The abilities that it has by where it stands."""

    @abstractmethod
    def places(self, world: Any, figure: Any) -> Collection[str]:
        """The ids or kinds of the places that it is in."""

    @abstractmethod
    def same_place(self, world: Any, one: Any, other: Any) -> bool: ...

    @abstractmethod
    def figure(self, world: Any, name: str) -> Any:
        """One that is or has been in the game, or else None."""

    @abstractmethod
    def is_in_play(self, world: Any, figure: Any) -> bool: ...

    @abstractmethod
    def with_figure(self, world: Any, figure: Any) -> Any: ...

    @abstractmethod
    def distance(self, world: Any, one: Any, other: Any) -> float: ...

    @abstractmethod
    def sees(self, world: Any, one: Any, other: Any) -> bool: ...

    @abstractmethod
    def role_of(self, world: Any, figure: Any) -> str: ...

    @abstractmethod
    def active_side(self, world: Any) -> str: ...

    @abstractmethod
    def clock(self, world: Any, period: str) -> int:
        """A number that changes with each new turn, or round."""

    @abstractmethod
    def cost_objections(self, world: Any, figure: Any, action: OwnAction) -> Iterable[Reason]: ...

    @abstractmethod
    def pay(self, play: Play[Any], figure: Any, action: OwnAction) -> None: ...


VOCABULARIES: dict[str, Vocabulary] = {}
"""By game, once that game is loaded."""
