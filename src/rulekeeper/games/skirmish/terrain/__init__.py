"""Terrain as data: its kinds, their rules in words, and the pieces on a table.

Private: may change in any release.
"""

from typing import Any

from rulekeeper.games.skirmish.terrain.catalog import bundled_kinds
from rulekeeper.games.skirmish.terrain.words import kind_text, part_text


def listing() -> list[dict[str, Any]]:
    """Every bundled kind, ready for JSON."""
    return [
        {
            "kind": kind.id,
            "title": kind.title,
            "text": kind_text(kind),
            "parts": [{"part": part.id, "text": part_text(part)} for part in kind.parts if part.id],
            "readings": list(kind.readings),
        }
        for kind in bundled_kinds().values()
    ]
