"""The betting limit of a hand whose header gives two figures, and does not say what they are."""

import re
from typing import Final

from ingest.events import BIG_BLIND, SMALL_BLIND
from ingest.inference import Inference
from ingest.inferences.limit_from_bets import USUAL_LIMIT
from ingest.model import FIXED_LIMIT, NO_LIMIT, POT_LIMIT
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.posted_stakes import whole_blind
from poker.games import STUD_GAMES

LIMIT_FROM_BLINDS: Final = Inference(
    "limit-from-blinds",
    "the limit is not stated, and the blinds are below the header's figures, as in fixed limit",
    ("blind-wrong",),
)

_NAMES_POT_LIMIT: Final = re.compile(r"\b(?:PL|PLO8?|PLH|Pot[ -]Limit)\b")
_NAMES_NO_LIMIT: Final = re.compile(r"\b(?:NL|NLO8?|No[ -]Limit)\b")


def limit_from_blinds(builder: HandBuilder, low: int, high: int) -> str:
    """Fixed limit states its bets. Else the table's name decides, or the game's usual limit."""
    hand = builder.hand
    small, big = whole_blind(builder, SMALL_BLIND), whole_blind(builder, BIG_BLIND)
    if hand.game in STUD_GAMES:
        hand.infer(USUAL_LIMIT)
        return FIXED_LIMIT
    if low < high and small < low and (big == low or small > big == 0):
        hand.infer(LIMIT_FROM_BLINDS)
        return FIXED_LIMIT
    if _NAMES_POT_LIMIT.search(hand.table):
        return POT_LIMIT
    if _NAMES_NO_LIMIT.search(hand.table):
        return NO_LIMIT
    hand.infer(USUAL_LIMIT)
    return POT_LIMIT if hand.game == "omaha" else NO_LIMIT
