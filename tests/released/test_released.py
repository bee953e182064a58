"""What each release stored still opens, and what it offered is still offered.

Each folder named for a commit was written by that release, through `record.py`.
"""

import json
import lzma
import shutil
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pytest

from tests.outside import ROOT
from tests.released.offers import answer, handaudit, offered

HERE = Path(__file__).parent
HANDS = HERE / "hands"
DECISIONS = "SELECT finding_id, rule, status, note, decided_by FROM findings ORDER BY ALL"

# What was recorded and judged stays as it was. The other views are worked out from these.
EVIDENCE = [
    "hands", "seats", "actions", "findings", "set_aside", "texts", "runs", "files", "gate_results",
    "triage_history", "hand_history", "finding_history", "current_edition",
]  # fmt: skip
SUMS = [
    "SELECT site, player, hands, hero_hands, first_at, last_at FROM players",
    "SELECT hour, site, game, verdict, sum(hands) n, sum(rake) FROM tallies GROUP BY ALL HAVING n <> 0",
    "SELECT site, rule, reason, sum(hands) n FROM unchecked_tallies GROUP BY ALL HAVING n <> 0",
    "SELECT site, hand_id, player, net, rake_share, all_in_net FROM seat_facts",
]


@pytest.fixture(params=sorted(kept.parent.name for kept in HERE.glob("*/kept.json")))
def release(request, tmp_path):
    """`database` is for today's handaudit to open; `untouched` is never given to it."""
    folder = HERE / request.param
    untouched = tmp_path / "untouched.duckdb"
    untouched.write_bytes(lzma.decompress((folder / "database.xz").read_bytes()))
    database = Path(shutil.copy(untouched, tmp_path / "audit.duckdb"))
    kept = json.loads((folder / "kept.json").read_text())
    return SimpleNamespace(folder=folder, database=database, untouched=untouched, **kept)


def rows(database, sql):
    with duckdb.connect(str(database), read_only=True) as connection:
        return connection.sql(sql).fetchall()


def assert_verifies(release, digest):
    status, text = handaudit("verify", "--db", release.database, "--expect", digest)
    assert status == 0, text


def test_it_opens_whole_and_its_digests_verify(release):
    assert_verifies(release, release.digests[0])
    assert handaudit("stats", "--db", release.database)[0] == 0
    queries = list(SUMS)
    for view in EVIDENCE:
        columns = ", ".join(f'"{row[0]}"' for row in rows(release.untouched, f"DESCRIBE {view}"))
        queries.append(f"SELECT {columns} FROM {view}")
    for sql in queries:
        before = rows(release.untouched, f"{sql} ORDER BY ALL")
        assert before, sql
        assert rows(release.database, f"{sql} ORDER BY ALL") == before, sql


def test_its_hands_are_known_again_when_sent_in_other_files(release, tmp_path):
    for path in HANDS.glob("*/*"):
        (tmp_path / "again" / path.parent.name).mkdir(parents=True, exist_ok=True)
        (tmp_path / "again" / path.relative_to(HANDS)).write_bytes(path.read_bytes() + b"\n\n")
    run = answer("audit", tmp_path / "again", "--db", release.database)
    assert run["hands_seen"] > 40
    assert (run["imported"], run["errors"]) == (0, 0)
    assert rows(release.database, DECISIONS) == rows(release.untouched, DECISIONS)
    assert_verifies(release, release.digests[-1])


def test_its_findings_keep_their_ids_and_decisions_through_a_reaudit(release):
    unsettled = "SELECT count(*), count(house) FROM settlements WHERE contains(reason, 'reaudit')"
    [(faulty,)] = rows(release.untouched, "SELECT count(*) FROM hands WHERE errors > 0")
    assert handaudit("stats", "--db", release.database)[0] == 0
    assert rows(release.database, unsettled) == [(faulty, 0)]
    answer("reaudit", "--rulebook", HANDS / "room.toml", "--db", release.database)
    assert rows(release.database, unsettled) == [(0, 0)]
    decided = set(rows(release.untouched, DECISIONS))
    assert {status for _, _, status, _, _ in decided} == {"confirmed", "dismissed"}
    assert decided <= set(rows(release.database, DECISIONS))
    count = "SELECT count(*) FROM hands"
    assert rows(release.database, count) == rows(release.untouched, count)
    assert_verifies(release, release.digests[-1])


def test_nothing_that_it_offered_has_gone(release):
    today = offered(release.database, release.token, HANDS, ROOT / "docs" / "table-log.schema.json")
    promised = (release.folder / "offered.txt").read_text().splitlines()
    assert [line for line in promised if line not in today] == []


def test_one_of_its_runs_can_be_withdrawn(release):
    own = "SELECT hand_id FROM hands JOIN texts t USING (hand_key) WHERE t.run_id = 1 ORDER BY ALL"
    answer("withdraw", 3, "--reason", "a trial", "--who", "qa", "--db", release.database)
    kept = rows(release.untouched, own)
    assert rows(release.database, "SELECT hand_id FROM hands ORDER BY ALL") == kept
    assert answer("audit", HANDS / "tuesday", "--db", release.database)["imported"] == (
        rows(release.untouched, "SELECT count(*) FROM hands")[0][0] - len(kept)
    )
    assert_verifies(release, release.digests[-1])
