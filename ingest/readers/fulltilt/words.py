"""Full Tilt's own wording for awards, streets and notices."""

import re
from typing import Final

from ingest.readers.shared.amounts import AMOUNT
from ingest.readers.shared.names import Names

AWARD: Final = re.compile(
    r"(?:wins?|ties? for) ((?:(?:the|high|low|main|side|pot|#?\d{1,2}) ){1,8})"
    r"\(([^()]{1,30})\)(?: with .*)?"
)
DRAWN: Final = re.compile(r"is dealt (\d) cards?")
# The hand is named again once the board is out, this time with no cards.
HAND_NAMED: Final = re.compile(r"shows [^\[\]$]{1,120}")
RUN_POT: Final = re.compile(r"(?:(?:Main|Side) pot(?: #?\d{1,2})?|Pot [12]) [$€£]?\d")
CANCELLED: Final = re.compile(r"Hand #?\d{1,20} has been cancell?ed\.?")

_NOTICE: Final = re.compile(
    rf"(?: (?:adds {AMOUNT}"
    r"|is (?:high|low) with \[[^\[\]]{1,20}\]|is feeling \w+"
    r"|has \d{1,4} seconds? (?:left )?to (?:act|reconnect)|has requested TIME|has timed out"
    r"|has been disconnected|has reconnected|has returned|is sitting out|sits down|stands up"
    r"|has registered late for the tournament)"
    r"|^(?:Players agree to Run It Twice|No low hand qualified|Duration .{1,20}"
    r"|\([A2-8](?:,[A2-8]){4}\)"  # a shown hand's low, named on a line of its own
    r"|\d{1,3} seconds? left to act|Time has expired"
    r"|The (?:blinds?|antes?|limits?|stakes|game) (?:are|is) now .{1,80}))$"
)
_RUNS: Final = {"1": "FIRST ", "2": "SECOND "}
_LONGEST_SPEAKER: Final = 20


def stars_title(title: str) -> str:
    """`TURN 2` is `SECOND TURN`."""
    name, _, run = title.rpartition(" ")
    return _RUNS[run] + name if run in _RUNS else title


def is_notice(line: str) -> bool:
    return _NOTICE.search(line) is not None


def is_chat(line: str, names: Names) -> bool:
    """`name: words`, from a player, an observer or someone who has only just sat down."""
    colon = line.find(":")
    if colon < 0 or line.startswith("*** "):
        return False
    _, action = names.leading(line)
    _, words = names.leading(line + " ", ": ")
    if len(words) <= len(line):
        return len(words) < len(action)
    if len(line) - len(action) > colon:
        return False  # the colon is part of a name
    speaker = line[:colon].removesuffix(" (Observer)")
    dealer = line.startswith(("Seat ", "Board: [", "Dealt to ", "Uncalled bet "))
    spoken = line[colon : colon + 2] in (":", ": ")
    return spoken and len(speaker) <= _LONGEST_SPEAKER and "[" not in speaker and not dealer
