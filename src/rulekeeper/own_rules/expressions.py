"""Conditions and amounts: checked when they are read, and compiled to closures. Nothing is run.

One walk of the syntax tree gives an expression's type, its closure and its English.
"""

import ast
import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulekeeper.engine.mistakes import BadInputError, quoted, unknown
from rulekeeper.engine.words import listed, plural, titled
from rulekeeper.own_rules.vocabulary import Attribute, Type, Vocabulary

LONGEST = 300
DEEPEST = 20
LARGEST = 1000
FIGURES = {"me": "this figure", "other": "the other figure", "them": "the figure reached"}
METHODS = {
    "has": "whether it has that trait, skill, ability, status or item: has('undead')",
    "carries": "how many of that item it has: carries('rope')",
    "is_in": "whether it stands in that place: is_in('woods')",
    "count": "its counter of that name: count('rage')",
    "enemies": "how many of its enemies are within that distance: enemies(1)",
    "friends": "how many of its friends are within that distance: friends(3), friends(3, 'banner')",
}
FUNCTIONS = {
    "count": "the table's counter of that name: count('alarm')",
    "min": "the least of some numbers",
    "max": "the most of some numbers",
}
_TYPE_WORDS = {
    "number": "a number",
    "truth": "true or false",
    "text": "a word",
    "figure": "a figure",
}


class AbsentError(Exception):
    """The expression needs a figure or a blow, and there is none."""


class Expression(NamedTuple):
    type: Type
    value: Callable[[Any], Any]
    """Takes a `book.Context`."""
    words: str
    denial: str = ""
    """The English of its opposite."""
    choices: Collection[str] = ()


@dataclass
class Names:
    """What an expression may name besides the game's words, and what it turned out to name."""

    facts: Mapping[str, Attribute]
    settings: Collection[str] = ()
    on_word: Callable[[str, str], None] = lambda kind, word: None
    """Told of each `tag`, `place`, `counter` and `fact`."""


def _divide(a: float, b: float) -> float:
    return a / b if b else 0


_ARITHMETIC: dict[type, tuple[Callable[[Any, Any], Any], str]] = {
    ast.Add: (operator.add, "plus"),
    ast.Sub: (operator.sub, "less"),
    ast.Mult: (operator.mul, "times"),
    ast.Div: (_divide, "divided by"),
    ast.Mod: (lambda a, b: a % b if b else 0, "modulo"),
}
COMPARISONS: dict[type, tuple[Callable[[Any, Any], bool], str, str]] = {
    ast.Eq: (operator.eq, "is", "is not"),
    ast.NotEq: (operator.ne, "is not", "is"),
    ast.Lt: (operator.lt, "is less than", "is at least"),
    ast.LtE: (operator.le, "is at most", "is more than"),
    ast.Gt: (operator.gt, "is more than", "is at most"),
    ast.GtE: (operator.ge, "is at least", "is less than"),
}
_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d\u2212\n", "''\"\"- ")
_QUOTED = re.compile("'[^']*'|\"[^\"]*\"")
_RUN_TOGETHER = re.compile(r"\b\d[\w.]*(and|else|for|if|in|is|not|or)")


def compiled(text: str, wanted: Type, vocabulary: Vocabulary, names: Names) -> Expression:
    """Raises `BadInputError`, with no place."""
    return _Compiler(vocabulary, names).typed(parsed(text, wanted), wanted, 0)


