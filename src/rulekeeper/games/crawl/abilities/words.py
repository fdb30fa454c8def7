"""What own rules can name in the crawl: its numbers, moments, costs and attributes."""

from operator import attrgetter

from rulekeeper.games.crawl.abilities.fallen import newly_dead
from rulekeeper.games.crawl.model.figures import (
    CHARACTERISTICS,
    HEROES,
    MONSTERS,
)
from rulekeeper.own_rules.moments import ATTACKERS, MOMENTS
from rulekeeper.own_rules.vocabulary import (
    Attribute,
    Moment,
    Number,
    Value,
    attributes,
    fact,
    roll_moments,
)

_ITEM = {"item": fact("text", "the item")}
_EVERY_WAY = ("prevent", "change", "reroll", "decide")

NUMBERS = {
    "to-hit": Number("to hit"),
    "damage-dice": Number("damage dice"),
    **{
        key: Number(title, limits_choices=key in ("speed", "strength"))
        for key, title in CHARACTERISTICS.items()
    },
    "move": Number("squares to its move", limits_choices=True),
    "blows": Number("blows in an attack action"),
    "surprise": Number("to its side's surprise"),
    "spot": Number("to spot a trap"),
    "disarm": Number("to disarm a trap"),
    "low-counter-rolls": Number("to the rolls from 1 up that give a counter", of="the GM"),
    "high-counter-rolls": Number("to the rolls from 12 down that give a counter", of="the GM"),
}
CRAWL_MOMENTS = {
    **MOMENTS,
    "would-roll-damage": Moment("{me} has hit, and would roll for damage", can=("prevent",)),
    "would-hit-a-friend": Moment(
        "a fumbled shot by {me} would strike a friend",
        facts={"gap": fact("number", "the distance from the target to that friend")},
        can=("prevent",),
    ),
    "casts": Moment("{me} has cast a spell", facts={"spell": fact("text", "the spell")}),
    "steps": Moment("{me} has walked one square"),
    "uses": Moment("{me} has drunk a potion or put on a charm", facts=_ITEM),
    "is-drunk": Moment("{me} drinks this potion"),
    "finds": Moment("{me} has found an item", facts=_ITEM),
    "opens": Moment(
        "{me} has opened a door or a chest",
        facts={"what": fact("text", "what was opened"), "name": fact("text", "its id")},
    ),
    "springs": Moment("this trap springs on {me}"),
    "would-fall-short": Moment("{me} would fall into a hole on a failed leap", can=("prevent",)),
    "gets-out": Moment("the game ends with {me} safe in the party", after_death=True),
    "wins-surprise": Moment("the side of {me} wins surprise"),
    "combat-starts": Moment("combat starts", "everyone"),
    "combat-ends": Moment("exploration resumes", "everyone"),
    "gm-phase-starts": Moment("the GM's phase starts", "everyone"),
    **roll_moments("spot", "to spot a trap", *_EVERY_WAY[1:]),
    **roll_moments("disarm", "to disarm a trap", *_EVERY_WAY[1:]),
    **roll_moments("run", "to run", *_EVERY_WAY[1:]),
    **roll_moments("attack", "to hit", *_EVERY_WAY),
    **roll_moments("test", "a test", *_EVERY_WAY[1:]),
    **roll_moments("exploration", "for a dungeon counter", *_EVERY_WAY, whose="table"),
}
REFUSALS = {
    "attacking": "attack",
    "being-attacked": "be attacked",
    "moving": "move",
    "casting": "cast",
    "going-berserk": "go berserk",
    "being-passed": "be passed through",
}
CARD_KEYS = {
    "college": Value("word"),
    "price": Value("whole"),
    "spot": Value("whole"),
    "disarm": Value("whole"),
    "hole": Value("truth"),
    "lift": Value("whole"),
    "hazard": Value("truth"),
    "feature": Value("word"),
    "cure": Value("whole"),
    "helpless": Value("truth"),
}
COSTS = {
    "free": "freely in its turn",
    "action": "in place of its attack",
    "move": "in place of its move",
    "turn": "in place of its whole turn",
}
WEAPON_WORDS = ATTACKERS | {"to-hit", "damage-dice", "would-roll-damage"}
FIGURE_ATTRIBUTES = {
    **attributes("number", wounds="Wounds", max_wounds="full Wounds", fate="Fate", gold="gold"),
    **attributes("number", components="components", **CHARACTERISTICS),
    **attributes(
        "truth", hero="a hero", standing="standing", large="large", light="carrying a light"
    ),
    **attributes(
        "text",
        id="id",
        profile="profile",
        race="race",
        profession="profession",
        college="college",
    ),
    "side": Attribute("text", "side", attrgetter("side"), (HEROES, MONSTERS)),
    "weapon": Attribute("text", "weapon", attrgetter("weapon.like")),
}
BLOW_ATTRIBUTES = {
    **attributes(
        "truth",
        ranged="ranged",
        off_hand="with the off hand",
        free="a free attack",
        critical="a critical hit",
    ),
    "magic": Attribute(
        "truth", "with a magic weapon", lambda a: a.weapon.magic or a.weapon.unknown > 0
    ),
    "two_handed": Attribute("truth", "two-handed", attrgetter("weapon.two_handed")),
    "weapon": Attribute("text", "weapon", attrgetter("weapon.like")),
}
TABLE_ATTRIBUTES = {
    "round": Attribute("number", "the number of the turn", attrgetter("turn")),
    "combat": Attribute("truth", "there is combat", attrgetter("combat")),
    "newly_dead": Attribute(
        "number", "the number of heroes who might yet be raised", lambda w: len(newly_dead(w))
    ),
}
ADJECTIVES = ("large", "fearsome", "undead", "special", "berserk")
