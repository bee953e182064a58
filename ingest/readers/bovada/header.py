"""A Bovada hand's first line, and the stakes that it mostly leaves out."""

import re
from typing import Final

from ingest.events import BIG_BLIND, SMALL_BLIND
from ingest.inferences.stakes_from_posts import stakes_from_posts
from ingest.model import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, TOURNAMENT_CHIPS, Hand
from ingest.readers.shared.amounts import parse_amount
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.clock import find_time
from ingest.readers.shared.game_titles import game_within
from ingest.readers.shared.posted_stakes import stakes_from_pair, whole_blind
from ingest.readers.shared.text_reader import Unsupported

_NUMBER: Final = re.compile(r"Hand #(\w{1,20})")
_SEVEN_CARD: Final = re.compile(r"(?i)\b7CARD(?! ?(?:Stud|Razz))[ _]?")
_LIMITS: Final = {"No Limit": NO_LIMIT, "Pot Limit": POT_LIMIT, "Fixed Limit": FIXED_LIMIT}
_TABLE: Final = re.compile(r"(?:TBL|ID)# ?([\w-]{1,30})")
_TOURNAMENT: Final = re.compile(r"Tournament #([\w-]{1,30})")
_FIGURE: Final = r"(\$?\d(?:[\d.,]{0,20}\d)?)"
_LEVEL: Final = re.compile(rf"Level \d{{1,3}} \({_FIGURE}/{_FIGURE}\)|Stakes: {_FIGURE}-{_FIGURE}")
_LONGEST: Final = 400


def read_header(line: str, hand: Hand) -> None:
    """Leaves `hand.limit` empty where a tournament's speed stands in its place."""
    number = _NUMBER.search(line)
    if number is None or len(line) > _LONGEST:
        raise ValueError("the header gives no hand number")
    hand.hand_id = number[1]
    hand.started_at = find_time(line[line.rfind(" - ") :], "ET")
    if hand.started_at is None:
        raise ValueError("the header gives no date")
    terms = _TABLE.sub("", line[number.end() :].rpartition(" - ")[0] or line[number.end() :])
    hand.game = game_within(_SEVEN_CARD.sub("7 Card Stud ", terms))
    if not hand.game:
        raise Unsupported(f"this game is not one that is audited: {line[number.end() :].strip()}")
    table, tournament = _TABLE.search(line), _TOURNAMENT.search(line)
    if table is not None:
        hand.table = table[1]
    if tournament is not None:
        hand.tournament, hand.currency = tournament[1], TOURNAMENT_CHIPS
    for words, limit in _LIMITS.items():
        if words in line:
            hand.limit = limit


def stated_stakes(line: str) -> tuple[int, int]:
    """The two figures of a header's level or of a `Table Info` line; zeros if it has none."""
    level = _LEVEL.search(line)
    if level is None:
        return 0, 0
    return parse_amount(level[1] or level[3]), parse_amount(level[2] or level[4])


def settle_blinds(builder: HandBuilder, low: int, high: int) -> None:
    """A tournament's header can be a level ahead of the table, so one post must bear it out."""
    small, big = whole_blind(builder, SMALL_BLIND), whole_blind(builder, BIG_BLIND)
    as_bets = builder.hand.limit == FIXED_LIMIT and big == low
    if high and (small == low or big == high or as_bets or not builder.hand.tournament):
        stakes_from_pair(builder, low, high)
    else:
        stakes_from_posts(builder)
