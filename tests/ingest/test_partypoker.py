"""The partypoker reader, on hands written for these tests."""

import pytest

from ingest.events import BIG_BLIND, SMALL_BLIND
from ingest.model import UNSTATED
from ingest.money import parse_money as money
from ingest.readers.partypoker.words import game_in
from tests.ingest.support import (
    assert_same_however_saved,
    audit,
    changed,
    errors,
    fuzz,
    inferred,
    read,
)

CASH = """\
#Game No : 77001
***** Hand History for Game 77001 *****
$50 USD NL Texas Hold'em - Friday, July 04, 20:15:00 EDT 2014
Table Lisbon (Real Money)
Seat 1 is the button
Total number of players : 4/6
Seat 5: cy ( $50 USD )
Seat 1: ann ( $60 USD )
Seat 2: bo ( $40.50 USD )
Seat 6: idle ( $20 USD )
bo posts small blind [$0.25 USD].
cy posts big blind [$0.50 USD].
** Dealing down cards **
Dealt to ann [  Ks Kd ]
ann raises [$1.50 USD]
bo folds
cy calls [$1 USD]
** Dealing Flop ** [ 2c, 7d, Jh ]
cy checks
ann bets [$2 USD]
cy calls [$2 USD]
** Dealing Turn ** [ 3s ]
cy checks
ann checks
** Dealing River ** [ 9c ]
cy checks
ann bets [$5 USD]
cy folds
ann does not show cards.
ann wins $11.90 USD
"""
UNPRINTED_BLINDS = """\
***** Hand History for Game 77002 *****
NL Texas Hold'em $5 USD Buy-in Trny:4455 Level:3  Blinds(30/60) - Monday, May 03, 10:00:00 CEST 2010
Table Turbo (4455) Table #1 (Real Money)
Seat 3 is the button
Total number of players : 3/6
Seat 1: ann ( 1,500 )
Seat 2: bo ( 900 )
Seat 3: cy ( 2,000 )
Trny:4455 Level:4
Blinds(50/100)
** Dealing down cards **
cy raises [300]
ann folds
bo folds
cy wins 450 chips
"""
EXPORTED = """\
***** Hand History For Game 17000abc *****
0.50/1 Texas Holdem Game Table (NL) - Tue Jan 09 08:00:00 EST 2024
Table Table 31 (Real Money) -- Seat 1 is the button
Total number of players : 3/6
Seat 1: ann (€30)
Seat 2: bo (€100)
Seat 3: idle (€10)
ann posts small blind (0.50)
bo posts big blind (1)
** Dealing down cards **
ann raises 29.50 to 30
ann is all-In.
bo calls (29)
Creating Main Pot with € 57 with ann
** Dealing Flop ** :  [ 2c, 7d, Jh ]
** Dealing Turn ** :  [ 3s ]
** Dealing River ** :  [ 9c ]
** Summary **
Main Pot: €57 Rake: €3
Board: [ 2c, 7d, Jh, 3s, 9c ]
ann balance €57, bet €30, collected €57, net +€27[ Ks, Kd ] [ a pair of kings -- Ks,Kd,Jh,9c,7d ]
bo balance €70, lost €30[ Qs, Qd ] [ a pair of queens -- Qs,Qd,Jh,9c,7d ]
idle balance €10, sits out
"""


def test_a_cash_hand():
    outcome = audit(CASH)
    hand = outcome.hand
    assert (hand.hand_id, hand.table, hand.currency) == ("77001", "Lisbon", "USD")
    assert (hand.started_at, hand.seats[hand.hero].name) == (1404519300, "ann")
    assert outcome.net == {"ann": money("3.40"), "bo": -money("0.25"), "cy": -money("3.50")}
    assert outcome.rake == money("0.35")
    assert "blind-wrong" in [gap.rule for gap in outcome.unchecked]


@pytest.mark.parametrize("name", ["bo folds", "Seat 9: x", "a (b) [c]", "Dealt to", "Ødön: hi"])
def test_odd_names(name):
    outcome = audit(CASH.replace("cy", name))
    assert (outcome.verdict, outcome.net[name]) == ("clean", -money("3.50"))


@pytest.mark.parametrize(
    "line",
    [
        "cy: calls [$9 USD]",
        "railbird: ann wins $500 USD",
        "cy: x has joined the table.",
        "cy will be using their time bank for this hand.",
        "ann has won $5 USD bounty for eliminating bo.",
        "Player bo finished in 3 place and received $4 USD",
    ],
)
def test_chat_and_notices_change_nothing(line):
    assert audit(CASH.replace("bo folds\n", f"bo folds\n{line}\n")).net == audit(CASH).net


def test_an_unknown_action_is_quoted():
    outcome = audit(CASH.replace("cy calls [$2 USD]", "cy insures [$2 USD]"))
    assert outcome.verdict == "unreadable"
    assert "cy insures [$2 USD]" in outcome.reason


