"""A figure's turn at the table: its tools, its buttons and its marks on the floor."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.data import replace, tag_of
from rulekeeper.engine.steps import Action
from rulekeeper.engine.words import several, titled
from rulekeeper.games.crawl.abilities.casting import Cast
from rulekeeper.games.crawl.abilities.item_actions import Give, ItemDeed, PutAway, UseItem
from rulekeeper.games.crawl.abilities.spells import spell_of
from rulekeeper.games.crawl.abilities.vocabulary import UseAbility
from rulekeeper.games.crawl.combat.berserk import GoBerserk
from rulekeeper.games.crawl.combat.melee import Attack
from rulekeeper.games.crawl.combat.odds import run_odds
from rulekeeper.games.crawl.combat.ranged import Shoot, is_thrown
from rulekeeper.games.crawl.dungeon.levers import AtHand
from rulekeeper.games.crawl.dungeon.reveal import walled_sides
from rulekeeper.games.crawl.dungeon.search import SearchWall, open_ways
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.doors import SIDES, CloseDoor, OpenDoor
from rulekeeper.games.crawl.movement.leap import ClimbOut, Leap
from rulekeeper.games.crawl.movement.march import march_orders
from rulekeeper.games.crawl.movement.move import moves
from rulekeeper.games.crawl.movement.near_stairs import gathering
from rulekeeper.games.crawl.movement.run import Run
from rulekeeper.games.crawl.movement.stairs import TakeStairs
from rulekeeper.games.crawl.movement.walk import hazards
from rulekeeper.games.crawl.scene import own_rules, shading, spells
from rulekeeper.games.crawl.scene.selection import Command, all_pass, command_of
from rulekeeper.games.crawl.space.occupancy import compass
from rulekeeper.games.crawl.space.routes import walking_distances
from rulekeeper.games.crawl.turns.actions import Deed
from rulekeeper.games.crawl.turns.menu import EndPhase, EndTurn, Turn, leaps, other_deeds
from rulekeeper.games.crawl.turns.victory import SendOut
from rulekeeper.geometry.squares import Edge, Square, toward, union
from rulekeeper.memo import memo
from rulekeeper.scene.parts import Choice, Field, Tool
from rulekeeper.scene.svg import Svg, join
from rulekeeper.scene.tokens import BAD, GOOD, WARN

PARTY, LEAP, THROW, SEARCH, SPELL = "party", "leap", "throw", "search", "spell:"
_MOST_WAYS = 3
_BERSERK = "An extra attack, but easier to hit, and must close in"


@memo(256)
def _deeds_of(command: Command) -> tuple[Deed, ...]:
    """All that the figure may do, but for moves and ending its turn."""
    return (*other_deeds(command.world, command.figure), *leaps(command.world, command.figure))


def _tool_for(world: World, figure: Figure, deed: Deed) -> Tool | None:
    """The tool that aims a deed, if it needs one. A house rule's has its class's name."""
    if isinstance(deed, Cast):
        rule = world.rules.described(spell_of(world, deed.spell).rule)
        return Tool(SPELL + deed.spell, rule.title, rule.text)
    if isinstance(deed, UseAbility):
        return own_rules.tool_for(world, deed)
    if isinstance(deed, Leap):
        return Tool(LEAP, "Leap", "Pick a square to land on. It takes the move, and a Speed test.")
    if isinstance(deed, SearchWall):
        return Tool(SEARCH, "Search a wall", "Which wall? The search takes the turn.")
    if isinstance(deed, Shoot) and (weapon := deed.weapon(figure)) and is_thrown(weapon):
        return Tool(THROW + deed.slot, f"Throw the {weapon.name}", "Pick an enemy.")
    if hasattr(deed, "target") and not isinstance(deed, Attack | Shoot | ItemDeed):
        name = titled(tag_of(type(deed)).rpartition(".")[2])
        return Tool(tag_of(type(deed)), name, f"{name}: pick a figure.")
    return None


@memo(256)
def _by_tool(command: Command) -> dict[Tool | None, list[Deed]]:
    found: dict[Tool | None, list[Deed]] = {}
    for deed in _deeds_of(command):
        found.setdefault(_tool_for(command.world, command.figure, deed), []).append(deed)
    return found


def deeds_with(command: Command, tool: str) -> list[Deed]:
    """The deeds that a tool aims; with no tool, those that need none."""
    groups = _by_tool(command).items()
    return next((deeds for held, deeds in groups if (held.id if held else "") == tool), [])


def tools(command: Command) -> list[Tool]:
    found = [Tool("", "Move and fight" if command.world.combat else "Move")]
    if not command.world.combat:
        found.append(Tool(PARTY, "Walk the party", "Pick a square, and everyone walks there."))
    return [*found, *filter(None, _by_tool(command))]


def held_tool(command: Command, name: str) -> Tool:
    offered = tools(command)
    return next((tool for tool in offered if tool.id == name), offered[0])


def prompt(command: Command, tool: Tool) -> str:
    if tool.id:
        return f"{command.figure.name}: {tool.detail}"
    return " ".join([Turn().prompt(command.world), *command.warnings()])


def _typed_fields(action: Action[World]) -> list[Field]:
    """A field for any words that an offer leaves to the player, as the look of a Light."""
    look = getattr(action, "look", None)
    return [] if look is None else [Field("look", "How does it look?", "text", look)]


def _button(command: Command, deed: Deed) -> Choice:
    if isinstance(deed, UseAbility) and not deed.target:
        return own_rules.with_card(command, deed)
    choice = command.choice(deed)
    if isinstance(deed, Run):
        lengths = run_odds(command.world, command.figure)
        return replace(choice, detail=f"Up to {max(lengths)} more; {lengths.get(0, 0):.0%} stumble")
    if isinstance(deed, GoBerserk):
        return replace(choice, detail=_BERSERK, tone="warn")
    if isinstance(deed, Cast | OpenDoor | AtHand | TakeStairs | SendOut):
        return replace(choice, tone="magic" if isinstance(deed, Cast) else "good")
    return choice if command.figure.light_look else replace(choice, fields=_typed_fields(deed))


def _is_rare(command: Command, deed: Deed) -> bool:
    if isinstance(deed, UseItem):
        return not deed.thing(command.world).heals
    return deed.is_rare or isinstance(deed, ItemDeed | PutAway | CloseDoor)


def sheet_choices(command: Command) -> list[Choice]:
    rare = [deed for deed in deeds_with(command, "") if _is_rare(command, deed)]
    gifts = [deed for deed in rare if isinstance(deed, Give)]
    buttons = [_button(command, deed) for deed in rare if deed not in gifts]
    return [*buttons, _giving(command, gifts)] if gifts else buttons


def _giving(command: Command, gifts: Sequence[Give]) -> Choice:
    world, first = command.world, gifts[0]
    things = {str(gift.item): gift.thing(world).name for gift in gifts}
    takers = {gift.target: world.figure(gift.target).name for gift in gifts}
    fields = [
        Field("item", "What", "select", str(first.item), list(things.items())),
        Field("target", "To whom", "select", first.target, list(takers.items())),
    ]
    return replace(command.choice(first, "Hand something over"), fields=fields)


def choices(command: Command, world: World, tool: Tool) -> list[Choice]:
    """The prompt's buttons. `world` is the table as it is, with whoever is really up."""
    deeds = [
        deed
        for deed in deeds_with(command, tool.id)
        if not isinstance(deed, Attack | Shoot | Leap | ClimbOut) and not _is_rare(command, deed)
        if not (isinstance(deed, Cast) and deed.at)
    ]
    buttons = [_button(command, deed) for deed in deeds]
    if tool.id:
        return buttons
    ways_on = () if world.combat else _ways_on(command, world)
    return [*ways_on, *buttons, *_endings(command, world)]


