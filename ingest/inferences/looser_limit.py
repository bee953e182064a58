"""Games that are pot-limit before the flop and no-limit after it. A hand has only one limit."""

from typing import Final

from ingest.inference import Inference

LOOSER_LIMIT: Final = Inference(
    "looser-limit",
    "the game is pot-limit only before the flop, and is judged as no-limit throughout",
    ("bet-wrong-size",),
)
