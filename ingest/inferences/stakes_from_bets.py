"""The bets of a stud hand whose record does not state them."""

from typing import Final

from ingest.events import BET, BRING_IN, CALL, RAISE, STREET
from ingest.inference import Inference
from ingest.readers.shared.builder import HandBuilder
from poker.games import GAMES

STAKES_FROM_BETS: Final = Inference(
    "stakes-from-bets",
    "the stakes are not stated, so they are taken from the play",
    ("bet-wrong-size",),
)


def stud_stakes_from_play(builder: HandBuilder) -> None:
    """The size that most rounds' first bets imply is taken for all; a double bet loses a tie."""
    implied: list[int] = []
    small = [street.name for street in GAMES[builder.hand.game].streets if not street.big]
    largest = 0
    street, opened = "", False
    bets = [0] * len(builder.states)
    paid = [0] * len(builder.states)
    for event in builder.hand.events:
        if event.kind == STREET:
            street, opened, bets = event.name, False, [0] * len(bets)
        elif event.amount and event.player >= 0:
            paid[event.player] += event.amount
            if CALL <= event.kind <= BRING_IN:
                bets[event.player] += event.amount
            total = bets[event.player]
            largest = max(largest, total)
            if event.kind in (BET, RAISE) and not opened:
                opened = True
                if (
                    not event.all_in
                    and paid[event.player] != builder.hand.seats[event.player].stack
                ):
                    implied.append(total if street in small else total // 2)
    stakes = builder.hand.stakes
    stakes.inferred = builder.hand.infer(STAKES_FROM_BETS)
    stakes.guessed = not implied
    # With no whole bet to go by, any size above all that was put in judges the hand alike.
    stakes.small_bet = max(sorted(implied), key=implied.count, default=2 * (largest or max(paid)))
    stakes.big_bet = 2 * stakes.small_bet
