"""Getting a party together: the start page's options, and making heroes at the table."""

from collections.abc import Iterable, Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Action, Ask
from rulekeeper.engine.words import several
from rulekeeper.files.forms import read_form
from rulekeeper.games.crawl.abilities.spells import taught_spells
from rulekeeper.games.crawl.files.catalog import bundled
from rulekeeper.games.crawl.files.forms import ScenarioForm
from rulekeeper.games.crawl.files.scenario import READY_PARTY
from rulekeeper.games.crawl.model.world import World
from rulekeeper.games.crawl.party.creation import (
    PROFESSIONS,
    RACES,
    ROLLED,
    ChooseHero,
    ReadyHero,
    Recruit,
    RollHero,
    spans_of,
)
from rulekeeper.games.crawl.party.outfitting import KIT_SLOTS, Equip, Outfit
from rulekeeper.scene.parts import Choice, Field, Tone

_READY_PARTIES = (
    READY_PARTY,
    ("hakka", "orrin", "fenn", "ysolde"),
    ("brannoc", "durga", "maren", "ysolde"),
    ("brannoc", "durga", "hakka", "orrin", "fenn", "ysolde"),
)


def options(scenario: Document) -> list[Field]:
    """A lesson's advice speaks of its own heroes, so it takes no others."""
    form = read_form(ScenarioForm, scenario)
    if form.coach:
        return []
    profiles = bundled().profiles
    own = {key: card.name or key for key, card in form.profiles.items() if card.side == "heroes"}
    parties = [
        ("", "The scenario's own party"),
        *([(", ".join(own), ", ".join(own.values()))] if own else []),
        *((", ".join(ids), ", ".join(profiles[i].name for i in ids)) for ids in _READY_PARTIES),
        *((f"create-{n}", f"Pick or make {several(n, 'hero')}") for n in range(1, 7)),
    ]
    lights = [("false", "Lit"), ("true", "Dark: the heroes need their torches")]
    dark = Field("dark", "The dungeon", "select", str(form.dark).lower(), lights)
    return [
        Field("party", "Party", "select", "", parties),
        Field("saved_party", "Or survivors of another dungeon", "file"),
        *[dark] * form.random,
    ]


def _recruit(world: World, step: Recruit, role: str, action: Action[World]) -> Choice:
    choice = Choice(step.label(world, action), [Decision(role, action)])
    if not isinstance(action, ReadyHero):
        tone: Tone = "warn" if isinstance(action, RollHero) else "plain"
        return replace(choice, fields=fields(world, step, action), tone=tone)
    hero = step.ready(world)[action.profile]
    detail = f"{hero.race} {hero.profession}, {hero.weapon.name}".capitalize()
    return replace(choice, label=hero.name, detail=detail, tone="good")


def _kits(world: World, step: Outfit, role: str) -> list[Choice]:
    kits = step.offers(world, role)
    usual = [Choice(step.label(world, kit), [Decision(role, kit)]) for kit in kits]
    what = "gear and spells" if world.figure(step.figure).profession == "wizard" else "gear"
    own = Choice(f"Pick the {what}", usual[0].decisions, fields=fields(world, step, kits[0]))
    return [*usual, replace(own, tone="good")]


def choices(world: World, step: Ask[World], roles: Sequence[str]) -> list[Choice]:
    """Empty for any question but those of making a hero."""
    if isinstance(step, Recruit):
        return [_recruit(world, step, roles[0], offer) for offer in step.offers(world, roles[0])]
    return _kits(world, step, roles[0]) if isinstance(step, Outfit) else []


def fields(world: World, step: Ask[World], action: Action[World]) -> list[Field]:
    """The form that fills in an offer of `Recruit` or `Outfit`."""

    def select(name: str, label: str, options: Iterable[tuple[str, str]]) -> Field:
        return Field(name, label, "select", getattr(action, name), list(options))

    if isinstance(action, RollHero):
        races = [("", "Roll for it"), *((race, race.capitalize()) for race in RACES)]
        return [Field("name", "Name", "text"), select("race", "Race", races)]
    if isinstance(action, ChooseHero):
        return [
            Field("name", "Name", "text"),
            select("profession", "Profession", ((p, p.capitalize()) for p in PROFESSIONS)),
            *(
                Field(key, ROLLED[key], "number", getattr(action, key), low=low, high=high)
                for key, (low, high) in spans_of(action.race).items()
            ),
        ]
    if not isinstance(action, Equip) or not isinstance(step, Outfit):
        return []
    found = []
    for slot, (title, _) in KIT_SLOTS.items():
        options = [(item.id, item.name.capitalize()) for item in step.choices(world, slot)]
        if options:
            found.append(select(slot, title, [("", "None")] * (slot != "weapon") + options))
    found.append(select("light", "Light", [("torch", "A torch"), ("", "None")]))
    spells = [(name, spell.rule.title) for name, spell in taught_spells(world.rules).items()]
    return found + [
        select(f"spell_{n + 1}", f"Spell {n + 1}", spells) for n in range(len(action.spells))
    ]
