"""A hand as a list of pictures of the table, for the replayer and the API."""

from replayer.model import Award, Card, Legal, PotShown, Price, SeatShown, Share, Spot, Step, Taken
from replayer.walk import step_of, steps_of

__all__ = [
    "Award",
    "Card",
    "Legal",
    "PotShown",
    "Price",
    "SeatShown",
    "Share",
    "Spot",
    "Step",
    "Taken",
    "step_of",
    "steps_of",
]
