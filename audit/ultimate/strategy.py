"""A simple strategy that comes within a quarter of a percent of an ante of the best play.

It is the Wizard of Odds' simple strategy. Only its first step is exact.
"""

from typing import Final

from ingest.cards import ACE, RANKS
from poker.ranking.high import PAIR, best_high, category

NO_BET: Final = 0

_TWO: Final = RANKS.index("2")
_TEN: Final = RANKS.index("T")
# For each top card, the least second card that is worth four antes: suited, then unsuited.
_LEAST_KICKERS: Final = {
    ACE: (_TWO, _TWO),
    RANKS.index("K"): (_TWO, RANKS.index("5")),
    RANKS.index("Q"): (RANKS.index("6"), RANKS.index("8")),
    RANKS.index("J"): (RANKS.index("8"), _TEN),
}
_TOO_MANY_OUTS: Final = 21


def advice(hole: list[int], board: list[int]) -> int:
    """The Play bet to make, in antes. NO_BET is a check, or after the river a fold."""
    if not board:
        return 4 if _bets_preflop(hole) else NO_BET
    if len(board) == 3:
        return 2 if _bets_flop(hole, board) else NO_BET
    return 1 if _bets_river(hole, board) else NO_BET


def _bets_preflop(hole: list[int]) -> bool:
    top, kicker = max(hole) >> 2, min(hole) >> 2
    if top == kicker:
        return top != _TWO
    if top not in _LEAST_KICKERS:
        return False
    suited, unsuited = _LEAST_KICKERS[top]
    return kicker >= (suited if hole[0] & 3 == hole[1] & 3 else unsuited)


def _bets_flop(hole: list[int], flop: list[int]) -> bool:
    cards = hole + flop
    if category(best_high(cards)) > PAIR:
        return True
    if hole[0] >> 2 == hole[1] >> 2 != _TWO:
        return True
    for own in hole:
        if pairs_board(own, flop):
            return True
        if own >> 2 >= _TEN and len([card for card in cards if card & 3 == own & 3]) == 4:
            return True
    return False


def pairs_board(own: int, board: list[int]) -> bool:
    return own >> 2 in [card >> 2 for card in board]


def _bets_river(hole: list[int], board: list[int]) -> bool:
    seen = hole + board
    score = best_high(seen)
    if category(score) > category(best_high(board)):
        return True
    outs = [card for card in range(52) if card not in seen and best_high([*board, card]) > score]
    return len(outs) < _TOO_MANY_OUTS
