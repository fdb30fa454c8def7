"""Questions other than a turn: buttons, and the same answers by pointing at the board."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.referee import Decision, objections
from rulekeeper.engine.steps import Action, Ask, Choose, State
from rulekeeper.games.crawl.combat.melee import NextBlow
from rulekeeper.games.crawl.combat.resolve import AfterKill, StepIn
from rulekeeper.games.crawl.model.equipment import OFF, Attempt
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.movement.walk import TrapChance, snare_of
from rulekeeper.games.crawl.scene import shading
from rulekeeper.games.crawl.scene.attacks import blow_sums
from rulekeeper.games.crawl.scene.charts import answer_charts
from rulekeeper.games.crawl.scene.pieces import emblem_of, livery_of, middle, radius_of
from rulekeeper.games.crawl.turns.deployment import Placement, PlaceMonster
from rulekeeper.games.crawl.turns.gm_hand import CounterChance
from rulekeeper.games.crawl.turns.order import Arrange, present
from rulekeeper.geometry.squares import Square
from rulekeeper.scene.parts import Choice, Preview
from rulekeeper.scene.presenter import Marked
from rulekeeper.scene.svg import NOTHING, Svg, join, placed, tag
from rulekeeper.scene.tokens import BAD, ROUTE, token


def _square_of(action: Action[World]) -> Square | None:
    """The square that an answer picks, if it picks one."""
    if isinstance(action, PlaceMonster):
        return action.at
    if isinstance(action, Choose):
        return snare_of(action.option)
    return action.to if isinstance(action, StepIn) else None


def _figure_of(world: World, action: Action[World]) -> Figure | None:
    """The figure that an answer picks, if it picks one."""
    if isinstance(action, Choose):
        return world.find(action.option) or world.find(action.option.partition(":")[2])
    return world.find(getattr(action, "target", ""))


def _striker(step: Ask[World]) -> str:
    """Who strikes again, if that is the question."""
    if isinstance(step, AfterKill):
        return step.kill.blow.attacker
    return step.figure if isinstance(step, NextBlow) else ""


def subject(view: State[World]) -> str:
    """The figure that the waiting step is about."""
    step, acting = view.waiting, view.world.acting
    about = (_striker(step) or getattr(step, "figure", "")) if isinstance(step, Ask) else ""
    if isinstance(about, str) and view.world.find(about):
        return about
    return acting.figure if acting else ""


def marked(view: State[World], action: Action[World]) -> Marked:
    if square := _square_of(action):
        return Marked(spot=square)
    if isinstance(action, Arrange):
        return Marked(action.order[:1])
    picked = _figure_of(view.world, action)
    return Marked([figure] if (figure := picked.id if picked else subject(view)) else [])


def _choice(view: State[World], step: Ask[World], role: str, action: Action[World]) -> Choice:
    world, decision = view.world, Decision(role, action)
    choice = Choice(step.label(world, action), [decision])
    if isinstance(action, Arrange):
        return _arrangement(world, action, choice)
    if (striker := _striker(step)) and (target := _figure_of(world, action)):
        charts = answer_charts(view, decision, striker, target.id)
        kill = sum(bar.chance for chart in charts[:1] for bar in chart.bars if bar.tone == "good")
        return replace(choice, detail=f"{kill:.0%} to fell it" if kill else "", tone="bad")
    return choice


def _arrangement(world: World, action: Arrange, choice: Choice) -> Choice:
    now = present(world)
    if action.order == now:
        return replace(choice, label="Keep this order", detail=choice.label, tone="good", key="e")
    is_backward = action.order == now[::-1] and len(now) > 2
    first = world.figure(action.order[0]).name
    return replace(choice, label="Backward" if is_backward else f"{first} first")


def choices(view: State[World], step: Ask[World], roles: Sequence[str]) -> list[Choice]:
    """A button for each answer, but for the many that pick a square."""
    answers = {action: role for role in roles for action in step.offers(view.world, role)}
    return [
        _choice(view, step, role, action)
        for action, role in answers.items()
        if isinstance(action, StepIn) or not _square_of(action)
    ]


def prompt(world: World, step: Ask[World]) -> str:
    if isinstance(step, TrapChance) and "trap" in world.secrets.hand:
        return f"{step.prompt(world)} Pick one of the marked squares to play it there."
    if isinstance(step, CounterChance) and len(step.options(world)) == 1:
        return f"{step.prompt(world)} None of your counters fits: being asked hides your hand."
    return ""


def marks(world: World, step: Ask[World], role: str) -> Svg:
    offers = step.offers(world, role)
    squares = list(filter(None, map(_square_of, offers)))
    figures = dict.fromkeys(filter(None, (_figure_of(world, action) for action in offers)))
    walk = NOTHING
    if isinstance(step, TrapChance):
        walk = shading.route(world.figure(step.walk.figure), step.walk.path)
    color = BAD if _striker(step) else ROUTE
    return join(
        [shading.tiles(squares, "pick"), walk, *(shading.brackets(f, color) for f in figures)]
    )


def _answers_at(view: State[World], step: Ask[World], role: str, at: Square) -> Iterator[Choice]:
    world, pointed = view.world, view.world.figure_at(at)
    for action in step.offers(world, role):
        if _square_of(action) == at:
            yield Choice(step.label(world, action), [Decision(role, action)])
        elif pointed and _figure_of(world, action) is pointed:
            choice = Choice(step.label(world, action), [Decision(role, action)])
            yield _with_odds(view, step, choice, pointed)


def _with_odds(view: State[World], step: Ask[World], choice: Choice, target: Figure) -> Choice:
    world, striker = view.world, view.world.find(_striker(step))
    if striker is None:
        return choice
    attempt = Attempt(striker.weapon)
    if isinstance(step, NextBlow):
        attempt = Attempt(step.weapon(world), off_hand=step.hands[0] == OFF)
    charts = answer_charts(view, choice.decisions[0], striker.id, target.id)
    return replace(
        choice, sums=blow_sums(world, striker, target, attempt), charts=charts, tone="bad"
    )


def preview(view: State[World], step: Ask[World], role: str, at: Square) -> Preview | None:
    if isinstance(step, Placement):
        return _placing(view, step, role, at)
    found = list(_answers_at(view, step, role, at))
    return Preview(step.topic or step.prompt(view.world), found) if found else None


def _placing(view: State[World], step: Placement, role: str, at: Square) -> Preview | None:
    monster, decision = step.arrival.monsters[0], Decision(role, PlaceMonster(at))
    title = f"Place {monster.name}"
    if at not in view.world.board.section_at or view.world.figure_at(at):
        return None
    if found := objections(view, decision):
        can_overrule = not objections(view, replace(decision, overruled=True))
        return Preview(title, objections=found, refused=decision if can_overrule else None)
    art = token(emblem_of(monster), livery_of(monster), radius_of(monster))
    ghost = tag("g", placed(art, middle(monster, at)), opacity=0.8)
    return Preview(title, [Choice("Place it here", [decision])], overlay=ghost)
