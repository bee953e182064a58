"""Which of the blinds posted are the hand's own, and which are a returning player's."""

from typing import Final

from ingest.events import BIG_BLIND, DEAD_BLIND, POST, SMALL_BLIND, Event
from ingest.inference import Inference
from ingest.model import UNSTATED, Hand

LATE_POSTS: Final = Inference(
    "late-posts",
    "a blind from another seat is taken for a returning player's post: live if big, dead if small",
)


def sort_out_blinds(hand: Hand) -> list[Event]:
    """Sites word a returning player's post like any blind: only its seat tells them apart.

    A second big blind becomes a POST, and a small blind out of place a DEAD_BLIND.
    Returns the events that turned out to be dead.
    """
    smalls = [event for event in hand.events if event.kind == SMALL_BLIND]
    bigs = [event for event in hand.events if event.kind == BIG_BLIND]
    if not bigs:
        return _kill(hand, smalls[1:])
    big = bigs[0]
    if hand.button == UNSTATED:
        small = smalls[0] if smalls and smalls[0].line < big.line else None
    else:
        small = _small_blind(hand, smalls, big)
        origin = hand.button if small is None else hand.seats[small.player].number
        for event in bigs:
            if _distance(hand, origin, event) < _distance(hand, origin, big):
                big = event
    for event in bigs:
        if event is not big:
            event.kind, event.inferred = POST, hand.infer(LATE_POSTS)
    return _kill(hand, [event for event in smalls if event is not small])


def _small_blind(hand: Hand, smalls: list[Event], big: Event) -> Event | None:
    best: Event | None = None
    for event in smalls:
        on_button = hand.seats[event.player].number == hand.button
        ahead = _distance(hand, hand.button, event) < _distance(hand, hand.button, big)
        if event.line < big.line:
            if best is None or (ahead and _nearer(hand, event, best)):
                best = event
        elif best is None and (ahead or (on_button and _dealt_in(hand) == 2)):
            best = event
    return best


def _nearer(hand: Hand, event: Event, other: Event) -> bool:
    return _distance(hand, hand.button, event) < _distance(hand, hand.button, other)


def _dealt_in(hand: Hand) -> int:
    return len([seat for seat in hand.seats if seat.dealt_in])


def _distance(hand: Hand, origin: int, event: Event) -> int:
    """How far clockwise of a seat number the poster sits; that seat itself comes last."""
    return (hand.seats[event.player].number - origin - 1) % 1_000_000


def _kill(hand: Hand, events: list[Event]) -> list[Event]:
    for event in events:
        event.kind, event.inferred = DEAD_BLIND, hand.infer(LATE_POSTS)
    return events
