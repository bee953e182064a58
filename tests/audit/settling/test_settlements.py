"""Who is owed what, case by case."""

import json

import pytest

from audit.auditor import Auditor
from audit.check import check_hand_texts, check_paths
from audit.rulebooks import load_rulebooks
from audit.rules.catalogue import RULES
from audit.rules.example import ALL_CHECK, HOLDEM, PREDRAW, PREFLOP, RUN_OUT, THIRD, ULTIMATE
from audit.rules.notation import table_log
from audit.verdict import verdict_json
from handaudit.check_text import verdict_text
from ingest.cards import parse_cards
from ingest.events import BOARD, NOBODY, Event
from ingest.hand_text import HandText
from ingest.money import UNIT
from ingest.read import read_hand_text
from tests.outside import CASES, ROOT, needs_cases

SHOWDOWN = PREFLOP + "cy fold; ana raise 19; bo call 18;" + RUN_OUT  # ana wins a pot of 40
RAKE = "rake = [{ percent = 5, cap = 3 }]\nfees = [{ cap = 1 }]"
PAT = PREDRAW + "draw; ana discard; bo discard;"
BACKED = "ana stakes ante=10 blind=10; ana accepts trips/zed=5; preflop; ana gets {};"
BACKED += "house gets 4h 9s; ana stakes play=40; flop; board Kh 4s 7c; river; board 8d 2h;"


@pytest.fixture
def check(tmp_path):
    """The last hand's line of JSON, under a rulebook with these lines."""

    def last_of(*logs, rules=""):
        (tmp_path / "own.toml").write_text(f'extends = "house"\n{rules}')
        texts = [HandText("a.jsonl", 1, json.dumps(log), "table-log") for log in logs]
        *_, last = check_hand_texts(texts, load_rulebooks([str(tmp_path / "own.toml")]))
        return verdict_json(last)

    return last_of


def settled(basis, house=0, **owed):
    return {"basis": basis, "owed": {n: str(a) for n, a in owed.items()}, "house": str(house)}


def parts(hand):
    return {found["rule"]: found.get("owed") for found in hand["findings"]}


@pytest.mark.parametrize(
    ("play", "due"),
    [
        (SHOWDOWN + "rake 2; fee 3; ana wins", settled("recomputed", -2, ana=2)),
        (SHOWDOWN + "rake 5; bo award 30", settled("recomputed", -8, ana=38, bo=-30)),
        (SHOWDOWN, settled("recomputed", -40, ana=40)),
        (SHOWDOWN.replace("call 18", "call 25") + "ana wins", settled("recomputed", bo=7, ana=-7)),
        (SHOWDOWN.replace("call 18", "call 10") + "ana wins", settled("stands")),
        # The overcall was handed back, or counted toward the raise that he then met.
        (SHOWDOWN.replace("18;", "25; bo return 7;") + "ana wins", settled("recomputed")),
        (
            PREFLOP + "cy call 5; ana raise 9; bo fold; cy call 5;" + RUN_OUT + "ana wins",
            settled("recomputed"),
        ),
        # The rake was right for the pot with the overcall in it, but not for the pot without.
        (
            SHOWDOWN.replace("call 18", "call 38") + "rake 3; ana wins",
            settled("recomputed", -1, bo=20, ana=-19),
        ),
        (SHOWDOWN.replace("Ks Kh", "Ks Ah") + "bo award 39", settled("refund", -20, ana=20)),
    ],
)
def test_holdem(check, play, due):
    checks = "flop; board 2c 7d 9h; turn; board 3s; river; board Jc; showdown;"
    checked_down = (
        "flop; board 2c 7d 9h; ana check; X check; turn; board 3s; ana check; X check;"
        "river; board Jc; ana check; X check; showdown;"
    ).replace("X", "cy" if "bo fold" in play else "bo")
    log = table_log(play.replace(checks, checked_down), **HOLDEM)
    assert check(log, rules=RAKE)["settlement"] == due


