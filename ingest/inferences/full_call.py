"""The size of a call of a short all-in blind or bring-in, where a call states no amount.

PokerKit matches only the short post, and card rooms its full size: the finishing stacks tell.
"""

from typing import Final

from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

FULL_CALL: Final = Inference(
    "full-call",
    "the finishing stacks show that a short all-in post was called at its full size",
    ("call-wrong-amount",),
)


def calls_were_fuller(builder: HandBuilder) -> bool:
    """For a hand read with short calls: whether someone has lost more than he put in."""
    return any([state.won < 0 for state in builder.states])
