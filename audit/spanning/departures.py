"""What the earlier links show of a player who comes back to a table."""

from audit.checks import CannotTell
from audit.spanning.link import MAX_REACH, Link
from audit.spanning.moments import Earlier
from ingest.model import UNSTATED


class Departed:
    def __init__(self, hand_id: str, took: int, seconds_ago: int) -> None:
        self.hand_id = hand_id
        self.took = took
        self.seconds_ago = seconds_ago  # between the starts of the two hands


def departed(link: Link, earlier: Earlier, name: str) -> Departed | CannotTell | None:
    """How he left within the ratholing period, if this is his first hand with chips since.

    He left if the record says so, or if the next hand has no seat for him.
    """
    if earlier.doubt and link.order > 1:
        return CannotTell(earlier.doubt)
    for distance, before in enumerate(earlier.links):
        if link.started_at is None or before.started_at is None:
            return CannotTell("the time of an earlier hand is not known")
        ago = link.started_at - before.started_at
        if ago >= link.ratholing_period:
            return None
        seat = before.place_of(name)
        if seat < 0:
            continue
        if name in before.left:
            return Departed(before.hand_id, before.left[name], ago)
        if before.opening[seat] == 0 and name not in before.bought:
            continue  # he held a seat, and had yet to bring chips to it
        if distance == 0:
            return None
        if before.closing[seat] == UNSTATED:
            return CannotTell("the stack that a player left with is not known")
        return Departed(before.hand_id, before.closing[seat], ago)
    if link.order - len(earlier.links) <= 1:
        return None  # these are all the hands that the table has had
    if len(earlier.links) == MAX_REACH:
        return CannotTell(f"the period reaches back over more than {MAX_REACH} hands")
    return CannotTell("some of the table's hands within the period are missing")
