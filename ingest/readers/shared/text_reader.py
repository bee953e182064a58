"""The loop that every reader of site text runs, and how it gives up on a hand."""

from typing import Final

from ingest.events import NOBODY
from ingest.hand_text import TRUNCATED, UNREADABLE, UNSUPPORTED, HandText, SetAside
from ingest.inference import PassedOver
from ingest.model import Hand
from ingest.read import set_aside
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.unknown_lines import (
    AMOUNTS_UNDONE,
    adds_to_play,
    is_only_words,
    left_undone,
    may_carry_play,
)

NOT_UNDERSTOOD: Final = "this line is not understood"

_QUOTED: Final = 160
_MOST_PASSED_OVER: Final = 200


class Unsupported(ValueError):
    """The format is known, but this game or feature cannot be judged."""


class Truncated(ValueError):
    """The hand stops short."""


class TextReader:
    """Reads one hand text. A subclass supplies `read_line` and `conclude`.

    Either may raise Unsupported, Truncated, or ValueError for what is not understood; the hand
    is then set aside, with the line quoted.
    """

    play_is_over: bool = False  # set by a reader when the hand's closing section opens

    def __init__(self, hand_text: HandText, site: str) -> None:
        self.hand_text = hand_text
        self.builder = HandBuilder(site, hand_text.line)
        self.hand = self.builder.hand
        self._lines = _lines_of(hand_text.text)
        self._figures_at = 0  # the first line passed over whose figures may be chips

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
        """For a line that matched nothing: it is listed with the hand, unless it may be play."""
        if not self.play_is_over:
            if may_carry_play(line) and not self.is_remark_on_result(line):
                raise ValueError(NOT_UNDERSTOOD)
            self._list("")
        elif adds_to_play(line, self.builder):
            raise ValueError(NOT_UNDERSTOOD)
        else:
            self.pass_over_figures(line)

    def is_remark_on_result(self, line: str) -> bool:
        """Once the betting is over, words about a player with no card or figure change nothing."""
        builder = self.builder
        over = builder.street_name == "showdown" or builder.total_won() > 0
        named = builder.names.leading(line, "")[0] != NOBODY
        return over and named and is_only_words(line, builder)

    def pass_over_figures(self, line: str) -> None:
        """For an unknown line that holds no action: any figure needs the money to add up."""
        undone = left_undone(line, self.builder)
        if undone == AMOUNTS_UNDONE and not self._figures_at:
            self._figures_at = self.builder.line
        self._list(undone if self.play_is_over or undone == AMOUNTS_UNDONE else "")

    def _list(self, undone: str) -> None:
        if len(self.hand.passed_over) >= _MOST_PASSED_OVER:
            raise ValueError(f"more than {_MOST_PASSED_OVER} lines are not understood")
        number = self.builder.line
        self.hand.passed_over += (PassedOver(number, _excerpt(self._line_at(number)), undone),)

    def _line_at(self, number: int) -> str:
        return self._lines[number - self.hand_text.line].strip()

    def read(self) -> Hand | SetAside:
        builder = self.builder
        number = self.hand_text.line
        line = ""
        try:
            for raw in self._lines:
                line = raw.strip()
                if line:
                    builder.line = number
                    self.read_line(line)
                number += 1
            line = ""
            self.conclude()
            if self._figures_at and not builder.money_adds_up():
                number = builder.line = self._figures_at
                line = self._line_at(number)
                raise ValueError(f"{NOT_UNDERSTOOD}, and the money does not add up without it")
        except ValueError as error:
            last = not "".join(self._lines[number - self.hand_text.line + 1 :]).strip()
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
            reason += f': "{_excerpt(line)}"'
        return set_aside(self.hand, verdict, reason, self.builder.line)


def _lines_of(text: str) -> list[str]:
    """Without the marks that mail programs put before lines, and spreadsheets after them."""
    lines = text.split("\n")
    if text.startswith(">"):
        lines = [line.lstrip("> ") for line in lines]
    if '"' in text and '" (' not in text:  # the latter is a seat whose name ends in the mark
        lines = [
            line.rstrip().removesuffix('"') if _ends_in_lone_quote(line) else line for line in lines
        ]
    return lines


def _ends_in_lone_quote(line: str) -> bool:
    return line.count('"') == 1 and " said," not in line


def _excerpt(line: str) -> str:
    return line[:_QUOTED] + "..." if len(line) > _QUOTED else line
