"""What a river bet is worth, against every one of the 990 hands that the house could hold."""

from typing import Final

from audit.ultimate.paytable import pay_line
from audit.ultimate_settings import HANDS, PUSH, UltimateSettings
from poker.ranking.high import (
    ACE_BELOW_TWO,
    ROYAL_FLUSH_SCORE,
    best_high,
    category,
    score_flush,
    score_groups,
    score_straight,
)
from poker.ranking.masks import RANK_BIT, RANK_COUNT, SIZE, ranks_in_suit, repeats

HOUSE_HANDS: Final = 990
_NO_SUIT: Final = -1


class Tally:
    """How his hand does against the house's, counted apart where the house does not qualify."""

    wins: int = 0
    losses: int = 0
    qualified_wins: int = 0
    qualified_losses: int = 0


def gain_over_folding(
    terms: UltimateSettings, hole: list[int], board: list[int]
) -> tuple[int, int]:
    """How many antes better betting is than folding, as a numerator and a denominator."""
    score = best_high(hole + board)
    tally = tally_house_hands(score, hole, board, HANDS.index(terms.qualifier))
    winnings, per = terms.blind_pays.get(pay_line(score), PUSH)
    ante = tally.qualified_wins - tally.qualified_losses
    play = tally.wins - tally.losses
    saved_by_not_folding = 2 * HOUSE_HANDS
    blind = tally.wins * winnings - tally.losses * per
    return (ante + play + saved_by_not_folding) * per + blind, HOUSE_HANDS * per


def tally_house_hands(score: int, hole: list[int], board: list[int], qualifier: int) -> Tally:
    """Unseen cards that differ only in a suit that cannot make a flush are ranked just once."""
    once, twice, thrice, four_times = repeats(board, RANK_BIT)
    suit = _flush_suit(board)
    suited = ranks_in_suit(board, suit)
    kinds = _unseen_kinds(hole + board, suit)
    tally = Tally()
    for index, (first, first_suited, first_count) in enumerate(kinds):
        ones, twos = once | first, twice | once & first
        threes, fours = thrice | twice & first, four_times | thrice & first
        for other in range(index + 1):
            second, second_suited, second_count = kinds[other]
            ways = first_count * second_count
            if other == index:
                ways = first_count * (first_count - 1) // 2
            flush = suited | first_suited | second_suited
            house = max(
                score_groups(
                    ones | second, twos | ones & second, threes | twos & second,
                    fours | threes & second,
                ),
                score_flush(flush, ACE_BELOW_TWO) if SIZE[flush] >= 5
                else score_straight(ones | second, ACE_BELOW_TWO),
            )  # fmt: skip
            line = len(HANDS) - 1 if house == ROYAL_FLUSH_SCORE else category(house) - 1
            if score > house:
                tally.wins += ways
                tally.qualified_wins += ways if line >= qualifier else 0
            elif score < house:
                tally.losses += ways
                tally.qualified_losses += ways if line >= qualifier else 0
    return tally


def _flush_suit(board: list[int]) -> int:
    counts = [0, 0, 0, 0]
    for card in board:
        counts[card & 3] += 1
        if counts[card & 3] == 3:
            return card & 3
    return _NO_SUIT


def _unseen_kinds(seen: list[int], suit: int) -> list[tuple[int, int, int]]:
    """Each kind of card left: its rank, its rank again if it is of the flush suit, and how many."""
    left = [4] * RANK_COUNT
    for card in seen:
        left[card >> 2] -= 1
    kinds = []
    for rank in range(RANK_COUNT):
        if suit != _NO_SUIT and rank * 4 + suit not in seen:
            kinds.append((1 << rank, 1 << rank, 1))
            left[rank] -= 1
        if left[rank]:
            kinds.append((1 << rank, 0, left[rank]))
    return kinds
