"""The planner's appraisal: the tactician's, corrected for the enemy's reply and the turns left."""

import math
from collections.abc import Mapping
from typing import ClassVar

from rulekeeper.engine.data import derived, replace
from rulekeeper.engine.odds import TooMuchWorkError
from rulekeeper.games.saga.combat.modifiers import Blow
from rulekeeper.games.saga.combat.resolve import most_guard
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.tactics.appraisal import Appraisal
from rulekeeper.games.saga.tactics.goals import GoalTask
from rulekeeper.games.saga.tactics.harm import Harm, Outcome
from rulekeeper.games.saga.tactics.planning.replies import Replies
from rulekeeper.games.saga.tactics.values import Prices, Target, is_quarry, turns_left
from rulekeeper.games.saga.turns.gems import payer
from rulekeeper.geometry.solids.shapes import Point

_MOST_GUARD = 5
_USUAL_TURNS, _USUAL_LIFE, _USUAL_RESERVE = 3, 7, 4
"""At these, the weights that scale by them change nothing."""
_LAST_GEM = 0.03
"""Even a gem that is of no more use is not thrown away."""


class _Prices(Prices):
    """A gem is dearer the likelier it is to be wanted for guarding."""

    spare: float
    dear: float
    """The price of a gem that would be recovered anyway, and what one that is wanted adds."""
    scales: Mapping[str, float]
    """By what it is spent on."""
    plenty: float
    """What a gem's price is multiplied by for each one more in Reserve."""

    def up_to(self, most: int, space: str = "") -> tuple[float, ...]:
        free, spares = self.easy(most, space)
        total, found = 0.0, [0.0] * (1 + min(free, most))
        for gem in range(most - free):
            wanted = (1 + math.tanh((self.kept - self.reserve + gem + 0.5) / 2)) / 2
            price = self.spare if gem < spares else self.usual
            total += (
                price * self.plenty ** (self.reserve - gem - _USUAL_RESERVE) + self.dear * wanted
            )
            found.append(total * self.scales.get(space, 1))
        return tuple(found)


class _Answered(Harm):
    """Its target sees the total, and then guards as suits it best."""

    def __init__(self, world: World, blow: Blow, target: Target, most: int, gem: float) -> None:
        super().__init__(world, blow, target)
        self._most, self._gem = most, gem
        self._at: dict[int, Outcome] = {}

    def with_gems(self, gems: int) -> Outcome:
        try:
            totals = self.contest.totals(gems)
        except TooMuchWorkError:
            return super().with_gems(gems)
        ends = [(chance, *self.at_total(each)) for each, chance in totals.items()]
        return sum(p * loss for p, loss, _ in ends), sum(p * kill for p, _, kill in ends)

    def at_total(self, total: int) -> Outcome:
        if total not in self._at:
            best = self.guarded(total, 0)
            for gems in range(1, self._most + 1):
                if gems * self._gem >= best[0]:
                    break
                loss, kill = self.guarded(total, gems)
                best = min(best, (loss + gems * self._gem, kill))
            self._at[total] = best
        return self._at[total]


