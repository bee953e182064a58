import json

import pytest

from audit.rulebooks import load_rulebooks
from ingest.chunks import chunks
from ingest.sources import InMemory
from tests.warehouse.support import (
    DEAL,
    WRONG_BRING_IN,
    command,
    counts,
    hand,
    lines,
    rows,
    run,
    write,
)
from warehouse.errors import SuiteError
from warehouse.gate import gate
from warehouse.gate.suites import read_suite
from warehouse.load.batch import Batch
from warehouse.load.store import Store
from warehouse.load.work import FromFile, audit_task

BIG_POT = DEAL + "ana bring_in 10; bo raise 20; ana fold; bo award 32"


def suite_file(folder, *expectations, **keys):
    path = folder / "ours.json"
    entries = [{"type": kind, "kwargs": kwargs} for kind, kwargs in expectations]
    path.write_text(json.dumps({"expectations": entries, **keys}))
    return path


def six_hands():
    source = InMemory("a.jsonl", lines(*map(hand, range(6))).encode())
    return audit_task(load_rulebooks(), [FromFile(1, chunk) for chunk in chunks(source)])


def test_the_gate_keeps_no_earlier_batch_in_memory():
    batch = Batch.of(six_hands())
    held = []
    for _ in range(3):
        gate.inspect(batch.items, batch.seats, [])
        memory = gate._validator()._connection.sql(
            "SELECT sum(memory_usage_bytes) FROM duckdb_memory()"
        )
        held += memory.fetchall()[0]
    assert held[2] <= held[1]


def test_a_sound_batch_needs_no_full_validation_and_vouches_for_no_other(monkeypatch):
    batch = Batch.of(six_hands())
    with monkeypatch.context() as patch:
        patch.setattr("warehouse.gate.validator.Validator._validate", None)
        assert gate.inspect(batch.items, batch.seats, []).results["success"].all()
    assert len(gate.inspect(batch.items.with_columns(pot=-1), batch.seats, []).blocked) == 6


def test_the_gate_stops_a_corrupted_batch(database):
    audited = six_hands()
    [items], [seats], [words] = audited.items, audited.seats, audited.words
    seats.numbers["net"][0] += 1
    items.texts["game"][1] = len(words)
    words.append("whist")
    items.numbers["pot"][2] = -1
    items.numbers["started_at"][3] = -5
    items.texts["site"][4] = words.index("")
    database.create()
    Store(database, 1, load_rulebooks(), []).commit(audited)

    for view in ("hands", "seats", "actions"):
        assert rows(database, f"SELECT DISTINCT hand_id FROM {view}") == [("5",)]
    aside = rows(
        database,
        "SELECT verdict, reason, text FROM set_aside JOIN texts USING (hand_key) ORDER BY hand_key",
    )
    causes = ["nets balance", "game is a known", "pot is not negative", "1970", "site is named"]
    for (verdict, reason, text), cause in zip(aside, causes, strict=True):
        assert (verdict, cause in reason, "table-log" in text) == ("blocked", True, True)
    assert rows(database, "SELECT sum(blocked), min(checked) FROM gate_results") == [(5, 6)]


def test_an_unlikely_time_only_warns_and_a_rule_switched_off_blocks_nothing(database, tmp_path):
    book = tmp_path / "lax.toml"
    book.write_text('extends = "house"\n[rules]\npot-mismatch = "off"\n')
    overpaid = hand(2, DEAL + "ana bring_in 3; bo fold; ana award 6")
    hands = write(tmp_path / "a.jsonl", hand(1, started_at="1985-01-01T00:00:00Z"), overpaid)
    summary = run(database, hands, rulebooks=load_rulebooks([str(book)]))
    assert counts(summary) == (2, 0, 0)
    assert [(one["blocking"], one["failed"]) for one in summary.failed_expectations] == [(False, 1)]


@pytest.mark.parametrize(("flag", "status", "stored"), [("warn", 0, 2), ("block", 3, 1)])
def test_a_users_suite_warns_or_blocks(database, tmp_path, flag, status, stored):
    small = ("expect_column_values_to_be_between", {"column": "pot", "max_value": 10})
    hands = write(tmp_path / "a.jsonl", hand(1), hand(2, BIG_POT))
    result = command(database, "audit", hands, f"--{flag}-suite", suite_file(tmp_path, small))
    assert (result.exit_code, "quality gate, ours suite: 1 row failed" in result.stdout) == (
        status,
        True,
    )
    assert rows(database, "SELECT count(*) FROM hands") == [(stored,)]
    assert "max_value" in rows(database, "SELECT suites FROM runs")[0][0]


@pytest.mark.parametrize(
    ("expectation", "table", "kept"),
    [
        (("expect_column_values_to_be_in_set", {"column": "hand_id", "value_set": ["7"]}), "hands", 2),
        (("expect_column_value_lengths_to_be_between", {"column": "hand_id", "max_value": 1}), "hands", 11),
        (("unexpected_rows_expectation", {"unexpected_rows_query": "SELECT * FROM {batch} WHERE hand_id <> '7'"}), "hands", 2),
        (("expect_column_mean_to_be_between", {"column": "pot", "min_value": 99}), "hands", 1),
        (("expect_column_values_to_be_between", {"column": "net", "max_value": 5}), "seats", 250),
    ],
)  # fmt: skip
def test_every_failing_hand_is_blocked_but_never_a_violation(
    database, tmp_path, expectation, table, kept
):
    logs = [*map(hand, range(249)), hand("big", BIG_POT), hand("wrong", WRONG_BRING_IN)]
    suite = read_suite(suite_file(tmp_path, expectation, meta={"table": table}), True)
    summary = run(database, write(tmp_path / "a.jsonl", *logs), suites=[suite])
    assert (counts(summary), summary.errors) == ((kept, 0, 251 - kept), 1)


@pytest.mark.parametrize(
    "expectation",
    [
        ("expect_column_values_to_not_be_null", {"column": "dealer"}),
        ("expect_miracles", {"column": "pot"}),
    ],
)
def test_a_suite_that_cannot_run_stops_the_run_and_blames_no_hand(database, tmp_path, expectation):
    hands = write(tmp_path / "a.jsonl", hand(1))
    result = command(database, "audit", hands, "--block-suite", suite_file(tmp_path, expectation))
    assert (result.exit_code, "suite ours cannot be run" in result.stderr) == (2, True)
    assert rows(database, "SELECT status, hands_seen FROM runs") == [("interrupted", 0)]


@pytest.mark.parametrize(
    "text", ["[", "[]", '{"expectations": [{"type": 1}]}', "[" * 5000], ids=len
)
def test_a_malformed_suite_is_refused(tmp_path, text):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(SuiteError, match=r"bad\.json"):
        read_suite(tmp_path / "bad.json", True)
