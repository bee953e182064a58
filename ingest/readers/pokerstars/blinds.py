"""The blinds of a fixed-limit table, whose header gives only its two bets."""

from typing import Final

from ingest.events import BIG_BLIND, SMALL_BLIND
from ingest.inferences.small_blind_as_posted import blinds_from_bets
from ingest.model import TOURNAMENT_CHIPS, Hand
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.posted_stakes import stakes_from_pair, whole_blind

# The small blind's share of an awkward big blind, in thirtieths: 1/3, 2/5, 3/5 and 2/3.
_ROUNDED_SHARES: Final = (10, 12, 18, 20)


def fill_in_blinds(builder: HandBuilder) -> None:
    """The small blind is half the big one, and is rounded only where that is no round sum."""
    hand = builder.hand
    stakes = hand.stakes
    low, high = stakes.small_bet, stakes.big_bet
    if whole_blind(builder, SMALL_BLIND) == low and whole_blind(builder, BIG_BLIND) == high:
        stakes_from_pair(builder, low, high)  # trackers put the blinds in the header instead
    else:
        blinds_from_bets(hand, _is_usual_rounding)


def _is_usual_rounding(hand: Hand, posted: int) -> bool:
    big = hand.stakes.big_blind
    usual = any([posted * 30 == big * share for share in _ROUNDED_SHARES])
    return not _halves_roundly(big) and (usual or hand.currency == TOURNAMENT_CHIPS)


def _halves_roundly(amount: int) -> bool:
    """True of 1, 2 and 40, but not of 3, 5, 15 or 0.25."""
    digits = int(str(amount).rstrip("0") or "0")
    return digits == 1 or digits % 2 == 0
