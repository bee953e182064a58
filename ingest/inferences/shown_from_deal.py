"""The showdown of a format that has no action for showing, and names a shown hand in the deal."""

from typing import Final

from ingest.cards import UNKNOWN
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

SHOWN_FROM_DEAL: Final = Inference(
    "shown-from-deal",
    "showing is not recorded, so a hand that is named in the deal is taken to have been shown",
    ("shown-cards-differ",),
)


def show_as_dealt(builder: HandBuilder, player: int) -> None:
    """Call once for each player, when play is over."""
    state = builder.states[player]
    if state.cards and UNKNOWN not in state.cards and not state.folded and builder.still_in() > 1:
        builder.show(player, state.cards)
        builder.hand.events[-1].inferred = builder.hand.infer(SHOWN_FROM_DEAL)
