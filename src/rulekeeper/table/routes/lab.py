"""The Lab page's routes. They are the host's alone."""

import subprocess
import sys
import threading
from dataclasses import asdict, replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import FileResponse
from pydantic import Base64Bytes, Field

from rulekeeper.campaigns.reading import FirstGame
from rulekeeper.documents.scenarios import gather, scenario_in, with_rules
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.words import titled
from rulekeeper.files.documents import MOST_BYTES, MOST_TEXT, Source, parse_source
from rulekeeper.files.folders import in_hand
from rulekeeper.files.forms import key_like
from rulekeeper.files.packs import MOST_PACKS
from rulekeeper.lab import study
from rulekeeper.lab.plans import comparisons, own_rules, searches, values
from rulekeeper.plugins import loaded_plugins
from rulekeeper.referee.reference import described
from rulekeeper.table.errors import NotFoundError, RefusedError
from rulekeeper.table.http.auth import host_only
from rulekeeper.table.http.bodies import Body, RuleSet, Short
from rulekeeper.table.http.site import TheSite, TheStore, watched
from rulekeeper.table.storage import scenarios
from rulekeeper.table.storage.store import Store

router = APIRouter(prefix="/api/host", tags=["lab"], dependencies=[Depends(host_only)])
_GAMES = 200
_MOST_WATCHED, _WATCH_SECONDS = 3, 600
_watching = threading.BoundedSemaphore(_MOST_WATCHED)


class Subject(Body):
    """A scenario by its id or as a file's text, and packs to add to it."""

    scenario: Short = ""
    document: str = Field(default="", max_length=MOST_BYTES)
    pack: str = Field(default="", max_length=MOST_TEXT)
    pack_files: dict[Short, Base64Bytes] = Field(default={}, max_length=MOST_PACKS)
    """By their names. They come as bytes, since a browser can read only UTF-8 as text."""


class NewStudy(RuleSet, Subject):
    question: Literal["rule", "scenarios", "rank", "vary", "simulate", "balance", "price"]
    other: Short = ""
    other_switches: RuleSet = RuleSet(settings={})
    carriers: list[Short] = Field([], max_length=200)
    """Who is given `rule`, an ability or a status: sides, or figures by id or profile."""
    rule: Short = ""
    key: Short = ""
    values: Short = ""
    pairs: list[Short] = Field([], max_length=200)
    card: Short = ""
    target: float = 50
    games: int | None = Field(None, ge=1, le=100_000)
    """By default 200 or, with a precision, as many as it takes."""
    precision: float | None = None
    opinions: list[Short] = Field([], max_length=10)
    seed: int = Field(0, ge=0, le=2**53)
    bots: dict[Short, Short] = Field({})
    side: Short = ""


def _source(store: Store, subject: Subject) -> Source:
    packs = dict(subject.pack_files)
    if subject.pack:
        packs["the pack"] = subject.pack.encode(errors="replace")
    if subject.document:
        source = parse_source("the scenario", subject.document.encode(errors="replace"))
    elif isinstance(source := scenarios.source_of(store, subject.scenario), FirstGame) and packs:
        source = Source(source.name, "", source.campaign())
    if packs:
        key = key_like(source.data, "packs")
        own = source.data.get(key, [])
        named = [*(own if isinstance(own, list) else [own]), *packs]
        source = replace(source, data=source.data | {key: named})
    return gather(source, in_hand(packs))


def _switched(source: Source, wish: RuleSet) -> Scenario:
    scenario = scenario_in(own_rules.with_tables(source, wish.own))
    switches = scenario.rules.switches if wish.rules is None else wish.rules
    return with_rules(scenario, switches, values.settings_in(source.data) | wish.settings)


def _study(store: Store, wish: NewStudy) -> study.Study:
    source = _source(store, wish)
    scenario, settings = _switched(source, wish), values.settings_in(source.data) | wish.settings
    if wish.carriers:
        scenario = own_rules.given_to(scenario, wish.rule, wish.carriers)
    match wish.question:
        case "rule":
            plan = comparisons.one_rule(scenario, wish.rule, settings)
        case "scenarios":
            other = _source(store, wish.model_copy(update={"scenario": wish.other, "document": ""}))
            plan = comparisons.two_scenarios(scenario, _switched(other, wish.other_switches))
        case "rank":
            plan = comparisons.every_rule(scenario, settings, wish.pairs)
        case "vary":
            tried = values.values_in(wish.values)
            plan = comparisons.over_values(scenario, wish.key, tried, wish.rule, settings)
        case "simulate":
            plan = comparisons.one_scenario(scenario)
        case "balance":
            plan = searches.to_balance(scenario, wish.key, wish.values, wish.target, settings)
        case "price":
            plan = searches.to_price(scenario, wish.card)
    games = wish.games or (None if wish.precision else _GAMES)
    asked = games, wish.seed, wish.bots, wish.side, wish.precision, wish.opinions
    return study.study_of(plan, scenario, *asked)


