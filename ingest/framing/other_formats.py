"""Text that is not read, told apart so that each kind can be named for what it is."""

import re
from typing import Final

RESULTS_ONLY: Final = "tournament summary, which holds results but no hands"
OTHER_LANGUAGE: Final = (
    "this history is in a language that is not read; set the client to save it in English"
)
OTHER_FORMAT: Final = (
    "this looks like a hand history in a format that is not read; "
    "a tracker can export it as PokerStars text"
)

# Patterns stay as text: most runs need none of them, and `re` compiles each once when asked.
_LINE: Final = r"(?m)^[ \t>]{0,40}"
_SUMMARIES: Final = (
    (r"PokerStars(?:\.\w+)? Tournament #\d|PokerStars .{0,40}Tournament History", "a PokerStars"),
    (r"PokerStars.{0,3}Torne[io]{1,2} |Torne[io]{1,2}(?: d[eo])? PokerStars", "a PokerStars"),
    (r"Турнир PokerStars", "a PokerStars"),
    (r"Full ?Tilt ?Poker(?:\.\w+)? Tournament Summary|Full Tilt Tournament #\d", "a Full Tilt"),
    (r"Winamax Poker . Tournament summary", "a Winamax"),
    (r"\*{5} .{0,40}Tournament Summary", "an 888 or partypoker"),
    (r"Tournament #\d+, .{1,200}\s{1,9}Buy-[Ii]n", "a GGPoker"),
    (r"Tournament (?:Summary|Results)|.{1,30} Tournament #\d+, .{1,200}\s{1,9}Buy-[Ii]n", "a"),
)
# Mail programs swap in no-break spaces.
_HEADINGS: Final = [(pattern.replace(" ", "[ \xa0]"), whose) for pattern, whose in _SUMMARIES]
_ANY_SUMMARY: Final = _LINE + "(?:" + "|".join([pattern for pattern, _ in _HEADINGS]) + ")"
_DEALT: Final = r"(?m)\*\* ?(?:HOLE CARDS|SUMMARY|FLOP|Dealing|Summary)|^[ \t>]{0,40}Seat \d{1,2}: "
_SITES: Final = (
    (r"Stage #\w+: ", "Absolute Poker or UltimateBet"),
    (r"Hand#\w+ - ", "Cake"),
    (r"Everleaf Gaming Game #", "Everleaf"),
    (r"\*{5} History for hand ", "OnGame"),
    (r"Game # \d+ - ", "Entraction"),
    (r"Starting Hand #\d", "PKR"),
    (r"GAME #\d+(?: Version:[^\n]{1,60})?:? ", "iPoker text"),
    (r"<description type=", "Merge"),
    (r"<Game (?:hhversion|id)=", "Microgaming"),
    (r"<HISTORY ID=", "Boss Media"),
    (r"<SESSION time=", "Everest"),
)
# A hand's first line has a long number and a time of day, in whatever format or language.
_FIRST_LINE: Final = _LINE + r"(?=[^\n]{0,100}\d{6})[^\n]{1,300}?\d:\d\d.*"
_SEAT_LIST: Final = r"(?m)^[ \t>]{0,40}([^\W\d]{2,12}) ?#?\d{1,2} ?[:-] .{1,100}\d"


def summary_start(text: str, position: int) -> int:
    """Where a tournament summary begins, or -1."""
    match = re.compile(_ANY_SUMMARY).search(text, position)
    return -1 if match is None else match.start()


def summary_end(text: str, start: int) -> int:
    """Where the summary after this one begins. A mail's heading belongs to its first."""
    body = re.compile(r"(?i)buy-?in|prize ?pool|\d (?:players|entries)").search(text, start)
    following = -1 if body is None else summary_start(text, body.end())
    return len(text) if following < 0 else following


def each_summary(text: str) -> list[str]:
    summaries: list[str] = []
    start = 0
    while start < len(text):
        end = summary_end(text, start)
        summaries.append(text[start:end])
        start = end
    return summaries


def summary_reason(text: str) -> str:
    """Empty unless the text is a tournament summary, with no part of a hand beside it."""
    for pattern, whose in _HEADINGS:
        if re.search(f"{_LINE}(?:{pattern})", text):
            return "" if re.search(_DEALT, text) else f"this is {whose} {RESULTS_ONLY}"
    return ""


def format_reason(text: str) -> str:
    """Empty unless the text holds a whole hand of another site, or in another language."""
    for pattern, site in _SITES:
        if re.search(_LINE + pattern, text):
            return f"this is a hand history in a format that is not read: {site}"
    seat = re.search(_SEAT_LIST, text)
    first = None if seat is None else re.search(_FIRST_LINE, text[: seat.start()])
    if seat is None or first is None:
        return ""
    if seat[1].lower() != "seat" and "PokerStars" in first[0]:
        return OTHER_LANGUAGE
    return OTHER_FORMAT
