"""Goals, the stairs, and the end of the game."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Ending, Play
from rulekeeper.engine.words import capital, listed
from rulekeeper.games.crawl.abilities.mind_control import end_spirit_control
from rulekeeper.games.crawl.combat.damage import is_healing
from rulekeeper.games.crawl.dungeon.dropped import GatherUp
from rulekeeper.games.crawl.dungeon.plot_rules import CAPTIVES
from rulekeeper.games.crawl.dungeon.treasure import spoils
from rulekeeper.games.crawl.model.equipment import belongings, draughts_in, truly, with_items
from rulekeeper.games.crawl.model.figures import HEROES, MONSTERS, Figure
from rulekeeper.games.crawl.model.levels import every_level
from rulekeeper.games.crawl.model.world import Goal, Quest, Steps, World
from rulekeeper.games.crawl.movement.near_stairs import gathering
from rulekeeper.games.crawl.rulebook import ENDINGS
from rulekeeper.games.crawl.turns.actions import Deed, impossible, no_action, turn_spent
from rulekeeper.games.crawl.turns.stages import at_stage, next_stage
from rulekeeper.memo import memo

_GOAL_WORDS = {
    "clear": "clear the quest room",
    "slay": "slay the quarry",
    "reach": "reach the place that you seek",
    "all": "defeat every monster",
    "gold": "gather {goal.gold} gold",
    "find": "find the {item}",
    "rescue": "lead {goal.name} out",
    "leave": "leave by the stairs",
}


def goal_text(world: World) -> str:
    words = [
        _GOAL_WORDS[goal.kind].format(goal=goal, item=goal.item.replace("-", " "))
        for goal in world.quest.goals
    ]
    return world.quest.text or f"{capital(', and '.join(words))}."


def _is_clear(world: World, index: int) -> bool:
    secrets = world.secrets
    if index not in secrets.laid or secrets.rooms[index].waiting:
        return False
    section, section_at = secrets.laid.index(index), world.board.section_at
    for figure in reversed(world.figures):
        is_foe = figure.side == MONSTERS and not figure.swayed
        if is_foe and (figure.home == section or section_at[figure.at] == section):
            return False
    return world.entered(section) or section in world.explored.met


def _holds_on(world: World, kind: str) -> bool:
    """Whether the level on the table has nothing left to do for a goal."""
    secrets = world.secrets
    if kind == "clear":
        for index in secrets.plan.quest_rooms:  # noqa: SIM110 - It is asked after every action.
            if not _is_clear(world, index):
                return False
        return True
    if kind == "reach":
        sought = [i for i, section in enumerate(secrets.plan.sections) if section.sought]
        return all(i in secrets.laid and world.entered(secrets.laid.index(i)) for i in sought)
    if kind == "all":
        return not world.foes() and not any(room.waiting for room in secrets.rooms)
    return not (secrets.hides_quarry or [f for f in world.figures if "quarry" in f.traits])


def _holds(world: World, goal: Goal) -> bool:
    if goal.kind in ("clear", "reach", "all", "slay"):
        if not _holds_on(world, goal.kind):
            return False
        levels = every_level(world)
        if goal.kind == "clear" and not any(level.secrets.plan.quest_rooms for level in levels):
            return False
        return all(_holds_on(level, goal.kind) for level in levels[1:])
    if goal.kind == "rescue":
        return any(figure.id == goal.captive for figure in world.departed)
    heroes = [f for f in world.figures + world.departed if f.hero]
    if goal.kind == "gold":
        return sum(hero.gold for hero in heroes) >= goal.gold
    if goal.kind == "find":
        return any(truly(world, i).id == goal.item for hero in heroes for i in belongings(hero))
    return any(f.hero for f in world.departed) and not _anyone_left(world)


def _all_hold(world: World) -> bool:
    for goal in world.quest.goals:  # noqa: SIM110 - It is asked after every action.
        if not _holds(world, goal):
            return False
    return True


def wanted(world: World) -> set[int]:
    """The sections of the plan that the goals need the heroes to get to."""
    kinds, secrets = {goal.kind for goal in world.quest.goals}, world.secrets
    if any(level.board.locked_doors for level in every_level(world)):
        # What opens a locked door may be anywhere.
        return set(range(len(secrets.rooms)))
    squares = [*(s.at for s in secrets.plan.stairs if s.to), *(c.at for c in secrets.captives)]
    return {secrets.plan.section_at[square] for square in squares} | {
        index
        for index, (section, room) in enumerate(
            zip(secrets.plan.sections, secrets.rooms, strict=True)
        )
        if section.quest
        or section.sought
        or not kinds.isdisjoint(("gold", "find"))
        or any("all" in kinds or "quarry" in monster.traits for monster in room.waiting)
    }


@memo(16)
def _has_leaving(quest: Quest) -> bool:
    return any(goal.kind in ("leave", "rescue") for goal in quest.goals)


def is_only_leaving_left(world: World) -> bool:
    """Whether the quest is done but for getting out, captives and all."""
    if not world.secrets.rooms:
        return world.quest.only_leaving
    if not _has_leaving(world.quest):
        return False
    return all(
        goal.kind == "leave" or (goal.captive and world.find(goal.captive)) or _holds(world, goal)
        for goal in world.quest.goals
    )


def _anyone_left(world: World) -> bool:
    for figure in world.figures:
        if figure.hero and (figure.wounds > 0 or is_healing(figure)):
            return True
        if figure.hero and any(truly(world, potion).heals for potion in draughts_in(figure)):
            return True
    return False


def verdict(world: World) -> Steps:
    """The steps that end the game if it is over, or that begin its next stage."""
    anyone = _anyone_left(world)
    escaped = not anyone and any(figure.hero for figure in world.departed)
    if (anyone or escaped) and _all_hold(world):
        if anyone and (stage := next_stage(world)):
            return (*spoils(world), BeginStage(stage.number))
        won = Finish(Ending(HEROES, "The quest is done: the heroes win."))
        return (*spoils(world), GatherUp(), won)
    for goal in world.quest.goals:
        if goal.captive and any(figure.id == goal.captive for figure in world.fallen):
            return (Finish(Ending(MONSTERS, f"{goal.name} is dead: the monsters win.")),)
    if anyone:
        return ()
    if escaped:
        return (Finish(Ending(None, "The heroes leave the dungeon with the quest undone.")),)
    return (Finish(Ending(MONSTERS, "No hero is left standing: the monsters win.")),)


class BeginStage(Do[World], tag="crawl.begin-stage"):
    flow = True
    number: int

    def run(self, play: Play[World]) -> None:
        for stage in play.world.stages:
            if stage.number == self.number:
                play.world = at_stage(play.world, stage).halted()
                play.tell(Event("reveal", f"The goal is now: {goal_text(play.world)}"))


class Finish(Do[World], tag="crawl.finish"):
    """Ends the game. Back in town, the survivors learn what they carry."""

    flow = True
    ending: Ending

    def run(self, play: Play[World]) -> None:
        world = play.world
        play.world = replace(
            world,
            figures=tuple(_appraised(world, figure) for figure in world.figures),
            departed=tuple(_appraised(world, figure) for figure in world.departed),
            acting=None,
            queue=(),
        )
        play.end(self.ending, ENDINGS.says(f"The goal: {goal_text(world)}"))


def _appraised(world: World, figure: Figure) -> Figure:
    return with_items(figure, lambda item: replace(truly(world, item), worn=item.worn))


class Leave(Deed, tag="crawl.leave"):
    def label(self, world: World) -> str:
        is_retreat = world.quest.may_return and not is_only_leaving_left(world)
        return "Retreat by the stairs" if is_retreat else "Leave the dungeon by the stairs"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        if not figure.in_party or figure.swayed:
            yield ENDINGS.says("Only the party leaves by the stairs.")
        elif figure.at not in world.board.stair_squares:
            yield ENDINGS.says(f"{figure.name} is not on the stairs.")
        elif figure.at not in world.board.ways_out:
            yield ENDINGS.says("These stairs lead to another level, and not out.")
        elif world.combat:
            yield from no_action(world, figure)

    def run(self, play: Play[World]) -> None:
        play.world, first = turn_spent(play.world), play.world.figure(self.figure)
        is_last = first.hero and not _anyone_left(play.world.without(first.id))
        near = gathering(play.world, first.at).near if is_last else []
        _go_out(play, [first, *(follower for follower in near if not follower.hero)])


def _go_out(play: Play[World], figures: list[Figure]) -> None:
    for figure in figures:
        world = play.world
        play.world = replace(world.without(figure.id), departed=(*world.departed, figure))
        play.tell(Event("leave", f"{figure.name} leaves by the stairs.", figure=figure.id))
        end_spirit_control(play, figure.id)


class SendOut(Deed, tag="crawl.send-out"):
    """A hero on the stairs sees the captives off, and stays."""

    def captives(self, world: World) -> list[Figure]:
        if not any("captive" in figure.traits for figure in world.figures):
            return []
        near = gathering(world, world.figure(self.figure).at).near
        return [figure for figure in near if "captive" in figure.traits]

    def label(self, world: World) -> str:
        return f"See {listed([c.name for c in self.captives(world)]) or 'the captive'} out"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        if not figure.hero or figure.swayed or figure.at not in world.board.ways_out:
            yield impossible("Only a hero on stairs that lead out does that.")
        elif not self.captives(world):
            yield impossible("No freed captive is near.")
        elif world.combat:
            yield CAPTIVES.says("In combat, a captive must get to the stairs by himself.")

    def run(self, play: Play[World]) -> None:
        _go_out(play, self.captives(play.world))
