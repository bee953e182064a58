"""The seats of a Bovada tournament, whose numbers since 2016 are its entrants'."""

from typing import Final

from ingest.inference import Inference
from ingest.model import Hand, Seat

SEATS_FROM_POSITIONS: Final = Inference(
    "seats-from-positions",
    "the seat numbers do not give the order at the table, so it is taken from the positions",
)

_POSITIONS: Final = (
    "Small Blind", "Big Blind", "UTG", *[f"UTG+{after}" for after in range(1, 9)], "Dealer",
)  # fmt: skip
_LARGEST_TABLE: Final = 10


def seats_from_positions(hand: Hand, listed: list[Seat]) -> None:
    """Renumber seats that are named by position, unless their numbers can be a table's."""
    numbers = [seat.number for seat in listed]
    clockwise = _is_clockwise(listed)
    if clockwise and numbers == sorted(numbers) and max(numbers, default=0) <= _LARGEST_TABLE:
        return
    if not clockwise and all([seat.name in _POSITIONS for seat in listed]):
        listed.sort(key=_position)
    for index, seat in enumerate(listed):
        seat.number, seat.inferred = index + 1, hand.infer(SEATS_FROM_POSITIONS)


def _is_clockwise(listed: list[Seat]) -> bool:
    places = [_position(seat) for seat in listed if seat.name in _POSITIONS]
    return sum([places[at - 1] > place for at, place in enumerate(places)]) <= 1


def _position(seat: Seat) -> int:
    return _POSITIONS.index(seat.name)
