"""Low hands. A five-card low scores what its cards would score high, subtracted from a ceiling."""

from itertools import combinations
from typing import Final

from poker.ranking.high import (
    ACE_ONLY_HIGH,
    HIGH_CARD,
    SCORE_BITS,
    category,
    score_cards,
    score_groups,
)
from poker.ranking.masks import ACE_LOW_BIT, ALL_RANKS, RANK_BIT, RANK_COUNT, SIZE, lowest, repeats

LOW_CEILING: Final = 1 << SCORE_BITS
EIGHT_OR_UNDER: Final = 0xFF

# Bounds the search when a faulty deal leaves a player with a fistful of cards.
_MOST_DEUCE_TO_SEVEN_CARDS: Final = 10


def score_unpaired_low(ranks: int) -> int:
    return LOW_CEILING - score_groups(ranks, 0, 0, 0)


def best_ace_to_five(cards: list[int]) -> int:
    """The lowest five, ace low, pairs counting against. Also ranks razz boards of equal size."""
    once, twice, thrice, four_times = repeats(cards, ACE_LOW_BIT)
    if SIZE[once] >= 5:
        return score_unpaired_low(lowest(once, 5))
    if not once:
        return 0
    # Fill the hand with second cards of a rank before third ones: two pair is lower than trips.
    missing = 5 - SIZE[once]
    twice = lowest(twice, missing)
    missing -= SIZE[twice]
    thrice = lowest(thrice, missing)
    missing -= SIZE[thrice]
    return LOW_CEILING - score_groups(once, twice, thrice, lowest(four_times, missing))


def low_ranks(cards: list[int]) -> int:
    """The ranks of eight or under among the cards, ace low."""
    ranks = 0
    for card in cards:
        ranks |= ACE_LOW_BIT[card]
    return ranks & EIGHT_OR_UNDER


def best_eight_low(cards: list[int]) -> int:
    ranks = low_ranks(cards)
    return score_unpaired_low(lowest(ranks, 5)) if SIZE[ranks] >= 5 else 0


def deuce_to_seven(cards: list[int]) -> int:
    """Aces are high, and straights and flushes count. Fewer than five cards are no hand."""
    if len(cards) == 5:
        return LOW_CEILING - score_cards(cards, ACE_ONLY_HIGH)
    cards = sorted(cards)
    lowest_ranks = list({card >> 2: card for card in cards}.values())[:5]
    if len(lowest_ranks) == 5:
        best = deuce_to_seven(lowest_ranks)
        if category(LOW_CEILING - best) == HIGH_CARD:
            return best
    best = 0
    for five in combinations(cards[:_MOST_DEUCE_TO_SEVEN_CARDS], 5):
        best = max(best, deuce_to_seven(list(five)))
    return best


def badugi(cards: list[int], aces_low: bool = True) -> int:
    """The number of cards that play, then their ranks inverted, so that lower is bigger."""
    suits = [0, 0, 0, 0]
    for card in cards:
        suits[card & 3] |= ACE_LOW_BIT[card] if aces_low else RANK_BIT[card]
    return _best_badugi(suits, 0, 0)


def _best_badugi(suits: list[int], suit: int, taken: int) -> int:
    if suit == 4:
        return SIZE[taken] << RANK_COUNT | (ALL_RANKS ^ taken) if taken else 0
    best = _best_badugi(suits, suit + 1, taken)
    free = suits[suit] & ~taken
    while free:
        rank = free & -free
        free ^= rank
        best = max(best, _best_badugi(suits, suit + 1, taken | rank))
    return best
