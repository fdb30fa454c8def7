"""The crawl in the editor."""

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.words import titled
from rulekeeper.games.crawl.files.catalog import bundled
from rulekeeper.games.crawl.files.forms import TOP
from rulekeeper.games.crawl.files.no_plot import (
    on_all_levels,
    plot_items,
    without_plot,
)
from rulekeeper.games.crawl.files.scenario import WrittenScenario
from rulekeeper.games.crawl.files.setup import position_of
from rulekeeper.games.crawl.model.figures import TRAITS
from rulekeeper.games.crawl.model.world import Chest, World
from rulekeeper.own_rules.vocabulary import VOCABULARIES
from rulekeeper.scene.kit import Brush, Kit, own_cards, profiles_over

VIEW = ""
BLANK: Document = {"map": ""}
_DOORS: list[tuple[str, Document]] = [
    ("Closed", {}),
    ("Open", {"open": True}),
    ("Secret", {"secret": True}),
    ("Arch", {"kind": "arch"}),
    ("Portcullis", {"kind": "portcullis"}),
    ("Two squares wide", {"wide": True}),
]
_LOCKS: list[tuple[str, Document]] = [
    ("With a key", {"key": "iron-key"}),
    ("Opened by a lever", {"locked": True, "kind": "portcullis"}),
    ("Wide, with a key", {"key": "iron-key", "wide": True}),
    ("Wide, opened by a lever", {"locked": True, "kind": "portcullis", "wide": True}),
]
_EFFECTS = {
    "say": "The log says",
    "open": "Opens these doors",
    "unlock": "Unlocks these doors",
    "close": "Closes these doors",
    "lock": "Locks these doors",
    "reveal": "Reveals this room",
    "give": "Gives these items",
    "ambush": "An ambush by",
    "ambush_in": "The ambush is in (if empty, at the party)",
    "count": "Adds 1 to this counter",
    "stage": "Begins this stage",
}
_CAUSES = {
    "on_entering": "When a hero enters",
    "on_finding": "Or when a hero finds",
    "on_opening": "Or when the party opens",
    "on_freeing": "Or when this captive is freed",
    "on_death": "Or when this one dies",
    "on_turn": "Or on this turn",
}
_FIRST = (
    *("sections.read_out", "levers.open", "levers.say", "events", "stages", "stages.goals"),
    *(f"events.{key}" for key in (*_CAUSES, "say", "open", "ambush", "stage")),
)
_SECTIONS: list[tuple[str, Document]] = [
    ("Room", {}),
    ("Quest room", {"quest": True}),
    ("Passage", {"kind": "passage"}),
]
_SQUARES = {"Floor": ".", "Rock": "#", "Pit": "O", "Chasm": "C", "Pillar": "X"}
_LABELS = {
    "ws": "Weapon skill",
    "bs": "Bow skill",
    "party": "The party (if empty, the heroes placed)",
    "goal": "The quest, in words",
    "notes": "Notes for the GM",
    "counters": "The GM's first counters",
    "random": "Builds itself",
    "goals.clear": "Clear this room",
    "goals.slay": "Slay this monster",
    "goals.reach": "Reach this room",
    "goals.find": "Find this item",
    "goals.gold": "Gather this gold",
    "goals.all": "Slay them all",
    "goals.leave": "Leave by the stairs",
    "sections.quest": "Quest room",
    "sections.lurking": "Its monsters lurk (No: caught off guard)",
    "sections.abilities": "Abilities of everyone in it",
    "counts": "Own rules' counters",
    "sections.description": "Told when it is seen",
    "sections.read_out": "Read out on entering",
    "doors.key": "Its key (put it in a chest, or on a monster)",
    "doors.wide": "Two squares wide",
    "stairs.to": "To this level, or these stairs",
    "goals.rescue": "Lead this captive out",
    "stages": "Later goals",
    "stages.id": "Id (only if an event begins it)",
    "level_name": "The first level's name",
    "may_return": "A hurt party may retreat and return",
    **{
        f"{table}.{key}": words for table in ("levers", "events") for key, words in _EFFECTS.items()
    },
    **{f"events.{key}": words for key, words in _CAUSES.items()},
}
_LABELS |= {f"stages.{key}": words for key, words in _LABELS.items() if key.startswith("goals.")}
_NAMING_A_SECTION = ("clear", "reach", "reveal", "on_entering", "ambush_in")
_LOCK_HINT = "Then put its key among a chest's or a monster's items, or name it in a lever."
_STAIRS_HINT = "Down leads to the next level, once there is one, and Up leads back."
_CAPTIVE_HINT = "Then add a goal to lead this captive out."
_RANDOM = "This dungeon builds itself in play. To draw a map, set “Builds itself” to No."


