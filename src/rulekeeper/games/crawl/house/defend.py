"""A hero may give up his move or attack to parry blows at himself or a neighbor."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.rules import HouseRule
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.crawl.combat.melee import attack_remarks
from rulekeeper.games.crawl.combat.modifiers import (
    CRITICAL,
    FUMBLE,
    HIT,
    Blow,
    Line,
    SwingRoll,
    needs_terms,
    tell_of_attack,
)
from rulekeeper.games.crawl.combat.resolve import Aim, Strike, before_blow
from rulekeeper.games.crawl.combat.rolls import d12s, fail
from rulekeeper.games.crawl.model.equipment import Attempt, in_hand
from rulekeeper.games.crawl.model.figures import Figure
from rulekeeper.games.crawl.model.world import World, call_off, public
from rulekeeper.games.crawl.rulebook import HOUSE_SOURCE
from rulekeeper.games.crawl.space.occupancy import adjacent, friends_beside
from rulekeeper.games.crawl.turns.actions import (
    Deed,
    action_spent,
    impossible,
    more_deeds,
    no_action,
    no_whole_move,
    turn_of,
    turn_spent,
)

RULE = HouseRule(
    game="crawl",
    id="defend",
    title="Defend",
    summary="A hero may give up his move or attack to parry blows at himself or a neighbor.",
    text=(
        "In place of his move or his attack, a hero may Defend himself or one adjacent "
        "model. Before each melee blow at his ward, he rolls to hit its maker; success does"
        " no harm, and only cancels that blow. His criticals and fumbles count as in any "
        "attack."
    ),
    readings=(
        "He gives up one of the two and keeps the other. It must be one that he still has, so "
        "not the move after a failed pin test.",
        "It lasts until his next turn, while he stands and is adjacent.",
        "Every melee attack may be deflected, but not free attacks. He need not reach the "
        "attacker to deflect.",
        "A critical deflects and gives him a free attack; a fumble gives the attacker one "
        "on him before the attack goes on; each only if in reach.",
        "A shot from a bow ends his turn, so an archer declares his Defend before he shoots.",
        "If the free attack after a fumble knocks the ward out, the blow is still made.",
        "Several defenders of one ward roll in turn, until one succeeds.",
    ),
    source=HOUSE_SOURCE,
)
WHOLE_TURN = RULE.setting(
    "whole_turn", 0, "It takes both the move and the attack (1 for yes)", low=0, high=1
)


class Defend(Deed, tag="crawl.defend"):
    purpose = "guards"
    target: str
    instead_of: str = "attack"
    """`move` or `attack`."""

    def price(self, world: World) -> str:
        return "whole turn" if WHOLE_TURN(world) else self.instead_of

    def label(self, world: World) -> str:
        ward = "self" if self.target == self.figure else world.figure(self.target).name
        return f"Defend {ward}, in place of the {self.price(world)}"

    def forbidden(self, world: World, figure: Figure) -> Iterator[Reason]:
        ward = world.find(self.target)
        if ward is None or self.instead_of not in ("move", "attack"):
            yield impossible("A hero Defends a figure, in place of his move or his attack.")
        elif not figure.hero or not world.combat:
            yield RULE.says("Only a hero Defends, and only in combat.")
        elif figure.defending and turn_of(world).begun:
            yield RULE.says(f"{figure.name} is Defending already.")
        elif not _covers(world, figure, ward):
            yield RULE.says(f"{ward.name} is not adjacent.")
        else:
            price = self.price(world)
            yield from no_whole_move(world, figure) if price != "attack" else ()
            yield from no_action(world, figure) if price != "move" else ()

    def run(self, play: Play[World]) -> None:
        world = play.world.changed(self.figure, defending=self.target)
        if self.price(world) == "move":
            play.world = world.with_turn(steps=0)
        else:
            play.world = (turn_spent if WHOLE_TURN(world) else action_spent)(world)
        ward = "" if self.target == self.figure else f" {world.figure(self.target).name}"
        why = RULE.says(f"In place of the {self.price(world)}, until the next turn.")
        text = f"{world.figure(self.figure).name} Defends{ward}."
        play.tell(Event("defend", text, (why,), figure=self.figure, target=self.target))


def _covers(world: World, hero: Figure, ward: Figure) -> bool:
    return hero.id == ward.id or adjacent(world, hero, ward)


@RULE.adds(more_deeds)
def himself_or_a_friend(world: World, figure: Figure) -> list[Deed]:
    """Any adjacent model may be Defended, but only friends are worth offering."""
    if not (figure.hero and world.combat):
        return []
    wards = [figure, *friends_beside(world, figure)]
    prices = ("attack",) if WHOLE_TURN(world) else ("attack", "move")
    return [Defend(figure.id, ward.id, what) for ward in wards for what in prices]


def _defenders(world: World, ward: str, attacker: str) -> list[Figure]:
    return [f for f in world.figures if f.defending == ward and f.hero and f.id != attacker]


@RULE.adds(before_blow)
def parries(world: World, blow: Blow, line: Line) -> Iterable[Step[World]]:
    heroes = () if blow.free else _defenders(world, blow.target, blow.attacker)
    return [Parry(hero.id, blow) for hero in heroes] if heroes else ()


@RULE.adds(attack_remarks)
def who_may_deflect(world: World, attacker: Figure, target: Figure) -> Iterator[Reason]:
    for hero in _defenders(world, target.id, attacker.id):
        if hero.standing and _covers(world, hero, target):
            needs = whole_total(_terms(world, hero, Blow(attacker.id, target.id)))
            yield RULE.says(f"{hero.name} Defends, and needs {needs} to deflect each blow.")


def _terms(world: World, hero: Figure, blow: Blow) -> list[Reason]:
    return needs_terms(world, hero, world.figure(blow.attacker), Attempt(in_hand(world, hero)))


@public
class Parry(Do[World], tag="crawl.parry"):
    figure: str
    blow: Blow

    def run(self, play: Play[World]) -> None:
        world, blow = play.world, self.blow
        hero, ward = world.figure(self.figure), world.find(blow.target)
        is_coming = Aim(blow) in play.agenda and world.stands(blow.attacker)
        if is_coming and ward and hero.standing and _covers(world, hero, ward):
            needs = whole_total(_terms(world, hero, blow))
            play.then(Deflect(hero.id, needs, in_hand(world, hero).two_handed, blow))


@public
class Deflect(SwingRoll, tag="crawl.deflect"):
    blow: Blow

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        world, blow, result = play.world, self.blow, self.result(faces[0])
        hero, deflects = world.figure(self.figure), result in (CRITICAL, HIT)
        verb = "deflects" if deflects else "fails to deflect"
        note = f": a {result}" if result in (CRITICAL, FUMBLE) else ""
        maker = world.figure(blow.attacker).name
        text = f"{hero.name} {verb} {maker}'s blow, needing {self.needs}{note}."
        reasons = (
            *_terms(world, hero, blow),
            RULE.says("A hit cancels the blow, and does no harm."),
        )
        dice = d12s(faces)
        event = Event("deflect", text, reasons, dice, hero.id, blow.attacker, deflects)
        tell_of_attack(play, event, f", needing {self.needs}")
        if deflects:
            call_off(play, Aim)
            play.then(*[Strike(blow.riposte(hero.id, blow.attacker))] * (result == CRITICAL))
        else:
            opening = (Strike(blow.riposte(blow.attacker, hero.id)),) * (result == FUMBLE)
            fail(play, hero.id, "has failed to deflect the blow", (Deflected(),), opening)


@public
class Deflected(Do[World], tag="crawl.deflected"):
    def run(self, play: Play[World]) -> None:
        call_off(play, Aim)
