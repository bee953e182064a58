"""The Bovada reader, on hands written for these tests."""

import re

import pytest

from ingest.money import money_text
from ingest.money import parse_money as money
from tests.ingest.support import assert_same_however_saved, audit, changed, errors, fuzz, inferred

TOURNAMENT = """\
Ignition Hand #8801: HOLDEM Tournament #42 TBL#3, Turbo- Level 4 (50/100) - 2020-01-15 12:00:00
Seat 310: Big Blind (900 in chips)
Seat 17: UTG (6 in chips)
Seat 204: Dealer [ME] (3,000 in chips)
Seat 55: Small Blind (2,000 in chips)
Dealer [ME] : Set dealer [3]
Big Blind : Ante chip 10
UTG : All-in 6
Dealer [ME] : Ante chip 10
Small Blind : Ante chip 10
Small Blind : Small blind 50
Big Blind : Big blind 100
*** HOLE CARDS ***
Big Blind : Card dealt to a spot [8c 4d]
UTG : Card dealt to a spot [Qs 5h]
Dealer [ME] : Card dealt to a spot [Ks Kd]
Small Blind : Card dealt to a spot [6c 6d]
Dealer [ME] : Raises 250 to 250
Small Blind : Call 200
Big Blind : Folds(timeout)
*** FLOP *** [2c 7d Jh]
Small Blind : Checks
Dealer [ME] : Checks
*** TURN *** [2c 7d Jh] [3s]
Small Blind : Checks
Dealer [ME] : Bets 400
Small Blind : Folds
Dealer [ME] : Return uncalled portion of bet 400
*** RIVER *** [2c 7d Jh 3s] [9c]
Dealer [ME] : Showdown [Ks Kd Jh 9c 7d] (One pair)
UTG : Showdown [Qs Jh 9c 7d 5h] (High Card)
Dealer [ME] : Hand Result-Side Pot 612
Dealer [ME] : Hand Result 24
UTG : Ranking 90
*** SUMMARY ***
Total Pot(636)
Board [2c 7d Jh 3s 9c]
Seat+310: Big Blind Folded before the FLOP
Seat+17: UTG lose with High Card [Qs 5h-Qs Jh 9c 7d 5h]
Seat+204: Dealer 636  with One pair [Ks Kd-Ks Kd Jh 9c 7d]
Seat+55: Small Blind Folded on the TURN
"""
NET = {
    "Big Blind": -money("110"),
    "UTG": -money("6"),
    "[ME]": money("376"),
    "Small Blind": -money("260"),
}
STUD = """\
Bovada Hand #8802 TBL#9 7CARD Fixed Limit - 2013-06-01 12:00:00
Seat+1: $20 in chips
Seat+3 [ME]: $30 in chips
Seat+1 : Ante chip $0.10
Seat+3 [ME] : Ante chip $0.10
*** 3RD STREET ***
Seat+1 : Card dealt to a spot [As Ad 3c]
Seat+3 [ME] : Card dealt to a spot [5s 6s Kh]
Seat+1 : Bring_in chip $0.25
Seat+3 [ME] : Raises $1 to $1
Seat+1 : Calls $0.75
*** 4TH STREET ***
Seat+1 : Card dealt to a spot [8d]
Seat+3 [ME] : Card dealt to a spot [9h]
Seat+3 [ME] : Bets $1
Seat+1 : Calls $1
*** 5TH STREET ***
Seat+1 : Card dealt to a spot [Ah]
Seat+3 [ME] : Card dealt to a spot [2d]
Seat+1 : Bets $2
Seat+3 [ME] : Folds
Seat+1 : Return uncalled portion of bet $2
Seat+1 : Hand result $4
*** SUMMARY ***
Total Pot($4.20) | Rake ($0.20)
Seat+1:  $4 [Does not show]
Seat+3:  Folded on the 5TH STREET
"""


def test_positions_give_the_order_of_entrants():
    outcome = audit(TOURNAMENT)
    hand = outcome.hand
    assert (outcome.verdict, outcome.net) == ("clean", NET)
    assert (hand.limit, hand.started_at, hand.seats[hand.hero].name) == ("none", 1579107600, "[ME]")


@pytest.mark.parametrize("board", ["", r"Card dealt to table \1\n"])
def test_older_hands_mark_no_streets(board):
    text = re.sub(r"\*\*\* (?:FLOP|TURN|RIVER) .*(\[.*\])\n", board, TOURNAMENT)
    outcome = audit(text)
    assert (outcome.verdict, outcome.net) == ("clean", NET)
    assert len(outcome.replay.table.board) == 5


def test_a_header_that_is_a_level_ahead_leaves_the_blinds_unchecked():
    outcome = audit(TOURNAMENT.replace("(50/100)", "(100/200)"))
    assert outcome.verdict == "clean"
    assert "blind-wrong" in [gap.rule for gap in outcome.unchecked]


