"""The blinds of a fixed-limit table whose header gives only its two bets."""

from collections.abc import Callable
from typing import Final

from ingest.events import SMALL_BLIND
from ingest.inference import Inference
from ingest.model import Hand

SMALL_BLIND_AS_POSTED: Final = Inference(
    "small-blind-as-posted",
    "the small blind is not stated, and what was posted is taken for the site's rounding of it",
    ("blind-wrong",),
)


def _about_half(hand: Hand, posted: int) -> bool:
    return hand.stakes.big_blind <= posted * 3 <= hand.stakes.big_blind * 2


def blinds_from_bets(hand: Hand, is_usual: Callable[[Hand, int], bool] | None = None) -> None:
    """The big blind is the small bet, and the small blind half of that, rounded the site's way.

    A post from a third to two thirds is believed, if the site is not known to round otherwise.
    """
    stakes = hand.stakes
    stakes.big_blind = stakes.small_bet
    stakes.small_blind = stakes.small_bet // 2
    posts = [event.amount for event in hand.events if event.kind == SMALL_BLIND]
    rounded = bool(posts) and posts[0] != stakes.small_blind and _about_half(hand, posts[0])
    if rounded and (is_usual is None or is_usual(hand, posts[0])):
        stakes.small_blind = posts[0]
        hand.infer(SMALL_BLIND_AS_POSTED)
