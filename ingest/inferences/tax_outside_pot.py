"""A tax that is printed beside the rake, but that sometimes does not come out of the pot."""

from typing import Final

from ingest.events import FEE
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

TAX_OUTSIDE_POT: Final = Inference(
    "tax-outside-pot",
    "the awards, rake and other fees use up the pot, so the tax is taken to be paid outside it",
)


def leave_tax_outside(builder: HandBuilder, tax: int) -> None:
    hand = builder.hand
    if builder.total_paid_out() - tax == hand.stated_pot:
        hand.events.remove([e for e in hand.events if e.kind == FEE and e.amount == tax][-1])
        hand.infer(TAX_OUTSIDE_POT)
