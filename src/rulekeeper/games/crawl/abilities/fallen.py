"""Dragging and carrying the fallen, and raising the dead."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import on_death
from rulekeeper.engine.moments import Cause
from rulekeeper.engine.own import Status
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Play
from rulekeeper.games.crawl.abilities.spells import spell_named
from rulekeeper.games.crawl.combat.rolls import Check
from rulekeeper.games.crawl.dungeon.dropped import take
from rulekeeper.games.crawl.model.equipment import SLOTS
from rulekeeper.games.crawl.model.figures import CHARACTERISTICS, HEROES, Figure
from rulekeeper.games.crawl.model.world import Steps, World, public
from rulekeeper.games.crawl.rulebook import DRAGGING
from rulekeeper.games.crawl.space.occupancy import adjacent, free_floor, near
from rulekeeper.games.crawl.space.routes import in_pit
from rulekeeper.games.crawl.turns.actions import (
    Deed,
    impossible,
    more_deeds,
    no_action,
    no_whole_move,
    turn_of,
    turn_spent,
)
from rulekeeper.geometry.squares import Square
from rulekeeper.own_rules.book import book_of, effects_of
from rulekeeper.own_rules.steps import Doing
from rulekeeper.own_rules.vocabulary import WHO, Value, Verbs

FALLEN_VERBS = Verbs()
DRAGGED, CARRIED = 3, 6
_BEARING, _BORNE = Status("bearing", turns=1), Status("borne", turns=1)
_DIED = "raise/died"
"""A count on a dead hero: the turn of his death, until someone has tried to raise him."""


def is_helpless(world: World, figure: Figure) -> bool:
    rules = book_of(world.rules).rules
    held = (rules[status.id] for status in figure.statuses if status.id in rules)
    return not figure.standing or any(rule.on_card("helpless") for rule in held)


def is_bearing(figure: Figure) -> bool:
    return _BEARING in figure.statuses


class Drag(Deed, tag="crawl.drag"):
    """Takes hold of a helpless friend, who then follows the move."""

    purpose = "bears"
    target: str

    def label(self, world: World) -> str:
        verb, most = ("Drag", DRAGGED) if world.combat else ("Carry", CARRIED)
        return f"{verb} {world.figure(self.target).name} up to {most} squares"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        other = world.find(self.target)
        if other is None or other.id == figure.id or other.large:
            yield impossible("There is nobody to take hold of.")
        elif other.side != figure.side or not is_helpless(world, other):
            yield DRAGGING.says("Only a friend who is knocked out or helpless is dragged.")
        elif not adjacent(world, figure, other) or in_pit(world, figure):
            yield DRAGGING.says(f"{figure.name} must stand beside {other.name}.")
        yield from no_action(world, figure)
        yield from self._own_objections(world, figure)

    def _own_objections(self, world: World, figure: Figure) -> Iterable[Reason]:
        return no_whole_move(world, figure)

    def run(self, play: Play[World]) -> None:
        world, text = play.world, self.label(play.world)
        gains = {self.figure: (_BEARING,), self.target: (_BORNE,)}
        for each in world.figures:
            kept = tuple(status for status in each.statuses if status not in (_BEARING, _BORNE))
            if (statuses := kept + gains.get(each.id, ())) != each.statuses:
                world = world.changed(each.id, statuses=statuses)
        steps = min(turn_of(world).steps, DRAGGED if world.combat else CARRIED)
        play.world = world.with_turn(steps=steps, acted=True, may_run=False)
        said = f"{world.figure(self.figure).name} takes hold of {world.figure(self.target).name}."
        play.tell(Event("item", said, (DRAGGING.says(f"{text}."),), figure=self.figure))


class CarryOut(Drag, tag="crawl.carry-out"):
    purpose = ""

    def label(self, world: World) -> str:
        return f"Carry {world.figure(self.target).name} out of the dungeon"

    def _own_objections(self, world: World, figure: Figure) -> Iterator[Reason]:
        if figure.at not in world.board.ways_out:
            yield DRAGGING.says(f"{figure.name} is not on the stairs out.")

    def run(self, play: Play[World]) -> None:
        world = turn_spent(play.world)
        bearer, borne = both = world.figure(self.figure), world.figure(self.target)
        world = world.without(bearer.id).without(borne.id)
        play.world = replace(world, departed=(*world.departed, *both))
        text = f"{bearer.name} carries {borne.name} out by the stairs."
        play.tell(Event("leave", text, (DRAGGING.says("Both leave."),), figure=bearer.id))


@more_deeds.also
def _bearing(world: World, figure: Figure) -> list[Deed]:
    found: list[Deed] = []
    for other in world.figures if figure.side == HEROES and not figure.swayed else ():
        is_down = (other.wounds <= 0 or other.statuses) and is_helpless(world, other)
        if is_down and other.side == HEROES and other is not figure and near(figure, other, 1):
            found.append(Drag(figure.id, other.id))
            found += [CarryOut(figure.id, other.id)] * (figure.at in world.board.ways_out)
    return found


@FALLEN_VERBS.verb(
    "bring", Value("who"), "{bring} is brought beside {who}, if there is a way to walk", who=WHO
)
def _bring(doing: Doing, figure: Figure, bearer: Figure) -> None:
    """To the nearest free square, on the side from which it comes."""
    world: World = doing.play.world
    grid = world.board.grid
    if figure.id == bearer.id or figure.large:
        return
    beside = grid.nearest(grid.bit(bearer.at), free_floor(world.without(figure.id)), CARRIED)
    way = grid.flood(
        grid.bit(figure.at), grid.straight, 2 * CARRIED, 0, beside, world.board.footing
    )
    to = next(grid.squares(way[-1] & beside), figure.at)
    if to != figure.at:
        doing.play.world = world.changed(figure.id, at=to)
        text = f"{figure.name} is brought along."
        doing.play.tell(Event("move", text, (doing.why,), figure=figure.id, path=(figure.at, to)))


def newly_dead(world: World) -> list[Figure]:
    """The heroes who died in this turn or the last, and whom nobody has tried to raise."""
    return [f for f in world.fallen if f.hero and f.count(_DIED) >= max(1, world.turn - 1)]


def _with_dead(world: World, name: str, turn: int) -> World:
    fallen = (f.counted(_DIED, turn) if f.id == name else f for f in world.fallen)
    return replace(world, fallen=tuple(fallen))


def _might_raise(world: World, figure: Figure) -> bool:
    book = book_of(world.rules)
    rules = (spell_named(world.rules, n) for n in (*figure.spells, *book.carried(world, figure)))
    return any(e.verb == "raise_dead" for each in rules if each for e in effects_of(each.rule))


@on_death.also
def _noting(world: World, figure: Figure, cause: Cause) -> Steps:
    """The turn is noted only where it can matter, since it keeps odds from merging states."""
    is_hero = isinstance(figure, Figure) and figure.hero
    matters = is_hero and any(_might_raise(world, f) for f in world.figures if f.in_party)
    return (NoteDeath(figure.id),) * matters


@public
class NoteDeath(Do[World], tag="crawl.note-death"):
    figure: str

    def run(self, play: Play[World]) -> None:
        play.world = _with_dead(play.world, self.figure, play.world.turn)


@FALLEN_VERBS.verb(
    "raise_dead",
    Value("word", choices=CHARACTERISTICS),
    "{who} takes a test of {raise_dead}, once, to raise a hero who died in this turn or the last",
    who=WHO,
)
def _raise_dead(doing: Doing, test: str, figure: Figure) -> None:
    for dead in newly_dead(doing.play.world)[:1] if figure.in_party else ():
        doing.play.world = _with_dead(doing.play.world, dead.id, 0)
        why = Reason(doing.rule.id, f"to raise {dead.name}")
        doing.play.then(Check(figure.id, test, why, (Rise(dead.id, figure.at, doing.why),)))


@public
class Rise(Do[World], tag="crawl.rise"):
    figure: str
    beside: Square
    """Where he rises if he died in a chasm."""
    why: Reason

    def run(self, play: Play[World]) -> None:
        world, dead = play.world, play.world.figure(self.figure)
        grid, has_floor = world.board.grid, world.board.grid.bit(dead.at) & world.board.footing
        start = grid.bit(dead.at if has_floor else self.beside)
        at = next(grid.squares(grid.nearest(start, free_floor(world))), None)
        if at is None or world.find(dead.id):
            return
        hero = replace(dead, at=at, wounds=dead.max_wounds, side=HEROES, swayed=False)
        lasting = tuple(status for status in hero.statuses if not (status.turns or status.until))
        hero = replace(hero, statuses=lasting, defending="", heading=None)
        # The dead keep their arms in hand, though the magic ones also lie beside them.
        arms, lying = [getattr(hero, slot) for slot in SLOTS], []
        for thing in world.dropped:
            if thing.at == dead.at and not thing.thrower and thing.item in arms:
                arms.remove(thing.item)
            else:
                lying.append(thing)
        fallen = tuple(other for other in world.fallen if other.id != hero.id)
        play.world = replace(
            world, figures=(*world.figures, hero), fallen=fallen, dropped=tuple(lying)
        )
        text = f"{hero.name} rises from the dead!"
        play.tell(Event("heal", text, (self.why,), figure=hero.id, amount=hero.wounds))
        for thing in lying:
            if thing.at == dead.at:
                take(play, hero.id, thing)
