import shutil
from types import SimpleNamespace

import pytest

from tests.api.support import app_for, bearer, sample_files, serving
from warehouse.database import Database
from warehouse.pipeline import Options, audit_bytes
from warehouse.tokens import add_token, revoke_token


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """Never changed once made; tests that write take a `database` of their own."""
    made = Database(tmp_path_factory.mktemp("sample") / "sample.duckdb")
    audit_bytes(made, sample_files(), Options(jobs=1))
    return made


@pytest.fixture
def database(sample, tmp_path):
    return Database(shutil.copy(sample.path, tmp_path))


@pytest.fixture(scope="session")
def client(sample):
    with serving(app_for(sample)) as client:
        yield client


@pytest.fixture(scope="session")
def guarded(sample, tmp_path_factory):
    """A server with tokens, and the header for each."""
    database = Database(shutil.copy(sample.path, tmp_path_factory.mktemp("guarded")))
    headers = {
        "auditor": bearer(add_token(database, "floor", "auditor")),
        "ana": bearer(add_token(database, "ana", "player", "testroom", "ana")),
        "stars_ana": bearer(add_token(database, "stars", "player", "pokerstars", "ana")),
        "revoked": bearer(add_token(database, "left", "auditor")),
    }
    revoke_token(database, "left")
    app = app_for(database)
    with serving(app) as client:
        yield SimpleNamespace(app=app, client=client, database=database, **headers)
