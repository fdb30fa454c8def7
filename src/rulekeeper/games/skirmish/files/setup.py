"""From a file's keys to a world, with every mistake in them."""

from collections.abc import Iterator, Mapping

from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import BadInputError, Mistake, unknown
from rulekeeper.engine.rules import Rules
from rulekeeper.files.forms import read_form
from rulekeeper.games.skirmish.abilities.needs import rules_for
from rulekeeper.games.skirmish.files.board import (
    kinds_in,
    off_the_table,
    pool_of,
    terrain_from,
    terrain_mistakes,
)
from rulekeeper.games.skirmish.files.catalog import outline_mistakes
from rulekeeper.games.skirmish.files.figures import (
    entries_in,
    figures_from,
    model_mistakes,
    profiles_in,
    spares_for,
    warbands_in,
)
from rulekeeper.games.skirmish.files.forms import PositionForm
from rulekeeper.games.skirmish.files.warbands import faction_of, warband_faults
from rulekeeper.games.skirmish.model.terrain import Kind
from rulekeeper.games.skirmish.model.world import (
    SIDES,
    Edge,
    Figure,
    PlaceToHold,
    Side,
    Victory,
    World,
)
from rulekeeper.games.skirmish.turns.deployment import deployed, standing_objections, waiting

_OPPOSITE: dict[Edge, Edge] = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


def world_of(position: Document, rules: Rules) -> World:
    return world_from(read_form(PositionForm, position), rules)


def world_from(form: PositionForm, rules: Rules) -> World:
    """A position. `battle_mistakes` has what more it takes to be played."""
    kinds, mistakes = kinds_in(form)
    mistakes += [*terrain_mistakes(form, kinds), *_scenario_mistakes(form, kinds)]
    if in_models := list(model_mistakes(form, rules)):
        raise BadInputError(*mistakes, *in_models)
    # The figures are checked against the sound pieces, so that one run lists every mistake.
    faulty = {mistake.place[:2] for mistake in mistakes}
    sound = [piece for i, piece in enumerate(form.terrain) if ("terrain", i) not in faulty]
    form = form.model_copy(update={"terrain": sound})
    entries = entries_in(form)
    figures = _with_leaders(figures_from(entries, profiles_in(form), rules), form)
    terrain, spares = terrain_from(form, kinds), tuple(spares_for(rules, profiles_in(form)))
    rules = rules_for(rules, terrain.kinds, (*figures, *spares))
    world = World(rules, terrain, (), _sides(form, figures), _victory(form), form.mat)
    world = replace(world, coach=tuple(form.coach.items()), spares=spares)
    for figure, (_, place) in zip(figures, entries, strict=True):
        if figure.on_table:
            found = standing_objections(world, figure)
            mistakes += [Mistake((*place, "at"), f"{r.text[:-1]} (id {figure.id})") for r in found]
        world = replace(world, figures=(*world.figures, figure))
    if mistakes:
        raise BadInputError(*mistakes)
    return world


def _scenario_mistakes(form: PositionForm, kinds: Mapping[str, Kind]) -> Iterator[Mistake]:
    for index, kind in enumerate(pool_of(form)):
        if kind not in kinds:
            yield unknown("terrain kind", kind, kinds).at("placement", "pool", index)
    red, blue = form.sides.red.edge, form.sides.blue.edge
    if red and blue and blue != _OPPOSITE[red]:
        text = f"the sides have opposite edges, and red's is {red}: this must be {_OPPOSITE[red]}"
        yield Mistake(("sides", "blue", "edge"), text)
    if hold := form.victory.hold:
        place, what = ("victory", "hold"), "the place to hold"
        if found := list(outline_mistakes(what, hold, place)):
            yield from found
        elif outline := hold.outline():
            yield from off_the_table(what, [outline], form.table, place)


def _sides(form: PositionForm, figures: list[Figure]) -> tuple[Side, ...]:
    red, blue = form.sides.red, form.sides.blue
    edge = red.edge or (_OPPOSITE[blue.edge] if blue.edge else _edge_behind_red(form))
    bands = [warbands_in(form).get(form.warband_of(side)) for side in SIDES]
    titles = [band.title if band and bands[0] is not bands[1] else None for band in bands]
    factions = [faction_of([f for f in figures if f.side == side]) for side in SIDES]
    return (
        Side("red", red.name or titles[0] or "Red", edge, factions[0]),
        Side("blue", blue.name or titles[1] or "Blue", _OPPOSITE[edge], factions[1]),
    )


def _edge_behind_red(form: PositionForm) -> Edge:
    """The edge that red has at its back as the sides stand; the left, if they do not yet."""
    spots = [[f.at for f in form.figures if f.at and f.side == side] for side in SIDES]
    if not all(spots):
        return "left"
    red, blue = ([sum(axis) / len(axis) for axis in zip(*own, strict=True)] for own in spots)
    across, down = red[0] - blue[0], red[1] - blue[1]
    if abs(across) >= abs(down):
        return "left" if across <= 0 else "right"
    return "top" if down < 0 else "bottom"


def _victory(form: PositionForm) -> Victory:
    hold = form.victory.hold
    outline = hold.outline() if hold else None
    place = PlaceToHold(hold.name, outline, hold.rounds) if hold and outline else None
    return Victory(form.victory.rounds, form.victory.kill_leader or _names_leader(form), place)


def _names_leader(form: PositionForm) -> bool:
    """Naming a leader is taken to mean that he matters, unless the scenario says otherwise."""
    return "kill_leader" not in form.victory.model_fields_set and any(
        f.leader for f in form.figures
    )


def _with_leaders(figures: list[Figure], form: PositionForm) -> list[Figure]:
    """Where leaders must be killed and none is named, each side's is its best commander."""
    if not form.victory.kill_leader or any(figure.leader for figure in figures):
        return figures
    sides = ([f for f in figures if f.side == side] for side in SIDES)
    leaders = [max(own, key=lambda f: (f.model.command, f.model.cost)) for own in sides if own]
    return [replace(figure, leader=True) if figure in leaders else figure for figure in figures]


def _names_factions(form: PositionForm) -> bool:
    """A file that never speaks of factions may mix the bundled models as it likes."""
    return any(card.faction for card in (*form.profiles.values(), *form.figures))


def battle_mistakes(form: PositionForm, world: World) -> Iterator[Mistake]:
    """What keeps a sound position from being played as a battle."""
    for side in SIDES:
        place = form.warband_place(side) if form.warband_of(side) else ("figures",)
        own = [figure for figure in world.figures if figure.side == side]
        faction = world.side(side).faction if _names_factions(form) else ""
        for fault in warband_faults(own, form.points, faction):
            hint = "" if fault.value is None else " (the key `points` sets it)"
            yield Mistake(place, f"the {side} warband {fault.text}{hint}")
        world = deployed(world, side)
        if left_out := waiting(world, side):
            edge = world.side(side).edge
            yield Mistake(
                place, f"there is no room to deploy {left_out[0].name} by the {edge} edge"
            )
