import json
from datetime import datetime
from decimal import Decimal

import duckdb
import pytest
from typer.testing import CliRunner

from audit.auditor import Auditor
from audit.rulebooks import load_rulebooks
from handaudit.cli import build
from ingest.cards import cards_text
from ingest.events import KIND_NAMES, STREET
from ingest.money import to_decimal
from ingest.read import hand_texts_in
from tests.hands import table_log
from tests.ingest.stars_hands import HOLDEM
from tests.outside import CORPUS, EXAMPLES, needs_corpus, needs_examples
from tests.replayer.test_money import RUN_TWICE
from tests.warehouse.support import DEAL, command, hand, lines, row, rows, run, write
from warehouse import export
from warehouse.database import Database
from warehouse.evidence.verify import verify
from warehouse.filters import Filters
from warehouse.load.packing import STREETS
from warehouse.pipeline import audit_bytes

AWKWARD = "a\tb%0A'; --<é>"
WRONG_WINNER = DEAL + "ana bring_in 3; bo fold; bo award 5"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("views")
    (folder / "in").mkdir()
    (folder / "in" / "stars.txt").write_text(HOLDEM)
    half_cents = {"limit": "none", "small_blind": "0.005", "big_blind": "0.01", "chip": "0.005"}
    walk = "ana small_blind 0.005; bo big_blind 0.01; preflop; ana gets ?? ??; bo gets ?? ??;"
    fine = table_log(
        walk + "ana fold @1.5; bo award 0.015",
        "holdem",
        {"ana": "999999999999.995", "bo": 1},
        half_cents,
        hand_id="fine",
        button=1,
        started_at="2025-01-07T00:30:00+01:00",
    )
    paid = lines(hand("paid", WRONG_WINNER)).replace('"ana"', json.dumps(AWKWARD))
    (folder / "in" / "log.jsonl").write_text(paid + lines(hand("void", DEAL + "cancel"), fine))
    database = Database(folder / "views.duckdb")
    run(database, folder / "in")
    return database


def test_a_hand_and_its_seats(stored):
    found = row(stored, "FROM hands WHERE site = 'pokerstars' AND hand_id = '9001'")
    expected = {
        "game": "holdem",
        "started_at": datetime(2021, 7, 4, 16, 0, 5),
        "verdict": "clean",
        "table_name": "Larch",
        "hand_number": None,
        "stakes": "0.50/1",
        "currency": "USD",
        "hero": "ana",
        "players": 3,
        "pot": Decimal("34.50"),
        "rake": Decimal("1.50"),
        "board": "Kd 7c 2s 9h 3d",
        "line": 1,
    }
    assert {key: found[key] for key in expected} == expected
    assert "stack-discontinuity" in [gap["rule"] for gap in found["unchecked"]]
    assert rows(
        stored,
        "SELECT seat, player, stack, net, cards, is_hero, showed FROM seats WHERE hand_id = '9001'"
        " ORDER BY seat",
    ) == [
        (1, "ana", 100, 16, "Ah Kh", True, True),
        (3, "bo", Decimal("80.50"), Decimal("-0.50"), "", False, False),
        (5, "cy", 1200, -17, "Qc Qd", False, True),
    ]
    [(text,)] = rows(stored, "SELECT text FROM texts WHERE hand_key = ?", found["hand_key"])
    assert text.strip() == HOLDEM.strip()


def test_actions_have_their_street_player_and_line(stored):
    assert rows(
        stored,
        "SELECT player, action, amount, cards, line FROM actions"
        " WHERE hand_id = '9001' AND street = 'flop' ORDER BY event",
    ) == [
        ("", "board", 0, "Kd 7c 2s", 13),
        ("cy", "check", 0, "", 14),
        ("ana", "bet", 4, "", 15),
        ("cy", "call", 4, "", 16),
    ]


def test_each_board_of_a_hand_run_twice_has_its_number(database):
    audit_bytes(database, [("a.txt", RUN_TWICE.encode())])
    runs = rows(database, "SELECT action, run FROM actions WHERE run IS NOT NULL ORDER BY event")
    assert runs == [("board", number) for number in (1, 1, 1, 2, 2)]


def test_the_actions_view_knows_every_kind_and_street(stored):
    [(sql,)] = rows(stored, "SELECT sql FROM duckdb_views() WHERE view_name = 'actions'")
    for names in (KIND_NAMES, STREETS):
        assert ",".join(f"'{name}'" for name in names) in "".join(sql.split())


def test_money_is_exact_and_times_are_utc(stored):
    assert rows(stored, "SELECT stack, net FROM seats WHERE hand_id = 'fine' AND seat = 1") == [
        (Decimal("999999999999.995"), Decimal("-0.005"))
    ]
    fold = row(stored, "FROM actions WHERE hand_id = 'fine' AND action = 'fold'")
    assert (fold["seconds"], fold["started_at"]) == (1.5, datetime(2025, 1, 6, 23, 30))


