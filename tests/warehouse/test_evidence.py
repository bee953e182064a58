import hashlib
import json
import shutil
from datetime import datetime

import duckdb
import polars as pl
import pytest
from blake3 import blake3

from tests.warehouse.support import WRONG_BRING_IN, command, hand, numbered, row, rows, run, write
from warehouse import triage
from warehouse.database import Database
from warehouse.evidence.chain import link_digest
from warehouse.evidence.seal import first_release_seal, is_intact, seal
from warehouse.evidence.verify import verify
from warehouse.load import rollups


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Two nights and a decision, which between them put rows in every table."""
    folder = tmp_path_factory.mktemp("evidence")
    database = Database(folder / "original.duckdb")
    run(database, write(folder / "a.jsonl", hand("ok"), hand("bad", WRONG_BRING_IN), numbered(2)))
    triage.decide(database, [row(database, "FROM findings")["finding_id"]], "confirmed", "", "qa")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rollups, "REGULAR", 1)
        run(database, write(folder / "b.jsonl", numbered(1), hand("odd") | {"game": "whist"}))
    return database


@pytest.fixture
def altered(original, database):
    def alter(sql):
        shutil.copy(original.path, database.path)
        with duckdb.connect(database.path) as connection:
            connection.execute(sql)
        return database

    return alter


def test_an_untouched_database_verifies_against_any_of_its_runs(original):
    for (digest,) in rows(original, "SELECT digest FROM runs"):
        result = command(original, "verify", "--expect", digest.upper())
        assert (result.exit_code, "Intact" in result.stdout) == (0, True)
    assert command(original, "verify", "--expect", "0" * 64).exit_code == 1
    assert command(original, "verify", "--expect", "").exit_code == 1


EDITS = {
    "UPDATE stored_texts SET text = replace(text, 'Ac', 'Ad') WHERE hand_key = 1":
        "changed: the text, for hand testroom ok",
    "UPDATE stored_findings SET severity = 'warning'": "changed: the findings, for hand testroom bad",
    "DELETE FROM stored_findings": "removed: the findings, for hand testroom bad",
    "DELETE FROM stored_hands WHERE hand_id = 'bad'": "removed: the result, for hand testroom bad",
    "UPDATE derived_packed_actions SET amount = 0 WHERE hand_key = 1": "changed: the actions, for hand testroom ok",
    "UPDATE stored_nets SET net = 0 WHERE seat_index = 0": "changed: the nets, for hand testroom ok",
    "DELETE FROM derived_seats WHERE hand_key = 2 AND seat = 1": "removed: the seats: 5 rows where 6",
    "UPDATE derived_totals SET units = units + 1e-9": "changed: a player's totals",
    "UPDATE derived_sittings SET net = 0": "changed: a player's sitting",
    "UPDATE chain_marks SET mark = mark + 1 WHERE table_name = 'stored_nets'": "the checksums of stored_nets",
    "DELETE FROM derived_finding_seats": "removed: the list of who may see the findings",
    "UPDATE stored_runs SET version = '0' WHERE run_id = 2": "changed: the start of a run, for run 2",
    "UPDATE stored_files SET sha256 = '' WHERE run_id = 1": "a.jsonl",
    "UPDATE stored_triage SET status = 'dismissed'": "changed: a triage decision, for finding",
    "INSERT INTO stored_triage SELECT * REPLACE (99 AS batch_id) FROM stored_triage": "added: a triage",
    "INSERT INTO stored_withdrawals VALUES (2, 2, 2)": "added: the withdrawal of a result, for hand",
    "DELETE FROM stored_triage; DELETE FROM chain_seals WHERE batch_id = 4;"
    "DELETE FROM chain_batches WHERE batch_id = 4": "removed: the chain's links between batch 3",
    "DELETE FROM stored_findings; DELETE FROM chain_seals WHERE table_name = 'stored_findings'":
        "changed: the seals or digest of batch 2",
    "CREATE OR REPLACE VIEW findings AS FROM finding_history LIMIT 0": "definition of the view findings",
    "DROP TABLE stored_findings": "removed: the table stored_findings",
    "ALTER TABLE derived_seats DROP COLUMN net": "the columns of the table derived_seats",
    "CREATE MACRO replace(a, b, c) AS ''": "the SQL function replace",
    'CREATE MACRO "SUM"(x) AS 0': "added: the SQL function SUM",
    "CREATE TABLE copy AS FROM duckdb_views(); CREATE MACRO \"DUCKDB_VIEWS\"() AS TABLE FROM copy;"
    "CREATE OR REPLACE VIEW findings AS FROM finding_history LIMIT 0": "definition of the view findings",
    "CREATE MACRO max(x) AS error('used'); CREATE MACRO count(x) AS error('used')": "function max",
    "CREATE VIEW duckdb_tables AS SELECT 1": "added: the view duckdb_tables",
    "CREATE SCHEMA other; CREATE VIEW other.findings AS SELECT 1": "added: the view other.findings",
    "CREATE TYPE kind AS ENUM ('a')": "added: the type kind",
    "CREATE SEQUENCE counter": "added: the sequence counter",
    "CREATE INDEX quick ON stored_hands (site)": "added: the index quick",
    "ALTER TABLE stored_findings ADD COLUMN status VARCHAR": "added: the column stored_findings.status",
    "ALTER TABLE api_tokens ADD COLUMN spare INTEGER": "added: the column api_tokens.spare",
    "ALTER TABLE derived_seats ALTER player TYPE VARCHAR COLLATE nocase": "the table derived_seats",
    "ALTER TABLE stored_triage RENAME TO kept; CREATE VIEW stored_triage AS FROM kept":
        "removed: the table stored_triage",
    "INSERT INTO stored_rebuilds VALUES (99, now(), '')": "added: the record of a rebuild",
}  # fmt: skip


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_named(altered, edit):
    result = command(altered(edit), "verify")
    assert result.exit_code == 1
    assert EDITS[edit] in result.stdout


def test_a_chain_cut_short_is_caught_only_by_the_digest_kept_elsewhere(original, altered):
    tables = rows(original, "SELECT table_name FROM duckdb_tables() WHERE sql LIKE '%batch_id%'")
    cut = altered("".join(f"DELETE FROM {table} WHERE batch_id > 4;" for (table,) in tables))
    assert verify(cut).problems == []
    kept = row(original, "FROM runs WHERE run_id = 2")["digest"]
    result = command(cut, "verify", "--expect", kept, "--format", "json")
    assert (result.exit_code, json.loads(result.stdout)["intact"]) == (1, False)


def test_damage_to_the_files_bytes_is_no_traceback(original, database):
    data = bytearray(original.path.read_bytes())
    for offset in range(20_000, len(data), 50_000):
        data[offset] ^= 1
    database.path.write_bytes(data)
    result = command(database, "verify")
    assert (result.exit_code, "damaged" in result.stdout) == (1, True)


def test_a_digest_is_of_values_and_never_changes():
    """If this fails, no database written before the change will verify."""
    values = {
        "hand_key": [1, 2],
        "player": ["añe", None],
        "played": [True, False],
        "at": [datetime(1970, 1, 1, 0, 0, 1), None],
    }
    numbers = [1, 2, 4, -(2**63), 1, 0, 1_000_000, -(2**63)]
    encoded = b"".join(n.to_bytes(8, "little", signed=True) for n in numbers) + "añe".encode()
    by_column = [
        b"v\0\1" + bytes([1, 2]),
        b"n\x40\1\1" + bytes([4]) + "añe".encode(),
        b"v\0\1" + bytes([1, 0]),
        b"n\x40\1\4" + (1_000_000).to_bytes(4, "little"),
    ]
    for width in (pl.Int8, pl.Int64):
        table = pl.DataFrame(values, schema_overrides={"hand_key": width})
        assert first_release_seal("t", table)[0].digest == hashlib.sha256(encoded).hexdigest()
        sealed, marks = seal("t", table)
        assert sealed.digest.split(":")[:2] == ["blake3", blake3(b"".join(by_column)).hexdigest()]
        assert is_intact(sealed, table, marks)
    entry = ["t", "hand_key,player,played,at", 2, sealed.digest]
    linked = json.dumps(["before", 7, [entry]]).encode()
    assert link_digest("before", 7, [sealed]) == hashlib.sha256(linked).hexdigest()


@pytest.mark.parametrize("table", ["stored_t", "derived_t"])
def test_text_cannot_slide_from_one_column_into_the_next(table):
    one, other = (pl.DataFrame({"a": [a], "b": [b]}) for a, b in (("xy", "z"), ("x", "yz")))
    assert seal(table, one)[0] != seal(table, other)[0]


def test_a_derived_seal_tells_values_apart_but_not_their_storage():
    def digest(values, kind=None):
        return seal("derived_t", pl.DataFrame([pl.Series("a", values, kind)]))[0].digest

    assert digest([1, None, -128], pl.Int8) == digest([1, None, -128], pl.Int64)
    unlike = [[0, 1], [None, 1], [1, None], [256, 1], [-128, 1], [128, 1], ["", "a"], [None, "a"]]
    unlike += [
        [1, 1],
        [1, 1, 1, 2, 1],
        [1, 1, 1, 3, 1],
        ["a", "a"],
        ["a", "b"],
        [0.0, -0.0],
        [0.0, 0.0],
    ]
    assert len({digest(values) for values in unlike}) == len(unlike)
