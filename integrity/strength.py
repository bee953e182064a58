"""How strong many holdings are at once. A holding is 52 bits, thirteen for each suit.

High hands score exactly as in `poker.ranking`. Starts, lows and Omaha are judged roughly, which
costs the tests a little power and none of their honesty: any fixed score would do for that.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Final

import numpy as np
from numpy.typing import NDArray

from integrity.evidence import Floats
from poker.games import FLOP, Game
from poker.ranking import high, kinds
from poker.ranking.masks import ALL_RANKS, RANK_COUNT, SUITED_BIT, highest, lowest

Masks = NDArray[np.int64]

BITS: Final = np.array(SUITED_BIT[:52], np.int64)  # by card

_SAMPLE: Final = 8_000
_AT_ONCE: Final = 8_192  # holdings, so that the work stays in the processor's cache
_LOW_RANKS: Final = 0xFF


def _by_ranks(value: Callable[[int], int]) -> Masks:
    return np.array([value(ranks) for ranks in range(ALL_RANKS + 1)], np.int64)


_TOP, _TOP_2, _TOP_3, _TOP_5 = (_by_ranks(lambda r, n=n: highest(r, n)) for n in (1, 2, 3, 5))  # type: ignore[misc]
_LOW_2, _LOW_5 = _by_ranks(lambda r: lowest(r, 2)), _by_ranks(lambda r: lowest(r, 5))
_RANK: Final = _by_ranks(lambda ranks: max(ranks.bit_length() - 1, 0))
_RUN: Final = _by_ranks(lambda ranks: high.score_straight(ranks, high.ACE_BELOW_TWO))
_FLUSH: Final = _by_ranks(
    lambda ranks: high.score_flush(ranks, high.ACE_BELOW_TWO) if ranks.bit_count() > 4 else 0
)


def deck_of(game: Game) -> Masks:
    return BITS[16:] if game.ranking is kinds.SHORT_DECK else BITS


def strength(game: Game, own: Masks, board: Masks, sizes: tuple[int, int]) -> Floats:
    """The share of holdings that each beats, among those with so many own and board cards."""
    shape = np.broadcast_shapes(own.shape, board.shape)
    own, board = (np.broadcast_to(cards, shape).ravel() for cards in (own, board))
    best = np.zeros(own.size, np.float32)
    for start in range(0, own.size, _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        for side, score in enumerate(_scores(game, own[part], board[part], sizes)):
            best[part] = np.maximum(best[part], np.interp(score, *_ladder(game, sizes, side)))
    return best.reshape(shape)


@cache
def _shuffles(cards: int) -> Masks:
    return np.random.RandomState(0).random_sample((_SAMPLE, cards)).argsort(axis=1)


@cache
def _ladder(game: Game, sizes: tuple[int, int], side: int) -> tuple[Masks, Floats]:
    cards = deck_of(game)[_shuffles(len(deck_of(game)))[:, : sum(sizes)]]
    own, board = cards[:, : sizes[0]].sum(axis=1), cards[:, sizes[0] :].sum(axis=1)
    scores, counts = np.unique(_scores(game, own, board, sizes)[side], return_counts=True)
    return scores, (counts.cumsum() - counts / 2) / _SAMPLE


def _scores(game: Game, own: Masks, board: Masks, sizes: tuple[int, int]) -> list[Masks]:
    """One for each half of the pot."""
    scores = []
    for ranking in filter(None, (game.ranking, game.other_half)):
        if ranking.lowball:
            scores.append(_low(game, own, board, ranking.aces_low))
        elif sizes[1] < 3 and (game.family == FLOP or sizes[0] < 4):
            scores.append(_promise(own))
        elif ranking is kinds.OMAHA:
            twos = combinations(_one_by_one(own, sizes[0]), 2)
            scores.append(np.maximum.reduce([best_high(a | b | board) for a, b in twos]))
        else:
            scores.append(best_high(own | board))
    return scores


def _suits(cards: Masks) -> list[Masks]:
    return [cards >> RANK_COUNT * suit & ALL_RANKS for suit in range(4)]


def _repeats(a: Masks, b: Masks, c: Masks, d: Masks) -> tuple[Masks, Masks, Masks, Masks]:
    """The ranks held at least once, twice, three times and four times."""
    ab, cd, in_ab, in_cd = a & b, c & d, a | b, c | d
    return in_ab | in_cd, ab | cd | in_ab & in_cd, ab & in_cd | cd & in_ab, ab & cd


def best_high(cards: Masks) -> Masks:
    suits = _suits(cards)
    once, twice, thrice, four_times = _repeats(*suits)
    pairs, trips = _TOP_2[twice], _TOP[thrice]
    shapes = (
        (four_times > 0, high.QUADS, four_times, _TOP[once ^ four_times]),
        ((trips > 0) & (twice != trips), high.FULL_HOUSE, trips, _TOP[twice ^ trips]),
        (trips > 0, high.TRIPS, trips, _TOP_2[once ^ trips]),
        (pairs & (pairs - 1) > 0, high.TWO_PAIR, pairs, _TOP[once ^ pairs]),
        (pairs > 0, high.PAIR, pairs, _TOP_3[once ^ pairs]),
    )
    best: Masks = np.maximum(_RUN[once], high.HIGH_CARD << high.CATEGORY_SHIFT | _TOP_5[once])
    for held, kind, made, kickers in shapes:
        best = np.maximum(best, held * (kind << high.CATEGORY_SHIFT | made << RANK_COUNT | kickers))
    for suit in suits:
        best = np.maximum(best, _FLUSH[suit])
    return best


def _promise(cards: Masks) -> Masks:
    """Points for a high hand still to be made: high cards, pairs, suits and neighbours."""
    suits = _suits(cards)
    once, twice, thrice, _ = _repeats(*suits)
    top = 8 * _RANK[once] + 4 * _RANK[once ^ _TOP[once]] + _RANK[once ^ _TOP_2[once]]
    pair = 116 + 9 * _RANK[twice] + _RANK[once ^ twice] + 120 * (thrice > 0)
    suited = sum((suit & (suit - 1) > 0).astype(np.int64) for suit in suits)
    neighbours = np.bitwise_count(once & once >> 1).astype(np.int64)
    points: Masks = np.where(twice > 0, pair, top) + 10 * suited + 4 * neighbours
    return points


def shape_of(cards: Masks) -> tuple[Masks, Masks, Masks, Masks]:
    """How paired and how suited they are, and the two ranks that matter most."""
    suits = _suits(cards)
    once, twice, thrice, _ = _repeats(*suits)
    paired = np.minimum(np.bitwise_count(twice), 2) + 2 * (thrice > 0)
    first = _TOP[np.where(twice > 0, twice, once)]
    suited = np.maximum.reduce([np.bitwise_count(suit) for suit in suits])
    return paired, suited.astype(np.int64), _RANK[first], _RANK[once ^ first]


def _low(game: Game, own: Masks, board: Masks, aces_low: bool) -> Masks:
    """More small ranks, then more ranks, then lower ones. Straights and suits are ignored."""
    mine, common = (np.bitwise_or.reduce(_suits(cards)) for cards in (own, board))
    if aces_low:
        mine, common = ((ranks << 1 | ranks >> 12) & ALL_RANKS for ranks in (mine, common))
    ranks = _LOW_5[(_LOW_2[mine] if game.family == FLOP else mine) | common]
    small, size = (np.bitwise_count(r).astype(np.int64) for r in (ranks & _LOW_RANKS, ranks))
    score: Masks = (small * 8 + size) << RANK_COUNT | ALL_RANKS - ranks
    return score


def _one_by_one(cards: Masks, count: int) -> list[Masks]:
    singles = []
    for _ in range(count):
        singles.append(cards & -cards)
        cards = cards ^ singles[-1]
    return singles
