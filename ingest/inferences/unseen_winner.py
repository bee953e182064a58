"""A showdown that is won by a player whose cards the record does not give."""

from typing import Final

from ingest.cards import UNKNOWN
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

UNSEEN_WINNER: Final = Inference(
    "unseen-winner",
    "the one player who is paid shows no cards, so the others are taken to have conceded",
    ("wrong-winner",),
)


def concede_to_unseen_winner(builder: HandBuilder, players: list[int], winner: int) -> None:
    state, events = builder.states[winner], builder.hand.events
    if UNKNOWN not in state.cards or state.shown or state.folded:
        return
    recorded = len(events)
    for player in players:
        if player != winner:
            builder.muck(player)
    for muck in events[recorded:]:
        muck.inferred = builder.hand.infer(UNSEEN_WINNER)
