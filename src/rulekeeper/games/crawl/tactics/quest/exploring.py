"""An exploration turn: keep together, see to wounds and gear, and push on."""

from collections.abc import Iterator

from rulekeeper.engine.game import Advice
from rulekeeper.games.crawl.dungeon.levers import FreeCaptive, PullLever, plot_deeds
from rulekeeper.games.crawl.dungeon.search import SearchRoom, SearchWall
from rulekeeper.games.crawl.dungeon.treasure import OpenChest, chests_beside
from rulekeeper.games.crawl.model.board import ROOM
from rulekeeper.games.crawl.movement.doors import OpenDoor
from rulekeeper.games.crawl.movement.move import Move
from rulekeeper.games.crawl.movement.stairs import TakeStairs
from rulekeeper.games.crawl.space.routes import in_pit
from rulekeeper.games.crawl.tactics.distances import way_to
from rulekeeper.games.crawl.tactics.items import chores, errands, first_aid
from rulekeeper.games.crawl.tactics.melee import attacks
from rulekeeper.games.crawl.tactics.outlook import Outlook
from rulekeeper.games.crawl.tactics.places import WORTH_A_DETOUR
from rulekeeper.games.crawl.tactics.quest import goals
from rulekeeper.games.crawl.tactics.quest.goals import Aim, party_aim
from rulekeeper.games.crawl.tactics.quest.party import (
    Column,
    is_awaited,
    is_hurried,
    is_impatient,
    room_just_entered,
    side_rooms,
)
from rulekeeper.games.crawl.tactics.quest.retreat import should_retreat
from rulekeeper.games.crawl.tactics.shooting import shots
from rulekeeper.games.crawl.tactics.spells import holds_thrall, spy
from rulekeeper.games.crawl.tactics.travel import climb, go_along
from rulekeeper.games.crawl.turns.actions import Deed
from rulekeeper.games.crawl.turns.victory import Leave, SendOut

_PUSH_ON, _ARRIVE, _PASTIME = 0.1, 0.2, 0.02
_CHORE = 1
"""No errand scores more."""


def explore(look: Outlook) -> Iterator[Advice]:
    world, me = look.world, look.me
    if look.turn.steps and not look.turn.acted:
        if look.enemies and not look.turn.moved:
            # While exploring, a move leaves no action to strike with.
            yield from attacks(look, may_move=False)
            yield from shots(look)
        yield from first_aid(look)
        yield from chores(look)
    if me.swayed:
        yield from _hunt(look)
    elif look.to_beat < _CHORE and not (holds_thrall(look) and not is_impatient(world)):
        is_needed = look.is_wary and room_just_entered(look)
        yield from (not is_needed and (errands(look) or _detours(look))) or push_on(look)


def _detours(look: Outlook) -> list[Advice]:
    """Into a place within a move that is worth entering, or has something worth using."""
    world, me = look.world, look.me
    if not (look.places and me.hero) or look.turn.moved or is_hurried(world):
        return []
    return [
        Advice(
            Move(me.id, look.best(squares)), _ARRIVE, f"{me.name} sees something worth a detour."
        )
        for place in look.places
        if not place.squares & look.here and (squares := place.squares & look.ends)
        if min(0, place.entering) + place.using > WORTH_A_DETOUR
        or (place.entering > WORTH_A_DETOUR and not world.entered(place.section))
    ]


def _hunt(look: Outlook) -> Iterator[Advice]:
    if deed := go_along(look, way_to(look.world, look.me, look.fronts, look.here)):
        yield Advice(deed, _PUSH_ON, f"{look.me.name} goes for its old friends.")


def push_on(look: Outlook) -> Iterator[Advice]:
    """Toward the party's aim, and what is to be done there."""
    world, me = look.world, look.me
    aim = room_just_entered(look) or party_aim(world, side_rooms(world) if look.is_wary else 0)
    if aim is None:
        if in_pit(world, me) and (deed := climb(look)):
            yield Advice(deed, _PUSH_ON, f"{me.name} climbs out of the pit.")
        return
    if not me.hero and aim.kind == goals.WAY_ON and look.here & aim.squares and look.ends:
        why = f"{me.name} makes room: it takes a hero to look in."
        yield Advice(Move(me.id, look.best(look.ends)), _ARRIVE, why)
        return
    way = way_to(world, me, aim.squares)
    column = Column(look, way)
    yield from _on_arrival(look, aim, column.is_strung_out)
    if me.spells and aim.kind == goals.WAY_ON and not world.combat:
        yield from spy(look, aim.squares, column.depth)
    if look.to_beat >= _PUSH_ON:
        return
    short_by = column.short_by(aim) if look.turn.steps else 0
    if deed := go_along(look, way, short_by, column.barred):
        yield Advice(deed, _PUSH_ON, f"{me.name} makes for {goals.WORDS[aim.kind]}.")
    elif me.hero and not look.turn.moved and not world.combat:
        yield from _pastime(look)


def _on_arrival(look: Outlook, aim: Aim, waits: bool) -> Iterator[Advice]:
    world, me = look.world, look.me
    there = look.here & aim.squares
    deeds: list[tuple[Deed, str]] = []
    if world.chests and me.hero and not world.combat:
        deeds += [(OpenChest(me.id, at), "A chest is at hand.") for at in chests_beside(world, me)]
    if there and aim.kind == goals.WAY_ON and not waits:
        beyond = [outside for inside, outside in world.board.ways_on if inside == me.at]
        deeds += [(OpenDoor(me.id, square), "The party is ready at the door.") for square in beyond]
    elif there and aim.kind == goals.STAIRS:
        why = "Nothing more can be done down here."
        why = "The party is too badly hurt to go on." if should_retreat(world) else why
        if look.may(SendOut(me.id)):
            deeds.append((SendOut(me.id), "The captive is safer outside."))
        elif not me.hero or not is_awaited(world, me.at):
            deeds.append((Leave(me.id), why))
    elif there and aim.kind == goals.LEVEL and not is_awaited(world, me.at):
        deeds.append((TakeStairs(me.id), "There is more to do on another level."))
    elif there and aim.kind in (goals.LEVER, goals.CAPTIVE):
        wanted = PullLever if aim.kind == goals.LEVER else FreeCaptive
        why = "It may open a way on." if aim.kind == goals.LEVER else "The captive must be freed."
        deeds += [(d, why) for d in plot_deeds(world, me) if isinstance(d, wanted) and not waits]
    elif aim.kind == goals.SEARCH and me.hero:
        for what in goals.searches(world, world.section_of(me))[:1]:
            search = SearchRoom(me.id) if what == ROOM else SearchWall(me.id, what)
            deeds.append((search, "There is no way on, so the party must search."))
    for deed, why in deeds:
        if look.may(deed):
            yield Advice(deed, _ARRIVE, why)


def _pastime(look: Outlook) -> Iterator[Advice]:
    """A search costs an idle hero only the risk of a counter, which a fresh party can bear."""
    world, search = look.world, SearchRoom(look.me.id)
    fresh = all(hero.wounds == hero.max_wounds for hero in world.heroes())
    if (goals.wants_treasure(world) or (fresh and not world.counters)) and look.may(search):
        yield Advice(
            search, _PASTIME, f"{look.me.name} has time to search while the others come up."
        )
