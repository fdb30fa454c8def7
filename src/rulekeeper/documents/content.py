"""A game's bundled cards, in words, for authors to pick from."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rulekeeper.engine.game import Game
from rulekeeper.engine.words import capital, titled
from rulekeeper.own_rules.vocabulary import VOCABULARIES

KINDS = ("abilities", "statuses", "spells", "items", "profiles", "warbands", "traps", "hazards")
_ALWAYS = ("abilities", "spells", "items", "profiles")
_ABILITIES_APART = ("spells", "traps", "hazards")
_NO_RULES = ("name", "title", "text", "summary", "emblem", "color")


class Card(NamedTuple):
    id: str
    title: str
    text: str


def content_of(game: Game[Any]) -> dict[str, list[Card]]:
    """By kind. Traits and skills are among the abilities."""
    vocabulary = VOCABULARIES[game.id]
    rules = {rule.id: rule for rule in vocabulary.bundled()}
    found: dict[str, dict[str, Card]] = {kind: {} for kind in KINDS}
    folder = Path(__file__).parents[1] / "games" / game.id / "content"
    for path in sorted([*folder.glob("*.toml"), *folder.glob("rules/*.toml")]):
        tables = tomllib.loads(path.read_text(encoding="utf-8"))
        for table in (table for table in KINDS if table in tables):
            # A spell or a trap is an ability, which its file or its card sets apart.
            kind = path.stem if table == "abilities" and path.stem in _ABILITIES_APART else table
            for name, keys in tables[table].items():
                rule = rules.get(name) if table in ("abilities", "statuses") else None
                card = Card(name, rule.title, rule.text) if rule else _card(name, keys)
                is_tag = (
                    kind == "spells" and rule and not (rule.actions or rule.triggers or rule.card)
                )
                is_spell = rule and rule.on_card("spell")
                found["spells" if is_spell else "abilities" if is_tag else kind][name] = card
    listed = {name for cards in found.values() for name in cards}
    traits = tomllib.loads(Path(__file__).with_name("traits.toml").read_text(encoding="utf-8"))
    texts = {rule.id: rule.text for rule in game.reference} | traits.get(game.id, {})
    for name in vocabulary.tags():
        if name not in listed:
            found["abilities"][name] = Card(name, titled(name), texts.get(name, ""))
    return {
        kind: sorted(cards.values()) for kind, cards in found.items() if cards or kind in _ALWAYS
    }


def _card(name: str, keys: Mapping[str, Any]) -> Card:
    values = _worded({key: value for key, value in keys.items() if key not in _NO_RULES})
    text = [keys.get("text") or keys.get("summary"), values and f"{capital(values)}."]
    title = keys.get("name") or keys.get("title") or titled(name)
    return Card(name, capital(title), " ".join(filter(None, text)) or "The default values.")


def _worded(value: object) -> str:
    if isinstance(value, Mapping):
        return "; ".join(_pair(key.replace("_", " "), inner) for key, inner in value.items())
    return ", ".join(map(_worded, value)) or "none" if isinstance(value, list) else str(value)


def _pair(key: str, value: object) -> str:
    if isinstance(value, bool):
        return key if value else f"not {key}"
    return f"{key} ({_worded(value)})" if isinstance(value, Mapping) else f"{key} {_worded(value)}"
