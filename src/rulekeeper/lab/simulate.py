"""Bots play many games of one scenario."""

import multiprocessing
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from rulekeeper.bots import play_out
from rulekeeper.engine.game import Document, Scenario
from rulekeeper.engine.match import Match
from rulekeeper.records import record_of
from rulekeeper.scenarios import document_of, scenario_from


class Outcome(NamedTuple):
    winner: str | None
    timed_out: bool
    stalled: bool
    steps: int


@dataclass
class Tally:
    wins: dict[str, int]
    games: int = 0
    draws: int = 0
    timed_out: int = 0
    stalled: int = 0
    steps: int = 0

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.steps += outcome.steps
        self.timed_out += outcome.timed_out
        self.stalled += outcome.stalled
        if outcome.winner:
            self.wins[outcome.winner] += 1
        elif not outcome.stalled:
            self.draws += 1


@dataclass(frozen=True)
class Batch:
    """All that decides how a run of games goes. Game n depends only on this and on n."""

    scenario: Document
    seed: int = 0
    bots: Mapping[str, str] = field(default_factory=dict)
    records: Path | None = None

    @classmethod
    def of(cls, scenario: Scenario, **rest: Any) -> "Batch":
        return cls(document_of(scenario), **rest)


_scenarios: dict[str, Scenario] = {}


def play_game(batch: Batch, number: int) -> Outcome:
    key = repr(batch.scenario)
    if key not in _scenarios:
        _scenarios[key] = scenario_from(batch.scenario)
    match = Match(_scenarios[key], f"{batch.seed}.{number}")
    play_out(match, batch.bots)
    if batch.records:
        (batch.records / f"game-{number + 1:04}.jsonl").write_bytes(record_of(match))
    ending, steps = match.state.ending, len(match.entries) - 1
    if ending is None:
        return Outcome(None, False, True, steps)
    return Outcome(ending.winner, ending.timed_out, False, steps)


def play_games(batch: Batch, numbers: Iterable[int], workers: int) -> Iterator[Outcome]:
    if workers == 1:
        yield from map(partial(play_game, batch), numbers)
        return
    with multiprocessing.get_context("spawn").Pool(workers) as pool:
        yield from pool.imap(partial(play_game, batch), numbers)
