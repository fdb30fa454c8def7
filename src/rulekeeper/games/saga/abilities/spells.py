"""Casting spells. What each does is data: see `shorthand`, and `content/rules/spells.toml`."""

from collections.abc import Iterable, Iterator

from rulekeeper.engine.own import OwnAction
from rulekeeper.engine.rules import hook
from rulekeeper.engine.rulings import Event, Reason, whole_total
from rulekeeper.engine.steps import Play, Step
from rulekeeper.engine.words import several
from rulekeeper.games.saga.abilities.aiming import Aim, Attempt, aims
from rulekeeper.games.saga.abilities.shorthand import action_of
from rulekeeper.games.saga.combat.modifiers import Blow
from rulekeeper.games.saga.combat.resolve import reactions
from rulekeeper.games.saga.model.board import zones_away
from rulekeeper.games.saga.model.cards import Spell
from rulekeeper.games.saga.model.figures import CAUTIOUS, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import SPELLS
from rulekeeper.games.saga.turns.actions import Deed, halting, impossible
from rulekeeper.games.saga.turns.gems import funds, shortage, spend
from rulekeeper.own_rules.steps import Uses, start
from rulekeeper.own_rules.text import limit_words


@hook
def after_casting(world: World, figure: Figure, spell: Spell, gems: int) -> Iterable[Step[World]]:
    """What follows when a figure has paid for a spell, before the spell takes effect."""
    return ()


@hook
def casting_refusals(world: World, figure: Figure, spell: Spell) -> Iterable[Reason]:
    """Why a figure may not cast a spell."""
    return ()


@hook
def spell_discounts(world: World, figure: Figure, spell: Spell) -> Iterable[Reason]:
    """Terms taken off the gems that a spell costs. It costs at least 1."""
    return ()


def spell_price(world: World, figure: Figure, spell: Spell, printed: int) -> int:
    if not spell_discounts.is_used(world):
        return printed
    return max(1, printed - whole_total(spell_discounts(world, figure, spell)))


