import pytest

from tests.warehouse.stats.room import build
from warehouse.load import rollups


@pytest.fixture(scope="session")
def room(tmp_path_factory):
    return build(tmp_path_factory.mktemp("stats") / "room.duckdb")


@pytest.fixture(scope="session")
def summed_room(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rollups, "REGULAR", 1)
        return build(tmp_path_factory.mktemp("stats") / "room.duckdb")


@pytest.fixture(params=["room", "summed_room"])
def connection(request):
    """The answers are the same from seats as from stored summaries."""
    with request.getfixturevalue(request.param).read() as connection:
        yield connection
