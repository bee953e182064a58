import pytest

from audit.facts import record as r
from audit.facts.statistics.first_round import (
    LIMP,
    PFR,
    STEAL,
    STEAL_DEFENCE,
    THREE_BET,
    VPIP,
)
from audit.facts.statistics.showdown import HIGH_ONLY, LOW_ONLY, SCOOP
from audit.facts.statistics.stud import BRING_IN, COMPLETE, DOUBLE_BET_CHANCES, DOUBLE_BETS
from ingest.cards import RANKS
from tests.audit.facts.reading import facts, tallies, who

FIVE = """antes; third; ana gets ?? ?? ^2c; bo gets ?? ?? ^9h; cy gets ?? ?? ^Kd
    di gets ?? ?? ^7s; ed gets ?? ?? ^Ah;"""
PAIR = """antes; third; ana gets ?? ?? ^2c; bo gets ?? ?? ^9h; ana bring_in 3; bo call 3
    fourth; ana gets ^5d;"""


def test_the_last_three_before_the_bring_in_can_steal():
    seats = facts(
        FIVE + "ana bring_in 3; bo fold; cy fold; di raise 10; ed fold; ana raise 17; di fold;"
        "ana award 35"
    )
    assert who(seats, STEAL) == {"cy": False, "di": True}
    assert who(seats, STEAL_DEFENCE) == {"ana": True}
    assert who(seats, COMPLETE) == {"ana": False, "bo": False, "cy": False, "di": True}
    assert who(seats, BRING_IN) == {name: name == "ana" for name in seats}
    assert who(seats, THREE_BET) == {"di": False}
    assert [RANKS[seat.door] for seat in seats.values()] == list("29K7A")


def test_a_bring_in_is_not_voluntary_unless_it_is_a_full_bet():
    folds = "bo fold; cy fold; di fold; ed fold;"
    small = facts(f"{FIVE} ana bring_in 3; {folds} ana award 8")
    full = facts(f"{FIVE} ana bring_in 10; {folds} ana award 15")
    for bit in (VPIP, PFR, COMPLETE):
        assert (who(small, bit)["ana"], who(full, bit)["ana"]) == (False, True)
    assert who(full, COMPLETE) == {"ana": True}
    assert who(full, STEAL) == {}


def test_a_bring_in_for_his_last_chips_is_no_choice():
    stacks = {"ana": 3, "bo": 99, "cy": 99, "di": 99, "ed": 99}
    play = FIVE + "ana bring_in 2; bo fold; cy fold; di fold; ed fold; ana award 7"
    seats = facts(play, stacks=stacks)
    assert "ana" not in who(seats, VPIP) | who(seats, PFR) | who(seats, COMPLETE)


def test_the_bring_in_is_whoever_was_due_not_whoever_posted():
    play = FIVE + "bo bring_in 3; cy fold; di fold; ed fold; ana fold; bo award 8"
    assert who(facts(play, "violations"), BRING_IN) == {
        "ana": True, "bo": False, "cy": False, "di": False, "ed": False,
    }  # fmt: skip


def test_with_hidden_door_cards_it_is_whoever_posted():
    seats = facts(
        "antes; third; ana gets ?? ?? ^??; bo gets ?? ?? ^??; bo bring_in 3; ana fold; bo award 5"
    )
    assert who(seats, BRING_IN) == {"ana": False, "bo": True}
    assert seats["ana"].door == r.NO_DOOR


@pytest.mark.parametrize(
    ("play", "chances", "big"),
    [
        ("^9d; bo bet 10; ana raise 30; bo fold; ana award 48", {"ana": 1, "bo": 1}, {"ana": 1}),
        ("^9d; bo bet 20; ana raise 40; bo fold; ana award 68", {"bo": 1}, {"bo": 1}),
        ("^8d; bo bet 10; ana fold; bo award 18", {}, {}),
        ("^??; bo bet 10; ana fold; bo award 18", {}, {}),
    ],
)
def test_double_bets(play, chances, big):
    seats = facts(f"{PAIR} bo gets {play}")
    assert (tallies(seats, DOUBLE_BET_CHANCES), tallies(seats, DOUBLE_BETS)) == (chances, big)


def checked_down(ana, bo, awards):
    """Hi-lo with ana's board always the best, and bo's door card the lowest."""
    ana, bo = ana.split(), bo.split()
    play = f"antes; third; ana gets {ana[0]} {ana[1]} ^{ana[2]}; bo gets {bo[0]} {bo[1]} ^{bo[2]};"
    play += "bo bring_in 3; ana call 3;"
    for at, street in enumerate(("fourth", "fifth", "sixth", "seventh"), 3):
        up = "^" if at < 6 else ""
        play += f"{street}; ana gets {up}{ana[at]}; bo gets {up}{bo[at]}; ana check; bo check;"
    seats = facts(f"{play} showdown; {awards}", game="stud-hilo")
    bits = {"scoop": SCOOP, "high": HIGH_ONLY, "low": LOW_ONLY}
    return [next((key for key, bit in bits.items() if who(seats, bit)[name]), "") for name in seats]


@pytest.mark.parametrize(
    ("ana", "bo", "awards", "results"),
    [
        (
            "Kc Kd Ah Qs 9c Jd Kh",
            "3c 4d 2h 5s 7c Td 9d",
            "ana award 4; bo award 4",
            ["high", "low"],
        ),
        ("Kc Kd Ah Qs 9c Jd Kh", "3c 4d 2h 5s Tc Js 9d", "ana award 8", ["scoop", ""]),
        ("2c 3d Ah 4s 5c Jd Kh", "3c 4d 2h 5s 7c Td 9d", "ana award 8", ["scoop", ""]),
        ("2c 3d Ah 4s 7d Ad Kh", "3c As 2h 4d 7c Td 9d", "ana award 6; bo award 2", ["", "low"]),
    ],
)
def test_hi_lo_results(ana, bo, awards, results):
    assert checked_down(ana, bo, awards) == results


def test_calling_the_bring_in_is_a_limp_and_calling_a_completion_is_not():
    seats = facts(
        "antes; third; ana gets Ac Kd ^2c; bo gets 9s 9d ^9h; cy gets 4s 4d ^Th; di gets 5s 5d ^Jh;"
        "ana bring_in 3; bo call 3; cy raise 10; di call 10; ana fold; bo raise 17; cy fold;"
        "di fold; bo return 10; bo wins"
    )
    assert who(seats, LIMP) == {"bo": True, "cy": False}