ALL_IN = PREFLOP + "cy fold; ana raise 499; bo call 98;" + RUN_OUT
SHORT = HOLDEM | {"stacks": {"ana": 500, "bo": 100, "cy": 500}}


def test_three_faults_are_three_findings_each_with_its_part(check):
    hand = check(table_log(ALL_IN + "ana return 390; rake 9; bo award 200", **SHORT), rules=RAKE)
    assert set(parts(hand)) == {
        "uncalled-bet-wrong", "rake-over-schedule", "pot-mismatch", "wrong-winner",
    }  # fmt: skip
    assert parts(hand)["rake-over-schedule"] == {"ana": "6"}
    assert hand["settlement"] == settled("recomputed", -7, ana=207, bo=-200)


def test_each_board_of_two_has_half_the_pot():
    log = table_log(ALL_IN + "ana return 400; ana award 200", **SHORT)
    text = HandText("a.jsonl", 1, json.dumps(log), "table-log")
    hand, river = read_hand_text(text), Event(BOARD, NOBODY, 0, 1)
    river.cards, river.run = parse_cards("Kd"), 1
    hand.events.insert(-3, river)
    outcome = Auditor(load_rulebooks()).outcome_of(text, hand)
    assert outcome.settlement.owed == (("bo", 100 * UNIT), ("ana", -100 * UNIT))


def test_hidden_cards_leave_it_to_a_person(check):
    play = ALL_IN.replace("As Ah", "?? ??") + "ana return 400; ana award 150"
    hand = check(table_log(play, **SHORT))
    assert hand["settlement"] == settled("undetermined") | {
        "reason": "some cards at the showdown are not known"
    }
    assert parts(hand) == {"pot-mismatch": None}


def test_a_clean_hand_and_a_warning_have_no_settlement(check):
    assert "settlement" not in check(table_log(ALL_IN + "ana wins", **SHORT))
    hand = check(table_log(ALL_IN + "bo wins", **SHORT), rules='rules.wrong-winner = "warning"')
    assert "settlement" not in hand
    assert parts(hand) == {"wrong-winner": {"ana": "600", "bo": "-600"}}


@pytest.mark.parametrize(
    ("remedy", "due"),
    [("stands", settled("stands")), ("refund", settled("refund", -4, ana=3, cy=1))],
)
def test_a_rulebook_changes_a_remedy(check, remedy, due):
    log = table_log(THIRD + "ana bring_in 2; bo raise 10; cy fold; ana fold; bo wins")
    hand = check(log, rules=f'remedies.bring-in-wrong-amount = "{remedy}"')
    assert hand["settlement"] == due


def test_a_wrong_ante_is_made_good(check):
    play = THIRD.replace("antes", "ana ante 1; bo ante 4") + "ana bring_in 3; bo fold; cy fold"
    hand = check(table_log(play + "; ana wins"))
    assert hand["settlement"] == settled("recomputed", bo=3, ana=-2, cy=-1)


@pytest.mark.parametrize(
    ("protections", "due"), [(["bo"], settled("refund", -2, bo=1, cy=1)), ([], settled("stands"))]
)
def test_an_early_time_out_is_refunded_only_if_it_cost_a_protection(check, protections, due):
    play = THIRD + "ana bring_in 3 @5; bo timeout fold @7; cy fold @8; ana wins"
    assert check(table_log(play, protections=protections))["settlement"] == due


@pytest.mark.parametrize(
    ("end", "due"),
    [
        ("postdraw; ana bet 1; bo call 1; carry 4", settled("recomputed", -4, ana=4)),
        ("postdraw; ana check; bo check; bo wins", settled("recomputed", 2, bo=-2)),
    ],
)
def test_a_pot_wrongly_carried_or_awarded(check, end, due):
    assert check(table_log(PAT + end, game="blind-draw"))["settlement"] == due


