import importlib

import pytest

from warehouse import stats
from warehouse.filters import Filters

ANA = Filters(player="ana")


def spans(sessions):
    return [(s["currency"], s["hands"], s["minutes"], s["tables"], s["net"]) for s in sessions]


def test_a_session_crosses_tables_and_ends_after_over_half_an_hour(connection):
    sessions = stats.list_sessions(connection, ANA)
    assert spans(sessions) == [
        ("USD", 3, 60, 2, "-1"),
        ("USD", 1, 0, 1, "1"),
        ("EUR", 40, 39, 1, "-110"),
    ]
    assert sessions[1]["started_at"] == "2025-01-06T21:30:01Z"


def test_a_filter_thins_a_session_but_does_not_split_it(connection):
    sessions = stats.list_sessions(connection, Filters(player="ana", currency="USD", table="one"))
    assert spans(sessions) == [("USD", 2, 60, 1, "-3"), ("USD", 1, 0, 1, "1")]


@pytest.mark.parametrize("newest_first", [False, True])
def test_session_pages(connection, newest_first):
    found, after = [], None
    while page := stats.list_sessions(
        connection, Filters(), after=after, limit=4, newest_first=newest_first
    ):
        found, after = found + page, stats.session_key(page[-1])
    assert found == stats.list_sessions(connection, Filters())[:: -1 if newest_first else 1]


def test_winnings_are_by_currency_and_thinned(connection):
    euros, dollars = stats.winnings(connection, ANA, points=10)
    assert [point["net"] for point in dollars["points"]] == ["1", "3", "-1", "0"]
    assert [(p["hands"], p["net"]) for p in euros["points"]] == [
        (4 * n, str(-11 * n)) for n in range(1, 11)
    ]


def test_a_long_series_goes_by_sittings_and_ends_on_the_total(connection, monkeypatch):
    monkeypatch.setattr(importlib.import_module("warehouse.stats.winnings"), "_DRAWN_SINGLY", 10)
    euros, dollars = stats.winnings(connection, ANA)
    assert [(point["hands"], point["net"]) for point in euros["points"]] == [(40, "-110")]
    assert [point["net"] for point in dollars["points"]] == ["1", "3", "-1", "0"]


def test_the_four_lines(connection):
    (point,) = stats.winnings(connection, Filters(player="di"))[0]["points"]
    lines = [point[line] for line in ("net", "showdown", "non_showdown", "all_in_net")]
    assert lines == ["44", "44", "0", "-40"]


def test_biggest_pots_in_each_currency(connection):
    pots = stats.biggest_pots(connection, ANA, 2)
    assert [(pot["currency"], pot["net"]) for pot in pots] == [
        ("EUR", "-4"), ("EUR", "-4"), ("USD", "-4"), ("USD", "2"),
    ]  # fmt: skip
    (pot,) = stats.biggest_pots(connection, Filters(player="di"))
    assert (pot["pot"], pot["cards"], pot["board"]) == ("88", "Kc Kd", "2h 7s 9c Js Kh")


def test_tournament_chips_are_not_winnings(connection):
    jo = Filters(player="jo")
    assert [(r["currency"], r["net"]) for r in stats.player_stats(connection, jo)] == [
        ("tournament", "10")
    ]
    assert stats.winnings(connection, jo) == stats.biggest_pots(connection, jo) == []


def test_finding_players(connection):
    def names(search=None, site=None, **paging):
        found = stats.list_players(connection, Filters(search=search, site=site), **paging)
        return [row["player"] for row in found]

    assert names(search="A") == ["ana", "fay", "hal"]
    assert names(search="%") == []
    assert names(site="testroom", after=("testroom", "ana"), limit=2) == ["bo", "cy"]
    assert names(busiest_first=True, limit=1) == ["ana"]
    assert names(busiest_first=True, limit=1, after=("testroom", "ana")) == ["bo"]
    assert (
        stats.list_players(connection, Filters(player="fay"))[0]["hands"] == 0
    )  # only ever a backer
    assert stats.hero(connection)["player"] == "jo"
    assert stats.choices(connection, ANA)["table"] == ["one", "two"]
