"""A withdrawn run leaves what a database that never had it would hold."""

import json
import random
from decimal import Decimal

import duckdb
import pytest

from audit.rulebooks import load_rulebooks
from tests.warehouse.support import (
    ANA_WINS,
    WRONG_BRING_IN,
    command,
    contents,
    counts,
    hand,
    numbered,
    row,
    rows,
    run,
    write,
)
from warehouse import triage
from warehouse.database import Database
from warehouse.errors import NotWithdrawable
from warehouse.evidence.verify import verify
from warehouse.pipeline import Options
from warehouse.reaudit import reaudit
from warehouse.withdraw import withdraw

THIRD_HAND = """
extends = "house"
[[queries]]
id = "third-hand"
within = "1 day"
sql = '''SELECT site, hand_id, 'the third' AS message FROM hands
    QUALIFY row_number() OVER (ORDER BY started_at, hand_id) % 3 = 0'''
"""


def standing(database):
    return [
        *contents(database),
        rows(database, "SELECT hand_id, file, line FROM hands ORDER BY ALL"),
        rows(database, "SELECT DISTINCT table_name, hour FROM tallies ORDER BY ALL"),
        rows(database, "SELECT DISTINCT hand_id, verdict, reason FROM set_aside ORDER BY ALL"),
    ]


def some_record(chance, number):
    """Of hand `number`: true, false, short of cards, under another id, or of no known game."""
    at = {"started_at": f"2026-03-01T{number:02}:00:00Z"}
    true = numbered(number, **at)
    unseen = json.loads(json.dumps(true).replace('"9s", "9d"', '"??", "??"'))
    others = [
        numbered(number, skim=5, **at),
        numbered(number, skim=9, **at),
        numbered(number, hand_id=f"x{number}", **at),
        hand(f"w{number}", WRONG_BRING_IN, table=f"t{number}", **at),
        true | {"game": "whist"},
    ]
    return chance.choice([true, true, true, unseen, *others])


@pytest.mark.parametrize("seed", [1])  # each takes several seconds; add more by hand
def test_any_runs_withdrawn_are_as_if_they_had_never_been(database, tmp_path, seed):
    chance = random.Random(seed)
    (tmp_path / "room.toml").write_text(THIRD_HAND)
    books = load_rulebooks([str(tmp_path / "room.toml")])
    bad = chance.sample(range(1, 5), 1 + seed % 2)
    never = Database(tmp_path / "never.duckdb")
    for number in range(1, 5):
        logs = [some_record(chance, one) for one in chance.sample(range(1, 19), 12)]
        file = write(tmp_path / f"{number}.jsonl", *logs)
        digest = run(database, file, rulebooks=books).digest
        if number not in bad:
            run(never, file, rulebooks=books)
    for number in bad:
        withdraw(database, number, "wrong", "qa")
    expected = standing(never)
    assert standing(database)[:-1] == expected[:-1]
    if again := rows(database, "SELECT file FROM files_to_resend"):
        run(database, *(file for (file,) in again), rulebooks=books)
    assert standing(database) == expected
    database.rebuild(jobs=1)
    assert standing(database) == expected
    reaudit(database, Options(books, jobs=1))
    assert standing(database) == expected
    assert verify(database, digest).problems == []


def test_corrected_data_under_the_same_name_inherits_no_decision(database, tmp_path):
    file = write(tmp_path / "a.jsonl", hand(1, WRONG_BRING_IN), hand(2, WRONG_BRING_IN))
    run(database, file)
    ids = [one for (one,) in rows(database, "SELECT finding_id FROM findings ORDER BY hand_id")]
    triage.decide(database, ids, "dismissed", "the converter's fault", "qa")
    run(database, file)

    done = command(database, "withdraw", 1, "--reason", "bad converter", "--who", "qa")
    assert done.exit_code == 0
    assert "2 hands and 0 set-aside items went" in done.stdout
    assert f"{file} (run 2; the same file as this run read" in done.stdout
    assert rows(database, "SELECT count(*), bool_and(withdrawn) FROM texts") == [(2, True)]
    assert rows(database, "SELECT count(*) FROM finding_history") == [(2,)]
    assert row(database, "SELECT status, withdrawal_reason r FROM runs WHERE run_id = 1") == {
        "status": "withdrawn",
        "r": "bad converter",
    }
    page = tmp_path / "report.html"
    command(database, "report", "--since-run", 2, "--out", page)
    assert "1 import withdrawn" in page.read_text()
    assert "bad converter" in page.read_text()

    summary = run(database, write(file, hand(1, WRONG_BRING_IN), hand(2)))
    assert (counts(summary), summary.errors) == ((2, 0, 0), 1)
    assert rows(database, "SELECT finding_id, status FROM findings") == [(ids[0], "open")]
    assert rows(database, "FROM files_to_resend") == []


def test_a_hand_saved_another_way_is_asked_for_and_then_imported(database, tmp_path):
    kept = write(tmp_path / "kept.jsonl", hand(9))
    run(database, kept)
    run(database, write(tmp_path / "bad.jsonl", hand(1)))
    other = write(tmp_path / "other.jsonl", dict(reversed(hand(1, ANA_WINS).items())))
    assert counts(run(database, kept, other)) == (0, 2, 0)
    result = withdraw(database, 2, "wrong", "qa")
    assert [(one["file"], one["same_file"]) for one in result.send_again] == [(str(other), False)]
    again = run(database, kept, other)
    assert (counts(again), again.unchanged_files) == ((1, 1, 0), 1)
    assert rows(database, "SELECT sum(net) FROM seats WHERE player = 'ana'") == [(Decimal(2),)]


def test_what_cannot_be_withdrawn_is_refused_and_changes_nothing(database, tmp_path):
    file = write(tmp_path / "a.jsonl", hand(1))

    def meanwhile(progress):
        with pytest.raises(NotWithdrawable, match="run 1 is still going"):
            withdraw(database, 1, "too soon", "qa")

    run(database, file, progress=meanwhile)
    reaudit(database, Options(jobs=1))
    digest = withdraw(database, 1, "first", "qa").digest
    for number, reason, said in [
        (1, "again", "withdrawn already, by qa"),
        (2, "why", "is a reaudit"),
        (3, "why", "no run 3"),
        (1, " ", "must give its reason"),
    ]:
        refused = command(database, "withdraw", number, "--reason", reason, "--who", "qa")
        assert (refused.exit_code, said in refused.stderr) == (2, True)
    assert verify(database).digest == digest

    for edit, change in [
        ("UPDATE {} SET reason = 'other'", "changed"),
        ("DELETE FROM {}", "removed"),
    ]:
        with duckdb.connect(str(database.path)) as connection:
            connection.execute(edit.format("stored_withdrawn_runs"))
        [problem] = verify(database).problems
        assert (problem.change, "the withdrawal of a run" in problem.message) == (change, True)
