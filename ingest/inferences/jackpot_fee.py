"""The fixed fee that the Winning network's jackpot tables took before they printed it."""

import re
from typing import Final

from ingest.events import FEE, NOBODY
from ingest.inference import Inference
from ingest.money import CENT
from ingest.readers.shared.builder import HandBuilder

JACKPOT_FEE: Final = Inference(
    "jackpot-fee",
    "the pot of a jackpot table is short by its usual fee, which is taken to be the unprinted fee",
    ("pot-mismatch",),
)

_JACKPOT_TABLE: Final = re.compile(r"\bJP\b|\bBeast\b")
_FEE: Final = 25 * CENT


def add_jackpot_fee(builder: HandBuilder, accounted_for: int) -> int:
    """Returns the fee, or 0 if the table or the shortfall is any other."""
    hand = builder.hand
    if builder.total_put_in() != accounted_for + _FEE or not _JACKPOT_TABLE.search(hand.table):
        return 0
    builder.add(FEE, NOBODY, _FEE).inferred = hand.infer(JACKPOT_FEE)
    return _FEE
