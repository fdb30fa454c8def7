"""One level of a scenario: its plan, and all that waits on it."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import Place, quoted, unknown
from rulekeeper.engine.words import titled
from rulekeeper.files.catalogs import written
from rulekeeper.games.crawl.dungeon.hazard_rooms import stocked
from rulekeeper.games.crawl.files.board import PIT, Ground
from rulekeeper.games.crawl.files.catalog import Catalog, as_monster
from rulekeeper.games.crawl.files.forms import FigureForm, GroundForm, SectionForm
from rulekeeper.games.crawl.model.figures import HEROES, MONSTERS, Figure
from rulekeeper.games.crawl.model.secrets import HiddenTrap, Hoard, Lever, Room, Secrets
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.party.creation import as_new
from rulekeeper.geometry.squares import Square

_CAPTIVE = {"emblem": "hood", "ws": 4, "strength": 4, "weapon": "none"}


def new_figure(catalog: Catalog, blank: World, form: FigureForm, place: Place) -> Figure:
    figure = catalog.figure(form, place, HEROES)
    is_new = figure.hero and form.profile and "strength" not in form.model_fields_set
    return as_new(blank, figure) if is_new else figure


class WrittenLevel:
    """Its squares are the file's. `place` is where its keys stand: nowhere, for the first level."""

    def __init__(
        self, form: GroundForm, catalog: Catalog, blank: World, place: Place, id: str, name: str
    ) -> None:
        self.form, self.catalog, self._blank = form, catalog, blank
        self.place, self.id, self.name = place, id, name
        before = len(catalog.mistakes)
        self.ground = Ground(form, catalog)
        self.figures = list(self._figures())
        self.secrets = stocked(blank.rules, self._plan(), self.figures, form.start)
        catalog.mistakes[before:] = [m.at(*place, *m.place) for m in catalog.mistakes[before:]]

    @property
    def known(self) -> list[int]:
        """The sections that are laid from the start."""
        return [index for index, entry in enumerate(self.ground.forms) if entry and entry[1].known]

    def monsters(self) -> Iterator[tuple[Figure, Square]]:
        """Each with a square on which, or near which, it is met."""
        yield from ((figure, figure.at) for figure in self.figures if not figure.in_party)
        for section, room in zip(self.secrets.plan.sections, self.secrets.rooms, strict=True):
            yield from ((monster, section.middle) for monster in room.monsters)

    def _figures(self) -> Iterator[Figure]:
        taken: dict[Square, str] = {}
        names: set[str] = set()
        for index, form in enumerate(self.form.figures):
            place: Place = ("figures", index)
            figure = new_figure(self.catalog, self._blank, form, place)
            if figure.id in names:
                self.catalog.add((*place, "id"), f"another figure is called {quoted(figure.id)}")
            names.update(filter(None, [figure.id]))
            if form.at is None:
                self.catalog.add((*place, "at"), "this key is missing")
            elif figure.wounds + figure.hero > 0:
                self._check_squares(figure, taken, (*place, "at"))
            yield figure
        for index, form in enumerate(self.form.figures):
            for key in ("defending", "follows") if not getattr(self.form, "party", None) else ():
                if (name := getattr(form, key)) and name not in names:
                    self.catalog.add(("figures", index, key), unknown("figure", name, names))

    def _check_squares(self, figure: Figure, taken: dict[Square, str], place: Place) -> None:
        for square in figure.squares:
            if square in taken:
                self.catalog.add(place, f"{taken[square]} is on {square[0]}, {square[1]} already")
                return
            if not self.ground.check_floor(square, place, PIT):
                return
            taken[square] = figure.name

    def _plan(self) -> Secrets:
        rooms = tuple(self._room(*entry) if entry else Room() for entry in self.ground.forms)
        traps = tuple(
            HiddenTrap(trap.at, self._trap(trap.kind, ("traps", index, "kind")))
            for index, trap in enumerate(self.form.traps)
            if self.ground.check_floor(trap.at, ("traps", index, "at"))
        )
        hoards = {hoard.at: hoard for hoard in self._hoards()}
        return Secrets(
            plan=self.ground.board,
            rooms=rooms,
            traps=traps,
            hoards=tuple(hoards[at] for at in sorted(hoards)),
            notes=self.form.notes,
            levers=tuple(self._levers()),
            captives=tuple(self._captives()),
        )

    def _room(self, index: int, form: SectionForm) -> Room:
        catalog, place = self.catalog, ("sections", index)
        catalog.known((*place, "hazard"), "hazard", form.hazard or None, catalog.hazards)
        monsters = tuple(
            as_monster(catalog.figure(monster, (*place, "monsters", number), MONSTERS))
            for number, monster in enumerate(form.monsters)
        )
        off_guard = not form.lurking
        return Room(form.id or "", form.notes, monsters, (), form.early, off_guard, form.read_out)

    def _trap(self, name: str | None, place: Place) -> str:
        return self.catalog.known(place, "trap", name or None, self.catalog.traps)

    def _hoards(self) -> Iterator[Hoard]:
        for index, chest in enumerate(self.form.chests):
            self.ground.check_floor(chest.at, ("chests", index, "at"))
            items = self.catalog.item_names(chest.items, ("chests", index, "items"))
            rolled = chest.gold is None and not items
            trap = self._trap(chest.trap, ("chests", index, "trap"))
            yield Hoard(chest.at, chest.gold or 0, items, trap, rolled, chest.id or "")

    def _levers(self) -> Iterator[Lever]:
        for index, lever in enumerate(levers := self.form.levers):
            place: Place = ("levers", index, "at")
            if any(other.at == lever.at for other in levers[:index]):
                self.catalog.add(place, "another lever is there already")
            elif self.ground.check_floor(lever.at, place):
                yield Lever(lever.at, id=lever.id or f"{self.id}-lever-{index + 1}")

    def _captives(self) -> Iterator[Figure]:
        for index, form in enumerate(captives := self.form.captives):
            place: Place = ("captives", index)
            usual = {} if form.profile else _CAPTIVE | {"name": titled(form.id or "The captive")}
            form = FigureForm.model_validate(usual | written(form))
            figure = self.catalog.figure(form, place, HEROES)
            if form.at is None:
                self.catalog.add((*place, "at"), "this key is missing")
            elif any(other.at == form.at for other in captives[:index]):
                self.catalog.add((*place, "at"), "another captive is there already")
            elif self.ground.check_floor(form.at, (*place, "at")):
                traits = tuple(dict.fromkeys((*figure.traits, "henchman", "captive")))
                figure = replace(figure, id=form.id or "captive", side=HEROES, traits=traits)
                yield replace(figure, hero=False, fate=0, max_fate=0)
