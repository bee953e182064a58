"""Each flag, with a hand that has it and one that narrowly does not; and the later bets."""

import pytest

from audit.facts.statistics import first_round, flags, later_rounds
from tests.audit.facts.reading import facts, flop_game, who

TWO = {"bb": 200, "sb": 200}
FOLDED_ROUND = "utg fold; mid fold; cut fold;"


def river(cards, board, play, game="holdem"):
    """It is checked to the river, where the small blind, who holds `cards`, acts last."""
    flop, turn, last = board[:8], board[9:11], board[12:]
    checks = "bb check; sb check;"
    streets = f"flop; board {flop}; {checks} turn; board {turn}; {checks} river; board {last};"
    hidden = " ".join(["??"] * len(cards.split()))
    dealt = {"sb": cards, "bb": hidden}
    return flop_game(f"sb call 1; bb check; {streets} {play}", dealt, TWO, game)


def seventh(own, other, play, game="stud"):
    """ana brings in with `own`, and bo, who shows the four cards `other`, always acts first."""
    mine, his = own.split(), other.split()
    deal = f"antes; third; ana gets {mine[0]} {mine[1]} ^{mine[2]}; bo gets ?? ?? ^{his[0]};"
    deal += "ana bring_in 3; bo call 3;"
    for street, a, b in zip(("fourth", "fifth", "sixth"), mine[3:6], his[1:], strict=True):
        deal += f"{street}; ana gets ^{a}; bo gets ^{b}; bo check; ana check;"
    deal += f"seventh; ana gets {mine[6]}; bo gets ??;"
    return facts(deal + play, game=game, rulebook="standard")


FOLDS = "bb bet 4; sb fold; bb return 4; bb wins"
CALLS = "bb bet 4; sb call 4; showdown; sb muck; bb wins"


@pytest.mark.parametrize(
    ("game", "cards", "board", "is_flagged"),
    [
        ("holdem", "Ah 4h", "Kh 9h 2h 7c Jd", True),
        ("holdem", "Qh 4h", "Kh 9h 2h 7c Jd", False),
        ("holdem", "Ah 4c", "Th 9h 8h 2h Kd", False),  # a straight flush is possible
        ("holdem", "Kc Kd", "Kh 8s 2h 7c Qd", True),
        ("holdem", "Kc Kd", "Kh 8s 6h 7c Qd", False),
        ("omaha", "Ah 4h 5c 6c", "Kh 9h 2h 7c Jd", True),
        ("omaha", "Ah 4c 5c 6c", "Kh 9h 2h 7h Jd", False),  # he must play two
    ],
)
def test_folding_a_hand_that_could_not_lose(game, cards, board, is_flagged):
    assert who(river(cards, board, FOLDS, game), flags.FOLDED_UNBEATABLE) == {"sb": is_flagged}


def test_a_flag_needs_his_cards():
    assert who(river("?? ??", "Ah Kh Qh Jh Th", FOLDS), flags.FOLDED_UNBEATABLE) == {}


@pytest.mark.parametrize(
    ("game", "own", "other", "is_flagged"),
    [
        ("stud", "5s 5h 2c 5d 3h 4d 5c", "Ad Kc 9h 8s", False),  # bo may have four aces
        ("stud", "As Ah 2c Ad 3h 4d Ac", "Kd Ks 9h 8c", True),
        ("stud", "As Ah 2c Ad 3h 4d Ac", "Kd Ks 9h 8h", False),  # or a straight flush
        ("razz", "As 2h Kc 3d 4h Qd 5c", "6d 7c 8h 9s", True),
        ("razz", "As 2h Kc 3d 4h Qd 8c", "6d 7c 8h 9s", False),
    ],
)
def test_folding_on_seventh_street(game, own, other, is_flagged):
    seats = seventh(own, other, "bo bet 20; ana fold; bo return 20; bo wins", game)
    assert who(seats, flags.FOLDED_UNBEATABLE) == {"ana": is_flagged}


@pytest.mark.parametrize(
    ("game", "own", "is_flagged"),
    [
        ("stud", "Qs Qh 2c 3d 7h 8d Jc", True),
        ("stud", "As Ah 2c 3d 7h 8d Jc", False),
        ("stud-hilo", "Qs Qh 2c 3d 7h 8d Jc", True),
        ("stud-hilo", "As 4h 2c 3d 7h 8d Jc", False),  # he has a low
    ],
)
def test_calling_while_beaten_by_the_cards_in_view(game, own, is_flagged):
    seats = seventh(own, "Kd Ks 9h 6c", "bo bet 20; ana call 20; showdown; ana muck; bo wins", game)
    assert who(seats, flags.CALLED_BEATEN) == {"ana": is_flagged}


@pytest.mark.parametrize(
    ("cards", "board", "is_flagged"),
    [
        ("3c 2d", "Kh 9s 8h 7c Qd", True),
        ("Tc 2d", "Kh 9s 8h 7c Qd", False),
        ("3c 2d", "Jh 9s 8h Tc Qd", False),
    ],
)
def test_calling_with_only_the_board(cards, board, is_flagged):
    assert who(river(cards, board, CALLS), flags.CALLED_WITH_BOARD) == {"sb": is_flagged}


@pytest.mark.parametrize(
    ("cards", "board", "is_flagged"),
    [
        ("Ah 4h", "Kh 9h 2h 7c Jd", True),
        ("Qh 4h", "Kh 9h 2h 7c Jd", False),
        ("3c 2d", "Ah Kh Qh Jh Th", False),  # a bet would win nothing more
    ],
)
def test_checking_back_a_hand_that_could_not_lose(cards, board, is_flagged):
    seats = river(cards, board, f"bb check; sb check; showdown; sb show {cards}; bb muck; sb wins")
    assert who(seats, flags.CHECKED_UNBEATABLE) == {"sb": is_flagged}


def test_folding_with_nothing_to_call():
    seats = river("?? ??", "Kh 9h 2h 7c Jd", "bb check; sb fold; bb wins")
    assert who(seats, flags.FOLDED_FREE) == {"sb": True, "bb": False}
    assert not any(who(river("?? ??", "Kh 9h 2h 7c Jd", FOLDS), flags.FOLDED_FREE).values())


def test_the_fourth_bet_and_folding_to_the_third():
    seats = flop_game(
        "utg raise 6; mid call 6; cut raise 20; btn fold; sb fold; bb fold; utg fold;"
        "mid raise 54; cut fold; mid return 40; mid wins"
    )
    folded = dict.fromkeys(["btn", "sb", "bb", "utg"], False)
    assert who(seats, first_round.FOUR_BET) == folded | {"mid": True}
    assert who(seats, first_round.FOLD_TO_THREE_BET) == {"utg": True}


@pytest.mark.parametrize(
    ("flop", "expected"),
    [
        ("sb check; bb check; btn bet 6; sb fold; bb raise 20; btn fold; bb return 14; bb wins",
         {"sb": True, "bb": False}),
        ("sb check; bb check; btn bet 6; sb raise 20; bb fold; btn fold; sb return 14; sb wins",
         {"sb": False}),
        ("sb bet 6; bb fold; btn fold; sb return 6; sb wins", {}),
    ],
)  # fmt: skip
def test_folding_to_a_continuation_bet(flop, expected):
    seats = flop_game(
        f"{FOLDED_ROUND} btn raise 6; sb call 5; bb call 4; flop; board 2c 7d Kh; {flop}"
    )
    assert who(seats, later_rounds.FOLDS_TO_CONTINUATION[0]) == expected
