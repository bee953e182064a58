"""An ante that is handed back, as to a player who is moved away before the deal."""

from typing import Final

from ingest.events import ANTE
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.money_builder import PlayerState

RETURNED_ANTE: Final = Inference(
    "returned-ante",
    "a player whose whole ante is handed back before he has cards is left out of the hand",
    ("ante-wrong",),
)


def return_ante(builder: HandBuilder, player: int, amount: int) -> None:
    hand = builder.hand
    own = [event for event in hand.events if event.player == player]
    if [(event.kind, event.amount) for event in own] != [(ANTE, amount)]:
        builder.give_back(player, amount)
        return
    hand.events.remove(own[0])
    hand.seats[player].inferred = hand.infer(RETURNED_ANTE)
    builder.states[player] = PlayerState(hand.seats[player])
