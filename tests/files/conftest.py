import pytest

from tests.files.desk import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "desk")
