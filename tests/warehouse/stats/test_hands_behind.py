"""The filters `did` and `could` find the hands that a rate counts."""

import pytest

from tests.warehouse.support import hand, run, write
from warehouse import stats
from warehouse.filters import HANDS, BadFilter, Filters, read_filters
from warehouse.queries.errors import Forbidden
from warehouse.queries.hands import list_hands
from warehouse.queries.paging import Ordered
from warehouse.queries.scope import EVERYTHING, Scope
from warehouse.stats.labels import rates_of


def found(connection, scope=EVERYTHING, **given):
    page = list_hands(connection, scope, read_filters(HANDS, given), Ordered(order="oldest"))
    return [hand.hand_id for hand in page.items]


@pytest.mark.parametrize("player", ["di", "eve"])
def test_each_rate_of_a_single_hand_finds_it_or_not(room, player):
    with room.read() as connection:
        (row,) = stats.player_stats(connection, Filters(player=player))
        rates = {one.key: one.rate for one in rates_of(row)}
        hands = {key: len(found(connection, player=player, did=key)) for key in rates}
    assert hands == {key: min(rate["count"], 1) for key, rate in rates.items()}
    assert set(hands.values()) == {0, 1}


def test_a_count_and_its_opportunities(room):
    ana = {"player": "ana", "currency": "USD"}
    with room.read() as connection:
        assert found(connection, could="complete", **ana) == ["0", "1", "2", "4"]
        assert found(connection, did="complete", **ana) == ["0", "1", "4"]
        assert found(connection, whose="anyone", did="cards_drawn.1.2") == ["46"]
        assert found(connection, whose="anyone", did="cards_drawn.1.3") == []


def test_a_key_finds_nothing_in_a_game_that_lacks_it(database, tmp_path):
    play = """ana small_blind 1; bo big_blind 2; preflop; bo gets ?? ??; ana gets ?? ??
        ana raise 5; bo call 4; flop; board 2h 7s 9c; bo check; ana bet 6; bo fold
        ana return 6; ana award 12"""
    run(database, write(tmp_path / "a.jsonl", hand(1, play, game="holdem", button=1)))
    with database.read() as connection:
        assert found(connection, player="ana", did="continuation.flop") == ["1"]
        assert found(connection, player="ana", did="continuation.fourth") == []  # the same bit


def test_a_misspelt_key_is_named():
    with pytest.raises(BadFilter, match="did you mean three_bet"):
        read_filters(HANDS, {"did": "3_bet"})


@pytest.mark.parametrize("name", ["did", "could"])
def test_a_players_token_searches_only_his_own_statistics(room, name):
    ana = Scope("testroom", "ana")
    with room.read() as connection:
        assert found(connection, ana, **{name: "vpip"})
        with pytest.raises(Forbidden):
            found(connection, ana, player="bo", **{name: "vpip"})
