"""Every inference names real rules, is documented, and shows in what users read."""

import re
from pathlib import Path

from audit.rules.catalogue import RULES
from audit.schedules import stakes_of
from audit.verdict import verdict_json, verdict_of
from handaudit.show_text import show_text
from ingest.conversion_note import every_inference
from tests.ingest.support import audit, inferred
from tests.ingest.test_partypoker import CASH, EXPORTED, UNPRINTED_BLINDS

DOCS = Path(__file__).parents[2] / "docs" / "inferences.md"
STEPS = set(every_inference().values())
STUD_WITH_NO_WHOLE_BET = """\
***** Hand History for Game 77003 *****
FL 7 Card Stud $5 USD Buy-in Trny:4455 Level:3 - Monday, May 03, 10:00:00 CEST 2010
Table Turbo (4455) Table #1 (Real Money)
Seat 1: ann ( 1,500 )
Seat 2: bo ( 900 )
ann posts ante [10]
bo posts ante [10]
** Dealing **
ann bring-ins [37]
bo folds
ann wins 57 chips
"""


def test_each_names_real_rules():
    assert {rule for step in STEPS for rule in step.unchecks} <= set(RULES)


def test_the_table_in_the_docs_is_true():
    rows = [row.split("|") for row in DOCS.read_text("utf-8").splitlines() if row.startswith("| `")]
    documented = [(row[1].strip(" `"), tuple(re.findall("`(.+?)`", row[4]))) for row in rows]
    assert sorted(documented) == sorted((step.name, step.unchecks) for step in STEPS)


def test_only_a_hand_that_rests_on_one_has_the_key():
    (listed,) = verdict_json(verdict_of(audit(UNPRINTED_BLINDS)))["inferred"]
    assert listed["name"] == "unprinted-blinds" and "not printed" in listed["reason"]
    assert "inferred" not in verdict_json(verdict_of(audit(EXPORTED)))


def shown(text):
    outcome = audit(text)
    return show_text(outcome.hand_text, outcome.hand, verdict_of(outcome))


def test_show_marks_events_seats_and_stakes():
    assert "ann posts the small blind, 50 [inferred: unprinted-blinds]" in shown(UNPRINTED_BLINDS)
    assert "0.25/0.50 [inferred: stakes-from-posts]" in shown(CASH)
    assert "sitting out [inferred: sitting-out]" in shown(CASH)


def test_a_guess_is_no_stake():
    outcome = audit(STUD_WITH_NO_WHOLE_BET)
    assert (outcome.verdict, inferred(outcome)) == ("clean", ["stakes-from-bets"])
    assert stakes_of(outcome.hand) == (0, 0)
    assert "fixed limit (tournament)" in shown(STUD_WITH_NO_WHOLE_BET)
