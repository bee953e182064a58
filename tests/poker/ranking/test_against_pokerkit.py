import random
from itertools import pairwise

import pokerkit
import pytest

from ingest.cards import card_text
from poker.ranking import high, low, omaha

FULL = range(52)
LOW = [*range(32), *range(48, 52)]
PAIRED = [*range(12), *range(48, 52)]
TWO_SUITS = range(0, 52, 2)


def text(cards):
    return "".join(map(card_text, cards))


def short_deck(cards):
    return high.best_short_deck(cards, False)


def assert_same_order(pairs):
    for (ours, theirs), (our_next, their_next) in pairwise(sorted(pairs, key=lambda p: p[0])):
        assert theirs == their_next if ours == our_next else theirs < their_next


@pytest.mark.parametrize(
    ("ours", "theirs", "size", "decks"),
    [
        (low.best_ace_to_five, pokerkit.RegularLowHand, 5, [FULL, PAIRED]),
        (low.best_ace_to_five, pokerkit.RegularLowHand, 7, [FULL, PAIRED, range(12)]),
        (low.best_eight_low, pokerkit.EightOrBetterLowHand, 7, [FULL, LOW]),
        (low.deuce_to_seven, pokerkit.StandardLowHand, 5, [FULL, PAIRED, TWO_SUITS, LOW]),
        (low.badugi, pokerkit.BadugiHand, 4, [FULL, PAIRED]),
        (short_deck, pokerkit.ShortDeckHoldemHand, 7, [range(16, 52), range(16, 52, 2)]),
    ],
)
def test_the_order_is_pokerkits(ours, theirs, size, decks):
    rng = random.Random(4)
    hands = [rng.sample(deck, size) for deck in decks for _ in range(120)]
    pairs = [(ours(hand), theirs.from_game_or_none(text(hand))) for hand in hands]
    assert all((score == 0) == (hand is None) for score, hand in pairs)
    assert_same_order(pair for pair in pairs if pair[0])


def test_omaha_low_is_pokerkits():
    rng = random.Random(6)
    theirs = pokerkit.OmahaEightOrBetterLowHand.from_game_or_none
    deals = [rng.sample(LOW, size) for size in (9, 10) * 50]
    pairs = [(omaha.best_omaha_low(d[5:], d[:5]), theirs(text(d[5:]), text(d[:5]))) for d in deals]
    assert all((score == 0) == (hand is None) for score, hand in pairs)
    assert_same_order(pair for pair in pairs if pair[0])
