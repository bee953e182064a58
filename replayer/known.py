"""The cards as they lay at a step, with those that the record names only later."""

from collections.abc import Sequence
from typing import NamedTuple

from ingest import events as ev
from ingest.cards import UNKNOWN, Cards, parse_card
from ingest.model import Hand
from replayer.model import FOLDED, SITTING_OUT, Card, Step


class Held(NamedTuple):
    player: str
    cards: Cards  # UNKNOWN where the record never says
    exposed: Cards  # those that the table has seen
    folded: bool
    by_order: bool = False  # only the order of his showdown says which down-card came last


def held_at(hand: Hand, steps: Sequence[Step], step: Step) -> list[Held]:
    """For each seat, once any draws are over. One who folds at this step is still in."""
    found = []
    for index, seat in enumerate(steps[step.number - 1].seats):
        cards = step.seats[index].cards
        down, last, by_order = _down(cards), _down(steps[-1].seats[index].cards), False
        if UNKNOWN in down and len(last) == len(down):
            down = last
        elif UNKNOWN in down and (first := _dealt_first(hand, index, len(down))):
            down, by_order = first, True
        up = numbers([card for card in cards if card.up])
        exposed = numbers([card for card in cards if card.public and card.text != "??"])
        out = seat.status in (FOLDED, SITTING_OUT)
        found.append(Held(seat.player, down + up, exposed, out, by_order))
    return found


def numbers(cards: Sequence[Card]) -> Cards:
    return tuple([parse_card(card.text) for card in cards])


def _down(cards: Sequence[Card]) -> Cards:
    return numbers([card for card in cards if not card.up])


def _dealt_first(hand: Hand, seat: int, count: int) -> Cards:
    """His first down-cards in stud, if he showed his hand in the order of the deal."""
    his = [event for event in hand.events if event.player == seat]
    up = tuple([card for event in his if event.kind == ev.DEAL for card in event.up])
    for event in his:
        if event.kind in (ev.SHOW, ev.MUCK) and up and event.cards[count:][: len(up)] == up:
            return event.cards[:count]
    return ()
