"""Seats that are numbered against the direction of play."""

from typing import Final

from ingest.inference import Inference
from ingest.model import Hand

SEATS_REVERSED: Final = Inference(
    "seats-reversed", "play goes down this layout's seat numbers, so they are counted back from 10"
)


def reversed_seat(hand: Hand, number: int) -> int:
    hand.infer(SEATS_REVERSED)
    if number > 10:
        raise ValueError("a table has no more than ten seats")
    return 10 - number
