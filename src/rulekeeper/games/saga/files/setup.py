"""From a file's keys to the world that they describe."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import Place, quoted
from rulekeeper.engine.rules import Rules
from rulekeeper.files.catalogs import Checks
from rulekeeper.files.forms import read_form
from rulekeeper.games.saga.abilities.grants import refitted
from rulekeeper.games.saga.files.board import read_board, read_borders
from rulekeeper.games.saga.files.catalog import Catalog
from rulekeeper.games.saga.files.figures import check_standing, read_figures
from rulekeeper.games.saga.files.forms import LONGEST_RIVER, SagaForm
from rulekeeper.games.saga.files.needs import brought, read_stock, with_needs
from rulekeeper.games.saga.files.party_size import for_the_party
from rulekeeper.games.saga.files.plot import PlotReader
from rulekeeper.games.saga.model.board import Board
from rulekeeper.games.saga.model.figures import OVERLORD, Figure
from rulekeeper.games.saga.model.world import Chest, Hidden, Loose, World
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.memo import memo


def read_world(document: Document, rules: Rules, *, to_play: bool = False) -> World:
    """A position that is only asked about may hold what a game could not start from."""
    form = read_form(SagaForm, document)
    board, checks = _shared(read_board(form)), Checks()
    catalog = Catalog(checks, form, rules.own)
    figures = read_figures(checks, catalog, board, form.figures)
    chests = tuple(_chests(checks, catalog, board, form))
    checks.unique("chests", (chest.id for chest in chests))
    borders = read_borders(checks, board, form)
    for index, border in enumerate(borders):
        if any(chest.id == border.id for chest in chests):
            checks.add(("borders", index, "id"), f"a chest has the id {quoted(border.id)} too")
    reader = PlotReader(checks, catalog, board, figures, chests)
    river, plot = reader.river(form, brought(form, rules)), reader.plot(form)
    world = World(
        rules=rules,
        board=board,
        plot=plot,
        figures=figures,
        river=river,
        chests=chests,
        loose=tuple(_loose(checks, catalog, board, form)),
        held=(0,) * len(plot.goals),
        borders=borders,
        hidden=tuple(_hidden(checks, catalog, board, form, figures)),
        deck=catalog.items_named(("deck",), form.deck),
        stock=read_stock(catalog, form, rules),
    )
    world = replace(world, rules=_shared(with_needs(world, catalog)))
    check_standing(checks, world)
    if to_play:
        _check_playable(checks, world)
    world = for_the_party(checks, world, form)
    checks.finish()
    world = refitted(replace(world, plot=_shared(reader.worded(world.plot, form))))
    return _shortened(world, form.river_length) if len(world.river) <= LONGEST_RIVER else world


@memo(64)
def _shared(part: Any) -> Any:
    """Equal boards, plots and rules become one object, so that the caches find them by identity."""
    return part


def _shortened(world: World, length: int) -> World:
    """With the River's last tiles left in the box. Casters, and the heroes' quarry, stay."""
    units = [figure for figure in world.figures if figure.tile]
    quarry = {
        name for goal in world.plot.goals if len(goal.kill) < len(units) for name in goal.kill
    }
    needed = {unit.tile for unit in units if unit.spells or unit.id in quarry}
    kept = sorted(world.river, key=lambda tile: tile not in needed)[: max(length, len(needed))]
    gone = (replace(unit, zone="") for unit in units if unit.tile not in kept)
    return replace(world.with_figures(*gone), river=tuple(t for t in world.river if t in kept))


def _zone_of(checks: Checks, board: Board, place: Place, at: Point) -> str:
    if not (zone := board.zone_at(at)):
        checks.add((*place, "at"), "this lies in no zone")
    return zone


def _chests(checks: Checks, catalog: Catalog, board: Board, form: SagaForm) -> Iterator[Chest]:
    for index, chest in enumerate(form.chests):
        place = ("chests", index)
        zone = _zone_of(checks, board, place, chest.at)
        items = catalog.items_named((*place, "items"), chest.items)
        number = f" {index + 1}" if len(form.chests) > 1 else ""
        name, title = chest.id or f"chest-{index + 1}", chest.name or f"Chest{number}"
        usual = int(bool(form.deck) and not items and chest.lock)
        draws = usual if chest.draws is None else chest.draws
        if draws and not form.deck:
            checks.add((*place, "draws"), "the scenario has no `deck` to draw from")
        made = Chest(name, title, chest.at, zone, chest.difficulty, items, look=chest.look)
        yield replace(made, draws=draws, lockless=not chest.lock)


def _hidden(
    checks: Checks, catalog: Catalog, board: Board, form: SagaForm, figures: Sequence[Figure]
) -> Iterator[Hidden]:
    for index, hidden in enumerate(form.hidden):
        place = ("hidden", index)
        zones = checks.all_known((*place, "zones"), "zone", hidden.zones, board.index)
        if not hidden.zones:
            checks.add(place, "list the `zones` that it may be hidden in")
        for hero in (figure for figure in figures if figure.is_hero and figure.zone in zones):
            checks.add((*place, "zones"), f"nothing can be hidden where {hero.name} starts")
        if item := checks.known((*place, "item"), "item", hidden.item, catalog.items):
            yield Hidden(catalog.items[item], tuple(dict.fromkeys(zones)))


def _loose(checks: Checks, catalog: Catalog, board: Board, form: SagaForm) -> Iterator[Loose]:
    for index, loose in enumerate(form.loose):
        zone = _zone_of(checks, board, ("loose", index), loose.at)
        if item := checks.known(("loose", index, "item"), "item", loose.item, catalog.items):
            yield Loose(catalog.items[item], loose.at, zone)


def _check_playable(checks: Checks, world: World) -> None:
    if len(world.river) > LONGEST_RIVER:
        text = f"the River holds up to {LONGEST_RIVER} tiles, and these make {len(world.river)}"
        checks.add(("figures",), f"{text}; give alike units the same `tile`")
    for index, hero in enumerate(world.figures):
        if hero.is_hero and (hero.id == OVERLORD or "," in hero.id):
            checks.add(("figures", index, "id"), f"a hero's id cannot be {quoted(hero.id)}")
        if hero.is_hero and hero.load > hero.profile.max_load:
            text = f"{quoted(hero.id)} carries {hero.load}, and max_load is {hero.profile.max_load}"
            checks.add(("figures", index), text)
