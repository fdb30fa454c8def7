"""From an attack's roll to its damage: sacrifice, guard, armor, and the blows that follow."""

import math
from collections.abc import Iterable, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import after_blow, attack_steps
from rulekeeper.engine.moments import Cause
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Face, Reason, whole_total
from rulekeeper.engine.steps import (
    NOT_ASKED,
    Action,
    Ask,
    Do,
    Option,
    Order,
    Play,
    Question,
    RollFor,
    Step,
)
from rulekeeper.engine.words import several
from rulekeeper.games.saga.combat.captives import strike_captives
from rulekeeper.games.saga.combat.damage import hurt
from rulekeeper.games.saga.combat.modifiers import (
    Blow,
    armor,
    attack_dice,
    attack_modifiers,
    defense_dice,
    fixed_defense,
    melee_objections,
)
from rulekeeper.games.saga.combat.rolls import Purpose, successes, throw
from rulekeeper.games.saga.model.dice import pooled, worded
from rulekeeper.games.saga.model.figures import OVERLORD, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import (
    BODYGUARD,
    CIRCULAR_STRIKE,
    CONSTRICTION,
    DEFENSE,
    SACRIFICE,
)
from rulekeeper.games.saga.turns.actions import Deed, absurd
from rulekeeper.games.saga.turns.gems import funds, role_of, shortage, spend

_GRIP = 2
"""The face on which a constrictor takes hold."""
_STEPPING_IN = frozenset(("sacrifice", "bodyguard"))
_NOBODY, _PARRIES = "", "parry:"


def strike(
    play: Play[World],
    blow: Blow,
    text: str,
    remarks: Sequence[Reason] = (),
    others: tuple[str, ...] = (),
) -> None:
    """Announces an attack and rolls it. `others` must defend against the same roll."""
    world, attack = play.world, Strike(blow, text, tuple(remarks), others)
    if steps := blow.figure and attack_steps(
        world, world[blow.figure], world[blow.target], blow, attack
    ):
        play.then(*steps)
    else:
        attack.roll(play)


class Strike(Do[World], tag="saga.strike"):
    blow: Blow
    text: str
    remarks: tuple[Reason, ...] = ()
    others: tuple[str, ...] = ()

    def run(self, play: Play[World]) -> None:
        world, blow = play.world, self.blow
        if (world[blow.figure].alive or blow.dying) and world[blow.target].alive:
            self.roll(play)

    def roll(self, play: Play[World]) -> None:
        blow = self.blow
        dice, terms = attack_dice(play.world, blow), attack_modifiers(play.world, blow)
        reasons = (*self.remarks, *[some.reason for some in dice], *terms)
        play.tell(Event("attack", self.text, reasons, figure=blow.figure, target=blow.target))
        play.then(
            throw(play.world, blow.figure, pooled(dice), Hit(blow, whole_total(terms), self.others))
        )


class Hit(Purpose, tag="saga.hit"):
    blow: Blow
    modifier: int = 0
    others: tuple[str, ...] = ()

    word = "attack"

    def total(self, faces: tuple[Face, ...]) -> int:
        return max(0, successes(faces) + self.modifier)

    def about(self, figure: str) -> RollFor:
        return RollFor(self.word, figure, self.blow.target, self.blow)

    def passes(self, world: World, total: int) -> bool:
        return total + self.modifier > fixed_defense(world, self.blow)

    def reads_faces(self, world: World) -> bool:
        attacker = world.find(self.blow.figure)
        return attacker is not None and "constriction" in attacker.skills

    def stakes(self, world: World) -> str:
        target = world[self.blow.target]
        change = f"The total is changed by {self.modifier:+}. " if self.modifier else ""
        fixed = fixed_defense(world, self.blow)
        armored = f"armor {fixed} and " if fixed else ""
        return f"{change}{target.name} has {armored}{target.life} life."

    def settle(self, play: Play[World], faces: tuple[Face, ...]) -> None:
        blow, total = self.blow, self.total(faces)
        if blow.area:
            world, targets = play.world, (blow.target, *self.others)
            side = world[blow.figure].side if blow.figure else OVERLORD
            strike_captives(play, side, {world[target].zone for target in targets} - {""}, total)
            play.then(*(Guarding(replace(blow, target=target), total) for target in targets))
        else:
            play.then(Aim(blow, total, grips=any(face.value >= _GRIP for face in faces)))


