"""The answered cases of a card room's own games give their answers."""

import json

import pytest

from audit.check import check_hand_texts
from audit.rulebooks import load_rulebooks
from ingest.money import parse_money
from ingest.read import hand_texts_of
from tests.outside import CASES, needs_cases

pytestmark = needs_cases
HOUSE = CASES / "house"

RAKED = f"extends = '{HOUSE / 'rake.toml'}'\n"
APPROVED = """
tables = [
    { games = "blind-draw", stakes = "1/10", ante = 1 },
    { games = "ultimate-holdem", stakes = "1/50", max_trips = 100 },
]"""

# A file, its rulebook, and the rules that its last hand breaks. Its other hands break none.
ANSWERS = [
    ("stud-completed-to-the-big-bet.txt", "", ["bet-wrong-size"]),
    ("rake-in-rupees.txt", "", []),
    ("loser-paid-and-over-raked.jsonl", RAKED, ["rake-over-schedule", "wrong-winner"]),
    ("protection-denied.jsonl", "", ["timeout-mishandled"]),
    ("overcall.jsonl", "", ["call-wrong-amount", "out-of-turn"]),
    ("extra-burns.jsonl", "", ["burn-extra"]),
    ("clock-runs-backwards.jsonl", "", ["clock-runs-backwards"]),
    ("protections-vanish.jsonl", "", ["protection-discontinuity"]),
    ("house-cards-shown-early.jsonl", "", ["card-wrong-face"]),
    ("play-bet-between-turn-and-river.jsonl", "", ["deal-out-of-order"]),
    ("blind-draw-with-no-range.jsonl", "", ["bet-wrong-size"]),
    ("blind-draw-with-no-range.jsonl", APPROVED, ["bet-wrong-size"]),
    ("blind-draw-at-other-stakes.jsonl", "", []),
    ("blind-draw-at-other-stakes.jsonl", APPROVED, ["table-not-approved"]),
    ("trips-over-table-limit.jsonl", "", []),
    ("trips-over-table-limit.jsonl", APPROVED, ["table-not-approved"]),
    ("pot-taken-as-fee.jsonl", RAKED, []),
    ("pot-taken-as-fee.jsonl", RAKED + "fees = [{ cap = 1 }]", ["fee-over-schedule"]),
    ("ratholing.jsonl", "", []),
    ("ratholing.jsonl", "ratholing_minutes = 10", []),
    ("ratholing.jsonl", "ratholing_minutes = 11", ["ratholing"]),
    ("kill-pot.jsonl", "", []),
    ("jackpot-as-award.jsonl", "", ["pot-mismatch"]),
]


def check(text, *rulebooks):
    return list(check_hand_texts(hand_texts_of(text), load_rulebooks(rulebooks)))


def read(name):
    return (HOUSE / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(("name", "rulebook", "rules"), ANSWERS)
def test_a_case_gives_its_answer(tmp_path, name, rulebook, rules):
    (tmp_path / "own.toml").write_text(rulebook)
    verdicts = check(read(name), str(tmp_path / "own.toml"))
    assert {verdict.verdict for verdict in verdicts} <= {"clean", "violations"}
    *earlier, last = [sorted(found.rule for found in verdict.findings) for verdict in verdicts]
    assert (last, any(earlier)) == (rules, False)


def test_an_award_that_is_a_cent_short_does_not_add_up():
    [verdict] = check(read("loser-paid-a-cent-short.jsonl"))
    assert "pot-mismatch" in [found.rule for found in verdict.findings]


def test_rake_in_rupees_is_read():
    assert check(read("rake-in-rupees.txt"))[0].rake == parse_money("3.25")


def test_a_fee_with_no_schedule_is_unchecked():
    assert "fee-over-schedule" in dict(check(read("pot-taken-as-fee.jsonl"))[0].unchecked)
    assert "fee-over-schedule" not in dict(check(read("extra-burns.jsonl"))[0].unchecked)


def test_the_jackpot_is_clean_once_it_is_logged_as_one():
    log = json.loads(read("jackpot-as-award.jsonl"))
    log["events"][-1]["type"] = "jackpot"
    [verdict] = check(json.dumps(log))
    assert (verdict.verdict, dict(verdict.net)["ana"]) == ("clean", parse_money("506"))
