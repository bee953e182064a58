"""The cap of a table that has one, where its hands do not say how much it is."""

import re
from typing import Final

from ingest.events import BRING_IN, STRADDLE, STREET
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

CAP_FROM_PLAY: Final = Inference(
    "cap-from-play",
    "the table's cap is not stated, so it is taken from where the betting stops",
    ("bet-over-stack", "round-unfinished"),
)

_CAP: Final = re.compile(r"\bcap\b", re.IGNORECASE)


def names_a_cap(table: str) -> bool:
    return _CAP.search(table) is not None


def cap_from_play(builder: HandBuilder) -> None:
    """It shows when a player is all-in with chips left, or streets are dealt with no betting."""
    hand = builder.hand
    paid = [0] * len(hand.seats)
    stated, unbet = hand.stakes.cap, False
    for event in hand.events:
        if event.kind == STREET and event.name != "showdown":
            unbet = True
        elif event.kind <= STRADDLE:
            unbet = unbet and event.kind > BRING_IN
            paid[event.player] += event.amount
            if event.all_in and paid[event.player] < hand.seats[event.player].stack:
                hand.stakes.cap = max(hand.stakes.cap, paid[event.player])
    with_chips = [s for s in builder.states if s.took_part and not (s.folded or s.all_in)]
    if unbet and len(with_chips) > 1 and not hand.stakes.cap:
        hand.stakes.cap = max(paid)
    if hand.stakes.cap != stated:
        hand.infer(CAP_FROM_PLAY)
