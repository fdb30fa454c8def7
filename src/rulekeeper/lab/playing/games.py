"""One game of a study, or one whole campaign, as a worker plays it."""

import gc
import hashlib
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from rulekeeper.bots import play_out
from rulekeeper.documents.campaigns import following
from rulekeeper.documents.records import record_of
from rulekeeper.documents.scenarios import scenario_from
from rulekeeper.engine.game import Scenario
from rulekeeper.engine.maker import Maker, file_of, note_plugin, noted_plugins
from rulekeeper.engine.match import Entry, Match
from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.engine.referee import Result
from rulekeeper.engine.steps import Ending
from rulekeeper.engine.verify import happening
from rulekeeper.lab.origin import Origin, this_origin
from rulekeeper.lab.plans.own_rules import taken_from
from rulekeeper.lab.playing.course import Lead, Work, lead_in, turn_starts, work_in
from rulekeeper.lab.playing.luck import luck_in
from rulekeeper.lab.playing.patience import StuckError, Tick, watched
from rulekeeper.lab.playing.uses import Use, uses_in
from rulekeeper.lab.study import Study
from rulekeeper.memo import memo
from rulekeeper.plugins import load_plugins, loaded_plugins

QUEUED_A_WORKER = 3
MOST_TRIES = 4
"""Of games whose workers die."""
ALLOCATIONS_A_SEARCH = 100_000
"""For the garbage collector. A game keeps every state, and states hold no cycles to find."""
_loading = threading.Lock()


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
    without: str = ""


class Outcome(msgspec.Struct, frozen=True):
    arm: int
    number: int
    winner: str | None
    timed_out: bool
    stalled: bool
    steps: int
    turns: int
    casualties: dict[str, int]
    falls: list[tuple[float, ...]]
    story: str
    """A digest of all that happened. Two games with the same story went exactly alike."""
    luck: dict[str, float] = {}
    uses: dict[str, Use] = {}
    lead: Lead | None = None
    work: list[Work] = []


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
    return Job(arm, number, scenario, study.seed, *players, record, version.without)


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


def happenings(match: Match) -> Iterator[tuple[int, tuple[object, ...]]]:
    """What happened, by entry."""
    for number, entry in enumerate(match.entries):
        for event in entry.events:
            yield number, happening(event)


def play_as_worker(job: Job) -> Outcome:
    """In another process, which must first show that it would play the very same game."""
    gc.set_threshold(ALLOCATIONS_A_SEARCH)
    with _loading:
        load_plugins(job.plugins)
        for module, file in job.imports:
            _import(module, file)
    wanted_files = {*job.plugins, *(file for _, file in job.imports)}
    # A cluster's worker keeps the rules and bots of earlier studies, which this one never names.
    earlier, (maker, source) = set(loaded_plugins()) - wanted_files, this_origin()
    plugins = sorted(noted.plugin for file, noted in noted_plugins().items() if file not in earlier)
    here = Origin(Maker(maker.version, tuple(plugins)), source)
    if here != job.origin:
        wanted, found = job.origin.against(here)
        raise BadInputError(f"This study is played by {wanted}, but a worker has {found}.")
    return play(job)


def _import(module: str, file: str) -> None:
    """A worker runs the top of a script by itself, but not what its `__main__` part imports."""
    if file in noted_plugins():
        return
    with suppress(ImportError, ValueError):
        import_module(module)
    if found := file_of(module):
        note_plugin(found)
    elif Path(file).is_file():
        load_plugins([file])


def play(job: Job, tick: Tick = lambda: None) -> Outcome:
    """A campaign's counts are summed. Its falls are its first game's, and `decided` its last's."""
    steps = turns = 0
    casualties, places = Counter[str](), list[tuple[float, ...]]()
    story, ending = hashlib.blake2b(digest_size=8), None
    luck, uses = defaultdict[str, float](float), defaultdict[str, Use](Use)
    lead, work = Lead(0, None), list[Work]()
    for number, (match, then) in enumerate(played(job, tick), 1):
        for kind, amount in luck_in(match).items():
            luck[kind] += amount
        for rule, use in uses_in(match, job.number).items():
            uses[rule] = uses[rule].plus(use)
        changes, decided = lead_in(match)
        lead = Lead(lead.changes + changes, decided)
        work += work_in(match)
        if job.record:
            part = f"-part-{number:02}" if match.scenario.campaign else ""
            job.record.with_stem(job.record.stem + part).write_bytes(record_of(match))
        ending, falls = then if isinstance(then, Ending) else None, _falls(match)
        steps += len(match.entries) - 1
        turns += len(turn_starts(match))
        casualties.update(side for side, _ in falls if side)
        places += [path[-1] for _, path in falls if path and number == 1]
        story.update(story_of(match))
    winner = ending.winner if ending else None
    story.update(msgspec.json.encode(winner))
    return Outcome(
        job.arm,
        job.number,
        winner,
        timed_out=bool(ending and ending.timed_out),
        stalled=ending is None,
        steps=steps,
        turns=turns,
        casualties=dict(casualties),
        falls=places,
        story=story.hexdigest(),
        luck={kind: round(amount, 3) for kind, amount in luck.items()},
        uses=dict(uses),
        lead=lead,
        work=work,
    )


def story_of(match: Match) -> bytes:
    return msgspec.json.encode([what for _, what in happenings(match)])


def _falls(match: Match) -> list[tuple[str | None, Sequence[tuple[float, ...]]]]:
    """The side of each figure that fell, and the path of its last fall if on the first level."""
    entries, side_of = match.entries, match.game.side_of
    first = getattr(entries[0].state.world, "level", "")

    def is_on_first(entry: Entry) -> bool:
        return getattr(entry.state.world, "level", "") == first

    falls = {
        event.figure: (
            side_of(entries[number - 1].state.world, event.figure),
            event.path * is_on_first(entry),
        )
        for number, entry in enumerate(entries)
        for event in entry.events
        if event.kind == "fall"
    }
    return list(falls.values())
