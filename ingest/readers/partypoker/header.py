"""The line under a partypoker hand's title: its stakes, game and time."""

import re
from typing import Final

from ingest.model import FIXED_LIMIT, NO_LIMIT, PLAY_MONEY, POT_LIMIT, TOURNAMENT_CHIPS, Hand
from ingest.readers.partypoker.words import amount_of, game_in
from ingest.readers.shared.amounts import currency_in
from ingest.readers.shared.clock import month_number, utc_seconds

_NUMBER: Final = r"[$€£]?\d(?:[\d.,]|[ \xa0](?=\d{3})){0,20}[KM]?"
LEVEL: Final = re.compile(
    rf"(?:Blinds|Stakes|Limits)(?:-Antes?)? ?[(:] ?({_NUMBER}) ?/ ?({_NUMBER})"
    rf"(?: ?- ?({_NUMBER}))? ?\)?"
)
_PAIR: Final = re.compile(rf"({_NUMBER})(?: ?[$€£]| [A-Z]{{3}})? ?/ ?({_NUMBER})")
_TOURNAMENT: Final = re.compile(r"(?:Trny: ?|Tournament #? ?)(\d{1,20})")
_NO_LIMIT: Final = re.compile(r"\bNL\b|No[ -]Limit")
_POT_LIMIT: Final = re.compile(r"\bPL\b|Pot[ -]Limit")
_TIME: Final = re.compile(
    r"([A-Za-z]{3,9}) {1,2}(\d\d?),? {1,2}(?:(\d{4}),? )?(\d\d?):(\d\d):(\d\d)"
    r" {1,2}([A-Za-z]{1,6}(?:[+-][\d:]{1,5})?)(?: {1,2}(\d{4}))?"
)
_DATED: Final = re.compile(r"(.+)(?:\s[-\u2013\u2014]\s|-\s?(?=[A-Z][a-z]{2,8}[, ].*:))(.+)")
_LONGEST: Final = 400


def read_terms(line: str, hand: Hand) -> tuple[int, int]:
    """Returns the two figures of the stakes; zeros where only the table's buy-in is given."""
    parts = _DATED.fullmatch(line) if len(line) <= _LONGEST else None
    if parts is None:
        raise ValueError("the header gives no date")
    terms, when = parts[1].replace("\u2013", "-").replace("\u2014", "-"), parts[2]
    hand.started_at = _time(when)
    hand.game = game_in(terms)
    hand.limit = (
        NO_LIMIT
        if _NO_LIMIT.search(terms)
        else POT_LIMIT
        if _POT_LIMIT.search(terms)
        else FIXED_LIMIT
    )
    tournament = _TOURNAMENT.search(terms)
    if tournament is not None:
        hand.tournament = tournament[1]
    for_chips = tournament is not None or "Tourney" in terms
    hand.currency = TOURNAMENT_CHIPS if for_chips else currency_in(terms) or PLAY_MONEY
    level = LEVEL.search(terms)
    if level is not None:
        return read_level(level, hand)
    pair = _PAIR.match(terms)
    return (0, 0) if pair is None else _both(pair)


def read_level(level: re.Match[str], hand: Hand) -> tuple[int, int]:
    hand.stakes.ante = _exact(level[3] or "0")
    return _both(level)


def _both(pair: re.Match[str]) -> tuple[int, int]:
    low, high = _exact(pair[1]), _exact(pair[2])
    return (low, high) if low and high else (0, 0)


def _exact(figure: str) -> int:
    """0 for one such as `1.2K`, which may have been rounded."""
    return 0 if figure.endswith(("K", "M")) else amount_of(figure)


def _time(text: str) -> int | None:
    match = _TIME.search(text)
    if match is None:
        return None
    year = int(match[3] or match[8] or "0")
    hour, minute, second = int(match[4]), int(match[5]), int(match[6])
    return utc_seconds(year, month_number(match[1]), int(match[2]), hour, minute, second, match[7])
