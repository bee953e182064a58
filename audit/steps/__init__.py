"""A hand as a list of pictures of the table, for the replayer and the API."""

from audit.steps.model import Card, Legal, PotShown, SeatShown, Spot, Step, Taken
from audit.steps.walk import step_of, steps_of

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
