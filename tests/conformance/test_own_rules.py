"""Games with generated own rules keep every law."""

import random

import pytest

from rulekeeper.documents.records import parse_record, record_of
from rulekeeper.documents.scenarios import bundled
from rulekeeper.engine.verify import first_difference
from rulekeeper.games import GAMES
from tests.conformance.laws import Inspector
from tests.own_rules.generated import with_generated_rules


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", GAMES)
def test_generated_rules_keep_the_laws(game, seed):
    scenario = with_generated_rules(f"{game}-lesson", seed)
    match = Inspector(scenario, seed, "tactician" if seed % 2 else "random").play()
    record = parse_record("game", record_of(match))
    assert record.entries == match.entries
    assert first_difference(record) is None


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(100, 400, 5))
@pytest.mark.parametrize("game", GAMES)
def test_tacticians_keep_the_laws_under_many_generated_rules(game, seed):
    name = random.Random(seed).choice(list(bundled(game)))
    Inspector(with_generated_rules(name, seed), seed, "tactician").play()
