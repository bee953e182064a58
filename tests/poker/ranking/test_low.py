import random

import pytest

from ingest.cards import parse_cards
from poker.ranking import high, low, names, omaha


def scores(rank, *hands):
    return [rank(list(parse_cards(hand))) for hand in hands]


def test_razz_boards_from_worst_to_best():
    boards = ["Ac Ad Ah As", "Ac Ad Ah 2s", "Ac Ad 2h 2s", "2c 2d Ah 3s", "Ac Ad Kh Qs"]
    ranked = scores(low.best_ace_to_five, *boards, "Kc Qd Jh Ts", "4c 3c 2c Ac")
    assert ranked == sorted(set(ranked))


def test_the_wheel_is_only_ace_high_in_deuce_to_seven():
    hands = ["2c 2d 3h 4s 5c", "Ac 6d 4h 3s 2c", "Ac 5d 4h 3s 2c", "Kc Qd Jh Ts 8c"]
    ranked = scores(low.deuce_to_seven, "6c 5d 4h 3s 2c", *hands)
    assert ranked == sorted(set(ranked))


@pytest.mark.parametrize(
    ("rank", "describe", "hand", "words"),
    [
        (low.best_eight_low, names.describe_low, "8c 7d 6h 3s Ac Kd Kh", "8-7-6-3-A low"),
        (low.best_eight_low, names.describe_low, "9c 7d 6h 3s Ac", "no low"),
        (low.best_ace_to_five, names.describe_low, "Ac Ad 2h 2s 3c 3d 4h", "a pair of aces"),
        (low.deuce_to_seven, names.describe_deuce_to_seven, "7c 5d 4h 3s 2c", "7-5-4-3-2 low"),
        (
            low.deuce_to_seven,
            names.describe_deuce_to_seven,
            "7c 5c 4c 3c 2c",
            "a flush, seven high",
        ),
        (low.badugi, names.describe_badugi, "Ac 2d 3h Ks", "K-3-2-A badugi"),
        (low.badugi, names.describe_badugi, "Ac 2c 3h 4s", "4-3-A three-card hand"),
    ],
)
def test_lows_in_words(rank, describe, hand, words):
    assert describe(*scores(rank, hand)) == words


def test_a_faulty_deal_is_still_ranked_and_described():
    rng = random.Random(7)
    for _ in range(1500):
        deck = rng.choice([range(-1, 52), range(6), [51]])
        cards = rng.choices(deck, k=rng.randrange(10))
        board = rng.choices(deck, k=rng.randrange(8))
        assert names.describe_with_kickers(high.best_high(cards + board))
        assert names.describe_high(high.showing(cards))
        assert names.describe_short_deck(high.best_short_deck(cards, True))
        assert names.describe_low(low.best_ace_to_five(cards))
        assert names.describe_low(low.best_eight_low(cards))
        assert names.describe_deuce_to_seven(low.deuce_to_seven(cards[:7]))
        assert names.describe_badugi(low.badugi(cards))
        assert names.describe_high(omaha.best_omaha_high(cards, board))
        assert names.describe_low(omaha.best_omaha_low(cards, board))
