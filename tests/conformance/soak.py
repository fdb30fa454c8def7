"""Random games in bulk: `python -m tests.conformance.soak FIRST LAST [--log FILE]`.

A seed decides all about its game, so `soak N N` plays a failure again. Each slice of seeds gives
one line. A slice that is in the log already is left out, so a run can be stopped and resumed.
"""

import argparse
import random
import signal
import sys
import time
import traceback
from collections import Counter
from functools import lru_cache
from pathlib import Path

from rulekeeper.bots import seldom_collecting
from rulekeeper.documents.scenarios import bundled, with_rules
from rulekeeper.games import GAMES
from tests.conformance.laws import Inspector
from tests.conformance.test_games import loaded, switch_ids
from tests.conformance.twins import CHANGES, Twin
from tests.own_rules.generated import with_generated_rules

SLICE = 250
GAMES_OF_A_SETUP = 5
WITH_OWN_RULES = 1 / 3
CLOSELY = 1 / 50
WITH_A_TWIN = 1 / 10
LONG_STEPS = 2000
MOST_SECONDS = 120


@lru_cache(1)
def setup(number):
    """The three games in turn; any bundled scenario; each switch on or off."""
    chance, game = random.Random(f"setup/{number}"), list(GAMES)[number % len(GAMES)]
    name, switches = chance.choice(list(bundled(game))), switch_ids(game)
    switches = [switch for switch in switches if chance.random() < 0.5]
    if chance.random() >= WITH_OWN_RULES:
        return name, False, with_rules(loaded(name), switches)
    scenario = with_generated_rules(name, number)
    own = [rule.id for rule in scenario.rules.own if rule.kind == "house"]
    return name, True, with_rules(scenario, list(dict.fromkeys(switches + own)))


def is_only_long(match):
    """A generated rule may bring a hundred figures. While turns pass, that is no stall."""
    return len(match.entries) % LONG_STEPS == 0 and any(
        event.kind == "turn"
        for entry in match.entries[-LONG_STEPS // 2 :]
        for event in entry.events
    )


def play(seed):
    """Plays one game, and counts what was checked."""
    _, has_own_rules, scenario = setup(seed // GAMES_OF_A_SETUP)
    chance, game = random.Random(f"checks/{seed}"), scenario.game
    closely = chance.random() < CLOSELY
    twin = Twin(game, chance) if CHANGES[game.id] and chance.random() < WITH_A_TWIN else None
    inspector = Inspector(scenario, seed, sample=0.01 if closely else None, twin=twin)
    match = inspector.play(is_only_long) if has_own_rules else inspector.play()
    return Counter(
        {
            game.id: 1,
            "steps": len(match.entries) - 1,
            "own-rules": int(has_own_rules),
            "cut-short": int(not match.state.ending),
            "closely": int(closely),
            "twins": int(bool(twin)),
            "twin-steps": twin.compared if twin else 0,
        }
    )


def _stalled(number, frame):
    raise TimeoutError(f"a game took {MOST_SECONDS} seconds")


@seldom_collecting()
def play_slice(seeds):
    """The lines to log: one for each failure, and the slice's own."""
    counts, lines, began = Counter(), [], time.process_time()
    signal.signal(signal.SIGPROF, _stalled)
    for seed in seeds:
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        try:
            counts += play(seed)
        except Exception as error:
            if len(seeds) == 1:
                traceback.print_exc()
            place = traceback.extract_tb(error.__traceback__)[-1]
            at = f"{'/'.join(Path(place.filename).parts[-3:])}:{place.lineno}"
            lines.append(f"FAILED seed {seed}: {at}: {error!r:.200}")
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    told = " ".join(f"{name}={count}" for name, count in sorted(counts.items()))
    seconds = time.process_time() - began
    return [*lines, f"{_name(seeds)} failed={len(lines)} {told} seconds={seconds:.1f}"]


def _name(seeds):
    return f"seeds {seeds[0]}-{seeds[-1]}:"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--log", type=Path)
    asked = parser.parse_args()
    failed = False
    for start in range(asked.first, asked.last + 1, SLICE):
        seeds = range(start, min(start + SLICE, asked.last + 1))
        if asked.log and asked.log.exists() and _name(seeds) in asked.log.read_text("utf-8"):
            continue
        lines = play_slice(seeds)
        failed |= len(lines) > 1
        print(*lines, sep="\n", flush=True)
        if asked.log:
            with asked.log.open("a", encoding="utf-8") as log:
                log.write("\n".join(lines) + "\n")
    return failed


if __name__ == "__main__":
    sys.exit(main())
