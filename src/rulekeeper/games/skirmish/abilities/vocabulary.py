"""The skirmish's words for own rules. `verbs` adds the verbs, and `bindings` joins all to hooks."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import get_args

from rulekeeper.engine.data import replace
from rulekeeper.engine.own import OwnAction, OwnRule
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.steps import Ending, Play
from rulekeeper.files.forms import read_form
from rulekeeper.games.skirmish.abilities.terrain_effects import CONTENT, written_out
from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.games.skirmish.model.terrain import Alignment, Needs, TerrainEffect
from rulekeeper.games.skirmish.model.world import SIDES, DamageKind, Figure, Trait, World
from rulekeeper.games.skirmish.movement.move import cannot_move
from rulekeeper.games.skirmish.rulebook import ACTIVATION, COMMAND
from rulekeeper.games.skirmish.space.sight import sees
from rulekeeper.games.skirmish.space.terrain import footing
from rulekeeper.games.skirmish.turns.command import points_left
from rulekeeper.memo import memo
from rulekeeper.own_rules.forms import OwnRulesForm
from rulekeeper.own_rules.moments import MOMENTS
from rulekeeper.own_rules.reading import bundled_rules, read_rules
from rulekeeper.own_rules.vocabulary import (
    Attribute,
    Moment,
    Number,
    Type,
    Value,
    Vocabulary,
    attributes,
    fact,
    roll_moments,
)

WON = "/won-by-"
"""With a side: the table's count by which odds, which hold only worlds, show a rule's win."""
DAMAGE_KINDS = get_args(DamageKind)
_EVERY_WAY = ("change", "reroll", "decide")
_KIND = {"kind": fact("text", "the kind of damage", DAMAGE_KINDS)}
_PLACE = {"place": fact("text", "the kind of terrain"), "part": fact("text", "its part")}
_FRONT = {"from_front": fact("truth", "it comes against the piece's facing")}


def _on_card(kind: Type, **words: str) -> dict[str, Attribute]:
    paths = {"max_health": "health", "attack": "melee.attack", "damage": "melee.damage"}
    return {
        key: Attribute(kind, text, attrgetter(f"model.{paths.get(key, key)}"))
        for key, text in words.items()
    }


def _of_the_acting_model(words: str, key: str) -> Attribute:
    return Attribute("truth", words, lambda world: getattr(world.activation, key, False))


class SkirmishVocabulary(Vocabulary):
    game, sides, unit, resource = "skirmish", SIDES, "inch", "command point"
    numbers = {
        "attack": Number("to attack"),
        "armor": Number("armor"),
        "damage": Number("damage"),
        "save": Number("to saves"),
        "speed": Number("speed", limits_choices=True, whole=False),
        "morale": Number("to morale saves"),
        "rising": Number("to its saves to rise"),
        "melee-attacks": Number("melee attacks when it stands", limits_choices=True),
        "range": Number("inches of range", limits_choices=True, whole=False),
        "cover": Number("more armor from any cover"),
        "confirm": Number("to confirm a critical hit"),
        "critical-range": Number("to its critical range, down from 20"),
        "command": Number("command points, as a commander", limits_choices=True),
        "initiative": Number("to its side's initiative"),
        "set-up": Number("to its side's roll for the set-up"),
        "darkvision": Number("inches of sight underground", limits_choices=True, whole=False),
    }
    moments = {
        **{
            word: moment._replace(facts={**moment.facts, **_KIND}) if "wound" in word else moment
            for word, moment in MOMENTS.items()
        },
        "enters": MOMENTS["enters"]._replace(words="{me} comes into contact with terrain"),
        "touches": Moment("{me} first touches a piece of terrain in its turn", facts=_PLACE),
        "steps-onto": Moment("{me} goes onto a piece of terrain", facts=_PLACE | _FRONT),
        "starts-on": Moment("{me} is activated on a piece of terrain", facts=_PLACE),
        "charges": Moment("{me} charges into contact"),
        "is-charged": Moment("a charge reaches {me}"),
        "is-knocked-down": Moment("{me} is knocked down"),
        "knocks-down": Moment("{me} knocks another down"),
        "routs": Moment("{me} routs"),
        **roll_moments("attack", "to hit", "prevent", *_EVERY_WAY),
        **roll_moments("confirm", "to confirm a critical hit", *_EVERY_WAY),
        **roll_moments("save", "a save of any kind", *_EVERY_WAY),
        **roll_moments("morale", "a morale save", *_EVERY_WAY),
        **roll_moments("rising", "to rise", *_EVERY_WAY),
        **roll_moments("initiative", "for its side's initiative", "change", "reroll"),
    }
    wider_rolls = {"morale": "save", "rising": "save"}
    refusals = {
        "attacking": "attack",
        "being-attacked": "be attacked",
        "moving": "move",
        "running": "run",
        "charging": "charge",
        "being-charged": "be charged",
        "routing": "be made to test its morale",
        "getting-up": "try to rise",
        "drawing-free-attacks": "draw a free attack",
        "being-commanded": "be given command points",
    }
    grantable = ("reach", "cleave", "independent", "wild", "difficult", "sure-criticals")
    card_keys = {"spell": Value("truth")}
    costs = {
        "free": "freely in its activation",
        "action": "in place of its attack",
        "move": "in place of its move",
        "turn": "in place of its whole activation",
    }
    figure_attributes = {
        **attributes("number", health="health", radius="radius"),
        **attributes("truth", standing="standing", down="knocked down", on_table="on the table"),
        **attributes("truth", routing="routing", living="living", leader="a leader"),
        **attributes("text", id="id"),
        **_on_card("number", armor="armor", speed="speed", save="save", cost="cost"),
        **_on_card("number", command="command", level="level", max_health="full health"),
        **_on_card("number", attack="melee attack", damage="melee damage"),
        **_on_card("text", profile="profile", faction="faction", type="type"),
        "shooter": Attribute("truth", "armed to shoot", lambda figure: bool(figure.model.ranged)),
        "side": Attribute("text", "side", attrgetter("side"), sides),
        "alignment": Attribute(
            "text", "alignment", attrgetter("model.alignment"), get_args(Alignment)
        ),
    }
    blow_attributes = {
        **attributes("truth", ranged="ranged", charging="a charge", free="a free attack"),
        **attributes("truth", critical="a critical hit"),
        "kind": Attribute("text", "kind of damage", attrgetter("kind"), DAMAGE_KINDS),
    }
    table_attributes = {
        "round": Attribute("number", "the number of the round", attrgetter("round")),
        "underground": Attribute(
            "truth", "the battle is underground", attrgetter("terrain.underground")
        ),
        "has_moved": _of_the_acting_model("the acting model has moved", "moved"),
        "has_run": _of_the_acting_model("the acting model has run or charged", "spent"),
    }
    adjectives = ("undead", "large", "wild", "fearless", "independent", "difficult", "invisible")

    def bundled(self) -> Sequence[OwnRule]:
        return _bundled()

    def bundled_for(self, rules: Rules) -> Sequence[OwnRule]:
        if (needs := rules.needed) is None:
            return _bundled()
        assert isinstance(needs, Needs)
        abilities = (rule for rule in _bundled() if rule.id in needs.abilities)
        return (*abilities, *map(_rule_of, needs.effects))

    def tags(self) -> Collection[str]:
        return [*get_args(Trait), *self.catalogs.get("type", tuple)()]

    def carried(self, world: World, figure: Figure, blow: object) -> tuple[str, ...]:
        return figure.model.traits

    def has(self, world: World, figure: Figure, tag: str) -> bool:
        return tag in figure.model.traits or tag == figure.model.type

    def of_place(self, world: World, figure: Figure) -> tuple[str, ...]:
        """By the terrain that its base touches."""
        return () if figure.status == "waiting" else footing(world, figure).lent

    def place_words(self) -> Collection[str]:
        return self.bundled_ids()

    def places(self, world: World, figure: Figure) -> Collection[str]:
        return [feature.kind.id for feature in footing(world, figure).touching]

    def same_place(self, world: World, one: Figure, other: Figure) -> bool:
        here, there = ({f.piece for f in footing(world, each).touching} for each in (one, other))
        return bool(here & there)

    def figure(self, world: World, name: str) -> Figure | None:
        return world.find(name)

    def in_play(self, world: World) -> list[Figure]:
        return world.on_table()

    def is_in_play(self, world: World, figure: Figure) -> bool:
        return figure.on_table

    def with_figure(self, world: World, figure: Figure) -> World:
        return world.with_figure(figure)

    def distance(self, world: World, one: Figure, other: Figure) -> float:
        """Bases that touch are 0 apart."""
        return gap if (gap := one.gap(other)) > TOUCH else 0

    def sees(self, world: World, one: Figure, other: Figure) -> bool:
        return sees(world, one, other)

    def role_of(self, world: World, figure: Figure) -> str:
        return figure.side

    def active_side(self, world: World) -> str:
        return world.turn

    def clock(self, world: World, period: str) -> int:
        return world.round

    def end(self, play: Play[World], ending: Ending, why: Reason) -> None:
        play.world = play.world.counted(f"{WON}{ending.winner}", 1)
        super().end(play, ending, why)

    def cost_objections(self, world: World, figure: Figure, action: OwnAction) -> Iterator[Reason]:
        done = world.activation_of(figure)
        if action.cost in ("action", "turn") and (done.attacks or done.spent):
            yield ACTIVATION.says(f"{figure.name} has no attack left to give up.")
        if action.cost in ("move", "turn") and (why := cannot_move(world, figure)):
            yield why
        if action.spend > points_left(world, figure):
            yield COMMAND.says(f"{figure.name} has too few command points left.")

    def pay(self, play: Play[World], figure: Figure, action: OwnAction) -> None:
        world = play.world
        if action.spend:
            world = replace(world, points_spent=world.points_spent + (figure.id,) * action.spend)
        if action.cost in ("action", "turn"):
            world = world.with_activation(attacks=1, shot=True)
        play.world = world.with_activation(moved=True) if action.cost in ("move", "turn") else world


WORDS = SkirmishVocabulary()


@cache
def _bundled() -> tuple[OwnRule, ...]:
    return bundled_rules(WORDS, CONTENT / "abilities.toml", CONTENT / "spells.toml")


@memo(256)
def _rule_of(effect: TerrainEffect) -> OwnRule:
    tables = {"abilities": {"effect": written_out(effect.key, effect.value)}}
    (rule,) = read_rules(read_form(OwnRulesForm, tables), WORDS).rules
    return replace(rule, id=effect.id, title=effect.title)
