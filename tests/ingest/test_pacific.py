"""The 888 reader, on hands written for these tests."""

import pytest

from ingest.money import parse_money as money
from tests.ingest.support import assert_same_however_saved, audit, changed, errors, fuzz

HAND = """\
#Game No : 5501
***** 888poker Hand History for Game 5501 *****
$5/$10 Blinds No Limit Holdem - *** 02 03 2019 18:00:00
Table Porto 6 Max (Real Money)
Seat 1 is the button
Total number of players : 4
Seat 1: ann ( $1,200 )
Seat 2: bo ( $400 )
Seat 4: cy ( $1,199.50 )
Seat 6: di ( $900 )
bo posts small blind [$5]
cy posts big blind [$10]
di posts dead blind [$5 + $10]
** Dealing down cards **
Dealt to ann [ Js, Jd ]
di checks
ann raises [$1,200]
bo folds
cy calls [$1,189.50]
di folds
** Dealing flop ** [ 2c, 7d, Qh ]
** Dealing turn ** [ 3s ]
** Dealing river ** [ 9c ]
** Summary **
ann shows [ Js, Jd ]
cy shows [ As, Ad ]
cy collected [ $2,415 ]
"""
NET = {"ann": -money("1199.50"), "bo": -money("5"), "cy": money("1215.50"), "di": -money("15")}


def test_the_rake_and_the_uncalled_bet_are_inferred():
    outcome = audit(HAND)
    assert (outcome.verdict, outcome.site, outcome.table) == ("clean", "888", "Porto")
    assert (outcome.net, outcome.rake) == (NET, money("4"))


def test_an_uncalled_bet_that_is_collected_and_is_less_than_the_rake():
    outcome = audit(HAND + "ann collected [ $0.50 ]\n")
    assert (outcome.verdict, outcome.net) == ("clean", NET)


@pytest.mark.parametrize("thousands", [".", " ", "\xa0"])
def test_the_players_own_locale(thousands):
    text = HAND.replace(".50", "#50").replace("$1,", f"$1{thousands}").replace("#50", ",50")
    text = text.replace("$2,", f"$2{thousands}").replace("Js, Jd", "Kns, BKaro").replace("Qh", "Dh")
    assert audit(text).net == NET


def test_a_fold_before_the_deal_declines_a_blind():
    text = HAND.replace("Seat 4:", "Seat 3: ed ( $50 )\nSeat 4:")
    assert audit(text.replace("cy posts", "ed folds\ncy posts")).net == NET
    assert audit(text).verdict == "violations"


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("cy collected", "ann collected", "wrong-winner"),
        ("[ $2,415 ]", "[ $2,515 ]", "pot-mismatch"),
        ("small blind [$5]", "small blind [$3]", "blind-wrong"),
        ("bo folds\n", "", "out-of-turn"),
        ("[ 3s ]", "[ Js ]", "duplicate-card"),
    ],
)
def test_faults(old, new, rule):
    assert errors(audit(changed(HAND, old, new)[0]))[0][0] == rule


def test_a_hand_cut_short():
    assert audit(HAND[: HAND.index("cy collected")]).verdict == "truncated"
    assert audit(HAND[:-6]).verdict == "truncated"


def test_saved_another_way_and_damaged():
    assert_same_however_saved(HAND)
    fuzz([HAND], 200)
