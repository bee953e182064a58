"""The loop that every reader of site text runs, and how it gives up on a hand."""

import re
from typing import Final

from ingest.hand_text import TRUNCATED, UNREADABLE, UNSUPPORTED, HandText, SetAside
from ingest.model import Hand
from ingest.read import set_aside
from ingest.readers.shared.builder import HandBuilder

_QUOTED: Final = 160
_PLAY: Final = re.compile(
    r"\b(?:folds?|checks?|calls?|bets?|raises?|posts?|shows?|showed|mucks?|mucked|collected|antes?"
    r"|discards?|wins|won|brings|completes|straddles?|stands pat|dealt|uncalled|returned to"
    r"|all-in|pot|rake|board|chips|cashed)\b"
    r"|[$€£₹¥] ?\d|\d ?[$€£]|\[ {0,2}(?:10|[2-9TJQKA])[cdhs]|\*\* ?[a-z\d]|^Seat\b",
    re.IGNORECASE,
)


class Unsupported(ValueError):
    """The format is known, but this game or feature cannot be judged."""


class Truncated(ValueError):
    """The hand stops short."""


def may_carry_play(line: str) -> bool:
    """Whether a line that was not understood might hold cards, chips or an action."""
    return _PLAY.search(line) is not None


class TextReader:
    """Reads one hand text. A subclass supplies `read_line` and `conclude`.

    Either may raise Unsupported, Truncated, or ValueError for what is not understood; the hand
    is then set aside, with the line quoted.
    """

    def __init__(self, hand_text: HandText, site: str) -> None:
        self.hand_text = hand_text
        self.builder = HandBuilder(site, hand_text.line)
        self.hand = self.builder.hand

    def read_line(self, line: str) -> None:
        """Take one line, stripped and never blank; the header is the first."""
        raise NotImplementedError

    def conclude(self) -> None:
        """After the last line: raise Truncated if the hand is not whole."""
        raise NotImplementedError

    def is_whole(self) -> bool:
        """Whether the closing section was reached. If not, a bad last line is a cut."""
        return self.hand_text.text.endswith("\n")

    def pass_over(self, line: str) -> None:
        """For a line that matched nothing: a notice is ignored, anything else is refused."""
        if may_carry_play(line):
            raise ValueError("this line is not understood")

    def read(self) -> Hand | SetAside:
        builder = self.builder
        lines = self.hand_text.text.split("\n")
        if self.hand_text.text.startswith(">"):
            lines = [line.lstrip("> ") for line in lines]
        number = self.hand_text.line
        line = ""
        try:
            for raw in lines:
                line = raw.strip()
                if line:
                    builder.line = number
                    self.read_line(line)
                number += 1
            line = ""
            self.conclude()
        except ValueError as error:
            last = not "".join(lines[number - self.hand_text.line + 1 :]).strip()
            return self._give_up(error, line, last)
        return builder.finish()

    def _give_up(self, error: ValueError, line: str, last: bool) -> SetAside:
        verdict, reason = UNREADABLE, str(error)
        if isinstance(error, Unsupported):
            verdict, line = UNSUPPORTED, ""
        elif isinstance(error, Truncated):
            verdict = TRUNCATED
        elif line and last and not self.is_whole():
            verdict, reason = TRUNCATED, "the hand is cut off in mid-line"
        if line:
            reason += f': "{line[:_QUOTED]}{"..." if len(line) > _QUOTED else ""}"'
        return set_aside(self.hand, verdict, reason, self.builder.line)
