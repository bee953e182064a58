"""What is unchecked follows from the facts that each rule declares."""

import pytest

from audit.rules.catalogue import checklist_for
from audit.settings import Settings
from ingest.model import AWARDS, RAKE_STATED


def standing(rule, records, game="holdem", tournament=False, **severities):
    settings = Settings("own")
    settings.severities = {name.replace("_", "-"): value for name, value in severities.items()}
    checklist = checklist_for(game, settings, records, tournament)
    asked = any(check.rule == rule for checks in checklist.at for check in checks)
    return asked, dict(checklist.unchecked).get(rule)


@pytest.mark.parametrize("rule", ["wrong-winner", "odd-chip-misplaced", "pot-mismatch"])
def test_a_rule_that_lacks_a_fact_is_skipped_and_listed(rule):
    assert standing(rule, 0) == (False, "the payout is not recorded")
    assert standing(rule, AWARDS | RAKE_STATED) == (True, None)


def test_a_rule_that_partly_needs_a_fact_is_listed_but_still_asked():
    asked, reason = standing("pot-mismatch", AWARDS)
    assert asked and "rake is not printed" in reason
    assert standing("pot-mismatch", AWARDS, tournament=True) == (True, None)


def test_a_rule_of_another_game_is_neither_asked_nor_listed():
    assert standing("discard-not-held", 0, discard_not_held="off") == (False, None)


def test_a_rule_that_is_off_is_listed_but_asked_so_that_its_fault_does_not_echo():
    assert standing("blind-wrong", 0, blind_wrong="off") == (True, "the rulebook switches it off")
