"""High hands. A score is the category, then the ranks that make it, then the kickers."""

from typing import Final

from poker.ranking.masks import (
    ACE_BIT,
    ALL_RANKS,
    RANK_BIT,
    SIZE,
    SUITED_BIT,
    TOP,
    flush_ranks,
    highest,
    repeats,
    straight_top,
)

HIGH_CARD: Final = 1
PAIR: Final = 2
TWO_PAIR: Final = 3
TRIPS: Final = 4
STRAIGHT: Final = 5
FLUSH: Final = 6
FULL_HOUSE: Final = 7
QUADS: Final = 8
STRAIGHT_FLUSH: Final = 9

MADE_SHIFT: Final = 13
CATEGORY_SHIFT: Final = 26
SCORE_BITS: Final = 30
ROYAL_FLUSH_SCORE: Final = STRAIGHT_FLUSH << CATEGORY_SHIFT | ACE_BIT << MADE_SHIFT

# Where the ace plays low in a straight.
ACE_ONLY_HIGH: Final = 0
ACE_BELOW_TWO: Final = 1
ACE_BELOW_SIX: Final = 16

# Each category's place in short deck, where a flush beats a full house.
_SHORT_DECK_ORDER: Final = (0, 1, 2, 3, 4, 5, 7, 6, 8, 9)
_SHORT_DECK_ORDER_TRIPS_FIRST: Final = (0, 1, 2, 3, 5, 4, 7, 6, 8, 9)


def category(score: int) -> int:
    return score >> CATEGORY_SHIFT & 15


def made_ranks(score: int) -> int:
    """The pairs, trips or quads, or a straight's top card."""
    return score >> MADE_SHIFT & ALL_RANKS


def kicker_ranks(score: int) -> int:
    """The other cards: all five of a flush, and the pair of a full house."""
    return score & ALL_RANKS


def _score(kind: int, made: int, kickers: int) -> int:
    return kind << CATEGORY_SHIFT | made << MADE_SHIFT | kickers


def score_groups(once: int, twice: int, thrice: int, four_times: int) -> int:
    """The best hand, straights and flushes aside, from the ranks held at least so many times."""
    if not twice:
        return _score(HIGH_CARD, 0, highest(once, 5)) if once else 0
    if four_times:
        made = TOP[four_times]
        return _score(QUADS, made, TOP[once ^ made])
    if thrice:
        made = TOP[thrice]
        if twice != made:
            return _score(FULL_HOUSE, made, TOP[twice ^ made])
        return _score(TRIPS, made, highest(once ^ made, 2))
    if SIZE[twice] == 1:
        return _score(PAIR, twice, highest(once ^ twice, 3))
    made = highest(twice, 2)
    return _score(TWO_PAIR, made, TOP[once ^ made])


def score_straight(ranks: int, low_ace: int) -> int:
    top = straight_top(ranks, low_ace)
    return _score(STRAIGHT, top, 0) if top else 0


def score_flush(ranks: int, low_ace: int) -> int:
    """The best hand from five or more ranks of one suit."""
    top = straight_top(ranks, low_ace)
    return _score(STRAIGHT_FLUSH, top, 0) if top else _score(FLUSH, 0, highest(ranks, 5))


def score_cards(cards: list[int], low_ace: int) -> int:
    once = twice = thrice = four_times = suited = 0
    for card in cards:
        rank = RANK_BIT[card]
        suited |= SUITED_BIT[card]
        if once & rank:
            four_times |= thrice & rank
            thrice |= twice & rank
            twice |= rank
        else:
            once |= rank
    groups = score_groups(once, twice, thrice, four_times)
    if SIZE[once] < 5:
        return groups
    flush = flush_ranks(suited)
    run = score_flush(flush, low_ace) if flush else score_straight(once, low_ace)
    return run if run > groups else groups


def best_high(cards: list[int]) -> int:
    """The best five of the cards. Fewer than five are ranked as far as they go."""
    return score_cards(cards, ACE_BELOW_TWO)


def showing(up_cards: list[int]) -> int:
    """A stud board, where straights and flushes do not count."""
    once, twice, thrice, four_times = repeats(up_cards, RANK_BIT)
    return score_groups(once, twice, thrice, four_times)


def best_short_deck(cards: list[int], trips_beat_straight: bool) -> int:
    """An ordinary score, with the category's place in short deck set above it."""
    score = score_cards(cards, ACE_BELOW_SIX)
    if not trips_beat_straight:
        return _SHORT_DECK_ORDER[category(score)] << SCORE_BITS | score
    if category(score) == STRAIGHT:
        groups = showing(cards)
        if category(groups) == TRIPS:
            score = groups
    return _SHORT_DECK_ORDER_TRIPS_FIRST[category(score)] << SCORE_BITS | score
