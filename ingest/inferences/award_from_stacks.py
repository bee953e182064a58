"""A side pot that nobody contests to the end, which KingsClub shows only in the closing stacks."""

from typing import Final

from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

AWARD_FROM_STACKS: Final = Inference(
    "award-from-stacks",
    "a side pot's award is not printed, so it is taken from the closing stacks",
    ("pot-mismatch",),
)


def award_from_stack(builder: HandBuilder, player: int, gain: int, line: int) -> None:
    """`gain` is what the closing stack on `line` holds beyond what the play leaves him."""
    award = builder.award(player, gain)
    award.line, award.inferred = line, builder.hand.infer(AWARD_FROM_STACKS)
