"""How each site's text begins a hand. Every repeat is bounded, so matching takes linear time."""

import re
from typing import Final


class Header:
    """`first` matches where a hand begins, on a line that holds the plain text `mark`.

    In mid-line it counts only if `second` matches the next line, which tells a hand that follows
    a cut-off one from chat. `preamble` matches lines that belong above it. `summary` is the plain
    text that opens the hand's closing section, if the site prints one.
    """

    def __init__(
        self, form: str, mark: str, first: str, second: str, summary: str, preamble: str = ""
    ) -> None:
        self.form = form
        self.mark = mark
        self.first = re.compile(first)
        self.second = re.compile(second)
        self.summary = summary
        self.preamble = re.compile(preamble)
        self.has_preamble = bool(preamble)


_SUMMARY: Final = "*** SUMMARY ***"
# A player may call himself "Poker Hand #1", and his actions must not begin new hands.
_NO_VERB: Final = r"(?! [a-z']{2,10}\b)"
_GAME_NUMBER: Final = r"#Game No ?: ?\w+$|Game #\w+ starts\.$"

HEADERS: Final = (
    Header(
        "pokerstars", "#",
        r"(?:(?:PokerStars|POKERSTARS)(?:\.\w{2,3})?(?: [A-Za-z&+]{1,12}){0,3}"
        r" ?(?:Hand|Game|HAND|GAME)|Full Tilt(?: Rush)? Hand) #\d{1,20}:" + _NO_VERB,
        r"Table ['\"]", _SUMMARY,
    ),
    Header(
        "fulltilt", "#",
        r"Full[ \xa0]?Tilt(?:[ \xa0]?Poker)?(?:\.\w{2,3})?[ \xa0]Game[ \xa0]#\d{1,20}:",
        r"Seat \d+:", _SUMMARY,
    ),
    Header("ggpoker", "#", r"(?:GG)?Poker Hand #[\w-]{1,30}:" + _NO_VERB, r"Table '", _SUMMARY),
    Header("winamax", "#", r"Winamax Poker - [^\n]{1,200}?HandId: #", r"Table: ", _SUMMARY),
    Header(
        "bovada", "#",
        r"(?:Bovada|Ignition|Bodog)(?:[ .]?\w{2,8})? Hand #\w{1,20}",
        r"Seat[ +]\d+|Table Info", _SUMMARY,
    ),
    Header(
        "winning", "#",
        r"(?:Game )?Hand #\d{1,20} - ", r"Table '|.{0,100} \d+-max", _SUMMARY,
    ),
    Header("winning-old", "Game started at", r"Game started at: ?\d", r"Game ID:", "- Summary -"),
    Header(
        "kingsclub", "#",
        r"#\d{1,20}: (?:(?:No|Pot|Fixed|Spread) )?Limit ", r"\d{4}-\d\d-\d\d ", _SUMMARY,
    ),
    Header(
        "pacific", "Hand History ",
        r"\*{5} (?:(?!(?i:party|bwin))[^*\n]{1,40} Hand History [Ff]or Game \w"
        r"|Hand History for Game \w{1,30} \*{5}\s{1,20}[^\n]{1,60} Blinds [^\n]{1,60} - \*\*\*)",
        r".{1,60} Blinds ", "** Summary **", _GAME_NUMBER,
    ),
    Header(
        "partypoker", "Hand History ",
        r"\*{5} ?(?:[^*\n]{1,40} )?Hand History [Ff]or Game \w",
        r".{1,200} - .{1,60}\d\d:\d\d", "", _GAME_NUMBER,
    ),
)  # fmt: skip
