"""The soak of random games, and that it can find what it looks for."""

import random

import pytest

from rulekeeper.engine.data import replace
from rulekeeper.games import load_game
from tests.conformance import soak
from tests.conformance.laws import Inspector
from tests.conformance.test_games import loaded
from tests.conformance.twins import Twin

SEEDS = range(3_000_000, 3_100_000)


@pytest.mark.soak
@pytest.mark.parametrize("first", SEEDS[:: soak.SLICE])
def test_random_games_keep_the_laws(first):
    *failures, counts = soak.play_slice(range(first, first + soak.SLICE))
    print(counts)
    assert not failures


@pytest.mark.parametrize(
    ("name", "secret"), [("crawl-lesson", "secrets"), ("drowned-lantern", "chests")]
)
def test_a_twin_notices_a_view_that_holds_a_secret(name, secret, monkeypatch):
    scenario = loaded(name)
    game = type(load_game(scenario.game.id))
    known_to = game.known_to

    def play():
        twin = Twin(scenario.game, random.Random(0))
        Inspector(scenario, 0, sample=None, twin=twin).play()
        return twin.compared

    def leaky(self, state, side):
        view = known_to(self, state, side)
        return replace(view, world=replace(view.world, **{secret: getattr(state.world, secret)}))

    assert play()
    monkeypatch.setattr(game, "known_to", leaky)
    with pytest.raises(AssertionError, match="the view tells"):
        play()


def test_a_failure_is_logged_with_its_seed_and_the_slice_goes_on(monkeypatch):
    monkeypatch.setattr(soak, "play", lambda seed: soak.Counter(saga=1 // (seed - 8) ** 2))
    failure, counts = soak.play_slice(range(7, 10))
    assert failure.startswith("FAILED seed 8: ")
    assert counts.startswith("seeds 7-9: failed=1 saga=2 ")
