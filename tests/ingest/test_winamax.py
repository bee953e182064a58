"""The Winamax reader, on hands written for these tests."""

import pytest

from ingest.money import parse_money
from tests.ingest.support import audit, errors, fuzz

HAND = """\
Winamax Poker - CashGame - HandId: #71-8-1500 - Holdem no limit (1€/2€) - 2018/02/03 10:00:00 UTC
Table: 'Rennes 03' 5-max (real money) Seat #1 is the button
Seat 1: Ivy (200€)
Seat 2: Ash (80€)
Seat 3: Oak (150€)
Seat 4: Elm (90€)
*** ANTE/BLINDS ***
Oak posts small blind 1€
Elm posts big blind 2€
Dealt to Ivy [Ah Qd]
*** PRE-FLOP ***
Ivy raises 4€ to 6€
Oak folds
Elm calls 4€
*** FLOP *** [2c 7d 9s]
Elm checks
Ivy bets 8€
Elm folds
Ivy collected 20.50€ from pot
*** SUMMARY ***
Total pot 20.50€ | Rake 0.50€
Board: [2c 7d 9s]
Seat 1: Ivy (button) won 20.50€
"""
STUD = """\
Winamax Poker - CashGame - HandId: #7-9-15 - Razz fixed limit (1€/5€/10€) - 2018/02/03 10:00:00 UTC
Table: 'Rennes' 6-max (real money)
Seat 1: Ivy (200€)
Seat 2: Oak (150€)
*** ANTE/BLINDS ***
Ivy posts ante 1€
Oak posts ante 1€
*** 3rd STREET ***
Dealt to Ivy [2c 3d Kh]
Dealt to Oak [X X 4s]
Ivy brings in 2€
Oak raises 5€ to 5€
Ivy raises 3€ to 8€
Oak folds
Ivy collected 17€ from pot
*** SUMMARY ***
Total pot 17€ | No rake
Seat 1: Ivy won 17€
"""


def test_the_award_holds_the_uncalled_bet_and_a_silent_seat_sits_out():
    outcome = audit(HAND)
    assert outcome.verdict == "clean"
    assert outcome.net == {"Ivy": parse_money("6.50"), "Oak": -10_000, "Elm": -60_000}


def test_the_printed_pot_is_checked():
    assert errors(audit(HAND.replace("pot 20.50", "pot 21.50")))[0][0] == "pot-mismatch"


@pytest.mark.parametrize("words", ["3€ to 8€", "5€ to 10€"])
def test_a_raise_by_the_bring_in_with_or_without_his_bring_in(words):
    outcome = audit(STUD.replace("3€ to 8€", words))
    assert (outcome.verdict, outcome.net["Ivy"]) == ("clean", parse_money("6"))


def test_a_raise_of_the_wrong_size_on_third_street():
    assert errors(audit(STUD.replace("3€ to 8€", "4€ to 9€")))[0][0] == "bet-wrong-size"


def test_house_money():
    text = HAND.replace("Dealt", "Escape to Pot: total 10€\nDealt").replace("20.50", "30.50")
    assert audit(text).net["Ivy"] == parse_money("16.50")


def test_a_bounty_is_no_part_of_the_stack():
    assert audit(HAND.replace("(200€)", "(200€, 1.80€ bounty)")).verdict == "clean"


def test_a_bomb_pot_is_not_accused():
    antes = "Ivy posts ante 6€\nElm posts ante 6€\n*** PRE-FLOP ***\n"
    text = HAND[: HAND.index("Oak posts")] + antes + HAND[HAND.index("*** FLOP") :]
    assert audit(text).verdict == "unsupported"


def test_fuzz():
    fuzz([HAND, STUD], 200)
