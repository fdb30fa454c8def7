"""A level that names a scenario's file, such as an imported map, takes that file's ground."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from typing import Any, get_args

from rulekeeper.documents.schemas import shapes_of
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import BadInputError, Mistake, quoted
from rulekeeper.files.documents import Source
from rulekeeper.files.forms import key_like, plain_key, plain_word, value_under, with_plain_keys
from rulekeeper.games import load_editing
from rulekeeper.own_rules.forms import TABLES

_NOT_CARRIED = ("id", "name", "scenario")


def names_levels(document: Document) -> bool:
    levels = value_under(document, "levels")
    listed = levels if isinstance(levels, list) else ()
    return any(isinstance(level, Mapping) and value_under(level, "scenario") for level in listed)


def with_levels(source: Source, game: str, whole: Callable[[str], Source]) -> Source:
    """`whole` gives the scenario of that name, with all that it names."""
    field = shapes_of(game).scenario.model_fields.get("levels")
    if field is None:
        return source
    data, origins = dict(source.data), dict(source.origins)
    levels = data[key_like(data, "levels")] = list(value_under(data, "levels"))
    for index, level in enumerate(levels):
        if not (isinstance(level, Mapping) and (name := value_under(level, "scenario"))):
            continue
        try:
            if not isinstance(name, str):
                raise BadInputError("must be the name of a file, or the id of a scenario")
            found = whole(name)
            ground = as_level(game, found.data)
        except BadInputError as error:
            place = ("levels", index, "scenario")
            with source.blamed():
                raise BadInputError(
                    *(m if m.file else m.at(*place) for m in error.mistakes)
                ) from None
        own = {
            plain_key(key): value for key, value in level.items() if plain_key(key) != "scenario"
        }
        levels[index] = laid_over(ground, own)
        data = with_cards(game, data, found.data)
        origins |= {
            ("levels", index, key): partial(_in_its_file, found) for key in ground.keys() - own
        }
    return dataclasses.replace(source, data=data, origins=origins)


def with_level(game: str, scenario: Document, brought: Document) -> dict[str, Any]:
    """With another scenario's ground as its last level, under an id and a name of its own."""
    if "levels" not in shapes_of(game).scenario.model_fields:
        raise BadInputError(f"a {game} scenario has no levels")
    level, others = as_level(game, brought), value_under(scenario, "levels") or []
    if not isinstance(others, list) or not all(isinstance(other, Mapping) for other in others):
        raise BadInputError("first mend the levels that the scenario has")
    taken = [other.get(key) for other in others for key in ("id", "name")]
    number = next(n for n in count(len(others) + 2) if f"level-{n}" not in taken)
    name = str(level.pop("name", ""))[:70]
    name = name if name and name not in taken else f"{name or 'Level'} {number}"
    levels = [*others, {"id": f"level-{number}", "name": name, **level}]
    return with_cards(game, scenario, brought) | {key_like(scenario, "levels"): levels}


def _in_its_file(level: Source, mistake: Mistake) -> Mistake:
    return level.blame(mistake.at(*mistake.place[2:]))


def as_level(game: str, scenario: Document) -> dict[str, Any]:
    """Its ground and all that waits there, but not its party, its goals or its picture."""
    data = with_plain_keys(scenario)
    if (other := plain_word(data.get("game", game))) != game:
        raise BadInputError(f"a level is a {game} scenario, and {quoted(other)} is another game")
    if data.get("random") or data.get("levels") or data.get("campaign") or "map" not in data:
        raise BadInputError("a level is a scenario with a map, and with no levels of its own")
    (form,) = get_args(shapes_of(game).scenario.model_fields["levels"].annotation)
    level = {k: v for k, v in data.items() if k in form.model_fields and k not in _NOT_CARRIED}
    if isinstance(figures := level.get("figures"), list):
        level["figures"] = [f for f in figures if not _is_a_hero(game, data, f)]
    return ({"name": data["title"]} if data.get("title") else {}) | level


def _is_a_hero(game: str, scenario: Document, figure: object) -> bool:
    if not isinstance(figure, Mapping):
        return False
    profiles = load_editing(game).kit(scenario).profiles
    profile = profiles.get(plain_word(value_under(figure, "profile") or ""), {})
    side = value_under(figure, "side") or profile.get("side") or "heroes"
    return bool(plain_word(side) == "heroes")


def laid_over(ground: Document, own: Document) -> dict[str, Any]:
    """The level's own lists come first, and add to the file's. Its other keys outrank them."""
    level = {**ground, **own}
    for key in ground.keys() & own.keys() - {"map", "origin", "start"}:
        if isinstance(ground[key], list) and isinstance(own[key], list):
            mine = [_spot(entry) for entry in own[key]]
            level[key] = own[key] + [e for e in ground[key] if not _spot(e) or _spot(e) not in mine]
    return level


def _spot(entry: object) -> object:
    """One on the same square, or between the same two, takes the place of the file's."""
    if not isinstance(entry, Mapping):
        return None
    between = value_under(entry, "between")
    return sorted(map(str, between)) if isinstance(between, list) else value_under(entry, "at")


def with_cards(game: str, scenario: Document, level: Document) -> dict[str, Any]:
    """With the level's own monsters, items and abilities. The scenario's outrank them."""
    data = dict(scenario)
    for table in {*shapes_of(game).tables, *TABLES} - {"tables", "house_rules", "scenario_rules"}:
        brought, own = value_under(level, table), value_under(data, table) or {}
        if brought and isinstance(brought, Mapping) and isinstance(own, Mapping):
            taken = set(map(plain_key, own))
            new = {name: card for name, card in brought.items() if plain_key(name) not in taken}
            data[key_like(data, table)] = {**new, **own}
    return data
