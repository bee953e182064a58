import pytest

from tests.report.support import RAKED, at, holdem, report_on, words_in, written
from tests.warehouse.support import ANA_WINS, DEAL, hand, rows, run, write
from warehouse.database import Database, records

FLOWS = (
    "opening",
    "buy_ins",
    "cash_outs",
    "rake",
    "jackpots",
    "unrecorded",
    "difference",
    "closing",
)
# Nobody is paid, and nothing says what was raked.
UNPAID = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 100, 100]
actions = ['d dh p1 AcKd', 'd dh p2 AdQh', 'd dh p3 7s2d', 'p3 f', 'p1 f']
table = 'unpaid'
year = 2025
month = 3
day = 1
time = 12:00:00
"""


def at_table(table, *hands, records=("buy_ins",)):
    """Each is its play, the stacks of ana and bo, and any other keys. ana wins 1 in ANA_WINS."""
    for number, (play, ana, bo, *more) in enumerate(hands, 1):
        keys = {"hand_number": number, "started_at": at(1), "stacks": {"ana": ana, "bo": bo}}
        yield hand(f"{table}{number}", play, table=table, records=[*records], **keys | dict(*more))


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chips")
    first, second = (ANA_WINS, 500, 500), (ANA_WINS, 501, 499)
    logs = [
        *at_table(
            "busy",
            (ANA_WINS + "; bo jackpot 40", 500, 500),
            ("bo buy_in 100;" + ANA_WINS + "; ana leave 502", 501, 539),
        ),
        *at_table("skimmed", first, (ANA_WINS, 501, 490)),
        *at_table("swapped", first, (ANA_WINS, 510, 490)),
        *at_table("overpaid", (ANA_WINS.replace("award 5", "award 7"), 500, 500)),
        *at_table("short-changed", (ANA_WINS + "; ana leave 495", 500, 500)),
        *at_table("gap", first, (ANA_WINS, 600, 499, {"hand_number": 5})),
        *at_table("topped-up", first, (ANA_WINS, 501, 600), records=()),
        *at_table("void", ("bo buy_in 50;" + DEAL + "cancel", 500, 500), first),
        *at_table(
            "overnight",
            (*first, {"started_at": at(1, "23:50")}),
            (*second, {"started_at": at(2, "00:10")}),
            (ANA_WINS, 502, 490, {"started_at": at(2, "07:00")}),
        ),
        holdem("raked", RAKED, 1, currency="USD", stacks={"ana": 50, "bo": 50}),
    ]
    (folder / "unpaid.phh").write_text(UNPAID)
    database = Database(folder / "room.duckdb")
    run(database, write(folder / "room.jsonl", *logs), folder / "unpaid.phh")
    return database


def test_each_table_adds_up_or_says_what_does_not(room):
    sql = f"SELECT table_name, {', '.join(FLOWS)}, status FROM reconciliation WHERE day = '2025-03-01'"
    assert {table: tuple(rest) for table, *rest in rows(room, sql)} == {
        "busy": (1000, 100, 502, 0, 40, 0, 0, 638, "balanced"),
        "skimmed": (1000, 0, 0, 0, None, 0, -9, 991, "differs"),
        "swapped": (1000, 0, 0, 0, None, 0, 0, 1000, "differs"),
        "overpaid": (1000, 0, 0, 0, None, 0, 2, 1002, "differs"),
        "short-changed": (1000, 0, 495, 0, None, 0, -6, 499, "differs"),
        "gap": (1000, 0, None, 0, None, 99, None, 1099, "incomplete"),
        "topped-up": (1000, None, None, 0, None, 101, None, 1101, "incomplete"),
        "void": (1000, 50, None, 0, None, -50, 0, 1000, "balanced"),
        "overnight": (1000, 0, 0, 0, None, 0, 0, 1000, "balanced"),
        "flop": (100, None, 0, 1, None, 0, 0, 99, "balanced"),
        "unpaid": (300, None, None, None, None, None, None, None, "incomplete"),
    }


def days_of(report):
    return [(row.day.day, row.hands, row.difference) for row in report.reconciliation.days.rows]


def test_a_fall_between_two_gaming_days_is_the_second_days(room):
    assert days_of(report_on(room, table="overnight")) == [(2, 2, -8), (1, 1, 0)]
    late = {"table": "overnight", "timezone": "Europe/Athens", "day_ends": "6"}
    assert days_of(report_on(room, **late)) == [(2, 1, -8), (1, 2, 0)]
    assert days_of(report_on(room, **late, first="2025-03-02", last="2025-03-02")) == [(2, 1, -8)]
    with room.read() as connection:
        connection.execute(
            "SET VARIABLE timezone = 'Europe/Athens'; SET VARIABLE day_ends = '6:00'"
        )
        view = records(
            connection, "FROM reconciliation WHERE table_name = 'overnight' ORDER BY day"
        )
    assert [(row["hands"], row["difference"]) for row in view] == [(2, 0), (1, -8)]


def test_a_nights_report_takes_whole_the_days_of_its_own_hands(database, tmp_path):
    first, late = at_table("one", (ANA_WINS, 500, 500), (ANA_WINS, 501, 490))
    run(database, write(tmp_path / "a.jsonl", first, hand("other", started_at=at(9), table="one")))
    run(database, write(tmp_path / "b.jsonl", late))
    assert days_of(report_on(database, since_run=2)) == [(1, 2, -9)]


def test_the_page_leads_with_what_does_not_add_up(room, tmp_path):
    words = words_in(written(room, tmp_path / "report.html"))
    assert "Chips do not add up on 5 table-days: 25 chips over or short" in words
    assert "unknown" in words.partition("Daily reconciliation")[2]
