"""The crawl's verbs for hazard rooms, and for making ways: stairs, doors and ladders."""

from collections.abc import Hashable

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import Die
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Play
from rulekeeper.games.crawl.abilities.mind_control import end_spirit_control
from rulekeeper.games.crawl.abilities.spells import span_from
from rulekeeper.games.crawl.combat.rolls import OneDie, d12s
from rulekeeper.games.crawl.dungeon.changes import MOST_FIGURES
from rulekeeper.games.crawl.dungeon.fit_rooms import fits, porch, with_door_out
from rulekeeper.games.crawl.dungeon.reveal import with_door
from rulekeeper.games.crawl.dungeon.tables import TableRoll
from rulekeeper.games.crawl.dungeon.traps import trap
from rulekeeper.games.crawl.dungeon.treasure import Find
from rulekeeper.games.crawl.model.board import Board, Decor, Door, Stairs
from rulekeeper.games.crawl.model.figures import MONSTERS, Figure
from rulekeeper.games.crawl.model.secrets import EITHER
from rulekeeper.games.crawl.model.world import World, public
from rulekeeper.games.crawl.turns.gm_counters import WanderingMonsters
from rulekeeper.geometry.squares import Edge, Square, edge, orthogonal_steps
from rulekeeper.own_rules.steps import Doing
from rulekeeper.own_rules.vocabulary import TRUE, WHO, Value, Verbs

HAZARD_VERBS = Verbs()
_verb = HAZARD_VERBS.verb


def _without_ability(board: Board, at: Square, name: str) -> Board:
    if (index := board.section_at.get(at)) is None:
        return board
    sections = list(board.sections)
    kept = tuple(other for other in sections[index].abilities if other != name)
    sections[index] = replace(sections[index], abilities=kept)
    return replace(board, sections=tuple(sections))


@_verb("use_up", TRUE, "this place has the rule no more")
def _use_up(doing: Doing, _: bool) -> None:
    if me := doing.context.me:
        world, name = doing.play.world, doing.rule.id
        world = world.with_secrets(plan=_without_ability(world.secrets.plan, me.at, name))
        doing.play.world = replace(world, board=_without_ability(world.board, me.at, name))


@_verb(
    "roll_on",
    Value("word", choices=("wandering", "ambush", "treasure", "magic", "trap")),
    "the GM rolls on the {roll_on} table for {who}",
    who=WHO,
)
def _roll_on(doing: Doing, table: str, figure: Figure) -> None:
    if table in ("wandering", "ambush"):
        if len(doing.play.world.figures) < MOST_FIGURES:
            doing.play.then(TableRoll((table,), WanderingMonsters(table == "ambush")))
    elif figure.in_party:
        found = TableRoll((table,), Find(figure.id))
        doing.play.then(trap(figure.id, "", figure.at) if table == "trap" else found)


@_verb("stairs", Value("word", choices=("down", "out")), "stairs {stairs} open under this figure")
def _stairs(doing: Doing, kind: str) -> None:
    world, me = doing.play.world, doing.context.me
    board = world.board
    if me and board.footing & board.grid.bit(me.at) and me.at not in board.stair_squares:
        board = replace(board, stairs=(*board.stairs, Stairs(me.at, kind)))
        doing.play.world = replace(world, board=board)
        doing.tell(f"stairs lead {kind}.", kind="reveal")


@_verb("depart", TRUE, "this figure goes its own way, and is out of the game")
def _depart(doing: Doing, _: bool) -> None:
    """Never a hero: a player would be left with nobody."""
    world, me = doing.play.world, doing.context.me
    if me is None or me.hero or me in world.fallen:
        return
    others = tuple(other for other in world.departed if other.id != me.id)
    gone = replace(me, side=MONSTERS, swayed=False)
    doing.play.world = replace(world.without(me.id), departed=(*others, gone))
    doing.play.tell(Event("leave", f"{me.name} is gone.", (doing.why,), figure=me.id))
    end_spirit_control(doing.play, me.id)


@_verb("reward", Value("amount"), "the heroes gain {reward} gold")
def _reward(doing: Doing, gold: int) -> None:
    """It goes to the hero whom this figure follows, or else to the first who is alive."""
    world, me = doing.play.world, doing.context.me
    heroes = [f for f in (*world.departed, *world.figures) if f.hero]
    if gold > 0 and heroes:
        hero = next((f for f in heroes if me and f.id == me.follows), heroes[0])
        paid = replace(hero, gold=hero.gold + gold)
        departed = tuple(paid if other is hero else other for other in world.departed)
        doing.play.world = replace(world.with_figure(paid), departed=departed)
        doing.tell(f"{hero.name} gains {gold} gold.", hero)


@_verb("bridge", TRUE, "a ladder bridges the chasm there")
def _bridge(doing: Doing, _: bool) -> None:
    world, me, at = doing.play.world, doing.context.me, doing.context.facts.get("at")
    if span := span_from(world, me.at, at) if me and at else []:
        chasms = tuple(square for square in world.board.chasms if square not in span)
        decor = (*world.board.decor, *(Decor("ladder", square) for square in span))
        doing.play.world = replace(world, board=replace(world.board, chasms=chasms, decor=decor))
        doing.tell("the chasm is bridged.", kind="reveal")


@_verb(
    "make_door",
    TRUE,
    "a door appears in the wall there[; toward unexplored space, a D12 of {rock_on} or less "
    "finds solid rock]",
    rock_on=Value("amount", None),
)
def _make_door(doing: Doing, _: bool, rock_on: int | None) -> None:
    world, me, at = doing.play.world, doing.context.me, doing.context.facts.get("at")
    if me and at and orthogonal_steps(me.at, at) == 1 and not world.board.grid.opens(me.at, at):
        door = MakeDoor((me.at, at), doing.why)
        doing.play.then(
            SoundTheRock(door, rock_on) if rock_on and at not in world.board.section_at else door
        )


@public
class MakeDoor(Do[World], tag="crawl.make-door"):
    flow = True
    way: Edge
    why: Reason

    def run(self, play: Play[World]) -> None:
        world, door = play.world, Door(edge(*self.way))
        secrets, plan = world.secrets, world.secrets.plan
        if world.board.door(*self.way):
            return
        if plan.footing & plan.grid.bit(self.way[1]) or self.way[1] in world.board.section_at:
            doors = (*(other for other in plan.doors if other.between != door.between), door)
            walls = tuple(wall for wall in plan.walls if wall != door.between)
            secrets = replace(secrets, plan=replace(plan, doors=doors, walls=walls))
        elif world.quest.random and fits(secrets, porch(self.way)):
            secrets = with_door_out(secrets, self.way, EITHER)
        else:
            play.tell(Event("reveal", "There is only rock beyond.", (self.why,), path=self.way))
            return
        play.world = with_door(replace(world, secrets=secrets), door).halted()
        play.tell(Event("door", "A door appears in the wall.", (self.why,), path=self.way))


@public
class SoundTheRock(OneDie, tag="crawl.sound-the-rock"):
    door: MakeDoor
    rock_on: int

    def meaning(self, world: World, die: Die, face: int) -> Hashable:
        return face > self.rock_on

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        gives = faces[0] > self.rock_on
        why = Reason(self.door.why.rule, f"{self.rock_on} or less finds solid rock.")
        text = "The wall begins to give." if gives else "There is only rock beyond."
        play.tell(Event("roll", text, (why,), d12s(faces)))
        play.then(*[self.door] * gives)
