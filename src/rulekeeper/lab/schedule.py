"""Hands out the games that a study still lacks, and stops once it has its answer."""

import glob
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path

from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.playing.games import Job, job_of
from rulekeeper.lab.playing.outcomes import Outcome
from rulekeeper.lab.playing.patience import Tick
from rulekeeper.lab.workers import outcomes


class _Jobs(Iterator[Job]):
    """It runs dry while a search waits for a round to end, and then gives more."""

    def __init__(self, tally: Tally, records: Path | None) -> None:
        self._tally, self._records = tally, records and records.resolve()
        self._ready: deque[tuple[int, int]] = deque()
        self._seeds = tally.seeds
        self.uncounted: deque[Job] = deque()

    def __next__(self) -> Job:
        tally = self._tally
        while not self._ready:
            if not (arms := tally.arms_at(self._seeds)):
                raise StopIteration
            self._ready += ((arm, self._seeds) for arm in arms if not tally.has(arm, self._seeds))
            self._seeds += 1
        arm, number = self._ready.popleft()
        job = job_of(tally.study, arm, number, self._record(arm, number))
        while self.uncounted and self.uncounted[0].number < tally.seeds:
            self.uncounted.popleft()
        self.uncounted.append(job)
        return job

    def _record(self, arm: int, number: int) -> Path | None:
        study = self._tally.study
        opinion, place = divmod(arm, len(study.plan.arms))
        names = {1: [""], 2: ["-off", "-on"]}.get(len(study.plan.arms))
        version = names[place] if names and study.plan.kind != "balance" else f"-arm-{place + 1}"
        players = f"-opinion-{opinion}" if opinion else ""
        return self._records and self._records / f"game-{number + 1:04}{version}{players}.jsonl"


def play_on(
    tally: Tally,
    workers: int,
    scheduler: str | None = None,
    records: Path | None = None,
    tick: Tick = lambda: None,
) -> Generator[Outcome, None, None]:
    """Each game, once it is in the tally."""
    jobs = _Jobs(tally, records)
    with closing(outcomes(jobs, workers, scheduler, tick)) as games:
        for outcome in games:
            tally.add(outcome)
            yield outcome
            if tally.is_finished:
                break
    # Workers run ahead of the game at which the answer becomes sharp. Those games do not count.
    for job in jobs.uncounted:
        if job.record and job.number >= tally.seeds:
            parts = job.record.parent.glob(f"{glob.escape(job.record.stem)}-part-*")
            for record in (job.record, *parts):
                record.unlink(missing_ok=True)
