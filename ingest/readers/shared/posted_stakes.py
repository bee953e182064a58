"""What a header's two figures are, blinds or bets, where only the posts tell."""

from ingest.events import BIG_BLIND, CALL, RAISE, SMALL_BLIND, Event
from ingest.inferences.small_blind_as_posted import blinds_from_bets
from ingest.model import FIXED_LIMIT
from ingest.readers.shared.builder import HandBuilder
from poker.games import STUD_GAMES


def whole_blind(builder: HandBuilder, kind: int) -> int:
    """The blind of this kind, or 0 if there is none or it may have been short of chips."""
    for event in builder.hand.events:
        if event.kind == kind:
            return 0 if _took_last_chips(builder, event) else event.amount
    return 0


def _took_last_chips(builder: HandBuilder, post: Event) -> bool:
    if not builder.states[post.player].all_in:
        return False
    for event in builder.hand.events:
        if event.player == post.player and CALL <= event.kind <= RAISE:
            return False
    return True


def stakes_from_pair(builder: HandBuilder, low: int, high: int) -> None:
    """`low/high` are the blinds, except in fixed limit, where they may be the two bets."""
    hand = builder.hand
    stakes = hand.stakes
    if hand.game in STUD_GAMES:
        stakes.small_bet, stakes.big_bet = low, high
    elif hand.limit != FIXED_LIMIT:
        stakes.small_blind, stakes.big_blind = low, high
    elif (whole_blind(builder, BIG_BLIND) or 2 * whole_blind(builder, SMALL_BLIND)) == high:
        stakes.small_blind, stakes.big_blind = low, high
        stakes.small_bet, stakes.big_bet = high, 2 * high
    else:
        stakes.small_bet, stakes.big_bet = low, high
        blinds_from_bets(hand)
