"""Models: the bundled profiles and warbands, and the figures that a file makes of them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, get_args

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import BadInputError, Mistake, Place, quoted, unknown
from rulekeeper.engine.own import OwnRule, Status
from rulekeeper.engine.rules import Rules
from rulekeeper.engine.words import titled
from rulekeeper.files.catalogs import bundled_cards, merged, overlaid
from rulekeeper.games.skirmish.abilities.bindings import WORDS
from rulekeeper.games.skirmish.abilities.terrain_effects import CONTENT
from rulekeeper.games.skirmish.files.forms import FigureForm, PositionForm, ProfileForm, WarbandForm
from rulekeeper.games.skirmish.model.world import SIDES, Figure, Model, Trait, Weapon, is_half_gone
from rulekeeper.games.skirmish.turns.deployment import unused_id
from rulekeeper.own_rules.book import effects_of

LEAST_RATING = 2
LARGE_BASE = 2.0
TRAITS = get_args(Trait)


class Entry(NamedTuple):
    """A figure as a file gives it, and where."""

    form: FigureForm
    place: Place


@cache
def bundled_models() -> PositionForm:
    """Its `profiles` and `warbands`."""
    return bundled_cards(PositionForm, CONTENT / "models.toml")


def profiles_in(form: PositionForm) -> Mapping[str, ProfileForm]:
    return merged(bundled_models().profiles, form.profiles)


def warbands_in(form: PositionForm) -> Mapping[str, WarbandForm]:
    return bundled_models().warbands | form.warbands


def model_from(card: ProfileForm, profile: str = "") -> Model:
    """A trait may also be named among the abilities, or as the type."""
    named = [name for name in (*card.abilities, card.type) if name in TRAITS]
    traits = dict.fromkeys([*card.traits, *named, *(["commander"] if card.command else [])])
    rating = LEAST_RATING if card.command is None and "commander" in traits else card.command
    melee, ranged = card.melee, card.ranged
    return Model(
        card.cost,
        float(card.speed),
        card.armor,
        max(1, card.health),
        card.save,
        Weapon(melee.attack, melee.damage, melee.attacks, 0.0, melee.name or "", melee.kind),
        Weapon(ranged.attack, ranged.damage, 1, ranged.range, ranged.name or "", ranged.kind)
        if ranged
        else None,
        card.alignment,
        card.base or (LARGE_BASE if "large" in traits else 1.0),
        tuple(traits),
        rating or 0,
        card.emblem,
        profile,
        card.faction,
        card.type,
        card.level,
        card.text,
    )


def spells_under(rules: Rules) -> dict[str, OwnRule]:
    """What `spells` can name: each ability that has an action with so many uses a game."""
    every = {rule.id: rule for rule in (*WORDS.bundled(), *rules.own)}
    return {
        name: rule
        for name, rule in every.items()
        if rule.kind == "ability" and any(a.limit and a.limit.per == "game" for a in rule.actions)
    }


def _with_castings(figure: Figure, spells: Sequence[str], rules: Rules) -> Figure:
    """Castings are counted as uses are, so more than a spell's own limit start below nothing."""
    known = spells_under(rules) if spells else {}
    for name, castings in Counter(spell for spell in spells if spell in known).items():
        figure = replace(figure, abilities=tuple(dict.fromkeys((*figure.abilities, name))))
        for action in known[name].actions:
            if action.limit and action.limit.per == "game":
                figure = figure.counted(f"{name}/{action.id}", action.limit.times - castings)
    return figure


def spares_for(rules: Rules, profiles: Mapping[str, ProfileForm]) -> Iterator[Figure]:
    """One of each profile that a rule spawns."""
    spawned = {effect.get("spawn"): rule for rule in rules.own for effect in effects_of(rule)}
    for name, rule in spawned.items():
        if name in profiles:
            yield figure_from(name, FigureForm(profile=name), profiles, rules)
        elif name:
            table = {"ability": "abilities", "status": "statuses"}.get(rule.kind)
            place = table or f"{rule.kind}_rules", rule.id
            raise BadInputError(unknown("profile", name, profiles).at(*place))