class Aim(Do[World], tag="saga.aim"):
    """Settles who takes an attack."""

    blow: Blow
    total: int
    grips: bool = False
    asked: tuple[str, ...] = ()
    """The roles that have declined to sacrifice a figure."""

    def volunteers(self, world: World) -> list[Figure]:
        found: list[Figure] = []
        if self.blow.armor_only or self.blow.guard_by or not self.total:
            return found
        target = world[self.blow.target]
        for friend in world.within(target.zone):
            if (
                friend.side == target.side
                and friend is not target
                and not _STEPPING_IN.isdisjoint(friend.skills)
                and ("sacrifice" in friend.skills or self.could_parry(world, friend))
                and role_of(world, friend) not in self.asked
            ):
                found.append(friend)
        return found

    def could_parry(self, world: World, friend: Figure) -> bool:
        """A Bodyguard who pays from the same purse is asked only if his dice are others."""
        if "bodyguard" not in friend.skills or not self.blow.can_be_guarded:
            return False
        target = world[self.blow.target]
        differs = (
            role_of(world, friend) != role_of(world, target)
            or friend.profile.guard_die != target.profile.guard_die
            or any(item.guard for item in friend.items)
        )
        return differs and most_guard(world, replace(self.blow, guard_by=friend.id)) > 0

    def run(self, play: Play[World]) -> None:
        if volunteers := self.volunteers(play.world):
            play.then(Sacrificing(self, role_of(play.world, volunteers[0])))
            return
        attacker, target = play.world.find(self.blow.figure), play.world[self.blow.target]
        grips = self.grips and attacker and "constriction" in attacker.skills and attacker.alive
        if attacker and grips and attacker.zone == target.zone and target.id not in attacker.holds:
            holds = (*attacker.holds, target.id)
            play.world = play.world.with_figures(replace(attacker, holds=holds))
            why = CONSTRICTION.says(f"An attack die shows {_GRIP} or more.")
            text = f"{attacker.name} constricts {target.name}."
            play.tell(Event("hold", text, (why,), figure=attacker.id, target=target.id))
        play.then(Guarding(self.blow, self.total))


class Sacrificing(Question[World], tag="saga.sacrificing"):
    aim: Aim
    asked: str

    topic = "Sacrifice"

    def role(self, world: World) -> str:
        return self.asked

    def prompt(self, world: World) -> str:
        target = world.name(self.aim.blow.target)
        return f"An attack of {self.aim.total} is aimed at {target}. Does a friend take it?"

    def options(self, world: World) -> Sequence[Option]:
        own = (f for f in self.aim.volunteers(world) if role_of(world, f) == self.asked)
        offers = [Option(_NOBODY, "Nobody steps in")]
        for friend in own:
            if self.aim.could_parry(world, friend):
                offers.append(Option(_PARRIES + friend.id, f"{friend.name} parries it"))
            if "sacrifice" in friend.skills:
                offers.append(Option(friend.id, f"{friend.name} takes it, with armor only"))
        return offers

    def blow_after(self, option: str) -> Blow:
        blow = self.aim.blow
        if option.startswith(_PARRIES):
            return replace(blow, guard_by=option.removeprefix(_PARRIES))
        return replace(blow, target=option, armor_only=True) if option else blow

    def chosen(self, play: Play[World], option: str) -> None:
        aim = self.aim
        if option == _NOBODY:
            play.then(replace(aim, asked=(*aim.asked, self.asked)))
            return
        blow = self.blow_after(option)
        rule, does = (BODYGUARD, "parries") if blow.guard_by else (SACRIFICE, "takes the attack")
        text = f"{play.world.name(blow.guard)} {does} for {play.world.name(aim.blow.target)}."
        why = (rule.says(rule.text),)
        play.tell(Event("sacrifice", text, why, figure=blow.guard, target=aim.blow.target))
        play.then(replace(aim, blow=blow))

    def orders(self, world: World) -> Sequence[Order]:
        return Order("never", "Never step in"), Order("always", "Always step in")

    def ordered(self, world: World, role: str, order: str) -> Action[World] | None:
        offers = self.offers(world, role)
        return {"never": offers[0], "always": offers[-1]}.get(order)


