"""Side pots, the hi-lo split, odd chips and rake."""

import pytest

from ingest.money import UNIT
from tests.hands import STUD, audit, rules


def run_out(hands, betting, awards):
    """Deal each player's seven cards; all the betting is on third street."""
    cards = {name: text.split() for name, text in hands.items()}
    play = "antes; third;" + "".join(f"{n} gets {c[0]} {c[1]} ^{c[2]};" for n, c in cards.items())
    play += betting + ";"
    for at, street in enumerate(("fourth", "fifth", "sixth", "seventh"), 3):
        face = "^" if at < 6 else ""
        play += f"{street};" + "".join(f"{n} gets {face}{c[at]};" for n, c in cards.items())
    return f"{play} showdown; {awards}"


# ana has the best hand and cy the worst. Main pot 12, side pot 10; cy has 2 uncalled.
LADDER = {"ana": "As Ah 2c 4d 7s 9h Jc", "bo": "Ks Kh 3c 5d 8s Th Qc", "cy": "Qs Qh 6c 4s 7d 9c Jd"}
LADDER_STACKS = {"ana": 4, "bo": 9, "cy": 100}
ALL_IN = "ana bring_in 3; bo raise 8; cy raise 10"


@pytest.mark.parametrize(
    ("awards", "expected"),
    [
        ("cy return 2; ana award 12; bo award 10", []),
        ("ana award 12; bo award 10; cy award 2", []),
        ("cy return 2; rake 2; ana award 10; bo award 10", []),
        ("cy return 2; rake 2; ana award 11; bo award 9", []),
        ("cy return 2; rake 1; fee 1; ana award 12; bo award 8", []),
        ("cy return 2; rake 2; ana award 13; bo award 7", ["payout-wrong-amount"]),
        ("cy return 2; ana award 11; bo award 11", ["payout-wrong-amount"]),
        ("cy return 2; ana award 22", ["wrong-winner"]),
        ("cy return 2; ana award 12; cy award 10", ["wrong-winner"]),
        ("cy return 2; bo muck; ana award 12; cy award 10", []),
        ("cy return 2; cy muck; bo muck; ana award 12; bo award 10", []),
        ("cy return 2; ana award 12; bo award 9", ["pot-mismatch"]),
        ("cy return 2; ana award 12; cy award 11", ["pot-mismatch", "wrong-winner"]),
        ("cy return 2; ana award 16; bo award 5", ["pot-mismatch", "payout-wrong-amount"]),
        ("cy return 3; ana award 12; cy award 9", ["uncalled-bet-wrong", "wrong-winner"]),
        ("cy return 1; ana award 12; bo award 10; cy award 1", ["uncalled-bet-wrong"]),
        ("cy return 3; bo return 1; ana award 12; bo award 8", ["uncalled-bet-wrong"] * 2),
        ("ana award 12; bo award 10", ["pot-mismatch"]),
        ("cy return 2", ["pot-mismatch"]),
        ("cy return 3; ana award 12; bo award 9", ["uncalled-bet-wrong"]),
        ("cy return 3; ana award 12; bo award 10", ["uncalled-bet-wrong"]),
        ("bo return 2; ana award 12; bo award 10", ["uncalled-bet-wrong"]),
        ("cy return 2; carry 22", ["pot-carry-wrong"]),
    ],
)
def test_side_pots(awards, expected):
    assert rules(run_out(LADDER, ALL_IN, awards), stacks=LADDER_STACKS) == expected


def test_a_wrong_winner_says_who_is_owed_what():
    outcome = audit(run_out(LADDER, ALL_IN, "cy return 2; bo award 22"), stacks=LADDER_STACKS)
    [finding] = outcome.findings
    assert (finding.player, finding.amount) == ("bo", 12 * UNIT)
    assert dict(finding.owed) == {"ana": 12 * UNIT, "bo": -12 * UNIT}
    assert sum(outcome.net.values()) == 0