@memo(256)
def _ways_on(command: Command, world: World) -> tuple[Choice, ...]:
    """A button for each of the nearest ways into the unknown, and for a goal in sight."""
    board, grid = world.board, world.board.grid
    layers = walking_distances(world, command.figure, grid.bit(command.figure.at))
    ways = open_ways(world)
    thresholds = grid.mask(way[0] for way in ways)
    found: dict[str, Choice] = {}
    for away, layer in enumerate(layers):
        for way in (w for w in ways if layer & thresholds & grid.bit(w[0])):
            if len(found) < _MOST_WAYS and (choice := _way_on(command, world, way, away)):
                found.setdefault(choice.label, choice)
    for index, section in enumerate(board.sections):
        unvisited = (section.quest or section.sought) and not world.entered(index)
        if unvisited and (orders := march_orders(world, command.roles, section.middle)):
            found[section.title] = Choice(f"Party to {section.title}", orders, tone="good")
    for label, square in _landmarks(world):
        if label not in found and (orders := march_orders(world, command.roles, square)):
            found[label] = Choice(f"Party to {label}", orders, tone="good")
    return (*found.values(), *_taking_stairs(command, world))


def _landmarks(world: World) -> Iterator[tuple[str, Square]]:
    """What a plot leads the party to, unless it is there already."""
    things = [(captive.name, captive.at) for captive in world.captives]
    things += (("the lever", lever.at) for lever in world.levers if not lever.pulled)
    heroes = world.board.grid.mask(hero.at for hero in world.heroes())
    at_hand = heroes | world.board.grid.around(heroes, compass(world).directions)
    yield from (thing for thing in things if not at_hand & world.board.grid.bit(thing[1]))
    for stairs in world.board.stairs:
        if not (stairs.to or world.quest.only_leaving):
            continue
        party = gathering(world, stairs.at)
        if party.far or not any(f.at in world.board.stair_squares for f in party.near):
            yield f"the stairs {stairs.kind}" if stairs.to else "the way out", stairs.at


