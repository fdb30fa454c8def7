"""The crawl's verbs for own rules."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.own import Effect
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.crawl.abilities.mind_control import (
    Enthralled,
    FindMinds,
    Turned,
    release,
    sway,
    swayable,
)
from rulekeeper.games.crawl.abilities.spells import figures_under, joined
from rulekeeper.games.crawl.combat import damage
from rulekeeper.games.crawl.combat.modifiers import LATER, Blow
from rulekeeper.games.crawl.combat.resolve import Strike
from rulekeeper.games.crawl.combat.rolls import Check
from rulekeeper.games.crawl.dungeon.explore import gm_phase_begins
from rulekeeper.games.crawl.dungeon.traps import OpenPit
from rulekeeper.games.crawl.model.equipment import Boost
from rulekeeper.games.crawl.model.figures import CHARACTERISTICS, Figure
from rulekeeper.games.crawl.model.world import World, public
from rulekeeper.games.crawl.movement.fall import Fall
from rulekeeper.games.crawl.movement.leap import hop
from rulekeeper.games.crawl.space.occupancy import distance
from rulekeeper.games.crawl.space.routes import reach
from rulekeeper.games.crawl.turns.actions import turn_spent
from rulekeeper.games.crawl.turns.alertness import provoked
from rulekeeper.own_rules.steps import Doing, RunEffects, Scoped
from rulekeeper.own_rules.vocabulary import THEN, TRUE, WHO, Value, Verbs

MOST_DICE = 40
_LONGEST_PUSH = 40
VERBS = Verbs()
verb = VERBS.verb
Effects = tuple[Effect, ...]
_FLAG = Value("truth", False)


def _harmed(doing: Doing, figure: Figure) -> Figure:
    """Harm from an enemy brings a figure into the fight."""
    me = doing.context.me
    if me and me.id != figure.id:
        doing.play.world = provoked(doing.play.world, figure)
    return doing.play.world.figure(figure.id)  # type: ignore[no-any-return]


@verb(
    "wound",
    Value("amount"),
    "{who} loses {wound Wound}[{past_fate}, which Fate cannot cancel]",
    who=WHO,
    past_fate=_FLAG,
)
def _wound(doing: Doing, amount: int, figure: Figure, past_fate: bool) -> None:
    harm = damage.wound_past_fate if past_fate else damage.wound
    harm(doing.play, _harmed(doing, figure), max(0, amount), doing.cause)


class IfWounded(Scoped, Do[World], tag="crawl.if-wounded"):
    figure: str
    wounds: int
    """What it had before."""
    then: Effects

    def run(self, play: Play[World]) -> None:
        figure = play.world.find(self.figure)
        if figure and figure.wounds < self.wounds:
            play.then(RunEffects(self.scope, self.then))


@verb(
    "damage",
    Value("amount"),
    "{who} suffers {damage damage die}[; if it is wounded and lives, {if_wounded}]",
    who=WHO,
    if_wounded=THEN,
)
def _damage(doing: Doing, dice: int, figure: Figure, then: Effects) -> None:
    figure, source = _harmed(doing, figure), doing.scope.me or figure.id
    if then:
        doing.play.then(IfWounded(doing.scope, figure.id, figure.wounds, then))
    doing.play.then(damage.damage(doing.play.world, source, figure, min(MOST_DICE, dice)))


@verb("heal", Value("amount"), "{who} regains {heal Wound}", who=WHO)
def _heal(doing: Doing, amount: int, figure: Figure) -> None:
    damage.heal(
        doing.play, figure, amount, f"{doing.rule.title}: {figure.name} is healed.", doing.why
    )


@verb("kill", Value("who"), "{kill} dies")
def _kill(doing: Doing, figure: Figure) -> None:
    damage.kill(doing.play, figure, doing.why, cause=doing.cause)


@verb(
    "test",
    Value("word", choices=CHARACTERISTICS),
    "{who} takes a test of {test}[; on a pass, {then}][; on a failure, {else}]",
    who=WHO,
    then=THEN,
    else_=THEN,
)
def _test(doing: Doing, name: str, figure: Figure, passed: Effects, failed: Effects) -> None:
    why = Reason(doing.rule.id, f"for {doing.rule.title}")
    doing.play.then(Check(figure.id, name, why, doing.steps(passed), doing.steps(failed)))


@verb(
    "attack",
    Value("who", "other"),
    "{who} makes a free attack on {attack}, if it can reach",
    who=WHO,
)
def _attack(doing: Doing, target: Figure, attacker: Figure) -> None:
    if target.id != attacker.id:
        doing.play.then(Strike(Blow(attacker.id, target.id, LATER, free=True)))


@verb(
    "boost",
    Value("word", choices=CHARACTERISTICS),
    "the {boost} of {who} changes by {by} until exploration resumes",
    by=Value("amount"),
    who=WHO,
)
def _boost(doing: Doing, name: str, amount: int, figure: Figure) -> None:
    """The same boost from the same rule does not add up."""
    doing.play.world = doing.play.world.with_figure(
        figure.marked(Boost(doing.rule.title, name, amount))
    )


def _gain(key: str, words: str) -> None:
    @verb(f"gain_{key}", Value("amount"), f"{{who}} gains {{gain_{key}}} {words}", who=WHO)
    def gain(doing: Doing, amount: int, figure: Figure) -> None:
        old = getattr(figure, key)
        figure = replace(figure, **{key: max(0, old + amount)})
        most = max(figure.max_fate, figure.fate) if key == "fate" else figure.max_fate
        doing.play.world = doing.play.world.with_figure(replace(figure, max_fate=most))
        if change := getattr(figure, key) - old:
            doing.tell(
                f"{figure.name} {'gains' if change > 0 else 'loses'} {abs(change)} {words}.", figure
            )


for _key, _words in {"gold": "gold", "fate": "Fate", "components": "in components"}.items():
    _gain(_key, _words)


@verb(
    "grant_fate",
    Value("word", choices=("for-now", "for-good")),
    "{who} gains a Fate point {grant_fate}",
    who=WHO,
)
def _grant_fate(doing: Doing, lasting: str, figure: Figure) -> None:
    """One for now is gone after the expedition; one for good comes back with the rest."""
    most = figure.max_fate + (lasting == "for-good")
    doing.play.world = doing.play.world.changed(figure.id, fate=figure.fate + 1, max_fate=most)
    doing.tell(f"{figure.name} gains a Fate point {lasting.replace('-', ' ')}.", figure)


@verb("skip", Value("who"), "{skip} loses what is left of its turn in this phase")
def _skip(doing: Doing, figure: Figure) -> None:
    world = doing.play.world.changed(figure.id, heading=None)
    world = replace(world, queue=tuple(name for name in world.queue if name != figure.id))
    is_up = world.acting and world.acting.figure == figure.id
    doing.play.world = turn_spent(world) if is_up else world


@verb(
    "enthrall",
    Value("amount"),
    "the GM controls {who} for {enthrall turn}, or until it is knocked out",
    who=WHO,
)
def _enthrall(doing: Doing, turns: int, figure: Figure) -> None:
    if turns > 0 and figure.in_party and figure.standing and not figure.swayed:
        doing.play.world = doing.play.world.halted()
        last_turn = doing.play.world.turn + turns
        sway(doing.play, replace(figure, heading=None), figure, Enthralled(last_turn))


@gm_phase_begins.also
def _thralls(world: World) -> list[Step[World]]:
    spells = ((f.id, f.mark(Enthralled)) for f in world.figures if f.swayed)
    return [ComeTo(name) for name, spell in spells if spell and spell.last_turn < world.turn]


@public
class ComeTo(Do[World], tag="crawl.come-to"):
    figure: str

    def run(self, play: Play[World]) -> None:
        if (figure := play.world.find(self.figure)) and figure.swayed:
            release(play, figure)


@verb(
    "push",
    Value("amount"),
    "{who} is pushed {push square} away, or pulled if that is below 0",
    who=Value("who", "other"),
)
def _push(doing: Doing, squares: int, figure: Figure) -> None:
    """From the other end of the blow or action, by free squares, as far as each step is a gain."""
    world, context = doing.play.world, doing.context
    source = context.other if context.me and figure.id == context.me.id else context.me
    if source is None or source.id == figure.id:
        return

    def gain(moved: Figure) -> tuple[int, int]:
        apart = (moved.at[0] - source.at[0]) ** 2 + (moved.at[1] - source.at[1]) ** 2
        sign = 1 if squares > 0 else -1
        return sign * distance(world, source.squares, moved.squares), sign * apart

    moved = figure
    for _ in range(min(abs(squares), _LONGEST_PUSH)):
        ways = reach(world.with_figure(moved), moved, 1, zones=False).squares()
        best = max((replace(moved, at=to) for to in ways), key=gain, default=moved)
        if gain(best)[0] <= gain(moved)[0]:
            break
        moved = best
    if moved is not figure:
        doing.play.then(hop(figure, moved.at, f"{doing.rule.title}: {figure.name} is moved."))


@verb("fall", Value("who"), "a pit opens under {fall}")
def _fall(doing: Doing, figure: Figure) -> None:
    """A trap's pit opens on the trap's own square, if that is free."""
    world, at = doing.play.world, doing.context.facts.get("at", figure.at)
    if (
        not figure.large
        and world.figure_at(at) in (None, figure)
        and at not in world.board.stair_squares
    ):
        doing.play.then(OpenPit(at), Fall(figure.id, at))


@verb("alert", Value("who"), "{alert} joins the fight, with all in its section")
def _alert(doing: Doing, figure: Figure) -> None:
    doing.play.world = provoked(doing.play.world, figure)


@verb("blast", Value("effects"), "with each figure under the template as the other figure, {blast}")
def _blast(doing: Doing, then: Effects) -> None:
    """Where nothing is aimed, the template lies on the other figure, or else on the carrier."""
    world, context = doing.play.world, doing.context
    center = context.other or context.me
    at = context.facts.get("at") or (center and center.at)
    squares = context.facts.get("squares") or (joined(world, at, at) if at else ())
    caught = figures_under(world, list(squares))
    doing.play.then(*(RunEffects(replace(doing.scope, other=f.id), then) for f in caught if then))


@verb("sway", Value("who"), "{sway} changes sides until the next exploration turn ends")
def _sway(doing: Doing, figure: Figure) -> None:
    caster = doing.context.me or figure
    if swayable(doing.play, [figure]):
        sway(doing.play, figure, caster, Turned(doing.play.world.turn))


@verb(
    "possess",
    TRUE,
    "this figure controls one monster there, until it acts or the monster is wounded",
)
def _possess(doing: Doing, _: bool) -> None:
    if doing.context.me and (at := doing.context.facts.get("at")):
        doing.play.then(FindMinds(doing.scope.me, at))
