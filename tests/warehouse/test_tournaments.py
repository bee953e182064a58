"""Summaries and hands become one result for each tournament, however they arrive."""

import json
import shutil

import pytest

from tests.ingest.summaries import ggpoker, stars, stars_hand, winamax
from tests.outside import FIELD, needs_field
from tests.warehouse.support import command, run
from warehouse.database import Database
from warehouse.filters import Filters
from warehouse.pipeline import Options, audit_bytes
from warehouse.queries.scope import EVERYTHING, Scope
from warehouse.tournaments import list_tournaments, totals

KNOCKOUT = "$2+$2+$1 USD"
BOUNTY = "ana wins the $2 bounty for eliminating cy"
OUT = "ana finished the tournament in 2nd place and received $9.00."
HANDS = [
    stars_hand(BOUNTY, "cy finished the tournament in 3rd place", price=KNOCKOUT),
    stars_hand(OUT, price=KNOCKOUT, hand=9002),
    stars_hand(number=80, hand=9003),  # she is still playing
    stars_hand("ana finished the tournament", number=81, hand=9004),  # and enters again
    stars_hand("ana finished the tournament in 40th place", number=81, hand=9005),
]
SUMMARIES = [
    stars("Buy-In: $2.00/$2.00/$1.00 USD", end=""),  # only her hands say whose it is
    winamax(place="60th") + winamax(won="You won 20€", played="2h 1min"),
    ggpoker(),
]
# tournament: currency, cost, place, prize, profit
EXPECTED = {
    "71": ("USD", "5", 2, "9", "6"),
    "80": ("USD", "5", None, None, None),
    "81": ("USD", "5", 40, "0", "-10"),
    "73": ("EUR", "2", 4, "20", "16"),
    "74": ("USD", "10", 2, "1204.50", "1194.50"),
}


def store(database, *texts):
    files = [(f"{number}.txt", text.encode()) for number, text in enumerate(texts)]
    return audit_bytes(database, files, Options(jobs=1))


def listed(database, scope=EVERYTHING, **filters):
    with database.read() as connection:
        return list_tournaments(connection, scope, Filters(**filters)).items


def results(database, scope=EVERYTHING, **filters):
    found = listed(database, scope, **filters)
    assert len({one.tournament for one in found}) == len(found)
    return {t.tournament: (t.currency, t.cost, t.place, t.prize, t.profit) for t in found}


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("tournaments") / "both.duckdb")
    store(database, *HANDS)
    summary = store(database, *SUMMARIES)
    assert (summary.summaries, summary.set_aside, summary.hands_seen) == (4, 0, 0)
    return database


def test_json_has_the_seven_keys_and_null_for_what_is_unknown(both):
    printed = command(both, "tournaments", "--tournament", "80", "--format", "json").stdout
    assert json.loads(printed) == [
        {"site": "pokerstars", "tournament": "80", "player": "ana", "currency": "USD",
         "cost": "5", "place": None, "prize": None}
    ]  # fmt: skip


def test_totals_leave_out_what_is_unknown_and_keep_currencies_apart(both):
    assert results(both) == EXPECTED
    with both.read() as connection:
        found = totals(connection, EVERYTHING, Filters(player="ana"))
    assert [
        (t.currency, t.played, t.counted, t.cashes, t.spent, t.profit, t.roi) for t in found
    ] == [
        ("USD", 3, 2, 1, "15", "-4", -26.67),
        ("EUR", 1, 1, 1, "4", "16", 400),
    ]


def test_summaries_may_come_first_and_twice(tmp_path):
    database = Database(tmp_path / "first.duckdb")
    store(database, *SUMMARIES)
    [alone] = listed(database, tournament="71")
    assert (alone.player, alone.cost, alone.place, alone.prize) == (None, "5", None, None)
    store(database, *HANDS[::-1], "\n".join(SUMMARIES).replace("\n", " \r\n"))
    assert results(database) == EXPECTED


def test_results_survive_reaudit_and_rebuild_and_go_with_their_import(both, tmp_path):
    database = Database(shutil.copy(both.path, tmp_path))
    for name in ("reaudit", "rebuild"):
        assert command(database, name, "--jobs", 1).exit_code == 0
        assert results(database) == EXPECTED
    assert command(database, "withdraw", 2, "--reason", "not hers").exit_code == 0
    assert results(database) == {key: EXPECTED[key] for key in ("71", "80", "81")}
    assert command(database, "verify").exit_code == 0


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE stored_texts SET text = replace(text, '20€', '90€')",
        "UPDATE derived_results SET prize = 1 WHERE site = 'winamax'",
    ],
)
def test_verify_names_an_altered_prize(both, tmp_path, edit):
    database = Database(shutil.copy(both.path, tmp_path))
    with database.write() as connection:
        connection.execute(edit)
    verified = command(database, "verify")
    assert (verified.exit_code, edit.split()[1] in verified.stdout) == (1, True)


def test_a_player_has_only_his_own(both):
    assert set(results(both, Scope("pokerstars", "ana"))) == {"71", "80", "81"}
    assert results(both, Scope("pokerstars", "bo")) == {"71": ("USD", "5", 1, "18", None)}
    assert results(both, Scope("winamax", "bo")) == {}


@needs_field
def test_every_real_summary_is_read_and_has_a_price(tmp_path):
    paths = [path for path in FIELD.glob("*/*summary*") if "zone" not in path.name]
    database = Database(tmp_path / "field.duckdb")
    assert run(database, *paths).set_aside == 0
    found = listed(database)
    assert len(found) > 50
    assert all(one.cost is not None or one.by_ticket for one in found)