@pytest.mark.parametrize(
    ("text", "old", "new", "rule"),
    [
        (TOURNAMENT, "Big blind 100", "Big blind 80", "blind-wrong"),
        (TOURNAMENT, "250 to 250", "150 to 150", "bet-wrong-size"),
        (TOURNAMENT, "of bet 400", "of bet 300", "uncalled-bet-wrong"),
        (TOURNAMENT, "Dealer [ME] : Hand Result 24", "UTG : Hand Result 24", "wrong-winner"),
        (TOURNAMENT, "Showdown [Qs", "Showdown [As", "shown-cards-differ"),
        (TOURNAMENT, "Pot(636)", "Pot(640)", "pot-mismatch"),
        (STUD, "[5s 6s Kh]", "[5s 6s 2h]", "bring-in-wrong-player"),
        (STUD, "[Ah]", "[4h]", "wrong-opener"),
        (STUD, "Bets $2", "Bets $3", "bet-wrong-size"),
        (STUD, "Rake ($0.20)", "Rake ($0.10)", "pot-mismatch"),
    ],
)
def test_faults(text, old, new, rule):
    assert audit(text).verdict == "clean"
    assert errors(audit(changed(text, old, new)[0]))[0][0] == rule


def test_a_line_that_the_export_repeats():
    outcome = audit(TOURNAMENT.replace("Small Blind : Call 200\n", "Small Blind : Call 200\n" * 3))
    assert outcome.verdict == "unreadable"
    assert "repeated" in outcome.reason


def test_a_hand_cut_short():
    assert audit(TOURNAMENT[: TOURNAMENT.index("Total Pot")]).verdict == "truncated"


def test_saved_another_way_and_damaged():
    assert_same_however_saved(f"{TOURNAMENT}\n{STUD}")
    fuzz([TOURNAMENT, STUD], 300)


ZONE = """\
Ignition Hand #8803  Zone Poker ID#12 OMAHAZonePoker Pot Limit - 2022-05-06 07:08:09
Seat 1: Small Blind ($30 in chips)
Seat 2: Big Blind ($18 in chips)
Seat 3: Dealer [ME] ($25 in chips)
Dealer  [ME] : Set dealer [3]
Small Blind : Small Blind $0.10
Big Blind : Big blind $0.25
*** HOLE CARDS ***
Small Blind : Card dealt to a spot [Ah Ad 9c 8c]
Big Blind : Card dealt to a spot [2s 5d 9h Kc]
Dealer  [ME] : Card dealt to a spot [3s 3d 7h Jc]
Dealer  [ME] : Folds
Small Blind : Raises $0.65 to $0.75
Big Blind : Folds
Small Blind : Return uncalled portion of bet $0.50
Small Blind : Hand result $0.50
Enter(Auto)
*** SUMMARY ***
"""


def test_a_zone_hand_may_end_at_a_bare_summary():
    assert (audit(ZONE).verdict, audit(ZONE).net["Small Blind"]) == ("clean", money("0.25"))
    assert audit(ZONE + "Dealer  [ME] : Leave(Auto)\n").net == audit(ZONE).net
    assert errors(audit(ZONE.replace("result $0.50", "result $0.60")))[0][0] == "pot-mismatch"
    assert audit(ZONE.replace("Small Blind : Hand result $0.50\n", "")).verdict == "truncated"
    assert audit(ZONE.removesuffix("*** SUMMARY ***\n")).verdict == "truncated"
    assert audit(TOURNAMENT[: TOURNAMENT.index("Total Pot")]).verdict == "truncated"


def test_what_a_tournament_leaves_to_be_inferred():
    outcome = audit(TOURNAMENT)
    assert inferred(outcome) == ["seats-from-positions", "all-in-posts", "usual-limit"]
    assert all(seat.anonymous and seat.inferred for seat in outcome.hand.seats)


@pytest.mark.parametrize(("total", "limit"), [("0.75", "pot"), ("3.10", "none")])
def test_omaha_with_no_stated_limit(total, limit):
    over = money(total) - money("0.25")
    text = ZONE.replace(" Pot Limit", "").replace("$0.65 to $0.75", f"${total}")
    outcome = audit(text.replace("bet $0.50", f"bet ${money_text(over)}"))
    assert (outcome.verdict, outcome.hand.limit) == ("clean", limit)
    assert "bet-wrong-size" in [gap.rule for gap in outcome.unchecked]


def test_new_words_are_passed_over_only_once_the_play_is_decided():
    outcome = audit(TOURNAMENT.replace("UTG : Showdown [Qs Jh 9c 7d 5h]", "UTG : Concedes [Qs 5h]"))
    assert (outcome.verdict, outcome.net, len(outcome.hand.passed_over)) == ("clean", NET, 1)
    assert audit(TOURNAMENT.replace("Folds(timeout)", "Concedes")).verdict == "unreadable"
    assert audit(ZONE.replace("Enter(Auto)", "Big Blind : Refund $9")).verdict == "clean"
    raked = ZONE.replace("result $0.50", "result $0.25")
    assert audit(raked.replace("Enter(Auto)", "Big Blind : Share $0.25")).verdict == "unreadable"


def test_five_card_stud_has_its_own_streets():
    text = STUD.replace("7CARD", "5 Card Stud").replace("As Ad", "As").replace("5s 6s", "5s")
    for old, new in (("3RD", "2ND"), ("4TH", "3RD"), ("5TH", "4TH")):
        text = text.replace(old, new)
    outcome = audit(text)
    assert (outcome.game, outcome.verdict) == ("five-card-stud", "clean")
