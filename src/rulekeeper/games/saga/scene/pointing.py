"""What the pointer means, by what is under it and what is asked."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.words import capital, several
from rulekeeper.games.saga.abilities.item_actions import (
    SPACE,
    Hand,
    Open,
    PickUp,
    manipulation_modifiers,
)
from rulekeeper.games.saga.model.board import Border
from rulekeeper.games.saga.model.dice import pooled, worded
from rulekeeper.games.saga.model.figures import AGGRESSIVE, CAUTIOUS, OVERLORD, Figure
from rulekeeper.games.saga.model.world import Chest, Loose, World
from rulekeeper.games.saga.movement.route_options import nearest_standing
from rulekeeper.games.saga.rulebook import MANIPULATION
from rulekeeper.games.saga.scene import marks
from rulekeeper.games.saga.scene.attacks import HANDING, attack_preview
from rulekeeper.games.saga.scene.charts import chance_chart
from rulekeeper.games.saga.scene.drawing.borders import BORDER, border_line
from rulekeeper.games.saga.scene.moves import move_preview, place_name
from rulekeeper.games.saga.scene.pieces import CHEST, heaps
from rulekeeper.games.saga.scene.powers import (
    THROWING,
    aimed,
    power_preview,
    text_of,
    throw_preview,
)
from rulekeeper.games.saga.scene.prompts import stance_choice
from rulekeeper.games.saga.scene.river import TILE, tile_preview
from rulekeeper.games.saga.scene.rolls import DIE, die_preview
from rulekeeper.games.saga.scene.selection import Outlook
from rulekeeper.games.saga.scene.words import abilities, conditions, item_line, stats_line, vitals
from rulekeeper.games.saga.turns.actions import Deed
from rulekeeper.games.saga.turns.allies import Rally
from rulekeeper.games.saga.turns.event_tile import Reinforce, Reinforcing
from rulekeeper.games.saga.turns.gems import commanders, most_gems
from rulekeeper.games.saga.turns.heroes_turn import ChoosingStances, Stance
from rulekeeper.games.saga.turns.overlord_turn import ChoosingTile
from rulekeeper.scene.parts import Choice, Preview, Sum, Tool
from rulekeeper.scene.presenter import Pointer, decision_preview
from rulekeeper.scene.svg import Point
from rulekeeper.scene.tokens import BAD, ROUTE

_MOST_COMPARED = 6


def preview(outlook: Outlook, pointer: Pointer) -> Preview | None:
    world, actor, piece = outlook.world, outlook.actor, pointer.figure
    target = figure if (figure := world.find(piece)) and figure.alive else None
    if target is None and (thing := _thing_preview(outlook, piece)):
        return thing
    place = outlook.board_view.pick(pointer.at)
    if actor and (power := outlook.power_in_hand):
        if idea := aimed(world, power, target, place):
            return power_preview(outlook, idea)
        title, text = power.attempt(world).action.title, text_of(world, power)
        return Preview(title, lines=[text, "Point at a figure."]) if place else None
    if actor and actor.items and outlook.viewer.tool == THROWING.id:
        zone = target.zone if target else place and world.board.zone_at(place)
        return throw_preview(outlook, actor, zone) if zone else None
    if target:
        return _figure_preview(outlook, target)
    if place and isinstance(outlook.question, Reinforcing):
        return _arrival_preview(outlook, outlook.question, place)
    return move_preview(outlook, actor, place) if actor and place else None


def _thing_preview(outlook: Outlook, piece: str) -> Preview | None:
    world = outlook.world
    if piece.startswith(TILE) and (tile := piece.removeprefix(TILE)) in world.river:
        return tile_preview(outlook, tile)
    if piece.startswith(DIE):
        return die_preview(outlook, piece)
    if heap := heaps(world).get(piece):
        return _heap_preview(outlook, heap)
    locks: dict[str, Chest | Border] = {CHEST + chest.id: chest for chest in world.chests}
    locks |= {BORDER + border.id: border for border in world.borders}
    return _lock_preview(outlook, locks[piece]) if piece in locks else None


def _figure_preview(outlook: Outlook, target: Figure) -> Preview:
    world, actor, question = outlook.world, outlook.actor, outlook.question
    if actor and target.side != actor.side:
        return attack_preview(outlook, actor, target)
    if actor and target is not actor and target.is_hero and outlook.viewer.tool == HANDING.id:
        ideas: list[Deed] = [Hand(actor.id, target.id, item.id) for item in actor.items]
        ideas += (Hand(actor.id, target.id, item.id, take=True) for item in target.items)
        if ideas:
            return _offered(outlook, f"{actor.name} and {target.name}", ideas, [])
    if isinstance(question, ChoosingTile) and target.tile in world.river:
        return tile_preview(outlook, target.tile)
    facts = stats_line(target)
    lines = [vitals(target), f"{facts}.", *conditions(world, target), *abilities(world, target)]
    if isinstance(question, ChoosingStances) and target.id in outlook.asked:
        stances = [stance_choice(world, Stance(target.id, each)) for each in (AGGRESSIVE, CAUTIOUS)]
        return Preview(target.name, stances, lines=lines)
    if actor and target.is_ally and not target.ready:
        return _offered(outlook, target.name, [_rally(outlook, actor, target)], lines)
    if target.id in outlook.selectable and target is not actor:
        lines.append("Pick it to select it.")
    return Preview(target.name, lines=lines)


def _rally(outlook: Outlook, actor: Figure, ally: Figure) -> Rally:
    """By the hero in hand if he can, or else by any other of the viewer's who can."""
    world = outlook.world
    heroes = [actor, *(hero for hero in commanders(world, ally) if outlook.commands(hero))]
    ideas = [Rally(hero.id, ally.id) for hero in [h for h in heroes if h.is_hero] or [actor]]
    return min(ideas, key=lambda idea: any(idea.objections(world)))


