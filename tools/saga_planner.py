"""Tunes the weights of the saga's planner by self-play, and rewrites their file after each batch.

python -m tools.saga_planner [--batches 20] [--seeds tune] [--side heroes]

In every game each weight of each side is shaken at random. A regression of the results on the
shakes, with the scenario and the luck of the dice allowed for, says which way each should move.
With `--side`, only that side is tuned, and the tactician plays the other.
"""

import argparse
import gc
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import tomlkit

from rulekeeper.documents.scenarios import bundled, scenario_in
from rulekeeper.engine.estimates import legal_advice
from rulekeeper.engine.match import Match
from rulekeeper.engine.referee import Decision
from rulekeeper.engine.steps import Ask
from rulekeeper.games.saga.combat.rolls import Throw
from rulekeeper.games.saga.model.figures import HEROES, OVERLORD
from rulekeeper.games.saga.tactics import advise
from rulekeeper.games.saga.tactics.planning import WEIGHTS, foresight_of, plan
from rulekeeper.games.saga.tactics.values import is_quarry

GAMES_A_BATCH = 200
SHAKE = 0.5
"""Of a weight's logarithm."""


def played(match: Match, weights: Mapping[str, Mapping[str, float]]) -> list[float]:
    """Returns the dice's successes over their mean: each side's, and those over a quarry."""
    kinds = {side: foresight_of(side, own) for side, own in weights.items()}
    luck = [0.0] * 4
    while (step := match.state.waiting) is not None:
        world = match.state.world
        if isinstance(step, Ask):
            role = step.roles(world)[0]
            side = OVERLORD if role == OVERLORD else HEROES
            view = match.view(side)
            ranked = plan(view, role, kinds[side]) if side in kinds else advise(view, role)
            match.apply(Decision(role, legal_advice(view, role, ranked)[0].action))
            continue
        faces = getattr(match.roll().given, "faces", ())
        if (
            isinstance(step, Throw)
            and step.figure
            and (blow := getattr(step.purpose, "blow", None))
        ):
            place = (world[step.figure].side == HEROES) + 2 * is_quarry(world, world[blow.target])
            luck[place] += sum(faces) - world.plot.mean(step.pool)
    return luck


def tune(
    batches: int, seeds: str, sides: Sequence[str], first_step: float, last_step: float
) -> None:
    scenarios = [each for each in map(scenario_in, bundled("saga").values()) if not each.lesson]
    written = tomllib.loads(WEIGHTS.read_text("utf-8"))
    names = [(side, name) for side in sides for name in written[side]]
    logs = np.log([written[side][name] for side, name in names])
    signs = np.array([1 if side == HEROES else -1 for side, _ in names])
    chance = np.random.default_rng(list(seeds.encode()))
    for batch, step in enumerate(np.geomspace(first_step, last_step, batches)):
        shakes, rows, wins = chance.choice([-1, 1], (GAMES_A_BATCH, len(names))), [], []
        for number, shake in enumerate(shakes):
            weights: dict[str, dict[str, float]] = {side: {} for side in sides}
            for (side, name), value in zip(
                names, np.exp(logs + SHAKE * shake).tolist(), strict=True
            ):
                weights[side][name] = value
            which = number % len(scenarios)
            match = Match(scenarios[which], f"{seeds}.{batch}.{number}")
            rows.append([*played(match, weights), *np.eye(len(scenarios))[which]])
            wins.append(bool(match.state.ending and match.state.ending.winner == HEROES))
        unexplained = wins - np.array(rows) @ np.linalg.lstsq(rows, np.array(wins, float))[0]
        logs += step * SHAKE * signs * (shakes.T @ unexplained) / GAMES_A_BATCH
        _write(dict(zip(names, np.exp(logs).tolist(), strict=True)))
        print(f"Batch {batch + 1}: the heroes won {np.mean(wins):.0%}", flush=True)


def _write(values: Mapping[tuple[str, str], float]) -> None:
    document: Any = tomlkit.parse(WEIGHTS.read_text("utf-8"))
    for (side, name), value in values.items():
        document[side][name] = round(value, 3)
    WEIGHTS.write_text(tomlkit.dumps(document), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=20)
    parser.add_argument("--seeds", default="tune")
    parser.add_argument("--steps", type=float, nargs=2, default=(6, 4), help="first and last")
    parser.add_argument("--side", choices=(HEROES, OVERLORD))
    asked = parser.parse_args()
    gc.set_threshold(50_000)
    tune(
        asked.batches, asked.seeds, [asked.side] if asked.side else [HEROES, OVERLORD], *asked.steps
    )
