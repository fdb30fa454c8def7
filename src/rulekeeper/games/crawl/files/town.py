"""From a scenario's `town` to the steps with which its game begins."""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import unknown
from rulekeeper.engine.own import OwnRule
from rulekeeper.files.catalogs import merged, written
from rulekeeper.files.forms import read_form
from rulekeeper.games.crawl.abilities.spells import castable
from rulekeeper.games.crawl.files.catalog import Catalog, bundled
from rulekeeper.games.crawl.files.forms import MOST_PARTY, ScenarioForm
from rulekeeper.games.crawl.files.town_forms import ReturningForm, TownForm
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.world import Steps, World
from rulekeeper.games.crawl.party.outfitting import Stock
from rulekeeper.games.crawl.town.market import Hireling, Listing, Market, heroes_in_town
from rulekeeper.games.crawl.town.services import party_size, with_henchman
from rulekeeper.games.crawl.town.visit import Arrive, EarnFate
from rulekeeper.geometry.squares import Square
from rulekeeper.own_rules.book import book_of

_NUMBERS = (
    *("training", "fate", "component", "raising", "magic_item", "resale_percent"),
    *("most_spells", "most_gold", "most_weapons"),
)


@cache
def _usual() -> TownForm:
    path = Path(__file__).parents[1] / "content" / "town.toml"
    return read_form(TownForm, tomllib.loads(path.read_text(encoding="utf-8")))


def in_town(
    form: ScenarioForm,
    catalog: Catalog,
    world: World,
    start: tuple[Square, ...],
    stock: Callable[[], Stock],
) -> tuple[World, Steps]:
    """The opening world as the party comes back to it, and what happens before it sets out."""
    _check(form.town, catalog, world)
    usual, back = _usual(), form.returning
    own = {name: item.price for name, item in form.items.items() if item.price is not None}
    tables = {
        "prices": usual.prices | own | form.town.prices,
        "henchmen": merged(usual.henchmen, form.town.henchmen),
    }
    town = usual.model_copy(update=written(form.town) | tables)
    start = start or tuple(figure.at for figure in world.figures if figure.hero)
    world = _with_own_armor(_as_returned(world, back) if back else world, catalog)
    steps: Steps = (EarnFate(town.quest_fate),) if back and back.won and town.quest_fate else ()
    if town.open or (back and town.open is None):
        market = _market(town, catalog, world, start, stock(), back)
        steps += (Arrive(market, tuple(back.owed if back else ())),)
    return world, steps


def _check(town: TownForm, catalog: Catalog, world: World) -> None:
    """A saved party has been read by now, so the scenario's own words are all that can be wrong."""
    rules = book_of(world.rules).rules.values()
    names = [*catalog.items, *castable(rules), *(r.id for r in rules if r.kind == "status")]
    for name in town.prices:
        if name not in names:
            catalog.add(("town", "prices", name), unknown("item, spell or ailment", name, names))
    henchmen = [name for name, figure in catalog.profiles.items() if "henchman" in figure.traits]
    places = {name: ("henchmen", name) for name in town.henchmen}
    for name, place in (*places.items(), (town.fate_henchman, ("fate_henchman",))):
        if name and name not in henchmen:
            catalog.add(("town", *place), unknown("henchman", name, henchmen))
    catalog.finish()


def _as_returned(world: World, back: ReturningForm) -> World:
    party = [replace(f, profile=back.profiles.get(f.id, f.profile)) for f in world.figures]
    dead = [replace(f, wounds=-1) for f in party if f.hero and f.id in back.dead]
    living = [f for f in party if not (f.hero and f.id in back.dead)]
    return replace(world, figures=tuple(living), fallen=(*world.fallen, *dead))


def _with_own_armor(world: World, catalog: Catalog) -> World:
    """A figure only names its armor, so the library keeps a scenario's own for the next one."""
    library, ours = world.secrets.library, bundled().items
    own = [
        item
        for name, item in catalog.items.items()
        if item.kind == "armor" and item != ours.get(name) and name not in library.item
    ]
    more = replace(library, items=(*library.items, *own))
    return world.with_secrets(library=more) if own else world


def _most_party(world: World, start: tuple[Square, ...]) -> int:
    """It is found now, since the heroes cannot see how much room lies beyond the start."""
    while party_size(world) < MOST_PARTY and (
        larger := with_henchman(world, Figure("", "", HEROES), start)
    ):
        world = larger
    return party_size(world)


def _market(
    town: TownForm,
    catalog: Catalog,
    world: World,
    start: tuple[Square, ...],
    stock: Stock,
    back: ReturningForm | None,
) -> Market:
    prices, worn = town.prices, {f.armor for f in (*world.figures, *world.fallen) if f.in_party}
    rules = [rule for rule in book_of(world.rules).rules.values() if not rule.secret]
    spells = castable(rules)

    def listed(key: str, rules: list[OwnRule]) -> Iterator[Listing]:
        for rule in rules:
            if price := prices.get(rule.id, rule.on_card(key, 0)):
                text = world.rules.described(rule).text
                yield Listing(rule.id, rule.title, text, price)

    hirelings = [
        Hireling(catalog.profiles[name], wages.hire, wages.upkeep)
        for name, wages in town.henchmen.items()
        if name in catalog.profiles
    ]
    cheap = [item for item in stock.gear if prices.get(item.id, 0) <= town.free_gear]
    gear = [item for item in cheap if item.id in prices or item.id == "unarmed"]
    met = {*(hero.name for hero in heroes_in_town(world)), *(back.buried if back else ())}
    ready = [hero for hero in stock.ready if hero.name not in met]
    return Market(
        name=town.name,
        text=town.text,
        items=tuple(i for name, i in catalog.items.items() if prices.get(name) or name in worn),
        prices=tuple(pair for pair in prices.items() if pair[0] in catalog.items),
        spells=tuple(listed("price", [rule for rule in rules if rule.id in spells])),
        cures=tuple(listed("cure", [rule for rule in rules if rule.kind == "status"])),
        hirelings=tuple(hirelings),
        fate_henchman=catalog.profiles.get(town.fate_henchman),
        stock=replace(stock, gear=tuple(gear), ready=tuple(ready)),
        start=start,
        most_party=_most_party(world, start),
        **{key: getattr(town, key) for key in _NUMBERS},
    )
