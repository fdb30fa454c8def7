"""The questions in mid-attack: guarding and rerolls, with what each answer is worth."""

from collections.abc import Mapping, Sequence

from rulekeeper.engine.odds import TooMuchWorkError, odds_after
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.rulings import Face
from rulekeeper.engine.steps import Action, State
from rulekeeper.engine.words import several
from rulekeeper.games.saga.combat.modifiers import Blow, defense_dice
from rulekeeper.games.saga.combat.odds import UNTIL_DAMAGE, damage_odds, first_amount
from rulekeeper.games.saga.combat.resolve import Guard, Guarding, Hit, Parry
from rulekeeper.games.saga.combat.rolls import Reroll, Rerolling, successes
from rulekeeper.games.saga.model.dice import pooled, worded
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.scene.charts import chance_chart, damage_chart, mean
from rulekeeper.games.saga.scene.drawing.ink import die
from rulekeeper.games.saga.scene.selection import Outlook
from rulekeeper.memo import memo
from rulekeeper.scene.parts import Bar, Chart, Choice, Field, Piece, Preview, Tone
from rulekeeper.scene.presenter import within_budget
from rulekeeper.scene.svg import Box, tag

DIE = "die:"
"""What the ids of the dice's pieces begin with."""
_MOST_COMPARED, _MOST_LISTED = 5, 9
_ALL_BUT_SURE = 0.97


@memo(64)
def guard_choices(world: World, question: Guarding, role: str) -> Sequence[Choice]:
    """Each amount with its odds, up to the first that is all but sure to stop the blow."""
    offers, choices = question.offers(world, role), []
    guards = [offer for offer in offers if isinstance(offer, Guard)]
    for guard in guards[:_MOST_LISTED]:
        try:
            damage = damage_odds(world, question.blow, guard.gems, total=question.total)
        except TooMuchWorkError:
            break
        choices.append(
            _guard_choice(world, question.blow, Decision(role, guard), guard.gems, damage)
        )
        if damage.get(0, 0) > _ALL_BUT_SURE:
            break
    if more := guards[len(choices) :]:
        gems = Field("gems", "Gems", "number", more[0].gems, low=0, high=more[-1].gems)
        choices.append(Choice("Another amount", [Decision(role, more[0])], fields=[gems]))
    others = (offer for offer in offers if not isinstance(offer, Guard))
    return choices + [
        Choice(question.label(world, offer), [Decision(role, offer)], tone="magic")
        for offer in others
    ]


def _guard_choice(
    world: World, blow: Blow, decision: Decision, gems: int, damage: Mapping[int, float]
) -> Choice:
    label = several(gems, "gem") if gems else "Do not guard"
    if gems >= _MOST_COMPARED:
        return Choice(label, [decision], f"unhurt {min(0.99, damage.get(0, 0)):.0%}")
    chart = damage_chart(damage, world[blow.target].life, suffered=True)
    return Choice(
        label, [decision], worded(pooled(defense_dice(world, blow, gems))), charts=[chart]
    )


@memo(64)
def reroll_choices(view: State[World], role: str) -> Sequence[Choice]:
    """Keeping first, and then the rerolls that gain most."""
    world, question = view.world, view.waiting
    assert isinstance(question, Rerolling)

    def loss(offer: Action[World]) -> float:
        return -question.gain(world, offer) if isinstance(offer, Reroll) else -100

    def choice(offer: Action[World]) -> Choice:
        label, decisions = question.label(world, offer), [Decision(role, offer)]
        gain = -loss(offer)
        charts = within_budget(lambda: [_worth(view, question, decisions[0])]) if gain > 0 else ()
        if not isinstance(offer, Reroll):
            total = several(successes(question.faces), "success")
            return Choice(label, decisions, total, charts=charts, key="k")
        is_free = question.is_free(offer.color)
        change = f"{abs(gain):.1f} {'better' if gain > 0 else 'worse'}" if gain else "no better"
        detail = f"{'Free' if is_free else '1 gem'}; {change} on average"
        tone: Tone = "good" if gain > 0 and is_free else "plain"
        return Choice(offer.label(world), decisions, detail, charts=charts, tone=tone)

    return [choice(offer) for offer in sorted(question.offers(world, role), key=loss)]


def _worth(view: State[World], question: Rerolling, decision: Decision) -> Chart:
    world, purpose, answer = view.world, question.purpose, decision.action
    if isinstance(purpose, Hit | Parry) or purpose.harmful:
        damage = first_amount(odds_after(view, decision, UNTIL_DAMAGE))
        if isinstance(purpose, Hit):
            title = f"≈ {mean(damage):.1f} before guard"
            return damage_chart(damage, max(1, world[purpose.blow.target].life), title=title)
        return damage_chart(damage, max(1, world[question.figure].life), suffered=True)
    totals = [successes(question.faces)]
    if isinstance(answer, Reroll):
        totals = [totals[0] - answer.face + face for face in world.plot.die(answer.color).faces]
    if purpose.stakes(world):
        made = sum(total >= purpose.enough(world) for total in totals) / len(totals)
        return chance_chart(f"The {purpose.word}", made, "Succeeds", "Fails")
    spread = {total: totals.count(total) / len(totals) for total in sorted(totals)}
    bars = [Bar(str(total), chance, "good") for total, chance in spread.items()]
    return Chart(f"{mean(spread):.1f} on average", bars)


def dice_asked_about(outlook: Outlook) -> Sequence[Face]:
    question = outlook.view.waiting
    return question.faces if isinstance(question, Rerolling) else ()


def dice_pieces(outlook: Outlook, box: Box) -> list[Piece]:
    """The dice as they lie, along the near edge of the table, while a reroll is considered."""
    faces = dice_asked_about(outlook)
    x, y, width, height = box
    size = min(width / 15, width / (1.2 * len(faces) + 1))
    first = x + width / 2 - 0.6 * size * (len(faces) - 1)
    shadow = tag("circle", r=size * 0.78, fill="#000", opacity=0.45)
    return [
        Piece(
            f"{DIE}{index}",
            tag("g", shadow, die(face.die, (0, 0), size, face.value)),
            (first + 1.2 * size * index, y + height - size * 0.9),
            f"Die: {face.die} {face.value}",
            size / 2,
        )
        for index, face in enumerate(faces)
    ]


def die_preview(outlook: Outlook, piece: str) -> Preview | None:
    question = outlook.question
    if not isinstance(question, Rerolling):
        return None
    face = {f"{DIE}{index}": face for index, face in enumerate(question.faces)}.get(piece)
    if face is None:
        return None
    role, reroll = outlook.asked[0], Reroll(face.die, face.value)
    choices = [c for c in reroll_choices(outlook.view, role) if c.decisions[0].action == reroll]
    objections = question.objections(outlook.world, role, reroll)
    lines = [] if choices or objections else ["That face cannot be bettered."]
    return Preview(f"The {face.die} {face.value}", choices, objections, lines=lines)
