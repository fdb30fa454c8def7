"""What a figure could do from a place. These are estimates: real attacks get exact odds."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import attrgetter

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
from rulekeeper.games.saga.model.cards import Item, Profile, Spell
from rulekeeper.games.saga.model.dice import ORANGE, YELLOW, Pool, pooled
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.space.flat_terrain import terrain_for
from rulekeeper.games.saga.space.hindrance import Company, company_of, company_on_leaving
from rulekeeper.games.saga.space.sight import Sight, sight
from rulekeeper.games.saga.space.terrain import Terrain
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

_TELLING = 0.5
_UNKNOWN = 30
"""More than a rule is likely to add to an attack."""


class Means(Data, cache_hash=True, gc=False):
    """One way of doing harm."""

    kind: str
    pool: Pool
    price: float = 0
    modifier: int = 0


@memo(1024)
def _printed_means(sheet: Profile) -> tuple[Means, ...]:
    every = Means("melee", sheet.melee_dice), Means("ranged", sheet.ranged_dice)
    return tuple(means for means in every if means.pool)


@memo(1024)
def _usual_means(kind: str, die: str, gems: int, weapon: Item | None, price: float) -> tuple[Means]:
    pool = (die,) * gems + (getattr(weapon, kind) if weapon else ())
    return (Means(kind, pool, price, 0 if weapon else UNARMED),)


class Aim(Data, gc=False):
    most: float
    """That it can gain, less the gems."""
    means: Means
    enemy: int
    """A place in `World.enemies`."""
    target: Target


@memo(10_000)
def _aims(every: tuple[Means, ...], targets: tuple[Target, ...]) -> tuple[Aim, ...]:
    found = []
    for means in every:
        for enemy, target in enumerate(targets):
            if (most := _at_most(means, target)) > 0:
                found.append(Aim(most, means, enemy, target))
    return tuple(sorted(found, key=attrgetter("most"), reverse=True))


@memo(10_000)
def _at_most(means: Means, target: Target) -> float:
    pool = means.pool + (YELLOW,) * (means.kind == "ranged")
    return likely_loss(target, pool, means.modifier) - means.price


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
        """Melee comes first."""
        world, figure = self.world, self.figure
        if is_hero := figure.profile.kind == "hero":
            found = self._by_hand("melee", False) + self._by_hand("ranged", True)
        else:
            found = () if figure.attacked else _printed_means(figure.profile)
        for spell in castable(world, figure) if "spell-caster" in figure.skills else ():
            for pool in spell_pools(world.rules, spell):
                found += (Means("spell", pool, self.prices.of(spell.cost, spell.space)),)
        for _, action in () if is_hero or figure.attacked else self.actions:
            found += tuple(map(partial(Means, "spell"), _pools(action)))
        return found

    @derived
    def actions(self) -> Sequence[tuple[str, OwnAction]]:
        """Of rules as data, spells aside."""
        world = self.world
        return (
            own_actions(book_of(world.rules), world, self.figure)
            if more_deeds.is_used(world)
            else ()
        )

    def _by_hand(self, kind: str, ranged: bool) -> tuple[Means, ...]:
        """A hero's usual attack."""
        world, hero, sheet = self.world, self.figure, self.figure.profile
        held = weapons(world, hero, ranged)
        if not (gems := (held or not ranged) and most_gems(world, hero, kind)):
            return ()
        gems = min(gems, self.appraisal.usual_gems)
        die = sheet.ranged_die if ranged else sheet.melee_die
        return _usual_means(kind, die, gems, held[0] if held else None, self.prices.of(gems))

    @derived
    def aims(self) -> Sequence[Aim]:
        """Each attack that may be worth its gems. Best first."""
        if not (means := self.means):
            return ()
        found = _aims(means, self.appraisal.targets(self.figure))
        if attack_refusals.is_used(self.world):
            enemies = self.world.enemies(self.figure)
            open_to = [self._may_target(e, False) or self._may_target(e, True) for e in enemies]
            return [aim for aim in found if open_to[aim.enemy]]
        return found

    @derived
    def held(self) -> Company:
        """What hinders or Blocks it where it stands."""
        return company_on_leaving(self.world, self.figure)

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
        if not (aims := self.aims):
            return best
        there = figure if at == figure.at else replace(figure, at=at, zone=zone)
        near, enemies = melee_zones(world, figure, zone), world.enemies(figure)
        for aim in aims:
            if aim.most <= best:
                break
            means, enemy = aim.means, enemies[aim.enemy]
            if means.kind == "melee":
                if enemy.zone in near and not melee_objections.first(world, there, enemy):
                    return aim.most
            elif means.kind == "spell":
                if sight(world, there, enemy).visible:
                    return aim.most
            else:
                if hindrance is None:
                    company = self._company if there is figure else company_of(world, there)
                    hindrance = company.relieved(world, there, "shot").hindrance
                best = self._better_shot(there, enemy, aim, hindrance, best)
        return best

    def _better_shot(
        self, there: Figure, enemy: Figure, aim: Aim, hindrance: int, best: float
    ) -> float:
        """Sight is slow to find, so the shot is first weighed as if its target had no cover."""
        above, price = elevation_dice(self.world, there, enemy), aim.means.price
        pool = aim.means.pool + pooled(above) if above else aim.means.pool
        gain = likely_loss(aim.target, pool, -hindrance) - price
        if gain <= best or not (view := sight(self.world, there, enemy)).visible:
            return best
        if cover := usual_cover(view):
            return max(best, likely_loss(aim.target, pool, -hindrance, cover) - price)
        return gain

    @derived
    def _best_threats(self) -> tuple[Mapping[str, float], float]:
        """The most that `threat` can be: in the zones from which it could strike, and elsewhere."""
        world, figure, enemies = self.world, self.figure, self.world.enemies(self.figure)
        near: dict[str, float] = {}
        for aim in self.aims:
            if aim.means.kind != "melee":
                return near, aim.most
            for zone in melee_zones(world, figure, enemies[aim.enemy].zone):
                near.setdefault(zone, aim.most)
        return near, 0.0

    def at_best(self, at: Point, zone: str) -> float:
        """The most that a place's `standing` can be, found without looking from it."""
        task, (near, elsewhere) = self.errand, self._best_threats
        return task.worth(task.distance(at), near.get(zone, elsewhere))

    def most_to_gain(self) -> float:
        """By standing anywhere else, where places are otherwise alike."""
        return self.errand.worth(0, self.best_threat()) - self.standing(self.figure.at)[0]

    def standing(self, at: Point) -> tuple[float, str]:
        """How good a place is, and the main reason."""
        if (found := self._standings.get(at)) is None:
            found = self._standings[at] = self._weigh(at)
        return found

    @derived
    def _places(self) -> dict[str, PlaceWorth]:
        return {}

    def place(self, zone: str) -> PlaceWorth:
        if zone not in self._places:
            there = replace(self.figure, zone=zone, at=self.world.board.zone(zone).mark)
            self._places[zone] = place_worth(self.world, there)
        return self._places[zone]

    def _weigh(self, at: Point) -> tuple[float, str]:
        figure, task = self.figure, self.errand
        if at == figure.at:
            zone, distance = figure.zone, task.away
        else:
            zone, distance = self.world.board.zone_at(at), task.distance(at)
        threat = self.threat(at, zone)
        value = task.worth(distance, threat) - self.appraisal.exposure(figure, at, zone)
        if self.minds_places:
            staying = self.place(zone).staying
            value += staying
            if staying - self.place(figure.zone).staying > _TELLING:
                return value, "The rules favor it more there."
        if distance < task.away and (task.wins or not threat):
            return value, task.why
        return value, "It can attack well from there." if threat else "It is safer there."

    def best_threat(self) -> float:
        """The most that `threat` can be, anywhere."""
        return aims[0].most if (aims := self.aims) else 0

    def best_activation(self) -> float:
        """The most that `activation` can be."""
        task = self.errand
        advance = min(self.figure.profile.move, task.away) * task.urgency
        return max(advance, self.best_threat() + advance / 2)

    def activation(self) -> float:
        """Roughly what activating this unit or ally would bring."""
        world, figure, move = self.world, self.figure, self.figure.profile.move
        best = self.threat(figure.at, figure.zone)
        if self.held.blocks:
            return best
        shy = QUARRY_EXPOSURE * is_quarry(world, figure)
        for aim in self.aims:
            most, means = aim.most, aim.means
            if most <= best:
                break
            beyond = self.chart.to_touch(figure.at, world.enemies(figure)[aim.enemy].at) - move
            if means.kind == "melee" and beyond <= min(2, move):
                best = max(best, most - shy - (self.prices.of(int(beyond)) if beyond >= 1 else 0))
            elif means.kind != "melee" and beyond <= 2:
                best = max(best, 0.6 * likely_loss(aim.target, means.pool) - means.price)
        return best + min(move, self.errand.away) * self.errand.urgency * (0.5 if best else 1)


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
