"""Strict about play, tolerant of decoration."""

import json

import pytest

from audit.tally import tally_of
from audit.verdict import verdict_line, verdict_of
from handaudit.check_text import summary_text, verdict_text
from handaudit.show_text import show_text
from ingest.identity import play_digest
from ingest.money import money_text
from ingest.readers.shared.unknown_lines import AMOUNTS_UNDONE, CARDS_UNDONE, RESULT_UNDONE
from tests.ingest import test_winning as winning
from tests.ingest.stars_hands import HOLDEM, STUD
from tests.ingest.support import audit, changed, errors, read

LAST_LINE = HOLDEM.count("\n") + 1


@pytest.mark.parametrize(
    ("line", "undone"),
    [
        ("Jackpot pool now stands at $1,204.10", AMOUNTS_UNDONE),
        ("Best five [Ah Kh Kd 9h 7c]", CARDS_UNDONE),
        ("ana takes the pot", RESULT_UNDONE),
        ("Thank you for playing", ""),
    ],
)
def test_decoration_in_a_summary_is_listed(line, undone):
    outcome = audit(HOLDEM + line + "\n")
    assert (outcome.verdict, outcome.net) == ("clean", audit(HOLDEM).net)
    assert outcome.hand.passed_over == ((LAST_LINE, line, undone),)


@pytest.mark.parametrize(
    "line",
    ["bo: calls $5", "bo collected $1 from pot", "Burnt [4c]", "*** RIVER ***", "bo wins the pot"],
)
def test_play_in_a_summary_sets_the_hand_aside(line):
    outcome = audit(HOLDEM.replace("Board [", f"{line}\nBoard ["))
    assert (outcome.verdict, line in outcome.reason) == ("unreadable", True)


def test_an_unknown_figure_that_the_money_may_need_sets_the_hand_aside():
    text = HOLDEM.replace("Rake $1.50\n", "Rake $1\nPromotion 0.50\n")
    outcome = audit(text)
    assert (outcome.verdict, outcome.reason_line) == ("unreadable", 29)
    assert outcome.reason.endswith('the money does not add up without it: "Promotion 0.50"')


def test_decoration_hides_no_fault():
    text, line = changed(HOLDEM + "Jackpot pool $12\n", "ana collected", "cy collected")
    assert errors(audit(text)) == [("wrong-winner", "cy", line)]


def test_a_reader_of_another_layout_is_as_tolerant():
    outcome = audit(winning.NEW.replace("Total pot", "Beast points 12\nTotal pot"))
    assert (outcome.verdict, outcome.hand.passed_over[0].text) == ("clean", "Beast points 12")


def test_check_and_show_list_what_was_passed_over():
    outcome = audit(HOLDEM + "Pool $12\n")
    verdict = verdict_of(outcome)
    assert json.loads(verdict_line(verdict))["passed_over"] == [
        {"line": LAST_LINE, "text": "Pool $12", "undone": AMOUNTS_UNDONE}
    ]
    for text in (verdict_text(verdict), show_text(outcome.hand_text, outcome.hand, verdict)):
        assert all(part in text for part in (str(LAST_LINE), "Pool $12", AMOUNTS_UNDONE))
    assert f"1  {AMOUNTS_UNDONE}" in summary_text(tally_of([verdict], []))


def test_a_stray_quotation_mark_changes_nothing():
    lines = HOLDEM.splitlines()
    for at, line in enumerate(lines):
        hand = read("\n".join([*lines[:at], line + '"', *lines[at + 1 :], ""]))
        assert (play_digest(hand), hand.passed_over) == (play_digest(read(HOLDEM)), ())


@pytest.mark.parametrize("rake", ["Rs. 1.50", "1,50 €", "1.50 USD", "$ 1.50"])
def test_a_rake_is_read_whatever_its_sign(rake):
    outcome = audit(HOLDEM.replace("Rake $1.50", f"Rake {rake}"))
    assert (outcome.verdict, money_text(outcome.rake)) == ("clean", "1.50")


@pytest.mark.parametrize("rake", ["Rake ¤1.50", "Rake 1.5O", "Rake lots", "Rake", "Rakke $1.50"])
def test_a_rake_that_is_not_understood_is_not_zero(rake):
    assert audit(HOLDEM.replace("Rake $1.50", rake)).verdict == "unreadable"


def test_an_unknown_figure_among_the_play_accuses_nobody():
    text = STUD.replace("Uncalled bet ($1) returned to ana", "Excess (1) goes back to ana")
    assert audit(text).verdict == "unreadable"
