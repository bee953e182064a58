"""Each hand's facts for the player statistics, drawn from the replay that audited it."""

from audit.facts.record import SeatFacts
from audit.outcome import Outcome


def seat_facts(outcome: Outcome) -> list[SeatFacts]:
    """One record for each of `outcome.hand.seats`, in that order.

    The hand must have been replayed with a trace. A hand with no replay counts toward nothing.
    """
    return [SeatFacts() for _ in outcome.hand.seats] if outcome.hand else []
