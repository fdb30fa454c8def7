"""The turn sequence: exploration and combat, and the phases of each.

`Proceed` is always the bottom step of the agenda. After every action it looks at the world, and
decides what comes next.
"""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import (
    for_each,
    opening_steps,
    round_ends,
    round_starts,
    turn_ends,
    turn_starts,
)
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do, Ending, Play, Step
from rulekeeper.games.crawl.abilities.mind_control import Turned, fights_the_party, release
from rulekeeper.games.crawl.abilities.needs import with_needs
from rulekeeper.games.crawl.combat.damage import heal
from rulekeeper.games.crawl.dungeon.explore import ReadOut, Reveal, gm_phase_begins, next_sight
from rulekeeper.games.crawl.dungeon.generate import QuestDoor, way_to_a_quest
from rulekeeper.games.crawl.dungeon.search import hint
from rulekeeper.games.crawl.model.equipment import Drunk, truly
from rulekeeper.games.crawl.model.figures import HEROES, IDLE, MONSTERS, Figure
from rulekeeper.games.crawl.model.world import Steps, World, public
from rulekeeper.games.crawl.movement.march import arrived
from rulekeeper.games.crawl.rulebook import COMBAT, ITEMS, STAND_OFF, SURPRISE, WOUNDS
from rulekeeper.games.crawl.turns.actions import fresh_turn, is_spent
from rulekeeper.games.crawl.turns.alertness import Alarm, first_to_notice
from rulekeeper.games.crawl.turns.gm_counters import CombatChance, ExplorationRoll, WanderingChance
from rulekeeper.games.crawl.turns.menu import Turn
from rulekeeper.games.crawl.turns.order import (
    SetOrder,
    choosing_leader,
    may_act,
    present,
    succession,
    turn_order,
)
from rulekeeper.games.crawl.turns.standoff import EndStandOff, can_attack, is_a_stand_off
from rulekeeper.games.crawl.turns.victory import Finish, verdict


@public
class SetOut(Do[World], tag="crawl.set-out"):
    flow = True

    def run(self, play: Play[World]) -> None:
        heroes = present(play.world)
        play.world = replace(play.world, leader=heroes[0] if heroes else "")
        if len(heroes) > 1:
            play.then(choosing_leader(play.world, heroes))


@public
class Proceed(Do[World], tag="crawl.proceed"):
    flow = True

    def run(self, play: Play[World]) -> None:
        play.agenda.append(self)
        play.world = with_needs(play.world)
        if news := _news(play.world):
            play.then(*news)
        else:
            step = _next_in_sequence(play)
            play.agenda.append(step)


def _news(world: World) -> Steps:
    """What the last action has brought about, if anything. Whose turn it is has no part in it."""
    for section in world.secrets.unread:
        if world.entered(section):
            return (ReadOut(section),)
    if ending := verdict(world):
        return ending
    if not world.find(world.leader) and (step := succession(world)):
        return (step,)
    if world.board.openings and (way := next_sight(world)):
        return (Reveal(way),)
    aloof, fighting = [], False
    for figure in world.figures:
        if figure.stance:
            aloof.append(figure)
        elif not fighting and figure.side == MONSTERS:
            fighting = fights_the_party(figure)
    if aloof and (monster := first_to_notice(world)):
        return (Alarm(monster.id),)
    if world.quest.random and (way := way_to_a_quest(world)):
        return (QuestDoor(way),)
    is_opposed = _sides_face_each_other(world)
    for monster in aloof if is_opposed else ():
        if monster.stance == IDLE and can_attack(replace(world, acting=None, queue=()), monster):
            return (EndStandOff(monster.id),)
    fighting = fighting and is_opposed
    if fighting == world.combat and world.turn:
        return ()
    return (StartCombat(), NewTurn(True)) if fighting else (EndCombat(), NewTurn(not world.turn))


def _sides_face_each_other(world: World) -> bool:
    """False while a spell has swayed all of the party that stands."""
    for figure in world.figures:
        if figure.side == HEROES and figure.wounds > 0 and not figure.swayed:
            return True
    return not any(figure.in_party and figure.standing for figure in world.figures)


def _next_in_sequence(play: Play[World]) -> Step[World]:
    world = play.world
    if turn := world.acting:
        figure = world.find(turn.figure)
        if not is_spent(turn) and may_act(world, figure):
            return Turn()
        world = _turn_over(world, figure)
    for index, name in enumerate(world.queue):
        if (figure := world.find(name)) and may_act(world, figure):
            turn = fresh_turn(world, figure)
            play.world = replace(world, acting=turn, queue=world.queue[index + 1 :])
            return Turn()
    play.world = replace(world, acting=None, queue=())
    if world.phase != HEROES:
        return TurnEnds()
    steps = [*for_each(turn_ends, world, _of_side(world, HEROES)), GmPhase()]
    play.then(*steps[1:])
    return steps[0]


def _turn_over(world: World, figure: Figure | None) -> World:
    return world.with_figure(figure.past("own-turn-ends")) if figure and figure.marks else world


@hook
def combat_starts(world: World) -> Iterable[Step[World]]:
    """What happens before the first combat turn."""
    return ()


@hook
def combat_ends(world: World) -> Iterable[Step[World]]:
    """What happens as exploration resumes."""
    return ()


@public
class StartCombat(Do[World], tag="crawl.start-combat"):
    flow = True

    def run(self, play: Play[World]) -> None:
        play.world = replace(play.world.halted(), combat=True, quiet=0)
        why = COMBAT.says("A monster is on the board, so combat turns begin.")
        play.tell(Event("combat", "Combat!", (why,)))
        play.then(*combat_starts(play.world))


