"""A missed small blind, which KingsClub shows only in its payer's closing stack and the pot."""

from typing import Final

from ingest.events import BIG_BLIND, DEAD_BLIND, SMALL_BLIND, Event
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

BLIND_FROM_STACKS: Final = Inference(
    "blind-from-stacks",
    "a missed small blind is not printed, so it is taken from the closing stacks",
    ("pot-mismatch",),
)


def blind_from_stack(builder: HandBuilder, player: int, loss: int, line: int) -> bool:
    """Whether such a blind explains the `loss` that the closing stack on `line` shows."""
    hand = builder.hand
    blinds = [event.player for event in hand.events if event.kind in (SMALL_BLIND, BIG_BLIND)][:2]
    if loss != hand.stakes.small_blind or player in blinds or not builder.states[player].took_part:
        return False
    blind = Event(DEAD_BLIND, player, loss, line)
    blind.inferred = hand.infer(BLIND_FROM_STACKS)
    hand.events.insert(0, blind)
    return True
