import statistics
from datetime import datetime

import pytest
from pydantic import TypeAdapter

from warehouse import stats
from warehouse.filters import Filters, values
from warehouse.stats import players
from warehouse.stats.results import PlayerStats

ALWAYS = {"site", "player", "game", "currency", "hands", "net", "win_rate", "is_person"}
POT_GAMES = ALWAYS | {
    "rake_share", "all_in_net", "all_in_hands", "vpip", "pfr", "three_bet", "aggression_factor",
    "aggression_frequency", "check_raise", "continuation", "went_to_showdown", "won_at_showdown",
    "four_bet", "fold_to_three_bet", "fold_to_continuation", "folded_free",
}  # fmt: skip
NUTS = {"folded_unbeatable", "checked_unbeatable"}


def rate(count, opportunities):
    return {"count": count, "opportunities": opportunities}


def only(connection, player, **wanted):
    (row,) = stats.player_stats(connection, Filters(player=player, **wanted))
    return row


def test_stud_without_its_void_hand_and_in_each_hands_own_stakes(connection):
    ana = only(connection, "ana", currency="USD")
    assert (ana["hands"], ana["net"], ana["rake_share"]) == (4, "0", "0.50")
    assert ana["vpip"] == ana["complete"] == rate(3, 4)
    assert ana["steal_defence"] == rate(0, 1)
    assert ana["win_rate"] == {
        "big_bets": {"hands": 4, "per_100": -1.25, "low": None, "high": None}
    }
    assert list(ana["by_door_card"]) == ["2"]
    assert ana["by_door_card"]["2"]["bring_in"] == rate(4, 4)
    assert list(ana["continuation"]) == ["fourth", "fifth", "sixth", "seventh"]
    stud = {"limp", "steal", "steal_defence", "bring_in", "complete", "double_bet", "by_door_card"}
    assert set(ana) == POT_GAMES | NUTS | stud | {"called_beaten"}


def test_the_interval(connection):
    nets = [1 / 20] * 10 + [-4 / 20] * 30
    margin = 1.96 * statistics.stdev(nets) / 40**0.5
    mean = statistics.mean(nets)
    assert only(connection, "ana", currency="EUR")["win_rate"]["big_bets"] == pytest.approx(
        {
            "hands": 40,
            "per_100": -13.75,
            "low": 100 * (mean - margin),
            "high": 100 * (mean + margin),
        },
        abs=1e-4,
    )


@pytest.mark.parametrize(("hands", "has_interval"), [(29, False), (30, True)])
def test_an_interval_needs_thirty_hands(connection, hands, has_interval):
    row = only(connection, "ana", currency="EUR", until=datetime(2025, 1, 7, 20, hands))
    assert row["hands"] == hands
    assert (row["win_rate"]["big_bets"]["low"] is not None) == has_interval


def test_holdem(connection):
    cy = only(connection, "cy")
    assert (cy["net"], cy["all_in_net"], cy["all_in_hands"]) == ("-44", "40", 1)
    assert (cy["aggression_factor"], cy["aggression_frequency"]) == (rate(0, 1), rate(0, 1))
    assert cy["by_position"]["small_blind"]["win_rate"]["big_blinds"]["per_100"] == -2200
    holdem = {"limp", "steal", "steal_defence", "by_position", "called_with_board"}
    assert set(cy) == POT_GAMES | NUTS | holdem


def test_blind_draw(connection):
    gus = only(connection, "gus")
    assert gus["cards_drawn"] == {"1": {str(n): rate(int(n == 2), 1) for n in range(4)}}
    assert (gus["aggression_factor"], gus["aggression_frequency"]) == (rate(1, 0), rate(1, 1))
    assert set(gus) == POT_GAMES | {"blind_open", "blind_join", "cards_drawn", "by_position"}


def test_ultimate_holdem_and_a_backer(connection):
    eve, fay = only(connection, "eve"), only(connection, "fay")
    assert set(eve) == ALWAYS | {"play", "fold", "mistakes", "bets"}
    assert eve["play"] == {"preflop": rate(1, 1), "flop": rate(0, 1), "river": rate(0, 1)}
    assert eve["fold"] == eve["mistakes"] == rate(0, 1)
    assert eve["win_rate"]["antes"]["per_100"] == 500
    assert eve["bets"] == {
        "ante": {"staked": "10", "net": "10", "expected": "-1.62"},
        "blind": {"staked": "10", "net": "0", "expected": "-3.12"},
        "play": {"staked": "40", "net": "40", "expected": "4.50"},
        "trips": {"staked": "0", "net": "0", "expected": "0"},
    }
    assert (fay["hands"], fay["net"], fay["win_rate"]) == (0, "-100", {})
    assert fay["bets"]["trips"] == {"staked": "100", "net": "-100", "expected": "-3.4979"}


@pytest.mark.parametrize(
    ("wanted", "hands"),
    [
        ({}, [40, 4]),
        ({"table": "two"}, [1]),
        ({"stake": "20/40"}, [1]),
        ({"game": "razz"}, []),
        ({"site": "elsewhere"}, []),
        ({"since": values.start("2025-01-07")}, [40]),
        ({"until": values.end("2025-01-06")}, [4]),
        ({"until": values.end("2025-01-06T22:00:00+01:00")}, [2]),
        ({"table": "'; DROP TABLE stored_seats; --\udc80"}, []),
    ],
)
def test_filters(connection, wanted, hands):
    rows = stats.player_stats(connection, Filters(player="ana", **wanted))
    assert [row["hands"] for row in rows] == hands


@pytest.mark.parametrize("wanted", [Filters(), Filters(player="ana"), Filters(game="holdem")])
@pytest.mark.parametrize("limit", [1, 4])
def test_pages_add_up_to_the_whole(connection, wanted, limit):
    rows, after = [], None
    while page := stats.stats_page(connection, wanted, after, limit):
        assert len(page) <= limit
        rows, after = rows + page, stats.key_of(page[-1])
    assert rows == stats.player_stats(connection, wanted)


def test_so_do_batches_and_every_row_has_its_declared_type(room, monkeypatch):
    whole = list(stats.all_stats(room, Filters()))
    sessions = list(stats.all_sessions(room, Filters()))
    monkeypatch.setattr(players, "BATCH", 5)
    assert list(stats.all_stats(room, Filters())) == whole
    assert list(stats.all_sessions(room, Filters())) == sessions
    assert TypeAdapter(list[PlayerStats]).validate_python(whole, strict=True) == whole
