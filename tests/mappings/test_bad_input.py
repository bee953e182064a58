"""Whatever is wrong with a mapping or its rows is named, and costs no other hand."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy

import handaudit
from ingest.sources import printable
from mappings import cells
from tests.mappings.conftest import PASSWORD
from tests.mappings.layouts import (
    CODED_MAPPING,
    SAMPLE,
    coded,
    frame,
    simulated,
    write_csv,
    write_database,
)
from tests.mappings.support import mapping_with, run


@pytest.fixture
def tables():
    return coded(simulated(2, 0.0))


def test_each_bad_row_is_named_and_no_hand_is_lost(tables, tmp_path):
    games, players, moves = tables.values()
    ids = [game["game_no"] for game in games]
    first = {number: next(move for move in moves if move["game_no"] == number) for number in ids}
    first[ids[0]]["op"] = "ZAP"
    first[ids[1]]["amt_cents"] = None
    moves.append(first[ids[2]] | {"id": 9001, "op": "FLD"})
    games.append(games[3])
    tables["players"] = [seat for seat in players if seat["game_no"] != ids[4]]
    tables["players"].append(players[0] | {"game_no": 78})
    moves += [moves[0] | {"id": 9002, "game_no": 77}, moves[0] | {"id": 9003, "game_no": None}]
    tables["moves"] = [move for move in moves if move["game_no"] != ids[5]]
    verdicts = handaudit.check(write_csv(tables, tmp_path), mapping=CODED_MAPPING)
    reasons = {one.hand_id: (one.reason or one.verdict) for one in verdicts}
    wanted = {
        ids[0]: f'.type (row {first[ids[0]]["id"]}): "ZAP" is not an event',
        ids[1]: f".amount (row {first[ids[1]]['id']}): it is missing",
        ids[2]: "row 9001 of the events query both have sequence 1",
        ids[3]: "the hands query has 2 rows",
        ids[4]: "the seats query has no rows",
        ids[5]: "the events query has no rows",
        ids[6]: "clean",
        ids[7]: "clean",
        77: "(1 of events, from row 9002): the hands query has no hand 77",
        78: "(1 of seats, from seat 1): the hands query has no hand 78",
        None: "(1 of events, from row 9003): their hand_id is NULL",
    }
    assert len(reasons) == len(wanted)
    for number, reason in wanted.items():
        assert reason in reasons[number and str(number)]


def test_antes_filed_under_the_first_street_still_come_before_it(tables, tmp_path):
    mapping = mapping_with(tmp_path, ("WHEN 0 THEN NULL", "WHEN 0 THEN '1'"))
    verdicts = handaudit.check(write_csv(tables, tmp_path), mapping=mapping)
    assert {one.verdict for one in verdicts} == {"clean"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("step AS sequence", "step"), "the events query has no column sequence"),
        (("nick AS player", "nik AS player"), 'the seats query failed: Binder Error: Referenced column "nik"'),
        (("FROM games", "FROM gams"), "gams does not exist; the folder has games, moves, players"),
        (("FROM players", f"FROM '{SAMPLE.parent / 'stud-1.json'}'"), "Permission Error"),
        (("FROM players", "FROM players); DROP TABLE players; SELECT * FROM (SELECT 1"), "a single SELECT"),
        (("money_unit", "money_units"), "unknown field `money_units`; its keys are site, money_unit"),
        (('"0.01"', "0"), "money_unit must be more than 0"),
        (("raise-to", "to"), "amounts must be one of moved, raise-to, round-total"),
        (("Europe/Athens", "Athens"), "timezone must be a name"),
        (('"burns"', '"burn"'), "records may hold only"),
        (("site =", "site"), "not valid TOML"),
    ],
)  # fmt: skip
def test_a_mapping_that_cannot_work_stops_the_command(change, message, tables, tmp_path):
    result = run("check", write_csv(tables, tmp_path), "--mapping", mapping_with(tmp_path, change))
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_misspelt_optional_column_is_pointed_out(tables, tmp_path):
    mapping = mapping_with(tmp_path, ("AS button", "AS buton"))
    result = run("check", write_csv(tables, tmp_path), "--mapping", mapping)
    assert "column buton is not used; did you mean button?" in result.stderr


def test_a_date_that_could_be_two_days_is_not_guessed(tables, tmp_path):
    for game in tables["games"]:
        game["dealt"] = f"{game['dealt']:%d/%m/%Y %H:%M:%S}"
    verdicts = handaudit.check(write_csv(tables, tmp_path), mapping=CODED_MAPPING)
    assert all('started_at: "0' in one.reason for one in verdicts)


def test_an_amount_that_could_be_thousands_is_not_guessed(tables, tmp_path):
    for game in tables["games"]:
        game["max_buy_in_cents"] = "10.000"
    verdicts = handaudit.check(write_csv(tables, tmp_path, delimiter=";"), mapping=CODED_MAPPING)
    assert all("10.000 (thousands or not?)" in one.reason for one in verdicts)


def test_a_ragged_row_is_named(tables, tmp_path):
    write_csv(tables, tmp_path)
    lines = (tmp_path / "moves.csv").read_text().split("\n")
    lines[40] += ",stray"
    (tmp_path / "moves.csv").write_text("\n".join(lines))
    result = run("check", tmp_path, "--mapping", CODED_MAPPING)
    assert (result.exit_code, "moves.csv:41:" in result.stderr) == (2, True), result.stderr


def test_tables_without_a_mapping_are_said_to_need_one(tables, tmp_path):
    frame(tables["games"]).write_parquet(tmp_path / "more.parquet")
    write_database(tables, f"sqlite:///{tmp_path}/room.db")
    verdicts = list(handaudit.check(write_csv(tables, tmp_path)))
    assert ["needs a mapping" in one.reason for one in verdicts] == [True] * 5


def test_an_export_in_a_subfolder_is_named_and_never_passed_over():
    reasons = [one.reason for one in handaudit.check(SAMPLE.parent) if one.file.endswith(".csv")]
    assert ["needs a mapping" in reason for reason in reasons] == [True] * 3


def test_queries_cannot_write(url, tables, tmp_path):
    write_database(tables, url)
    engine = sqlalchemy.create_engine(url, poolclass=sqlalchemy.NullPool)
    attempts = ["FROM players) q; COMMIT; DELETE FROM players; COMMIT; SELECT * FROM (SELECT 1"]
    if url.startswith("postgres"):
        with engine.begin() as connection:
            connection.exec_driver_sql(
                "CREATE FUNCTION tidy() RETURNS bool AS 'DELETE FROM players; SELECT true' LANGUAGE sql"
            )
        attempts.append("FROM players WHERE tidy()")
    for attempt in attempts:
        result = run("check", url, "--mapping", mapping_with(tmp_path, ("FROM players", attempt)))
        assert (result.exit_code, "the seats query failed" in result.stderr) == (2, True)
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM players").scalar() == len(
            tables["players"]
        )


def test_a_missing_sqlite_file_is_not_made(sqlite, tmp_path):
    assert "unable to open" in run("check", sqlite, "--mapping", CODED_MAPPING).stderr
    assert not list(tmp_path.iterdir())


def test_no_message_holds_the_password(postgres):
    wrong, with_at = (
        postgres.replace(PASSWORD, PASSWORD + "x"),
        postgres.replace(PASSWORD, f"a@{PASSWORD}"),
    )
    for words, message in [
        (("check", postgres), "a database needs --mapping"),
        (("check", postgres, "--mapping", CODED_MAPPING), '"games" does not exist'),
        (("check", wrong, "--mapping", CODED_MAPPING), "authentication failed"),
        (("show", with_at, "--mapping", CODED_MAPPING), "write @ as %40"),
        (("draft", postgres), "it has no tables"),
    ]:
        result = run(*words)
        assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
        assert PASSWORD not in result.output


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("postgresql://me:a:b/c@d@host:5432/db", "postgresql://me:***@host:5432/db"),
        ("postgresql://me@host:5432/db?password=a@b&sslmode=require", "postgresql://me@host:5432/db?password=***&sslmode=require"),
        ("mssql+pyodbc:///?odbc_connect=PWD%3Dx", "mssql+pyodbc:///?odbc_connect=***"),
        ("postgresql://me@host:5432/db", "postgresql://me@host:5432/db"),
    ],
)  # fmt: skip
def test_a_url_is_shown_without_its_password(given, shown):
    assert printable(given) == shown


def test_cells_of_every_type():
    assert {cells.text(cell) for cell in (120, 120.0, Decimal("120.00"), "120  ")} == {"120"}
    amounts = (0.1 + 0.2, Decimal("0.3000"), "0,30", " .3", "3e-1")
    assert {cells.money(Decimal(1), cell) for cell in amounts} == {"0.3"}
    for cards in (
        "As 10d ??",
        "As10d??",
        "As, 10d, ??",
        ["As", "10d", "??"],
        '["As","10d","??"]',
        "A♠10♦??",
    ):
        assert cells.cards(cards) == ["As", "10d", "??"]
    assert [cells.flag(cell) for cell in (1, 0.0, "T", "no", "maybe")] == [
        True,
        False,
        True,
        False,
        "maybe",
    ]
    assert cells.seconds(timedelta(milliseconds=1500)) == cells.seconds("1,5") == "1.5"
    noon = datetime(2026, 7, 1, 12, tzinfo=UTC)
    times = (noon, datetime(2026, 7, 1, 15), "2026-07-01 15:00", "2026-07-01T13:00:00+01", "2026-07-01 12:00:00 UTC", noon.timestamp(), str(int(noon.timestamp()) * 1000))  # fmt: skip
    assert {cells.moment(ZoneInfo("Europe/Athens"), cell) for cell in times} == {
        "2026-07-01T12:00:00Z"
    }
