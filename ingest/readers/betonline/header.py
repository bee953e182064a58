"""The first line of a BetOnline hand."""

import re
from typing import Final

from ingest.model import TOURNAMENT_CHIPS, Hand
from ingest.readers.shared.amounts import currency_in, parse_amount
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.game_titles import LIMITS, game_titled

_HEADER: Final = re.compile(
    r".{1,40} Game #(\d{1,20}): (?:Tournament #([\w-]{1,30}): )?(?:\{.{0,100}\} ?)?"
    r"(.{1,60}?)(?: (No Limit|Pot Limit|(?:Fixed )?Limit))?"
    r"(?: \(?(\W?\d[\d.,]{0,20})/(\W?\d[\d.,]{0,20})[^-]{0,20})? +- +(\d.{1,80})"
)


def read_header(line: str, hand: Hand) -> tuple[int, int]:
    """Returns its two figures, or zeros. The limit is left empty where it is not stated."""
    match = _HEADER.fullmatch(line)
    if match is None:
        raise ValueError("the header is not understood")
    hand.hand_id = match[1]
    # The zone may be spelt out, as in `Eastern Daylight Time`.
    stamp = re.sub(r"([A-Z])[a-z]+ ([SD])[a-z]+ Time", r"\1\2T", match[7])
    hand.started_at = find_time(stamp)
    hand.game = game_titled(match[3])
    hand.limit = LIMITS[match[4].lower()] if match[4] else ""
    if match[2]:
        hand.tournament, hand.currency = match[2], TOURNAMENT_CHIPS
    else:
        hand.currency = currency_in(match[5] or "") or hand.currency
    return parse_amount(match[5] or "0"), parse_amount(match[6] or "0")