def test_a_short_carry_is_owed_to_whoever_wins_it(check):
    first = table_log(PAT + ALL_CHECK, game="blind-draw", hand_number=1)
    second = table_log(
        PAT + "postdraw; ana bet 1; bo fold; ana wins", game="blind-draw", hand_number=2,
        hand_id="2", carried_in=1, stacks={"ana": 499, "bo": 499},
    )  # fmt: skip
    assert check(first, second)["settlement"] == settled("recomputed", -1, ana=1)


def test_a_stack_that_fell_is_restored_on_top_of_a_refund(check):
    play = THIRD + "ana bring_in 3; bo fold; cy fold; ana wins"
    keys = {"records": ["buy_ins"], "hand_id": "2", "hand_number": 2}
    first = table_log(play, records=["buy_ins"], hand_number=1)
    keys["stacks"] = {"ana": 502, "bo": 450, "cy": 499}
    assert check(first, table_log(play, **keys))["settlement"] == settled("recomputed", -49, bo=49)
    misdealt = table_log(play.replace("Qs Qd", "Qs Kd"), **keys)
    assert check(first, misdealt)["settlement"] == settled("refund", -51, bo=50, cy=1)


def test_a_backer_with_no_seat_is_paid_and_refunded(check):
    play = BACKED.format("Kc Kd") + "showdown; ana nets ante=10 blind=0 play=30 trips/zed=-5"
    hand = check(table_log(play, **ULTIMATE))
    assert hand["settlement"] == settled("recomputed", -30, zed=20, ana=10)
    hand = check(table_log(play.replace("Kc Kd", "Kc Kh"), **ULTIMATE))
    assert hand["settlement"] == settled("refund", -5, zed=5)


def test_a_bet_that_was_not_paid_is_due_only_up_to_the_cap(check):
    play = BACKED.format("Kc Qd") + "showdown; ana nets ante=10 blind=0 play=-40 trips/zed=-5"
    hand = check(table_log(play, **ULTIMATE), rules="ultimate.payout_cap = 30")
    assert hand["settlement"] == settled("recomputed", -60, ana=60)


def test_a_fault_that_another_may_explain_is_unchecked(check):
    def gaps(call):
        play = THIRD + f"ana bring_in 3; cy call {call}; bo raise 10; cy fold; ana fold; bo wins"
        hand = check(table_log(play))
        assert list(parts(hand)) == ["out-of-turn"]
        return {gap["rule"] for gap in hand["unchecked"]}

    assert gaps(2) - gaps(3) == {"call-wrong-amount"}


def test_two_players_cards_exposed_are_two_findings_but_a_whole_street_is_one(check):
    def count(deal):
        return len(
            check(table_log(deal + "ana bring_in 3; bo fold; cy fold; ana wins"))["findings"]
        )

    two = THIRD.replace("Kd", "^Kd").replace("Qd", "^Qd")
    assert (count(two), count(two.replace("9d", "^9d"))) == (2, 1)


@needs_cases
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("loser-paid-a-cent-short", "ana is owed 9, bo owes 8.99, the house owes 0.01"),
        ("loser-paid-and-over-raked", "ana is owed 8.55, bo owes 7, the house owes 1.55"),
        ("overcall", "[recomputed]: ana is owed 4, bo owes 4"),
        ("protection-denied", "[refund]: ana is owed 1, bo is owed 1, the house owes 2"),
    ],
)
def test_answered_cases(name, words):
    rulebooks = load_rulebooks([str(CASES / "house" / "rake.toml")])
    (verdict,) = check_paths([str(CASES / "house" / f"{name}.jsonl")], rulebooks)
    assert words in verdict_text(verdict)


def test_the_manual_gives_every_remedy():
    rows = (ROOT / "docs" / "settlements.md").read_text("utf-8").splitlines()
    for rule in RULES.values():
        if rule.remedy != "stands":
            basis = rule.remedy.replace("restored", "recomputed")
            assert f"`{rule.id}`" in next(row for row in rows if row.startswith(f"| `{basis}`"))
