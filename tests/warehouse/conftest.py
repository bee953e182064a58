import pytest

from warehouse.database import Database


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "audit.duckdb")