# cy wins high; ana and bo tie for low. The pot is 15: 8 high, and 7 low.
QUARTERED = {
    "ana": "As 3h 2c 4d 7s Kh Kc",
    "bo": "Ah 3c 2d 4h 7d Qh Qc",
    "cy": "9s 9h 9c Js Jd Tc 5d",
}


@pytest.mark.parametrize(
    ("paid", "rulebook", "expected"),
    [
        ((4, 3, 8), "house", []),
        ((3, 4, 8), "house", []),
        ((3, 4, 8), "tda", []),
        ((4, 3, 8), "tda", []),  # ana's seven is the higher, and bo's ace the lower
        ((4, 4, 7), "house", ["odd-chip-misplaced"]),
        ((5, 5, 5), "house", ["payout-wrong-amount"]),
        ((5, 2, 8), "house", ["payout-wrong-amount"]),
        ((7, 0, 8), "house", ["wrong-winner"]),
        ((0, 0, 15), "house", ["wrong-winner"]),
    ],
)
def test_a_quartered_pot(paid, rulebook, expected):
    awards = ";".join(f"{n} award {won}" for n, won in zip(QUARTERED, paid, strict=True) if won)
    play = run_out(QUARTERED, "ana bet 4; bo call 4; cy call 4", awards)
    stacks = dict.fromkeys(QUARTERED, 5)
    assert rules(play, game="stud-hilo", stacks=stacks, rulebook=rulebook) == expected


def test_a_side_pot_has_no_low_half_when_only_an_outsider_has_a_low():
    hands = QUARTERED | {"bo": "Ah Ac 8d 8h Td Qh Qc"}
    stacks = {"ana": 4, "bo": 9, "cy": 9}
    betting = "ana bring_in 3; bo raise 8; cy call 8"
    right = run_out(hands, betting, "ana award 6; cy award 16")
    wrong = run_out(hands, betting, "ana award 11; cy award 11")
    assert rules(right, game="stud-hilo", stacks=stacks) == []
    assert rules(wrong, game="stud-hilo", stacks=stacks) == ["payout-wrong-amount"]


@pytest.mark.parametrize(("winner", "expected"), [("ana", []), ("bo", ["wrong-winner"])])
def test_razz_has_no_qualifier_and_ignores_straights(winner, expected):
    hands = {"ana": "9s Th Jc Qd Ks Kh Kc", "bo": "Ah Ac 2d 2h 3d 3h 4c"}
    play = run_out(hands, "ana bring_in 3; bo call 3", f"{winner} award 8")
    assert rules(play, game="razz", stacks={"ana": 4, "bo": 4}) == expected


def test_hidden_cards_leave_the_winner_unchecked_but_not_the_impossible():
    hands = LADDER | {"ana": "?? ?? 2c 4d 7s 9h ??"}
    outcome = audit(
        run_out(hands, ALL_IN, "cy return 2; ana award 12; bo award 10"), stacks=LADDER_STACKS
    )
    assert outcome.verdict == "clean"
    assert "wrong-winner" in dict(outcome.unchecked)
    beaten = run_out(hands, ALL_IN, "cy return 2; ana award 12; cy award 10")
    assert rules(beaten, stacks=LADDER_STACKS) == ["wrong-winner"]


def test_a_duplicate_card_does_not_echo_as_a_wrong_winner():
    hands = LADDER | {"cy": "Qs Qh 6c 4s 7d 9c Qc"}
    play = run_out(hands, ALL_IN, "cy return 2; ana award 12; bo award 10")
    assert rules(play, stacks=LADDER_STACKS) == ["duplicate-card"]


def test_half_a_cent_is_exact():
    stakes = STUD | {"ante": 0.005, "bring_in": 0.01, "chip": 0.005}
    play = "antes; third; ana gets ?? ?? ^2c; bo gets ?? ?? ^3c; ana bring_in 0.01; bo fold;"
    assert audit(play + "ana award 0.02", stakes=stakes).net == {"ana": 50, "bo": -50}
