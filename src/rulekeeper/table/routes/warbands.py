"""The warband builder's routes. The skirmish is loaded only when one of them is called."""

from pathlib import PurePath
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field

from rulekeeper.documents.rule_packs import Pack, merged
from rulekeeper.documents.scenarios import gather, split
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.words import capital, titled
from rulekeeper.files.documents import Source, check_nesting, refusal
from rulekeeper.files.folders import in_hand
from rulekeeper.files.forms import with_plain_keys
from rulekeeper.files.packs import CARRIED_RULES
from rulekeeper.games import load_game
from rulekeeper.own_rules.vocabulary import VOCABULARIES
from rulekeeper.scene.emblems import emblems
from rulekeeper.table import warbands
from rulekeeper.table.http.auth import host_only
from rulekeeper.table.http.bodies import RAW_FILE, Body, Short
from rulekeeper.table.http.site import TheSite, TheStore, watched
from rulekeeper.table.storage.store import Store
from rulekeeper.table.warband_tables import faults_of, world_with
from rulekeeper.table.warbands import GAME, Kept, Shelf

router = APIRouter(
    prefix="/api/host/warbands", tags=["workshop"], dependencies=[Depends(host_only)]
)


class Saving(Body):
    model_config = Body.model_config | {"str_strip_whitespace": False}
    key: str = Field("", pattern=r"^[\w-]{0,60}$", description="Empty for a new one.")
    was: str = Field("", description="Its text when it was opened.")


class Band(Saving):
    title: str = Field(max_length=80)
    points: int = Field(ge=0, le=100_000)
    models: list[Short] = Field(max_length=200)


class Card(Saving):
    card: dict[Short, Any]


def _ours() -> Any:
    from rulekeeper.games.skirmish.files.figures import bundled_models

    load_game(GAME)
    return bundled_models()


def _shown(pack: Pack, names: list[str]) -> list[dict[str, Any]]:
    from rulekeeper.games.skirmish.files.figures import profiles_in
    from rulekeeper.games.skirmish.files.warbands import form_in
    from rulekeeper.games.skirmish.scene.cards import card_of

    world, profiles = world_with(pack, names), profiles_in(form_in(pack))
    return [
        card_of(world, figure)
        | {"key": name, "card": profiles[name].model_dump(mode="json", exclude_defaults=True)}
        for name, figure in zip(names, world.figures, strict=True)
    ]


def _own_card(card: Kept, rules: Pack) -> dict[str, Any]:
    """If the library's ability no longer suits it, it keeps the one that it was saved with."""
    try:
        (shown,) = _shown(warbands.current(card, rules), [card.key])
    except BadInputError:
        (shown,) = _shown(merged(card.pack), [card.key])
    return shown | {"was": card.text}


def _band(store: Store, band: Kept) -> dict[str, Any]:
    from rulekeeper.games.skirmish.model.world import faction_title

    about = {"key": band.key, "was": band.text, **band.keys}
    try:
        world = world_with(warbands.band_pack(store, band.key), band.keys["models"])
    except BadInputError as error:
        return about | {"faults": [capital(m.text) for m in error.mistakes], "faction": ""}
    faction = faction_title(world.side("red").faction)
    return about | {"faults": faults_of(world, band.keys["points"]), "faction": faction}


def _words(rules: Pack) -> dict[str, Any]:
    from rulekeeper.games.skirmish.files.figures import spells_under
    from rulekeeper.games.skirmish.model.world import DamageKind

    played = split({"game": GAME, **rules})[2]
    every = {rule.id: rule for rule in (*VOCABULARIES[GAME].bundled(), *played.own)}
    spells = {name for name, rule in spells_under(played).items() if rule.on_card("spell")}
    return {
        "abilities": [
            {"id": name, "title": rule.title, "text": rule.text, "spell": name in spells}
            for name, rule in every.items()
            if rule.kind == "ability" and name not in ("commander", "magical-darkness")
        ],
        "emblems": sorted(emblems()),
        "kinds": get_args(DamageKind),
    }


@router.get("")
@watched
def everything(store: TheStore) -> dict[str, Any]:
    """Every card, the host's warbands and ours, and the words that a card can use."""
    store, ours = store, _ours()
    rules, own = warbands.library_rules(store), warbands.kept(store, "profiles").values()
    carried = merged(*(card.pack for card in own), rules)
    return {
        "cards": [*(_own_card(card, rules) for card in own), *_shown({}, list(ours.profiles))],
        "bands": [_band(store, band) for band in warbands.kept(store, "warbands").values()],
        "ready": [{"title": b.title, "models": b.models} for b in ours.warbands.values()],
        "words": _words({table: carried.get(table, {}) for table in CARRIED_RULES}),
    }


def _band_to_keep(key: str, title: str, points: int, models: list[str]) -> Kept:
    keys = {"title": title.strip() or "My warband", "points": points, "models": models}
    return Kept("warbands", key, warbands.as_text({"warbands": {key: keys}}))


@router.post("/warbands")
@watched
def save_band(store: TheStore, wish: Band) -> dict[str, Any]:
    """Keeps a warband, legal or not, and says what is wrong with it."""
    if set(wish.models) - {*_ours().profiles, *warbands.kept(store, "profiles")}:
        raise BadInputError("One of those cards has been deleted. Reload the page.")
    key = wish.key or warbands.new_key(store, "warbands", wish.title, _ours().warbands)
    band = _band_to_keep(key, wish.title, wish.points, wish.models)
    warbands.save(store, [(band, wish.was)])
    return _band(store, band)


