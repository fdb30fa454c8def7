"""The dungeon counters that are played in the GM's phase."""

from collections.abc import Iterable, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import Option, Play, RollFor
from rulekeeper.engine.words import listed
from rulekeeper.games.crawl.abilities.mind_control import end_spirit_control
from rulekeeper.games.crawl.combat.rolls import OneDie, d12s
from rulekeeper.games.crawl.dungeon.tables import Outcome, TableRoll, monsters_of
from rulekeeper.games.crawl.model.equipment import belongings
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.levels import every_level
from rulekeeper.games.crawl.model.world import World, public
from rulekeeper.games.crawl.rulebook import EXPLORATION
from rulekeeper.games.crawl.space.occupancy import free_floor
from rulekeeper.games.crawl.space.routes import lanes_for
from rulekeeper.games.crawl.turns.deployment import Arrival
from rulekeeper.games.crawl.turns.encounters import Appear
from rulekeeper.games.crawl.turns.gm_hand import PASS, CounterChance, DrawCounter, play_counter
from rulekeeper.memo import memo

ARRIVAL_DISTANCE = 6


@hook
def counter_roll_terms(world: World, end: str) -> Iterable[Reason]:
    """Terms added to how many of the `low` or the `high` exploration rolls give a counter."""
    return ()


def counter_faces(world: World) -> tuple[tuple[int, ...], tuple[Reason, ...]]:
    """The exploration rolls that give the GM a counter, and the rules that say so."""
    return _counter_faces(counter_roll_terms(world, "low"), counter_roll_terms(world, "high"))


@memo(16)
def _counter_faces(
    low: tuple[Reason, ...], high: tuple[Reason, ...]
) -> tuple[tuple[int, ...], tuple[Reason, ...]]:
    faces = tuple(
        n for n in range(1, 13) if n <= 1 + whole_total(low) or n >= 12 - whole_total(high)
    )
    text = f"The GM draws a counter on {listed(map(str, faces), 'or') or 'no roll'}."
    rules = dict.fromkeys(term.rule for term in low + high) or [EXPLORATION.id]
    return faces, tuple(Reason(rule, text) for rule in rules)


@public
class ExplorationRoll(OneDie, tag="crawl.exploration-roll"):
    flow = True

    def about(self, world: World) -> RollFor:
        return RollFor("exploration")

    def passes(self, world: World, faces: tuple[int, ...]) -> bool:
        return faces[0] in counter_faces(world)[0]

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        winning, why = counter_faces(play.world)
        play.tell(Event("roll", f"The GM rolls {faces[0]}.", why, d12s(faces)))
        if faces[0] in winning:
            play.then(DrawCounter())


class WanderingMonsters(Outcome, tag="crawl.newcomers"):
    """Monsters that come upon the party, from a few squares off and within a hero's sight."""

    ambush: bool = False

    def run(self, play: Play[World]) -> None:
        come_upon_the_party(play, monsters_of(play.world, self.rows[0]), self.ambush)


def come_upon_the_party(play: Play[World], monsters: tuple[Figure, ...], ambush: bool) -> None:
    world, grid, heroes = play.world, play.world.board.grid, play.world.heroes()
    if not heroes or not monsters:
        return
    start, free = grid.mask(hero.at for hero in heroes), free_floor(world)
    layers = grid.flood(start, lanes_for(world, heroes[0]), ARRIVAL_DISTANCE)
    squares = (square for layer in reversed(layers) for square in grid.squares(layer & free))
    seen = (s for s in squares if any(grid.line(hero.at, s) is not None for hero in heroes))
    anchor = next(seen, heroes[0].at)
    section = world.board.section_at[anchor]
    play.then(Appear(Arrival(section, anchor, monsters, ambush=ambush, strangers=True)))


class WanderingChance(CounterChance, tag="crawl.wandering-chance"):
    flow = True

    def prompt(self, world: World) -> str:
        return "The exploration turn is ending. Wandering monsters?"

    def plays(self, world: World) -> Sequence[Option]:
        return [Option("wandering", "Wandering monsters")]

    def chosen(self, play: Play[World], option: str) -> None:
        if option != PASS:
            play_counter(play, "wandering")
            play.then(TableRoll(("wandering",), WanderingMonsters()))


class CombatChance(CounterChance, tag="crawl.combat-chance"):
    flow = True
    ambushed: bool = False

    def prompt(self, world: World) -> str:
        return "The GM's phase begins. Play a counter?"

    def plays(self, world: World) -> Sequence[Option]:
        foes = [foe for foe in world.foes() if not foe.stance]
        goals = (*world.quest.goals, *(goal for stage in world.stages for goal in stage.goals))
        doors = (door for level in every_level(world) for door in level.secrets.plan.locked_doors)
        sought = {*(goal.item for goal in goals), *(door.key for door in doors)} - {""}
        free = [
            foe
            for foe in foes
            if "special" in foe.traits and "quarry" not in foe.traits
            if sought.isdisjoint(item.id for item in belongings(foe))
        ]
        return [
            *[Option("ambush", "Ambush: more monsters")] * (not self.ambushed),
            *(Option(f"escape:{foe.id}", f"{foe.name} escapes") for foe in free),
            *(Option(f"fate:{foe.id}", f"A Fate point for {foe.name}") for foe in foes),
        ]

    def chosen(self, play: Play[World], option: str) -> None:
        if option == PASS:
            return
        kind, _, name = option.partition(":")
        play_counter(play, kind)
        play.then(replace(self, ambushed=self.ambushed or kind == "ambush"))
        if kind == "ambush":
            play.then(TableRoll(("ambush",), WanderingMonsters(ambush=True)))
            return
        world, monster = play.world, play.world.figure(name)
        if kind == "fate":
            fate = monster.fate + 1
            play.world = world.changed(name, fate=fate, max_fate=max(fate, monster.max_fate))
            play.tell(Event("fate", f"{monster.name} gains a Fate point.", figure=name))
        else:
            escape(play, monster)


def escape(play: Play[World], monster: Figure) -> None:
    world = play.world
    play.world = replace(world.without(monster.id), departed=(*world.departed, monster))
    play.tell(Event("leave", f"{monster.name} escapes!", figure=monster.id))
    end_spirit_control(play, monster.id)
