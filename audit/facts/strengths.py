"""A hand's strength on thousands of run-outs at once.

The scores are those of `poker.ranking`, asked once for each kind of hand and kept in tables.
"""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from audit.facts.run_outs import Numbers
from ingest.cards import Cards
from poker.games import GAMES, Game
from poker.ranking.high import best_high
from poker.ranking.low import best_eight_low
from poker.ranking.masks import ALL_RANKS, RANK_COUNT, SUITED_BIT

Places = NDArray[np.uint16]  # scores, renumbered from 0 in their order

# Kenneth Shackleton's weights: no two sets of seven ranks have the same sum.
_WEIGHTS: Final = (0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181)
_WEIGHT_BITS: Final = 24
# A card's weight, and above it a four-bit count for each suit.
_KEYS: Final = [_WEIGHTS[card >> 2] | 1 << _WEIGHT_BITS + 4 * (card & 3) for card in range(52)]
_THREE_OF_EACH: Final = 0x3333 << _WEIGHT_BITS
_EIGHT_OF_ANY: Final = 0x8888 << _WEIGHT_BITS
_KEY_ARRAY: Final = np.array(_KEYS, np.int64)
_SUITED_ARRAY: Final = np.array(SUITED_BIT[:52], np.int64)
_SUIT_SHIFTS: Final = np.arange(4, dtype=np.int64).reshape(4, 1) * RANK_COUNT

_RANK_THREES: Final = list(combinations_with_replacement(range(RANK_COUNT), 3))
_BOARD_THREES: Final = np.array(list(combinations(range(5), 3))).T


class SevenCards:
    """Run-outs for a game in which the best five of up to seven cards play."""

    def __init__(self, game: Game, coming: Numbers, trips_first: bool) -> None:
        self.game = game
        self.coming = coming
        self.trips_first = trips_first
        self.keys = _KEY_ARRAY.take(coming).sum(axis=0)

    def strengths(self, held: Cards, low: bool) -> Places:
        by_ranks, by_flush, scores = _seven_card_tables(self.game.name, low, self.trips_first)
        keys = self.keys + (sum([_KEYS[card] for card in held]) + _THREE_OF_EACH)
        strengths: Places = by_ranks.take(keys & (1 << _WEIGHT_BITS) - 1)
        if low or self.game.ranking.aces_low:  # flushes do not count
            return strengths
        flushes = (keys & _EIGHT_OF_ANY != 0).nonzero()[0]
        if self.game.ranking.lowball:
            # Whether he can leave the flush out depends on every card, so no table says.
            rests = self.coming.take(flushes, axis=1).T.tolist()
            strengths[flushes] = scores.searchsorted([self.game.high([*held], r) for r in rests])
        elif len(flushes):
            suited = _SUITED_ARRAY.take(self.coming.take(flushes, axis=1)).sum(axis=0)
            suited += sum([SUITED_BIT[card] for card in held])
            # Seven cards with a flush hold no full house, and the flush beats all else in them.
            strengths[flushes] = by_flush.take(suited >> _SUIT_SHIFTS & ALL_RANKS).max(axis=0)
        return strengths


@lru_cache(maxsize=8)
def _seven_card_tables(name: str, low: bool, trips_first: bool) -> tuple[Places, Places, Numbers]:
    """By the sum of the ranks' weights, by the ranks in a flush, and each place's score."""
    game = GAMES[name]
    sums: list[int] = []
    masks: list[int] = []
    hands: list[list[int]] = []
    for hand in _unsuited(game.cards):
        sums.append(sum([_WEIGHTS[card >> 2] for card in hand]))
        hands.append(hand)
    for size in (5, 6, 7):
        for flush in combinations(range(RANK_COUNT), size):
            masks.append(sum([1 << rank for rank in flush]))
            hands.append([rank * 4 for rank in flush])
    if game.ranking.lowball:
        hands += _unsuited(5)  # what leaving a flush out may come to
    scores = [game.low(hand, []) if low else game.high(hand, [], trips_first) for hand in hands]
    ladder, places = np.unique([*scores, 0], return_inverse=True)  # 0 is still no hand
    by_ranks = np.zeros(max(sums) + 1, np.uint16)
    by_flush = np.zeros(ALL_RANKS + 1, np.uint16)
    by_ranks[sums], by_flush[masks] = places[: len(sums)], places[len(sums) :][: len(masks)]
    return by_ranks, by_flush, ladder


def _unsuited(size: int) -> list[list[int]]:
    """A hand with no flush for each set of so many ranks that a deck can give."""
    return [
        [rank * 4 + at % 4 for at, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(RANK_COUNT), size)
        if all([ranks[at] != ranks[at + 4] for at in range(size - 4)])
    ]


class OmahaBoards:
    """Whole boards for a game in which two hole cards play with three of the board."""

    def __init__(self, boards: Numbers) -> None:
        first, second, third = _BOARD_THREES
        threes = (boards * (52 * 52))[first] + (boards * 52)[second] + boards[third]
        self.kinds = _kinds_of_three().take(threes)

    def strengths(self, hole: Cards, low: bool) -> NDArray[np.int32]:
        # His best hand with each kind of three: a row for each suit, and a last for mixed suits.
        best = np.zeros((5, len(_RANK_THREES)), np.int32)
        for one, other in combinations(sorted(hole), 2):
            np.maximum(best, _with_threes(one >> 2, other >> 2, low, False), out=best)
            if one & 3 == other & 3 and not low:
                row = best[one & 3]
                np.maximum(row, _with_threes(one >> 2, other >> 2, low, True), out=row)
        strengths: NDArray[np.int32] = best.take(self.kinds).max(axis=0)
        return strengths


@lru_cache(maxsize=1)
def _kinds_of_three() -> Numbers:
    """For three cards as a number in base 52: their suit, if they share one, and their ranks."""
    place = {ranks: at for at, ranks in enumerate(_RANK_THREES)}
    ranks = [place[min(r), sorted(r)[1], max(r)] for r in product(range(RANK_COUNT), repeat=3)]
    suits = [a if a == b == c else 4 for a, b, c in product(range(4), repeat=3)]
    by_rank = np.array(ranks, np.int64).reshape(RANK_COUNT, 1, RANK_COUNT, 1, RANK_COUNT, 1)
    by_suit = np.array(suits, np.int64).reshape(1, 4, 1, 4, 1, 4)
    return (by_suit * len(_RANK_THREES) + by_rank).ravel()


@lru_cache(maxsize=512)
def _with_threes(one: int, other: int, low: bool, suited: bool) -> NDArray[np.int32]:
    """The score of these two ranks with each three. Hands that cannot be dealt are never read."""
    scores: list[int] = []
    for three in _RANK_THREES:
        ranks = sorted([one, other, *three])
        hand = [rank * 4 + (0 if suited else at % 4) for at, rank in enumerate(ranks)]
        scores.append(best_eight_low(hand) if low else best_high(hand))
    return np.array(scores, np.int32)
