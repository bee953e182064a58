"""The GGPoker reader, on hands written for these tests."""

import pytest

from ingest.money import parse_money
from tests.ingest.support import audit, fuzz, read

HAND = """\
Poker Hand #HD77: Hold'em No Limit ($1/$2) - 2023/05/06 07:08:09
Table 'NLHTeal2' 6-max Seat #1 is the button
Seat 1: Hero ($50 in chips)
Seat 2: 0a1b2c ($200 in chips)
Hero: posts small blind $1
0a1b2c: posts big blind $2
*** HOLE CARDS ***
Dealt to Hero [Ah Ad]
Dealt to 0a1b2c
Hero: raises $48 to $50 and is all-in
0a1b2c: calls $48
Hero: shows [Ah Ad]
0a1b2c: shows [Kh Kd]
*** FLOP *** [9s 2c 7d]
Hero: Chooses to EV Cashout
*** TURN *** [2c 7d 9s] [Jc]
*** RIVER *** [2c 7d 9s Jc] [3h]
Hero: Pays Cashout Risk ($9)
*** SHOWDOWN ***
Hero collected $95 from pot
*** SUMMARY ***
Total pot $100 | Rake $3 | Jackpot $2 | Bingo $0 | Fortune $0 | Tax $0
Board [2c 7d 9s Jc 3h]
Seat 1: Hero (small blind) showed [Ah Ad] and won ($95) with Pair of Aces, Cashout Risk ($9)
Seat 2: 0a1b2c (big blind) showed [Kh Kd] and lost with Pair of Kings
"""


def test_a_cash_out_moves_money_outside_the_pot():
    outcome = audit(HAND)
    assert (outcome.verdict, outcome.net["Hero"]) == ("clean", parse_money("36"))
    assert (outcome.rake, outcome.replay.fees) == (parse_money("3"), parse_money("2"))


def test_the_summary_must_agree_about_a_cash_out():
    assert audit(HAND.replace("Risk ($9)", "Risk ($8)", 1)).verdict == "unreadable"


def test_a_repeated_flop_may_change_its_order_but_not_its_cards():
    assert audit(HAND.replace("[9s 2c 7d]", "[9s 2c 7h]")).verdict == "unreadable"


@pytest.mark.parametrize(
    ("terms", "game", "limit", "ante"),
    [
        ("PLO-6 ($1/$2)", "6-card-omaha", "pot", 0),
        ("Hold'em No Limit (¥1/¥2(¥1))", "holdem", "none", 10_000),
        (
            "Tournament #5, PLO Night (Day 1) Hold'em No Limit - Level3(1/2(1))",
            "holdem",
            "none",
            10_000,
        ),
        ("Tournament #5, Bounty $3 PLO-5 Pot Limit - Level3 (1/2)", "5-card-omaha", "pot", 0),
    ],
)
def test_headers(terms, game, limit, ante):
    hand = read(HAND.replace("Hold'em No Limit ($1/$2)", terms))
    assert (hand.game, hand.limit, hand.stakes.ante) == (game, limit, ante)
    assert hand.stakes.big_blind == parse_money("2")


def test_fuzz():
    fuzz([HAND], 200)


def test_an_alias_is_no_person_but_a_screen_name_is():
    assert [seat.anonymous for seat in audit(HAND).hand.seats] == [False, True]
    assert not audit(HAND.replace("0a1b2c", "bart2")).hand.seats[1].anonymous
