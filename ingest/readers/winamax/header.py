"""A Winamax hand's first line: the kind of table, the hand's number, its game, stakes and time."""

import re
from typing import Final

from ingest.model import TOURNAMENT_CHIPS, Hand
from ingest.money import UNIT
from ingest.readers.shared.amounts import currency_in, parse_amount
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.game_titles import LIMITS, game_titled

_HEADER: Final = re.compile(
    r"HandId: #([\w-]{1,60}) - (.{1,40}?) (no limit|pot limit|fixed limit|limit) "
    r"\(([^()]{1,100})\) - (.{1,60})$",
    re.IGNORECASE,
)


def read_header(line: str, hand: Hand) -> tuple[int, int]:
    """Returns the two blinds or bets; an ante, if there is one, is printed before them."""
    match = _HEADER.search(line)
    if match is None:
        raise ValueError("the header does not give a game, stakes and a date")
    hand.hand_id = match[1]
    hand.started_at = find_time(match[5])
    hand.game = game_titled(match[2])
    hand.limit = LIMITS[match[3].lower()]
    kind = line.partition(" - ")[2]
    tournament = kind.startswith("Tournament")
    hand.currency = TOURNAMENT_CHIPS if tournament else currency_in(match[4])
    # The id is the table, a count of its hands and the time. A fast-fold pool shares one count.
    parts = hand.hand_id.split("-")
    if len(parts) == 3 and parts[1].isdecimal() and (tournament or kind.startswith("CashGame")):
        hand.number = int(parts[1][:12])
    figures = [rounded_amount(figure)[0] for figure in match[4].split("/")]
    if len(figures) not in (2, 3):
        raise ValueError("the header's stakes are not understood")
    if len(figures) == 3:
        hand.stakes.ante = figures[0]
    return figures[-2], figures[-1]


def rounded_amount(text: str) -> tuple[int, int]:
    """An amount that may be printed as `15.52k`, and the most that rounding can have moved it."""
    multiple = {"k": 1_000, "K": 1_000, "M": 1_000_000}.get(text[-1:])
    if multiple is None:
        return parse_amount(text), 0
    last_digit = UNIT // 10 ** len(text[:-1].partition(".")[2])
    return parse_amount(text[:-1]) * multiple, int(last_digit * multiple)
