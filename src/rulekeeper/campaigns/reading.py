"""A campaign's file, with all that it names, as the scenario of its first game."""

import dataclasses
import itertools
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rulekeeper.campaigns.chapters import VARIABLES_RULES, game_document, with_variables
from rulekeeper.campaigns.conditions import expression
from rulekeeper.campaigns.forms import Chapter, Plan, Progress, Way
from rulekeeper.campaigns.warnings import warnings_in_plan
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import BadInputError, Mistake, Place, quoted
from rulekeeper.engine.words import titled
from rulekeeper.files.catalogs import Checks
from rulekeeper.files.documents import Source
from rulekeeper.files.forms import plain_key, plain_word, read_form, with_plain_keys
from rulekeeper.games import load_game
from rulekeeper.own_rules.vocabulary import Type


class Scenarios(NamedTuple):
    """How a chapter's scenario is read."""

    find: Callable[[str], Source]
    """By a bundled id or a file's name."""
    whole: Callable[[Source], Source]
    """With the files that it names. It raises `BadInputError` for any mistake."""
    warnings: Callable[[Source], list[Mistake]]


@dataclasses.dataclass(frozen=True)
class FirstGame(Source):
    """What a campaign's file is read as."""

    warnings: Callable[[], list[Mistake]] = list
    """Those of the whole campaign."""

    def campaign(self) -> dict[str, Any]:
        """As a campaign's file that needs no other."""
        plan = read_form(Progress, self.data["campaign"]).plan
        return {"format": plan.format} | plan.model_dump(by_alias=True, exclude_defaults=True)


def is_campaign(document: Document) -> bool:
    return any(plain_key(key) == "chapters" for key in document)


def first_game(source: Source, scenarios: Scenarios) -> FirstGame:
    """Every chapter is checked now, so that no mistake waits for the third evening."""
    data = with_plain_keys(source.data)
    shared = {key: value for key, value in data.items() if key not in Plan.model_fields}
    with source.blamed():
        plan = read_form(Plan, {key: value for key, value in data.items() if key not in shared})
        checks, game = Checks(), load_game(plan.game)
        checks.known(("side",), "side", plan.side, game.sides)
        set_later = (name for each in plan.chapters for way in each.ways for name in way.values)
        variables = dict.fromkeys(set_later, 0) | plan.variables
        readers = [
            _Reader(plan.game, shared, variables, number, checks)
            for number in range(len(plan.chapters))
        ]
        chapters = [r.chapter(plan.chapters[r.number], scenarios) for r in readers]
        checks.unique("chapters", ids := [chapter.id or "" for chapter in chapters])
        for number, chapter in enumerate(chapters):
            for index, way in enumerate(chapter.ways):
                _check_way(plan, way, ids, checks, ("chapters", number, "next", index))
        checks.finish()
        path = Path(source.name)
        stem = (path.parent.name if path.stem == "campaign" else path.stem) or "campaign"
        names = {"id": plan.id or stem, "title": plan.title or titled(stem)}
        plan = plan.model_copy(update={"chapters": chapters, **names})
        progress = read_form(Progress, {"plan": plan, "chapter": ids[0], "variables": variables})

    def warnings() -> list[Mistake]:
        each = [[r.placed(m) for m in scenarios.warnings(r.source)] for r in readers]
        # What all the chapters share does nothing only if it does nothing in any of them.
        found = [
            warning
            for warning in itertools.chain(*each)
            if warning.file or warning.place[:1] == ("chapters",) or all(warning in e for e in each)
        ]
        return [source.blame(m) for m in dict.fromkeys([*warnings_in_plan(progress), *found])]

    return FirstGame(source.name, "", game_document(progress), warnings=warnings)


