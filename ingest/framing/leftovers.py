"""Text that is no hand: what it is, and whether it may be part of one."""

import re
from typing import Final

from ingest.framing.json_hands import nested_too_deep
from ingest.limits import LINE_TOO_LONG, MAX_LINE, NESTED_TOO_DEEP

EXCERPT: Final = 20_000  # how much of a refused text is kept
EMPTY: Final = "the file is empty"
NO_HANDS: Final = "no hand history in a known format was found in this file"
HEADLESS: Final = "this looks like part of a hand, but its first line is missing or damaged"
NOT_A_HAND: Final = "this is not a hand in a known format"

_NON_HANDS: Final = (
    (r"PokerStars Tournament #\d|PokerStars .{0,40}Tournament History", "a PokerStars"),
    (r"Full ?Tilt ?Poker(?:\.\w+)? Tournament Summary", "a Full Tilt"),
    (r"Winamax Poker - Tournament summary", "a Winamax"),
    (r"\*{5} .{0,40}Tournament Summary", "an 888 or partypoker"),
    (r"Tournament #\d+, .{1,200}\s{1,9}Buy-[Ii]n", "a GGPoker"),
    (r"Tournament (?:Summary|Results)", "a"),
)
_LINE: Final = r"(?m)^[ \t>]{0,40}"
_SUMMARY: Final = _LINE + "(?:" + "|".join([pattern for pattern, _ in _NON_HANDS]) + ")"
# Patterns stay as text: most runs need none of them, and `re` compiles each once when asked.
_PLAY: Final = (
    r"(?im)^[ \t>]{0,40}(?:Seat[ +]?\d|Total pot|Board\b|Rake\b|Dealt to|Uncalled bet|Table[: ]+'"
    r"|Game (?:ID|ended)|Hand (?:was|cancel)|Pot:|(?:starting_stacks|actions) ?=|\[?\{)"
    r"|\*\* ?(?:hole cards|dealing|pre-?flop|flop|turn|river|show ?down|summary|ante|\d\w\w street)"
    r"|(?:Hand|Game|HandId:) #\w{0,3}\d{3}|(?:Stars|Poker) (?:Hand|Game) #|Hand History for Game"
    r"|\b(?:folds|checks|mucks|mucked|stands pat|n[o']t show|has joined)"
    r"(?: hand| cards| the table)?\W{0,3}$"
    r"|\b(?:calls|bets|raises|posts|collected|discards|antes|wins|brings in)"
    r"(?: (?:the|to|for|small|big|blind|ante|pot)){0,3} [^\w\n]{0,3}\d"
    r"|\[ {0,2}(?:10|[2-9TJQKA])[cdhs]\b|\"(?:type|player|seat|amount)\" ?:"
)
_MAIL: Final = r"(?im)^(?:From|To|Subject|Date|Sent)\b|^-- ?$|^[*=_-]{5}|\w@\w|Transcript|Regards"


def looks_like_play(text: str) -> bool:
    return re.search(_PLAY, text) is not None


def looks_like_mail(text: str) -> bool:
    return re.search(_MAIL, text) is not None


def summary_start(text: str, position: int) -> int:
    """Where a tournament summary begins, or -1."""
    match = re.compile(_SUMMARY).search(text, position)
    return -1 if match is None else match.start()


def long_line(text: str) -> int:
    """The index of the first line over the limit, or -1."""
    if len(text) > MAX_LINE:
        for index, line in enumerate(text.split("\n")):
            if len(line) > MAX_LINE:
                return index
    return -1


def reason_to_report(text: str) -> str:
    """Why a stretch between hands must be reported; empty for a banner or other prose."""
    head = text[:EXCERPT]
    for pattern, whose in _NON_HANDS:
        if re.search(f"{_LINE}(?:{pattern})", head):
            return f"this is {whose} tournament summary, which holds results but no hands"
    if head.lstrip()[:1] in ("[", "{") and nested_too_deep(head):
        return NESTED_TOO_DEEP
    if long_line(text) >= 0:
        return LINE_TOO_LONG
    if re.search(r"(?m)^\W{0,4}(?:Main|Mano|Mão|Раздача|Partie|Spiel).{0,12}PokerStars", head):
        return "this PokerStars history is not in English; set the client to save it in English"
    return HEADLESS if looks_like_play(text) else ""


def json_reason(text: str) -> str:
    """What a JSON object is, when it is no hand."""
    if re.search(r'"(?:tournament_finishes_and_winnings|ots)"', text):
        return "this is a tournament summary, which holds results but no hands"
    return "this JSON is not a hand: it is neither a table log nor Open Hand History"
