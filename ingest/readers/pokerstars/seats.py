"""The table's line and the seat list."""

import re
from typing import Final

from ingest.framing.other_formats import OTHER_LANGUAGE
from ingest.letters import stands_at
from ingest.model import PLAY_MONEY, Hand, Seat
from ingest.readers.shared.amounts import AMOUNT, parse_amount, small_number
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.text_reader import Unsupported

# Wordings of converters and other sites stay as text: `re` compiles each once, when it is needed.
_OTHER_SEAT: Final = (
    rf"(?i)Seat (\d{{1,4}}): (.+) \( ?({AMOUNT})(?: in)?(?: chips?)? ?(?:, [^()]{{1,60}})?\)"
    r"(,? .{1,100})?"
)
_OTHER_TABLE: Final = r"Table:? (?:ID )?(.{1,200}?)(?: \d{1,2}-[Mm]ax.{0,80}| Seat #.{1,30})"
_FOREIGN_SEAT: Final = r"(?!Seat)[^\W\d]{2,12} \d{1,2} ?: .+ \(.*\d"


def read_table(hand: Hand, line: str) -> None:
    """`Table 'name' 6-max (Play Money) Seat #3 is the button`"""
    closing = line.rfind(line[6])
    hand.table = line[7:closing]
    bracket = line.find("(", closing)
    if bracket > 0 and not hand.tournament and line[bracket:].startswith("(Play Money)"):
        hand.currency = PLAY_MONEY
    read_button(hand, line, closing)


def read_other_table(hand: Hand, line: str) -> bool:
    """For an unknown line before the first seat, where another language shows too."""
    table = re.fullmatch(_OTHER_TABLE, line)
    if table is not None:
        hand.table = table[1].strip("'")
        read_button(hand, line, table.end(1))
    elif re.match(_FOREIGN_SEAT, line):
        raise Unsupported(OTHER_LANGUAGE)
    return table is not None


def read_button(hand: Hand, line: str, start: int) -> None:
    number = line.find("#", start) + 1
    if number:
        hand.button = small_number(line, number, line.find(" ", number))
        if hand.button < 0:
            raise ValueError("the button's seat is not a number")


def seat_colon(line: str) -> int:
    """Where the colon of `Seat 1:` is."""
    usual = stands_at(line, 6, ":") and not stands_at(line, 5, ":")
    return 6 if usual else line.find(":")


def read_seat(builder: HandBuilder, line: str) -> Seat | None:
    """`Seat 1: name ($2 in chips[, $1 bounty]) [is sitting out | out of hand (...)]`"""
    plain = line.endswith(" in chips)")
    chips = len(line) - 10 if plain else line.rfind(" in chips")
    opening = line.rfind("(", 0, chips) - 1
    colon = seat_colon(line)
    number = small_number(line, 5, colon)
    if chips >= 0 and number >= 0 and opening > colon and stands_at(line, opening, " "):
        name, stack = line[colon + 2 : opening].lstrip(), line[opening + 2 : chips]
        status = "" if plain else line[chips:]
    elif (other := re.fullmatch(_OTHER_SEAT, line)) is not None:
        number, name, stack, status = int(other[1]), other[2], other[3], other[4] or ""
    else:
        return None
    dealt_in = True
    if status:
        away = "sitting out" in status.lower() and not builder.hand.tournament
        dealt_in = not away and "out of hand" not in status
    return builder.seat(number, name, parse_amount(stack), dealt_in)
