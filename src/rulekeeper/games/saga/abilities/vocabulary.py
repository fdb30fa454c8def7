"""The saga's words for own rules. `bindings` joins them to hooks, and the verbs have two files."""

import tomllib
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from operator import attrgetter
from pathlib import Path

from rulekeeper.engine.data import replace
from rulekeeper.engine.own import OwnAction, OwnRule
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Ending, Play
from rulekeeper.files.forms import plain_word
from rulekeeper.games.saga.abilities import actions, bindings, board_verbs, combat_verbs
from rulekeeper.games.saga.abilities.combat_verbs import zone_of
from rulekeeper.games.saga.abilities.grants import refitted
from rulekeeper.games.saga.abilities.shorthand import HOLDERS
from rulekeeper.games.saga.combat.modifiers import Blow
from rulekeeper.games.saga.model.board import zones_away
from rulekeeper.games.saga.model.cards import Item
from rulekeeper.games.saga.model.dice import COLORS
from rulekeeper.games.saga.model.figures import AGGRESSIVE, CAUTIOUS, HEROES, OVERLORD, Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import SKILLS
from rulekeeper.games.saga.space.sight import sight
from rulekeeper.games.saga.turns.gems import role_of
from rulekeeper.memo import memo
from rulekeeper.own_rules.binding import install
from rulekeeper.own_rules.moments import ATTACKERS, MOMENTS
from rulekeeper.own_rules.reading import bundled_rules
from rulekeeper.own_rules.vocabulary import (
    Attribute,
    Moment,
    Number,
    Value,
    Vocabulary,
    attributes,
    fact,
    roll_moments,
)

_RULES = Path(__file__).parents[1] / "content" / "rules"
_NOWHERE_NEAR = 1000
_DICE = (*COLORS, *(f"{color}*" for color in COLORS))
_SPACES = ("melee", "ranged", "move", "manipulate")
ALL_SKILLS = tuple(
    sorted([*SKILLS, *tomllib.loads((_RULES / "skills.toml").read_text("utf-8"))["abilities"]])
)


def _open(words: str) -> Number:
    return Number(words, limits_choices=True)


@memo(1024)
def _words_for(items: tuple[Item, ...]) -> frozenset[str]:
    return frozenset(plain_word(item.id) for item in items)


