"""Figures that miss each other by a hair, in a record that keeps only so many digits."""

from typing import Final

from ingest.events import AWARD
from ingest.inference import Inference
from ingest.inferences.uncalled_bet_from_awards import uncalled_bet
from ingest.model import UNSTATED
from ingest.readers.shared.builder import HandBuilder

ROUNDED_FIGURES: Final = Inference(
    "rounded-figures",
    "the record's figures are rounded, so awards and stacks are taken to fit the bets",
    ("pot-mismatch", "odd-chip-misplaced"),
)


def make_up_rounding(builder: HandBuilder, most: int) -> None:
    """`most` is the largest difference that the rounding can explain."""
    hand = builder.hand
    gap = builder.total_put_in() - builder.total_won()
    awards = [event for event in hand.events if event.kind == AWARD]
    if awards and 0 < abs(gap) <= most:
        award = max(awards, key=lambda event: event.amount)
        award.amount += gap
        award.inferred = hand.infer(ROUNDED_FIGURES)
        builder.states[award.player].won += gap
    for state in builder.states:
        if state.all_in and 0 < abs(state.seat.stack - state.put_in) <= most:
            state.seat.stack, state.seat.inferred = state.put_in, hand.infer(ROUNDED_FIGURES)
    pots = (builder.total_put_in(), builder.total_put_in() - uncalled_bet(builder))
    misprint = min([abs(hand.stated_pot - pot) for pot in pots])
    if hand.stated_pot != UNSTATED and 0 < misprint <= most:
        hand.stated_pot = UNSTATED
        hand.infer(ROUNDED_FIGURES)
