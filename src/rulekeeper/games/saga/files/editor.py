"""The saga in the editor."""

from collections.abc import Mapping

from rulekeeper.engine.game import Document
from rulekeeper.engine.words import titled
from rulekeeper.games.saga.abilities.grants import SPELL_COSTS, spells_in
from rulekeeper.games.saga.abilities.vocabulary import ALL_SKILLS, WORDS
from rulekeeper.games.saga.files.catalog import bundled_content
from rulekeeper.games.saga.files.setup import read_world
from rulekeeper.games.saga.model.dice import COLORS
from rulekeeper.games.saga.scene.drawing.borders import BORDER
from rulekeeper.games.saga.scene.pieces import CHEST, HEAP
from rulekeeper.games.saga.scene.river import TILE
from rulekeeper.scene.kit import Brush, Kit, own_cards, profiles_over

VIEW = "plan"
BLANK: Document = {}
world_of = read_world
_DICE = (
    *("melee_die", "ranged_die", "guard_die", "armor_dice", "melee_dice", "ranged_dice"),
    *("attack", "burst"),
)
_SOLIDS: list[tuple[str, Document]] = [
    ("Platform, 6 high", {"height": 6}),
    ("Table or step, 2 high", {"height": 2}),
    ("Low wall, 2.5 high", {"height": 2.5, "standable": False}),
    ("High wall, 8 high", {"height": 8, "standable": False}),
    ("Slope, 4 high", {"height": 4, "slope": 30}),
]
_BORDERS: list[tuple[str, Document]] = [
    ("Flap: 1 more point, and no sight", {"kind": "flap"}),
    ("Door", {"kind": "door"}),
    ("Locked door", {"kind": "door", "difficulty": 2}),
    ("Wooden wall", {"kind": "wooden-wall"}),
    ("Stone wall", {"kind": "wall"}),
]
_LABELS = {
    "exit": "Heroes may leave the board here",
    "water": "Water: only swimmers enter",
    "borders.cost": "More points to cross",
    "borders.difficulty": "The lock's difficulty",
    "chests.draws": "Cards from the item deck",
    "chests.lock": "It has a lock to pick",
    "in_force": "Spells in force at the start",
    "min_heroes": "Only with at least so many heroes",
    "items.life": "Life, for a captive",
    "burst": "Bursts for these dice",
    "hidden": "Hidden things and captives",
    "hidden.item": "What is hidden",
    "hidden.zones": "In one of these zones",
    "deck": "The item deck",
    "shuffle": "Shuffle the item deck",
    "gems_by_heroes": "Gems for 1, 2, 3... heroes",
    "recovery_by_heroes": "Recovery for 1, 2, 3... heroes",
    "party_size": "Play with the first so many heroes",
    "automatic": "The Overlord is automatic",
    "deadly_leaps": "A failed leap kills a minion",
    "events.reinforce": "Reinforcement points",
    "events.recover": "Gems recovered",
    "events.attack": "Dice at everyone in the zones",
    "events.volley": "Every shooter shoots",
    "events.replaces": "This figure is gone",
    "events.brings": "This one comes",
    "events.advance": "Advance this track",
    "events.at_round": "Happens by itself in round",
    "events.once": "Only once",
    "tracks.per_round": "Steps at the end of each round",
    "tracks.kept_by": "Only while one of these lives",
    "goals.carry_off": "Carry these off the board",
    "goals.escape": "Heroes who must leave the board",
    "goals.track": "Fill this track",
    "first": "Who begins",
    "river": "The River's tiles, in order",
    "standable": "Can be stood on",
    "slope": "Slope (degrees)",
    "goals.text": "The goal, in words",
    "goals.kill": "Kill these",
    "goals.kill_count": "How many to kill",
    "goals.reach": "Reach one of these zones",
    "goals.who": "Who must reach or survive",
    "goals.count": "How many must",
    "goals.carry": "Carry this item",
    "goals.open": "Open these chests",
    "goals.hold": "Hold this zone",
    "goals.rounds": "Rounds to hold it",
    "goals.survive": "Rounds to survive",
}


def kit(document: Document) -> Kit:
    content = bundled_content()
    kinds = {name: card.kind or "unit" for name, card in content.profiles.items()}
    kinds |= {
        n: c.get("kind", kinds.get(n, "unit")) for n, c in own_cards(document, "profiles").items()
    }
    cards = {name: card.model_dump(exclude_unset=True) for name, card in content.profiles.items()}
    items = [*content.items, *own_cards(document, "items")]
    ours, own = WORDS.bundled(), own_cards(document, "abilities")
    written = [spell.id for rule in ours for spell in spells_in(rule)]
    own_spells = [*own_cards(document, "spells"), *(name for name in own if _is_spell(own[name]))]
    spells = [*content.spells, *written, *own_spells]
    abilities = [r.id for r in ours if r.kind == "ability" and r.id not in (*ALL_SKILLS, *written)]
    statuses = [rule.id for rule in ours if rule.kind == "status"]

    def figures(label: str, kind: str) -> Brush:
        listed = [(titled(name), {"profile": name}) for name in kinds if kinds[name] == kind]
        return Brush(label, "point", "figures", variants=listed, named=kind)

    return Kit(
        [
            Brush("Zone", "shape", "zones", named="zone", hint="Zones that share an edge adjoin."),
            Brush(
                "Solid", "shape", "solids", variants=_SOLIDS, hint="Select it to set its height."
            ),
            Brush("Ladder", "point", "ladders", hint="Put it on a solid's outline."),
            Brush(
                "Door or wall",
                "point",
                "borders",
                variants=_BORDERS,
                named="border",
                hint="Put it on the line between two zones.",
            ),
            figures("Hero", "hero"),
            figures("Overlord's unit", "unit"),
            figures("Ally", "ally"),
            Brush("Chest", "point", "chests", named="chest"),
            Brush("Item", "point", "loose", variants=[(titled(i), {"item": i}) for i in items]),
        ],
        {
            "profile": list(kinds),
            **dict.fromkeys(("kill", "who", "assigned_to", "replaces", "kept_by"), ("@figures",)),
            **dict.fromkeys(("reach", "hold", "zones", "between", "over"), ("@zones",)),
            "open": ["@chests"],
            "brings": [name for name in kinds if kinds[name] != "hero"],
            **dict.fromkeys(("track", "advance"), ("@tracks",)),
            "skills": list(ALL_SKILLS),
            "abilities": [*own, *abilities],
            "statuses": [*own_cards(document, "statuses"), *statuses],
            **dict.fromkeys(("spells", "in_force"), spells),
            **dict.fromkeys(("item", "items", "carry", "carry_off", "deck"), items),
            **dict.fromkeys(_DICE, tuple(COLORS)),
        },
        [
            ("Move", {"ask": "route"}),
            ("Jump down", {"ask": "jump"}),
            *(
                (f"Leap: {points} points", {"ask": "leap", "points": points})
                for points in (2, 4, 6)
            ),
        ],
        unit="cm",
        snap=0.5,
        profiles=profiles_over(document, cards),
        labels=_LABELS,
        props=(BORDER, CHEST, HEAP, TILE),
    )


def _is_spell(ability: Document) -> bool:
    """However unfinished it is."""
    actions = ability.get("actions")
    listed = actions if isinstance(actions, list) else [actions]
    return any(isinstance(each, Mapping) and each.get("cost") in SPELL_COSTS for each in listed)
