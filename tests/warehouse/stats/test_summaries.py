"""Stored summaries against plain sums over the seats, on simulated hands that arrive untidily."""

import importlib
import random
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from polars.testing import assert_frame_equal
from typer.testing import CliRunner

from handaudit.cli import build
from tests.warehouse.stats.room import ANA_LOSES, ANA_WINS, START, stud
from tests.warehouse.support import DEAL, hand, numbered, rows, run, write
from warehouse import stats
from warehouse.counts import COUNTED
from warehouse.database import Database
from warehouse.evidence.verify import verify
from warehouse.filters import About, Filters
from warehouse.frames import fetch
from warehouse.load import rollups
from warehouse.pipeline import Options
from warehouse.queries.findings import Queued, list_findings
from warehouse.queries.scope import Scope
from warehouse.reaudit import reaudit
from warehouse.sql import bind
from warehouse.stats.summaries import SITTINGS, TOTALS
from warehouse.stats.survey import survey

FILTERS = [
    {},
    {"table": "two"},
    {"stake": "10/20", "game": "stud"},
    {"since": START + timedelta(days=9, minutes=25)},
    {"since": START, "until": START + timedelta(days=30, minutes=40)},
]


def logs():
    """Evenings three days apart, with breaks on both sides of half an hour, and untimed hands."""
    dice = random.Random(7)
    played = []
    for evening in range(16):
        minutes = evening * 3 * 1440
        for _ in range(dice.randint(1, 12)):
            minutes += dice.choice([1, 2, 20, 30, 31])
            keys = {"hand_id": str(len(played)), "table": dice.choice(["one", "two"])}
            log = stud(dice.choice([ANA_WINS, ANA_LOSES]), minutes, **keys)
            played.append(log | ({"started_at": None} if len(played) % 25 == 24 else {}))
    return [{key: value for key, value in log.items() if value is not None} for log in played]


