"""The own rules of one game in play, indexed so that a figure with none costs one look-up."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec import Struct

from rulekeeper.engine.data import replace
from rulekeeper.engine.own import Branch, Effect, Filter, OwnAction, OwnRule, Trigger
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.rulings import Reason
from rulekeeper.files.forms import plain_word
from rulekeeper.memo import Memo, memo
from rulekeeper.own_rules.expressions import LARGEST, AbsentError, Names, compiled
from rulekeeper.own_rules.vocabulary import Type, Vocabulary, fact

_NEAR_ENOUGH = 1e-6
_NO_FACTS: Mapping[str, Any] = MappingProxyType({})
_SMALL_NUMBERS = {str(number): number for number in range(-9, 10)}
"""Nearly every amount is one of these."""


class Context(Struct, frozen=True):
    """What the names in an expression stand for."""

    book: "Book"
    world: Any
    rule: OwnRule
    me: Any
    other: Any = None
    them: Any = None
    blow: Any = None
    facts: Mapping[str, Any] = _NO_FACTS

    def about(self, other: Any) -> "Context":
        return replace(self, other=other)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.book.vocabulary

    def setting(self, name: str) -> float:
        return self.book.setting(self.rule, name)

    def holds(self, condition: str) -> bool:
        """One that needs a figure or a blow is false where there is none."""
        try:
            return not condition or self.book.closure(self.rule, condition, "truth")(self)
        except AbsentError:
            return False

    def amount(self, text: str) -> float:
        if text in _SMALL_NUMBERS:
            return _SMALL_NUMBERS[text]
        try:
            value: float = self.book.closure(self.rule, text, "number")(self)
        except AbsentError:
            return 0
        return value if -LARGEST <= value <= LARGEST else max(-LARGEST, min(LARGEST, value))

    def admits(self, wanted: Filter, figure: Any) -> bool:
        """Whether a figure is one of those meant, its condition and their number aside."""
        if (me := self.me) is None:
            return True
        if wanted.side != "any" and (figure.side == me.side) != (wanted.side == "friend"):
            return False
        if figure.id == me.id and not wanted.or_me:
            return False
        vocabulary, world = self.book.vocabulary, self.world
        if (center := getattr(self, wanted.around)) is None:
            return False
        if wanted.within and (
            vocabulary.distance(world, center, figure) > self.amount(wanted.within) + _NEAR_ENOUGH
        ):
            return False
        if wanted.same_place and not vocabulary.same_place(world, center, figure):
            return False
        return (
            not wanted.in_sight or center.id == figure.id or vocabulary.sees(world, center, figure)
        )

    def means(self, wanted: Filter, figure: Any) -> bool:
        if wanted.most:
            return figure in self.figures(wanted)
        return self.admits(wanted, figure) and self.about(figure).holds(wanted.condition)

    def figures(self, wanted: Filter) -> list[Any]:
        """Those in play that are meant. In the filter's condition, each of them is `other`."""
        vocabulary, world = self.vocabulary, self.world
        found = [figure for figure in self.book.in_play(world) if self.admits(wanted, figure)]
        if wanted.condition:
            found = [figure for figure in found if self.about(figure).holds(wanted.condition)]
        if wanted.most:
            if center := getattr(self, wanted.around):
                found.sort(key=lambda figure: vocabulary.distance(world, center, figure))
            del found[max(0, int(self.amount(wanted.most))) :]
        return found


class Entry(NamedTuple):
    """A modifier, a refusal, a trigger or an action, and where it stands."""

    rule: OwnRule
    place: int
    part: Any


def effects_in(effects: Iterable[Effect]) -> Iterator[Effect]:
    """These, and all within them."""
    for effect in effects:
        yield effect
        yield from effects_in(effect.otherwise)
        for _, value in effect.values:
            for inner in value if isinstance(value, tuple) else ():
                yield from effects_in(inner.then if isinstance(inner, Branch) else [inner])


def effects_of(rule: OwnRule) -> Iterator[Effect]:
    parts: Sequence[Trigger | OwnAction] = (*rule.triggers, *rule.actions)
    return effects_in(effect for part in parts for effect in part.then)


def rerolls(trigger: Trigger) -> bool:
    return any(effect.verb == "reroll" for effect in effects_in(trigger.then))


ACTIONS = "actions"
"""The word under which actions are indexed."""


@memo(2048)
def entries_of(vocabulary: Vocabulary, rule: OwnRule) -> tuple[tuple[str, Entry], ...]:
    """A rule's parts, each under the word that it uses."""

    def moment_of(trigger: Trigger) -> str:
        earlier = vocabulary.moments[trigger.when].rerolls
        return earlier if earlier and rerolls(trigger) else trigger.when

    return (
        *((part.to, Entry(rule, n, part)) for n, part in enumerate(rule.modifiers)),
        *((part.what, Entry(rule, n, part)) for n, part in enumerate(rule.refusals)),
        *((moment_of(part), Entry(rule, n, part)) for n, part in enumerate(rule.triggers)),
        *((ACTIONS, Entry(rule, n, part)) for n, part in enumerate(rule.actions)),
        *((f"grants {tag}", Entry(rule, n, tag)) for n, tag in enumerate(rule.grants)),
    )