def _ids(document: Document, *keys: str) -> list[str]:
    entries = (entry for key in keys for entry in on_all_levels(document, key))
    return list(dict.fromkeys(str(entry["id"]) for entry in entries if entry.get("id")))


def _kinds(*words: str) -> list[tuple[str, Document]]:
    return [(titled(word), {"kind": word}) for word in words]


def _rules_of(document: Document, table: str, kind: str) -> list[str]:
    ours = VOCABULARIES["crawl"].bundled()
    return [*own_cards(document, table), *(r.id for r in ours if r.kind == kind and not r.card)]


def kit(document: Document) -> Kit:
    catalog, own = bundled(), own_cards(document, "profiles")
    sides = {name: figure.side for name, figure in catalog.profiles.items()}
    sides |= {name: card.get("side", sides.get(name, "monsters")) for name, card in own.items()}
    heroes, monsters = ([n for n in sides if sides[n] == side] for side in ("heroes", "monsters"))
    items = [*catalog.items, *own_cards(document, "items")]
    items = [*dict.fromkeys([*plot_items(document), *items])]
    abilities = own_cards(document, "abilities")
    spells = [*catalog.spells, *(name for name, rule in abilities.items() if rule.get("actions"))]
    cards = {n: rule["card"] for n, rule in abilities.items() if isinstance(rule.get("card"), dict)}
    traps = [*catalog.traps, *(name for name, card in cards.items() if "spot" in card)]
    hazards = [*catalog.hazards, *(name for name, card in cards.items() if card.get("hazard"))]
    trap_kinds = _kinds(*sorted(traps, key=lambda kind: kind != "spike"))

    def figures(label: str, side: str, names: list[str]) -> Brush:
        listed = [(titled(name), {"profile": name}) for name in names]
        return Brush(label, "point", "figures", {"side": side}, listed, named=label.lower())

    floored = "It lays its own floor. Select it to name it, or to put monsters in it."
    return Kit(
        [
            Brush("Room", "rect", "sections", {}, _SECTIONS, "room", floored, captioned=True),
            *(Brush(label, "paint", "map", letter) for label, letter in _SQUARES.items()),
            Brush("Wall", "wall", "walls"),
            Brush("Door", "door", "doors", variants=_DOORS),
            Brush("Locked door", "door", "doors", {}, _LOCKS, "gate", _LOCK_HINT),
            figures("Hero", "heroes", heroes),
            figures("Monster", "monsters", monsters),
            Brush("Party's start", "square", "start", captioned=True),
            Brush(
                "Stairs", "point", "stairs", variants=_kinds("out", "down", "up"), hint=_STAIRS_HINT
            ),
            Brush("Chest", "point", "chests"),
            Brush("Lever", "point", "levers", named="lever", hint="Then say which doors it opens."),
            Brush("Captive", "point", "captives", named="captive", hint=_CAPTIVE_HINT),
            Brush("Trap", "point", "traps", {}, trap_kinds, captioned=True),
        ],
        {
            "profile": list(sides),
            "party": heroes,
            "monsters": monsters,
            "spells": spells,
            "hazard": hazards,
            "abilities": _rules_of(document, "abilities", "ability"),
            "statuses": _rules_of(document, "statuses", "status"),
            "traits": list(TRAITS),
            "profession": list(catalog.professions),
            **dict.fromkeys(("slay", "on_death"), (*_ids(document, "figures"), *monsters)),
            **dict.fromkeys(_NAMING_A_SECTION, _ids(document, "sections")),
            **dict.fromkeys(("open", "unlock", "close", "lock"), _ids(document, "doors")),
            **dict.fromkeys(("rescue", "on_freeing"), _ids(document, "captives")),
            **dict.fromkeys(("key", "give", "on_finding"), items),
            "on_opening": _ids(document, "doors", "chests"),
            "ambush": monsters,
            "stage": _ids(document, "stages"),
            "to": [TOP, *_ids(document, "levels", "stairs")],
            **dict.fromkeys(("weapon", "off_hand", "ranged", "armor", "items", "find"), items),
        },
        [("Move", {"ask": "route"}), ("Leap", {"ask": "leap"})],
        unit="",
        snap=1,
        remarks=[_RANDOM] if document.get("random") else [],
        profiles=profiles_over(document, catalog.keys_of),
        labels=_LABELS,
        first=_FIRST,
        props=["/"],
    )


def world_of(document: Document, rules: Rules) -> World:
    """With its chests, which a position leaves out."""
    scenario = WrittenScenario(without_plot(document), rules)
    return replace(position_of(scenario), chests=tuple(Chest(c.at) for c in scenario.form.chests))
