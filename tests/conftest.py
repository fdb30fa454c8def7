import pytest

from rulekeeper.engine import maker
from tests.server import Server


@pytest.fixture(scope="session", autouse=True)
def _own_cache_folder(tmp_path_factory):
    """Unfinished studies must not land in, or be resumed from, the user's real cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data"))
    yield running
    running.kill()


@pytest.fixture
def own_server(tmp_path):
    """Starts servers that a test may kill, restart or give flags."""
    started = []

    def start(*flags, folder="data", first=""):
        started.append(Server(tmp_path / folder, *flags, first=first))
        return started[-1]

    yield start
    for running in started:
        running.kill()


@pytest.fixture(autouse=True)
def _no_plugins_of_other_tests(monkeypatch):
    """Tests make house rules and bots in this process, and a study would name their files."""
    monkeypatch.setattr(maker, "_plugins", {})
