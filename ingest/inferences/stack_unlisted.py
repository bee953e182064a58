"""A player who buys chips after the seat list is written, and plays with them."""

from typing import Final

from ingest.events import CALL, RAISE
from ingest.inference import Inference
from ingest.model import UNSTATED
from ingest.readers.shared.builder import HandBuilder

STACK_UNLISTED: Final = Inference(
    "stack-unlisted",
    "a player who is listed with no chips, but plays, is taken to have bought an unknown amount",
    ("bet-over-stack",),
)


def forget_empty_stacks(builder: HandBuilder) -> None:
    """If he stays in for less than the others, his last call took all that he had bought."""
    most = max([0, *[state.put_in for state in builder.states]])
    for player, state in enumerate(builder.states):
        if state.took_part and not state.seat.stack:
            state.seat.stack, state.seat.inferred = UNSTATED, builder.hand.infer(STACK_UNLISTED)
            turns = [e for e in builder.hand.events if e.player == player and e.kind <= RAISE]
            if turns and turns[-1].kind >= CALL and state.put_in < most:
                turns[-1].all_in = state.all_in = True