def _check_way(plan: Plan, way: Way, ids: list[str], checks: Checks, place: Place) -> None:
    checks.known((*place, "to"), "chapter", way.to, ids)
    if way.to and way.end:
        checks.add(place, "a way leads `to` a chapter or to an `end`, not both")
    written: list[tuple[Place, str, Type]] = [(("if",), way.condition or "true", "truth")]
    written += [(("set", name), amount, "number") for name, amount in way.values.items()]
    for keys, text, wanted in written:
        try:
            expression(plan.game, text, wanted)
        except BadInputError as error:
            mistake, unquoted = error.mistakes[0], re.sub(r"'[^']*'", "", text)
            names = {*plan.variables, *way.values} & set(re.findall(r"\w+(?:-\w+)*", unquoted))
            if names and mistake.text.startswith("unknown name"):
                mistake = Mistake((), f"a variable is read as count('{min(names)}')")
            checks.add((*place, *keys), mistake)


@dataclasses.dataclass
class _Reader:
    game: str
    shared: Document
    variables: Mapping[str, int]
    number: int
    checks: Checks
    source: Source = dataclasses.field(default_factory=lambda: Source("", "", {}))
    """The chapter's scenario, as far as it has been read."""
    own: Document = dataclasses.field(default_factory=dict)
    """The keys that it was written with."""

    def chapter(self, chapter: Chapter, scenarios: Scenarios) -> Chapter:
        """With an id, a title and a scenario that needs no other file."""
        try:
            self._read(chapter.scenario, scenarios)
        except BadInputError as error:
            self.checks.mistakes += map(self.placed, error.mistakes)
        stem, data = Path(self.source.name).stem, dict(self.source.data)
        name = chapter.id or plain_word(stem or f"chapter-{self.number + 1}")
        if self.variables and isinstance(rules := data.get("scenario_rules"), Mapping):
            data["scenario_rules"] = {k: v for k, v in rules.items() if k not in VARIABLES_RULES}
        title = chapter.title or data.get("title") or titled(name)
        return chapter.model_copy(update={"id": name, "title": title, "scenario": data})

    def _read(self, written: str | dict[str, Any], scenarios: Scenarios) -> None:
        self.source = (
            scenarios.find(written) if isinstance(written, str) else Source("", "", written)
        )
        self.own = own = with_plain_keys(self.source.data)
        if is_campaign(own) or "campaign" in own:
            raise BadInputError("a chapter is one scenario, not a campaign")
        if (game := plain_word(own.get("game", self.game))) != self.game:
            raise BadInputError(
                f"this is a {self.game} campaign, and {quoted(game)} is another game"
            )
        data = {"game": self.game} | _over(self.shared, own)
        for place in (("scenario_rules", name) for name in VARIABLES_RULES):
            if _has(data, place) == len(place):
                taken = Mistake(place, "this name is kept for the campaign's variables")
                raise BadInputError(self.source.blame(taken))
        data = with_variables(self.game, data, self.variables)
        self.source = scenarios.whole(dataclasses.replace(self.source, data=data))

    def placed(self, mistake: Mistake) -> Mistake:
        """In the campaign's file, if that is where the faulty key was written."""
        if _has(self.shared, mistake.place[:2]) > _has(self.own, mistake.place[:2]):
            return dataclasses.replace(mistake, file="", line=None)
        if mistake.file:
            return mistake
        return mistake.at("chapters", self.number, "scenario", *mistake.place)


def _has(table: Any, place: Place) -> int:
    """How many keys of a place are there."""
    inner = with_plain_keys(table) if isinstance(table, Mapping) else {}
    key = plain_key(place[0]) if place else ""
    return 1 + _has(inner[key], place[1:]) if key in inner else 0


def _over(shared: Document, own: Document) -> dict[str, Any]:
    """A chapter outranks the campaign, card by card. The packs of both are read."""
    merged = {**shared, **own}
    for key in shared.keys() & own.keys():
        kind = list if key == "packs" else Mapping
        if isinstance(shared[key], kind) and isinstance(own[key], kind):
            merged[key] = shared[key] + own[key] if key == "packs" else shared[key] | own[key]
    return merged
