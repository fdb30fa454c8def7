"""From a scenario or a position to a world."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.engine.referee import Result, begin
from rulekeeper.engine.rules import Rules
from rulekeeper.games.crawl.dungeon.explore import Opening
from rulekeeper.games.crawl.dungeon.in_sight import in_sight
from rulekeeper.games.crawl.dungeon.reveal import lay, lay_part
from rulekeeper.games.crawl.files.left import as_it_was_left
from rulekeeper.games.crawl.files.no_plot import without_plot
from rulekeeper.games.crawl.files.origin import from_the_start
from rulekeeper.games.crawl.files.scenario import READY_PARTY, Party, WrittenScenario, posted
from rulekeeper.games.crawl.files.town import in_town
from rulekeeper.games.crawl.model.figures import HEROES, Figure
from rulekeeper.games.crawl.model.levels import on_every_level, on_level, stowed
from rulekeeper.games.crawl.model.secrets import (
    Secrets,
)
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.fall import trodden
from rulekeeper.games.crawl.party.creation import Recruit, as_new, enlist, with_room_for
from rulekeeper.games.crawl.party.outfitting import Stock
from rulekeeper.games.crawl.turns.deployment import named
from rulekeeper.games.crawl.turns.sequence import Proceed, SetOut
from rulekeeper.geometry.squares import Square


def _on_board(world: World, figure: Figure, keep_id: bool = False) -> World:
    if figure.in_party and not figure.id and not world.find(figure.profile):
        figure = replace(figure, id=figure.profile)
    figure = figure if keep_id and figure.id else named(world, figure)
    order = (*world.order, figure.id) if figure.hero else world.order
    if figure.wounds + figure.hero <= 0:
        return replace(world, fallen=(*world.fallen, figure), order=order)
    home = -1 if figure.in_party else world.section_of(figure)
    world = replace(world, figures=(*world.figures, replace(figure, home=home)), order=order)
    return trodden(world, [figure.at]) if figure.hero else world


def position(document: Document, rules: Rules) -> World:
    """A combat turn with everything laid, and every figure in the fight."""
    return position_of(WrittenScenario(without_plot(document), rules))


def position_of(scenario: WrittenScenario) -> World:
    world = replace(scenario.world(), combat=True, turn=1, counters=0)
    found = tuple(replace(door, secret=False) for door in world.secrets.plan.doors)
    plan, count = replace(world.secrets.plan, doors=found), len(world.secrets.rooms)
    world = replace(
        world,
        board=plan,
        secrets=Secrets(),
        levers=world.secrets.levers,
        captives=world.secrets.captives,
    )
    world = world.with_explored(trodden=(0,) * count)
    for figure in scenario.figures:
        world = _on_board(world, figure, keep_id=True)
    if scenario.party and scenario.party.members:
        start = scenario.start_squares([])
        for member in scenario.party.members:
            world = enlist(world, member, start) or world
    return replace(world, leader=next(iter(world.order), ""))


def opening(document: Document, rules: Rules) -> Result[World]:
    scenario = WrittenScenario(document, rules)
    figures, party = scenario.figures, scenario.party
    if party is None and not any(figure.hero for figure in figures):
        party = Party(
            [as_new(scenario.blank, scenario.catalog.profiles[name]) for name in READY_PARTY]
        )
    start = scenario.start_squares([f for f in figures if f.hero]) if party else ()
    figures = [figure for figure in figures if not (party and figure.hero)]
    world = _first_sections(
        scenario, [*start, *(s for f in figures if f.in_party for s in f.squares)], figures
    )
    recruits = tuple(f"hero-{n + 1}" for n in range(party.recruits if party else 0))
    for member in party.members if party else ():
        world = _room_for_one_more(world, member, start)
    spare = world
    for _ in recruits:
        spare = _room_for_one_more(spare, Figure("", "A new hero", HEROES), start)
    world = on_level(world, replace(stowed(spare), figures=world.figures))
    world = replace(world, order=world.order + recruits)
    world, stock = from_the_start(world), _stock(scenario) if recruits else Stock()
    start = tuple(map(world.secrets.on_table, start))
    steps = [Recruit(name, start, stock) for name in recruits]
    world, town = in_town(scenario.form, scenario.catalog, world, start, lambda: _stock(scenario))
    return begin(world, *steps, *town, SetOut(), Opening(again=bool(scenario.form.left)), Proceed())


def _first_sections(
    scenario: WrittenScenario, squares: list[Square], figures: list[Figure]
) -> World:
    """Lays where the party starts and what it knows. Monsters elsewhere go behind the screen."""
    world, plan = scenario.world(), scenario.secrets.plan
    if scenario.form.left and scenario.levels:
        world = as_it_was_left(world, scenario.form.left, scenario.catalog)
        figures = [figure for figure in figures if figure.in_party]
        scenario.catalog.finish()
    known = {level.name: level.known for level in scenario.levels}
    for square in squares:
        if square in plan.section_at and square not in world.board.section_at:
            world = lay_part(world, plan.section_at[square], in_sight(world, square, squares))
    world = on_every_level(world, lambda level: lay(level, *known.get(level.level, ())))
    for figure in sorted(figures, key=lambda figure: not figure.in_party):
        home = plan.section_at.get(figure.at)
        if (
            home is None
            or not figure.standing
            or all(s in world.board.section_at for s in figure.squares)
        ):
            world = _on_board(world, figure)
        else:
            world = replace(world, secrets=posted(world, world.secrets, figure))
    met = {*world.explored.met, *(foe.home for foe in world.foes())}
    return world.with_explored(met=tuple(sorted(met)))


def _room_for_one_more(world: World, member: Figure, start: tuple[Square, ...]) -> World:
    if (joined := with_room_for(world, member, start)) is None:
        raise BadInputError(Mistake(("start",), f"there is no room to start for {member.name}"))
    return joined


def _stock(scenario: WrittenScenario) -> Stock:
    items = scenario.catalog.items.values()
    withheld = ("claws", "fangs", "club", "mithril")
    gear = [
        i
        for i in items
        if not i.magic and i.kind not in ("potion", "charm", "gear") and i.id not in withheld
    ]
    ready = [figure for figure in scenario.catalog.profiles.values() if figure.hero]
    return Stock(tuple(gear), tuple(ready), (scenario.catalog.items["healing-potion"],))
