"""The stakes of a hand whose header gives none, or does not say what its two figures are."""

from ingest.events import BET, BIG_BLIND, CALL, RAISE, SMALL_BLIND, STREET, Event
from ingest.model import FIXED_LIMIT, POT_LIMIT, Hand
from ingest.money import CENT
from ingest.readers.shared.blinds import blinds_from_bets
from ingest.readers.shared.builder import STUD_GAMES, HandBuilder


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


def stakes_from_posts(builder: HandBuilder) -> None:
    """Take the blinds as posted. Their size is then unchecked, but all that follows from it is."""
    hand = builder.hand
    stakes = hand.stakes
    stakes.inferred = True
    stakes.small_blind = whole_blind(builder, SMALL_BLIND)
    stakes.big_blind = whole_blind(builder, BIG_BLIND) or _behind_short_blind(hand)
    if hand.limit == FIXED_LIMIT:
        stakes.small_bet, stakes.big_bet = stakes.big_blind, 2 * stakes.big_blind


def _behind_short_blind(hand: Hand) -> int:
    """The big blind that an all-in post fell short of, as the first player to come in saw it."""
    small = hand.stakes.small_blind
    posted = max([0] + [event.amount for event in hand.events if event.kind == BIG_BLIND])
    usual = max(2 * small, posted)
    entry = _first_entry(hand)
    if entry is None:
        return usual
    total = entry.amount
    for event in hand.events:
        if event.kind == SMALL_BLIND and event.player == entry.player:
            total += event.amount
    if entry.kind == CALL:
        return total if total > posted else usual
    if hand.limit == FIXED_LIMIT:
        return max(total // 2, posted)
    two_to_five = hand.limit == POT_LIMIT and small in (2 * CENT, 10 * CENT) and total >= 5 * small
    return 5 * small // 2 if two_to_five else usual


def _first_entry(hand: Hand) -> Event | None:
    """The first call or raise before the flop, unless it may have been short too."""
    for event in hand.events:
        if event.kind == STREET and event.name != "preflop":
            break
        if event.kind in (CALL, BET, RAISE):
            return None if event.all_in else event
    return None