def _taking_stairs(command: Command, world: World) -> Iterator[Choice]:
    """Whoever stands on the stairs can take the party along, if he has yet to act."""
    for figure in world.figures if world.level else ():
        if figure.at in world.board.stair_squares and figure.id != command.figure.id:
            other, deed = command_of(world, command.roles, figure.id), TakeStairs(figure.id)
            if other and not other.refusals(deed):
                yield replace(other.choice(deed), detail=f"{figure.name} is there", tone="good")
                return


def _way_on(command: Command, world: World, way: Edge, away: int) -> Choice | None:
    """The party walks there or, if one of them is at the door already, he opens it."""
    kind = "way" if way in world.board.openings else "door"
    name, doorman = f"the {SIDES[toward(*way)]} {kind}", world.figure_at(way[0])
    if doorman is None:
        orders = march_orders(world, command.roles, way[0])
        detail = several(away, "square")
        return Choice(f"Party to {name}", orders, detail, tone="good") if orders else None
    opener, deed = command_of(world, command.roles, doorman.id), OpenDoor(doorman.id, way[1])
    if opener is None or doorman.id == command.figure.id or opener.refusals(deed):
        return None
    return replace(opener.choice(deed), detail=f"{doorman.name} is there", tone="good")


def _endings(command: Command, world: World) -> Iterator[Choice]:
    figure = command.figure
    if command.refusals(EndTurn(figure.id)):
        return
    yield replace(command.choice(EndTurn(figure.id), "End turn"), key="e")
    if command.world.queue and not command.refusals(EndPhase(figure.id)):
        yield command.choice(EndPhase(figure.id))
    elif not world.combat and len(passes := all_pass(world, command.roles)) > 1:
        yield Choice("Everyone waits", passes)


@memo(256)
def marks(command: Command, tool: str) -> Svg:
    """Where the figure can go, and what it can aim at."""
    world, deeds = command.world, deeds_with(command, tool)
    if tool.startswith(SPELL):
        return spells.spell_marks(world, [deed for deed in deeds if isinstance(deed, Cast)])
    squares = [deed.to for deed in deeds if isinstance(deed, Leap | ClimbOut)]
    if walls := [deed.wall for deed in deeds if isinstance(deed, SearchWall)]:
        ways = walled_sides(world.board, world.section_of(command.figure))
        squares = [way[1] for way in ways if SIDES[toward(*way)] in walls]
    aimed = [getattr(deed, "target", "") for deed in deeds if not isinstance(deed, ItemDeed)]
    figures = filter(None, map(world.find, dict.fromkeys(aimed)))
    art = [shading.brackets(f, GOOD if f.side == command.figure.side else BAD) for f in figures]
    return join([*([] if tool else _reach(command)), shading.tiles(squares, "pick"), *art])


def _reach(command: Command) -> list[Svg]:
    routes = moves(command.world, command.figure)
    grid, ends = routes.grid, routes.ends
    covered = ends
    for corner in ((1, 0), (0, 1)) if command.figure.large else ():
        covered |= grid.shift(covered, corner)
    risky = union(hazard.squares for hazard in hazards(command.world, command.figure))
    return [
        shading.tiles(grid.squares(covered), "reach"),
        shading.crosses(grid.squares(ends & routes.stops), BAD),
        shading.crosses(grid.squares(ends & risky), WARN),
    ]
