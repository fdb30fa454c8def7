"""Reads the figures."""

from collections import Counter
from collections.abc import Sequence

from rulekeeper.engine.data import replace
from rulekeeper.engine.mistakes import Place, quoted
from rulekeeper.engine.own import Status
from rulekeeper.engine.words import titled
from rulekeeper.files.catalogs import Checks, overlaid
from rulekeeper.games.saga.files.catalog import Catalog, Kind, stock_catalog
from rulekeeper.games.saga.files.forms import FigureForm, ProfileForm, SagaForm
from rulekeeper.games.saga.model.board import Board
from rulekeeper.games.saga.model.cards import Profile, Spell
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD, Figure, Gems
from rulekeeper.games.saga.model.world import EVENT_TILE, World
from rulekeeper.games.saga.space.flat_terrain import terrain_for
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.own_rules.book import effects_of

_HERO_KEYS = {"gems", "melee_die", "ranged_die", "manipulation_die", "weapon", "exertion"}
_UNIT_KEYS = {"life", "melee_dice", "ranged_dice", "reinforcement"}


def read_figures(
    checks: Checks, catalog: Catalog, board: Board, forms: Sequence[FigureForm]
) -> tuple[Figure, ...]:
    ids = _ids(forms)
    checks.unique("figures", ids)
    figures = [
        _figure(checks, catalog, ("figures", index), form, ids[index])
        for index, form in enumerate(forms)
    ]
    heroes = [figure.id for figure in figures if figure.is_hero]
    tiles: dict[Profile, str] = {}
    for index, (figure, form) in enumerate(zip(figures, forms, strict=True)):
        figure = _placed(checks, board, ("figures", index), figure, form.at)
        place = ("figures", index, "assigned_to")
        if form.assigned_to and not figure.is_ally:
            checks.add(place, "only an ally is assigned to heroes")
        figure = replace(
            figure, assigned_to=checks.all_known(place, "hero", form.assigned_to, heroes)
        )
        if figure.side == OVERLORD and not figure.tile:
            # Units written out alike share a tile.
            alike = replace(figure.profile, name="")
            figure = replace(figure, tile=tiles.setdefault(alike, figure.id))
        if figure.tile == EVENT_TILE:
            checks.add(("figures", index), f'only the event tile can be called "{EVENT_TILE}"')
        figures[index] = figure
    return _numbered(figures)


def _ids(forms: Sequence[FigureForm]) -> list[str]:
    """A figure with no id is called after its profile, with a number if there are several."""
    stems = [form.id or form.profile or form.name or "figure" for form in forms]
    totals, seen = Counter(stems), Counter[str]()
    ids = []
    for stem, form in zip(stems, forms, strict=True):
        seen[stem] += 1
        ids.append(stem if form.id or totals[stem] == 1 else f"{stem}-{seen[stem]}")
    return ids


def _numbered(figures: Sequence[Figure]) -> tuple[Figure, ...]:
    totals, seen = Counter(figure.name for figure in figures), Counter[str]()
    numbered = []
    for figure in figures:
        seen[figure.name] += 1
        name = f"{figure.name} {seen[figure.name]}"
        numbered.append(replace(figure, name=name) if totals[figure.name] > 1 else figure)
    return tuple(numbered)


def _kind(sheet: ProfileForm, side: str | None) -> Kind:
    keys = sheet.model_fields_set
    if side == OVERLORD:
        return "unit"
    if sheet.kind in ("hero", "ally"):
        return sheet.kind
    if sheet.kind == "unit" or (keys & _UNIT_KEYS and not keys & _HERO_KEYS):
        return "ally" if side == HEROES else "unit"
    return "hero"


