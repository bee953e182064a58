import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import duckdb
import pytest

from tests.outside import ROOT
from tests.warehouse.support import command, hand, rows, run, write
from warehouse import schema
from warehouse.database import Database
from warehouse.errors import DatabaseBusy, ForeignDatabase
from warehouse.evidence.verify import verify

NEXT = schema.Step("900_next", "ALTER TABLE stored_hands ADD COLUMN dealer VARCHAR DEFAULT ''")


def test_a_migration_keeps_the_hands_and_their_digests(database, tmp_path):
    digest = run(database, write(tmp_path / "a.jsonl", hand(1))).digest
    newer = Database(database.path, [*schema.STEPS, NEXT])
    assert rows(newer, "SELECT hand_id, dealer FROM stored_hands") == [("1", "")]
    assert rows(newer, "SELECT name FROM handaudit_schema ORDER BY version")[-1] == ("900_next",)
    assert verify(newer, digest).problems == []

    with duckdb.connect(database.path) as connection:
        connection.execute("UPDATE stored_hands SET dealer = 'another'")
    [problem] = verify(newer, digest).problems
    assert problem.message == "the column stored_hands.dealer"


def test_a_failed_migration_changes_nothing(database):
    database.create()
    broken = schema.Step("901_broken", "SELECT * FROM nowhere")
    with pytest.raises(duckdb.CatalogException):
        Database(database.path, [*schema.STEPS, NEXT, broken]).create()
    assert rows(database, "SELECT count(*) FROM handaudit_schema") == [(len(schema.STEPS),)]
    assert rows(database, "FROM duckdb_columns() WHERE column_name = 'dealer'") == []


def make_newer(path):
    Database(path, [*schema.STEPS, NEXT]).create()


def make_other_duckdb(path):
    with duckdb.connect(path) as connection:
        connection.execute("CREATE TABLE hands (cards VARCHAR)")


def make_versionless(path):
    Database(path).create()
    with duckdb.connect(path) as connection:
        connection.execute("DELETE FROM handaudit_schema")


def make_sqlite(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE hands (cards)")


@pytest.mark.parametrize(
    ("name", "make", "complaint"),
    [
        ("newer.duckdb", make_newer, "newer handaudit"),
        ("other.duckdb", make_other_duckdb, "not a handaudit database"),
        ("versionless.duckdb", make_versionless, "not a handaudit database"),
        ("tracker.db", make_sqlite, "not a handaudit database"),
        ("hands.csv", lambda path: path.write_text("a,b\n1,2\n"), "not a handaudit database"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_untouched(tmp_path, name, make, complaint):
    hands = write(tmp_path / "a.jsonl", hand(1))
    make(tmp_path / name)
    before = (tmp_path / name).read_bytes(), sorted(tmp_path.iterdir())
    result = command(Database(tmp_path / name), "audit", hands)
    assert (result.exit_code, complaint in result.stderr) == (2, True)
    assert ((tmp_path / name).read_bytes(), sorted(tmp_path.iterdir())) == before


def test_an_open_handle_notices_an_upgrade(database):
    database.create()
    make_newer(database.path)
    with pytest.raises(ForeignDatabase), database.write():
        pass


@pytest.mark.parametrize("words", [["verify"], ["reaudit"], ["triage"], ["export", "--out", "x"]])
def test_a_missing_database_is_named_and_not_made(database, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    result = command(database, *words)
    assert (result.exit_code, "there is no database" in result.stderr) == (2, True)
    assert list(tmp_path.iterdir()) == []


def test_an_empty_file_with_an_awkward_name_becomes_a_database(tmp_path):
    path = tmp_path / "o'neil's hands é.csv"
    path.touch()
    database = Database(path)
    database.create()
    with database.write() as connection:
        connection.execute(
            "INSERT INTO api_tokens VALUES ('t', 'auditor', '', '', '', now(), NULL)"
        )
    assert rows(database, "SELECT name FROM api_tokens") == [("t",)]


def test_another_programs_lock_gives_a_message_after_a_wait(database, monkeypatch):
    database.create()
    monkeypatch.setenv("HANDAUDIT_LOCK_WAIT", "0.2")
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, database.path], **pipes) as other:
        other.stdout.readline()
        with pytest.raises(DatabaseBusy, match="locked by another program"):
            rows(Database(database.path), "SELECT 1")
        other.communicate(b"\n")
    assert rows(database, "SELECT 1") == [(1,)]


def test_threads_read_beside_a_writer_and_see_whole_transactions(database):
    database.create()
    seen, done = [], threading.Event()

    def read():
        while not done.wait(0.02):
            seen.append(rows(database, "SELECT count(*) FROM api_tokens")[0][0])

    readers = [threading.Thread(target=read) for _ in range(2)]
    for reader in readers:
        reader.start()
    try:
        for _ in range(5):
            with database.write() as connection:
                for _ in range(2):
                    connection.execute(
                        "INSERT INTO api_tokens VALUES ('', '', '', '', '', now(), NULL)"
                    )
            done.wait(0.05)
    finally:
        done.set()
        for reader in readers:
            reader.join()
    assert seen
    assert set(seen) <= {0, 2, 4, 6, 8, 10}


def test_small_writes_are_merged_and_leave_large_ones_alone(database):
    def write(sql, bulk=False):
        with database.write(bulk) as connection:
            connection.execute(sql)

    def groups():
        sql = """SELECT sum(count) FROM pragma_storage_info('numbers')
            WHERE segment_type = 'BIGINT' GROUP BY row_group_id ORDER BY row_group_id"""
        return [count for (count,) in rows(database, sql)]

    database.create()
    write("CREATE TABLE numbers (n BIGINT)")
    for _ in range(3):
        write("INSERT INTO numbers FROM range(30000)", bulk=True)
    for _ in range(3):
        write("INSERT INTO numbers VALUES (-1)")
    assert groups() == [30_000, 30_000, 30_000, 3]
    write("DELETE FROM numbers WHERE n >= 10000")
    assert rows(database, "SELECT count(*), max(n) FROM numbers") == [(30_003, 9_999)]


def test_every_view_is_documented(database):
    database.create()
    page = "".join(
        (ROOT / "docs" / f"{name}.md").read_text() for name in ("database", "ledger", "report")
    )
    words = set(re.findall(r"`(\w+)`", page))
    columns = rows(
        database,
        "SELECT view_name, column_name FROM duckdb_views() v"
        " JOIN duckdb_columns() c ON c.table_oid = v.view_oid"
        " WHERE NOT v.internal AND NOT regexp_matches(view_name, '^(standing|derived)_')",
    )
    assert {name for pair in columns for name in pair} - words == set()
