"""Who is p1, p2 and so on, and what each is forced to pay."""

from typing import NamedTuple

from converter.chips import total_of
from converter.refusals import CannotHold
from ingest import events as ev
from ingest.identity import opening_stacks
from ingest.model import UNSTATED, Hand
from poker.games import STUD_GAMES

BOTTOMLESS = 10**18  # a stack that is not known


class Seating(NamedTuple):
    """Each list is by place in the file."""

    players: list[int]  # seat indexes
    stacks: list[int]
    antes: list[int]
    blinds: list[int]  # negative for a post out of position
    dead_antes: bool


def seatings(hand: Hand, first: int) -> list[Seating]:
    """Each that may suit the play. In stud p1 wins a tie to act first, so anyone may be p1."""
    players = [index for index, seat in enumerate(hand.seats) if seat.dealt_in]
    if len(players) < 2:
        raise CannotHold("a hand with one player")
    if hand.game in STUD_GAMES:
        starts = players
    else:
        kinds = (ev.BIG_BLIND,) if len(players) == 2 else (ev.SMALL_BLIND, ev.BIG_BLIND)
        blinds = [event.player for kind in kinds for event in hand.events if event.kind == kind]
        starts = blinds[:1] if blinds and hand.stakes.small_blind else [max(first, 0)]
    count = len(hand.seats)
    return [_seated(hand, sorted(players, key=lambda at: (at - one) % count)) for one in starts]


def _seated(hand: Hand, players: list[int]) -> Seating:
    opening = opening_stacks(hand)
    stacks = [BOTTOMLESS if opening[at] == UNSTATED else opening[at] for at in players]
    antes = [total_of(hand, ev.ANTE, player) for player in players]
    dead = [total_of(hand, ev.DEAD_BLIND, player) for player in players]
    dead_antes = hand.stakes.dead_antes or any(dead) or antes.count(0) == len(antes) - 1
    if all(antes):  # the format states what is due, and a short stack pays what it has
        due = max(*antes, hand.stakes.ante)
        antes = [due if ante == stack else ante for ante, stack in zip(antes, stacks, strict=True)]
    antes = [sum(pair) for pair in zip(antes, dead, strict=True)]
    blinds = [_blind(hand, player) for player in players]
    return Seating(players, stacks, antes, blinds, dead_antes)


def _blind(hand: Hand, player: int) -> int:
    sizes = {ev.SMALL_BLIND: hand.stakes.small_blind, ev.BIG_BLIND: hand.stakes.big_blind}
    posts = [
        event
        for event in hand.events
        if event.player == player and ev.SMALL_BLIND <= event.kind <= ev.STRADDLE
    ]
    total = sum(max(one.amount, sizes.get(one.kind, 0) if one.all_in else 0) for one in posts)
    return -total if all(event.kind == ev.POST for event in posts) else total
