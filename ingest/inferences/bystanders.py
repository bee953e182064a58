"""Seats that are listed but take no part, where the text does not say that they sit out."""

from typing import Final

from ingest.inference import Inference
from ingest.model import Hand, Seat
from ingest.readers.shared.builder import HandBuilder

BYSTANDERS: Final = Inference(
    "bystanders",
    "a listed player who takes no part is taken not to have been dealt in",
    ("round-unfinished",),
)


def leave_out(hand: Hand, seat: Seat) -> None:
    seat.dealt_in = False
    seat.inferred = hand.infer(BYSTANDERS)


def leave_out_unlisted(builder: HandBuilder) -> None:
    """In a cash game whose summary has a result for just those who took part."""
    if builder.hand.tournament:
        return
    for state in builder.states:
        silent = state.seat.dealt_in and not state.took_part
        if silent and all([other.in_summary == other.took_part for other in builder.states]):
            leave_out(builder.hand, state.seat)
