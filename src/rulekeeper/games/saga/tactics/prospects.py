"""What a figure could do from a place. These are estimates: real attacks get exact odds."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from rulekeeper.engine.data import Data, derived, replace
from rulekeeper.engine.own import OwnAction
from rulekeeper.engine.rules import Rules
from rulekeeper.games.saga.abilities.actions import own_actions
from rulekeeper.games.saga.abilities.shorthand import action_of
from rulekeeper.games.saga.abilities.spells import castable
from rulekeeper.games.saga.combat.attacks import attack_refusals, weapons
from rulekeeper.games.saga.combat.modifiers import (
    UNARMED,
    Blow,
    elevation_dice,
    melee_objections,
    melee_zones,
)
from rulekeeper.games.saga.combat.odds import watched_moments
from rulekeeper.games.saga.model.cards import Profile, Spell
from rulekeeper.games.saga.model.dice import ORANGE, YELLOW, Pool, pooled
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.space.flat_terrain import terrain_for
from rulekeeper.games.saga.space.hindrance import ALONE, Company, company_of
from rulekeeper.games.saga.space.sight import Sight, sight
from rulekeeper.games.saga.space.terrain import Terrain, slipping
from rulekeeper.games.saga.tactics.appraisal import QUARRY_EXPOSURE, Appraisal
from rulekeeper.games.saga.tactics.distances import Distances, atlas
from rulekeeper.games.saga.tactics.goals import GoalTask
from rulekeeper.games.saga.tactics.lasting import PlaceWorth, place_worth
from rulekeeper.games.saga.tactics.values import Prices, Target, is_quarry, likely_loss
from rulekeeper.games.saga.turns.gems import most_gems
from rulekeeper.games.saga.turns.menu import more_deeds
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.memo import memo
from rulekeeper.own_rules.book import book_of

_WINNING, _TELLING = 8.0, 0.5
_ON_THE_WAY = 0.3
"""What a fight counts for to a figure that carries a goal, and must not be drawn into one."""
_UNKNOWN = 30
"""More than a rule is likely to add to an attack."""


class Means(Data, cache_hash=True):
    """One way of doing harm."""

    kind: str
    pool: Pool
    price: float = 0
    modifier: int = 0


@memo(1024)
def _printed_means(sheet: Profile) -> tuple[Means, ...]:
    every = Means("melee", sheet.melee_dice), Means("ranged", sheet.ranged_dice)
    return tuple(means for means in every if means.pool)


class Aim(NamedTuple):
    most: float
    """That it can gain, less the gems."""
    means: Means
    enemy: int
    """A place in `Prospects.enemies`."""
    target: Target


@memo(10_000)
def _aims(every: tuple[Means, ...], targets: tuple[Target, ...]) -> list[Aim]:
    found = []
    for means in every:
        pool = means.pool + (YELLOW,) * (means.kind == "ranged")
        for enemy, target in enumerate(targets):
            if (most := likely_loss(target, pool, means.modifier) - means.price) > 0:
                found.append(Aim(most, means, enemy, target))
    return sorted(found, key=itemgetter(0), reverse=True)


class Prospects:
    def __init__(self, appraisal: Appraisal, figure: Figure) -> None:
        self.appraisal, self.world, self.figure = appraisal, appraisal.world, figure
        self.minds_places = appraisal.minds_places
        self._standings: dict[Point, tuple[float, str]] = {}

    @derived
    def prices(self) -> Prices:
        return self.appraisal.prices(self.figure)

    @derived
    def errand(self) -> GoalTask:
        return self.appraisal.errand(self.figure)

    @derived
    def chart(self) -> Distances:
        return atlas(self.world, self.figure)

    @derived
    def edge(self) -> int:
        """The most that rules as data or plugins may add to its attacks."""
        world, book = self.world, book_of(self.world.rules)
        if _may_surprise(world.rules):
            return _UNKNOWN
        edge = 0
        for word in ("attack", "pierce", "attack-dice"):
            for entry, _ in book.concerning(world, word, self.figure) if word in book.words else ():
                edge += int(entry.part.add) if entry.part.add.isdigit() else _UNKNOWN
        return edge

    @derived
    def means(self) -> tuple[Means, ...]:
        world, figure = self.world, self.figure
        if figure.is_hero:
            found = self._by_hand("melee", False) + self._by_hand("ranged", True)
        else:
            found = () if figure.attacked else _printed_means(figure.profile)
        for spell in castable(world, figure) if "spell-caster" in figure.skills else ():
            for pool in spell_pools(world.rules, spell):
                found += (Means("spell", pool, self.prices(spell.cost, spell.space)),)
        if more_deeds.is_used(world) and not (figure.is_hero or figure.attacked):
            for _, action in own_actions(book_of(world.rules), world, figure):
                found += tuple(map(partial(Means, "spell"), _pools(action)))
        return found

    def _by_hand(self, kind: str, ranged: bool) -> tuple[Means, ...]:
        """A hero's usual attack."""
        world, hero, sheet = self.world, self.figure, self.figure.profile
        held = weapons(world, hero, ranged)
        if not (gems := (held or not ranged) and most_gems(world, hero, kind)):
            return ()
        gems = min(gems, self.appraisal.usual_gems)
        own = (sheet.ranged_die if ranged else sheet.melee_die,) * gems
        pool = own + getattr(held[0], kind) if held else own
        return (Means(kind, pool, self.prices(gems), 0 if held else UNARMED),)

    @derived
    def aims(self) -> Sequence[Aim]:
        """Each attack that may be worth its gems. Best first."""
        enemies, targets = self.appraisal.enemies(self.figure)
        found = _aims(self.means, targets)
        if attack_refusals.is_used(self.world):
            open_to = [self._may_target(e, False) or self._may_target(e, True) for e in enemies]
            return [aim for aim in found if open_to[aim.enemy]]
        return found

    @derived
    def enemies(self) -> list[Figure]:
        return self.appraisal.enemies(self.figure)[0]

    @derived
    def held(self) -> Company:
        """What hinders or Blocks it where it stands."""
        world, figure = self.world, self.figure
        return ALONE if slipping(figure) else self._company.relieved(world, figure, "move")

    @derived
    def _company(self) -> Company:
        return company_of(self.world, self.figure)

    @derived
    def terrain(self) -> Terrain:
        return terrain_for(self.world, self.figure)

    def _may_target(self, target: Figure, ranged: bool) -> bool:
        blow = Blow(self.figure.id, target.id, "ranged" if ranged else "melee")
        return not attack_refusals(self.world, blow)

    def threat(self, at: Point, zone: str) -> float:
        """The best attack that it could make from a place, less the gems."""
        world, figure, best, hindrance = self.world, self.figure, 0.0, None
        there = figure if at == figure.at else replace(figure, at=at, zone=zone)
        near, enemies = melee_zones(world, figure, zone), self.appraisal.enemies(figure)[0]
        for most, means, place, target in self.aims:
            if most <= best:
                break
            enemy = enemies[place]
            if means.kind == "melee":
                if enemy.zone in near and not melee_objections.first(world, there, enemy):
                    return most
            elif (view := sight(world, there, enemy)).visible:
                if means.kind == "spell":
                    return most
                if hindrance is None:
                    company = self._company if there is figure else company_of(world, there)
                    hindrance = company.relieved(world, there, "shot").hindrance
                pool = means.pool + pooled(elevation_dice(world, there, enemy))
                best = max(
                    best, likely_loss(target, pool, -hindrance, usual_cover(view)) - means.price
                )
        return best

    @derived
    def best_threats(self) -> Mapping[str, float]:
        """By zone, the most that `threat` can be."""
        near: dict[str, float] = {}
        anywhere = 0.0
        for most, means, enemy, _ in self.aims:
            if means.kind != "melee":
                anywhere = most
                break
            for zone in melee_zones(self.world, self.figure, self.enemies[enemy].zone):
                near.setdefault(zone, most)
        return dict.fromkeys(self.world.board.index, anywhere) | near

    def at_best(self, at: Point, zone: str) -> float:
        """The most that a place's `standing` can be, found without looking from it."""
        return self._worth(self.errand.distance(at), self.best_threats[zone])

    def most_to_gain(self) -> float:
        """By standing anywhere else, where places are otherwise alike."""
        return self._worth(0, self.best_threat) - self.standing(self.figure.at)[0]

    def _worth(self, distance: float, threat: float) -> float:
        task = self.errand
        if task.wins:
            return threat * _ON_THE_WAY - distance * task.urgency + _WINNING * (not distance)
        return threat - distance * task.urgency

    def standing(self, at: Point) -> tuple[float, str]:
        """How good a place is, and the main reason."""
        if at not in self._standings:
            self._standings[at] = self._weigh(at)
        return self._standings[at]

    @derived
    def _places(self) -> dict[str, PlaceWorth]:
        return {}

    def place(self, zone: str) -> PlaceWorth:
        if zone not in self._places:
            there = replace(self.figure, zone=zone, at=self.world.board.zone(zone).mark)
            self._places[zone] = place_worth(self.world, there)
        return self._places[zone]

    @derived
    def _distance(self) -> float:
        return self.errand.distance(self.figure.at)

    def _weigh(self, at: Point) -> tuple[float, str]:
        figure, task = self.figure, self.errand
        zone = figure.zone if at == figure.at else self.world.board.zone_at(at)
        distance = self._distance if at == figure.at else task.distance(at)
        threat = self.threat(at, zone)
        value = self._worth(distance, threat) - self.appraisal.exposure(figure, at, zone)
        if self.minds_places:
            staying = self.place(zone).staying
            value += staying
            if staying - self.place(figure.zone).staying > _TELLING:
                return value, "The rules favor it more there."
        if distance < self._distance and (task.wins or not threat):
            return value, task.why
        return value, "It can attack well from there." if threat else "It is safer there."

    @derived
    def best_threat(self) -> float:
        """The most that `threat` can be, anywhere."""
        return self.aims[0].most if self.aims else 0

    def best_activation(self) -> float:
        """The most that `activation` can be."""
        advance = min(self.figure.profile.move, self._distance) * self.errand.urgency
        return max(advance, self.best_threat + advance / 2)

    def activation(self) -> float:
        """Roughly what activating this unit or ally would bring."""
        world, figure, move = self.world, self.figure, self.figure.profile.move
        best = self.threat(figure.at, figure.zone)
        if self.held.blocks:
            return best
        shy = QUARRY_EXPOSURE * is_quarry(world, figure)
        for most, means, enemy, target in self.aims:
            if most <= best:
                break
            beyond = self.chart.to_touch(figure.at, self.enemies[enemy].at) - move
            if means.kind == "melee" and beyond <= min(2, move):
                best = max(best, most - shy - (self.prices(int(beyond)) if beyond >= 1 else 0))
            elif means.kind != "melee" and beyond <= 2:
                best = max(best, 0.6 * likely_loss(target, means.pool) - means.price)
        return best + min(move, self._distance) * self.errand.urgency * (0.5 if best else 1)


def usual_cover(view: Sight) -> Pool:
    return (
        ()
        if view.share is None or view.share >= 0.99
        else (YELLOW if view.share >= 0.5 else ORANGE,)
    )


def _pools(action: OwnAction) -> list[Pool]:
    """Of the attacks that it aims."""
    return [
        tuple(effect.get("dice", effect.get("blast")).split())
        for effect in (action.then if action.target or action.aim else ())
        if effect.verb in ("attack", "blast")
    ]


@memo(1024)
def spell_pools(rules: Rules, spell: Spell) -> list[Pool]:
    return _pools(action_of(rules, spell))


@memo(64)
def _may_surprise(rules: Rules) -> bool:
    """Whether an attack may do more than the attacker's own dice and modifiers tell."""
    defenses = (each.add for rule in rules.own for each in rule.modifiers if each.to == "defense")
    return rules.has_plugins or bool(watched_moments(rules)) or not all(map(str.isdigit, defenses))
