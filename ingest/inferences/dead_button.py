"""A dead button, where a tournament's header names the next player's seat in its place."""

from typing import Final

from ingest.events import SMALL_BLIND
from ingest.inference import Inference
from ingest.model import Hand

DEAD_BUTTON: Final = Inference(
    "dead-button",
    "the seat named as the button posts the small blind, so the button is taken to be dead, "
    "at the empty seat before it",
    ("blind-wrong",),
)


def find_dead_button(hand: Hand) -> None:
    """Heads-up the button does post the small blind, so it takes three players."""
    taken = [seat.number for seat in hand.seats]
    smalls = [hand.seats[event.player].number for event in hand.events if event.kind == SMALL_BLIND]
    if not hand.tournament or len(taken) < 3 or smalls != [hand.button]:
        return
    if hand.button > 1 and hand.button - 1 not in taken:
        hand.button -= 1
        hand.infer(DEAD_BUTTON)
