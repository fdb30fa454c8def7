"""One game of a study, or one whole campaign, played to its end."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from rulekeeper.bots import play_out
from rulekeeper.documents.campaigns import following
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.maker import noted_plugins
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Result
from rulekeeper.engine.steps import Ending
from rulekeeper.lab.counting.search import ROUNDS
from rulekeeper.lab.origin import Origin
from rulekeeper.lab.plans.own_rules import taken_from
from rulekeeper.lab.playing.patience import StuckError, Tick, watched
from rulekeeper.lab.study import Study
from rulekeeper.memo import memo
from rulekeeper.plugins import loaded_plugins


class Job(NamedTuple):
    arm: int
    number: int
    scenario: bytes
    seed: int
    bots: Mapping[str, str]
    origin: Origin
    plugins: tuple[str, ...]
    """The files that `--plugin` named."""
    imports: tuple[tuple[str, str], ...]
    """The module and file of each other plugin: installed, or imported by a script."""
    record: Path | None
    without: str
    lists_offers: bool
    """Whether it is one of the sample in which the offers that were passed over are counted."""


class GameFailedError(RuntimeError):
    """A game cannot be finished: a rule or a bot failed, or nobody is left to play it."""


def job_of(study: Study, arm: int, number: int, record: Path | None = None) -> Job:
    """Past the plan's own arms come the same again for each second opinion."""
    opinion, place = divmod(arm, len(study.plan.arms))
    bots = study.played_by(study.opinions[opinion - 1]).bots if opinion else study.bots
    version = study.plan.arms[place]
    scenario = msgspec.json.encode(version.scenario)
    files = loaded_plugins()
    imports = tuple((n.module, file) for file, n in noted_plugins().items() if file not in files)
    players = bots, study.origin, files, imports
    # The sample thins out: 10 of the first 100 games that a report counts, and 32 of 1,000.
    counted = number - ROUNDS * study.search
    lists_offers = not opinion and counted >= 0 and math.isqrt(counted) ** 2 == counted
    return Job(arm, number, scenario, study.seed, *players, record, version.without, lists_offers)


@memo(64)
def _scenario(document: bytes) -> Scenario:
    return scenario_from(msgspec.json.decode(document))


def _start(scenario: Scenario, without: str) -> Result[Any]:
    state, events = scenario.start()
    return taken_from(state, without) if without else state, events


@memo(64)
def _first_start(document: bytes, without: str) -> Result[Any]:
    return _start(_scenario(document), without)


def opening(job: Job) -> Match:
    seed = f"{job.seed}.{job.number}"
    return Match(_scenario(job.scenario), seed, _first_start(job.scenario, job.without))


def _later(job: Job, scenario: Scenario, number: int) -> Match:
    return Match(scenario, f"{job.seed}.{job.number}.{number}", _start(scenario, job.without))


class Played(NamedTuple):
    match: Match
    then: Scenario | Ending | None
    """The campaign's next game, or how it all ends. None if this game stalled."""


def played(job: Job, tick: Tick = lambda: None) -> Iterator[Played]:
    """A scenario's one game, or each game of a campaign."""
    last = _one_game(job, lambda: opening(job), tick)
    yield last
    for number in count(2):
        if not isinstance(last.then, Scenario):
            return
        last = _one_game(job, partial(_later, job, last.then, number), tick)
        yield last


def _one_game(job: Job, begin: Callable[[], Match], tick: Tick) -> Played:
    game, begun = f"game {job.number + 1} (seed {job.seed})", list[Match]()

    def whole_game() -> Played:
        try:
            begun.append(match := begin())
            play_out(match, job.bots)
            return Played(match, following(match))
        except (Exception, SystemExit) as error:
            raise GameFailedError(f"{game} failed: {error!r}") from error

    try:
        return watched(whole_game, lambda: [len(match.entries) for match in begun], tick)
    except StuckError as error:
        raise GameFailedError(f"in {game}, a bot or a rule {error}") from None
