"""The words and the buttons under the board, for each kind of question."""

from collections.abc import Iterator, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Ask, Choose
from rulekeeper.engine.words import capital, listed, several
from rulekeeper.games.saga.abilities.actions import UseAbility
from rulekeeper.games.saga.abilities.item_actions import Drop, Hand, Open
from rulekeeper.games.saga.abilities.spells import Cast
from rulekeeper.games.saga.abilities.throwing import Hurl
from rulekeeper.games.saga.combat.attacks import Attack
from rulekeeper.games.saga.combat.resolve import Guarding
from rulekeeper.games.saga.combat.rolls import Rerolling
from rulekeeper.games.saga.model.figures import AGGRESSIVE, CAUTIOUS, HEROES, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.escape import Leave
from rulekeeper.games.saga.movement.move import Jump, Leap, Move
from rulekeeper.games.saga.scene.attacks import HANDING
from rulekeeper.games.saga.scene.powers import (
    THROWING,
    is_aimed,
    power_choice,
    power_warnings,
    text_of,
)
from rulekeeper.games.saga.scene.rolls import guard_choices, reroll_choices
from rulekeeper.games.saga.scene.selection import Outlook, deeds_of
from rulekeeper.games.saga.scene.words import event_line
from rulekeeper.games.saga.turns.actions import Deed
from rulekeeper.games.saga.turns.automatic import ChoosingPrey
from rulekeeper.games.saga.turns.event_tile import ChoosingEvent, Reinforce, Reinforcing
from rulekeeper.games.saga.turns.gems import funds
from rulekeeper.games.saga.turns.heroes_turn import (
    ChoosingStances,
    Rejoin,
    Stance,
    asides,
    decisions_to_end_turn,
)
from rulekeeper.games.saga.turns.menu import ActionMenu, Consulting, EndTurn
from rulekeeper.games.saga.turns.overlord_turn import EndActivation
from rulekeeper.scene.parts import Choice, Field

_ELSEWHERE = (Move, Jump, Leap, Attack, Open, Hand, Drop, Hurl)
"""Done by pointing, or from a sheet."""


def prompt(outlook: Outlook) -> str:
    world, question, actor = outlook.world, outlook.question, outlook.actor
    if not isinstance(question, Ask):
        return ""
    asked = question.prompt(world)
    if isinstance(question, Rerolling):
        return f"{asked} The dice show {listed(f'{f.die} {f.value}' for f in question.faces)}."
    if isinstance(question, Guarding):
        gems = funds(world, world[question.blow.guard], "guard")
        return f"{asked} Reserve has {several(gems, 'gem')}."
    if isinstance(question, Reinforcing):
        return f"{asked} Pick a place in a marked zone."
    if actor is None:
        return asked
    if outlook.viewer.tool == HANDING.id:
        return f"Pick a comrade of {actor.name}, to give or take an item."
    if outlook.viewer.tool == THROWING.id and actor.items:
        return f"Pick the zone that {actor.name} throws something to."
    if power := outlook.power_in_hand:
        does, title = "casts" if type(power) is Cast else "uses", power.attempt(world).action.title
        return f"{actor.name} {does} {title}. {text_of(world, power)} Pick the target."
    return (
        _readiness(world, actor) if outlook.holds_party else f"{asked} {_readiness(world, actor)}"
    )


def _readiness(world: World, figure: Figure) -> str:
    if figure.stance == CAUTIOUS:
        return f"{figure.name} is cautious, and rests this turn."
    gems = several(funds(world, figure, "move"), "gem")
    has = f"{several(figure.free_points, 'free point')} and {gems}"
    if figure.attacked:
        return f"{figure.name} has attacked, and has {has}."
    return f"{figure.name} has {has}. Pick a place to move, or an enemy to attack."


def choices(outlook: Outlook) -> Sequence[Choice]:
    world, question = outlook.world, outlook.question
    if not isinstance(question, Ask):
        return list(_rejoining(outlook))
    if isinstance(question, Guarding):
        return guard_choices(world, question, outlook.asked[0])
    if isinstance(question, Rerolling):
        return reroll_choices(outlook.view, outlook.asked[0])
    if isinstance(question, ChoosingStances):
        return list(_stances(world, outlook.asked))
    if isinstance(question, Consulting):
        answers = [Decision(role, question.default(world, role)) for role in outlook.asked]
        return [Choice(answers[0].action.label(world), answers, key="g", tone="good")]
    if isinstance(question, ActionMenu):
        return [*_deeds(outlook), *_others(outlook, question), *_rejoining(outlook)]
    return sorted(_answers(outlook, question), key=lambda choice: choice.key == "e")


def stance_choice(world: World, stance: Stance) -> Choice:
    label = f"{world.name(stance.figure)}: {stance.stance}"
    acts = "acts" if stance.stance == AGGRESSIVE else "only defends"
    detail = f"{acts}, recovers {stance.recovered(world)}"
    return Choice(label, [Decision(stance.figure, stance)], detail)


