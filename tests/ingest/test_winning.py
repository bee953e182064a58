"""Both Winning layouts, on hands written for these tests."""

import pytest

from ingest.money import CENT
from tests.ingest.support import assert_same_however_saved, audit, changed, errors, fuzz, read

NEW = """\
Hand #501 - Holdem(No Limit) - $0.10/$0.25 - 2024/07/01 10:00:00 UTC
Long Pier 6-max Seat #5 is the button
Seat 1: ana ($20.00)
Seat 2: bo ($20.00)
Seat 4: dee will be allowed to play after the button
Seat 5: cy ($20.00)
ana posts the small blind $0.10
bo posts the big blind $0.25
*** HOLE CARDS ***
Dealt to bo [Th As]
cy raises $0.75 to $0.75
ana folds
bo calls $0.50
*** FLOP *** [2d 7c 9s]
Main pot $1.52 | Rake $0.08
bo bets $1.00
cy folds
Uncalled bet ($1.00) returned to bo
bo does not show
*** SUMMARY ***
Total pot $1.52 | Rake $0.06 | JP Fee $0.02
Board [2d 7c 9s]
Seat 1: ana (small blind) folded on the Pre-Flop
Seat 2: bo did not show and won $1.52
Seat 5: cy (button) folded on the Flop
"""
OLD = """\
Game started at: 2024/7/1 10:0:0
Game ID: 501 0.10/0.25 Long Pier (JP) (Hold'em)
Seat 5 is the button
Seat 1: ana (20).
Seat 2: bo (20).
Seat 4: dee (20).
Seat 5: cy (20).
Player ana has small blind (0.10)
Player bo has big blind (0.25)
Player dee wait BB
Player ana received a card.
Player ana received a card.
Player bo received card: [10h]
Player bo received card: [As]
Player cy received a card.
Player cy received a card.
Player cy raises (0.75)
Player ana folds
Player bo calls (0.50)
*** FLOP ***: [2d 7c 9s]
Player bo bets (1)
Player cy is timed out.
Player cy folds
Uncalled bet (1) returned to bo
Player bo mucks cards
------ Summary ------
Pot: 1.52. Rake 0.06. JP fee 0.02
Board: [2d 7c 9s]
Player ana does not show cards.Bets: 0.10. Collects: 0. Loses: 0.10.
*Player bo mucks (does not show cards). Bets: 0.75. Collects: 1.52. Wins: 0.77.
Player cy does not show cards.Bets: 0.75. Collects: 0. Loses: 0.75.
Game ended at: 2024/7/1 10:0:40
"""
both = pytest.mark.parametrize("text", [NEW, OLD], ids=["new", "old"])


@both
def test_the_same_hand_in_either_layout(text):
    outcome = audit(text)
    assert (outcome.verdict, outcome.site, outcome.hand_id) == ("clean", "winning", "501")
    assert outcome.net == {"ana": -10 * CENT, "bo": 77 * CENT, "cy": -75 * CENT}
    hand = outcome.hand
    assert (hand.started_at, hand.currency, hand.hero, hand.limit) == (1719828000, "USD", 1, "none")


@both
@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [("0.50", "0.40", "call-wrong-amount"), ("[2d 7c", "[2d As", "duplicate-card")],
)
def test_a_fault_is_found_on_its_line(text, old, new, rule):
    text, line = changed(text, old, new)
    assert errors(audit(text))[0][::2] == (rule, line)


@both
def test_the_printed_rake_is_checked(text):
    assert errors(audit(text.replace("0.06", "0.05")))[0][0] == "pot-mismatch"


@both
@pytest.mark.parametrize("name", ["bo folds", "(((", "x (9)", "Seat 3: x", "Dealt to", "王: [As]"])
def test_odd_names_change_nothing(text, name):
    outcome = audit(text.replace("cy", name))
    assert (outcome.verdict, outcome.net.get(name)) == ("clean", -75 * CENT)


@both
def test_chat_is_passed_over_but_unknown_play_is_not(text):
    assert audit(text.replace("*** FLOP", "cy: bo bets $5\n*** FLOP")).verdict == "clean"
    outcome = audit(text.replace("bo bets", "bo wagers"))
    assert outcome.verdict == "unreadable" and "bo wagers" in outcome.reason


@both
def test_a_hand_cut_before_its_award_is_truncated(text):
    for length in range(120, text.rindex("1.52"), 11):
        assert audit(text[:length]).verdict == "truncated", text[:length]


def test_an_old_jackpot_table_takes_an_unprinted_quarter_and_no_other_sum():
    text = OLD.replace(". JP fee 0.02", "")
    assert errors(audit(text))[0][0] == "pot-mismatch"
    text = text.replace("1.52", "1.29").replace("0.77", "0.54")
    assert audit(text).verdict == "clean"
    assert audit(text.replace(" (JP)", "")).verdict == "violations"


def test_the_old_layout_is_fixed_limit_where_its_figures_are_bets():
    assert read(OLD.replace("0.10/0.25", "0.25/0.50")).limit == "fixed"


def test_an_all_in_with_chips_left_shows_the_cap_of_a_cap_table():
    text = OLD.replace("bets (1)", "allin (1)")
    assert audit(text).verdict == "unreadable"
    outcome = audit(text.replace("(JP)", "- CAP -"))
    assert (outcome.verdict, outcome.hand.stakes.cap) == ("clean", 175 * CENT)


@both
def test_saved_another_way(text):
    assert_same_however_saved(text)


def test_fuzz():
    fuzz([NEW, OLD], 800)
