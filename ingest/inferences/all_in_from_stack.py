"""An all-in that is printed with no amount."""

from typing import Final

from ingest.inference import Inference
from ingest.model import UNSTATED
from ingest.readers.shared.builder import HandBuilder

ALL_IN_FROM_STACK: Final = Inference(
    "all-in-from-stack",
    "an all-in has no amount, so it is taken to be all that the player had left",
    ("bet-over-stack",),
)


def all_in_from_stack(builder: HandBuilder, player: int) -> None:
    left = builder.stack_left(player)
    if left == UNSTATED:
        raise ValueError("the amount of this all-in is not known")
    builder.all_in(player, left).inferred = builder.hand.infer(ALL_IN_FROM_STACK)
