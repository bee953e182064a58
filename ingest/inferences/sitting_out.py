"""Who sits out, in a format that lists such players like the others and hides their cards."""

from typing import Final

from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

SITTING_OUT: Final = Inference(
    "sitting-out",
    "a listed player who neither posts nor acts is taken to sit out, and not to miss his turn",
    ("out-of-turn",),
)


def leave_out_idle_players(builder: HandBuilder) -> None:
    """Call when the whole hand has been read."""
    for state in builder.states:
        if state.seat.stack and not (state.took_part or state.seat.dealt_in):
            state.seat.inferred = builder.hand.infer(SITTING_OUT)


def leave_out_unlisted(builder: HandBuilder) -> None:
    """The same for a seat list that seems to deal them in, if the summary has no word of them."""
    for state in builder.states:
        if state.seat.dealt_in and not (state.took_part or state.in_summary):
            state.seat.dealt_in = False
            state.seat.inferred = builder.hand.infer(SITTING_OUT)