def _card_to_keep(key: str, card: dict[str, Any], rules: Pack) -> tuple[Kept, dict[str, Any]]:
    """It is stored as it was read, so that each key is spelled one way."""
    check_nesting("the card", card)
    try:
        (shown,) = _shown(merged(rules, {"profiles": {key: card}}), [key])
    except BadInputError as error:
        places = (" ".join(k for k in m.place[2:] if isinstance(k, str)) for m in error.mistakes)
        told = (f"{capital(p)}: {m.text}" for p, m in zip(places, error.mistakes, strict=True))
        raise BadInputError(*told) from None
    text = warbands.as_text(warbands.card_pack(key, shown["card"], rules))
    return Kept("profiles", key, text), shown | {"was": text}


def _tried(store: Store, wish: Card) -> tuple[Kept, dict[str, Any]]:
    if wish.key in _ours().profiles:
        raise BadInputError("A bundled card cannot be changed: make a copy of it.")
    if not (name := str(wish.card.get("name", "")).strip()):
        raise BadInputError("Give the card a name.")
    packs = (card.pack for card in warbands.kept(store, "profiles").values())
    carried = merged(*packs, warbands.library_rules(store))
    key = wish.key or warbands.new_key(store, "profiles", name, _ours().profiles)
    return _card_to_keep(key, wish.card, {t: carried.get(t, {}) for t in CARRIED_RULES})


@router.post("/profiles/try")
@watched
def try_card(store: TheStore, wish: Card) -> dict[str, Any]:
    """A card as it would be printed, or its mistakes."""
    return _tried(store, wish)[1]


@router.post("/profiles")
@watched
def save_card(store: TheStore, wish: Card) -> dict[str, Any]:
    """Keeps a card that has no mistake."""
    card, shown = _tried(store, wish)
    warbands.save(store, [(card, wish.was)])
    return shown


@router.delete("/{shelf}/{key}")
def delete(store: TheStore, shelf: Shelf, key: str) -> dict[str, str]:
    """Takes a warband or an unused card away, until it is restored."""
    warbands.delete(store, shelf, key)
    return {}


@router.post("/{shelf}/{key}/restore")
def restore(store: TheStore, shelf: Shelf, key: str) -> dict[str, str]:
    """Undoes its deleting."""
    warbands.restore(store, shelf, key)
    return {}


@router.get("/warbands/{key}/file")
@watched
def as_file(store: TheStore, key: str) -> dict[str, str]:
    """A pack with the warband, its own cards and their own abilities."""
    return {"name": f"{key}.toml", "text": warbands.as_text(warbands.band_pack(store, key))}


def _bring(store: Store, name: str, content: bytes) -> dict[str, Any]:
    """A card that is here already, under that name and with those values, is not added twice."""
    from rulekeeper.games.skirmish.files.figures import profiles_in
    from rulekeeper.games.skirmish.files.warbands import form_in

    ours, name = _ours(), PurePath(name).name or "list"
    source = gather(Source(name, "", {"game": GAME, "packs": [name]}), in_hand({name: content}))
    tables = with_plain_keys(source.data)
    rules = {table: tables.get(table, {}) for table in CARRIED_RULES}
    with source.blamed():
        world_with({key: value for key, value in tables.items() if key != "game"}, [])
        form = form_in(tables)
    if not (form.profiles or form.warbands):
        raise refusal(
            name, "there is no card or warband in it. A row with a place or a side is none"
        )
    here, keys, new = warbands.kept(store, "profiles"), dict[str, str](), list[Kept]()
    for old in form.profiles:
        card = {"name": titled(old)} | profiles_in(form)[old].model_dump(
            mode="json", exclude_defaults=True
        )
        alike = (key for key, kept in here.items() if kept.keys.get("name") == card["name"])
        same = (key for key in alike if here[key].pack == _card_to_keep(key, card, rules)[0].pack)
        if not (key := next(same, "")):
            key = warbands.new_key(store, "profiles", old, [*ours.profiles, *keys.values()])
            new.append(_card_to_keep(key, card, rules)[0])
        keys[old] = key
    bands: list[str] = []
    for old, band in form.warbands.items():
        bands.append(warbands.new_key(store, "warbands", old, [*ours.warbands, *bands]))
        cost = sum(profiles_in(form)[model].cost for model in band.models)
        points = band.points or max(50, -(-cost // 50) * 50)
        models = [keys.get(model, model) for model in band.models]
        new.append(_band_to_keep(bands[-1], band.title or titled(old), points, models))
    warbands.save(store, [(each, "") for each in new])
    return {"cards": len(new) - len(bands), "bands": bands}


@router.post("/import", openapi_extra=RAW_FILE)
async def bring(
    site: TheSite, request: Request, name: Annotated[str, Query(max_length=200)] = "list.csv"
) -> dict[str, Any]:
    """Adds the cards and warbands of a CSV list or a pack, or none if it has a mistake."""
    content = await request.body()
    return await site.run(lambda: _bring(site.registry.store, name, content))