class SagaVocabulary(Vocabulary):
    game, sides, gm, unit, resource = "saga", (HEROES, OVERLORD), OVERLORD, "zone", "gem"
    numbers = {
        "attack": Number("to its attack's successes"),
        "defense": Number("to its defense"),
        "pierce": Number("taken off its target's defense"),
        "attack-dice": Number("attack dice", _DICE),
        "defense-dice": Number("defense dice", _DICE),
        "rerolls": _open("free rerolls in each roll but a fall's"),
        "movement": _open("free movement"),
        "hindrance": _open("taken off any hindrance to it"),
        "move-hindrance": _open("taken off the hindrance to its movement"),
        "shot-hindrance": Number("taken off the hindrance to its shots"),
        "manipulation-hindrance": Number("taken off the hindrance to its manipulations"),
        "exertion": _open("to each of its exertion limits"),
        **{f"{space}-limit": _open(f"to its exertion limit for {space}") for space in _SPACES},
        "manipulation": Number("to its manipulation's successes"),
        "manipulation-dice": Number("manipulation dice", _DICE),
        "lock-dice": Number("dice on locks", _DICE),
        "leap-dice": Number("dice for a leap", _DICE),
        "recovery": Number("gems recovered with its stance"),
        "spell-discount": _open("gems taken off the cost of each spell"),
    }
    moments = {
        **MOMENTS,
        "enters": Moment("{me} enters a zone", facts={"place": fact("text", "the zone entered")}),
        "survives": Moment("{me} has survived an attack"),
        "is-activated": Moment("{me} is activated, or picks the aggressive stance"),
        "has-acted": Moment("{me} has had its chance to act"),
        "phase-ends": Moment("either side's turn ends", "everyone"),
        "casts": Moment("{me} casts a spell", facts={"spell": fact("text", "the spell")}),
        "uses": Moment("{me} uses an action", facts={"ability": fact("text", "the ability used")}),
        "opens": Moment(
            "{me} opens a chest or a door", facts={"lock": fact("text", "what is opened")}
        ),
        "receives": Moment("{me} comes by an item", facts={"item": fact("text", "the item")}),
        "event": Moment("an event happens", "table", {"event": fact("text", "the event's name")}),
        **roll_moments("attack", "an attack", "reroll"),
        **roll_moments("defense", "its defense", "reroll"),
        **roll_moments("manipulation", "a manipulation", "reroll"),
        **roll_moments("leap", "a leap", "reroll"),
        **roll_moments("fall", "the damage of a jump or a fall", "reroll"),
        **roll_moments("healing", "a healing", "reroll"),
        **roll_moments("test", "a test", "reroll"),
    }
    refusals = {
        "attacking": "attack",
        "being-attacked": "be the target of an attack",
        "moving": "move",
        "casting": "cast spells",
        "guarding": "guard",
        "rerolling": "reroll",
        "manipulating": "manipulate",
        "blocking": "Block",
    }
    costs = actions.COSTS
    aims = {"zone": "a zone in sight", "place": "a free place"}
    card_keys = {"limit": Value("whole")}
    grantable = ALL_SKILLS
    rolling_verbs = ("test",)
    adjectives = ("undead",)
    weapon_words = ATTACKERS | {"attack", "attack-dice", "pierce"}
    figure_attributes = {
        **attributes("number", life="life", armor="armor", load="load"),
        **attributes("truth", is_hero="a hero", is_ally="an ally", alive="alive"),
        **{
            name: Attribute("text", name, lambda figure, n=name: plain_word(getattr(figure, n)))  # type: ignore[misc]
            for name in ("id", "zone", "tile")
        },
        "stance": Attribute("text", "stance", attrgetter("stance"), (AGGRESSIVE, CAUTIOUS)),
        "side": Attribute("text", "side", attrgetter("side"), sides),
        "max_life": Attribute("number", "full life", attrgetter("profile.life")),
        "reserve": Attribute("number", "gems in Reserve", attrgetter("gems.reserve")),
        "fatigue": Attribute("number", "gems in Fatigue", attrgetter("gems.fatigue")),
        "moved": Attribute("number", "points moved", lambda f: f.walked + f.exertion("move")),
        "activated": Attribute("truth", "activated", attrgetter("ready")),
        "constricting": Attribute("truth", "constricting someone", lambda f: bool(f.holds)),
        "shooter": Attribute(
            "truth",
            "a shooter",
            lambda f: (
                any(item.ranged for item in f.items) if f.is_hero else bool(f.profile.ranged_dice)
            ),
        ),
        **{
            f"{space}_limit": Attribute(
                "number", f"printed limit for {space}", attrgetter(f"profile.exertion.{space}")
            )
            for space in _SPACES
        },
    }
    blow_attributes = {
        **attributes(
            "truth",
            ranged="ranged",
            hand_to_hand="hand to hand",
            two_handed="two-handed",
            spell="a spell",
            area="an area attack",
        ),
        **attributes("number", gems="gems"),
        "melee": Attribute("truth", "in melee, and no counterattack", lambda b: b.kind == "melee"),
        "source": Attribute("text", "weapon's or spell's name", lambda b: plain_word(b.source)),
    }
    table_attributes = {
        "round": Attribute("number", "the number of the round", attrgetter("turn.round")),
        "turn": Attribute("text", "the side whose turn it is", attrgetter("turn.side"), sides),
        "heroes": Attribute("number", "the number of heroes", lambda world: len(world.heroes)),
        "overlord_reserve": Attribute(
            "number", "the Overlord's Reserve", attrgetter("overlord.reserve")
        ),
        "automatic": Attribute("truth", "the Overlord is automatic", attrgetter("plot.automatic")),
    }

    def bundled(self) -> Sequence[OwnRule]:
        return _bundled()

    def bundled_for(self, rules: Rules) -> Sequence[OwnRule]:
        needed = rules.needed
        return [*HOLDERS, *(rule for rule in _bundled() if needed is None or rule.id in needed)]

    def tags(self) -> Collection[str]:
        return (*ALL_SKILLS, *self.bundled_ids())

    def carried(self, world: World, figure: Figure, blow: Blow | None) -> tuple[str, ...]:
        found = figure.skills
        for item in figure.items:
            if item.abilities and (
                not (blow and (item.melee or item.ranged))
                or item.name == blow.source
                or item == blow.second
            ):
                found += item.abilities
        return found

    def has(self, world: World, figure: Figure, tag: str) -> bool:
        return tag in figure.skills or tag in _words_for(figure.items)

    def of_place(self, world: World, figure: Figure) -> tuple[str, ...]:
        return world.board.abilities.get(figure.zone, ())

    def places(self, world: World, figure: Figure) -> Collection[str]:
        return (plain_word(zone_of(world, figure)),)

    def same_place(self, world: World, one: Figure, other: Figure) -> bool:
        return zone_of(world, one) == zone_of(world, other)

    def figure(self, world: World, name: str) -> Figure | None:
        return world.find(name)

    def in_play(self, world: World) -> Iterable[Figure]:
        return world.living

    def is_in_play(self, world: World, figure: Figure) -> bool:
        return figure.alive

    def with_figure(self, world: World, figure: Figure) -> World:
        return refitted(world.with_figures(figure))

    def distance(self, world: World, one: Figure, other: Figure) -> float:
        here, there = zone_of(world, one), zone_of(world, other)
        return zones_away(world.board, here).get(there, _NOWHERE_NEAR) if here else _NOWHERE_NEAR

    def sees(self, world: World, one: Figure, other: Figure) -> bool:
        one = one if one.zone else replace(one, zone=zone_of(world, one))
        return bool(one.zone and other.zone) and sight(world, one, other).visible

    def role_of(self, world: World, figure: Figure) -> str:
        return role_of(world, figure)

    def active_side(self, world: World) -> str:
        return world.turn.side

    def clock(self, world: World, period: str) -> int:
        return 2 * world.turn.round + (period == "turn" and world.turn.side == OVERLORD)

    def end(self, play: Play[World], ending: Ending, why: Reason) -> None:
        """It is kept in the world too, where bots look."""
        play.world = replace(play.world, verdict=ending)
        play.end(ending, why)

    def cost_objections(self, world: World, figure: Figure, action: OwnAction) -> Iterable[Reason]:
        return actions.cost_objections(world, figure, action)

    def pay(self, play: Play[World], figure: Figure, action: OwnAction) -> None:
        actions.pay(play, figure, action)


@cache
def _bundled() -> tuple[OwnRule, ...]:
    return bundled_rules(WORDS, *sorted(_RULES.glob("*.toml")))


WORDS = SagaVocabulary()
WORDS.verbs.update(combat_verbs.VERBS | board_verbs.VERBS)
WORDS.parts += bindings.PARTS
install(WORDS)