def _stances(world: World, heroes: Sequence[str]) -> Iterator[Choice]:
    if len(heroes) == 1:
        yield from (
            replace(stance_choice(world, Stance(heroes[0], each)), key=each[0])
            for each in (AGGRESSIVE, CAUTIOUS)
        )
        return
    whom = "The rest" if any(hero.ready for hero in world.heroes) else "All"
    for name, key in ((AGGRESSIVE, "a"), (CAUTIOUS, "c")):
        stances = [Stance(hero, name) for hero in heroes]
        detail = f"recover {', '.join(str(stance.recovered(world)) for stance in stances)}"
        decisions = [Decision(stance.figure, stance) for stance in stances]
        yield Choice(
            f"{whom} {name}", decisions, detail, key=key, tone="good" if key == "a" else "plain"
        )
    yield from (stance_choice(world, Stance(hero, CAUTIOUS)) for hero in heroes)


def deed_choice(outlook: Outlook, deed: Deed) -> Choice:
    figure = outlook.world[deed.figure]
    label = capital(deed.label(outlook.world).removeprefix(f"{figure.name}: "))
    return Choice(
        label, outlook.plays(figure, deed), tone="magic" if type(deed) is Cast else "plain"
    )


def _deeds(outlook: Outlook) -> Iterator[Choice]:
    """What the figure in hand does without pointing, a house rule's new deeds among them."""
    world = outlook.world
    for deed in deeds_of(world, outlook.actor.id) if outlook.actor else ():
        if isinstance(deed, Cast | UseAbility):
            if not is_aimed(world, deed):
                choice = power_choice(outlook, deed)
                yield replace(
                    choice, detail=". ".join([choice.detail, *power_warnings(world, deed)])
                )
        elif isinstance(deed, Leave):
            if _should_leave(world, world[deed.figure]):
                yield replace(deed_choice(outlook, deed), tone="good")
        elif type(deed) not in _ELSEWHERE:
            yield deed_choice(outlook, deed)


def _should_leave(world: World, hero: Figure) -> bool:
    """If not, the button is on his sheet, where it is not pressed by mistake."""
    return any(
        goal.escape or any(item.id in goal.carry_off for item in hero.items)
        for goal in world.plot.goals
    )


def sheet_deeds(outlook: Outlook, figure: Figure) -> list[Choice]:
    """Dropping an item and leaving; or everything, for one that acts without being activated."""
    if not outlook.commands(figure) or (figure.ready and figure is not outlook.actor):
        return []
    every = deeds_of(outlook.world, figure.id)
    if not figure.ready:
        return [deed_choice(outlook, deed) for deed in every]
    drop = next((deed for deed in every if isinstance(deed, Drop)), None)
    leave = [deed_choice(outlook, deed) for deed in every if isinstance(deed, Leave)]
    if drop is None:
        return leave
    item = Field("item", "Item", "select", drop.item, [(i.id, i.name) for i in figure.items])
    return [Choice("Drop an item", outlook.plays(figure, drop), fields=[item]), *leave]


def _rejoining(outlook: Outlook) -> Iterator[Choice]:
    """For someone who shares the party, and had said that a hero was done."""
    world = outlook.world
    if isinstance(outlook.view.waiting, ActionMenu) and not outlook.holds_party:
        for hero in world.heroes:
            if hero.done and hero.id in outlook.viewer.roles:
                own = (aside for aside in asides(world, hero) if isinstance(aside, Rejoin))
                yield from (Choice(a.label(world), [Decision(hero.id, a)]) for a in own)


def _others(outlook: Outlook, question: ActionMenu) -> Iterator[Choice]:
    world, heroes = outlook.world, outlook.viewer.side == HEROES
    for role in outlook.asked:
        # One person has nobody to hand the turn to, so the way of stopping is left out.
        for index, action in list(enumerate(question.others(world, role)))[outlook.holds_party :]:
            ends = isinstance(action, EndTurn | EndActivation) or (heroes and not index)
            key = "e" if ends and role == outlook.asked[0] else ""
            label = question.label(world, action)
            yield Choice(label, [Decision(role, action)], key=key, tone="warn" if ends else "plain")
    if outlook.holds_party:
        decisions = decisions_to_end_turn(world, outlook.viewer.roles)
        left = several(sum(hero.gems.reserve for hero in world.heroes), "gem")
        yield Choice("End the turn", decisions, f"{left} left to guard with", key="e", tone="warn")


def _answers(outlook: Outlook, question: Ask[World]) -> Iterator[Choice]:
    world = outlook.world
    roles = outlook.asked[:1] if isinstance(question, ChoosingPrey) else outlook.asked
    for role in roles:
        who = f"{world.name(role)}: " if len(roles) > 1 else ""
        for offer in question.offers(world, role):
            if isinstance(offer, Reinforce):
                continue
            choice = Choice(who + question.label(world, offer), [Decision(role, offer)])
            option = offer.option if isinstance(offer, Choose) else ""
            if isinstance(question, ChoosingEvent) and option.isdigit():
                choice = replace(choice, detail=event_line(world, world.plot.events[int(option)]))
            yield replace(choice, key="e", tone="warn") if type(offer) is EndTurn else choice
