import shutil

import pytest

from tests.dashboards.conftest import browser, page  # noqa: F401
from tests.ledger.support import night, rake_capped
from tests.warehouse.support import run
from warehouse.database import Database


@pytest.fixture(scope="session")
def audited_night(tmp_path_factory):
    folder = tmp_path_factory.mktemp("night")
    database = Database(folder / "night.duckdb")
    run(database, night(folder), rulebooks=rake_capped(folder, 1))
    return database


@pytest.fixture
def database(audited_night, tmp_path):
    return Database(shutil.copy(audited_night.path, tmp_path))
