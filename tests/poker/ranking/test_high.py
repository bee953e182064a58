import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

from ingest.cards import parse_cards
from poker.ranking import high, names
from poker.ranking.omaha import best_omaha_high


def cards(text):
    return list(parse_cards(text))


def assert_same_order(pairs):
    """Each pair is our score and phevaluator's, for which smaller is better."""
    for (ours, theirs), (our_next, their_next) in pairwise(sorted(set(pairs))):
        assert ours < our_next
        assert theirs > their_next


def test_every_five_card_hand_falls_in_the_known_categories():
    scores = Counter(map(high.best_high, map(list, combinations(range(52), 5))))
    counts = Counter()
    for score, count in scores.items():
        counts[high.category(score)] += count
    assert len(scores) == 7462
    assert scores[high.ROYAL_FLUSH_SCORE] == 4
    assert [counts[kind] for kind in range(high.HIGH_CARD, high.STRAIGHT_FLUSH + 1)] == [
        1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40,
    ]  # fmt: skip


# Narrow decks make the rare hands common.
DECKS = [range(52), [*range(20), *range(48, 52)], range(32, 52), range(0, 52, 2)]


def test_high_hands_agree_with_phevaluator():
    rng = random.Random(1)
    hands = [rng.sample(deck, size) for deck in DECKS for size in (5, 6, 7) for _ in range(2000)]
    assert_same_order((high.best_high(hand), evaluate_cards(*hand)) for hand in hands)


def test_omaha_agrees_with_phevaluator():
    rng = random.Random(2)
    deals = [rng.sample(deck, 9) for deck in DECKS for _ in range(1500)]
    assert_same_order((best_omaha_high(d[5:], d[:5]), evaluate_omaha_cards(*d)) for d in deals)


@pytest.mark.parametrize(("held", "common"), [(5, 5), (6, 5), (4, 3), (6, 4)])
def test_omaha_is_the_best_two_with_the_best_three(held, common):
    rng = random.Random(3)
    for deck in DECKS * 40:
        deal = rng.sample(deck, held + common)
        hole, board = deal[:held], deal[held:]
        assert best_omaha_high(hole, board) == max(
            high.best_high([*two, *three])
            for two in combinations(hole, 2)
            for three in combinations(board, 3)
        )


def test_a_stud_board_counts_only_groups_and_high_cards():
    boards = ["5h 6h 7h 8h 9h", "Ac 4d 3h 2s", "Ac 5d 3h 2s", "2c 2d 4h 3s", "3c 3d 2h 2s"]
    boards += ["2c 2d 2h 3s", "2c 2d 2h 2s"]
    scores = [high.showing(cards(board)) for board in boards]
    assert scores == sorted(set(scores))
    assert high.showing(cards("Kc 9d")) == high.showing(cards("9s Kh"))


def test_short_deck_trips_against_a_straight_is_a_choice():
    both = cards("6c 6d 6h 7s 8c 9d Ah")
    assert names.describe_short_deck(high.best_short_deck(both, False)) == "a straight, nine high"
    assert names.describe_short_deck(high.best_short_deck(both, True)) == "three of a kind, sixes"
    straight = cards("Tc Jd Qh Ks Ac")
    assert high.best_short_deck(both, True) > high.best_short_deck(straight, True)
    assert high.best_short_deck(both, False) < high.best_short_deck(straight, False)


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("Ac Jd 8h 4s 2c", "ace high"),
        ("6c 6d 8h 4s 2c", "a pair of sixes"),
        ("Qc Qd 7h 7s 2c 2d Ah", "two pair, queens and sevens"),
        ("9c 9d 9h 4s 2c", "three of a kind, nines"),
        ("Ac 2d 3h 4s 5c", "a straight, five high"),
        ("Kc Jc 8c 4c 2c", "a flush, king high"),
        ("3c 3d 3h Ks Kc", "a full house, threes full of kings"),
        ("Tc Td Th Ts 2c", "four of a kind, tens"),
        ("9c Tc Jc Qc Kc Ad", "a straight flush, king high"),
        ("Tc Jc Qc Kc Ac", "a royal flush"),
        ("", "no hand"),
    ],
)
def test_high_hands_in_words(hand, words):
    assert names.describe_high(high.best_high(cards(hand))) == words


def test_kickers_in_words():
    score = high.best_high(cards("9c 9d Ah Js 4c 3d 2h"))
    assert names.describe_with_kickers(score) == "a pair of nines (A-J-4)"