@public
class EndCombat(Do[World], tag="crawl.end-combat"):
    flow = True

    def run(self, play: Play[World]) -> None:
        if not play.world.combat:
            return
        figures = tuple(_at_ease(play.world, figure) for figure in play.world.figures)
        play.world = replace(play.world, figures=figures, combat=False, quiet=0, surprised=False)
        play.tell(Event("combat", "Combat is over, and exploration resumes."))
        _wake_heroes(play)
        play.then(*combat_ends(play.world))


def _unknown_potions(world: World, figure: Figure, heals: bool) -> list[Drunk]:
    drunk = (mark for mark in figure.marks if isinstance(mark, Drunk))
    return [mark for mark in drunk if truly(world, mark.item).heals == heals]


def _less(figure: Figure, marks: list[Drunk]) -> Figure:
    return replace(figure, marks=tuple(mark for mark in figure.marks if mark not in marks))


def _at_ease(world: World, figure: Figure) -> Figure:
    figure = _less(figure, _unknown_potions(world, figure, heals=False))
    idle = figure.side == MONSTERS and not figure.swayed
    figure = figure.past("exploration").past("own-turn-ends")
    if figure.in_party or figure.profession == "berserker":
        figure = figure.with_trait("berserk", False)
    return replace(figure, defending="", stance=(figure.stance or IDLE) if idle else "")


def _wake_heroes(play: Play[World]) -> None:
    for hero in play.world.figures:
        if not hero.standing:
            why = WOUNDS.says("A knocked-out hero wakes with 1 Wound once there is no combat.")
            heal(play, hero, 1, f"{hero.name} comes round.", why)


@public
class NewTurn(Do[World], tag="crawl.new-turn"):
    flow = True
    set_order: bool = False
    is_closed: bool = False
    """What happens at the end of the last turn has happened."""

    def run(self, play: Play[World]) -> None:
        world = play.world
        if not self.is_closed and (
            steps := _last_steps(world, is_cut_short=self.set_order)
            if world.turn
            else opening_steps(world)
        ):
            play.then(*steps, replace(self, is_closed=True))
            return
        world = _turn_over(world, world.find(world.acting.figure) if world.acting else None)
        turn, quiet = world.turn + 1, world.quiet + world.combat
        world = replace(world, turn=turn, quiet=quiet, phase=HEROES, acting=None, queue=())
        play.world = world.halted() if arrived(world) else world
        if turn >= world.quest.turn_limit:
            play.then(Finish(Ending(None, f"Turn {turn} is reached: a draw.", timed_out=True)))
            return
        play.tell(Event("turn", f"Turn {turn}: {'combat' if world.combat else 'exploration'}."))
        for figure in play.world.figures if play.world.secrets.identities else ():
            if cures := _unknown_potions(play.world, figure, heals=True):
                play.world = play.world.with_figure(figure := _less(figure, cures))
                why = ITEMS.says("The GM knows why.")
                heal(play, figure, figure.max_wounds, f"{figure.name} recovers.", why)
        play.then(*round_starts(play.world), *[SetOrder()] * self.set_order, HeroPhase())


def _of_side(world: World, side: str) -> Iterator[Figure]:
    return (figure for figure in world.figures if figure.side == side)


def _last_steps(world: World, is_cut_short: bool) -> list[Step[World]]:
    """A phase that the start of combat cuts short does not count as a figure's turn."""
    figures = () if is_cut_short else _of_side(world, world.phase)
    return [*for_each(turn_ends, world, figures), *round_ends(world)]


@public
class HeroPhase(Do[World], tag="crawl.hero-phase"):
    flow = True

    def run(self, play: Play[World]) -> None:
        world = play.world
        if world.surprised and world.combat:
            why = SURPRISE.says("Surprised heroes lose their first phase.")
            play.tell(Event("phase", "The heroes are surprised, and lose their phase.", (why,)))
            play.world = replace(world, surprised=False)
        else:
            play.world = replace(world, queue=turn_order(world, HEROES), surprised=False)
        play.then(*for_each(turn_starts, play.world, _of_side(play.world, HEROES)))


@public
class GmPhase(Do[World], tag="crawl.gm-phase"):
    flow = True

    def run(self, play: Play[World]) -> None:
        world = play.world
        queue = turn_order(world, MONSTERS) if world.combat else ()
        play.world = replace(world, phase=MONSTERS, queue=queue)
        if world.combat:
            play.tell(Event("phase", "The GM's phase."))
        own: list[Step[World]] = [CombatChance()]
        if not world.combat:
            own = [ExplorationRoll(), WanderingChance(), ExplorationEnds()]
        play.then(
            *for_each(turn_starts, play.world, _of_side(play.world, MONSTERS)),
            *gm_phase_begins(play.world),
            *own,
        )


@public
class ExplorationEnds(Do[World], tag="crawl.exploration-ends"):
    flow = True

    def run(self, play: Play[World]) -> None:
        for figure in play.world.figures:
            if (spell := figure.mark(Turned)) and spell.turn < play.world.turn:
                release(play, figure)
        _wake_heroes(play)
        if not play.world.quest.random:
            hint(play)


@public
class TurnEnds(Do[World], tag="crawl.turn-ends"):
    flow = True

    def run(self, play: Play[World]) -> None:
        if not is_a_stand_off(play.world):
            play.then(NewTurn())
            return
        why = STAND_OFF.says("Three turns have passed with no attack and no approach.")
        play.tell(Event("combat", "It is a stand-off.", (why,)))
        play.then(EndCombat(), NewTurn())
