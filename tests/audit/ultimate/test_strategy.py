import random
from fractions import Fraction
from itertools import combinations

import pytest
from phevaluator import evaluate_cards

from audit.ultimate.mistakes import count_mistakes
from audit.ultimate.paytable import pay_line
from audit.ultimate.river import gain_over_folding
from audit.ultimate.strategy import advice
from audit.ultimate_settings import PUSH, UltimateSettings
from ingest.cards import parse_cards
from poker.ranking.high import best_high
from tests.audit.ultimate.script import run

WORST_PAIR = 6185  # in phevaluator's numbering


@pytest.mark.parametrize(
    ("hole", "board", "antes"),
    [
        *[(hole, "", 4) for hole in ["3c 3d", "Ac 2d", "Kc 2c", "5d Kc", "Qc 6c", "Qc 8d"]],
        *[(hole, "", 0) for hole in ["2c 2d", "Tc 9c", "Kc 4d", "Qc 5c", "Qc 7d", "Jc 9d"]],
        ("Jc 8c", "", 4),
        ("Jc 7c", "", 0),
        ("Jc Td", "", 4),
        ("2c 7d", "2h 9s Kd", 2),
        ("2c 2d", "5h 9s Kd", 0),
        ("2c 2d", "9h 9s Kd", 2),
        ("2c 7d", "9h 9s Kd", 0),
        ("Tc 2d", "4c 7c Kc", 2),
        ("9c Td", "4c 7c Kc", 0),
        ("2c 7d", "2h 9s Kd Jc 4h", 1),
        ("Kc 7d", "2h 9s Ad Jc 4h", 1),
        ("3c 7d", "2h 9s Kd Jc 4h", 0),
    ],
)
def test_advice(hole, board, antes):
    assert advice(list(parse_cards(hole)), list(parse_cards(board))) == antes


def test_the_river_is_valued_as_if_each_house_hand_were_dealt():
    rng, terms = random.Random(8), UltimateSettings()
    for deck in [range(52), range(0, 52, 2), range(28, 52), range(3, 52, 4)] * 12:
        cards = rng.sample(deck, 7)
        own = evaluate_cards(*cards)
        blind = Fraction(*terms.blind_pays.get(pay_line(best_high(cards)), PUSH))
        total = 0
        for pair in combinations(set(range(52)) - set(cards), 2):
            house = evaluate_cards(*pair, *cards[2:])
            ante = house <= WORST_PAIR
            total += 1 + ante + blind if own < house else -2 - ante if own > house else 0
        gain = gain_over_folding(terms, cards[:2], cards[2:])
        assert Fraction(*gain) == Fraction(total, 990) + 2


@pytest.mark.parametrize(
    ("hole", "flop", "choices", "counted"),
    [
        ("Ac Kd", "2h 9s Qd", "play 40,,", (0, 1)),
        ("Ac Kd", "2h 9s Qd", "play 30,,", (1, 1)),
        ("3c 7d", "2h 9s Qd", "play 40,,", (1, 1)),
        ("3c 7d", "2h 9s Qd", "fold,,", (1, 1)),
        ("3c 7d", "2h 9s Qd", "check,fold,", (1, 2)),
        ("3c 7d", "2h 9s Qd", "check,play 20,", (0, 2)),
        ("3c 7d", "2h 9s Qd", ",,fold", (0, 3)),
        ("3c 7d", "2h 9s Qd", ",,play 10", (1, 3)),
        ("9c 7d", "2h 9s Qd", "check,check,play 10", (1, 3)),
        ("9c 7d", "2s 9s Qs", "check,check,play 10", (0, 3)),
        ("8c 7d", "2h 8s Qd", "check,check,play 10", (0, 3)),
        ("Ac 9d", "2h 9s Qd", "check,check,fold", (3, 3)),
        ("?? ??", "2h 9s Qd", "check,check,fold", (0, 0)),
    ],
)
def test_mistakes(hole, flop, choices, counted):
    first, second, third = (choice and f"kit {choice}" for choice in choices.split(","))
    replay = run(
        f"kit ante 10; kit blind 10; preflop; kit down {hole}; house down ?? ??; {first}; "
        f"flop; burn; board {flop}; {second}; river; burn; board Jc 4h; {third}; showdown"
    )
    assert count_mistakes(replay, 0) == counted
    assert count_mistakes(replay, 1) == (0, 0)
