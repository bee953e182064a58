"""A hand as a list of pictures of the table, for the replayer and the API."""

from replayer.model import Card, Legal, PotShown, SeatShown, Spot, Step, Taken
from replayer.walk import step_of, steps_of

__all__ = [
    "Card",
    "Legal",
    "PotShown",
    "SeatShown",
    "Spot",
    "Step",
    "Taken",
    "step_of",
    "steps_of",
]