def entries_in(form: PositionForm) -> list[Entry]:
    """The figures that a file lists, and then those of the warbands that its sides name."""
    entries = [Entry(figure, ("figures", i)) for i, figure in enumerate(form.figures)]
    for side in SIDES:
        if band := warbands_in(form).get(form.warband_of(side)):
            figures = (FigureForm.model_validate({"side": side, "profile": p}) for p in band.models)
            entries += [Entry(figure, form.warband_place(side)) for figure in figures]
    return entries


def _spell_mistakes(form: PositionForm, rules: Rules) -> Iterator[Mistake]:
    known = spells_under(rules)
    cards: dict[Place, ProfileForm] = {("profiles", n): card for n, card in form.profiles.items()}
    cards |= {("figures", index): figure for index, figure in enumerate(form.figures)}
    for place, card in cards.items():
        for spell in dict.fromkeys(card.spells):
            if spell not in known:
                yield unknown("spell", spell, known).at(*place, "spells")


def model_mistakes(form: PositionForm, rules: Rules) -> Iterator[Mistake]:
    yield from _spell_mistakes(form, rules)
    profiles, warbands, seen = profiles_in(form), warbands_in(form), set()
    for name, band in form.warbands.items():
        for index, profile in enumerate(band.models):
            if profile not in profiles:
                yield unknown("profile", profile, profiles).at("warbands", name, "models", index)
    for side in SIDES:
        if (name := form.warband_of(side)) and name not in warbands:
            yield unknown("warband", name, warbands).at(*form.warband_place(side))
    for index, figure in enumerate(form.figures):
        place = ("figures", index)
        health = overlaid(profiles.get(figure.profile or "", ProfileForm()), figure).health
        if figure.profile and figure.profile not in profiles:
            yield unknown("profile", figure.profile, profiles).at(*place, "profile")
        elif figure.damage_taken > health:
            text = f"this is more than the model's {health} health"
            yield Mistake((*place, "damage_taken"), text)
        if figure.id and figure.id in seen:
            yield Mistake((*place, "id"), f"two figures have the id {quoted(figure.id)}")
        seen.add(figure.id)


def figures_from(
    entries: Sequence[Entry], profiles: Mapping[str, ProfileForm], rules: Rules
) -> list[Figure]:
    taken = {form.id for form, _ in entries if form.id}
    figures = []
    for form, _ in entries:
        name = form.id or unused_id(form.profile or "model", taken)
        taken.add(name)
        figures.append(figure_from(name, form, profiles, rules))
    # Models that share a profile's name are numbered, so that the log can tell them apart.
    alike, counted = Counter(figure.name for figure in figures), Counter[str]()
    for index, (figure, (form, _)) in enumerate(zip(figures, entries, strict=True)):
        if alike[figure.name] > 1 and not form.name:
            counted[figure.name] += 1
            figures[index] = replace(figure, name=f"{figure.name} {counted[figure.name]}")
    return figures


def figure_from(
    name: str, form: FigureForm, profiles: Mapping[str, ProfileForm], rules: Rules
) -> Figure:
    card = overlaid(profiles.get(form.profile or "", ProfileForm()), form)
    model, health = model_from(card, form.profile or ""), card.health - form.damage_taken
    figure = Figure(
        name,
        card.name or titled(form.profile or name),
        form.side,
        model,
        form.at or (0.0, 0.0),
        health,
        "waiting" if form.at is None else "standing" if health else "down",
        routing=form.routing,
        shaken=is_half_gone(model, health),
        leader=form.leader,
        abilities=tuple(dict.fromkeys(a for a in card.abilities if a not in TRAITS)),
        statuses=tuple(map(Status, card.statuses)),
    )
    return _with_castings(figure, card.spells, rules)
