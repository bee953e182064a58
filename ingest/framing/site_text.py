"""Where a hand of site text really ends, when more than blank lines lie before the next."""

import re
from typing import Final

from ingest.framing.leftovers import looks_like_play
from ingest.framing.other_formats import summary_start

# Lines that belong to a hand's beginning, and so never to the summary of the one before.
_OPENING: Final = re.compile(
    r"^[ \t>]{0,40}(?:Table:? '|Seat[ +]\d{1,4}.{1,100} in chips|Dealt to |Game ID:"
    r"|\*{2,3} ?(?:HOLE CARDS|DEALING|Dealing down|PRE-FLOP|FLOP|ANTE|3rd STREET)"
    r"|(?!Seat)[^\n\":]{0,60}(?:(?:Hand|Game|HandId:) #(?!\d{1,5}:?[ *]*$)\w{0,3}\d{3}"
    r"|(?<!Hand )#\d{3,20}:"
    r"|:? posts (?:the |small |big )(?:ante|blind|small|big)))",
    re.MULTILINE,
)
_NEWLINE: Final = 10
_SPACE: Final = 32
_SEATED: Final = re.compile(r"Seat[ +]\d{1,4}: (\S{1,60})")
_PARAGRAPH: Final = re.compile(r"\n[ \t>]{0,40}\n")
_SUMMARY_LINE: Final = re.compile(r"[\s>]{0,200}(?:Seat[ +]\d|Total [Pp]ot|Board|Rake)")


def hand_end(text: str, summary: str) -> int:
    """The length of the hand that `text` begins with, up to and including its last line end."""
    end = len(text.rstrip())
    closing = text.find(summary) if summary else -1
    # A blank line or a street's stars after the summary: something else may have begun.
    stars = closing >= 0 and text.find("*", closing + 20, end) >= 0
    if stars or _has_blank_line(text, max(closing, 0), end):
        end = _before_other_text(text, closing, end)
    newline = text.find("\n", end)
    return len(text) if newline < 0 else newline + 1


def _has_blank_line(text: str, start: int, end: int) -> bool:
    """The character before `end` is no space."""
    at = text.find("\n", start, end)
    while at >= 0:
        if ord(text[at + 2 if ord(text[at + 1]) == _SPACE else at + 1]) == _NEWLINE:
            return True
        at = text.find("\n", at + 1, end)
    return False


def _before_other_text(text: str, closing: int, end: int) -> int:
    results = summary_start(text, 1)
    if results > 0:
        end = results
    if closing >= 0:
        opening = _OPENING.search(text, closing, end)
        if opening is not None:
            end = _paragraph_start(text, closing, opening.start())
    seated = frozenset(_SEATED.findall(text, 0, end))
    # Closing paragraphs with no sign of play or players are a mail's footer or banner.
    for gap in reversed([match.start() for match in _PARAGRAPH.finditer(text, 0, end)]):
        paragraph = text[gap:end]
        if looks_like_play(paragraph) or _first_word(paragraph) in seated:
            break
        end = gap
    return len(text[:end].rstrip())


def _first_word(paragraph: str) -> str:
    return paragraph.lstrip(" \t\n>").partition(" ")[0].rstrip(":\n")


def _paragraph_start(text: str, floor: int, position: int) -> int:
    """Take the lines just above this one with it, unless they are the summary's own."""
    gap = text.rfind("\n\n", floor, position)
    if gap < 0:
        return position
    lines = text[gap:position].split("\n")
    stacks = len([line for line in lines if _SUMMARY_LINE.match(line)])
    return gap if stacks == 0 or text.count("\n\n", 0, floor) == 0 else position
