"""What the PokerStars family of readers assumes: each step is named, and goes no further."""

import pytest

from tests.ingest import test_fulltilt as fulltilt
from tests.ingest import test_ggpoker as ggpoker
from tests.ingest import test_winamax as winamax
from tests.ingest import test_winning as winning
from tests.ingest.stars_hands import DRAW, HOLDEM
from tests.ingest.support import audit, errors, inferred

DEAD_BUTTON = """\
Game Hand #502 - Tournament #77 - Holdem(No Limit) - Level 2 (10.00/20.00)- 2024/07/01 10:00:00 UTC
Table '3' 9-max Seat #4 is the button
Seat 1: ana (900.00)
Seat 4: bo (900.00)
Seat 5: cy (900.00)
bo posts the small blind 10.00
cy posts the big blind 20.00
*** HOLE CARDS ***
ana folds
bo folds
cy does not show
*** SUMMARY ***
Total pot 30.00
Seat 1: ana folded on the Pre-Flop and did not bet
Seat 4: bo (small blind) folded on the Pre-Flop
Seat 5: cy did not show and won 30.00
"""
CONVERTED = HOLDEM.replace("#9001", "#" + "9" * 24)
FIVE_CARDS = ("Hold'em", "Omaha", "Ah Kh", "Ah Kh 4c 4d 5s", "Qc Qd", "Qc Qd 6c 6d Js")
UNPRINTED_FEE = ("1.52. Rake 0.06. JP fee 0.02", "1.29. Rake 0.06", "1.52", "1.29", "0.77", "0.54")


def edited(text, *edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


STEPS = {
    "dead-button": DEAD_BUTTON,
    "game-from-cards": edited(CONVERTED, *FIVE_CARDS),
    "looser-limit": edited(HOLDEM, "No Limit", "Pot Limit Pre-Flop, No Limit Post-Flop"),
    "sitting-out": edited(HOLDEM, "bo: posts", "Seat 6: dee ($5 in chips)\nbo: posts"),
    "unshown-hand": edited(
        HOLDEM, "shows [Qc Qd] (a pair of Queens)", "doesn't show hand", "showed [Qc Qd] and ", ""
    ),
    "small-blind-as-posted": edited(
        DRAW, "$1/$2", "$3/$6", "blind $0.50", "blind $1", "big blind $1", "big blind $3",
        "calls $0.50", "calls $2", "$2 from", "$6 from", "bets $2", "bets $6", "($2)", "($6)",
        "pot $2", "pot $6",
    ),
    "tax-outside-pot": edited(ggpoker.HAND, "Tax $0", "Tax $1"),
    "cap-from-play": edited(fulltilt.HAND, "Oak ($60)", "Oak ($99)", "is all in", "is capped"),
    "raise-over-bring-in": winamax.STUD,
    "assumed-euros": edited(winamax.HAND, "€", ""),
    "usual-limit": winning.OLD,
    "jackpot-fee": edited(winning.OLD, *UNPRINTED_FEE),
}  # fmt: skip


@pytest.mark.parametrize("name", STEPS)
def test_the_hand_is_clean_and_names_the_step(name):
    outcome = audit(STEPS[name])
    assert (outcome.verdict, name in inferred(outcome)) == ("clean", True)


@pytest.mark.parametrize("text", [HOLDEM, DRAW, ggpoker.HAND, fulltilt.HAND, winning.NEW], ids=len)
def test_a_whole_record_needs_none(text):
    assert inferred(audit(text)) == []


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (edited(DEAD_BUTTON, "Seat 1: ana", "Seat 3: ana"), "blind-wrong"),
        (edited(HOLDEM, *FIVE_CARDS), "deal-wrong-count"),
        (edited(ggpoker.HAND, "Rake $3", "Rake $3.50", "Tax $0", "Tax $1"), "pot-mismatch"),
        (edited(winning.OLD, *UNPRINTED_FEE, " (JP)", ""), "pot-mismatch"),
    ],
    ids=["button", "cards", "tax", "fee"],
)
def test_what_a_step_does_not_explain_is_a_fault(text, rule):
    assert errors(audit(text))[0][0] == rule


def test_what_a_step_makes_carries_its_name():
    for name in ("jackpot-fee", "raise-over-bring-in", "unshown-hand"):
        assert [event.inferred for event in audit(STEPS[name]).hand.events].count(name) == 1
    assert audit(STEPS["sitting-out"]).hand.seats[3].inferred == "sitting-out"
