"""Every game, played by bots under no switches, all, each alone and random mixes."""

import os
import random
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import rulekeeper.games
from rulekeeper.documents.records import parse_record, record_of
from rulekeeper.documents.scenarios import bundled, load_scenario, with_rules
from rulekeeper.engine.verify import first_difference
from rulekeeper.games import GAMES, load_game
from rulekeeper.referee.reference import switches
from tests.conformance.laws import Inspector

SCENARIOS = [pytest.param(name, id=f"{game}-{name}") for game in GAMES for name in bundled(game)]


def switch_ids(game):
    return [rule.id for rule in switches(load_game(game))]


loaded = cache(load_scenario)


def under(name, rules):
    return with_rules(loaded(name), rules)


def mixed(game, seed):
    chance = random.Random(seed)
    rules = [switch for switch in switch_ids(game) if chance.random() < 0.5]
    return under(chance.choice(list(bundled(game))), rules)


@pytest.mark.parametrize("rules", ["none", "all"])
@pytest.mark.parametrize("name", SCENARIOS)
def test_random_bots_keep_the_laws(name, rules):
    Inspector(under(name, [rules]), seed=1).play()


@pytest.mark.parametrize("name", SCENARIOS)
def test_tacticians_keep_the_laws(name):
    Inspector(load_scenario(name), seed=2, bot="tactician").play()


@pytest.mark.parametrize(("game", "switch"), [(g, s) for g in GAMES for s in switch_ids(g)])
def test_each_switch_keeps_the_laws_alone(game, switch):
    name = random.Random(switch).choice(list(bundled(game)))
    Inspector(under(name, [switch]), seed=switch).play()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_mixed_switches_keep_the_laws(game, seed):
    Inspector(mixed(game, seed), seed).play()


@pytest.mark.soak
@pytest.mark.parametrize("game", GAMES)
def test_tacticians_keep_the_laws_in_many_mixes(game):
    for seed in range(100, 200):
        Inspector(mixed(game, seed), seed, "tactician", sample=0.003).play()


@pytest.mark.parametrize("game", GAMES)
def test_a_record_reads_back_whole_and_verifies(game):
    match = Inspector(under(next(iter(bundled(game))), ["all"]), seed=3).play()
    record = parse_record("game", record_of(match))
    assert record.entries == match.entries
    assert first_difference(record) is None


@pytest.mark.parametrize("game", GAMES)
def test_games_and_replays_ignore_the_hash_seed(game, tmp_path):
    def run(hash_seed, *words):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-m", "rulekeeper", *map(str, words)]
        subprocess.run(command, env=environment, check=True, capture_output=True)

    name, side = list(bundled(game))[-1], next(iter(load_game(game).sides))
    for seed in "12":
        flags = ["--games", 1, "--bot", f"{side}=random", "--record", tmp_path / seed]
        run(seed, "simulate", name, *flags)
    (first,), (second,) = ((tmp_path / seed).iterdir() for seed in "12")
    assert first.read_bytes() == second.read_bytes()
    run("3", "replay", first, "--verify")


def test_no_game_asks_whether_a_switch_is_on():
    sources = Path(rulekeeper.games.__file__).parent.rglob("*.py")
    asking = re.compile(r"rules\.(switches|bound|dormant)\b")
    assert [path for path in sources if asking.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("game", GAMES)
def test_loading_a_game_makes_all_its_stored_classes_known(game):
    """A class that only the scene imports would be missing when a record is verified."""
    sources = (Path(rulekeeper.games.__file__).parent / game).rglob("*.py")
    tags = [
        tag for path in sources for tag in re.findall(r'\btag="(.+?)"', path.read_text("utf-8"))
    ]
    assert len(tags) == len(set(tags))
    program = (
        "from rulekeeper.engine.data import class_tagged; from rulekeeper.games import load_game; "
        f"load_game({game!r}); [class_tagged(tag) for tag in {tags!r}]"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
