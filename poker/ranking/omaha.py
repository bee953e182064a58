"""Omaha: exactly two hole cards with exactly three from the board."""

from typing import Final

from poker.ranking.high import (
    ACE_BELOW_TWO,
    score_flush,
    score_straight,
    showing,
)
from poker.ranking.low import low_ranks, score_unpaired_low
from poker.ranking.masks import RANK_BIT, RANK_COUNT, SIZE, lowest, ranks_in_suit

# Suits aside, five cards are only a count of each rank: three bits a rank, so the counts add up.
# The last entry is for UNKNOWN.
_TALLY: Final = [1 << 3 * (card >> 2) for card in range(52)] + [0]
# Filled as tallies are met. There are 6,175 legal ones.
_UNSUITED_SCORES: Final[dict[int, int]] = {}


def best_omaha_high(hole: list[int], board: list[int]) -> int:
    flush = _best_flush(hole, board)
    if flush and not _paired(board):  # a full house or quads needs a pair on the board
        return flush
    best = flush
    threes = _sums_of_three([_TALLY[card] for card in board])
    for two in _sums_of_two([_TALLY[card] for card in hole]):
        for three in threes:
            score = _UNSUITED_SCORES.get(two + three, 0)
            if not score:
                score = _learn_unsuited(two + three)
            if score > best:
                best = score
    return best


def best_omaha_low(hole: list[int], board: list[int]) -> int:
    """The best eight-or-better low, or 0."""
    common = low_ranks(board)
    if SIZE[common] < 3:
        return 0
    best = 0
    for two in _sums_of_two(_bits(low_ranks(hole))):
        others = common & ~two
        if SIZE[others] >= 3:
            best = max(best, score_unpaired_low(two | lowest(others, 3)))
    return best


def _best_flush(hole: list[int], board: list[int]) -> int:
    best = 0
    for suit in range(4):
        common = ranks_in_suit(board, suit)
        if SIZE[common] < 3:
            continue
        threes = _sums_of_three(_bits(common))
        for two in _sums_of_two(_bits(ranks_in_suit(hole, suit) & ~common)):
            for three in threes:
                best = max(best, score_flush(two | three, ACE_BELOW_TWO))
    return best


def _paired(board: list[int]) -> bool:
    ranks = 0
    for card in board:
        ranks |= RANK_BIT[card]
    return SIZE[ranks] < len(board)


def _bits(ranks: int) -> list[int]:
    bits = []
    while ranks:
        bits.append(ranks & -ranks)
        ranks &= ranks - 1
    return bits


def _sums_of_two(values: list[int]) -> list[int]:
    return [values[i] + values[j] for i in range(len(values)) for j in range(i)]


def _sums_of_three(values: list[int]) -> list[int]:
    return [
        values[i] + values[j] + values[k]
        for i in range(len(values))
        for j in range(i)
        for k in range(j)
    ]


def _learn_unsuited(tally: int) -> int:
    cards: list[int] = []
    ranks = 0
    for rank in range(RANK_COUNT):
        count = tally >> 3 * rank & 7
        if count:
            cards += [rank * 4] * count
            ranks |= 1 << rank
    score = _UNSUITED_SCORES[tally] = score_straight(ranks, ACE_BELOW_TWO) or showing(cards)
    return score
