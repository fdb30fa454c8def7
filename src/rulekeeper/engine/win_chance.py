"""A side's chance to win: a logistic curve of its leads, each weighted as self-play bears out."""

import inspect
import math
import tomllib
from collections.abc import Mapping
from functools import cache
from operator import mul
from pathlib import Path
from typing import Any

from rulekeeper.engine.game import Game
from rulekeeper.engine.steps import State


def weights_file(game: Game[Any]) -> Path:
    return Path(inspect.getfile(type(game))).parent / "tactics" / "win_chance.toml"


@cache
def _weights(game: Game[Any]) -> Mapping[str, Mapping[str, float]]:
    return tomllib.loads(weights_file(game).read_text("utf-8"))


def win_chance(game: Game[Any], state: State[Any], side: str) -> float:
    """From all that the state holds: for what the side knows, pass its view."""
    if state.ending:
        return float(state.ending.winner == side)
    weights, leads = _weights(game)[side], game.leads(state, side)
    return (1 + math.tanh(sum(map(mul, map(weights.__getitem__, leads), leads.values())) / 2)) / 2
