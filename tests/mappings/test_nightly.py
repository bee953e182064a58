"""`audit --mapping`, night after night."""

import json

import handaudit
from mappings import database
from mappings.mapping import load_mapping
from tests.mappings.conftest import PASSWORD
from tests.mappings.layouts import CODED_MAPPING, coded, simulated, write_csv, write_database
from tests.mappings.support import mapping_with, run
from warehouse.database import Database
from warehouse.load.mapped import stored_marks


def audit(path, db, *more, mapping=CODED_MAPPING):
    result = run(
        "audit", path, "--mapping", mapping, "--db", db, "--format", "json", "--jobs", 1, *more
    )
    return json.loads(result.stdout) | {"status": result.exit_code}


def counts(summary):
    return [summary[key] for key in ("hands_seen", "imported", "set_aside", "already_stored")]


def test_a_database_sends_only_new_hands_however_late_they_are(url, tmp_path, monkeypatch):
    db = tmp_path / "audit.duckdb"
    oldest, slow, *rest = simulated(3, 0.5)
    first, moves = coded([slow, *rest]), coded([slow])["moves"]
    first["moves"] = first["moves"][len(moves) :]
    write_database(first, url)
    assert counts(audit(url, db)) == [11, 10, 1, 0]

    write_database(coded([oldest]), url)
    write_database({"moves": moves}, url)
    sent, rows_by = set(), database.Database.rows_by
    monkeypatch.setattr(
        database.Database,
        "rows_by",
        lambda *given: (sent.add(row) or row for row in rows_by(*given)),
    )
    assert counts(audit(url, db)) == [2, 2, 0, 10]
    assert len(sent) == sum(map(len, coded([oldest, slow]).values()))

    quiet = audit(url, db)
    assert (counts(quiet), quiet["status"]) == ([0, 0, 0, 12], 0)
    assert counts(audit(url, db, "--refetch")) == [12, 0, 0, 0]

    checked = handaudit.check(url, mapping=CODED_MAPPING)
    found = {(one.hand_id, f.rule, f.row_id or "") for one in checked for f in one.findings}
    assert any(row for *_, row in found)
    assert set(handaudit.query("SELECT hand_id, rule, row_id FROM findings", db).rows()) == found
    runs = handaudit.view("runs", db)
    assert "FROM moves" in json.loads(runs["mapping"][0])["events"]
    for view in ("runs", "files", "hands", "findings", "set_aside", "texts"):
        assert PASSWORD not in str(handaudit.view(view, db).rows())


def test_a_folder_gives_only_new_or_changed_hands(tmp_path):
    db, lines = tmp_path / "audit.duckdb", simulated(2, 0.0)
    assert counts(
        audit(write_csv(coded(lines[1:]), tmp_path / "out"), db, mapping=without_rows(tmp_path))
    ) == [7, 7, 0, 0]
    tables = coded(lines)
    tables["players"][-1]["stack_cents"] += 100
    second = audit(write_csv(tables, tmp_path / "out"), db, mapping=without_rows(tmp_path))
    assert counts(second) == [2, 1, 1, 6]
    assert "conflicting-record" in [rule["rule"] for rule in second["rules"]]


def without_rows(folder):
    return mapping_with(folder, ("  id AS row_id,\n", ""))


def test_a_wrong_mapping_is_diagnosed_withdrawn_and_put_right(sqlite, tmp_path):
    db = tmp_path / "audit.duckdb"
    write_database(coded(simulated(15, 0.0)), sqlite)
    wrong = audit(sqlite, db, mapping=mapping_with(tmp_path, ('"raise-to"', '"moved"')))
    assert 'set amounts = "raise-to"' in wrong["likely_cause"]
    assert not list(
        stored_marks(Database(db), sqlite, load_mapping(CODED_MAPPING).recorded(), True)
    )
    assert run("withdraw", 1, "--reason", "raises were totals", "--db", db).exit_code == 0
    right = audit(sqlite, db)
    assert (counts(right), right["status"]) == ([60, 60, 0, 0], 0)


def test_serve_refuses_to_watch_tables(tmp_path):
    result = run(
        "serve", tmp_path, "--watch", "--mapping", CODED_MAPPING, "--db", tmp_path / "a.duckdb"
    )
    assert (result.exit_code, "not watched" in result.stderr) == (2, True)
