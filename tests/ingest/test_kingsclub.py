"""The KingsClub reader, on hands written for these tests."""

from ingest.money import parse_money
from tests.ingest.support import audit, errors, fuzz, inferred

HAND = """\
#310: No Limit 2-7 Single Draw - 5/10
2022-06-07 08:09:10
Table 'Attic' Seat 1 is the button
Seat 1: Ivy (1,000)
Seat 2: Oak (100)
Seat 3: Elm (400)
*** 1ST BETTING ROUND ***
Oak: posts the small blind 5
Elm: posts the big blind 10
Dealt to Ivy: [8c 6d 4h 3s 2c]
Ivy raises to 300
Oak calls 100, and is all in
Elm folds
*** 1ST DRAW ***
Oak draws 1
Ivy stands pat
Ivy shows [8c 6d 4h 3s 2c]
Oak shows [7c 5d 4d 3d Kh]
*** 2ND BETTING ROUND ***
*** SUMMARY ***
Seat 1: Ivy (1,108) +108
Seat 2: Oak (0) -100
Seat 3: Elm (390) -10
Rake 2
Ivy wins pot (208)
"""


def test_a_call_is_a_total_and_an_uncalled_bet_goes_back_unprinted():
    outcome = audit(HAND)
    assert (outcome.verdict, outcome.net["Ivy"]) == ("clean", parse_money("108"))


def test_closing_stacks_are_checked():
    outcome = audit(HAND.replace("(390) -10", "(380) -20"))
    assert outcome.verdict == "unreadable"
    assert "Elm closes with 380" in outcome.reason


def test_closing_stacks_do_not_excuse_a_short_award():
    assert errors(audit(HAND.replace("(208)", "(200)")))[0][0] == "pot-mismatch"


def test_a_missed_blind_shows_only_in_the_closing_stack():
    outcome = audit(HAND.replace("(208)", "(213)"))
    assert (outcome.verdict, outcome.net["Ivy"]) == ("clean", parse_money("108"))
    assert outcome.hand.events[0].inferred == "blind-from-stacks"
    assert "pot-mismatch" in [gap.rule for gap in outcome.unchecked]


def test_a_side_pot_shows_only_in_the_closing_stack():
    text = HAND.replace("Elm folds", "Elm calls 300").replace("Kh]", "2h]")
    text = text.replace("Oak draws 1", "Oak draws 1\nElm draws 2").replace("Rake 2", "Rake 0")
    text = text.replace("2ND BETTING ROUND ***", "2ND BETTING ROUND ***\nElm folds")
    text = text.replace("(1,108) +108", "(1,100) +100").replace("(0) -100", "(300) +200")
    text = text.replace("(390) -10", "(100) -300").replace(
        "Ivy wins pot (208)", "Oak wins pot (300)"
    )
    outcome = audit(text)
    assert (outcome.verdict, inferred(outcome)) == ("clean", ["award-from-stacks"])
    assert outcome.hand.events[-1].inferred == "award-from-stacks"


def test_a_draw_run_twice_leaves_the_winner_unchecked():
    runs = "Run 1: Oak shows [7c 5d 4d 3d Kh]\nRun 2: Oak shows [7c 5d 4d 3d 2h]"
    text = HAND.replace("draws 1", "draws 2").replace("Oak shows [7c 5d 4d 3d Kh]", runs)
    text = text.replace("(1,108) +108", "(1,004) +4").replace("(0) -100", "(104) +4")
    text = text.replace("Ivy wins pot (208)", "Ivy wins (104) from pot\nOak wins (104) from pot")
    outcome = audit(text)
    assert outcome.verdict == "clean"
    assert "wrong-winner" in [gap.rule for gap in outcome.unchecked]
    assert audit(text.removesuffix("Oak wins (104) from pot\n")).verdict == "truncated"


def test_fuzz():
    fuzz([HAND], 200)
