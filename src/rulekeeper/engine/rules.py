"""Rules as objects, and the hooks through which a house rule changes a game.

A hook is declared by decorating the base game's own part of it:

    @hook
    def to_hit(world: World, blow: Blow) -> Iterator[Reason]: ...

and a house rule adds its part with `@rule.adds(to_hit)`. Calling `to_hit(world, blow)` gathers
them all. Modifiers, permissions, offers and triggers differ only in what they yield. A
`@procedure` has exactly one provider: the base game, or the rule that `@rule.replaces` it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial, update_wrapper, wraps
from inspect import signature
from itertools import chain
from typing import Any, Concatenate, Generic, Literal, NamedTuple, ParamSpec, Self, TypeVar

from rulekeeper.engine.data import Data, derived
from rulekeeper.engine.maker import note_plugin
from rulekeeper.engine.own import Counting, OwnRule
from rulekeeper.engine.rulings import Reason

Part = Callable[..., Any]
_names: dict[Part, str] = {}


class Rules(Data, tag="engine.rules", dict=True, cache_hash=True):
    """The house rules of one game in play. Only hooks and settings look inside."""

    game: str
    switches: tuple[str, ...] = ()
    settings: tuple[tuple[str, float], ...] = ()
    own: tuple[OwnRule, ...] = ()
    """The scenario's rules as data. Its house rules are all here, whether on or off."""
    needed: Any = None
    """What this table needs of the game's own content: see `Vocabulary.bundled_for`."""

    @derived
    def available(self) -> Mapping[str, "HouseRule"]:
        """Every switch that this game could have on."""
        return switches_of(self.game, self.own)

    @derived
    def values(self) -> Mapping[str, float]:
        """The settings, by id."""
        return dict(self.settings)

    @derived
    def compiled(self) -> "Compiled":
        compile_rules = COMPILERS.get(self.game)
        return compile_rules(self) if compile_rules else Compiled(None, ())

    def amendments(self) -> Iterator[tuple["HouseRule", "Amendment"]]:
        """What the switches that are on change in other rules' text, with their settings filled
        in."""
        for switch in filter(None, map(self.available.get, self.switches)):
            for each in switch.amendments:
                yield switch, each._replace(text=switch.filled(each.text, self.values))

    def offering(self, action: object) -> "HouseRule | None":
        """The switch in whose module an action is defined, if any."""
        module = type(action).__module__
        rules = self.available.values()
        return next(
            (r for r in rules if any(part.__module__ == module for _, part in r.parts)), None
        )

    def filled(self, rule: OwnRule, text: str) -> str:
        """With each of the rule's settings at its value in this game."""
        for setting in rule.settings:
            value = self.values.get(f"{rule.id}.{setting.name}", setting.default)
            text = text.replace(f"{{{setting.name}}}", f"{value:g}")
        return text.replace("+-", "-").replace("--", "+") if rule.settings else text

    def described(self, rule: OwnRule) -> "Rule":
        """An own rule as rulings cite it, in the words of this game's settings."""
        text = self.filled(rule, rule.text)
        if rule.kind == "house":
            return OwnHouseRule.of(self.game, rule, text)
        return Rule(
            id=rule.id,
            title=rule.title,
            text=text,
            kind="own",
            readings=rule.readings,
            source=rule.source,
        )

    @derived
    def bound(self) -> Mapping[object, tuple[Part, ...]]:
        bound: dict[object, tuple[Part, ...]] = {}
        for switch in self.switches:
            rule = self.available.get(switch)
            if rule is None:
                raise LookupError(f"the house rule {switch!r} is not installed")
            for point, part in rule.parts:
                bound[point] = (*bound.get(point, ()), part)
        for point, part in self.compiled.parts:
            bound[point] = (*bound.get(point, ()), part)
        return bound

    @property
    def missing(self) -> list[str]:
        """The switches that a stored game has on, and that are not installed."""
        return [switch for switch in self.switches if switch not in self.available]

    @derived
    def has_plugins(self) -> bool:
        """Whether a user's Python is part of this game."""
        parts = (part for switch in self.switches for _, part in self.available[switch].parts)
        return any(not part.__module__.startswith("rulekeeper.") for part in parts)

    @derived
    def dormant(self) -> frozenset[str]:
        """The modules of the rules that are off. Their actions are not part of this game."""
        modules: dict[bool, set[str]] = {True: set(), False: set()}
        for rule in house_rules(self.game).values():
            modules[rule.id in self.switches] |= {part.__module__ for _, part in rule.parts}
        return frozenset(modules[False] - modules[True])


class Compiled(NamedTuple):
    """Rules as data, ready for play."""

    book: Any
    parts: tuple[tuple[object, Part], ...]


COMPILERS: dict[str, Callable[[Rules], Compiled]] = {}
"""By game. `own_rules.binding` fills it."""


