"""Writes docs/rules: each game's rules, its words for own rules and its hooks; and the cookbook."""

from collections.abc import Iterator
from pathlib import Path

from rulekeeper.engine.rules import HouseRule, Rule
from rulekeeper.games import GAMES, load_game
from rulekeeper.referee.reference import KINDS
from tools.hook_pages import hook_page
from tools.word_pages import cookbook_page, word_page

DOCS = Path(__file__).parent.parent / "docs"
_PARTS = {
    "house": ("House rules", "Each is a switch. Our readings of it stand under its text."),
    "terrain": ("Terrain rules", "Our readings of each stand under its text."),
    "reading": ("Readings for all terrain", "How we settle what the terrain rules leave open."),
    "base": ("The base game", "Reconstructed: see the credit above."),
    "ours": ("Ours", "Rules that we added where the sources have none."),
}


def _entry(rule: Rule) -> Iterator[str]:
    yield f"### {rule.title}"
    needs = "".join(f"; needs `{need}`" for need in getattr(rule, "needs", ()))
    yield f"`{rule.id}` ({KINDS[rule.kind].lower()}{needs})"
    yield from rule.text.split("\n")
    yield from (f"*Reading:* {reading}" for reading in rule.readings)
    if isinstance(rule, HouseRule) and rule.settings:
        yield "\n".join(
            f"- Setting `{s.id}` = {s.default:g} ({s.low:g} to {s.high:g}): {s.title}"
            for s in rule.settings
        )
    if rule.source and rule.kind == "house":
        yield f"Source: {rule.source}"


def _page(name: str) -> Iterator[str]:
    game = load_game(name)
    yield f"# {game.title}: the rules"
    yield "<!-- Made from the rule objects by `make docs`. -->"
    yield game.credit
    yield "A *reading* is our decision where a source is silent or ambiguous."
    for kind, (title, about) in _PARTS.items():
        if rules := [rule for rule in game.reference if rule.kind == kind]:
            yield f"## {title}"
            yield about
            for rule in rules:
                yield from _entry(rule)


def pages() -> dict[Path, str]:
    written = {"cookbook": cookbook_page()}
    for game in GAMES:
        written[game] = _page(game)
        written[f"{game}-words"], written[f"{game}-hooks"] = word_page(game), hook_page(game)
    return {
        DOCS / "rules" / f"{name}.md": "\n\n".join(filter(None, parts)) + "\n"
        for name, parts in written.items()
    }


def main() -> None:
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
