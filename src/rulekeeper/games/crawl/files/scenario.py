"""A whole scenario, read and checked: its levels, party, plot and goals."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import Place, quoted, unknown
from rulekeeper.engine.own import Effect
from rulekeeper.engine.rules import Rules
from rulekeeper.files.folders import ONLY_FILES_NAME_FILES
from rulekeeper.files.forms import read_form
from rulekeeper.games.crawl.dungeon.generate import opening_plan
from rulekeeper.games.crawl.dungeon.reveal import is_named_by_rules
from rulekeeper.games.crawl.files.catalog import Catalog, as_monster, bundled
from rulekeeper.games.crawl.files.coach import read_coach
from rulekeeper.games.crawl.files.events import Plot, add_plot_items
from rulekeeper.games.crawl.files.forms import (
    MOST_PARTY,
    PartyListForm,
    SavedPartyForm,
    ScenarioForm,
)
from rulekeeper.games.crawl.files.goals import read_stages
from rulekeeper.games.crawl.files.level import WrittenLevel, new_figure
from rulekeeper.games.crawl.files.levels import read_levels
from rulekeeper.games.crawl.model.board import Board
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.secrets import (
    COUNTER_KINDS,
    OF_EACH,
    Library,
    Secrets,
)
from rulekeeper.games.crawl.model.world import Level, Quest, World
from rulekeeper.geometry.squares import Square
from rulekeeper.own_rules.book import effects_of

READY_PARTY = ("brannoc", "durga", "fenn", "ysolde")
_FOR_WRITTEN_MAPS = (
    *("map", "walls", "doors", "sections", "stairs", "chests", "traps", "decor", "start"),
    *("levers", "captives", "levels", "figures"),
)


class Party(NamedTuple):
    members: list[Figure]
    recruits: int = 0
    """How many heroes are to be made at the table."""


class WrittenScenario:
    def __init__(self, document: Document, rules: Rules) -> None:
        self.form = form = read_form(ScenarioForm, document)
        self.catalog = Catalog(bundled(), rules.own)
        add_plot_items(form, self.catalog)
        self.catalog.read(form)
        self.blank = World(rules, Board())
        self.levels = [] if form.random else read_levels(form, self.catalog, self.blank)
        self.ground = self.levels[0].ground if self.levels else None
        self.party = self._party()
        self.coach = tuple(read_coach(self.catalog, form.coach))
        own = (*rules.own, *Plot(form, self.catalog, self.levels).rules(rules.own))
        if own != rules.own:
            self.blank = World(replace(rules, own=own), Board())
        effects = [effect for rule in own for effect in effects_of(rule)]
        named_stages = {effect.get("stage") for effect in effects}
        self.stages = read_stages(form, self.catalog, self.levels, named_stages)
        self.figures = self.levels[0].figures if self.levels else []
        secrets = self.levels[0].secrets if self.levels else self._random_plan()
        hand = self._hand()
        self._check_captives()
        self.catalog.finish()
        self.secrets = replace(secrets, hand=hand, library=self._library(secrets, effects))

    def _library(self, first: Secrets, effects: list[Effect]) -> Library:
        hoards = [h for each in (first, *(e.secrets for e in self.levels[1:])) for h in each.hoards]
        given = {effect.get("give_item") for effect in effects} & self.catalog.items.keys()
        library = self.catalog.library([*given, *(name for h in hoards for name in h.items)])
        names = {name for effect in effects for name in effect.get("ambush", "").split()}
        names = (names & self.catalog.profiles.keys()) - library.monster.keys()
        more = (as_monster(self.catalog.profiles[name]) for name in sorted(names))
        return replace(library, monsters=(*library.monsters, *more))

    def _check_captives(self) -> None:
        """Goals know a captive by its id, so no other figure may have it."""
        others = [*(self.party.members if self.party else ())]
        others += (figure for level in self.levels for figure in level.figures)
        others += (monster for level in self.levels for monster, _ in level.monsters())
        taken = {figure.id for figure in others} | set(READY_PARTY)
        for level in self.levels:
            for index, form in enumerate(level.form.captives):
                if (name := form.id or "captive") in taken:
                    place = (*level.place, "captives", index, "id")
                    self.catalog.add(place, f"another figure is called {quoted(name)}")
                taken.add(name)

    def _random_plan(self) -> Secrets:
        for key in _FOR_WRITTEN_MAPS:
            if getattr(self.form, key):
                self.catalog.add((key,), "a random dungeon builds itself, so it takes no " + key)
        return opening_plan(Secrets(notes=self.form.notes), self.form.dark)

    def _hand(self) -> tuple[str, ...]:
        for index, kind in enumerate(counters := self.form.counters):
            if kind not in COUNTER_KINDS:
                self.catalog.add(("counters", index), unknown("counter", kind, COUNTER_KINDS))
            elif counters[:index].count(kind) == OF_EACH:
                self.catalog.add(("counters", index), f"there are only {OF_EACH} of each counter")
        return tuple(sorted(counters))

    def _party(self) -> Party | None:
        key = "saved_party" if self.form.saved_party else "party"
        given = getattr(self.form, key)
        if not given:
            return None
        if isinstance(given, str) and (
            made := re.fullmatch(r"create[ -]?(\d{0,4})", given.lower())
        ):
            if not 1 <= (count := int(made[1] or len(READY_PARTY))) <= MOST_PARTY:
                self.catalog.add((key,), f"a party has from 1 to {MOST_PARTY} heroes")
            return Party([], count)
        place: Place = (key,)
        if isinstance(given, str) and given.lower().endswith((".toml", ".json")):
            self.catalog.add(place, ONLY_FILES_NAME_FILES)
            return None
        if isinstance(given, Mapping) or key == "saved_party":
            saved = read_form(SavedPartyForm, given, place)
            self.catalog.read(saved, place)
            forms, place = saved.heroes, (key, "heroes")
        else:
            forms = read_form(PartyListForm, {"party": given}).party
        members = [
            new_figure(self.catalog, self.blank, form, (*place, n)) for n, form in enumerate(forms)
        ]
        for index, member in enumerate(members):
            if member.side != HEROES:
                self.catalog.add((*place, index), f"{member.name} is a monster")
            elif not member.standing:
                self.catalog.add((*place, index), f"{member.name} has no Wounds left")
        return Party(members)

    def world(self) -> World:
        """With nothing laid, and nobody on it."""
        form, name = self.form, self.levels[0].name if self.levels else ""
        more = 0 if "turn_limit" in form.model_fields_set or not form.levels else form.turn_limit
        quest = Quest(
            form.goal,
            self.stages[0].goals,
            form.turn_limit,
            form.hint_after,
            form.random,
            self.coach,
        )
        return replace(
            self.blank,
            quest=replace(quest, first_level=name, turns_a_level=more, may_return=form.may_return),
            secrets=self.secrets,
            counters=len(self.secrets.hand),
            level=name,
            levels=tuple(map(self._behind_the_screen, self.levels[1:])),
            stages=tuple(self.stages[1:]),
        )

    def _behind_the_screen(self, level: WrittenLevel) -> Level:
        secrets = level.secrets
        for monster in (figure for figure in level.figures if figure.standing):
            secrets = posted(self.blank, secrets, monster)
        return Level(level.name, Board(), secrets=secrets)

    def start_squares(self, replaced: list[Figure]) -> tuple[Square, ...]:
        plan = self.secrets.plan
        for index, square in enumerate(self.form.start):
            if self.ground:
                self.ground.check_floor(square, ("start", index))
        squares = self.form.start or [f.at for f in replaced] or [s.at for s in plan.stairs[:1]]
        squares = squares or [*islice(plan.grid.squares(plan.footing), 1)]
        if not squares:
            self.catalog.add(("map",), "there is no floor for the party to start on")
        self.catalog.finish()
        return tuple(squares)


def posted(world: World, secrets: Secrets, monster: Figure) -> Secrets:
    """With a monster that waits on its square. It is numbered afresh when it appears, since an id
    such as `goblin-7` tells of six more.
    """
    is_numbered = re.fullmatch(rf"{re.escape(monster.profile)}-?\d+", monster.id)
    if is_numbered and not is_named_by_rules(world, monster.id):
        monster = replace(monster, id="")
    rooms, home = list(secrets.rooms), secrets.plan.section_at[monster.at]
    rooms[home] = replace(rooms[home], posted=(*rooms[home].posted, monster))
    return replace(secrets, rooms=tuple(rooms))