@pytest.mark.parametrize("end", ["ann does not", "ann wins $11"])
def test_a_hand_cut_short(end):
    assert audit(CASH[: CASH.index(end) + len(end)]).verdict == "truncated"


def test_a_newcomer_takes_the_free_seat_where_he_acts():
    text = CASH.replace("Seat 5: cy ( $50 USD )\n", "")
    outcome = audit(text.replace("cy posts", "cy has joined the table.\ncy posts"))
    assert outcome.net == audit(CASH).net
    assert [(s.number, s.stack) for s in outcome.hand.seats if s.name == "cy"] == [(3, UNSTATED)]
    assert "cy is not in the seat list" in audit(text).reason


def test_a_stranger_is_not_taken_for_a_notice():
    outcome = audit(CASH.replace("bo folds\n", "bo folds\nJackpot7 folds\n"))
    assert "Jackpot7 is not in the seat list" in outcome.reason


def test_a_short_big_blind_does_not_lower_the_stakes():
    text = CASH[: CASH.index("ann raises")].replace("cy ( $50", "cy ( $0.30")
    text = text.replace("[$0.50", "[$0.30") + "ann calls [$0.50 USD]\nann wins $1 USD\n"
    assert read(text).stakes.big_blind == money("0.50")


def test_unprinted_blinds_follow_from_the_last_level_line():
    assert audit(UNPRINTED_BLINDS).net == {
        "ann": -money("50"),
        "bo": -money("100"),
        "cy": money("150"),
    }
    notice = "There is no Small Blind in this hand.\n** Dealing"
    text = UNPRINTED_BLINDS.replace("** Dealing", notice).replace("450", "400")
    text = text.replace("bo folds\n", "").replace("cy raises", "bo folds\ncy raises")
    assert audit(text).net == {"ann": -money("100"), "bo": 0, "cy": money("100")}


FIVE_LISTED = UNPRINTED_BLINDS.replace(
    "Trny:4455 Level:4", "Seat 4: di ( 700 )\nSeat 5: ed ( 800 )\nTrny:4455 Level:4"
)


def test_unprinted_blinds_pass_over_players_who_are_not_dealt_in():
    outcome = audit(FIVE_LISTED)
    assert (outcome.verdict, outcome.net) == ("clean", audit(UNPRINTED_BLINDS).net)
    assert inferred(outcome) == ["unprinted-blinds", "sitting-out"]
    assert [event.inferred for event in outcome.hand.events[:3]] == [*["unprinted-blinds"] * 2, ""]
    assert {"blind-wrong", "out-of-turn"} <= {gap.rule for gap in outcome.unchecked}


def test_only_an_older_tournament_prints_a_run_of_folds_out_of_order():
    text = UNPRINTED_BLINDS.replace("ann folds\nbo folds", "bo folds\nann folds")
    assert (audit(text).verdict, inferred(audit(text))[-1]) == ("clean", "fold-order")
    posts = "ann posts small blind [50].\nbo posts big blind [100].\n** Dealing"
    assert errors(audit(text.replace("** Dealing", posts)))[0][0] == "out-of-turn"
    early = UNPRINTED_BLINDS.replace("cy raises [300]\nann folds", "ann folds\ncy raises [300]")
    assert errors(audit(early))[0][0] == "wrong-opener"


def test_a_disconnected_player_who_never_acts_again_is_protected():
    text = CASH[: CASH.index("cy checks")] + "cy could not respond in time.(disconnected)\n"
    text += "** Dealing Turn ** [ 3s ]\n** Dealing River ** [ 9c ]\nann shows [ Ks, Kd ]\n"
    outcome = audit(text + "cy doesn't show [ As, Ad ]\ncy wins $3.10 USD\n")
    assert outcome.verdict == "clean"
    assert {"disconnect-protection", "winner-shown"} <= set(inferred(outcome))


@pytest.mark.parametrize("level", ["Blinds(1.2K/2.5K)", "Ciegas(50/100)"])
def test_unprinted_blinds_are_not_missed_where_the_level_is_not_understood(level):
    outcome = audit(UNPRINTED_BLINDS.replace("Blinds(50/100)", level))
    assert outcome.verdict == "unreadable" and "no level line" in outcome.reason