@memo(2048)
def _endings_of(rule: OwnRule) -> frozenset[str]:
    """The moments at which the statuses that it gives run down or end."""
    gifts = [effect for effect in effects_of(rule) if effect.verb == "give"]
    ticks = ["turn-ends" for effect in gifts if effect.get("turns")]
    return frozenset([*ticks, *(effect.get("until", "") for effect in gifts)])


class Book:
    def __init__(self, rules: Rules, vocabulary: Vocabulary) -> None:
        self.vocabulary, self._settings = vocabulary, rules.values
        self.filled = rules.filled
        every = {rule.id: rule for rule in (*vocabulary.bundled_for(rules), *rules.own)}
        self.rules = {
            key: rule
            for key, rule in every.items()
            if rule.kind != "house" or key in rules.switches
        }
        self._for_all = {
            key for key, rule in self.rules.items() if rule.kind in ("house", "scenario")
        }
        self._handed_out = [rule for rule in self.rules.values() if rule.carriers]
        attributes = vocabulary.figure_attributes
        self._profile_of = (attributes.get("profile") or attributes["tile"]).read
        self._by_sides_alone = all(
            name in vocabulary.sides for rule in self._handed_out for name in rule.carriers
        )
        self._handed: Memo[object, tuple[str, ...]] = Memo(10_000)
        self.words: set[str] = set()
        """Every number, refusal and moment that some rule uses."""
        self._own: dict[str, list[Entry]] = {}
        self._reaching: dict[str, list[Entry]] = {}
        self._ending: set[str] = set()
        """The moments at which some status runs down or ends."""
        self._closures: dict[tuple[str, str], Callable[[Context], Any]] = {}
        self._selected: Memo[tuple[str, bool, tuple[str, ...]], list[Entry]] = Memo(10_000)
        self._latest_auras: Memo[str, tuple[Any, list[tuple[Entry, Context]]]] = Memo(64)
        needed, own = vocabulary.needed_words(rules), {rule.id for rule in rules.own}
        self.words.update(needed or ())
        for rule in self.rules.values():
            self._index(rule, needed is None or rule.id in own or rule.id in self._for_all)

    def _index(self, rule: OwnRule, is_needed: bool) -> None:
        entries = entries_of(self.vocabulary, rule)
        for word, entry in entries:
            index = self._reaching if getattr(entry.part, "reach", None) else self._own
            index.setdefault(word, []).append(entry)
        self._ending |= _endings_of(rule)
        if is_needed:
            self.words.update(_endings_of(rule), (word for word, _ in entries))

    def entries_under(self, word: str) -> list[Entry]:
        return self._own.get(word, []) + self._reaching.get(word, [])

    def setting(self, rule: OwnRule, name: str) -> float:
        value = self._settings.get(f"{rule.id}.{name}")
        return next(s.default for s in rule.settings if s.name == name) if value is None else value

    def closure(self, rule: OwnRule, text: str, wanted: Type) -> Callable[[Context], Any]:
        if (found := self._closures.get((rule.id, text))) is None:
            settings = tuple(setting.name for setting in rule.settings)
            found = self._closures[rule.id, text] = _closure(
                self.vocabulary, settings, text, wanted
            )
        return found

    def carried(self, world: Any, figure: Any, blow: Any = None) -> tuple[str, ...]:
        """The ids of what a figure has itself, and by its gear and its place."""
        ids: tuple[str, ...] = figure.abilities + self.vocabulary.carried(world, figure, blow)
        if self._handed_out:
            key = figure.side
            if not self._by_sides_alone:
                key = key, figure.id, self._profile_of(figure)
            if (handed := self._handed.get(key)) is None:
                names = {figure.side} if self._by_sides_alone else self.names_of(figure)
                found = (r.id for r in self._handed_out if not names.isdisjoint(r.carriers))
                handed = self._handed.keep(key, tuple(found))
            ids += handed
        if figure.statuses:
            ids += tuple([status.id for status in figure.statuses])
        return ids + self.vocabulary.of_place(world, figure)

    def names_of(self, figure: Any) -> set[str]:
        """What a rule's `carriers` may call it: its side, its id, and its profile or tile."""
        return {figure.side, plain_word(figure.id), str(self._profile_of(figure))} - {""}

    def has(self, world: Any, figure: Any, tag: str) -> bool:
        return (
            self.vocabulary.has(world, figure, tag)
            or tag in self.carried(world, figure)
            or self.grants(world, figure, tag)
        )

    def grants(self, world: Any, figure: Any, tag: str) -> bool:
        """Whether some rule gives a figure that trait or skill."""
        return f"grants {tag}" in self.words and bool(self.own(world, f"grants {tag}", figure))

    def in_play(self, world: Any) -> Iterable[Any]:
        return self.vocabulary.in_play(world)

    def count_near(
        self, world: Any, figure: Any, same_side: bool, distance: float, tag: str = ""
    ) -> int:
        measure = self.vocabulary.distance
        return sum(
            other.id != figure.id
            and (other.side == figure.side) == same_side
            and measure(world, figure, other) <= distance + _NEAR_ENOUGH
            and (not tag or self.has(world, other, tag))
            for other in self.in_play(world)
        )

    def _of(self, word: str, reaching: bool, ids: tuple[str, ...]) -> list[Entry]:
        """In the order of the file. A rule that is had twice counts once."""
        if (found := self._selected.get((word, reaching, ids))) is None:
            held = {*ids, *self._for_all}
            entries = (self._reaching if reaching else self._own).get(word, ())
            found = self._selected.keep(
                (word, reaching, ids), [e for e in entries if e.rule.id in held]
            )
        return found

    def own(self, world: Any, word: str, figure: Any, blow: Any = None) -> list[Entry]:
        if word not in self._own:
            return []
        with_weapon = blow if blow is None or word in self.vocabulary.weapon_words else None
        ids = self.carried(world, figure, with_weapon) if figure else ()
        found = self._selected.get((word, False, ids))
        return self._of(word, False, ids) if found is None else found

    def holders(self, world: Any, word: str) -> Iterable[Any]:
        """The figures in play for which a word may matter. It spares asking about each of them."""
        ids = {entry.rule.id for entry in self._own.get(word, ())}
        if word in self._reaching or not ids.isdisjoint(self._for_all):
            return self.in_play(world)
        ends = word in self._ending
        return [
            f
            for f in self.in_play(world)
            if (ends and f.statuses) or (ids and not ids.isdisjoint(self.carried(world, f)))
        ]

    def concerning(
        self, world: Any, word: str, figure: Any, blow: Any = None
    ) -> list[tuple[Entry, Any]]:
        """What bears on a figure under a word, with each carrier: its own, and auras."""
        if word not in self.words:
            return []
        own = self.own(world, word, figure, blow)
        found = [(entry, figure) for entry in own] if own else []
        if figure and word in self._reaching:
            for entry, context in self._auras(world, word):
                if context.admits(entry.part.reach, figure):
                    found.append((entry, context.me))
        return found

    def _auras(self, world: Any, word: str) -> list[tuple[Entry, Context]]:
        """Remembered for one world, since a moment of the whole table asks for each figure."""
        last, found = self._latest_auras.get(word, (None, []))
        if last is not world:
            found = [
                (entry, Context(self, world, entry.rule, carrier))
                for carrier in self.in_play(world)
                for entry in self._of(word, True, self.carried(world, carrier))
            ]
            self._latest_auras.keep(word, (world, found))
        return found

    def _holding(
        self, world: Any, word: str, figure: Any, other: Any, blow: Any
    ) -> list[tuple[Entry, Context]]:
        """An aura counts once, however many carry it."""
        found: list[tuple[Entry, Context]] = []
        for entry, carrier in self.concerning(world, word, figure, blow):
            rule, _, part = entry
            if part.reach and any(entry is counted for counted, _ in found):
                continue
            context = Context(self, world, rule, carrier, other, figure, blow)
            if not part.condition or context.holds(part.condition):
                found.append((entry, context))
        return found

    def terms(
        self,
        world: Any,
        word: str,
        figure: Any,
        other: Any = None,
        blow: Any = None,
        *,
        sign: int = 1,
    ) -> Iterator[Reason]:
        """The modifiers to one of a figure's numbers. `sign` is -1 where lower is better."""
        if word not in self.words:
            return
        for entry, context in self._holding(world, word, figure, other, blow):
            amount = context.amount(entry.part.add)
            if amount := int(amount) if self.vocabulary.numbers[word].whole else amount:
                yield Reason(entry.rule.id, _credit(context), sign * amount)

    def added_words(
        self, world: Any, word: str, figure: Any, other: Any = None, blow: Any = None
    ) -> Iterator[tuple[tuple[str, ...], Reason]]:
        """For a number that takes words, such as dice by their colors."""
        for entry, context in self._holding(world, word, figure, other, blow):
            yield tuple(entry.part.add.split()), Reason(entry.rule.id, _credit(context))

    def objections(
        self, world: Any, word: str, figure: Any, other: Any = None, blow: Any = None
    ) -> Iterator[Reason]:
        for entry, context in self._holding(world, word, figure, other, blow):
            cannot = f"{figure.name} cannot {self.vocabulary.refusals[word]}"
            yield Reason(entry.rule.id, f"{_credit(context)}: {cannot}.")


def _credit(context: Context) -> str:
    title = context.rule.title
    return title if context.me is context.them else f"{title} ({context.me.name})"


@memo(4096)
def _closure(
    vocabulary: Vocabulary, settings: tuple[str, ...], text: str, wanted: Type
) -> Callable[[Context], Any]:
    """It was checked when it was read, so here any moment's facts may be named."""
    facts = {name: told for m in vocabulary.moments.values() for name, told in m.facts.items()}
    names = Names(facts | {"roll": fact("number", "")}, settings)
    return compiled(text, wanted, vocabulary, names).value


def book_of(rules: Rules) -> Book:
    book: Book = rules.compiled.book
    return book
