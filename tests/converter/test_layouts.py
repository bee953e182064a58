"""The text as other programs read it."""

import json
from decimal import Decimal

from tests.converter.support import audited, inferred, written
from tests.hands import table_log
from tests.ingest.stars_hands import HOLDEM, STUD
from tests.ingest.test_pacific import HAND as PACIFIC

TOURNAMENT = (
    HOLDEM.replace("$", "")
    .replace(" Hold'em No Limit", "Tournament #77, $4+$4+$0.80 USD Hold'em No Limit - Level IV")
    .replace("6-max", "9-max")
)


def lines(text):
    return [line.rstrip() for line in text.strip().split("\n")]


def test_pokerstars_own_text_comes_out_as_it_went_in():
    assert lines(written(STUD, "pokerstars")) == lines(STUD)
    assert lines(written(HOLDEM, "pokerstars"))[1:] == lines(HOLDEM.replace("1,200", "1200"))[1:]


def test_a_tournament_keeps_its_buy_in_level_and_table_size():
    header, table, *_ = lines(written(TOURNAMENT, "pokerstars"))
    assert "Tournament #77, $4.00+$4.00+$0.80 USD Hold'em No Limit - Level IV (" in header
    assert table == "Table 'Larch' 9-max Seat #1 is the button"
    assert json.loads(written(TOURNAMENT, "ohh"))["ohh"]["tournament_info"] == {
        "tournament_number": "77", "currency": "USD",
        "buyin_amount": 4, "bounty_fee_amount": 4, "fee_amount": 0.8,
    }  # fmt: skip


def test_a_table_size_that_is_not_stated_is_marked_as_inferred():
    assert "table-size-from-seats" not in inferred(audited(written(PACIFIC, "ohh")))
    assert "table-size-from-seats" in inferred(
        audited(written(PACIFIC.replace(" 6 Max", ""), "ohh"))
    )


def test_a_stud_hand_is_shown_in_the_order_of_the_deal():
    streets = [("fourth", "^3c", "^Jh"), ("fifth", "^4d", "^Qh"), ("sixth", "^8c", "^Th")]
    play = "antes; third; ana gets ?? ?? ^2c; bo gets 9s 9d ^9h; ana bring_in 3; bo call 3;"
    for street, hers, his in [*streets, ("seventh", "??", "5s")]:
        play += f"{street}; ana gets {hers}; bo gets {his}; bo check; ana check;"
    play += "showdown; bo show 5s Th Qh Jh 9h 9d 9s; ana show 2c 3c 4d 8c Ac Kd 7s; bo wins"
    text = written(table_log(play), "pokerstars")
    assert "bo: shows [9s 9d 9h Jh Qh Th 5s] (three of a kind, Nines)" in text
    assert "ana: shows [Ac Kd 2c 3c 4d 8c 7s]" in text


def test_ohh_gives_added_money_and_a_pot_before_rake():
    hand = json.loads(written(HOLDEM, "ohh"), parse_float=Decimal)["ohh"]
    assert (hand["site_name"], hand["start_date_utc"]) == ("PokerStars", "2021-07-04T16:00:05Z")
    assert [(one["street"], one.get("cards")) for one in hand["rounds"]] == [
        ("Preflop", None), ("Flop", ["Kd", "7c", "2s"]), ("Turn", ["9h"]), ("River", ["3d"]),
        ("Showdown", None),
    ]  # fmt: skip
    assert [(one["action"], one["amount"]) for one in hand["rounds"][0]["actions"]] == [
        ("Post SB", 0.5), ("Post BB", 1), ("Dealt Cards", 0), ("Raise", 3), ("Fold", 0), ("Call", 2),
    ]  # fmt: skip
    [pot] = hand["pots"]
    assert (pot["amount"], pot["rake"]) == (34.5, 1.5)
    assert pot["player_wins"] == [{"player_id": hand["hero_player_id"], "win_amount": 33}]