def _room_on_card(figure: Figure, spell: Spell, price: int) -> int:
    """In printed gems: a dearer or cheaper spell is cast as often as ever."""
    paid = figure.exertion(spell.space) if figure.exerted else 0
    return spell.limit - (paid if price == spell.cost else -(-paid // price) * spell.cost)


class Cast(Deed, tag="saga.cast"):
    spell: str
    target: str = ""
    """A figure or a zone."""
    to: tuple[float, float] | None = None

    def card(self, world: World) -> Spell:
        for spell in world[self.figure].spells:
            if spell.id == self.spell:
                return spell
        raise KeyError(self.spell)

    def action(self, world: World) -> OwnAction:
        return action_of(world.rules, self.card(world))

    def attempt(self, world: World) -> Attempt:
        spell, aim = self.card(world), (self.target, self.to)
        action = action_of(world.rules, spell)
        return Attempt.of(self.figure, spell.rule or SPELLS.id, action, aim, card=spell)

    def _printed_cost(self, world: World) -> int:
        spell = self.card(world)
        if spell.effect != "teleport" or self.to is None:
            return spell.cost
        away = zones_away(world.board, world[self.figure].zone)
        return spell.cost * max(1, away.get(world.board.zone_at(self.to), 0))

    def cost(self, world: World) -> int:
        return spell_price(world, world[self.figure], self.card(world), self._printed_cost(world))

    def _words(self, world: World) -> str:
        aim = self.attempt(world).words(world)
        return f"{self.card(world).name}{aim} ({several(self.cost(world), 'gem')})"

    def label(self, world: World) -> str:
        return f"{world.name(self.figure)}: cast {self._words(world)}"

    def impossibilities(self, world: World) -> tuple[Reason, ...]:
        if all(spell.id != self.spell for spell in world[self.figure].spells):
            return impossible(f"{world.name(self.figure)} has no such spell.")
        return self.attempt(world).impossibilities(world)

    def unreadiness(self, world: World, figure: Figure) -> tuple[Reason, ...]:
        return () if self.card(world).reaction else super().unreadiness(world, figure)

    def refusals(self, world: World, figure: Figure) -> Iterator[Reason]:
        spell, attempt = self.card(world), self.attempt(world)
        if "spell-caster" not in figure.skills:
            yield SPELLS.says(f"{figure.name} is no Spell Caster.")
        printed, price = self._printed_cost(world), spell_price(world, figure, spell, spell.cost)
        yield from shortage(world, figure, spell_price(world, figure, spell, printed), spell.space)
        if printed > _room_on_card(figure, spell, price):
            yield SPELLS.says(f"{spell.name} takes at most {several(spell.limit, 'gem')} a turn.")
        elif (uses := _uses(world, attempt)) and uses.left <= 0:
            yield attempt.says(f"{spell.name} can be cast only {limit_words(uses.limit)}.")
        yield from casting_refusals(world, figure, spell) or attempt.refusals(world)

    def carry_out(self, play: Play[World]) -> None:
        world, figure, spell = play.world, play.world[self.figure], self.card(play.world)
        attempt, cost = self.attempt(world), self.cost(world)
        scope, then = attempt.scope, attempt.action.then
        why = (SPELLS.says(f"The gems go from Reserve onto {spell.name}."),)
        reasons = (*why, *spell_discounts(world, figure, spell))
        event = Event(
            "spell", f"{figure.name} casts {self._words(world)}.", reasons, figure=figure.id
        )
        if uses := _uses(world, attempt):
            uses.spend(play)
        spend(play, figure.id, cost, spell.space)
        if blows := attempt.blows(world):
            play.world = halting(play.world, figure)
        if blows and len(then) == 1:
            scope = scope.telling(announced=event)
        else:
            play.tell(event)
        start(play, scope, then)
        play.then(*after_casting(play.world, figure, spell, cost))


def _uses(world: World, attempt: Attempt) -> Uses | None:
    action = attempt.action
    return Uses(attempt.scope.context(world), action.id, action.limit) if action.limit else None


def castable(world: World, figure: Figure) -> list[Spell]:
    """The spells that it has the gems for, within their cards' limits."""
    found = []
    for spell in figure.spells if "spell-caster" in figure.skills and figure.zone else ():
        price = spell_price(world, figure, spell, spell.cost)
        if (
            price <= funds(world, figure, spell.space)
            and spell.cost <= _room_on_card(figure, spell, price)
            and not casting_refusals(world, figure, spell)
        ):
            found.append(spell)
    return found


def legal_casts(world: World, figure: Figure, spell: Spell, tried: Iterable[Aim]) -> Iterator[Cast]:
    """For a spell that is `castable`."""
    action, rule = action_of(world.rules, spell), spell.rule or SPELLS.id
    for aim in tried:
        if aim[1] or action.limit:
            is_refused = any(Cast(figure.id, spell.id, *aim).refusals(world, figure))
        else:
            is_refused = any(Attempt.of(figure.id, rule, action, aim, card=spell).refusals(world))
        if not is_refused:
            yield Cast(figure.id, spell.id, *aim)


def ready_spells(world: World, figure: Figure) -> list[Spell]:
    """Those that it may cast in its own side's turn."""
    active = figure.ready and figure.stance != CAUTIOUS
    return [spell for spell in castable(world, figure) if active or spell.reaction]


def spell_aims(world: World, figure: Figure, spell: Spell) -> Iterator[Aim]:
    farthest = spell.limit // spell.cost * (spell.effect == "teleport")
    return aims(world, figure.id, action_of(world.rules, spell), farthest)


def casts(world: World, figure: Figure) -> Iterator[Cast]:
    for spell in ready_spells(world, figure):
        yield from legal_casts(world, figure, spell, spell_aims(world, figure, spell))


@reactions.also
def reaction_spells(world: World, blow: Blow) -> list[Cast]:
    """The spells that a target can cast before it guards: at the attacker, or on itself."""
    figure = world[blow.target]
    found: list[Cast] = []
    for spell in castable(world, figure):
        if spell.reaction and (action := action_of(world.rules, spell)).aim != "place":
            attacker = world.find(blow.figure)
            ends = (figure.id, "", *((attacker.id, attacker.zone) if attacker else ()))
            tried = [aim for aim in aims(world, figure.id, action) if aim[0] in ends]
            found += legal_casts(world, figure, spell, tried)
    return found