@router.post("/studies/choices")
@watched
def choices(store: TheStore, subject: Subject) -> dict[str, Any]:
    """What can be switched and measured in a scenario, its own rules included."""
    source = _source(store, subject)
    scenario = scenario_in(source)
    rules, in_play = scenario.rules, own_rules.names_in_play(scenario)
    return {
        "switches": [described(rule) for rule in rules.available.values()],
        "on": rules.switches,
        "settings": values.settings_in(source.data) | dict(rules.settings),
        "others": [
            {"id": rule.id, "title": rule.title, "kind": rule.kind}
            | {"carried": own_rules.is_carried(scenario, rule)}
            for rule in own_rules.measurable(scenario).values()
        ]
        + [
            {"id": rule.id, "title": rule.title, "kind": "bundled", "carried": True}
            for rule in own_rules.bundled_abilities(scenario).values()
            if rule.id in in_play
        ],
        "numbers": [asdict(number) for number in values.numbers_in(scenario)],
        "cards": sorted(
            (card.name or titled(key), key, card.cost)
            for key, card in searches.cards_in(scenario).items()
        ),
    }


@router.post("/studies")
@watched
def new_study(site: TheSite, store: TheStore, wish: NewStudy) -> dict[str, str]:
    """Starts a study, unless the very same one is running."""
    return {"id": site.studies.begin(_study(store, wish))}


@router.get("/studies")
def studies(site: TheSite) -> list[dict[str, Any]]:
    """The studies with their progress, the latest first."""
    return site.studies.listing()


@router.post("/studies/{key}/afresh")
@watched
def start_afresh(site: TheSite, key: str) -> dict[str, str]:
    """Asks a study's question again, as a new study. The old one is kept."""
    return {"id": site.studies.begin_afresh(key)}


@router.post("/studies/{key}/{verb}")
def steer(site: TheSite, key: str, verb: Literal["stop", "resume"]) -> dict[str, str]:
    """Stops a study, keeping its finished games, or carries it on."""
    (site.studies.stop if verb == "stop" else site.studies.resume)(key)
    return {}


@router.delete("/studies/{key}")
def delete_study(site: TheSite, key: str) -> dict[str, str]:
    """Deletes a study for good."""
    site.studies.delete(key)
    return {}


@router.get("/studies/{key}/game")
def game(
    site: TheSite,
    key: str,
    flags: Annotated[str, Query(pattern=r"^\d{1,7} --versions [\d,]{1,9}( --from \w\S{0,200})?$")],
) -> Response:
    """A game behind a figure, played again in a process of its own so that no table waits."""
    plugins = [word for file in loaded_plugins() for word in ("--plugin", file)]
    place = str(site.studies.folder_of(key))
    command = [sys.executable, "-m", "rulekeeper", "watch", place, *flags.split(), "--json"]
    if not _watching.acquire(blocking=False):
        raise RefusedError("Other games are being played again. Try again in a moment.")
    try:
        run = subprocess.run([*command, *plugins], capture_output=True, timeout=_WATCH_SECONDS)
    except subprocess.TimeoutExpired:
        raise RefusedError("That game takes too long to play again.") from None
    finally:
        _watching.release()
    if run.returncode:
        raise RefusedError("".join(run.stderr.decode(errors="replace").splitlines()[-1:]))
    return Response(run.stdout, media_type="application/json")


@router.get("/studies/{key}/{name}")
def result(
    site: TheSite, key: str, name: Literal["report.html", "results.json", "results.csv"]
) -> Response:
    """A finished study's report or figures."""
    path = site.studies.folder_of(key) / name
    if not path.exists():
        raise NotFoundError("That study has not finished.")
    return FileResponse(path, filename=name)
