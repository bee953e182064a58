"""What the earlier links show of how a player came by his chips."""

from collections import deque
from typing import Final

from audit.spanning.link import CANCELLED, JOIN_REACH, ONE_SHORT_BUY, RECORDS_BUY_INS, Link

LONGEST_HAND: Final = 600  # seconds


def last_buy(earlier: deque[Link], name: str) -> Link | None:
    """The hand in which he last bought in, if that is sure."""
    later_stack = 0
    for before in earlier:
        # A cancelled hand's buy-in may have gone back with the stakes.
        if name in before.buys and not (before.has(CANCELLED) and later_stack == 0):
            return before if before.minimum else None
        if not before.has(RECORDS_BUY_INS):
            return None
        if name in before.names:
            later_stack = before.opening[before.names.index(name)]
    return None


def arrival(link: Link, earlier: deque[Link], name: str, shortfall: int) -> str:
    """How he came by this stack, if it is sure that he has not played since; else nothing."""
    later = link
    for distance, before in enumerate(earlier):
        gained = _gained_between(before, later, name)
        shortfall -= gained
        if distance == JOIN_REACH or gained < 0 or shortfall <= 0:
            break
        seat = before.place_of(name)
        if seat < 0 or before.closing[seat] == 0:
            if seat < 0 and name in before.joined:
                return f"joined during hand {before.hand_id}"
            if seat >= 0 and before.opening[seat] > 0:
                # One short buy may follow a bust where the rulebook allows it.
                return "" if link.has(ONE_SHORT_BUY) else f"went broke in hand {before.hand_id}"
        else:
            break
        later = before
    return ""


def _gained_between(before: Link, later: Link, name: str) -> int:
    """What the others' stacks rose by between two hands, or -1 if a hand may be missing.

    A rise is a top-up, or what the named player lost in a missing hand.
    """
    if later.order - before.order > LONGEST_HAND:
        return -1
    gained, compared = 0, 0
    for index, other in enumerate(later.names):
        if other == name or other not in before.names:
            continue
        seat = before.names.index(other)
        left, stack = before.closing[seat], later.opening[index]
        if left == 0 or before.seats[seat] != later.seats[index]:
            continue
        if left < 0 or stack < left:
            return -1
        gained += stack - left
        if stack == left and before.seats[seat] in before.seated:
            compared += 1
    return gained if compared else -1