@pytest.fixture(scope="module", params=["imported", "reaudited"])
def untidy(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("summaries")
    database, played = Database(folder / "untidy.duckdb"), logs()
    late = [played.pop(40), played.pop(9), numbered(1)]
    nights = [played[start : start + 23] for start in range(0, len(played), 23)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rollups, "REGULAR", 10)
        for number, night in enumerate([[numbered(2, skim=5)], *nights, late]):
            run(database, write(folder / f"{number}.jsonl", *night))
        if request.param == "reaudited":
            reaudit(database, Options(jobs=1))
    assert rows(database, "SELECT DISTINCT summed FROM derived_players ORDER BY 1") == [(0,), (1,)]
    return database


def seats_of(database, wanted):
    """Each of ana's seats, in order of time, with whether it passes the filter."""
    sql = """SELECT started_at, net, hand_id, table_name, coalesce(?, false)
        FROM seats WHERE player = 'ana' AND currency = 'USD' ORDER BY started_at, hand_key"""
    with database.read() as connection:
        return connection.execute(*bind(sql, wanted.where(About.PLAY | About.SUMS))).fetchall()


def plain_sessions(seats):
    sessions, before = [], datetime.min
    for at, net, _, table, chosen in seats:
        if at is not None:
            if at - before > timedelta(minutes=30):
                sessions.append([])
            before = at
            sessions[-1] += [(at, net, table)] * chosen
    return [
        (one[0][0], len(one), sum(seat[1] for seat in one), len({seat[2] for seat in one}))
        for one in filter(None, sessions)
    ]


@pytest.mark.parametrize("narrowed", FILTERS)
def test_totals_graph_and_pots_equal_the_seats(untidy, narrowed, monkeypatch):
    monkeypatch.setattr(importlib.import_module("warehouse.stats.winnings"), "_DRAWN_SINGLY", 0)
    wanted = Filters(player="ana", currency="USD", **narrowed)
    nets = {hand_id: net for _, net, hand_id, _, chosen in seats_of(untidy, wanted) if chosen}
    with untidy.read() as connection:
        (row,) = stats.player_stats(connection, wanted)
        ends = [stats.winnings(connection, wanted, n)[0]["points"][-1] for n in (3, 400)]
        pots = stats.biggest_pots(connection, wanted, 2)
        order = dict(connection.execute("SELECT hand_id, hand_key FROM hands").fetchall())
    for found in (row, *ends):
        assert (found["hands"], Decimal(found["net"])) == (len(nets), sum(nets.values()))
    assert row["vpip"]["count"] == sum(net > 0 for net in nets.values())
    biggest = sorted(nets, key=lambda hand_id: (-abs(nets[hand_id]), order[hand_id]))
    assert [pot["hand_id"] for pot in pots] == biggest[:2]


@pytest.mark.parametrize("narrowed", [FILTERS[-1], {"as_seen": True}])
def test_gathering_a_players_seats_changes_no_answer(untidy, narrowed):
    def answers(connection):
        return [
            ask(connection, Filters(player=player, **narrowed))
            for player in ("ana", None)
            for ask in (stats.player_stats, stats.winnings, stats.biggest_pots)
        ]

    with untidy.read() as connection:
        before = answers(connection)
        stats.gather(connection, Filters(player="ana"))
        assert all(before)
        assert answers(connection) == before
        assert "gathered_seats" in survey(connection, Filters(player="ana")).figures().text


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("narrowed", FILTERS[:2] + FILTERS[-1:])
def test_sessions_merge_across_batches_and_pages(untidy, narrowed, newest_first):
    wanted = Filters(player="ana", currency="USD", **narrowed)
    found, after = [], None
    with untidy.read() as connection:
        while page := stats.list_sessions(
            connection, wanted, after=after, limit=4, newest_first=newest_first
        ):
            found, after = found + page, stats.session_key(page[-1])
    assert [
        (stats.session_key(one)[0], one["hands"], Decimal(one["net"]), one["tables"])
        for one in (reversed(found) if newest_first else found)
    ] == plain_sessions(seats_of(untidy, wanted))


def test_stored_summaries_are_what_a_query_makes_of_the_same_seats(tmp_path):
    folder, database = tmp_path / "hands", Database(tmp_path / "simulated.duckdb")
    options = ["simulate", "--hands", "500", "--tables", "2", "--out", str(folder)]
    assert CliRunner().invoke(build(("simulate",)), options).exit_code == 0
    run(database, *folder.glob("*-?.jsonl"))
    regular = "player IN (SELECT player FROM derived_players WHERE summed)"
    seats = f"(FROM seat_facts WHERE {regular} AND {COUNTED})"
    for summary in (TOTALS, SITTINGS):
        with database.read() as connection:
            made = fetch(connection, f"FROM ({summary.of(seats)}) ORDER BY ALL")
            names = ", ".join(f'"{name}"' for name in made.columns)
            stored = fetch(connection, f"SELECT {names} FROM {summary.table} ORDER BY ALL")
        assert stored["game"].n_unique() == 4
        assert_frame_equal(stored, made.cast(stored.schema), rel_tol=1e-12, abs_tol=1e-9)


def test_a_player_sees_a_finding_that_a_late_hand_brought(untidy):
    with untidy.read() as connection:
        seen = {
            player: list_findings(connection, Scope("testroom", player), Filters(), Queued()).items
            for player in ("ana", "cy")
        }
    assert ([one.hand_id for one in seen["ana"]], seen["cy"]) == (["n2"], [])
    assert verify(untidy).problems == []


def test_sums_too_large_to_store_are_left_to_the_query(database, tmp_path):
    play = DEAL + f"ana bring_in 3; bo raise 10; ana fold; bo award {10**12 - 1}"
    run(database, write(tmp_path / "a.jsonl", *(hand(n, play) for n in range(930))))
    with database.read() as connection:
        (row,) = stats.player_stats(connection, Filters(player="bo"))
    assert [(Decimal(row["net"]),)] == rows(database, "SELECT sum(net) FROM seats WHERE net > 0")
    assert Decimal(row["net"]) * 10_000 > 2**63
