"""All that a study keeps of one game."""

import hashlib
from collections import Counter, defaultdict
from itertools import chain
from operator import attrgetter

import msgspec

from rulekeeper.bots import seldom_collecting
from rulekeeper.documents.records import record_of
from rulekeeper.engine.match import Match
from rulekeeper.engine.steps import Ending
from rulekeeper.engine.verify import happening
from rulekeeper.lab.playing import course
from rulekeeper.lab.playing.course import Lead, Work
from rulekeeper.lab.playing.games import Job, played
from rulekeeper.lab.playing.luck import luck_in
from rulekeeper.lab.playing.patience import Tick
from rulekeeper.lab.playing.uses import Use, passed_over_in, uses_in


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
    passed_over: dict[str, int] | None = None
    """None unless the job `lists_offers`."""


def story_of(match: Match) -> bytes:
    events = chain.from_iterable(map(attrgetter("events"), match.entries))
    return msgspec.msgpack.encode(list(map(happening, events)))


@seldom_collecting()
def play(job: Job, tick: Tick = lambda: None) -> Outcome:
    """A campaign's counts are summed. Its falls are its first game's, and `decided` its last's."""
    steps = turns = 0
    casualties, places = Counter[str](), list[tuple[float, ...]]()
    story, ending = hashlib.blake2b(digest_size=8), None
    luck, uses = defaultdict[str, float](float), dict[str, Use]()
    lead, work, passed_over = Lead(0, None), list[Work](), Counter[str]()
    for number, (match, then) in enumerate(played(job, tick), 1):
        told = course.main_events(match)
        chances = course.chances_in(match, told)
        for kind, amount in luck_in(match, chances).items():
            luck[kind] += amount
        for rule, use in uses_in(match).items():
            uses[rule] = uses[rule].plus(use) if rule in uses else use
        if job.lists_offers:
            passed_over.update(passed_over_in(match))
        changes, decided = course.lead_in(match, chances)
        lead = Lead(lead.changes + changes, decided)
        work += course.work_in(match, told)
        if job.record:
            part = f"-part-{number:02}" if match.scenario.campaign else ""
            job.record.with_stem(job.record.stem + part).write_bytes(record_of(match))
        ending, falls = then if isinstance(then, Ending) else None, course.falls_in(match, told)
        steps += len(match.entries) - 1
        turns += [event.kind for _, event in told].count("turn")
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
        uses=uses,
        lead=lead,
        work=work,
        passed_over=dict(passed_over) if job.lists_offers else None,
    )