class Guard(Action[World], tag="saga.guard"):
    gems: int

    def label(self, world: World) -> str:
        return f"Guard with {several(self.gems, 'gem')}" if self.gems else "Do not guard"


NO_GUARD = Guard(0)


@hook
def guard_refusals(world: World, blow: Blow) -> Iterable[Reason]:
    """Why no gems may be spent on guarding against an attack."""
    return ()


def most_guard(world: World, blow: Blow) -> int:
    guarding = world[blow.guard]
    if not (blow.can_be_guarded and guarding.zone):
        return 0
    barred = guard_refusals.is_used(world) and guard_refusals(world, blow)
    return 0 if barred else funds(world, guarding, "guard")


@hook
def reactions(world: World, blow: Blow) -> Iterable[Deed]:
    """What the target of an attack may do before it guards."""
    return ()


class Guarding(Ask[World], tag="saga.guarding"):
    blow: Blow
    total: int

    topic = "Guarding"

    def roles(self, world: World) -> Sequence[str]:
        return (role_of(world, world[self.blow.guard]),)

    def prompt(self, world: World) -> str:
        target = world[self.blow.target]
        passive = pooled(defense_dice(world, self.blow, 0))
        has = [f"armor {fixed}"] if (fixed := fixed_defense(world, self.blow)) else []
        has += [f"{worded(passive)} free"] if passive else []
        defense = f", with {' and '.join(has)}" if has else ""
        asked = f"How does {world.name(self.blow.guard)} parry?" if self.blow.guard_by else "Guard?"
        return f"{target.name} faces an attack of {self.total}{defense}. {asked}"

    def threat(self, world: World) -> int:
        """The damage if every defense die fails."""
        target = world[self.blow.target]
        return max(0, self.total - fixed_defense(world, self.blow)) if target.zone else 0

    def _most(self, world: World) -> int:
        return most_guard(world, self.blow)

    def reactions(self, world: World) -> list[Deed]:
        blow = self.blow
        return list(reactions(world, blow)) if blow.can_be_guarded and not blow.guard_by else []

    def offers(self, world: World, role: str) -> Sequence[Action[World]]:
        return [*map(Guard, range(self._most(world) + 1)), *self.reactions(world)]

    def default(self, world: World, role: str) -> Action[World]:
        return NO_GUARD

    def forced(self, world: World) -> Action[World] | None:
        has_choice = self.threat(world) and (self._most(world) or self.reactions(world))
        return None if has_choice else NO_GUARD

    def objections(self, world: World, role: str, action: Action[World]) -> Sequence[Reason]:
        if isinstance(action, Guard):
            barred = guard_refusals(world, self.blow) if action.gems else ()
            short = shortage(world, world[self.blow.guard], action.gems, "guard")
            return absurd(action.gems) or (*barred, *short)
        return () if action in self.reactions(world) else (NOT_ASKED,)

    def answer(self, play: Play[World], role: str, action: Action[World]) -> None:
        if isinstance(action, Guard):
            spend(play, self.blow.guard, action.gems, "guard")
            play.then(Defend(self.blow, self.total, action.gems))
        else:
            play.then(action, self)

    def orders(self, world: World) -> Sequence[Order]:
        return (
            Order("deadly", "Ask only when the blow could kill"),
            Order("important", "Ask only for figures with more than 1 life"),
            Order("match", "Guard with enough gems to stop it on average"),
            Order("never", "Never guard"),
        )

    def ordered(self, world: World, role: str, order: str) -> Action[World] | None:
        target, threat = world[self.blow.target], self.threat(world)
        if order == "match":
            for gems in range(self._most(world)):
                mean = world.plot.mean(pooled(defense_dice(world, self.blow, gems)))
                if mean >= threat or math.isclose(mean, threat):
                    return Guard(gems)
            return Guard(self._most(world))
        silent = {
            "deadly": threat < target.life,
            "important": target.profile.life == 1,
            "never": True,
        }
        return NO_GUARD if silent.get(order) else None


