"""A hand that the site closes before the deal without saying that it is cancelled."""

from typing import Final

from ingest.events import CANCEL
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

ABANDONED: Final = Inference(
    "abandoned", "the summary follows with no deal and no award, so the hand is taken to be void"
)


def cancel_abandoned(builder: HandBuilder, reason: str) -> None:
    event = builder.add(CANCEL)
    event.name, event.inferred = reason, builder.hand.infer(ABANDONED)
