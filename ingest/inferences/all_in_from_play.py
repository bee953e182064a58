"""All-ins by players whose stacks are not known, in a format that does not mark them."""

from typing import Final

from ingest.events import ANTE, BET, CALL, DEAD_BLIND, RAISE, STREET, TIMEOUT, Event
from ingest.inference import Inference
from ingest.model import UNSTATED, Hand

ALL_IN_FROM_PLAY: Final = Inference(
    "all-in-from-play",
    "a player with no known stack who bets short, or stops acting, is taken to be all-in",
    ("round-unfinished", "bet-wrong-size"),
)


def all_ins_from_play(hand: Hand) -> None:
    """His last turn must have put chips in: a check leaves nobody all-in."""
    if all([seat.stack != UNSTATED for seat in hand.seats]):
        return
    last: dict[int, Event] = {}
    spent: list[Event] = []  # wagers that were short, or that another turn should have followed
    bets = [0] * len(hand.seats)
    least = hand.stakes.min_bet or hand.stakes.small_bet
    step = least
    for event in hand.events:
        if event.kind == STREET and last:
            spent += last.values()
            bets, step = [0] * len(bets), least
        elif event.kind in (BET, RAISE):
            rise = bets[event.player] + event.amount - max(bets)
            spent += [*last.values(), event] if rise < step else [*last.values()]
            step = max(step, rise)
        if event.kind <= TIMEOUT:
            last[event.player] = event
        if event.kind <= DEAD_BLIND and event.kind not in (ANTE, DEAD_BLIND):
            bets[event.player] += event.amount
    for player, wager in last.items():
        unknown = hand.seats[player].stack == UNSTATED
        if unknown and CALL <= wager.kind <= RAISE and wager in spent:
            wager.all_in, wager.inferred = True, hand.infer(ALL_IN_FROM_PLAY)
