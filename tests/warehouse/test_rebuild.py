"""Derived tables are made again from the evidence, and a reaudit stores only what changed."""

import lzma
import shutil

import duckdb
import pytest

from ingest import read
from ingest.hand_text import UNREADABLE, SetAside
from tests.ingest.stars_hands import HOLDEM
from tests.outside import ROOT
from tests.warehouse.support import (
    WRONG_BRING_IN,
    command,
    contents,
    counts,
    hand,
    numbered,
    rows,
    run,
    write,
)
from warehouse.database import Database
from warehouse.evidence.verify import verify
from warehouse.pipeline import Options, audit_bytes
from warehouse.reaudit import reaudit

SIZES = """SELECT table_name, estimated_size FROM duckdb_tables()
    WHERE regexp_matches(table_name, 'derived_|stored_(hands|nets|findings|set_aside|texts)')"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rebuild")
    logs = [hand("bad", WRONG_BRING_IN), numbered(1), numbered(2), hand("odd") | {"game": "whist"}]
    write(folder / "in" / "a.jsonl", *logs)
    (folder / "in" / "b.txt").write_text(HOLDEM)
    database = Database(folder / "original.duckdb")
    run(database, folder / "in")
    return database


@pytest.fixture
def stored(original, database):
    shutil.copy(original.path, database.path)
    return database


def edit(database, sql):
    with duckdb.connect(database.path) as connection:
        connection.execute(sql)


def read_as(monkeypatch, change):
    """Stand in for a later version's PokerStars reader."""
    parse = read._parsers["pokerstars"]
    monkeypatch.setitem(read._parsers, "pokerstars", lambda text: change(parse(text)))


def test_a_rebuild_mends_derived_rows_but_not_evidence(original, stored):
    [(digest,)] = rows(stored, "SELECT digest FROM runs")
    edit(stored, "UPDATE derived_seats SET net = 0; DROP TABLE derived_packed_actions")
    assert command(stored, "verify").exit_code == 1
    assert "for 4 hands.\nDigest" in command(stored, "rebuild").stdout
    assert contents(stored) == contents(original)
    assert verify(stored, digest).problems == []

    edit(stored, "UPDATE stored_nets SET net = 0 WHERE hand_key = 1")
    command(stored, "rebuild")
    assert "changed: the nets" in command(stored, "verify").stdout


def test_tables_of_another_version_are_rebuilt_on_opening_and_never_vouched_for(original, stored):
    edit(stored, "UPDATE handaudit_derived SET version = 'old'; DELETE FROM derived_players")
    refused = command(stored, "verify")
    assert (refused.exit_code, "handaudit rebuild" in refused.stderr) == (2, True)
    assert contents(stored) == contents(original)
    assert verify(stored).problems == []


def test_verify_checks_the_first_releases_file_without_mending_it(database):
    packed = ROOT / "tests" / "released" / "28cc732" / "database.xz"
    database.path.write_bytes(lzma.decompress(packed.read_bytes()))
    edit(database, "CREATE OR REPLACE VIEW findings AS SELECT 1; DELETE FROM stored_tallies")
    doctored = database.path.read_bytes()
    assert {one.table for one in verify(database).problems} == {"findings", "stored_tallies"}
    assert database.path.read_bytes() == doctored


def test_an_import_does_not_seal_an_edit_over_again(stored, tmp_path):
    edit(stored, "UPDATE derived_seats SET net = 0 WHERE hand_key = 1")
    (tmp_path / "c.txt").write_text(HOLDEM.replace("to ana [Ah Kh]", "to bo [8c 4d]"))
    result = command(stored, "audit", tmp_path / "c.txt")
    assert (result.exit_code, "has been altered" in result.stderr) == (2, True)
    assert command(stored, "verify").exit_code == 1


def test_a_reaudit_stores_only_what_changed(stored, tmp_path):
    before = dict(rows(stored, SIZES))
    summary = reaudit(stored, Options(jobs=1)).summary
    assert dict(rows(stored, SIZES)) == before
    assert counts(summary) == (4, 0, 1)
    assert rows(stored, "SELECT DISTINCT run_id FROM hands") == [(summary.run_id,)]
    assert [path.name for path in stored.locks.folder.iterdir()] == ["gate"]


def test_a_hand_that_can_no_longer_be_read_stands_until_a_reaudit(stored, monkeypatch):
    nets = "SELECT hand_id, player, net FROM seats ORDER BY ALL"
    before = rows(stored, nets)
    read_as(monkeypatch, lambda _: SetAside(UNREADABLE, "no longer", 1))
    assert stored.rebuild(jobs=1).read_otherwise == 1
    assert rows(stored, nets) == before

    assert reaudit(stored, Options(jobs=1)).summary.unreported_set_aside == 1
    assert rows(stored, nets) == [one for one in before if one[0] != "9001"]
    assert rows(stored, "FROM players WHERE site = 'pokerstars'") == []
    assert verify(stored).problems == []


def test_a_hand_is_known_and_its_findings_last_under_a_new_reader(stored, monkeypatch):
    faulty = HOLDEM.replace("#9001", "#9002").replace("ana: bets $4", "ana: bets $0.40")
    audit_bytes(stored, [("a.txt", faulty.encode())])
    ids = "SELECT finding_id, run_id FROM findings WHERE hand_id = '9002' ORDER BY ALL"
    before = rows(stored, ids)

    def renamed(hand):
        hand.site, hand.stated_pot = "stars", -1
        return hand

    read_as(monkeypatch, renamed)
    stored.rebuild(jobs=1)
    again = audit_bytes(stored, [("b.txt", faulty.replace("Larch' ", "Larch'  ").encode())])
    assert (counts(again), again.errors) == ((0, 1, 0), 0)
    reaudit(stored, Options(jobs=1))
    assert rows(stored, "SELECT DISTINCT site FROM findings WHERE hand_id = '9002'") == [("stars",)]
    assert set(rows(stored, ids)) <= set(before)
    assert verify(stored).problems == []
