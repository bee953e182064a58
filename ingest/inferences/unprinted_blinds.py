"""The blinds of partypoker's older tournaments, which print the level in place of the posts."""

from typing import Final

from ingest.events import BIG_BLIND, SMALL_BLIND
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

UNPRINTED_BLINDS: Final = Inference(
    "unprinted-blinds",
    "the blinds are not printed, so they follow from the level and the button",
    ("blind-wrong",),
)


def post_unprinted_blinds(builder: HandBuilder, playing: list[int], small: int, big: int) -> None:
    """`playing` is who takes part, by seat. `small` is 0 where the hand has no small blind."""
    hand = builder.hand
    order = sorted(playing, key=lambda player: hand.seats[player].number <= hand.button)
    if len(order) == 2 and hand.seats[order[1]].number == hand.button:
        order.reverse()
    blinds = [(SMALL_BLIND, small), (BIG_BLIND, big)] if small else [(BIG_BLIND, big)]
    for player, (kind, size) in zip(order, blinds, strict=False):
        if builder.stack_left(player) > 0:
            post = builder.pay(kind, player, min(size, builder.stack_left(player)))
            post.inferred = hand.infer(UNPRINTED_BLINDS)
