"""A starting hand as one number, `starting`, in which higher cards are more.

It has the three highest ranks, whether the cards are of one suit, and which of them was face up.
In a draw game the cards are those that he ended with. 0 is for cards that are not all known.
"""

from typing import Final, NamedTuple

from audit.engine.state import Table
from audit.facts.record import NO_DOOR, SeatFacts
from ingest.cards import UNKNOWN
from poker.games import STUD, Game

_RANK_SHIFTS: Final = (11, 7, 3)  # each holds one more than a rank
_SUITED: Final = 1 << 2
_DOOR_PLACE: Final = 3  # one more than the door card's place among the ranks


class Starting(NamedTuple):
    ranks: list[int]  # the highest first: 0 for a two, 12 for an ace
    suited: bool
    door: int


def note_starting(facts: list[SeatFacts], table: Table, game: Game) -> None:
    dealt = game.streets[0].down
    for player in table.players:
        down = player.down
        if len(down) < dealt or down[0] == UNKNOWN:
            continue
        seat = facts[player.index]
        if game.family != STUD:
            if len(down) == dealt:
                seat.starting = pack_starting(down, NO_DOOR)
        elif player.up:
            seat.starting = pack_starting(down[:dealt] + player.up[:1], player.up[0] >> 2)


def pack_starting(cards: list[int], door: int) -> int:
    if UNKNOWN in cards:
        return 0
    cards = sorted(cards)
    packed, door_place = _SUITED, 0
    for place in range(len(cards)):
        card = cards[-1 - place]
        if (card ^ cards[0]) & 3:
            packed &= ~_SUITED
        if place < len(_RANK_SHIFTS):
            packed |= (card >> 2) + 1 << _RANK_SHIFTS[place]
            if card >> 2 == door:
                door_place = place + 1
    return packed | door_place


def unpack_starting(packed: int) -> Starting:
    ranks = [(packed >> shift & 15) - 1 for shift in _RANK_SHIFTS if packed >> shift & 15]
    place = packed & _DOOR_PLACE
    return Starting(ranks, bool(packed & _SUITED), ranks[place - 1] if place else NO_DOOR)
