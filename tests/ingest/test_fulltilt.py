"""The Full Tilt reader, on hands written for these tests."""

from datetime import UTC, datetime

import pytest

from ingest.money import parse_money
from tests.ingest.support import audit, errors, fuzz, read

HAND = """\
Full Tilt Poker Game #901: Table Larch (6 max) - $1/$2 - No Limit Hold'em - 9:05:00 ET - 2010/07/04
Seat 1: Ivy ($1,200)
Seat 2: Oak ($60)
Seat 4: Elm ($90)
Seat 5: Ash ($40), is sitting out
Oak posts the small blind of $1
Elm posts the big blind of $2
The button is in seat #1
*** HOLE CARDS ***
Dealt to Ivy [Ah Ad]
Ivy raises to $6
Oak has 15 seconds left to act
Oak raises to $60, and is all in
Elm folds
Ivy calls $54
Oak shows [Kh Kd]
Ivy shows [Ah Ad]
*** FLOP *** [2c 7d 9s] (Total Pot: $122, 2 Players, 1 All-In)
*** TURN *** [2c 7d 9s] [Jc]
*** RIVER *** [2c 7d 9s Jc] [3h]
Oak shows a pair of Kings
Ivy shows a pair of Aces
Ivy wins the pot ($119) with a pair of Aces
*** SUMMARY ***
Total pot $122 | Rake $3
Board: [2c 7d 9s Jc 3h]
Seat 1: Ivy (button) showed [Ah Ad] and won ($119) with a pair of Aces
Seat 2: Oak (small blind) showed [Kh Kd] and lost with a pair of Kings
Seat 4: Elm (big blind) folded before the Flop
Seat 5: Ash is sitting out
"""
NETS = {"Ivy": parse_money("59"), "Oak": -parse_money("60"), "Elm": -parse_money("2")}


def test_a_hand():
    outcome = audit(HAND)
    assert (outcome.verdict, outcome.net, outcome.table) == ("clean", NETS, "Larch")
    assert outcome.started_at == datetime(2010, 7, 4, 13, 5, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("terms", "game", "currency", "big_blind"),
    [
        ("Table A - B (deep) - PL Omaha H/L - €1/€2", "omaha-hilo", "EUR", "2"),
        ("Table Larch - 5/10 - No Limit Hold'em", "holdem", "play", "10"),
        (
            "$3 - Turbo (77), Table 4 - 1.5K/3K Ante 300 - NL Hold'em",
            "holdem",
            "tournament",
            "3000",
        ),
    ],
)
def test_headers(terms, game, currency, big_blind):
    hand = read(HAND.replace("Table Larch (6 max) - $1/$2 - No Limit Hold'em", terms))
    assert (hand.game, hand.currency) == (game, currency)
    assert hand.stakes.big_blind == parse_money(big_blind)


@pytest.mark.parametrize(
    "line",
    [
        "Elm: calls $58",
        "Elm:",
        "Elm: Ivy wins the pot ($5)",
        "Elm calls 5 (Observer): folds",
        "newcomer: *** FLOP *** [Ah Ad Ac]",
        "Ash adds $1,000",
        "Ash has 90 seconds to reconnect",
        "The blinds are now $2/$4",
    ],
)
def test_chat_and_notices_change_nothing(line):
    outcome = audit(HAND.replace("Elm folds\n", f"{line}\nElm folds\n"))
    assert (outcome.verdict, outcome.net) == ("clean", NETS)


@pytest.mark.parametrize("name", ["Ivy folds", "Ivy raises", "a: b", "Ivy: x", "Seat 9", "(x) [y]"])
def test_odd_names(name):
    outcome = audit(HAND.replace("Oak", name))
    assert (outcome.verdict, outcome.net[name]) == ("clean", NETS["Oak"])


def test_an_action_that_is_not_understood_is_quoted():
    outcome = audit(HAND.replace("Elm folds", "Elm wagers $9"))
    assert outcome.verdict == "unreadable"
    assert "Elm wagers $9" in outcome.reason


def test_an_award_printed_only_in_the_summary_is_audited():
    text = HAND.replace("Ivy wins the pot ($119) with a pair of Aces\n", "")
    assert audit(text).net == NETS
    assert errors(audit(text.replace("Ah Ad", "Qh Qd")))[0][0] == "wrong-winner"


def test_lost_actions_are_a_cut_and_no_fault():
    text = HAND[: HAND.index("Elm folds")] + HAND[HAND.index("*** SUMMARY") :]
    assert audit(text).verdict == "truncated"


def test_a_cap_that_the_header_does_not_state():
    text = HAND.replace("$1/$2 - No Limit Hold'em", "CAP NL Hold'em - $1/$2")
    text = text.replace("($60)", "($500)").replace("all in", "capped")
    assert audit(text.replace("calls $54", "calls $54, and is capped")).net == NETS


def test_dashes_that_a_word_processor_lengthened():
    assert audit(HAND.replace(" - ", " \u2013 ")).net == NETS


def test_a_cancelled_hand_is_void():
    assert (
        audit(HAND[: HAND.index("Elm folds")] + "Hand #901 has been canceled\n").verdict == "void"
    )


def test_fuzz():
    fuzz([HAND], 200)
