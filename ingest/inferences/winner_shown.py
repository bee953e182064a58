"""A hand that wins a share without being turned over, at a site that reads every hand."""

from typing import Final

from ingest.events import SHOW
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

WINNER_SHOWN: Final = Inference(
    "winner-shown", "a hand that is named and paid, although not shown, is taken to have been shown"
)


def show_paid_mucks(builder: HandBuilder) -> None:
    for state in builder.states:
        if state.won and state.muck is not None and state.muck.cards:
            state.muck.kind, state.muck.inferred = SHOW, builder.hand.infer(WINNER_SHOWN)
