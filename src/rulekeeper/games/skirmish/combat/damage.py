"""Damage and what comes of it: knock-downs, deaths, and morale."""

from collections.abc import Iterable

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import HarmAhead, before_death, before_wound, on_death, on_wound
from rulekeeper.engine.moments import Cause
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.skirmish.combat.modifiers import Attempt
from rulekeeper.games.skirmish.combat.rolls import Save
from rulekeeper.games.skirmish.model.world import Figure, Status, World, counts_as, is_half_gone
from rulekeeper.games.skirmish.rulebook import CLEAVE, DAMAGE, MORALE

MORALE_DC = 13
RISING_DC = 20


class Hurt(Do[World], tag="skirmish.hurt"):
    figure: str
    amount: int
    by: str = ""
    """The attacker, if it was a model."""
    attempt: Attempt | None = None
    kind: str = "plain"

    @property
    def cause(self) -> Cause:
        return Cause(self.by, self.attempt, self.kind)

    def run(self, play: Play[World]) -> None:
        world, figure = play.world, play.world.figure(self.figure)
        if (
            figure.on_table
            and self.amount > 0
            and before_wound.is_used(world)
            and (steps := before_wound(world, figure, self.amount, self.cause))
        ):
            play.then(*steps, WoundAhead(self.figure, self.amount, self.cause))
        else:
            self.wound(play)

    def wound(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        if (
            figure.on_table
            and self.amount > figure.health
            and (steps := before_death(play.world, figure, self.cause))
        ):
            play.then(*steps, DeathAhead(self.figure, self.amount, self.cause))
        else:
            self.lose_health(play)

    def lose_health(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        if not figure.on_table or self.amount <= 0:
            return
        health = figure.health - self.amount
        shaken = figure.shaken or is_half_gone(figure.model, health)
        hurt = replace(figure, health=health, shaken=shaken)
        play.world = play.world.with_figure(hurt)
        left = f", and has {hurt.health} health left" if hurt.health > 0 else ""
        kind = f"{self.kind} " * (self.kind != "plain")
        text = f"{figure.name} takes {self.amount} {kind}damage{left}."
        is_shaken = hurt.health > 0 and hurt.shaken and not figure.shaken
        steady = rout_refusals(play.world, hurt) if is_shaken else ()
        play.tell(Event("damage", text, steady, figure=figure.id, amount=self.amount))
        if hurt.health >= 0 and on_wound.is_used(play.world):
            play.then(*on_wound(play.world, hurt, self.amount, self.cause))
        if hurt.health > 0:
            if is_shaken and not (steady or hurt.routing):
                play.then(MoraleSave(figure.id))
            return
        if hurt.health < 0:
            why = DAMAGE.says("Below 0 health, a model is destroyed.")
            play.then(
                Lose(
                    figure.id,
                    "destroyed",
                    f"{figure.name} is destroyed.",
                    why,
                    self.by,
                    self.attempt,
                )
            )
        else:
            knock_down(play, hurt, self.by)
        _earn_cleave(play, self.by, figure)


class WoundAhead(HarmAhead[World], tag="skirmish.wound-ahead"):
    def happen(self, play: Play[World]) -> None:
        cause = self.cause
        Hurt(self.figure, self.amount, cause.by, cause.blow, cause.kind).wound(play)


class DeathAhead(HarmAhead[World], tag="skirmish.death-ahead"):
    def run(self, play: Play[World]) -> None:
        most = play.world.figure(self.figure).health - 1 if self.prevented else self.amount
        amount, cause = min(self.amount, most), self.cause
        Hurt(self.figure, amount, cause.by, cause.blow, cause.kind).lose_health(play)


@hook
def rout_refusals(world: World, figure: Figure) -> Iterable[Reason]:
    """Why a model never has to test its morale."""
    return ()


def can_rout(world: World, figure: Figure) -> bool:
    return figure.standing and not figure.routing and not rout_refusals.first(world, figure)


@hook
def on_rout(world: World, figure: Figure) -> Iterable[Step[World]]:
    """What follows when a model routs."""
    return ()


def rout(play: Play[World], figure: Figure) -> None:
    play.world = play.world.with_figure(routing := replace(figure, routing=True))
    play.then(*on_rout(play.world, routing))


def knock_down(play: Play[World], figure: Figure, by: str, *reasons: Reason) -> None:
    down = replace(figure, health=0, shaken=True, status="down")
    play.world = play.world.with_figure(down)
    why = reasons or (DAMAGE.says("At exactly 0 health, a model is knocked down."),)
    play.tell(Event("down", f"{figure.name} is knocked down.", why, figure=figure.id))
    play.then(*on_knock_down(play.world, down, by))


@hook
def on_knock_down(world: World, figure: Figure, by: str) -> Iterable[Step[World]]:
    """What follows when a model is knocked down, by another or (if `by` is empty) by terrain."""
    return ()


def _earn_cleave(play: Play[World], by: str, felled: Figure) -> None:
    acting = play.world.activation
    if acting and acting.figure == by and not acting.cleave:
        figure = play.world.figure(by)
        if figure.side != felled.side and counts_as(play.world, figure, "cleave"):
            play.world = play.world.with_activation(cleave="earned")
            why = CLEAVE.says("Felling an enemy grants another melee attack.")
            play.tell(Event("cleave", f"{figure.name} may cleave.", (why,), figure=by))


class Lose(Do[World], tag="skirmish.lose"):
    """Takes a model off the table."""

    figure: str
    how: Status
    text: str
    why: Reason
    by: str = ""
    attempt: Attempt | None = None

    def run(self, play: Play[World]) -> None:
        figure = play.world.figure(self.figure)
        if not figure.on_table:
            return
        if self.how != "fled":
            play.then(*on_death(play.world, figure, Cause(self.by, self.attempt)))
        play.world = play.world.with_figure(replace(figure, status=self.how))
        play.tell(Event("fall", self.text, (self.why,), figure=figure.id, path=(figure.at,)))


class MoraleSave(Save, tag="skirmish.morale-save"):
    cause: str = ""
    """The rule that calls for it, if it is not for the model's wounds."""
    kind = "morale"

    def against(self, world: World) -> Reason:
        if self.cause:
            return MORALE.term(MORALE_DC, f"{self.cause} tests its morale.")
        return MORALE.term(MORALE_DC, "It has fallen to half health or less for the first time.")

    def outcome(self, figure: Figure, passed: bool) -> str:
        return f"{figure.name} {'stands firm' if passed else 'routs'}"

    def follow(self, play: Play[World], figure: Figure, passed: bool) -> None:
        if not passed:
            rout(play, figure)


class RallySave(Save, tag="skirmish.rally-save"):
    kind = "morale"

    def against(self, world: World) -> Reason:
        return MORALE.term(MORALE_DC, "It is routing, and tries to rally.")

    def outcome(self, figure: Figure, passed: bool) -> str:
        return f"{figure.name} {'rallies' if passed else 'fails to rally'}"

    def follow(self, play: Play[World], figure: Figure, passed: bool) -> None:
        if passed:
            play.world = play.world.with_figure(replace(figure, routing=False))


class RiseSave(Save, tag="skirmish.rise-save"):
    kind = "rising"

    def against(self, world: World) -> Reason:
        return DAMAGE.term(RISING_DC, "A downed model spends its activation trying to rise.")

    def outcome(self, figure: Figure, passed: bool) -> str:
        return f"{figure.name} {'rises with 1 health' if passed else 'stays down'}"

    def follow(self, play: Play[World], figure: Figure, passed: bool) -> None:
        if passed and figure.down:
            play.world = play.world.with_figure(replace(figure, status="standing", health=1))
