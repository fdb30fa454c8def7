"""A pack by itself: telling it from a scenario, and reading it with no scenario of its own."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rulekeeper.campaigns.reading import is_campaign
from rulekeeper.documents.heading import Heading, game_named_in
from rulekeeper.documents.levels import names_levels
from rulekeeper.documents.scenarios import gather, given_source, scenario_in
from rulekeeper.documents.schemas import PACK_TABLES, shapes_of
from rulekeeper.engine.mistakes import BadInputError, Mistake, slip_for
from rulekeeper.files.documents import Source, parse_source, read_bytes
from rulekeeper.files.folders import on_disk
from rulekeeper.files.forms import plain_key, plain_word, value_under
from rulekeeper.files.packs import PACK_HEADING
from rulekeeper.games import GAMES, load_game

_PLAIN: dict[str, dict[str, Any]] = {
    "crawl": {"random": True},
    "saga": {
        "zones": [{"id": "board", "rect": [-1000, -1000, 2000, 2000]}],
        "figures": [{"id": "a-hero", "side": "heroes", "at": [-990, -990]}],
    },
    "skirmish": {"table": [1000, 1000]},
}
"""By game, a scenario with no cards of its own."""


def is_pack(document: Mapping[str, Any]) -> bool:
    """It has a table of cards, however that is spelled, and nothing that only a scenario has."""
    keys = {plain_key(key) for key in document} - set(PACK_HEADING)
    if is_campaign(document) or not any(slip_for(key, PACK_TABLES) for key in sorted(keys)[:100]):
        return False
    games = [game] if (game := game_named_in(document)) else GAMES
    known = {key for game in games for key in shapes_of(game).scenario.model_fields}
    return keys.isdisjoint({*known, *Heading.model_fields} - PACK_TABLES)


def is_party(document: Mapping[str, Any]) -> bool:
    return plain_word(str(value_under(document, "kind"))) == "crawl-party"


def pack_at(name: str) -> Mapping[str, Any] | None:
    """The content of a file that is a pack or a party; a figure list's is empty. Else None."""
    if not (path := Path(name)).is_file():
        return None
    content = read_bytes(path)
    if path.suffix.lower() in (".csv", ".tsv"):
        return {}
    data = parse_source(name, content).data
    return data if is_pack(data) or is_party(data) else None


def with_party(name: str, packs: Sequence[str]) -> Source:
    """A plain dungeon for that saved party, checked."""
    path = Path(name)
    dungeon = Source("", "", {"game": "crawl", **_PLAIN["crawl"], "party": path.name})
    scenario_in(source := gather(dungeon, on_disk(path.parent), packs))
    return source


def in_plain_scenario(game: str, packs: Sequence[str]) -> Source:
    """Checked, so that `BadInputError` lists the packs' mistakes."""
    source = given_source({"game": game, **_PLAIN[game]}, packs)
    try:
        scenario_in(source)
    except BadInputError as error:
        if mistakes := [mistake for mistake in error.mistakes if not _needs_a_board(mistake)]:
            raise BadInputError(*mistakes) from None
    return source


def _needs_a_board(mistake: Mistake) -> bool:
    """Where a list's figures stand can be checked only in their scenario."""
    is_placing = mistake.place in (("at",), ("zone",)) and mistake.code != "wrong-value"
    return is_placing or (not mistake.file and mistake.place[:1] == ("figures",))


def games_for(pack: Mapping[str, Any], packs: Sequence[str], game: str = "") -> dict[str, Source]:
    """The games that the packs suit. If none, the mistakes are those for the nearest."""
    named = game or value_under(pack, "game")
    sound, errors = {}, []
    for each in [game_named_in({"game": named}) or load_game(str(named)).id] if named else GAMES:
        try:
            sound[each] = in_plain_scenario(each, packs)
        except BadInputError as error:
            errors.append((each, error))
    if sound:
        return sound
    nearest, fewest = min(errors, key=lambda pair: len(pair[1].mistakes))
    is_guess = len({error.mistakes for _, error in errors}) > 1
    guess = f"It was read as a {nearest} pack: --game names another."
    raise BadInputError(*fewest.mistakes, *[guess] * is_guess)


def main_scenarios(scenarios: Sequence[Source]) -> Sequence[Source]:
    """Of files brought together: a campaign before its chapters, a dungeon before its levels."""
    campaigns = [source for source in scenarios if is_campaign(source.data)]
    return campaigns or [source for source in scenarios if names_levels(source.data)] or scenarios
