"""Damaged files are read, or refused with a clear error: nothing else may come of them."""

import tomllib

import pytest

from rulekeeper.documents.scenarios import bundled, gather, scenario_in
from rulekeeper.files.documents import parse_source
from rulekeeper.files.folders import in_hand
from rulekeeper.games import GAMES
from rulekeeper.maps import convert_map, is_map
from tests.files.desk import DUEL
from tests.files.test_figure_lists import EUROPEAN
from tests.files.test_packs import GNOMES
from tests.fuzz.damage import damaged
from tests.fuzz.running import fuzz, rounds
from tests.maps import samples


def read_map(content, chance):
    is_map("map", content)
    convert_map("map", content, chance.choice(["crawl", "crawl", "skirmish"]))


def read_scenario(content, _, files=None):
    scenario_in(gather(parse_source("a.toml", content), in_hand(files or {})))


def named_by(key):
    def read(content, chance):
        scenario = DUEL.format(heading=key, profile="lantern-marshal")
        read_scenario(scenario.encode(), chance, {"file": content})

    return read


READERS = {
    **{t: (getattr(samples, t), read_map) for t in ("watabou", "donjon", "uvtt", "tiled", "tmx")},
    **{g: (lambda g=g: next(iter(bundled(g).values())).data, read_scenario) for g in GAMES},
    "pack": (lambda: tomllib.loads(GNOMES), named_by('packs = ["file"]')),
    "csv": (lambda: EUROPEAN, named_by('packs = ["file"]')),
    "picture": (samples.image, named_by('picture = { image = "file", rect = [0, 0, 9, 9] }')),
}


@rounds(20, 2000)
@pytest.mark.parametrize("kind", READERS)
def test_every_failure_is_a_clear_error(kind, rounds):
    make, read = READERS[kind]
    sample = make()
    said = fuzz(lambda chance: damaged(sample, chance), read, rounds).mistakes
    assert said
    assert all(mistake.file and mistake.text for mistake in said)