def _offered(outlook: Outlook, title: str, ideas: list[Deed], lines: list[str]) -> Preview:
    world = outlook.world
    if legal := [idea for idea in ideas if not any(idea.objections(world))]:
        choices = [Choice(d.label(world), outlook.plays(world[d.figure], d)) for d in legal]
        return Preview(title, choices, lines=lines)
    refused = outlook.overrulable(ideas[0])
    return Preview(title, (), tuple(ideas[0].objections(world)), refused, lines=lines)


def _heap_preview(outlook: Outlook, heap: list[Loose]) -> Preview:
    items, actor = dict.fromkeys(loose.item for loose in heap), outlook.actor
    title, lines = "Lying here", [item_line(item) for item in items]
    if actor is None or not actor.is_hero:
        return Preview(title, lines=lines)
    return _offered(outlook, title, [PickUp(actor.id, item.id) for item in items], lines)


def _chest_lines(chest: Chest) -> list[str]:
    if chest.open:
        return ["It is open and empty."]
    takes = f"Opening it takes {several(chest.difficulty, 'success')}."
    draws = [f"It gives {several(chest.draws, 'card')} of the item deck."] * bool(chest.draws)
    return [takes, *map(item_line, chest.items), *draws]


def _lock_preview(outlook: Outlook, chest: Chest | Border) -> Preview:
    world, hero, title = outlook.world, outlook.actor, capital(chest.name)
    lines = _chest_lines(chest) if isinstance(chest, Chest) else [border_line(chest)]
    if hero is None or not hero.is_hero or chest.open or not world.lock(chest.id):
        return Preview(title, lines=lines)
    least = Open(hero.id, chest.id)
    if least.is_simple(world) or any(least.objections(world)):
        return _offered(outlook, title, [least], lines)

    needs = f"Needs {several(least.needs(world), 'success')}"

    def choice(gems: int) -> Choice:
        deed = Open(hero.id, chest.id, gems)
        chart = chance_chart("Before rerolls", deed.chance(world), "Opens", "Stays shut")
        decisions = outlook.plays(hero, deed)
        dice = worded(pooled(deed.dice(world)))
        return Choice(several(gems, "gem"), decisions, dice, charts=[chart], needs=needs)

    most = min(most_gems(world, hero, SPACE), _MOST_COMPARED)
    against = (replace(t, value=t.value and -t.value) for t in manipulation_modifiers(world, hero))
    terms = [MANIPULATION.term(chest.difficulty, "Its difficulty."), *against]
    terms += (some.reason for some in least.dice(world)[1:])
    sums = [Sum(needs, terms)]
    return Preview(f"Open {chest.name}", [choice(gems + 1) for gems in range(most)], sums=sums)


def recruits(world: World, question: Reinforcing) -> dict[str, Figure]:
    """The next figure of each tile that can come back, by its tool's id."""
    found: dict[str, Figure] = {}
    for figure in question.recruits(world):
        found.setdefault(f"recruit:{figure.tile}", figure)
    return found


def recruit_tools(world: World, question: Reinforcing) -> list[Tool]:
    return [
        Tool(key, f"{figure.profile.name} ({several(figure.profile.reinforcement, 'point')})")
        for key, figure in recruits(world, question).items()
    ]


def recruit_in_hand(outlook: Outlook, question: Reinforcing) -> Figure | None:
    waiting = recruits(outlook.world, question)
    return waiting.get(outlook.viewer.tool) or next(iter(waiting.values()), None)


def _arrival_preview(outlook: Outlook, question: Reinforcing, place: Point) -> Preview | None:
    world, figure = outlook.world, recruit_in_hand(outlook, question)
    if figure is None:
        return None
    arrival = Reinforce(figure.id, nearest_standing(world, figure, place))
    objections = question.objections(world, OVERLORD, arrival)
    mark = marks.footprint(outlook.board_view, figure, arrival.to, BAD if objections else ROUTE)
    title, decision = place_name(world, place), Decision(OVERLORD, arrival)
    return decision_preview(title, arrival.label(world), decision, objections, mark)
