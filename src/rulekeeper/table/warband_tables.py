"""Taking one of the host's warbands to a table: its cards, its legality, and a side's option."""

from collections.abc import Sequence
from typing import Any

from rulekeeper.documents.rule_packs import Pack
from rulekeeper.documents.rule_sets import tables_in
from rulekeeper.documents.scenarios import world_in
from rulekeeper.engine.data import replace
from rulekeeper.engine.game import Document
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.words import titled
from rulekeeper.files.packs import CARRIED_RULES
from rulekeeper.games import load_game
from rulekeeper.scene.parts import Field
from rulekeeper.table import warbands
from rulekeeper.table.storage.store import Store
from rulekeeper.table.warbands import GAME


def world_with(pack: Pack, profiles: Sequence[str]) -> Any:
    """A bare table, beside which these models wait."""
    figures = [{"profile": name} for name in profiles]
    return world_in({"game": GAME, **pack, "figures": figures})


def offered(store: Store, card: Document) -> Sequence[Field]:
    """A scenario card's options, with the host's warbands among each side's."""
    is_open = card["game"] == GAME and not card["lesson"]
    bands = warbands.kept(store, "warbands") if is_open else {}
    mine = [
        (warbands.SAVED + key, f"Yours: {band.keys['title']} (for {band.keys['points']} points)")
        for key, band in bands.items()
        if band.keys["models"]
    ]
    if not mine:
        return list(card["options"])
    fields = {field.name: field for field in card["options"]}
    for side in load_game(GAME).sides:
        plain = Field(
            side, f"{titled(side)}'s warband", "select", "", [("", "The scenario's models")]
        )
        field = fields.get(side, plain)
        fields[side] = replace(field, options=[*field.options, *mine])
    return list(fields.values())


def brought(store: Store, scenario: Document, side: str, key: str) -> dict[str, Any]:
    """The scenario with that warband as a side. A larger one raises the table's points."""
    from rulekeeper.games.skirmish.files.warbands import form_in, with_models

    if scenario["game"] != GAME or side not in load_game(GAME).sides:
        raise BadInputError(f"{side} is no side that can bring a warband")
    pack, form = warbands.band_pack(store, key), form_in(scenario)
    band, world = pack["warbands"][key], world_with(pack, pack["warbands"][key]["models"])
    if faults := faults_of(world, band["points"]):
        raise BadInputError(f"{band['title']} is not legal. {' '.join(faults)}")
    rules = tables_in(scenario)
    for table in CARRIED_RULES:
        for name, rule in pack.get(table, {}).items():
            if rules.setdefault(table, {}).setdefault(name, rule) != rule:
                clash = f"{band['title']} brings its own [{table}.{name}]"
                raise BadInputError(f"{clash}, and this table has another: rename one of them")
    cards = pack.get("profiles", {})
    ids = {name: f"{side}-{name}" if name in form.profiles else name for name in cards}
    figures: list[dict[str, Any]] = [{"profile": ids.get(name, name)} for name in band["models"]]
    if any(figure.leader and figure.side == side for figure in form.figures):
        best = max(world.figures, key=lambda figure: (figure.model.command, figure.model.cost))
        figures[world.figures.index(best)]["leader"] = True
    document = with_models(scenario, side, figures, band["title"]) | rules
    cost = sum(figure.model.cost for figure in world.figures)
    profiles = {**document.get("profiles", {}), **{ids[name]: cards[name] for name in cards}}
    return document | {"profiles": profiles, "points": max(form.points, cost)}


def faults_of(world: Any, points: int) -> list[str]:
    from rulekeeper.games.skirmish.files.warbands import faction_of, warband_faults

    if not world.figures:
        return ["It has no models yet."]
    faults = warband_faults(world.figures, points, faction_of(world.figures))
    return [f"It {fault.text}." for fault in faults]
