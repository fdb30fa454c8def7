"""Damage, healing and death."""

from collections.abc import Iterable

from rulekeeper.engine.data import replace
from rulekeeper.engine.hooks import HarmAhead, before_death, before_wound, on_death, on_wound
from rulekeeper.engine.moments import NO_CAUSE, Cause
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Face, Reason
from rulekeeper.engine.steps import Do, Play, Step
from rulekeeper.games.saga.combat.rolls import Purpose, successes, throw
from rulekeeper.games.saga.model.dice import Dice
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import Loose, World
from rulekeeper.games.saga.rulebook import ALLIES, DEAD_TILES
from rulekeeper.games.saga.turns.gems import commanders, right_to_command


@hook
def after_wound(world: World, figure: Figure) -> Iterable[Step[World]]:
    """What follows when a figure is wounded and lives."""
    return ()


def hurt(
    play: Play[World],
    figure: Figure,
    damage: int,
    reasons: tuple[Reason, ...],
    cause: Cause = NO_CAUSE,
) -> None:
    if figure.zone and (steps := before_wound(play.world, figure, damage, cause)):
        play.then(*steps, WoundAhead(figure.id, damage, cause, reasons))
    else:
        _wound(play, figure, damage, reasons, cause)


class WoundAhead(HarmAhead[World], tag="saga.wound-ahead"):
    reasons: tuple[Reason, ...] = ()

    def happen(self, play: Play[World]) -> None:
        if self.amount:
            _wound(play, play.world[self.figure], self.amount, self.reasons, self.cause)


def _wound(
    play: Play[World], figure: Figure, damage: int, reasons: tuple[Reason, ...], cause: Cause
) -> None:
    if damage >= figure.life > 0 and (steps := before_death(play.world, figure, cause)):
        play.then(*steps, DeathAhead(figure.id, damage, cause, reasons))
    else:
        _lose_life(play, figure, damage, reasons, cause)


class DeathAhead(HarmAhead[World], tag="saga.death-ahead"):
    reasons: tuple[Reason, ...] = ()

    def run(self, play: Play[World]) -> None:
        figure = play.world[self.figure]
        if (amount := min(self.amount, figure.life - 1) if self.prevented else self.amount) > 0:
            _lose_life(play, figure, amount, self.reasons, self.cause)


def _lose_life(
    play: Play[World], figure: Figure, damage: int, reasons: tuple[Reason, ...], cause: Cause
) -> None:
    if not figure.alive:
        return
    left = max(0, figure.life - damage)
    text = f"{figure.name} takes {damage} damage" + (f", and has {left} left." if left else ".")
    play.tell(Event("damage", text, reasons, figure=figure.id, amount=damage))
    if not left:
        take_off(play, figure, f"{figure.name} dies.", cause=cause)
        return
    if figure.is_hero:
        figure = replace(figure, gems=figure.gems.wounded(damage))
    else:
        figure = replace(figure, damage=figure.damage + damage)
    play.world = play.world.with_figures(figure)
    play.then(*after_wound(play.world, figure), *on_wound(play.world, figure, damage, cause))


def heal(play: Play[World], figure: Figure, amount: int, reasons: tuple[Reason, ...]) -> None:
    amount = min(amount, figure.damage + figure.gems.wound) if figure.alive else 0
    if figure.is_hero:
        figure = replace(figure, gems=figure.gems.healed(amount))
    else:
        figure = replace(figure, damage=figure.damage - amount)
    play.world = play.world.with_figures(figure)
    text = f"{figure.name} heals {amount or 'nothing'}."
    play.tell(Event("heal", text, reasons, figure=figure.id, amount=amount))


def take_off(
    play: Play[World], figure: Figure, text: str, *reasons: Reason, cause: Cause | None = None
) -> None:
    """A figure dies or leaves, with all that follows for its gear, its tile and its allies."""
    world = play.world
    if figure.statuses or figure.counts:
        play.then(Forget(figure.id))
    play.then(*on_death(world, figure, cause) if cause else ())
    where = (world.board.surface(figure.at),)
    play.tell(Event("fall", text, reasons, figure=figure.id, path=where))
    dropped = tuple([Loose(item, figure.at, figure.zone) for item in figure.items])
    gems = figure.gems.wounded(figure.profile.life)
    gone = replace(figure.carrying(()), gems=gems, damage=0, wards=(), marks=())
    gone = replace(gone.rested(), patron="")
    play.world = replace(world.moving(gone, None), loose=world.loose + dropped)
    if figure.tile in world.river and play.world.face_down(figure.tile):
        text = f"The {world.tile_name(figure.tile)} tile goes face down"
        if not world.plot.automatic:
            play.world, text = play.world.with_tile_last(figure.tile), f"{text} to the River's end"
        text += "."
        play.tell(Event("river", text, (DEAD_TILES.says("It has no living figure."),)))
    if figure.is_hero:
        dismiss_allies(play, figure)


class Forget(Do[World], tag="saga.forget"):
    """Comes after the rules of a death, which may still read what it takes away."""

    figure: str

    def run(self, play: Play[World]) -> None:
        if not (figure := play.world[self.figure]).alive:
            play.world = play.world.with_figures(as_new(figure))


def as_new(figure: Figure) -> Figure:
    return replace(figure, statuses=(), counts=(), granted=(), haste=0).carrying(figure.items)


def dismiss_allies(play: Play[World], hero: Figure) -> None:
    for ally in [f for f in play.world.figures if f.is_ally and f.alive]:
        led, why = right_to_command(play.world, hero, ally)
        if led and not commanders(play.world, ally):
            reason = ALLIES.says("No hero who may activate it is alive.")
            take_off(play, play.world[ally.id], f"{ally.name} leaves.", reason, why)


class Impact(Purpose, tag="saga.impact"):
    figure: str
    reason: Reason

    word = "fall"
    harmful = True

    def passes(self, world: World, total: int) -> bool:
        return not total

    def stakes(self, world: World) -> str:
        return "Each is a point of damage."

    def settle(self, play: Play[World], faces: tuple[Face, ...]) -> None:
        figure = play.world[self.figure]
        if damage := successes(faces):
            hurt(play, figure, damage, (self.reason,))
        else:
            text = f"{figure.name} lands unhurt."
            play.tell(Event("unhurt", text, (self.reason,), figure=figure.id))


class Land(Do[World], tag="saga.land"):
    """The damage of a jump or a fall, against which neither armor nor guard helps."""

    figure: str
    pool: tuple[str, ...]
    reason: Reason

    def run(self, play: Play[World]) -> None:
        if play.world[self.figure].alive:
            play.then(throw(play.world, self.figure, self.pool, Impact(self.figure, self.reason)))


def landings(figure: str, falls: Iterable[Dice | None]) -> list[Land]:
    return [Land(figure, *fall) for fall in falls if fall and fall.pool]