class Defend(Do[World], tag="saga.defend"):
    blow: Blow
    total: int
    gems: int

    def run(self, play: Play[World]) -> None:
        world, target = play.world, play.world[self.blow.target]
        if not target.zone:
            return
        parry = Parry(self.blow, self.total)
        dice = defense_dice(world, self.blow, self.gems) if parry.enough(world) > 0 else ()
        guarding = world[self.blow.guard] if self.gems else target
        if dice:
            how = f"guards with {several(self.gems, 'gem')}" if self.gems else "does not guard"
            reasons = tuple([some.reason for some in dice])
            play.tell(Event("guard", f"{guarding.name} {how}.", reasons, figure=guarding.id))
        play.then(throw(world, guarding.id, pooled(dice), parry))


class Parry(Purpose, tag="saga.parry"):
    blow: Blow
    total: int

    word = "defense"

    def enough(self, world: World) -> int:
        return self.total - fixed_defense(world, self.blow) if self.total else 0

    def about(self, figure: str) -> RollFor:
        return RollFor(self.word, figure, self.blow.figure, self.blow)

    def stakes(self, world: World) -> str:
        return f"It takes {self.enough(world)} to stop the attack."

    def settle(self, play: Play[World], faces: tuple[Face, ...]) -> None:
        blow, target = self.blow, play.world[self.blow.target]
        saved = successes(faces)
        terms = [DEFENSE.term(self.total, "The attack."), *armor(play.world, blow, -1)]
        if faces:
            terms.append(DEFENSE.term(-saved, "The defense dice."))
        damage = max(0, whole_total(terms)) if self.total else 0
        if damage > self.total:
            terms.append(DEFENSE.term(self.total - damage, "A defense is never under 0."))
            damage = self.total
        if blow.figure and target.zone and after_surviving.concerns(play.world, target):
            play.then(Surviving(blow))
        if blow.kind == "melee" and target.zone:
            sweeps = blow.two_handed and "circular-strike" in play.world[blow.figure].skills
            if sweeps and damage > target.life:
                play.then(Sweeping(blow, damage - target.life, target.zone))
        play.then(*after_blow(play.world, blow.figure, target.id, blow, hit=damage > 0))
        if damage and blow.rider:
            play.then(replace(blow.rider, scope=replace(blow.rider.scope, other=target.id)))
        elif damage:
            hurt(play, target, damage, tuple(terms), Cause(blow.figure, blow))
        else:
            play.tell(Event("unhurt", f"{target.name} is unhurt.", tuple(terms), figure=target.id))


@hook
def after_surviving(world: World, figure: Figure, blow: Blow) -> Iterable[Step[World]]:
    """What follows last of all when a figure is still on the board after another's attack."""
    return ()


class Surviving(Do[World], tag="saga.surviving"):
    blow: Blow

    def run(self, play: Play[World]) -> None:
        if (figure := play.world[self.blow.target]).alive:
            play.then(*after_surviving(play.world, figure, self.blow))


class Sweeping(Question[World], tag="saga.sweeping"):
    """Whom the excess of a Circular Strike hits."""

    blow: Blow
    excess: int
    zone: str

    def role(self, world: World) -> str:
        return role_of(world, world[self.blow.figure])

    def prompt(self, world: World) -> str:
        return f"The blow carries on, with {self.excess} left. Whom does it hit?"

    def options(self, world: World) -> Sequence[Option]:
        attacker = world[self.blow.figure]
        return [
            Option(other.id, f"Hit {other.name}")
            for other in (world.within(self.zone) if attacker.alive else ())
            if other.side != attacker.side and not melee_objections(world, attacker, other)
        ] or [Option(_NOBODY, "Nobody is left")]

    def chosen(self, play: Play[World], option: str) -> None:
        if option != _NOBODY:
            text = f"The blow carries on to {play.world.name(option)}."
            why = (CIRCULAR_STRIKE.term(self.excess, "The excess of a two-handed kill."),)
            play.tell(Event("attack", text, why, figure=self.blow.figure, target=option))
            play.then(
                Aim(replace(self.blow, target=option, armor_only=False, guard_by=""), self.excess)
            )
