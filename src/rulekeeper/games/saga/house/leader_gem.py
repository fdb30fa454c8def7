"""A leader's ally gets a free gem."""

from collections.abc import Iterator

from rulekeeper.engine.data import replace
from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Event
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.saga.model.figures import Figure, Mark
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import HOUSE_SOURCE
from rulekeeper.games.saga.turns.allies import after_rally
from rulekeeper.games.saga.turns.gems import own_gems, pay

rule = HouseRule(
    game="saga",
    id="leader-gem",
    title="The leader's gem",
    summary="An ally activated by a hero with Leadership gets a free gem.",
    source=HOUSE_SOURCE,
    text=(
        "When a hero who may activate an ally also has Leadership, a free gem is put beside the "
        "ally that he activates. The ally may spend it on extra movement, guard or a reroll. It "
        "never holds more than {most}."
    ),
    readings=(
        "The gem comes from the box and goes back there, and stays until it is spent.",
        "Without scenario-allies every activation earns it.",
        "The ally spends it before any gem of its hero's.",
    ),
)
MOST = rule.setting("most", 1, "The most free gems that an ally holds", low=1, high=4)
_USES = {"move": "extra movement", "guard": "guard", "reroll": "a reroll"}


class FreeGem(Mark, tag="saga.leader-gem.gem"):
    gems = 1

    def note(self) -> str:
        return "A free gem"


@rule.replaces(own_gems)
def free_gems(world: World, figure: Figure, space: str) -> int:
    return figure.marks.count(FreeGem()) if space in _USES else 0


@rule.adds(after_rally)
def a_leader_activates(world: World, hero: Figure, ally: Figure) -> Iterator[Step[World]]:
    if "leadership" in hero.skills and ally.marks.count(FreeGem()) < MOST.whole(world):
        yield GiveGem(ally.id)


@rule.replaces(pay)
def free_gem_first(world: World, play: Play[World], figure: Figure, gems: int, space: str) -> None:
    if used := min(gems, free_gems(world, figure, space)) if figure.marks else 0:
        marks = list(figure.marks)
        for _ in range(used):
            marks.remove(FreeGem())
        world = play.world = world.with_figures(replace(figure, marks=tuple(marks)))
        text = f"{figure.name} spends its free gem on {_USES[space]}."
        why = (rule.says("The gem goes back to the box."),)
        play.tell(Event("free-gem", text, why, figure=figure.id, amount=-used))
    pay.base(world, play, figure, gems - used, space)


class GiveGem(Do[World], tag="saga.leader-gem.give"):
    figure: str

    def run(self, play: Play[World]) -> None:
        ally = play.world[self.figure]
        play.world = play.world.with_figures(replace(ally, marks=(*ally.marks, FreeGem())))
        why = (rule.says(f"{play.world.name(ally.patron)} has Leadership."),)
        text = f"A free gem is put beside {ally.name}."
        play.tell(Event("free-gem", text, why, figure=ally.id, amount=1))