def test_an_all_in_before_the_deal_is_the_blind_that_was_due():
    text = EXPORTED.replace("bo posts big blind (1)", "bo is all-In [1]").replace("€100", "€1")
    assert [event.kind for event in read(text).events[:2]] == [SMALL_BLIND, BIG_BLIND]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("$50 USD NL", "$0.25/$0.50 USD fastforward NL"),
        ("$50 USD NL Texas Hold'em", "0,25 $/0,50 $ Texas Holdem Game Table (NL)"),
        ("cy calls [$1 USD]", "cy call $1 USD"),
        ("cy calls [$1 USD]", "cy calls [1,00 $]"),
        ("cy folds", 'cy folds"'),
        ("ann does not show cards.", "ann mucks her hand."),
        ("$11.90 USD", "11,90 $ from the Main Pot"),
        ("$11.90 USD", "$11.90 USD\nann takes a bow [ Ks, Kd ]"),
    ],
)
def test_other_wordings(old, new):
    outcome = audit(CASH.replace(old, new))
    assert (outcome.verdict, outcome.net) == ("clean", audit(CASH).net)


def test_an_all_in_with_no_amount():
    outcome = audit(EXPORTED.replace("ann raises 29.50 to 30\n", ""))
    assert (outcome.net, inferred(outcome)) == (audit(EXPORTED).net, ["all-in-from-stack"])


@pytest.mark.parametrize(("won", "verdict"), [("60000004", "clean"), ("60000400", "violations")])
def test_a_tournament_rounds_its_large_chip_counts(won, verdict):
    text = EXPORTED.replace("(NL)", "(NL) (MTT Tournament #5)").replace(" Rake: €3", "")
    text = text.replace("29.50", "29999999.50").replace("(29)", "(29999999)").replace("€", "")
    text = text.replace("30", "30000000").replace("(100)", "(90000000)").replace("57", won)
    assert audit(text).verdict == verdict


def test_a_summary_line_in_new_words_is_passed_over():
    outcome = audit(EXPORTED.replace("idle balance €10, sits out", "idle is away, with €10"))
    assert (outcome.verdict, len(outcome.hand.passed_over)) == ("clean", 1)
    assert audit(EXPORTED.replace("collected €57", "took €57")).verdict != "clean"


def test_an_exported_hand():
    outcome = audit(EXPORTED)
    assert outcome.net == {"ann": money("27"), "bo": -money("30")}
    assert (outcome.verdict, outcome.rake, outcome.hand.currency) == ("clean", money("3"), "EUR")


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("collected €57", "collected €55", "pot-mismatch"),
        ("Main Pot: €57", "Main Pot: €58", "pot-mismatch"),
        ("[ Qs, Qd ]", "[ As, Ad ]", "wrong-winner"),
        ("big blind (1)", "big blind (2)", "blind-wrong"),
    ],
)
def test_faults_in_an_exported_hand(old, new, rule):
    assert errors(audit(changed(EXPORTED, old, new)[0]))[0][0] == rule


def test_a_raise_whose_figures_disagree():
    assert audit(EXPORTED.replace("to 30", "to 31")).verdict == "unreadable"


def test_saved_another_way_and_damaged():
    assert_same_however_saved(f"{CASH}\n{UNPRINTED_BLINDS}\n{EXPORTED}")
    fuzz([CASH, UNPRINTED_BLINDS, EXPORTED], 300)


def test_a_showdown_where_nobody_can_make_a_hand_keeps_the_faults_before_it():
    dealt = CASH[: CASH.index("Dealt to")].replace("NL Texas Hold'em", "PL Omaha")
    no_flop = """\
ann folds
cy checks
cy checks
bo checks
cy checks
** Dealing Turn ** [ 3s ]
bo checks
cy checks
** Dealing River ** [ 9c ]
bo checks
bo calls [$0.25 USD]
bo shows [ Ks, Kd, 4h, 5h ]
cy shows [ Qs, Qd, 4c, 5c ]
cy wins $1 USD
"""
    outcome = audit(dealt + no_flop)
    assert outcome.verdict == "violations", outcome.reason
    assert "wrong-winner" in [gap.rule for gap in outcome.unchecked]
    assert "wrong-winner" not in [finding.rule for finding in outcome.findings]


@pytest.mark.parametrize(
    ("terms", "game"),
    [
        ("$1/$2 USD FL 2-7 Razz", "2-7-razz"),
        ("$1/$2 USD Five Card Stud", "five-card-stud"),
        ("$2/$5 Stud", "stud"),
        ("$1/$2 7 Card Stud Hi-Lo", "stud-hilo"),
        ("PL Omaha $5 USD Buy-in", "omaha"),
        ("PL Omaha 50 Buy-in", "omaha"),
        ("$50 USD PLO5 Hi/Lo", "5-card-omaha-hilo"),
        ("$50 NL Texas Hold'em Short Deck", "short-deck"),
    ],
)
def test_a_game_goes_by_any_of_its_titles(terms, game):
    assert game_in(terms) == game


def test_a_draw_game_is_named_and_set_aside():
    outcome = audit(CASH.replace("NL Texas Hold'em", "FL Badeucey"))
    assert (outcome.verdict, "Badeucey" in outcome.reason) == ("unsupported", True)
