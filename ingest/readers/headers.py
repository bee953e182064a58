"""How each site's text begins a hand. Every repeat is bounded, so matching takes linear time."""

import re
from typing import Final


class Header:
    """`first` matches where a hand begins, on a line that holds the plain text `mark`.

    In mid-line it counts only if `second` matches the next line, which tells a hand that follows
    a cut-off one from chat; with no `second` it never does. `preamble` matches lines that belong
    above it. `summary` is the plain text that opens the hand's closing section, if there is one.
    """

    def __init__(
        self, form: str, mark: str, first: str, second: str, summary: str, preamble: str = ""
    ) -> None:
        self.form = form
        self.mark = mark
        self.in_mid_line = bool(second)
        self.summary = summary
        self.preamble = preamble
        self.has_preamble = bool(preamble)
        self._texts = first, second
        self._first: re.Pattern[str] | None = None
        self._second: re.Pattern[str] | None = None

    def first(self) -> re.Pattern[str]:
        """Compiled when it is first needed, since most runs meet one site."""
        if self._first is None:
            self._first = re.compile(self._texts[0])
        return self._first

    def second(self) -> re.Pattern[str]:
        if self._second is None:
            self._second = re.compile(self._texts[1])
        return self._second


_SUMMARY: Final = "*** SUMMARY ***"
# A player may call himself "Poker Hand #1", and his actions must not begin new hands.
_NO_VERB: Final = r"(?! [a-z']{2,10}\b)"
_GAME_NUMBER: Final = r"#Game No ?: ?\w+$|Game #\w+ starts\.$"

HEADERS: Final = (
    Header(
        "pokerstars", "#",
        r"(?:PokerStars Hand|"  # the usual wording, which so needs no going back
        r"(?:PokerStars|POKERSTARS)(?:\.\w{2,3})?(?: [A-Za-z&+]{1,12}){0,3}"
        r" ?(?:Hand|Game|HAND|GAME)|(?:Full Tilt|Betfair)(?: Rush| Zoom)? Hand)"
        r" ?#\w[\w-]{0,39}:" + _NO_VERB,
        r"Table ['\"]", _SUMMARY,
    ),
    Header(
        "pokerstars-es", "º",
        r"(?:Mano|Partida) (?:de [^\n:º]{1,40} )?n\.?\s?º\s?\d{1,20}(?:\sde\s[^\n:]{1,60})?:",
        r"Mesa ", "*** RESUMEN ***",
    ),
    Header(
        "pokerstars-pt", "#", r"M(?:ã|a\u0303)o\s[^\n:#]{0,30}PokerStars[^\n:#]{1,30}#\d{1,20}:",
        r"Mesa ", "*** SUMÁRIO ***",
    ),
    Header(
        "pokerstars-ru", "№", r"Раздача [^\n:№]{0,30}PokerStars[^\n:№]{0,30} №\s?\d{1,20}:",
        r"Стол ", "*** ИТОГ ***",
    ),
    Header(
        "fulltilt", "#",
        r"Full[ \xa0]?Tilt(?:[ \xa0]?Poker)?(?:\.\w{2,3})?[ \xa0]Game[ \xa0]#\d{1,20}:",
        r"Seat \d+:", _SUMMARY,
    ),
    Header("coinpoker", "#", r"CoinPoker Hand #\w{1,30}:" + _NO_VERB, r"T\w{4,9} '", _SUMMARY),
    Header(
        "betonline", "#",
        r"(?:BetOnline|ActionPoker|PayNoRake|Gear ?Poker|Tiger ?Gaming|Sports[Bb]etting)"
        r"(?:\.\w{2,3})?(?:\sPoker)?\sGame\s#\d{1,20}:" + _NO_VERB,
        r"Table ", _SUMMARY,
    ),
    Header("sealswithclubs", "#", r"Hand #\d{1,20}-\d{1,9} - \d{4}-", r"Game: ", ""),
    Header("ggpoker", "#", r"(?:GG)?Poker Hand #[\w-]{1,30}:" + _NO_VERB, r"Table '", _SUMMARY),
    Header(
        "winamax", "#",
        r"Winamax\sPoker\s[-\u2013]\s[^\n]{1,200}?HandId:\s#", r"Table: ", _SUMMARY,
    ),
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
    # Any other site that writes PokerStars text. This stays last, behind those with own readers.
    Header(
        "pokerstars", "#",
        r"[ \t>]{0,40}(?!CoinPoker)[A-Z\d][\w.+-]{1,20}(?: [A-Z][\w.+-]{0,20}){0,3}"
        r" (?:Hand|Game) #\w[\w-]{0,39}: [^\n]{10,400}\n[\s>]{0,40}Table (?:ID )?'[^\n]{0,200}'"
        r"(?: \d{1,2}-[Mm]ax)?(?: \([\w ]{1,20}\))?(?: Seat #\d{1,2} is the button)? {0,9}\n",
        "", _SUMMARY,
    ),
)  # fmt: skip
