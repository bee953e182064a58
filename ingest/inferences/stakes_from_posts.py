"""The blinds of a hand whose record does not state them."""

from typing import Final

from ingest.events import BET, BIG_BLIND, CALL, RAISE, SMALL_BLIND, STREET, Event
from ingest.inference import Inference
from ingest.model import FIXED_LIMIT, POT_LIMIT, Hand
from ingest.money import CENT
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.posted_stakes import whole_blind

STAKES_FROM_POSTS: Final = Inference(
    "stakes-from-posts",
    "the stakes are not stated, so they are taken from the play",
    ("blind-wrong",),
)


def stakes_from_posts(builder: HandBuilder) -> None:
    """Take the blinds as posted. Their size is then unchecked, but all that follows from it is."""
    hand = builder.hand
    stakes = hand.stakes
    stakes.inferred = hand.infer(STAKES_FROM_POSTS)
    stakes.small_blind = whole_blind(builder, SMALL_BLIND)
    stakes.big_blind = whole_blind(builder, BIG_BLIND) or _behind_short_blind(hand)
    if hand.limit == FIXED_LIMIT:
        stakes.small_bet, stakes.big_bet = stakes.big_blind, 2 * stakes.big_blind


def stakes_as_announced(builder: HandBuilder, small: int, big: int) -> None:
    """For stakes that may be unstated or a level behind: they hold if a whole blind agrees."""
    posted = (whole_blind(builder, SMALL_BLIND), whole_blind(builder, BIG_BLIND))
    if small and big and (posted == (0, 0) or posted[0] == small or posted[1] == big):
        builder.hand.stakes.small_blind, builder.hand.stakes.big_blind = small, big
    else:
        stakes_from_posts(builder)


def _behind_short_blind(hand: Hand) -> int:
    """The big blind that an all-in post fell short of, as the first player to come in saw it."""
    small = hand.stakes.small_blind
    posted = max([0] + [event.amount for event in hand.events if event.kind == BIG_BLIND])
    usual = max(2 * small, posted)
    entry = _first_entry(hand)
    hand.stakes.guessed = entry is None or (entry.kind != CALL and hand.limit != FIXED_LIMIT)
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
