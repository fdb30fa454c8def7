"""A scenario's heading: the keys that all games share, and the rules that those choose."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Annotated, Any

from pydantic import Field, field_validator
from pydantic.json_schema import SkipJsonSchema

from rulekeeper.campaigns.forms import Progress
from rulekeeper.documents.schemas import shapes_of
from rulekeeper.engine.game import Document, Game
from rulekeeper.engine.mistakes import (
    MOST_MISTAKES,
    BadInputError,
    Mistake,
    slip_for,
    unknown,
)
from rulekeeper.engine.own import OwnRule
from rulekeeper.engine.rules import OVERRIDE, TURN_ORDER, Rules, house_rules, switches_of
from rulekeeper.engine.switches import choose_rules
from rulekeeper.files.folders import ONLY_FILES_NAME_FILES
from rulekeeper.files.forms import (
    Name,
    Text,
    Word,
    comma_list,
    key_like,
    not_newer,
    plain_key,
    read_form,
    value_under,
)
from rulekeeper.files.packs import CARRIED_RULES, PARTY_KEYS
from rulekeeper.files.pictures import PictureForm
from rulekeeper.games import GAMES, load_game
from rulekeeper.own_rules.forms import TABLES, OwnRulesForm
from rulekeeper.own_rules.reading import read_rules
from rulekeeper.own_rules.references import check_references
from rulekeeper.own_rules.vocabulary import VOCABULARIES

FORMAT = 1
"""The version of the scenario format. A file that names none is version 1."""


class Heading(OwnRulesForm):
    """The keys that mean the same in every game."""

    format: Annotated[int, Field(ge=1), not_newer(FORMAT)] = FORMAT
    game: Word
    id: Name | None = None
    title: Name | None = None
    summary: Text = ""
    lesson: bool = False
    rules: list[Word] | None = None
    settings: dict[str, float] = Field(default_factory=dict)
    packs: list[str] = Field(default_factory=list)
    picture: PictureForm | None = None
    campaign: SkipJsonSchema[Progress | None] = None

    @field_validator("packs", mode="before")
    @classmethod
    def _gathered(cls, packs: object) -> object:
        """`gather` takes this key out. Whatever has not been through it must open no file."""
        if packs:
            raise ValueError(ONLY_FILES_NAME_FILES)
        return packs

    @field_validator("rules", mode="before")
    @classmethod
    def _listed(cls, rules: object) -> object:
        return comma_list(rules)

    @field_validator("settings", mode="before")
    @classmethod
    def _flat(cls, settings: object) -> object:
        """TOML reads `darkness.penalty = 3` as a table within a table."""
        if not isinstance(settings, Mapping):
            return settings
        flat: dict[str, object] = {}
        for key, value in settings.items():
            inner = value if isinstance(value, Mapping) else {"": value}
            flat |= {f"{key}.{name}".rstrip("."): number for name, number in inner.items()}
        return flat


def named_switches(
    game: Game[Any], names: Iterable[str] | None, own: Sequence[OwnRule] = ()
) -> list[str]:
    """Spells out `all`, `none`, and the default: the game's, and the scenario's house rules."""
    if names is None:
        return [*game.default_switches(), *(rule.id for rule in own if rule.kind == "house")]
    listed = list(names)
    if listed == ["all"]:
        return list(switches_of(game.id, own))
    return [] if listed == ["none"] else listed


def game_named_in(document: Document) -> str:
    """Empty unless it names one of ours."""
    game = plain_key(value_under(document, "game"))
    return game if game in GAMES else ""


def read_heading(
    document: Document,
) -> tuple[Heading, Game[Any], Rules, dict[str, Any], list[Mistake]]:
    """With the game's own keys, and warnings of the own rules that can have no effect."""
    if not isinstance(document, Mapping):
        raise BadInputError("a position is a table of keys and values")
    document = with_party_rules(document)
    shared = {k: v for k, v in document.items() if plain_key(k) in Heading.model_fields}
    body = {k: v for k, v in document.items() if k not in shared}
    if slips := _slips_for_shared_keys(body, game_named_in(shared)):
        raise BadInputError(*slips)
    heading = read_form(Heading, shared)
    game = load_game(heading.game)
    vocabulary = VOCABULARIES[game.id]
    taken = {*house_rules(game.id), *(rule.id for rule in (*game.reference, OVERRIDE, TURN_ORDER))}
    own = read_rules(heading, vocabulary, taken, vocabulary.bundled())
    idle = check_references(own, body, vocabulary)
    switches = named_switches(game, heading.rules, own.rules)
    rules = choose_rules(game.id, switches, heading.settings, own.rules)
    return heading, game, rules, body, idle


def own_tables(document: Document) -> dict[str, Any]:
    return {
        plain_key(key): value
        for key, value in document.items()
        if plain_key(key) in TABLES and value
    }


def with_party_rules(document: Document) -> Document:
    """A saved party brings the own rules of its heroes. The scenario's outrank them."""
    for key in (key_like(document, name) for name in PARTY_KEYS):
        if not isinstance(party := document.get(key), Mapping):
            continue
        document, party = dict(document), dict(party)
        for table in CARRIED_RULES:
            own = document.get(ours := key_like(document, table), {})
            brought = party.get(theirs := key_like(party, table))
            if isinstance(brought, Mapping) and isinstance(own, Mapping):
                taken = set(map(plain_key, own))
                new = {k: v for k, v in party.pop(theirs).items() if plain_key(k) not in taken}
                document[ours] = {**new, **own}
        document[key] = party
    return document


def _slips_for_shared_keys(body: Document, game: str) -> list[Mistake]:
    """A game cannot suggest a key that it never sees, so near misses are caught here."""
    shared = Heading.model_fields
    known = {*shared, *shapes_of(game).scenario.model_fields} if game else {"game"}
    strange = islice((key for key in body if plain_key(key) not in known), MOST_MISTAKES)
    meant = {key: slip_for(plain_key(key), known) for key in strange}
    return [unknown("key", key, [word]).at(key) for key, word in meant.items() if word in shared]
