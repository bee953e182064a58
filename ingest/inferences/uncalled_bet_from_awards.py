"""Where an uncalled bet went, in a record that has no line for it and may count it in an award."""

from typing import Final

from ingest.events import AWARD, CALL, STRADDLE
from ingest.inference import Inference
from ingest.model import SILENT_RETURNS
from ingest.readers.shared.builder import HandBuilder

UNCALLED_BET_FROM_AWARDS: Final = Inference(
    "uncalled-bet-from-awards",
    "the record does not say whether its awards include an uncalled bet, so their size decides",
    ("uncalled-bet-wrong", "pot-mismatch", "rake-over-schedule"),
)

_MOST_RAKE: Final = 10  # per cent of a pot, well above the sites' schedules


def uncalled_bet(builder: HandBuilder) -> int:
    paid = [0] * len(builder.states)
    for event in builder.hand.events:
        if CALL <= event.kind <= STRADDLE:
            paid[event.player] += event.amount
    second, top = sorted([0, 0, *paid])[-2:]
    return top - second


def returned_if_too_much_for_rake(builder: HandBuilder) -> None:
    """For a format whose awards usually include the bet."""
    hand, uncalled = builder.hand, uncalled_bet(builder)
    left = builder.total_put_in() - builder.total_won()
    most_rake = 0 if hand.tournament else (builder.total_put_in() - uncalled) * _MOST_RAKE // 100
    if 0 < uncalled <= left and left > most_rake:
        hand.records |= SILENT_RETURNS
        hand.infer(UNCALLED_BET_FROM_AWARDS)


def returned_as_last_award(builder: HandBuilder) -> None:
    """For one whose awards usually leave it out, but once gave it a line as if it were a pot."""
    hand = builder.hand
    awards = [event for event in hand.events if event.kind == AWARD]
    if len(awards) < 2 or hand.tournament:
        return
    second, most = sorted([0, *[state.put_in for state in builder.states]])[-2:]
    last = awards[-1]
    fits = builder.states[last.player].put_in == most and last.amount == most - second
    if fits and 100 * builder.total_won() >= (100 - _MOST_RAKE) * builder.total_put_in():
        hand.records &= ~SILENT_RETURNS
        last.inferred = hand.infer(UNCALLED_BET_FROM_AWARDS)
