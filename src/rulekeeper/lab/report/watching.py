"""The games that a report shows step by step: pairs from where they part, or single games."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from rulekeeper.engine.match import Match
from rulekeeper.engine.steps import Ending, State
from rulekeeper.engine.verify import happening
from rulekeeper.engine.words import titled
from rulekeeper.games import load_presenter
from rulekeeper.lab.counting.tally import Tally
from rulekeeper.lab.counting.totals import Difference, Example
from rulekeeper.lab.playing.games import Job, job_of, played
from rulekeeper.lab.playing.outcomes import story_of
from rulekeeper.lab.playing.uses import first_use
from rulekeeper.lab.report.links import flags_of
from rulekeeper.lab.study import Study
from rulekeeper.scene.presenter import Viewer

MOST_PAIRS = 3
MOST_FRAMES = 160
_IN_FULL = 80
"""How many frames after the parting are shown one by one. Later ones are merged to fit."""


def _happenings(match: Match) -> Iterator[tuple[int, tuple[object, ...]]]:
    """What happened, by entry."""
    for number, entry in enumerate(match.entries):
        for event in entry.events:
            yield number, happening(event)


def parting(first: Match, second: Match) -> tuple[int, int]:
    """In each game, the entry that follows the last moment they share."""
    ends = [(len(match.entries) - 1, None) for match in (first, second)]
    start = last = (0, 0)
    for one, other in zip_longest(_happenings(first), _happenings(second)):
        (here, this), (there, that) = one or ends[0], other or ends[1]
        # An entry may hold shared events before the one that differs.
        if here != last[0] and there != last[1]:
            start = here, there
        if this != that:
            return start
        last = here, there
    return ends[0][0], ends[1][0]


def worth_watching(tally: Tally) -> dict[str, Any]:
    """The few games that a report carries within it."""
    study, unit = tally.study, tally.study.unit
    contrasts = study.plan.contrasts
    best = [(contrasts[i].label, *tally.contrasts[i].best) for i in tally.ranked()]
    for most, winners in (
        (Difference.ONE_DRAWN, "and different winners"),
        (Difference.STORIES, "and the same winner by another way"),
    ):
        if pairs := [
            (f"{label}: {unit} {e.number + 1}", e) for label, how, e in best if how <= most
        ]:
            about = f"The same dice, {winners}. Both start from the last moment they share."
            return watchable(study, about, dict(pairs[:MOST_PAIRS]))
    arm = tally.arms[contrasts[0].on if contrasts else tally.main_arm]
    reasons = {
        example: f"won by {title}"
        for side, title in [*tally.sides.items(), (None, "nobody")]
        if (example := arm.example(("wins", side)))
    }
    if arm.lead_changes.total and (closest := arm.example("lead_changes", arm.lead_changes.total)):
        reasons.setdefault(closest, "the most changes of lead")
    alike = f"Every pair of {unit}s went exactly alike. " if contrasts else ""
    games = {f"{unit} {game.number + 1} ({why})": game for game, why in sorted(reasons.items())}
    return watchable(study, f"{alike}Here is the first {unit} with each result.", games)


def _to_watch(jobs: list[Job], rule: str) -> tuple[list[Match], list[str]]:
    """A game of each, and its end in words.

    Of campaigns it is the first that differs or in which the rule comes up, or else the last.
    """
    runs = [list(played(job)) for job in jobs]
    telling = (
        n
        for n, games in enumerate(zip(*runs, strict=False))
        if len({story_of(game.match) for game in games}) > 1
        or (rule and first_use(games[0].match, rule))
    )
    index, endings = next(telling, min(map(len, runs)) - 1), []
    for run in runs:
        match, end = run[index].match, run[-1].then
        said = match.state.ending.text if match.state.ending else "The game stalled."
        if match.scenario.campaign:
            whole = end.text if isinstance(end, Ending) else "The campaign stalled."
            said += f" That was game {index + 1} of {len(run)}. {whole}"
        endings.append(said)
    return [run[index].match for run in runs], endings


def watchable(study: Study, about: str, examples: Mapping[str, Example]) -> dict[str, Any]:
    """What the report's viewer shows. Pictures are listed once, and frames refer to them."""
    art, pairs = dict[str, int](), []
    for title, example in examples.items():
        number, arms, rule = example
        matches, endings = _to_watch([job_of(study, arm, number) for arm in arms], rule)
        if len(matches) > 1:
            starts, first = list(parting(*matches)), "So far the two games are alike."
        elif rule and (start := first_use(matches[0], rule)):
            starts, first = [start], f"{study.subjects.get(rule, titled(rule))} comes up next."
        else:
            starts, first = [1], "The game begins."
        games = [
            {"title": study.label_of(arm), "ending": ending, "frames": _frames(match, start, art)}
            for arm, match, ending, start in zip(arms, matches, endings, starts, strict=True)
        ]
        pairs.append({"title": title, "flags": flags_of(example), "first": first, "games": games})
    return {"about": about, "art": list(art), "pairs": pairs}


def _frames(match: Match, start: int, art: dict[str, int]) -> list[dict[str, Any]]:
    """The first frame is the last moment that both games share."""
    entries, game = match.entries, match.game
    told = [n for n in range(start, len(entries)) if any(e.text for e in entries[n].events)]
    early, late = told[:_IN_FULL], told[_IN_FULL:]
    stride = len(late) // (MOST_FRAMES - _IN_FULL) + 1
    shown = [max(0, start - 1), *early, *late[::-1][::stride][::-1]]
    presenter, viewer, frames = load_presenter(game.id), Viewer(next(iter(game.sides)), ()), []
    for before, number in zip([shown[0], *shown], shown, strict=False):
        state = entries[number].state
        scene = presenter.scene(game.known_to(State(state.world, ()), viewer.side), viewer)
        since = entries[before + 1 : number + 1]
        frames.append(
            {
                "box": scene.box,
                "status": scene.status,
                "layers": [art.setdefault(str(layer), len(art)) for layer in scene.layers],
                "pieces": [
                    [art.setdefault(str(piece.art), len(art)), *(round(v, 2) for v in piece.at)]
                    for piece in scene.pieces
                ],
                "log": [event.text for entry in since for event in entry.events if event.text],
            }
        )
    return frames
