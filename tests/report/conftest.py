import pytest

from audit.rulebooks import load_rulebooks
from tests.report.support import UNDATED, dismiss_repeats, room
from tests.warehouse.support import rows, run, write
from warehouse.database import Database
from warehouse.triage import decide


@pytest.fixture(scope="session")
def fortnight(tmp_path_factory):
    """Never changed once made. Its inputs are in `drop`, beside it."""
    folder = tmp_path_factory.mktemp("fortnight")
    drop = write(folder / "drop" / "room.jsonl", *room()).parent
    (drop / "undated.phh").write_text(UNDATED)
    (drop / "notes.txt").write_text("nothing to do with poker")
    (folder / "soft.toml").write_text('[rules]\nshort-buy = "off"\nburn-missing = "warning"\n')
    database = Database(folder / "room.duckdb")
    run(database, drop, rulebooks=load_rulebooks([str(folder / "soft.toml")]))
    for hand_id, status in (("dismissed", "dismissed"), ("dollars", "confirmed")):
        [(found,)] = rows(database, "SELECT finding_id FROM findings WHERE hand_id = ?", hand_id)
        decide(database, [found], status, "seen on camera", "floor")
    dismiss_repeats(database)
    return database


@pytest.fixture
def database(tmp_path):
    return Database(tmp_path / "audit.duckdb")