class Foresight(Appraisal):
    """Each side has a subclass, with its weights. `weights.toml` says what they mean."""

    side: ClassVar[str]
    weights: ClassVar[Mapping[str, float]]

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.usual_gems = max(1, round(self.weights.get("gems-a-blow", 2)))
        self.replies = Replies(world)
        self._targets: dict[Figure, Target] = {}

    def target(self, figure: Figure) -> Target:
        if figure not in self._targets:
            usual = super().target(figure)
            each, death = self._scales(figure)
            self._targets[figure] = replace(
                usual, each=usual.each * each, death=usual.death * death
            )
        return self._targets[figure]

    def targets(self, figure: Figure) -> tuple[Target, ...]:
        return tuple(map(self.target, self.world.enemies(figure)))

    def _scales(self, figure: Figure) -> tuple[float, float]:
        """Of the tactician's stakes: for each wound, and for its death."""
        world, w = self.world, self.weights
        if any(figure.id in goal.kill for goal in world.plot.goals):
            scale = w["quarry-late"] ** (1 - turns_left(world, HEROES) / _USUAL_TURNS)
            scale *= w["quarry-unguarded"] ** (1 - world.overlord.reserve / _USUAL_RESERVE / 2)
            scale *= w.get("quarry-with-prizes", 1) ** bool(world.plot.prizes)
            return scale * w["quarry-wound"], scale * w["quarry-death"]
        # A figure is worth what it has yet to do.
        turns = (turns_left(world, figure.side) + _LAST_GEM) / _USUAL_TURNS
        turns += (world.turn.side == figure.side) / _USUAL_TURNS / 2
        if figure.side == OVERLORD and not turns_left(world, HEROES):
            turns = _LAST_GEM / _USUAL_TURNS
        if figure.is_hero:
            scale = min(turns, 1.5) ** w["hero-turns"]
            scale *= w["hero-weak"] ** (1 - figure.life / _USUAL_LIFE)
            scale *= w["hero-unguarded"] ** (1 - figure.gems.reserve / _USUAL_RESERVE)
            scale *= w["hero-strong"] ** _punch(world, figure)
            scale *= w["hero-bearer"] ** any(item.id in world.plot.prizes for item in figure.items)
            return scale * w["hero-wound"], scale * w["hero-death"]
        scale = min(turns, 1.5) ** w["unit-turns"]
        if figure.is_ally:
            scale *= w["ally"]
        else:
            scale *= w["minion" if figure.profile.life == 1 else "leader"]
            scale *= w.get("unit-with-prizes", 1) ** bool(world.plot.prizes)
            if figure.tile in world.river:
                scale *= w["unit-next"] ** (1 - world.river.index(figure.tile) / 3)
            if figure.profile.reinforcement and world.plot.reinforces:
                scale *= w["unit-returns"]
        return scale, scale

    def prices(self, figure: Figure | None, guarding: bool = False) -> Prices:
        world, w, usual = self.world, self.weights, super().prices(figure, guarding)
        if (figure.side if figure else OVERLORD) != self.side:
            return usual
        turns, is_own_turn = turns_left(world, self.side), world.turn.side == self.side
        gem = w["gem" if is_own_turn else "gem-in-defense"] * (turns > 0) + _LAST_GEM
        gem *= w["gem-late"] ** (1 - min(turns, _USUAL_TURNS) / _USUAL_TURNS)
        kept, dear = self._wanted(figure, is_own_turn)
        scales = {"move": w["gem-to-move"], "reroll": w["gem-to-reroll"]}
        scales[""] = 1 if figure else w["gem-for-a-tile"]
        spare = gem * min(1, w["gem-spare"])
        return _Prices(
            world,
            figure,
            usual.reserve,
            gem,
            usual.spares,
            kept,
            spare,
            dear,
            scales,
            w["gem-plenty"] ** (1 / _USUAL_RESERVE),
        )

    def _wanted(self, figure: Figure | None, is_own_turn: bool) -> tuple[float, float]:
        """How many gems are likely to be wanted for guarding later, and what each will save."""
        world, w = self.world, self.weights
        if self.side == HEROES:
            hero = figure and payer(world, figure)
            if not hero or (is_own_turn and not turns_left(world, OVERLORD)):
                return 0, 0
            if not is_own_turn:
                return w["kept-in-defense"], w["kept-worth-in-defense"]
            kept = w["kept"] * math.sqrt(self.replies.to(hero, hero.at) / _USUAL_LIFE)
            return kept, w["kept-worth"] * self.target(hero).each
        threat, worth = self._threat_to_quarry
        if is_own_turn:
            return w["kept"] * math.sqrt(threat), w["kept-worth"] * worth
        is_it = figure is not None and is_quarry(world, figure)
        return w["kept-in-defense"] * math.sqrt(threat), w["kept-worth-in-defense"] * worth * (
            not is_it
        )

    @derived
    def _threat_to_quarry(self) -> tuple[float, float]:
        """The wounds that the heroes could deal a figure that must not die, and their gravity."""
        world = self.world
        quarry = [f for f in world.living if f.side == OVERLORD and is_quarry(world, f)]
        threats = [(self.replies.to(f, f.at), f.life) for f in quarry]
        threat, life = max(threats, default=(0, 1))
        return threat, math.sqrt(min(threat / life, 2))

    def likely_guard(self, figure: Figure) -> int:
        return 0

    def harm(self, blow: Blow, guard: int | None = None) -> Harm:
        world, figure = self.world, self.world[blow.target]
        if guard is None and (most := min(most_guard(world, blow), _MOST_GUARD)):
            answered = _Answered(
                world, blow, self.target(figure), most, self.weights["gem-drained"]
            )
            if not answered.contest.has_triggers:
                return answered
        return super().harm(blow, guard)

    def lock_factor(self) -> float:
        return self.weights.get("lock", 1)

    def ward_factor(self, figure: Figure) -> float:
        """A ward that can be cast as a reaction is better left until a blow comes."""
        can_wait = any(spell.reaction and spell.armor for spell in figure.spells)
        if self.world.turn.side == figure.side and can_wait:
            return 0
        return self.weights.get("ward", 1)

    def errand(self, figure: Figure) -> GoalTask:
        task, w = super().errand(figure), self.weights
        if figure.side != self.side:
            return task
        scale = w["haste"]
        if self.side == HEROES:
            scale = w["haste-home" if task.wins else "haste"]
            scale *= w["haste-late"] ** (1 - turns_left(self.world, HEROES) / _USUAL_TURNS)
            if task.after and not task.fights:
                scale *= w["haste-to-fetch"]
        return replace(task, urgency=task.urgency * scale)

    def exposure(self, figure: Figure, at: Point, zone: str) -> float:
        risk = super().exposure(figure, at, zone) * self.weights["crowd"]
        if figure.side == self.side and (figure.is_hero or is_quarry(self.world, figure)):
            risk += self.weights["reply"] * self.replies.to(figure, at) * self.target(figure).each
        return risk


def _punch(world: World, hero: Figure) -> float:
    """From about -1 for the feeblest die to 1 for the best."""
    sheet = hero.profile
    return 2 * max(world.plot.mean((die,)) for die in (sheet.melee_die, sheet.ranged_die)) - 2
