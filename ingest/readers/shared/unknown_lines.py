"""What a line that no grammar knows might hold, which decides whether it may be passed over."""

import re
from typing import Final

from ingest.cards import parse_card
from ingest.readers.shared.builder import HandBuilder

AMOUNTS_UNDONE: Final = "its figures were not compared with the play, whose money adds up"
CARDS_UNDONE: Final = "its cards were not compared with the board and the hands shown"
RESULT_UNDONE: Final = "what it says of the result was not compared with the play"

# Few files have such lines, so these stay as text: `re` compiles each once, when it is needed.
_PLAY: Final = (
    r"(?i)\b(?:folds?|checks?|calls?|bets?|raises?|posts?|shows?|showed|mucks?|mucked|collected|antes?"
    r"|discards?|wins|won|brings|completes|straddles?|stands pat|dealt|uncalled|returned to"
    r"|all-in|pot|rake|board|chips|cashed)\b"
    r"|[$€£₹¥] ?\d|\d\s?[$€£]|\[ {0,2}(?:10|[2-9TJQKA])[cdhs]|\*\* ?[^\W_]|^Seat\b"
)
_ACTION: Final = (
    r"(?i)\b(?:folds|checks|calls|bets|raises|posts|antes|discards|brings in|completes|straddles"
    r"|stands pat|dealt to|uncalled bet|cashe[sd] out)\b"
    r"|\bcollected .{1,30} from|\bwins .{0,30}\bpot\b"
    r"|\*\* ?(?:hole cards|dealing|pre-?flop|flop|turn|river|\d\w\w street|(?:\w{5,6} )?draw)"
)
_CARD: Final = re.compile(r"(?<![^\s\[(,])(?:10|[2-9TJQKA])[cdhs](?![^\s\]),.])")
_LIST: Final = re.compile(r"\[[^\[\]]{1,60}\]")
_SEAT: Final = re.compile(r"^Seat[ +]\d{1,4}")
_DIGIT: Final = re.compile(r"\d")


def may_carry_play(line: str) -> bool:
    """Whether a line among the play might hold cards, chips or an action."""
    return re.search(_PLAY, line) is not None


def adds_to_play(line: str, builder: HandBuilder) -> bool:
    """Whether a line after the play names an action, or a card that the play did not."""
    seen = [card for event in builder.hand.events for card in event.cards + event.up]
    words = _without_names(line, builder)
    listed = " ".join(_LIST.findall(words))
    new_card = any([parse_card(card) not in seen for card in _CARD.findall(listed)])
    return new_card or re.search(_ACTION, words) is not None


def left_undone(line: str, builder: HandBuilder) -> str:
    """The cross-check that passing over this line leaves undone; empty if there is none."""
    words = _without_names(line, builder)
    if _DIGIT.search(_CARD.sub("", _SEAT.sub("", words))):
        return AMOUNTS_UNDONE
    if _CARD.search(words):
        return CARDS_UNDONE
    return RESULT_UNDONE if words != line or may_carry_play(line) else ""


def is_only_words(line: str, builder: HandBuilder) -> bool:
    """Whether the line has no action, card or figure."""
    words = _without_names(line, builder)
    return not (_DIGIT.search(words) or _CARD.search(words) or re.search(_ACTION, words))


def _without_names(line: str, builder: HandBuilder) -> str:
    for name in builder.names.longest_first():
        line = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "", line) if name in line else line
    return line
