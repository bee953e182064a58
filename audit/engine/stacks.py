"""Stacks from a hand's start to its end, with the chips that come to the table and leave it."""

from typing import NamedTuple

from ingest.events import BUY_IN, JACKPOT, LEAVE, TO_ACCOUNT
from ingest.model import Hand


class Departure(NamedTuple):
    event: int
    player: int
    held: int  # the stack that he had then
    took: int  # as the record has it


def follow_stacks(hand: Hand, nets: list[int]) -> tuple[list[int], list[Departure]]:
    """Each seat's closing stack, and who left. `nets` include the house's payments."""
    stacks = [seat.stack for seat in hand.seats]
    if not any(event.kind == BUY_IN or event.kind >= LEAVE for event in hand.events):
        return [stack + nets[seat] for seat, stack in enumerate(stacks)], []
    from_play = list(nets)
    for event in hand.events:
        if event.kind >= JACKPOT:
            from_play[event.player] -= event.amount
    departures: list[Departure] = []
    played = False
    for index, event in enumerate(hand.events):
        kind, player = event.kind, event.player
        if kind == LEAVE:
            departures.append(Departure(index, player, stacks[player], event.amount))
            stacks[player] = 0
        elif kind == BUY_IN or kind >= JACKPOT:
            if event.name != TO_ACCOUNT:
                stacks[player] += event.amount
        elif not played:  # whoever leaves from here on takes the hand's result with him
            played = True
            for seat, net in enumerate(from_play):
                stacks[seat] += net
    return stacks, departures


def buys_after(hand: Hand, departure: Departure) -> list[int]:
    """The events with which he bought in again within the same hand."""
    later = range(departure.event, len(hand.events))
    his = [index for index in later if hand.events[index].player == departure.player]
    return [index for index in his if hand.events[index].kind == BUY_IN]