def _figure(checks: Checks, catalog: Catalog, place: Place, form: FigureForm, name: str) -> Figure:
    stock = checks.known((*place, "profile"), "profile", form.profile, catalog.profiles)
    under = catalog.profiles.get(stock, ProfileForm())
    sheet = overlaid(under, form)
    kind = _kind(sheet, form.side or (HEROES if form.assigned_to else None))
    if stock or not form.profile:
        _check_keys(checks, place, form, under, kind)
    title = under.name or titled(stock) if stock else form.name or titled(name)
    profile = catalog.profile(place, sheet, kind, title)
    items = catalog.items_named((*place, "items"), sheet.items)
    if sheet.weapon and sheet.weapon.model_fields_set:
        items = (catalog.item((*place, "weapon"), "weapon", sheet.weapon), *items)
    side = OVERLORD if kind == "unit" else HEROES
    figure = Figure(name, form.name or title, side, profile).carrying(items)
    figure = replace(
        figure,
        abilities=catalog.lent(place, sheet).abilities,
        statuses=tuple(map(Status, sheet.statuses)),
    )
    for spell in catalog.spells_named((*place, "in_force"), form.in_force):
        figure = _under(checks, catalog, (*place, "in_force"), figure, spell)
    if form.wounds >= profile.life or form.wounds + form.fatigue > profile.life:
        checks.add(place, f"{quoted(name)} has more wounds and fatigue than it can live with")
    if kind == "hero":
        reserve = profile.life - form.fatigue - form.wounds
        figure = replace(figure, gems=Gems(reserve, form.fatigue, form.wounds))
    else:
        tile = form.tile or stock if kind == "unit" else ""
        figure = replace(figure, damage=form.wounds, tile=tile)
    return figure


def _under(checks: Checks, catalog: Catalog, place: Place, figure: Figure, spell: Spell) -> Figure:
    """With what is left of a spell that was cast on it before the game."""
    if spell.armor:
        return replace(figure, wards=(*figure.wards, spell))
    effects = effects_of(catalog.rules[spell.rule]) if spell.rule else ()
    for effect in effects:
        if effect.verb == "ward" and effect.get("ward").isdigit():
            ward = Spell(spell.rule, spell.name, "armor", 0, 0, armor=int(effect.get("ward")))
            return replace(figure, wards=(*figure.wards, ward))
        if effect.verb == "give":
            turns = int(text) if (text := effect.get("turns", "")).isdigit() else 0
            status = Status(effect.get("give"), turns, effect.get("until", ""))
            return replace(figure, statuses=(*figure.statuses, status))
    checks.add(
        place, f"{quoted(spell.id)} leaves nothing in force: it gives no armor and no status"
    )
    return figure


def hero_names(form: SagaForm) -> list[str]:
    catalog, ids = Catalog(Checks(), form), _ids(form.figures)
    figures = (
        _figure(Checks(), catalog, (), *each) for each in zip(form.figures, ids, strict=True)
    )
    return [figure.name for figure in figures if figure.is_hero]


def stock_figure(profile: str, catalog: Catalog | None = None) -> Figure:
    """A figure of a profile, by default one of ours, off the board."""
    catalog = catalog or stock_catalog()
    return _figure(Checks(), catalog, ("profiles", profile), FigureForm(profile=profile), profile)


def _placed(checks: Checks, board: Board, place: Place, figure: Figure, at: Point | None) -> Figure:
    if at is None:
        if figure.side != OVERLORD:
            checks.add(place, f"{quoted(figure.id)} needs a place on the board: give `at`")
        return figure
    if not (zone := board.zone_at(at)):
        checks.add((*place, "at"), f"{quoted(figure.id)} stands in no zone")
    return replace(figure, at=at, zone=zone)


def _check_keys(
    checks: Checks, place: Place, form: FigureForm, under: ProfileForm, kind: Kind
) -> None:
    if kind == "unit" and "hero" in (form.kind, under.kind):
        checks.add((*place, "side"), "a hero cannot be on the Overlord's side")
        return
    # A unit may hold a weapon that it cannot use.
    wrong = _UNIT_KEYS if kind == "hero" else (_HERO_KEYS - {"weapon"}) | {"fatigue"}
    for key in sorted(wrong & form.model_fields_set):
        owner = "units and allies" if kind == "hero" else "heroes"
        article = "an" if kind == "ally" else "a"
        checks.add((*place, key), f"this key is for {owner}, and the figure is {article} {kind}")


def check_standing(checks: Checks, world: World) -> None:
    """Each figure is put down in turn, so that of two which overlap the second is named."""
    for index, figure in enumerate(world.figures):
        if figure.alive:
            so_far = replace(world, figures=world.figures[: index + 1])
            for misfit in terrain_for(so_far, figure).standing_faults(figure.at)[:1]:
                text = f"{quoted(figure.id)} has no room to stand: {misfit.text}"
                checks.add(("figures", index, "at"), text)
