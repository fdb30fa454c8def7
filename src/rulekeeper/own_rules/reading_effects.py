"""Reads the effects, filters and expressions within one rule."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import BadInputError, Mistake, Place, missing, quoted, unknown
from rulekeeper.engine.own import (
    Branch,
    Effect,
    Filter,
)
from rulekeeper.engine.words import listed
from rulekeeper.files.catalogs import Checks
from rulekeeper.files.forms import plain_key, plain_word, read_form
from rulekeeper.own_rules import forms
from rulekeeper.own_rules.expressions import FIGURES, Names, compiled
from rulekeeper.own_rules.steps import verbs_of
from rulekeeper.own_rules.verbs import DICE, MOST_DICE, MOST_SIDES
from rulekeeper.own_rules.vocabulary import REQUIRED, Attribute, Type, Value, Vocabulary, fact

MOST_EFFECTS = 100
DEEPEST = 6
LONGEST_TEXT = 1000
_COUNTED = re.compile(r"(\d{1,9}) *([a-z]+\*?)")
_ROLLED = {"roll": fact("number", "the roll")}
_SPAN = re.compile(r"(\d{1,6})(?: *(?:[-\u2013\u2014]|to) *(\d{1,6})| *(\+|or more))?")


class Named(NamedTuple):
    """A tag, place or counter that some expression asks about."""

    kind: str
    word: str
    place: Place


class Where(NamedTuple):
    """Where an effect stands, and what may be said there."""

    place: Place
    facts: Mapping[str, Attribute]
    can: Collection[str] = ()
    depth: int = 0
    later: str = ""
    """The verb that puts these effects off until the moment is over."""

    def at(self, *keys: str | int) -> "Where":
        return self._replace(place=(*self.place, *keys))


class EffectReader:
    def __init__(
        self,
        vocabulary: Vocabulary,
        checks: Checks,
        named: list[Named],
        statuses: Collection[str],
        place: Place,
    ) -> None:
        self._vocabulary, self._checks, self._named = vocabulary, checks, named
        self._statuses, self._top = statuses, Where(place, {})
        self._verbs = verbs_of(vocabulary)
        self._settings: list[str] = []
        self._effects = 0

    @contextmanager
    def _noting(self, where: Where) -> Iterator[None]:
        try:
            yield
        except BadInputError as error:
            self._checks.mistakes += [m.at(*where.place, *m.place) for m in error.mistakes]

    def _expression(self, where: Where, text: str, wanted: Type) -> str:
        def note(kind: str, word: str) -> None:
            self._named.append(Named(kind, word, where.place))

        with self._noting(where):
            if text:
                compiled(text, wanted, self._vocabulary, Names(where.facts, self._settings, note))
        return text

    def _word(self, where: Where, what: str, word: object, known: Collection[str]) -> str:
        if (plain := str(plain_word(word))) not in known:
            self._checks.add(where.place, unknown(what, word, known))
        return plain

    def _filter(self, where: Where, form: forms.FilterForm, in_sight: bool = False) -> Filter:
        return Filter(
            form.side,
            self._expression(where.at("within"), form.within, "number"),
            in_sight if form.in_sight is None else form.in_sight,
            form.same_place,
            form.or_me,
            form.around,
            self._expression(where.at("most"), form.most, "number"),
            self._expression(where.at("if"), form.condition, "truth"),
        )

    def _all(self, where: Where, written: object) -> tuple[Effect, ...]:
        tables = [written] if isinstance(written, Mapping) else written
        if not isinstance(tables, list) or not all(isinstance(each, Mapping) for each in tables):
            self._checks.add(where.place, "must be a list of effects, such as [{ wound = 1 }]")
            return ()
        self._effects += len(tables)
        if self._effects > MOST_EFFECTS or where.depth >= DEEPEST:
            limits = f"{MOST_EFFECTS} effects, nested {DEEPEST} deep"
            self._checks.add(self._top.place, f"too large: the limit for one rule is {limits}")
            return ()
        inner = where._replace(depth=where.depth + 1)
        effects = (self._effect(inner.at(n), table) for n, table in enumerate(tables))
        return tuple(effect for effect in effects if effect)

    def _verb_in(self, where: Where, keys: Mapping[str, str]) -> str:
        verbs = [key for key in keys if key in self._verbs and key != "then"]
        others = {key for verb in self._verbs.values() for key in verb.values} | {"if", "else"}
        if len(verbs) > 1:
            self._checks.add(
                where.place, f"{listed(verbs)} are separate effects: give each its own {{ }}"
            )
        elif verbs:
            return verbs[0]
        elif strays := [key for key in keys if key not in others]:
            mistake = unknown("effect", strays[0], self._verbs)
            self._checks.add((*where.place, keys[strays[0]]), mistake)
        elif "then" in keys:
            return "then"
        else:
            self._checks.add(where.place, f"say what happens: one of {', '.join(self._verbs)}")
        return ""

    def _effect(self, where: Where, table: Mapping[str, Any]) -> Effect | None:
        keys = {plain_key(key): key for key in table}
        if not (name := self._verb_in(where, keys)):
            return None
        verb = self._verbs[name]
        if verb.needs and where.later:
            text = f"{name} comes too late within {where.later}: put it before that"
            self._checks.add((*where.place, keys[name]), text)
        elif verb.needs and verb.needs not in where.can:
            fit = [
                w
                for w, m in self._vocabulary.moments.items()
                if verb.needs in m.can or (m.rerolls and name == "reroll")
            ]
            text = f"{name} works only at these moments: {', '.join(fit)}"
            self._checks.mistakes.append(
                Mistake((*where.place, keys[name]), text, moments=tuple(fit))
            )
        allowed = {*verb.values, "if", *["else"] * ("if" in keys)}
        for key in (key for key in keys if key not in allowed):
            self._checks.add((*where.place, keys[key]), unknown("key", keys[key], allowed))
        dice, values = [], []
        tells_roll = name == "roll" or name in self._vocabulary.rolling_verbs
        inner = where._replace(facts={**where.facts, **_ROLLED}) if tells_roll else where
        for key, wanted in verb.values.items():
            if key not in keys:
                if wanted.default is REQUIRED:
                    self._checks.mistakes.append(missing((*where.place, key)))
                continue
            value, here = (
                table[keys[key]],
                (inner if wanted.kind in ("effects", "rows") else where).at(keys[key]),
            )
            if wanted.later:
                here = here._replace(can=(), later=name)
            if wanted.kind == "amount" and (
                found := re.search(rf"\b{DICE.pattern}\b", str(value).lower())
            ):
                dice.append(self._dice(here, found[0]))
                value, here = (
                    str(value).lower().replace(found[0], "roll", 1),
                    here._replace(facts={**here.facts, **_ROLLED}),
                )
            values.append((key, self._value(here, wanted, value)))
            if wanted.names:
                names = values[-1][1].split() if wanted.kind == "words" else [plain_word(value)]
                self._named += [Named(wanted.names, str(word), here.place) for word in names]
        if len(dice) > 1:
            self._checks.add(where.place, "only one of its amounts can be rolled")
        effect = Effect(name, tuple(values))
        if dice:
            effect = Effect("roll", (("roll", dice[0]), ("then", (effect,))))
        condition = self._expression(
            where.at("if"), _text(table.get(keys.get("if", ""), "")), "truth"
        )
        has_else = "else" in keys and "else" not in verb.values
        otherwise = self._all(where.at("else"), table[keys["else"]]) if has_else else ()
        return replace(effect, condition=condition, otherwise=otherwise)

    def _dice(self, where: Where, value: object) -> str:
        found = DICE.fullmatch(text := str(value).lower().replace(" ", ""))
        if not (
            found and 1 <= int(found[1] or 1) <= MOST_DICE and 2 <= int(found[2]) <= MOST_SIDES
        ):
            limits = f"up to {MOST_DICE} dice of {MOST_SIDES} sides"
            self._checks.add(
                where.place, f'{quoted(value)} is no roll: write "d20" or "2d6", {limits}'
            )
        return text

    def _words(self, where: Where, what: str, value: Any, choices: Collection[str]) -> str:
        """A list of words, joined by spaces. Of fixed words, "2 red" stands for two of them."""
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        if choices:
            text = _COUNTED.sub(lambda m: f"{m[2]}," * min(int(m[1]), MOST_DICE), text.lower())
            text = text.replace(" ", ",")
        found = [str(plain_word(word)) for word in text.split(",") if word.strip()] or [""]
        return " ".join(
            self._word(where, what, word, choices) if choices else word
            for word in found[:MOST_DICE]
        )

    def _value(self, where: Where, wanted: Value, value: Any) -> Any:
        vocabulary = self._vocabulary
        words: dict[str, tuple[str, Collection[str]]] = {
            "who": ("figure", FIGURES),
            "status": ("status", self._statuses),
            "moment": ("moment", [w for w, m in vocabulary.moments.items() if m.whose != "table"]),
            "side": ("side", [*FIGURES, *vocabulary.sides]),
        }
        if wanted.kind == "words":
            return self._words(where, "word", value, wanted.choices)
        if wanted.kind in words or wanted.choices:
            return self._word(
                where,
                words.get(wanted.kind, ("word",))[0],
                "me" if value is True else value,
                wanted.choices or words[wanted.kind][1],
            )
        with self._noting(where):
            match wanted.kind:
                case "amount":
                    return self._expression(where, _text(value) or "?", "number")
                case "dice":
                    return self._dice(where, value)
                case "effects":
                    return self._all(where, value)
                case "filter":
                    return self._filter(where, read_form(forms.FilterForm, value))
                case "options" | "rows" if isinstance(value, list) and 0 < len(value) <= MOST_SIDES:
                    return self._branches(where, wanted.kind == "rows", value)
                case "truth" if value is True:
                    return True
                case "word" | "text" if isinstance(value, str) and 0 < len(value) <= LONGEST_TEXT:
                    return plain_word(value) if wanted.kind == "word" else value
            raise BadInputError(f"must be {WANTED[wanted.kind]}, not {quoted(value)}")
        return None

    def _branches(self, where: Where, is_table: bool, written: list[Any]) -> tuple[Branch, ...]:
        found: list[Branch] = []
        for index, each in enumerate(written):
            with self._noting(here := where.at(index)):
                if not is_table:
                    option = read_form(forms.OptionForm, each)
                    found.append(Branch(self._all(here.at("then"), option.then), option.title))
                    continue
                row = read_form(forms.RowForm, each)
                if not (span := _SPAN.fullmatch(row.on.strip().lower())):
                    raise BadInputError(
                        f'{quoted(row.on)} is no span of totals: write 4, "1-3" or "5+"'
                    )
                low, high = (
                    int(span[1]),
                    MOST_DICE * MOST_SIDES if span[3] else int(span[2] or span[1]),
                )
                if high < low or any(low <= other.high and other.low <= high for other in found):
                    raise BadInputError(f"{quoted(row.on)} runs backward, or overlaps another row")
                found.append(Branch(self._all(here.at("then"), row.then), "", low, high))
        return tuple(found)


WANTED = {
    "options": 'a list such as [{ title = "Rest", then = [{ heal = 1 }] }]',
    "rows": 'a list such as [{ on = "1-3", then = [{ wound = 1 }] }]',
    "truth": "true",
    "whole": "a whole number",
    "word": "a word in quotes",
    "text": f"text in quotes, of up to {LONGEST_TEXT} letters",
}


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
