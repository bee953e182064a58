"""A straddle, which a converter words as a raise since PokerStars text once had none."""

from typing import Final

from ingest.events import STRADDLE
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

RAISE_AS_STRADDLE: Final = Inference(
    "raise-as-straddle", "a converter's raise before the cards are dealt is taken for a straddle"
)


def straddle_to(builder: HandBuilder, player: int, total: int, all_in: bool) -> None:
    builder.pay_to(STRADDLE, player, total, all_in).inferred = builder.hand.infer(RAISE_AS_STRADDLE)
