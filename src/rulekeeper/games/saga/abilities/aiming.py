"""Aiming a spell or an own action: at a figure, a zone or a place."""

from collections.abc import Iterator
from typing import NamedTuple

from rulekeeper.engine.own import OwnAction
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.words import several
from rulekeeper.games.saga.abilities.board_verbs import things_to_fetch
from rulekeeper.games.saga.abilities.combat_verbs import blows_of, ward_of
from rulekeeper.games.saga.combat.attacks import attack_refusals
from rulekeeper.games.saga.combat.modifiers import Blow
from rulekeeper.games.saga.model.board import zones_away
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.space.borders import water_refusals
from rulekeeper.games.saga.space.routes import route_finder
from rulekeeper.games.saga.space.sight import sight, sight_of_zone
from rulekeeper.games.saga.turns.actions import absent, impossible, nowhere
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.own_rules.book import Context
from rulekeeper.own_rules.steps import Scope
from rulekeeper.own_rules.text import filter_words

Aim = tuple[str, Point | None]
"""A figure or a zone; or a place."""


class Attempt(NamedTuple):
    """An action of a rule, as one figure has aimed it."""

    scope: Scope
    action: OwnAction
    target: str
    to: Point | None

    @classmethod
    def of(cls, figure: str, rule: str, action: OwnAction, aim: Aim, **facts: object) -> "Attempt":
        target, to = aim
        if action.aim:
            facts["zone" if action.aim == "zone" else "at"] = target if action.aim == "zone" else to
        other = target if action.target else ""
        scope = Scope(rule, figure, other, figure, None, tuple(sorted(facts.items())))
        return cls(scope, action, target, to)

    def says(self, text: str) -> Reason:
        return Reason(self.scope.rule, text)

    def words(self, world: World) -> str:
        """What follows its name, as in "Ember dart at Orc"."""
        action, board = self.action, world.board
        if action.target:
            return f" {'at' if action.target.side == 'enemy' else 'on'} {world.name(self.target)}"
        if action.aim == "zone":
            return f" at {board.zone(self.target).name}"
        return f" to {board.zone(board.zone_at(self.to)).name}" if action.aim and self.to else ""

    def blows(self, world: World) -> list[Blow]:
        """One for each figure that it would be sure to strike."""
        context = self.scope.context(world)
        return [blow for effect in self.action.then for blow in blows_of(context, effect)]

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        action = self.action
        if action.target:
            return absent(world, self.target)
        if action.aim == "zone":
            return () if self.target in world.board.index else impossible("There is no such zone.")
        if action.aim:
            return (
                nowhere(world, self.to) if self.to else impossible(f"{action.title} needs a place.")
            )
        return ()

    def refusals(self, world: World) -> tuple[Reason, ...]:
        """What is wrong with its aim. Its price is the caller's concern."""
        context = self.scope.context(world)
        found = tuple(self._bad_target(context) if self.action.target else self._bad_place(world))
        if not found and not context.holds(self.action.condition):
            return (self.says(f"The condition of {self.action.title} is not met."),)
        if not found and attack_refusals.is_used(world):
            aimed = (blow for blow in self.blows(world) if not blow.area)
            found = tuple(why for blow in aimed for why in attack_refusals(world, blow))
        return found or tuple(self._for_nothing(context))

    def _bad_target(self, context: Context) -> Iterator[Reason]:
        wanted, figure, target = self.action.target, context.me, context.other
        assert wanted is not None
        if context.about(None).means(wanted, target):
            return
        if wanted.side == "enemy" and target.side == figure.side:
            yield self.says(f"{target.name} is no enemy of {figure.name}.")
        elif wanted.in_sight and not (view := sight(context.world, figure, target)).visible:
            yield view.reason
        else:
            whom = filter_words(context.vocabulary, context.rule, wanted)
            whom = context.book.filled(context.rule, whom)
            yield self.says(f"{self.action.title} is for one {whom}, and {target.name} is none.")

    def _bad_place(self, world: World) -> Iterator[Reason]:
        action, figure = self.action, world[self.scope.me]
        if not action.aim:
            return
        zone = world.board.zone_at(self.to) if action.aim == "place" and self.to else self.target
        away = zones_away(world.board, figure.zone).get(zone)
        if action.range and (away is None or away > action.range):
            yield self.says(f"{action.title} reaches only {several(action.range, 'zone')}.")
        elif action.aim == "zone":
            if not (view := sight_of_zone(world, figure, zone)).visible:
                yield view.reason
        elif away is None:
            yield self.says("No chain of zones leads there.")
        elif self.to:
            terrain = route_finder(world, figure).terrain
            yield from terrain.misfits(self.to)
            yield from water_refusals(world.board, figure, terrain.room_at(self.to))

    def _for_nothing(self, context: Context) -> Iterator[Reason]:
        """Nobody may pay for a lone effect that would change nothing."""
        effect, *more = self.action.then
        if more or effect.condition:
            return
        figure = getattr(context, effect.get("who") or "me") or context.me
        if effect.verb in ("heal", "mend") and figure.life == figure.profile.life:
            yield self.says(f"{figure.name} is not wounded.")
        elif effect.verb == "blast" and not blows_of(context, effect):
            yield self.says("There is nobody in that zone for it to strike.")
        elif effect.verb == "ward":
            if ward_of(context, int(context.amount(effect.get("ward")))) in figure.wards:
                yield self.says(f"{self.action.title} already protects {figure.name}.")
        elif effect.verb == "fetch":
            weight = int(context.amount(effect.get("fetch")))
            if not things_to_fetch(context.world, figure, weight):
                yield self.says(f"{figure.name} sees nothing light enough to take.")


def aims(world: World, figure: str, action: OwnAction, farthest: int = 0) -> Iterator[Aim]:
    """Those worth trying. A place is at most so many zones away, if the action does not say."""
    me = world[figure]
    if wanted := action.target:
        crowd = world.within(me.zone) if wanted.same_place else world.figures
        for other in crowd:
            if other.zone and wanted.side in (
                "any",
                "friend" if other.side == me.side else "enemy",
            ):
                yield other.id, None
    elif action.aim == "zone":
        is_blast = any(effect.verb == "blast" for effect in action.then)
        zones = dict.fromkeys(e.zone for e in world.enemies(me)) if is_blast else world.board.index
        yield from ((zone, None) for zone in zones)
    elif action.aim:
        terrain, most = route_finder(world, me).terrain, action.range or farthest
        for zone, away in zones_away(world.board, me.zone).items():
            if away and (away <= most or not most):
                yield from (("", spot) for spot in terrain.spots_in(zone))
    else:
        yield "", None
