"""The games that a report shows step by step: pairs from where they part, or single games."""

from itertools import zip_longest
from typing import Any, NamedTuple

from rulekeeper.engine.match import Match
from rulekeeper.engine.steps import Ending, State
from rulekeeper.games import load_presenter
from rulekeeper.lab.counting.tally import Difference, Tally
from rulekeeper.lab.playing.games import Job, happenings, job_of, played, story_of
from rulekeeper.scene.presenter import Viewer

MOST_PAIRS = 3
MOST_FRAMES = 160
_IN_FULL = 80
"""How many frames after the parting are shown one by one. Later ones are merged to fit."""


def parting(first: Match, second: Match) -> tuple[int, int]:
    """In each game, the entry that follows the last moment they share."""
    ends = [(len(match.entries) - 1, None) for match in (first, second)]
    start = last = (0, 0)
    for one, other in zip_longest(happenings(first), happenings(second)):
        (here, this), (there, that) = one or ends[0], other or ends[1]
        # An entry may hold shared events before the one that differs.
        if here != last[0] and there != last[1]:
            start = here, there
        if this != that:
            return start
        last = here, there
    return ends[0][0], ends[1][0]


class _Chosen(NamedTuple):
    title: str
    arms: tuple[int, ...]
    number: int


def _chosen(tally: Tally) -> tuple[str, list[_Chosen]]:
    """What is most worth watching, and a sentence that says why."""
    contrasts, unit = tally.study.plan.contrasts, tally.study.unit
    examples = [(contrasts[i], *e) for i in tally.ranked() if (e := tally.contrasts[i].example)]
    for most, winners in (
        (Difference.ONE_DRAWN, "and different winners"),
        (Difference.STORIES, "and the same winner by another way"),
    ):
        if pairs := [
            _Chosen(f"{contrast.label}: {unit} {number + 1}", (contrast.off, contrast.on), number)
            for contrast, difference, number in examples
            if difference <= most
        ]:
            about = f"The same dice, {winners}. Both start from the last moment they share."
            return about, pairs[:MOST_PAIRS]
    arm = contrasts[0].on if contrasts else tally.main_arm
    games = [
        _Chosen(f"{unit} {number + 1} (won by {tally.sides.get(end, 'nobody')})", (arm,), number)
        for end, number in sorted(tally.arms[arm].examples.items(), key=lambda pair: pair[1])
    ]
    changes, closest = tally.arms[arm].closest
    if changes and closest not in tally.arms[arm].examples.values():
        games.append(_Chosen(f"{unit} {closest + 1} (the most changes of lead)", (arm,), closest))
    alike = f"Every pair of {unit}s went exactly alike. " if contrasts else ""
    return f"{alike}Here is the first {unit} with each result.", games


def _to_watch(jobs: list[Job]) -> tuple[list[Match], list[str]]:
    """A game of each, and its end in words. Of campaigns: the first that differs, or the last."""
    runs = [list(played(job)) for job in jobs]
    differing = (
        n
        for n, games in enumerate(zip(*runs, strict=False))
        if len({story_of(game.match) for game in games}) > 1
    )
    index, endings = next(differing, min(map(len, runs)) - 1), []
    for run in runs:
        match, end = run[index].match, run[-1].then
        said = match.state.ending.text if match.state.ending else "The game stalled."
        if match.scenario.campaign:
            whole = end.text if isinstance(end, Ending) else "The campaign stalled."
            said += f" That was game {index + 1} of {len(run)}. {whole}"
        endings.append(said)
    return [run[index].match for run in runs], endings


def watchable_pairs(tally: Tally) -> dict[str, Any]:
    """What the report's viewer shows. Pictures are listed once, and frames refer to them."""
    study, art, pairs = tally.study, dict[str, int](), []
    about, chosen = _chosen(tally)
    for title, arms, number in chosen:
        matches, endings = _to_watch([job_of(study, arm, number) for arm in arms])
        starts = parting(*matches) if len(matches) > 1 else (1,)
        games = [
            {
                "title": study.plan.arms[arm].label,
                "ending": ending,
                "frames": _frames(match, start, art),
            }
            for arm, match, ending, start in zip(arms, matches, endings, starts, strict=True)
        ]
        pairs.append({"title": title, "games": games})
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
