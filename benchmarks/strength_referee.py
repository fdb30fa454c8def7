"""The half of `benchmarks.strength` that runs under release 0.1.0, and so uses only its names.

It plays one scenario, and prints JSON lists. Each `ask`, and each `refused` after it, is answered
by a line with today's next advice, or null when there is no more.
"""

import json
import random
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import rulekeeper
from rulekeeper.bots import BOTS, play_out, tactician
from rulekeeper.engine.data import UnreadableError, changes, from_plain, to_plain
from rulekeeper.engine.game import Advice, Game, Scenario
from rulekeeper.engine.match import Match
from rulekeeper.engine.records import VERSION
from rulekeeper.engine.referee import Decision, objections
from rulekeeper.engine.steps import Action, State


def _say(*message: object) -> None:
    print(json.dumps(message), flush=True)


def _accepted(state: State[Any], role: str, stored: object) -> Action[Any] | None:
    try:
        action = from_plain(stored)
    except UnreadableError:
        return None
    is_legal = isinstance(action, Action) and not objections(state, Decision(role, action))
    return action if is_legal else None


def _play(scenario: Scenario, seed: str, side: str) -> None:
    """Today's tactician has that side, if one is named."""
    match, counts = Match(scenario, seed), Counter[str]()
    sent = match.state

    def today(game: Game[Any], view: State[Any], role: str, chance: random.Random) -> Advice:
        nonlocal sent
        _say("ask", side, role, changes(sent, match.state))
        sent, taken = match.state, "best"
        while stored := json.loads(input()):
            if (action := _accepted(sent, role, stored)) is not None:
                counts[taken] += 1
                return Advice(action, 0, "")
            taken = "later"
            _say("refused")
        counts["none"] += 1
        return tactician(game, view, role, chance)

    BOTS["today"] = today
    play_out(match, {side: "today"})
    ending = match.state.ending
    _say("end", side, ending and ending.winner, counts | Counter(stalled=int(ending is None)))


if __name__ == "__main__":
    source, path, *seeds = sys.argv[1:]
    if not Path(rulekeeper.__file__).resolve().is_relative_to(source):
        sys.exit(f"rulekeeper was not imported from {source}")
    checked = rulekeeper.load(path)._checked  # The reader has moved since 0.1.0.
    _say("opening", VERSION, to_plain(checked.start()[0]))
    for each in seeds:
        for todays in ("", *checked.game.sides):
            _play(checked, each, todays)
