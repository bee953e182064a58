"""Bovada's seat list, and the labels that stand in for names."""

import re
from typing import Final

from ingest.events import NOBODY
from ingest.inferences.seats_from_positions import seats_from_positions
from ingest.limits import MAX_SEATS, TOO_MANY_SEATS
from ingest.model import PLAY_MONEY, Seat
from ingest.readers.shared.amounts import currency_in, parse_amount
from ingest.readers.shared.builder import HandBuilder

# The one label that means the same person from hand to hand, so it is the hero's name.
HERO: Final = "[ME]"
DEALER: Final = "Dealer"
SMALL: Final = "Small Blind"
BIG: Final = "Big Blind"

_SEAT: Final = re.compile(r"Seat[ +](\d{1,5}): ?([^()]{1,40}?) ?\(([^()]{1,30}) in chips\)")
_STUD_SEAT: Final = re.compile(r"Seat[ +](\d{1,5})( {0,2}\[ME\])? ?: ?([^()]{1,30}) in chips")


def bare(label: str) -> str:
    return label.replace(HERO, "").strip()


class Seating:
    def __init__(self, builder: HandBuilder) -> None:
        self.builder = builder
        self.listed: list[Seat] = []
        self.hero = ""
        self.players: dict[str, int] = {}  # by bare label

    def read_seat(self, line: str) -> bool:
        match = _SEAT.fullmatch(line)
        if match is not None:
            label = match[2]
        else:
            match = _STUD_SEAT.fullmatch(line)
            if match is None:
                return False
            label = f"Seat+{match[1]}{match[2] or ''}"
        if len(self.listed) >= MAX_SEATS:
            raise ValueError(TOO_MANY_SEATS)
        if any([seat.name == bare(label) for seat in self.listed]):
            raise ValueError("two seats have one label, so actions cannot be tied to a seat")
        if HERO in label and not self.hero:
            self.hero = bare(label)
        hand = self.builder.hand
        if not self.listed and not hand.tournament:
            hand.currency = currency_in(match[3]) or PLAY_MONEY
        stack = parse_amount(match[3])
        self.listed.append(Seat(int(match[1]), bare(label), stack, self.builder.line))
        return True

    def close(self) -> None:
        """Seat the players. Those who sit out are listed too, so none is dealt in as yet."""
        builder, listed = self.builder, self.listed
        if builder.hand.tournament:
            seats_from_positions(builder.hand, listed)
        listed.sort(key=_number)
        for player, seat in enumerate(listed):
            name = HERO if seat.name == self.hero else seat.name
            taken = builder.seat(seat.number, name, seat.stack, False)
            taken.line, taken.inferred, taken.anonymous = seat.line, seat.inferred, True
            self.players.setdefault(seat.name, player)
            if seat.name == DEALER:
                builder.hand.button = seat.number

    def find(self, label: str) -> int:
        player = self.players.get(label)
        return self.players.get(bare(label), NOBODY) if player is None else player


def _number(seat: Seat) -> int:
    return seat.number
