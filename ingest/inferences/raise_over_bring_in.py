"""Winamax's raises on third street, whose total may leave out the raiser's own bring-in."""

from typing import Final

from ingest.events import RAISE
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder

RAISE_OVER_BRING_IN: Final = Inference(
    "raise-over-bring-in",
    "a raise comes to a whole bet, or to his stack, only on top of what he had already put in",
    ("bet-wrong-size",),
)


def raise_on_third(builder: HandBuilder, player: int, figure: int, bet: int, all_in: bool) -> None:
    """`figure` is the printed total, and `bet` the table's small bet."""
    own, step = builder.states[player].bet, bet or 1
    only_whole_if_added = figure % step > 0 and (figure + own) % step == 0
    if own and (only_whole_if_added or figure == builder.stack_left(player)):
        event = builder.pay(RAISE, player, figure, all_in)
        event.inferred = builder.hand.infer(RAISE_OVER_BRING_IN)
    else:
        builder.pay_to(RAISE, player, figure, all_in)
