"""A pot line that is rounded, or totalled in a way of some tracker's or converter's own."""

from typing import Final

from ingest.events import RETURN
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

RESTATED_POT: Final = Inference(
    "restated-pot", "the printed pot is taken to leave out the rake, or to keep an uncalled bet"
)
ROUNDED_POT: Final = Inference(
    "rounded-pot", "the pot is printed rounded, and is taken to be exactly what was awarded"
)


def restate_pot(builder: HandBuilder) -> None:
    hand = builder.hand
    paid = builder.total_paid_out()
    if hand.stated_pot == paid:
        return
    if hand.stated_pot in (builder.total_won(), paid + builder.total_of(RETURN)):
        hand.stated_pot = paid
        hand.infer(RESTATED_POT)
