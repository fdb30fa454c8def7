"""One ruling on a position.

Private: may change in any release. `rulekeeper.ask` is the public way in.
"""

from collections.abc import Mapping
from typing import Any

from rulekeeper.engine.game import Answer, Document
from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.engine.odds import TooMuchWorkError
from rulekeeper.files.documents import check_nesting
from rulekeeper.files.every_mistake import every_mistake
from rulekeeper.scenarios import split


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
        return every_mistake(read, dict(position))
    except TooMuchWorkError:
        raise BadInputError("there are too many dice here to work out exact odds") from None


def as_json(ruling: Answer) -> dict[str, Any]:
    reasons = [
        {"rule": r.rule, "text": r.text} | ({} if r.value is None else {"value": r.value})
        for r in ruling.reasons
    ]
    return {**_listed(ruling.facts), "says": ruling.says, "reasons": reasons}


def _listed(value: Any) -> Any:
    """Python callers get just what JSON callers get: lists, and keys that are text."""
    if isinstance(value, Mapping):
        return {str(key): _listed(item) for key, item in value.items()}
    return [_listed(item) for item in value] if isinstance(value, list | tuple) else value
