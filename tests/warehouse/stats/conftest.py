import pytest

from tests.warehouse.stats.room import build


@pytest.fixture(scope="session")
def room(tmp_path_factory):
    return build(tmp_path_factory.mktemp("stats") / "room.duckdb")


@pytest.fixture
def connection(room):
    with room.read() as connection:
        yield connection