class BaseWorld(Counting):
    """Everything on the table. Each game adds its own fields."""

    rules: Rules


W = TypeVar("W", bound=BaseWorld)
P = ParamSpec("P")
T = TypeVar("T")


class _LikeItsBase:
    """It has its base function's name, text and signature, so that `help` shows them."""

    def __init__(self, base: Part) -> None:
        update_wrapper(self, base)  # type: ignore[arg-type]

    def __get__(self, instance: object, owner: object = None) -> Self:
        """Having this is what makes `help` list it among the functions."""
        return self


def _nothing() -> tuple[()]:
    """The body of most hooks."""
    return ()


def _adds_nothing(base: Part) -> bool:
    code, empty = base.__code__, _nothing.__code__
    return code.co_code == empty.co_code and code.co_consts[-1:] == ((),)


class Hook(_LikeItsBase, Generic[W, P, T]):
    """Gathers what the base game and every house rule in play have to add."""

    def __init__(self, base: Callable[Concatenate[W, P], Iterable[T]]) -> None:
        self.base = base
        self._has_base = not _adds_nothing(base)
        _names[base] = base.__name__
        super().__init__(base)

    def __call__(self, world: W, /, *args: P.args, **kwargs: P.kwargs) -> tuple[T, ...]:
        given: tuple[Any, ...] = (world,) + args  # noqa: RUF005 - It is quicker than unpacking.
        if kwargs:
            given = signature(self.base).bind(*given, **kwargs).args
        found = tuple(self.base(*given)) if self._has_base else ()  # type: ignore[call-arg]
        for part in world.rules.bound.get(self, ()):
            found += tuple(part(*given))
        return found

    def is_used(self, world: W) -> bool:
        """Whether any rule adds to it. If none does, what it would be asked need not be made."""
        return self in world.rules.bound

    def concerns(self, world: W, *figures: Any) -> bool:
        """Whether any rule might add to it for one of these figures."""
        return any(
            not hasattr(part, "concerns") or any(part.concerns(world, f) for f in figures if f)
            for part in world.rules.bound.get(self, ())
        )

    def also(
        self, part: Callable[Concatenate[W, P], Iterable[T]]
    ) -> Callable[Concatenate[W, P], Iterable[T]]:
        """Adds to the base game's own part, from a module that this hook's cannot import."""
        earlier = self.base

        @wraps(earlier)
        def both(world: W, /, *args: P.args, **kwargs: P.kwargs) -> Iterable[T]:
            return chain(earlier(world, *args, **kwargs), part(world, *args, **kwargs))

        self.base, self._has_base, _names[both] = both, True, _names[earlier]
        return part

    def first(self, world: W, /, *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Where one objection is enough, the parts after it need not be asked."""
        for part in (self.base, *world.rules.bound.get(self, ())):
            for found in part(world, *args, **kwargs):
                return found
        return None

    def each(
        self, world: W, /, *args: P.args, **kwargs: P.kwargs
    ) -> dict[str, Callable[[], Iterable[T]]]:
        """The base game's part and each rule's, by name, to be called when wanted."""
        parts = (self.base, *world.rules.bound.get(self, ()))
        return {_names.get(part, "own"): partial(part, world, *args, **kwargs) for part in parts}


def any_used(world: BaseWorld, hooks: Iterable[object]) -> bool:
    return not world.rules.bound.keys().isdisjoint(hooks)


class Procedure(_LikeItsBase, Generic[W, P, T]):
    """A way of doing something, which one house rule may take over."""

    def __init__(self, base: Callable[Concatenate[W, P], T]) -> None:
        self.base = base
        super().__init__(base)

    def __call__(self, world: W, /, *args: P.args, **kwargs: P.kwargs) -> T:
        providers = world.rules.bound.get(self)
        provider: Callable[Concatenate[W, P], T] = providers[-1] if providers else self.base
        return provider(world, *args, **kwargs)


hook = Hook
procedure = Procedure


@dataclass(frozen=True)
class Setting:
    """A number in a house rule that an author may vary. Call it with the world to read it."""

    id: str
    title: str
    default: float
    low: float
    high: float
    step: float

    def __call__(self, world: BaseWorld) -> float:
        return world.rules.values.get(self.id, self.default)

    def whole(self, world: BaseWorld) -> int:
        return round(self(world))


class Wording(NamedTuple):
    """A switch's words as written, in which a setting's name in braces stands for its value."""

    text: str
    summary: str
    readings: tuple[str, ...]


class Amendment(NamedTuple):
    """What a switch changes in the text of another rule."""

    rule: str
    text: str
    replacing: str


@dataclass(eq=False, kw_only=True)
class Rule:
    """A rule that rulings can cite and the reference can print."""

    id: str
    title: str
    text: str
    kind: Literal["house", "terrain", "base", "ours", "reading", "own"] = "base"
    readings: tuple[str, ...] = ()
    """Our decisions where the source is silent or ambiguous."""
    source: str = ""

    def says(self, text: str) -> Reason:
        return Reason(self.id, text)

    def term(self, value: float, text: str) -> Reason:
        return Reason(self.id, text, value)


@dataclass(eq=False, kw_only=True)
class HouseRule(Rule):
    """A switch: its text and its behavior. Making one installs it in its game."""

    game: str
    summary: str
    kind: Literal["house", "terrain", "base", "ours", "reading", "own"] = "house"
    needs: tuple[str, ...] = ()
    """The switches that come on with it. It outranks them where both replace a procedure."""
    settings: list[Setting] = field(default_factory=list, init=False)
    parts: list[tuple[object, Part]] = field(default_factory=list, init=False)
    amendments: list[Amendment] = field(default_factory=list, init=False)

    @derived
    def wording(self) -> Wording:
        return Wording(self.text, self.summary, self.readings)

    def filled(self, words: str, values: Mapping[str, float]) -> str:
        """With each of this rule's settings at its value, or else its default."""
        for setting in self.settings:
            name = setting.id.removeprefix(f"{self.id}.")
            words = words.replace(f"{{{name}}}", f"{values.get(setting.id, setting.default):g}")
        return words

    def worded(self, values: Mapping[str, float]) -> Wording:
        text, summary, readings = self.wording
        fill = partial(self.filled, values=values)
        return Wording(fill(text), fill(summary), tuple(map(fill, readings)))

    def amends(self, rule: Rule | str, text: str, replacing: str = "") -> None:
        """While this is on, the other rule's card has `text`: in place of some words, or last."""
        self.amendments.append(
            Amendment(rule if isinstance(rule, str) else rule.id, text, replacing)
        )

    def __post_init__(self) -> None:
        installed = _installed.setdefault(self.game, {})
        if self.id in installed:
            raise ValueError(f"{self.game} already has a house rule called {self.id!r}")
        installed[self.id] = self

    def setting(
        self, name: str, default: float, title: str, *, low: float, high: float, step: float = 1
    ) -> Setting:
        self.settings.append(Setting(f"{self.id}.{name}", title, default, low, high, step))
        self.text, self.summary, self.readings = self.worded({})
        return self.settings[-1]

    def with_settings_of(self, rule: OwnRule) -> Self:
        for each in rule.settings:
            self.setting(
                each.name, each.default, each.title, low=each.low, high=each.high, step=each.step
            )
        return self

    def adds(
        self, point: Hook[W, P, T]
    ) -> Callable[
        [Callable[Concatenate[W, P], Iterable[T]]], Callable[Concatenate[W, P], Iterable[T]]
    ]:
        return self._attacher(point)

    def replaces(
        self, point: Procedure[W, P, T]
    ) -> Callable[[Callable[Concatenate[W, P], T]], Callable[Concatenate[W, P], T]]:
        return self._attacher(point)

    def _attacher(self, point: object) -> Callable[[T], T]:
        def attach(part: Any) -> Any:
            _names[part] = f"{self.id}/{len(self.parts)}"
            self.parts.append((point, part))
            if not part.__module__.startswith("rulekeeper.") and hasattr(part, "__code__"):
                note_plugin(part.__code__.co_filename)
            return part

        return attach


class OwnHouseRule(HouseRule):
    """The switch of a house rule that is data. It belongs to its scenario, and is not installed."""

    def __post_init__(self) -> None:
        pass

    @classmethod
    def of(cls, game: str, rule: OwnRule, text: str) -> HouseRule:
        switch = cls(
            game=game,
            id=rule.id,
            title=rule.title,
            text=text,
            summary=text,
            kind="own",
            readings=rule.readings,
            source=rule.source,
        )
        return switch.with_settings_of(rule)


def switches_of(game: str, own: Iterable[OwnRule] = ()) -> Mapping[str, HouseRule]:
    """The installed house rules, and a scenario's own."""
    plain = Rules(game)
    more = {
        r.id: OwnHouseRule.of(game, r, plain.filled(r, r.text)) for r in own if r.kind == "house"
    }
    return {**house_rules(game), **more} if more else house_rules(game)


_installed: dict[str, dict[str, HouseRule]] = {}


def house_rules(game: str) -> Mapping[str, HouseRule]:
    return _installed.get(game, {})


OVERRIDE = Rule(
    id="override",
    title="The GM outranks the referee",
    kind="ours",
    text="A table may change the board, overrule a refusal or set a roll. The log says so.",
)
TURN_ORDER = Rule(
    id="turn-order",
    title="Whose decision it is",
    kind="ours",
    text="The referee asks one question at a time, and takes only answers to that question.",
)
