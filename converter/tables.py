"""What trackers demand to know of a table, and a hand does not record."""

from hashlib import blake2b
from typing import Final

from ingest.model import Hand

_USUAL_SIZES: Final = (2, 6, 8, 9, 10)
_MOST_DIGITS: Final = 13  # of a PokerStars hand


def table_size(hand: Hand) -> int:
    """The smallest usual table that has all these seats."""
    highest = max(hand.seats[-1].number, hand.button, len(hand.seats))
    return next((size for size in _USUAL_SIZES if size >= highest), highest)


def as_number(label: str) -> str:
    """An id that is a short number already, or else one that stands for it."""
    if label.isascii() and label.isdigit() and len(label) <= _MOST_DIGITS:
        return label
    digest = int.from_bytes(blake2b(label.encode(errors="replace"), digest_size=8).digest())
    least = 10 ** (_MOST_DIGITS - 1)
    return str(least + digest % (9 * least))
