"""Whether a quest can be won, by a party that wins every fight and makes every leap."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import Mistake, Place, quoted
from rulekeeper.engine.rules import Rules
from rulekeeper.files.forms import plain_word
from rulekeeper.games.crawl.files.events import effects_in_file
from rulekeeper.games.crawl.files.forms import EventForm, GoalForm, LeverForm
from rulekeeper.games.crawl.files.level import WrittenLevel
from rulekeeper.games.crawl.files.scenario import WrittenScenario
from rulekeeper.games.crawl.model.board import Door
from rulekeeper.games.crawl.model.equipment import belongings
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.geometry.squares import Square, edge, union
from rulekeeper.own_rules.book import effects_of


def warnings(document: Document, rules: Rules) -> list[Mistake]:
    scenario = WrittenScenario(document, rules)
    if scenario.form.left or not scenario.levels or not scenario.secrets.plan.footing:
        return []
    tour = _Tour(scenario, rules)
    lost = [
        Mistake(place, f"the quest cannot be won: {why}") for place, why in _unmet(scenario, tour)
    ]
    doors = [
        Mistake((*level.place, "doors", index), why)
        for level in scenario.levels
        for index, form in enumerate(level.form.doors)
        if (door := level.secrets.plan.door(*edge(*form.between))) and (lost or door.key)
        if (why := tour.why_shut(level, door))
    ]
    apart = [
        Mistake(level.place, f"no stairs that the party can get to lead to {level.name}")
        for level in scenario.levels[1:]
        if not tour.entries[level.name]
    ]
    return [*lost, *doors, *apart]


class _Tour:
    """All that a party can get to, and what it can come by there."""

    def __init__(self, scenario: WrittenScenario, rules: Rules) -> None:
        self._scenario, self.levels = scenario, scenario.levels
        party = [figure for figure in scenario.figures if figure.in_party]
        heroes = [figure for figure in party if figure.hero]
        start = (
            scenario.start_squares(heroes)
            if scenario.party or not heroes
            else [h.at for h in heroes]
        )
        self.entries: dict[str, set[Square]] = {level.name: set() for level in self.levels}
        self.entries[self.levels[0].name].update(start)
        # What a rule of the scenario's own may do is taken to be done.
        effects = [effect for rule in rules.own for effect in effects_of(rule)]
        self.opened = {e.get(e.verb) for e in effects if e.verb in ("open", "unlock")}
        self.items = {effect.get("give_item") for effect in effects}
        rows = (row for table in scenario.secrets.library.tables for row in table.rows)
        self.items |= {name for row in rows for name in row.items}
        self._take(*party, *(scenario.party.members if scenario.party else ()))
        self._floor: dict[str, int] = {}
        before = -1
        while before < (before := self._size()):
            for level in self.levels:
                self._walk(level)
            self._set_things_off()

    def _size(self) -> int:
        return sum(map(len, (self.opened, self.items, *self.entries.values())))

    def _take(self, *figures: Figure) -> None:
        self.items |= {item.id for figure in figures for item in belongings(figure)}

    def _is_shut(self, door: Door) -> bool:
        has_key = door.key and door.key in self.items
        return door.locked and not has_key and not (door.id and door.id in self.opened)

    def _walk(self, level: WrittenLevel) -> None:
        plan = level.secrets.plan
        grid = replace(plan, doors=tuple(filter(self._is_shut, plan.doors))).grid
        self._floor[level.name] = union(map(grid.region, self.entries[level.name]))
        for stairs in plan.stairs:
            if stairs.to and self.gets_to(level, stairs.at):
                self.entries[stairs.to].add(stairs.lands)
        hoards = (hoard for hoard in level.secrets.hoards if self.gets_to(level, hoard.at))
        self.items |= {name for hoard in hoards for name in hoard.items}
        self._take(*(monster for monster, at in level.monsters() if self.meets(level, monster, at)))

    def gets_to(self, level: WrittenLevel, square: Square) -> bool:
        return bool(self._floor[level.name] & level.secrets.plan.grid.bit(square))

    def enters(self, level: WrittenLevel, section: int) -> bool:
        return bool(self._floor[level.name] & level.secrets.plan.area(section))

    def meets(self, level: WrittenLevel, monster: Figure, at: Square) -> bool:
        """One that is out of reach in a section that the party enters may still be shot."""
        section = level.secrets.plan.section_at.get(at)
        return section is None or not monster.standing or self.enters(level, section)

    def sections(self, name: str) -> list[bool]:
        return [
            self.enters(level, index)
            for level in self.levels
            for index, section in enumerate(level.secrets.plan.sections)
            if section.id == plain_word(name)
        ]

    def monsters(self, name: str) -> list[bool]:
        return [
            self.meets(level, monster, at)
            for level in self.levels
            for monster, at in level.monsters()
            if not name or plain_word(name) in (plain_word(monster.id), monster.profile)
        ]

    def frees(self, name: str) -> bool:
        captives = ((level, c) for level in self.levels for c in level.secrets.captives)
        return any(
            plain_word(c.id) == plain_word(name) and self.gets_to(level, c.at)
            for level, c in captives
        )

    def has_a_way_out(self) -> bool:
        return any(self.gets_to(e, at) for e in self.levels for at in e.secrets.plan.ways_out)

    def _opens(self, name: str) -> bool:
        for level in self.levels:
            doors = (d for d in level.secrets.plan.doors if d.id == name and not self._is_shut(d))
            squares = [square for door in doors for square in door.between]
            squares += (hoard.at for hoard in level.secrets.hoards if hoard.id == name)
            if any(self.gets_to(level, square) for square in squares):
                return True
        return False

    def _happens(self, form: EventForm | LeverForm, place: Place) -> bool:
        if isinstance(form, LeverForm):
            return any(e.place == place[:-2] and self.gets_to(e, form.at) for e in self.levels)
        if form.on_death:
            return any(self.monsters(form.on_death) or [True])
        return bool(
            form.on_turn
            or (form.on_finding and form.on_finding in self.items)
            or (form.on_entering and any(self.sections(form.on_entering)))
            or (form.on_freeing and self.frees(form.on_freeing))
            or (form.on_opening and self._opens(form.on_opening))
        )

    def _set_things_off(self) -> None:
        for form, place in effects_in_file(self._scenario.form, self.levels):
            if self._happens(form, place):
                self.opened |= {*form.open, *form.unlock}
                self.items |= set(form.give)
                self._take(*(self._scenario.catalog.profiles[name] for name in form.ambush))

    def why_shut(self, level: WrittenLevel, door: Door) -> str:
        """For a door that the party comes to, and can never open."""
        if not self._is_shut(door) or not any(self.gets_to(level, s) for s in door.between):
            return ""
        if door.key:
            return f"this door never opens: {self.why_no(door.key)}"
        plot = effects_in_file(self._scenario.form, self.levels)
        if any(door.id in (*form.open, *form.unlock) for form, _ in plot):
            return "this door never opens: the party cannot get to what opens it"
        return "this door never opens: it has no key, and no lever or event opens it"

    def why_no(self, item: str) -> str:
        held = {name for e in self.levels for hoard in e.secrets.hoards for name in hoard.items}
        held |= {i.id for e in self.levels for m, _ in e.monsters() for i in belongings(m)}
        name = self._scenario.catalog.items[item].name
        if item in held:
            return f"the {name} lies where the party cannot get without it, or at all"
        return f"no chest or monster holds the {name}"


def _unmet(scenario: WrittenScenario, tour: _Tour) -> Iterator[tuple[Place, str]]:
    form = scenario.form
    lists: list[tuple[Place, list[GoalForm]]] = [((), form.goals)]
    lists += ((("stages", index), stage.goals) for index, stage in enumerate(form.stages))
    for within, goals in lists:
        for index, goal in enumerate(goals):
            yield from (((*within, "goals", index), why) for why in _obstacles(tour, goal))
    kinds = {goal.kind for goal in scenario.stages[0].goals}
    for level in scenario.levels if "clear" in kinds else ():
        for index, entry in enumerate(level.ground.forms):
            if entry and entry[1].quest and not tour.enters(level, index):
                yield (
                    (*level.place, "sections", entry[0]),
                    "the party cannot get to this quest room",
                )
    if not form.goals and "all" in kinds:
        yield from (((), why) for why in _obstacles(tour, GoalForm.model_validate({"all": True})))


def _obstacles(tour: _Tour, goal: GoalForm) -> Iterator[str]:
    for name in filter(None, (goal.clear, goal.reach)):
        if not all(tour.sections(name)):
            yield f"the party cannot get to {quoted(name)}"
    if goal.slay and not all(tour.monsters(goal.slay)):
        yield f"the party cannot get to {quoted(goal.slay)}"
    if goal.all and not all(tour.monsters("")):
        yield "the party cannot get to every monster"
    if goal.find and goal.find not in tour.items:
        yield tour.why_no(goal.find)
    if goal.rescue and not tour.frees(goal.rescue):
        yield f"the party cannot get to {quoted(goal.rescue)}"
    if (goal.leave or goal.rescue) and not tour.has_a_way_out():
        yield "the party cannot get to any stairs that lead out"
