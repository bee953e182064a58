"""PokerStars text in another language. Each line is put into English for the one grammar."""

import re
from functools import cache, lru_cache
from typing import Final

from ingest.events import NOBODY
from ingest.hand_text import HandText, SetAside
from ingest.model import Hand
from ingest.readers.pokerstars.languages import LANGUAGES
from ingest.readers.pokerstars.reader import HEADER, SEATS, StarsReader
from ingest.readers.shared.amounts import AMOUNT

Table = list[tuple[re.Pattern[str], str]]

# What its shape alone identifies, in any language, once the known words are in English.
_SHAPES: Final = (
    (re.compile(r"\b(\d\d)[.-](\d\d)[.-](\d{4})\b"), r"\3/\2/\1"),
    (re.compile(r"(in chips[^()]*\)) [^()]+ \(.+\)$"), r"\1 out of hand"),
    (
        re.compile(rf"^ [^\d|]{{1,80}}? ({AMOUNT}) \| [^\d|]{{1,80}}? ({AMOUNT})$"),
        r" cashed out the hand for \1 | Cash Out Fee \2",
    ),
)
_NUMBER: Final = re.compile(r"[^:]*?(\d{1,20})[^:\d]*:(.*)")
_SEAT: Final = re.compile(r"(\w{1,12}) (\d{1,4}): (.+)")
_STACK: Final = re.compile(r"(.+)( \([^\d()]{0,4}\d[^()]{0,80}\)(?: [^()]{1,80}(?:\(.*\))?)?)")
_CHAT: Final = re.compile(r'(.{1,60}?) (?:\[\w{1,20}\] )?[\w()]{1,20}[,:] ?(".*")')
_LONGEST: Final = 500


def parse(hand_text: HandText) -> Hand | SetAside:
    return TranslatedReader(hand_text, "pokerstars").read()


class TranslatedReader(StarsReader):
    """Names, line numbers and the lines that are quoted stay those of the original."""

    def read_line(self, line: str) -> None:
        line = line.replace("\xa0", " ")
        super().read_line(self._in_english(line) if len(line) <= _LONGEST else line)

    def _in_english(self, line: str) -> str:
        form, names = self.hand_text.form, self.builder.names
        if self.section == HEADER and (number := _NUMBER.fullmatch(line)) is not None:
            return f"PokerStars Hand #{number[1]}:{_words(form, number[2])}"
        seat = _SEAT.fullmatch(line)
        if seat is not None and seat[1] == LANGUAGES[form].seat:
            stack = _STACK.fullmatch(seat[3]) if self.section == SEATS else None
            rest = self._after_name(seat[3]) if stack is None else stack[1] + _words(form, stack[2])
            return f"Seat {seat[2]}: {rest}"
        if names.leading(line, ": ")[0] != NOBODY:
            return self._after_name(line)
        if (chat := _CHAT.fullmatch(line)) is not None and line.count('"') >= 2:
            return f"{chat[1]} said, {chat[2]}"
        for pattern, english in _tables(form)[0]:
            if (match := pattern.fullmatch(line)) is not None:
                return match.expand(english)
        if self.play_is_over or line.startswith("*** "):
            return _words(form, line)
        return self._after_name(line)

    def _after_name(self, text: str) -> str:
        """Whatever follows the seated player's name that the text begins with, if any does."""
        names = self.builder.names
        rests = [names.leading(text + " ", mark)[1] for mark in (": ", " ")]
        end = max(len(text) - min([len(rest) for rest in rests]), 0)
        return text[:end] + _words(self.hand_text.form, text[end:])


@lru_cache(maxsize=10_000)
def _words(form: str, text: str) -> str:
    for pattern, english in _tables(form)[1]:
        text = pattern.sub(english, text)
    return text


@cache
def _tables(form: str) -> tuple[Table, Table]:
    """A language's lines and its words, compiled when its first hand is met."""
    language = LANGUAGES[form]
    lines = [(re.compile(own), english) for own, english in language.lines.items()]
    words = [
        (re.compile(rf"(?<!\w)(?:{own})(?!\w)"), english) for own, english in language.words.items()
    ]
    return lines, words + list(_SHAPES)
