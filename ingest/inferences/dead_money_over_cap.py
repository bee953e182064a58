"""Antes and dead blinds at a table with a cap. No header says whether they count toward it."""

from typing import Final

from ingest.events import ANTE, DEAD_BLIND
from ingest.inference import Inference
from ingest.model import Hand

DEAD_MONEY_OVER_CAP: Final = Inference(
    "dead-money-over-cap", "antes and dead blinds are taken not to count toward the cap"
)


def allow_for_dead_money(hand: Hand) -> None:
    paid = [0] * len(hand.seats)
    live = [0] * len(hand.seats)
    for event in hand.events:
        if event.kind <= DEAD_BLIND:
            paid[event.player] += event.amount
            if event.kind not in (ANTE, DEAD_BLIND):
                live[event.player] += event.amount
    cap = hand.stakes.cap
    hand.stakes.cap = max([cap] + [paid[p] for p in range(len(paid)) if live[p] <= cap])
    if hand.stakes.cap != cap:
        hand.infer(DEAD_MONEY_OVER_CAP)
