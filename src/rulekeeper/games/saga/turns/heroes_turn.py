"""The heroes' turn: stances, and then actions in any order."""

from collections.abc import Iterable, Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rules import hook, procedure
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import NOT_ASKED, Action, Aside, Play
from rulekeeper.engine.words import several
from rulekeeper.games.saga.model.figures import AGGRESSIVE, CAUTIOUS, HEROES, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import STANCES
from rulekeeper.games.saga.turns.actions import absent, on_activation
from rulekeeper.games.saga.turns.menu import ActionMenu, Phase, can_act, commanded_by
from rulekeeper.memo import memo

RECOVERY = {AGGRESSIVE: 2, CAUTIOUS: 5}
_MOST_FOR_THE_DEAD = 2


@hook
def recovery_modifiers(world: World, hero: Figure) -> Iterable[Reason]:
    """Terms added to the gems that a hero recovers with his stance."""
    return ()


def recovery(world: World, hero: Figure, stance: str) -> tuple[Reason, ...]:
    dead = len([f for f in world.figures if not (f.zone or f.escaped) and f.profile.kind == "hero"])
    return _usual_recovery(stance, dead) + recovery_modifiers(world, hero)


@memo(16)
def _usual_recovery(stance: str, dead: int) -> tuple[Reason, ...]:
    terms = [STANCES.term(RECOVERY[stance], f"The {stance} stance.")]
    if dead:
        terms.append(STANCES.term(min(dead, _MOST_FOR_THE_DEAD), "For the heroes who have died."))
    return tuple(terms)


def _recovered(hero: Figure, terms: tuple[Reason, ...]) -> int:
    return max(0, min(whole_total(terms), hero.gems.fatigue))


class Stance(Action[World], tag="saga.stance"):
    figure: str
    stance: str

    def recovered(self, world: World) -> int:
        hero = world[self.figure]
        return hero.gems.fatigue and _recovered(hero, recovery(world, hero, self.stance))

    def label(self, world: World) -> str:
        return f"{world.name(self.figure)}: {self.stance} (recover {self.recovered(world)})"

    def run(self, play: Play[World]) -> None:
        world, hero = play.world, play.world[self.figure]
        terms = recovery(world, hero, self.stance)
        gems = _recovered(hero, terms)
        roused = (hero.stance, self.stance) == (CAUTIOUS, AGGRESSIVE)
        ended = "".join([f" {ward.name} ends." for ward in hero.wards]) if roused else ""
        hero = replace(hero, stance=self.stance, ready=True, wards=() if roused else hero.wards)
        play.world = world.with_figures(replace(hero, gems=hero.gems.recovering(gems)))
        recovers = f", and recovers {several(gems, 'gem')}" if gems else ""
        text = f"{hero.name} is {self.stance}{recovers}.{ended}"
        play.tell(Event("stance", text, terms, figure=hero.id, amount=gems))
        if self.stance == AGGRESSIVE:
            play.then(*on_activation(play.world, play.world[hero.id]))


class ChoosingStances(Phase, tag="saga.choosing-stances"):
    def roles(self, world: World) -> Sequence[str]:
        return world.heroes_without_a_stance

    def prompt(self, world: World) -> str:
        return "Pick a stance: aggressive to act, or cautious to recover more gems."

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        return [Stance(role, stance) for stance in RECOVERY]


class Done(Action[World], tag="saga.done"):
    figure: str

    def label(self, world: World) -> str:
        return f"{world.name(self.figure)} is done"

    def run(self, play: Play[World]) -> None:
        play.world = play.world.with_figures(replace(play.world[self.figure], done=True))


class Rejoin(Aside[World], tag="saga.rejoin"):
    """A hero who was done acts again, so that heroes can take turns in any order."""

    figure: str

    def role(self, world: World) -> str:
        return self.figure

    def label(self, world: World) -> str:
        return f"{world.name(self.figure)} acts again"

    def objections(self, world: World) -> Iterable[Reason]:
        return absent(world, self.figure) or (() if world[self.figure].done else (NOT_ASKED,))

    def run(self, play: Play[World]) -> None:
        play.world = play.world.with_figures(replace(play.world[self.figure], done=False))


def has_more_to_do(world: World, hero: Figure) -> bool:
    return can_act(world, hero) or any(
        can_act(world, figure) for figure in commanded_by(world, hero.id) if figure.is_ally
    )


class HeroesActing(ActionMenu, tag="saga.heroes-acting"):
    def roles(self, world: World) -> Sequence[str]:
        able = [hero.id for hero in world.heroes if not hero.done and has_more_to_do(world, hero)]
        # An aside may have taken the last gem since the question was put.
        return able or [hero.id for hero in world.heroes if not hero.done][:1]

    def prompt(self, world: World) -> str:
        return "The heroes act, in any order."

    def others(self, world: World, role: str) -> Sequence[Action[World]]:
        return (Done(role),)


@procedure
def heroes_question(world: World) -> Phase | None:
    """Who acts next, once stances are picked. None ends the turn."""
    more = any(not hero.done and has_more_to_do(world, hero) for hero in world.heroes)
    return HeroesActing() if more else None


def in_action(world: World) -> bool:
    """Whether it is the heroes' turn, with every stance picked."""
    return world.turn.side == HEROES and not world.heroes_without_a_stance


@procedure
def is_active(world: World, hero: Figure) -> bool:
    """Whether it is this hero's go."""
    return in_action(world)


@procedure
def decisions_to_activate(world: World, hero: str) -> Sequence[Decision]:
    """What one person who holds every hero plays to go on with this one."""
    return [Decision(hero, Rejoin(hero))] if world[hero].done else []


@procedure
def decisions_to_end_turn(world: World, roles: Sequence[str]) -> Sequence[Decision]:
    """What someone who holds these heroes plays to be finished with them all."""
    return [Decision(role, Done(role)) for role in HeroesActing().roles(world) if role in roles]


@hook
def asides(world: World, hero: Figure) -> Iterator[Aside[World]]:
    """What a living hero may do at any time."""
    if hero.done and has_more_to_do(world, hero):
        yield Rejoin(hero.id)


@procedure
def heroes_talk_freely(world: World) -> bool:
    """Whether the heroes' players may message each other now, without a talk."""
    return True