def test_a_finding_says_who_is_owed_whatever_his_name(stored):
    finding = row(stored, "FROM findings WHERE hand_id = 'paid'")
    assert (finding["rule"], finding["status"]) == ("wrong-winner", "open")
    assert {one["player"]: one["amount"] for one in finding["owed"]} == {AWKWARD: 5, "bo": -5}


def test_a_void_hand_counts_for_no_player(stored):
    assert rows(stored, "SELECT DISTINCT played, net FROM seats WHERE hand_id = 'void'") == [
        (False, 0)
    ]
    assert rows(stored, "SELECT hands FROM players WHERE site = 'testroom' AND player = 'bo'") == [
        (2,)
    ]


def test_every_view_works_in_a_plain_connection(stored):
    with duckdb.connect(stored.path, read_only=True) as plain:
        views = plain.sql("SELECT view_name FROM duckdb_views() WHERE NOT internal").fetchall()
        empty = {view for (view,) in views if not plain.sql(f"FROM {view}").fetchall()}
    assert {view for view in empty if not view.startswith("standing_")} == {
        "set_aside", "triage_history", "lists", "files_to_resend", "payments", "settlement_decisions",
        "notes",
    }  # fmt: skip


def test_export_is_partitioned_by_day_and_replaces_itself(stored, tmp_path):
    lake = tmp_path / "o'lake"
    for _ in range(2):
        assert command(stored, "export", "--out", lake).exit_code == 0
    days = sorted(path.name for path in (lake / "hands").iterdir())
    assert days == ["day=2021-07-04", "day=2025-01-06"]
    for view in ("hands", "seats", "actions", "findings"):
        exported = "SELECT * EXCLUDE (day) FROM read_parquet(?) ORDER BY ALL"
        assert rows(stored, exported, f"{lake}/{view}/*/*.parquet") == rows(
            stored, f"FROM {view} ORDER BY ALL"
        )
    command(stored, "export", "--out", lake, "--from", "2021-07-04", "--to", "2021-7-4")
    assert [path.name for path in (lake / "seats").iterdir()] == ["day=2021-07-04"]


def test_export_in_turns_leaves_nothing_out(database, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "_KEYS", 2)
    days = [1, 2, 2, 1, 1, 1, 1, 2]
    logs = [hand(at, started_at=f"2025-01-0{day}T12:00:00Z") for at, day in enumerate(days)]
    undated = write(tmp_path / "in" / "b.txt")
    undated.write_text("no hand at all")
    run(database, write(tmp_path / "in" / "a.jsonl", *logs), undated)
    whole = export.export(database, tmp_path / "lake", Filters())
    assert (whole["hands"], whole["seats"], whole["set_aside"]) == (8, 16, 1)
    second = export.export(
        database, tmp_path / "lake", Filters(since=datetime(2025, 1, 2), until=datetime(2025, 1, 3))
    )
    assert (second["hands"], second["seats"], second["set_aside"]) == (3, 6, 0)


def test_export_deletes_nobody_elses_folder(stored, tmp_path):
    own = write(tmp_path / "hands" / "a.jsonl", hand(1))
    result = command(stored, "export", "--out", tmp_path)
    assert (result.exit_code, own.exists()) == (2, True)


@needs_corpus
@needs_examples
def test_real_hands_and_examples_are_stored_as_check_judges_them(database):
    paths = [str(EXAMPLES), str(CORPUS / "pokerstars" / "stud")]
    run(database, *paths)
    assert verify(database).problems == []
    assert rows(database, "FROM gate_results WHERE NOT success") == []

    printed = CliRunner().invoke(build(("check",)), ["check", *paths, "--format", "jsonl"]).stdout
    checked = {
        (one["site"], one["hand_id"]): (
            one["verdict"],
            sorted((found["rule"], found["line"]) for found in one["findings"]),
            sorted(gap["rule"] for gap in one["unchecked"]),
        )
        for one in map(json.loads, printed.splitlines())
        if one["verdict"] in ("clean", "violations", "void")
    }
    stored = rows(
        database,
        """SELECT site, hand_id, verdict, unchecked,
            (SELECT list((rule, line)) FROM findings f WHERE f.hand_key = h.hand_key)
        FROM hands h""",
    )
    assert checked == {
        (site, hand_id): (verdict, sorted(found or []), sorted(gap["rule"] for gap in gaps))
        for site, hand_id, verdict, gaps, found in stored
    }

    auditor = Auditor(load_rulebooks())
    events = {
        (hand.hand_id, index, KIND_NAMES[one.kind], to_decimal(one.amount), cards_text(one.up))
        for hand in (auditor.audit(hand_text).hand for hand_text in hand_texts_in(paths[:1]))
        if hand and (hand.site, hand.hand_id) in checked
        for index, one in enumerate(hand.events)
        if one.kind != STREET
    }
    actions = "SELECT hand_id, event, action, amount, up_cards FROM actions WHERE site <> ?"
    assert set(rows(database, actions, "pokerstars")) == events
