"""House money that the pot line counts, but that no award includes."""

from typing import Final

from ingest.events import HOUSE_MONEY, NOBODY
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

SPLASH_OUTSIDE_POT: Final = Inference(
    "splash-outside-pot",
    "the house's splash is in no award, so it is taken to be paid outside the hand and its nets",
)


def leave_splash_outside(builder: HandBuilder, splash: int) -> None:
    hand = builder.hand
    if builder.total_paid_out() == hand.stated_pot:
        builder.add(HOUSE_MONEY, NOBODY, splash)
    else:
        hand.stated_pot -= splash
        hand.infer(SPLASH_OUTSIDE_POT)
