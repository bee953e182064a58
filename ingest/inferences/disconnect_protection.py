"""partypoker's disconnection protection, which has no line: the player just never acts again."""

from typing import Final

from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

DISCONNECT_PROTECTION: Final = Inference(
    "disconnect-protection",
    "a disconnected player who neither folds nor acts again is taken to be protected, as if all-in",
    ("round-unfinished",),
)


def protect_if_silent(builder: HandBuilder, player: int, last_move: int) -> None:
    """Call where he is disconnected. `last_move` is the line of his last move in the hand."""
    state, hand = builder.states[player], builder.hand
    in_play = builder.street_name and not (state.folded or state.all_in)
    if in_play and last_move < builder.line and "No DP" not in hand.table:
        builder.protect(player).inferred = hand.infer(DISCONNECT_PROTECTION)
