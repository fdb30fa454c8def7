"""One ruling on a position."""

from collections.abc import Mapping
from typing import Any

from rulekeeper.documents.scenarios import split, warnings_of, world_in
from rulekeeper.engine.game import Answer, Document
from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.engine.odds import TooMuchWorkError
from rulekeeper.files.documents import Source, check_nesting
from rulekeeper.files.every_mistake import every_mistake
from rulekeeper.files.forms import with_plain_keys
from rulekeeper.games import load_presenter
from rulekeeper.own_rules.forms import TABLES
from rulekeeper.scene.parts import Bar, Chart, Tone
from rulekeeper.scene.svg import Svg


def answer(position: Document, question: Document) -> Answer:
    if not isinstance(position, Mapping):
        raise BadInputError("a position is a table of keys and values")
    if not isinstance(question, Mapping):
        raise BadInputError(Mistake(("question",), "must be a table of keys and values"))
    check_nesting("", [dict(position), dict(question)])

    def read(data: dict[str, Any]) -> Answer:
        _, game, rules, body = split(data)
        return game.answer(body, rules, question)

    try:
        return every_mistake(read, dict(position), TABLES)
    except TooMuchWorkError:
        raise BadInputError("there are too many dice here to work out exact odds") from None


def ruling_json(ruling: Answer) -> dict[str, Any]:
    reasons = [
        {"rule": r.rule, "text": r.text} | ({} if r.value is None else {"value": r.value})
        for r in ruling.reasons
    ]
    return {**_listed(ruling.facts), "says": ruling.says, "reasons": reasons}


def answered(source: Source, question: Document) -> dict[str, Any]:
    """For a caller with no standard error: the ruling's JSON, with any `warnings` in it."""
    with source.blamed():
        ruling = ruling_json(answer(source.data, question))
    idle = [str(warning) for warning in warnings_of(source)]
    return ruling | {"warnings": idle} if idle else ruling


def _listed(value: Any) -> Any:
    """Python callers get just what JSON callers get: lists, and keys that are text."""
    if isinstance(value, Mapping):
        return {str(key): _listed(item) for key, item in value.items()}
    return [_listed(item) for item in value] if isinstance(value, list | tuple) else value


def diagram(position: Document, question: Document, ruling: Answer) -> Svg:
    """The picture of a ruling that `answer` has given."""
    world = world_in(position)
    presenter = load_presenter(world.rules.game)
    return presenter.diagram(world, with_plain_keys(question), _listed(ruling.facts))


_CHANCES: dict[str, tuple[str, Tone]] = {
    "hit": ("Hits", "plain"),
    "critical": ("A critical hit", "plain"),
    "down": ("Knocks down", "good"),
    "kill": ("Takes out", "good"),
    "success": ("Succeeds", "good"),
    "hits_friend": ("Hits a friend", "bad"),
    "fall": ("Falls", "bad"),
    "stumble": ("Stumbles", "bad"),
}


def explained(position: Document, question: Document) -> dict[str, Any]:
    """A ruling for a page: its words, reasons, odds and picture."""
    ruling = answer(position, question)
    facts = _listed(ruling.facts)
    odds = [
        Bar(label, facts[key], tone)
        for key, (label, tone) in _CHANCES.items()
        if facts.get(key) or (key in facts and tone == "good")
    ]
    damage = [Bar(amount, chance) for amount, chance in facts.get("damage", {}).items()]
    return {
        "yes": facts.get("legal", facts.get("visible", True)),
        "says": ruling.says,
        "reasons": ruling.reasons,
        "charts": [Chart(*chart) for chart in (("Odds", odds), ("Damage", damage)) if chart[1]],
        "picture": diagram(position, question, ruling),
    }
