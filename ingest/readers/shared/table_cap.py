"""The cap of a table that has one, where its hands do not say how much it is or what counts."""

import re
from typing import Final

from ingest.events import ANTE, BRING_IN, DEAD_BLIND, STRADDLE, STREET
from ingest.model import Hand
from ingest.readers.shared.builder import HandBuilder

_CAP: Final = re.compile(r"\bcap\b", re.IGNORECASE)


def names_a_cap(table: str) -> bool:
    return _CAP.search(table) is not None


def allow_for_dead_money(hand: Hand) -> None:
    """No header says whether antes and dead blinds count toward the cap, so they need not."""
    paid = [0] * len(hand.seats)
    live = [0] * len(hand.seats)
    for event in hand.events:
        if event.kind <= DEAD_BLIND:
            paid[event.player] += event.amount
            if event.kind not in (ANTE, DEAD_BLIND):
                live[event.player] += event.amount
    cap = hand.stakes.cap
    hand.stakes.cap = max([cap] + [paid[p] for p in range(len(paid)) if live[p] <= cap])


def cap_from_play(builder: HandBuilder) -> None:
    """It shows when a player is all-in with chips left, or streets are dealt with no betting."""
    hand = builder.hand
    paid = [0] * len(hand.seats)
    unbet = False
    for event in hand.events:
        if event.kind == STREET and event.name != "showdown":
            unbet = True
        elif event.kind <= STRADDLE:
            unbet = unbet and event.kind > BRING_IN
            paid[event.player] += event.amount
            if event.all_in and paid[event.player] < hand.seats[event.player].stack:
                hand.stakes.cap = max(hand.stakes.cap, paid[event.player])
    with_chips = [s for s in builder.states if s.took_part and not (s.folded or s.all_in)]
    if unbet and len(with_chips) > 1 and not hand.stakes.cap:
        hand.stakes.cap = max(paid)
