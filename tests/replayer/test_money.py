"""Where the chips go, and what each award is for."""

import pytest

from ingest.events import RAKE
from ingest.model import RAKE_STATED
from ingest.money import UNIT
from replayer import steps_of
from tests.ingest.stars_hands import HOLDEM
from tests.ingest.support import audit
from tests.ingest.test_kingsclub import HAND as DRAW
from tests.replayer.test_steps import steps

# cy is all-in for 10 with the best high. ana has the only low, and bo the second-best high.
HI_LO = """ana small_blind 1; bo big_blind 2; preflop; ana gets Ac 2d Jh Tc; bo gets Qc Qd 9h 9c
    cy gets Kc Kh Js Td; cy call 2; ana call 1; bo check; flop; board Kd 7c 3s; ana bet 8; bo call 8
    cy call 8; turn; board 8h; ana bet 20; bo call 20; river; board Qs; ana check; bo check; showdown
    ana show Ac 2d Jh Tc; bo show Qc Qd 9h 9c; cy show Kc Kh Js Td; """
RUN_TWICE = (
    HOLDEM.split("cy: checks")[0]
    + """\
cy: bets $97
ana: calls $97 and is all-in
*** FIRST TURN *** [Kd 7c 2s] [9h]
*** FIRST RIVER *** [Kd 7c 2s 9h] [3d]
*** SECOND TURN *** [Kd 7c 2s] [Qh]
*** SECOND RIVER *** [Kd 7c 2s Qh] [4c]
*** FIRST SHOW DOWN ***
cy: shows [Qc Qd] (a pair of Queens)
ana: shows [Ah Kh] (a pair of Kings)
ana collected $100 from pot
*** SECOND SHOW DOWN ***
cy collected $100 from pot
*** SUMMARY ***
Total pot $200.50 | Rake $0.50
"""
)


def steps_in(text):
    outcome = audit(text)
    assert outcome.verdict == "clean", outcome.reason
    return steps_of(outcome.hand, outcome.settings)


def hi_lo(awards):
    stacks = {"ana": 99, "bo": 99, "cy": 10}
    return steps(HI_LO + awards, game="omaha-hilo", stacks=stacks, button=3)


def said(found):
    return [step.sentence for step in found if step.awards]


@pytest.mark.parametrize("order", [(20, 15), (15, 20)])
def test_each_award_names_its_pot_and_half_in_whatever_order_they_are_paid(order):
    found = hi_lo("bo award 20; cy award 15; ana award {}; ana award {}".format(*order))
    assert not any(step.findings for step in found)
    assert {sentence.split(", with")[0] for sentence in said(found)} == {
        "bo is awarded 20 from the high half of the side pot",
        "cy is awarded 15 from the high half of the main pot",
        "ana is awarded 20 from the low half of the side pot",
        "ana is awarded 15 from the low half of the main pot",
    }


def test_one_award_may_pay_several_shares():
    (award,) = hi_lo("bo award 20; cy award 15; ana award 35")[-2].awards
    assert award.shares == ((1, None, "low"), (0, None, "low"))


def test_an_award_to_a_loser_names_no_share():
    play = """antes; third; ana gets Ac Kd ^2c; bo gets 9s 9d ^9h; ana bring_in 3; bo fold
        ana return 3; bo award 2"""
    assert said(steps(play)) == ["bo is awarded 2."]


def test_each_award_names_its_board_and_the_hand_made_on_it():
    found = steps_in(RUN_TWICE)
    assert said(found) == [
        "ana is awarded 100 from the pot on board 1, with a pair of kings.",
        "cy is awarded 100 from the pot on board 2, with three of a kind, queens.",
    ]
    assert found[-1].seats[2].holdings == ("a pair of queens", "three of a kind, queens")


def test_an_unfinished_second_board_holds_only_what_it_shares_and_was_dealt():
    second = [" ".join(step.boards[1]) for step in steps_in(RUN_TWICE) if len(step.boards) > 1]
    assert second[:2] == ["Kd 7c 2s Qh", "Kd 7c 2s Qh 4c"]


def test_an_unprinted_uncalled_bet_goes_back_once_the_betting_is_over():
    found = steps_in(DRAW)
    (back,) = [step for step in found if step.unprinted]
    assert (back.street, back.unprinted) == ("draw", ("Ivy takes back an uncalled 200.",))
    assert (found[back.number - 1].pot, back.pot) == (410 * UNIT, 210 * UNIT)
    assert (back.seats[0].stack, back.seats[0].bet) == (900 * UNIT, 0)
    assert back.pots == ((210 * UNIT, ("Ivy", "Oak")),)


def test_an_unprinted_rake_leaves_with_the_first_award():
    outcome = audit(HOLDEM)
    outcome.hand.events = [event for event in outcome.hand.events if event.kind != RAKE]
    outcome.hand.records &= ~RAKE_STATED
    paid = steps_of(outcome.hand, outcome.settings)[-2]
    assert (paid.kind, paid.pot, paid.unprinted) == ("award", 0, ("The house rakes 1.50.",))


def test_an_uncalled_bet_inside_an_award_is_told_apart_from_the_winnings():
    play = """antes; third; ana gets Ac Kd ^2c; bo gets 9s 9d ^9h; ana bring_in 3; bo raise 10
        ana fold; bo award 15"""
    assert said(steps(play)) == [
        "bo is awarded 15 from the pot. That includes an uncalled bet of 7."
    ]
