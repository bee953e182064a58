"""Text that is no hand: what it is, and whether it may be part of one."""

import re
from typing import Final

from ingest.framing.json_hands import nested_too_deep
from ingest.framing.other_formats import RESULTS_ONLY, format_reason, summary_reason
from ingest.limits import LINE_TOO_LONG, MAX_LINE, NESTED_TOO_DEEP

EXCERPT: Final = 20_000  # how much of a refused text is kept
EMPTY: Final = "the file is empty"
NO_HANDS: Final = "no hand history in a known format was found in this file"
HEADLESS: Final = "this looks like part of a hand, but its first line is missing or damaged"
NOT_A_HAND: Final = "this is not a hand in a known format"

# Patterns stay as text: most runs need none of them, and `re` compiles each once when asked.
_PLAY: Final = (
    r"(?im)^[ \t>]{0,40}(?:Seat[ +]?\d|Total pot|Board\b|Rake\b|Dealt to|Uncalled bet|Table[: ]+'"
    r"|(?:Asiento|Lugar|Место) \d"
    r"|Game (?:ID|ended)|Hand (?:was|cancel)|Pot:|(?:starting_stacks|actions) ?=|\[?\{)"
    r"|\*\* ?(?:hole cards|dealing|pre-?flop|flop|turn|river|show ?down|summary|ante|\d\w\w street)"
    r"|(?:Hand|Game|HandId:) #(?!\d{1,5}:?[ *]*$)\w{0,3}\d{3}"
    r"|(?:Stars|Poker) (?:Hand|Game) #|Hand History for Game"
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
    summary = summary_reason(head)
    if summary:
        return summary
    if head.lstrip()[:1] in ("[", "{") and nested_too_deep(head):
        return NESTED_TOO_DEEP
    if long_line(text) >= 0:
        return LINE_TOO_LONG
    return format_reason(head) or (HEADLESS if looks_like_play(text) else "")


def json_reason(text: str) -> str:
    """What a JSON object is, when it is no hand."""
    if re.search(r'"(?:tournament_finishes_and_winnings|ots)"', text):
        return f"this is a {RESULTS_ONLY}"
    return "this JSON is not a hand: it is neither a table log nor Open Hand History"