def parsed(text: str, wanted: Type = "truth") -> ast.expr:
    if len(text) > LONGEST:
        raise BadInputError(f"too long: the limit is {LONGEST} letters")
    plain = text.translate(_STRAIGHT).strip().lower()
    # Python would read an escape as any character at all, and warns of `1if`.
    if "\\" in plain:
        raise BadInputError(f"{quoted(text)} cannot be read: take out the backslash")
    if _RUN_TOGETHER.search(_QUOTED.sub("''", plain)):
        raise BadInputError(f"{quoted(text)} cannot be read: put a space after each number")
    try:
        return ast.parse(plain, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        hint = "; to compare, write ==" if re.search(r"(?<![=!<>])=(?!=)", plain) else ""
        hint = '; write "and" or "or"' if re.search(r"&&|\|\|", plain) else hint
        example = "other.has('undead')" if wanted == "truth" else "2 + me.count('rage')"
        raise BadInputError(f"{quoted(text)} cannot be read{hint}. An example: {example}") from None


def _present(value: Any) -> Any:
    if value is None:
        raise AbsentError
    return value


def _of(owner: str, attribute: Attribute, value: Callable[[Any], Any]) -> Expression:
    if attribute.type == "truth":
        return Expression(
            "truth", value, f"{owner} is {attribute.words}", f"{owner} is not {attribute.words}"
        )
    return Expression(
        attribute.type, value, f"{owner}'s {attribute.words}", choices=attribute.choices
    )


class _Compiler:
    def __init__(self, vocabulary: Vocabulary, names: Names) -> None:
        self._vocabulary, self._names = vocabulary, names

    def typed(self, node: ast.expr, wanted: Type, depth: int) -> Expression:
        found = self._any(node, depth)
        if found.type != wanted:
            have, want = _TYPE_WORDS[found.type], _TYPE_WORDS[wanted]
            raise BadInputError(f"{quoted(ast.unparse(node))} is {have}, where {want} is needed")
        return found

    def _any(self, node: ast.expr, depth: int) -> Expression:
        if depth > DEEPEST:
            raise BadInputError(f"too deeply nested: the limit is {DEEPEST}")
        if type(node) not in _NODES:
            raise BadInputError(f"{quoted(ast.unparse(node))} is not something that a rule can say")
        found: Expression = getattr(self, _NODES[type(node)])(node, depth + 1)
        return found

    def _constant(self, node: ast.Constant, _: int) -> Expression:
        value = node.value
        if isinstance(value, str):
            word = re.sub(r"[\s_]+", "-", value.strip())
            return Expression("text", lambda _: word, word.replace("-", " "))
        if isinstance(value, int | float) and abs(value) <= LARGEST**2:
            return Expression("number", lambda _: value, f"{value:g}")
        raise BadInputError(f"{quoted(ast.unparse(node))} is too large, or no number")

    def _name(self, node: ast.Name, _: int) -> Expression:
        name, table = node.id, self._vocabulary.table_attributes
        settings = {setting.replace("-", "_"): setting for setting in self._names.settings}
        if name in settings:
            return Expression(
                "number", lambda c: c.setting(settings[name]), f"{{{settings[name]}}}"
            )
        if name in FIGURES:
            read = operator.attrgetter(name)
            return Expression("figure", lambda c: _present(read(c)), FIGURES[name])
        if name in ("true", "false"):
            return Expression(
                "truth", lambda _: name == "true", "always" if name == "true" else "never"
            )
        if name == "distance":
            return Expression(
                "number",
                lambda c: c.vocabulary.distance(c.world, _present(c.me), _present(c.other)),
                "the distance to the other figure",
            )
        if told := self._names.facts.get(name):
            self._names.on_word("fact", name)
            return Expression(
                told.type, lambda c: _present(c.facts.get(name)), told.words, choices=told.choices
            )
        if found := table.get(name):
            return Expression(
                found.type, lambda c: found.read(c.world), found.words, choices=found.choices
            )
        known = [*settings, *FIGURES, "blow", "distance", *self._names.facts, *table]
        mistake = unknown("name", name, known)
        raise BadInputError(
            mistake if mistake.suggestion else mistake.adding(" (a word goes in 'quotes')")
        )

    def _attribute(self, node: ast.Attribute, depth: int) -> Expression:
        if isinstance(node.value, ast.Name) and node.value.id == "blow":
            known = self._vocabulary.blow_attributes
            if (of_blow := known.get(node.attr)) is None:
                raise BadInputError(unknown("fact of a blow", node.attr, known))
            return _of("the attack", of_blow, lambda c: of_blow.read(_present(c.blow)))
        owner, known = self.typed(node.value, "figure", depth), self._vocabulary.figure_attributes
        if node.attr in METHODS:
            raise BadInputError(f"{node.attr} needs brackets. It is {METHODS[node.attr]}")
        if (attribute := known.get(node.attr)) is None:
            raise BadInputError(unknown("attribute", node.attr, [*known, *METHODS]))
        read, figure = attribute.read, owner.value
        return _of(owner.words, attribute, lambda c: read(figure(c)))

    def _call(self, node: ast.Call, depth: int) -> Expression:
        if isinstance(node.func, ast.Attribute) and not node.keywords:
            return self._method(
                node, self.typed(node.func.value, "figure", depth), node.func.attr, depth
            )
        name = ast.unparse(node.func)
        if name not in FUNCTIONS or node.keywords:
            hint = f" (write me.{name} or other.{name})" if name in METHODS else ""
            raise BadInputError(unknown("function", name, FUNCTIONS).adding(hint))
        if name == "count":
            word = self._word(node, "counter")
            return Expression("number", lambda c: c.world.count(word), f"the table's {word} count")
        if len(node.args) < 2:
            raise BadInputError(f"{name} takes two numbers or more")
        numbers, pick = (
            [self.typed(a, "number", depth) for a in node.args],
            min if name == "min" else max,
        )
        words = f"the {'least' if name == 'min' else 'most'} of {listed(n.words for n in numbers)}"
        return Expression("number", lambda c: pick([n.value(c) for n in numbers]), words)

    def _word(self, node: ast.Call, kind: str) -> str:
        only = node.args[0] if len(node.args) == 1 else None
        if not (isinstance(only, ast.Constant) and isinstance(only.value, str)):
            raise BadInputError(f"{ast.unparse(node.func)} takes one word in 'quotes'")
        word: str = self._constant(only, 0).value(None)
        self._names.on_word(kind, word)
        return word

    def _method(self, node: ast.Call, owner: Expression, name: str, depth: int) -> Expression:
        figure, who = owner.value, owner.words
        if name == "has":
            tag = self._word(node, "tag")
            yes, no = (
                (f"is {tag}", f"is not {tag}")
                if tag in self._vocabulary.adjectives
                else (f"has {titled(tag)}", f"does not have {titled(tag)}")
            )
            return Expression(
                "truth",
                lambda c: c.book.has(c.world, figure(c), tag),
                f"{who} {yes}",
                f"{who} {no}",
            )
        if name == "carries":
            item = self._word(node, "tag")
            return Expression(
                "number",
                lambda c: c.vocabulary.times_had(c.world, figure(c), item),
                f"the number of {titled(item)} that {who} carries",
            )
        if name == "is_in":
            place = self._word(node, "place")
            where = f"in the {place.replace('-', ' ')}"
            return Expression(
                "truth",
                lambda c: place in c.vocabulary.places(c.world, figure(c)),
                f"{who} is {where}",
                f"{who} is not {where}",
            )
        if name == "count":
            counter = self._word(node, "counter")
            return Expression(
                "number", lambda c: figure(c).count(counter), f"{who}'s {counter} count"
            )
        if name not in METHODS:
            raise BadInputError(unknown("question about a figure", name, METHODS))
        if len(node.args) not in (1, 2):
            raise BadInputError(f"{name} takes a distance, as in {name}(1) or {name}(1, 'undead')")
        tag = self._word(ast.Call(node.func, node.args[1:], []), "tag") if node.args[1:] else ""
        span, same = self.typed(node.args[0], "number", depth), name == "friends"
        unit = plural(1 if span.words == "1" else 2, self._vocabulary.unit)
        return Expression(
            "number",
            lambda c: c.book.count_near(c.world, figure(c), same, span.value(c), tag),
            f"the number of {who}'s {name} within {span.words} {unit}"
            + f" who have {titled(tag)}" * bool(tag),
        )

    def _unary(self, node: ast.UnaryOp, depth: int) -> Expression:
        if isinstance(node.op, ast.Not):
            inner = self.typed(node.operand, "truth", depth)
            holds = inner.value
            return Expression(
                "truth",
                lambda c: not holds(c),
                inner.denial or f"it is not so that {inner.words}",
                inner.words,
            )
        inner = self.typed(node.operand, "number", depth)
        if isinstance(node.op, ast.Invert):
            raise BadInputError('write "not" in place of ~')
        return (
            inner
            if isinstance(node.op, ast.UAdd)
            else Expression("number", lambda c: -inner.value(c), f"-{inner.words}")
        )

    def _arithmetic(self, node: ast.BinOp, depth: int) -> Expression:
        if type(node.op) not in _ARITHMETIC:
            raise BadInputError('the signs are + - * / and %; conditions are joined by "and", "or"')
        work, sign = _ARITHMETIC[type(node.op)]
        left, right = (self.typed(side, "number", depth) for side in (node.left, node.right))
        inner = [
            f"({side.words})"
            if isinstance(tree, ast.BinOp) and sign not in ("plus", "less")
            else side.words
            for side, tree in ((left, node.left), (right, node.right))
        ]
        return Expression(
            "number", lambda c: work(left.value(c), right.value(c)), f" {sign} ".join(inner)
        )

    def _logic(self, node: ast.BoolOp, depth: int) -> Expression:
        parts = [self.typed(value, "truth", depth) for value in node.values]
        tests, is_or = [part.value for part in parts], isinstance(node.op, ast.Or)

        def holds(context: Any) -> bool:
            for test in tests:
                if bool(test(context)) is is_or:
                    return is_or
            return not is_or

        words = (
            f"({part.words})" if isinstance(tree, ast.BoolOp) else part.words
            for part, tree in zip(parts, node.values, strict=True)
        )
        return Expression("truth", holds, (" or " if is_or else " and ").join(words))

    def _comparison(self, node: ast.Compare, depth: int) -> Expression:
        if len(node.ops) > 1 or type(node.ops[0]) not in COMPARISONS:
            raise BadInputError("compare two things at a time, with == != < <= > or >=")
        test, yes, no = COMPARISONS[type(node.ops[0])]
        is_order = not isinstance(node.ops[0], ast.Eq | ast.NotEq)
        left = self.typed(node.left, "number", depth) if is_order else self._any(node.left, depth)
        right = self.typed(node.comparators[0], left.type, depth)
        for side, tree, other in ((left, node.comparators[0], right), (right, node.left, left)):
            if (
                side.choices
                and isinstance(tree, ast.Constant)
                and other.value(None) not in side.choices
            ):
                raise BadInputError(unknown("word", other.value(None), side.choices))
        a, b = left.value, right.value
        holds: Callable[[Any], bool] = (
            (lambda c: test(a(c).id, b(c).id))
            if left.type == "figure"
            else (lambda c: test(a(c), b(c)))
        )
        return Expression(
            "truth", holds, f"{left.words} {yes} {right.words}", f"{left.words} {no} {right.words}"
        )

    def _either(self, node: ast.IfExp, depth: int) -> Expression:
        test = self.typed(node.test, "truth", depth)
        yes, no = (self.typed(side, "number", depth) for side in (node.body, node.orelse))
        words = f"({yes.words} if {test.words}, or else {no.words})"
        return Expression("number", lambda c: yes.value(c) if test.value(c) else no.value(c), words)


_NODES: dict[type, str] = {
    ast.Constant: "_constant",
    ast.Name: "_name",
    ast.Attribute: "_attribute",
    ast.Call: "_call",
    ast.UnaryOp: "_unary",
    ast.BinOp: "_arithmetic",
    ast.BoolOp: "_logic",
    ast.Compare: "_comparison",
    ast.IfExp: "_either",
}
