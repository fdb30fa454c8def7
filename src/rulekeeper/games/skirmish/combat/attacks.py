"""Making an attack: the action, its rolls, and its exact odds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.engine.dice import Die, shown
from rulekeeper.engine.hooks import after_blow, attack_steps
from rulekeeper.engine.moments import reads_faces
from rulekeeper.engine.odds import Assume, Chances, Notes, odds
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import NOT_ASKED, Action, Do, Play, Roll, RollFor, Step
from rulekeeper.games.skirmish.combat.damage import Hurt
from rulekeeper.games.skirmish.combat.modifiers import (
    REACH,
    Attempt,
    Blow,
    armor_terms,
    attack_terms,
    blow_objections,
    confirm_terms,
    critical_range_terms,
    damage_terms,
    engaging,
    farthest_mark,
    sure_critical,
)
from rulekeeper.games.skirmish.combat.rolls import ONE_D20, succeeds, throws_of
from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.games.skirmish.model.world import (
    Figure,
    Weapon,
    World,
    attacks_terms,
    melee_attacks,
    range_of,
)
from rulekeeper.games.skirmish.rulebook import ACTIVATION, ATTACK, DARKNESS
from rulekeeper.games.skirmish.space.cache import enemies_by_gap, per_moment
from rulekeeper.games.skirmish.space.sight import TORCHLIGHT, darkvision_terms, in_sight_by_gap
from rulekeeper.geometry.plane.tracks import EPSILON


class ToHit(Roll[World], tag="skirmish.to-hit"):
    figure: str
    """The attacker; empty when it is a piece of terrain."""
    target: str
    words: str
    """As in "Ana shoots at the orc"."""
    bonus: int
    armor: int
    damage: int
    reasons: tuple[Reason, ...] = ()
    sure_critical: Reason | None = None
    attempt: Attempt = Attempt()
    critical_from: int = 20
    """The lowest face that can be a critical hit."""
    to_confirm: int = 0
    """Added to the confirming roll alone."""

    def threatens(self, face: int) -> bool:
        return face >= self.critical_from and succeeds(face, self.bonus, self.armor)

    def about(self, world: World) -> RollFor | None:
        return RollFor("attack", self.figure, self.target, self.attempt) if self.figure else None

    def passes(self, world: World, faces: tuple[int, ...]) -> bool:
        return succeeds(faces[0], self.bonus, self.armor)

    def land(self, play: Play[World], critical: bool = False) -> None:
        attempt = replace(self.attempt, critical=True) if critical else self.attempt
        damage, blow = self.damage * (1 + critical), attempt if self.figure else None
        hurt = Hurt(self.target, damage, self.figure, blow, attempt.kind)
        play.then(hurt, *after_blow(play.world, self.figure, self.target, attempt, hit=True))

    def dice(self, world: World) -> Sequence[Die]:
        return ONE_D20

    def throws(self, world: World) -> Chances | None:
        return None if reads_faces(world) else throws_of(self.bonus, self.armor, self.critical_from)

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        hits = succeeds(faces[0], self.bonus, self.armor)
        roll = f"a natural {faces[0]}" if faces[0] in (1, 20) else self.against_armor(faces[0])
        text = f"{self.words} and {'hits' if hits else 'misses'} ({roll})."
        dice = shown(ONE_D20, faces)
        play.tell(Event("attack", text, self.reasons, dice, self.figure, self.target, int(hits)))
        if self.threatens(faces[0]) and self.sure_critical:
            play.tell(
                Event("critical", "A critical hit!", (self.sure_critical,), figure=self.figure)
            )
            self.land(play, critical=True)
        elif self.threatens(faces[0]):
            play.then(Confirm(self.figure, self))
        elif hits:
            self.land(play)
        else:
            play.then(*after_blow(play.world, self.figure, self.target, self.attempt, hit=False))

    def against_armor(self, face: int, more: int = 0) -> str:
        return f"{face}{self.bonus + more:+} against armor {self.armor}"


class Confirm(Roll[World], tag="skirmish.confirm"):
    """The second roll after a natural 20."""

    figure: str
    hit: ToHit

    def about(self, world: World) -> RollFor | None:
        return (
            RollFor("confirm", self.figure, self.hit.target, self.hit.attempt)
            if self.figure
            else None
        )

    def passes(self, world: World, faces: tuple[int, ...]) -> bool:
        return succeeds(faces[0], self.hit.bonus + self.hit.to_confirm, self.hit.armor)

    def dice(self, world: World) -> Sequence[Die]:
        return ONE_D20

    def throws(self, world: World) -> Chances | None:
        hit = self.hit
        return None if reads_faces(world) else throws_of(hit.bonus + hit.to_confirm, hit.armor)

    def resolve(self, play: Play[World], faces: tuple[int, ...]) -> None:
        hit = self.hit
        critical = self.passes(play.world, faces)
        verdict = "confirms a critical hit" if critical else "leaves it an ordinary hit"
        text = f"The second roll {verdict} ({hit.against_armor(faces[0], hit.to_confirm)})."
        why = (ATTACK.says("A natural 20 does double damage if a second roll would hit too."),)
        kind = "critical" if critical else "no-critical"
        play.tell(Event(kind, text, why, shown(ONE_D20, faces), self.figure))
        hit.land(play, critical)


def to_hit(world: World, blow: Blow, verb: str = "", *remarks: Reason) -> ToHit:
    """The roll for a blow."""
    bonus, armor = attack_terms(world, blow), armor_terms(world, blow)
    more = damage_terms(world, blow) if damage_terms.is_used(world) else ()
    wider = critical_range_terms(world, blow) if critical_range_terms.is_used(world) else ()
    surer = confirm_terms(world, blow) if confirm_terms.is_used(world) else ()
    if world.terrain.underground and blow.attacker.gap(blow.target) > TORCHLIGHT:
        eyes = (t for t in darkvision_terms(world, blow.attacker) if t.rule != DARKNESS.id)
        remarks += tuple(Reason(t.rule, f"{t.text}: it sees so far in the dark.") for t in eyes)
    verb = verb or ("shoots at" if blow.ranged else "attacks")
    return ToHit(
        blow.attacker.id,
        blow.target.id,
        f"{blow.attacker.name} {verb} {blow.target.name}",
        whole_total(bonus),
        whole_total(armor),
        max(0, blow.weapon.damage + whole_total(more)),
        (
            *remarks,
            *bonus,
            *armor,
            *(_asides(more, wider, surer) if more or wider or surer else ()),
        ),
        sure_critical(world, blow.attacker),
        blow.attempt,
        min(20, 20 - whole_total(wider)) if wider else 20,
        whole_total(surer) if surer else 0,
    )


def _asides(*sums: Sequence[Reason]) -> Iterator[Reason]:
    """With no value, which would count toward the bonus or the armor."""
    for terms, words in zip(sums, ("damage", "to the critical range", "to confirm"), strict=True):
        yield from (Reason(t.rule, f"{t.text}: {t.value:+g} {words}.") for t in terms)


class Strike(Do[World], tag="skirmish.strike"):
    """An attack that rules have had their say on. Its numbers are worked out only now."""

    figure: str
    target: str
    attempt: Attempt
    verb: str
    remarks: tuple[Reason, ...]
    weapon: Weapon | None = None
    dying: bool = False

    def run(self, play: Play[World]) -> None:
        world, how = play.world, self.attempt
        ends = world.figure(self.figure), world.figure(self.target)
        blow = Blow(*ends, how.ranged, how.charging, how.free, self.weapon)
        if (blow.attacker.standing or self.dying) and blow.target.on_table:
            play.then(to_hit(world, blow, self.verb, *self.remarks))


def attack(world: World, blow: Blow, verb: str = "", *remarks: Reason) -> tuple[Step[World], ...]:
    """The steps that make a blow."""
    attacker, target, attempt = blow.attacker, blow.target, blow.attempt
    strike = Strike(
        attacker.id, target.id, attempt, verb, remarks, blow.other_weapon, attacker.lost
    )
    ahead = attack_steps(world, attacker, target, attempt, strike)
    return ahead or (to_hit(world, blow, verb, *remarks),)


def attacks_left(world: World, figure: Figure) -> tuple[bool, bool]:
    """Whether its activation leaves a model a melee attack, and a ranged one."""
    done = world.activation_of(figure)
    may_cleave = done.cleave == "earned"
    if done.spent:
        return may_cleave, False
    if not done.attacks:
        return may_cleave or figure.model.melee.attacks > 0, True
    stands_and_fights = not (done.moved or done.shot)
    return may_cleave or (stands_and_fights and done.attacks < melee_attacks(world, figure)), False


class Attack(Action[World], tag="skirmish.attack"):
    figure: str
    target: str
    ranged: bool = False
    all_out: bool = False
    """Goes on against the same target for as long as melee attacks, a cleave included, remain."""

    def label(self, world: World) -> str:
        name = world.figure(self.target).name
        verb = "Shoot" if self.ranged else "Make all attacks on" if self.all_out else "Attack"
        return f"{verb} {name}"

    def blow(self, world: World) -> Blow:
        return Blow(world.figure(self.figure), world.figure(self.target), self.ranged)

    def objections(self, world: World) -> Iterator[Reason]:
        figure, target = world.find(self.figure), world.find(self.target)
        if not (figure and target and figure.on_table and target.on_table):
            yield NOT_ASKED
        elif not figure.standing or figure.routing:
            yield ACTIVATION.says(f"{figure.name} cannot attack while down or routing.")
        elif not attacks_left(world, figure)[bool(self.ranged)]:
            yield ACTIVATION.says(f"{figure.name} has no such attack left in this activation.")
        else:
            yield from blow_objections(world, Blow(figure, target, self.ranged))

    def run(self, play: Play[World]) -> None:
        blow = self.blow(play.world)
        done = play.world.activation_of(blow.attacker)
        cleaves = done.cleave == "earned" and not self.ranged
        if cleaves:
            done = replace(done, cleave="used")
        else:
            done = replace(done, attacks=done.attacks + 1, shot=done.shot or self.ranged)
        play.world = replace(play.world, activation=done)
        if self.all_out and not self.ranged:
            play.then(NextAttack(self))
        is_extra = not cleaves and done.attacks > max(1, blow.attacker.model.melee.attacks)
        extra = attacks_terms(play.world, blow.attacker) if is_extra else ()
        remarks = [Reason(term.rule, f"{term.text}: one more attack.") for term in extra]
        play.then(*attack(play.world, blow, "cleaves into" if cleaves else "", *remarks))


class NextAttack(Do[World], tag="skirmish.press-on"):
    attack: Attack

    def run(self, play: Play[World]) -> None:
        if not any(self.attack.objections(play.world)):
            play.then(self.attack)


def open_attacks(world: World, figure: Figure) -> Iterator[Attack]:
    return iter(attacks_of(world, figure))


@per_moment
def attacks_of(world: World, figure: Figure) -> Sequence[Attack]:
    """The attacks that a model could make now, the nearest target first."""
    found, may_object = [], blow_objections.is_used(world)
    may_strike, may_shoot = attacks_left(world, figure)
    # Rules only add objections, so where none does, the base game's plain cases need no ruling.
    if may_strike:
        for gap, enemy in enemies_by_gap(world, figure):
            if gap > REACH + EPSILON:
                break
            if not ((may_object or gap > TOUCH) and blow_objections(world, Blow(figure, enemy))):
                found.append(Attack(figure.id, enemy.id))
    if may_shoot and figure.model.ranged and not engaging(world, figure):
        seen = in_sight_by_gap(world, figure)
        most = min(range_of(world, figure) + EPSILON, farthest_mark(world, figure, seen))
        for gap, enemy in seen:
            if gap > most:
                break
            if not (may_object and blow_objections(world, Blow(figure, enemy, True))):
                found.append(Attack(figure.id, enemy.id, True))
    return found


class AttackOdds(NamedTuple):
    hit: float
    """For the first blow, as `critical` is, which is part of it."""
    critical: float
    down: float
    """That the whole action leaves the target knocked down."""
    kill: float


def attack_odds(world: World, action: Action[World], figure: str, target: str) -> AttackOdds:
    """The exact odds of an action, such as an attack or a charge, against a target."""

    def first_blow(notes: Notes, event: Event) -> Notes:
        if event.figure != figure or "later" in notes:
            return notes
        if event.kind == "attack":
            return (*notes, "later") if notes else ("hit" if event.amount else "miss",)
        return (*notes, "critical") if event.kind == "critical" else notes

    found = odds(world, action, assume=Assume(note=first_blow))
    return AttackOdds(
        found.noted("hit"),
        found.noted("critical"),
        found.chance(lambda after: after.figure(target).down),
        found.chance(lambda after: after.figure(target).lost),
    )
